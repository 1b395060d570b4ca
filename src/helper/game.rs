//! One level being played: its moves, and what they have achieved.

use std::collections::HashSet;

use super::entry::PackedLevel;
use crate::base::{Color, Diagnostic, Grid, Result};
use crate::puzzle::feedback::{auto_cross, line_feedback};
use crate::puzzle::history::{CellStates, History, MarkMove, Move, MoveAction, Rules};
use crate::puzzle::{Block, Board, Cell, Clues, Houses, SudokuGrid, SudokuSave};
use crate::render::picture::View;
use crate::render::resolve::State;

/// A level that is being played, from [`Pack::game`](crate::Pack::game).
///
/// A move returns whether it changed anything. `x` and `y` count from 0 at the top left. The value of a cell is a
/// state as in a save, or a sudoku's digit, and 0 clears it.
#[derive(Clone, Debug)]
pub struct Game {
    /// Whether a move also crosses out the empty cells of each row and column that matches its clue.
    pub auto_cross: bool,
    level: PackedLevel,
    error: Option<Diagnostic>,
    goal: Goal,
    start: Grid<u8>,
    /// How many cells the solution fills.
    filled_when_solved: usize,
    now: CellStates,
    history: History,
    log: Vec<MoveAction>,
    /// For each move its entries in the log. With its automatic crosses it has two.
    done: Vec<usize>,
    undone: Vec<usize>,
}

#[derive(Clone, Debug)]
enum Goal {
    Nonogram(Clues),
    Sudoku(Houses),
}

impl Game {
    pub(super) fn new(level: &PackedLevel, save: &str, fingerprint: &str) -> Result<Self> {
        let body = level.puzzle()?;
        let (start, solved) = (level.view(&body, State::Start)?, level.view(&body, State::Solved)?);
        let (goal, highest_state) = match &solved {
            View::Nonogram { cells, palette } => (Goal::Nonogram(Clues::of(cells)), palette.by_state().len() - 1),
            View::Sudoku { houses, .. } => (Goal::Sudoku(houses.clone()), houses.side()),
            View::Art(_) => return Err(level.damaged()),
        };
        let saved = match save {
            "" => Ok(start.clone()),
            _ if !fingerprint.is_empty() && fingerprint != level.fingerprint => {
                Err(Diagnostic::error("the level has changed since the save"))
            }
            _ => level.view_of_save(&body, save),
        };
        let (mut now, start) = (cell_states(saved.as_ref().unwrap_or(&start)), cell_states(&start).states);
        // An update may have given a nonogram its start since the save.
        let given_or_saved = |x, y| if start[(x, y)] == 0 { now.states[(x, y)] } else { start[(x, y)] };
        now.states = Grid::from_fn(start.width(), start.height(), given_or_saved);
        let rules = Rules { givens: start.map(|&state| state != 0), highest_state: highest_state as u8 };
        Ok(Self {
            auto_cross: false,
            level: level.clone(),
            error: saved.err(),
            filled_when_solved: goal.filled(&cell_states(&solved).states),
            goal,
            start,
            history: History::new(now.clone(), rules),
            now,
            log: Vec::new(),
            done: Vec::new(),
            undone: Vec::new(),
        })
    }

    /// The level.
    pub fn level(&self) -> &PackedLevel {
        &self.level
    }

    /// Why the save was refused and the game is new.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.as_ref()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.start.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.start.height()
    }

    /// The value of each cell, row by row.
    pub fn cells(&self) -> &[u8] {
        self.now.states.values()
    }

    /// A sudoku's pencil marks in each cell, with bit 0 for the digit 1.
    pub fn marks(&self) -> &[u16] {
        self.now.marks.as_ref().map_or(&[], Grid::values)
    }

    /// The cells that the player is given, and 0 for the others.
    pub fn start(&self) -> &[u8] {
        self.start.values()
    }

    /// Whether the player is given this cell.
    pub fn is_given(&self, x: usize, y: usize) -> bool {
        self.is_on_board((x, y)) && self.start[(x, y)] != 0
    }

    /// The colour of each state. A sudoku's are blank, given and entered.
    pub fn palette(&self) -> Vec<Color> {
        self.level.colors().unwrap_or_default()
    }

    /// Each cell's box or region in a sudoku, from 0.
    pub fn regions(&self) -> Vec<usize> {
        let Goal::Sudoku(houses) = &self.goal else { return Vec::new() };
        houses.region_of_each_cell()
    }

    /// A nonogram's clues from the top down. An empty line has no numbers.
    pub fn row_clues(&self) -> &[Vec<Block>] {
        if let Goal::Nonogram(clues) = &self.goal { clues.rows() } else { &[] }
    }

    /// The same from left to right.
    pub fn column_clues(&self) -> &[Vec<Block>] {
        if let Goal::Nonogram(clues) = &self.goal { clues.columns() } else { &[] }
    }

    /// For each number of a row's clue, whether it is done.
    pub fn row_done(&self, y: usize) -> Vec<bool> {
        let line = || Vec::from_iter((0..self.width()).map(|x| cell(self.now.states[(x, y)])));
        self.row_clues().get(y).map(|clue| line_feedback(clue, &line())).unwrap_or_default()
    }

    /// The same for a column.
    pub fn column_done(&self, x: usize) -> Vec<bool> {
        let line = || Vec::from_iter((0..self.height()).map(|y| cell(self.now.states[(x, y)])));
        self.column_clues().get(x).map(|clue| line_feedback(clue, &line())).unwrap_or_default()
    }

    /// The indexes in [`cells`](Self::cells) of a sudoku's digits that break a rule.
    pub fn conflicts(&self) -> Vec<usize> {
        if let Goal::Sudoku(houses) = &self.goal {
            houses.conflicts(&SudokuGrid::new(self.cells()))
        } else {
            Vec::new()
        }
    }

    /// Whether the board keeps every rule and clue. Crosses do not matter.
    pub fn is_solved(&self) -> bool {
        match &self.goal {
            Goal::Nonogram(clues) => clues.check_picture(&self.board()).is_ok(),
            Goal::Sudoku(_) => !self.cells().contains(&0) && self.conflicts().is_empty(),
        }
    }

    /// The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is solved.
    pub fn completion(&self) -> f64 {
        let given = self.goal.filled(&self.start);
        let (filled, all) = (self.goal.filled(&self.now.states) - given, self.filled_when_solved.saturating_sub(given));
        if self.is_solved() { 1.0 } else { filled.min(all.saturating_sub(1)) as f64 / all.max(1) as f64 }
    }

    /// The string to store.
    pub fn save(&self) -> String {
        match self.goal {
            Goal::Nonogram(_) => self.board().to_string(),
            Goal::Sudoku(_) => SudokuSave::new(SudokuGrid::new(self.cells()), self.marks().to_vec()).to_string(),
        }
    }

    /// The moves since the game was opened, as JSON for `thumbgen replay`.
    pub fn move_log(&self) -> String {
        format!(r#"{{"moves":[{}]}}"#, self.log.iter().map(log_entry).collect::<Vec<_>>().join(","))
    }

    /// Gives one cell a value.
    pub fn set(&mut self, x: usize, y: usize, value: u8) -> bool {
        self.stroke(&[(x, y)], value)
    }

    /// A drag as one move. It changes the cells that are in the same state as its first, and passes over the others.
    /// If any is off the board or a given, the move is refused.
    pub fn stroke(&mut self, places: &[(usize, usize)], value: u8) -> bool {
        let Some(&first) = places.first().filter(|_| places.iter().all(|&place| self.is_free(place))) else {
            return false;
        };
        let from = self.now.states[first];
        if from == value || !self.change(from, value, places.iter().copied()) {
            return false;
        }
        let mut entries = 1;
        if self.auto_cross
            && [from, value].into_iter().any(|state| cell(state).ink().is_some())
            && let Ok(crossed) = auto_cross(&self.board(), self.row_clues(), self.column_clues())
        {
            let places = crossed.grid().places().filter(|&place| crossed.grid()[place] == Cell::Crossed);
            entries += usize::from(self.change(Cell::Empty.state(), Cell::Crossed.state(), places));
        }
        self.finish_move(entries)
    }

    /// Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.
    pub fn toggle_mark(&mut self, x: usize, y: usize, digit: u8) -> bool {
        let Some(marks) = self.now.marks.as_ref().filter(|_| self.is_free((x, y))) else { return false };
        let is_removal = (1..=16).contains(&digit) && marks[(x, y)] >> (digit - 1) & 1 == 1;
        let change = MarkMove { digits: vec![digit], is_removal, cells: vec![(x as i64, y as i64)] };
        self.apply(MoveAction::Mark(change)) && self.finish_move(1)
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Whether there is a move to make again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back one move.
    pub fn undo(&mut self) -> bool {
        let Some(entries) = self.done.pop() else { return false };
        self.undone.push(entries);
        self.apply(MoveAction::Undo(entries))
    }

    /// Makes the last move that was taken back again.
    pub fn redo(&mut self) -> bool {
        let Some(entries) = self.undone.pop() else { return false };
        self.done.push(entries);
        self.apply(MoveAction::Redo(entries))
    }

    /// Changes those of `places` that are in the state `from`.
    fn change(&mut self, from: u8, to: u8, places: impl Iterator<Item = (usize, usize)>) -> bool {
        let mut seen = HashSet::new();
        let places = places.filter(|&place| self.now.states[place] == from && seen.insert(place));
        let cells: Vec<_> = places.map(|(x, y)| (x as i64, y as i64)).collect();
        !cells.is_empty() && self.apply(MoveAction::Move(Move { from, to, cells }))
    }

    fn apply(&mut self, action: MoveAction) -> bool {
        let is_allowed = self.history.apply(&action).is_ok();
        if is_allowed {
            self.now.clone_from(self.history.cells());
            self.log.push(action);
        }
        is_allowed
    }

    fn finish_move(&mut self, entries: usize) -> bool {
        self.done.push(entries);
        self.undone.clear();
        true
    }

    fn board(&self) -> Board {
        Board::from_grid(self.now.states.map(|&state| cell(state)))
    }

    fn is_on_board(&self, (x, y): (usize, usize)) -> bool {
        x < self.width() && y < self.height()
    }

    fn is_free(&self, place: (usize, usize)) -> bool {
        self.is_on_board(place) && self.start[place] == 0
    }
}

impl Goal {
    fn filled(&self, states: &Grid<u8>) -> usize {
        let is_filled = |&&state: &&u8| state != 0 && (matches!(self, Self::Sudoku(_)) || cell(state) != Cell::Crossed);
        states.values().iter().filter(is_filled).count()
    }
}

fn cell(state: u8) -> Cell {
    Cell::from_state(state).unwrap_or(Cell::Empty)
}

fn cell_states(view: &View) -> CellStates {
    CellStates::of(&view.progress().expect("a level that can be played is no art"))
}

fn log_entry(action: &MoveAction) -> String {
    let list =
        |cells: &[(i64, i64)]| Vec::from_iter(cells.iter().map(|(x, y)| format!(r#"{{"x":{x},"y":{y}}}"#))).join(",");
    match action {
        MoveAction::Move(Move { from, to, cells }) => {
            format!(r#"{{"from":{from},"to":{to},"cells":[{}]}}"#, list(cells))
        }
        MoveAction::Mark(MarkMove { digits, is_removal, cells }) => {
            format!(r#"{{"{}":{},"cells":[{}]}}"#, if *is_removal { "unmark" } else { "mark" }, digits[0], list(cells))
        }
        MoveAction::Undo(count) => format!(r#"{{"undo":{count}}}"#),
        MoveAction::Redo(count) => format!(r#"{{"redo":{count}}}"#),
    }
}
