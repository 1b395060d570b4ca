//! What the search has learned from its dead ends: sets of exclusions that cannot all hold.

use super::field::{Candidates, Cause, Stop};
use super::line::ColorSet;

/// The statement that a cell has none of some colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exclusion {
    pub cell: u32,
    pub colors: ColorSet,
}

impl Exclusion {
    fn holds(self, field: &Candidates) -> bool {
        field.cells()[self.cell as usize] & self.colors == 0
    }

    fn is_refuted(self, field: &Candidates) -> bool {
        field.cells()[self.cell as usize] & !self.colors == 0
    }
}

pub struct Nogood {
    /// The first two are watched: the nogood has nothing to say until one of them holds.
    pub exclusions: Vec<Exclusion>,
    /// How many assumptions it ties together. The fewer, the more it is worth, and one of 0 is never forgotten.
    pub glue: usize,
}

#[derive(Clone, Copy)]
struct Watched {
    nogood: u32,
    colors: ColorSet,
    /// Another exclusion of the nogood. While it is refuted the nogood need not be read.
    blocker: Exclusion,
}

pub struct Nogoods {
    all: Vec<Nogood>,
    /// By cell.
    watches: Vec<Vec<Watched>>,
    size: usize,
    capacity: usize,
}

/// Exclusions in memory before the worse half is forgotten, at first and at most. Unit tests have tiny puzzles, which
/// must forget too.
const CAPACITY: std::ops::RangeInclusive<usize> = if cfg!(test) { 50..=4_000 } else { 100_000..=4_000_000 };

impl Nogoods {
    pub fn new(cells: usize) -> Self {
        Self { all: Vec::new(), watches: vec![Vec::new(); cells], size: 0, capacity: *CAPACITY.start() }
    }

    pub fn exclusions(&self, nogood: u32) -> &[Exclusion] {
        &self.all[nogood as usize].exclusions
    }

    /// Adds a nogood and refutes its first exclusion. All the others hold, and the second was the last to come true.
    pub fn learn(&mut self, nogood: Nogood, field: &mut Candidates) {
        let first = nogood.exclusions[0];
        field.restrict(first.cell as usize, first.colors, Cause::Nogood(self.all.len() as u32));
        self.insert(nogood);
    }

    fn insert(&mut self, nogood: Nogood) {
        if let [first, second, ..] = nogood.exclusions[..] {
            self.watch(self.all.len() as u32, first, second);
            self.watch(self.all.len() as u32, second, first);
        }
        self.size += nogood.exclusions.len();
        self.all.push(nogood);
    }

    fn watch(&mut self, nogood: u32, watched: Exclusion, blocker: Exclusion) {
        self.watches[watched.cell as usize].push(Watched { nogood, colors: watched.colors, blocker });
    }

    /// Draws the conclusions from a cell's loss of the colours `lost`.
    pub fn propagate(&mut self, cell: u32, lost: ColorSet, field: &mut Candidates) -> Result<(), Stop> {
        let mut index = 0;
        field.spend(self.watches[cell as usize].len() / 2);
        while let Some(&Watched { nogood, colors, blocker }) = self.watches[cell as usize].get(index) {
            let watched = Exclusion { cell, colors };
            index += 1;
            if colors & lost == 0 || !watched.holds(field) || blocker.is_refuted(field) {
                continue;
            }
            let exclusions = &mut self.all[nogood as usize].exclusions;
            if exclusions[0] == watched {
                exclusions.swap(0, 1);
            }
            let other = exclusions[0];
            if other.is_refuted(field) {
                self.watches[cell as usize][index - 1].blocker = other;
                continue;
            }
            let spare = (2..exclusions.len()).find(|&spare| !exclusions[spare].holds(field));
            field.spend(4 + spare.unwrap_or(exclusions.len()) / 4);
            if let Some(spare) = spare {
                exclusions.swap(1, spare);
                let replacement = exclusions[1];
                index -= 1;
                self.watches[cell as usize].swap_remove(index);
                self.watch(nogood, replacement, other);
            } else if other.holds(field) {
                return Err(Stop::Contradiction(Cause::Nogood(nogood)));
            } else {
                field.restrict(other.cell as usize, other.colors, Cause::Nogood(nogood));
            }
        }
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.size > self.capacity
    }

    /// Forgets the worse half. That renumbers the rest, so the field's trail must be empty.
    pub fn forget(&mut self, field: &Candidates) {
        let mut all = std::mem::take(&mut self.all);
        for exclusion in all.iter().flat_map(|nogood| nogood.exclusions.iter().take(2)) {
            self.watches[exclusion.cell as usize] = Vec::new();
        }
        all.retain(|nogood| !nogood.exclusions.iter().any(|exclusion| exclusion.is_refuted(field)));
        all.reverse();
        all.sort_by_key(|nogood| nogood.glue);
        self.size = 0;
        for nogood in all {
            if nogood.glue == 0 || self.size < self.capacity / 2 {
                self.insert(nogood);
            }
        }
        self.capacity = (self.capacity + self.capacity / 16).min(*CAPACITY.end()).max(2 * self.size);
    }
}
