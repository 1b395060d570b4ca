//! The cells of a sudoku of any side, in each way that files write digits past 9.
//!
//! Those are `A` to `G` after `1` to `9`, hexadecimal digits from `0`, letters alone, and numbers with gaps between
//! them. Only the whole grid tells which it is.

use crate::base::{Diagnostic, Result};
use crate::puzzle::{BoxSize, MAX_SIDE, SudokuGrid, cell_name, side_of};

/// The cells in a row, and in a whole grid, of the classic sudoku.
pub const SIDE: usize = BoxSize::CLASSIC.side();
pub const CELLS: usize = SIDE * SIDE;
/// What some files write for a blank in place of `0`, `.` and `_`.
pub const RARE_BLANKS: [char; 5] = ['-', '*', 'x', 'X', '?'];
/// No grid is longer, however it is spaced.
const MOST_BYTES: usize = 8192;

/// A cell as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeral {
    /// `.` stands for all the usual symbols, and a space for an empty field.
    Blank(char),
    /// 0 is a blank too, unless the grid counts from it.
    Number(u8),
    /// From 0 for `A`.
    Letter(u8),
}

/// The digit that a character stands for, 0 for a usual blank.
pub fn digit(character: char) -> Option<u8> {
    match character {
        '0'..='9' => Some(character as u8 - b'0'),
        '０'..='９' => Some((u32::from(character) - u32::from('０')) as u8),
        '.' | '_' | '·' | '．' => Some(0),
        _ => None,
    }
}

impl Numeral {
    pub fn of_character(character: char) -> Option<Self> {
        let letter = u32::from(character.to_ascii_uppercase()).wrapping_sub('A'.into());
        match digit(character) {
            Some(0) if !character.is_numeric() => Some(Self::Blank('.')),
            Some(digit) => Some(Self::Number(digit)),
            None if RARE_BLANKS.contains(&character) => Some(Self::Blank(character.to_ascii_lowercase())),
            None => (letter < MAX_SIDE as u32).then_some(Self::Letter(letter as u8)),
        }
    }

    /// A cell that stands by itself.
    fn of_word(word: &str) -> Option<Self> {
        let mut characters = word.chars();
        match (characters.next(), characters.next(), characters.next()) {
            (None, ..) => Some(Self::Blank(' ')),
            (Some(only), None, _) => Self::of_character(only),
            _ if matches!(word, ".." | "--" | "__" | "-1") => Some(Self::Blank('.')),
            (_, _, None) => word.parse().ok().map(Self::Number),
            _ => None,
        }
    }
}

/// The cells of a grid or of a row, if they come to a number that `fits`.
pub fn split(text: &str, fits: impl Fn(usize) -> bool) -> Option<Vec<Numeral>> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let is_gap = |c: char| c.is_whitespace() || ",;:|!+/\"'[]{}()".contains(c) || ('─'..='╿').contains(&c);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let fitting = |cells: Option<Vec<Numeral>>| cells.filter(|cells| fits(cells.len()));
    // In a table and between bars, an empty field is a blank.
    let barred = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let fields = barred.unwrap_or(text).split([',', ';', '\t', '|']).map(|field| field.trim().trim_matches('"'));
    fitting(words.clone().map(Numeral::of_word).collect())
        .or_else(|| fitting(fields.map(Numeral::of_word).collect()))
        .or_else(|| fitting(words.flat_map(str::chars).map(Numeral::of_character).collect()))
}

/// The cells of a text that has as many as a sudoku of another side than 9.
pub fn of_other_size(text: &str) -> Option<Vec<Numeral>> {
    split(text, |count| side_of(count).is_some_and(|side| side != SIDE))
}

/// The grid of as many cells as a sudoku has. The error has no place in the file.
pub fn grid(cells: &[Numeral]) -> Result<SudokuGrid> {
    let side = cells.len().isqrt();
    let digits = digits_of(cells, side);
    let is_above = |cell: &usize| usize::from(digits[*cell]) > side;
    // Beside another symbol for blanks, a rare one is more likely a slip.
    let blanks = || cells.iter().zip(&digits).filter(|&(&cell, &digit)| digit == 0 && cell != Numeral::Blank(' '));
    let is_rare = |cell: &usize| matches!(cells[*cell], Numeral::Blank(symbol) if RARE_BLANKS.contains(&symbol));
    let is_stray =
        |cell: &usize| is_rare(cell) && 2 * blanks().filter(|(it, _)| **it == cells[*cell]).count() <= blanks().count();
    let Some(cell) = (0..cells.len()).find(|cell| is_above(cell) || is_stray(cell)) else {
        return Ok(SudokuGrid::new(digits));
    };
    let found = match cells[cell] {
        Numeral::Blank(symbol) => symbol.to_string(),
        Numeral::Letter(letter) => char::from(b'A' + letter).to_string(),
        Numeral::Number(number) => number.to_string(),
    };
    let above = format!("above {side}, the side of the sudoku");
    let cause = if is_above(&cell) { &above } else { "neither a digit nor the symbol of the other blanks" };
    Err(Diagnostic::error(format!("`{found}` at {} is {cause}", cell_name(cell, side))))
}

/// Whether rows of `side` cells are a sudoku by the rules, and so no picture or table: they have many different digits,
/// and hardly any comes twice in a row or a column.
pub fn obeys_rules(cells: &[Numeral], side: usize) -> bool {
    // A slip of the pen must leave it a sudoku, so that the slip is what gets reported.
    let most_faults = side / 4;
    let (mut rows, mut columns) = ([0u32; MAX_SIDE], [0u32; MAX_SIDE]);
    let (mut used, mut faults) = (0u32, 0);
    for (cell, digit) in digits_of(cells, side).into_iter().enumerate().take(side * side) {
        let (row, column) = (&mut rows[cell / side], &mut columns[cell % side]);
        if usize::from(digit) > side || (*row | *column) & 1 << digit != 0 {
            faults += 1;
        } else if digit != 0 {
            *row |= 1 << digit;
            *column |= 1 << digit;
            used |= 1 << digit;
        }
    }
    faults <= most_faults && used.count_ones() as usize > side / 2
}

/// Whether a text is by the rules a sudoku of another side than 9.
pub fn is_other_grid(text: &str) -> bool {
    const FEWEST_CELLS: usize = 16;
    // The usual sudoku is turned away at no cost.
    let may_be = text.len() >= FEWEST_CELLS && (text.len() != CELLS || text.contains([' ', ',']));
    may_be && of_other_size(text).is_some_and(|cells| obeys_rules(&cells, cells.len().isqrt()))
}

/// Each cell's digit from 1, or 0 for a blank. It may be above the side.
fn digits_of(cells: &[Numeral], side: usize) -> Vec<u8> {
    let has_numbers = cells.iter().any(|cell| matches!(cell, Numeral::Number(1..)));
    let first_letter = if has_numbers || side == SIDE { 10 } else { 1 };
    let value = |cell: &Numeral| match *cell {
        Numeral::Blank(_) => None,
        Numeral::Number(number) => Some(number),
        Numeral::Letter(letter) => Some(first_letter + letter),
    };
    let count = |wanted: Option<u8>| cells.iter().filter(|cell| value(cell) == wanted).count();
    // 0 is a digit where blanks have another symbol, or where it stands in for the highest digit in a full grid.
    let zeros = count(Some(0));
    let counts_from_zero = side > SIDE
        && has_numbers
        && count(Some(side as u8)) == 0
        && (zeros == side || (1..side).contains(&zeros) && count(None) > 0);
    let digit = |cell| value(cell).map_or(0, |value| value.saturating_add(u8::from(counts_from_zero)));
    cells.iter().map(digit).collect()
}
