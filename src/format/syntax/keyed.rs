//! Lines of `key: value` or `key = value`, perhaps in `[sections]`. A line without a key goes on with the last value,
//! and a key that comes again starts another record.

use std::collections::HashSet;

use super::tree::{Builder, Content, Tree};
use crate::base::Result;
use crate::format::{Source, fields};

/// Whether a text starts with a key or a section, and has few lines of other words, as source code and prose have.
pub fn claims(source: &Source) -> bool {
    let is_keyed = |line: &&str| section_name(line).is_some() || split(line).is_some();
    let lines = source.content_lines().filter(|line| !is_comment(line)).take(64);
    let is_code = |line: &&str| line.ends_with(['{', '}', ')']) || line.contains("::") || line.ends_with(");");
    lines.clone().take(2).any(|line| is_keyed(&line))
        && lines.clone().filter(is_code).count() <= lines.filter(is_keyed).count() / 2
}

pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut builder = Builder::new(source, "text");
    // The pairs above the first section, and then the name and the pairs of each section.
    let (mut top, mut sections) = (Vec::new(), Vec::new());
    for line in source.text.lines().filter(|line| !line.trim().is_empty() && !is_comment(line)) {
        builder.count(line)?;
        let pairs = sections.last_mut().map_or(&mut top, |(_, pairs)| pairs);
        if let Some(name) = section_name(line) {
            sections.push((name, Vec::new()));
        } else if let Some(pair) = split(line) {
            pairs.push(pair);
        } else if let Some((_, value)) = pairs.last_mut() {
            *value = if value.is_empty() { line } else { source.span(value, line) };
        } else {
            pairs.push(("", line));
        }
    }
    let top = build(source, &top);
    if sections.is_empty() {
        return Ok(top.unwrap_or(Tree::new(source.text, Content::Null)));
    }
    let mut members = match top {
        Some(top) if top.node().is_map() => top.to_members(),
        other => Vec::from_iter(other.map(|value| ("".into(), value))),
    };
    members.extend(sections.into_iter().filter_map(|(name, pairs)| Some((name.into(), build(source, &pairs)?))));
    Ok(Tree::map(source.text.trim_start(), members))
}

/// The keys and values of a section as a record or a list of records. A section without keys is its text.
fn build<'a>(source: &Source<'a>, pairs: &[(&'a str, &'a str)]) -> Option<Tree<'a>> {
    if let [("", text)] = pairs {
        return Some(Tree::field(text));
    }
    let member = |&(key, value): &(&'a str, &'a str)| {
        let value = match value {
            _ if value.contains('\n') => value.trim_end(),
            _ if value.starts_with(['"', '\'']) => fields::with_margins(source, fields::unquote(value)),
            _ => fields::unquote(value),
        };
        (key.into(), Tree::field(value))
    };
    let (mut records, mut rest) = (Vec::new(), pairs);
    while let Some(&(key, value)) = rest.first() {
        let mut keys = HashSet::new();
        let record;
        (record, rest) = rest.split_at(rest.iter().take_while(|(key, _)| keys.insert(key)).count());
        let place = if key.is_empty() { value } else { source.span(key, value) };
        records.push(Tree::new(place, Content::Map(record.iter().map(member).collect())));
    }
    if records.len() > 1 { Some(Tree::list(records[0].place, records)) } else { records.pop() }
}

/// `#` starts a comment only before words, since it is also a cell.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") || line.starts_with(['#', ';']) && line.chars().filter(|c| c.is_alphabetic()).count() > 2
}

fn section_name(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    (name.starts_with(char::is_alphabetic) && !name.contains([',', '[', '"'])).then_some(name)
}

fn split(line: &str) -> Option<(&str, &str)> {
    const LONGEST_KEY: usize = 40;
    let (key, value) = line.split_once([':', '='])?;
    let key = key.trim();
    let is_words = key.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '_' | '-' | '.'));
    (key.starts_with(char::is_alphabetic) && key.len() <= LONGEST_KEY && is_words)
        .then_some((key, without_comment(value.trim())))
}

/// A comment may follow a number, cells or a quoted text. Within other words, `;` and `#` are part of a title.
fn without_comment(value: &str) -> &str {
    let start = value.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |length| length + 2);
    let Some(word) = value[start..].find(char::is_alphabetic) else { return value };
    let before = value[..start + word].trim_end();
    let kept = [" ;", "\t;", " #", "\t#", " //"].iter().find_map(|mark| before.strip_suffix(mark));
    kept.map_or(value, str::trim_end)
}
