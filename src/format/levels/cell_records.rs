//! Grids in which each cell is a map, as in `{"row": 0, "col": 2, "value": 4, "fixed": true}`.

use super::marks::CellNotes;
use super::{matrix, palette};
use crate::base::limits::MAX_CELLS;
use crate::format::nonogram::cells::CellToken;
use crate::format::{Node, NodeKind, Role, Source, keys};

const X_KEYS: &[&str] = &["x", "c", "col", "column", "colindex", "columnindex"];
const Y_KEYS: &[&str] = &["y", "r", "row", "rowindex"];
/// Keys of a position that is written as `[row, column]`.
const POSITION_KEYS: &[&str] = &["position", "pos"];
const FILL_KEYS: &[&str] = &["filled", "isfilled", "fill"];
const VALUE_KEYS: &[&str] =
    &["value", "val", "v", "digit", "number", "num", "n", "currentvalue", "state", "color", "colour", "on", "active"];
const SOLUTION_KEYS: &[&str] = &["solution", "answer", "correctvalue", "solutionvalue"];
const FIXED_WORDS: &[&str] = &["fixed", "given", "locked", "initial", "original", "readonly", "prefilled", "clue"];
const MOST_NOTE_SETS: usize = 4;

#[derive(Default)]
pub struct CellRecord {
    pub x: usize,
    pub y: usize,
    /// `None` if the cell has only a position.
    pub value: Option<CellToken>,
    pub solution: Option<CellToken>,
    /// Whether the cell is a given. `None` if the file does not say.
    pub is_fixed: Option<bool>,
    /// The cell's pencil marks, of which some apps keep two sets.
    pub notes: Vec<CellNotes>,
}

/// The cells of a list, or of a list of rows, with positions from 0. `width` places cells that have no position.
pub fn read(source: &Source, node: Node, width: Option<usize>) -> Option<Vec<CellRecord>> {
    let mut cells = Vec::new();
    let picked = |value| node.is_picked().then_some(value);
    for (index, (item, value)) in node.unpicked().items().zip(node.items()).enumerate() {
        if value.is_list() && node.is_picked() == value.is_picked() {
            for (x, (cell, value)) in value.unpicked().items().zip(value.items()).enumerate() {
                cells.push(cell_record(source, cell, picked(value), Some((x, index)))?);
            }
        } else {
            let place = width.filter(|&width| width > 0).map(|width| (index % width, index / width));
            cells.push(cell_record(source, item, picked(value), place)?);
        }
        if cells.len() > MAX_CELLS * MAX_CELLS {
            return None;
        }
    }
    let counts_from_one =
        cells.iter().all(|cell| cell.x > 0 && cell.y > 0) && cells.iter().any(|cell| Some(cell.x) == width);
    if counts_from_one {
        cells.iter_mut().for_each(|cell| (cell.x, cell.y) = (cell.x - 1, cell.y - 1));
    }
    (!cells.is_empty()).then_some(cells)
}

pub fn is_position(key: &str, value: Node) -> bool {
    keys::is_named(key, POSITION_KEYS)
        || [X_KEYS, Y_KEYS].iter().any(|it| keys::is_named(key, it) && value.count().is_some())
}

/// The cells of a flat list, if each says where it is. They count from 1 if they then fill a picture of the `size`, or
/// of any size if none is known.
pub fn placed(source: &Source, node: Node, size: [Option<usize>; 2]) -> Option<Vec<CellRecord>> {
    let mut cells = read(source, node, None).filter(|_| !node.unpicked().items().any(Node::is_list))?;
    let (x, y) = cells.iter().map(|cell| (cell.x, cell.y)).max()?;
    let is_full = x * y == cells.len() && size[0].is_none_or(|it| it == x) && size[1].is_none_or(|it| it == y);
    if is_full && cells.iter().all(|cell| cell.x > 0 && cell.y > 0) {
        cells.iter_mut().for_each(|cell| (cell.x, cell.y) = (cell.x - 1, cell.y - 1));
    }
    Some(cells)
}

/// The filled cells of a picture as pairs of numbers, each with its row first.
pub fn pairs(node: Node) -> Option<Vec<CellRecord>> {
    let mut cells = Vec::new();
    for item in node.items().take(MAX_CELLS * MAX_CELLS) {
        let [y, x] = item.pair()?;
        cells.push(CellRecord { x, y, ..CellRecord::default() });
    }
    // Only zeros and ones are a narrow picture.
    cells.iter().any(|cell| cell.x.max(cell.y) > 1).then_some(cells)
}

/// `picked` is the cell's value, if a declared path leads to it. Then only its position is taken from the other keys.
fn cell_record(source: &Source, node: Node, picked: Option<Node>, place: Option<(usize, usize)>) -> Option<CellRecord> {
    let mut pair = node.get(POSITION_KEYS).into_iter().flat_map(Node::items);
    let (y, x) = (node.get(Y_KEYS).or(pair.next()), node.get(X_KEYS).or(pair.next()));
    let position = x.and_then(Node::count).zip(y.and_then(Node::count));
    // Without a position, three numbers are rather a row than a colour.
    let token =
        |value| matrix::token(value, &source.file.declared.symbols).or_else(|| position.and_then(|_| color(value)));
    let mut cell = match picked {
        Some(value) => CellRecord { value: Some(token(value)?), ..CellRecord::default() },
        None => by_usual_keys(node, token)?,
    };
    (cell.x, cell.y) = position.or(place.filter(|_| cell.value.or(cell.solution).is_some()))?;
    (cell.x.max(cell.y) <= MAX_CELLS).then_some(cell)
}

fn color(node: Node) -> Option<CellToken> {
    palette::parse_color(node).ok().filter(|_| node.kind() != NodeKind::Null).map(CellToken::Color)
}

fn by_usual_keys<'t>(node: Node<'t>, token: impl Fn(Node<'t>) -> Option<CellToken>) -> Option<CellRecord> {
    // `get` passes over a value that is null, which here is an empty cell.
    let null = || node.members().find(|(key, _)| keys::is_named(key, VALUE_KEYS)).map(|(_, value)| value);
    let value = node.get(FILL_KEYS).or_else(|| node.get(VALUE_KEYS)).or_else(null);
    let value = if let Some(value) = value { Some(token(value)?) } else { None };
    let solution = if let Some(solution) = node.get(SOLUTION_KEYS) { Some(token(solution)?) } else { None };
    let (mut cell, mut others) = (CellRecord { value, solution, ..CellRecord::default() }, Vec::new());
    for (key, value) in node.members() {
        if Role::Notes.is_in(&key) {
            cell.notes.extend(Some(CellNotes::of(value)).filter(|_| cell.notes.len() < MOST_NOTE_SETS));
        } else if keys::has(&key, FIXED_WORDS) || keys::is_named(&key, &["isreadonly", "readonly"]) {
            cell.is_fixed = flag(value).or(cell.is_fixed);
        } else if keys::has(&key, &["editable"]) {
            cell.is_fixed = flag(value).map(|flag| !flag).or(cell.is_fixed);
        } else if cell.value.or(cell.solution).is_none() && !is_position(&key, value) && !keys::is_label_key(&key) {
            others.push(value);
        }
    }
    // Of two colours, either may be the puzzle's.
    let is_color =
        |(_, value): &(_, Node)| value.string().is_some_and(|text| text.starts_with('#')) && color(*value).is_some();
    if matches!(cell.value, Some(CellToken::Color(_))) && node.members().filter(is_color).count() > 1 {
        return None;
    }
    // A cell that is only a position is filled. Any other key may say otherwise, unless it is the cell's colour.
    match others[..] {
        [] => Some(cell),
        [only] => Some(CellRecord { value: Some(color(only)?), ..cell }),
        _ => None,
    }
}

fn flag(node: Node) -> Option<bool> {
    match node.kind() {
        NodeKind::Flag(flag) => Some(flag),
        _ => node.count().filter(|&number| number <= 1).map(|number| number == 1),
    }
}
