//! Solving and grading a sudoku, with the solver that suits its houses.
//!
//! A search counts the solutions. Techniques, which work as a person does, grade a puzzle that has one.

pub mod classic;
mod cover;
#[cfg(test)]
pub mod exact_cover;
pub(super) mod geometry;
mod grade;
pub(super) mod sets;
pub(super) mod sheet;
pub(super) mod techniques;
#[cfg(test)]
pub(super) mod tests;

pub use grade::{GUESS_TENTHS, Grader, Repertoire, possible_ratings, technique_ratings};

use super::{Grade, Solutions};
use crate::puzzle::{Sudoku, SudokuGrid};

/// The solutions of a sudoku, starting with the stored one. A classic one needs no budget.
pub fn solve(sudoku: &Sudoku, budget: u64) -> Solutions<SudokuGrid> {
    let givens = sudoku.givens().digits();
    let solutions = match givens.try_into() {
        Ok(givens) if sudoku.houses().is_classic() => classic::solve(givens).map(SudokuGrid::new),
        _ => cover::solve(sudoku.houses(), givens, budget).map(SudokuGrid::new),
    };
    let Some(stored) = sudoku.solution() else { return solutions };
    match solutions {
        Solutions::Multiple(found, _) | Solutions::Unknown(Some(found)) if found != *stored => {
            Solutions::Multiple(stored.clone(), found)
        }
        Solutions::Unknown(_) => Solutions::Unknown(Some(stored.clone())),
        solutions => solutions,
    }
}

/// Grades a sudoku whose only solution is `solution`.
pub fn grade(sudoku: &Sudoku, solution: &SudokuGrid) -> Grade {
    Grader::new(sudoku.houses()).grade(sudoku.givens().digits(), solution.digits())
}
