//! A sudoku written as the candidates of its cells, as solvers and forums do.

use super::numerals::{self, CELLS, SIDE};
use crate::base::{Diagnostic, Result};
use crate::puzzle::{Houses, MAX_SIDE, Marks, SudokuGrid, SudokuSave};

/// The mark of one digit, if any sudoku has that digit.
pub fn bit(digit: usize) -> Option<Marks> {
    (1..=MAX_SIDE).contains(&digit).then(|| 1 << (digit - 1))
}

/// The marks of some digits. `None` if any item is not a digit.
pub fn union(mut digits: impl Iterator<Item = Option<usize>>) -> Option<Marks> {
    digits.try_fold(0, |marks, digit| Some(marks | bit(digit?)?))
}

/// The cells of one row of a pencil-mark grid: nine groups of digits, none of which has a digit twice.
pub fn row(line: &str) -> Option<Vec<Marks>> {
    // Writers point at cells with signs and letters, which are no part of them.
    let is_cell = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    let words = line.split(|c: char| c.is_whitespace() || "|:,;".contains(c)).filter(is_cell);
    let add = |marks: Marks, digit: u8| Some(marks | bit(usize::from(digit - b'0'))?).filter(|&more| more != marks);
    let cell = |word: &str| word.bytes().filter(u8::is_ascii_digit).try_fold(0, add);
    let cells: Vec<_> = words.take(SIDE + 1).map(cell).collect::<Option<_>>()?;
    (cells.len() == SIDE).then_some(cells)
}

/// Whether a row of a pencil-mark grid has a cell with several, as a row of plain digits has not.
pub fn is_open_row(line: &str) -> bool {
    row(line).is_some_and(|cells| cells.iter().any(|marks| marks.count_ones() > 1))
}

/// The form of 729 characters: nine for each cell, of which each is its own digit or a blank.
pub fn of_long_form(text: &str) -> Option<SudokuSave> {
    if text.len() != CELLS * SIDE {
        return None;
    }
    let mut cells = vec![0; CELLS];
    for (index, symbol) in text.chars().enumerate() {
        match usize::from(numerals::digit(symbol)?) {
            0 => {}
            digit if digit == index % SIDE + 1 => cells[index / SIDE] |= 1 << (digit - 1),
            _ => return None,
        }
    }
    Some(save(cells))
}

/// The candidates of all cells as a state, in which a cell with just one has that digit.
pub fn save(cells: Vec<Marks>) -> SudokuSave {
    let digit = |marks: &Marks| if marks.count_ones() == 1 { marks.trailing_zeros() as u8 + 1 } else { 0 };
    SudokuSave::new(SudokuGrid::new(cells.iter().map(digit).collect::<Vec<_>>()), cells)
}

/// HoDoKu writes `+` before each digit that the player has placed.
pub fn has_placed_digits(field: &str) -> bool {
    let digits = || field.replace('+', "");
    field.len() > CELLS && field.contains('+') && digits().len() == CELLS && SudokuGrid::parse(&digits()).is_some()
}

pub fn without_placed_digits(field: &str) -> String {
    let mut parts = field.split('+');
    let mut givens = parts.next().unwrap_or_default().to_owned();
    for part in parts.filter(|part| !part.is_empty()) {
        givens.extend([".", &part[1..]]);
    }
    givens
}

/// The field of a line of HoDoKu's library that lists the candidates which the player has removed. It may be empty.
pub fn removed_field(line: &str) -> Option<&str> {
    const PLACE: usize = 4;
    let is_library_line = line.starts_with(':') && matches!(line.matches(':').count(), 6 | 7);
    line.split(':').nth(PLACE).filter(|_| is_library_line)
}

/// A classic grid with every candidate that its digits leave, but for the `removed` ones. Each of those is a digit, a
/// row and a column, as in `813`. The error has no place.
pub fn without_removed(grid: SudokuGrid, removed: &str) -> Result<SudokuSave> {
    let houses = Houses::CLASSIC;
    let mut left: Vec<Marks> = vec![(1 << SIDE) - 1; houses.count()];
    for (cell, digit) in grid.filled_cells() {
        for house in houses.of_cell(cell) {
            left[house] &= !(1 << (digit - 1));
        }
    }
    let allowed = |cell| houses.of_cell(cell).fold(Marks::MAX, |marks, house| marks & left[house]);
    let mut marks: Vec<_> = (0..CELLS).map(allowed).collect();
    for word in removed.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes() else {
            let message = format!("the removed candidate `{word}` is not a digit, a row and a column");
            return Err(Diagnostic::error(message));
        };
        marks[usize::from(row - b'1') * SIDE + usize::from(column - b'1')] &= !(1 << (digit - b'1'));
    }
    Ok(SudokuSave::new(grid, marks))
}
