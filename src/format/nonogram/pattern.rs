//! The game ids of Simon Tatham's Pattern, one a line: `WIDTHxHEIGHT:`, the columns and then the rows.

use super::clue_lines;
use super::draft::{Clue, Draft};
use crate::base::{Diagnostic, Result, limits, plural};
use crate::format::{Document, Entry, Source};
use crate::puzzle::{Board, Body, Cell, Ink, Metadata};

pub fn claims(source: &Source) -> bool {
    let id = source.content_lines().next().and_then(split);
    id.is_some_and(|(_, clues)| clues.contains('/') && clues.starts_with(|c: char| c.is_ascii_digit() || c == '/'))
}

pub fn read(source: &Source) -> Result<Document> {
    let mut document = Document::default();
    for line in source.content_lines() {
        let body = read_id(source, line).map_err(|error| source.blame(line, error));
        document.push(Entry::new(None, source.position(line), Metadata::default(), body))?;
    }
    Ok(document)
}

/// The size and the clues. An id may be the end of a link to the game.
fn split(line: &str) -> Option<([usize; 2], &str)> {
    let id = line.split_once(".html#").map_or(line, |(_, id)| id).trim_start();
    let (size, clues) = id.split_once(':')?;
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    Some(([width.parse().ok()?, height.parse().ok()?], clues))
}

fn read_id(source: &Source, line: &str) -> Result<Body> {
    let not_an_id = || Diagnostic::error("expected a game id such as `2x2:2/1/2/1`; a random seed has no clues");
    let ([width, height], clues) = split(line).ok_or_else(not_an_id)?;
    limits::check_cells(width, height)?;
    let (clues, given) = clues.split_once(',').unwrap_or((clues, ""));
    let count = clues.split('/').count();
    if count != width + height {
        let message = format!("the id has {}, but {width}x{height} needs {}", plural(count, "clue"), width + height);
        return Err(Diagnostic::error(message));
    }
    let block = |number| Ok((clue_lines::length(number).map_err(|error| source.blame(number, error))?, 0));
    let clue = |clue| Clue::new(source, clue, clue.split('.').filter(|number| !number.is_empty()).map(block));
    let mut columns = clues.split('/').map(clue).collect::<Result<Vec<_>>>()?;
    let rows = columns.split_off(width);
    match (Draft { clues: Some((rows, columns)), ..Draft::default() }).finish(source)? {
        Body::Nonogram(puzzle) if !given.is_empty() => {
            let start = start(given, width, height).map_err(|error| source.blame(given, error))?;
            puzzle.with_start(start).map(Body::Nonogram)
        }
        body => Ok(body),
    }
}

/// Each letter skips cells, from `a` for none, and then gives one: filled if it is a capital. `z` only skips.
fn start(given: &str, width: usize, height: usize) -> Result<Board> {
    let mut cells = Vec::new();
    for letter in given.bytes().take(width * height + 1) {
        let skipped = letter.to_ascii_lowercase().checked_sub(b'a').filter(|&skipped| skipped < 26);
        let skipped = skipped.ok_or_else(|| Diagnostic::error("the given cells must be letters"))?;
        cells.extend(std::iter::repeat_n(Cell::Empty, skipped.into()));
        let cell = if letter.is_ascii_uppercase() { Cell::Filled(Ink::FIRST) } else { Cell::Crossed };
        cells.extend((skipped < 25 && cells.len() < width * height).then_some(cell));
    }
    if cells.len() != width * height {
        return Err(Diagnostic::error(format!("the given cells come to {}, not {}", cells.len(), width * height)));
    }
    Board::new(width, cells)
}
