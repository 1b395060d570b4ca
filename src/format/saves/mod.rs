//! Players' progress: one board or grid, or a save game of many.

mod tree;

use super::tree::{JSON, Syntax, XML};
use super::{Document, Entry, FileFacts, Reading, Source, detect, digits, sudoku_lines, sudoku_rows, text, xml};
use crate::base::{Diagnostic, Position, Result, limits};
use crate::puzzle::{Body, Progress, SudokuGrid};

#[derive(Debug, Default)]
pub struct SaveFile {
    pub saves: Vec<Save>,
    pub warnings: Vec<Diagnostic>,
}

/// One player's state from a save file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub name: Option<String>,
    pub position: Position,
    pub progress: Result<Progress>,
}

/// `extension` has no dot. It is empty for progress that is not from a file.
pub fn read_saves(bytes: &[u8], extension: &str) -> Result<SaveFile> {
    limits::check_file_size(bytes.len() as u64)?;
    let decoded = text::decode(bytes)?;
    let text = text::unfenced(&decoded.text);
    if text.trim().is_empty() {
        return Err(Diagnostic::error("the file is empty").at(Position::START));
    }
    let source = Source::new(text, FileFacts::with_extension(extension));
    // What no reader claims was most likely meant as a progress string, so that reader explains the fault.
    // A small sudoku in play may break the rules by which a level is told from a picture.
    let is_sudoku = source.content_lines().take(2).flat_map(sudoku_lines::words).any(is_small_save)
        && !sudoku_rows::claims(&source);
    let as_lines = Source::new(text, FileFacts::with_extension(if is_sudoku { "sdm" } else { "rle" }));
    let lines = || detect::read_lines(&as_lines).and_then(|reading| of_reading(&as_lines, reading));
    match syntax_of(&source) {
        Some(syntax) => syntax.with_root(&source, tree::read).or_else(|error| lines().map_err(|_| error)),
        None => lines(),
    }
}

/// A row of a 16x16 has the length of a 4x4, but hardly ever only its digits.
fn is_small_save(word: &str) -> bool {
    word.len() < digits::CELLS && digits::has_high_digit(word) && SudokuGrid::parse(word).is_some()
}

fn syntax_of(source: &Source) -> Option<&'static Syntax> {
    // `[Puzzle]` starts a sudoku in nine lines.
    let is_section =
        source.text.trim_start().strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_uppercase));
    if JSON.may_be_that_of(source) && !is_section {
        Some(&JSON)
    } else if XML.may_be_that_of(source) && !xml::claims(source) {
        Some(&XML)
    } else {
        detect::syntax_by_extension(source)
    }
}

fn of_reading(source: &Source, reading: Reading) -> Result<SaveFile> {
    match reading {
        Reading::Levels(Document { entries, is_list, .. }) => {
            let saves: Vec<_> = entries.into_iter().map(Save::from).collect();
            match &saves[..] {
                [Save { progress: Err(error), .. }] if !is_list => Err(error.clone()),
                _ => Ok(SaveFile { saves, warnings: Vec::new() }),
            }
        }
        Reading::LookAlike(_) | Reading::Nothing => Err(detect::why_unclaimed(source)),
    }
}

fn no_state() -> Diagnostic {
    Diagnostic::error("this is a puzzle, not a player's progress")
        .with_hint("a save has its state under a key such as `progress`, `current` or `playerGrid`")
}

impl From<Entry> for Save {
    fn from(Entry { id, position, puzzle, state, .. }: Entry) -> Self {
        let progress = match (state, puzzle.map(|puzzle| puzzle.body)) {
            (Some(state), _) => state.map(Progress::Sudoku),
            (None, Ok(Body::Nonogram(nonogram))) => {
                nonogram.picture().cloned().map(Progress::Nonogram).ok_or_else(no_state)
            }
            (None, Ok(Body::Sudoku(sudoku))) if sudoku.solution().is_none() => Ok(sudoku.givens().clone().into()),
            (None, Ok(Body::Sudoku(_) | Body::Art(_))) => Err(no_state()),
            (None, Err(error)) => Err(error),
        };
        Self { name: id, position, progress: progress.map_err(|error| error.at(position)) }
    }
}
