//! The next digit of a sudoku, by the techniques of the Easy and Medium grades.
//!
//! The grader's own techniques take every step at once and keep no reasons, so they cannot say which cells to show.

use super::Deduction;
use crate::puzzle::{Houses, Marks};

/// Some cells rule out candidates. The search applies the first that it finds, and gives those cells.
type Elimination = fn(&mut Notes) -> Option<Vec<usize>>;

/// From the easiest on.
const ELIMINATIONS: [(&str, Elimination); 5] = [
    ("pointing", |notes| notes.locked(Lock::Pointing)),
    ("claiming", |notes| notes.locked(Lock::Claiming)),
    ("common peers", |notes| notes.locked(Lock::CommonPeers)),
    ("naked pair", Notes::naked_pair),
    ("hidden pair", Notes::hidden_pair),
];

/// Rules out candidates until a digit follows. The reason is the hardest technique that this took.
pub fn deduce(houses: &Houses, digits: &[u8]) -> Option<Deduction> {
    let mut notes = Notes::new(houses, digits);
    let mut hardest: Option<(usize, Vec<usize>)> = None;
    loop {
        if let Some(single) = notes.single(digits) {
            let Some((rank, cells)) = hardest else { return Some(single) };
            return Some(Deduction { reason: ELIMINATIONS[rank].0, cells, ..single });
        }
        let step = (0..ELIMINATIONS.len()).find_map(|rank| Some((rank, ELIMINATIONS[rank].1(&mut notes)?)))?;
        if hardest.as_ref().is_none_or(|(rank, _)| step.0 >= *rank) {
            hardest = Some(step);
        }
    }
}

/// For each blank cell, the digits that are in none of its houses.
pub fn candidates(houses: &Houses, digits: &[u8]) -> Vec<Marks> {
    Notes::new(houses, digits).marks
}

#[derive(Clone, Copy, PartialEq)]
enum Lock {
    Pointing,
    Claiming,
    CommonPeers,
}

/// A board's candidates. Digits count from 0 here.
struct Notes {
    side: usize,
    marks: Vec<Marks>,
    /// The cells of each house.
    houses: Vec<Vec<usize>>,
    /// For each cell, a bit for each of its houses.
    homes: Vec<u64>,
}

impl Notes {
    fn new(shape: &Houses, digits: &[u8]) -> Self {
        let (mut houses, mut homes) = (vec![Vec::new(); shape.count()], vec![0; digits.len()]);
        let mut missing = vec![Marks::MAX >> (Marks::BITS as usize - shape.side()); shape.count()];
        for (cell, &digit) in digits.iter().enumerate() {
            for house in shape.of_cell(cell) {
                houses[house].push(cell);
                homes[cell] |= 1 << house;
                missing[house] &= !(1u32 << digit >> 1) as Marks;
            }
        }
        let allowed = |cell| shape.of_cell(cell).fold(Marks::MAX, |marks, house| marks & missing[house]);
        let marks = (0..digits.len()).map(|cell| if digits[cell] == 0 { allowed(cell) } else { 0 }).collect();
        Self { side: shape.side(), marks, houses, homes }
    }

    fn single(&self, digits: &[u8]) -> Option<Deduction> {
        let in_house = |reason, cell, house: usize| Some(Deduction { cell, reason, cells: self.houses[house].clone() });
        for house in 0..self.houses.len() {
            if let [cell] = self.places(house, Marks::MAX)[..] {
                return in_house("full house", cell, house);
            }
        }
        let (boxes, lines): (Vec<_>, Vec<_>) = (0..self.houses.len()).partition(|&house| self.is_box(house));
        for house in boxes.into_iter().chain(lines) {
            for digit in 0..self.side {
                if let [cell] = self.places(house, 1 << digit)[..] {
                    return in_house("hidden single", cell, house);
                }
            }
        }
        let cell = self.marks.iter().position(|marks| marks.is_power_of_two())?;
        let cells = (0..digits.len()).filter(|&other| digits[other] != 0 && self.homes[other] & self.homes[cell] != 0);
        Some(Deduction { cell, reason: "naked single", cells: cells.collect() })
    }

    /// A cell that sees every place of a digit in a house cannot have that digit.
    fn locked(&mut self, lock: Lock) -> Option<Vec<usize>> {
        for house in 0..self.houses.len() {
            if lock != Lock::CommonPeers && self.is_box(house) != (lock == Lock::Pointing) {
                continue;
            }
            for digit in 0..self.side {
                let places = self.places(house, 1 << digit);
                let shared = places.iter().fold(u64::MAX, |shared, &cell| shared & self.homes[cell]);
                let sees_all = |homes: u64| match lock {
                    Lock::CommonPeers => places.iter().all(|&cell| self.homes[cell] & homes != 0),
                    _ => shared & homes != 0,
                };
                let is_hit = |&cell: &usize| self.homes[cell] >> house & 1 == 0 && sees_all(self.homes[cell]);
                if !places.is_empty() && self.rule_out((0..self.marks.len()).filter(is_hit).collect(), 1 << digit) {
                    return Some(places);
                }
            }
        }
        None
    }

    /// Two cells of a house have only the same two digits, so the rest of the house has neither.
    fn naked_pair(&mut self) -> Option<Vec<usize>> {
        for house in 0..self.houses.len() {
            let cells = self.houses[house].clone();
            for digits in Vec::from_iter(cells.iter().map(|&cell| self.marks[cell])) {
                let (pair, others): (Vec<_>, _) = cells.iter().partition(|&&cell| self.marks[cell] == digits);
                if digits.count_ones() == 2 && pair.len() == 2 && self.rule_out(others, digits) {
                    return Some(pair);
                }
            }
        }
        None
    }

    /// Two digits have only the same two places in a house, so those cells have no other digit.
    fn hidden_pair(&mut self) -> Option<Vec<usize>> {
        for house in 0..self.houses.len() {
            for digit in 0..self.side {
                let pair = self.places(house, 1 << digit);
                let alike = (0..self.side).filter(|other| self.places(house, 1 << other) == pair);
                let digits: Marks = if pair.len() == 2 { alike.map(|other| 1 << other).sum() } else { 0 };
                if digits.count_ones() == 2 && self.rule_out(pair.clone(), !digits) {
                    return Some(pair);
                }
            }
        }
        None
    }

    /// The cells of a house that may have any of these digits.
    fn places(&self, house: usize, digits: Marks) -> Vec<usize> {
        self.houses[house].iter().copied().filter(|&cell| self.marks[cell] & digits != 0).collect()
    }

    /// Whether any of the cells had one of the digits.
    fn rule_out(&mut self, cells: Vec<usize>, digits: Marks) -> bool {
        let had_any = cells.iter().any(|&cell| self.marks[cell] & digits != 0);
        cells.into_iter().for_each(|cell| self.marks[cell] &= !digits);
        had_any
    }

    fn is_box(&self, house: usize) -> bool {
        house / self.side == 2
    }
}
