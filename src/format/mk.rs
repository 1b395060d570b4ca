//! `.mk`: `HEIGHT WIDTH`, the row clues, a line `#`, then the column clues.

use super::clue_lines::Numbers;
use super::{Document, Source};
use crate::base::Result;

const HEADER: &str = "HEIGHT WIDTH";

pub fn claims(source: &Source) -> bool {
    Numbers::read(source, HEADER).is_ok_and(|numbers| {
        let has_numbers = |lines: &[&str]| lines.iter().any(|line| !line.is_empty()) && Numbers::are_clues(lines);
        halves(&numbers.lines).is_some_and(|(rows, columns)| has_numbers(rows) && has_numbers(columns))
    })
}

pub fn read(source: &Source) -> Result<Document> {
    let numbers = Numbers::read(source, HEADER)?;
    let [height, width] = numbers.sizes;
    numbers.check_size(source, width, height)?;
    let (rows, columns) = halves(&numbers.lines).ok_or_else(|| {
        source.error(numbers.header, "there is no line `#` between the row clues and the column clues")
    })?;
    let rows = numbers.pick(source, rows, height, "row clue")?;
    let columns = numbers.pick(source, columns, width, "column clue")?;
    numbers.into_document(source, &rows, &columns)
}

fn halves<'a, 'b>(lines: &'b [&'a str]) -> Option<(&'b [&'a str], &'b [&'a str])> {
    let divider = lines.iter().position(|&line| line == "#")?;
    Some((&lines[..divider], &lines[divider + 1..]))
}
