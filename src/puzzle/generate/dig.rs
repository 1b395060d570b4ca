//! Digging a puzzle out of a solved grid: taking digits away for as long as the solution stays the only one.

use std::ops::RangeInclusive;

use super::solved::{full_grid, solved_grid};
use super::{Grading, Random, Recipe};
use crate::puzzle::solve::sudoku::{GUESS_TENTHS, Grader, Repertoire, classic};
use crate::puzzle::{Difficulty, Houses, Sudoku, SudokuGrid};

impl Recipe {
    /// One try at a classic puzzle, in which a search tests each step. `None` unless it turns out to be of this
    /// difficulty.
    pub(super) fn dig_by_search(self, difficulty: Difficulty, random: &mut Random) -> Option<Sudoku> {
        let solution = full_grid(random);
        let (wanted, orbits) = self.plan_digging(difficulty, random);
        let mut stages = vec![(solution, 0)];
        for orbit in orbits {
            let (mut dug, blanks) = stages[stages.len() - 1];
            for &cell in &orbit {
                dug[cell] = 0;
            }
            let is_free = |&cell: &usize| classic::has_solution_without(&dug, cell, solution[cell]);
            if blanks + orbit.len() <= *wanted.end() && !orbit.iter().any(is_free) {
                stages.push((dug, blanks + orbit.len()));
            }
        }

        // A puzzle that has become too hard was easier a few digits ago.
        let grader = Grader::Classic;
        let mut backwards = stages.iter().rev();
        let ((givens, blanks), found) =
            backwards.find_map(|stage| Some((stage, grader.difficulty(&stage.0, &solution, difficulty)?)))?;
        let fits = wanted.contains(blanks)
            && (found == difficulty || self.grading == Grading::Holes)
            && (found < Difficulty::Expert || !grader.needs_guess(givens, &solution));
        fits.then(|| sudoku(Houses::CLASSIC, givens, &solution))
    }

    /// One try at a puzzle of any shape or rating, which takes digits out for as long as the techniques up to
    /// `most_tenths` find them again. That keeps the solution the only one without a search, which on a large grid
    /// could take any time.
    ///
    /// Returns the puzzle and ten times its rating, if it turns out to be of the difficulty and in the band.
    pub(super) fn dig_by_technique(
        self,
        difficulty: Difficulty,
        most_tenths: u32,
        random: &mut Random,
    ) -> Option<(Sudoku, u32)> {
        let (houses, solution) = solved_grid(self.box_size, self.variant, random);
        let (grader, repertoire) = (Grader::new(&houses), Repertoire::new(difficulty, most_tenths));
        let (wanted, orbits) = self.plan_digging(difficulty, random);
        let (mut givens, mut blanks) = (solution.clone(), 0);
        for orbit in orbits {
            let mut dug = givens.clone();
            for &cell in &orbit {
                dug[cell] = 0;
            }
            if blanks + orbit.len() <= *wanted.end() && grader.finds(&orbit, &dug, &solution, &repertoire) {
                (givens, blanks) = (dug, blanks + orbit.len());
            }
        }

        // Most tries end too easy, which this test finds out sooner than the full grade.
        if !wanted.contains(&blanks) || grader.difficulty(&givens, &solution, difficulty) != Some(difficulty) {
            return None;
        }
        let grade = grader.grade(&givens, &solution);
        let is_in_band = self.band.is_none_or(|band| band.contains(grade.tenths));
        let fits = grade.difficulty == difficulty && grade.tenths < GUESS_TENTHS && is_in_band;
        fits.then(|| (sudoku(houses, &givens, &solution), grade.tenths))
    }

    /// How many blanks a try may end with, and the order in which it takes out the sets of cells.
    fn plan_digging(self, difficulty: Difficulty, random: &mut Random) -> (RangeInclusive<usize>, Vec<Vec<usize>>) {
        let side = self.box_size.side();
        let scaled = |classic_blanks: usize| (classic_blanks * side * side + 81 / 2) / 81;
        let mut up_to_any_of = |least: usize, most: usize| least..=least + random.below(most + 1 - least);
        let blanks = match (self.grading, difficulty) {
            // A band takes the place of the number of blanks that makes an Easy puzzle gentle.
            (_, Difficulty::Easy) if self.band.is_none() => up_to_any_of(scaled(40), scaled(44)),
            (Grading::Holes, Difficulty::Medium) => up_to_any_of(45, 49),
            (Grading::Holes, Difficulty::Hard) => up_to_any_of(50, 52),
            _ => 0..=side * side,
        };
        let mut orbits = self.symmetry.orbits(side);
        random.shuffle(&mut orbits);
        (blanks, orbits)
    }
}

fn sudoku(houses: Houses, givens: &[u8], solution: &[u8]) -> Sudoku {
    Sudoku::new(houses, SudokuGrid::new(givens))
        .with_solution(SudokuGrid::new(solution))
        .expect("the givens were dug out of this solution")
}
