//! Solving and grading nonograms, in black and white or in colour.

mod agenda;
mod field;
mod grade;
mod line;
mod logic;
mod nogoods;
mod search;
mod switch;
#[cfg(test)]
mod tests;

use field::{Candidates, Stop};
pub use grade::grade;
pub use logic::{CellChange, LineLogic};
use search::LearningSearch;
use switch::switched;

use super::{OutOfSteps, Solutions};
use crate::puzzle::{Board, Clues};

/// The solutions of a nonogram, within `budget` steps. A step is about the work of line logic on one cell.
///
/// Only those that keep the cells of `start` count. `known` is one of them. It comes first, and speeds up the search
/// for a second.
pub fn solve(clues: &Clues, start: Option<&Board>, known: Option<&Board>, budget: u64) -> Solutions<Board> {
    let known = known.map(Board::without_crosses);
    if let Some(known) = &known
        && let Some(other) = switched(known, start)
    {
        return Solutions::Multiple(known.clone(), other);
    }
    let mut field = Candidates::new(clues, start, clues.ink_count(), budget);
    match field.sweep() {
        Err(Stop::Contradiction(_)) => Solutions::None,
        Err(Stop::OutOfSteps) => Solutions::Unknown(known),
        Ok(_) if field.open_cells().next().is_none() => Solutions::Unique(field.board()),
        Ok(_) => search(&mut field, start, known),
    }
}

fn search(field: &mut Candidates, start: Option<&Board>, known: Option<Board>) -> Solutions<Board> {
    let mut search = LearningSearch::new(field, known.as_ref());
    let first = match search.next_solution() {
        Ok(Some(first)) => first,
        Ok(None) => return Solutions::None,
        Err(OutOfSteps) => return Solutions::Unknown(known),
    };
    let second = match switched(&first, start) {
        None if search.reject_solution() => search.next_solution(),
        second => Ok(second),
    };
    match second {
        Ok(Some(second)) => Solutions::Multiple(first, second),
        Ok(None) => Solutions::Unique(first),
        Err(OutOfSteps) => Solutions::Unknown(Some(first)),
    }
}
