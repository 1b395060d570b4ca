//! What one line of a drawn sudoku holds: nine digits, the cells of another side, or nine groups of pencil marks.

use super::digits::SIDE;
use super::nine_rows::{Blanks, LineKind};
use super::numerals::{self, Numeral};
use super::{Source, candidates, framed_grid, table};
use crate::base::{Diagnostic, Result, plural};
use crate::puzzle::{BoxSize, MAX_SIDE, Marks, SudokuSave};

/// Enough for the largest grid with a rule under each row, and a title.
const SAMPLE_LINES: usize = 2 * MAX_SIDE + 8;
const LONGEST_ROW_BYTES: usize = 256;

/// How all the rows of a file are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowForm {
    Nine(Blanks),
    OtherSide(usize),
    Candidates,
}

/// The cells of the rows so far. A form fills one of the two.
#[derive(Default)]
pub struct RowCells {
    numerals: Vec<Numeral>,
    candidates: Vec<Marks>,
}

/// Whether the text is a sudoku of another side than 9, or a pencil-mark grid.
pub fn claims(source: &Source) -> bool {
    RowForm::of(source).is_some()
}

impl RowForm {
    /// `None` unless the rows have another form than nine digits.
    ///
    /// Rows of small numbers may as well be a colour nonogram. They are one if the text gives colours, and otherwise a
    /// sudoku if they obey its rules, or if the extension or the user says so.
    pub fn of(source: &Source) -> Option<Self> {
        let lines = source.content_lines().take(SAMPLE_LINES).filter(|line| line.len() < LONGEST_ROW_BYTES);
        let marked = lines.clone().filter_map(|line| candidates::row(line).map(|_| line));
        if marked.clone().count() >= SIDE - 1 && marked.filter(|line| candidates::is_open_row(line)).count() > 1 {
            return Some(Self::Candidates);
        }
        let declared = source.file.declared;
        let is_promised = source.has_extension(&["sdk", "ss"]) || declared.kind.is_some() || declared.from.is_some();
        let rows_of = |side: usize| lines.clone().filter_map(move |line| cells(line, |count| count == side));
        let sides = (1..=MAX_SIDE).filter(|&side| BoxSize::usual(side).is_some());
        let (row_count, side) = sides.map(|side| (rows_of(side).count(), side)).max()?;
        // One row may be damaged.
        if side == SIDE || row_count + 1 < side || source.text.lines().take(SAMPLE_LINES).any(framed_grid::gives_colors)
        {
            return None;
        }
        let first_grid: Vec<_> = rows_of(side).take(side).flatten().collect();
        (is_promised || numerals::obeys_rules(&first_grid, side)).then_some(Self::OtherSide(side))
    }

    pub fn side(self) -> usize {
        if let Self::OtherSide(side) = self { side } else { SIDE }
    }

    pub fn classify(self, line: &str) -> LineKind {
        if let Self::Nine(blanks) = self {
            return blanks.classify(line);
        }
        let marks = line.chars().filter(|&c| c.is_alphanumeric() || "._·".contains(c));
        let strays = marks.clone().filter(|&c| Numeral::of_character(c).is_none()).count();
        // What a damaged row still has, and a title does not.
        let has_cells = marks.filter(|c| !c.is_alphabetic()).count() > self.side() / 2 && strays <= 1;
        if self.read_row(line, &mut RowCells::default()).is_ok() || has_cells && !is_rule(line) {
            LineKind::Row
        } else if line.contains(char::is_alphanumeric) && !table::is_filler(line.trim()) {
            LineKind::Title
        } else {
            LineKind::Rule
        }
    }

    /// The error has no place.
    pub fn read_row(self, line: &str, out: &mut RowCells) -> Result<()> {
        match self {
            Self::Nine(blanks) => out.numerals.extend(blanks.row(line)?.map(Numeral::Number)),
            Self::OtherSide(side) => out.numerals.extend(cells(line, |count| count == side).ok_or_else(|| {
                Diagnostic::error(match cells(line, |_| true) {
                    Some(cells) => format!("it has {}, not {side}", plural(cells.len(), "cell")),
                    None => "it has a symbol that is neither a digit nor a blank".to_owned(),
                })
            })?),
            Self::Candidates => out.candidates.extend(
                candidates::row(line).ok_or_else(|| Diagnostic::error("it is not nine groups of different digits"))?,
            ),
        }
        Ok(())
    }

    /// The box that the bars in a row show, where its side has a choice.
    pub fn drawn_box(self, line: &str) -> Option<BoxSize> {
        let Self::OtherSide(side) = self else { return None };
        let boxes = line.split(['|', '!', '│', '┃', '║']).filter(|part| !part.trim().is_empty()).count();
        BoxSize::all(side).into_iter().find(|size| size.width() * boxes == side)
    }
}

impl RowCells {
    /// They are a whole grid. The error has no place.
    pub fn finish(self) -> Result<SudokuSave> {
        if self.candidates.is_empty() {
            numerals::grid(&self.numerals).map(SudokuSave::from)
        } else {
            Ok(candidates::save(self.candidates))
        }
    }
}

/// The cells of a line, if they come to a number that `fits`. A word of the letters `A` to `P` is none.
fn cells(line: &str, fits: impl Fn(usize) -> bool) -> Option<Vec<Numeral>> {
    let line = line.split(" #").next().unwrap_or(line);
    let is_word = line.trim().len() < MAX_SIDE && line.trim().bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_rule(line) || is_word && line.contains(|c: char| c.is_ascii_lowercase()) {
        return None;
    }
    numerals::split(line, fits)
}

/// The edge of a box, whose dashes and dots are no blanks.
fn is_rule(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) && ["--", "==", "──", "══", "━━"].iter().any(|edge| line.contains(edge))
}
