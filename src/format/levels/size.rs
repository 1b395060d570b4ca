//! The size that a record states.

use super::field::Field;
use super::record::Record;
use crate::format::{Node, Role};

#[derive(Clone, Default)]
pub struct StatedSize<'t> {
    pub width: Option<usize>,
    pub height: Option<usize>,
    /// A lone `size` may mean anything, so it only helps to cut a flat picture.
    pub is_binding: bool,
    pub fields: Vec<Field<'t>>,
}

impl<'t> StatedSize<'t> {
    /// From the declared or the usual keys, else from the words in keys such as `boardWidth`, else as it is declared.
    pub fn of(record: &Record<'t>) -> Self {
        let nested = record.get(Role::Size.keys()).filter(|it| it.node.is_map()).map(|field| record.within(field));
        let is_count = |field: &&Field| field.node.count().is_some();
        let usual = |role: Role, nested_key| {
            let inner = nested.iter().flat_map(|size| &size.fields);
            let inner = inner.filter(|field| field.is_named(role.keys()) || field.word == nested_key);
            record.declared(role).or_else(|| record.all(role.keys()).chain(inner).find(is_count).cloned())
        };
        let by_word = |role: Role| record.fields.iter().filter(is_count).find(|field| role.is_in(&field.key)).cloned();
        let mut sides = [usual(Role::Width, "x"), usual(Role::Height, "y")];
        // A program's `width` is as often its window's.
        let is_binding = sides.iter().any(Option::is_some) && !record.is_scope();
        let lone = record.all(Role::Size.keys()).find(|field| both_sides(field.node).is_some());
        if !is_binding
            && lone.is_none()
            && let Some((width, height)) = by_word(Role::Width).zip(by_word(Role::Height))
        {
            sides = [sides[0].take().or(Some(width)), sides[1].take().or(Some(height))];
        }
        let worded = || record.fields.iter().find(|it| both_sides(it.node).is_some() && Role::Size.is_in(&it.key));
        let lone = lone.or_else(worded).filter(|_| sides[0].is_none());
        let [width, height] = sides.each_ref().map(|side| side.as_ref()?.node.count());
        let (both, declared) = (lone.and_then(|field| both_sides(field.node)), record.source.file.declared);
        Self {
            width: width.or(both.map(|[width, _]| width)).or(declared.width),
            height: height.or(both.map(|[_, height]| height)).or(declared.height),
            is_binding,
            fields: sides.into_iter().flatten().chain(lone.cloned()).collect(),
        }
    }

    /// Whether the size of a puzzle agrees with the stated one.
    pub fn allows(&self, (width, height): (usize, usize)) -> bool {
        self.width.is_none_or(|stated| stated == width) && self.height.is_none_or(|stated| stated == height)
    }
}

/// `[10, 15]`, `"10x15"`, or `10` for a square.
fn both_sides(node: Node) -> Option<[usize; 2]> {
    if let Some(side) = node.count() {
        return Some([side, side]);
    } else if let Some(text) = node.string() {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        return Some([width.trim().parse().ok()?, height.trim().parse().ok()?]);
    }
    node.pair()
}
