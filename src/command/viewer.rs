//! From a level to the view of it that a command is to draw.

use std::path::{Path, PathBuf};

use super::inputs::Inputs;
use crate::base::{Observer, Result};
use crate::project::levels::saves::Saves;
use crate::project::levels::{Batch, Level};
use crate::puzzle::{Body, Progress};
use crate::render::draw::Style;
use crate::render::picture::View;
use crate::render::resolve::{self, State};

/// Which moment of the game to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Moment {
    /// The start on a board. In a thumbnail, a nonogram's solution or a sudoku's givens.
    #[default]
    Usual,
    /// The solution.
    Solution,
    /// A player's state: a save file, or in place of its path a progress string or a sudoku's save string.
    Progress(PathBuf),
}

pub(super) struct Viewer {
    pub style: Style,
    saves: Option<Saves>,
    wants_solution: bool,
    /// Whether the run sees every level, so that a saved board without one is worth a word.
    has_all_levels: bool,
    budget: u64,
}

impl Viewer {
    /// Reads the levels and the saves, and tells whose each save is. A search passes over `skip`.
    pub fn open<'a>(
        inputs: &Inputs,
        moment: &Moment,
        style: Style,
        skip: impl IntoIterator<Item = &'a Path>,
        observer: &dyn Observer,
    ) -> Result<(Self, Batch)> {
        let (mut project, files) = inputs.project()?;
        let saves = match moment {
            Moment::Progress(argument) => Some(Saves::from_argument(argument, &project.search.declarations)?),
            Moment::Usual | Moment::Solution => None,
        };
        let (wants_solution, has_all_levels) = (matches!(moment, Moment::Solution), inputs.ids.is_empty());
        let mut viewer = Self { style, saves, wants_solution, has_all_levels, budget: inputs.budget() };
        project.search.skip.extend(skip.into_iter().map(Path::to_owned).chain(viewer.files().map(Path::to_owned)));
        let mut batch = project.read(files, observer);
        viewer.saves.as_mut().map(|saves| saves.match_with(&batch.levels, &inputs.ids)).transpose()?;
        batch.choose(&inputs.ids);
        Ok((viewer, batch))
    }

    /// The level at the moment that was asked for, or else in the `usual` state.
    pub fn view(&self, level: &Level, usual: State) -> Result<View> {
        let view = |state: State| self.view_in(level, state);
        match &self.saves {
            Some(saves) => saves.with_state(level, view),
            None if self.wants_solution => view(State::Solved),
            None => match own_marks(level).filter(|_| matches!(usual, State::Start)) {
                Some(marked) => view(State::Progress(&marked)),
                None => view(usual),
            },
        }
    }

    pub fn view_in(&self, level: &Level, state: State) -> Result<View> {
        let view = resolve::view(&level.puzzle.body, state, &self.style, self.budget);
        // All that can go wrong with a solution is the solver's verdict.
        let is_solved_here = matches!(state, State::Solved) && !level.puzzle.body.has_solution();
        view.map_err(|error| if is_solved_here { level.with_unread_fields(error) } else { error })
    }

    /// The theme and save files, which are neither puzzles nor to be overwritten.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.style.theme.files.iter().map(PathBuf::as_path).chain(self.saves.iter().map(Saves::file))
    }

    /// After a run: the saves that were not drawn.
    pub fn report_leftovers(&self, observer: &dyn Observer) {
        for leftover in self.saves.iter().flat_map(|saves| saves.leftovers(self.has_all_levels)) {
            observer.report(leftover);
        }
    }
}

/// The start of a sudoku that its file gives with pencil marks, as a pencil-mark grid does.
fn own_marks(level: &Level) -> Option<Progress> {
    let (Body::Sudoku(sudoku), Some(save)) = (&level.puzzle.body, &level.trace.state) else { return None };
    (save.digits() == sudoku.givens()).then(|| Progress::Sudoku((**save).clone()))
}
