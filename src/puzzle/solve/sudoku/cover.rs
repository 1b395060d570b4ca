//! Counting the solutions of any sudoku, within a budget.
//!
//! The search branches on any need: that of a cell for a digit, or of a house for a place for a digit. It prefers needs
//! that have often failed, and starts again from time to time, which brings a hidden contradiction to the top of the
//! tree.

use super::geometry::Geometry;
use super::sets::{CellSet, SmallSet, WideSet, count, each, first};
use crate::puzzle::Houses;
use crate::puzzle::solve::Solutions;

/// The failures before the first new start.
const FIRST_PATIENCE: u64 = 8;
/// A digit with more places than this in a house is seldom locked, so it is not worth a look.
const FEW_PLACES: usize = 3;

/// `givens` has each cell's digit from 1, or 0 for a blank. A step is one look at a need.
pub fn solve(houses: &Houses, givens: &[u8], budget: u64) -> Solutions<Vec<u8>> {
    let geometry = &Geometry::new(houses);
    let needs = geometry.cell_count() + geometry.houses().len() * geometry.side();
    let mut search = CoverSearch {
        geometry,
        failures: vec![0; needs],
        forced: Vec::new(),
        narrowed: Vec::new(),
        steps: 0,
        budget,
        found: Vec::new(),
    };
    let mut start = vec![geometry.all_digits(); needs];
    for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        search.forced.push(Candidate { cell, digit: usize::from(digit - 1) });
    }
    if search.propagate(&mut start).is_err() {
        return Solutions::None;
    }
    let mut patience = FIRST_PATIENCE;
    while !search.explore(&mut start, patience) {
        if search.steps > budget {
            return Solutions::Unknown(search.found.pop());
        }
        patience += patience / 4;
    }
    Solutions::from_found(search.found)
}

/// By need, the ways that are left to meet it: first the digits of each cell, then the places of each digit in each
/// house. A need that is met has just one.
type Ways = Vec<SmallSet>;

#[derive(Clone, Copy)]
struct Candidate {
    cell: usize,
    digit: usize,
}

/// A need that has no way left.
struct Unmet(usize);

struct CoverSearch<'a> {
    geometry: &'a Geometry<WideSet>,
    /// By need.
    failures: Vec<u64>,
    /// The candidates that are known to be true, and whose rivals have yet to be removed.
    forced: Vec<Candidate>,
    /// The needs of houses that are down to a few places, which may rule out the cells that see them all.
    narrowed: Vec<usize>,
    steps: u64,
    budget: u64,
    found: Vec<Vec<u8>>,
}

impl CoverSearch<'_> {
    /// Searches until `patience` or the budget runs out, and tells whether the verdict is settled by then. What is
    /// ruled out without a guess stays out of `start`.
    fn explore(&mut self, start: &mut Ways, mut patience: u64) -> bool {
        // Each branch that is still to be tried, with the guess that it must do without.
        let mut branches = vec![(start.clone(), None)];
        while let Some((mut ways, refuted)) = branches.pop() {
            if patience == 0 || self.steps > self.budget {
                *start = branches.into_iter().next().map_or(ways, |(unguessed, _)| unguessed);
                return false;
            }
            if let Err(Unmet(need)) = self.descend(&mut ways, refuted, &mut branches) {
                self.failures[need] += 1;
                self.forced.clear();
                self.narrowed.clear();
                patience -= 1;
                continue;
            }
            let solution = ways[..self.geometry.cell_count()].iter().map(|&digits| first(digits) as u8 + 1).collect();
            if !self.found.contains(&solution) {
                self.found.push(solution);
            }
            if self.found.len() == 2 {
                break;
            }
        }
        true
    }

    /// Guesses its way to a solution or a contradiction, and leaves the other side of each guess in `branches`.
    fn descend(
        &mut self,
        ways: &mut Ways,
        refuted: Option<Candidate>,
        branches: &mut Vec<(Ways, Option<Candidate>)>,
    ) -> Result<(), Unmet> {
        if let Some(refuted) = refuted {
            self.remove(ways, refuted)?;
        }
        loop {
            self.propagate(ways)?;
            let Some(guess) = self.choose(ways) else { return Ok(()) };
            branches.push((ways.clone(), Some(guess)));
            self.forced.push(guess);
        }
    }

    /// A way to meet the open need that has the fewest ways for its failures.
    fn choose(&mut self, ways: &Ways) -> Option<Candidate> {
        self.steps += ways.len() as u64;
        let (mut best, mut best_count, mut best_weight) = (None, 1, 0);
        for (need, (&ways, &failures)) in ways.iter().zip(&self.failures).enumerate() {
            let (count, weight) = (count(ways) as u64, failures + 1);
            if count > 1 && count * best_weight < best_count * weight {
                (best, best_count, best_weight) = (Some(need), count, weight);
            }
        }
        let need = best?;
        Some(self.candidate(need, first(ways[need])))
    }

    fn propagate(&mut self, ways: &mut Ways) -> Result<(), Unmet> {
        loop {
            if let Some(candidate) = self.forced.pop() {
                self.remove_rivals(ways, candidate)?;
            } else if let Some(need) = self.narrowed.pop() {
                self.remove_common_peers(ways, need)?;
            } else {
                return Ok(());
            }
        }
    }

    fn remove_rivals(&mut self, ways: &mut Ways, Candidate { cell, digit }: Candidate) -> Result<(), Unmet> {
        let geometry = self.geometry;
        for other in each(ways[cell] & !(1 << digit)) {
            self.remove(ways, Candidate { cell, digit: other })?;
        }
        for (house, place) in geometry.places_of(cell) {
            for other in each(ways[self.need_of(house, digit)] & !(1 << place)) {
                self.remove(ways, Candidate { cell: geometry.cell_at(house, other), digit })?;
            }
        }
        Ok(())
    }

    fn remove_common_peers(&mut self, ways: &mut Ways, need: usize) -> Result<(), Unmet> {
        if count(ways[need]) == 1 {
            return Ok(());
        }
        let (house, digit) = self.house_and_digit(need);
        for cell in self.geometry.seeing_all(!self.geometry.cells_of(house), house, ways[need]).each() {
            self.steps += 1;
            if ways[cell] & 1 << digit != 0 {
                self.remove(ways, Candidate { cell, digit })?;
            }
        }
        Ok(())
    }

    fn remove(&mut self, ways: &mut Ways, Candidate { cell, digit }: Candidate) -> Result<(), Unmet> {
        self.remove_way(ways, cell, digit)?;
        for (house, place) in self.geometry.places_of(cell) {
            self.remove_way(ways, self.need_of(house, digit), place)?;
        }
        Ok(())
    }

    fn remove_way(&mut self, ways: &mut Ways, need: usize, way: usize) -> Result<(), Unmet> {
        self.steps += 1;
        ways[need] &= !(1 << way);
        match count(ways[need]) {
            0 => return Err(Unmet(need)),
            1 => self.forced.push(self.candidate(need, first(ways[need]))),
            2..=FEW_PLACES if need >= self.geometry.cell_count() => self.narrowed.push(need),
            _ => {}
        }
        Ok(())
    }

    fn need_of(&self, house: usize, digit: usize) -> usize {
        self.geometry.cell_count() + house * self.geometry.side() + digit
    }

    fn house_and_digit(&self, need: usize) -> (usize, usize) {
        let index = need - self.geometry.cell_count();
        (index / self.geometry.side(), index % self.geometry.side())
    }

    fn candidate(&self, need: usize, way: usize) -> Candidate {
        if need < self.geometry.cell_count() {
            return Candidate { cell: need, digit: way };
        }
        let (house, digit) = self.house_and_digit(need);
        Candidate { cell: self.geometry.cell_at(house, way), digit }
    }
}
