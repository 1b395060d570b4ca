//! A map that is no level itself. It may wrap one, wrap lists of them, or name them by its keys.

use std::collections::HashSet;
use std::ops::Range;

use super::context::Context;
use super::field::Field;
use super::record::Record;
use super::search::{Holding, Rules, Search, Slot};
use super::{classify, houses, leftovers};
use crate::base::{Diagnostic, Result};
use crate::format::labels::{self, label};
use crate::format::tree::NodeKind;
use crate::format::{Account, Entry, words};

/// Keys that wrap one level without naming it.
pub const WRAPPER_KEYS: &[&str] =
    &["puzzle", "level", "data", "nonogram", "sudoku", "game", "board", "result", "state"];
/// Keys beside named levels that are about the whole file.
pub const FILE_KEYS: &[&str] = &[
    "schema",
    "version",
    "id",
    "name",
    "title",
    "author",
    "copyright",
    "license",
    "difficulty",
    "description",
    "comment",
    "meta",
    "metadata",
    "settings",
    "player",
    "date",
    "time",
    "timestamp",
    "savedat",
    "updatedat",
];
/// More keys than this are names, and so no part of the path to a record.
const MOST_KEYS: usize = 16;

/// What the members of one map hold.
#[derive(Default)]
struct Holdings<'r, 't> {
    levels: Vec<&'r Field<'t>>,
    /// Each with the entries that it gave.
    lists: Vec<(&'r Field<'t>, Range<usize>)>,
    barren: Vec<&'r Field<'t>>,
}

impl<'t> Search<'t> {
    pub fn members(
        &mut self,
        map: &Field<'t>,
        record: &Record<'t>,
        slot: Slot,
        outer: &Context<'t>,
    ) -> Result<Holding> {
        let context = outer.within(record);
        let first = self.document.entries.len();
        let Holdings { levels, lists, barren } = self.visit_members(record, &context)?;
        if levels.is_empty() && lists.is_empty() {
            return Ok(Holding::Nothing);
        }
        let is_on_declared_way = outer.declared_step(self.source).is_some();
        let barren = record.subset(barren.into_iter().filter(|_| !is_on_declared_way).cloned());
        // A record in a list may keep its puzzle under any key at all.
        if let ([only], []) = (&levels[..], &lists[..])
            && (is_wrapper(only) || slot.is_item && record.fields.len() > 1)
        {
            self.unwrap_level(first, map, only, record, slot, &context);
            let puzzle = self.document.entries[first].puzzle.as_ref().ok().cloned();
            let strangers = self.strangers(&barren, puzzle.as_ref().map(|puzzle| &puzzle.body), &context)?;
            let is_collection = record.is_scope() && !strangers.entries.is_empty() && self.rules == Rules::Trusting;
            self.document.is_list |= is_collection;
            self.leftovers.take(strangers, is_collection, &mut self.document);
            return Ok(Holding::Level);
        }
        self.document.is_list |= !levels.is_empty();
        for (field, range) in &lists {
            label_list(&mut self.document.entries[range.clone()], &field.key, lists.len() > 1);
        }
        self.account_for(&barren, !levels.is_empty(), &context)?;
        Ok(Holding::List)
    }

    fn visit_members<'r>(&mut self, record: &'r Record<'t>, context: &Context<'t>) -> Result<Holdings<'r, 't>> {
        let is_save = self.rules == Rules::Usual
            && (record.fields.iter().any(Field::is_board) || record.fields.iter().all(Field::is_progress));
        let (mut holdings, first) = (Holdings::default(), self.document.entries.len());
        let mut fields = record.fields.iter().filter(|field| context.leads_through(self.source, &field.key)).peekable();
        while let Some(field) = fields.next() {
            let start = self.document.entries.len();
            let step = if record.fields.len() > MOST_KEYS { "*" } else { &field.key };
            let is_paired = |next: &&Field| self.rules != Rules::Usual && classify::clue_pair(field, next);
            let holding = if let Some(next) = fields.next_if(is_paired) {
                let name = Field::new(self.source, words::subject(&field.key).into(), field.node, 0);
                self.record(&name, &record.subset([field.clone(), next.clone()]), Slot::default(), context)?
            } else if houses::is_regions(field) {
                continue;
            } else if field.is_substantial() || field.node.kind() == NodeKind::Text {
                let slot = Slot { is_item: false, is_expected: is_save && !field.is_named(FILE_KEYS) };
                self.value(field, slot, &context.under(&field.key, step))?
            } else {
                Holding::Nothing
            };
            match holding {
                Holding::Level => holdings.levels.push(field),
                Holding::List if self.are_saves(field, first, start) => {
                    self.document.entries.truncate(start);
                    self.document.unread.insert(field.key.to_string());
                    let message = format!("`{}` has saved games of these levels, and no further ones", field.key);
                    self.document.warn(self.source.blame(field.node.place, Diagnostic::warning(message)));
                }
                Holding::List => holdings.lists.push((field, start..self.document.entries.len())),
                Holding::Nothing => holdings.barren.push(field),
            }
        }
        Ok(holdings)
    }

    /// Whether the entries from `start` on, which `list` gave, are a player's states of those from `first` on.
    fn are_saves(&self, list: &Field, first: usize, start: usize) -> bool {
        let (levels, saves) = self.document.entries[first..].split_at(start - first);
        list.has_word(words::PLAYER) && {
            let ids: HashSet<_> = levels.iter().filter_map(|entry| entry.id.as_ref()).collect();
            saves.iter().all(|entry| entry.id.as_ref().is_some_and(|id| ids.contains(id)))
        }
    }

    /// Gives the entry that was found under `inner` the id, the title and the other fields of the record around it.
    fn unwrap_level(
        &mut self,
        entry: usize,
        map: &Field,
        inner: &Field,
        record: &Record,
        slot: Slot,
        context: &Context,
    ) {
        let title = &context.metadata.title;
        let name = if slot.is_item { None } else { label(&map.key) };
        let Entry { id, puzzle, account, .. } = &mut self.document.entries[entry];
        let inner_id = id.take().filter(|id| id != inner.key.trim());
        *id = record.id().or(inner_id).or(name).or_else(|| title.clone());
        if let Ok(puzzle) = puzzle {
            puzzle.metadata.title = puzzle.metadata.title.take().or_else(|| title.clone());
        }
        if let Some(account) = account.take() {
            let mut unread = account.unread.clone();
            if !record.is_scope() {
                unread.extend(leftovers::unread_keys(record.unread().filter(|field| !field.is(inner))));
            }
            self.document.explain(Account { unread, ..(*account).clone() });
        }
    }

    /// Gives the members that held nothing a second look, now that others have held levels.
    fn account_for(&mut self, barren: &Record<'t>, has_named_levels: bool, context: &Context<'t>) -> Result<()> {
        // The variables of a program have nothing to do with each other.
        let is_expected = has_named_levels && !barren.is_scope();
        for field in &barren.fields {
            let mut found = Default::default();
            if field.is_substantial() {
                let context = context.under(&field.key, &field.key);
                found = self.second_look(field, Slot { is_item: false, is_expected }, &context)?;
                label_list(&mut found.entries, &field.key, true);
            }
            if found.entries.is_empty() && barren.is_scope() {
                self.warn_of_computed_levels(field);
            }
            if found.entries.is_empty()
                && !barren.is_scope()
                && !is_inherited(field)
                && self.document.unread.len() < MOST_KEYS
            {
                self.document.unread.extend(leftovers::unread_keys([field].into_iter()));
            }
            if !found.entries.is_empty() || found.look_alike.is_some() {
                self.leftovers.take(found, !barren.is_scope(), &mut self.document);
            } else if has_named_levels && self.rules == Rules::Usual && is_notable(field) {
                let message = format!("`{}` is neither a puzzle nor a progress string, and was skipped", field.key);
                self.document.warn(self.source.blame(field.node.place, Diagnostic::warning(message)));
            }
        }
        Ok(())
    }
}

/// Whether the levels have it from their collection.
fn is_inherited(field: &Field) -> bool {
    field.is_read.get() && !field.is_named(labels::TITLE_KEYS)
        || field.is_named(classify::PALETTE_KEYS)
        || field.word == "list"
}

fn is_wrapper(field: &Field) -> bool {
    field.key.is_empty() || field.is_named(WRAPPER_KEYS) && field.node.is_container()
}

/// Whether a member beside named levels may be a damaged one. Numbers are settings, and empty texts unplayed levels.
fn is_notable(field: &Field) -> bool {
    let is_unplayed = field.node.members().any(|(key, value)| {
        key.eq_ignore_ascii_case("progress") && (value.is_empty() || value.kind() == NodeKind::Null)
    });
    let is_text_or_map = matches!(field.node.kind(), NodeKind::Text | NodeKind::Map);
    is_text_or_map && !field.is_named(FILE_KEYS) && !field.node.is_empty() && !is_unplayed
}

/// Lists side by side, as under `easy` and `hard`, count their own positions, so that each can grow.
fn label_list(entries: &mut [Entry], key: &str, has_neighbours: bool) {
    const LONGEST_KEY: usize = 64;
    let key = &key[..key.floor_char_boundary(LONGEST_KEY)];
    let is_difficulty = labels::is_difficulty(key);
    for (index, entry) in entries.iter_mut().enumerate() {
        if has_neighbours && !key.is_empty() {
            entry.id.get_or_insert_with(|| format!("{key}_{:03}", index + 1));
        }
        if let (true, Ok(puzzle)) = (is_difficulty, &mut entry.puzzle) {
            puzzle.metadata.difficulty.get_or_insert_with(|| key.to_owned());
        }
    }
}
