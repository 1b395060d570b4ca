//! How a text writes the rows of a sudoku: their side and their blanks, or as nine groups of pencil marks.

use super::numerals::{self, Numeral, SIDE};
use super::{candidates, digits};
use crate::base::{Diagnostic, Result};
use crate::format::nonogram::legend;
use crate::format::{Source, fields};
use crate::puzzle::{BoxSize, MAX_SIDE, SudokuSave};

#[derive(Clone, Copy)]
pub struct RowForm {
    pub side: usize,
    /// How the rows that have digits write a blank. A line of other blanks, such as dashes, is the edge of a box.
    blank: Numeral,
    has_candidates: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Row,
    Title,
    /// The edge of a box, or anything else without meaning.
    Rule,
}

impl RowForm {
    /// The form in which most of the first lines are whole rows, and whether those show the text to be a sudoku. Rows
    /// of small numbers may as well be a colour nonogram.
    pub fn of(source: &Source) -> (Self, bool) {
        /// Enough for the largest grid with a rule under each row, and a title.
        const SAMPLE_LINES: usize = 2 * MAX_SIDE + 8;
        const LONGEST_ROW_BYTES: usize = 256;
        let sample = source.text.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
        let lines: Vec<_> = sample.take(SAMPLE_LINES).filter(|line| line.len() < LONGEST_ROW_BYTES).collect();
        let marked: Vec<_> = lines.iter().filter(|line| candidates::row(line).is_some()).collect();
        if marked.len() >= SIDE - 1 && marked.iter().filter(|line| candidates::is_open_row(line)).count() > 1 {
            return (Self { side: SIDE, blank: Numeral::Blank('.'), has_candidates: true }, true);
        }
        let written =
            lines.iter().filter(|line| line.contains(char::is_alphanumeric) && !fields::numbers_columns(line));
        let rows_of = |side| written.clone().filter_map(|line| cells(line, side)).collect::<Vec<_>>();
        let sides = (1..=MAX_SIDE).filter(|&side| BoxSize::usual(side).is_some());
        let side = sides.max_by_key(|&side| (rows_of(side).len(), side == SIDE)).unwrap_or(SIDE);
        let blank = rows_of(side).into_iter().flatten().find(|it| matches!(it, Numeral::Blank(_) | Numeral::Number(0)));
        let form = Self { side, blank: blank.unwrap_or(Numeral::Blank('.')), has_candidates: false };

        let count = |kind| lines.iter().filter(|line| form.classify(line) == kind).count();
        let (rows, whole) = (count(LineKind::Row), rows_of(side));
        let grid: Vec<_> = whole.iter().take(side).flatten().copied().collect();
        let has_digits = match side {
            SIDE => grid.iter().filter(|cell| matches!(cell, Numeral::Number(2..))).nth(1).is_some(),
            _ => rows + 1 >= side && numerals::obeys_rules(&grid, side),
        };
        let has_boxes = written.clone().any(|line| form.drawn_box(line).is_some() && cells(line, side).is_some());
        let is_promised = source.has_extension(&["sdk", "ss"]) || source.file.declared.kind.is_some();
        let is_sudoku = (has_digits || has_boxes && side == SIDE || is_promised)
            && 2 * rows > side
            && 2 * whole.len() > rows.max(count(LineKind::Title)).min(SAMPLE_LINES / 2)
            && !source.text.lines().take(SAMPLE_LINES).any(legend::gives_colors);
        (form, is_sudoku)
    }

    pub fn classify(self, line: &str) -> LineKind {
        let whole = cells(line, self.side);
        if !line.contains(|c: char| c.is_alphanumeric() && Numeral::of_character(c) != Some(self.blank)) {
            let is_blank =
                |cell: &Numeral| *cell == self.blank || matches!(cell, Numeral::Blank('.') | Numeral::Number(0));
            let blanks = line.chars().filter_map(Numeral::of_character).filter(is_blank).count();
            let is_row = match whole {
                Some(cells) => cells.iter().all(is_blank) && !line.contains('+'),
                None => !line.contains('-') && blanks > self.side / 2,
            };
            return if is_row { LineKind::Row } else { LineKind::Rule };
        }
        // A damaged row still has most of its cells, and few letters that are none.
        let is_cell = |c: &char| matches!(Numeral::of_character(*c), Some(Numeral::Number(_) | Numeral::Blank(_)));
        let is_stray =
            |c: &char| c.is_alphabetic() && !is_cell(c) && (self.side <= SIDE || Numeral::of_character(*c).is_none());
        let (cells, strays) = (line.chars().filter(is_cell).count(), line.chars().filter(is_stray).count());
        let has_empty_fields =
            self.blank == Numeral::Blank(' ') && line.matches([',', ';', '\t', '|']).count() > self.side / 2;
        let is_damaged = strays <= 2 && (cells > self.side / 2 + strays || has_empty_fields && cells > strays);
        if whole.is_some() || is_damaged {
            LineKind::Row
        } else if fields::is_filler(line.trim()) {
            LineKind::Rule
        } else {
            LineKind::Title
        }
    }

    /// As many rows as the side. An error that concerns one of them has its place.
    pub fn grid(self, source: &Source, rows: &[&str]) -> Result<SudokuSave> {
        let (mut numerals, mut marks) = (Vec::new(), Vec::new());
        for (y, line) in rows.iter().enumerate() {
            let blame = |error: Diagnostic| source.blame(line.trim(), error.about(format_args!("row {}", y + 1)));
            if self.has_candidates {
                let fault = || blame(Diagnostic::error("it is not nine groups of different digits"));
                marks.extend(candidates::row(line).ok_or_else(fault)?);
            } else {
                numerals.extend(cells(line, self.side).ok_or_else(|| blame(row_fault(line, self.side)))?);
            }
        }
        if self.has_candidates { Ok(candidates::save(marks)) } else { numerals::grid(&numerals).map(SudokuSave::from) }
    }

    /// The box that the bars in a row show.
    pub fn drawn_box(self, line: &str) -> Option<BoxSize> {
        let boxes = line.split(['|', '!', '│', '┃', '║']).filter(|part| !part.trim().is_empty()).count();
        BoxSize::all(self.side).into_iter().find(|size| size.width() * boxes == self.side)
    }
}

/// The cells of a row, if there are `side` of them. A word of the letters `A` to `P` is no row.
fn cells(line: &str, side: usize) -> Option<Vec<Numeral>> {
    let line: String = digits::characters(line.split(" #").next().unwrap_or(line)).collect();
    // A spreadsheet adds empty fields after the last column.
    let cut = line.match_indices([',', ';', '\t']).nth(side - 1).map(|(at, _)| line.split_at(at));
    let line = cut.filter(|(_, rest)| fields::is_filler(rest)).map_or(&*line, |(row, _)| row);
    let cells = numerals::split(line, |count| count == side)?;
    let is_word = cells.iter().all(|cell| matches!(cell, Numeral::Letter(_)))
        && (side == SIDE || side < MAX_SIDE && line.contains(char::is_lowercase));
    (!is_word).then_some(cells)
}

fn row_fault(line: &str, side: usize) -> Diagnostic {
    let stray = line.chars().find(|&c| numerals::split(&c.to_string(), |_| true).is_none());
    match (stray, numerals::split(line, |count| count > 1)) {
        (Some(symbol), _) => Diagnostic::error(format!("`{symbol}` is neither a digit nor a blank")),
        (None, cells) => digits::wrong_length("it", line.trim(), cells.map_or(1, |cells| cells.len()), side),
    }
}
