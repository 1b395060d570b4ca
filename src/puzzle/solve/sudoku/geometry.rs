//! What the techniques know of a sudoku's cells and houses.
//!
//! Houses are numbered as [`Houses`](crate::puzzle::Houses) numbers them. A place is a cell's position in a house, in
//! reading order. Digits count from 0 here, like everything else.

use std::ops::Range;

use super::sets::{CellSet, HouseSet, SmallSet, each, house_set};
use crate::puzzle::{MAX_SIDE, Variant};

pub const MAX_SUDOKU_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A shape of sudoku. The techniques are compiled twice: for the classic one, all of whose sizes are constants, and
/// for tables that can describe any.
pub trait Geometry: Copy {
    type Cells: CellSet;

    fn side(self) -> usize;

    fn variant(self) -> Option<Variant>;

    /// A cell's row, column, box and any diagonals, each with the cell's place in it.
    fn places_of(self, cell: usize) -> impl Iterator<Item = (usize, usize)>;

    fn cell_at(self, house: usize, place: usize) -> usize;

    fn cells_of(self, house: usize) -> Self::Cells;

    /// The other cells that share a house with one.
    fn peers(self, cell: usize) -> Self::Cells;

    /// Every box with each line that shares several cells with it.
    fn crossings(self) -> impl Iterator<Item = Crossing>;

    /// The places that a house shares with each one that [crosses](Self::crossings) it.
    fn segments(&self, house: usize) -> &[SmallSet];

    fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    fn all_digits(self) -> SmallSet {
        ((1u32 << self.side()) - 1) as SmallSet
    }

    fn rows(self) -> Range<usize> {
        0..self.side()
    }

    fn columns(self) -> Range<usize> {
        self.side()..2 * self.side()
    }

    /// A jigsaw's regions count as its boxes.
    fn boxes(self) -> Range<usize> {
        2 * self.side()..3 * self.side()
    }

    fn houses(self) -> Range<usize> {
        0..3 * self.side() + if self.variant() == Some(Variant::Diagonal) { 2 } else { 0 }
    }

    fn houses_in(self, family: Family) -> HouseSet {
        match family {
            Family::Boxes => house_set(self.boxes()),
            Family::Lines => house_set(self.houses()) & !house_set(self.boxes()),
        }
    }

    fn houses_of(self, cell: usize) -> impl Iterator<Item = usize> {
        self.places_of(cell).map(|(house, _)| house)
    }

    fn cells_at(self, house: usize, places: SmallSet) -> Self::Cells {
        each(places).fold(Self::Cells::EMPTY, |cells, place| cells | Self::Cells::only(self.cell_at(house, place)))
    }

    /// Those of `cells` that see every one of some places in a house.
    fn seeing_all(self, cells: Self::Cells, house: usize, places: SmallSet) -> Self::Cells {
        each(places).fold(cells, |seeing, place| seeing & self.peers(self.cell_at(house, place)))
    }
}

/// The scale of ratings tells a technique in a box from the same in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Boxes,
    /// Rows, columns and diagonals.
    Lines,
}

/// A box and a line, with the places that they share in the one and in the other.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub block: usize,
    pub line: usize,
    pub in_block: SmallSet,
    pub in_line: SmallSet,
}
