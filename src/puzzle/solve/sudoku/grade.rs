//! Grading a sudoku by solving it as a person does: always with the easiest technique that makes progress.

use super::geometry::Geometry;
use super::sheet::Sheet;
use super::techniques::{Solver, TECHNIQUES, Technique};
use crate::puzzle::Difficulty;
use crate::puzzle::solve::Grade;

/// The rating of a puzzle that no technique finishes.
pub const GUESS_TENTHS: u32 = 100;
/// The highest rating of any other. Only the nets of a large grid grow long enough to pass it.
pub const HIGHEST_TENTHS: u32 = GUESS_TENTHS - 1;

/// Grades a puzzle that has one solution.
///
/// The rating takes techniques in the order of its scale, and the difficulty takes them tier by tier. The orders differ
/// in places: the scale has X-wings before hidden pairs, and unique rectangles before quads.
pub fn grade<G: Geometry>(start: Sheet<G>) -> Grade {
    let rated = Attempt::by_rating(start.clone());
    if !rated.solved {
        let techniques = [rated.names(), vec!["guessing"]].concat();
        return Grade { difficulty: Difficulty::Expert, tenths: GUESS_TENTHS, techniques };
    }
    // An attempt that got past every technique of the lower tiers shows that they are not enough.
    let lower_tiers = TECHNIQUES.iter().filter(|technique| technique.tier <= Difficulty::Hard);
    let is_tier_settled =
        rated.difficulty() == Difficulty::Easy || lower_tiers.map(|it| it.tenths).max() < Some(rated.tenths);
    if !is_tier_settled {
        let tiered = Attempt::by_tiers(start, Difficulty::Hard);
        if tiered.solved && tiered.difficulty() < rated.difficulty() {
            return Grade { difficulty: tiered.difficulty(), tenths: rated.tenths, techniques: tiered.names() };
        }
    }
    Grade { difficulty: rated.difficulty(), tenths: rated.tenths, techniques: rated.names() }
}

/// The difficulty that [`grade`] gives, or `None` if that is above `limit`. The lower the limit, the faster.
pub fn difficulty<G: Geometry>(start: Sheet<G>, limit: Difficulty) -> Option<Difficulty> {
    let attempt = Attempt::by_tiers(start, limit.min(Difficulty::Hard));
    let found = if attempt.solved { attempt.difficulty() } else { Difficulty::Expert };
    (found <= limit).then_some(found)
}

/// Whether a puzzle is beyond every technique.
pub fn needs_guess<G: Geometry>(start: Sheet<G>) -> bool {
    !Attempt::by_rating(start).solved
}

/// How far some techniques got.
struct Attempt {
    solved: bool,
    tenths: u32,
    /// In the order that they were tried in.
    used: Vec<&'static Technique>,
}

impl Attempt {
    fn by_rating<G: Geometry>(sheet: Sheet<G>) -> Self {
        Self::new(sheet, &TECHNIQUES.each_ref())
    }

    fn by_tiers<G: Geometry>(sheet: Sheet<G>, limit: Difficulty) -> Self {
        let of_tier = |tier| TECHNIQUES.iter().filter(move |it| it.tier == tier && it.shortcut_below.is_none());
        let order: Vec<_> = Difficulty::ALL.into_iter().filter(|&tier| tier <= limit).flat_map(of_tier).collect();
        Self::new(sheet, &order)
    }

    fn new<G: Geometry>(sheet: Sheet<G>, order: &[&'static Technique]) -> Self {
        let mut solver = Solver::new(sheet, order);
        let mut used = 0u64;
        while let Some(index) = solver.step() {
            used |= 1 << index;
        }
        let used = (0..order.len()).filter(|index| used & 1 << index != 0).map(|index| order[index]).collect();
        Self { solved: solver.sheet.is_solved(), tenths: solver.tenths().min(HIGHEST_TENTHS), used }
    }

    fn difficulty(&self) -> Difficulty {
        self.used.iter().map(|technique| technique.tier).max().unwrap_or(Difficulty::Easy)
    }

    fn names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for technique in &self.used {
            if !names.contains(&technique.name) {
                names.push(technique.name);
            }
        }
        names
    }
}
