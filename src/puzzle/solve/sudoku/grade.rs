//! Grading a sudoku by solving it as a person does: always with the easiest technique that makes progress.
//!
//! The same techniques tell what a player of some skill can find, and which ratings each difficulty has.

use super::geometry::Geometry;
use super::sheet::Sheet;
use super::techniques::{Solver, TECHNIQUES, Technique};
use crate::puzzle::Difficulty;
use crate::puzzle::solve::Grade;

/// The rating of a puzzle that no technique finishes.
pub const GUESS_TENTHS: u32 = 100;
/// The highest rating of any other. Only the nets of a large grid grow long enough to pass it.
const HIGHEST_TENTHS: u32 = GUESS_TENTHS - 1;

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

/// Below this rating each technique has one form. From here on, longer forms fill the gaps between techniques.
const FIRST_VARYING_TENTHS: u32 = 40;

/// The techniques up to a tier and a rating. None takes it for granted that there is one solution, so what they find
/// is so in every solution.
pub struct Repertoire {
    techniques: Vec<&'static Technique>,
    most_tenths: u32,
}

impl Repertoire {
    /// What it takes to make puzzles of a tier that rate up to `tenths`.
    pub fn new(tier: Difficulty, tenths: u32) -> Self {
        // A rating such as an Easy 1.7 is that of a harder technique, which spares a dearer one of the tier.
        let allowed = TECHNIQUES.iter().filter(|technique| technique.tier <= tier);
        let most_tenths = match tier {
            Difficulty::Expert => tenths,
            _ => allowed.map(|technique| technique.tenths).find(|&own| own >= tenths).unwrap_or(tenths),
        };
        let mut techniques = Vec::new();
        for technique in &TECHNIQUES {
            let is_needless = technique.shortcut_below.is_some_and(|in_full| in_full <= most_tenths);
            let is_known = technique.tier <= tier && technique.tenths <= most_tenths;
            if is_known && !is_needless && !technique.relies_on_uniqueness() {
                techniques.push(technique);
            }
        }
        Self { techniques, most_tenths }
    }

    pub(super) fn finds<G: Geometry>(&self, cells: &[usize], sheet: Sheet<G>) -> bool {
        let mut solver = Solver::new(sheet, &self.techniques);
        while cells.iter().any(|&cell| solver.sheet.candidates(cell) != 0) {
            if solver.step().is_none() || solver.tenths() > self.most_tenths {
                return false;
            }
        }
        true
    }
}

/// Ten times the rating of each technique of a tier, in order.
pub fn technique_ratings(tier: Difficulty) -> Vec<u32> {
    TECHNIQUES.iter().filter(|technique| technique.tier == tier).map(|technique| technique.tenths).collect()
}

/// Ten times each rating that a puzzle of this tier can have, in order.
///
/// A puzzle is rated by its cheapest way through, which may use techniques of any tier. So it rates no lower than the
/// cheapest technique of its own tier, and no higher than the dearest.
pub fn possible_ratings(tier: Difficulty) -> Vec<u32> {
    let own = technique_ratings(tier);
    let highest = if tier == Difficulty::Expert { HIGHEST_TENTHS } else { own[own.len() - 1] };
    let is_possible = |&tenths: &u32| tenths >= FIRST_VARYING_TENTHS || TECHNIQUES.iter().any(|it| it.tenths == tenths);
    (own[0]..=highest).filter(is_possible).collect()
}
