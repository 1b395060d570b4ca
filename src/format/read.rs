//! The way of a file's bytes to its reader, and the checks of every reader's result.

use super::readers::{self, Method, READERS, Reader};
use super::{Declaration, Document, FileFacts, InputFormat, Source, art, ask, foreign, keys};
use crate::base::{Diagnostic, Position, Result, limits};
use crate::puzzle::{Body, Sudoku, SudokuGrid};

/// What a file turned out to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// At least one entry, though perhaps a bad one.
    Levels(Document),
    /// The error is for a file that had to hold a level.
    NoLevel(Diagnostic),
}

impl Reading {
    /// For a file that has to hold a level.
    pub fn levels(self) -> Result<Document> {
        match self {
            Self::Levels(document) => Ok(document),
            Self::NoLevel(error) => Err(error),
        }
    }
}

/// Reads the puzzles of a file. An error is a fault of the whole file.
pub fn read(bytes: &[u8], file: FileFacts) -> Result<Reading> {
    limits::check_file_size(bytes.len() as u64)?;
    let is_image = match file.declared.from {
        Some(format) => format == InputFormat::Image && (art::claims(bytes) || is_level_extension(file.extension)),
        None => art::claims(bytes) || keys::is_one_of(file.extension, art::EXTENSIONS),
    };
    if is_image {
        return finish(art::read(bytes, file)?, file.declared);
    } else if is_other_binary(bytes, file.extension) {
        let unknown = || Diagnostic::error("this is binary data in no format that thumbgen reads").at(Position::START);
        return Ok(Reading::NoLevel(foreign::refuse(bytes).err().unwrap_or_else(unknown)));
    }
    Source::with_bytes(bytes, file, |source| match readers::choose(source).map(|it| it.read(source)).transpose()? {
        Some(document) if !document.entries.is_empty() => finish(document, file.declared),
        _ => Ok(Reading::NoLevel(readers::why_no_level(source))),
    })
}

/// Whether levels are usually kept in files with this extension, which has no dot.
pub fn is_level_extension(extension: &str) -> bool {
    let own = READERS.iter().map(|reader| reader.extensions);
    own.chain([art::EXTENSIONS, &["txt", "csv", "tsv"]]).any(|extensions| keys::is_one_of(extension, extensions))
}

/// Whether files with this extension hold puzzles and nothing else.
pub fn is_puzzle_extension(extension: &str) -> bool {
    let is_own = |reader: &&Reader| !matches!(reader.method, Method::Tree(_));
    extension != "xml" && READERS.iter().filter(is_own).any(|reader| reader.extensions.contains(&extension))
}

/// Whether a file that starts with these bytes is a sound, a font, a photograph or the like, and so holds no level.
pub fn is_other_binary(start: &[u8], extension: &str) -> bool {
    let start = &start[..start.len().min(foreign::SIGNATURE_BYTES)];
    let is_binary = || match foreign::identify(start) {
        Some(format) => !format.may_hold_levels,
        None => start.contains(&0) && encoding_rs::Encoding::for_bom(start).is_none() && !art::claims(start),
    };
    !is_level_extension(extension) && is_binary()
}

fn finish(mut document: Document, declared: &Declaration) -> Result<Reading> {
    if declared.id.is_none() {
        document.drop_repeated_ids();
    }
    for entry in &mut document.entries {
        if let Ok(puzzle) = &mut entry.puzzle
            && let Body::Sudoku(sudoku) = &mut puzzle.body
        {
            if declared.has_columns_first() {
                *sudoku = sudoku.transposed();
            }
            if let Err(error) = check_blanks(sudoku, declared) {
                entry.puzzle = Err(error.at(entry.position));
            }
        }
    }
    // A question that stops every entry of a list is asked once.
    let are_all_bad = document.entries.iter().all(|entry| entry.puzzle.is_err());
    match &document.entries[0].puzzle {
        Err(error) if !document.is_list || are_all_bad && !error.choices().is_empty() => Err(error.clone()),
        _ => Ok(Reading::Levels(document)),
    }
}

/// A grid with no blank is usually the solution of a puzzle whose givens are somewhere else.
fn check_blanks(sudoku: &mut Sudoku, declared: &Declaration) -> Result<()> {
    let givens = sudoku.givens();
    let counts_from_zero = givens.side() == 9 && givens.blanks() == 9 && !givens.digits().contains(&9);
    let is_declared = declared.solved == Some(true);
    if counts_from_zero && is_declared {
        let digits: Vec<_> = givens.digits().iter().map(|digit| digit + 1).collect();
        *sudoku = Sudoku::new(sudoku.houses().clone(), SudokuGrid::new(digits));
    } else if (counts_from_zero || givens.blanks() == 0) && !is_declared {
        let digits = if counts_from_zero { " in the digits 0 to 8" } else { "" };
        let error = ask(format!("the sudoku is only a solution{digits}, with no blank"), ["solved = true"]);
        return Err(
            error.with_hint("if another field has the given cells, declare `fields.solution` and `fields.givens`")
        );
    }
    Ok(())
}
