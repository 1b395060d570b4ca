//! A random solved grid for any houses.
//!
//! It has a search of its own, so that a change in the order of the solver's guesses cannot change it.

use super::Random;
use crate::puzzle::Houses;

/// A search that has placed this many digits for each cell has gone wrong early on, and a new one is quicker.
const PLACEMENTS_PER_CELL: usize = 4;

/// Each cell's digit from 1, or `None` if this try has not led to a solved grid.
pub fn try_fill(houses: &Houses, random: &mut Random) -> Option<Vec<u8>> {
    let mut filling = Filling {
        houses_of: (0..houses.cell_count()).map(|cell| houses.of_cell(cell).collect()).collect(),
        missing: vec![(1 << houses.side()) - 1; houses.count()],
        digits: vec![0; houses.cell_count()],
        placements_left: PLACEMENTS_PER_CELL * houses.cell_count(),
    };
    filling.complete(random).then_some(filling.digits)
}

struct Filling {
    /// By cell.
    houses_of: Vec<Vec<usize>>,
    /// By house, a bit for each digit that it lacks.
    missing: Vec<u32>,
    digits: Vec<u8>,
    placements_left: usize,
}

impl Filling {
    /// Each level of recursion fills a cell.
    fn complete(&mut self, random: &mut Random) -> bool {
        let Some((cell, mut free)) = self.tightest_cell() else { return true };
        while free != 0 && self.placements_left > 0 {
            self.placements_left -= 1;
            let digit = random.bit_of(free);
            self.digits[cell] = digit as u8 + 1;
            self.toggle(cell, digit);
            if self.complete(random) {
                return true;
            }
            self.toggle(cell, digit);
            free ^= 1 << digit;
        }
        self.digits[cell] = 0;
        false
    }

    /// The first of the blank cells that can take the fewest digits, with those digits.
    fn tightest_cell(&self) -> Option<(usize, u32)> {
        let mut tightest: Option<(usize, u32)> = None;
        for cell in (0..self.digits.len()).filter(|&cell| self.digits[cell] == 0) {
            let free = self.houses_of[cell].iter().fold(u32::MAX, |free, &house| free & self.missing[house]);
            if free.count_ones() <= 1 {
                return Some((cell, free));
            }
            if tightest.is_none_or(|(_, fewest)| free.count_ones() < fewest.count_ones()) {
                tightest = Some((cell, free));
            }
        }
        tightest
    }

    fn toggle(&mut self, cell: usize, digit: u32) {
        for &house in &self.houses_of[cell] {
            self.missing[house] ^= 1 << digit;
        }
    }
}
