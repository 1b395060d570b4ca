//! The data literals in source code, which is never run.
//!
//! No language is parsed in full. Brackets make groups, commas and statement ends divide a group into entries, and an
//! entry that is a literal, or a name for one, becomes a value. All else is `Content::Code`.

mod entry;
mod lexer;
mod parser;

use std::borrow::Cow;

pub use lexer::Dialect;
pub use parser::{parse, parse_literals};

use crate::base::Result;
use crate::format::Source;

pub fn is_javascript(source: &Source) -> bool {
    starts_with_word(source, &["const", "let", "var", "export", "module"])
}

pub fn is_lua(source: &Source) -> bool {
    starts_with_word(source, &["local", "return"])
}

/// Whether the first line assigns a list or a map to a name.
pub fn is_python(source: &Source) -> bool {
    let Some((name, value)) = source.content_lines().next().and_then(|line| line.split_once('=')) else { return false };
    name.trim().chars().all(|c| c.is_alphanumeric() || c == '_') && value.trim_start().starts_with(['[', '{', '('])
}

/// Whether a text is a list or a map with the quotes, brackets or keywords of a script, and so not JSON.
pub fn is_literal(source: &Source) -> bool {
    let text = source.text.trim_start();
    let first = text.trim_start_matches(|c: char| c.is_whitespace() || "[{(".contains(c));
    let brackets = &text[..text.len() - first.len()];
    let word = first.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_bare_key = brackets.trim_end().ends_with('{') && first[word.len()..].starts_with(':');
    let is_cell =
        first.starts_with(|c: char| c.is_ascii_digit()) && brackets.contains(['(', '{']) && brackets.len() > 1;
    text.starts_with(['[', '{', '('])
        && (first.starts_with('\'') || is_bare_key || is_cell || matches!(word, "True" | "False" | "None"))
}

/// Whether the first statement starts with one of these keywords, and has a value.
fn starts_with_word(source: &Source, keywords: &[&str]) -> bool {
    let first =
        source.content_lines().find(|line| !line.starts_with("//") && !line.starts_with("--")).unwrap_or_default();
    first.contains(['=', '{', '[']) && first.split([' ', '.', '{']).next().is_some_and(|word| keywords.contains(&word))
}

/// Of a web page, only what is inside `<script>`. A page that thumbgen wrote shows levels, but is not their source.
pub fn scripts_of_page<'a>(source: &Source<'a>) -> Result<Cow<'a, str>> {
    const OWN_PAGE: &str = r#"<meta name="generator" content="thumbgen">"#;
    let mut rest = source.text;
    if !rest.trim_start().starts_with('<') {
        return Ok(Cow::Borrowed(rest));
    }
    let mut scripts = String::new();
    while let Some(start) = rest.find("<script")
        && let Some(tag) = rest[start..].find('>')
    {
        let (markup, script) = rest.split_at(start + tag + 1);
        if markup.contains(OWN_PAGE) {
            break;
        }
        scripts.extend(markup.chars().map(|c| if c == '\n' { c } else { ' ' }));
        let length = script.find("</script").unwrap_or(script.len());
        scripts += &script[..length];
        rest = &script[length..];
    }
    Ok(Cow::Owned(scripts))
}
