//! YAML, and the dialect in which Unity saves assets, prefabs and scenes.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};

use super::packed;
use super::tree::{Builder, Content, Member, Tree};
use crate::base::Result;
use crate::base::limits::MAX_DEPTH;
use crate::format::Source;

/// What each object of a Unity file starts with, followed by the number of its class.
const UNITY_HEADER: &str = "--- !u!";
/// The class of an object with a script, and so with a game's own fields. All others are the engine's.
const UNITY_SCRIPT: &str = "114 ";

/// Whether a text has YAML's header, or starts with a key and nests as only YAML does.
pub fn claims(source: &Source) -> bool {
    let mut lines = source.content_lines().take(8).skip_while(|&line| line == "---");
    let is_key = |key: &str| key.starts_with(char::is_alphabetic) && !key.contains(['=', ',', '(', ' ']);
    let has_key = |line: &str| line.split_once(':').is_some_and(|(key, _)| is_key(key));
    let is_nested = |line: &str| {
        line.strip_prefix("- ").is_some_and(|item| {
            has_key(item)
                || item.starts_with(['[', '{', '"', '\''])
                || item.starts_with(['0', '1']) && !item.contains('-')
        }) || line.ends_with(": |")
    };
    let first = lines.clone().next().unwrap_or_default();
    let is_prose = source.has_extension(&["md"]);
    first.starts_with("%YAML")
        || is_unity(source)
        || has_key(first.trim_start_matches("- ")) && lines.any(is_nested) && !is_prose
}

pub fn is_unity(source: &Source) -> bool {
    source.content_lines().take(3).any(|line| line.starts_with(UNITY_HEADER))
}

/// Unity closes a quoted text of several lines in the first column, where YAML wants it indented.
pub fn prepare<'a>(source: &Source<'a>) -> Result<Cow<'a, str>> {
    if !is_unity(source) {
        return Ok(Cow::Borrowed(source.text));
    }
    let indent = " ".repeat(2 * MAX_DEPTH);
    Ok(source.text.replace("\n'\n", &format!("\n{indent}'\n")).replace("\n\"\n", &format!("\n{indent}\"\n")).into())
}

/// Several documents are a list.
pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut builder = Builder::new(source, "YAML");
    if is_unity(source) {
        return unity_objects(&mut builder);
    }
    let mut documents = YamlReader::new(source.text, &mut builder).documents()?;
    if documents.len() == 1 {
        return Ok(documents.remove(0));
    }
    Ok(Tree::new(source.text.trim(), Content::List(documents.into())))
}

/// Unity's headers are not valid YAML, so each object is parsed by itself.
fn unity_objects<'a>(builder: &mut Builder<'_, 'a>) -> Result<Tree<'a>> {
    let text = builder.source.text;
    let (mut scripts, mut count) = (Vec::new(), 0);
    for object in text.split(UNITY_HEADER).skip(1) {
        count += 1;
        let Some((_, body)) = object.split_once('\n').filter(|_| object.starts_with(UNITY_SCRIPT)) else { continue };
        for document in YamlReader::new(body, builder).documents()? {
            // The one member is named after the class.
            scripts.extend(document.children().map(|fields| (Cow::Borrowed(""), fields.clone())));
        }
    }
    if count == 1 && scripts.len() == 1 {
        return Ok(scripts.remove(0).1);
    }
    Ok(Tree::new(text, Content::Scope(scripts.into())))
}

struct YamlReader<'b, 's, 'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    builder: &'b mut Builder<'s, 'a>,
    is_unity: bool,
    anchors: HashMap<usize, Tree<'a>>,
    /// The last place looked up, in characters and in bytes. The parser counts characters.
    cursor: (usize, usize),
}

impl<'b, 's, 'a> YamlReader<'b, 's, 'a> {
    fn new(text: &'a str, builder: &'b mut Builder<'s, 'a>) -> Self {
        let is_unity = is_unity(builder.source);
        Self { text, parser: Parser::new_from_str(text), builder, is_unity, anchors: HashMap::new(), cursor: (0, 0) }
    }

    fn documents(mut self) -> Result<Vec<Tree<'a>>> {
        let mut documents = Vec::new();
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => return Ok(documents),
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (event, place) => {
                    let document = self.value(event, place, 0)?;
                    // A last `---` starts an empty one.
                    if !matches!(document.content, Content::Null) {
                        documents.push(document);
                    }
                }
            }
        }
    }

    fn value(&mut self, event: Event<'a>, place: &'a str, depth: usize) -> Result<Tree<'a>> {
        self.builder.count(place)?;
        let (tree, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => (scalar(place, text, style), anchor),
            Event::SequenceStart(anchor, _) => (self.list(place, depth)?, anchor),
            Event::MappingStart(anchor, _) => (self.map(place, depth)?, anchor),
            Event::Alias(anchor) if self.anchors.contains_key(&anchor) => {
                return self.builder.alias(&self.anchors[&anchor], depth, place);
            }
            Event::Alias(_) => return Err(self.builder.source.error(place, "the alias lies within its own anchor")),
            _ => return Err(self.builder.source.error(place, "invalid YAML: expected a value")),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, tree.clone());
        }
        Ok(tree)
    }

    fn list(&mut self, start: &'a str, depth: usize) -> Result<Tree<'a>> {
        self.builder.check_depth(depth, start)?;
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, end) => {
                    if self.is_unity {
                        items = packed::rows(&items, self.builder)?.unwrap_or(items);
                    }
                    return Ok(self.builder.list(self.builder.source.span(start, end), items));
                }
                (event, place) => items.push(self.value(event, place, depth + 1)?),
            }
        }
    }

    fn map(&mut self, start: &'a str, depth: usize) -> Result<Tree<'a>> {
        self.builder.check_depth(depth, start)?;
        let (mut members, mut merged): (Vec<Member>, _) = (Vec::new(), Vec::new());
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, end) => {
                    self.merge(&mut members, &merged)?;
                    return Ok(self.builder.map(self.builder.source.span(start, end), members));
                }
                (event, place) => self.value(event, place, depth + 1)?,
            };
            let (event, place) = self.next()?;
            let value = self.value(event, place, depth + 1)?;
            match key.content {
                Content::Text(key) if key == "<<" => merged.push(value),
                Content::Text(key) | Content::Number(key) => members.push((key, value)),
                _ => members.push((key.place.into(), value)),
            }
        }
    }

    /// Adds the members that `<<` brings in, unless the map has its own.
    fn merge(&mut self, members: &mut Vec<Member<'a>>, merged: &[Tree<'a>]) -> Result<()> {
        if merged.is_empty() {
            return Ok(());
        }
        let mut keys: HashSet<_> = members.iter().map(|(key, _)| key.clone()).collect();
        for value in merged {
            let maps = if value.node().is_list() { value.to_items() } else { vec![value.clone()] };
            for map in maps {
                for member in map.to_members() {
                    if keys.insert(member.0.clone()) {
                        self.builder.count(member.1.place)?;
                        members.push(member);
                    }
                }
            }
        }
        Ok(())
    }

    fn next(&mut self) -> Result<(Event<'a>, &'a str)> {
        match self.parser.next_event() {
            Some(Ok((event, Span { start, end }))) => {
                let start = self.offset(start);
                Ok((event, &self.text[start..self.offset(end).max(start)]))
            }
            Some(Err(error)) => {
                let start = self.offset(*error.marker());
                Err(self.builder.source.error(&self.text[start..start], format!("invalid YAML: {}", error.info())))
            }
            None => Ok((Event::StreamEnd, &self.text[self.text.len()..])),
        }
    }

    fn offset(&mut self, marker: Marker) -> usize {
        let (characters, bytes) = self.cursor;
        let wanted = marker.index();
        let offset = if wanted >= characters {
            bytes + self.text[bytes..].chars().take(wanted - characters).map(char::len_utf8).sum::<usize>()
        } else {
            bytes - self.text[..bytes].chars().rev().take(characters - wanted).map(char::len_utf8).sum::<usize>()
        };
        self.cursor = (wanted, offset);
        offset
    }
}

fn scalar<'a>(place: &'a str, text: Cow<'a, str>, style: ScalarStyle) -> Tree<'a> {
    // The parser copies every scalar, though most stand in the source as they are.
    let text = match place.trim_matches(['"', '\'']) {
        spelled if spelled == text => Cow::Borrowed(spelled),
        _ => text,
    };
    match (style, &*text) {
        (ScalarStyle::Plain, "" | "~" | "null" | "Null" | "NULL") => Tree::new(place, Content::Null),
        (ScalarStyle::Plain, _) => Tree::plain(place, text),
        _ => Tree::new(place, Content::Text(text)),
    }
}
