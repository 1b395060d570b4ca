//! What the techniques know of a sudoku's cells and houses.
//!
//! Houses are numbered as [`Houses`] numbers them. A place is a cell's position in a house, in
//! reading order. Digits count from 0 here, like everything else.

use std::ops::Range;

use super::sets::{CellSet, HouseSet, SmallSet, count, each, house_set};
use crate::puzzle::{Houses, MAX_HOUSES, MAX_SIDE, Variant};

pub const MAX_SUDOKU_CELLS: usize = MAX_SIDE * MAX_SIDE;
/// The centre of a diagonal sudoku is in a row, a column, a box and both diagonals.
pub const MAX_HOUSES_OF_CELL: usize = 5;

/// A shape of sudoku, as tables. The techniques are compiled twice: for the classic shape, whose cells fit a narrow
/// set `C` and all of whose sizes are constants, and for any shape.
pub struct Geometry<C> {
    side: usize,
    variant: Option<Variant>,
    /// By cell, each of its houses with its place in that house.
    places: [[(u8, u8); MAX_HOUSES_OF_CELL]; MAX_SUDOKU_CELLS],
    house_counts: [u8; MAX_SUDOKU_CELLS],
    peers: [C; MAX_SUDOKU_CELLS],
    /// By house, its cells in order and as a set.
    members: [[u8; MAX_SIDE]; MAX_HOUSES],
    cells: [C; MAX_HOUSES],
    /// By house, the places that it shares with each house that crosses it.
    pub segments: Vec<Vec<SmallSet>>,
    /// Every box with each line that shares several cells with it.
    pub crossings: Vec<Crossing>,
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

impl<C: CellSet> Geometry<C> {
    pub fn new(houses: &Houses) -> Self {
        assert!(houses.is_classic() || !C::IS_CLASSIC);
        let mut geometry = Self {
            side: houses.side(),
            variant: houses.variant(),
            places: [[(0, 0); MAX_HOUSES_OF_CELL]; MAX_SUDOKU_CELLS],
            house_counts: [0; MAX_SUDOKU_CELLS],
            peers: [C::EMPTY; MAX_SUDOKU_CELLS],
            members: [[0; MAX_SIDE]; MAX_HOUSES],
            cells: [C::EMPTY; MAX_HOUSES],
            segments: vec![Vec::new(); houses.count()],
            crossings: Vec::new(),
        };
        geometry.add_members(houses);
        for block in geometry.boxes() {
            geometry.add_crossings(block);
        }
        geometry
    }

    fn add_members(&mut self, houses: &Houses) {
        let mut sizes = [0; MAX_HOUSES];
        for cell in 0..self.cell_count() {
            for (index, house) in houses.of_cell(cell).enumerate() {
                self.places[cell][index] = (house as u8, sizes[house]);
                self.house_counts[cell] += 1;
                self.members[house][usize::from(sizes[house])] = cell as u8;
                self.cells[house] |= C::only(cell);
                sizes[house] += 1;
            }
        }
        for cell in 0..self.cell_count() {
            let seen = self.houses_of(cell).fold(C::EMPTY, |seen, house| seen | self.cells[house]);
            self.peers[cell] = seen & !C::only(cell);
        }
    }

    fn add_crossings(&mut self, block: usize) {
        let mut crossings: Vec<_> =
            self.houses().map(|line| Crossing { block, line, in_block: 0, in_line: 0 }).collect();
        for place in 0..self.side {
            for (line, place_in_line) in self.places_of(self.cell_at(block, place)) {
                crossings[line].in_block |= 1 << place;
                crossings[line].in_line |= 1 << place_in_line;
            }
        }
        for crossing in crossings {
            if crossing.line != block && count(crossing.in_block) > 1 {
                self.segments[block].push(crossing.in_block);
                self.segments[crossing.line].push(crossing.in_line);
                self.crossings.push(crossing);
            }
        }
    }

    pub fn side(&self) -> usize {
        if C::IS_CLASSIC { 9 } else { self.side }
    }

    pub fn variant(&self) -> Option<Variant> {
        if C::IS_CLASSIC { None } else { self.variant }
    }

    /// A cell's row, column, box and any diagonals, each with the cell's place in it.
    pub fn places_of(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        let count = if C::IS_CLASSIC { 3 } else { usize::from(self.house_counts[cell]) };
        self.places[cell][..count].iter().map(|&(house, place)| (usize::from(house), usize::from(place)))
    }

    pub fn cell_at(&self, house: usize, place: usize) -> usize {
        usize::from(self.members[house][place])
    }

    pub fn cells_of(&self, house: usize) -> C {
        self.cells[house]
    }

    /// The other cells that share a house with one.
    pub fn peers(&self, cell: usize) -> C {
        self.peers[cell]
    }

    pub fn cell_count(&self) -> usize {
        self.side() * self.side()
    }

    pub fn all_digits(&self) -> SmallSet {
        ((1u32 << self.side()) - 1) as SmallSet
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.side()
    }

    pub fn columns(&self) -> Range<usize> {
        self.side()..2 * self.side()
    }

    /// A jigsaw's regions count as its boxes.
    pub fn boxes(&self) -> Range<usize> {
        2 * self.side()..3 * self.side()
    }

    pub fn houses(&self) -> Range<usize> {
        0..3 * self.side() + if self.variant() == Some(Variant::Diagonal) { 2 } else { 0 }
    }

    pub fn houses_in(&self, family: Family) -> HouseSet {
        match family {
            Family::Boxes => house_set(self.boxes()),
            Family::Lines => house_set(self.houses()) & !house_set(self.boxes()),
        }
    }

    pub fn houses_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.places_of(cell).map(|(house, _)| house)
    }

    pub fn cells_at(&self, house: usize, places: SmallSet) -> C {
        C::of(each(places).map(|place| self.cell_at(house, place)))
    }

    /// Those of `cells` that see every one of some places in a house.
    pub fn seeing_all(&self, cells: C, house: usize, places: SmallSet) -> C {
        each(places).fold(cells, |seeing, place| seeing & self.peers(self.cell_at(house, place)))
    }
}
