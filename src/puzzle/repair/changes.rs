//! The cheapest changes that let line logic solve a picture, by a beam search.
//!
//! Taking the best change again and again gets stuck where no single change helps, and misses pairs that help only
//! together. A beam keeps several sets of changes alive. It starts narrow, which is quick and gives a cost to beat,
//! and is widened while the effort lasts.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{Allowance, Costs};
use crate::puzzle::solve::OutOfSteps;
use crate::puzzle::solve::nonogram::{CellChange, LineLogic};
use crate::puzzle::{Board, Cell};

/// How many sets of changes each pass keeps alive.
const BEAM_WIDTHS: [usize; 6] = [1, 4, 16, 64, 256, 1024];
/// The most changes that are tried on one picture. A large board is repaired from the top down.
const MOST_TRIALS: usize = 2048;
/// The trials that one thread takes at a time. It is fixed, so that the steps do not depend on the threads.
const TRIALS_IN_A_JOB: usize = 512;

/// The cost of each cell past the allowance. Such a repair is never made, but finding one lets the search stop early.
const EXCESS: u64 = 1 << 40;

/// The changed picture, or `None` if no changes were found within the allowance.
pub fn find(picture: &Board, start: Option<&Board>, costs: &Costs, allowance: Allowance) -> Option<Board> {
    let mut search = BeamSearch { picture, start, costs, allowance, best: None, ceiling: u64::MAX, spent: 0 };
    for width in BEAM_WIDTHS {
        if search.pass(width).is_err() {
            break;
        }
    }
    let best = search.best.take().filter(|best| best.cell_count() <= allowance.changes)?;
    Some(search.apply(&best.changes))
}

struct BeamSearch<'a> {
    picture: &'a Board,
    start: Option<&'a Board>,
    costs: &'a Costs,
    allowance: Allowance<'a>,
    /// The cheapest attempt that leaves no doubt.
    best: Option<Attempt>,
    /// What an attempt must cost less than to be of interest.
    ceiling: u64,
    spent: u64,
}

#[derive(Clone, Default)]
struct Attempt {
    /// In the order of their cells.
    changes: Vec<CellChange>,
    cost: u64,
}

/// An attempt of the beam with one more change.
struct Extension {
    parent: usize,
    change: CellChange,
    cost: u64,
    doubt: usize,
}

impl BeamSearch<'_> {
    fn pass(&mut self, width: usize) -> Result<(), OutOfSteps> {
        let mut beam = vec![Attempt::default()];
        for _ in 0..self.allowance.changes.saturating_mul(2).saturating_add(8) {
            let mut extensions = self.extend(&beam)?;
            let mut solved: Vec<_> = extensions.extract_if(.., |extension| extension.doubt == 0).collect();
            solved.sort_by_key(|extension| extension.cost);
            let mut solved = solved.iter().map(|extension| extension.attempt(&beam));
            if let Some(cheapest) = solved.find(|attempt| (self.allowance.accepts)(&self.apply(&attempt.changes))) {
                self.accept(cheapest);
            }
            extensions.retain(|extension| extension.cost + self.costs.least < self.ceiling);
            extensions.sort_by_cached_key(|extension| extension.cost + self.costs.guess(extension.doubt));
            let mut seen = HashSet::new();
            let attempts = extensions.iter().map(|extension| extension.attempt(&beam));
            beam = attempts.filter(|attempt| seen.insert(attempt.changes.clone())).take(width).collect();
            if beam.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Tries each further change that could lead to a cheaper repair.
    fn extend(&mut self, beam: &[Attempt]) -> Result<Vec<Extension>, OutOfSteps> {
        let share = self.steps_left() / beam.len() as u64;
        let try_all = |(parent, attempt)| self.extend_one(parent, attempt, share);
        let outcomes: Result<Vec<_>, _> = beam.par_iter().enumerate().map(try_all).collect();
        let mut all = Vec::new();
        for (extensions, spent) in outcomes? {
            all.extend(extensions);
            self.spent += spent;
        }
        Ok(all)
    }

    /// Also returns the steps that it took.
    fn extend_one(&self, parent: usize, attempt: &Attempt, budget: u64) -> Result<(Vec<Extension>, u64), OutOfSteps> {
        let picture = self.apply(&attempt.changes);
        let logic = LineLogic::new(&picture, self.start, budget)?;
        let trials = self.trials(attempt, &logic);
        let jobs = trials.par_chunks(TRIALS_IN_A_JOB);
        let share = logic.steps_left() / jobs.len().max(1) as u64;
        let outcomes: Result<Vec<_>, _> =
            jobs.map(|job| LineLogic::doubts_if_changed(&picture, self.start, job, share)).collect();

        let (mut extensions, mut spent) = (Vec::new(), budget - logic.steps_left());
        for (job, (doubts, steps_left)) in trials.chunks(TRIALS_IN_A_JOB).zip(outcomes?) {
            for (&change, doubt) in job.iter().zip(doubts) {
                extensions.push(Extension { parent, change, cost: self.cost_with(attempt, change), doubt });
            }
            spent += share - steps_left;
        }
        Ok((extensions, spent))
    }

    /// The changes that are worth a try. One whose row and column are both solved would tell the player nothing new.
    fn trials(&self, attempt: &Attempt, logic: &LineLogic) -> Vec<CellChange> {
        let (width, height) = (self.picture.width(), self.picture.height());
        let (mut is_row_open, mut is_column_open) = (vec![false; height], vec![false; width]);
        for cell in logic.open_cells() {
            (is_row_open[cell / width], is_column_open[cell % width]) = (true, true);
        }
        let changes_of = |cell: usize| {
            let is_given = self.start.is_some_and(|start| start.cells()[cell] != Cell::Empty);
            let is_free = !is_given && attempt.changes.iter().all(|change| change.cells[0] != cell);
            let is_useful = move |&change: &CellChange| is_free && self.cost_with(attempt, change) < self.ceiling;
            self.costs.changes_of(cell).filter(is_useful)
        };
        let in_open_lines =
            (0..width * height).filter(|cell| is_row_open[cell / width] || is_column_open[cell % width]);
        let trials: Vec<_> = in_open_lines.flat_map(changes_of).take(MOST_TRIALS + 1).collect();
        if trials.len() <= MOST_TRIALS {
            return trials;
        }
        logic.open_cells().flat_map(changes_of).take(MOST_TRIALS).collect()
    }

    /// Keeps an attempt that leaves no doubt, without the early changes that later ones have made needless.
    fn accept(&mut self, mut attempt: Attempt) {
        for index in (0..attempt.changes.len()).rev() {
            let mut fewer = attempt.clone();
            let change = fewer.changes.remove(index);
            fewer.cost -= self.cost_with(&fewer, change) - fewer.cost;
            let (picture, budget) = (self.apply(&fewer.changes), self.allowance.budget.saturating_sub(self.spent));
            let Ok(logic) = LineLogic::new(&picture, self.start, budget) else { break };
            self.spent += budget - logic.steps_left();
            if logic.doubt == 0 && (self.allowance.accepts)(&picture) {
                attempt = fewer;
            }
        }
        (self.ceiling, self.best) = (attempt.cost, Some(attempt));
    }

    fn cost_with(&self, attempt: &Attempt, change: CellChange) -> u64 {
        let excess = |cells: usize| EXCESS * cells.saturating_sub(self.allowance.changes) as u64;
        let cells = attempt.cell_count();
        attempt.cost + self.costs.of(change) + excess(cells + change.cells().count()) - excess(cells)
    }

    fn steps_left(&self) -> u64 {
        let Allowance { budget, effort, insists, .. } = self.allowance;
        if insists && self.best.is_none() { budget } else { effort.min(budget) }.saturating_sub(self.spent)
    }

    fn apply(&self, changes: &[CellChange]) -> Board {
        let mut picture = self.picture.clone();
        let width = picture.width();
        for change in changes {
            for cell in change.cells {
                picture.grid_mut()[(cell % width, cell / width)] = change.to;
            }
        }
        picture
    }
}

impl Attempt {
    fn cell_count(&self) -> usize {
        self.changes.iter().flat_map(CellChange::cells).count()
    }
}

impl Extension {
    fn attempt(&self, beam: &[Attempt]) -> Attempt {
        let mut changes = beam[self.parent].changes.clone();
        changes.insert(changes.partition_point(|change| change.cells < self.change.cells), self.change);
        Attempt { changes, cost: self.cost }
    }
}
