//! Players' progress: one board or grid, or a save game of many.

mod moves;
mod saved;
mod state;
mod tree;

pub use moves::read_moves;
pub use saved::{Save, SavedState};

use super::readers::{self, Method};
use super::sudoku::{digits, lines, numerals, rows};
use super::syntax::{TABLE, table};
use super::{Document, Entry, FileFacts, Source};
use crate::base::{Result, limits};
use crate::puzzle::{Body, Progress, SudokuGrid};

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
