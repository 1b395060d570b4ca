//! `.nin`: `WIDTH HEIGHT`, then the row clues, then the column clues.

use super::clue_lines::Numbers;
use super::{Document, Guess, Source};
use crate::base::Result;

const HEADER: &str = "WIDTH HEIGHT";

pub fn claims(source: &Source) -> bool {
    Numbers::read(source, HEADER).is_ok_and(|numbers| {
        let [width, height] = numbers.sizes;
        // `1 1` and `1,,1` are more likely the first row of a picture.
        let is_header = width.min(height) > 0 && width.max(height) > 1 && !numbers.header.contains([',', ';']);
        let fits = || numbers.pick(source, &numbers.lines, width.saturating_add(height), "clue line").is_ok();
        Numbers::are_clues(&numbers.lines) && (source.has_extension(&["nin"]) || is_header && fits())
    })
}

pub fn read(source: &Source) -> Result<Document> {
    let numbers = Numbers::read(source, HEADER)?;
    let [width, height] = numbers.sizes;
    numbers.check_size(source, width, height)?;
    let lines = numbers.pick(source, &numbers.lines, width + height, "clue line")?;
    let mut document = numbers.into_document(source, &lines[..height], &lines[height..])?;
    // Other programs write the same lines with the columns first, and a square puzzle cannot show which.
    if width == height
        && !source.has_extension(&["nin"])
        && source.file.declared.order.is_none()
        && source.file.declared.from.is_none()
    {
        document.guess(Guess::RowsFirst, document.entries[0].position);
    }
    Ok(document)
}
