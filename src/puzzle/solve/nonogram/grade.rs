//! How hard a nonogram is for a person: how much line logic it takes, and how much probing where that ends.

use super::field::{Candidates, Cause, Stop};
use super::line::{ColorSet, color_of};
use crate::puzzle::solve::{DEFAULT_BUDGET, Grade};
use crate::puzzle::{Board, Clues, Difficulty};

/// The most sweeps of an Easy puzzle.
const EASY_SWEEPS: usize = 8;

/// Grades clues whose only solution that keeps `start` is `solution`.
pub fn grade(clues: &Clues, start: Option<&Board>, solution: &Board) -> Grade {
    // The caller's budget is for the verdict. A grade must not depend on it.
    let mut field = Candidates::new(clues, start, clues.ink_count(), u64::MAX);
    let sweeps = field.sweep().unwrap_or(0);
    let open = field.open_cells().count();
    field.steps_left = DEFAULT_BUDGET / 2;
    let (difficulty, tenths, techniques) = if open == 0 {
        let difficulty = if sweeps <= EASY_SWEEPS { Difficulty::Easy } else { Difficulty::Medium };
        (difficulty, (10 + per_doubling(5, sweeps)).min(49), 1)
    } else if let Some(probes) = probe(&mut field, solution) {
        (Difficulty::Hard, (50 + per_doubling(3, probes)).min(79), 2)
    } else {
        (Difficulty::Expert, (80 + per_doubling(1, field.open_cells().count())).min(100), 3)
    };
    Grade { difficulty, tenths, techniques: ["line logic", "probing", "search"][..techniques].to_vec() }
}

/// `amount * log2(count)`, rounded down. It is in integers because platforms round logarithms differently.
fn per_doubling(amount: u32, count: usize) -> u32 {
    (count.max(1) as u128).saturating_pow(amount).ilog2()
}

/// Finishes a field by ruling out colours that line logic follows to a contradiction. Returns how many that took.
///
/// Only wrong colours can be ruled out, so knowing the solution saves trying the others.
fn probe(field: &mut Candidates, solution: &Board) -> Option<usize> {
    let mut probes = 0;
    loop {
        let (open, before): (Vec<_>, _) = (field.open_cells().collect(), probes);
        if open.is_empty() {
            return Some(probes);
        }
        for cell in open {
            let wrong = field.cells()[cell] & !color_of(solution.cells()[cell]);
            for color in (0..=wrong.checked_ilog2().unwrap_or(0)).map(|bit| wrong & 1 << bit) {
                if field.cells()[cell] & color != 0 && is_contradictory(field, cell, color)? {
                    field.restrict(cell, !color, Cause::Assumption);
                    field.sweep().ok()?;
                    probes += 1;
                }
            }
        }
        if probes == before {
            return None;
        }
    }
}

/// `None` if the steps run out first.
fn is_contradictory(field: &mut Candidates, cell: usize, color: ColorSet) -> Option<bool> {
    field.restrict(cell, color, Cause::Assumption);
    let outcome = field.propagate();
    field.undo_to(0);
    match outcome {
        Ok(()) => Some(false),
        Err(Stop::Contradiction(_)) => Some(true),
        Err(Stop::OutOfSteps) => None,
    }
}
