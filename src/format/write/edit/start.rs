//! Writes a nonogram's start into its text, in the formats that have a place for it.

use super::tokens::Region;
use super::{Splice, cells};
use crate::format::text;
use crate::puzzle::Board;

/// The ways in which the start might be written.
pub fn attempts(region: &Region, old: Option<&Board>, new: &Board) -> Vec<Vec<Splice>> {
    if let Some(old) = old {
        return cells::in_runs(region, old, new).into_iter().map(|site| site.splices).collect();
    }
    let text = region.text();
    // It comes first in its record, and is laid out like what came first before.
    let after = |opening: char, field: &str| {
        let at = text.find(opening)? + 1;
        let space = &text[at..text.len() - text[at..].trim_start().len()];
        let at = region.range.start + at;
        Some(Splice { range: at..at, text: format!("{space}{field}") })
    };
    let splice = match text::without_mark(region.file).trim_start().chars().next() {
        Some('{' | '[' | '/') => after('{', &format!("\"start\": \"{new}\",")),
        Some('<') => after('>', &format!("<note>start: {new}</note>")),
        _ => above_the_size(region, &format!("start \"{new}\"")),
    };
    Vec::from_iter(splice.map(|splice| vec![splice]))
}

/// A line of a `.non` file.
fn above_the_size(region: &Region, line: &str) -> Option<Splice> {
    let is_size = |text: &str| ["width", "height"].iter().any(|key| text.trim_start().to_lowercase().starts_with(key));
    let size =
        region.runs(|character| !matches!(character, '\r' | '\n')).into_iter().find(|line| is_size(line.text))?;
    let rest = &region.file[size.range.end..];
    let line_end = ["\r\n", "\r"].into_iter().find(|&end| rest.starts_with(end)).unwrap_or("\n");
    Some(Splice { range: size.range.start..size.range.start, text: format!("{line}{line_end}") })
}
