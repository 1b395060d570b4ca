//! What a file that was not understood looks like, and how it might be declared.

use std::collections::BTreeSet;

use super::levels::outline::{Outline, outline};
use super::nonogram::cells::CellToken;
use super::nonogram::{clue_lines, symbols};
use super::readers::{self, Method, Reader};
use super::syntax::{KEYED, TABLE};
use super::{FileFacts, Source, fields, quoted};
use crate::base::{Result, plural};

pub struct Survey {
    /// The syntax that it is in, for people.
    pub syntax: &'static str,
    /// Each of its parts with what that is.
    pub outline: Vec<(String, String)>,
    /// The lines of a `[[read]]` table to start from, without `files`.
    pub declaration: Vec<String>,
}

pub fn survey(bytes: &[u8], file: FileFacts) -> Result<Survey> {
    Source::with_bytes(bytes, file, |source| {
        let Some(Reader { name, method: Method::Tree(syntax), .. }) = readers::choose(source) else {
            return Ok(of_lines(source));
        };
        let outline = syntax.with_root(source, |source, root| Ok(outline(source, root)))?;
        // Nearly any text passes for a table, or for keys and values.
        let is_loose = [&TABLE, &KEYED].into_iter().any(|loose| std::ptr::eq(*syntax, loose));
        Ok(if is_loose && outline.records.is_none() { of_lines(source) } else { of_tree(name, outline) })
    })
}

fn of_tree(syntax: &'static str, outline: Outline) -> Survey {
    let mut declaration = match &outline.records {
        Some(path) => vec![format!("records = {}", quoted(path))],
        None => vec!["# records = \"levels.*\"".to_owned(), "# fields.picture = \"tiles\"".to_owned()],
    };
    declaration.extend(outline.fields.iter().map(|(role, key)| format!("fields.{} = {}", role.name(), quoted(key))));
    if outline.is_flat {
        declaration.push("# width = 10, or the key that has it: fields.width = \"w\"".to_owned());
    }
    let counts_from_one = outline.has_palette.then(|| "palette-start = 1".to_owned());
    declaration.extend(counts_from_one.or_else(|| declare_symbols(outline.symbols)));
    Survey { syntax, outline: outline.lines, declaration }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Blank,
    /// So many cells, as in the lines around it.
    Cells(usize),
    Numbers,
    Words,
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    shape: Shape,
}

fn of_lines(source: &Source) -> Survey {
    const MOST_RUNS: usize = 24;
    const LEAST_ROWS: usize = 3;
    let lines = lines(source);
    let runs: Vec<_> = lines.chunk_by(|a, b| a.shape == b.shape).filter(|run| run[0].shape != Shape::Blank).collect();
    // Among many clues, a few in a row have as many numbers by chance.
    let least_rows = lines.iter().filter(|line| line.shape == Shape::Numbers).count().max(LEAST_ROWS);
    let pictures = runs.iter().filter(|run| matches!(run[0].shape, Shape::Cells(_)) && run.len() >= least_rows);
    let mut declaration = Vec::new();
    if let Some(picture) = pictures.max_by_key(|run| run.len()) {
        let end = lines.iter().rfind(|line| line.shape != Shape::Blank).map_or(0, |line| line.number);
        let (above, below) = (picture[0].number - 1, end - picture[picture.len() - 1].number);
        declaration.push("kind = \"nonogram\"".to_owned());
        declaration.extend((above > 0).then(|| format!("skip-lines = {above}")));
        declaration.extend((below > 0).then(|| format!("skip-last-lines = {below}")));
        declaration.extend(declare_symbols(picture.iter().flat_map(|line| cells(line.text)).collect()));
    } else {
        let keys =
            ["from = \"clues\"", "# skip-lines = 1", "# width = 10", "# height = 10", "# order = \"rows-first\""];
        declaration.extend(keys.map(str::to_owned));
    }
    Survey { syntax: "text", outline: runs.into_iter().take(MOST_RUNS).map(describe).collect(), declaration }
}

/// Where some lines of one shape are, and what they hold.
fn describe(run: &[Line]) -> (String, String) {
    let (first, last, sample) = (run[0].number, run[run.len() - 1].number, run[0].text.trim());
    let what = match run[0].shape {
        Shape::Cells(width) if run.len() > 1 => format!("rows of {}", plural(width, "cell")),
        _ if is_numbers(sample) => "numbers".to_owned(),
        _ => "text".to_owned(),
    };
    let lines = if last > first { format!("lines {first}-{last}") } else { format!("line {last}") };
    (lines, format!("{what}: {}", &sample[..sample.floor_char_boundary(40)]))
}

fn lines<'a>(source: &Source<'a>) -> Vec<Line<'a>> {
    const MOST_LINES: usize = 4096;
    let widths: Vec<_> = source.text.lines().take(MOST_LINES).map(|line| cells(line).len()).collect();
    let line = |(index, text): (usize, &'a str)| {
        let neighbours = &widths[index.saturating_sub(2)..widths.len().min(index + 3)];
        let shape = match widths[index] {
            0 => Shape::Blank,
            width @ 3.. if neighbours.windows(3).any(|three| three == [width; 3]) => Shape::Cells(width),
            _ if is_numbers(text) => Shape::Numbers,
            _ => Shape::Words,
        };
        Line { number: source.position(text).line, text, shape }
    };
    source.text.lines().take(MOST_LINES).enumerate().map(line).collect()
}

fn is_numbers(line: &str) -> bool {
    clue_lines::tokens(line).all(fields::is_number)
}

/// The fields of a line, or the characters of one that has no separators.
fn cells(line: &str) -> Vec<String> {
    const MOST: usize = 2048;
    match clue_lines::tokens(line).take(MOST).collect::<Vec<_>>()[..] {
        [only] => symbols::of(only).take(MOST).map(String::from).collect(),
        ref fields => fields.iter().map(|&field| field.to_owned()).collect(),
    }
}

/// Gives each symbol a meaning to start from: the likeliest is empty, and the others get spare colours.
fn declare_symbols(used: BTreeSet<String>) -> Option<String> {
    const COLORS: [&str; 8] = ["black", "red", "blue", "green", "gold", "orange", "purple", "brown"];
    let token = |symbol: &str| CellToken::of_word(symbol, &Default::default());
    let is_usual_empty = |symbol: &&String| token(symbol).is_some_and(CellToken::is_empty);
    let is_round = |symbol: &&String| matches!(symbol.as_str(), "o" | "O" | "w" | "W");
    let empty = used.iter().find(is_usual_empty).or_else(|| used.iter().find(is_round)).or(used.first())?;
    let mut meanings = vec![format!("{} = \"empty\"", quoted(empty))];
    for (symbol, color) in used.iter().filter(|&symbol| symbol != empty).zip(COLORS) {
        meanings.push(format!("{} = \"{}\"", quoted(symbol), if used.len() == 2 { "filled" } else { color }));
    }
    Some(format!("symbols = {{ {} }}", meanings.join(", ")))
}
