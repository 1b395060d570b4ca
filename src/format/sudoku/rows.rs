//! Sudoku drawn as a line a row, with or without boxes: `.sdk`, `.ss`, tables, and files of several grids under titles.

use super::row_form::{LineKind, RowForm};
use super::rules::SudokuRules;
use crate::base::{Result, plural};
use crate::format::keys::{self, label};
use crate::format::{Document, Entry, Source, fields};
use crate::puzzle::{Body, Metadata, Puzzle, SudokuSave};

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
            *slot = label(value);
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
        if line.starts_with(NAME_PREFIX) {
            self.title = Some(line);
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
        let id = if role(&["puzzle", "problem"]) { None } else { title.map(without_prefix).and_then(label) };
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

fn without_prefix(title: &str) -> &str {
    title.strip_prefix(NAME_PREFIX).unwrap_or(title)
}
