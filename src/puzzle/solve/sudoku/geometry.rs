//! What the techniques know of a sudoku's cells and houses.
//!
//! Houses are numbered as [`Houses`] numbers them. A place is a cell's position in a house, in
//! reading order. Digits count from 0 here, like everything else.

use std::ops::Range;

use super::sets::{CellSet, HouseSet, SmallSet, WideSet, count, each, house_set};
use crate::puzzle::{BoxSize, Houses, MAX_SIDE, Variant};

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

/// The centre of a diagonal sudoku is in a row, a column, a box and both diagonals.
pub const MAX_HOUSES_OF_CELL: usize = 5;

/// The geometry of any sudoku, looked up in tables that are built from its houses.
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

/// The geometry of the classic 9x9, as constants.
#[derive(Clone, Copy)]
pub struct Classic;

/// The places where a house meets another: the first three in a line, and all six in a box.
const TRIADS: [SmallSet; 6] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444];

/// For each cell its row, column and box, each with the cell's place in it.
static PLACES: [[(u8, u8); 3]; 81] = {
    let mut places = [[(0, 0); 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (x, y, block) = (cell as u8 % 9, cell as u8 / 9, BoxSize::CLASSIC.box_of(cell) as u8);
        places[cell] = [(y, x), (9 + x, y), (18 + block, y % 3 * 3 + x % 3)];
        cell += 1;
    }
    places
};

/// The cells of each house, in order and as a set.
static MEMBERS: [([u8; 9], u128); 27] = {
    let mut members = [([0; 9], 0); 27];
    let mut index = 0;
    while index < 81 * 3 {
        let (cell, (house, place)) = (index / 3, PLACES[index / 3][index % 3]);
        members[house as usize].0[place as usize] = cell as u8;
        members[house as usize].1 |= 1 << cell;
        index += 1;
    }
    members
};

static PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut index = 0;
    while index < 81 * 3 {
        peers[index / 3] |= MEMBERS[PLACES[index / 3][index % 3].0 as usize].1 & !(1 << (index / 3));
        index += 1;
    }
    peers
};

/// Each box with its three rows and its three columns.
static CROSSINGS: [Crossing; 9 * 6] = {
    let mut crossings = [Crossing { block: 0, line: 0, in_block: 0, in_line: 0 }; 9 * 6];
    let mut index = 0;
    while index < 9 * 6 {
        let (block, triad) = (index / 6, index % 6);
        let (band, stack) = (block / 3, block % 3);
        let (line, in_line) =
            if triad < 3 { (band * 3 + triad, TRIADS[stack]) } else { (9 + stack * 3 + triad - 3, TRIADS[band]) };
        crossings[index] = Crossing { block: 18 + block, line, in_block: TRIADS[triad], in_line };
        index += 1;
    }
    crossings
};

impl Geometry for Classic {
    type Cells = u128;

    fn side(self) -> usize {
        9
    }

    fn variant(self) -> Option<Variant> {
        None
    }

    fn places_of(self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        PLACES[cell].iter().map(|&(house, place)| (usize::from(house), usize::from(place)))
    }

    fn cell_at(self, house: usize, place: usize) -> usize {
        usize::from(MEMBERS[house].0[place])
    }

    fn cells_of(self, house: usize) -> u128 {
        MEMBERS[house].1
    }

    fn peers(self, cell: usize) -> u128 {
        PEERS[cell]
    }

    fn crossings(self) -> impl Iterator<Item = Crossing> {
        CROSSINGS.iter().copied()
    }

    fn segments(&self, house: usize) -> &[SmallSet] {
        if self.boxes().contains(&house) { &TRIADS } else { &TRIADS[..3] }
    }
}
