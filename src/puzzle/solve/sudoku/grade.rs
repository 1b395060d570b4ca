//! Grading a sudoku by solving it as a person does: always with the easiest technique that makes progress.
//!
//! The same techniques tell what a player of some skill can find, and which ratings each difficulty has.

use std::sync::LazyLock;

use super::geometry::Geometry;
use super::sets::{CellSet, WideSet};
use super::sheet::Sheet;
use super::techniques::{BY_RATING, Solver, TECHNIQUES, Technique};
use crate::puzzle::solve::Grade;
use crate::puzzle::{Difficulty, Houses};

/// The rating of a puzzle that no technique finishes.
pub const GUESS_TENTHS: u32 = 100;
/// The highest rating of any other. Only the nets of a large grid grow long enough to pass it.
const HIGHEST_TENTHS: u32 = GUESS_TENTHS - 1;

pub static CLASSIC: LazyLock<Geometry<u128>> = LazyLock::new(|| Geometry::new(&Houses::CLASSIC));

/// The techniques, ready for any number of puzzles with the same houses.
///
/// Its grids have each cell's digit from 1, or 0 for a blank.
pub enum Grader {
    Classic,
    Other(Box<Geometry<WideSet>>),
}

impl Grader {
    pub fn new(houses: &Houses) -> Self {
        if houses.is_classic() { Self::Classic } else { Self::Other(Box::new(Geometry::new(houses))) }
    }

    /// Grades givens whose only solution is `solution`.
    pub fn grade(&self, givens: &[u8], solution: &[u8]) -> Grade {
        match self {
            Self::Classic => grade(Sheet::new(&CLASSIC, givens, solution)),
            Self::Other(geometry) => grade(Sheet::new(geometry, givens, solution)),
        }
    }

    /// The difficulty that [`grade`](Self::grade) gives, or `None` if that is above `limit`. The lower the limit, the
    /// faster.
    pub fn difficulty(&self, givens: &[u8], solution: &[u8], limit: Difficulty) -> Option<Difficulty> {
        let attempt = self.attempt(givens, solution, &by_tiers(limit.min(Difficulty::Hard)));
        let found = if attempt.solved { attempt.difficulty() } else { Difficulty::Expert };
        (found <= limit).then_some(found)
    }

    /// Whether a puzzle is beyond every technique.
    pub fn needs_guess(&self, givens: &[u8], solution: &[u8]) -> bool {
        !self.attempt(givens, solution, &BY_RATING).solved
    }

    /// Whether some techniques find the digits of these blank `cells`. The givens may have other solutions too.
    pub fn finds(&self, cells: &[usize], givens: &[u8], solution: &[u8], repertoire: &Repertoire) -> bool {
        match self {
            Self::Classic => repertoire.finds(cells, Sheet::new(&CLASSIC, givens, solution)),
            Self::Other(geometry) => repertoire.finds(cells, Sheet::new(geometry, givens, solution)),
        }
    }

    fn attempt(&self, givens: &[u8], solution: &[u8], order: &[&'static Technique]) -> Attempt {
        match self {
            Self::Classic => Attempt::new(Sheet::new(&CLASSIC, givens, solution), order),
            Self::Other(geometry) => Attempt::new(Sheet::new(geometry, givens, solution), order),
        }
    }
}

/// The rating takes techniques in the order of its scale, and the difficulty takes them tier by tier. The orders differ
/// in places: the scale has X-wings before hidden pairs, and unique rectangles before quads.
pub fn grade<C: CellSet>(start: Sheet<C>) -> Grade {
    let rated = Attempt::new(start.clone(), &BY_RATING);
    if !rated.solved {
        let techniques = [rated.names(), vec!["guessing"]].concat();
        return Grade { difficulty: Difficulty::Expert, tenths: GUESS_TENTHS, techniques };
    }
    // An attempt that got past every technique of the lower tiers shows that they are not enough.
    let lower_tiers = TECHNIQUES.iter().filter(|technique| technique.tier <= Difficulty::Hard);
    let is_tier_settled =
        rated.difficulty() == Difficulty::Easy || lower_tiers.map(|it| it.tenths).max() < Some(rated.tenths);
    if !is_tier_settled {
        let tiered = Attempt::new(start, &by_tiers(Difficulty::Hard));
        if tiered.solved && tiered.difficulty() < rated.difficulty() {
            return Grade { difficulty: tiered.difficulty(), tenths: rated.tenths, techniques: tiered.names() };
        }
    }
    Grade { difficulty: rated.difficulty(), tenths: rated.tenths, techniques: rated.names() }
}

/// The techniques up to a tier, tier by tier.
fn by_tiers(limit: Difficulty) -> Vec<&'static Technique> {
    let of_tier = |tier| TECHNIQUES.iter().filter(move |it| it.tier == tier && it.shortcut_below.is_none());
    Difficulty::ALL.into_iter().filter(|&tier| tier <= limit).flat_map(of_tier).collect()
}

/// How far some techniques got.
struct Attempt {
    solved: bool,
    tenths: u32,
    /// In the order that they were tried in.
    used: Vec<&'static Technique>,
}

impl Attempt {
    fn new<C: CellSet>(sheet: Sheet<C>, order: &[&'static Technique]) -> Self {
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
        let is_useful = |technique: &&Technique| {
            let is_needless = technique.shortcut_below.is_some_and(|in_full| in_full <= most_tenths);
            let is_known = technique.tier <= tier && technique.tenths <= most_tenths;
            is_known && !is_needless && !technique.relies_on_uniqueness()
        };
        Self { techniques: TECHNIQUES.iter().filter(is_useful).collect(), most_tenths }
    }

    fn finds<C: CellSet>(&self, cells: &[usize], sheet: Sheet<C>) -> bool {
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
