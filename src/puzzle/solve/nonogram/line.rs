//! Complete logic for one row or column, in time proportional to its length.
//!
//! Pack a clue's blocks as tightly as they go, and call those cells its pattern. A line fits the clue if it spells the
//! pattern with extra empty cells between blocks. So an automaton reads it, whose state is how much of the pattern
//! has been spelled. The states are bits of a word or a few, and a cell moves them all at once.

use std::array::from_fn;

use crate::puzzle::{Block, Cell, Ink};

/// The colours that a cell may still have. Bit 0 is empty, and the inks follow.
pub type ColorSet = u16;

pub const EMPTY: ColorSet = 1;

pub fn color_of(cell: Cell) -> ColorSet {
    cell.ink().map_or(EMPTY, |ink| 2 << ink.index())
}

/// The cell that has the first of these colours.
pub fn cell_of(colors: ColorSet) -> Cell {
    (colors.trailing_zeros() as usize).checked_sub(1).and_then(Ink::new).map_or(Cell::Empty, Cell::Filled)
}

/// What one clue allows. `scratch` is working memory, which lines can share.
pub trait Rule {
    /// Keeps the colours that each cell has in some arrangement of the clue. False if there is no arrangement.
    fn narrow(&self, cells: &mut [ColorSet], scratch: &mut Vec<u64>) -> bool;

    /// Finds out why `cells` have no arrangement. `suspects` gives more colours to each cell, and is left with those
    /// that must stay excluded for there to be none. No colour can be spared from the answer.
    fn blame(&self, cells: &[ColorSet], suspects: &mut [ColorSet], scratch: &mut Vec<u64>);

    /// The steps that either call costs for each cell.
    fn cost(&self) -> u64;
}

/// The rule of a clue, in a puzzle of so many inks.
pub fn rule(clue: &[Block], inks: usize) -> Box<dyn Rule> {
    fn with_words<const WORDS: usize>(clue: &[Block], inks: usize) -> Box<dyn Rule> {
        match inks {
            0..=1 => Box::new(Automaton::<WORDS, 2>::new(clue)),
            2..=3 => Box::new(Automaton::<WORDS, 4>::new(clue)),
            _ => Box::new(Automaton::<WORDS, { Ink::COUNT + 1 }>::new(clue)),
        }
    }
    match Block::span(clue) / 64 {
        0 => with_words::<1>(clue, inks),
        1 => with_words::<2>(clue, inks),
        2..4 => with_words::<4>(clue, inks),
        4..9 => with_words::<9>(clue, inks),
        _ => with_words::<{ crate::base::limits::MAX_CELLS / 64 + 1 }>(clue, inks),
    }
}

type States<const WORDS: usize> = [u64; WORDS];

struct Automaton<const WORDS: usize, const COLORS: usize> {
    /// For each colour, the states that it moves on to the next.
    moves: [States<WORDS>; COLORS],
    /// The states between blocks, which an empty cell leaves as they are.
    rests: States<WORDS>,
    last: usize,
}

impl<const WORDS: usize, const COLORS: usize> Automaton<WORDS, COLORS> {
    fn new(clue: &[Block]) -> Self {
        let insert = |states: &mut States<WORDS>, state: usize| states[state / 64] |= 1 << (state % 64);
        let (mut moves, mut rests, mut state) = ([[0; WORDS]; COLORS], [0; WORDS], 0);
        for (index, block) in clue.iter().enumerate() {
            if index > 0 && clue[index - 1].ink == block.ink {
                insert(&mut moves[0], state);
                state += 1;
            }
            insert(&mut rests, state);
            for state in state..state + block.length {
                insert(&mut moves[block.ink.index() + 1], state);
            }
            state += block.length;
        }
        insert(&mut rests, state);
        Self { moves, rests, last: state }
    }

    fn only(state: usize) -> States<WORDS> {
        from_fn(|word| u64::from(word == state / 64) << (state % 64))
    }

    /// The states that a cell of these colours can move on, and those that it can leave as they are.
    #[inline(always)]
    fn effect(&self, colors: ColorSet) -> (States<WORDS>, States<WORDS>) {
        let all_if = |color: usize| u64::from(colors >> color & 1).wrapping_neg();
        let moves = from_fn(|word| (0..COLORS).fold(0, |moves, color| moves | self.moves[color][word] & all_if(color)));
        (moves, from_fn(|word| self.rests[word] & all_if(0)))
    }

    #[inline(always)]
    fn forward(&self, before: &States<WORDS>, colors: ColorSet) -> States<WORDS> {
        let (moves, rests) = self.effect(colors);
        let moved = |word: usize| before[word] & moves[word];
        from_fn(|word| moved(word) << 1 | if word > 0 { moved(word - 1) >> 63 } else { 0 } | before[word] & rests[word])
    }

    #[inline(always)]
    fn predecessors(states: &States<WORDS>, word: usize) -> u64 {
        states[word] >> 1 | if word + 1 < WORDS { states[word + 1] << 63 } else { 0 }
    }

    /// For each cell, the states after it from which the rest of the line can finish the pattern.
    fn finishing<'a>(&self, cells: &[ColorSet], scratch: &'a mut Vec<u64>) -> &'a [States<WORDS>] {
        scratch.resize(scratch.len().max(cells.len() * WORDS), 0);
        let finishing = &mut scratch.as_chunks_mut().0[..cells.len()];
        let mut after = Self::only(self.last);
        for (slot, &colors) in finishing.iter_mut().zip(cells).rev() {
            *slot = after;
            let (moves, rests) = self.effect(colors);
            after = from_fn(|word| Self::predecessors(&after, word) & moves[word] | after[word] & rests[word]);
        }
        finishing
    }

    /// The colours that lead from a state of `before` to one of `after`.
    #[inline(always)]
    fn bridges(&self, before: &States<WORDS>, after: &States<WORDS>) -> ColorSet {
        let mut crossings = [0; COLORS];
        for word in 0..WORDS {
            let moving = before[word] & Self::predecessors(after, word);
            for (crossing, moves) in crossings.iter_mut().zip(&self.moves) {
                *crossing |= moving & moves[word];
            }
            crossings[0] |= before[word] & after[word] & self.rests[word];
        }
        (0..COLORS).fold(0, |colors, color| colors | ColorSet::from(crossings[color] != 0) << color)
    }
}

impl<const WORDS: usize, const COLORS: usize> Rule for Automaton<WORDS, COLORS> {
    fn narrow(&self, cells: &mut [ColorSet], scratch: &mut Vec<u64>) -> bool {
        let finishing = self.finishing(cells, scratch);
        let mut before = Self::only(0);
        if self.bridges(&before, &finishing[0]) & cells[0] == 0 {
            return false;
        }
        for (cell, after) in cells.iter_mut().zip(finishing) {
            let colors = *cell;
            if !colors.is_power_of_two() {
                *cell &= self.bridges(&before, after);
            }
            before = self.forward(&before, colors);
        }
        true
    }

    fn blame(&self, cells: &[ColorSet], suspects: &mut [ColorSet], scratch: &mut Vec<u64>) {
        let mut before = Self::only(0);
        for (suspect, after) in suspects.iter_mut().zip(self.finishing(cells, scratch)) {
            let guilty = *suspect & self.bridges(&before, after);
            before = self.forward(&before, *suspect & !guilty);
            *suspect = guilty;
        }
    }

    fn cost(&self) -> u64 {
        1 + (WORDS * COLORS / 6) as u64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Every line of these colours that has the clue.
    fn arrangements(clue: &[Block], cells: &[ColorSet]) -> Vec<Vec<Cell>> {
        let mut lines = vec![Vec::new()];
        for &colors in cells {
            let choices = || (0..16).map(|bit| colors & 1 << bit).filter(|&color| color != 0).map(cell_of);
            lines = lines.iter().flat_map(|line| choices().map(move |cell| [&line[..], &[cell]].concat())).collect();
        }
        lines.retain(|line| Block::of_line(line) == clue);
        lines
    }

    /// A count of inks, a clue, and cells that may or may not fit it.
    fn any_line() -> impl Strategy<Value = (usize, Vec<Block>, Vec<ColorSet>)> {
        prop_oneof![Just((1, 10)), Just((2, 7)), Just((4, 5))].prop_flat_map(|(inks, longest): (usize, usize)| {
            let cell = (0..=inks, 1..(2 as ColorSet) << inks, prop::bool::weighted(0.8));
            prop::collection::vec(cell, 1..=longest).prop_map(move |cells| {
                let picture: Vec<_> = cells.iter().map(|&(color, ..)| cell_of(1 << color)).collect();
                let colors = cells.iter().map(|&(color, others, fits)| others | ColorSet::from(fits) << color);
                (inks, Block::of_line(&picture), colors.collect())
            })
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn narrowing_agrees_with_brute_force((inks, clue, cells) in any_line()) {
            let lines = arrangements(&clue, &cells);
            let mut narrowed = cells.clone();
            prop_assert_eq!(rule(&clue, inks).narrow(&mut narrowed, &mut Vec::new()), !lines.is_empty());
            for (index, colors) in narrowed.into_iter().enumerate().filter(|_| !lines.is_empty()) {
                prop_assert_eq!(colors, lines.iter().fold(0, |colors, line| colors | color_of(line[index])));
            }
        }

        #[test]
        fn blame_is_enough_and_no_more((inks, clue, cells) in any_line()) {
            let (rule, all) = (rule(&clue, inks), (2 << inks) - 1);
            let fits = |mut cells: Vec<ColorSet>| rule.narrow(&mut cells, &mut Vec::new());
            if !fits(cells.clone()) {
                let mut guilty = vec![all; cells.len()];
                rule.blame(&cells, &mut guilty, &mut Vec::new());
                let relaxed: Vec<_> = guilty.iter().map(|guilty| all & !guilty).collect();
                prop_assert!(!fits(relaxed.clone()));
                for index in (0..cells.len()).filter(|&index| guilty[index] != 0) {
                    prop_assert_eq!(guilty[index] & cells[index], 0);
                    let mut pardoned = relaxed.clone();
                    pardoned[index] = all;
                    prop_assert!(fits(pardoned));
                }
            }
        }
    }

    #[test]
    fn states_carry_from_word_to_word() {
        for length in [63, 64, 127, 128, 255, 256, 575, 576, 1022] {
            let mut cells = vec![0b11; length + 2];
            assert!(rule(&[Block::new(length, Ink::FIRST)], 1).narrow(&mut cells, &mut Vec::new()));
            assert_eq!(cells, [vec![0b11; 2], vec![0b10; length - 2], vec![0b11; 2]].concat(), "{length}");
        }
    }
}
