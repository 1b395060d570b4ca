//! A table with a record a line. Below a header each record is a map, and without one it is a list of its fields.

use super::builder::{Builder, Content, Tree};
use crate::base::Result;
use crate::format::{Source, table};

/// Whether one of the first lines has several fields, of which one is long enough to hold a level.
pub fn resembles(source: &Source) -> bool {
    const SAMPLE_LINES: usize = 3;
    const LEAST_LEVEL_BYTES: usize = 9;
    let separator = separator(source);
    source.content_lines().take(SAMPLE_LINES).any(|line| {
        let is_long = |field: &str| field.len() >= LEAST_LEVEL_BYTES && !field.starts_with(char::is_alphabetic);
        fields(line, separator).nth(1).is_some() && fields(line, separator).any(is_long)
    })
}

pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut builder = Builder::new(source, "table");
    let separator = separator(source);
    let mut lines = table::records(source, source.content_lines()).filter(|line| !table::is_filler(line)).peekable();
    let is_heading = |field: &str| field.is_empty() || field.starts_with(char::is_alphabetic);
    let header = lines.next_if(|line| fields(line, separator).all(is_heading));
    let mut records = Vec::new();
    for line in lines {
        let mut values = Vec::new();
        for field in fields(line, separator) {
            builder.count(field)?;
            values.push(value(field));
        }
        let content = match header {
            Some(header) => {
                let keys = fields(header, separator).chain(std::iter::repeat(""));
                Content::Map(keys.map(Into::into).zip(values).collect())
            }
            None => Content::List(values.into()),
        };
        records.push(Tree::new(line, content));
    }
    Ok(Tree::new(source.text.trim_start(), Content::List(records.into())))
}

fn value(field: &str) -> Tree<'_> {
    if field.contains("\"\"") {
        return Tree::new(field, Content::Text(field.replace("\"\"", "\"").into()));
    }
    Tree::field(field)
}

/// The first field is seldom the level, so what ends it is the separator.
fn separator(source: &Source) -> char {
    let is_separator = |c| matches!(c, '\t' | ';' | ',' | '|' | ':');
    let Some(line) = source.content_lines().find(|line| !table::is_filler(line)) else { return ',' };
    let first = table::fields(line, is_separator).next().unwrap_or(line);
    let end = source.offset(first) + first.len() - source.offset(line);
    line[end..].chars().find(|&c| is_separator(c)).unwrap_or(' ')
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    table::fields(line, move |c| c == separator).filter(move |field| separator != ' ' || !field.is_empty())
}
