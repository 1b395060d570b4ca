//! A value as a player's state, in which a nonogram's numbers are those of a progress string.

use crate::base::{Diagnostic, Result};
use crate::format::Role;
use crate::format::levels::nonogram::{self, NonogramFields};
use crate::format::levels::{Field, Record, marks, sudoku};
use crate::format::nonogram::cells::CellToken;
use crate::format::sudoku::digits;
use crate::format::sudoku::numerals::{Numeral, SIDE};
use crate::puzzle::{Board, Body, Cell, Progress, SudokuGrid, SudokuSave};

/// `None` if the value is no board or grid. `record` is the one that it is a field of, if its key is no name.
pub fn read<'t>(field: &Field<'t>, record: Option<&Record<'t>>) -> Option<Result<Progress>> {
    let (source, node) = (field.source, field.node);
    // Nine rows of only empty, filled and crossed are a nonogram's.
    let has_digits = |save: &SudokuSave| save.digits().digits().iter().any(|&cell| cell > Cell::Crossed.state());
    if let Some(cells) = sudoku::from_cell_records(source, node).filter(|cells| has_digits(&cells.state)) {
        return Some(with_notes(cells.state, record, cells.has_unread_notes));
    } else if is_sudoku(field) {
        let save = match node.string().filter(|text| digits::has_marks(text)) {
            Some(text) => digits::parse_save(&text).map_err(|error| source.blame(node.place, error)),
            None => sudoku::grid(source, node).map(SudokuSave::from),
        };
        if !node.is_list() || save.as_ref().map_or(node.items().count() == SIDE, has_digits) {
            return Some(save.and_then(|save| with_notes(save, record, false)));
        }
    }
    let board = if field.is_progress() { nonogram::decode(source, node) } else { board_of_cells(field, record)? };
    Some(board.map(Progress::Nonogram))
}

/// Whether a value is a sudoku in play. Unlike a level, that may well break the rules.
pub fn is_sudoku(field: &Field) -> bool {
    let is_past_states = |cell: &Option<Numeral>| matches!(cell, Some(Numeral::Letter(_) | Numeral::Number(10..)));
    let is_large =
        || sudoku::rows(field.source, field.node).iter().flatten().flat_map(|(_, row)| row).any(is_past_states);
    match field.node.text() {
        _ if field.sudoku().is_some() => true,
        Some(text) => {
            digits::has_high_digit(&text) && SudokuGrid::parse(&text.to_uppercase()).is_some() && !field.is_progress()
        }
        None => is_large() && sudoku::grid(field.source, field.node).is_ok(),
    }
}

/// Adds the pencil marks that stand beside a grid in its record.
fn with_notes(save: SudokuSave, record: Option<&Record>, mut has_unread_notes: bool) -> Result<Progress> {
    let (side, cell_count) = (save.digits().side(), save.digits().digits().len());
    let mut all: Vec<_> = (0..cell_count).map(|cell| save.marks(cell)).collect();
    for field in record.iter().flat_map(|record| &record.fields) {
        // A flag or a number is a setting, such as whether the pencil is in hand.
        let may_be_notes = field.node.is_container() || field.node.string().is_some();
        if may_be_notes && Role::Notes.is_in(&field.key) && marks::has_any(field.node) {
            has_unread_notes |= marks::of_grid(field.node, side).and_then(|it| marks::add(&mut all, &it)).is_none();
        }
    }
    if has_unread_notes {
        let error = Diagnostic::error("the save has pencil marks in a form that is not read");
        return Err(error.with_hint("write a list of digits for each cell"));
    }
    Ok(Progress::Sudoku(SudokuSave::new(save.into_digits(), all)))
}

fn board_of_cells<'t>(field: &Field<'t>, record: Option<&Record<'t>>) -> Option<Result<Board>> {
    let source = field.source;
    let known = record.map(|record| NonogramFields::of(record, None)).unwrap_or_default();
    let fields = NonogramFields { picture: Some(field.clone()), ..known };
    let matrix = field.matrix().filter(|it| it.count > 1 && (!it.is_flat || fields.size.width.is_some()))?;
    if matrix.drawn == matrix.count || fields.palette.is_some() && field.role() != Some(Role::Progress) {
        return match fields.read(source) {
            Ok(Body::Nonogram(nonogram)) => nonogram.picture().cloned().map(Ok),
            Ok(_) => None,
            Err(error) => Some(Err(source.blame(field.node.place, error))),
        };
    }
    let rows = fields.picture_rows(source, field).ok()?;
    let cell = |token: &CellToken| match *token {
        CellToken::Number(state) => Cell::from_state(state.try_into().ok()?),
        _ => None,
    };
    let cells = rows.iter().flat_map(|row| &row.tokens).map(cell).collect::<Option<Vec<_>>>()?;
    let width = rows[0].tokens.len();
    Some(match rows.iter().find(|row| row.tokens.len() != width) {
        Some(row) => Err(source.error(row.place, format!("the row has not the {width} cells of the first row"))),
        None => Board::new(width, cells),
    })
}
