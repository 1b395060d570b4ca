//! The run-length form in which games save a board: `0C1C|1E` is a row `..##` over a row `####`.

use std::fmt::{self, Write};
use std::iter::repeat_n;
use std::ops::Range;
use std::str::FromStr;

use super::{Board, Cell};
use crate::base::limits::MAX_CELLS;
use crate::base::{Diagnostic, Grid, Result, plural};

/// A run's length is its letter's index here, so `A` is zero.
const LENGTHS: &[u8; 52] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Why a string is no board, and the bytes at fault. The caller knows where the string is in its file.
#[derive(Debug)]
pub struct Fault {
    pub error: Diagnostic,
    pub span: Range<usize>,
}

/// Decodes one board. White space and quotes may surround it, white space may surround a row, and a `|` may end it.
pub fn decode(text: &str) -> Result<Board, Fault> {
    let body = unquote(text.trim_ascii()).trim_ascii();
    let rows = body.strip_suffix('|').unwrap_or(body).split('|');
    decode_rows(text, rows.map(str::trim_ascii))
}

/// Decodes a board from its rows, which are slices of `text`.
pub fn decode_rows<'a>(text: &'a str, rows: impl IntoIterator<Item = &'a str>) -> Result<Board, Fault> {
    let mut cells = Vec::new();
    let mut width = 0;
    for (y, row) in rows.into_iter().enumerate() {
        let start = row.as_ptr().addr() - text.as_ptr().addr();
        let whole_row = |error| Fault { error, span: start..start + row.len() };
        if y == MAX_CELLS {
            return Err(whole_row(past_limit("the board has more rows than")));
        }
        let length = decode_row(row, &mut cells)
            .map_err(|Fault { error, span }| Fault { error, span: start + span.start..start + span.end })?;
        if length == 0 {
            let error = Diagnostic::error(format!("row {} has no cells", y + 1));
            return Err(whole_row(if row.is_empty() { error } else { error.with_hint("`A` is zero, so `B` is one") }));
        } else if y == 0 {
            width = length;
        } else if length != width {
            let message = format!("row {} has {}, but the first row has {width}", y + 1, plural(length, "cell"));
            return Err(whole_row(Diagnostic::error(message).with_hint("`A` is zero, `B` one, `Z` 25 and `a` 26")));
        }
    }
    if cells.is_empty() {
        return Err(Fault { error: Diagnostic::error("the board has no rows"), span: 0..0 });
    }
    Ok(Board::from_grid(Grid::new(width, cells)))
}

/// Appends a row's cells and returns their number.
fn decode_row(row: &str, cells: &mut Vec<Cell>) -> Result<usize, Fault> {
    let mut total = 0;
    for (index, run) in row.as_bytes().chunks(2).enumerate() {
        let at = 2 * index;
        let cell = Cell::from_state(run[0].wrapping_sub(b'0')).ok_or_else(|| unknown_state(row, at))?;
        let length = usize::from(match run.get(1) {
            Some(letter @ b'A'..=b'Z') => letter - b'A',
            Some(letter @ b'a'..=b'z') => letter - b'a' + 26,
            _ => return Err(missing_length(row, at)),
        });
        cells.extend(repeat_n(cell, length));
        total += length;
        if total > MAX_CELLS {
            return Err(Fault { error: past_limit("the row is longer than"), span: at..at + 2 });
        }
    }
    Ok(total)
}

fn unknown_state(row: &str, at: usize) -> Fault {
    let found = row[at..].chars().next().unwrap_or_default();
    let error = if found.is_ascii_alphabetic() && at == 0 && row[1..].starts_with(|next: char| next.is_ascii_digit()) {
        Diagnostic::error("this is textbook run-length encoding, a letter before its count, not a progress string")
            .with_hint("a progress string puts a state digit before a length letter: `1D` is three filled cells")
    } else {
        Diagnostic::error(format!("unknown state `{found}`"))
            .with_hint("a state is 0 (empty), 1 (filled), 2 (crossed), or 3 to 9 (further inks)")
    };
    Fault { error, span: at..at + found.len_utf8() }
}

fn missing_length(row: &str, at: usize) -> Fault {
    let state = &row[at..=at];
    let found = row[at + 1..].chars().next();
    let message = match found {
        Some(found) => format!("state `{state}` needs a length letter after it, not `{found}`"),
        None => format!("state `{state}` has no length letter after it"),
    };
    let span = found.map_or(at..at + 1, |found| at + 1..at + 1 + found.len_utf8());
    let error = Diagnostic::error(message).with_hint("lengths are A to Z for 0 to 25, and a to z for 26 to 51");
    Fault { error, span }
}

fn past_limit(subject: &str) -> Diagnostic {
    Diagnostic::error(format!("{subject} the limit of {MAX_CELLS} cells a side"))
}

fn unquote(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

impl FromStr for Board {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        decode(text).map_err(|fault| fault.error.in_text(text, fault.span))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.grid().rows().enumerate() {
            if y > 0 {
                f.write_char('|')?;
            }
            for run in row.chunk_by(Cell::eq).flat_map(|run| run.chunks(LENGTHS.len() - 1)) {
                f.write_char(char::from(b'0' + run[0].state()))?;
                f.write_char(char::from(LENGTHS[run.len()]))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_board, seeded};

    #[test]
    fn long_runs_repeat_their_state() {
        assert_eq!(Board::blank(51, 1).to_string(), "0z");
        assert_eq!(Board::blank(52, 1).to_string(), "0z0B");
        assert_eq!(Board::blank(128, 1).to_string(), "0z0z0a");
    }

    #[test]
    fn faults_have_a_place_and_a_cause() {
        for (text, expected) in [
            ("", "1:1: error: row 1 has no cells"),
            ("1A", "1:1: error: row 1 has no cells"),
            ("1C||1C", "1:4: error: row 2 has no cells"),
            ("1C|1B", "1:4: error: row 2 has 1 cell, but the first row has 2"),
            ("1CxC", "1:3: error: unknown state `x`"),
            ("1C토", "1:3: error: unknown state `토`"),
            ("1C0|1C", "1:3: error: state `0` has no length letter after it"),
            ("1토", "1:2: error: state `1` needs a length letter after it, not `토`"),
            (
                "A3B4C2",
                "1:1: error: this is textbook run-length encoding, a letter before its count, not a progress string",
            ),
        ] {
            assert_eq!(text.parse::<Board>().unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn the_limit_holds_on_both_sides() {
        let widest = format!("{}0E", "0z".repeat(20));
        assert_eq!(widest.parse::<Board>().unwrap().width(), 1024);
        assert_eq!("1B|".repeat(1024).parse::<Board>().unwrap().height(), 1024);
        for text in [format!("{widest}0B"), "1B|".repeat(1025)] {
            assert!(text.parse::<Board>().unwrap_err().message().contains("limit of 1024 cells"));
        }
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn encoding_then_decoding_is_the_identity(board in any_board(70, 10)) {
            prop_assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        }
    }
}
