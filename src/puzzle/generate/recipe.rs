//! What decides which puzzles are made, and the tries that lead to one.

use super::band::spell_rating;
use super::{Random, RatingBand, Symmetry};
use crate::base::{Diagnostic, Result, plural};
use crate::puzzle::solve::sudoku::{possible_ratings, technique_ratings};
use crate::puzzle::{BoxSize, Difficulty, Houses, Sudoku, Variant};

/// Without a band, an Expert puzzle that is dug by technique may need chains, but not the nets that rate above them.
const EXPERT_TENTHS: u32 = 74;
/// The work to spend on one rating of a band before any other will do. The work of a try is its side cubed.
const AIMING_WORK: usize = 40_000;
/// The work to spend on a recipe that has given no puzzle so far: a second or two.
const TRIAL_WORK: usize = 2_000_000;
/// How many times as long an Expert try takes.
const EXPERT_WORK_FACTOR: usize = 8;
/// How many times [`TRIAL_WORK`] to spend once a recipe has given a puzzle, so that bad luck does not end a long run.
const PROVEN_FACTOR: usize = 50;
/// So many repeats in a row show that there are hardly any other puzzles left.
const MOST_REPEATS: usize = 200;

/// All that decides which puzzles are made.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub grading: Grading,
    pub symmetry: Symmetry,
    /// A jigsaw's regions grow from these boxes.
    pub box_size: BoxSize,
    pub variant: Option<Variant>,
    pub band: Option<RatingBand>,
}

/// What a difficulty stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Grading {
    /// The hardest technique needed, as `check` grades
    #[default]
    Technique,
    /// The number of blanks: 40 to 44 Easy, 45 to 49 Medium, 50 to 52 Hard
    Holes,
}

/// A puzzle's place in a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DatabaseSlot {
    pub difficulty: Difficulty,
    /// From 1, within the difficulty.
    pub number: u64,
}

impl DatabaseSlot {
    /// As in `easy_007`.
    pub fn id(self) -> String {
        format!("{}_{:03}", self.difficulty.name().to_lowercase(), self.number)
    }
}

impl Recipe {
    /// Whether the recipe is for 9x9 puzzles with no variant and no band. These are dug by search, at any difficulty.
    pub fn is_classic(self) -> bool {
        self.box_size == BoxSize::CLASSIC && self.variant.is_none() && self.band.is_none()
    }

    /// Refuses a difficulty that no such puzzle has, or that is too rare to find in a second or two.
    pub fn check_reach(self, difficulty: Difficulty) -> Result<()> {
        if self.is_classic() {
            return Ok(());
        }
        let (name, hardest) = (difficulty.name(), self.hardest().0);
        if difficulty > hardest {
            let message = format!("no {} is {name}: the hardest are {}", self.subject(), hardest.name());
            return Err(Diagnostic::usage(message));
        }
        if let Some(band) = self.band
            && self.ratings(difficulty).is_empty()
        {
            if band.difficulties().contains(&difficulty) {
                let highest = spell_rating(self.hardest().1);
                return Err(Diagnostic::usage(format!("no {} rates above {highest}", self.subject())));
            }
            let ratings = possible_ratings(difficulty);
            let hint = if difficulty < Difficulty::Hard {
                let all: Vec<_> = ratings.into_iter().map(spell_rating).collect();
                format!("{name} puzzles rate one of {}", all.join(", "))
            } else {
                let [lowest, highest] = [ratings[0], ratings[ratings.len() - 1]].map(spell_rating);
                format!("{name} puzzles rate from {lowest} to {highest}")
            };
            return Err(Diagnostic::usage(format!("no {name} sudoku rates {band}")).with_hint(hint));
        }
        let mut random = Random::new(&[difficulty as u64]);
        self.any_puzzle(difficulty, TRIAL_WORK, &mut random).map(drop)
    }

    /// The first of the puzzles for a slot that `accept` takes.
    pub(super) fn first_choice(self, slot: DatabaseSlot, mut accept: impl FnMut(&Sudoku) -> bool) -> Result<Sudoku> {
        let mut random = Random::new(&[self.seed, slot.difficulty as u64, slot.number]);
        let mut repeats = 0;
        // There is no end to classic puzzles, but a file may well have a slot's first choices.
        while self.is_classic() || repeats < MOST_REPEATS {
            let sudoku = self.next_puzzle(slot.difficulty, &mut random)?;
            if accept(&sudoku) {
                return Ok(sudoku);
            }
            repeats += 1;
        }
        let message = format!("there are too few such puzzles: every try at {} repeats an earlier one", slot.id());
        Err(Diagnostic::error(message).with_hint("ask for fewer, or for a larger grid or no symmetry"))
    }

    fn next_puzzle(self, difficulty: Difficulty, random: &mut Random) -> Result<Sudoku> {
        if self.is_classic() {
            loop {
                if let Some(sudoku) = self.dig_by_search(difficulty, random) {
                    return Ok(sudoku);
                }
            }
        }
        if self.band.is_some()
            && let Some(sudoku) = self.aimed_puzzle(difficulty, random)
        {
            return Ok(sudoku);
        }
        self.any_puzzle(difficulty, PROVEN_FACTOR * TRIAL_WORK, random)
    }

    /// Some ratings are far more common than others. So that puzzles spread over the band, each aims at one rating, and
    /// is the nearest to it of a few tries.
    fn aimed_puzzle(self, difficulty: Difficulty, random: &mut Random) -> Option<Sudoku> {
        let aim = self.most_tenths(difficulty, random);
        let mut nearest: Option<(Sudoku, u32)> = None;
        for _ in 0..self.tries(difficulty, AIMING_WORK) {
            let Some((sudoku, tenths)) = self.dig_by_technique(difficulty, aim, random) else { continue };
            if tenths == aim {
                return Some(sudoku);
            }
            if nearest.as_ref().is_none_or(|(_, best)| tenths.abs_diff(aim) < best.abs_diff(aim)) {
                nearest = Some((sudoku, tenths));
            }
        }
        nearest.map(|(sudoku, _)| sudoku)
    }

    fn any_puzzle(self, difficulty: Difficulty, work: usize, random: &mut Random) -> Result<Sudoku> {
        let tries = self.tries(difficulty, work);
        for _ in 0..tries {
            let most_tenths = self.most_tenths(difficulty, random);
            if let Some((sudoku, _)) = self.dig_by_technique(difficulty, most_tenths, random) {
                return Ok(sudoku);
            }
        }
        let (band, hint) = match self.band {
            Some(band) => (format!(" that rates {band}"), "widen the band, or ask for another difficulty"),
            None => (String::new(), "ask for another difficulty, or for a larger grid or no symmetry"),
        };
        let (name, subject, attempts) = (difficulty.name(), self.subject(), plural(tries, "attempt"));
        Err(Diagnostic::usage(format!("found no {name} {subject}{band} in {attempts}")).with_hint(hint))
    }

    fn tries(self, difficulty: Difficulty, work: usize) -> usize {
        let factor = if difficulty == Difficulty::Expert { EXPERT_WORK_FACTOR } else { 1 };
        work.div_ceil(factor * self.box_size.side().pow(3))
    }

    /// Ten times the rating at which a try stops digging: any in the band, or else the highest.
    fn most_tenths(self, difficulty: Difficulty, random: &mut Random) -> u32 {
        if self.band.is_none() {
            return technique_ratings(difficulty).into_iter().fold(0, u32::max).min(EXPERT_TENTHS);
        }
        let ratings = self.ratings(difficulty);
        ratings[random.below(ratings.len())]
    }

    /// Ten times each rating that is both possible and in the band.
    fn ratings(self, difficulty: Difficulty) -> Vec<u32> {
        let mut ratings = possible_ratings(difficulty);
        ratings.retain(|&tenths| tenths <= self.hardest().1 && self.band.is_none_or(|band| band.contains(tenths)));
        ratings
    }

    /// The highest difficulty, and ten times the highest rating. Those of a 4x4 come from grading every one with up to
    /// six givens.
    fn hardest(self) -> (Difficulty, u32) {
        match (self.box_size.side(), self.variant) {
            (4, None) => (Difficulty::Easy, 12),
            (4, Some(Variant::Diagonal)) => (Difficulty::Easy, 15),
            (4, Some(Variant::Jigsaw)) => (Difficulty::Medium, 29),
            _ => (Difficulty::Expert, u32::MAX),
        }
    }

    fn subject(self) -> String {
        Houses::describe(self.box_size.side(), self.variant)
    }
}
