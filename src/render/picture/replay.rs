//! A move log as a sequence of states.

use super::View;
use crate::base::{Diagnostic, Grid, Result, plural};
use crate::puzzle::history::{CellStates, History, LogEntry, Rules};
use crate::puzzle::{Board, SudokuGrid, SudokuSave};

/// A move log that has been played through on its puzzle once, so that every step is known to apply.
pub struct Playback<'a> {
    start: &'a View,
    start_states: CellStates,
    rules: Rules,
    steps: &'a [LogEntry],
}

impl<'a> Playback<'a> {
    /// An error about a step has that step's position.
    pub fn new(start: &'a View, steps: &'a [LogEntry]) -> Result<Self> {
        let rules = match start {
            View::Nonogram { cells, palette } => {
                let highest_state = palette.by_state().len() as u8 - 1;
                Rules { givens: cells.grid().map(|_| false), highest_state }
            }
            View::Sudoku { houses, givens, .. } => {
                let givens = Grid::new(houses.side(), givens.digits().iter().map(|&digit| digit != 0).collect());
                Rules { givens, highest_state: houses.side() as u8 }
            }
            View::Art(_) => return Err(Diagnostic::error("the picture is no puzzle, so it cannot be played")),
        };
        let start_states = CellStates::of(&start.progress().expect("only art has no progress"));
        let mut history = History::new(start_states.clone(), rules.clone());
        for (number, LogEntry { action, position }) in (1..).zip(steps) {
            history.apply(action).map_err(|error| error.about(format!("move {number}")).at(*position))?;
        }
        Ok(Self { start, start_states, rules, steps })
    }

    /// The state after `count` entries of the log.
    pub fn after(&self, count: usize) -> Result<View> {
        if count > self.steps.len() {
            let length = plural(self.steps.len(), "step");
            return Err(Diagnostic::error(format!("there is no step {count}, since the log has {length}")));
        }
        Ok(self.views(vec![count]).next().expect("there is a view for each count"))
    }

    /// The start and the state after each entry, thinned out evenly to at most `most_frames`. One frame is the start.
    pub fn time_lapse(&self, most_frames: u32) -> impl ExactSizeIterator<Item = View> {
        let length = self.steps.len() as u64;
        let gaps = length.min(u64::from(most_frames) - 1);
        self.views((0..=gaps).map(|frame| (frame * length / gaps.max(1)) as usize).collect())
    }

    /// `counts` ascend.
    fn views(&self, counts: Vec<usize>) -> impl ExactSizeIterator<Item = View> {
        let mut history = History::new(self.start_states.clone(), self.rules.clone());
        let mut played = 0;
        counts.into_iter().map(move |count| {
            for step in &self.steps[played..count] {
                history.apply(&step.action).expect("the log has been played through");
            }
            played = count;
            self.view(history.cells())
        })
    }

    fn view(&self, CellStates { states, marks }: &CellStates) -> View {
        let mut view = self.start.clone();
        match &mut view {
            View::Nonogram { cells, .. } => *cells = Board::of_states(states),
            View::Sudoku { save, .. } => {
                let marks = marks.as_ref().expect("a sudoku has pencil marks");
                *save = SudokuSave::new(SudokuGrid::new(states.values()), marks.values().to_vec());
            }
            View::Art(_) => {}
        }
        view
    }
}
