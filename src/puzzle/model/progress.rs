//! How far a player has come with one puzzle. A solution is progress that is complete.

use std::fmt;
use std::str::FromStr;

use super::sudoku_save::MARKS_SEPARATOR;
use super::{Board, SudokuGrid, SudokuSave};
use crate::base::value::spelled_as_text;
use crate::base::{Diagnostic, Grid, Result};

/// It parses from and displays as a progress string, or a sudoku's save string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Nonogram(Board),
    Sudoku(SudokuSave),
}

impl Progress {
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
