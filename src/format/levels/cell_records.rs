//! Grids in which each cell is a map, as in `{"row": 0, "col": 2, "value": 4, "fixed": true}`.

use super::matrix;
use super::notes::CellNotes;
use super::size::StatedSize;
use crate::base::limits::MAX_CELLS;
use crate::format::cells::CellToken;
use crate::format::tree::{Node, NodeKind};
use crate::format::{Source, table, words};

const X_KEYS: &[&str] = &["x", "c", "col", "column", "colindex", "columnindex"];
const Y_KEYS: &[&str] = &["y", "r", "row", "rowindex"];
/// Of a pair under these, the row comes first.
const POSITION_KEYS: &[&str] = &["position", "pos"];
const VALUE_KEYS: &[&str] = &[
    "filled",
    "isfilled",
    "fill",
    "value",
    "val",
    "v",
    "digit",
    "number",
    "num",
    "n",
    "currentvalue",
    "state",
    "color",
    "colour",
    "on",
    "active",
];
const SOLUTION_KEYS: &[&str] = &["solution", "answer", "correctvalue", "solutionvalue"];
const FIXED_WORDS: &[&str] = &["fixed", "given", "locked", "initial", "original", "readonly", "prefilled", "clue"];
const MOST_NOTE_SETS: usize = 4;

#[derive(Default)]
pub struct CellRecord {
    pub x: usize,
    pub y: usize,
    /// `None` if it has only a position.
    pub value: Option<CellToken>,
    pub solution: Option<CellToken>,
    /// Whether it is a given, if it says so.
    pub is_fixed: Option<bool>,
    /// Its pencil marks, of which some apps keep two sets.
    pub notes: Vec<CellNotes>,
}

/// The cells of a list, or of a list of rows, with positions from 0. `width` places cells that have no position.
pub fn read(source: &Source, node: Node, width: Option<usize>) -> Option<Vec<CellRecord>> {
    let mut cells = Vec::new();
    for (index, item) in node.items().enumerate() {
        if item.is_list() {
            for (x, cell) in item.items().enumerate() {
                cells.push(cell_record(source, cell, Some((x, index)))?);
            }
        } else {
            let place = width.filter(|&width| width > 0).map(|width| (index % width, index / width));
            cells.push(cell_record(source, item, place)?);
        }
        if cells.len() > MAX_CELLS * MAX_CELLS {
            return None;
        }
    }
    let counts_from_one =
        cells.iter().all(|cell| cell.x > 0 && cell.y > 0) && cells.iter().any(|cell| Some(cell.x) == width);
    if counts_from_one {
        for cell in &mut cells {
            (cell.x, cell.y) = (cell.x - 1, cell.y - 1);
        }
    }
    (!cells.is_empty()).then_some(cells)
}

/// The filled cells of a picture, as pairs of numbers.
pub struct CellPairs {
    pub cells: Vec<CellRecord>,
    /// Whether the pairs would fit the other way round too.
    pub is_order_guessed: bool,
}

/// The row comes first in a pair, unless only the other order fits the size.
pub fn pairs(source: &Source, node: Node, size: &StatedSize) -> Option<CellPairs> {
    let (width, height) = size.width.filter(|&width| width > 2).zip(size.height)?;
    let mut pairs = Vec::new();
    for item in node.items().take(MAX_CELLS * MAX_CELLS) {
        let pair: [usize; 2] = item.items().take(3).map(Node::count).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        pairs.push(pair);
    }
    let is_free = source.file.declared.order.is_none();
    let row_first_fits = pairs.iter().all(|&[y, x]| x < width && y < height);
    let column_first_fits = is_free && pairs.iter().all(|&[x, y]| x < width && y < height);
    // Only zeros and ones are a narrow picture.
    if !(row_first_fits || column_first_fits) || pairs.as_flattened().iter().all(|&number| number <= 1) {
        return None;
    }
    let cell = |[first, second]: [usize; 2]| match row_first_fits {
        true => CellRecord { x: second, y: first, ..CellRecord::default() },
        false => CellRecord { x: first, y: second, ..CellRecord::default() },
    };
    Some(CellPairs {
        cells: pairs.into_iter().map(cell).collect(),
        is_order_guessed: row_first_fits && column_first_fits,
    })
}

fn cell_record(source: &Source, node: Node, place: Option<(usize, usize)>) -> Option<CellRecord> {
    let (mut x, mut y) = (None, None);
    let mut cell = CellRecord::default();
    let mut value_rank = VALUE_KEYS.len();
    for (key, value) in node.members() {
        let word = table::key(key.strip_prefix("m_").unwrap_or(&key));
        let is_any = |keys: &[&str]| keys.contains(&&*word);
        if is_any(X_KEYS) {
            x = Some(value.count()?);
        } else if is_any(Y_KEYS) {
            y = Some(value.count()?);
        } else if is_any(POSITION_KEYS) && value.is_list() {
            let mut pair = value.items().map(Node::count);
            (y, x) = (pair.next()?, pair.next()?);
        } else if let Some(rank) = VALUE_KEYS[..value_rank].iter().position(|&known| known == word) {
            (cell.value, value_rank) = (Some(matrix::token(source, value)?), rank);
        } else if is_any(SOLUTION_KEYS) {
            cell.solution = Some(matrix::token(source, value)?);
        } else if words::has(&key, words::NOTES) {
            cell.notes.extend(Some(CellNotes::of(value)).filter(|_| cell.notes.len() < MOST_NOTE_SETS));
        } else if let Some(flag) = flag(value) {
            if words::has(&key, FIXED_WORDS) || word == "isreadonly" {
                cell.is_fixed = Some(flag);
            } else if words::has(&key, &["editable"]) {
                cell.is_fixed = Some(!flag);
            }
        }
    }
    let has_value = cell.value.or(cell.solution).is_some();
    (cell.x, cell.y) = x.zip(y).or(place.filter(|_| has_value))?;
    (cell.x.max(cell.y) <= MAX_CELLS).then_some(cell)
}

fn flag(node: Node) -> Option<bool> {
    match node.kind() {
        NodeKind::Flag(flag) => Some(flag),
        _ => node.count().filter(|&number| number <= 1).map(|number| number == 1),
    }
}
