//! XML of any game's making. An element is a map of its attributes and children, and repeated children are a list.

use std::borrow::Cow;
use std::collections::HashMap;

use super::tree::{Builder, Content, Member, Tree};
use super::{Element, markup, plist};
use crate::base::Result;
use crate::format::Source;
use crate::format::keys::is_one_of;

/// Pages and drawings are full of numbers, and none is a level.
const FOREIGN_ROOTS: &[&str] = &["html", "svg"];

pub fn claims(source: &Source) -> bool {
    // A title may stand in angle brackets.
    let has_end = || source.text.contains("</") || source.text.contains("/>") || source.text.contains("<?");
    markup::root_name(source).is_some_and(|root| !is_one_of(root, FOREIGN_ROOTS)) && has_end()
}

pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut builder = Builder::new(source, "XML");
    // The parser holds the whole file, so the elements are counted before it starts.
    for (at, bracket) in source.text.match_indices('<') {
        if !source.text[at..].starts_with("</") {
            builder.count(bracket)?;
        }
    }
    let document = markup::parse(source)?;
    let root = Element::root(source, &document);
    Ok(if root.is(&["plist"]) { plist::build(source, root) } else { build(source, root) })
}

fn build<'a>(source: &Source<'a>, element: Element) -> Tree<'a> {
    let place = element.whole_in(source);
    let mut members: Vec<Member> = Vec::new();
    for (name, value, place) in element.attributes_in(source) {
        members.push((name.to_owned().into(), Tree::plain(place, value.to_owned().into())));
    }
    let mut groups = children_by_name(source, element);
    match &mut groups[..] {
        [] if members.is_empty() => return text(place, element),
        [] if !element.text().trim().is_empty() => members.push(("".into(), text(place, element))),
        [(name, items)] if members.is_empty() && (items.len() > 1 || is_list_of(element.name(), name)) => {
            return Tree::new(place, Content::List(std::mem::take(items).into()));
        }
        _ => {}
    }
    for (name, mut items) in groups {
        let value = match &items[..] {
            [_] if !is_list_of(element.name(), name) => items.remove(0),
            _ => Tree::new(source.span(items[0].place, items[items.len() - 1].place), Content::List(items.into())),
        };
        members.push((name.to_owned().into(), value));
    }
    Tree::new(place, Content::Map(members.into()))
}

/// In the order of their first appearance.
fn children_by_name<'a, 'e>(source: &Source<'a>, element: Element<'e>) -> Vec<(&'e str, Vec<Tree<'a>>)> {
    let (mut groups, mut indexes) = (Vec::new(), HashMap::new());
    for child in element.elements() {
        let index = *indexes.entry(child.name()).or_insert(groups.len());
        if index == groups.len() {
            groups.push((child.name(), Vec::new()));
        }
        groups[index].1.push(build(source, child));
    }
    groups
}

/// Whether the names show that even one child is a list, as `level` in `levels` is.
fn is_list_of(parent: &str, child: &str) -> bool {
    let (parent, child) = (parent.to_lowercase(), child.to_lowercase());
    let is_plural = parent.strip_suffix('s').is_some_and(|singular| singular.ends_with(&child));
    is_plural || parent.starts_with("arrayof") || parent.ends_with("list") || child == "item"
}

fn text<'a>(place: &'a str, element: Element) -> Tree<'a> {
    let text = element.text();
    // The first line of a picture keeps its indentation, as the others do.
    let trimmed = if text.trim().contains('\n') { text.trim_end() } else { text.trim() };
    Tree::plain(place, Cow::Owned(trimmed.to_owned()))
}
