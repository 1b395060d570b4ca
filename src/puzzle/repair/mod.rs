//! Making a puzzle solvable without guessing: by changing cells of its picture, or by giving the player some.

mod changes;
mod costs;
#[cfg(feature = "import")]
pub mod estimate;
mod givens;
mod marks;
mod puzzle;
#[cfg(test)]
mod tests;

pub use costs::Costs;
pub use puzzle::{Policy, RepairKind, Repaired, repair};

use crate::base::{Diagnostic, Result, plural};
use crate::puzzle::Board;
use crate::puzzle::solve::OutOfSteps;
use crate::puzzle::solve::nonogram::LineLogic;

/// How a nonogram may be repaired.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The most cells to change, by default a share of the board. If that is not enough, cells are given instead.
    pub changes: Option<usize>,
    /// The steps that looking for changes may take, and then those that looking for cells to give may.
    pub budget: u64,
    /// The steps after which a repair that has been found is good enough.
    pub effort: u64,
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

impl Allowance {
    /// The most cells of this picture to change.
    pub fn changes_in(&self, picture: &Board) -> usize {
        const CELLS_FOR_EACH_CHANGE: usize = 8;
        const CHANGES_IN_A_TINY_PICTURE: usize = 2;
        self.changes.unwrap_or((picture.cells().len() / CELLS_FOR_EACH_CHANGE).max(CHANGES_IN_A_TINY_PICTURE))
    }
}

/// Finds the cheapest remedy that it can for a picture without crosses. `costs` is asked only if cells are to change.
pub fn nonogram(
    picture: &Board,
    start: Option<&Board>,
    allowance: Allowance,
    costs: impl FnOnce() -> Costs,
) -> Result<Remedy> {
    let out_of_steps = |OutOfSteps| out_of_steps(allowance.budget);
    if LineLogic::new(picture, start, allowance.budget).map_err(out_of_steps)?.doubt() == 0 {
        return Ok(Remedy::Nothing);
    }
    if allowance.changes_in(picture) > 0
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
