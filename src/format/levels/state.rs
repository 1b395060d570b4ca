//! A value as a player's state, in which a nonogram's numbers are those of a progress string.

use super::field::Field;
use super::matrix::{self, Form};
use super::nonogram::{self, NonogramFields};
use super::record::Record;
use super::size::StatedSize;
use super::{classify, notes, sudoku};
use crate::base::Result;
use crate::format::cells::{self, CellToken, Row};
use crate::format::numerals::Numeral;
use crate::format::{digits, progress, words};
use crate::puzzle::{Board, Body, Cell, Progress, SudokuGrid, SudokuSave};

pub struct FieldState {
    pub progress: Progress,
    pub has_unread_notes: bool,
    /// Whether it stands under the key of a puzzle, so that it may never have been played.
    pub is_problem: bool,
}

/// How surely a key holds a player's state. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StateRank {
    Progress,
    Player,
    /// A grid, of whichever moment.
    Grid,
    /// The puzzle, which some games fill in as the player goes.
    Problem,
    Solution,
}

/// `None` if the key is rather a level's name.
pub fn state_rank(field: &Field) -> Option<StateRank> {
    if field.word == "progress" {
        Some(StateRank::Progress)
    } else if field.key.contains(|c: char| c.is_ascii_digit()) {
        None
    } else if field.has_word(words::PLAYER) {
        Some(StateRank::Player)
    } else if field.names_solution() {
        Some(StateRank::Solution)
    } else if field.has_word(words::PROBLEM) {
        Some(StateRank::Problem)
    } else if field.is_named(progress::KEYS)
        || field.is_named(classify::PICTURE_KEYS)
        || field.is_named(classify::VAGUE_KEYS)
        || field.is_named(&["values", "value", "digits"])
    {
        Some(StateRank::Grid)
    } else {
        None
    }
}

/// `None` if the value is no board or grid. `record` is the one that it is a field of, if its key is no name.
pub fn read_state<'t>(field: &Field<'t>, record: Option<&Record<'t>>) -> Option<Result<FieldState>> {
    let (source, node) = (field.source, field.node);
    if let Some(cells) = sudoku::from_cell_records(source, node).filter(|it| has_digits(it.state.digits().digits())) {
        return Some(Ok(with_notes(cells.state, record, cells.has_unread_notes)));
    } else if is_sudoku_state(field) {
        let save = match node.string().filter(|text| digits::has_marks(text)) {
            Some(text) => digits::parse_save(&text).map_err(|error| source.blame(node.place, error)),
            None => sudoku::grid(source, node).map(SudokuSave::from),
        };
        if !node.is_list() || !save.as_ref().is_ok_and(|save| !has_digits(save.digits().digits())) {
            return Some(save.map(|save| with_notes(save, record, false)));
        }
    }
    let board = if field.is_progress() && !field.is_drawing(2) {
        nonogram::decode(source, node)
    } else {
        let mut fields = NonogramFields { picture: Some(field.clone()), ..NonogramFields::default() };
        if let Some(record) = record {
            fields.size = StatedSize::of(record);
            classify::add_colors(&mut fields, record, None);
        }
        board_of_cells(field, &fields)?
    };
    Some(board.map(|board| FieldState {
        progress: Progress::Nonogram(board),
        has_unread_notes: false,
        is_problem: false,
    }))
}

/// Whether a value is a sudoku in play. Unlike a level, that may well break the rules.
pub fn is_sudoku_state(field: &Field) -> bool {
    let is_past_states = |cell: &Numeral| matches!(cell, Numeral::Letter(_) | Numeral::Number(10..));
    let is_digits = |text: &str| digits::has_high_digit(text) && SudokuGrid::parse(&text.to_uppercase()).is_some();
    field.is_sudoku()
        || field.node.string().is_some_and(|text| is_digits(&text) && !field.is_progress())
        || sudoku::cells_of_other_size(field.source, field.node).is_some_and(|it| it.iter().any(is_past_states))
}

/// Adds the pencil marks that stand beside a grid in its record.
fn with_notes(save: SudokuSave, record: Option<&Record>, mut has_unread_notes: bool) -> FieldState {
    let (side, cell_count) = (save.digits().side(), save.digits().digits().len());
    let mut marks: Vec<_> = (0..cell_count).map(|cell| save.marks(cell)).collect();
    for field in record.iter().flat_map(|record| &record.fields) {
        // A flag or a number is a setting, such as whether the pencil is in hand.
        let may_be_notes = field.node.is_container() || field.node.string().is_some();
        if may_be_notes && field.has_word(words::NOTES) && notes::has_any(field.node) {
            has_unread_notes |= notes::of_grid(field.node, side).and_then(|it| notes::add(&mut marks, &it)).is_none();
        }
    }
    FieldState {
        progress: Progress::Sudoku(SudokuSave::new(save.into_digits(), marks)),
        has_unread_notes,
        is_problem: false,
    }
}

/// Nine rows of only empty, filled and crossed are a nonogram's.
fn has_digits(cells: &[u8]) -> bool {
    cells.iter().any(|&cell| cell > Cell::Crossed.state())
}

fn board_of_cells(field: &Field, fields: &NonogramFields) -> Option<Result<Board>> {
    let source = field.source;
    let shape = field.cells().filter(|cells| cells.is_sound && cells.count > 1)?;
    let is_flat = shape.height == 1 && shape.form != Form::Nested;
    if is_flat && fields.size.width.is_none() {
        return None;
    }
    let has_colors = fields.palette.is_some() && state_rank(field) >= Some(StateRank::Grid);
    if has_colors || shape.drawn == shape.count {
        return match fields.read(source) {
            Ok(Body::Nonogram(nonogram)) => nonogram.picture().cloned().map(Ok),
            Ok(_) => None,
            Err(error) => Some(Err(source.blame(field.node.place, error))),
        };
    }
    let mut rows = matrix::rows(source, field.node, shape.form).ok()?;
    if is_flat {
        rows = cells::fold(source, rows.remove(0), fields.size.width.filter(|&it| it > 0 && it <= shape.count)?, None)
            .ok()?;
    }
    board_of_states(field, &rows)
}

fn board_of_states(field: &Field, rows: &[Row]) -> Option<Result<Board>> {
    let cell = |token: &CellToken| match *token {
        CellToken::Number(state) => Cell::from_state(state.try_into().ok()?),
        _ => None,
    };
    let cells = rows.iter().flat_map(|row| &row.tokens).map(cell).collect::<Option<Vec<_>>>()?;
    let width = rows[0].tokens.len();
    Some(match rows.iter().find(|row| row.tokens.len() != width) {
        Some(row) => Err(field.source.error(row.place, format!("the row has not the {width} cells of the first row"))),
        None => Board::new(width, cells),
    })
}
