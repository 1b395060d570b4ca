//! The row or column in which a nonogram goes on most plainly.

use super::Deduction;
use crate::puzzle::solve::nonogram::line::{ColorSet, EMPTY, color_of, rule};
use crate::puzzle::{Board, Cell, Clues, Line};

/// The first new cell of the line that gives the most fills, or failing that the most crosses.
///
/// In a colour puzzle a line may only narrow a cell's colours, which a player cannot mark. So each further round
/// starts from what the last one has narrowed.
pub fn deduce(clues: &Clues, board: &Board) -> Option<Deduction> {
    let (width, size, inks) = (board.width(), board.cells().len(), clues.ink_count());
    let is_open = |cell: usize| board.cells()[cell] == Cell::Empty;
    let colors_of = |cell| if is_open(cell) { (2 << inks) - 1 } else { color_of(board.cells()[cell]) };
    let (mut colors, mut scratch) = (Vec::<ColorSet>::from_iter((0..size).map(colors_of)), Vec::new());
    loop {
        let (mut next, mut best, mut most) = (colors.clone(), None, (0, 0));
        for (line, clue) in clues.lines() {
            let (reason, cells) = match line {
                Line::Row(y) => ("row", Vec::from_iter(y * width..(y + 1) * width)),
                Line::Column(x) => ("column", Vec::from_iter((x..size).step_by(width))),
            };
            let mut narrowed = Vec::from_iter(cells.iter().map(|&cell| colors[cell]));
            rule(clue, inks).narrow(&mut narrowed, &mut scratch);
            let (mut fills, mut crosses) = (Vec::new(), Vec::new());
            for (&cell, left) in cells.iter().zip(narrowed) {
                next[cell] &= left;
                if is_open(cell) && left.is_power_of_two() {
                    if left == EMPTY { &mut crosses } else { &mut fills }.push(cell);
                }
            }
            if (fills.len(), crosses.len()) > most {
                most = (fills.len(), crosses.len());
                best = fills.first().or(crosses.first()).map(|&cell| Deduction { cell, reason, cells });
            }
        }
        if best.is_some() || next == colors {
            return best;
        }
        colors = next;
    }
}
