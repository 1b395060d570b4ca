//! The commonest ambiguity, which shows in a picture without any solving.

use crate::puzzle::{Board, Cell};

/// Another picture with the same clues, if two lone cells on a diagonal can take the other diagonal, and `start`
/// gives none of the four.
pub fn switched(picture: &Board, start: Option<&Board>) -> Option<Board> {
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
