//! The fewest further givens that leave a sudoku only one of its solutions.
//!
//! Each other solution differs from that one in some cells, of which at least one must be given. So the search gives a
//! cell of one such difference after another, and asks the solver for a new difference only when it has met all that
//! it knows. It looks for one given, then for two, and so on: what it finds before the steps run out is the fewest.

use super::drop_needless;
use crate::puzzle::solve::{OutOfSteps, Solutions, sudoku};
use crate::puzzle::{Sudoku, SudokuGrid};

/// What one run of the solver counts as, for each cell.
const STEPS_TO_SOLVE_A_CELL: u64 = 16;

/// The givens with further ones from `solution`, which is one of the sudoku's. It finds enough unless a run of the
/// solver needs more than `budget` steps, and spends up to `effort` steps on finding fewer.
pub fn add_givens(puzzle: &Sudoku, solution: &SudokuGrid, budget: u64, effort: u64) -> Result<SudokuGrid, OutOfSteps> {
    let mut search = GivensSearch { puzzle, solution, differences: Vec::new(), budget, steps_left: effort };
    let mut best = search.enough()?;
    for count in 1..best.len() {
        let mut added = Vec::new();
        match search.complete(&mut added, count, &mut vec![false; solution.digits().len()]) {
            Ok(false) => continue,
            Ok(true) => best = added,
            Err(OutOfSteps) => {}
        }
        break;
    }
    Ok(search.givens_with(&best))
}

struct GivensSearch<'a> {
    puzzle: &'a Sudoku,
    solution: &'a SudokuGrid,
    /// For each other solution that has been found, the cells in which it differs. The smallest come first.
    differences: Vec<Vec<usize>>,
    /// For each run of the solver.
    budget: u64,
    steps_left: u64,
}

impl GivensSearch<'_> {
    /// Cells that are enough, and of which none can be spared.
    fn enough(&mut self) -> Result<Vec<usize>, OutOfSteps> {
        let mut added = Vec::new();
        while let Some(difference) = self.learn_difference(&added)? {
            let is_open = |cells: &&Vec<usize>| !cells.iter().any(|cell| added.contains(cell));
            let open: Vec<_> = self.differences.iter().filter(is_open).collect();
            let reach = |cell: &usize| open.iter().filter(|cells| cells.contains(cell)).count();
            added.extend(difference.into_iter().max_by_key(reach));
        }
        drop_needless(&mut added, |fewer| self.other_solution(fewer).map(|other| other.is_none()))?;
        Ok(added)
    }

    /// Whether `added` can be made enough with `count` cells in all, none of them `barred`. If so, it has been.
    fn complete(&mut self, added: &mut Vec<usize>, count: usize, barred: &mut [bool]) -> Result<bool, OutOfSteps> {
        let steps = self.differences.len() as u64 * (added.len() as u64 + 1);
        self.steps_left = self.steps_left.checked_sub(steps + 1).ok_or(OutOfSteps)?;
        let mut disjoint = self.disjoint_differences(added);
        if added.len() + disjoint.len() > count {
            return Ok(false);
        }
        if disjoint.is_empty() {
            let Some(difference) = self.learn_difference(added)? else { return Ok(true) };
            if added.len() == count {
                return Ok(false);
            }
            disjoint.push(difference);
        }
        let choices: Vec<_> = disjoint.swap_remove(0).into_iter().filter(|&cell| !barred[cell]).collect();
        for &cell in &choices {
            added.push(cell);
            if self.complete(added, count, barred)? {
                return Ok(true);
            }
            added.pop();
            // Every set with this cell has been tried now.
            barred[cell] = true;
        }
        for cell in choices {
            barred[cell] = false;
        }
        Ok(false)
    }

    /// Known differences that `added` does not meet and that share no cell, so that each needs a given of its own.
    fn disjoint_differences(&self, added: &[usize]) -> Vec<Vec<usize>> {
        let mut is_taken = vec![false; self.solution.digits().len()];
        for &cell in added {
            is_taken[cell] = true;
        }
        let mut disjoint = Vec::new();
        for cells in &self.differences {
            if !cells.iter().any(|&cell| is_taken[cell]) {
                for &cell in cells {
                    is_taken[cell] = true;
                }
                disjoint.push(cells.clone());
            }
        }
        disjoint
    }

    /// Finds and remembers a difference that `added` does not meet, and that has no smaller one inside it.
    fn learn_difference(&mut self, added: &[usize]) -> Result<Option<Vec<usize>>, OutOfSteps> {
        let Some(mut difference) = self.other_solution(added)? else { return Ok(None) };
        for cell in difference.clone() {
            if difference.contains(&cell) {
                let is_kept = |other: &usize| *other == cell || !difference.contains(other);
                let kept: Vec<_> = (0..self.solution.digits().len()).filter(is_kept).collect();
                difference = self.other_solution(&kept)?.unwrap_or(difference);
            }
        }
        let place = self.differences.partition_point(|known| known.len() <= difference.len());
        self.differences.insert(place, difference.clone());
        Ok(Some(difference))
    }

    /// The cells in which another solution differs, if there is one with these cells given.
    fn other_solution(&mut self, added: &[usize]) -> Result<Option<Vec<usize>>, OutOfSteps> {
        let own = self.solution.digits();
        self.steps_left = self.steps_left.saturating_sub(STEPS_TO_SOLVE_A_CELL * own.len() as u64);
        let other = match sudoku::solve(&self.puzzle.with_givens(self.givens_with(added)), self.budget) {
            Solutions::Multiple(first, second) if first == *self.solution => second,
            Solutions::Multiple(first, _) => first,
            Solutions::Unknown(Some(found)) if found != *self.solution => found,
            Solutions::Unknown(_) => return Err(OutOfSteps),
            Solutions::Unique(_) | Solutions::None => return Ok(None),
        };
        Ok(Some((0..own.len()).filter(|&cell| other.digits()[cell] != own[cell]).collect()))
    }

    fn givens_with(&self, added: &[usize]) -> SudokuGrid {
        let mut digits = self.puzzle.givens().digits().to_vec();
        for &cell in added {
            digits[cell] = self.solution.digits()[cell];
        }
        SudokuGrid::new(digits)
    }
}
