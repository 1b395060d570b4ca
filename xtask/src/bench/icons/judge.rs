//! The judge of imported levels: line logic for small black-and-white pictures, with none of thumbgen's code.

use std::path::Path;

use anyhow::Result;

/// A square of fewer than 64 cells a side.
pub struct Picture {
    pub side: usize,
    pub cells: Vec<bool>,
}

impl Picture {
    pub fn open(path: &Path) -> Result<Self> {
        let image = image::open(path)?.into_luma8();
        Ok(Self { side: image.width() as usize, cells: image.pixels().map(|pixel| pixel[0] < 128).collect() })
    }

    /// Whether its filled cells are their own mirror image, left to right, wherever on the board they lie.
    pub fn is_symmetric(&self) -> bool {
        let columns = || (0..self.cells.len()).filter(|&cell| self.cells[cell]).map(|cell| cell % self.side);
        let Some((left, right)) = columns().min().zip(columns().max()) else { return true };
        self.cells.chunks(self.side).all(|row| row[left..=right].iter().eq(row[left..=right].iter().rev()))
    }

    /// How many cells line logic leaves open.
    pub fn open_cells(&self) -> usize {
        let side = self.side;
        let rows = (0..side).map(|y| (0..side).map(|x| y * side + x).collect());
        let lines: Vec<Vec<usize>> = rows.chain((0..side).map(|x| (0..side).map(|y| y * side + x).collect())).collect();
        let patterns: Vec<_> =
            lines.iter().map(|line| Pattern::of(line.iter().map(|&cell| self.cells[cell]))).collect();
        let (mut known, mut is_due) = (vec![None; self.cells.len()], vec![true; lines.len()]);
        while let Some(line) = is_due.iter().position(|&is_due| is_due) {
            for cell in patterns[line].settled(&lines[line], &known) {
                known[cell] = Some(self.cells[cell]);
                (is_due[cell / side], is_due[side + cell % side]) = (true, true);
            }
            is_due[line] = false;
        }
        known.iter().filter(|cell| cell.is_none()).count()
    }
}

/// A line with each of its gaps, and each of its ends, as one empty cell. Those may repeat. A bit stands for a cell.
struct Pattern {
    filled: u64,
    length: u32,
}

impl Pattern {
    fn of(line: impl Iterator<Item = bool>) -> Self {
        let (mut pattern, mut previous) = (Self { filled: 0, length: 1 }, false);
        for is_filled in line.chain([false]) {
            if is_filled || previous {
                pattern.filled |= u64::from(is_filled) << pattern.length;
                pattern.length += 1;
            }
            previous = is_filled;
        }
        pattern
    }

    /// The open cells of a line that every fit of the pattern agrees on.
    fn settled(&self, line: &[usize], known: &[Option<bool>]) -> Vec<usize> {
        let empty = !self.filled & ((1 << self.length) - 1);
        let allowed = |cell: usize| {
            known[cell].map_or(self.filled | empty, |is_filled| if is_filled { self.filled } else { empty })
        };
        // For each cell, the places in the pattern that it can have, given first the cells before it and then all.
        let (mut places, mut from) = (Vec::with_capacity(line.len()), 1);
        for &cell in line {
            from = (from << 1 | from & empty) & allowed(cell);
            places.push(from);
        }
        let (mut settled, mut to) = (Vec::new(), 1 << (self.length - 1));
        for (&cell, from) in line.iter().zip(places).rev() {
            to = (to >> 1 | to & empty) & from;
            if known[cell].is_none() && (to & empty == 0 || to & self.filled == 0) {
                settled.push(cell);
            }
        }
        settled
    }
}

#[test]
fn a_diagonal_needs_a_guess() {
    let picture = |text: &str| Picture { side: 3, cells: text.bytes().map(|cell| cell == b'#').collect() };
    assert_eq!(picture(".#.###.#.").open_cells(), 0);
    assert_eq!(picture("#...#....").open_cells(), 4);
}
