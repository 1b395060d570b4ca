//! A theme's keys, in a theme file, in `thumbgen.toml` or by flags.

use std::path::PathBuf;
use std::str::FromStr;

use super::parse;
use crate::base::value::spelled_as_text;
use crate::base::{Color, Diagnostic, Result, closest};
use crate::render::draw::Theme;

/// Changes to a theme. What is left out stays as it is. Lengths are fractions of a cell.
#[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(rename_all = "kebab-case", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThemeOverrides {
    /// The built-in theme to start from
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) base: Option<Base>,
    /// Empty cells, in every puzzle
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub empty: Option<Color>,
    /// Filled cells of black-and-white puzzles
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub filled: Option<Color>,
    /// Crossed cells
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub crossed: Option<Color>,
    /// States 3 to 9 of boards that bring no colours
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR,...", value_delimiter = ','))]
    pub inks: Option<Vec<Color>>,
    /// Sudoku givens
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub given: Option<Color>,
    /// Sudoku digits entered by the player
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub entered: Option<Color>,
    /// Grid lines
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub line: Option<Color>,
    /// Thin lines alone
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub thin_color: Option<Color>,
    /// Thick lines alone
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub thick_color: Option<Color>,
    /// Clue numbers
    #[cfg_attr(feature = "cli", arg(id = "clue-color", long, value_name = "COLOR"))]
    pub clue: Option<Color>,
    /// Clue numbers that are satisfied
    #[cfg_attr(feature = "cli", arg(id = "done-color", long, value_name = "COLOR"))]
    pub done: Option<Color>,
    /// Marks on conflicting cells
    #[cfg_attr(feature = "cli", arg(id = "conflict-color", long, value_name = "COLOR"))]
    pub conflict: Option<Color>,
    /// The crosshair and the selection
    #[cfg_attr(feature = "cli", arg(id = "highlight-color", long, value_name = "COLOR"))]
    pub highlight: Option<Color>,
    /// A translucent shade over every other box, or `none`
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub shade: Option<Color>,
    /// A card under the picture, or `none`
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub card: Option<Color>,
    /// A line around the card, or `none`
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub card_border: Option<Color>,
    /// The card's shadow, or `none`
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub shadow: Option<Color>,
    /// Whether colour puzzles keep their own inks, as opposed to all being `filled`
    #[cfg_attr(feature = "cli", arg(skip))]
    pub puzzle_inks: Option<bool>,
    /// Whether a background named in a puzzle's file replaces `empty` [default: unless `empty` is set]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub puzzle_background: Option<bool>,
    /// A TTF, OTF or WOFF2 file, or inter, nunito or pixel. Of several, a character is from the first that has it
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE|NAME", help_heading = "Style"))]
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "Paths")]
    pub font: Vec<PathBuf>,
    /// Fonts that titles try before those
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE|NAME", help_heading = "Style"))]
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "Paths")]
    pub title_font: Vec<PathBuf>,
    /// The weight of your own variable fonts, as in CSS [default: 600]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Style"))]
    pub font_weight: Option<u16>,
    /// The radius of a cell's corners, as a fraction of a cell up to 0.5
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub radius: Option<f64>,
    /// The gap between cells, up to 0.5
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub gap: Option<f64>,
    /// The darker lower edge of a filled cell, up to 0.3
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub bevel: Option<f64>,
    /// The width of thin lines, from 0 for none up to 0.3
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub thin_width: Option<f64>,
    /// The width of thick lines, from 0 for none up to 0.3
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub thick_width: Option<f64>,
    /// The width of a cross's strokes, up to 0.3
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub cross_weight: Option<f64>,
    /// The radius of the card's corners, up to 2
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub card_radius: Option<f64>,
    /// How far the card's shadow reaches, up to 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", help_heading = "Style"))]
    pub shadow_size: Option<f64>,
    /// Draw curves as stairs, and shadows hard
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHETHER", help_heading = "Style"))]
    #[cfg_attr(feature = "cli", arg(num_args = 0..=1, require_equals = true, default_missing_value = "true"))]
    pub pixel_art: Option<bool>,
    /// Mark each ink of a colour puzzle with a shape, in its cells and its clues
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHETHER", help_heading = "Style"))]
    #[cfg_attr(feature = "cli", arg(num_args = 0..=1, require_equals = true, default_missing_value = "true"))]
    pub symbols: Option<bool>,
    /// Your own images for the states empty, filled, crossed, given and entered
    #[cfg_attr(feature = "cli", arg(long, value_name = "STATE=FILE,...", help_heading = "Style"))]
    #[cfg_attr(feature = "cli", arg(value_parser = crate::base::value::from_flag::<TileFiles>))]
    pub tiles: Option<TileFiles>,
    /// Multiply the filled tile by each cell's ink
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Style"))]
    #[serde(skip)]
    pub tint: bool,
}

/// An image for each state of a cell. A state without one is drawn as usual.
#[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TileFiles {
    /// Under every cell
    pub empty: Option<PathBuf>,
    /// A nonogram's filled cells
    pub filled: Option<PathBuf>,
    /// A nonogram's crossed cells
    pub crossed: Option<PathBuf>,
    /// Under a sudoku's givens
    pub given: Option<PathBuf>,
    /// Under the player's digits
    pub entered: Option<PathBuf>,
    /// Whether `filled` is multiplied by each cell's ink
    pub tint: Option<bool>,
}

#[derive(Clone, Debug, schemars::JsonSchema)]
#[schemars(inline, extend("enum" = Theme::NAMES))]
pub(crate) struct Base(#[schemars(with = "String")] pub Theme);

#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a font, or a list of fonts")]
#[schemars(inline)]
enum Paths {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

fn one_or_more<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<PathBuf>, D::Error> {
    Ok(match serde::Deserialize::deserialize(deserializer)? {
        Paths::One(path) => vec![path],
        Paths::Several(paths) => paths,
    })
}

impl ThemeOverrides {
    /// A theme file, in TOML or JSON.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if parse::is_json(text) { parse::json(text) } else { parse::toml(text) }
    }
}

/// As in `filled=block.png,crossed=x.png`.
impl FromStr for TileFiles {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        const STATES: [&str; 5] = ["empty", "filled", "crossed", "given", "entered"];
        let mut files = Self::default();
        for part in text.split(',') {
            let Some((state, file)) = part.split_once('=') else {
                return Err(Diagnostic::error(format!("`{part}` names no state")).with_hint("write filled=block.png"));
            };
            let slots = [&mut files.empty, &mut files.filled, &mut files.crossed, &mut files.given, &mut files.entered];
            let Some((_, slot)) = STATES.into_iter().zip(slots).find(|(name, _)| *name == state.trim()) else {
                let hint = closest(state, STATES).map_or(STATES.join(", "), |meant| format!("did you mean `{meant}`?"));
                return Err(Diagnostic::error(format!("there is no state `{state}`")).with_hint(hint));
            };
            *slot = Some(file.into());
        }
        Ok(files)
    }
}

impl FromStr for Base {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self> {
        let Some(theme) = Theme::named(name) else {
            let error = Diagnostic::error(format!("there is no built-in theme `{name}`"));
            return Err(error.with_hint(Theme::NAMES.join(", ")));
        };
        Ok(Self(theme))
    }
}

spelled_as_text!(Base, numbers: false);
