//! The geometry of any sudoku, looked up in tables that are built from its houses.

use super::geometry::{Crossing, Geometry};
use super::sets::{CellSet, SmallSet, WideSet, count};
use crate::puzzle::{Houses, MAX_SIDE, Variant};

/// The centre of a diagonal sudoku is in a row, a column, a box and both diagonals.
pub const MAX_HOUSES_OF_CELL: usize = 5;

pub struct Tables {
    side: usize,
    variant: Option<Variant>,
    cells: Vec<CellEntry>,
    houses: Vec<HouseEntry>,
    crossings: Vec<Crossing>,
}

#[derive(Clone)]
struct CellEntry {
    /// Each house with the cell's place in it.
    places: [(u8, u8); MAX_HOUSES_OF_CELL],
    house_count: usize,
    peers: WideSet,
}

#[derive(Clone)]
struct HouseEntry {
    /// By place.
    members: [u8; MAX_SIDE],
    cells: WideSet,
    segments: Vec<SmallSet>,
}

impl Tables {
    pub fn new(houses: &Houses) -> Self {
        let cell = CellEntry { places: [(0, 0); MAX_HOUSES_OF_CELL], house_count: 0, peers: WideSet::EMPTY };
        let house = HouseEntry { members: [0; MAX_SIDE], cells: WideSet::EMPTY, segments: Vec::new() };
        let mut tables = Self {
            side: houses.side(),
            variant: houses.variant(),
            cells: vec![cell; houses.cell_count()],
            houses: vec![house; houses.count()],
            crossings: Vec::new(),
        };
        tables.add_members(houses);
        for block in (&tables).boxes() {
            tables.add_crossings(block);
        }
        tables
    }

    fn add_members(&mut self, houses: &Houses) {
        let mut sizes = vec![0; houses.count()];
        for (cell, entry) in self.cells.iter_mut().enumerate() {
            for house in houses.of_cell(cell) {
                entry.places[entry.house_count] = (house as u8, sizes[house]);
                entry.house_count += 1;
                self.houses[house].members[usize::from(sizes[house])] = cell as u8;
                self.houses[house].cells |= WideSet::only(cell);
                sizes[house] += 1;
            }
        }
        for (cell, entry) in self.cells.iter_mut().enumerate() {
            for house in houses.of_cell(cell) {
                entry.peers |= self.houses[house].cells & !WideSet::only(cell);
            }
        }
    }

    fn add_crossings(&mut self, block: usize) {
        let mut crossings: Vec<_> =
            (0..self.houses.len()).map(|line| Crossing { block, line, in_block: 0, in_line: 0 }).collect();
        for place in 0..self.side {
            for (line, place_in_line) in self.places_of(self.cell_at(block, place)) {
                crossings[line].in_block |= 1 << place;
                crossings[line].in_line |= 1 << place_in_line;
            }
        }
        for crossing in crossings {
            if crossing.line != block && count(crossing.in_block) > 1 {
                self.houses[block].segments.push(crossing.in_block);
                self.houses[crossing.line].segments.push(crossing.in_line);
                self.crossings.push(crossing);
            }
        }
    }
}

impl Geometry for &Tables {
    type Cells = WideSet;

    fn side(self) -> usize {
        self.side
    }

    fn variant(self) -> Option<Variant> {
        self.variant
    }

    fn places_of(self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        let entry = &self.cells[cell];
        entry.places[..entry.house_count].iter().map(|&(house, place)| (usize::from(house), usize::from(place)))
    }

    fn cell_at(self, house: usize, place: usize) -> usize {
        usize::from(self.houses[house].members[place])
    }

    fn cells_of(self, house: usize) -> WideSet {
        self.houses[house].cells
    }

    fn peers(self, cell: usize) -> WideSet {
        self.cells[cell].peers
    }

    fn crossings(self) -> impl Iterator<Item = Crossing> {
        self.crossings.iter().copied()
    }

    fn segments(&self, house: usize) -> &[SmallSet] {
        &self.houses[house].segments
    }
}
