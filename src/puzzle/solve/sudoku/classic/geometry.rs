//! The geometry of the classic 9x9, as constants.

use crate::puzzle::solve::sudoku::geometry::{Crossing, Geometry};
use crate::puzzle::solve::sudoku::sets::SmallSet;
use crate::puzzle::{BoxSize, Variant};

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
