//! Solving and grading nonograms, in black and white or in colour.

mod agenda;
mod field;
mod grade;
pub(super) mod line;
mod logic;
mod nogoods;
mod search;
#[cfg(test)]
mod tests;

use field::{Candidates, Stop};
pub use grade::grade;
pub use logic::{CellChange, LineLogic};
use search::LearningSearch;

use super::{OutOfSteps, Solutions};
use crate::puzzle::{Board, Cell, Clues};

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

/// The commonest ambiguity, which shows in a picture without any solving.
///
/// Another picture with the same clues, if two lone cells on a diagonal can take the other diagonal, and `start`
/// gives none of the four.
fn switched(picture: &Board, start: Option<&Board>) -> Option<Board> {
    let is_switch = |&(x, y): &(usize, usize)| {
        // Counted from the cell above and to the left of the square.
        let at = |(right, down): (usize, usize)| picture.get((x + right).wrapping_sub(1), (y + down).wrapping_sub(1));
        let (left, right) = (picture.grid()[(x, y)], picture.grid()[(x + 1, y)]);
        let ink = if left == Cell::Empty { right } else { left };
        let around = [(1, 0), (2, 0), (0, 1), (3, 1), (0, 2), (3, 2), (1, 3), (2, 3)];
        let square = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        (left == Cell::Empty) != (right == Cell::Empty)
            && (at((1, 2)), at((2, 2))) == (Some(right), Some(left))
            && around.into_iter().all(|place| at(place) != Some(ink))
            && start.is_none_or(|start| square.into_iter().all(|place| start.grid()[place] == Cell::Empty))
    };
    let (x, y) =
        (0..picture.height() - 1).flat_map(|y| (0..picture.width() - 1).map(move |x| (x, y))).find(is_switch)?;
    let mut other = picture.clone();
    other.grid_mut().row_mut(y).swap(x, x + 1);
    other.grid_mut().row_mut(y + 1).swap(x, x + 1);
    Some(other)
}
