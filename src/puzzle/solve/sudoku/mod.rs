//! Solving and grading a sudoku, with the solver that suits its houses.
//!
//! A search counts the solutions. Techniques, which work as a person does, grade a puzzle that has one.

pub mod classic;
mod cover;
#[cfg(test)]
pub mod exact_cover;
mod geometry;
mod grade;
mod sets;
mod sheet;
mod techniques;
#[cfg(test)]
mod tests;

use geometry::{Classic, Tables};
pub use grade::{GUESS_TENTHS, Repertoire, possible_ratings, technique_ratings};
use sheet::Sheet;

use super::{Grade, Solutions};
use crate::puzzle::{Difficulty, Houses, Sudoku, SudokuGrid};

/// The solutions of a sudoku, starting with the stored one. A classic one needs no budget.
pub fn solve(sudoku: &Sudoku, budget: u64) -> Solutions<SudokuGrid> {
    let givens = sudoku.givens().digits();
    let solutions = match givens.try_into() {
        Ok(givens) if sudoku.houses().is_classic() => classic::solve(givens).map(SudokuGrid::new),
        _ => cover::solve(&Tables::new(sudoku.houses()), givens, budget).map(SudokuGrid::new),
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

/// What `check` calls the techniques up to a tier.
#[cfg(test)]
pub fn technique_names(tier: Difficulty) -> impl Iterator<Item = &'static str> {
    techniques::TECHNIQUES.iter().filter(move |technique| technique.tier <= tier).map(|technique| technique.name)
}

/// Grades a sudoku whose only solution is `solution`.
pub fn grade(sudoku: &Sudoku, solution: &SudokuGrid) -> Grade {
    Grader::new(sudoku.houses()).grade(sudoku.givens().digits(), solution.digits())
}

/// The techniques, ready for any number of puzzles with the same houses.
///
/// Its grids have each cell's digit from 1, or 0 for a blank.
pub struct Grader {
    /// `None` for the classic houses.
    tables: Option<Tables>,
}

impl Grader {
    pub fn new(houses: &Houses) -> Self {
        Self { tables: (!houses.is_classic()).then(|| Tables::new(houses)) }
    }

    /// Grades givens whose only solution is `solution`.
    pub fn grade(&self, givens: &[u8], solution: &[u8]) -> Grade {
        match &self.tables {
            None => grade::grade(Sheet::new(Classic, givens, solution)),
            Some(tables) => grade::grade(Sheet::new(tables, givens, solution)),
        }
    }

    /// The difficulty that [`grade`](Self::grade) gives, or `None` if that is above `limit`. The lower the limit, the
    /// faster.
    pub fn difficulty(&self, givens: &[u8], solution: &[u8], limit: Difficulty) -> Option<Difficulty> {
        match &self.tables {
            None => grade::difficulty(Sheet::new(Classic, givens, solution), limit),
            Some(tables) => grade::difficulty(Sheet::new(tables, givens, solution), limit),
        }
    }

    /// Whether a puzzle is beyond every technique.
    pub fn needs_guess(&self, givens: &[u8], solution: &[u8]) -> bool {
        match &self.tables {
            None => grade::needs_guess(Sheet::new(Classic, givens, solution)),
            Some(tables) => grade::needs_guess(Sheet::new(tables, givens, solution)),
        }
    }

    /// Whether some techniques find the digits of these blank `cells`. The givens may have other solutions too.
    pub fn finds(&self, cells: &[usize], givens: &[u8], solution: &[u8], repertoire: &Repertoire) -> bool {
        match &self.tables {
            None => repertoire.finds(cells, Sheet::new(Classic, givens, solution)),
            Some(tables) => repertoire.finds(cells, Sheet::new(tables, givens, solution)),
        }
    }
}
