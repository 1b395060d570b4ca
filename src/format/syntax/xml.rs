//! XML of any game's making. An element is a map of its attributes and children, and repeated children are a list.

use std::collections::HashMap;

use super::markup::{self, Element};
use super::tree::{Builder, Content, Member, Tree};
use crate::base::Result;
use crate::format::keys::is_one_of;
use crate::format::{Source, fields};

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
    Ok(if root.is(&["plist"]) { plist(root) } else { build(root) })
}

fn build<'a>(element: Element<'_, 'a>) -> Tree<'a> {
    let (source, place) = (element.source, element.whole());
    let attribute =
        |(name, value, place): (&'a str, &str, _)| (name.into(), Tree::plain(place, value.to_owned().into()));
    let mut members: Vec<Member> = element.attributes().map(attribute).collect();
    let mut groups = children_by_name(element);
    match &mut groups[..] {
        [] if members.is_empty() => return text(element),
        [] if !element.text().trim().is_empty() => members.push(("".into(), text(element))),
        [(name, items)] if members.is_empty() && (items.len() > 1 || is_list_of(element.name(), name)) => {
            return Tree::list(place, std::mem::take(items));
        }
        _ => {}
    }
    for (name, mut items) in groups {
        let value = match &items[..] {
            [_] if !is_list_of(element.name(), name) => items.remove(0),
            _ => Tree::list(source.span(items[0].place, items[items.len() - 1].place), items),
        };
        members.push((name.into(), value));
    }
    Tree::map(place, members)
}

/// In the order of their first appearance.
fn children_by_name<'a>(element: Element<'_, 'a>) -> Vec<(&'a str, Vec<Tree<'a>>)> {
    let (mut groups, mut indexes) = (Vec::new(), HashMap::new());
    for child in element.elements() {
        let index = *indexes.entry(child.name()).or_insert(groups.len());
        if index == groups.len() {
            groups.push((child.name(), Vec::new()));
        }
        groups[index].1.push(build(child));
    }
    groups
}

/// Whether the names show that even one child is a list, as `level` in `levels` is.
fn is_list_of(parent: &str, child: &str) -> bool {
    let (parent, child) = (parent.to_lowercase(), child.to_lowercase());
    let is_plural = parent.strip_suffix('s').is_some_and(|singular| singular.ends_with(&child));
    is_plural || parent.starts_with("arrayof") || parent.ends_with("list") || child == "item"
}

fn text<'a>(element: Element<'_, 'a>) -> Tree<'a> {
    let text = element.text();
    let trimmed = match &*text {
        // The first line of a picture keeps its indentation, as the others do.
        _ if text.trim().contains('\n') => text.trim_end(),
        row if !row.contains('\n') && fields::is_drawn_on_spaces(row) => fields::without_padding(row),
        _ => text.trim(),
    };
    Tree::plain(element.whole(), trimmed.to_owned().into())
}

/// Apple's property lists, whose elements are named after the types of their values.
fn plist<'a>(element: Element<'_, 'a>) -> Tree<'a> {
    let content = match element.name() {
        "plist" => match element.elements().next() {
            Some(root) => return plist(root),
            None => Content::Null,
        },
        "array" => Content::List(element.elements().map(plist).collect()),
        "dict" => {
            let (mut members, mut key) = (Vec::new(), String::new());
            for child in element.elements() {
                if child.name() == "key" {
                    key = child.text();
                } else {
                    members.push((std::mem::take(&mut key).into(), plist(child)));
                }
            }
            Content::Map(members.into())
        }
        "integer" | "real" => Content::Number(element.text().trim().to_owned().into()),
        "true" => Content::Flag(true),
        "false" => Content::Flag(false),
        _ => Content::Text(element.text().into()),
    };
    Tree::new(element.whole(), content)
}
