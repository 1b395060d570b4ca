//! Apple's property lists in XML.

use super::Element;
use super::tree::{Content, Tree};
use crate::format::Source;

pub fn build<'a>(source: &Source<'a>, element: Element) -> Tree<'a> {
    let content = match element.name() {
        "plist" => match element.elements().next() {
            Some(root) => return build(source, root),
            None => Content::Null,
        },
        "array" => Content::List(element.elements().map(|item| build(source, item)).collect()),
        "dict" => {
            let (mut members, mut key) = (Vec::new(), String::new());
            for child in element.elements() {
                if child.name() == "key" {
                    key = child.text();
                } else {
                    members.push((std::mem::take(&mut key).into(), build(source, child)));
                }
            }
            Content::Map(members.into())
        }
        "integer" | "real" => Content::Number(element.text().trim().to_owned().into()),
        "true" => Content::Flag(true),
        "false" => Content::Flag(false),
        _ => Content::Text(element.text().into()),
    };
    Tree::new(element.whole_in(source), content)
}
