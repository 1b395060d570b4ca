//! The way of a file's bytes to its reader, and what is done to every reader's result.

use std::borrow::Cow;

use super::readers::ESTABLISHED;
use super::{
    DeclaredKind, Document, FileFacts, InputFormat, Reading, Source, art, detect, digits, foreign, is_one_of, text,
    words,
};
use crate::base::{Diagnostic, Position, Result, limits};
use crate::puzzle::{Body, Puzzle};

/// What a file's extension promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// A puzzle, so the file must parse.
    Puzzle,
    /// Text of any kind, which is a puzzle only if a reader claims it.
    Generic,
    /// Nothing. Whatever a walk finds in such a file is tentative.
    Foreign,
}

const GENERIC_EXTENSIONS: &[&str] = &["", "txt", "json", "jsonl", "ndjson", "xml", "csv", "tsv"];

/// Sorts an extension, given without its dot and in any case.
pub fn classify_extension(extension: &str) -> Extension {
    let is_known = |extensions| is_one_of(extension, extensions);
    if is_known(GENERIC_EXTENSIONS) {
        Extension::Generic
    } else if is_known(art::EXTENSIONS) || ESTABLISHED.iter().any(|reader| is_known(reader.extensions)) {
        Extension::Puzzle
    } else {
        Extension::Foreign
    }
}

/// What the first bytes of a file say.
pub enum Glance {
    /// It is text or pixel art.
    Readable,
    /// It is in a format that levels are often kept in, but that is not read.
    Unsupported(Diagnostic),
    Binary,
}

impl Glance {
    /// How many bytes it takes.
    pub const BYTES: usize = foreign::SIGNATURE_BYTES;
}

pub fn glance(start: &[u8]) -> Glance {
    match foreign::identify(start) {
        Some(format) if format.may_hold_levels => Glance::Unsupported(format.refusal()),
        _ if art::claims(start) || text::decode(start).is_ok() => Glance::Readable,
        _ => Glance::Binary,
    }
}

/// Reads the puzzles of a file. An error is a fault of the whole file.
pub fn read(bytes: &[u8], file: FileFacts) -> Result<Reading> {
    limits::check_file_size(bytes.len() as u64)?;
    let extension = classify_extension(file.extension);
    let is_stray = file.is_walked && extension == Extension::Foreign;
    let must_parse = !is_stray && (file.declared.from.is_some() || extension == Extension::Puzzle);
    let is_image = match file.declared.from {
        Some(format) => format == InputFormat::Image,
        None => art::claims(bytes) || is_one_of(file.extension, art::EXTENSIONS),
    };
    let outcome = match is_image {
        true => art::read(bytes, &file.declared.art_options()).map(|it| Reading::Levels(it.called("pixel art"))),
        false => read_text(bytes, file, must_parse),
    };
    let mut document = match outcome {
        Ok(Reading::Levels(document)) => document,
        Ok(_) if must_parse => return Err(why_unclaimed(bytes, file)),
        Err(error) if is_stray && speaks_of_levels(bytes, file) => Document::of_fault(error),
        Err(_) if is_stray => return Ok(Reading::Nothing),
        other => return other,
    };
    if is_stray && !document.is_image && !is_substantial(&document) {
        return Ok(Reading::Nothing);
    }
    // Levels that were inferred are as good as any if the user asked for them, and the file has no others.
    if is_stray || !file.is_walked && document.entries.iter().all(|entry| entry.is_tentative) {
        document.set_tentative(is_stray);
    }
    document.drop_repeated_ids();
    if file.declared.has_columns_first() {
        transpose_sudoku(&mut document);
    }
    match &document.entries[..] {
        [only] if !document.is_list && !only.is_tentative => only.puzzle.as_ref().map(drop).map_err(Clone::clone)?,
        _ => {}
    }
    Ok(Reading::Levels(document))
}

/// Why [`read`] found no level in these bytes.
pub fn why_unclaimed(bytes: &[u8], file: FileFacts) -> Diagnostic {
    with_source(bytes, file, |source| Ok(detect::why_unclaimed(source))).unwrap_or_else(|error| error)
}

/// What keeps these bytes from being text, or JSON or XML if they start like it.
pub fn find_damage(bytes: &[u8], file: FileFacts) -> Option<Diagnostic> {
    with_source(bytes, file, |source| Ok(detect::syntax_fault(source))).unwrap_or_else(Some)
}

fn read_text(bytes: &[u8], file: FileFacts, must_parse: bool) -> Result<Reading> {
    let Ok(decoded) = text::decode(bytes) else { return Ok(Reading::Nothing) };
    if decoded.text.trim().is_empty() {
        return Ok(Reading::Nothing);
    }
    let mut reading = with_text(&decoded.text, file, |source| detect::read(source, must_parse))?;
    if let Reading::Levels(document) = &mut reading {
        document.warnings.extend(decoded.warning);
    }
    Ok(reading)
}

/// Calls `read` with the text that readers would get.
pub fn with_source<T>(bytes: &[u8], file: FileFacts, read: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
    let text = text::decode_text(bytes)?;
    if text.trim().is_empty() {
        return Err(Diagnostic::error("the file is empty").at(Position::START));
    }
    with_text(&text, file, read)
}

fn with_text<T>(text: &str, file: FileFacts, read: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
    let (declared, mut text) = (file.declared, text::unfenced(text));
    let skipped = declared.skip_lines.unwrap_or(0);
    text = &text[text.split_inclusive('\n').take(skipped).map(str::len).sum()..];
    if let Some(count) = declared.skip_last_lines.filter(|&count| count > 0) {
        text = text.trim_end();
        text = &text[..text.len() - text.split_inclusive('\n').rev().take(count).map(str::len).sum::<usize>()];
    }
    let source = Source::starting_at(Position { line: skipped.saturating_add(1), column: 1 }, text, file);
    if declared.kind == Some(DeclaredKind::Sudoku)
        && !declared.symbols.is_empty()
        && detect::likely_syntaxes(&source).iter().all(|syntax| syntax.extensions.is_empty())
    {
        let lines: Vec<_> = text.split('\n').map(|line| with_declared_blanks(&source, line)).collect();
        return read(&source.with_text(&lines.join("\n")));
    }
    read(&source)
}

/// A row of a sudoku with `.` for its blanks, even for spaces that an editor has trimmed. Words stay as they are.
fn with_declared_blanks<'a>(source: &Source, line: &'a str) -> Cow<'a, str> {
    let row = digits::with_declared_blanks(source, line);
    if row.contains(char::is_alphabetic) {
        Cow::Borrowed(line)
    } else if source.file.declared.symbols.contains_key(" ") && !row.is_empty() {
        Cow::Owned(format!("{row:.<width$}", width = digits::SIDE))
    } else {
        row
    }
}

/// Whether a file that could not be read, and that nothing promised to be a level, is worth a warning.
fn speaks_of_levels(bytes: &[u8], file: FileFacts) -> bool {
    const SAMPLE_BYTES: usize = 1 << 16;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE_BYTES)]);
    let is_about_puzzles = |word: &str| words::has(word, &["puzzle", "nonogram", "picross", "sudoku", "solution"]);
    let is_script = super::tree::SYNTAXES.iter().any(|syntax| is_one_of(file.extension, syntax.extensions));
    !is_script || file.is_named_for_levels || file.is_in_level_folder || text.split_whitespace().any(is_about_puzzles)
}

/// A rule of stars or a line of bits, in a file that nothing promised to be a level, is no picture.
fn is_substantial(document: &Document) -> bool {
    const LEAST_SIDE: usize = 2;
    document.entries.iter().any(|entry| match &entry.puzzle {
        Ok(Puzzle { body, .. }) => body.size().0.min(body.size().1) >= LEAST_SIDE,
        Err(_) => true,
    })
}

fn transpose_sudoku(document: &mut Document) {
    for Puzzle { body, .. } in document.entries.iter_mut().flat_map(|entry| &mut entry.puzzle) {
        if let Body::Sudoku(sudoku) = body {
            *sudoku = sudoku.transposed();
        }
    }
}
