//! The way down a tree: each value is a level, or a container of more values, or nothing. Whatever lies among levels and
//! is like them becomes an entry too, good or bad, so that none is lost.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::context::{Context, Standing};
use super::field::Field;
use super::own_fields::{self, unread_keys};
use super::parts::{self, Found};
use super::record::Record;
use super::{houses, layers, sudoku};
use crate::base::{Diagnostic, Position, Result, closest};
use crate::format::nonogram::progress;
use crate::format::{Account, Document, Entry, KeyPath, Node, NodeKind, Role, Source, ask, indexes, keys, quoted};
use crate::puzzle::{Board, Body, Metadata, Puzzle};

/// More keys than this are names, and so no part of the path to a record.
const MOST_KEYS: usize = 16;

pub fn read(source: &Source, root: Node) -> Result<Document> {
    let (document, part_keys, incidental) = Default::default();
    let mut search = Search { source, document, part_keys, incidental, list_path: None };
    search.value(&Field::unnamed(source, root), &Context::default())?;
    let Search { mut document, incidental, list_path, .. } = search;
    if let Some(path) = list_path.filter(|_| !source.file.declared.has_structure()) {
        for entry in document.entries.iter_mut().filter(|entry| incidental.contains(&entry.position)) {
            let doubt = "this grid stands beside a list of levels, and may be one more or none";
            entry.puzzle = Err(ask(doubt, [records_at(&path)]).at(entry.position));
        }
    }
    document.join_solutions();
    document.warnings.extend(likely_slips(source, &document.entries));
    // Games load even one sudoku from a list. This is how `convert` keeps its id from gaining a position.
    let is_no_list = root.members().take(1).any(|(key, value)| key == "list" && value.kind() == NodeKind::Flag(false));
    document.is_list &= !(is_no_list && document.entries.len() == 1);
    match &source.file.declared.records {
        Some(path) if document.entries.is_empty() && !root.is_empty() => Err(source
            .error(root.place, format!("the file has nothing at the declared `records`, `{}`", path.0))
            .with_hint("`thumbgen inspect --no-config` shows the paths that it has")),
        _ => Ok(document),
    }
}

/// A warning for each declared field that is nearly the key of one that was not read.
fn likely_slips(source: &Source, entries: &[Entry]) -> Vec<Diagnostic> {
    let fields = &source.file.declared.fields;
    let accounts = entries.iter().filter(|_| !fields.is_empty()).filter_map(|entry| entry.account.as_ref());
    let unread: BTreeSet<_> = accounts.flat_map(|account| &account.unread).map(String::as_str).collect();
    let slip = |path: &KeyPath| {
        let meant = closest(&path.0, unread.iter().copied()).filter(|_| !path.0.contains('.'))?;
        let is_there =
            source.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| keys::is_step(word, &path.0));
        let warning =
            Diagnostic::warning(format!("no record has the declared field `{}`; did you mean `{meant}`?", path.0));
        (!is_there).then(|| warning.at(entries[0].position))
    };
    fields.values().filter_map(slip).collect()
}

/// What a value turned out to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holding {
    Nothing,
    List,
    Level,
}

struct Member<'r, 't> {
    field: &'r Field<'t>,
    holding: Holding,
    /// The document's entries that were found in this member.
    entries: Range<usize>,
}

struct Search<'t> {
    source: &'t Source<'t>,
    document: Document,
    /// The keys that puzzles have been read from.
    part_keys: HashSet<String>,
    /// Where a program has a bare grid under a name that says nothing of levels.
    incidental: HashSet<Position>,
    /// The path to the items of a list that is named for its levels.
    list_path: Option<String>,
}

impl<'t> Search<'t> {
    fn value(&mut self, field: &Field<'t>, context: &Context<'t>) -> Result<Holding> {
        let may_be_level = context.declared_step(self.source).is_none();
        let holding = match may_be_level.then(|| parts::find(field, context)).flatten() {
            Some((record, found)) => self.level(field, &record, found, context)?,
            None if field.node.is_map() => self.members(field, context)?,
            None if field.node.is_list() => self.items(field, context)?,
            None => Holding::Nothing,
        };
        if holding == Holding::Nothing && context.is_declared_record(self.source) && !field.node.is_empty() {
            self.reject(field, "the declared record", context)?;
            return Ok(Holding::Level);
        }
        Ok(holding)
    }

    fn level(&mut self, field: &Field, record: &Record<'t>, found: Found, context: &Context<'t>) -> Result<Holding> {
        let Found { parts, extras, body } = found;
        parts.iter().map(|(_, part)| part).chain(&extras).for_each(|part| record.mark(part));
        let (mut body, reveal) = match layers::reveal(record, context.palette.as_ref()) {
            Ok(reveal) => (body.and_then(|body| layers::with_start(body, record)), reveal.map(Box::new)),
            Err(error) => (body.and(Err(error)), None),
        };
        let (first, others) = (&parts[0].1, self.other_levels(record, &parts, &body, context)?);
        // A map of named levels may have one that happens to be called `map` or `goal`.
        let is_plain = parts.len() == 1 && extras.is_empty() && !body.as_ref().is_ok_and(parts::is_featureless);
        let is_collection = !others.is_empty() && (record.is_scope() || is_plain && !record.is_described());
        let is_repeat = |field: &&Field| !field.key.is_empty() && parts.iter().any(|(_, part)| part.key == field.key);
        if let Some(second) = record.unread().find(is_repeat).filter(|_| !record.is_scope()) {
            body = Err(self.source.error(second.node.place, format!("the record has a second `{}`", second.key)));
        } else if let Some(other) = others.first().filter(|_| !is_collection && body.is_ok()) {
            body = Err(ask_which_grid(&parts, other));
        }
        // Variables that make one level have no brackets around them.
        let is_loose = record.is_scope() || is_collection;
        let position = self.source.position(if is_loose { first.node.place } else { field.node.place });
        let mut metadata = own_fields::metadata(record, &context.metadata);
        if !is_loose && Role::of_grid(&first.key).is_none_or(|role| !keys::is_named(&first.key, role.keys())) {
            metadata.title = metadata.title.or_else(|| own_fields::worded_title(record));
        }
        let id = if is_collection { keys::label(&keys::subject(&first.key)) } else { record.id(&field.key) };
        let id = id.or_else(|| metadata.title.clone().filter(|_| !is_collection));
        if !is_loose && record.node.is_map() {
            metadata.fields = own_fields::values(record);
        }
        let is_variable = record.is_scope() && !Role::Levels.is_in(&first.key);
        let is_stray_value = record.fields.is_empty() && context.standing == Standing::Incidental;
        if parts.len() == 1 && !context.is_item && (is_variable || is_stray_value) {
            self.incidental.insert(position);
        }
        self.document.push(Entry { reveal, ..Entry::new(id, position, metadata, body) })?;
        let parts: Vec<_> = parts.into_iter().map(|(role, part)| (role, part.key.into_owned())).collect();
        self.part_keys.extend(parts.iter().map(|(_, key)| key.clone()).filter(|key| !key.is_empty()));
        let unread = if is_loose { Vec::new() } else { unread_keys(record.unread()) };
        self.document.explain(Account { path: Some(context.path.clone()), parts, unread });
        if !is_collection {
            return Ok(Holding::Level);
        }
        let (own, earlier) = (self.document.entries.len() - 1, others.partition_point(|it| it.position < position));
        others.into_iter().try_for_each(|entry| self.document.push(entry))?;
        self.document.entries[own..=own + earlier].rotate_left(1);
        Ok(Holding::List)
    }

    /// The levels in the other fields of a level's record, but for those that are a state or a layer of its own `body`.
    fn other_levels(
        &mut self,
        record: &Record<'t>,
        parts: &[(Role, Field)],
        body: &Result<Body>,
        context: &Context<'t>,
    ) -> Result<Vec<Entry>> {
        let others = record.subset(record.unread().filter(|field| field.is_substantial()).cloned());
        if others.fields.is_empty() || self.source.file.declared.has_structure() {
            return Ok(Vec::new());
        }
        let outer = std::mem::take(&mut self.document);
        let standing = match context.standing {
            _ if record.is_scope() => Standing::Incidental,
            Standing::Incidental => Standing::Incidental,
            // Beside a blank board, even a small picture may be the level.
            _ if body.as_ref().is_ok_and(parts::is_featureless) => Standing::Expected,
            _ => Standing::Plain,
        };
        let visited = self.visit_members(&others, &Context { standing, ..context.clone() });
        let mut entries = std::mem::replace(&mut self.document, outer).entries;
        let is_certain = parts.len() > 1 || parts[0].1.role() == Some(Role::Solution);
        for Member { field, entries: range, .. } in visited?.into_iter().rev() {
            // In a map that may name its levels, a name makes even a copy one of them.
            let is_part = field.role().is_some() || record.is_described() || is_certain && !record.is_scope();
            let is_layer = |entry: &Entry| match (&entry.puzzle, body) {
                (Ok(other), Ok(own)) => is_layer(&other.body, own, is_certain || field.role() == Some(Role::Progress)),
                _ => is_bare(entry),
            };
            if is_part && entries[range.clone()].iter().all(is_layer) {
                entries.drain(range);
            }
        }
        Ok(entries)
    }

    /// Once an item is a level, all are meant to be, and each that is not keeps its place as an error.
    fn items(&mut self, list: &Field<'t>, outer: &Context<'t>) -> Result<Holding> {
        /// A list that starts with more plain values than this is a table of numbers.
        const MOST_SCALARS: usize = 4096;
        let (mut context, is_on_the_way) = (outer.under(None, true), outer.declared_step(self.source).is_some());
        // Among words, one such as `2D` is no board.
        let is_word = |item: Node| item.text().is_some_and(|text| !progress::resembles(&text));
        if context.standing == Standing::Expected && list.node.items().next().is_some_and(is_word) {
            context.standing = Standing::Plain;
        }
        // A list may be named for the variant of its puzzles.
        if list.is_named(&["diagonal", "jigsaw", "killer"]) {
            context.sudoku_rules.take_name(&list.key, list.node.place);
        }
        let (mut best, mut barren, first) = (Holding::Nothing, Vec::new(), self.document.entries.len());
        let mut holes = 0;
        for (item, number) in list.node.items().zip(1usize..) {
            if is_on_the_way && !outer.leads_through(self.source, &number.to_string()) {
                continue;
            } else if item.kind() == NodeKind::Null {
                holes += 1;
                continue;
            }
            let start = self.document.entries.len();
            let holding = self.value(&Field::unnamed(self.source, item), &context)?;
            if let (Some(entry), Holding::Level) = (self.document.entries.get_mut(start), holding) {
                entry.holes = std::mem::take(&mut holes);
            }
            best = best.max(holding);
            if best == Holding::Nothing && number > MOST_SCALARS && !item.is_container() {
                break;
            } else if holding == Holding::Nothing && !is_on_the_way {
                barren.push((self.document.entries.len(), (item, number)));
            }
        }
        // In `Level(board, copy)`, the second argument is the player's copy and no further level.
        if let [Entry { puzzle: Ok(own), .. }, Entry { puzzle: Ok(other), .. }] = &self.document.entries[first..]
            && is_code(list.node)
            && own.body == other.body
            && barren.is_empty()
        {
            self.document.entries.pop();
        }
        if best == Holding::Level && context.standing != Standing::Incidental {
            self.list_path.get_or_insert_with(|| context.path.clone());
        }
        self.document.is_list |= best != Holding::Nothing;
        self.revisit(barren, |search, (item, number)| match (best, Field::unnamed(search.source, item)) {
            (Holding::Level, field) => search.reject(&field, &format!("record {number}"), &context),
            (Holding::List, field) => search.reject_if_like_a_level(&field, &context),
            (Holding::Nothing, _) => Ok(()),
        })?;
        Ok(best.min(Holding::List))
    }

    /// A map that is no level itself. It may wrap one, wrap lists of them, or name them by its keys.
    fn members(&mut self, map: &Field<'t>, outer: &Context<'t>) -> Result<Holding> {
        let record = &Record::new(self.source, map.node);
        let (context, first, was_list) = (outer.within(record), self.document.entries.len(), self.document.is_list);
        if let Some(step) = outer.declared_step(self.source).filter(|&step| step != "*" && outer.path.contains('*'))
            && !record.is_scope()
            && !record.fields.iter().any(|field| keys::is_step(&field.key, step))
        {
            let warning =
                Diagnostic::warning(format!("the declared `records` lead nowhere here, for lack of `{step}`"));
            self.document.warnings.push(self.source.blame(map.node.place, warning));
        }
        let members = self.visit_members(record, &context)?;
        let (barren, holders): (Vec<_>, Vec<_>) = members.iter().partition(|it| it.holding == Holding::Nothing);
        // A record in a list may keep its puzzle under any key at all.
        let is_wrapped = |only: &Field| {
            let is_named = only.is_named(Role::Levels.keys()) && only.node.is_container();
            only.key.is_empty() || is_named || outer.is_item && record.fields.len() > 1
        };
        // The grids of a samurai sudoku are no levels of their own.
        let are_grids = |list: &Member| {
            let are_unnamed = self.document.entries[first..].iter().all(|entry| entry.id.is_none());
            list.entries.len() > 1 && keys::has(&list.field.key, &["grid", "layer"]) && are_unnamed
        };
        match holders[..] {
            [] => return Ok(Holding::Nothing),
            [only] if only.holding == Holding::Level && is_wrapped(only.field) => {
                self.unwrap_level(map, only.field, record, &context);
                return Ok(Holding::Level);
            }
            [list]
                if self.source.file.declared.records.is_none()
                    && are_grids(list)
                    && let Some(id) = record.label(Role::Id) =>
            {
                let count = self.document.entries.drain(first..).count();
                let doubt = format!("the record `{id}` has {count} grids, which may be one puzzle or a list of levels");
                let error =
                    ask(doubt, [records_at(&context.under(Some(&list.field.key), false).under(None, true).path)]);
                self.document.is_list = was_list;
                self.push_error(Some(id), map.node, error)?;
                return Ok(Holding::Level);
            }
            _ => self.document.is_list = true,
        }
        if outer.declared_step(self.source).is_none() {
            let has_named_levels = holders.iter().any(|member| member.holding == Holding::Level);
            let barren = barren.iter().map(|member| (member.entries.start, member.field)).collect();
            self.revisit(barren, |search, field| search.beside_levels(field, record, has_named_levels, &context))?;
        }
        Ok(Holding::List)
    }

    /// A member that held nothing, while others hold levels. It is a small or damaged level, or else is noted as unread.
    fn beside_levels(&mut self, field: &Field<'t>, map: &Record, are_named: bool, outer: &Context<'t>) -> Result<()> {
        let (count, mut context) = (self.document.entries.len(), outer.under(Some(&field.key), false));
        if map.is_scope() {
            return self.reject_if_like_a_level(field, &context);
        }
        context.standing = Standing::Expected;
        let is_grid = || !field.node.is_map() && parts::find(field, &context).is_some() || field.text_fault().is_some();
        if are_named && !field.is_setting() && is_grid() {
            return self.reject(field, &format!("`{}`", field.key), &context);
        }
        self.reject_if_like_a_level(field, &context)?;
        let is_inherited = field.is_read.get() && !field.is_named(Role::Title.keys());
        let is_read = is_inherited || field.is_named(Role::Palette.keys()) || field.word == "list";
        if self.document.entries.len() == count && !is_read && self.document.unread.len() < MOST_KEYS {
            self.document.unread.extend(unread_keys([field].into_iter()));
        }
        Ok(())
    }

    fn visit_members<'r>(&mut self, record: &'r Record<'t>, context: &Context<'t>) -> Result<Vec<Member<'r, 't>>> {
        let is_save = !record.is_scope() && record.fields.iter().all(Field::is_progress);
        let (mut members, first) = (Vec::new(), self.document.entries.len());
        let is_wanted = |field: &&Field| context.leads_through(self.source, &field.key) && !houses::is_regions(field);
        let mut fields = record.fields.iter().filter(is_wanted).collect::<Vec<_>>().into_iter().peekable();
        while let Some(field) = fields.next() {
            let start = self.document.entries.len();
            let mut context = context.under(Some(&field.key), record.fields.len() > MOST_KEYS);
            if is_save && !field.is_setting() {
                context.standing = Standing::Expected;
            }
            // `catRows` and `catColumns` are the level `cat`.
            let is_paired = |next: &&Field<'t>| {
                Role::of_clues(&field.key).is_some() && parts::clue_pair(record, &[field, next]).is_some()
            };
            let pair = fields.next_if(is_paired).map(|next| record.subset([field.clone(), next.clone()]));
            let holding = match pair.and_then(|pair| Some((parts::of_record(&pair, &context)?, pair))) {
                Some((found, pair)) => {
                    let named = Field::new(self.source, keys::subject(&field.key).into(), field.node, 0);
                    self.level(&named, &pair, found, &context)?
                }
                None if field.is_substantial() || field.is_progress() => self.value(field, &context)?,
                None => Holding::Nothing,
            };
            // A list such as `savedGames` has a player's states of the levels before it.
            let (levels, saves) = self.document.entries[first..].split_at(start - first);
            if holding == Holding::List && Role::Progress.is_in(&field.key) {
                let ids: HashSet<_> = levels.iter().filter_map(|entry| entry.id.as_ref()).collect();
                if saves.iter().all(|entry| entry.id.as_ref().is_some_and(|id| ids.contains(id))) {
                    self.document.entries.truncate(start);
                    self.document.unread.insert(field.key.to_string());
                    continue;
                }
            }
            members.push(Member { field, holding, entries: start..self.document.entries.len() });
        }
        label_lists(&mut self.document.entries, &members);
        Ok(members)
    }

    /// Gives the last entry, which was found under `inner`, the id, the title and the other fields of the record around it.
    fn unwrap_level(&mut self, map: &Field, inner: &Field, record: &Record, context: &Context) {
        record.mark(inner);
        let Some(Entry { id, puzzle, account, .. }) = self.document.entries.last_mut() else { return };
        let inner_id = id.take().filter(|id| id != inner.key.trim());
        let title = || context.metadata.title.clone();
        *id = record.label(Role::Id).or(inner_id).or_else(|| keys::label(&map.key)).or_else(title);
        if let Ok(Puzzle { metadata, .. }) = puzzle {
            metadata.title = metadata.title.take().or_else(title);
        }
        if let Some(account) = account.take_if(|_| !record.is_scope()) {
            let unread = [account.unread.clone(), unread_keys(record.unread())].concat();
            self.document.explain(Account { unread, ..(*account).clone() });
        }
    }

    /// Visits values that held nothing once more. Each comes with the number of entries before it, and their order stays.
    fn revisit<T>(&mut self, barren: Vec<(usize, T)>, visit: impl Fn(&mut Self, T) -> Result<()>) -> Result<()> {
        let Some(&(mut placed, _)) = barren.first() else { return Ok(()) };
        let mut later = self.document.entries.split_off(placed).into_iter();
        for (index, value) in barren {
            self.document.entries.extend(later.by_ref().take(index - std::mem::replace(&mut placed, index)));
            visit(self, value)?;
        }
        self.document.entries.extend(later);
        Ok(())
    }

    /// Rejects a record, or each in a list, that has something unreadable under the key of another level's puzzle.
    fn reject_if_like_a_level(&mut self, field: &Field<'t>, context: &Context<'t>) -> Result<()> {
        let is_set = |value: Node| match value.kind() {
            NodeKind::Null | NodeKind::Flag(_) => false,
            _ => !value.is_empty() && value.text().is_none_or(|text| text.len() >= 3),
        };
        let items = field.node.items().map(|item| Field::unnamed(self.source, item));
        for map in items.chain([field.clone()]).filter(|it| it.node.kind() == NodeKind::Map) {
            let is_meant =
                context.standing != Standing::Incidental || Record::new(self.source, map.node).is_described();
            if is_meant && map.node.members().any(|(key, value)| self.part_keys.contains(&*key) && is_set(value)) {
                self.reject(&map, "this record", context)?;
            }
        }
        Ok(())
    }

    /// Enters a value that must be a level: as a small or a blank one if it can be, and otherwise as an error.
    fn reject(&mut self, field: &Field<'t>, subject: &str, context: &Context<'t>) -> Result<()> {
        let context = Context { standing: Standing::Expected, ..context.clone() };
        if let Some((record, found)) = parts::find(field, &context) {
            return self.level(field, &record, found, &context).map(drop);
        }
        let record = Record::new(self.source, field.node);
        let problem = record.get(Role::Problem.keys());
        let part = problem.or_else(|| record.fields.iter().find(|field| self.part_keys.contains(&*field.key)));
        let error = if is_code(field.node) || part.is_some_and(|it| is_code(it.node) || it.node.items().any(is_code)) {
            Diagnostic::error(format!("{subject} is code, which is never run"))
        } else {
            let fault = problem.and_then(|problem| sudoku::grid(self.source, problem.node).err());
            let hint = "expected a picture under `grid`, clues under `rows` and `columns`, a `problem` or a `progress`";
            let unknown = || Diagnostic::error(format!("{subject} holds no puzzle")).with_hint(hint);
            fault.or_else(|| part.unwrap_or(field).text_fault()).unwrap_or_else(unknown)
        };
        self.push_error(record.id(&field.key), field.node, self.source.blame(field.node.place, error))
    }

    fn push_error(&mut self, id: Option<String>, node: Node, error: Diagnostic) -> Result<()> {
        self.document.push(Entry::new(id, self.source.position(node.place), Metadata::default(), Err(error)))
    }
}

/// Whether a value is code. A call counts too, which the tree holds as the list of its arguments.
fn is_code(node: Node) -> bool {
    matches!(node.kind(), NodeKind::Code | NodeKind::Scope) || node.is_list() && node.place.starts_with('(')
}

/// Whether `other` is a player's way to `own`, or a mask of it. Beside a certain solution, any picture of its size is.
fn is_layer(other: &Body, own: &Body, is_certain: bool) -> bool {
    match (other, own) {
        (Body::Sudoku(other), Body::Sudoku(own)) => other.givens().first_changed(own.givens()).is_none(),
        (Body::Nonogram(other), Body::Nonogram(own)) if !is_certain && other.size() == own.size() => {
            let (Some(other), own) = (other.picture(), own.picture()) else { return false };
            let mut cells = other.cells().iter().zip(own.into_iter().flat_map(Board::cells));
            cells.all(|(other, own)| other.ink().is_none() || own.ink().is_some())
        }
        (Body::Sudoku(_), _) => false,
        _ => other.size() == own.size(),
    }
}

/// Lists side by side, as under `easy` and `hard`, count their own positions, so that each can grow.
fn label_lists(entries: &mut [Entry], members: &[Member]) {
    const LONGEST_KEY: usize = 64;
    let lists: Vec<_> = members.iter().filter(|member| member.holding == Holding::List).collect();
    // A list of tiny bare pictures may be icons, which must not change the ids of the levels beside them.
    let is_tiny = |(width, height): (usize, usize)| width.min(height) < 4;
    let is_icon = |entry: &Entry| is_bare(entry) && entry.puzzle.as_ref().is_ok_and(|it| is_tiny(it.body.size()));
    let are_icons: Vec<_> = lists.iter().map(|list| entries[list.entries.clone()].iter().all(is_icon)).collect();
    let level_lists = are_icons.iter().filter(|&&are_icons| !are_icons).count();
    for (list, are_icons) in lists.iter().zip(are_icons) {
        let key = &list.field.key[..list.field.key.floor_char_boundary(LONGEST_KEY)];
        let has_neighbours = if are_icons { lists.len() } else { level_lists } > 1;
        let is_difficulty = keys::is_difficulty(key);
        let entries = &mut entries[list.entries.clone()];
        for (index, entry) in indexes(entries).into_iter().zip(entries) {
            if has_neighbours && !key.is_empty() {
                entry.id.get_or_insert_with(|| format!("{key}_{:03}", index + 1));
            }
            if let (true, Ok(puzzle)) = (is_difficulty, &mut entry.puzzle) {
                puzzle.metadata.difficulty.get_or_insert_with(|| key.to_owned());
            }
        }
    }
}

/// The error for a record that has another level besides the one in these `parts`.
fn ask_which_grid(parts: &[(Role, Field)], other: &Entry) -> Diagnostic {
    let own: Vec<_> = parts.iter().map(|(role, it)| format!("fields.{} = {}", role.name(), quoted(&it.key))).collect();
    let path = other.account.as_ref().and_then(|account| account.path.clone()).unwrap_or_default();
    let doubt = format!("the record has another grid at `{path}`, so it may be one level or several");
    ask(doubt, [own.join("\n"), records_at(&path)]).at(other.position)
}

fn records_at(path: &str) -> String {
    format!("records = {}", quoted(path))
}

/// Whether an entry is a value with no record around it.
fn is_bare(entry: &Entry) -> bool {
    entry.account.as_ref().is_some_and(|account| account.parts[0].1.is_empty())
}
