//! XML made safe to parse.

use std::borrow::Cow;
use std::fmt::Write;

use roxmltree::ParsingOptions;

use crate::base::limits::MAX_DEPTH;
use crate::base::{Diagnostic, Position, Result};
use crate::format::Source;

/// The first element's name without its prefix, found even in XML that does not parse.
pub fn root_name<'a>(source: &Source<'a>) -> Option<&'a str> {
    let tags = source.text.trim_start().strip_prefix('<')?;
    let tag = tags.split('<').find(|tag| tag.starts_with(char::is_alphabetic))?;
    tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next()?.rsplit(':').next()
}

/// Parses a text that has been through [`prepare`].
pub fn parse<'a>(source: &Source<'a>) -> Result<roxmltree::Document<'a>> {
    // The parser allows no white space before the declaration.
    let xml = source.text.trim_start();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    roxmltree::Document::parse_with_options(xml, options).map_err(|error| {
        let message = error.to_string().replace(&format!(" at {}", error.pos()), "");
        let start = source.position(xml);
        let (row, column) = (error.pos().row as usize, error.pos().col as usize);
        let position = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                source.position(&xml[xml.trim_end().len()..])
            }
            _ => Position { line: start.line + row - 1, column: column + if row == 1 { start.column - 1 } else { 0 } },
        };
        Diagnostic::error(format!("invalid XML: {message}")).at(position)
    })
}

/// Checks the depth of nesting and the entities, and resolves those of HTML, which exports use without defining them.
pub fn prepare<'a>(source: &Source<'a>) -> Result<Cow<'a, str>> {
    let text = source.text;
    let (mut resolved, mut copied) = (String::new(), 0);
    let (mut at, mut depth, mut tag_end, mut entities) = (0, 0usize, 0, 0);
    while let Some(start) = text[at..].find(['<', '&']).map(|offset| at + offset) {
        let rest = &text[start..];
        let past = |close: &str| rest.find(close).map_or(text.len(), |offset| start + offset + close.len());
        at = start + 1;
        if let Some(reference) = rest.strip_prefix('&') {
            let name = reference.bytes().take(32).take_while(u8::is_ascii_alphanumeric).count();
            let entity = rest.get(..name + 2).filter(|entity| entity.ends_with(';')).unwrap_or_default();
            let value = html_escape::decode_html_entities(entity);
            if value != entity && !value.is_ascii() {
                resolved.push_str(&text[copied..start]);
                for character in value.chars() {
                    write!(resolved, "&#{};", u32::from(character)).expect("a string grows");
                }
                copied = start + entity.len();
            }
        } else if start < tag_end {
            // Inside a quoted value, where it opens nothing.
        } else if rest.starts_with("<!--") {
            at = past("-->");
        } else if rest.starts_with("<![CDATA[") {
            at = past("]]>");
        } else if rest.starts_with("<?") {
            at = past("?>");
        } else if rest.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else {
            let tag = tag_at(rest);
            tag_end = start + tag.len();
            if tag.starts_with("<!ENTITY") {
                entities += 1;
                check_entity(tag, entities).map_err(|error| source.blame(tag, error))?;
            } else if depth == MAX_DEPTH {
                return Err(
                    source.error(tag, format!("the XML is nested past the limit of {MAX_DEPTH} levels of depth"))
                );
            } else if !tag.starts_with("<!") && !tag.ends_with("/>") {
                depth += 1;
            }
        }
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(resolved + &text[copied..]) })
}

/// The tag that `text` starts with. That of a DOCTYPE ends where its declarations begin.
pub fn tag_at(text: &str) -> &str {
    let mut quote = None;
    let end = text.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && matches!(byte, b'>' | b'[')
    });
    end.map_or(text, |end| &text[..=end])
}

/// Allows only entities that abbreviate a few plain characters. No others are needed, and they can fill any memory.
/// `number` counts from 1: the parser searches all of them at each use.
fn check_entity(declaration: &str, number: usize) -> Result<()> {
    const MAX_BYTES: usize = 100;
    const MAX_ENTITIES: usize = 256;
    let (head, value) = declaration.split_once(['"', '\'']).unwrap_or((declaration, ""));
    let refers = value.split('&').skip(1).any(|reference| !reference.starts_with('#'));
    if head.split_whitespace().any(|word| matches!(word, "SYSTEM" | "PUBLIC" | "%")) {
        Err(Diagnostic::error("the XML declares an external entity, which is never fetched"))
    } else if number > MAX_ENTITIES {
        Err(Diagnostic::error(format!("refused as a possible entity bomb: past the limit of {MAX_ENTITIES} entities")))
    } else if refers || value.contains('<') || value.len() > MAX_BYTES {
        let message =
            format!("refused as a possible entity bomb: an entity may hold only {MAX_BYTES} bytes of plain text");
        Err(Diagnostic::error(message))
    } else {
        Ok(())
    }
}
