//! The fields of a record that give a sudoku its rules.

use super::field::Field;
use super::record::Record;
use crate::base::Diagnostic;
use crate::format::sudoku::rules::{BOX_KEYS, SudokuRules, region_names};
use crate::format::{Node, NodeKind, Role, keys};
use crate::puzzle::{MAX_SIDE, side_of};

const BOX_WIDTH_KEYS: &[&str] = &["boxwidth", "boxcols", "boxcolumns", "boxw", "blockwidth"];
const BOX_HEIGHT_KEYS: &[&str] = &["boxheight", "boxrows", "boxh", "blockheight"];
/// The keys of nearly every record, which need no closer look.
const USUAL_KEYS: &[&str] = &["id", "title", "name", "difficulty", "problem", "solution"];

/// The rules of the sudoku in a record, which go before those of the maps around it. Their fields count as read.
pub fn of_record<'t>(record: &Record<'t>, outer: &SudokuRules<'t>) -> SudokuRules<'t> {
    let mut rules = of_fields(record, outer, true);
    if let Some(field) = record.declared(Role::Regions) {
        take_regions(&mut rules, field.node);
        record.mark(&field);
    }
    rules
}

/// What a map says of all the sudoku within it. Its lists are more likely levels than rules.
pub fn of_collection<'t>(record: &Record<'t>, outer: &SudokuRules<'t>) -> SudokuRules<'t> {
    of_fields(record, outer, false)
}

/// Whether a field is a jigsaw's regions, and so no level and no part of one.
pub fn is_regions(field: &Field) -> bool {
    field.is_named(Role::Regions.keys()) && names(field.node).is_some_and(|names| side_of(names.len()).is_some())
}

fn of_fields<'t>(record: &Record<'t>, outer: &SudokuRules<'t>, is_level: bool) -> SudokuRules<'t> {
    let mut rules = outer.clone();
    let is_set = |node: Node| !matches!(node.kind(), NodeKind::Null | NodeKind::Flag(false)) && !node.is_empty();
    // A `variant` may undo what a collection has said, so it comes before the rest.
    let others = record.fields.iter().filter(|field| !field.is_named(USUAL_KEYS) && field.word != "variant");
    for field in record.all(&["variant"]).chain(others.filter(|field| is_set(field.node))) {
        if take(&mut rules, field, is_level) {
            record.mark(field);
        }
    }
    if let (Some(width), Some(height)) = (record.get(BOX_WIDTH_KEYS), record.get(BOX_HEIGHT_KEYS))
        && rules.take_box(&format!("{}x{}", width.node.place, height.node.place), width.node.place)
    {
        record.mark(width);
        record.mark(height);
    }
    rules
}

/// Returns whether the field is about the rules.
fn take<'t>(rules: &mut SudokuRules<'t>, field: &Field<'t>, is_level: bool) -> bool {
    let (key, node) = (&*field.key, field.node);
    if field.is_named(BOX_KEYS) {
        return take_box(rules, node);
    } else if field.is_named(Role::Regions.keys()) {
        let is_own = is_regions(field) || is_level && (node.is_container() || field.node.place.len() > MAX_SIDE);
        if is_own {
            take_regions(rules, node);
        }
        return is_own;
    }
    match node.kind() {
        NodeKind::Flag(_) => rules.take_flag(key, node.place),
        NodeKind::Text | NodeKind::Number => rules.take(key, &node.text().unwrap_or_default(), node.place),
        _ if keys::has(key, &["variant", "rule", "constraint"]) && take_each(rules, field, is_level) => true,
        _ => is_level && node.is_container() && rules.take_list(key, node.place),
    }
}

/// A list of the names of rules, or a map of them.
fn take_each<'t>(rules: &mut SudokuRules<'t>, field: &Field<'t>, is_level: bool) -> bool {
    let mut is_taken = false;
    for item in field.node.items() {
        let name = item.get(&["type", "kind"]).unwrap_or(item);
        let Some(text) = name.string() else { continue };
        // A list of rules may be prose for the player, but a list of variants has only their names.
        if field.is_named(&["variant", "variants"]) {
            rules.take_variant(&text, name.place);
            is_taken = true;
        } else {
            is_taken |= rules.take_name(&text, name.place);
        }
    }
    if field.node.is_map() && is_level {
        let inner = Record::new(field.source, field.node);
        *rules = of_fields(&inner, rules, true);
        is_taken = inner.unread().count() < inner.fields.len();
    }
    is_taken
}

/// `"3x2"`, `[3, 2]` or `{"width": 3, "height": 2}`.
fn take_box<'t>(rules: &mut SudokuRules<'t>, node: Node<'t>) -> bool {
    let named = [Role::Width, Role::Height].map(|role| node.get(role.keys()));
    let sides: Vec<_> = node.items().take(3).chain(named.into_iter().flatten()).map(Node::count).collect();
    match sides[..] {
        [Some(width), Some(height)] => rules.take_box(&format!("{width}x{height}"), node.place),
        _ => node.string().is_some_and(|text| rules.take_box(&text, node.place)),
    }
}

fn take_regions<'t>(rules: &mut SudokuRules<'t>, node: Node<'t>) {
    let error = Diagnostic::error("the regions are in a form that thumbgen does not read");
    match names(node) {
        Some(names) => rules.take_regions(&names, node.place),
        None => rules.fail(error.with_hint("write one symbol for each cell, row by row"), node.place),
    }
}

/// Each cell's region, from a text, a list of all cells, a list of rows, or a list of each region's cells.
fn names(node: Node) -> Option<Vec<String>> {
    const MOST_CELLS: usize = MAX_SIDE * MAX_SIDE;
    let owned = |text: &str| region_names(text).into_iter().map(str::to_owned).collect::<Vec<_>>();
    if !node.is_list() {
        return node.text().map(|text| owned(&text));
    } else if let Some(names) = names_by_region(node) {
        return Some(names);
    }
    let is_flat = node.items().nth(MAX_SIDE).is_some();
    let mut names = Vec::new();
    for item in node.items().take(MOST_CELLS + 1) {
        if item.is_list() {
            let cells = item.items().take(MOST_CELLS).map(|cell| Some(cell.text()?.into_owned()));
            names.extend(cells.collect::<Option<Vec<_>>>()?);
        } else if is_flat {
            names.push(item.text()?.into_owned());
        } else {
            names.extend(owned(&item.text()?));
        }
    }
    Some(names)
}

/// From lists that have every cell once, each as its number or as its row and column, from 0.
fn names_by_region(node: Node) -> Option<Vec<String>> {
    let side = node.items().take(MAX_SIDE + 1).count();
    let mut names = vec![None; side * side];
    for (region, cells) in node.items().take(side).enumerate() {
        for cell in cells.items() {
            let index = match cell.pair() {
                Some([row, column]) if row.max(column) < side => row * side + column,
                _ => cell.count()?,
            };
            if names.get_mut(index)?.replace((region + 1).to_string()).is_some() {
                return None;
            }
        }
    }
    names.into_iter().collect()
}
