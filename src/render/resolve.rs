//! Makes a puzzle ready to draw: solved if need be, its progress checked, and a colour found for every cell.

use super::draw::{Palette, Style};
use super::picture::View;
use crate::base::{Diagnostic, Result, plural};
use crate::puzzle::solve::{self, Solutions};
use crate::puzzle::{Board, Body, Nonogram, Progress, Sudoku, SudokuSave, symbol};

/// The moment in a game that a picture shows.
#[derive(Clone, Copy, Debug)]
pub enum State<'a> {
    /// Before the first move.
    Start,
    Progress(&'a Progress),
    Solved,
}

impl State<'_> {
    /// What a puzzle is known by: a nonogram's picture, but a sudoku's givens, since all solved ones look full.
    pub fn of_thumbnail(body: &Body) -> Self {
        match body {
            Body::Sudoku(_) => Self::Start,
            Body::Nonogram(_) | Body::Art(_) => Self::Solved,
        }
    }
}

/// The puzzle in that state. `budget` is the number of steps that solving may take.
pub fn view(body: &Body, state: State, style: &Style, budget: u64) -> Result<View> {
    let found;
    let state = match (state, body) {
        (State::Solved, Body::Nonogram(_) | Body::Sudoku(_)) if !body.has_solution() => {
            found = solution(body, budget)?;
            State::Progress(&found)
        }
        _ => state,
    };
    match body {
        Body::Nonogram(nonogram) => {
            let (width, height) = nonogram.size();
            let cells = match (state, nonogram.picture()) {
                (State::Progress(progress), _) => nonogram_progress(nonogram, progress)?.clone(),
                (State::Solved, Some(picture)) => picture.clone(),
                (State::Start | State::Solved, _) => {
                    nonogram.start().cloned().unwrap_or_else(|| Board::blank(width, height))
                }
            };
            let palette = Palette::new(&nonogram.colors, nonogram.ink_count().max(nonogram.colors.inks.len()), style)?;
            Ok(View::Nonogram { cells, palette })
        }
        Body::Sudoku(sudoku) => {
            let save = match (state, sudoku.solution()) {
                (State::Progress(progress), _) => sudoku_progress(sudoku, progress)?.clone(),
                (State::Solved, Some(solution)) => solution.clone().into(),
                (State::Start | State::Solved, _) => sudoku.givens().clone().into(),
            };
            Ok(View::Sudoku { houses: sudoku.houses().clone(), givens: sudoku.givens().clone(), save })
        }
        Body::Art(pixels) if matches!(state, State::Solved) => Ok(View::Art(pixels.clone())),
        Body::Art(_) => Err(unplayable()),
    }
}

fn unplayable() -> Diagnostic {
    Diagnostic::error("this picture has more than eight inks, so it cannot be played")
        .with_hint("`thumbgen import` makes a puzzle of it")
}

/// The stored solution, or else the only one that the puzzle allows.
pub fn solution(body: &Body, budget: u64) -> Result<Progress> {
    if let Body::Art(_) = body {
        return Err(unplayable());
    }
    if let Some(stored) = body.solution() {
        return Ok(stored);
    }
    match solve::solve(body, budget)? {
        Solutions::Unique(solution) => Ok(solution),
        Solutions::Multiple(..) => Err(Diagnostic::error("the puzzle has more than one solution, and stores none")
            .with_hint("`thumbgen check --mark DIR` draws where they differ, and `thumbgen fix` repairs the puzzle")),
        Solutions::Unknown(_) => {
            let message = format!("the solver ran out of its budget of {}", plural(budget as usize, "step"));
            Err(Diagnostic::error(message + " before it proved a solution unique").with_hint("raise --budget"))
        }
        Solutions::None => Err(Diagnostic::error("the puzzle has no solution")),
    }
}

fn nonogram_progress<'a>(nonogram: &Nonogram, progress: &'a Progress) -> Result<&'a Board> {
    let Progress::Nonogram(board) = progress else {
        return Err(Diagnostic::error("the progress is a sudoku grid, but the puzzle is a nonogram"));
    };
    let (width, height) = nonogram.size();
    if (board.width(), board.height()) != (width, height) {
        let size = format!("{}x{}", board.width(), board.height());
        return Err(Diagnostic::error(format!("the progress is {size}, but the puzzle is {width}x{height}")));
    }
    let (used, known) = (board.ink_count(), nonogram.ink_count().max(nonogram.colors.inks.len()).max(1));
    if used > known {
        let state = used + 1;
        let message = format!("the progress has state `{state}`, which is ink {used}, but the puzzle has only {known}");
        return Err(Diagnostic::error(message));
    }
    Ok(board)
}

fn sudoku_progress<'a>(sudoku: &Sudoku, progress: &'a Progress) -> Result<&'a SudokuSave> {
    let Progress::Sudoku(save) = progress else {
        return Err(Diagnostic::error("the progress is a nonogram board, but the puzzle is a sudoku")
            .with_hint(format!("its progress is {} digits, with 0 for a blank", sudoku.houses().cell_count())));
    };
    let (digits, side) = (save.digits(), sudoku.houses().side());
    if digits.side() != side {
        return Err(Diagnostic::error(format!(
            "the progress is {0}x{0}, but the puzzle is {side}x{side}",
            digits.side()
        )));
    }
    match digits.first_changed(sudoku.givens()) {
        None => Ok(save),
        Some(cell) => {
            let (given, place) = (symbol(sudoku.givens().digits()[cell]), digits.cell_name(cell));
            Err(Diagnostic::error(format!("the progress changes the given {given} at {place}")))
        }
    }
}
