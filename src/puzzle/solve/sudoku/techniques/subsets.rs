//! Locked candidates, subsets and fish: so many things have just so many places, which leaves no room for others.
//!
//! A subset of more than half of what is open has a smaller one as its complement, so it is not looked for.

use std::ops::Range;

use super::Findings;
use crate::puzzle::MAX_SIDE;
use crate::puzzle::solve::sudoku::geometry::{Crossing, Family};
use crate::puzzle::solve::sudoku::sets::*;
use crate::puzzle::solve::sudoku::sheet::Sheet;

/// A digit whose places in one house all lie in a second is nowhere else in the second.
pub fn locked<C: CellSet>(sheet: &Sheet<C>, family: Family, out: &mut Findings<C>) {
    for_each_locked(sheet, family, |_, digit, ruled_out| out.eliminate(0, sheet, ruled_out, 1 << digit));
}

/// Visits each house and digit that is locked, with the candidates that it rules out.
pub fn for_each_locked<C: CellSet>(sheet: &Sheet<C>, family: Family, mut visit: impl FnMut(usize, usize, C)) {
    let geometry = sheet.geometry;
    for &Crossing { block, line, in_block, in_line } in &geometry.crossings {
        let [(house, shared), (other, other_shared)] = match family {
            Family::Boxes => [(block, in_block), (line, in_line)],
            Family::Lines => [(line, in_line), (block, in_block)],
        };
        let (here, there) = (sheet.places_in(house), sheet.places_in(other));
        let is_locked =
            |digit: usize| (here[digit] != 0) & (here[digit] & !shared == 0) & (there[digit] & !other_shared != 0);
        if (0..geometry.side()).fold(false, |any, digit| any | is_locked(digit)) {
            for digit in (0..geometry.side()).filter(|&digit| is_locked(digit)) {
                visit(house, digit, geometry.cells_of(other) & !geometry.cells_of(house));
            }
        }
    }
}

/// A cell that sees every place of a digit in a house cannot have it. Where it sees them through different houses, as
/// it can only in a variant, that goes beyond locked candidates.
pub fn common_peers<C: CellSet>(sheet: &Sheet<C>, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    if geometry.variant().is_none() {
        return;
    }
    for house in out.fresh_houses(house_set(geometry.houses())) {
        for (digit, &places) in sheet.places_in(house).iter().enumerate().filter(|&(_, &places)| places != 0) {
            out.eliminate(0, sheet, geometry.seeing_all(sheet.cells_with(digit), house, places), 1 << digit);
        }
    }
}

/// `size` cells of a house that have only `size` digits between them.
pub fn naked<C: CellSet>(sheet: &Sheet<C>, size: usize, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    for house in roomy_houses(sheet, size, out) {
        combinations(&sheet.candidates_in(house)[..geometry.side()], size, size, |places, digits| {
            out.eliminate(0, sheet, geometry.cells_of(house) & !geometry.cells_at(house, places), digits);
        });
    }
}

/// `size` digits that have only `size` places in a house.
pub fn hidden<C: CellSet>(sheet: &Sheet<C>, size: usize, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    for house in roomy_houses(sheet, size, out) {
        combinations(sheet.places_in(house), size, size, |digits, places| {
            out.eliminate(0, sheet, geometry.cells_at(house, places), geometry.all_digits() & !digits);
        });
    }
}

/// `size` rows that have a digit in only `size` columns, or the other way round.
pub fn fish<C: CellSet>(sheet: &Sheet<C>, size: usize, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    let cells_of_all = |houses: &Range<usize>, chosen: SmallSet| {
        each(chosen).fold(C::EMPTY, |all, index| all | geometry.cells_of(houses.start + index))
    };
    for digit in each(out.promising_digits(sheet)) {
        for (base, cover) in [(geometry.rows(), geometry.columns()), (geometry.columns(), geometry.rows())] {
            let places = &mut [0; MAX_SIDE][..geometry.side()];
            for (places, line) in places.iter_mut().zip(base.clone()) {
                *places = sheet.places_in(line)[digit];
            }
            if places.iter().filter(|&&places| places != 0).count() >= 2 * size {
                combinations(places, size, size, |lines, crossing| {
                    out.eliminate(0, sheet, cells_of_all(&cover, crossing) & !cells_of_all(&base, lines), 1 << digit);
                });
            }
        }
    }
}

fn roomy_houses<'a, C: CellSet>(
    sheet: &'a Sheet<'a, C>,
    size: usize,
    out: &Findings<C>,
) -> impl Iterator<Item = usize> + use<'a, C> {
    out.fresh_houses(house_set(sheet.geometry.houses())).filter(move |&house| count(sheet.open_in(house)) >= 2 * size)
}
