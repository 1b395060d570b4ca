//! A value as a player's state, in which a nonogram's numbers are those of a progress string.

use super::saved::{Mark, SavedState, Shape};
use crate::base::{Diagnostic, Result};
use crate::format::levels::nonogram::{self, NonogramFields};
use crate::format::levels::{Field, Record, cell_records, marks, sudoku};
use crate::format::nonogram::cells::{CellToken, without_separators};
use crate::format::sudoku::digits;
use crate::format::sudoku::numerals::{Numeral, SIDE};
use crate::format::{Order, Role, ask};
use crate::puzzle::{Board, Body, Cell, Ink, Progress, SudokuGrid, SudokuSave};

/// `None` if the value is no board or grid. `record` is the one that it is a field of, if its key is no name.
pub fn read<'t>(field: &Field<'t>, record: Option<&Record<'t>>) -> Option<Result<SavedState>> {
    let (source, node) = (field.source, field.node);
    // Nine rows of only empty, filled and crossed are a nonogram's.
    let has_digits = |save: &SudokuSave| save.digits().digits().iter().any(|&cell| cell > Cell::Crossed.state());
    if let Some(cells) = sudoku::from_cell_records(source, node).filter(|cells| has_digits(&cells.state)) {
        return Some(with_notes(cells.state, field, record, cells.has_unread_notes));
    } else if is_sudoku(field) {
        let save = match node.string().filter(|text| digits::has_marks(text)) {
            Some(text) => digits::parse_save(&text).map_err(|error| source.blame(node.place, error)),
            None => sudoku::grid(source, node).map(SudokuSave::from),
        };
        if !node.is_list() || save.as_ref().map_or(node.items().count() == SIDE, has_digits) {
            return Some(save.and_then(|save| with_notes(save, field, record, false)));
        }
    }
    if field.is_progress() {
        return Some(nonogram::decode(source, node).map(|board| Progress::Nonogram(board).into()));
    }
    Some(board_of_cells(field, record)?.map_err(|error| source.blame(node.place, error)))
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
fn with_notes(
    save: SudokuSave,
    field: &Field,
    record: Option<&Record>,
    mut has_unread_notes: bool,
) -> Result<SavedState> {
    let (side, cell_count) = (save.digits().side(), save.digits().digits().len());
    let mut all: Vec<_> = (0..cell_count).map(|cell| save.marks(cell)).collect();
    let declared = record.and_then(|record| record.declared(Role::Notes));
    let usual =
        record.iter().flat_map(|record| &record.fields).filter(|it| declared.is_none() && Role::Notes.is_in(&it.key));
    for field in declared.iter().chain(usual) {
        // A flag or a number is a setting, such as whether the pencil is in hand.
        let may_be_notes = field.node.is_container() || field.node.string().is_some();
        if may_be_notes && marks::has_any(field.node) {
            has_unread_notes |= marks::of_grid(field.node, side).and_then(|it| marks::add(&mut all, &it)).is_none();
        }
    }
    if has_unread_notes {
        let error = Diagnostic::error("the save has pencil marks in a form that is not read");
        return Err(error.with_hint("write a list of digits for each cell"));
    }
    let digits = save.digits().digits();
    let is_turned = field.source.file.declared.has_columns_first();
    let written = (0..cell_count).map(|cell| if is_turned { cell % side * side + cell / side } else { cell });
    let (digits, marks): (Vec<_>, _) = written.map(|cell| (digits[cell], all[cell])).unzip();
    Ok(Progress::Sudoku(SudokuSave::new(SudokuGrid::new(digits), marks)).into())
}

fn board_of_cells<'t>(field: &Field<'t>, record: Option<&Record<'t>>) -> Option<Result<SavedState>> {
    /// A shorter list with no size is rather a setting.
    const LEAST_FLAT: usize = 9;
    let (source, declared) = (field.source, field.source.file.declared);
    let known = NonogramFields::of(record.unwrap_or(&Record { source, node: field.node, fields: Vec::new() }), None);
    let mut fields = NonogramFields { picture: Some(field.clone()), ..known };
    let matrix = field.matrix().filter(|matrix| matrix.count > 1 || field.node.is_picked())?;
    let has_no_size = matrix.is_flat && declared.bits.is_none() && fields.size.width.is_none();
    // Only the level has the size that could show them to count from 1.
    let placed = field.node.is_picked().then(|| cell_records::placed(source, field.node, [Some(0); 2])).flatten();
    let shape = match placed {
        _ if !has_no_size => Shape::Whole,
        Some(cells) => {
            fields.size.width = cells.iter().map(|cell| cell.x + 1).max();
            fields.size.height = cells.iter().map(|cell| cell.y + 1).max();
            Shape::Corner
        }
        None => {
            let count = without_separators(&matrix.rows[0].tokens).count();
            let count = Some(count).filter(|&count| count >= LEAST_FLAT || declared.has_structure())?;
            let side = (1..=count.isqrt()).rfind(|&side| count.is_multiple_of(side))?;
            (fields.size.width, fields.size.height) = (Some(side), Some(count / side));
            Shape::Flat(declared.order.unwrap_or(Order::RowsFirst))
        }
    };
    if shape == Shape::Corner && declared.has_columns_first() {
        std::mem::swap(&mut fields.size.width, &mut fields.size.height);
    }
    let has = |number| matrix.tokens().any(|token| token == CellToken::Number(number));
    if has(-1) && has(0) {
        let choices = ["-1", "0"].map(|symbol| format!("symbols.{symbol} = \"crossed\""));
        return Some(Err(ask("nothing says whether -1 or 0 is a crossed cell", choices)));
    }
    let is_drawn =
        matrix.tokens().all(|it| it.is_drawn() || matches!(it, CellToken::Color(_))) || declared.bits.is_some();
    if is_drawn || fields.palette.is_some() && field.role() != Some(Role::Progress) {
        return match fields.read(source) {
            Ok(Body::Nonogram(puzzle)) => {
                let progress = Progress::Nonogram(puzzle.picture()?.clone());
                let mark = matrix.tokens().filter_map(Mark::of).max().filter(|_| fields.palette.is_none());
                Some(Ok(SavedState { progress, shape, inks: puzzle.colors.inks, mark }))
            }
            Ok(_) => None,
            Err(error) => Some(Err(error)),
        };
    }
    let mut rows = fields.picture_rows(source, field).ok()?;
    rows.iter_mut().for_each(|row| row.tokens.retain(|token| !token.is_gap()));
    let cells = rows.iter().flat_map(|row| &row.tokens).copied().map(cell_of).collect::<Option<Vec<_>>>()?;
    let width = rows[0].tokens.len();
    if let Some(row) = rows.iter().find(|row| row.tokens.len() != width) {
        return Some(Err(source.error(row.place, format!("the row has not the {width} cells of the first row"))));
    }
    let mut board = Board::new(width, cells);
    if declared.has_columns_first() {
        board = board.and_then(|board| Board::new(rows.len(), board.columns().flatten().collect()));
    }
    Some(board.map(|board| SavedState { shape, ..Progress::Nonogram(board).into() }))
}

/// A number as the state of a progress string, or what `symbols` has declared.
fn cell_of(token: CellToken) -> Option<Cell> {
    match token {
        CellToken::Nothing => Some(Cell::Empty),
        CellToken::True => Some(Cell::Filled(Ink::FIRST)),
        CellToken::Cross => Some(Cell::Crossed),
        CellToken::Number(state) => Cell::from_state(state.try_into().ok()?),
        CellToken::Symbol(digit) => Cell::from_state(digit.to_digit(10)? as u8),
        CellToken::Color(_) => None,
    }
}
