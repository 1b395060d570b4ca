//! The tree that a parser builds, and the limits that hold for every syntax.

use std::borrow::Cow;
use std::rc::Rc;

use crate::base::Result;
use crate::base::limits::{MAX_DEPTH, MAX_REPEATED_BYTES, MAX_VALUES};
use crate::format::Source;

/// A value. A clone shares its lists and maps.
#[derive(Clone)]
pub struct Tree<'a> {
    /// A slice of the source, for messages to point at.
    pub place: &'a str,
    pub content: Content<'a>,
}

pub type Member<'a> = (Cow<'a, str>, Tree<'a>);

#[derive(Clone)]
pub enum Content<'a> {
    /// The place is well-formed JSON, which is taken apart only when asked. So a list of 100,000 records takes no
    /// memory beyond its text.
    Json,
    Null,
    Flag(bool),
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Rc<[Tree<'a>]>),
    Map(Rc<[Member<'a>]>),
    /// Members that are only neighbours, as the variables of a program and the nodes of a scene are.
    Scope(Rc<[Member<'a>]>),
    /// A text, and the list or map that it spells.
    Embedded(Rc<(Cow<'a, str>, Tree<'a>)>),
    /// An expression, which has no value unless it is run.
    Code,
}

impl<'a> Tree<'a> {
    pub fn new(place: &'a str, content: Content<'a>) -> Self {
        Self { place, content }
    }

    pub fn list(place: &'a str, items: Vec<Self>) -> Self {
        Self::new(place, Content::List(items.into()))
    }

    pub fn map(place: &'a str, members: Vec<Member<'a>>) -> Self {
        Self::new(place, Content::Map(members.into()))
    }

    /// The root of a text that has these values at its top. Several are a list.
    pub fn root(source: &Source<'a>, mut values: Vec<Self>) -> Self {
        if values.len() == 1 { values.remove(0) } else { Self::list(source.text.trim(), values) }
    }

    /// A scalar of a syntax that has no quotes to tell its type. It is a number if JSON would take it for one.
    pub fn plain(place: &'a str, text: Cow<'a, str>) -> Self {
        let content = match &*text {
            "true" | "True" | "TRUE" => Content::Flag(true),
            "false" | "False" | "FALSE" => Content::Flag(false),
            _ if is_number(&text) => Content::Number(text),
            _ => Content::Text(text),
        };
        Self { place, content }
    }

    /// A field of a line, in which a list may be spelled as JSON.
    pub fn field(text: &'a str) -> Self {
        if is_json_container(text) { Self::new(text, Content::Json) } else { Self::plain(text, text.into()) }
    }

    /// The items or the members' values. JSON that has not been taken apart has none.
    pub fn children(&self) -> impl Iterator<Item = &Tree<'a>> {
        let (items, members): (&[Tree], &[Member]) = match &self.content {
            Content::List(items) => (items, &[]),
            Content::Map(members) | Content::Scope(members) => (&[], members),
            _ => (&[], &[]),
        };
        items.iter().chain(members.iter().map(|(_, value)| value))
    }
}

/// Makes the containers of one tree, within the limits.
pub struct Builder<'s, 'a> {
    pub source: &'s Source<'a>,
    /// The name of the syntax, for messages.
    syntax: &'static str,
    values: usize,
    repeated_bytes: usize,
}

impl<'s, 'a> Builder<'s, 'a> {
    pub fn new(source: &'s Source<'a>, syntax: &'static str) -> Self {
        Self { source, syntax, values: 0, repeated_bytes: 0 }
    }

    /// Counts a value that is about to be kept.
    pub fn count(&mut self, place: &str) -> Result<()> {
        self.values += 1;
        if self.values > MAX_VALUES {
            let message = format!("the {} is past the limit of {MAX_VALUES} values", self.syntax);
            return Err(self.source.error(place, message).with_hint("split the file, or export it as JSON"));
        }
        Ok(())
    }

    /// Takes back the count of values that are no longer kept.
    pub fn release(&mut self, count: usize) {
        self.values = self.values.saturating_sub(count);
    }

    /// Refuses a container that lies within `depth` others.
    pub fn check_depth(&self, depth: usize, place: &str) -> Result<()> {
        if depth >= MAX_DEPTH {
            let message = format!("the {} is nested past the limit of {MAX_DEPTH} levels of depth", self.syntax);
            return Err(self.source.error(place, message));
        }
        Ok(())
    }

    /// Counts a second use of a value, within `depth` containers, as if it were written out again. Reading it takes as
    /// long as that would.
    pub fn count_alias(&mut self, tree: &Tree, depth: usize, place: &str) -> Result<()> {
        const LEAST_BYTES: usize = 4;
        let is_leaf = tree.children().next().is_none();
        self.repeated_bytes += LEAST_BYTES + if is_leaf { tree.place.len() } else { 0 };
        if let Content::Map(members) | Content::Scope(members) = &tree.content {
            self.repeated_bytes += members.iter().map(|(key, _)| key.len()).sum::<usize>();
        }
        if self.repeated_bytes > MAX_REPEATED_BYTES + self.source.text.len() {
            let limit = MAX_REPEATED_BYTES >> 20;
            let message = format!("refused as a possible alias bomb: aliases repeat past the limit of {limit} MiB");
            return Err(self.source.error(place, message));
        }
        for child in tree.children() {
            self.check_depth(depth, place)?;
            self.count_alias(child, depth + 1, place)?;
        }
        Ok(())
    }

    /// Drops what was built of a container that happens to be JSON, as most grids in any syntax are.
    pub fn compact(&mut self, tree: Tree<'a>) -> Tree<'a> {
        let is_flat = tree.children().all(|child| child.children().next().is_none());
        // A list of one JSON list may have the same place as its item.
        let is_enclosing = tree.children().all(|child| child.place.len() < tree.place.len());
        if is_flat && is_enclosing && is_json_container(tree.place) {
            self.release(tree.children().count());
            return Tree::new(tree.place, Content::Json);
        }
        tree
    }
}

fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c == '-' || c.is_ascii_digit())
        && text.ends_with(|c: char| c.is_ascii_digit())
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// Whether a text is one JSON list or map, within the limit on depth.
pub fn is_json_container(text: &str) -> bool {
    text.starts_with(['[', '{'])
        && text.ends_with([']', '}'])
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
        && measure_json(text).1 <= MAX_DEPTH
}

/// The length and the depth of the value that well-formed JSON starts with. The value ends at a `,` or a `:`.
pub fn measure_json(text: &str) -> (usize, usize) {
    let (bytes, mut at, mut depth, mut deepest) = (text.as_bytes(), 0, 0, 0);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b',' | b':' if depth == 0 => return (at - 1, deepest),
            b'"' => at = string_end(bytes, at),
            b'[' | b'{' => {
                depth += 1;
                deepest = deepest.max(depth);
            }
            b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    (at, deepest)
}

/// Where the JSON string whose content starts `at` ends.
pub fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = bytes.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == b'"' {
            break;
        }
    }
    at
}
