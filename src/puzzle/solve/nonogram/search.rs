//! Search that learns from its dead ends, as a SAT solver does, with line logic in place of clauses.
//!
//! Plain backtracking solves one corner of a picture again for every failure in another. Here each contradiction is
//! traced to the few cells that caused it, and that combination is never tried again.

use super::agenda::Agenda;
use super::field::{Candidates, Cause, Narrowing, Stop};
use super::line::{ColorSet, EMPTY, color_of};
use super::nogoods::{Exclusion, Nogood, Nogoods};
use crate::puzzle::Board;
use crate::puzzle::solve::OutOfSteps;

pub struct LearningSearch<'a> {
    field: &'a mut Candidates,
    nogoods: Nogoods,
    agenda: Agenda,
    /// For each cell, the colour to try first: the one it last had.
    preferred: Vec<ColorSet>,
    /// Where in the trail each assumption stands. The changes from one to the next are a level.
    assumptions: Vec<usize>,
    /// How much of the trail the nogoods have seen.
    propagated: usize,
    /// For each change in the trail, the lost colours that the contradiction under analysis is blamed on.
    blamed: Vec<ColorSet>,
    dead_ends: u64,
    restarts: u64,
    next_restart: u64,
}

/// Dead ends in the shortest run between two restarts. Unit tests have tiny puzzles, which must restart too.
const RESTART_UNIT: u64 = if cfg!(test) { 2 } else { 256 };

impl<'a> LearningSearch<'a> {
    /// Starts from a field that line logic is done with. With a `known` solution, that is the first to be found.
    pub fn new(field: &'a mut Candidates, known: Option<&Board>) -> Self {
        let cells = field.cells().len();
        let mut agenda = Agenda::new(cells);
        for cell in field.open_cells() {
            agenda.insert(cell);
        }
        Self {
            nogoods: Nogoods::new(cells),
            agenda,
            preferred: known.map_or(vec![EMPTY; cells], |known| known.cells().iter().copied().map(color_of).collect()),
            assumptions: Vec::new(),
            propagated: 0,
            blamed: Vec::new(),
            dead_ends: 0,
            restarts: 0,
            next_restart: RESTART_UNIT,
            field,
        }
    }

    /// A solution that has not been returned before.
    pub fn next_solution(&mut self) -> Result<Option<Board>, OutOfSteps> {
        loop {
            match self.propagate() {
                Err(Stop::OutOfSteps) => return Err(OutOfSteps),
                Err(Stop::Contradiction(_)) if self.assumptions.is_empty() => return Ok(None),
                Err(Stop::Contradiction(cause)) => self.learn_from(cause),
                Ok(()) if self.assumptions.is_empty() && self.nogoods.is_full() => self.nogoods.forget(self.field),
                Ok(()) if self.dead_ends >= self.next_restart || self.nogoods.is_full() => self.restart(),
                Ok(()) if self.assume() => {}
                Ok(()) => return Ok(Some(self.field.board())),
            }
        }
    }

    /// Rules out the solution just found. False if it took no assumption, so that there is no other.
    pub fn reject_solution(&mut self) -> bool {
        let assumed = self.assumptions.iter().rev().map(|&place| self.field.trail()[place]);
        let exclusions: Vec<_> = assumed.map(|change| Exclusion { cell: change.cell, colors: change.lost }).collect();
        let Some(level) = exclusions.len().checked_sub(1) else { return false };
        self.back_to(level);
        self.nogoods.learn(Nogood { exclusions, glue: 0 }, self.field);
        true
    }

    fn propagate(&mut self) -> Result<(), Stop> {
        loop {
            while let Some(&Narrowing { cell, lost, .. }) = self.field.trail().get(self.propagated) {
                self.propagated += 1;
                self.nogoods.propagate(cell, lost, self.field)?;
            }
            if self.assumptions.is_empty() {
                self.field.commit();
                self.propagated = 0;
            }
            if !self.field.solve_next_line()? {
                return Ok(());
            }
        }
    }

    /// Gives an open cell a colour. False if none is open.
    fn assume(&mut self) -> bool {
        let Some(cell) = std::iter::from_fn(|| self.agenda.pop()).find(|&cell| self.field.is_open(cell)) else {
            return false;
        };
        let colors = self.field.cells()[cell];
        let choices = if colors & self.preferred[cell] == 0 { colors } else { colors & self.preferred[cell] };
        self.assumptions.push(self.field.trail().len());
        self.field.restrict(cell, 1 << choices.trailing_zeros(), Cause::Assumption);
        true
    }

    /// Keeps the first `level` assumptions.
    fn back_to(&mut self, level: usize) {
        let Some(&length) = self.assumptions.get(level) else { return };
        for change in &self.field.trail()[length..] {
            let cell = change.cell as usize;
            self.preferred[cell] = self.field.cells()[cell];
            self.agenda.insert(cell);
        }
        self.field.spend(4 * (self.field.trail().len() - length));
        self.field.undo_to(length);
        self.assumptions.truncate(level);
        self.propagated = length;
    }

    /// Drops every assumption, after runs whose lengths follow Luby's sequence: 1 1 2 1 1 2 4 ...
    fn restart(&mut self) {
        self.restarts += 1;
        let mut index = self.restarts;
        while !(index + 1).is_power_of_two() {
            index -= (1 << index.ilog2()) - 1;
        }
        self.next_restart = self.dead_ends + RESTART_UNIT * index.div_ceil(2);
        self.back_to(0);
    }

    /// Replaces the changes behind a contradiction by their causes, until just one is of the latest level. That one
    /// cannot stand with the others, so the search goes back to the latest of those and denies it.
    fn learn_from(&mut self, contradiction: Cause) {
        let mut place = self.field.trail().len();
        let level_start = self.assumptions[self.assumptions.len() - 1];
        self.blamed.resize(self.blamed.len().max(place), 0);
        let mut culprits = Vec::new();
        self.blame(contradiction, place, &mut culprits);
        loop {
            culprits.sort_unstable();
            if !matches!(culprits[..], [.., second, _] if second >= level_start) {
                break;
            }
            place = culprits.pop().expect("there are two");
            self.blame(self.field.trail()[place].cause, place, &mut culprits);
            self.blamed[place] = 0;
        }
        let level_of = |place: &usize| self.assumptions.partition_point(|start| start <= place);
        let mut levels: Vec<_> = culprits.iter().rev().map(level_of).collect();
        levels.dedup();
        let exclusions = culprits.iter().rev().map(|&place| Exclusion {
            cell: self.field.trail()[place].cell,
            colors: std::mem::take(&mut self.blamed[place]),
        });
        let nogood = Nogood { exclusions: exclusions.collect(), glue: levels.len() };
        self.back_to(levels.get(1).copied().unwrap_or(0));
        self.nogoods.learn(nogood, self.field);
        self.agenda.decay();
        self.dead_ends += 1;
    }

    /// Adds to `culprits` the earlier changes that let `cause` make the one at `place`, or a contradiction if that is
    /// the end of the trail.
    fn blame(&mut self, cause: Cause, place: usize, culprits: &mut Vec<usize>) {
        let reasons = match cause {
            Cause::Assumption => unreachable!("an assumption is the earliest change of its level"),
            Cause::Line(line) => self.reasons_in_line(line as usize, place),
            // A nogood makes a change by refuting its first exclusion.
            Cause::Nogood(nogood) => {
                self.nogoods.exclusions(nogood)[usize::from(place < self.field.trail().len())..].to_vec()
            }
        };
        self.field.spend(2 * reasons.len() + culprits.len());
        for Exclusion { cell, colors } in reasons {
            for (earlier, lost) in self.field.history(cell as usize).filter(|&(_, lost)| lost & colors != 0) {
                if self.blamed[earlier] == 0 {
                    culprits.push(earlier);
                    self.agenda.bump(cell as usize);
                }
                self.blamed[earlier] |= lost & colors;
            }
        }
    }

    fn reasons_in_line(&mut self, line: usize, place: usize) -> Vec<Exclusion> {
        let changed = self.field.trail().get(place).map(|change| change.cell as usize);
        let then_and_suspects = |cell: usize| {
            if changed == Some(cell) {
                return (self.blamed[place], self.blamed[place]);
            }
            // What is blamed already costs nothing to use again, so it is no suspect.
            let now = self.field.cells()[cell];
            let (mut then, mut suspects) = (now, now);
            for (at, lost) in self.field.history(cell) {
                if at < place {
                    suspects |= lost & !self.blamed[at];
                } else {
                    then |= lost;
                    suspects |= lost;
                }
            }
            (then, suspects)
        };
        let (then, mut guilty): (Vec<_>, Vec<_>) = self.field.cells_of(line).map(then_and_suspects).unzip();
        self.field.blame(line, &then, &mut guilty);
        let cells = self.field.cells_of(line).zip(guilty).filter(|&(_, colors)| colors != 0);
        cells.map(|(cell, colors)| Exclusion { cell: cell as u32, colors }).collect()
    }
}
