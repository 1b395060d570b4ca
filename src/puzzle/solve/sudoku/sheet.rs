//! A sudoku with pencil marks, indexed in each of the ways that techniques look at them.

use super::geometry::{Geometry, MAX_SUDOKU_CELLS};
use super::sets::{CellSet, HouseSet, SmallSet, each};
use crate::puzzle::{MAX_HOUSES, MAX_SIDE};

/// A solved cell has no candidates. The arrays have room for the largest grid, so that a sheet needs no allocation.
#[derive(Clone)]
pub struct Sheet<'a, C> {
    pub geometry: &'a Geometry<C>,
    /// By cell.
    candidates: [SmallSet; MAX_SUDOKU_CELLS],
    /// By digit, the cells that have it as a candidate.
    cells: [C; MAX_SIDE],
    /// By house and digit, the places that have it as a candidate.
    places: [[SmallSet; MAX_SIDE]; MAX_HOUSES],
    /// By house, the places that are unsolved.
    open: [SmallSet; MAX_HOUSES],
    solution: [u8; MAX_SUDOKU_CELLS],
    /// What has changed since the solver last took these.
    pub changes: Changes,
}

/// The digits and houses whose candidates have changed.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub digits: SmallSet,
    pub houses: HouseSet,
}

impl Changes {
    pub const ALL: Self = Self { digits: SmallSet::MAX, houses: HouseSet::MAX };
}

impl<'a, C: CellSet> Sheet<'a, C> {
    /// Both grids have each cell's digit from 1, or 0 for a blank. `solution` must be a solution of `givens`, or
    /// empty if no [`answer`](Self::answer) is asked for.
    pub fn new(geometry: &'a Geometry<C>, givens: &[u8], solution: &[u8]) -> Self {
        let givens = &givens[..geometry.cell_count()];
        let mut missing = [geometry.all_digits(); MAX_HOUSES];
        for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for house in geometry.houses_of(cell) {
                missing[house] &= !(1 << (digit - 1));
            }
        }
        let mut sheet = Self {
            geometry,
            candidates: [0; MAX_SUDOKU_CELLS],
            cells: [C::EMPTY; MAX_SIDE],
            places: [[0; MAX_SIDE]; MAX_HOUSES],
            open: [0; MAX_HOUSES],
            solution: [0; MAX_SUDOKU_CELLS],
            changes: Changes::default(),
        };
        sheet.solution[..solution.len()].copy_from_slice(solution);
        for cell in (0..givens.len()).filter(|&cell| givens[cell] == 0) {
            let digits = geometry.houses_of(cell).fold(SmallSet::MAX, |digits, house| digits & missing[house]);
            sheet.toggle(cell, digits);
            for (house, place) in geometry.places_of(cell) {
                sheet.open[house] |= 1 << place;
            }
        }
        sheet
    }

    pub fn candidates(&self, cell: usize) -> SmallSet {
        self.candidates[cell]
    }

    /// The candidates of each place in a house, and none for the places past its last.
    pub fn candidates_in(&self, house: usize) -> [SmallSet; MAX_SIDE] {
        let mut candidates = [0; MAX_SIDE];
        for (place, digits) in candidates[..self.geometry.side()].iter_mut().enumerate() {
            *digits = self.candidates[self.geometry.cell_at(house, place)];
        }
        candidates
    }

    pub fn cells_with(&self, digit: usize) -> C {
        self.cells[digit]
    }

    /// The places of each digit in a house.
    pub fn places_in(&self, house: usize) -> &[SmallSet] {
        &self.places[house][..self.geometry.side()]
    }

    pub fn open_in(&self, house: usize) -> SmallSet {
        self.open[house]
    }

    /// The cells that have exactly so many candidates, from 1 to 3.
    pub fn with_candidates(&self, count: usize) -> C {
        let mut at_least = [C::EMPTY; 4];
        for &cells in &self.cells[..self.geometry.side()] {
            at_least = [
                at_least[0] | cells,
                at_least[1] | at_least[0] & cells,
                at_least[2] | at_least[1] & cells,
                at_least[3] | at_least[2] & cells,
            ];
        }
        at_least[count - 1] & !at_least[count]
    }

    /// The digit that belongs in a cell. It may spare a technique fruitless work, but is never a reason.
    pub fn answer(&self, cell: usize) -> usize {
        usize::from(self.solution[cell] - 1)
    }

    pub fn is_solved(&self) -> bool {
        self.open[self.geometry.rows()].iter().fold(0, |any, places| any | places) == 0
    }

    pub fn place(&mut self, cell: usize, digit: usize) {
        // Several houses often lead to the same digit.
        if self.candidates[cell] == 0 {
            return;
        }
        self.toggle(cell, self.candidates[cell]);
        self.eliminate(self.geometry.peers(cell), digit);
        for (house, place) in self.geometry.places_of(cell) {
            self.open[house] &= !(1 << place);
        }
    }

    pub fn eliminate(&mut self, cells: C, digit: usize) {
        for cell in (cells & self.cells[digit]).each() {
            self.toggle(cell, 1 << digit);
        }
    }

    fn toggle(&mut self, cell: usize, digits: SmallSet) {
        self.candidates[cell] ^= digits;
        self.changes.digits |= digits;
        let only = C::only(cell);
        for digit in each(digits) {
            self.cells[digit] ^= only;
            for (house, place) in self.geometry.places_of(cell) {
                self.places[house][digit] ^= 1 << place;
            }
        }
        for house in self.geometry.houses_of(cell) {
            self.changes.houses |= 1 << house;
        }
    }

    /// The same pencil marks, with every answer wrong.
    #[cfg(test)]
    pub fn with_other_answers(&self) -> Self {
        Self { solution: self.solution.map(|digit| digit % self.geometry.side() as u8 + 1), ..self.clone() }
    }
}
