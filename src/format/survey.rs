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
    let mut declaration = Vec::new();
    match &outline.records {
        Some(path) => declaration.push(format!("records = {}", quoted(path))),
        None => declaration.extend(["# records = \"levels.*\"", "# fields.picture = \"tiles\""].map(str::to_owned)),
    }
    for (role, key) in &outline.fields {
        declaration.push(format!("fields.{} = {}", role.name(), quoted(key)));
    }
    if outline.is_flat {
        declaration.push("# width = 10, or the key that has it: fields.width = \"w\"".to_owned());
    }
    declaration.extend(declare_symbols(outline.symbols));
    Survey { syntax, outline: outline.lines, declaration }
}

/// A run of lines that are alike.
struct LineRun<'a> {
    first: usize,
    lines: Vec<&'a str>,
    kind: RunKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RunKind {
    Blank,
    /// So many cells in each line.
    Cells(usize),
    Numbers,
    Words,
}

fn of_lines(source: &Source) -> Survey {
    const MOST_RUNS: usize = 24;
    const LEAST_ROWS: usize = 3;
    let runs = runs(source);
    let mut outline = Vec::new();
    for run in runs.iter().filter(|run| run.kind != RunKind::Blank).take(MOST_RUNS) {
        let last = run.first + run.lines.len() - 1;
        let lines = if last > run.first { format!("lines {}-{last}", run.first) } else { format!("line {last}") };
        let sample = run.lines[0].trim();
        let sample = &sample[..sample.floor_char_boundary(40)];
        let what = match run.kind {
            RunKind::Cells(width) if run.lines.len() > 1 => format!("rows of {}", plural(width, "cell")),
            _ if is_numbers(run.lines[0]) => "numbers".to_owned(),
            _ => "text".to_owned(),
        };
        outline.push((lines, format!("{what}: {sample}")));
    }
    // Among many clues, a few in a row have as many numbers by chance.
    let numbers: usize = runs.iter().filter(|run| run.kind == RunKind::Numbers).map(|run| run.lines.len()).sum();
    let least_rows = LEAST_ROWS.max(numbers);
    let is_picture = |run: &&LineRun| matches!(run.kind, RunKind::Cells(3..)) && run.lines.len() >= least_rows;
    let mut declaration = Vec::new();
    if let Some(picture) = runs.iter().filter(is_picture).max_by_key(|run| run.lines.len()) {
        let last_line = runs.iter().rfind(|run| run.kind != RunKind::Blank).map_or(0, |it| it.first + it.lines.len());
        let (above, below) = (picture.first - 1, last_line - picture.first - picture.lines.len());
        declaration.push("kind = \"nonogram\"".to_owned());
        declaration.extend((above > 0).then(|| format!("skip-lines = {above}")));
        declaration.extend((below > 0).then(|| format!("skip-last-lines = {below}")));
        declaration.extend(declare_symbols(picture.lines.iter().flat_map(|line| cells(line)).collect()));
    } else {
        let keys =
            ["from = \"clues\"", "# skip-lines = 1", "# width = 10", "# height = 10", "# order = \"rows-first\""];
        declaration.extend(keys.map(str::to_owned));
    }
    Survey { syntax: "text", outline, declaration }
}

fn runs<'a>(source: &Source<'a>) -> Vec<LineRun<'a>> {
    const MOST_LINES: usize = 4096;
    let first_line = source.position(source.text).line;
    let lines: Vec<_> = source.text.lines().take(MOST_LINES).collect();
    let widths: Vec<_> = lines.iter().map(|line| cells(line).len()).collect();
    let mut runs: Vec<LineRun> = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        let neighbours = &widths[index.saturating_sub(2)..widths.len().min(index + 3)];
        let is_in_block = neighbours.windows(3).any(|three| three.iter().all(|&width| width == widths[index]));
        let kind = match widths[index] {
            0 => RunKind::Blank,
            width @ 3.. if is_in_block => RunKind::Cells(width),
            _ if is_numbers(line) => RunKind::Numbers,
            _ => RunKind::Words,
        };
        match runs.last_mut() {
            Some(run) if run.kind == kind => run.lines.push(line),
            _ => runs.push(LineRun { first: first_line + index, lines: vec![line], kind }),
        }
    }
    runs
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
