//! A player's state as a file has it, and what only its puzzle can tell of it.

use std::borrow::Cow;

use crate::base::{Color, Diagnostic, Grid, Position, Result};
use crate::format::declaration::Order;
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
    /// Of cells that were one list with no size, how they run. Until they meet their puzzle they have any shape.
    pub(super) flat: Option<Order>,
    /// The colour of each ink, if the file spells cells as colours and not as states.
    pub(super) inks: Vec<Color>,
}

impl From<Progress> for SavedState {
    fn from(progress: Progress) -> Self {
        Self { progress, flat: None, inks: Vec::new() }
    }
}

impl SavedState {
    /// The progress in the shape and the inks of a puzzle.
    pub fn for_puzzle(&self, body: &Body) -> Result<Cow<'_, Progress>> {
        let mut progress = Cow::Borrowed(&self.progress);
        if let Progress::Nonogram(board) = &self.progress
            && (self.flat.is_some() || !self.inks.is_empty())
        {
            progress = Cow::Owned(Progress::Nonogram(self.recolored(self.folded(board, body.size())?, body)?));
        }
        Ok(progress.reinterpreted_for(body).map_or(progress, Cow::Owned))
    }

    fn folded(&self, board: &Board, (width, height): (usize, usize)) -> Result<Board> {
        let count = board.cells().len();
        match self.flat {
            None => Ok(board.clone()),
            Some(_) if count != width * height => {
                Err(Diagnostic::error(format!("the save has {count} cells, but the puzzle is {width}x{height}")))
            }
            Some(Order::RowsFirst) => Board::new(width, board.cells().to_vec()),
            Some(Order::ColumnsFirst) => {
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
