//! Writes JSON: one nonogram as an object, and anything else as `{"puzzles": [...]}`.

use std::fmt::{Result, Write};

use serde_json::json;

use super::{Item, LABEL_KEYS, has_colors, has_crosses, has_uncolored_inks};
use crate::format::keys::is_named;
use crate::puzzle::{Block, Cell, Metadata, Nonogram, Sudoku};

pub fn nonogram(out: &mut String, item: &Item, nonogram: &Nonogram) -> Result {
    let indent = if item.is_list { "    " } else { "" };
    let (width, height) = nonogram.size();
    let mut members = labels(item, nonogram.start().is_some());
    members.extend([("width", width.to_string()), ("height", height.to_string())]);
    let has_palette = !nonogram.colors.inks.is_empty();
    if has_palette {
        members.push(("palette", inline(nonogram.colors.inks.iter().map(|color| format!("\"{color}\"")))));
    }
    if let Some(color) = nonogram.colors.background {
        members.push(("background", format!("\"{color}\"")));
    }
    let stack = |lines: Vec<String>| format!("[\n{indent}    {}\n{indent}  ]", lines.join(&format!(",\n{indent}    ")));
    match nonogram.picture() {
        // Only a progress string can tell crosses, or inks that have no colour.
        Some(picture) if has_crosses(nonogram) || has_uncolored_inks(nonogram) => {
            members.push((if has_colors(nonogram) { "grid" } else { "progress" }, format!("\"{picture}\"")));
        }
        picture => {
            let cell = |cell: &Cell| match (cell.ink(), has_palette) {
                (Some(ink), true) => ink.index().to_string(),
                (None, true) => "null".to_owned(),
                (ink, false) => u8::from(ink.is_some()).to_string(),
            };
            if let Some(picture) = picture {
                members.push(("grid", stack(picture.rows().map(|row| inline(row.iter().map(cell))).collect())));
            }
            let block = |block: &Block| match nonogram.colors.inks.len() {
                0 | 1 => block.length.to_string(),
                _ => format!(r#"{{"count": {}, "color": {}}}"#, block.length, block.ink.index()),
            };
            let clues = nonogram.clues();
            for (key, lines) in [("rows", clues.rows()), ("columns", clues.columns())] {
                members.push((key, stack(lines.iter().map(|clue| inline(clue.iter().map(block))).collect())));
            }
        }
    }
    if let Some(start) = nonogram.start() {
        members.push(("start", format!("\"{start}\"")));
    }
    let members: Vec<_> = members.iter().map(|(key, value)| format!("{indent}  {}: {value}", json!(key))).collect();
    write!(out, "{indent}{{\n{}\n{indent}}}", members.join(",\n"))
}

pub fn sudoku(out: &mut String, item: &Item, sudoku: &Sudoku) -> Result {
    out.push_str("    {");
    for (key, value) in labels(item, false) {
        write!(out, "{}: {value}, ", json!(key))?;
    }
    for (key, text) in sudoku.houses().fields().present() {
        write!(out, "\"{key}\": \"{text}\", ")?;
    }
    write!(out, "\"problem\": \"{}\"", sudoku.givens())?;
    if let Some(solution) = sudoku.solution() {
        write!(out, ", \"solution\": \"{solution}\"")?;
    }
    if let Some(state) = item.state {
        write!(out, ", \"progress\": \"{state}\"")?;
    }
    write!(out, "}}")
}

/// A puzzle's id, its metadata and the game's own fields, each value as JSON.
fn labels<'a>(item: &'a Item, has_start: bool) -> Vec<(&'a str, String)> {
    let Metadata { titles, fields, .. } = item.metadata;
    let mut members = Vec::new();
    for (key, text) in item.fields() {
        let value = if key == "title" && !titles.is_empty() { json!(titles) } else { json!(text) };
        members.push((key, value.to_string()));
    }
    let fields = fields.iter().filter(|(key, _)| is_free_key(key, has_start));
    members.extend(fields.map(|(key, value)| (key.as_str(), value.to_string())));
    members
}

/// Whether a game's own field can keep this key. It cannot if the writer may use the same key.
pub fn is_free_key(key: &str, has_start: bool) -> bool {
    const NONOGRAM: &[&str] = &["width", "height", "palette", "background", "grid", "progress", "rows", "columns"];
    const SUDOKU: &[&str] = &["problem", "solution", "box", "variant", "regions"];
    let start: &[&str] = if has_start { &["start"] } else { &[] };
    ![&LABEL_KEYS, NONOGRAM, SUDOKU, start].iter().any(|keys| is_named(key, keys))
}

fn inline(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}
