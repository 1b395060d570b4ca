//! String literals in their many quotes.

use std::borrow::Cow;

use super::lexer::Dialect;

/// The string that `text` starts with, and its length. It has no value if it is left open or has code in it.
pub fn scan(text: &str, dialect: Dialect) -> Option<(Option<Cow<'_, str>>, usize)> {
    let (quote, spans_lines) = match (text.as_bytes(), dialect) {
        ([b'[', b'[' | b'=', ..], Dialect::Lua) => {
            return long_bracket(text).map(|(inner, length)| (Some(inner.into()), length));
        }
        ([b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..], Dialect::Python | Dialect::CFamily) => (&text[..3], true),
        ([b'`', ..], Dialect::JavaScript | Dialect::CFamily) | ([b'"', ..], Dialect::Godot) => (&text[..1], true),
        ([b'"' | b'\'', ..], _) => (&text[..1], false),
        _ => return None,
    };
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while at < bytes.len() && (spans_lines || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote.as_bytes()) {
            let inner = &text[quote.len()..at];
            let has_code = quote == "`" && inner.contains("${");
            return Some(((!has_code).then(|| unescape(inner)), at + quote.len()));
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some((None, at.min(bytes.len())))
}

/// The inside of Lua's `[[...]]` or `[==[...]==]`, and its whole length.
pub fn long_bracket(text: &str) -> Option<(&str, usize)> {
    let after = text.strip_prefix('[')?;
    let inner = after.trim_start_matches('=').strip_prefix('[')?;
    let close = format!("]{}]", &after[..after.len() - inner.len() - 1]);
    Some(match inner.find(&close) {
        Some(length) => (&inner[..length], length + 2 * close.len()),
        None => (inner, text.len()),
    })
}

fn unescape(text: &str) -> Cow<'_, str> {
    let Some((start, mut rest)) = text.split_once('\\') else { return Cow::Borrowed(text) };
    // JSON's escapes include the surrogate pairs in which scripts spell emoji.
    if let Ok(plain) = serde_json::from_str::<String>(&format!("\"{text}\"")) {
        return Cow::Owned(plain);
    }
    let mut plain = start.to_owned();
    while let Some(escaped) = rest.chars().next() {
        rest = &rest[escaped.len_utf8()..];
        let code = rest.get(..4).and_then(|hex| u32::from_str_radix(hex, 16).ok()).and_then(char::from_u32);
        match (escaped, code) {
            ('u', Some(character)) => {
                plain.push(character);
                rest = &rest[4..];
            }
            ('n', _) => plain.push('\n'),
            ('t', _) => plain.push('\t'),
            ('r' | '\n', _) => {}
            _ => plain.push(escaped),
        }
        let (literal, after) = rest.split_once('\\').unwrap_or((rest, ""));
        plain += literal;
        rest = after;
    }
    Cow::Owned(plain)
}
