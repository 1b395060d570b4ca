//! How a board is sized and what it points out, on the command line and in `thumbgen.toml`.

use std::ops::Range;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::limits::{self, MAX_PIXELS};
use crate::base::value::spelled_as_text;
use crate::base::{Color, Diagnostic, Result, Size, value};
use crate::render::draw::Style;

/// A whole board, with its clues or digits.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(rename_all = "kebab-case", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BoardOptions {
    /// Pixels from one cell to the next, at least 6 [default: 48 for sudoku; 32 for nonograms, less for huge ones]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub cell: Option<u32>,
    /// The size of digits in pixels, as in CSS [default: about two thirds of a cell]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub font_size: Option<u32>,
    /// Pixels around the board [default: a third of a cell, or half on a card]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub margin: Option<u32>,
    /// Exactly this canvas, with the board as large as fits. On a long one, the title and the reveal stand beside it
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH"))]
    pub size: Option<Size>,
    /// The colour around and behind the board, or `transparent` [default: that of empty cells; none around a card]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub background: Option<Color>,
    /// A title above the board
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub title: Option<String>,
    /// Write each puzzle's own title above its board, or else its name
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "title"))]
    pub own_title: bool,
    /// Show a solved nonogram's colour reveal, where it has one
    #[cfg_attr(feature = "cli", arg(long))]
    pub reveal: bool,
    /// Mark sudoku digits that repeat in a row, column, box, region or diagonal
    #[cfg_attr(feature = "cli", arg(long))]
    pub conflicts: bool,
    /// Cross the remaining cells of each completed line
    #[cfg_attr(feature = "cli", arg(long))]
    pub auto_cross: bool,
    /// Do not dim the clue numbers that are satisfied
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_feedback: bool,
    /// Draw the crosshair of a hovered cell, counting from 0
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL,ROW"))]
    #[schemars(with = "Option<String>")]
    pub highlight: Option<Spot>,
    /// Outline and tint the cells between two corners, counting from 0
    #[cfg_attr(feature = "cli", arg(long, value_name = "C0,R0,C1,R1"))]
    #[schemars(with = "Option<String>")]
    pub select: Option<Selection>,
}

/// The smallest cell that holds a digit of the bitmap face and a line.
pub const LEAST_CELL: u32 = 6;

impl BoardOptions {
    /// Refuses sizes that suit no puzzle, so that a batch need not say so for each one.
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(Size { width, height }) = self.size {
            limits::check_pixels(width.into(), height.into())?;
        }
        let refusal = match (self.cell, self.font_size) {
            (Some(cell @ ..LEAST_CELL), _) => {
                Diagnostic::error(format!("a cell size of {cell} has no room for a digit: the least is {LEAST_CELL}"))
                    .with_hint("`thumbgen render --scale N --grid` draws smaller cells, without digits")
            }
            (Some(cell), _) if cell > MAX_PIXELS => {
                Diagnostic::error(format!("a cell size of {cell} is past the limit of {MAX_PIXELS} pixels a side"))
            }
            (_, Some(0)) => Diagnostic::error("the font size is 0, so digits have no pixels"),
            _ => return Ok(()),
        };
        Err(refusal)
    }

    /// The title to write above the board of a puzzle whose own is `own`.
    pub(crate) fn title_for<'a>(&'a self, own: &'a str) -> Option<&'a str> {
        let title = self.title.as_deref().or(self.own_title.then_some(own));
        title.filter(|title| !title.trim().is_empty())
    }

    /// Refuses a title for all boards that the fonts cannot draw, so that a batch need not say so for each one.
    pub(crate) fn check_title(&self, style: &Style) -> Result<()> {
        self.title.iter().try_for_each(|title| style.font().check_title(title).map_err(|error| error.about("title")))
    }

    /// Refuses a highlight or a selection that is off a board of this size.
    pub(super) fn check_spots(&self, (columns, rows): (usize, usize)) -> Result<()> {
        let check = |name: &str, Spot { x, y }: Spot| {
            if x < columns && y < rows {
                return Ok(());
            }
            Err(Diagnostic::error(format!("the {name} {x},{y} is off the {columns}x{rows} board"))
                .with_hint("columns and rows count from 0"))
        };
        if let Some(spot) = self.highlight {
            check("highlight", spot)?;
        }
        if let Some(Selection([first, second])) = self.select {
            check("selection's corner", first)?;
            check("selection's corner", second)?;
        }
        Ok(())
    }
}

/// A cell's column and row, spelled `COL,ROW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// The column, from 0.
    pub x: usize,
    /// The row, from 0.
    pub y: usize,
}

/// Two opposite corners of a rectangle of cells, in any order, as a drag gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection(pub [Spot; 2]);

impl Selection {
    pub(super) fn columns(self) -> Range<usize> {
        let [a, b] = self.0;
        a.x.min(b.x)..a.x.max(b.x) + 1
    }

    pub(super) fn rows(self) -> Range<usize> {
        let [a, b] = self.0;
        a.y.min(b.y)..a.y.max(b.y) + 1
    }
}

impl FromStr for Spot {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = || Diagnostic::error(format!("`{text}` is not a cell")).with_hint("write COL,ROW, such as 3,0");
        value::numbers(text).map(|[x, y]| Self { x, y }).ok_or_else(refusal)
    }
}

impl FromStr for Selection {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let [x0, y0, x1, y1] = value::numbers(text).ok_or_else(|| {
            Diagnostic::error(format!("`{text}` is not a selection")).with_hint("write C0,R0,C1,R1, such as 1,0,4,2")
        })?;
        Ok(Self([Spot { x: x0, y: y0 }, Spot { x: x1, y: y1 }]))
    }
}

spelled_as_text!(Spot, numbers: false);

spelled_as_text!(Selection, numbers: false);
