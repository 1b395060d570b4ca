//! The many ways in which a tree spells a rectangle of cells, reduced to rows of tokens.

use crate::base::Result;
use crate::base::limits::MAX_CELLS;
use crate::format::cells::{CellToken, Row};
use crate::format::tree::{self, Node, NodeKind};
use crate::format::{Source, clue_lines, table};

/// No more tokens are kept than a picture just past the limit needs, with separators.
const MAX_ROW: usize = 4 * MAX_CELLS;
const MAX_FLAT: usize = 3 * MAX_CELLS * MAX_CELLS;

/// Unity cannot write an array in an array, so a row may be a map with its cells under one of these.
/// PowerShell does the same, and adds a `Count`.
const ROW_KEYS: &[&str] = &["row", "cells", "values", "value", "cols", "columns", "items", "array"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One text, whose rows end in a line break, `|` or `/`.
    Text,
    /// One list of all cells.
    Flat,
    /// A list of lists.
    Nested,
    /// A list of texts, or of lists that maps wrap.
    Lines,
}

/// `None` if the value has another shape altogether.
pub fn form(source: &Source, node: Node) -> Option<Form> {
    /// A number of so many digits is a row that lacks its quotes.
    const LEAST_UNQUOTED_ROW: usize = 5;
    if node.kind() == NodeKind::Text {
        return Some(Form::Text);
    }
    let written = node.items().next()?;
    let first = unwrap_row(written);
    match first.kind() {
        NodeKind::List if first.items().any(Node::is_container) => None,
        NodeKind::List => Some(if written.is_list() { Form::Nested } else { Form::Lines }),
        NodeKind::Map | NodeKind::Scope => None,
        NodeKind::Text | NodeKind::Number => {
            let text = first.text()?;
            let is_cell = token(source, first).is_some_and(|token| !matches!(token, CellToken::Number(_)));
            let is_row = match first.kind() {
                NodeKind::Text => text.chars().nth(1).is_some(),
                _ => text.len() >= LEAST_UNQUOTED_ROW && clue_lines::is_number(&text),
            };
            Some(if is_row && !is_cell { Form::Lines } else { Form::Flat })
        }
        _ => Some(Form::Flat),
    }
}

/// A flat list is one row.
pub fn rows<'a>(source: &Source, node: Node<'a>, form: Form) -> Result<Vec<Row<'a>>> {
    let legend = &source.file.declared.symbols;
    let mut rows = Vec::new();
    match form {
        Form::Flat => return Ok(vec![cells(source, node, MAX_FLAT)?]),
        Form::Text => {
            let text = node.string().unwrap_or_default();
            let is_end = |c: char| c == '\n' || matches!(c, '|' | '/') && !legend.contains_key(&c.to_string());
            let (text, indent) = without_margin(&text);
            let lines = text.split(is_end).map(|line| line.trim_end_matches('\r'));
            for line in lines.filter(|line| !line.is_empty()).take(MAX_CELLS + 1) {
                let line = line.strip_prefix(indent).unwrap_or(line);
                rows.push(Row { place: node.place, tokens: CellToken::of_characters(line, legend, MAX_FLAT) });
            }
        }
        Form::Nested | Form::Lines => {
            for item in node.items().map(unwrap_row).take(MAX_CELLS + 1) {
                rows.push(match if form == Form::Lines { item.text() } else { item.string() } {
                    Some(text) => Row { place: item.place, tokens: CellToken::of_characters(&text, legend, MAX_ROW) },
                    None => cells(source, item, MAX_ROW)?,
                });
            }
        }
    }
    if rows.len() > MAX_CELLS || rows.len() > 1 && rows.iter().any(|row| row.tokens.len() >= MAX_ROW) {
        return Err(source.error(node.place, format!("the picture is past the limit of {MAX_CELLS} cells a side")));
    }
    Ok(rows)
}

/// A text that starts and ends on lines of its own is indented with the code around it. Returns it and that indent.
fn without_margin(text: &str) -> (&str, &str) {
    let Some(body) = text.strip_prefix('\n').filter(|body| body.starts_with("  ") || body.starts_with('\t')) else {
        return (text, "");
    };
    let body = body.trim_end();
    let indents = body.lines().filter(|line| !line.trim().is_empty());
    let indent = indents.map(|line| &line[..line.len() - line.trim_start().len()]).min_by_key(|indent| indent.len());
    (body, indent.unwrap_or_default())
}

/// The cells of a list that may be wrapped in a map.
pub fn unwrap_row(node: Node) -> Node {
    let mut members = node.members().filter(|(key, _)| !table::is_named(key, &["count"]));
    if let (Some((key, cells)), None) = (members.next(), members.next())
        && table::is_named(key.strip_prefix("m_").unwrap_or(&key), ROW_KEYS)
        && cells.is_list()
        && !cells.items().any(Node::is_container)
    {
        return cells;
    }
    node
}

fn cells<'a>(source: &Source, row: Node<'a>, most: usize) -> Result<Row<'a>> {
    if !row.is_list() {
        return Err(source.error(row.place, "expected a row of cells"));
    }
    let mut tokens = Vec::new();
    for item in row.items().take(most) {
        let not_a_cell = || source.error(item.place, "expected a cell: a whole number, a boolean or a symbol");
        tokens.push(token(source, item).ok_or_else(not_a_cell)?);
    }
    Ok(Row { place: row.place, tokens })
}

pub fn token(source: &Source, node: Node) -> Option<CellToken> {
    let legend = &source.file.declared.symbols;
    let declared = |spelling: &str| legend.get(spelling).map(|&stroke| stroke.into());
    match node.kind() {
        NodeKind::Null => declared("null").or(Some(CellToken::Nothing)),
        NodeKind::Flag(false) => declared("false").or(Some(CellToken::Nothing)),
        NodeKind::Flag(true) => declared("true").or(Some(CellToken::True)),
        NodeKind::Number => declared(&node.text()?).or_else(|| node.integer()?.try_into().ok().map(CellToken::Number)),
        NodeKind::Text => CellToken::of_word(&node.string()?, legend),
        // A constant that another file defines.
        NodeKind::Code => declared(node.place),
        NodeKind::List | NodeKind::Map | NodeKind::Scope => None,
    }
}

/// The `count` cells of an array that Unity has written as hexadecimal bytes.
pub fn unpack(node: Node, count: usize) -> Option<Vec<CellToken>> {
    Some(tree::unpack(&node.string()?, count)?.into_iter().map(CellToken::Number).collect())
}
