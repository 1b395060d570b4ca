//! Texts that spell another value: JSON inside a string, as a database's export has it, and Unreal's localised texts.

use std::rc::Rc;

use super::tree::{Builder, Content, Tree, is_json_container};
use super::{Node, NodeKind, unreal};
use crate::base::Result;

/// A shorter text, such as `[1]`, is rather a title.
const LEAST_JSON_BYTES: usize = 9;

/// The value with each such text opened, or `None` if it has none. It lies within `depth` containers.
pub fn open<'a>(tree: &Tree<'a>, builder: &mut Builder<'_, 'a>, depth: usize) -> Result<Option<Tree<'a>>> {
    let may_hold_one = || ["\"[", "\"{", "TEXT(", "LOCTABLE("].iter().any(|start| tree.place.contains(start));
    let is_json = matches!(tree.content, Content::Json);
    if is_json && !may_hold_one() {
        return Ok(None);
    }
    // JSON takes memory only once it is taken apart.
    let count = if is_json { tree.node().items().count() + tree.node().members().count() } else { 0 };
    (0..count).try_for_each(|_| builder.count(tree.place))?;
    let content = match tree.node().kind() {
        NodeKind::Text => open_text(tree, builder, depth)?,
        NodeKind::List => {
            let mut items = tree.to_items();
            open_all(items.iter_mut(), builder, depth)?.then(|| Content::List(items.into()))
        }
        kind @ (NodeKind::Map | NodeKind::Scope) => {
            let mut members = tree.to_members();
            let content = if kind == NodeKind::Map { Content::Map } else { Content::Scope };
            open_all(members.iter_mut().map(|(_, value)| value), builder, depth)?.then(|| content(members.into()))
        }
        _ => None,
    };
    if content.is_none() {
        builder.release(count);
    }
    Ok(content.map(|content| Tree::new(tree.place, content)))
}

/// Returns whether any has changed.
fn open_all<'t, 'a: 't>(
    values: impl Iterator<Item = &'t mut Tree<'a>>,
    builder: &mut Builder<'_, 'a>,
    depth: usize,
) -> Result<bool> {
    let mut has_changed = false;
    for value in values {
        if let Some(opened) = open(value, builder, depth + 1)? {
            (*value, has_changed) = (opened, true);
        }
    }
    Ok(has_changed)
}

fn open_text<'a>(tree: &Tree<'a>, builder: &mut Builder<'_, 'a>, depth: usize) -> Result<Option<Content<'a>>> {
    let text = tree.node().string().unwrap_or_default();
    let json = text.trim();
    if let Some(plain) = unreal::localised(json) {
        return Ok(Some(Content::Text(plain.into())));
    } else if json.len() < LEAST_JSON_BYTES || !is_json_container(json) {
        return Ok(None);
    }
    builder.check_depth(depth, tree.place)?;
    // Without escapes the JSON stands in the file as it is, and messages can point into it.
    let inner = match tree.place.matches(json).next() {
        Some(spelled) => Tree::new(spelled, Content::Json),
        None => {
            json.matches(',').try_for_each(|_| builder.count(tree.place))?;
            Node::json(json).copied_to(tree.place)
        }
    };
    let inner = open(&inner, builder, depth + 1)?.unwrap_or(inner);
    Ok(Some(Content::Embedded(Rc::new((text.into_owned().into(), inner)))))
}
