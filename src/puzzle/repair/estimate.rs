//! Roughly what the changes to a picture would cost, for choosing among pictures.

use super::{Costs, changes};
use crate::puzzle::Board;
use crate::puzzle::solve::nonogram::LineLogic;

/// From how far line logic gets, which is quick to learn. It is what a picture costs at worst, and often far too much.
pub fn by_doubt(picture: &Board) -> u64 {
    /// On the scale of [`Costs::new`].
    const COST_OF_A_DOUBT: u64 = 8;
    LineLogic::new(picture, None, u64::MAX).map_or(0, |logic| COST_OF_A_DOUBT * logic.doubt() as u64)
}

/// From a short search. One change often ends much doubt, and only trying shows that. It gives up at `ceiling`.
pub fn by_search(picture: &Board, costs: impl FnOnce() -> Costs, ceiling: u64) -> u64 {
    /// Trying a change in each cell takes steps in proportion to the square of the cells.
    const STEPS_FOR_A_PAIR_OF_CELLS: u64 = 20;
    const MOST_STEPS: u64 = 30_000_000;
    let (cells, at_worst) = (picture.cells().len() as u64, by_doubt(picture));
    if at_worst == 0 {
        return 0;
    }
    let budget = (STEPS_FOR_A_PAIR_OF_CELLS * cells * cells).min(MOST_STEPS);
    changes::rough_cost(picture, &costs(), budget, ceiling).unwrap_or(at_worst)
}
