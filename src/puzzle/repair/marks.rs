//! A few cells that, given at the start, let line logic solve a picture as it is.

use rayon::prelude::*;

use super::{Allowance, drop_needless};
use crate::puzzle::solve::OutOfSteps;
use crate::puzzle::solve::nonogram::LineLogic;
use crate::puzzle::{Board, Cell};

/// How many of the most telling cells are each tried as the first to give.
const MOST_OPENINGS: usize = 32;
/// Fewer cells than this are not compared for one choice, however short the steps.
const LEAST_COMPARED: usize = 8;

/// The start that gives those cells, and those of the earlier `start`.
pub fn find(picture: &Board, start: Option<&Board>, allowance: Allowance) -> Result<Board, OutOfSteps> {
    let marking = Marking { picture, start };
    let (mut best, spent) = marking.greedy(None, allowance.budget)?;

    // The most telling cell can leave scraps that each need one of their own, where another would leave none.
    let steps_left = allowance.effort.min(allowance.budget).saturating_sub(spent);
    let tries = MOST_OPENINGS.min((steps_left / (2 * spent).max(1)) as usize);
    if best.len() > 1 && tries > 0 {
        let mut openings = ranked(&mut LineLogic::new(picture, start, u64::MAX)?, usize::MAX)?;
        openings.truncate(tries + 1);
        let share = steps_left / tries as u64;
        let others: Vec<_> = openings[1..].par_iter().map(|&first| marking.greedy(Some(first), share)).collect();
        for (cells, _) in others.into_iter().flatten() {
            if cells.len() < best.len() {
                best = cells;
            }
        }
    }
    Ok(marking.start_with(&best))
}

pub struct Marking<'a> {
    pub picture: &'a Board,
    pub start: Option<&'a Board>,
}

impl Marking<'_> {
    /// Gives the most telling cell until no doubt is left. Returns the cells, and the steps that it took.
    fn greedy(&self, first: Option<usize>, budget: u64) -> Result<(Vec<usize>, u64), OutOfSteps> {
        let mut logic = LineLogic::new(self.picture, self.start, budget)?;
        let mut cells = Vec::from_iter(first);
        if let Some(first) = first {
            logic.give(first)?;
        }
        while logic.doubt > 0 {
            // At worst each open cell takes a choice of its own, and trying a cell takes a pass over its lines.
            let steps_for_one = logic.doubt * (self.picture.width() + self.picture.height());
            let compared = (logic.steps_left() / steps_for_one as u64).max(LEAST_COMPARED as u64);
            let cell = ranked(&mut logic, compared.try_into().unwrap_or(usize::MAX))?[0];
            logic.give(cell)?;
            cells.push(cell);
        }
        // Later cells can make earlier ones needless. Those are taken out for as long as the steps last.
        let mut steps_left = logic.steps_left();
        let outcome = drop_needless::<OutOfSteps>(&mut cells, |fewer| {
            let logic = LineLogic::new(self.picture, Some(&self.start_with(fewer)), steps_left)?;
            steps_left = logic.steps_left();
            Ok(logic.doubt == 0)
        });
        Ok((cells, if outcome.is_ok() { budget - steps_left } else { budget }))
    }

    pub fn start_with(&self, cells: &[usize]) -> Board {
        let (width, height) = (self.picture.width(), self.picture.height());
        let mut start = self.start.cloned().unwrap_or_else(|| Board::blank(width, height));
        for &cell in cells {
            let given = self.picture.cells()[cell].ink().map_or(Cell::Crossed, Cell::Filled);
            start.grid_mut()[(cell % width, cell / width)] = given;
        }
        start
    }
}

/// Up to `most` open cells, the most telling first.
fn ranked(logic: &mut LineLogic, most: usize) -> Result<Vec<usize>, OutOfSteps> {
    let open: Vec<_> = logic.open_cells().take(most).collect();
    let mut doubts = Vec::new();
    for cell in open {
        doubts.push((logic.doubt_if_given(cell)?, cell));
    }
    doubts.sort_unstable();
    Ok(doubts.into_iter().map(|(_, cell)| cell).collect())
}
