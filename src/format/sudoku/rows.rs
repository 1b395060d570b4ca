//! Sudoku drawn as a line a row, with or without boxes: `.sdk`, `.ss`, tables, and files of several grids under titles.

use super::numerals::{self, Numeral, SIDE};
use super::rules::SudokuRules;
use super::{candidates, digits};
use crate::base::{Diagnostic, Result, plural};
use crate::format::nonogram::legend;
use crate::format::{Document, Entry, Source, fields, keys};
use crate::puzzle::{Body, BoxSize, MAX_SIDE, Metadata, Puzzle, SudokuSave};

/// What may stand before a title, so that any text can be one.
pub const NAME_PREFIX: &str = "Name: ";

pub fn claims(source: &Source) -> bool {
    RowForm::of(source).1
}

pub fn read(source: &Source) -> Result<Document> {
    let ((form, _), (document, metadata, rules, last_rules)) = (RowForm::of(source), Default::default());
    let mut grids = Grids { source, form, document, metadata, title: None, rules, are_rules_used: false, last_rules };
    // The rows since the last title, in paragraphs.
    let mut rows: Vec<GridLine> = Vec::new();
    let mut paragraph = 0;
    for line in source.text.lines() {
        if let Some(comment) = line.trim().strip_prefix('#') {
            if rows.len().is_multiple_of(form.side) {
                grids.add(&std::mem::take(&mut rows))?;
            }
            grids.describe(comment);
            continue;
        }
        match form.classify(line) {
            LineKind::Row => rows.push(GridLine { line, paragraph }),
            LineKind::Title => {
                grids.add(&std::mem::take(&mut rows))?;
                grids.entitle(line.trim());
            }
            LineKind::Rule => paragraph += usize::from(line.trim().is_empty()),
        }
    }
    grids.add(&rows)?;
    Ok(grids.document)
}

struct GridLine<'a> {
    line: &'a str,
    paragraph: usize,
}

struct Grids<'a> {
    source: &'a Source<'a>,
    form: RowForm,
    document: Document,
    /// What the `#` lines so far have said.
    metadata: Metadata,
    /// The title of the next grid.
    title: Option<&'a str>,
    /// What the `#` lines have said of the rules. It holds until, after a grid, they say something else.
    rules: SudokuRules<'a>,
    are_rules_used: bool,
    /// The rules of the last grid, which its solution may follow.
    last_rules: SudokuRules<'a>,
}

impl<'a> Grids<'a> {
    fn describe(&mut self, comment: &'a str) {
        let text = comment.trim_start();
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
        let keyed = rest.trim_start().strip_prefix([':', '=']).filter(|value| !value.starts_with('/'));
        let is_comment = keyed.is_none() && text.len() < comment.len();
        if keyed.is_some_and(|value| self.take_rule(word, value.trim())) {
            return;
        }
        // A value that follows its letter directly has a capital, as in `#DMonday: 1`. `#Date:` is another key.
        let after_capital = word.get(1..).and_then(|value| value.strip_prefix(char::is_uppercase));
        let is_lettered = keyed.is_none() || after_capital.is_some_and(|rest| rest.chars().all(char::is_lowercase));
        let lettered = comment.split_at_checked(1).filter(|_| is_lettered);
        for (key, value) in [(word, keyed.unwrap_or(rest))].into_iter().chain(lettered).filter(|_| !is_comment) {
            let slot = match &*key.to_ascii_lowercase() {
                "a" | "author" => &mut self.metadata.author,
                "d" | "description" | "title" | "name" => &mut self.metadata.title,
                "l" | "level" | "difficulty" => &mut self.metadata.difficulty,
                "license" | "licence" => &mut self.metadata.license,
                "copyright" => &mut self.metadata.copyright,
                _ => continue,
            };
            *slot = keys::label(value);
            break;
        }
    }

    /// Returns whether the line is about the rules.
    fn take_rule(&mut self, key: &str, value: &'a str) -> bool {
        let mut rules = if self.are_rules_used { SudokuRules::default() } else { self.rules.clone() };
        let is_rule = rules.take(key, value, value);
        if is_rule {
            (self.rules, self.are_rules_used) = (rules, false);
        }
        is_rule
    }

    /// Of several lines above a grid the last is its title, unless that is a table's header.
    fn entitle(&mut self, line: &'a str) {
        let title = fields::unquote(line.trim_end_matches([',', ';', ':']));
        if let Some(name) = line.strip_prefix(NAME_PREFIX) {
            self.title = Some(name);
        } else if fields::split(title, |c| matches!(c, ',' | ';' | '\t' | ' ')).count() < self.form.side {
            self.title = Some(title);
        }
    }

    /// Adds the grids of some rows. If a row is missing or extra, only blank lines can tell which grid is short.
    fn add(&mut self, rows: &[GridLine<'a>]) -> Result<()> {
        let side = self.form.side;
        let has_header = rows.len() > 1 && rows.len() % side == 1 && fields::numbers_columns(rows[0].line);
        let rows = &rows[usize::from(has_header)..];
        let paragraphs = rows.chunk_by(|a, b| a.paragraph == b.paragraph);
        let has_paragraph = |length: usize| paragraphs.clone().any(|paragraph| paragraph.len() == length);
        // One grid may lack a row that another has too many.
        if rows.len().is_multiple_of(side) && ![side - 1, side, side + 1].into_iter().all(has_paragraph) {
            rows.chunks(side).try_for_each(|grid| self.add_grid(grid))
        } else if has_paragraph(side) {
            paragraphs.clone().try_for_each(|grid| self.add_grid(grid))
        } else {
            self.add_grid(rows)
        }
    }

    fn add_grid(&mut self, rows: &[GridLine<'a>]) -> Result<()> {
        let position = self.source.position(rows[0].line);
        let grid = self.grid(rows);
        let title = self.title.take();
        let role = |names| title.is_some_and(|title| keys::is_named(title, names));
        let (is_solution, is_state) = (role(&["solution", "answer"]), role(&["state"]));
        if (is_solution || is_state)
            && let Some(last) = self.document.entries.last_mut()
        {
            if is_state {
                last.state = Some(Box::new(grid));
            } else if let Ok(Puzzle { body, .. }) = &mut last.puzzle
                && let Body::Sudoku(sudoku) = body
            {
                let (rules, givens) = (&self.last_rules, sudoku.givens().clone());
                match grid.and_then(|save| rules.body(self.source, givens, Some(save.into_digits()))) {
                    Ok(complete) => *body = complete,
                    Err(error) => last.puzzle = Err(error.at(position)),
                }
            }
            return Ok(());
        }
        let id = if role(&["puzzle", "problem"]) { None } else { title.and_then(keys::label) };
        let own = Metadata { title: self.metadata.title.take().or_else(|| id.clone()), ..Metadata::default() };
        let metadata = keys::inherit(own, &self.metadata);
        (self.last_rules, self.are_rules_used) = (self.rules.clone(), true);
        if let Some(size) = self.form.drawn_box(rows[0].line).filter(|_| !self.rules.has_box()) {
            self.last_rules.take_box(&size.to_string(), rows[0].line);
        }
        let state = grid.as_ref().ok().filter(|save| save.has_marks()).map(|save| Box::new(Ok(save.clone())));
        let body = grid.and_then(|save| self.last_rules.body(self.source, save.into_digits(), None));
        self.document.push(Entry { state, ..Entry::new(id, position, metadata, body) })
    }

    fn grid(&self, rows: &[GridLine]) -> Result<SudokuSave> {
        let side = self.form.side;
        if rows.len() != side {
            let expected = if rows.len() > side + side / 2 { "which do not make grids of" } else { "not" };
            let message = format!("the sudoku has {}, {expected} {side}", plural(rows.len(), "row"));
            return Err(self.source.error(rows[0].line, message));
        }
        let rows: Vec<_> = rows.iter().map(|row| row.line).collect();
        self.form.grid(self.source, &rows).map_err(|error| self.source.blame(rows[0].trim(), error))
    }
}

/// How a text writes its rows: their side and their blanks, or as nine groups of pencil marks.
#[derive(Clone, Copy)]
struct RowForm {
    side: usize,
    /// How the rows that have digits write a blank. A line of other blanks, such as dashes, is the edge of a box.
    blank: Numeral,
    has_candidates: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Row,
    Title,
    /// The edge of a box, or anything else without meaning.
    Rule,
}

impl RowForm {
    /// The form in which most of the first lines are whole rows, and whether those show the text to be a sudoku. Rows
    /// of small numbers may as well be a colour nonogram.
    fn of(source: &Source) -> (Self, bool) {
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

    fn classify(self, line: &str) -> LineKind {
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
    fn grid(self, source: &Source, rows: &[&str]) -> Result<SudokuSave> {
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
    fn drawn_box(self, line: &str) -> Option<BoxSize> {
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
