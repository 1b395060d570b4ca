//! The digits in a sudoku's cells: its givens, a player's progress or a solution.

use std::fmt;

use super::box_size::side_of;

/// The symbol of each number. Digits go up to `G`, and the pencil marks of a save to `V`.
pub const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHIJKLMNOPQRSTUV";

/// A square of digits row by row, 0 for a blank. It displays as one [`symbol`] a cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SudokuGrid(Box<[u8]>);

impl SudokuGrid {
    /// Panics unless the digits make a square and none is above its side: readers check that first.
    pub fn new(digits: impl Into<Box<[u8]>>) -> Self {
        let grid = Self(digits.into());
        let side = grid.side();
        assert!(side * side == grid.0.len() && grid.0.iter().all(|&digit| usize::from(digit) <= side));
        grid
    }

    /// One symbol for each cell of a sudoku of any side, with `0`, `.` or `_` for a blank.
    pub fn parse(text: &str) -> Option<Self> {
        let side = side_of(text.len())?;
        let mut digits: Box<[u8]> = text.as_bytes().into();
        for cell in &mut digits {
            *cell = digit_of(*cell).filter(|&digit| usize::from(digit) <= side)?;
        }
        Some(Self(digits))
    }

    pub fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    pub fn digits(&self) -> &[u8] {
        &self.0
    }

    /// Each cell that is not blank, with its digit.
    pub fn filled_cells(&self) -> impl Iterator<Item = (usize, u8)> {
        self.0.iter().copied().enumerate().filter(|&(_, digit)| digit != 0)
    }

    pub fn blank_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self.0[cell] == 0)
    }

    pub fn blanks(&self) -> usize {
        self.0.iter().filter(|&&digit| digit == 0).count()
    }

    /// The first of `givens` that this grid does not keep. A grid of another size keeps none.
    pub fn first_changed(&self, givens: &Self) -> Option<usize> {
        if self.0.len() != givens.0.len() {
            return Some(0);
        }
        givens.filled_cells().find(|&(cell, given)| self.0[cell] != given).map(|(cell, _)| cell)
    }

    /// A cell's column and row, from 0.
    pub fn coordinates(&self, cell: usize) -> (usize, usize) {
        (cell % self.side(), cell / self.side())
    }

    /// A cell's place as messages give it, counting from 1.
    pub fn cell_name(&self, cell: usize) -> String {
        cell_name(cell, self.side())
    }
}

pub fn cell_name(cell: usize, side: usize) -> String {
    format!("row {}, column {}", cell / side + 1, cell % side + 1)
}

/// How a digit is written: `1` to `9`, then `A` to `G`.
pub fn symbol(digit: u8) -> char {
    char::from(SYMBOLS[usize::from(digit)])
}

/// The digit that a [`symbol`] stands for, or 0 for a blank.
pub fn digit_of(symbol: u8) -> Option<u8> {
    match symbol {
        b'.' | b'_' => Some(0),
        b'0'..=b'9' => Some(symbol - b'0'),
        b'A'..=b'G' => Some(symbol - b'A' + 10),
        _ => None,
    }
}

impl fmt::Display for SudokuGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text: Vec<u8> = self.0.iter().map(|&digit| SYMBOLS[usize::from(digit)]).collect();
        f.write_str(str::from_utf8(&text).expect("digits are ASCII"))
    }
}
