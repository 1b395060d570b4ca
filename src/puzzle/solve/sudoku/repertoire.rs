//! What a player of some skill can find, and which ratings each difficulty has.

use super::geometry::Geometry;
use super::grade::HIGHEST_TENTHS;
use super::sheet::Sheet;
use super::techniques::{Solver, TECHNIQUES, Technique};
use crate::puzzle::Difficulty;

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
