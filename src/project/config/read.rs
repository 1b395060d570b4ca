//! `[[read]]` tables, and the flags that say the same for one run.

use super::parse;
use crate::base::{Diagnostic, Result};
use crate::format::{Declaration, ReadOptions, quoted};

/// Refuses a table that makes no sense. `text` is the file that it is in.
pub fn check_tables<'a>(tables: impl Iterator<Item = &'a Declaration>, text: &str) -> Result<()> {
    let mut headers = text.match_indices("read]]").map(|(end, _)| text[..end].rfind("[[").unwrap_or(end)..end + 6);
    for table in tables {
        let header = headers.next();
        let error = match table.check() {
            _ if table.files.paths().is_empty() => Diagnostic::error("a [[read]] table needs `files`"),
            Err(error) => error,
            Ok(()) => continue,
        };
        return Err(match header {
            Some(span) => error.in_text(text, span),
            None => error,
        });
    }
    Ok(())
}

pub fn declaration_of_flags(flags: &ReadOptions) -> Result<Declaration> {
    let blame = |error: Diagnostic| Diagnostic::usage(format!("--read: {}", error.message()));
    let mut text = String::new();
    for line in &flags.keys {
        let expected = || Diagnostic::error(format!("expected KEY=VALUE, not `{line}`"));
        text += &as_toml(line).ok_or_else(expected).map_err(blame)?;
        text.push('\n');
    }
    let keys: Declaration = parse::toml(&text).map_err(blame)?;
    if !keys.files.paths().is_empty() {
        return Err(blame(Diagnostic::error("it is about all inputs, and so takes no `files`")));
    }
    let ReadOptions { from, empty_color, art_scale, .. } = *flags;
    let declaration = Declaration { from, empty_color, art_scale, ..Declaration::default() }.or(&keys);
    declaration.check().map_err(|error| Diagnostic::usage(error.message()))?;
    Ok(declaration)
}

/// Shells eat quotes, so a key or a value may come without them.
fn as_toml(line: &str) -> Option<String> {
    let is_toml = |line: &str| line.parse::<toml::Table>().is_ok_and(|table| !table.is_empty());
    if is_toml(line) {
        return Some(line.to_owned());
    }
    let (key, value) = line.rsplit_once('=')?;
    let key = match key.trim_start().split_once('.') {
        Some((table, inner)) if inner.trim().is_empty() => format!("{table}.{}", quoted(inner)),
        Some((table, inner)) => format!("{table}.{}", quoted(inner.trim())),
        None => quoted(key.trim()),
    };
    Some(format!("{key} = {}", quoted(value.trim())))
}
