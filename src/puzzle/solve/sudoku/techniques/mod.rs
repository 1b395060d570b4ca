//! The techniques of a human solver, in the order and with the ratings of Sukaku Explainer's scale.

mod chains;
mod links;
mod singles;
mod solver;
mod subsets;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;

use Method::*;
use chains::Logic;
use solver::Findings;
pub use solver::Solver;

use super::geometry::Family::{self, Boxes, Lines};
use super::sets::CellSet;
use super::sheet::Sheet;
use crate::puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};

pub static TECHNIQUES: [Technique; 34] = [
    technique("full house", Easy, 10, FullHouse),
    technique("hidden single", Easy, 12, HiddenSingle(Boxes)),
    technique("hidden single", Easy, 15, HiddenSingle(Lines)),
    technique("pointing", Medium, 17, SingleAfterLocked(Boxes)).shortcut_below(26),
    technique("claiming", Medium, 19, SingleAfterLocked(Lines)).shortcut_below(28),
    technique("hidden pair", Medium, 20, SingleAfterHidden(2)).shortcut_below(34),
    technique("naked single", Easy, 23, NakedSingle),
    technique("hidden triple", Hard, 25, SingleAfterHidden(3)).shortcut_below(40),
    technique("pointing", Medium, 26, Locked(Boxes)),
    technique("claiming", Medium, 28, Locked(Lines)),
    technique("common peers", Medium, 29, CommonPeers),
    technique("naked pair", Medium, 30, NakedSubset(2)),
    technique("X-wing", Hard, 32, Fish(2)),
    technique("hidden pair", Medium, 34, HiddenSubset(2)),
    technique("naked triple", Hard, 36, NakedSubset(3)),
    technique("swordfish", Hard, 38, Fish(3)),
    technique("hidden triple", Hard, 40, HiddenSubset(3)),
    technique("two strong links", Expert, 40, StrongLinks(2)),
    technique("XY-wing", Hard, 42, SmallWing(2)),
    technique("XYZ-wing", Hard, 44, SmallWing(3)),
    technique("unique loop", Expert, 45, UniqueLoop),
    technique("naked quad", Hard, 50, NakedSubset(4)),
    technique("jellyfish", Hard, 52, Fish(4)),
    technique("hidden quad", Hard, 54, HiddenSubset(4)),
    technique("three strong links", Expert, 54, StrongLinks(3)),
    technique("almost locked set", Expert, 55, LargeWing(3)),
    technique("bivalue grave", Expert, 56, Grave),
    technique("almost locked set", Expert, 62, LargeWing(4)),
    technique("XY-loop", Expert, 65, WingLoop),
    technique("X-chain", Expert, 66, Refutation(Logic::ONE_DIGIT)),
    technique("chain", Expert, 70, Refutation(Logic::CHAIN)),
    technique("Nishio", Expert, 75, Refutation(Logic::NISHIO)),
    technique("forcing chains", Expert, 80, Refutation(Logic::FORCING)),
    technique("forcing net", Expert, 85, Refutation(Logic::NET)),
];

/// All techniques, in the order of the scale.
pub static BY_RATING: [&Technique; TECHNIQUES.len()] = TECHNIQUES.each_ref();

pub struct Technique {
    pub name: &'static str,
    pub tier: Difficulty,
    /// Ten times the rating of its simplest form.
    pub tenths: u32,
    /// The scale rates some techniques lower where they lead straight to a digit, since that takes no pencil marks.
    /// Such a shortcut is of no use once the puzzle has this rating, which the technique has in full.
    pub shortcut_below: Option<u32>,
    method: Method,
}

/// The search behind a technique, with the size of what it looks for.
#[derive(Clone, Copy)]
enum Method {
    FullHouse,
    HiddenSingle(Family),
    NakedSingle,
    SingleAfterLocked(Family),
    SingleAfterHidden(usize),
    Locked(Family),
    CommonPeers,
    NakedSubset(usize),
    HiddenSubset(usize),
    Fish(usize),
    StrongLinks(usize),
    SmallWing(usize),
    LargeWing(usize),
    WingLoop,
    UniqueLoop,
    Grave,
    Refutation(Logic),
}

const fn technique(name: &'static str, tier: Difficulty, tenths: u32, method: Method) -> Technique {
    Technique { name, tier, tenths, shortcut_below: None, method }
}

impl Technique {
    const fn shortcut_below(self, tenths: u32) -> Self {
        Self { shortcut_below: Some(tenths), ..self }
    }

    /// Whether it holds only for a puzzle with one solution.
    pub fn relies_on_uniqueness(&self) -> bool {
        matches!(self.method, UniqueLoop | Grave)
    }

    fn find<C: CellSet>(&self, sheet: &Sheet<C>, out: &mut Findings<C>) {
        match self.method {
            FullHouse => singles::full_house(sheet, out),
            HiddenSingle(family) => singles::hidden(sheet, family, out),
            NakedSingle => singles::naked(sheet, out),
            SingleAfterLocked(family) => singles::after_locked(sheet, family, out),
            SingleAfterHidden(size) => singles::after_hidden(sheet, size, out),
            Locked(family) => subsets::locked(sheet, family, out),
            CommonPeers => subsets::common_peers(sheet, out),
            NakedSubset(size) => subsets::naked(sheet, size, out),
            HiddenSubset(size) => subsets::hidden(sheet, size, out),
            Fish(size) => subsets::fish(sheet, size, out),
            StrongLinks(length) => links::chain(sheet, length, out),
            SmallWing(width) => wings::small(sheet, width, out),
            LargeWing(size) => wings::large(sheet, size, out),
            WingLoop => wings::loops(sheet, out),
            UniqueLoop => uniqueness::loops(sheet, out),
            Grave => uniqueness::grave(sheet, out),
            Refutation(logic) => chains::refute(sheet, logic, out),
        }
    }
}
