//! Sets of digits, places, houses and cells, as bits.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXorAssign, Not, Range};

/// A set of digits, or of the places in a house.
pub type SmallSet = u16;
pub type HouseSet = u64;

/// A set of cells. Each geometry has the narrowest one that holds its grid.
pub trait CellSet:
    Copy
    + Debug
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const EMPTY: Self;
    const CAPACITY: usize;
    /// Whether the set is only for the classic 9x9, whose sizes the compiler can then take for constants.
    const IS_CLASSIC: bool;

    fn only(cell: usize) -> Self;

    fn of(cells: impl Iterator<Item = usize>) -> Self {
        cells.fold(Self::EMPTY, |set, cell| set | Self::only(cell))
    }

    /// The set must not be empty.
    fn first(self) -> usize;

    fn without_first(self) -> Self;

    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    fn has(self, cell: usize) -> bool {
        self.meets(Self::only(cell))
    }

    fn is_single(self) -> bool {
        !self.is_empty() && self.without_first().is_empty()
    }

    fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let cell = self.first();
            self = self.without_first();
            Some(cell)
        })
    }
}

impl CellSet for u128 {
    const EMPTY: Self = 0;
    const CAPACITY: usize = 128;
    const IS_CLASSIC: bool = true;

    fn only(cell: usize) -> Self {
        1 << cell
    }

    fn first(self) -> usize {
        self.trailing_zeros() as usize
    }

    fn without_first(self) -> Self {
        self & (self - 1)
    }
}

/// The cells of the largest grid: the first 128, and the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WideSet(u128, u128);

impl CellSet for WideSet {
    const EMPTY: Self = Self(0, 0);
    const CAPACITY: usize = 256;
    const IS_CLASSIC: bool = false;

    fn only(cell: usize) -> Self {
        if cell < 128 { Self(1 << cell, 0) } else { Self(0, 1 << (cell - 128)) }
    }

    fn first(self) -> usize {
        if self.0 != 0 { self.0.first() } else { 128 + self.1.first() }
    }

    fn without_first(self) -> Self {
        if self.0 != 0 { Self(self.0.without_first(), self.1) } else { Self(0, self.1.without_first()) }
    }
}

impl Not for WideSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl BitAnd for WideSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl BitOr for WideSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl BitAndAssign for WideSet {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for WideSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitXorAssign for WideSet {
    fn bitxor_assign(&mut self, other: Self) {
        *self = Self(self.0 ^ other.0, self.1 ^ other.1);
    }
}

/// The size of a set. A table is faster than `count_ones` on x86-64, whose baseline has no instruction for it.
pub fn count(set: SmallSet) -> usize {
    static COUNTS: [u8; 1 << SmallSet::BITS] = {
        let mut counts = [0; 1 << SmallSet::BITS];
        let mut set = 1;
        while set < counts.len() {
            counts[set] = counts[set / 2] + (set % 2) as u8;
            set += 1;
        }
        counts
    };
    usize::from(COUNTS[usize::from(set)])
}

pub fn first(set: SmallSet) -> usize {
    set.trailing_zeros() as usize
}

/// The members of a set of digits, places or houses.
pub fn each(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

pub fn house_set(houses: Range<usize>) -> HouseSet {
    (1 << houses.end) - (1 << houses.start)
}

/// Visits every choice of `size` of the sets whose union has at most `limit` members, with that union. Sets of fewer
/// than two members are left out, since singles deal with them.
pub fn combinations(sets: &[SmallSet], size: usize, limit: usize, mut visit: impl FnMut(SmallSet, SmallSet)) {
    /// So many sets have at most 252 whole and partial choices, which fit on the stack.
    const FEW_SETS: usize = 9;
    let is_usable = |set: SmallSet| count(set).wrapping_sub(2) < limit - 1;
    let usable = sets.iter().rfold(0, |usable, &set| usable << 1 | SmallSet::from(is_usable(set)));
    if count(usable) < size {
        return;
    }
    let (mut on_stack, mut on_heap);
    let choices: &mut [(SmallSet, SmallSet)] = if sets.len() <= FEW_SETS || count(usable) <= FEW_SETS {
        on_stack = [(0, 0); 256];
        &mut on_stack
    } else {
        on_heap = vec![(0, 0); binomial(count(usable) + 1, size) + 1];
        &mut on_heap
    };
    // Choices grow by one set a round. Each is kept or overwritten without a branch, which would be mispredicted.
    let (mut round, mut kept) = (0..1, 1);
    for missing in (1..=size).rev() {
        for choice in round.clone() {
            let (chosen, union) = choices[choice];
            let mut later = usable & !((chosen + 1).next_power_of_two() - 1);
            for _ in missing..=count(later) {
                let index = first(later);
                later &= later - 1;
                choices[kept] = (chosen | 1 << index, union | sets[index]);
                kept += usize::from(count(union | sets[index]) <= limit);
            }
        }
        round = round.end..kept;
    }
    for &(chosen, union) in &choices[round] {
        visit(chosen, union);
    }
}

fn binomial(of: usize, chosen: usize) -> usize {
    (0..chosen).fold(1, |ways, index| ways * (of - index) / (index + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_of_sixteen_sets_is_visited() {
        for (size, expected) in [(1, 16), (4, 1820), (8, 12_870), (16, 1)] {
            let mut visits = 0;
            combinations(&[0b11; 16], size, 2, |_, _| visits += 1);
            assert_eq!(visits, expected);
        }
    }

    #[test]
    fn a_wide_set_goes_on_past_its_first_half() {
        let cells = [0, 127, 128, 255];
        assert_eq!(WideSet::of(cells.into_iter()).each().collect::<Vec<_>>(), cells);
    }
}
