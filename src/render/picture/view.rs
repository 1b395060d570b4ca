//! A puzzle in one state, with its colours settled: all that a picture needs to know.

use crate::base::{Color, Diagnostic, Grid, Result};
use crate::puzzle::solve::hint::Answer;
use crate::puzzle::{Board, Body, Cell, Houses, OwnColors, Progress, Shape, SudokuGrid, SudokuSave};
use crate::render::draw::{Palette, Style};

/// The cells between two thick lines of a nonogram.
pub const NONOGRAM_BLOCK: usize = 5;

#[derive(Clone, Debug)]
pub enum View {
    /// `palette` has a colour for every cell.
    Nonogram {
        cells: Board,
        palette: Palette,
    },
    /// `save` keeps the givens.
    Sudoku {
        houses: Houses,
        givens: SudokuGrid,
        save: SudokuSave,
    },
    Art(Grid<Color>),
}

impl View {
    /// A board with nothing on it. A nonogram has so many of the theme's inks.
    pub fn blank(shape: &Shape, inks: usize, style: &Style) -> Result<Self> {
        Ok(match shape {
            &Shape::Nonogram(width, height) => Self::Nonogram {
                cells: Board::blank(width, height),
                palette: Palette::new(&OwnColors::default(), inks, style)?,
            },
            Shape::Sudoku(houses) => {
                let givens = SudokuGrid::new(vec![0; houses.cell_count()]);
                Self::Sudoku { houses: houses.clone(), save: givens.clone().into(), givens }
            }
        })
    }

    /// A nonogram in the colours of another view of the same puzzle.
    pub fn in_colors_of(self, other: &Self) -> Self {
        match (self, other) {
            (Self::Nonogram { cells, .. }, Self::Nonogram { palette, .. }) => {
                Self::Nonogram { cells, palette: palette.clone() }
            }
            (view, _) => view,
        }
    }

    /// Whether it is this nonogram, solved.
    pub fn shows_picture_of(&self, body: &Body) -> bool {
        let (Self::Nonogram { cells, .. }, Body::Nonogram(nonogram)) = (self, body) else { return false };
        nonogram.clues().check_picture(cells).is_ok()
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Nonogram { cells, .. } => (cells.width(), cells.height()),
            Self::Sudoku { houses, .. } => (houses.side(), houses.side()),
            Self::Art(pixels) => (pixels.width(), pixels.height()),
        }
    }

    /// The columns and the rows from one thick line to the next. A jigsaw has none within its border.
    pub fn block_size(&self) -> (usize, usize) {
        match self {
            Self::Sudoku { houses, .. } => houses.box_size().map_or(self.size(), |size| (size.width(), size.height())),
            Self::Nonogram { .. } | Self::Art(_) => (NONOGRAM_BLOCK, NONOGRAM_BLOCK),
        }
    }

    pub fn houses(&self) -> Option<&Houses> {
        match self {
            Self::Sudoku { houses, .. } => Some(houses),
            Self::Nonogram { .. } | Self::Art(_) => None,
        }
    }

    /// The colour of each state that a cell can have: a nonogram's by state digit, or blank, given and entered.
    pub fn state_colors(&self, style: &Style) -> Vec<Color> {
        match self {
            Self::Nonogram { palette, .. } => palette.by_state().to_vec(),
            Self::Sudoku { .. } => vec![style.theme.empty, style.theme.given, style.theme.entered],
            Self::Art(_) => Vec::new(),
        }
    }

    pub fn empty_color(&self, style: &Style) -> Color {
        match self {
            Self::Nonogram { palette, .. } => palette.color(Cell::Empty),
            Self::Sudoku { .. } | Self::Art(_) => style.theme.empty,
        }
    }

    /// Refuses a theme whose tile would make all its inks look alike.
    pub fn check_inks(&self, style: &Style) -> Result<()> {
        let (Self::Nonogram { palette, .. }, tiles) = (self, &style.look().tiles) else { return Ok(()) };
        if tiles.filled.is_some() && !tiles.tint && style.theme.puzzle_inks && palette.ink_count() > 1 {
            let way_out = "tint it with --tint, or with `tint = true` among the theme's tiles";
            return Err(Diagnostic::error(format!("every ink looks like the `filled` tile: {way_out}")));
        }
        Ok(())
    }

    /// The puzzle's rules, with what this view shows as the solution.
    pub fn answer(&self) -> Option<Answer> {
        match self {
            Self::Nonogram { cells, .. } => Some(Answer::of_nonogram(cells)),
            Self::Sudoku { houses, save, .. } => Some(Answer::of_sudoku(houses, save.digits())),
            Self::Art(_) => None,
        }
    }

    /// The state that it shows. Art has none.
    pub fn progress(&self) -> Option<Progress> {
        match self {
            Self::Nonogram { cells, .. } => Some(Progress::Nonogram(cells.clone())),
            Self::Sudoku { save, .. } => Some(Progress::Sudoku(save.clone())),
            Self::Art(_) => None,
        }
    }
}
