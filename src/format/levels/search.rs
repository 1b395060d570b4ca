//! The way down a tree: each value is a level, or a container of more values, or nothing.

use super::context::Context;
use super::field::{Field, is_board, is_progress};
use super::leftovers::{self, Leftovers};
use super::plan::{LevelPlan, Parts};
use super::record::Record;
use super::{classify, own_fields};
use crate::base::{Diagnostic, Result};
use crate::format::labels::{self, label};
use crate::format::tree::{Node, NodeKind};
use crate::format::{Account, Document, Role, Source, start, words};
use crate::puzzle::{Body, Puzzle};

/// How much a search takes for a level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// The usual keys and shapes.
    Usual,
    /// Also what can be inferred, if more than its shape confirms it.
    Wary,
    /// Whatever has the shape.
    Trusting,
}

/// What a value turned out to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holding {
    Nothing,
    List,
    Level,
}

/// Where a value stands.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub is_item: bool,
    /// Whether its neighbours make even a small value a level.
    pub is_expected: bool,
}

pub struct Search<'t> {
    pub source: &'t Source<'t>,
    pub rules: Rules,
    pub document: Document,
    pub leftovers: Leftovers,
}

impl<'t> Search<'t> {
    pub fn new(source: &'t Source<'t>, rules: Rules) -> Self {
        Self { source, rules, document: Document::default(), leftovers: Leftovers::default() }
    }

    pub fn run(source: &'t Source<'t>, root: Node<'t>, rules: Rules) -> Result<Document> {
        let mut search = Self::new(source, rules);
        let slot = Slot { is_item: false, is_expected: true };
        search.value(&Field::unnamed(source, root), slot, &Context::of_root(source, root))?;
        let mut document = search.document;
        if rules != Rules::Usual {
            document.set_tentative(true);
            document.join_solutions();
        }
        // Games load even one sudoku from a list. This is how `convert` keeps its id from gaining a position.
        if document.entries.len() == 1
            && root.members().take(1).any(|(key, value)| key == "list" && value.kind() == NodeKind::Flag(false))
        {
            document.is_list = false;
        }
        document.drop_repeated_ids();
        search.leftovers.add_to(&mut document);
        Ok(document)
    }

    pub fn value(&mut self, field: &Field<'t>, slot: Slot, context: &Context<'t>) -> Result<Holding> {
        let may_be_level = context.declared_step(self.source).is_none();
        let holding = if field.node.is_map() {
            let record = Record::new(self.source, field.node);
            match may_be_level.then(|| self.record(field, &record, slot, context)).transpose()? {
                Some(Holding::Nothing) | None => self.members(field, &record, slot, context)?,
                Some(holding) => holding,
            }
        } else {
            match may_be_level.then(|| self.bare(field, slot, context)).transpose()? {
                Some(Holding::Nothing) | None if field.node.is_list() => self.list(field, slot, context)?,
                holding => holding.unwrap_or(Holding::Nothing),
            }
        };
        if holding == Holding::Nothing && context.is_declared_record(self.source) && !field.node.is_empty() {
            self.reject(field, "the declared record")?;
            return Ok(Holding::Level);
        }
        Ok(holding)
    }

    /// A map as one level.
    pub fn record(
        &mut self,
        field: &Field<'t>,
        record: &Record<'t>,
        slot: Slot,
        context: &Context<'t>,
    ) -> Result<Holding> {
        let palette = context.palette.as_ref();
        if classify::has_declared_parts(self.source.file.declared) {
            let Some(plan) = classify::declared_plan(record, palette) else { return Ok(Holding::Nothing) };
            return self.level(
                field,
                Some(record),
                &plan,
                plan.read(self.source, Some(record), context),
                slot,
                context,
            );
        }
        let plan = match classify::usual_record(record, palette) {
            None if self.rules != Rules::Usual => classify::inferred_record(record, palette),
            usual => usual,
        };
        let Some(mut plan) = plan else { return Ok(Holding::Nothing) };
        let mut body = plan.read(self.source, Some(record), context);
        // A usual key may hold a spelling that is not the usual one.
        if body.is_err()
            && let Some(inferred) = classify::inferred_record(record, palette).filter(|it| it.covers(&plan))
            && let Ok(good) = inferred.read(self.source, Some(record), context)
            && !is_featureless(&good)
        {
            (plan, body) = (inferred, Ok(good));
        }
        self.level(field, Some(record), &plan, body, slot, context)
    }

    /// A text or a list as one level.
    fn bare(&mut self, field: &Field<'t>, slot: Slot, context: &Context<'t>) -> Result<Holding> {
        if classify::has_declared_parts(self.source.file.declared) {
            if field.node.is_list() && context.is_declared_record(self.source) {
                return self.record(field, &Record::new(self.source, field.node), slot, context);
            }
            return Ok(Holding::Nothing);
        } else if field.node.kind() != NodeKind::Text && !field.is_substantial() {
            return Ok(Holding::Nothing);
        }
        // Outside JSON, a word such as `2D` is never a board.
        let is_expected = slot.is_expected && (self.rules == Rules::Usual || field.node.is_list());
        let mut plan = classify::usual_bare(field, is_expected);
        if plan.is_none() && self.rules != Rules::Usual {
            plan = classify::inferred_bare(field, is_expected);
            if plan.is_none()
                && let Some((tuple, plan)) = classify::tuple(field)
            {
                return self.level(field, Some(&tuple), &plan, plan.read(self.source, None, context), slot, context);
            } else if plan.is_none() && self.document.look_alike.is_none() && leftovers::looks_like_level(field) {
                self.document.look_alike = Some(self.source.position(field.node.place));
            }
        }
        match plan {
            Some(plan) => self.level(field, None, &plan, plan.read(self.source, None, context), slot, context),
            None => Ok(Holding::Nothing),
        }
    }

    /// Enters a level that has been read, unless the rules of this search turn it down.
    fn level(
        &mut self,
        field: &Field<'t>,
        record: Option<&Record<'t>>,
        plan: &LevelPlan<'t>,
        body: Result<Body>,
        slot: Slot,
        context: &Context<'t>,
    ) -> Result<Holding> {
        let is_declared = self.source.file.declared.has_structure();
        if self.rules != Rules::Usual && !is_declared && !slot.is_item && body.as_ref().is_ok_and(is_featureless) {
            return Ok(Holding::Nothing);
        }
        let parts = plan.fields();
        // Variables that make one level have no brackets around them.
        let is_loose = record.is_some_and(Record::is_scope);
        let position = self.source.position(if is_loose { parts[0].1.node.place } else { field.node.place });
        if self.rules == Rules::Wary && !context.confirms(plan, body.as_ref().ok()) {
            self.document.look_alike.get_or_insert(position);
            return Ok(Holding::Nothing);
        }
        if let Some(guess) = plan.guess {
            self.document.guess(guess, position);
        }
        let name = if slot.is_item { None } else { label(&field.key) };
        let Some(record) = record else {
            let metadata = labels::inherit(Default::default(), &context.metadata);
            self.document.push(name, position, body.map(|body| Puzzle { metadata, body }))?;
            let parts = vec![(parts[0].0, String::new())];
            let path = Some(context.path.clone());
            self.document.explain(Account { path, parts, unread: Vec::new(), evidence: plan.evidence });
            return Ok(Holding::Level);
        };

        mark_as_read(record, plan);
        let body = body.and_then(|body| self.with_start(record, body));
        let mut metadata = labels::inherit(record.metadata(), &context.metadata);
        metadata.titles = own_fields::titles(record);
        metadata.title = metadata.title.or_else(|| metadata.titles.values().next().cloned());
        if self.rules != Rules::Usual && metadata.title.is_none() && !is_loose {
            metadata.title = title_by_words(record);
        }
        let own_id = record.id();
        let is_described = own_id.is_some() || metadata.title.is_some();
        let id = own_id.or(name).or_else(|| record.label(&["name"])).or_else(|| metadata.title.clone());
        let strangers = self.strangers(record, body.as_ref().ok(), context)?;
        let is_collection = leftovers::is_collection(record, plan, is_described, &strangers);
        if !is_loose && !is_collection && record.node.is_map() {
            metadata.fields = own_fields::values(record);
        }
        let (id, position) = match is_collection {
            true => (label(&words::subject(&parts[0].1.key)), self.source.position(parts[0].1.node.place)),
            false => (id, position),
        };
        self.document.push(id, position, body.map(|body| Puzzle { metadata, body }))?;
        self.document.explain(account(record, plan, context, is_loose || is_collection));
        self.document.is_list |= is_collection;
        self.leftovers.take(strangers, is_collection, &mut self.document);
        Ok(if is_collection { Holding::List } else { Holding::Level })
    }

    fn with_start(&self, record: &Record<'t>, body: Body) -> Result<Body> {
        let Some(field) = record.get(&["start"]).filter(|field| !field.is_read.get()) else { return Ok(body) };
        let body = start::add(body, field.label().as_deref());
        let body = body.map_err(|error| self.source.blame(field.node.place, error))?;
        if matches!(&body, Body::Nonogram(nonogram) if nonogram.start().is_some()) {
            record.mark(field);
        }
        Ok(body)
    }

    /// Once an item is a level, all are meant to be, and each that is not keeps its place as an error.
    fn list(&mut self, list: &Field<'t>, slot: Slot, outer: &Context<'t>) -> Result<Holding> {
        let (items, mut context) = (list.node.items(), outer.under("", "*"));
        // A list may be named for the variant of its puzzles.
        if list.is_named(&["diagonal", "jigsaw", "killer"]) {
            context.sudoku_rules.take_name(&list.key, list.node.place);
        }
        let is_expected = slot.is_expected && (slot.is_item || list.key.is_empty())
            || self.rules == Rules::Usual && (items.clone().any(is_board) || items.clone().all(is_progress));
        let slot = Slot { is_item: true, is_expected };
        let was_list = std::mem::replace(&mut self.document.is_list, true);
        let mut best = Holding::Nothing;
        let is_wanted = |index: usize, source| {
            outer.declared_step(source).is_none() || outer.leads_through(source, &(index + 1).to_string())
        };
        for (index, item) in items.clone().enumerate() {
            if !is_wanted(index, self.source) {
                continue;
            }
            let start = self.document.entries.len();
            let found = self.value(&Field::unnamed(self.source, item), slot, &context)?;
            if outer.declared_step(self.source).is_some() {
                // What the declared way leaves aside is not meant to be a level.
            } else if found == Holding::Nothing {
                self.barren_item(item, index, best, &context)?;
            } else if best == Holding::Nothing {
                let later = self.document.entries.split_off(start);
                for (index, earlier) in items.clone().take(index).enumerate() {
                    self.barren_item(earlier, index, found, &context)?;
                }
                self.document.entries.extend(later);
            }
            best = best.max(found);
        }
        self.document.is_list = was_list || best != Holding::Nothing;
        Ok(best.min(Holding::List))
    }

    /// An item in which nothing was found, among others that hold `others`.
    fn barren_item(&mut self, item: Node<'t>, index: usize, others: Holding, context: &Context<'t>) -> Result<()> {
        if others == Holding::Nothing {
            return Ok(());
        }
        let field = Field::unnamed(self.source, item);
        let mut found = self.second_look(&field, Slot { is_item: true, is_expected: true }, context)?;
        if others == Holding::Level {
            match found.entries.is_empty() {
                true => self.reject(&field, &format!("record {}", index + 1))?,
                false => self.document.push_entry(found.entries.remove(0))?,
            }
            found.look_alike = None;
        }
        self.leftovers.take(found, true, &mut self.document);
        Ok(())
    }

    /// Enters an error in the place of a level.
    fn reject(&mut self, field: &Field<'t>, subject: &str) -> Result<()> {
        let record = Record::new(self.source, field.node);
        let id = record.id().or_else(|| record.label(&["name", "title"]));
        let error = classify::sudoku_fault(&record).unwrap_or_else(|| {
            let error = match field.node.kind() {
                NodeKind::Code | NodeKind::Scope => Diagnostic::error(format!("{subject} is code, which is never run")),
                _ => Diagnostic::error(format!("{subject} holds no puzzle")).with_hint(
                    "expected a picture under `grid`, clues under `rows` and `columns`, a `problem` or a `progress`",
                ),
            };
            self.source.blame(field.node.place, error)
        });
        self.document.push(id, self.source.position(field.node.place), Err(error))
    }
}

/// Whether it is the blank or full board that a program starts from.
fn is_featureless(body: &Body) -> bool {
    match body {
        Body::Nonogram(nonogram) => {
            nonogram.picture().is_some_and(|it| it.cells().windows(2).all(|two| two[0] == two[1]))
        }
        Body::Sudoku(sudoku) => sudoku.givens().filled_cells().next().is_none() && sudoku.solution().is_none(),
        Body::Art(_) => false,
    }
}

fn title_by_words(record: &Record) -> Option<String> {
    let is_title = |field: &&Field| field.has_word(&["title", "name", "label"]) && !field.has_word(&["file", "class"]);
    let field = record.unread().filter(|field| field.node.kind() == NodeKind::Text).find(is_title)?;
    field.is_read.set(true);
    field.label()
}

fn mark_as_read(record: &Record, plan: &LevelPlan) {
    for (_, field) in plan.fields() {
        record.mark(field);
    }
    if let Parts::Nonogram(nonogram) = &plan.parts {
        let palette = classify::own_palette(record).filter(|_| nonogram.palette.is_some());
        let background = record.get(&["background", "backgroundcolor"]).cloned().or(record.declared(Role::Background));
        for field in palette.iter().chain(background.iter().filter(|_| nonogram.background.is_some())) {
            record.mark(field);
        }
        for &index in &nonogram.size.fields {
            record.mark(&record.fields[index]);
        }
    }
}

/// `is_alone` says that the other fields are not the level's own.
fn account(record: &Record, plan: &LevelPlan, context: &Context, is_alone: bool) -> Account {
    let mut parts: Vec<_> = plan.fields().into_iter().map(|(role, field)| (role, field.key.to_string())).collect();
    if let Parts::Nonogram(nonogram) = &plan.parts {
        parts.extend(nonogram.palette.iter().map(|palette| (Role::Palette, palette.key.to_string())));
    }
    let unread = if is_alone { Vec::new() } else { leftovers::unread_keys(record.unread()) };
    Account { path: Some(context.path.clone()), parts, unread, evidence: plan.evidence }
}
