//! Repairing a puzzle of any kind, with as few cells as can be found.

use super::givens::add_givens;
use super::{Allowance, Costs, Remedy};
use crate::base::{Diagnostic, Result};
use crate::puzzle::solve::{self, OutOfSteps, Solutions};
use crate::puzzle::{Board, Body, Nonogram, Progress, Sudoku, SudokuGrid};

/// The steps for each cell that are spent on looking for a smaller repair.
const EFFORT_FOR_A_CELL: u64 = 100_000;

/// What may be done to puzzles.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// See [`Allowance::changes`].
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
    /// It has a solution only if the puzzle had one.
    pub body: Body,
    pub kind: RepairKind,
    /// As `(x, y)`, row by row.
    pub cells: Vec<(usize, usize)>,
}

/// `None` if the puzzle is good as it is.
pub fn repair(body: &Body, policy: Policy, warnings: &mut Vec<Diagnostic>) -> Result<Option<Repaired>> {
    let solution = match body {
        Body::Nonogram(puzzle) if !policy.keeps_hard && puzzle.picture().is_some() => body.solution(),
        Body::Nonogram(_) | Body::Sudoku(_) | Body::Art(_) => solution_to_keep(body, policy, warnings)?,
    };
    match (body, solution) {
        (Body::Nonogram(puzzle), Some(Progress::Nonogram(picture))) => nonogram(puzzle, &picture, policy),
        (Body::Sudoku(puzzle), Some(Progress::Sudoku(save))) => sudoku(puzzle, save.digits(), policy).map(Some),
        (Body::Nonogram(_) | Body::Sudoku(_) | Body::Art(_), _) => Ok(None),
    }
}

/// The solution that is to be the only one. `None` if it is so already, and that is enough.
fn solution_to_keep(body: &Body, policy: Policy, warnings: &mut Vec<Diagnostic>) -> Result<Option<Progress>> {
    match solve::solve(body, policy.budget)? {
        Solutions::None => Err(Diagnostic::error("the puzzle has no solution, so there is none to keep")),
        Solutions::Unknown(None) => Err(super::out_of_steps(policy.budget)),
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

fn nonogram(puzzle: &Nonogram, picture: &Board, policy: Policy) -> Result<Option<Repaired>> {
    let effort = EFFORT_FOR_A_CELL * picture.cells().len() as u64;
    let allowance = Allowance { changes: policy.max_changes, budget: policy.budget, effort };
    let (new, kind, cells) = match super::nonogram(picture, puzzle.start(), allowance, || Costs::of_fewest(picture))? {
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

fn sudoku(puzzle: &Sudoku, solution: &SudokuGrid, policy: Policy) -> Result<Repaired> {
    let effort = EFFORT_FOR_A_CELL * solution.digits().len() as u64;
    let givens = add_givens(puzzle, solution, policy.budget, effort.min(policy.budget))
        .map_err(|OutOfSteps| super::out_of_steps(policy.budget))?;
    let cells = Progress::from(puzzle.givens().clone()).differences(&Progress::from(givens.clone()));
    Ok(Repaired { body: Body::Sudoku(puzzle.with_givens(givens)), kind: RepairKind::Givens, cells })
}
