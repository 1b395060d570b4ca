//! What lies beside the levels that a search has found. Whatever looks like one more becomes an entry or a warning.

use std::collections::HashSet;

use super::classify::VAGUE_KEYS;
use super::collection::WRAPPER_KEYS;
use super::context::Context;
use super::field::Field;
use super::matrix::Form;
use super::plan::{LevelPlan, Parts};
use super::record::Record;
use super::search::{Rules, Search, Slot};
use crate::base::{Diagnostic, Position, Result};
use crate::format::labels::{ID_KEYS, TITLE_KEYS};
use crate::format::tree::{Node, NodeKind};
use crate::format::{Document, Entry, Evidence, Share, digits, words};
use crate::puzzle::{Body, Clues};

const UNREAD_HINT: &str = "a [[read]] table says where the levels are, and `thumbgen inspect` helps to write one";

/// Levels that a second look has found. They join the others last, so that they shift no id.
#[derive(Default)]
pub struct Leftovers(Vec<Entry>);

impl<'t> Search<'t> {
    /// What looser rules find in a value that held nothing.
    pub fn second_look(&self, field: &Field<'t>, slot: Slot, context: &Context<'t>) -> Result<Document> {
        let mut search = Search::new(self.source, Rules::Trusting);
        search.value(field, slot, context)?;
        Ok(search.into_tentative())
    }

    /// The levels in the unread fields of a record, other than a player's state or a second form of its own `body`.
    pub fn strangers(&self, record: &Record<'t>, body: Option<&Body>, context: &Context<'t>) -> Result<Document> {
        let may_hold_level = |field: &&Field| match field.is_read.get() {
            true => field.is_label.get() && (field.node.is_map() || field.node.place.len() >= digits::CELLS),
            false => field.is_substantial(),
        };
        let unread = record.fields.iter().filter(may_hold_level);
        if unread.clone().next().is_none() || self.source.file.declared.has_structure() {
            return Ok(Document::default());
        }
        let mut search = Search::new(self.source, Rules::Trusting);
        let others = record.subset(unread.cloned());
        search.members(&Field::unnamed(self.source, record.node), &others, Slot::default(), context)?;
        let mut found = search.into_tentative();
        found.look_alike = None;
        found.warnings.retain(|warning| warning.hint() == Some(UNREAD_HINT));
        // In a map that may name its levels, a name makes even a copy one of them.
        let is_described = record.has(ID_KEYS) || record.has(TITLE_KEYS);
        let is_named = |entry: &Entry| !is_described && entry.id.as_deref().is_some_and(|id| !words::names_a_part(id));
        let is_record = |entry: &Entry| entry.account.as_ref().is_some_and(|account| !account.parts[0].1.is_empty());
        found.entries.retain(|entry| match (&entry.puzzle, body) {
            (Ok(other), Some(body)) => is_named(entry) || !belongs_to(&other.body, body),
            (Ok(_), None) => true,
            (Err(_), _) => is_record(entry) || !entry.id.as_deref().is_some_and(words::names_a_part),
        });
        Ok(found)
    }

    /// Names the records of a list that are like the last level, but have code where that has its puzzle.
    pub fn warn_of_computed_levels(&mut self, list: &Field<'t>) {
        let Some(account) = self.document.entries.last().and_then(|entry| entry.account.clone()) else { return };
        let is_code = |node: Node| matches!(node.kind(), NodeKind::Code | NodeKind::Scope);
        let is_part = |field: &&Field| !field.key.is_empty() && account.parts.iter().any(|(_, key)| *key == field.key);
        for item in list.node.items().filter(|item| item.is_map()) {
            let record = Record::new(self.source, item);
            let Some(part) = record.fields.iter().find(is_part) else { continue };
            let Some(name) = record.id().or_else(|| record.label(TITLE_KEYS)) else { continue };
            // Of a call, the tree has the arguments.
            if is_code(part.node) || part.node.place.starts_with('(') || part.node.items().any(is_code) {
                let message = format!("the `{}` of `{name}` is code, which is never run, so it was skipped", part.key);
                self.document.warn(self.source.blame(item.place, Diagnostic::warning(message)));
            }
        }
    }

    fn into_tentative(mut self) -> Document {
        self.document.entries.append(&mut self.leftovers.0);
        self.document.set_tentative(true);
        self.document
    }
}

impl Leftovers {
    /// Keeps what a second look has `found`, or only warns of it.
    pub fn take(&mut self, found: Document, are_levels: bool, document: &mut Document) {
        if let Some(position) = found.look_alike {
            document.warn(unread_warning("this looks like a level, but was not understood", position));
        }
        for warning in found.warnings {
            document.warn(warning);
        }
        if !are_levels {
            return warn_of(&found.entries, document);
        }
        for (guess, position) in found.guesses {
            document.guess(guess, position);
        }
        self.0.extend(found.entries);
    }

    /// Puts each in its place among the entries, which keep the ids that their positions have given them.
    pub fn add_to(self, document: &mut Document) {
        if !document.is_list {
            return warn_of(&self.0, document);
        } else if self.0.is_empty() {
            return;
        }
        let established = document.entries.len();
        document.entries.extend(self.0);
        let mut taken = HashSet::new();
        for (index, entry) in document.entries.iter_mut().enumerate() {
            let id = entry.id.take().filter(|id| index < established || !taken.contains(&id.to_lowercase()));
            taken.insert(entry.id.insert(id.unwrap_or_else(|| format!("{:03}", index + 1))).to_lowercase());
        }
        document.entries.sort_by_key(|entry| entry.position);
    }
}

fn warn_of(entries: &[Entry], document: &mut Document) {
    for entry in entries {
        let subject = entry.id.as_ref().map_or("this".to_owned(), |id| format!("`{id}`"));
        document
            .warn(unread_warning(&format!("{subject} looks like one more level, but was not read"), entry.position));
    }
}

fn unread_warning(message: &str, position: Position) -> Diagnostic {
    Diagnostic::warning(message).at(position).with_hint(UNREAD_HINT)
}

/// Whether a record is rather a map of named levels, of which one happens to be called `map` or `goal`.
pub fn is_collection(record: &Record, plan: &LevelPlan, is_described: bool, strangers: &Document) -> bool {
    if strangers.entries.is_empty() {
        return false;
    }
    let fields = plan.fields();
    let is_sized = matches!(&plan.parts, Parts::Nonogram(it) if !it.size.fields.is_empty());
    let is_vague =
        plan.evidence != Evidence::UsualKeys || fields[0].1.is_named(VAGUE_KEYS) && !fields[0].1.is_named(WRAPPER_KEYS);
    let grids = record.unread().filter(|field| field.is_sudoku() || field.is_drawing(2)).count();
    let has_named_levels = grids.min(strangers.entries.len()) >= if is_vague { 1 } else { 2 };
    record.is_scope() || fields.len() == 1 && !is_described && !is_sized && has_named_levels
}

/// Whether `other` is the solution of `own`, a player's way to it, or its clues.
fn belongs_to(other: &Body, own: &Body) -> bool {
    match (other, own) {
        (Body::Sudoku(other), Body::Sudoku(own)) => other.givens().first_changed(own.givens()).is_none(),
        (Body::Nonogram(other), Body::Nonogram(own)) if other.size() == own.size() => {
            let totals = |clues: &Clues| -> Vec<usize> {
                clues.lines().map(|(_, clue)| clue.iter().map(|block| block.length).sum()).collect()
            };
            match (other.picture(), own.picture()) {
                (Some(other), Some(own)) => other
                    .cells()
                    .iter()
                    .zip(own.cells())
                    .all(|(other, own)| other.ink().is_none() || own.ink().is_some()),
                _ => totals(&other.clues()).iter().zip(totals(&own.clues())).all(|(&other, own)| other <= own),
            }
        }
        // A mask of the givens.
        (Body::Nonogram(_), Body::Sudoku(_)) => other.size() == own.size(),
        _ => false,
    }
}

/// Whether a value that is no level has much of one's shape: rows of small numbers or of symbols, or a long flat row.
pub fn looks_like_level(field: &Field) -> bool {
    const LEAST_SIDE: usize = 4;
    const LEAST_FLAT: usize = 25;
    const LARGEST_NUMBER: usize = 32;
    let Some(cells) = field.cells().filter(|cells| cells.is_sound) else { return false };
    let is_small = |node: Node| node.kind() != NodeKind::Number || node.count().is_some_and(|it| it <= LARGEST_NUMBER);
    match cells.form {
        Form::Nested => {
            cells.height >= LEAST_SIDE
                && cells.count >= LEAST_SIDE * LEAST_SIDE
                && !cells.is_blank()
                && field.node.items().all(|row| row.items().all(is_small))
        }
        Form::Lines => {
            cells.height >= LEAST_SIDE
                && cells.count == cells.width * cells.height
                && cells.has_contrast()
                && Share::HALF.is_exceeded(cells.drawn, cells.count)
        }
        Form::Flat | Form::Text => cells.count >= LEAST_FLAT && cells.drawn == cells.count && cells.has_contrast(),
    }
}

/// The keys of fields that hold anything. Those of the engines are no part of a level.
pub fn unread_keys<'r, 't: 'r>(fields: impl Iterator<Item = &'r Field<'t>>) -> Vec<String> {
    let is_own = |field: &&Field| !field.key.is_empty() && !is_engine_key(&field.key);
    let is_set = |field: &&Field| field.node.kind() != NodeKind::Null && !field.node.is_empty();
    fields.filter(is_own).filter(is_set).map(|field| field.key.to_string()).collect()
}

pub fn is_engine_key(key: &str) -> bool {
    const ENGINE_KEYS: &[&str] = &[
        "m_ObjectHideFlags",
        "m_CorrespondingSourceObject",
        "m_PrefabInstance",
        "m_PrefabAsset",
        "m_GameObject",
        "m_Enabled",
        "m_EditorHideFlags",
        "m_Script",
        "m_EditorClassIdentifier",
        "script",
        "$schema",
    ];
    ENGINE_KEYS.contains(&key)
}
