//! A sudoku grid written as one text, and the ways in which spreadsheets damage one.

use std::borrow::Cow;
use std::iter::repeat_n;

use super::candidates;
use super::numerals::{self, CELLS, RARE_BLANKS, digit as cell};
use crate::base::{Diagnostic, Result, plural};
use crate::format::nonogram::progress;
use crate::format::{Source, Stroke, fields};
use crate::puzzle::{SudokuGrid, SudokuSave};

const AS_TEXT: &str = "import the column as text, or write blanks as `.`, and export it again from the original";

/// The characters of a text, with the `…` that autocorrection makes of three blanks undone. Among zeros it is rather
/// the mark of a line that was cut short.
pub fn characters(text: &str) -> impl Iterator<Item = char> + Clone {
    let has_dots = !text.contains('0');
    text.chars().flat_map(move |c| if c == '…' && has_dots { repeat_n('.', 3) } else { repeat_n(c, 1) })
}

/// A text with `.` for the symbols that the user has declared to be empty cells.
pub fn with_declared_blanks<'t>(source: &Source, text: &'t str) -> Cow<'t, str> {
    let blanks = source.file.declared.symbols.iter().filter(|(symbol, it)| **it == Stroke::Empty && !symbol.is_empty());
    blanks.fold(text.into(), |text, (symbol, _)| text.replace(symbol, ".").into())
}

/// Reads the digits of a grid of any side, and passes over its pencil marks. The error has no place.
pub fn parse(text: &str) -> Result<SudokuGrid> {
    if has_marks(text) {
        return parse_save(text).map(SudokuSave::into_digits);
    }
    parse_classic(text).or_else(|error| {
        let Some(cells) = numerals::of_other_size(text) else { return Err(large_grid_fault(text).unwrap_or(error)) };
        // So many digits with a 9 among them are rather a classic grid that has lost some.
        let is_cut_short = cells.len() <= CELLS && text.contains('9') && !numerals::is_other_grid(text);
        if is_cut_short { Err(error) } else { numerals::grid(&cells) }
    })
}

/// Reads a grid with any pencil marks: a save string, or 729 candidates. The error has no place.
pub fn parse_save(text: &str) -> Result<SudokuSave> {
    match candidates::of_long_form(text) {
        Some(save) => Ok(save),
        None if has_marks(text) => text.to_uppercase().parse(),
        None => parse(text).map(SudokuSave::from),
    }
}

/// Whether a text is meant as a grid with pencil marks.
pub fn has_marks(text: &str) -> bool {
    let is_save = text.split_once('~').is_some_and(|(digits, _)| SudokuGrid::parse(&digits.to_uppercase()).is_some());
    is_save || candidates::of_long_form(text).is_some()
}

/// The fault of a text that is nearly a 12x12 or a 16x16.
fn large_grid_fault(text: &str) -> Option<Diagnostic> {
    const MOST_MISSING: usize = 16;
    let symbols: Vec<_> = text.chars().collect();
    let side = [12usize, 16].into_iter().find(|side| symbols.len().abs_diff(side * side) <= MOST_MISSING)?;
    let stray = symbols.iter().position(|&symbol| numerals::Numeral::of_character(symbol).is_none());
    Some(Diagnostic::error(match stray {
        Some(cell) if symbols[cell].is_alphanumeric() => unknown_cell(cell, symbols[cell]),
        Some(_) => return None,
        None => format!("the sudoku has {} cells, not {}", symbols.len(), side * side),
    }))
}

fn unknown_cell(cell: usize, character: char) -> String {
    format!("cell {} of the sudoku is `{character}`, which is neither a digit nor a blank", cell + 1)
}

/// Reads 81 cells, which may be spaced out or grouped. The error has no place.
pub fn parse_classic(text: &str) -> Result<SudokuGrid> {
    // A number that has been through floating point may end in `.0`. A grid's blanks are all alike.
    let whole = text.strip_suffix(".0").filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let text = whole.unwrap_or(text).trim_start_matches('\'');
    if is_scientific(text) {
        let message =
            format!("a spreadsheet has turned the 81 digits into the number `{text}`, in scientific notation");
        return Err(Diagnostic::error(message).with_hint(AS_TEXT));
    } else if is_rounded(text) {
        let message = "all cells after 15 digits are 0: a spreadsheet may have rounded the sudoku as a number";
        return Err(Diagnostic::error(message).with_hint(AS_TEXT));
    } else if let Some(grid) = SudokuGrid::parse(text).filter(|_| text.len() == CELLS) {
        return Ok(grid);
    }
    let blank = rare_blank(text);
    let is_spacing = |c: char| Some(c) != blank && (c.is_whitespace() || matches!(c, ',' | ';' | '|' | '/' | '"'));
    let mut digits = Vec::new();
    for character in characters(text).filter(|&c| !is_spacing(c)) {
        let unknown =
            || Diagnostic::error(unknown_cell(digits.len(), character)).with_hint("a blank is `0`, `.` or `_`");
        digits.push(cell(character).or((Some(character) == blank).then_some(0)).ok_or_else(unknown)?);
    }
    if digits.len() != CELLS {
        return Err(wrong_length("the sudoku", text, digits.len(), CELLS));
    }
    Ok(SudokuGrid::new(digits))
}

/// What a text that has none of the usual blanks writes in their place.
fn rare_blank(text: &str) -> Option<char> {
    if characters(text).any(|c| cell(c) == Some(0)) {
        return None;
    }
    RARE_BLANKS.into_iter().find(|&blank| text.contains(blank)).or((text.len() == CELLS).then_some(' '))
}

/// The error for `text`, which has `count` cells where `expected` belong.
pub fn wrong_length(subject: &str, text: &str, count: usize, expected: usize) -> Diagnostic {
    let message = format!("{subject} has {}, not {expected}", plural(count, "cell"));
    let is_number = !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    if is_number && count < expected && 2 * count > expected {
        Diagnostic::error(format!("{message}: a spreadsheet may have dropped its leading zeros")).with_hint(AS_TEXT)
    } else {
        Diagnostic::error(message)
    }
}

/// Whether a text is meant as a grid: it has at least `length` characters, nearly all of them cells.
pub fn resembles(text: &str, length: usize) -> bool {
    if text.len() < length {
        return is_scientific(text);
    }
    let (total, digits) = (characters(text).count(), characters(text).filter_map(cell).count());
    let cells = digits + text.matches(RARE_BLANKS).count();
    let is_mostly_cells = 10 * cells >= 9 * total && 10 * digits >= total;
    total >= length && is_mostly_cells || is_scientific(text)
}

/// Whether a text is meant as a grid of a side past 9, though it may be damaged: it has the length of one, and is
/// little but digits, their letters and many blanks.
pub fn resembles_large(text: &str) -> bool {
    let blanks = || text.bytes().filter(|symbol| b"0._".contains(symbol)).count();
    text.len() > CELLS
        && 4 * blanks() >= text.len()
        && large_grid_fault(text).is_some()
        && text.contains(char::is_alphabetic)
}

/// Whether a text is meant as a grid that [`resembles`] does not tell: one of another side, or with pencil marks.
pub fn is_rare_grid(text: &str) -> bool {
    text.len() != CELLS
        && (has_marks(text) || numerals::is_other_grid(text) || resembles_large(text))
        && !progress::resembles(text)
}

/// Whether a text has a digit that a black-and-white nonogram would not.
pub fn has_high_digit(text: &str) -> bool {
    text.chars().any(|character| cell(character) > Some(1))
}

/// Whether a grid has only the 15 digits that a spreadsheet keeps of a number, and zeros after them.
fn is_rounded(text: &str) -> bool {
    let kept = text.trim_matches('0').len();
    (12..=15).contains(&kept) && text.len() == CELLS && text.ends_with("000000000") && fields::is_number(text)
}

/// A number of about 40 to 81 digits written as `3.0E+80`, or with a decimal comma.
fn is_scientific(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return false };
    let digits = mantissa.replacen(['.', ','], "", 1);
    // A hash such as `000123456e70` is not one.
    let is_normal = exponent.starts_with('+') || digits.len() == 1 || digits.len() < mantissa.len();
    is_normal && exponent.parse().is_ok_and(|exponent: u8| (40..=81).contains(&exponent)) && fields::is_number(&digits)
}
