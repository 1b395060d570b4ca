//! XML made safe to parse, and its elements.

use std::borrow::Cow;
use std::collections::BTreeSet;

use roxmltree::{Attribute, Node, ParsingOptions};

use super::tree::Builder;
use crate::base::{Diagnostic, Position, Result};
use crate::format::Source;
use crate::format::keys::{self, is_one_of};

/// An element that knows its place. Names are matched in any case and any namespace.
#[derive(Clone, Copy)]
pub struct Element<'doc, 'a> {
    pub source: &'doc Source<'a>,
    node: Node<'doc, 'a>,
}

impl<'doc, 'a> Element<'doc, 'a> {
    /// Parses a text, and calls `read` with its root.
    pub fn with_root<T>(source: &Source, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
        let text = prepare(source)?;
        let source = source.with_text(&text);
        read(Element::root(&source, &parse(&source)?))
    }

    pub fn root(source: &'doc Source<'a>, document: &'doc roxmltree::Document<'a>) -> Self {
        Self { source, node: document.root_element() }
    }

    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// All of its child elements.
    pub fn elements(self) -> impl Iterator<Item = Self> + Clone {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The element from its start tag to its end tag, as a slice of the source.
    pub fn whole(self) -> &'a str {
        &self.node.document().input_text()[self.node.range()]
    }

    /// The name, the value and the place of each attribute that is not about namespaces or schemas.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'doc str, &'a str)> {
        let is_own = |found: &Attribute| found.namespace().is_none_or(|uri| !uri.contains("www.w3.org"));
        let text = self.node.document().input_text();
        self.node.attributes().filter(is_own).map(move |found| (found.name(), found.value(), &text[found.range()]))
    }

    /// The names of its attributes and child elements that are not among `known`.
    pub fn names_besides(self, known: impl Fn(&str) -> bool) -> Vec<String> {
        let names = self.node.attributes().map(|found| found.name()).chain(self.elements().map(Self::name));
        let names: BTreeSet<_> = names.filter(|name| !known(name)).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    pub fn is(self, names: &[&str]) -> bool {
        is_one_of(self.name(), names)
    }

    pub fn children(self, names: &[&str]) -> impl Iterator<Item = Self> + Clone {
        self.elements().filter(|child| child.is(names))
    }

    /// The elements with one of these names at any depth, itself included.
    pub fn descendants(self, names: &[&str]) -> impl Iterator<Item = Self> {
        self.node.descendants().map(move |node| Self { node, ..self }).filter(|element| element.is(names))
    }

    pub fn attribute(self, name: &str) -> Option<&'doc str> {
        self.node.attributes().find(|found| found.name().eq_ignore_ascii_case(name)).map(|found| found.value())
    }

    pub fn text(self) -> String {
        self.node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    /// The text of the first attribute or child that is called one of `keys`, on one line.
    pub fn field(self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|&key| {
            let text = self.attribute(key).map(str::to_owned).or_else(|| Some(self.children(&[key]).next()?.text()))?;
            keys::label(&text.lines().map(str::trim).collect::<Vec<_>>().join(" "))
        })
    }

    /// The start tag, as a slice of the source.
    pub fn place(self) -> &'a str {
        tag_at(self.whole())
    }

    pub fn blame(self, error: Diagnostic) -> Diagnostic {
        self.source.blame(self.place(), error)
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::error(message))
    }
}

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
    let (text, builder) = (source.text, Builder::new(source, "XML"));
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
                resolved.extend(value.chars().map(|character| format!("&#{};", u32::from(character))));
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
            } else {
                builder.check_depth(depth, tag)?;
                depth += usize::from(!tag.starts_with("<!") && !tag.ends_with("/>"));
            }
        }
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(resolved + &text[copied..]) })
}

/// The tag that `text` starts with. That of a DOCTYPE ends where its declarations begin.
fn tag_at(text: &str) -> &str {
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
/// `number` counts the entities from 1. They are limited because the parser searches all of them at each use.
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
