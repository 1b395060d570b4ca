//! The sides that a sudoku can have, and the boxes that tile each.

use std::fmt;
use std::str::FromStr;

use crate::base::{Diagnostic, Result, Size};

/// Each side, with the box that it has unless a puzzle says otherwise.
const USUAL: [BoxSize; 6] = [
    BoxSize { width: 2, height: 2 },
    BoxSize { width: 3, height: 2 },
    BoxSize { width: 4, height: 2 },
    BoxSize::CLASSIC,
    BoxSize { width: 4, height: 3 },
    BoxSize { width: 4, height: 4 },
];

/// The most cells on one side of a sudoku.
pub const MAX_SIDE: usize = 16;

/// The columns and rows of one box, spelled `3x2`. A box holds every digit, so its area is the side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxSize {
    width: u8,
    height: u8,
}

impl BoxSize {
    pub const CLASSIC: Self = Self { width: 3, height: 3 };

    pub fn new(size: Size) -> Result<Self> {
        let side = u64::from(size.width) * u64::from(size.height);
        if size.width < 2 || size.height < 2 {
            return Err(Diagnostic::error(format!("a box of {size} is too thin: it needs two cells or more each way")));
        }
        if !USUAL.iter().any(|usual| usual.side() as u64 == side) {
            let error = Diagnostic::error(format!("boxes of {size} make a side of {side}, and {SIDES}"));
            return Err(match Self::usual(size.width as usize) {
                Some(usual) if size.width == size.height => {
                    error.with_hint(format!("a {size} sudoku has boxes of {usual}"))
                }
                _ => error,
            });
        }
        Ok(Self { width: size.width as u8, height: size.height as u8 })
    }

    /// The box of this size in a grid with one of the sides that a sudoku can have.
    pub fn within(size: Size, side: usize) -> Result<Self> {
        if u64::from(size.width) * u64::from(size.height) == side as u64 {
            return Self::new(size);
        }
        let fitting: Vec<_> = Self::all(side).iter().map(Self::to_string).collect();
        let error = Diagnostic::error(format!("boxes of {size} do not tile a {side}x{side} sudoku"));
        Err(error.with_hint(format!("a box has one cell for each digit, so it is {}", fitting.join(" or "))))
    }

    /// The box that most sudoku of this side have: as square as can be, and wide rather than tall.
    pub fn usual(side: usize) -> Option<Self> {
        USUAL.into_iter().find(|usual| usual.side() == side)
    }

    /// Every box that tiles a grid of this side, starting with the usual one.
    pub fn all(side: usize) -> Vec<Self> {
        let mut all = Vec::new();
        for width in (2..side as u32).rev().filter(|width| (side as u32).is_multiple_of(*width)) {
            all.extend(Self::new(Size { width, height: side as u32 / width }));
        }
        all.sort_by_key(|size| size.width.abs_diff(size.height));
        all
    }

    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    pub const fn side(self) -> usize {
        self.width() * self.height()
    }

    /// The box that a cell is in. Boxes count from 0, across and then down.
    pub const fn box_of(self, cell: usize) -> usize {
        let (x, y) = (cell % self.side(), cell / self.side());
        let boxes_across = self.height();
        y / self.height() * boxes_across + x / self.width()
    }
}

/// The phrase with which messages list the sides that a sudoku can have.
pub const SIDES: &str = "a sudoku has a side of 4, 6, 8, 9, 12 or 16";

/// The side of a sudoku of so many cells, if there is one.
pub fn side_of(cell_count: usize) -> Option<usize> {
    USUAL.into_iter().map(BoxSize::side).find(|side| side * side == cell_count)
}

impl FromStr for BoxSize {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let not_a_box = |_| Diagnostic::error(format!("`{text}` is not a box")).with_hint("write WxH, such as 3x2");
        Self::new(text.parse().map_err(not_a_box)?)
    }
}

impl fmt::Display for BoxSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_count_across_and_then_down() {
        let boxes = |size: &str| [0, 3, 12, 35].map(|cell| size.parse::<BoxSize>().unwrap().box_of(cell));
        assert_eq!(boxes("3x2"), [0, 1, 2, 5]);
        assert_eq!(boxes("2x3"), [0, 1, 0, 5]);
    }

    #[test]
    fn the_size_of_the_grid_in_place_of_a_box_gets_a_hint() {
        assert_eq!("6x6".parse::<BoxSize>().unwrap_err().hint(), Some("a 6x6 sudoku has boxes of 3x2"));
    }

    #[test]
    fn the_usual_box_comes_first() {
        let names: Vec<_> = BoxSize::all(12).iter().map(BoxSize::to_string).collect();
        assert_eq!(names, ["4x3", "3x4", "6x2", "2x6"]);
        assert!(USUAL.iter().all(|usual| BoxSize::all(usual.side())[0] == *usual));
        assert_eq!(BoxSize::all(10), []);
    }
}
