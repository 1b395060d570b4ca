//! Techniques that place a digit.

use super::{Findings, subsets};
use crate::puzzle::solve::sudoku::geometry::Family;
use crate::puzzle::solve::sudoku::sets::*;
use crate::puzzle::solve::sudoku::sheet::Sheet;

/// The last blank of a house.
pub fn full_house<C: CellSet>(sheet: &Sheet<C>, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    for house in out.fresh_houses(house_set(geometry.houses())).filter(|&house| count(sheet.open_in(house)) == 1) {
        let cell = geometry.cell_at(house, first(sheet.open_in(house)));
        out.place(0, cell, first(sheet.candidates(cell)));
    }
}

/// A digit with one place left in a house.
pub fn hidden<C: CellSet>(sheet: &Sheet<C>, family: Family, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    for house in out.fresh_houses(geometry.houses_in(family)) {
        for (digit, &places) in sheet.places_in(house).iter().enumerate().filter(|&(_, &places)| count(places) == 1) {
            out.place(0, geometry.cell_at(house, first(places)), digit);
        }
    }
}

/// A cell with one candidate left.
pub fn naked<C: CellSet>(sheet: &Sheet<C>, out: &mut Findings<C>) {
    for cell in sheet.with_candidates(1).each() {
        out.place(0, cell, first(sheet.candidates(cell)));
    }
}

/// A hidden single that locked candidates in a box or a line leave in another house of its kind.
pub fn after_locked<C: CellSet>(sheet: &Sheet<C>, family: Family, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    subsets::for_each_locked(sheet, family, |locked_in, digit, ruled_out| {
        let first_of_kind = locked_in / geometry.side() * geometry.side();
        for house in first_of_kind..geometry.houses().end.min(first_of_kind + geometry.side()) {
            let left = geometry.cells_of(house) & sheet.cells_with(digit) & !ruled_out;
            if left.is_single() {
                out.place(0, left.first(), digit);
            }
        }
    });
}

/// A hidden single that a hidden subset leaves in its own house.
pub fn after_hidden<C: CellSet>(sheet: &Sheet<C>, size: usize, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    for house in out.fresh_houses(house_set(geometry.houses())).filter(|&house| count(sheet.open_in(house)) > size + 1)
    {
        let places = sheet.places_in(house);
        combinations(places, size, size, |digits, taken| {
            for digit in each(geometry.all_digits() & !digits).filter(|&digit| count(places[digit] & !taken) == 1) {
                out.place(0, geometry.cell_at(house, first(places[digit] & !taken)), digit);
            }
        });
    }
}
