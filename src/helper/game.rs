//! One level being played: its moves, and what they have achieved.

use std::collections::HashSet;

use super::entry::PackedLevel;
use crate::base::{Color, Diagnostic, Grid, Result};
use crate::puzzle::feedback::{auto_cross, line_feedback};
use crate::puzzle::history::{CellStates, History, MarkMove, Move, MoveAction, Rules};
use crate::puzzle::solve::hint::{self, Answer, Goal, Hint};
use crate::puzzle::{Block, Board, Cell, SudokuGrid, SudokuSave};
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
    /// Whether a sudoku's digit also rubs out that pencil mark in its row, column, region and diagonal.
    pub auto_unmark: bool,
    level: PackedLevel,
    error: Option<Diagnostic>,
    answer: Answer,
    start: Grid<u8>,
    now: CellStates,
    history: History,
    log: Vec<MoveAction>,
    /// For each move, how many entries it has in the log.
    done: Vec<usize>,
    undone: Vec<usize>,
}

impl Game {
    pub(super) fn new(level: &PackedLevel, save: &str, fingerprint: &str) -> Result<Self> {
        let body = level.puzzle()?;
        let (start, solved) = (level.view(&body, State::Start)?, level.view(&body, State::Solved)?);
        let answer = solved.answer().ok_or_else(|| level.damaged())?;
        let highest_state = match &solved {
            View::Nonogram { palette, .. } => palette.by_state().len() - 1,
            _ => solved.size().0,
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
            auto_unmark: false,
            level: level.clone(),
            error: saved.err(),
            answer,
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
        let Goal::Sudoku(houses) = &self.answer.goal else { return Vec::new() };
        houses.region_of_each_cell()
    }

    /// A nonogram's clues from the top down. An empty line has no numbers.
    pub fn row_clues(&self) -> &[Vec<Block>] {
        if let Goal::Nonogram(clues) = &self.answer.goal { clues.rows() } else { &[] }
    }

    /// The same from left to right.
    pub fn column_clues(&self) -> &[Vec<Block>] {
        if let Goal::Nonogram(clues) = &self.answer.goal { clues.columns() } else { &[] }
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
        let Goal::Sudoku(houses) = &self.answer.goal else { return Vec::new() };
        houses.conflicts(&SudokuGrid::new(self.cells()))
    }

    /// The indexes in [`cells`](Self::cells) that are set, and not as in the solution.
    pub fn mistakes(&self) -> Vec<usize> {
        self.answer.mistakes(&self.now.states)
    }

    /// A mistake, or else a cell that follows from the board. `None` once the level is solved.
    pub fn hint(&self) -> Option<Hint> {
        self.answer.hint(&self.now.states)
    }

    /// How many more of each digit a sudoku needs, starting with the digit 1.
    pub fn digits_left(&self) -> Vec<usize> {
        let Goal::Sudoku(houses) = &self.answer.goal else { return Vec::new() };
        let placed = |digit| self.cells().iter().filter(|&&cell| usize::from(cell) == digit).count();
        (1..=houses.side()).map(|digit| houses.side().saturating_sub(placed(digit))).collect()
    }

    /// Whether the board keeps every rule and clue. Crosses do not matter.
    pub fn is_solved(&self) -> bool {
        self.answer.is_solved(&self.now.states)
    }

    /// The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is solved.
    pub fn completion(&self) -> f64 {
        let given = self.answer.count_filled(&self.start);
        let filled = self.answer.count_filled(&self.now.states) - given;
        let all = self.answer.filled_when_solved().saturating_sub(given);
        if self.is_solved() { 1.0 } else { filled.min(all.saturating_sub(1)) as f64 / all.max(1) as f64 }
    }

    /// The string to store.
    pub fn save(&self) -> String {
        match self.answer.goal {
            Goal::Nonogram(_) => Board::of_states(&self.now.states).to_string(),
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
        let (from, logged) = (self.now.states[first], self.log.len());
        let changed = Vec::from_iter(places.iter().copied().filter(|&place| self.now.states[place] == from));
        if from == value || !self.change(from, value, changed.iter().copied()) {
            return false;
        }
        if self.auto_cross
            && [from, value].into_iter().any(|state| cell(state).ink().is_some())
            && let Ok(crossed) = auto_cross(&Board::of_states(&self.now.states), self.row_clues(), self.column_clues())
        {
            let places = crossed.grid().places().filter(|&place| crossed.grid()[place] == Cell::Crossed);
            self.change(Cell::Empty.state(), Cell::Crossed.state(), places);
        }
        if let (Goal::Sudoku(houses), true, 1..) = (&self.answer.goal, self.auto_unmark, value) {
            let shared = Vec::from_iter(changed.iter().flat_map(|(x, y)| houses.of_cell(y * self.width() + x)));
            let is_near = |&cell: &usize| houses.of_cell(cell).any(|house| shared.contains(&house));
            self.pencil(value, false, (0..self.cells().len()).filter(is_near).collect());
        }
        self.finish_move(logged)
    }

    /// Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.
    pub fn toggle_mark(&mut self, x: usize, y: usize, digit: u8) -> bool {
        let logged = self.log.len();
        if !self.marks().is_empty() && self.is_free((x, y)) && (1..=self.width()).contains(&digit.into()) {
            let cell = y * self.width() + x;
            self.pencil(digit, !self.has_mark(cell, digit), vec![cell]);
        }
        self.finish_move(logged)
    }

    /// Gives each blank cell of a sudoku exactly the pencil marks that the digits on the board allow, as one move.
    pub fn fill_marks(&mut self) -> bool {
        let Goal::Sudoku(houses) = &self.answer.goal else { return false };
        let (allowed, logged) = (hint::candidates(houses, self.cells()), self.log.len());
        for digit in 1..=self.width() as u8 {
            let (on, off) = (0..allowed.len()).partition(|&cell| allowed[cell] >> (digit - 1) & 1 == 1);
            self.pencil(digit, true, on);
            self.pencil(digit, false, off);
        }
        self.finish_move(logged)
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

    /// Adds a mark to those of `cells` that lack it, or takes it from those that have it.
    fn pencil(&mut self, digit: u8, is_on: bool, cells: Vec<usize>) {
        let changed = cells.into_iter().filter(|&cell| self.has_mark(cell, digit) != is_on);
        let cells = Vec::from_iter(changed.map(|cell| ((cell % self.width()) as i64, (cell / self.width()) as i64)));
        if !cells.is_empty() {
            self.apply(MoveAction::Mark(MarkMove { digits: vec![digit], is_removal: !is_on, cells }));
        }
    }

    fn has_mark(&self, cell: usize, digit: u8) -> bool {
        self.marks()[cell] >> (digit - 1) & 1 == 1
    }

    fn apply(&mut self, action: MoveAction) -> bool {
        let is_allowed = self.history.apply(&action).is_ok();
        if is_allowed {
            self.now.clone_from(self.history.cells());
            self.log.push(action);
        }
        is_allowed
    }

    /// Makes one move of what the log has gained since it had `logged` entries, if it has gained any.
    fn finish_move(&mut self, logged: usize) -> bool {
        if self.log.len() > logged {
            self.done.push(self.log.len() - logged);
            self.undone.clear();
        }
        self.log.len() > logged
    }

    fn is_on_board(&self, (x, y): (usize, usize)) -> bool {
        x < self.width() && y < self.height()
    }

    fn is_free(&self, place: (usize, usize)) -> bool {
        self.is_on_board(place) && self.start[place] == 0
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
