//! Players' progress: one board or grid, or a save game of many.

mod moves;
mod state;
mod tree;

pub use moves::read_moves;

use std::borrow::Cow;

use super::readers::{self, Method};
use super::sudoku::{digits, lines, numerals, rows};
use super::syntax::{TABLE, table};
use super::{Document, Entry, FileFacts, Order, Source};
use crate::base::{Color, Diagnostic, Grid, Position, Result, limits};
use crate::puzzle::{Board, Body, Cell, Ink, Progress, SudokuGrid};

/// The extension is empty for progress that is not from a file.
pub fn read_saves(bytes: &[u8], file: FileFacts) -> Result<Vec<Save>> {
    limits::check_file_size(bytes.len() as u64)?;
    Source::with_bytes(bytes, file, |source| {
        // A small sudoku in play may break the rules by which a level is told from a picture.
        let is_small = |word: &str| {
            word.len() < numerals::CELLS && digits::has_high_digit(word) && SudokuGrid::parse(word).is_some()
        };
        let is_sudoku = source.content_lines().take(2).flat_map(lines::words).any(is_small)
            && !rows::claims(source)
            && !file.declared.has_structure();
        let Document { entries, is_list, .. } = match readers::choose(source) {
            _ if source.text.trim().is_empty() => Document::default(),
            Some(readers::Reader { method: Method::Tree(syntax), .. })
                if !(is_sudoku && std::ptr::eq(*syntax, &TABLE) && !table::has_known_header(source)) =>
            {
                return syntax.with_root(source, tree::read);
            }
            _ if is_sudoku => lines::read(source)?,
            Some(reader) => reader.read(source)?,
            None => Document::default(),
        };
        let saves: Vec<_> = entries.into_iter().map(Save::from).collect();
        match &saves[..] {
            [] => Err(readers::why_no_level(source)),
            [Save { state: Err(error), .. }] if !is_list => Err(error.clone()),
            _ => Ok(saves),
        }
    })
}

impl From<Entry> for Save {
    fn from(Entry { id, position, puzzle, state, .. }: Entry) -> Self {
        let progress = match (state, puzzle.map(|puzzle| puzzle.body)) {
            (Some(state), _) => state.map(Progress::Sudoku),
            (None, Ok(Body::Nonogram(nonogram))) => {
                nonogram.picture().cloned().map(Progress::Nonogram).ok_or_else(tree::no_state)
            }
            (None, Ok(Body::Sudoku(sudoku))) if sudoku.solution().is_none() => Ok(sudoku.givens().clone().into()),
            (None, Ok(Body::Sudoku(_) | Body::Art(_))) => Err(tree::no_state()),
            (None, Err(error)) => Err(error),
        };
        let state = progress.map(SavedState::from).map_err(|error| error.at(position));
        Self { name: id, index: None, position, state, is_problem: false }
    }
}

/// One entry of a save file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub name: Option<String>,
    /// Its position in its list, if it is in one, from 0. Levels that were never played count too.
    pub index: Option<usize>,
    pub position: Position,
    pub state: Result<SavedState>,
    /// Whether the state stands under the key of a puzzle, so that it may never have been played.
    pub is_problem: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedState {
    pub progress: Progress,
    shape: Shape,
    /// The colour of each ink, if the file spells cells as colours and not as states.
    inks: Vec<Color>,
}

/// How much a board knows of its own size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Whole,
    /// Its cells were one list, which runs in this order. Their number is right, but not its sides.
    Flat(Order),
    /// Its cells were listed with their positions, so it ends at the last that the player has touched.
    Corner,
}

impl From<Progress> for SavedState {
    fn from(progress: Progress) -> Self {
        Self { progress, shape: Shape::Whole, inks: Vec::new() }
    }
}

impl SavedState {
    /// The progress in the shape and the inks of a puzzle.
    pub fn for_puzzle(&self, body: &Body) -> Result<Cow<'_, Progress>> {
        let mut progress = Cow::Borrowed(&self.progress);
        if let Progress::Nonogram(board) = &self.progress
            && (self.shape != Shape::Whole || !self.inks.is_empty())
        {
            progress = Cow::Owned(Progress::Nonogram(self.recolored(self.resized(board, body.size())?, body)?));
        }
        Ok(progress.reinterpreted_for(body).map_or(progress, Cow::Owned))
    }

    fn resized(&self, board: &Board, (width, height): (usize, usize)) -> Result<Board> {
        let count = board.cells().len();
        match self.shape {
            Shape::Corner if board.width() <= width && board.height() <= height => {
                Ok(Board::from_grid(Grid::from_fn(width, height, |x, y| board.get(x, y).unwrap_or(Cell::Empty))))
            }
            Shape::Whole | Shape::Corner => Ok(board.clone()),
            Shape::Flat(_) if count != width * height => {
                Err(Diagnostic::error(format!("the save has {count} cells, but the puzzle is {width}x{height}")))
            }
            Shape::Flat(Order::RowsFirst) => Board::new(width, board.cells().to_vec()),
            Shape::Flat(Order::ColumnsFirst) => {
                let cells: Vec<_> = board.columns().flatten().collect();
                Ok(Board::from_grid(Grid::from_fn(width, height, |x, y| cells[x * height + y])))
            }
        }
    }

    fn recolored(&self, board: Board, body: &Body) -> Result<Board> {
        let own = if let Body::Nonogram(puzzle) = body { &puzzle.colors.inks[..] } else { &[] };
        let cell = |&cell: &Cell| {
            let Some(color) = cell.ink().and_then(|ink| self.inks.get(ink.index())).filter(|_| own.len() > 1) else {
                return Ok(cell);
            };
            let ink = own.iter().position(|own| own == color).and_then(Ink::new);
            ink.map(Cell::Filled).ok_or_else(|| Diagnostic::error(format!("the puzzle has no ink {color}")))
        };
        Board::new(board.width(), board.cells().iter().map(cell).collect::<Result<_>>()?)
    }
}
