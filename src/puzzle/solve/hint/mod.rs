//! What a game tells a player who is stuck: which cells are wrong, and which cell follows next and why.
//!
//! The engines' helpers make the same choices in the same order, so that one file of test vectors holds them all.

mod nonogram;
mod sudoku;
#[cfg(test)]
mod tests;

use serde::Serialize;
pub use sudoku::candidates;

use crate::base::Grid;
use crate::puzzle::{Board, Cell, Clues, Houses, SudokuGrid};

pub const MISTAKE: &str = "mistake";

/// One cell that a player can set next, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The cell's column, from 0.
    pub x: usize,
    /// Its row.
    pub y: usize,
    /// What belongs there: a state as in a save, or a sudoku's digit. A nonogram's empty cell gets a cross.
    pub value: u8,
    /// `mistake`, `row`, `column`, the name of a sudoku technique, or `solution` if no cell follows.
    pub reason: &'static str,
    /// The cells that show why, by their index in reading order.
    pub cells: Vec<usize>,
}

/// A puzzle's rules with its solution. A board is given to it as states or digits.
#[derive(Clone, Debug)]
pub struct Answer {
    pub goal: Goal,
    solution: Grid<u8>,
}

#[derive(Clone, Debug)]
pub enum Goal {
    Nonogram(Clues),
    Sudoku(Houses),
}

/// A cell that follows from the board. Its value is that of the solution.
struct Deduction {
    cell: usize,
    reason: &'static str,
    cells: Vec<usize>,
}

impl Answer {
    pub fn of_nonogram(solution: &Board) -> Self {
        let state = |cell: &Cell| cell.ink().map_or(Cell::Crossed, Cell::Filled).state();
        Self { goal: Goal::Nonogram(Clues::of(solution)), solution: solution.grid().map(state) }
    }

    pub fn of_sudoku(houses: &Houses, solution: &SudokuGrid) -> Self {
        Self { goal: Goal::Sudoku(houses.clone()), solution: Grid::new(houses.side(), solution.digits().to_vec()) }
    }

    /// Whether the board keeps every rule and clue, even if it is another solution.
    pub fn is_solved(&self, states: &Grid<u8>) -> bool {
        match &self.goal {
            Goal::Nonogram(clues) => clues.check_picture(&Board::of_states(states)).is_ok(),
            Goal::Sudoku(houses) => {
                !states.values().contains(&0) && houses.conflicts(&SudokuGrid::new(states.values())).is_empty()
            }
        }
    }

    /// How many cells of a board have an ink or a digit.
    pub fn count_filled(&self, states: &Grid<u8>) -> usize {
        states.values().iter().filter(|&&state| self.is_filled(state)).count()
    }

    pub fn filled_when_solved(&self) -> usize {
        self.count_filled(&self.solution)
    }

    /// The cells that are set, and not as in the solution.
    pub fn mistakes(&self, states: &Grid<u8>) -> Vec<usize> {
        let (cells, right) = (states.values(), self.solution.values());
        let mistakes = (0..cells.len()).filter(|&cell| cells[cell] != 0 && cells[cell] != right[cell]);
        if self.is_solved(states) { Vec::new() } else { mistakes.collect() }
    }

    /// `None` if the board is solved.
    pub fn hint(&self, states: &Grid<u8>) -> Option<Hint> {
        if self.is_solved(states) {
            return None;
        }
        let (board, right) = (states.values(), self.solution.values());
        let alone = |reason, cell| Deduction { cell, reason, cells: vec![cell] };
        let deduce = || match &self.goal {
            Goal::Nonogram(clues) => nonogram::deduce(clues, &Board::of_states(states)),
            Goal::Sudoku(houses) => sudoku::deduce(houses, board),
        };
        let first_unfilled = || (0..board.len()).find(|&cell| board[cell] == 0 && self.is_filled(right[cell]));
        let Deduction { cell, reason, cells } = match self.mistakes(states).first() {
            Some(&cell) => alone(MISTAKE, cell),
            None => deduce().or_else(|| first_unfilled().map(|cell| alone("solution", cell)))?,
        };
        Some(Hint { x: cell % states.width(), y: cell / states.width(), value: right[cell], reason, cells })
    }

    fn is_filled(&self, state: u8) -> bool {
        state != 0 && (matches!(self.goal, Goal::Sudoku(_)) || state != Cell::Crossed.state())
    }
}
