//! A player's state as a file has it, and what only its puzzle can tell of it.

use std::borrow::Cow;

use crate::base::{Color, Diagnostic, Grid, Position, Result};
use crate::format::Order;
use crate::format::nonogram::cells::CellToken;
use crate::format::nonogram::symbols;
use crate::puzzle::{Board, Body, Cell, Ink, Progress};

/// One entry of a save file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub name: Option<String>,
    /// Its position in its list, if it is in one, from 0. Levels that were never played count too.
    pub index: Option<usize>,
    pub position: Position,
    pub state: Result<SavedState>,
    /// Whether the state stands under the key of a puzzle, so that it may never have been played.
    pub is_problem: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedState {
    pub progress: Progress,
    pub(super) shape: Shape,
    /// The colour of each ink, if the file spells cells as colours and not as states.
    pub(super) inks: Vec<Color>,
    /// What its filled cells were drawn with, if it was drawn in characters.
    pub(super) mark: Option<Mark>,
}

/// Beside a solid mark such as `#`, an `x` is a cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    X,
    Solid,
}

impl Mark {
    pub fn of(token: CellToken) -> Option<Self> {
        match token {
            CellToken::Symbol(symbol) if symbols::is_cross(symbol) => Some(Self::X),
            CellToken::Symbol(symbol) if (symbol == '#' || !symbol.is_ascii()) && !token.is_empty() => {
                Some(Self::Solid)
            }
            _ => None,
        }
    }
}

/// A player may have drawn only crosses so far. The file's other boards then show that `x` is no filled cell.
pub fn settle_crosses(saves: &mut [Save]) {
    let states: Vec<_> = saves.iter_mut().filter_map(|save| save.state.as_mut().ok()).collect();
    let has_solid = states.iter().any(|state| state.mark == Some(Mark::Solid));
    for state in states.into_iter().filter(|state| has_solid && state.mark == Some(Mark::X)) {
        if let Progress::Nonogram(board) = &mut state.progress {
            *board = Board::from_grid(board.grid().map(|&cell| cell.ink().map_or(cell, |_| Cell::Crossed)));
        }
    }
}

/// How much a board knows of its own size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Whole,
    /// Its cells were one list, which runs in this order. Their number is right, but not its sides.
    Flat(Order),
    /// Its cells were listed with their positions, so it ends at the last that the player has touched.
    Corner,
}

impl From<Progress> for SavedState {
    fn from(progress: Progress) -> Self {
        Self { progress, shape: Shape::Whole, inks: Vec::new(), mark: None }
    }
}

impl SavedState {
    /// The progress in the shape and the inks of a puzzle.
    pub fn for_puzzle(&self, body: &Body) -> Result<Cow<'_, Progress>> {
        let mut progress = Cow::Borrowed(&self.progress);
        if let Progress::Nonogram(board) = &self.progress
            && (self.shape != Shape::Whole || !self.inks.is_empty())
        {
            progress = Cow::Owned(Progress::Nonogram(self.recolored(self.resized(board, body.size())?, body)?));
        }
        Ok(progress.reinterpreted_for(body).map_or(progress, Cow::Owned))
    }

    fn resized(&self, board: &Board, (width, height): (usize, usize)) -> Result<Board> {
        let count = board.cells().len();
        match self.shape {
            Shape::Corner if board.width() <= width && board.height() <= height => {
                Ok(Board::from_grid(Grid::from_fn(width, height, |x, y| board.get(x, y).unwrap_or(Cell::Empty))))
            }
            Shape::Whole | Shape::Corner => Ok(board.clone()),
            Shape::Flat(_) if count != width * height => {
                Err(Diagnostic::error(format!("the save has {count} cells, but the puzzle is {width}x{height}")))
            }
            Shape::Flat(Order::RowsFirst) => Board::new(width, board.cells().to_vec()),
            Shape::Flat(Order::ColumnsFirst) => {
                let cells: Vec<_> = board.columns().flatten().collect();
                Ok(Board::from_grid(Grid::from_fn(width, height, |x, y| cells[x * height + y])))
            }
        }
    }

    fn recolored(&self, board: Board, body: &Body) -> Result<Board> {
        let own = if let Body::Nonogram(puzzle) = body { &puzzle.colors.inks[..] } else { &[] };
        let cell = |&cell: &Cell| {
            let Some(color) = cell.ink().and_then(|ink| self.inks.get(ink.index())).filter(|_| own.len() > 1) else {
                return Ok(cell);
            };
            let ink = own.iter().position(|own| own == color).and_then(Ink::new);
            ink.map(Cell::Filled).ok_or_else(|| Diagnostic::error(format!("the puzzle has no ink {color}")))
        };
        Board::new(board.width(), board.cells().iter().map(cell).collect::<Result<_>>()?)
    }
}
