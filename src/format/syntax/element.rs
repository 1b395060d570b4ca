//! The elements of parsed XML.

use std::collections::BTreeSet;
use std::ops::Range;

use roxmltree::{Attribute, Node};

use super::markup::{self, tag_at};
use crate::base::{Diagnostic, Position, Result};
use crate::format::Source;
use crate::format::keys::{is_one_of, label};

/// An element that knows its place. Names are matched in any case and any namespace.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub source: &'a Source<'a>,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    /// Parses a text, and calls `read` with its root.
    pub fn with_root<T>(source: &Source, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
        let text = markup::prepare(source)?;
        let source = source.with_text(&text);
        read(Element::root(&source, &markup::parse(&source)?))
    }

    pub fn root(source: &'a Source<'a>, document: &'a roxmltree::Document<'a>) -> Self {
        Self { source, node: document.root_element() }
    }

    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// All of its child elements.
    pub fn elements(self) -> impl Iterator<Item = Self> + Clone {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The element from its start tag to its end tag. It is cut from `source`, so that it outlives the parser.
    pub fn whole_in<'s>(self, source: &Source<'s>) -> &'s str {
        self.slice_of(source, self.node.range())
    }

    /// The name, the value and the place of each attribute that is not about namespaces or schemas.
    pub fn attributes_in<'s>(self, source: &Source<'s>) -> impl Iterator<Item = (&'a str, &'a str, &'s str)> {
        let is_own = |found: &Attribute| found.namespace().is_none_or(|uri| !uri.contains("www.w3.org"));
        let attributes = self.node.attributes().filter(is_own);
        attributes.map(move |found| (found.name(), found.value(), self.slice_of(source, found.range())))
    }

    /// The names of its attributes and child elements that are not among `known`.
    pub fn names_besides(self, known: impl Fn(&str) -> bool) -> Vec<String> {
        let names = self.node.attributes().map(|found| found.name()).chain(self.elements().map(Self::name));
        let names: BTreeSet<_> = names.filter(|name| !known(name)).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    fn slice_of<'s>(self, source: &Source<'s>, range: Range<usize>) -> &'s str {
        &source.text[source.offset(self.node.document().input_text())..][range]
    }

    pub fn is(self, names: &[&str]) -> bool {
        is_one_of(self.name(), names)
    }

    pub fn children(self, names: &[&str]) -> impl Iterator<Item = Self> + Clone {
        self.elements().filter(|child| child.is(names))
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attributes().find(|found| found.name().eq_ignore_ascii_case(name)).map(|found| found.value())
    }

    pub fn text(self) -> String {
        self.node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    /// The text of the first attribute or child that is called one of `keys`, on one line.
    pub fn field(self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|&key| {
            let text = self.attribute(key).map(str::to_owned).or_else(|| Some(self.children(&[key]).next()?.text()))?;
            label(&text.lines().map(str::trim).collect::<Vec<_>>().join(" "))
        })
    }

    /// The start tag, as a slice of the source.
    pub fn place(self) -> &'a str {
        tag_at(&self.node.document().input_text()[self.node.range()])
    }

    pub fn position(self) -> Position {
        self.source.position(self.place())
    }

    pub fn blame(self, error: Diagnostic) -> Diagnostic {
        self.source.blame(self.place(), error)
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::error(message))
    }
}
