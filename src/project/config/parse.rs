//! TOML and JSON into settings, with errors that point at the key and suggest the right one.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use crate::base::{Diagnostic, Position, Result, closest};

pub fn toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let line = text[..text.floor_char_boundary(span.start)].rsplit('\n').next().unwrap_or_default();
        let error = explain(error.message().trim()).in_text(text, span);
        if line.contains('\\') && error.hint().is_none() {
            return error.with_hint("a backslash starts an escape: write paths with `/`, which Windows takes too");
        }
        error
    })
}

pub fn json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let error = Diagnostic::json(&error);
        let (line, column) = (error.line().unwrap_or(1), error.column().unwrap_or(1));
        explain(error.message()).at(Position { line, column })
    })
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// Where a valid text gives `key` a value, at any depth. Of several such places it is one that says `value`.
pub fn find_value(text: &str, key: &str, value: &str) -> Option<Range<usize>> {
    let mut spans = Vec::new();
    if is_json(text) {
        for (start, quoted) in text.match_indices(&format!("\"{key}\"")) {
            let Some(rest) = text[start + quoted.len()..].trim_start().strip_prefix(':') else { continue };
            let start = text.len() - rest.trim_start().len();
            spans.push(start..text[start..].find([',', '}', '\n']).map_or(text.len(), |length| start + length));
        }
    } else {
        find_in_toml(&DeValue::Table(DeTable::parse(text).ok()?.into_inner()), key, &mut spans);
    }
    spans.iter().find(|span| text[(*span).clone()].contains(value)).or(spans.first()).cloned()
}

fn find_in_toml(value: &DeValue, key: &str, spans: &mut Vec<Range<usize>>) {
    for item in value.as_array().into_iter().flatten() {
        find_in_toml(item.get_ref(), key, spans);
    }
    for (name, value) in value.as_table().into_iter().flatten() {
        if name.get_ref() == key {
            spans.push(value.span());
        }
        find_in_toml(value.get_ref(), key, spans);
    }
}

/// Serde lists every valid name after an unknown one. The nearest is more use.
fn explain(message: &str) -> Diagnostic {
    let (noun, rest) = if let Some(rest) = message.strip_prefix("unknown field `") {
        ("key", rest)
    } else if let Some(rest) = message.strip_prefix("unknown variant `") {
        ("value", rest)
    } else {
        return Diagnostic::error(message);
    };
    let Some((name, expected)) = rest.rsplit_once("`, expected ") else {
        return Diagnostic::error(message);
    };
    match closest(name, expected.split('`').skip(1).step_by(2)) {
        Some(meant) => Diagnostic::error(format!("unknown {noun} `{name}`; did you mean `{meant}`?")),
        None => Diagnostic::error(format!("unknown {noun} `{name}`; expected {expected}")),
    }
}
