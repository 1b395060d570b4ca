//! The next digit of a sudoku, by the techniques of the Easy and Medium grades.
//!
//! The grader's own techniques take every step at once and keep no reasons, so they cannot say which cells to show.

use super::Deduction;
use crate::puzzle::solve::sudoku::geometry::Family::{self, Boxes, Lines};
use crate::puzzle::solve::sudoku::geometry::Geometry;
use crate::puzzle::solve::sudoku::sets::{CellSet, SmallSet, WideSet, count, each, first};
use crate::puzzle::solve::sudoku::sheet::Sheet;
use crate::puzzle::{Houses, Marks};

/// Some cells rule out candidates. The search applies the first that it finds, and gives those cells.
type Elimination = fn(&mut Sheet<WideSet>) -> Option<WideSet>;

/// From the easiest on.
const ELIMINATIONS: [(&str, Elimination); 5] = [
    ("pointing", |sheet| locked(sheet, Boxes)),
    ("claiming", |sheet| locked(sheet, Lines)),
    ("common peers", common_peers),
    ("naked pair", naked_pair),
    ("hidden pair", hidden_pair),
];

/// Rules out candidates until a digit follows. The reason is the hardest technique that this took.
pub fn deduce(houses: &Houses, digits: &[u8]) -> Option<Deduction> {
    let geometry = Geometry::new(houses);
    let mut sheet = Sheet::new(&geometry, digits, &[]);
    let mut hardest: Option<(usize, WideSet)> = None;
    loop {
        if let Some(single) = single(&sheet, digits) {
            let Some((rank, cells)) = hardest else { return Some(single) };
            return Some(Deduction { reason: ELIMINATIONS[rank].0, cells: cells.each().collect(), ..single });
        }
        let step = (0..ELIMINATIONS.len()).find_map(|rank| Some((rank, ELIMINATIONS[rank].1(&mut sheet)?)))?;
        if hardest.is_none_or(|(rank, _)| step.0 >= rank) {
            hardest = Some(step);
        }
    }
}

/// For each blank cell, the digits that are in none of its houses.
pub fn candidates(houses: &Houses, digits: &[u8]) -> Vec<Marks> {
    let geometry = Geometry::<WideSet>::new(houses);
    let sheet = Sheet::new(&geometry, digits, &[]);
    (0..digits.len()).map(|cell| sheet.candidates(cell)).collect()
}

fn single(sheet: &Sheet<WideSet>, digits: &[u8]) -> Option<Deduction> {
    let geometry = sheet.geometry;
    let if_alone = |reason, house, places: SmallSet| {
        let cell = (count(places) == 1).then(|| geometry.cell_at(house, first(places)))?;
        Some(Deduction { cell, reason, cells: geometry.cells_of(house).each().collect() })
    };
    let full_house = |house| if_alone("full house", house, sheet.places_in(house).iter().fold(0, |all, it| all | it));
    let hidden = |house| sheet.places_in(house).iter().find_map(|&places| if_alone("hidden single", house, places));
    let mut boxes_first = each(geometry.houses_in(Boxes)).chain(each(geometry.houses_in(Lines)));
    if let Some(found) = geometry.houses().find_map(full_house).or_else(|| boxes_first.find_map(hidden)) {
        return Some(found);
    }
    let cell = sheet.with_candidates(1).each().next()?;
    let cells = geometry.peers(cell).each().filter(|&peer| digits[peer] != 0).collect();
    Some(Deduction { cell, reason: "naked single", cells })
}

/// A digit whose places in one house all lie in a second is nowhere else in the second.
fn locked(sheet: &mut Sheet<WideSet>, family: Family) -> Option<WideSet> {
    let geometry = sheet.geometry;
    rule_out_outside(sheet, each(geometry.houses_in(family)), |places| {
        let houses = geometry.houses_of(places.first()).map(|house| geometry.cells_of(house));
        houses.filter(|&cells| places.is_within(cells)).fold(WideSet::EMPTY, |all, cells| all | cells)
    })
}

/// A cell that sees every place of a digit in a house cannot have that digit.
fn common_peers(sheet: &mut Sheet<WideSet>) -> Option<WideSet> {
    let geometry = sheet.geometry;
    let seeing_all = |places: WideSet| places.each().fold(!WideSet::EMPTY, |all, cell| all & geometry.peers(cell));
    rule_out_outside(sheet, geometry.houses(), seeing_all)
}

/// The first places of a digit in one of `houses` that rule it out elsewhere, among the cells that they `reach`.
fn rule_out_outside(
    sheet: &mut Sheet<WideSet>,
    houses: impl Iterator<Item = usize>,
    reach: impl Fn(WideSet) -> WideSet,
) -> Option<WideSet> {
    for house in houses {
        let cells = sheet.geometry.cells_of(house);
        for digit in 0..sheet.geometry.side() {
            let places = cells & sheet.cells_with(digit);
            if !places.is_empty() && rule_out(sheet, reach(places) & !cells, 1 << digit) {
                return Some(places);
            }
        }
    }
    None
}

/// Two cells of a house have only the same two digits, so the rest of the house has neither.
fn naked_pair(sheet: &mut Sheet<WideSet>) -> Option<WideSet> {
    for house in sheet.geometry.houses() {
        let cells = sheet.geometry.cells_of(house);
        for digits in sheet.candidates_in(house).into_iter().filter(|&digits| count(digits) == 2) {
            let pair = WideSet::of(cells.each().filter(|&cell| sheet.candidates(cell) == digits));
            if pair.each().count() == 2 && rule_out(sheet, cells & !pair, digits) {
                return Some(pair);
            }
        }
    }
    None
}

/// Two digits have only the same two places in a house, so those cells have no other digit.
fn hidden_pair(sheet: &mut Sheet<WideSet>) -> Option<WideSet> {
    for house in sheet.geometry.houses() {
        let by_digit = sheet.places_in(house).to_vec();
        for &places in by_digit.iter().filter(|&&places| count(places) == 2) {
            let digits = (0..by_digit.len()).filter(|&digit| by_digit[digit] == places).map(|digit| 1 << digit).sum();
            let pair = sheet.geometry.cells_at(house, places);
            if count(digits) == 2 && rule_out(sheet, pair, !digits) {
                return Some(pair);
            }
        }
    }
    None
}

/// Whether any of the cells had one of the digits.
fn rule_out(sheet: &mut Sheet<WideSet>, cells: WideSet, digits: SmallSet) -> bool {
    let had_any = each(digits).any(|digit| sheet.cells_with(digit).meets(cells));
    each(digits).for_each(|digit| sheet.eliminate(cells, digit));
    had_any
}
