//! TOML.

use std::borrow::Cow;

use toml::Spanned;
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
    build(&mut builder, Spanned::new(0..text.len(), DeValue::Table(root.into_inner())), 0)
}

fn build<'a>(builder: &mut Builder<'_, 'a>, value: Spanned<DeValue<'a>>, depth: usize) -> Result<Tree<'a>> {
    let place = builder.source.text.get(value.span()).unwrap_or(builder.source.text);
    let content = match value.into_inner() {
        DeValue::String(text) => Content::Text(text),
        DeValue::Integer(number) if number.radix() == 10 => Content::Number(number.as_str().to_owned().into()),
        DeValue::Float(number) => Content::Number(number.as_str().to_owned().into()),
        DeValue::Boolean(flag) => Content::Flag(flag),
        DeValue::Integer(_) | DeValue::Datetime(_) => Content::Text(Cow::Borrowed(place)),
        DeValue::Array(array) => {
            builder.check_depth(depth, place)?;
            let items = array.into_iter().map(|item| build(builder, item, depth + 1)).collect::<Result<_>>()?;
            return Ok(builder.compact(Tree::list(place, items)));
        }
        DeValue::Table(table) => {
            builder.check_depth(depth, place)?;
            let mut entries: Vec<_> = table.into_iter().collect();
            // The parser sorts them by name.
            entries.sort_by_key(|(key, _)| key.span().start);
            let members =
                entries.into_iter().map(|(key, value)| Ok((key.into_inner(), build(builder, value, depth + 1)?)));
            Content::Map(members.collect::<Result<_>>()?)
        }
    };
    Ok(Tree::new(place, content))
}
