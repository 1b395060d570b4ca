//! One row of a classic sudoku that is drawn in nine lines, with all the ways of writing its blanks and its boxes.

use super::digits::{self, SIDE};
use super::{Share, Source, table};
use crate::base::{Diagnostic, Result};

pub fn claims(source: &Source, blanks: Blanks) -> bool {
    const SAMPLE_LINES: usize = 64;
    const LEAST_ROWS: usize = 5;
    const MOST_TITLES_A_ROW: usize = 2;
    let (mut rows, mut whole_rows, mut titles) = (0, 0, 0);
    let mut is_sudoku = source.has_extension(&["sdk", "ss"]) || source.file.declared.kind.is_some();
    for line in source.content_lines().take(SAMPLE_LINES) {
        match blanks.classify(line) {
            LineKind::Row => {
                rows += 1;
                whole_rows += usize::from(blanks.row(line).is_ok());
                // Only 0 and 1 make a nonogram, unless boxes are drawn.
                is_sudoku |= digits::has_high_digit(line) && !table::numbers_columns(line)
                    || line.contains('|') && blanks != Blanks::Bars;
            }
            LineKind::Title => titles += 1,
            LineKind::Rule => {}
        }
    }
    is_sudoku && rows >= LEAST_ROWS && Share::THIRD.is_reached(whole_rows, rows) && titles <= MOST_TITLES_A_ROW * rows
}

pub enum LineKind {
    Row,
    Title,
    /// The edge of a box, or anything else without meaning.
    Rule,
}

/// How a file writes a blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    /// `0`, `.` or `_`.
    Usual,
    Symbol(char),
    /// An empty field of a table.
    Fields,
    /// A space between two bars.
    Bars,
}

impl Blanks {
    /// The spelling in which the most of the first lines are whole rows, preferring the usual one.
    pub fn of(source: &Source) -> Self {
        const SAMPLE_LINES: usize = 32;
        const LONGEST_ROW_BYTES: usize = 256;
        let lines = source.text.lines().filter(|line| line.contains(|c| digits::cell(c) > Some(0))).take(SAMPLE_LINES);
        let spellings = [Self::Fields].into_iter().chain(digits::RARE_BLANKS.map(Self::Symbol)).chain([Self::Usual]);
        let lines: Vec<_> = lines.filter(|line| line.len() < LONGEST_ROW_BYTES).collect();
        spellings
            .max_by_key(|blanks| lines.iter().filter(|line| blanks.row(line).is_ok()).count())
            .unwrap_or(Self::Usual)
    }

    fn cell(self, character: char) -> Option<u8> {
        digits::cell(character).or((self == Self::Symbol(character)).then_some(0))
    }

    pub fn classify(self, line: &str) -> LineKind {
        // What a damaged row still has, and a title does not.
        const LEAST_CELLS: usize = 4;
        const MOST_STRAY_LETTERS: usize = 2;
        let count = |test: &dyn Fn(char) -> bool| digits::characters(line).filter(|&c| test(c)).count();
        let cells = count(&|c| self.cell(c).is_some());
        let letters = count(&|c| c.is_alphabetic() && self.cell(c).is_none());
        let has_digits = line.contains(char::is_numeric);
        let is_edge =
            !has_digits && (cells > SIDE + 1 || ["--", "==", "──", "══", "━━"].iter().any(|edge| line.contains(edge)));
        if letters == 0 && self.row(line).is_ok() && (!is_edge || self == Self::Symbol('-') && !line.contains('+')) {
            LineKind::Row
        } else if letters == 0 && (cells == 0 || is_edge) || table::is_filler(line.trim()) {
            LineKind::Rule
        } else if letters <= MOST_STRAY_LETTERS
            && (cells >= LEAST_CELLS + letters || self == Self::Fields && letters == 0)
        {
            LineKind::Row
        } else {
            LineKind::Title
        }
    }

    /// The error has no place.
    pub fn row(self, line: &str) -> Result<[u8; SIDE]> {
        const MOST: usize = 256;
        let unknown = |cell: &str| Diagnostic::error(format!("`{cell}` is neither a digit nor a blank"));
        let line = line.split(" #").next().unwrap_or(line);
        let cells: Vec<u8> = if matches!(self, Self::Fields | Self::Bars) {
            let line = if self == Self::Bars { line.trim().strip_prefix('|').unwrap_or(line) } else { line };
            let is_separator = |c| if self == Self::Bars { c == '|' } else { matches!(c, ',' | ';' | '\t') };
            let fields = table::fields(line, is_separator).take(MOST).enumerate();
            let fields = fields.filter(|(index, field)| *index < SIDE || !field.is_empty());
            let cell = |field: &str| if field.is_empty() { Some(0) } else { digits::cell(field.parse().ok()?) };
            fields.map(|(_, field)| cell(field).ok_or_else(|| unknown(field))).collect::<Result<_>>()?
        } else {
            let is_drawing = |c: char| c.is_whitespace() || "|!+*-:,;\"'[]{}()".contains(c) || ('─'..='╿').contains(&c);
            let cells = digits::characters(line).filter(|&c| self.cell(c).is_some() || !is_drawing(c)).take(MOST);
            cells.map(|c| self.cell(c).ok_or_else(|| unknown(&c.to_string()))).collect::<Result<_>>()?
        };
        let count = cells.len();
        cells.try_into().map_err(|_| digits::wrong_length("it", line.trim(), count, SIDE))
    }
}
