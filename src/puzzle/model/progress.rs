//! How far a player has come with one puzzle. A solution is progress that is complete.

use std::fmt;
use std::str::FromStr;

use super::sudoku_save::MARKS_SEPARATOR;
use super::{Board, Body, BoxSize, Cell, SudokuGrid, SudokuSave};
use crate::base::value::spelled_as_text;
use crate::base::{Diagnostic, Grid, Result};

/// It parses from and displays as a progress string, or a sudoku's save string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Nonogram(Board),
    Sudoku(SudokuSave),
}

impl Progress {
    /// The same cells as the state of the other kind of puzzle, if `body` is of that kind and they suit it.
    ///
    /// Rows of small numbers can be a sudoku's digits or a colour nonogram's states, and only their level tells.
    pub fn reinterpreted_for(&self, body: &Body) -> Option<Self> {
        let is_of_its_kind =
            matches!((self, body), (Self::Nonogram(_), Body::Nonogram(_)) | (Self::Sudoku(_), Body::Sudoku(_)));
        if is_of_its_kind {
            return None;
        }
        let states = self.states();
        let (side, size) = (states.width(), (states.width(), states.height()));
        if size != body.size() || side == BoxSize::CLASSIC.side() {
            return None;
        }
        match (self, body) {
            (Self::Nonogram(_), Body::Sudoku(_)) if states.values().iter().all(|&it| usize::from(it) <= side) => {
                Some(SudokuGrid::new(states.values()).into())
            }
            (Self::Sudoku(save), Body::Nonogram(_)) if !save.has_marks() => {
                let cells = states.values().iter().map(|&state| Cell::from_state(state)).collect::<Option<_>>()?;
                Some(Self::Nonogram(Board::from_grid(Grid::new(side, cells))))
            }
            _ => None,
        }
    }

    /// The `(x, y)` of each cell in which two states of one puzzle differ, row by row.
    pub fn differences(&self, other: &Self) -> Vec<(usize, usize)> {
        let (own, other) = (self.states(), other.states());
        own.places().filter(|&place| own[place] != other[place]).collect()
    }

    /// Each cell as a move log spells it: the state of a progress string, or a digit.
    pub fn states(&self) -> Grid<u8> {
        match self {
            Self::Nonogram(board) => board.grid().map(|cell| cell.state()),
            Self::Sudoku(save) => Grid::new(save.digits().side(), save.digits().digits().to_vec()),
        }
    }
}

impl FromStr for Progress {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim().split(MARKS_SEPARATOR).next().unwrap_or_default();
        // One long row of a nonogram can have the length and the symbols of a large sudoku.
        let board = text.parse().map(Self::Nonogram);
        if board.is_err() && SudokuGrid::parse(digits).is_some() {
            return text.trim().parse().map(Self::Sudoku);
        }
        board
    }
}

impl From<SudokuGrid> for Progress {
    fn from(digits: SudokuGrid) -> Self {
        Self::Sudoku(digits.into())
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nonogram(board) => board.fmt(f),
            Self::Sudoku(save) => save.fmt(f),
        }
    }
}

impl serde::Serialize for Progress {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

spelled_as_text!(Progress, numbers: false);
