//! The regions of a jigsaw sudoku, which take the place of its boxes.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::box_size::{BoxSize, SIDES, side_of};
use super::sudoku_grid::{cell_name, symbol};
use crate::base::{Diagnostic, Result, plural};

/// Each cell's region. There are as many regions as rows, each in one piece and with as many cells as a row.
///
/// Regions are numbered from 0 in the order of their first cells, so the same shapes are equal however a file names
/// them. They display as one symbol a cell: `1` to `9`, then `A` to `G`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Regions(Arc<[u8]>);

/// Why some names of regions are no jigsaw, and the cell at fault.
#[derive(Debug)]
pub struct RegionFault {
    pub error: Diagnostic,
    pub cell: usize,
}

impl Regions {
    /// `names` has any name for each cell's region, row by row.
    pub fn new<T: PartialEq + fmt::Display>(names: &[T]) -> Result<Self, RegionFault> {
        let fault = |cell, message| RegionFault { error: Diagnostic::error(message), cell };
        let Some(side) = side_of(names.len()) else {
            return Err(fault(0, format!("the regions have {}, and {SIDES}", plural(names.len(), "cell"))));
        };
        let mut first_cells: Vec<usize> = Vec::new();
        let mut numbers = Vec::with_capacity(names.len());
        for (cell, name) in names.iter().enumerate() {
            let known = first_cells.iter().position(|&first| names[first] == *name);
            numbers.push(known.unwrap_or(first_cells.len()) as u8);
            if known.is_none() {
                first_cells.push(cell);
            }
        }
        for &first in &first_cells {
            let size = numbers.iter().filter(|&&number| number == numbers[first]).count();
            if size != side {
                let region = format!("region `{}`, which starts at {}", names[first], cell_name(first, side));
                return Err(fault(first, format!("{region}, has {}, not {side}", plural(size, "cell"))));
            }
        }
        for &first in &first_cells {
            if let Some(cell) = cut_off_cell(&numbers, first) {
                let (lost, start) = (cell_name(cell, side), cell_name(first, side));
                let message = format!("region `{}` is not connected: {lost} is cut off from {start}", names[first]);
                return Err(fault(cell, message));
            }
        }
        Ok(Self(numbers.into()))
    }

    pub fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    /// The boxes that they are, if they are boxes.
    pub fn box_size(&self) -> Option<BoxSize> {
        let fits = |size: &BoxSize| (0..self.0.len()).all(|cell| size.box_of(cell) == usize::from(self.0[cell]));
        BoxSize::all(self.side()).into_iter().find(fits)
    }

    pub fn numbers(&self) -> &[u8] {
        &self.0
    }
}

/// A cell in the region of `start` that no path through the region leads to. Cells join at edges, not at corners.
pub fn cut_off_cell(regions: &[u8], start: usize) -> Option<usize> {
    let side = regions.len().isqrt();
    let mut unreached: Vec<bool> = regions.iter().map(|&region| region == regions[start]).collect();
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        if std::mem::take(&mut unreached[cell]) {
            pending.extend(neighbours(cell, side));
        }
    }
    unreached.iter().position(|&is_unreached| is_unreached)
}

/// The cells that share an edge with one.
pub fn neighbours(cell: usize, side: usize) -> impl Iterator<Item = usize> {
    let (x, y) = (cell % side, cell / side);
    let left = (x > 0).then(|| cell - 1);
    let right = (x + 1 < side).then_some(cell + 1);
    let above = (y > 0).then(|| cell - side);
    let below = (y + 1 < side).then_some(cell + side);
    [left, right, above, below].into_iter().flatten()
}

impl FromStr for Regions {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(&text.chars().filter(|symbol| !symbol.is_whitespace()).collect::<Vec<_>>())
            .map_err(|fault| fault.error)
    }
}

impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|&number| symbol(number + 1)).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_numbered_in_order_and_have_a_rows_cells_in_one_piece() {
        for (text, expected) in [
            ("zzz0 yz00 yyx0 yxxx", "1112312233423444"),
            ("aabb aabb ccdd cddd", "region `c`, which starts at row 3, column 1, has 3 cells, not 4"),
            ("aaab bbba ccdd ccdd", "region `a` is not connected: row 2, column 4 is cut off from row 1, column 1"),
            ("aab abb", "the regions have 6 cells, and a sudoku has a side of 4, 6, 8, 9, 12 or 16"),
        ] {
            let outcome = text.parse::<Regions>().map_or_else(|error| error.message().into(), |it| it.to_string());
            assert_eq!(outcome, expected);
        }
    }
}
