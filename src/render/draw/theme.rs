//! Colours by role, the look that goes with them, and the built-in themes.

use std::path::PathBuf;

use super::{Font, Fraction, Look};
use crate::base::Color;

/// How every picture looks. Start from a built-in theme and set the colours to change.
/// [`ThemeOverrides`](crate::ThemeOverrides) changes the rest: the font, the shape of cells, the card and the tiles.
///
/// ```
/// use thumbgen::{Color, Theme};
///
/// let mut theme = Theme::named("dark").unwrap();
/// theme.filled = Color::rgb(255, 200, 0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// Empty cells.
    pub empty: Color,
    /// Filled cells of a black-and-white puzzle.
    pub filled: Color,
    /// Crossed cells.
    pub crossed: Color,
    /// The second to eighth ink, for colour boards that bring no colours of their own.
    pub inks: Vec<Color>,
    /// A sudoku's givens.
    pub given: Color,
    /// Sudoku digits entered by the player.
    pub entered: Color,
    /// Grid lines.
    pub line: Color,
    /// Clue numbers.
    pub clue: Color,
    /// Sudoku digits that break a rule, and cells in which two solutions differ.
    pub conflict: Color,
    /// The hovered cell's row and column, and the selection.
    pub highlight: Color,
    /// Whether a colour puzzle keeps its own inks. Without them every ink is drawn as `filled`.
    pub puzzle_inks: bool,
    /// Whether a background colour named in a puzzle's file replaces `empty`.
    pub puzzle_background: bool,
    pub(crate) look: Look,
    /// The files that it was loaded from, which are neither puzzles nor to be overwritten.
    pub(crate) files: Vec<PathBuf>,
}

/// How crossed cells are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Crosses {
    /// In the theme's `crossed` colour.
    #[default]
    Show,
    /// As empty cells.
    Hide,
}

impl Theme {
    /// The names of the built-in themes.
    pub const NAMES: &[&str] = &["classic", "dark", "paper", "mask", "soft", "soft-dark", "pixel"];

    /// A built-in theme. `mask` is white on transparent, for tinting in the engine.
    pub fn named(name: &str) -> Option<Self> {
        let classic = Self::default();
        match name.to_ascii_lowercase().as_str() {
            "classic" => Some(classic),
            "dark" => Some(Self {
                empty: Color::hex(0x1e2128),
                filled: Color::hex(0xe8eaed),
                crossed: Color::hex(0x5d6574),
                given: Color::hex(0xe8eaed),
                entered: Color::hex(0x7aa7ff),
                line: Color::hex(0x767f8e),
                clue: Color::hex(0xe8eaed),
                conflict: Color::hex(0xff6b6b),
                highlight: Color::hex(0x7aa7ff),
                ..classic
            }),
            "paper" => Some(Self {
                empty: Color::hex(0xf6efdf),
                filled: Color::hex(0x3b3229),
                crossed: Color::hex(0xbfae8c),
                given: Color::hex(0x3b3229),
                entered: Color::hex(0x2f5d8a),
                line: Color::hex(0x7d6e58),
                clue: Color::hex(0x3b3229),
                conflict: Color::hex(0xb5392b),
                highlight: Color::hex(0xc98a1b),
                ..classic
            }),
            "mask" => Some(Self {
                // Transparent white, so that a filter that blends neighbours leaves no dark fringe.
                empty: Color::WHITE.with_alpha(0),
                filled: Color::WHITE,
                crossed: Color::WHITE.with_alpha(0x60),
                inks: Vec::new(),
                given: Color::WHITE,
                entered: Color::WHITE.with_alpha(0xa0),
                line: Color::WHITE,
                clue: Color::WHITE,
                conflict: Color::WHITE,
                highlight: Color::WHITE,
                puzzle_inks: false,
                puzzle_background: false,
                ..classic
            }),
            "soft" => Some(soft()),
            "soft-dark" => Some(soft_dark()),
            "pixel" => Some(pixel()),
            _ => None,
        }
    }

    /// What a game calls it: a built-in theme's name, or that of its file.
    pub(crate) fn name(&self) -> String {
        let built_in = || Self::NAMES.iter().find(|name| Self::named(name).as_ref() == Some(self)).copied();
        match self.files.first().and_then(|file| file.file_stem()) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => built_in().unwrap_or("custom").to_owned(),
        }
    }
}

/// The `classic` theme: black on white.
impl Default for Theme {
    fn default() -> Self {
        Self {
            empty: Color::WHITE,
            filled: Color::BLACK,
            crossed: Color::hex(0xc8c8c8),
            inks: Vec::new(),
            given: Color::BLACK,
            entered: Color::hex(0x3366cc),
            line: Color::BLACK,
            clue: Color::BLACK,
            conflict: Color::hex(0xd62828),
            highlight: Color::hex(0x3366cc),
            puzzle_inks: true,
            puzzle_background: true,
            look: Look::default(),
            files: Vec::new(),
        }
    }
}

fn soft() -> Theme {
    Theme {
        empty: Color::hex(0xf0f2fa),
        filled: Color::hex(0x4f5bd5),
        crossed: Color::hex(0x5f678d),
        given: Color::hex(0x272c4f),
        entered: Color::hex(0x3957ea),
        line: Color::hex(0x98a2cf),
        clue: Color::hex(0x272c4f),
        conflict: Color::hex(0xd01f4b),
        highlight: Color::hex(0x5b7cfa),
        look: Look {
            font: Font::named("nunito").expect("the font is built in"),
            radius: Fraction(200),
            gap: Fraction(90),
            bevel: Fraction(80),
            thin_width: Some(Fraction::ZERO),
            thick_width: Some(Fraction(30)),
            cross_weight: Some(Fraction(100)),
            shade: Some(Color::hex(0x4f5bd5).with_alpha(0x16)),
            done: Some(Color::hex(0x6e7598)),
            card: Some(Color::WHITE),
            shadow: Some(Color::hex(0x272c4f).with_alpha(0x2c)),
            ..Look::default()
        },
        ..Theme::default()
    }
}

fn soft_dark() -> Theme {
    let soft = soft();
    Theme {
        empty: Color::hex(0x2c304b),
        filled: Color::hex(0x97a5ff),
        crossed: Color::hex(0xa6adce),
        given: Color::hex(0xeef0fd),
        entered: Color::hex(0x8fb4ff),
        line: Color::hex(0x747db0),
        clue: Color::hex(0xeef0fd),
        conflict: Color::hex(0xff7d96),
        highlight: Color::hex(0x6f86f7),
        look: Look {
            shade: Some(Color::hex(0x97a5ff).with_alpha(0x1a)),
            done: Some(Color::hex(0x8f97bd)),
            card: Some(Color::hex(0x1e2136)),
            shadow: Some(Color::BLACK.with_alpha(0x50)),
            ..soft.look
        },
        ..soft
    }
}

fn pixel() -> Theme {
    let outline = Color::hex(0x33264a);
    Theme {
        empty: Color::hex(0xf8e3b8),
        filled: Color::hex(0x2e93a0),
        crossed: Color::hex(0xa1513c),
        given: outline,
        entered: Color::hex(0x17697c),
        line: Color::hex(0xb9865a),
        clue: outline,
        conflict: Color::hex(0xb81d3c),
        highlight: Color::hex(0xf0793a),
        look: Look {
            font: Font::named("pixel").expect("the font is built in"),
            radius: Fraction(60),
            gap: Fraction(60),
            bevel: Fraction(130),
            thin_width: Some(Fraction::ZERO),
            thick_width: Some(Fraction(60)),
            cross_weight: Some(Fraction(130)),
            shade: Some(Color::hex(0xd98a2b).with_alpha(0x2c)),
            done: Some(Color::hex(0x8b6a4b)),
            card: Some(Color::hex(0xfff6e0)),
            card_border: Some(outline),
            card_radius: Some(Fraction(250)),
            shadow: Some(outline.with_alpha(0x60)),
            shadow_size: Some(Fraction(190)),
            pixel_art: true,
            ..Look::default()
        },
        ..Theme::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::draw::{Crosses, Style};

    /// Each ground as it is, and under each tint that a board can lay on it.
    fn tinted(grounds: &[Color], tints: &[Color]) -> Vec<Color> {
        let mut all = grounds.to_vec();
        for tint in tints {
            all.extend(all.clone().into_iter().map(|ground| tint.over(ground)));
        }
        all
    }

    #[test]
    fn digits_and_crosses_keep_a_contrast_of_three_to_one() {
        let mut faults = Vec::new();
        for name in ["soft", "soft-dark", "pixel"] {
            let style = Style::new(Theme::named(name).unwrap(), Crosses::Show);
            let (theme, hover) = (&style.theme, style.hover_tint());
            let cells = [theme.empty, theme.look.shade.unwrap().over(theme.empty)];
            let pointed_at = tinted(&cells, &[hover, hover, style.selection_tint()]);
            for (role, color, grounds) in [
                ("given", theme.given, tinted(&pointed_at, &[style.conflict_tint()])),
                ("entered", theme.entered, pointed_at.clone()),
                ("cross", theme.crossed, pointed_at.clone()),
                ("conflict", theme.conflict, pointed_at.iter().map(|&it| style.conflict_tint().over(it)).collect()),
                ("clue", theme.clue, tinted(&[style.band(), style.ground()], &[hover])),
                ("done", style.dim_clue(), tinted(&[style.band()], &[hover])),
                ("note", style.note(), pointed_at.clone()),
            ] {
                let failing = grounds.into_iter().filter(|&ground| !color.is_legible_on(ground));
                faults.extend(failing.map(|ground| format!("{name}: {role} on {ground}")));
            }
        }
        assert_eq!(faults, [""; 0]);
    }

    #[test]
    fn numbers_on_chips_and_crosses_on_a_puzzles_own_paper_are_legible_in_any_colour() {
        let levels = || (0..=255).step_by(51);
        let colors =
            levels().flat_map(|red| levels().flat_map(move |green| levels().map(move |blue| [red, green, blue])));
        for color in colors.map(|[red, green, blue]| Color::rgb(red, green, blue)) {
            assert!(color.black_or_white().is_legible_on(color), "{color}");
            for name in Theme::NAMES.iter().filter(|&&name| name != "mask") {
                let style = Style::new(Theme::named(name).unwrap(), Crosses::Show);
                for band in tinted(&[style.band().over(style.ground())], &[style.hover_tint()]) {
                    assert!(style.dim_clue_on_chip(color).is_legible_on(style.dim_chip(color).over(band)));
                }
                assert!(style.look().is_plain() || style.cross(color).is_legible_on(color), "{name} {color}");
            }
        }
    }
}
