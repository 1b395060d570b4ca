//! How readers see a value, whichever syntax spelled it.

use std::borrow::Cow;

use super::tree::{Content, Member, Tree, measure_json};
use crate::format::keys;

/// A value of a tree.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    /// A slice of the source, for messages to point at.
    pub place: &'t str,
    content: &'t Content<'t>,
    /// In a list that a declared path picks from, that path from its `*` on. Otherwise empty.
    pick: &'t str,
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
        Node { place: self.place, content: &self.content, pick: "" }
    }

    /// The members of a map, to build another from.
    pub fn to_members(&self) -> Vec<Member<'a>> {
        match &self.content {
            Content::Map(members) | Content::Scope(members) => members.to_vec(),
            Content::Json => Node::json(self.place).members().map(|(key, value)| (key, value.to_tree())).collect(),
            _ => Vec::new(),
        }
    }

    /// The items of a list, to build another from.
    pub fn to_items(&self) -> Vec<Tree<'a>> {
        match &self.content {
            Content::List(items) => items.to_vec(),
            Content::Json => Node::json(self.place).items().map(Node::to_tree).collect(),
            _ => Vec::new(),
        }
    }
}

impl<'t> Node<'t> {
    pub(super) fn json(place: &'t str) -> Self {
        Self { place, content: &Content::Json, pick: "" }
    }

    fn to_tree(self) -> Tree<'t> {
        Tree::new(self.place, self.content.clone())
    }

    /// A copy of a value that was read from an unescaped text. All its parts point at `place`, where the text is spelled.
    pub fn copied_to(self, place: &str) -> Tree<'_> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        let content = match self.kind() {
            NodeKind::Null => Content::Null,
            NodeKind::Code => Content::Code,
            NodeKind::Flag(flag) => Content::Flag(flag),
            NodeKind::Number => Content::Number(owned(self.text().unwrap_or_default())),
            NodeKind::Text => Content::Text(owned(self.text().unwrap_or_default())),
            NodeKind::List => Content::List(self.items().map(|item| item.copied_to(place)).collect()),
            NodeKind::Map | NodeKind::Scope => {
                Content::Map(self.members().map(|(key, value)| (owned(key), value.copied_to(place))).collect())
            }
        };
        Tree::new(place, content)
    }

    pub fn kind(self) -> NodeKind {
        match self.content {
            Content::Null => NodeKind::Null,
            &Content::Flag(flag) => NodeKind::Flag(flag),
            Content::Number(_) => NodeKind::Number,
            Content::Text(_) => NodeKind::Text,
            Content::List(_) => NodeKind::List,
            Content::Map(_) => NodeKind::Map,
            Content::Scope(_) => NodeKind::Scope,
            Content::Code => NodeKind::Code,
            Content::Embedded(inner) if inner.0.trim_start().starts_with('[') => NodeKind::List,
            Content::Embedded(_) => NodeKind::Map,
            Content::Json => match self.place.as_bytes()[0] {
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

    /// Whether the value is an empty text, list or map.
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
        let list = self.opened();
        let built: &[Tree] = if let Content::List(items) = list.content { items } else { &[] };
        let (step, rest) = split_step(self.pick);
        let items = built.iter().map(Tree::node).chain(list.json_parts('[')).skip(first_picked(step).unwrap_or(0));
        let pick = move |item: Self| item.follow(rest).unwrap_or(Self { content: &Content::Null, ..item });
        items.map(move |item| if rest.is_empty() { item } else { pick(item) })
    }

    /// The value at a declared path. At a `*` that is a list, with what the rest of the path leads to in each item.
    pub fn follow(self, path: &'t str) -> Option<Self> {
        if path.is_empty() {
            return Some(self);
        }
        let (step, rest) = split_step(path);
        if first_picked(step).is_some() {
            return self.is_list().then_some(Self { pick: path, ..self });
        }
        let member = self.members().find(|(key, _)| keys::is_step(key, step)).map(|(_, value)| value);
        member.or_else(|| self.items().nth(step.parse::<usize>().ok()?.checked_sub(1)?))?.follow(rest)
    }

    /// Whether the value is a list that a declared path picks from.
    pub fn is_picked(self) -> bool {
        !self.pick.is_empty()
    }

    /// A list with its items whole, whatever a declared path picks from them.
    pub fn unpicked(self) -> Self {
        Self { pick: split_step(self.pick).0, ..self }
    }

    /// False for null, and for a list in which a declared path finds nothing.
    pub fn has_value(self) -> bool {
        if self.is_picked() { self.items().any(Self::has_value) } else { self.kind() != NodeKind::Null }
    }

    /// The text that a list or a map is spelled in, if it lies inside one.
    pub fn embedding(self) -> Option<&'t str> {
        if let Content::Embedded(inner) = self.content { Some(&inner.0) } else { None }
    }

    fn opened(self) -> Self {
        if let Content::Embedded(inner) = self.content { inner.1.node() } else { self }
    }

    /// The members of a map, in the file's order. Any other value has none. A key is empty if the value has no name.
    pub fn members(self) -> impl Iterator<Item = (Cow<'t, str>, Self)> + Clone {
        let map = self.opened();
        let built: &[Member] = match map.content {
            Content::Map(members) | Content::Scope(members) => members,
            _ => &[],
        };
        let mut parts = map.json_parts('{');
        let scanned = std::iter::from_fn(move || Some((parts.next()?.string()?, parts.next()?)));
        built.iter().map(|(key, value)| (Cow::Borrowed(&**key), value.node())).chain(scanned)
    }

    /// The value, other than null, under the first of `names` that a map has. See [`keys::is_named`].
    pub fn get(self, names: &[&str]) -> Option<Self> {
        let members = self.members().filter(|(_, value)| value.kind() != NodeKind::Null);
        let (_, value) = names.iter().find_map(|name| members.clone().find(|(key, _)| keys::is_named(key, &[name])))?;
        Some(value)
    }

    /// The characters of a text.
    pub fn string(self) -> Option<Cow<'t, str>> {
        match self.content {
            Content::Text(text) => Some(Cow::Borrowed(text)),
            Content::Json => {
                let inner = self.place.strip_prefix('"')?.strip_suffix('"')?;
                // Half of a surrogate pair is well-formed, but has no character. It stays as it is spelled.
                if inner.contains('\\')
                    && let Ok(unescaped) = serde_json::from_str(self.place)
                {
                    return Some(Cow::Owned(unescaped));
                }
                Some(Cow::Borrowed(inner))
            }
            _ => None,
        }
    }

    /// A text, or a number as it is spelled.
    pub fn text(self) -> Option<Cow<'t, str>> {
        match self.content {
            Content::Number(number) => Some(Cow::Borrowed(number)),
            Content::Json if self.kind() == NodeKind::Number => Some(Cow::Borrowed(self.place)),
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

    /// A list of just two counts, such as a size or a position.
    pub fn pair(self) -> Option<[usize; 2]> {
        self.items().take(3).map(Self::count).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// If the value is JSON that opens with this bracket: the items of a list, or the keys and values of a map in turn.
    fn json_parts(self, bracket: char) -> impl Iterator<Item = Self> + Clone {
        let is_open = matches!(self.content, Content::Json) && self.place.starts_with(bracket);
        let mut rest = if is_open { &self.place[1..self.place.len() - 1] } else { "" };
        std::iter::from_fn(move || {
            let (length, _) = measure_json(rest);
            let place = rest[..length].trim_ascii();
            rest = rest.get(length + 1..).unwrap_or_default();
            (!place.is_empty()).then_some(Self::json(place))
        })
    }
}

fn split_step(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// The index of the first item that a step picks: `*` picks all, and `3-` those from the third on.
fn first_picked(step: &str) -> Option<usize> {
    if step == "*" { Some(0) } else { step.strip_suffix('-')?.parse::<usize>().ok()?.checked_sub(1) }
}
