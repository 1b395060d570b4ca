//! A nonogram drawn in characters, one line a row: bare, spaced out or as a table. `====` divides several.

use super::labels::label;
use super::symbols::{self, GAP, Meaning, SymbolRow};
use super::{Document, Guess, Share, Source, table};
use crate::base::limits::MAX_CELLS;
use crate::base::{Diagnostic, Result};
use crate::puzzle::{Body, Metadata, Puzzle};

/// How many lines of title and header may stand above the picture.
const MAX_HEADING_LINES: usize = 6;
/// The most lines, and the most characters in one, that a picture within the limits can take with all its spacing.
const MAX_SPAN: usize = 4 * MAX_CELLS;
/// A text is a picture if, in so many of its first rows, these shares of the rows and of the symbols are all cells.
const SAMPLE_ROWS: usize = 32;
const CLEAN_ROWS: Share = Share::HALF;
const KNOWN_SYMBOLS: Share = Share(3, 5);
/// A size of up to 11 is spelled like cells, in 0 and 1 alone, without standing out from a row.
const LARGEST_BINARY_SIDE: usize = 11;
/// More stray letters than this are words, however long the line.
const MOST_STRAY_LETTERS: usize = 3;

pub fn claims(source: &Source) -> bool {
    let Some((_, text)) = source.parts().find(|(_, text)| !text.trim().is_empty()) else { return false };
    let drawing = Drawing::of(text);
    let drawn = |line| drawing.symbols(line).into_iter().filter(|&symbol| symbol != GAP).collect::<Vec<_>>();
    let rows: Vec<_> =
        drawing.lines().take(MAX_SPAN).map(drawn).filter(|row| !row.is_empty()).take(SAMPLE_ROWS).collect();
    let is_known = |symbol: &char| symbols::meaning(*symbol).is_some();
    let all = rows.iter().flatten();
    // Dashes are rules, and so is a blank picture under a title.
    let has_marks = all.clone().any(|&symbol| symbols::meaning(symbol).is_some_and(|it| it != Meaning::Empty));
    let is_rule = !has_marks && (drawing.title.is_some() || all.clone().any(|&symbol| symbol == '-'));
    if is_rule {
        return false;
    }
    match &rows[..] {
        [] => false,
        // One line with digits or letters is rather a version or a count.
        [row] if row.iter().any(char::is_ascii_alphanumeric) => {
            row.len() > 2 && row.iter().all(|c| matches!(c, '0' | '1'))
        }
        _ => {
            let clean_rows = rows.iter().filter(|row| row.iter().all(is_known)).count();
            let known_symbols = all.clone().filter(|symbol| is_known(symbol)).count();
            CLEAN_ROWS.is_reached(clean_rows, rows.len()) && KNOWN_SYMBOLS.is_reached(known_symbols, all.count())
        }
    }
}

pub fn read(source: &Source) -> Result<Document> {
    let mut document = Document::default();
    for (name, text) in source.parts().filter(|(_, text)| !text.trim().is_empty()) {
        document.is_list |= name.is_some();
        let position = source.position(text.trim_start_matches('\n'));
        let drawing = Drawing::of(text);
        let metadata = Metadata { title: drawing.title.and_then(label), ..Metadata::default() };
        let body = drawing.read(source, &mut document.warnings);
        let is_bare = name.is_none() && drawing.title.is_none() && drawing.size.is_none();
        if is_bare && body.as_ref().is_ok_and(|body| Guess::may_be_stacked(body.size())) {
            document.guess(Guess::OnePicture, position);
        }
        document.push(name.and_then(label), position, body.map(|body| Puzzle { metadata, body }))?;
    }
    Ok(document)
}

/// How one picture is laid out in its text.
#[derive(Default)]
struct Drawing<'a> {
    title: Option<&'a str>,
    /// The size line with its two numbers, which files give in either order.
    size: Option<(&'a str, [usize; 2])>,
    separator: Option<char>,
    writes_empty_cells: bool,
    /// Whether the first field of each line numbers the rows.
    has_index: bool,
    /// Whether lines of dashes are rules: one underlines the title, and empty cells have another symbol.
    has_rules: bool,
    /// A line of dashes that fits both the title above it and the picture below it.
    doubtful_rule: Option<&'a str>,
    rows: &'a str,
}

impl<'a> Drawing<'a> {
    fn of(text: &'a str) -> Self {
        let mut drawing = Self { rows: text, ..Self::default() };
        let (mut rest, mut is_underlined) = (text, false);
        for line in text.split_inclusive('\n').take(2 * MAX_HEADING_LINES) {
            rest = &rest[line.len()..];
            let next = rest.lines().next().unwrap_or_default();
            let line = line.trim();
            if line.trim_matches([',', ';', '"']).is_empty() {
                continue;
            } else if drawing.size.is_none()
                && !rest.trim().is_empty()
                && let Some(size) = size_line(line, next)
            {
                drawing.size = Some((line, size));
            } else if table::numbers_columns(line) {
                drawing.has_index = text[..text.len() - rest.len()].lines().last().is_some_and(starts_with_gap);
            } else if is_rule(line) {
                is_underlined |= drawing.title.is_some();
                let is_as_wide = line.len() == next.trim().chars().count();
                let is_row = line.starts_with('-')
                    && !is_heading(next.trim(), rest.get(next.len() + 1..).unwrap_or_default())
                    && (drawing.title.is_none() || is_as_wide && rest.contains('-'));
                if is_row {
                    let fits_title = drawing.title.is_some_and(|title| title.trim().chars().count() == line.len());
                    drawing.doubtful_rule = fits_title.then_some(line);
                    break;
                }
            } else if is_heading(line, rest) {
                let title = table::unquote(line.trim_end_matches([',', ';'])).trim_start_matches('#');
                let is_title = table::separator(title).is_none() && !table::is_filler(line);
                drawing.title = drawing.title.or(is_title.then_some(title));
            } else {
                break;
            }
            drawing.rows = rest;
        }
        let is_inside = |separator| drawing.lines().take(MAX_SPAN).any(|line| line.trim().contains(separator));
        drawing.separator = [';', '\t', ','].into_iter().find(|&separator| is_inside(separator));
        let has_empty =
            |line| drawing.symbols(line).into_iter().any(|symbol| symbols::meaning(symbol) == Some(Meaning::Empty));
        let mut drawn = drawing.lines().take(MAX_SPAN).filter(|line| !is_rule(line.trim()));
        let has_rules = is_underlined && drawn.clone().any(has_empty) && !drawn.any(|line| line.contains('-'));
        drawing.writes_empty_cells = drawing.lines().take(MAX_SPAN).any(has_empty);
        drawing.has_rules = has_rules;
        drawing
    }

    fn lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.rows.lines()
    }

    /// The symbols of a line, or more than [`MAX_SPAN`] of them.
    fn symbols(&self, line: &str) -> Vec<char> {
        if line.is_empty() || self.has_rules && is_rule(line.trim()) {
            return Vec::new();
        }
        let Some(separator) = self.separator else {
            let line = if line.trim_start().starts_with('"') { line.trim().trim_matches('"') } else { line };
            return symbols::of(line).take(MAX_SPAN + 1).collect();
        };
        let fields = table::fields(line, |c| c == separator).take(MAX_SPAN + 1);
        let mut cells = Vec::new();
        for field in fields.skip(usize::from(self.has_index)) {
            match flag(field) {
                Some(flag) => cells.push(flag),
                None if field.is_empty() => cells.push(GAP),
                None => cells.extend(
                    symbols::of(field).filter(|&symbol| symbol != GAP).take(MAX_SPAN + 1 - cells.len().min(MAX_SPAN)),
                ),
            }
        }
        // Beside written empty cells, an empty field is padding at the ends of a row, and a cell within it.
        if self.writes_empty_cells {
            let end = cells.iter().rposition(|&cell| cell != GAP).unwrap_or(0);
            let start = cells.iter().position(|&cell| cell != GAP).unwrap_or(0);
            for cell in cells[start..end].iter_mut().filter(|cell| **cell == GAP) {
                *cell = '0';
            }
        }
        cells
    }

    fn read(&self, source: &Source, warnings: &mut Vec<Diagnostic>) -> Result<Body> {
        let mut rows = Vec::new();
        for place in self.lines() {
            let symbols = self.symbols(place);
            if rows.len() == MAX_SPAN || symbols.len() > MAX_SPAN {
                return Err(source.error(place, format!("the picture is past the limit of {MAX_CELLS} cells a side")));
            }
            rows.push(SymbolRow { place, symbols });
        }
        if let Some(line) = self.doubtful_rule
            && !self.has_rules
        {
            return Err(source
                .error(line, "these dashes may underline the title, or be an empty row")
                .with_hint("remove an underline, or write `.` for empty cells"));
        } else if self.writes_empty_cells
            && self.size.is_none()
            && let Some(row) = second_picture(&rows)
        {
            let warning = source.error(row.place, "the rows break off above this one, but are read as one picture");
            warnings.push(warning.into_warning().with_hint("a line `==== name` starts another picture"));
        }
        let body = symbols::draft(source, rows)?.in_declared_order(source).finish(source)?;
        let (width, height) = body.size();
        match self.size {
            Some((line, size)) if size != [width, height] && size != [height, width] => {
                let message = format!("the size line says `{line}`, but the picture is {width}x{height}");
                Err(source.blame(line, Diagnostic::error(message)))
            }
            _ => Ok(body),
        }
    }
}

/// The first row after a gap between groups of rows. A gap after every row is only spacing.
fn second_picture<'r, 'a>(rows: &'r [SymbolRow<'a>]) -> Option<&'r SymbolRow<'a>> {
    let is_blank = |row: &SymbolRow| row.symbols.iter().all(|&symbol| symbol == GAP);
    let mut groups = rows.split(is_blank).filter(|group| !group.is_empty());
    if groups.clone().all(|group| group.len() == 1) {
        return None;
    }
    groups.nth(1)?.first()
}

fn is_rule(line: &str) -> bool {
    line.len() >= 3 && ['-', '=', '~'].into_iter().any(|mark| line.chars().all(|c| c == mark))
}

fn starts_with_gap(line: &str) -> bool {
    table::fields(line, |c| matches!(c, ',' | ';' | '\t')).next() == Some("")
}

/// `10 15`, `10x15`, or `10` for a square.
fn size_line(line: &str, next: &str) -> Option<[usize; 2]> {
    let words = line.split([' ', '\t', ',', ';', 'x', 'X', '×', '"']).filter(|word| !word.is_empty());
    let side = |word: &str| if word.len() <= 4 && !word.starts_with('0') { word.parse().ok() } else { None };
    let size = match words.take(3).map(side).collect::<Option<Vec<usize>>>()?[..] {
        [both] => [both, both],
        [first, second] => [first, second],
        _ => return None,
    };
    // `10 11` could be a row of cells, but not above a row of another length.
    let cells = |line: &str| line.chars().filter(|&c| symbols::meaning(c).is_some()).count();
    let is_binary = |line: &str| line.chars().all(|c| " \t,;\"01".contains(c));
    let could_be_row = is_binary(line)
        && is_binary(next)
        && (cells(line) == cells(next) || size.iter().any(|&side| side == 1 || side > LARGEST_BINARY_SIDE));
    (!could_be_row || cells(next) > LARGEST_BINARY_SIDE && size.contains(&cells(next))).then_some(size)
}

/// A field that spells 0 or 1 at length, as `TRUE` and `1.0` do.
fn flag(field: &str) -> Option<char> {
    let is_decimal = matches!(field.as_bytes(), [b'0' | b'1', b'.' | b',' | b'E' | b'e', _, ..]);
    let number = if is_decimal { field.replace(',', ".").parse::<f32>().ok() } else { None };
    let spells = |word, value| field.eq_ignore_ascii_case(word) || number == Some(value);
    if spells("false", 0.0) {
        Some('0')
    } else if spells("true", 1.0) {
        Some('1')
    } else {
        None
    }
}

/// Whether a line above the picture is words, and not a damaged row.
fn is_heading(line: &str, below: &str) -> bool {
    let is_letter = |c: &char| c.is_alphabetic() && symbols::meaning(*c).is_none();
    let letters = line.chars().filter(is_letter).count();
    let Some(separator) = table::separator(line).filter(|&separator| separator != '|') else {
        let marks = line.chars().filter(|c| !c.is_whitespace()).count();
        let next = below.lines().next().unwrap_or_default().trim();
        if line.chars().count() != next.chars().count() {
            return letters > MOST_STRAY_LETTERS
                || Share::THIRD.is_exceeded(letters, marks)
                || letters > 0 && table::is_capitalised(line);
        }
        // As wide as a row, it must have little in common with the picture.
        let is_drawn = |c: char| symbols::meaning(c).is_some() && below.chars().take(MAX_SPAN).any(|other| other == c);
        let foreign_letters = || line.chars().take(MAX_SPAN).filter(|&c| c.is_alphabetic() && !is_drawn(c)).count();
        return letters > 0
            && symbols::of(next).all(|c| c == GAP || symbols::meaning(c).is_some())
            && line.chars().take(MAX_SPAN).all(|c| c.is_alphanumeric() || !is_drawn(c))
            && Share::HALF.is_exceeded(foreign_letters(), marks);
    };
    let fields = table::fields(line, move |c| c == separator).filter(|field| !field.is_empty());
    let is_cell =
        |field: &&str| flag(field).is_some() || field.parse().is_ok_and(|symbol| symbols::meaning(symbol).is_some());
    letters > 1 && !Share::HALF.is_exceeded(fields.clone().filter(is_cell).count(), fields.count())
}
