//! A player's state in a sudoku, and the string in which a game saves it.
//!
//! The string is the grid's digits. If there are pencil marks, `~` follows, and then the marks of each blank cell in
//! order: a number with bit 0 for the digit 1, in base 32 and of a fixed width.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::SudokuGrid;
use super::box_size::{SIDES, side_of};
use super::sudoku_grid::{SYMBOLS, digit_of, symbol};
use crate::base::{Diagnostic, Result, plural};

/// What comes between the digits and the pencil marks.
pub const MARKS_SEPARATOR: char = '~';
/// The bits in one symbol of the pencil marks.
const SYMBOL_BITS: usize = 5;

/// The digits that are pencilled into one cell, with bit 0 for the digit 1.
pub type Marks = u16;

/// The givens together with the player's digits, and the pencil marks in the cells that are still blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SudokuSave {
    digits: SudokuGrid,
    /// By cell, or empty if there are none.
    marks: Vec<Marks>,
}

impl SudokuSave {
    /// Marks under a digit do not show, and are not kept. Panics unless there are marks for each cell and none is above
    /// the side: readers check that first.
    pub fn new(digits: SudokuGrid, mut marks: Vec<Marks>) -> Self {
        assert!(marks.len() == digits.digits().len() && marks.iter().all(|&it| u32::from(it) >> digits.side() == 0));
        for (cell, _) in digits.filled_cells() {
            marks[cell] = 0;
        }
        if marks.iter().all(|&marks| marks == 0) {
            marks.clear();
        }
        Self { digits, marks }
    }

    pub fn digits(&self) -> &SudokuGrid {
        &self.digits
    }

    pub fn into_digits(self) -> SudokuGrid {
        self.digits
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn marks(&self, cell: usize) -> Marks {
        self.marks.get(cell).copied().unwrap_or(0)
    }
}

impl From<SudokuGrid> for SudokuSave {
    fn from(digits: SudokuGrid) -> Self {
        Self { digits, marks: Vec::new() }
    }
}

/// The symbols that one cell's marks take.
fn marks_width(side: usize) -> usize {
    side.div_ceil(SYMBOL_BITS)
}

impl FromStr for SudokuSave {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_ascii();
        let Some((digits, marks)) = text.split_once(MARKS_SEPARATOR) else {
            return Ok(parse_digits(text)?.into());
        };
        let digits = parse_digits(digits)?;
        let marks = parse_marks(marks, &digits)?;
        Ok(Self::new(digits, marks))
    }
}

fn parse_digits(text: &str) -> Result<SudokuGrid> {
    if let Some(grid) = SudokuGrid::parse(text) {
        return Ok(grid);
    }
    let count = text.chars().count();
    let Some(side) = side_of(count) else {
        return Err(Diagnostic::error(format!("the save has {}, and {SIDES}", plural(count, "cell"))));
    };
    let is_wrong = |found: char| u8::try_from(found).ok().and_then(digit_of).is_none_or(|it| usize::from(it) > side);
    let (cell, found) = text.chars().enumerate().find(|&(_, found)| is_wrong(found)).unwrap_or_default();
    let place = super::sudoku_grid::cell_name(cell, side);
    Err(Diagnostic::error(format!("the save has `{found}` at {place}, which is no digit of a {side}x{side} sudoku")))
}

fn parse_marks(text: &str, digits: &SudokuGrid) -> Result<Vec<Marks>> {
    let mut values = Vec::with_capacity(text.len());
    for found in text.chars() {
        let Some(value) = SYMBOLS.iter().position(|&symbol| char::from(symbol) == found) else {
            return Err(Diagnostic::error(format!("the pencil marks have `{found}`, which is not 0 to 9 or A to V")));
        };
        values.push(value as u32);
    }
    let (side, width) = (digits.side(), marks_width(digits.side()));
    if values.len() != digits.blanks() * width {
        let (found, blanks) = (plural(values.len(), "symbol"), plural(digits.blanks(), "blank cell"));
        let needed = digits.blanks() * width;
        return Err(Diagnostic::error(format!("the pencil marks have {found}, not the {needed} for {blanks}")));
    }
    let mut marks = vec![0; side * side];
    for (cell, symbols) in digits.blank_cells().zip(values.chunks(width)) {
        let bits = symbols.iter().fold(0, |bits, value| bits << SYMBOL_BITS | value);
        if bits >> side != 0 {
            return Err(Diagnostic::error(format!("a pencil mark at {} is above {side}", digits.cell_name(cell))));
        }
        marks[cell] = bits as Marks;
    }
    Ok(marks)
}

impl fmt::Display for SudokuSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits.fmt(f)?;
        if !self.has_marks() {
            return Ok(());
        }
        f.write_char(MARKS_SEPARATOR)?;
        for cell in self.digits.blank_cells() {
            for place in (0..marks_width(self.digits.side())).rev() {
                let value = (self.marks[cell] >> (place * SYMBOL_BITS)) % (1 << SYMBOL_BITS);
                f.write_char(symbol(value as u8))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_its_place() {
        for (text, expected) in [
            ("1234341221434351", "the save has `5` at row 4, column 3, which is no digit of a 4x4 sudoku"),
            ("123434122143432", "the save has 15 cells, and a sudoku has a side of 4, 6, 8, 9, 12 or 16"),
            ("1234341221434300~3", "the pencil marks have 1 symbol, not the 2 for 2 blank cells"),
            ("1234341221434300~3G", "a pencil mark at row 4, column 4 is above 4"),
            ("1234341221434300~3é", "the pencil marks have `é`, which is not 0 to 9 or A to V"),
        ] {
            assert_eq!(text.parse::<SudokuSave>().unwrap_err().message(), expected);
        }
    }

    #[test]
    fn marks_under_a_digit_are_not_kept() {
        let digits = SudokuGrid::parse("1234341221434300").unwrap();
        assert_eq!(SudokuSave::new(digits, vec![0b11; 16]).to_string(), "1234341221434300~33");
    }

    #[test]
    fn saves_agree_with_the_test_vectors() {
        use serde_json::{Value, json};
        let vectors: Value = serde_json::from_str(include_str!("../../../tests/engines/vectors.json")).unwrap();
        for case in vectors["sudoku"].as_array().unwrap() {
            let found = case["text"].as_str().unwrap().parse::<SudokuSave>().ok().map(|save| {
                let digits = save.digits().digits();
                json!([digits, Vec::from_iter((0..digits.len()).map(|cell| save.marks(cell))), save.to_string()])
            });
            let expected = json!([case["cells"], case["marks"], case["encoded"]]);
            assert_eq!(found, (case["refused"] == false).then_some(expected), "{case}");
        }
    }
}
