//! Making a puzzle solvable without guessing: by changing cells of its picture, or by giving the player some.

mod changes;
mod costs;
#[cfg(feature = "import")]
mod ease;
mod givens;
mod marks;
#[cfg(test)]
mod tests;

pub use costs::Costs;
#[cfg(feature = "import")]
pub use ease::ease;
use givens::add_givens;

use crate::base::{Diagnostic, Result, plural};
use crate::puzzle::solve::nonogram::LineLogic;
use crate::puzzle::solve::{self, OutOfSteps, Solutions};
use crate::puzzle::{Board, Body, Nonogram, Progress, Sudoku, SudokuGrid};

/// The steps for each cell that are spent on looking for a smaller repair.
const EFFORT_FOR_A_CELL: u64 = 100_000;

/// How a nonogram may be repaired.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// The most cells to change. If that is not enough, cells are given instead.
    pub changes: usize,
    /// Whether a changed picture will do.
    pub accepts: &'a (dyn Fn(&Board) -> bool + Sync),
    /// The steps that looking for changes may take, and then those that looking for cells to give may.
    pub budget: u64,
    /// The steps after which the best repair so far is good enough.
    pub effort: u64,
    /// Whether to go on past the effort while no changes have been found, rather than settle for a start.
    pub insists: bool,
}

/// What makes a picture solvable by line logic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// It is solvable as it is.
    Nothing,
    /// This picture in its place.
    Picture(Board),
    /// This start, which keeps the cells of the earlier one.
    Start(Board),
}

/// The most cells to change in a picture of so many, each of which an artist chose, unless the user allows more.
pub fn changes_in_pixel_art(cells: usize) -> usize {
    const PERCENT: usize = 2;
    cells * PERCENT / 100
}

/// Finds the cheapest remedy that it can for a picture without crosses. `costs` is asked only if cells are to change.
pub fn nonogram(
    picture: &Board,
    start: Option<&Board>,
    allowance: Allowance,
    costs: impl FnOnce() -> Costs,
) -> Result<Remedy> {
    let out_of_steps = |OutOfSteps| out_of_steps(allowance.budget);
    if LineLogic::new(picture, start, allowance.budget).map_err(out_of_steps)?.doubt == 0 {
        return Ok(Remedy::Nothing);
    }
    if allowance.changes > 0
        && let Some(changed) = changes::find(picture, start, &costs(), allowance)
    {
        return Ok(Remedy::Picture(changed));
    }
    marks::find(picture, start, allowance).map(Remedy::Start).map_err(out_of_steps)
}

fn out_of_steps(budget: u64) -> Diagnostic {
    let budget = plural(budget as usize, "step");
    Diagnostic::error(format!("the budget of {budget} ran out before a repair was found")).with_hint("raise --budget")
}

/// Takes out each cell without which the others are still enough, from the last to the first. An error leaves the
/// cells that were not tried.
fn drop_needless<E>(cells: &mut Vec<usize>, mut is_enough: impl FnMut(&[usize]) -> Result<bool, E>) -> Result<(), E> {
    for index in (0..cells.len()).rev() {
        let fewer = [&cells[..index], &cells[index + 1..]].concat();
        if is_enough(&fewer)? {
            *cells = fewer;
        }
    }
    Ok(())
}

/// What may be done to puzzles.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// The most cells to change in a nonogram, by default [`changes_in_pixel_art`].
    pub max_changes: Option<usize>,
    /// Whether a nonogram with one solution is good even if line logic does not find it.
    pub keeps_hard: bool,
    pub budget: u64,
}

/// What was done to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RepairKind {
    /// Cells of a nonogram's picture were changed.
    Changes,
    /// Cells of a nonogram were added to its start.
    Marks,
    /// Digits of a sudoku were added to its givens.
    Givens,
}

pub struct Repaired {
    /// The repaired puzzle, which stores a solution only if the original did.
    pub body: Body,
    pub kind: RepairKind,
    /// As `(x, y)`, row by row.
    pub cells: Vec<(usize, usize)>,
}

/// Repairs a puzzle of any kind, with as few cells as can be found. `None` if the puzzle is good as it is.
pub fn repair(body: &Body, policy: Policy, warnings: &mut Vec<Diagnostic>) -> Result<Option<Repaired>> {
    let solution = match body {
        Body::Nonogram(puzzle) if !policy.keeps_hard && puzzle.picture().is_some() => body.solution(),
        Body::Nonogram(_) | Body::Sudoku(_) | Body::Art(_) => solution_to_keep(body, policy, warnings)?,
    };
    match (body, solution) {
        (Body::Nonogram(puzzle), Some(Progress::Nonogram(picture))) => repair_nonogram(puzzle, &picture, policy),
        (Body::Sudoku(puzzle), Some(Progress::Sudoku(save))) => repair_sudoku(puzzle, save.digits(), policy).map(Some),
        (Body::Nonogram(_) | Body::Sudoku(_) | Body::Art(_), _) => Ok(None),
    }
}

/// The solution that is to be the only one. `None` if it is so already, and that is enough.
fn solution_to_keep(body: &Body, policy: Policy, warnings: &mut Vec<Diagnostic>) -> Result<Option<Progress>> {
    match solve::solve(body, policy.budget)? {
        Solutions::None => Err(Diagnostic::error("the puzzle has no solution, so there is none to keep")),
        Solutions::Unknown(None) => Err(out_of_steps(policy.budget)),
        Solutions::Unique(_) if policy.keeps_hard || matches!(body, Body::Sudoku(_)) => Ok(None),
        Solutions::Unique(solution) | Solutions::Unknown(Some(solution)) => Ok(Some(solution)),
        Solutions::Multiple(solution, _) => {
            if !body.has_solution() {
                let warning =
                    Diagnostic::warning("the file does not say which solution is meant, so one of them is kept");
                warnings.push(warning.with_hint("look at it with `thumbgen show --solution`"));
            }
            Ok(Some(solution))
        }
    }
}

fn repair_nonogram(puzzle: &Nonogram, picture: &Board, policy: Policy) -> Result<Option<Repaired>> {
    let effort = EFFORT_FOR_A_CELL * picture.cells().len() as u64;
    let usual = changes_in_pixel_art(picture.cells().len());
    let changes = policy.max_changes.unwrap_or(usual);
    let insists = changes > usual;
    let allowance = Allowance { changes, accepts: &|_| true, budget: policy.budget, effort, insists };
    let (new, kind, cells) = match nonogram(picture, puzzle.start(), allowance, || Costs::of_fewest(picture))? {
        Remedy::Nothing => return Ok(None),
        Remedy::Picture(changed) => {
            let cells = picture.differences(&changed);
            let new = match puzzle.picture() {
                // It may be a saved board, whose crosses stay.
                Some(stored) => {
                    let mut stored = stored.clone();
                    for &place in &cells {
                        stored.grid_mut()[place] = changed.grid()[place];
                    }
                    puzzle.with_picture(stored)
                }
                None => puzzle.with_clues_of(&changed),
            };
            (new, RepairKind::Changes, cells)
        }
        Remedy::Start(start) => {
            let cells = start.differences(puzzle.start().unwrap_or(&Board::blank(picture.width(), picture.height())));
            (puzzle.clone().with_start(start)?, RepairKind::Marks, cells)
        }
    };
    Ok(Some(Repaired { body: Body::Nonogram(new), kind, cells }))
}

fn repair_sudoku(puzzle: &Sudoku, solution: &SudokuGrid, policy: Policy) -> Result<Repaired> {
    let effort = EFFORT_FOR_A_CELL * solution.digits().len() as u64;
    let givens = add_givens(puzzle, solution, policy.budget, effort.min(policy.budget))
        .map_err(|OutOfSteps| out_of_steps(policy.budget))?;
    let cells = Progress::from(puzzle.givens().clone()).differences(&Progress::from(givens.clone()));
    Ok(Repaired { body: Body::Sudoku(puzzle.with_givens(givens)), kind: RepairKind::Givens, cells })
}
