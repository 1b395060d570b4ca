//! JSON and JSON Lines, with the comments and trailing commas that hand-edited files have.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::tree::{Builder, Content, Tree, string_end};
use crate::base::{Diagnostic, Result};
use crate::format::Source;

/// Whether a text starts as JSON does. So do a picture's rows in brackets, which are no JSON.
pub fn claims(source: &Source) -> bool {
    let mut lines =
        source.text.lines().map(str::trim_start).skip_while(|line| line.is_empty() || line.starts_with("//"));
    let first = lines.clone().next().unwrap_or_default();
    let start: Vec<_> =
        lines.by_ref().flat_map(str::bytes).filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    match start[..] {
        [b'{', b'"' | b'}' | b'/', ..] | [b'[', b'{' | b'"' | b'/' | b']', ..] => true,
        [b'[', b'[', next] => source.text.contains(',') && (!next.is_ascii_alphabetic() || !first.ends_with("]]")),
        // One list of all cells, or the cells of a sudoku on each line.
        [b'[', b'0'..=b'9', b','] => source.text.matches(']').nth(1).is_none() || first.matches(',').count() == 80,
        _ => false,
    }
}

/// Several values, as one a line, are a list.
pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut builder = Builder::new(source, "JSON");
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(source.text).into_iter::<&RawValue>() {
        let place = value.map_err(|error| syntax_error(source, &error))?.get();
        builder.count(place)?;
        values.push(Tree::new(place, Content::Json));
    }
    Ok(Tree::root(source, values))
}

fn syntax_error(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let plain = Diagnostic::json(error);
    let cause = plain.message();
    if error.is_eof() {
        let end = source.text.trim_end().len();
        return source.error(&source.text[end..end], format!("the JSON is cut short: {cause}"));
    }
    let line = source.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(source.text);
    let start = line.floor_char_boundary(error.column().saturating_sub(1));
    source.error(&line[start..line.ceil_char_boundary(start + 1)], format!("invalid JSON: {cause}"))
}

/// Checks the depth of nesting, and blanks out comments and trailing commas.
pub fn prepare<'a>(source: &Source<'a>) -> Result<Cow<'a, str>> {
    let (text, builder) = (source.text, Builder::new(source, "JSON"));
    let mut prepared = Cow::Borrowed(text);
    let mut blank = |start: usize, end: usize| {
        let spaces: String = text[start..end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        prepared.to_mut().replace_range(start..end, &spaces);
    };
    let (mut at, mut depth, mut last_comma) = (0, 0usize, None);
    while let Some(&byte) = text.as_bytes().get(at) {
        let start = at;
        at += 1;
        match (byte, text.as_bytes().get(at)) {
            (b' ' | b'\t' | b'\n', _) => continue,
            (b'/', Some(&second @ (b'/' | b'*'))) => {
                let close = if second == b'/' { "\n" } else { "*/" };
                at = text[at + 1..].find(close).map_or(text.len(), |length| at + 1 + length + close.len());
                blank(start, at);
                continue;
            }
            (b'"', _) => at = string_end(text.as_bytes(), at),
            (b'[' | b'{', _) => {
                builder.check_depth(depth, &text[start..at])?;
                depth += 1;
            }
            (b']' | b'}', _) => {
                depth = depth.saturating_sub(1);
                if let Some(comma) = last_comma {
                    blank(comma, comma + 1);
                }
            }
            _ => {}
        }
        last_comma = (byte == b',').then_some(start);
    }
    Ok(prepared)
}
