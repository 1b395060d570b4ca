//! TOML.

use std::borrow::Cow;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::tree::{Builder, Content, Tree};
use crate::base::Result;
use crate::base::limits::MAX_VALUES;
use crate::format::Source;

/// Whether a text has the arrays of tables or the long strings that other lines of keys and values lack.
pub fn claims(source: &Source) -> bool {
    let is_own = |line: &str| {
        line.strip_prefix("[[").is_some_and(|name| name.starts_with(char::is_alphabetic) && name.ends_with("]]"))
            || line.ends_with("= \"\"\"")
    };
    source.content_lines().next().is_some_and(|line| line.contains(['=', '[']))
        && source.content_lines().take(16).any(is_own)
}

pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let (text, mut builder) = (source.text, Builder::new(source, "TOML"));
    // The parser holds the whole file in several forms, so the values are counted before it starts.
    for (_, separator) in text.match_indices([',', '=', '[', '.']).take(MAX_VALUES + 1) {
        builder.count(separator)?;
    }
    let root = DeTable::parse(text).map_err(|error| {
        let place = text.get(error.span().unwrap_or_default()).unwrap_or(text);
        source.error(place, format!("invalid TOML: {}", error.message().trim()))
    })?;
    build(&mut builder, DeValue::Table(root.into_inner()), 0..text.len(), 0)
}

fn build<'a>(builder: &mut Builder<'_, 'a>, value: DeValue<'a>, span: Range<usize>, depth: usize) -> Result<Tree<'a>> {
    let place = builder.source.text.get(span).unwrap_or(builder.source.text);
    let content = match value {
        DeValue::String(text) => Content::Text(text),
        DeValue::Integer(number) if number.radix() == 10 => Content::Number(number.as_str().to_owned().into()),
        DeValue::Float(number) => Content::Number(number.as_str().to_owned().into()),
        DeValue::Boolean(flag) => Content::Flag(flag),
        DeValue::Integer(_) | DeValue::Datetime(_) => Content::Text(Cow::Borrowed(place)),
        DeValue::Array(array) => {
            builder.check_depth(depth, place)?;
            let mut items = Vec::with_capacity(array.len());
            for item in array {
                let span = item.span();
                items.push(build(builder, item.into_inner(), span, depth + 1)?);
            }
            return Ok(builder.list(place, items));
        }
        DeValue::Table(table) => {
            builder.check_depth(depth, place)?;
            let mut entries: Vec<_> = table.into_iter().collect();
            // The parser sorts them by name.
            entries.sort_by_key(|(key, _)| key.span().start);
            let mut members = Vec::with_capacity(entries.len());
            for (key, value) in entries {
                let span = value.span();
                members.push((key.into_inner(), build(builder, value.into_inner(), span, depth + 1)?));
            }
            Content::Map(members.into())
        }
    };
    Ok(Tree::new(place, content))
}
