//! A few more cells that, given at the start, make a puzzle easier.

use super::marks::Marking;
use super::{drop_needless, out_of_steps};
use crate::base::{Diagnostic, Result};
use crate::puzzle::solve::nonogram::{LineLogic, grade};
use crate::puzzle::{Board, Cell, Clues, Difficulty};

/// How many cells are tried for each that is given.
const MOST_COMPARED: usize = 32;

/// The start with which a picture's grade is at most `hardest`. Line logic must solve it from its present `start`.
pub fn ease(picture: &Board, start: Option<Board>, hardest: Difficulty, budget: u64) -> Result<Option<Board>> {
    let (marking, clues) = (Marking { picture, start: start.as_ref() }, Clues::of(picture));
    let grade_with = |cells: &[usize]| grade(&clues, Some(&marking.start_with(cells)), picture);
    let (mut cells, mut steps_left, mut random) = (Vec::new(), budget, fastrand::Rng::with_seed(0));
    while grade_with(&cells).difficulty > hardest {
        let given = marking.start_with(&cells);
        let logic = LineLogic::new(picture, Some(&given), budget).map_err(|_| out_of_steps(budget))?;
        let steps = (budget - logic.steps_left()) * MOST_COMPARED as u64;
        steps_left = steps_left.checked_sub(steps).ok_or_else(|| out_of_steps(budget))?;
        // Often no single cell helps. Chance then spreads the cells over the board, until several help together.
        let free = (0..given.cells().len()).filter(|&cell| given.cells()[cell] == Cell::Empty);
        let mut free: Vec<_> = free.collect();
        free.sort_by_cached_key(|_| random.u32(..));
        let compared = free.into_iter().take(MOST_COMPARED);
        cells.extend(compared.min_by_key(|&cell| grade_with(&[&cells[..], &[cell]].concat()).tenths));
    }
    drop_needless::<Diagnostic>(&mut cells, |fewer| Ok(grade_with(fewer).difficulty <= hardest))?;
    Ok(if cells.is_empty() { start } else { Some(marking.start_with(&cells)) })
}
