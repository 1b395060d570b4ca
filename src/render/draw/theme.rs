//! Colours by role, and the look that goes with them.

use std::path::PathBuf;

use super::Look;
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
