//! What a record has besides its puzzle: the cells that the player starts with, and the picture shown on completion.

use super::field::Field;
use super::nonogram::NonogramFields;
use super::record::Record;
use super::selection;
use crate::base::{Diagnostic, Result};
use crate::format::nonogram::progress;
use crate::format::{EntryReveal, Role};
use crate::puzzle::{Board, Body, Cell, Nonogram};

/// The puzzle with the record's start. Unless its field is declared, that is a progress string under `start`.
pub fn with_start(body: Body, record: &Record) -> Result<Body> {
    let source = record.source;
    let usual = || record.get(&["start"]).filter(|start| start.is_progress() && !start.is_read.get()).cloned();
    let Some(start) = record.declared(Role::Start).or_else(usual) else { return Ok(body) };
    record.mark(&start);
    let body = match body {
        _ if start.node.is_empty() => Ok(body),
        Body::Nonogram(puzzle) if !start.is_progress() => {
            selected(&puzzle, &start).and_then(|board| puzzle.with_start(board)).map(Body::Nonogram)
        }
        Body::Sudoku(_) if !start.is_progress() => Err(Diagnostic::error("only a nonogram has a `start`")
            .with_hint("a sudoku's first digits are its `problem`, or the `givens` of its `solution`")),
        _ => progress::with_start(body, start.label().as_deref()),
    };
    body.map_err(|error| source.blame(start.node.place, error))
}

/// Each cell that a field selects, filled or crossed as the picture has it.
fn selected(puzzle: &Nonogram, start: &Field) -> Result<Board> {
    let Some(picture) = puzzle.picture() else {
        return Err(Diagnostic::error("a puzzle with no picture needs a progress string for its start"));
    };
    let ((width, height), is_turned) = (puzzle.size(), start.source.file.declared.has_columns_first());
    let written_size = if is_turned { (height, width) } else { (width, height) };
    let is_selected = selection::cells(start.source, start.node, written_size).ok_or_else(|| {
        Diagnostic::error(format!("the start is neither a {width}x{height} grid nor a list of cells within that"))
    })?;
    let cell = |(x, y): (usize, usize)| match picture.grid()[(x, y)] {
        _ if !is_selected[if is_turned { x * height + y } else { y * width + x }] => Cell::Empty,
        Cell::Empty => Cell::Crossed,
        known => known,
    };
    Board::new(width, picture.grid().places().map(cell).collect())
}

/// The declared reveal of a record, if it has one. `outer_palette` is that of a map around the record.
pub fn reveal<'t>(record: &Record<'t>, outer_palette: Option<&Field<'t>>) -> Result<Option<EntryReveal>> {
    let Some(field) = record.declared(Role::Reveal) else { return Ok(None) };
    record.mark(&field);
    if field.node.is_empty() {
        return Ok(None);
    } else if let Some(path) = path_in(&field) {
        return Ok(Some(EntryReveal::Path(path)));
    }
    let pixels = NonogramFields::of(record, outer_palette).pixels(&field);
    let blame = |error: Diagnostic| record.source.blame(field.node.place, error.about("the reveal"));
    pixels.map(|pixels| Some(EntryReveal::Pixels(pixels))).map_err(blame)
}

/// Whether the record's palette is for its reveal alone, as it is beside a picture of only 0 and 1.
pub fn has_the_palette(record: &Record, picture: &Field) -> bool {
    let is_numbered = |field: &Field| field.matrix().is_some_and(|matrix| matrix.drawn < matrix.count);
    record.declared(Role::Reveal).is_some_and(|reveal| path_in(&reveal).is_none() && is_numbered(&reveal))
        && !is_numbered(picture)
}

/// A text with letters is a path, unless it is a row of Unity's hexadecimal bytes or has several lines. So is one that
/// is too short for a picture, and any text if a folder is declared.
fn path_in(field: &Field) -> Option<String> {
    const LEAST_CELLS: usize = 9;
    let text = field.node.text().filter(|_| !field.is_board())?;
    let is_worded = text.contains(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit());
    let is_path = is_worded || text.len() < LEAST_CELLS || field.source.file.declared.reveal_folder.is_some();
    (is_path && !text.trim().contains('\n')).then(|| text.trim().to_owned())
}
