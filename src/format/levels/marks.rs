//! Pencil marks in a tree, in the forms that apps save them in.

use crate::format::sudoku::candidates::{self, union};
use crate::format::sudoku::numerals::Numeral;
use crate::format::{Node, NodeKind};
use crate::puzzle::{MAX_SIDE, Marks};

/// One cell's marks as a file has them.
#[derive(Clone, Copy)]
pub enum CellNotes {
    Digits(Marks),
    /// A number, which may have the digit 1 in bit 0 or in bit 1.
    Mask(u32),
    NotUnderstood,
}

impl CellNotes {
    /// Reads digits in a list, a text or the keys of a map, a flag for each digit, or a bit mask.
    pub fn of(node: Node) -> Self {
        /// The smallest sudoku has four digits, so a shorter list is no list of flags.
        const FEWEST_FLAGS: usize = 4;
        let items = node.items().take(MAX_SIDE + 2);
        let is_flag = |item: Node| matches!(item.kind(), NodeKind::Flag(_)) || item.count().is_some_and(|it| it <= 1);
        let marks = match node.kind() {
            // A flag says only whether the cell is in pencil mode.
            NodeKind::Null | NodeKind::Flag(_) => Some(0),
            NodeKind::Number if let Some(Ok(mask)) = node.count().map(u32::try_from) => return Self::Mask(mask),
            NodeKind::List if items.clone().count() >= FEWEST_FLAGS && items.clone().all(is_flag) => {
                return Self::Mask(items.zip(0..).map(|(item, bit)| u32::from(has_any(item)) << bit).sum());
            }
            NodeKind::List => union(items.filter(|&item| has_any(item)).map(Node::count)),
            NodeKind::Text => of_text(&node.string().unwrap_or_default()),
            NodeKind::Number | NodeKind::Code => None,
            _ => union(node.members().filter(|&(_, value)| has_any(value)).map(|(key, _)| key.parse().ok())),
        };
        marks.map_or(Self::NotUnderstood, Self::Digits)
    }
}

/// `139`, `19AG` or `1,10,16`.
fn of_text(text: &str) -> Option<Marks> {
    if text.contains([',', ' ']) {
        return union(text.split([',', ' ']).filter(|word| !word.is_empty()).map(|word| word.parse().ok()));
    }
    let digit = |symbol| match Numeral::of_character(symbol) {
        Some(Numeral::Blank(_) | Numeral::Number(0)) => None,
        _ => Some(symbol.to_digit(MAX_SIDE as u32 + 1).map(|digit| digit as usize)),
    };
    union(text.chars().filter_map(digit))
}

/// Adds the notes of each cell of a sudoku to its `marks`. `None` if any is not understood, and then it adds none.
pub fn add(marks: &mut [Marks], notes: &[CellNotes]) -> Option<()> {
    let side = marks.len().isqrt();
    let masks = notes.iter().fold(0, |all, notes| if let CellNotes::Mask(bits) = notes { all | bits } else { all });
    // Bit 0 is the digit 1, unless a bit past the last digit shows otherwise.
    let shift = u32::from(masks >> side != 0 && masks & 1 == 0);
    let mut added = Vec::new();
    for notes in notes {
        let bits = match *notes {
            CellNotes::Digits(bits) => bits.into(),
            CellNotes::Mask(bits) => bits >> shift,
            CellNotes::NotUnderstood => return None,
        };
        added.push((bits >> side == 0).then_some(bits as Marks)?);
    }
    for (marks, added) in marks.iter_mut().zip(added) {
        *marks |= added;
    }
    Some(())
}

/// The notes of each cell, from a value that has those of a whole grid. `None` if it has another form.
pub fn of_grid(node: Node, side: usize) -> Option<Vec<CellNotes>> {
    let cell_count = side * side;
    if let Some(text) = node.string() {
        if candidates::of_long_form(&text).is_some() && text.len() == cell_count * side {
            return (0..cell_count).map(|cell| of_text(&text[cell * side..][..side]).map(CellNotes::Digits)).collect();
        }
        return of_triples(&text, side);
    } else if node.is_map() {
        let mut notes = vec![CellNotes::Digits(0); cell_count];
        for (key, value) in node.members() {
            notes[cell_of_key(&key, side)?] = CellNotes::of(value);
        }
        return Some(notes);
    }
    let items: Vec<_> = node.items().take(cell_count + 1).collect();
    let has_rows = items.len() == side && items.iter().all(|row| row.items().take(side + 1).count() == side);
    let cells: Vec<_> = if has_rows { items.into_iter().flat_map(Node::items).collect() } else { items };
    (cells.len() == cell_count).then(|| cells.into_iter().map(CellNotes::of).collect())
}

/// LibreSudoku's `0,3,1;0,3,5;`: a row and a column from 0, and a digit. Past 9 they are letters.
fn of_triples(text: &str, side: usize) -> Option<Vec<CellNotes>> {
    let mut marks = vec![0; side * side];
    for triple in text.split(';').filter(|triple| !triple.trim().is_empty()) {
        let number = |word: &str| word.parse().or_else(|_| usize::from_str_radix(word, MAX_SIDE as u32 + 1)).ok();
        let numbers: Option<Vec<usize>> = triple.split(',').map(|word| number(word.trim())).collect();
        let [row, column, digit] = numbers?.try_into().ok()?;
        if row.max(column) >= side {
            return None;
        }
        marks[row * side + column] |= candidates::bit(digit)?;
    }
    Some(marks.into_iter().map(CellNotes::Digits).collect())
}

/// `40`, or a row and a column as in `4,4` and `4-4`, all from 0.
fn cell_of_key(key: &str, side: usize) -> Option<usize> {
    let below = |text: &str, end: usize| text.trim().parse().ok().filter(|&number| number < end);
    match key.split_once([',', '-', '_', ':']) {
        Some((row, column)) => Some(below(row, side)? * side + below(column, side)?),
        None => below(key, side * side),
    }
}

/// Whether the value of a field for pencil marks holds any.
pub fn has_any(node: Node) -> bool {
    match node.kind() {
        NodeKind::Flag(flag) => flag,
        NodeKind::Number | NodeKind::Text => node.text().is_some_and(|text| text.contains(|c| matches!(c, '1'..='9'))),
        _ => node.items().chain(node.members().map(|(_, value)| value)).any(has_any),
    }
}
