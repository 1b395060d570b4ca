//! Techniques that rely on the puzzle having one solution.
//!
//! Cells of two candidates each, where every digit comes twice or never in every house, can be filled in two ways or
//! in none. So where some cells are nearly such a deadly pattern, one of the candidates that spoil it is true.

use super::Findings;
use crate::puzzle::solve::sudoku::sets::*;
use crate::puzzle::solve::sudoku::sheet::Sheet;

/// The largest subset that is looked for beside a pattern. A 9x9 has no room for a larger one.
const LARGEST_SUBSET: usize = 7;

/// A cell of a pattern, with the candidates that spoil it.
#[derive(Clone, Copy)]
struct Spoiler {
    cell: usize,
    digits: SmallSet,
}

/// Unique rectangles, and longer loops of the same two digits.
pub fn loops<C: CellSet>(sheet: &Sheet<C>, out: &mut Findings<C>) {
    let pairs = sheet.with_candidates(2);
    // A loop is found once, from its first cell of two candidates.
    let mut untried = !C::EMPTY;
    for start in pairs.each() {
        let digits = sheet.candidates(start);
        let members = each(digits).fold(untried, |cells, digit| cells & sheet.cells_with(digit));
        Walk { sheet, start, digits, members, pairs }.step(start, C::only(start), 0, out);
        untried &= !C::only(start);
    }
}

/// The search for loops through one cell, along rows and columns by turns.
struct Walk<'a, C: CellSet> {
    sheet: &'a Sheet<'a, C>,
    start: usize,
    digits: SmallSet,
    members: C,
    pairs: C,
}

impl<C: CellSet> Walk<'_, C> {
    /// `lines` are those that the path has gone along. Recursion ends with them.
    fn step(&self, cell: usize, path: C, lines: u32, out: &mut Findings<C>) {
        let length = lines.count_ones() as usize + 1;
        let geometry = self.sheet.geometry;
        let line = if length % 2 == 1 { cell / geometry.side() } else { geometry.side() + cell % geometry.side() };
        if lines & 1 << line != 0 {
            return;
        }
        if length >= 4 && geometry.cells_of(line).has(self.start) {
            let mut boxes_and_diagonals = geometry.boxes().start..geometry.houses().end;
            if boxes_and_diagonals.all(|house| matches!((geometry.cells_of(house) & path).each().count(), 0 | 2)) {
                let extra = if length < 10 { length as u32 / 2 - 2 } else { 5 };
                escape(self.sheet, &self.spoilers(path).collect::<Vec<_>>(), extra, extra, out);
            }
            return;
        }
        for next in (geometry.cells_of(line) & self.members & !path).each() {
            let path = path | C::only(next);
            let (cells, digits) = self.spoilers(path).fold((0, 0), |(n, digits), it| (n + 1, digits | it.digits));
            if cells <= 2 || count(digits) == 1 {
                self.step(next, path, lines | 1 << line, out);
            }
        }
    }

    fn spoilers(&self, path: C) -> impl Iterator<Item = Spoiler> {
        (path & !self.pairs).each().map(|cell| Spoiler { cell, digits: self.sheet.candidates(cell) & !self.digits })
    }
}

/// The bivalue universal grave: a deadly pattern of all the unsolved cells.
pub fn grave<C: CellSet>(sheet: &Sheet<C>, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    let mut spoilers = Vec::new();
    for cell in (0..geometry.cell_count()).filter(|&cell| count(sheet.candidates(cell)) > 2) {
        let is_surplus =
            |&digit: &usize| geometry.houses_of(cell).all(|house| count(sheet.places_in(house)[digit]) > 2);
        let digits = each(sheet.candidates(cell)).filter(is_surplus).fold(0, |digits, digit| digits | 1 << digit);
        if count(sheet.candidates(cell) & !digits) != 2 {
            return;
        }
        spoilers.push(Spoiler { cell, digits });
    }
    let mut pattern = sheet.clone();
    for it in &spoilers {
        for digit in each(it.digits) {
            pattern.eliminate(C::only(it.cell), digit);
        }
    }
    if geometry.houses().flat_map(|house| pattern.places_in(house)).all(|&places| places == 0 || count(places) == 2) {
        escape(sheet, &spoilers, u32::from(spoilers.len() > 1), 2, out);
    }
}

/// What follows from one of the spoilers being true. A naked pair with them adds `pair_extra` to the rating, a larger
/// subset more, and anything else `extra`.
fn escape<C: CellSet>(sheet: &Sheet<C>, spoilers: &[Spoiler], extra: u32, pair_extra: u32, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    let cells = C::of(spoilers.iter().map(|spoiler| spoiler.cell));
    let digits = spoilers.iter().fold(0, |digits, spoiler| digits | spoiler.digits);
    let core = |spoiler: &Spoiler| sheet.candidates(spoiler.cell) & !spoiler.digits;
    match spoilers {
        [] => return,
        [only] => return out.eliminate(extra, sheet, cells, core(only)),
        _ if count(digits) == 1 => {
            let seeing_all = cells.each().fold(!C::EMPTY, |seeing, cell| seeing & geometry.peers(cell));
            out.eliminate(extra, sheet, seeing_all, digits);
        }
        _ => {}
    }
    for house in geometry.houses_of(spoilers[0].cell).filter(|&house| cells.is_within(geometry.cells_of(house))) {
        // If one of two cells must take a digit of the pattern, the other must be the spoiler.
        if let [a, b] = spoilers {
            for digit in each(core(a) & core(b)).filter(|&digit| count(sheet.places_in(house)[digit]) == 2) {
                for it in spoilers {
                    out.eliminate(extra, sheet, C::only(it.cell), core(it) & !(1 << digit));
                }
            }
        }
        // The spoilers act as one cell in a naked subset.
        let others = &mut sheet.candidates_in(house)[..geometry.side()];
        for (place, candidates) in others.iter_mut().enumerate() {
            *candidates =
                if *candidates == 0 || cells.has(geometry.cell_at(house, place)) { 0 } else { *candidates | digits };
        }
        for size in 2..=LARGEST_SUBSET.min(count(sheet.open_in(house)) - spoilers.len()) {
            combinations(others, size - 1, size, |places, subset| {
                let rest = geometry.cells_of(house) & !cells & !geometry.cells_at(house, places);
                out.eliminate(pair_extra + size as u32 - 2, sheet, rest, subset);
            });
        }
    }
}
