//! How readers see a value, whichever syntax spelled it.

use std::borrow::Cow;

use super::tree::{Content, Member, Tree, string_end};
use crate::format::keys;

/// A value of a tree.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    /// A slice of the source, for messages to point at.
    pub place: &'t str,
    /// `None` if the place is JSON.
    content: Option<&'t Content<'t>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Null,
    Flag(bool),
    Number,
    Text,
    List,
    Map,
    /// A map whose members are only neighbours, as the variables of a program are.
    Scope,
    /// An expression, which has no value unless it is run.
    Code,
}

impl<'a> Tree<'a> {
    pub fn node(&self) -> Node<'_> {
        let content = if let Content::Json = self.content { None } else { Some(&self.content) };
        Node { place: self.place, content }
    }

    /// The members of a map, to build another from.
    pub fn to_members(&self) -> Vec<Member<'a>> {
        match &self.content {
            Content::Map(members) | Content::Scope(members) => members.to_vec(),
            Content::Json => {
                let members = Node { place: self.place, content: None }.members();
                members.map(|(key, value)| (key, Tree::new(value.place, Content::Json))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The items of a list, to build another from.
    pub fn to_items(&self) -> Vec<Tree<'a>> {
        match &self.content {
            Content::List(items) => items.to_vec(),
            Content::Json => {
                let items = Node { place: self.place, content: None }.items();
                items.map(|item| Tree::new(item.place, Content::Json)).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl<'t> Node<'t> {
    pub fn kind(self) -> NodeKind {
        match self.content {
            Some(Content::Null) => NodeKind::Null,
            Some(&Content::Flag(flag)) => NodeKind::Flag(flag),
            Some(Content::Number(_)) => NodeKind::Number,
            Some(Content::Text(_)) => NodeKind::Text,
            Some(Content::List(_)) => NodeKind::List,
            Some(Content::Map(_)) => NodeKind::Map,
            Some(Content::Scope(_)) => NodeKind::Scope,
            Some(Content::Code) => NodeKind::Code,
            Some(Content::Json) | None => match self.place.as_bytes()[0] {
                b'n' => NodeKind::Null,
                b't' => NodeKind::Flag(true),
                b'f' => NodeKind::Flag(false),
                b'"' => NodeKind::Text,
                b'[' => NodeKind::List,
                b'{' => NodeKind::Map,
                _ => NodeKind::Number,
            },
        }
    }

    pub fn is_list(self) -> bool {
        self.kind() == NodeKind::List
    }

    pub fn is_map(self) -> bool {
        matches!(self.kind(), NodeKind::Map | NodeKind::Scope)
    }

    pub fn is_container(self) -> bool {
        self.is_list() || self.is_map()
    }

    /// Whether it is an empty text, list or map.
    pub fn is_empty(self) -> bool {
        match self.kind() {
            NodeKind::Text => self.string().is_some_and(|text| text.is_empty()),
            NodeKind::List => self.items().next().is_none(),
            NodeKind::Map | NodeKind::Scope => self.members().next().is_none(),
            _ => false,
        }
    }

    /// The items of a list. Any other value has none.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let built: &[Tree] = if let Some(Content::List(items)) = self.content { items } else { &[] };
        built.iter().map(Tree::node).chain(self.json_parts('['))
    }

    /// The members of a map, in the file's order. Any other value has none. A key is empty if the value has no name.
    pub fn members(self) -> impl Iterator<Item = (Cow<'t, str>, Self)> + Clone {
        let built: &[Member] = match self.content {
            Some(Content::Map(members) | Content::Scope(members)) => members,
            _ => &[],
        };
        let mut parts = self.json_parts('{');
        let scanned = std::iter::from_fn(move || Some((parts.next()?.string()?, parts.next()?)));
        built.iter().map(|(key, value)| (Cow::Borrowed(&**key), value.node())).chain(scanned)
    }

    /// The value, other than null, under the first of `keys` that a map has. See [`keys::is_named`].
    pub fn get(self, names: &[&str]) -> Option<Self> {
        let members = self.members().filter(|(_, value)| value.kind() != NodeKind::Null);
        names
            .iter()
            .find_map(|name| members.clone().find(|(key, _)| keys::is_named(key, &[name])))
            .map(|(_, value)| value)
    }

    /// The characters of a text.
    pub fn string(self) -> Option<Cow<'t, str>> {
        match self.content {
            Some(Content::Text(text)) => Some(Cow::Borrowed(text)),
            Some(_) => None,
            None => {
                let inner = self.place.strip_prefix('"')?.strip_suffix('"')?;
                // Half of a surrogate pair is well-formed, but has no character. It stays as it is spelled.
                if inner.contains('\\')
                    && let Ok(unescaped) = serde_json::from_str(self.place)
                {
                    return Some(Cow::Owned(unescaped));
                }
                Some(Cow::Borrowed(inner))
            }
        }
    }

    /// A text, or a number as it is spelled.
    pub fn text(self) -> Option<Cow<'t, str>> {
        match self.content {
            Some(Content::Number(number)) => Some(Cow::Borrowed(number)),
            None if self.kind() == NodeKind::Number => Some(Cow::Borrowed(self.place)),
            _ => self.string(),
        }
    }

    /// A whole number, even if it is quoted or written as `3.0`.
    pub fn integer(self) -> Option<i64> {
        let text = self.text()?;
        let text = text.trim();
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
    }

    /// A whole number that is not negative.
    pub fn count(self) -> Option<usize> {
        self.integer()?.try_into().ok()
    }

    fn json_parts(self, bracket: char) -> JsonParts<'t> {
        let is_open = self.content.is_none() && self.place.starts_with(bracket);
        JsonParts(if is_open { &self.place[1..self.place.len() - 1] } else { "" })
    }
}

/// The items of a JSON list, or the keys and values of a map in turn.
#[derive(Clone)]
struct JsonParts<'t>(&'t str);

impl<'t> Iterator for JsonParts<'t> {
    type Item = Node<'t>;

    fn next(&mut self) -> Option<Node<'t>> {
        let (bytes, mut at, mut depth) = (self.0.as_bytes(), 0, 0);
        while let Some(&byte) = bytes.get(at) {
            if depth == 0 && matches!(byte, b',' | b':') {
                break;
            }
            at += 1;
            match byte {
                b'"' => at = string_end(bytes, at),
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
        }
        let place = self.0[..at].trim_ascii();
        self.0 = self.0.get(at + 1..).unwrap_or_default();
        (!place.is_empty()).then_some(Node { place, content: None })
    }
}
