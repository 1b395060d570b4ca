//! YAML, and the dialect in which Unity saves assets, prefabs and scenes.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};

use super::tree::{Builder, Content, Tree};
use crate::base::Result;
use crate::base::limits::MAX_DEPTH;
use crate::format::Source;

/// What each object of a Unity file starts with, followed by the number of its class.
const UNITY_HEADER: &str = "--- !u!";
/// The class of an object with a script, and so with a game's own fields. All others are the engine's.
const UNITY_SCRIPT: &str = "114 ";
/// Unity packs an array into hexadecimal digits, so many for each `bool` or `int`.
const BOOL_DIGITS: usize = 2;
const INT_DIGITS: usize = 8;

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
    Ok(Tree::root(source, documents(source.text, &mut builder)?))
}

/// Unity's headers are not valid YAML, so each object is parsed by itself.
fn unity_objects<'a>(builder: &mut Builder<'_, 'a>) -> Result<Tree<'a>> {
    let text = builder.source.text;
    let (mut scripts, mut count) = (Vec::new(), 0);
    for object in text.split(UNITY_HEADER).skip(1) {
        count += 1;
        let Some((_, body)) = object.split_once('\n').filter(|_| object.starts_with(UNITY_SCRIPT)) else { continue };
        for document in documents(body, builder)? {
            // The one member is named after the class.
            scripts.extend(document.children().map(|fields| (Cow::Borrowed(""), fields.clone())));
        }
    }
    if count == 1 && scripts.len() == 1 {
        return Ok(scripts.remove(0).1);
    }
    Ok(Tree::new(text, Content::Scope(scripts.into())))
}

fn documents<'a>(text: &'a str, builder: &mut Builder<'_, 'a>) -> Result<Vec<Tree<'a>>> {
    let (parser, is_unity) = (Parser::new_from_str(text), is_unity(builder.source));
    let mut reader = YamlReader { text, parser, builder, is_unity, anchors: HashMap::new(), cursor: (0, 0) };
    let (mut documents, _) = reader.values(0)?;
    // A last `---` starts an empty document.
    documents.retain(|document| !matches!(document.content, Content::Null));
    Ok(documents)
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

impl<'a> YamlReader<'_, '_, 'a> {
    /// The values up to the end of a list, a map or the text, and the place of that end.
    fn values(&mut self, depth: usize) -> Result<(Vec<Tree<'a>>, &'a str)> {
        let mut values = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd, end) => return Ok((values, end)),
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (event, place) => values.push(self.value(event, place, depth)?),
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
                self.builder.count_alias(&self.anchors[&anchor], depth, place)?;
                return Ok(self.anchors[&anchor].clone());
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
        let (mut items, end) = self.values(depth + 1)?;
        if self.is_unity {
            items = packed_rows(&items, self.builder)?.unwrap_or(items);
        }
        Ok(self.builder.compact(Tree::list(self.builder.source.span(start, end), items)))
    }

    fn map(&mut self, start: &'a str, depth: usize) -> Result<Tree<'a>> {
        self.builder.check_depth(depth, start)?;
        let (values, end) = self.values(depth + 1)?;
        let (mut members, mut merged) = (Vec::new(), Vec::new());
        let mut values = values.into_iter();
        while let (Some(key), Some(value)) = (values.next(), values.next()) {
            match key.content {
                Content::Text(key) if key == "<<" && value.node().is_list() => merged.extend(value.to_items()),
                Content::Text(key) if key == "<<" => merged.push(value),
                Content::Text(key) | Content::Number(key) => members.push((key, value)),
                _ => members.push((key.place.into(), value)),
            }
        }
        // A large map is not held in a third form while its tree is built.
        drop(values);
        if !merged.is_empty() {
            // `<<` brings in the members of other maps, unless the map has its own.
            let mut keys: HashSet<_> = members.iter().map(|(key, _)| key.clone()).collect();
            for (key, value) in merged.iter().flat_map(Tree::to_members).filter(|(key, _)| keys.insert(key.clone())) {
                self.builder.count(value.place)?;
                members.push((key, value));
            }
        }
        Ok(self.builder.compact(Tree::map(self.builder.source.span(start, end), members)))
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

/// The numbers in a text, if it is a packed array of `count` cells.
pub fn unpack(text: &str, count: usize) -> Option<Vec<i32>> {
    let digits = [BOOL_DIGITS, INT_DIGITS].into_iter().find(|digits| count.checked_mul(*digits) == Some(text.len()))?;
    numbers(text, digits)
}

fn numbers(text: &str, digits: usize) -> Option<Vec<i32>> {
    let number = |start: usize| {
        let bytes = u32::from_str_radix(text.get(start..start + digits)?, 16).ok()?;
        let number = if digits == BOOL_DIGITS { bytes as i32 } else { bytes.swap_bytes() as i32 };
        // Text of two characters a cell is not packed, and would have larger bytes.
        (-1..16).contains(&number).then_some(number)
    };
    (0..text.len()).step_by(digits).map(number).collect()
}

/// Unity cannot save an array in an array, so a grid is a list of objects with one array each. Returns its rows as
/// lists of numbers, if the items are such objects.
fn packed_rows<'a>(items: &[Tree<'a>], builder: &mut Builder<'_, 'a>) -> Result<Option<Vec<Tree<'a>>>> {
    const LEAST_SIDE: usize = 3;
    let Some(texts) = items.iter().map(only_text).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let unpack_all = |digits| -> Option<Vec<_>> {
        texts.iter().map(|text| numbers(text, digits).filter(|row| row.len() >= LEAST_SIDE)).collect()
    };
    let Some(rows) = unpack_all(INT_DIGITS).or_else(|| unpack_all(BOOL_DIGITS)) else { return Ok(None) };
    let mut lists = Vec::new();
    for (item, row) in items.iter().zip(rows) {
        let mut cells = Vec::new();
        for number in row {
            builder.count(item.place)?;
            cells.push(Tree::new(item.place, Content::Number(number.to_string().into())));
        }
        lists.push(Tree::list(item.place, cells));
    }
    Ok(Some(lists).filter(|lists| lists.len() >= LEAST_SIDE))
}

/// The one value of a map, if that is a text without quotes.
fn only_text<'a>(item: &Tree<'a>) -> Option<&'a str> {
    let Content::Map(members) = &item.content else { return None };
    match &members[..] {
        [(_, Tree { place, content: Content::Text(text) | Content::Number(text) })] if text == place => Some(place),
        _ => None,
    }
}
