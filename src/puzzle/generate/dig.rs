//! One try at a classic puzzle: fill a grid, then take digits away for as long as the solution stays the only one.

use std::ops::RangeInclusive;

use super::{Random, Symmetry};
use crate::puzzle::solve::sudoku::Grader;
use crate::puzzle::solve::sudoku::classic::{self, Digits};
use crate::puzzle::{BoxSize, Difficulty, Houses, Sudoku, SudokuGrid};

pub const EASY_BLANKS: RangeInclusive<usize> = 40..=44;

/// What a difficulty stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Grading {
    /// The hardest technique needed, as `check` grades
    #[default]
    Technique,
    /// The number of blanks: 40 to 44 Easy, 45 to 49 Medium, 50 to 52 Hard
    Holes,
}

/// A puzzle, if it turns out to be of this difficulty.
pub fn attempt(grading: Grading, symmetry: Symmetry, difficulty: Difficulty, random: &mut Random) -> Option<Sudoku> {
    let solution = full_grid(random);
    let wanted = blanks(grading, difficulty);
    let most = wanted.as_ref().map_or(81, |range| range.start() + random.below(range.clone().count()));
    let mut orbits = symmetry.orbits(9);
    random.shuffle(&mut orbits);

    let mut stages = vec![solution];
    let mut givens = solution;
    for orbit in orbits {
        let mut dug = givens;
        for &cell in &orbit {
            dug[cell] = 0;
        }
        let is_free = |&cell: &usize| classic::has_solution_without(&dug, cell, solution[cell]);
        if count_blanks(&dug) <= most && !orbit.iter().any(is_free) {
            givens = dug;
            stages.push(dug);
        }
    }

    // A puzzle that has become too hard was easier a few digits ago.
    let grader = Grader::new(&Houses::CLASSIC);
    let (givens, found) = loop {
        let givens = stages.pop()?;
        if let Some(found) = grader.difficulty(&givens, &solution, difficulty) {
            break (givens, found);
        }
    };
    let fits = wanted.is_none_or(|range| range.contains(&count_blanks(&givens)))
        && (found == difficulty || grading == Grading::Holes)
        && (found < Difficulty::Expert || !grader.needs_guess(&givens, &solution));
    fits.then(|| sudoku(Houses::CLASSIC, &givens, &solution))
}

pub fn sudoku(houses: Houses, givens: &[u8], solution: &[u8]) -> Sudoku {
    Sudoku::new(houses, SudokuGrid::new(givens))
        .with_solution(SudokuGrid::new(solution))
        .expect("the givens were dug out of this solution")
}

fn count_blanks(digits: &Digits) -> usize {
    digits.iter().filter(|&&digit| digit == 0).count()
}

/// How many blanks a puzzle must have, where that is laid down.
fn blanks(grading: Grading, difficulty: Difficulty) -> Option<RangeInclusive<usize>> {
    match (grading, difficulty) {
        (_, Difficulty::Easy) => Some(EASY_BLANKS),
        (Grading::Holes, Difficulty::Medium) => Some(45..=49),
        (Grading::Holes, Difficulty::Hard) => Some(50..=52),
        _ => None,
    }
}

/// A solved grid. It has a search of its own, so that a change in the order of the solver's guesses cannot change it.
pub fn full_grid(random: &mut Random) -> Digits {
    fn fill(cell: usize, digits: &mut [u8; 81], used: &mut [u32; 27], random: &mut Random) -> bool {
        if cell == 81 {
            return true;
        }
        let houses = [cell / 9, 9 + cell % 9, 18 + BoxSize::CLASSIC.box_of(cell)];
        let mut free = houses.iter().fold(0o777, |free, &house| free & !used[house]);
        while free != 0 {
            let digit = random.bit_of(free);
            digits[cell] = digit as u8 + 1;
            for house in houses {
                used[house] ^= 1 << digit;
            }
            if fill(cell + 1, digits, used, random) {
                return true;
            }
            for house in houses {
                used[house] ^= 1 << digit;
            }
            free ^= 1 << digit;
        }
        false
    }
    let mut digits = [0; 81];
    fill(0, &mut digits, &mut [0; 27], random);
    digits
}
