//! A game's undo history, played back on a grid of states.

use super::{Marks, Progress};
use crate::base::{Diagnostic, Grid, Position, Result, plural};

/// One entry of a move log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub action: MoveAction,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveAction {
    Move(Move),
    Mark(MarkMove),
    Undo(usize),
    Redo(usize),
}

/// Changes cells from one state to another: those of a progress string, or a sudoku's digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: u8,
    pub to: u8,
    /// Each `(x, y)` as the log gives it, which may be off the board.
    pub cells: Vec<(i64, i64)>,
}

/// Pencils digits into blank cells of a sudoku, or rubs them out. A cell that is that way already stays so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkMove {
    pub digits: Vec<u8>,
    pub is_removal: bool,
    pub cells: Vec<(i64, i64)>,
}

/// What a puzzle allows a move to do.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The cells that no move may change.
    pub givens: Grid<bool>,
    pub highest_state: u8,
}

/// The states of all cells, and a sudoku's pencil marks.
#[derive(Clone, Debug)]
pub struct CellStates {
    pub states: Grid<u8>,
    pub marks: Option<Grid<Marks>>,
}

impl CellStates {
    pub fn of(progress: &Progress) -> Self {
        let states = progress.states();
        let Progress::Sudoku(save) = progress else { return Self { states, marks: None } };
        let marks = Grid::from_fn(states.width(), states.height(), |x, y| save.marks(y * states.width() + x));
        Self { states, marks: Some(marks) }
    }
}

/// A move that has been checked, in a form that can be taken back.
#[derive(Clone, Debug)]
struct Done {
    change: Option<Move>,
    /// Each cell whose marks change, with those that it had and those that it gets.
    marks: Vec<((usize, usize), Marks, Marks)>,
}

/// The moves so far, and how many of them are in effect.
///
/// Undo and redo only count. The states catch up when they are needed, so a log that undoes and redoes a long game
/// again and again costs no more than its length.
#[derive(Clone, Debug)]
pub struct History {
    cells: CellStates,
    rules: Rules,
    moves: Vec<Done>,
    in_effect: usize,
    /// How many of the moves `cells` shows.
    shown: usize,
}

impl History {
    pub fn new(start: CellStates, rules: Rules) -> Self {
        Self { cells: start, rules, moves: Vec::new(), in_effect: 0, shown: 0 }
    }

    pub fn cells(&mut self) -> &CellStates {
        self.catch_up();
        &self.cells
    }

    /// Takes one step. A refused one changes nothing.
    pub fn apply(&mut self, action: &MoveAction) -> Result<()> {
        match *action {
            MoveAction::Move(ref change) => {
                self.catch_up();
                self.push(self.check(change)?);
            }
            MoveAction::Mark(ref change) => {
                self.catch_up();
                self.push(self.check_marks(change)?);
            }
            MoveAction::Undo(count) => self.in_effect -= at_most(count, self.in_effect, "undo")?,
            MoveAction::Redo(count) => self.in_effect += at_most(count, self.moves.len() - self.in_effect, "redo")?,
        }
        Ok(())
    }

    fn push(&mut self, done: Done) {
        self.moves.truncate(self.in_effect);
        self.moves.push(done);
        self.in_effect += 1;
    }

    fn catch_up(&mut self) {
        while self.shown > self.in_effect {
            self.shown -= 1;
            self.moves[self.shown].show(&mut self.cells, false);
        }
        while self.shown < self.in_effect {
            self.moves[self.shown].show(&mut self.cells, true);
            self.shown += 1;
        }
    }

    fn check(&self, change: &Move) -> Result<Done> {
        let (Move { from, to, cells }, highest) = (change, self.rules.highest_state);
        if *to > highest {
            return Err(Diagnostic::error(format!("`to` is {to}, but this puzzle has only the states 0 to {highest}")));
        }
        let mut done = Done { change: Some(change.clone()), marks: Vec::new() };
        for &(x, y) in cells {
            let cell = self.locate(x, y)?;
            let state = self.cells.states[cell];
            if self.rules.givens[cell] {
                return Err(Diagnostic::error(format!("it changes the given {state} at x={x}, y={y}")));
            } else if state != *from {
                let message = format!("`from` is {from}, which does not match state {state} of the cell x={x}, y={y}");
                return Err(Diagnostic::error(message));
            }
            // A digit takes the place of the cell's pencil marks.
            if let Some(marks) = self.cells.marks.as_ref().filter(|_| *to != 0) {
                done.marks.push((cell, marks[cell], 0));
            }
        }
        Ok(done)
    }

    fn check_marks(&self, MarkMove { digits, is_removal, cells }: &MarkMove) -> Result<Done> {
        let (Some(marks), highest) = (&self.cells.marks, self.rules.highest_state) else {
            return Err(Diagnostic::error("only a sudoku has pencil marks"));
        };
        let mut changed: Marks = 0;
        for digit in digits {
            if !(1..=highest).contains(digit) {
                return Err(Diagnostic::error(format!("the mark is {digit}, but the digits are 1 to {highest}")));
            }
            changed |= 1 << (digit - 1);
        }
        let mut done = Done { change: None, marks: Vec::new() };
        for &(x, y) in cells {
            let cell = self.locate(x, y)?;
            let (digit, before) = (self.cells.states[cell], marks[cell]);
            if digit != 0 && !is_removal {
                return Err(Diagnostic::error(format!("it marks the cell x={x}, y={y}, which has the digit {digit}")));
            }
            done.marks.push((cell, before, if *is_removal { before & !changed } else { before | changed }));
        }
        Ok(done)
    }

    fn locate(&self, x: i64, y: i64) -> Result<(usize, usize)> {
        let (width, height) = (self.cells.states.width(), self.cells.states.height());
        if !(0..width as i64).contains(&x) || !(0..height as i64).contains(&y) {
            return Err(Diagnostic::error(format!("the cell x={x}, y={y} is off the {width}x{height} board"))
                .with_hint("x and y count from 0 at the top left"));
        }
        Ok((x as usize, y as usize))
    }
}

impl Done {
    /// Sets its cells as they are after it, or else before it.
    fn show(&self, cells: &mut CellStates, is_made: bool) {
        if let Some(change) = &self.change {
            for &(x, y) in &change.cells {
                cells.states[(x as usize, y as usize)] = if is_made { change.to } else { change.from };
            }
        }
        if let Some(marks) = &mut cells.marks {
            for &(cell, before, after) in &self.marks {
                marks[cell] = if is_made { after } else { before };
            }
        }
    }
}

/// `count`, unless it is more than the moves that there are to undo or redo.
fn at_most(count: usize, available: usize, verb: &str) -> Result<usize> {
    match available {
        _ if count <= available => Ok(count),
        0 => Err(Diagnostic::error(format!("there is nothing to {verb}"))),
        _ => Err(Diagnostic::error(format!("cannot {verb} {}, only {available}", plural(count, "move")))),
    }
}

#[cfg(test)]
mod tests {
    use super::MoveAction::{Redo, Undo};
    use super::*;

    fn change(from: u8, to: u8, xs: &[i64]) -> MoveAction {
        MoveAction::Move(Move { from, to, cells: xs.iter().map(|&x| (x, 0)).collect() })
    }

    /// A row of three cells after each action, or the action's refusal.
    fn play(actions: &[MoveAction]) -> Vec<String> {
        let rules = Rules { givens: Grid::filled(3, 1, false), highest_state: 2 };
        let mut history = History::new(CellStates { states: Grid::filled(3, 1, 0), marks: None }, rules);
        let outcomes = actions.iter().map(|action| match history.apply(action) {
            Ok(()) => history.cells().states.values().iter().map(u8::to_string).collect(),
            Err(error) => error.message().to_owned(),
        });
        outcomes.collect()
    }

    #[test]
    fn undo_and_redo_keep_the_order_of_moves_on_one_cell() {
        let actions = [change(0, 1, &[0, 1]), change(1, 2, &[1]), Undo(2), Redo(2), Undo(1)];
        assert_eq!(play(&actions), ["110", "120", "000", "120", "110"]);
    }

    #[test]
    fn a_new_move_discards_the_redo_branch() {
        let actions = [change(0, 1, &[0]), Undo(1), change(0, 2, &[2]), Redo(1), Undo(2)];
        assert_eq!(play(&actions), ["100", "000", "002", "there is nothing to redo", "cannot undo 2 moves, only 1"]);
    }

    #[test]
    fn a_drag_may_pass_a_cell_twice_and_a_refused_one_changes_nothing() {
        assert_eq!(play(&[change(0, 1, &[0, 1, 0]), Undo(1)]), ["110", "000"]);
        assert_eq!(play(&[change(0, 1, &[0, 3]), Undo(0)]), ["the cell x=3, y=0 is off the 3x1 board", "000"]);
    }
}
