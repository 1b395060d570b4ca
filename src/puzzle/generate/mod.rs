//! New sudoku, each with one solution and of a given difficulty.
//!
//! A puzzle depends on its recipe, difficulty and number alone. The solvers are asked only for facts: whether it is
//! unique, and what a tier of techniques can solve. So neither threads nor a faster solver can change it.

mod band;
mod dig;
mod random;
mod recipe;
mod solved;
mod symmetry;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub use band::RatingBand;
pub use random::Random;
use rayon::prelude::*;
pub use recipe::{DatabaseSlot, Grading, Recipe};
#[cfg(test)]
pub use solved::{full_grid, solved_grid};
pub use symmetry::Symmetry;

use crate::base::Result;
use crate::puzzle::{Body, Fingerprint, Sudoku};

/// A sudoku for each slot, none the same as another or as one that is `taken`. `tick` is called as each is made.
///
/// The recipe must [reach](Recipe::check_reach) the difficulty of each slot.
pub fn fill_slots(
    recipe: Recipe,
    slots: &[DatabaseSlot],
    mut taken: HashSet<Fingerprint>,
    tick: impl Fn() + Sync,
) -> Result<Vec<Sudoku>> {
    let first_choice = |&slot: &DatabaseSlot| recipe.first_choice(slot, |_| true).inspect(|_| tick());
    let mut all = slots.par_iter().map(first_choice).collect::<Result<Vec<_>>>()?;
    // Repeats are replaced in order, so that threads have no say in which one gives way.
    let mut take = |sudoku: &Sudoku| taken.insert(Fingerprint::of(&Body::Sudoku(sudoku.clone())));
    for (sudoku, &slot) in all.iter_mut().zip(slots) {
        if !take(sudoku) {
            *sudoku = recipe.first_choice(slot, &mut take)?;
        }
    }
    Ok(all)
}
