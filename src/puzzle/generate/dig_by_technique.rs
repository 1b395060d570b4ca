//! One try at a puzzle of any shape or rating: take digits out of a solved grid for as long as the techniques that
//! are allowed find them again.
//!
//! That keeps the solution the only one without a search, which on a large grid could take any time.

use std::ops::RangeInclusive;

use super::dig::{self, EASY_BLANKS};
use super::{Random, Symmetry};
use crate::puzzle::solve::sudoku::{GUESS_TENTHS, Grader, Repertoire};
use crate::puzzle::{Difficulty, Houses, Sudoku};

/// What one try is for.
#[derive(Clone, Copy)]
pub struct Goal {
    pub difficulty: Difficulty,
    /// Ten times the rating to dig up to.
    pub most_tenths: u32,
    /// Whether to stop at the share of blanks that an Easy classic puzzle has.
    pub is_half_full: bool,
    pub symmetry: Symmetry,
}

/// A puzzle with this solution and ten times its rating, if it turns out to be of the goal's difficulty.
pub fn attempt(houses: Houses, solution: &[u8], goal: Goal, random: &mut Random) -> Option<(Sudoku, u32)> {
    let Goal { difficulty, most_tenths, is_half_full, symmetry } = goal;
    let grader = Grader::new(&houses);
    let repertoire = Repertoire::new(difficulty, most_tenths);
    let wanted = is_half_full.then(|| easy_blanks(&houses));
    let most = wanted.as_ref().map_or(usize::MAX, |range| range.start() + random.below(range.clone().count()));
    let mut orbits = symmetry.orbits(houses.side());
    random.shuffle(&mut orbits);

    let (mut givens, mut blanks) = (solution.to_vec(), 0);
    for orbit in orbits {
        if blanks + orbit.len() > most {
            continue;
        }
        for &cell in &orbit {
            givens[cell] = 0;
        }
        if grader.finds(&orbit, &givens, solution, &repertoire) {
            blanks += orbit.len();
        } else {
            for &cell in &orbit {
                givens[cell] = solution[cell];
            }
        }
    }

    if wanted.is_some_and(|range| !range.contains(&blanks)) {
        return None;
    }
    // Most tries end too easy, which the first test finds out sooner than the full grade.
    if grader.difficulty(&givens, solution, difficulty) != Some(difficulty) {
        return None;
    }
    let grade = grader.grade(&givens, solution);
    let fits = grade.difficulty == difficulty && grade.tenths < GUESS_TENTHS;
    fits.then(|| (dig::sudoku(houses, &givens, solution), grade.tenths))
}

fn easy_blanks(houses: &Houses) -> RangeInclusive<usize> {
    let classic = Houses::CLASSIC.cell_count();
    let scaled = |blanks: &usize| (blanks * houses.cell_count() + classic / 2) / classic;
    scaled(EASY_BLANKS.start())..=scaled(EASY_BLANKS.end())
}
