//! The outline of a text that is no tree, and the tables that might read it.

use super::key::{TableKey, declare_symbols};
use crate::base::plural;
use crate::format::nonogram::{clue_lines, symbols};
use crate::format::{Source, fields};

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

pub fn outline(source: &Source) -> Vec<(String, String)> {
    const MOST_RUNS: usize = 24;
    runs(&lines(source)).take(MOST_RUNS).map(describe).collect()
}

pub fn proposals(source: &Source) -> Vec<Vec<TableKey>> {
    const LEAST_ROWS: usize = 3;
    let lines = lines(source);
    // Among many clues, a few in a row have as many numbers by chance.
    let least_rows = lines.iter().filter(|line| line.shape == Shape::Numbers).count().max(LEAST_ROWS);
    let pictures: Vec<_> =
        runs(&lines).filter(|run| matches!(run[0].shape, Shape::Cells(_)) && run.len() >= least_rows).collect();
    let (Some(first), Some(last)) = (pictures.first(), pictures.last()) else {
        return vec![vec![TableKey::sure("from = \"clues\"")]];
    };
    let end = lines.iter().rfind(|line| line.shape != Shape::Blank).map_or(0, |line| line.number);
    let (above, below) = (first[0].number - 1, end - last[last.len() - 1].number);
    let mut keys = vec![TableKey::sure("kind = \"nonogram\"")];
    for (key, count) in [("skip-lines", above), ("skip-last-lines", below)] {
        if count > 0 {
            keys.push(TableKey::doubtful(format!("{key} = {count}"), "these lines may be a part of the level"));
        }
    }
    let symbols = declare_symbols(&pictures.iter().copied().flatten().flat_map(|line| cells(line.text)).collect());
    vec![keys.clone(), keys.into_iter().chain(symbols).collect()]
}

/// For a line of a width, a height, and then the cells or a bit mask for each row.
pub fn sizes_first() -> [Vec<TableKey>; 2] {
    let fields = "fields = { width = 1, height = 2, picture = \"3-\" }";
    [
        vec![TableKey::doubtful(fields, "the height may come before the width")],
        vec![TableKey::sure(fields), TableKey::bits()],
    ]
}

fn runs<'l, 'a>(lines: &'l [Line<'a>]) -> impl Iterator<Item = &'l [Line<'a>]> {
    lines.chunk_by(|a, b| a.shape == b.shape).filter(|run| run[0].shape != Shape::Blank)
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
