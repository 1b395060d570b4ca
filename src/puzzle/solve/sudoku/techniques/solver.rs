//! Applying techniques to a sheet, one step at a time, and keeping the rating.

use super::Technique;
use crate::puzzle::Variant;
use crate::puzzle::solve::sudoku::geometry::Geometry;
use crate::puzzle::solve::sudoku::sets::{CellSet, HouseSet, SmallSet, each, first};
use crate::puzzle::solve::sudoku::sheet::{Changes, Sheet};

/// A solver's way through a puzzle.
pub struct Solver<'a, C: CellSet> {
    pub sheet: Sheet<'a, C>,
    /// In the order that they are tried in.
    techniques: &'a [&'static Technique],
    /// For each of them, what has changed since it last found nothing.
    fresh: Vec<Changes>,
    findings: Findings<C>,
}

impl<'a, C: CellSet> Solver<'a, C> {
    pub fn new(sheet: Sheet<'a, C>, techniques: &'a [&'static Technique]) -> Self {
        Self { sheet, techniques, fresh: vec![Changes::ALL; techniques.len()], findings: Findings::new() }
    }

    /// Ten times the rating of the hardest step so far.
    pub fn tenths(&self) -> u32 {
        self.findings.hardest
    }

    /// Applies the first technique that finds something, and returns its index.
    pub fn step(&mut self) -> Option<usize> {
        let changes = std::mem::take(&mut self.sheet.changes);
        self.findings.examined &= !changes.digits;
        for fresh in &mut self.fresh {
            fresh.digits |= changes.digits;
            fresh.houses |= changes.houses;
        }
        if self.sheet.is_solved() {
            return None;
        }
        (0..self.techniques.len()).find(|&index| self.apply(index))
    }

    /// Makes the easiest deduction that a technique finds, and all others that do not raise the rating further.
    fn apply(&mut self, index: usize) -> bool {
        let (technique, findings) = (self.techniques[index], &mut self.findings);
        if technique.shortcut_below.is_some_and(|tenths| findings.hardest >= tenths) {
            return false;
        }
        (findings.base, findings.fresh) = (technique.tenths, self.fresh[index]);
        technique.find(&self.sheet, findings);
        let Some(allowed) = findings.allowed_extra() else {
            self.fresh[index] = Changes::default();
            return false;
        };
        findings.hardest = technique.tenths + allowed;
        for (_, deduction) in findings.deductions.drain(..).filter(|&(extra, _)| extra <= allowed) {
            debug_assert!(deduction.is_right(&self.sheet), "{}: {deduction:?}", technique.name);
            match deduction {
                Deduction::Place { cell, digit } => self.sheet.place(cell, digit),
                Deduction::Eliminate { cells, digit } => self.sheet.eliminate(cells, digit),
            }
        }
        true
    }
}

/// Where a technique reports its deductions, each with the tenths that its form adds to the technique's rating.
pub struct Findings<C: CellSet> {
    deductions: Vec<(u32, Deduction<C>)>,
    base: u32,
    hardest: u32,
    fresh: Changes,
    /// The digits whose placements were looked at since they changed, and of those the ones with a candidate to lose.
    examined: SmallSet,
    promising: SmallSet,
}

#[derive(Clone, Copy, Debug)]
pub enum Deduction<C> {
    Place { cell: usize, digit: usize },
    Eliminate { cells: C, digit: usize },
}

impl<C: CellSet> Deduction<C> {
    pub fn is_right(self, sheet: &Sheet<C>) -> bool {
        match self {
            Self::Place { cell, digit } => sheet.answer(cell) == digit,
            Self::Eliminate { cells, digit } => {
                (cells & sheet.cells_with(digit)).each().all(|cell| sheet.answer(cell) != digit)
            }
        }
    }
}

impl<C: CellSet> Findings<C> {
    fn new() -> Self {
        Self { deductions: Vec::new(), base: 0, hardest: 0, fresh: Changes::ALL, examined: 0, promising: 0 }
    }

    /// The digits worth a look, for a technique that looks at one digit at a time.
    pub fn promising_digits(&mut self, sheet: &Sheet<C>) -> SmallSet {
        for digit in each(self.fresh.digits & !self.examined & sheet.geometry.all_digits()) {
            self.promising &= !(1 << digit);
            self.promising |= SmallSet::from(may_lose_a_candidate(sheet, digit)) << digit;
        }
        self.examined |= self.fresh.digits;
        self.fresh.digits & self.promising
    }

    /// Those of `houses` that are worth a look, for a technique that looks at one house at a time.
    pub fn fresh_houses(&self, houses: HouseSet) -> impl Iterator<Item = usize> + use<C> {
        each(self.fresh.houses & houses)
    }

    /// The most that a deduction may add and still be applied. `None` while there is no deduction.
    pub fn allowed_extra(&self) -> Option<u32> {
        let least = self.deductions.iter().map(|&(extra, _)| extra).min()?;
        Some(least.max(self.hardest.saturating_sub(self.base)))
    }

    pub fn place(&mut self, extra: u32, cell: usize, digit: usize) {
        self.deductions.push((extra, Deduction::Place { cell, digit }));
    }

    /// Takes `digits` out of `cells`, which counts as a deduction only where they are candidates.
    pub fn eliminate(&mut self, extra: u32, sheet: &Sheet<C>, cells: C, digits: SmallSet) {
        for digit in each(digits).filter(|&digit| sheet.cells_with(digit).meets(cells)) {
            self.deductions.push((extra, Deduction::Eliminate { cells, digit }));
        }
    }
}

#[cfg(test)]
impl Technique {
    /// All that it finds on a sheet, however long its chains.
    pub(super) fn deductions<C: CellSet>(&self, sheet: &Sheet<C>) -> Vec<Deduction<C>> {
        let mut findings = Findings { hardest: u32::MAX, ..Findings::new() };
        self.find(sheet, &mut findings);
        findings.deductions.into_iter().map(|(_, deduction)| deduction).collect()
    }
}

/// On a larger grid, looking for placements costs more than it saves.
const MAX_SIDE_TO_TRY: usize = 9;

/// Tells quickly whether any reasoning about one digit alone can succeed.
///
/// False only if every candidate of a digit is part of some placement of it in all the houses that lack it.
fn may_lose_a_candidate<C: CellSet>(sheet: &Sheet<C>, digit: usize) -> bool {
    let geometry = sheet.geometry;
    // A placement in every row is one in every column and box too, but it may miss a diagonal.
    if geometry.side() > MAX_SIDE_TO_TRY || geometry.variant() == Some(Variant::Diagonal) {
        return true;
    }
    let candidates = sheet.cells_with(digit);
    let rows = geometry.rows().filter(|&row| sheet.places_in(row)[digit] != 0).fold(0, |rows, row| rows | 1 << row);
    let mut uncovered = candidates;
    while !uncovered.is_empty() {
        match complete(geometry, candidates & !geometry.peers(uncovered.first()), rows, uncovered) {
            Some(placement) => uncovered &= !placement,
            None => return true,
        }
    }
    false
}

/// One of `cells` in each of `rows`, none seeing another, with as many `wanted` ones as come easily.
fn complete<C: CellSet>(geometry: &Geometry<C>, cells: C, rows: SmallSet, wanted: C) -> Option<C> {
    if rows == 0 {
        return Some(C::EMPTY);
    }
    let choices = cells & geometry.cells_of(first(rows));
    for choices in [choices & wanted, choices & !wanted] {
        for cell in choices.each() {
            if let Some(rest) = complete(geometry, cells & !geometry.peers(cell), rows & (rows - 1), wanted) {
                return Some(rest | C::only(cell));
            }
        }
    }
    None
}
