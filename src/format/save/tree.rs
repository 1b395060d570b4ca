//! A save game in a tree. Its damaged entries are told from its settings, so that none is passed over in silence.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Save, SavedState, saved, state};
use crate::base::{Diagnostic, Result};
use crate::format::levels::{Field, Record};
use crate::format::{Node, NodeKind, Role, Source, ask, keys, quoted};
use crate::puzzle::{Board, Cell, Progress};

const CROSS_WORDS: &[&str] = &["cross", "crosses", "crossed"];

pub fn read(source: &Source, root: Node) -> Result<Vec<Save>> {
    let (saves, has_unplayed, has_unknown) = Default::default();
    let mut search = SaveSearch { source, saves, has_unplayed, has_unknown };
    match &source.file.declared.records {
        Some(path) => search.declared(Field::unnamed(source, root), &Vec::from_iter(path.steps()), &mut 0),
        None => _ = search.value(&Field::unnamed(source, root), None, true),
    }
    let SaveSearch { mut saves, has_unplayed, has_unknown, .. } = search;
    // A backup lists the puzzles apart from the games that were played on them.
    let is_puzzle = |save: &Save| match &save.state {
        Ok(_) => save.name.is_some() && save.is_problem,
        Err(error) => error.message() == no_state().message(),
    };
    let played: HashSet<_> = saves.iter().filter(|save| !is_puzzle(save)).map(|save| save.name.clone()).collect();
    saves.retain(|save| !is_puzzle(save) || !played.contains(&save.name));
    if saves.is_empty() && (has_unknown || !has_unplayed) {
        return Err(source.error(root.place, "found no player's state in this save").with_hint(
            "expected progress strings or sudoku grids, under the names of their levels or under `progress`",
        ));
    }
    // If no record has the declared id, it is misspelt, and positions must not stand in for it.
    let are_unnamed = saves.iter().all(|save| save.name.is_none());
    if let Some(path) = source.file.declared.fields.get(&Role::Id).filter(|_| are_unnamed)
        && let Some(save) = saves.iter().find(|save| save.index.is_some())
    {
        return Err(Diagnostic::error(format!("no record has the declared id, `{}`", path.0)).at(save.position));
    }
    saved::settle_crosses(&mut saves);
    Ok(saves)
}

struct SaveSearch<'t> {
    source: &'t Source<'t>,
    saves: Vec<Save>,
    /// Whether a level is there that the player has not started, so that a save with no progress is still one.
    has_unplayed: bool,
    /// Whether something is there that is large enough for a state, but was not understood.
    has_unknown: bool,
}

impl<'t> SaveSearch<'t> {
    /// Follows the rest of the declared way to the records. `count` is how many have come before.
    fn declared(&mut self, field: Field<'t>, steps: &[&str], count: &mut usize) {
        let record = Record::new(self.source, field.node);
        let is_played = field.node.has_value() && !is_unplayed(field.node);
        self.has_unplayed |= !is_played;
        if let [step, rest @ ..] = steps {
            for inner in record.fields.into_iter().filter(|inner| keys::is_step(&inner.key, step)) {
                let inner = if field.node.is_list() { Field::unnamed(self.source, inner.node) } else { inner };
                self.declared(inner, rest, count);
            }
            return;
        }
        let found = match declared_state(&record) {
            _ if !is_played => None,
            Some(state) => Some(state),
            // The field may be set only once the player has made a move. If no record has it, it is misspelt.
            None if has_declared_state(self.source) => {
                self.has_unknown = true;
                None
            }
            None if field.node.is_map() => Some(record_state(&record).map_or(Err(no_state()), |(state, _)| state)),
            None => Some(read_or_refuse(&field, None)),
        };
        if let Some(state) = found {
            self.add(record.id(&field.key), field.node, state).index = Some(*count);
        }
        *count += 1;
    }

    /// Returns whether the value is itself a state, as opposed to holding some or none.
    /// `is_expected` says that its neighbours make even a short text, such as `2D`, a progress string.
    fn value(&mut self, field: &Field<'t>, name: Option<&str>, is_expected: bool) -> bool {
        const LONGEST_SETTING: usize = 64;
        if is_unplayed(field.node) {
            self.has_unplayed = true;
        } else if field.node.is_map() {
            return self.map(&Record::new(self.source, field.node), name);
        } else if let Some(state) = bare_state(field, is_expected).filter(|_| !has_declared_state(self.source)) {
            self.add(name.and_then(keys::label), field.node, state);
            return true;
        } else if field.node.is_list() {
            self.list(field.node, is_expected && name.is_none());
        } else {
            self.has_unknown |= field.node.place.len() > LONGEST_SETTING;
        }
        false
    }

    fn map(&mut self, record: &Record<'t>, name: Option<&str>) -> bool {
        let level = record.get(&["puzzle", "level"]).filter(|it| it.node.place.len() < 64 && it.sudoku().is_none());
        let own_name = || record.id(name.unwrap_or_default()).or_else(|| level?.label());
        let usual = || record_state(record).filter(|_| !has_declared_state(self.source));
        if let Some((state, is_problem)) = declared_state(record).map(|state| (state, false)).or_else(usual) {
            self.add(own_name(), record.node, state).is_problem = is_problem;
            return true;
        }
        let is_save = record.fields.iter().any(Field::is_board) || record.fields.iter().all(Field::is_progress);
        let (first, mut states, mut lists, mut others) = (self.saves.len(), Vec::new(), Vec::new(), Vec::new());
        for field in &record.fields {
            let start = self.saves.len();
            if self.value(field, Some(&field.key), is_save && !field.is_setting()) {
                states.push(field);
            } else if self.saves.len() > start {
                lists.push((field, start..self.saves.len()));
            } else if !field.is_setting() && !is_unplayed(field.node) {
                others.push(field);
            }
        }
        if let ([only], []) = (&states[..], &lists[..])
            && (only.is_named(Role::Levels.keys()) && only.node.is_container()
                || name.is_none() && record.get(Role::Id.keys()).is_some() && !only.is_board())
        {
            let save = &mut self.saves[first];
            let inner = save.name.take().filter(|inner| inner != only.key.trim());
            save.name = record.label(Role::Id).or(inner).or_else(own_name);
            return true;
        }
        // Lists side by side count their own positions, as those of levels do.
        for (field, range) in lists.iter().filter(|_| lists.len() > 1) {
            for (index, save) in self.saves[range.clone()].iter_mut().enumerate() {
                save.name.get_or_insert_with(|| format!("{}_{:03}", field.key, save.index.unwrap_or(index) + 1));
            }
        }
        if !states.is_empty() || record.fields.iter().any(|field| is_unplayed(field.node)) {
            for (field, error) in others.into_iter().filter_map(|field| Some((field, member_fault(field)?))) {
                self.add(keys::label(&field.key), field.node, Err(error));
            }
        }
        false
    }

    /// Once an item is a state, all are meant to be.
    fn list(&mut self, list: Node<'t>, is_expected: bool) {
        const LONGEST_SETTING: usize = 16;
        let is_expected = is_expected || list.items().any(|item| Field::unnamed(self.source, item).is_board());
        let (mut has_states, mut others) = (false, Vec::new());
        for (index, item) in list.items().enumerate().filter(|(_, item)| item.has_value()) {
            let start = self.saves.len();
            if self.value(&Field::unnamed(self.source, item), None, is_expected) {
                let save = &mut self.saves[start];
                (has_states, save.index) = (true, Some(index));
                if save.name.is_none()
                    && let Some(doubt) = unread_name(self.source, item, index)
                {
                    save.state = Err(doubt.at(save.position));
                }
            }
            if self.saves.len() == start && !is_unplayed(item) && (has_states || others.len() < LONGEST_SETTING) {
                others.push((index, item));
            }
        }
        self.has_unknown |= others.len() >= LONGEST_SETTING || others.iter().any(|(_, item)| item.is_container());
        if !has_states || others.is_empty() {
            return;
        }
        for (index, item) in others {
            let record = Record::new(self.source, item);
            let error = self.source.error(item.place, format!("record {} holds no player's state", index + 1));
            self.add(record.id(""), item, Err(error)).index = Some(index);
        }
        let start = self.source.position(list.place);
        let first = self.saves.iter().rposition(|save| save.position < start).map_or(0, |last| last + 1);
        self.saves[first..].sort_by_key(|save| save.position);
    }

    fn add(&mut self, name: Option<String>, node: Node, state: Result<SavedState>) -> &mut Save {
        let position = self.source.position(node.place);
        let state = state.map_err(|error| error.at(position));
        self.saves.push_mut(Save { name, index: None, position, state, is_problem: false })
    }
}

/// A record without a name goes by its `index`. This asks instead if it has a field that may name another level.
fn unread_name(source: &Source, record: Node, index: usize) -> Option<Diagnostic> {
    let names_another = |(key, value): &(Cow<str>, Node)| {
        let is_count = keys::has(key, &["number", "num", "no"]);
        let is_name = is_count || keys::has(key, &["index", "idx"]) || keys::is_named(key, &["stage"]);
        let is_about_level = keys::words(key).count() == 1 || Role::Levels.is_in(key);
        let position = (index + usize::from(is_count)).to_string();
        is_name && is_about_level && value.text().is_some_and(|text| text != position && text.len() < 32)
    };
    let is_declared = source.file.declared.id.is_some() || source.file.declared.fields.contains_key(&Role::Id);
    let (key, _) = record.members().find(names_another).filter(|_| !is_declared)?;
    Some(ask(format!("`{key}` may say which level this save is of"), [format!("fields.id = {}", quoted(&key))]))
}

/// Adds the crosses that a record keeps apart from its filled cells.
fn with_crosses(mut state: SavedState, own: &Field, record: &Record) -> Result<SavedState> {
    let is_crosses = |field: &&Field| {
        let has_cells = field.node.items().any(|item| !item.is_empty()) || field.is_board();
        // Players cross out clues too.
        let is_other = keys::has(&field.key, keys::CLUE_WORDS)
            || keys::has(&field.key, &["row", "col", "column", "color", "colour"]);
        field.index != own.index && keys::has(&field.key, CROSS_WORDS) && has_cells && !is_other
    };
    let (Some(field), Progress::Nonogram(board)) = (record.fields.iter().find(is_crosses), &mut state.progress) else {
        return Ok(state);
    };
    let crosses = match read_or_refuse(field, Some(record)).map(|crosses| crosses.progress) {
        Ok(Progress::Nonogram(it)) if (it.width(), it.height()) == (board.width(), board.height()) => it,
        _ => return Err(record.source.error(field.node.place, "these crosses are no grid of the board's size")),
    };
    let cell = |(&own, &cross)| if own == Cell::Empty && cross != Cell::Empty { Cell::Crossed } else { own };
    *board = Board::new(board.width(), board.cells().iter().zip(crosses.cells()).map(cell).collect())?;
    Ok(state)
}

/// A table that is also for levels names the state as their picture.
const DECLARED_STATES: [Role; 2] = [Role::Progress, Role::Picture];

fn has_declared_state(source: &Source) -> bool {
    DECLARED_STATES.iter().any(|role| source.file.declared.fields.contains_key(role))
}

fn declared_state(record: &Record) -> Option<Result<SavedState>> {
    let role = DECLARED_STATES.into_iter().find(|role| record.source.file.declared.fields.contains_key(role))?;
    Some(read_or_refuse(&record.declared(role).filter(|field| !field.node.is_empty())?, Some(record)))
}

fn read_or_refuse<'t>(field: &Field<'t>, record: Option<&Record<'t>>) -> Result<SavedState> {
    state::read(field, record).unwrap_or_else(|| Err(unknown_cells(field)))
}

fn unknown_cells(field: &Field) -> Diagnostic {
    let error = field.source.error(field.node.place, "these cells are neither a board nor a sudoku");
    error.with_hint("`symbols` in a [[read]] table can say which are empty, filled and crossed")
}

/// The state in a record, and whether that is only the puzzle's own grid. `None` if the map is no such record.
fn record_state(record: &Record) -> Option<(Result<SavedState>, bool)> {
    let has_own_key = record.get(Role::Id.keys()).or(record.get(&["progress", "solution"])).is_some();
    let is_named_state = |field: &Field| (field.is_board() || state::is_sudoku(field)) && field.role().is_none();
    let boards = record.fields.iter().filter(|field| field.is_board()).count();
    // A level may be called `board` or `picture`, and is then one among others.
    if !has_own_key && (boards > 1 || record.fields.iter().any(is_named_state)) {
        return None;
    }
    // A plain grid may be of any moment, and some games fill in the problem as the player goes.
    let roles = [Role::Progress, Role::Picture, Role::Grid, Role::Problem, Role::Solution];
    let is_other = |field: &&Field| field.word != "progress" && !keys::has(&field.key, CROSS_WORDS);
    let with = |role| record.fields.iter().filter(move |field| field.role() == Some(role)).filter(is_other);
    let mut states = record.all(&["progress"]).chain(roles.into_iter().flat_map(with)).filter_map(|field| {
        let is_setting = field.word != "progress" && field.is_progress() && field.node.place.len() <= 6
            || field.node.text().is_some_and(|text| is_fraction(&text));
        let damage = || field.text_fault().filter(|_| field.role() == Some(Role::Progress)).map(Err);
        Some((field, state::read(field, Some(record)).filter(|_| !is_setting).or_else(damage)?))
    });
    let (field, state) = states.next()?;
    if !matches!(field.role(), Some(Role::Problem | Role::Solution)) {
        return Some((state.and_then(|state| with_crosses(state, field, record)), false));
    }
    // Beside the puzzle, a grid under any other key is the player's.
    let others = record.fields.iter().filter(|other| other.index != field.index && other.role() != Some(Role::Notes));
    if let Some(state) = others.clone().filter(|it| it.role().is_none()).find_map(|other| bare_state(other, false)) {
        return Some((state, false));
    }
    let has_more = states.next().is_some() || others.clone().any(|it| it.node.is_container() && !it.node.is_empty());
    Some((if has_more || field.role() == Some(Role::Solution) { Err(no_state()) } else { state }, true))
}

fn bare_state(field: &Field, is_expected: bool) -> Option<Result<SavedState>> {
    const LEAST_SIDE: usize = 4;
    let is_state = match field.node.text() {
        Some(_) => field.is_board() || is_expected && field.is_progress() || state::is_sudoku(field),
        None if field.sudoku().is_some() || field.node.items().next().is_some_and(Node::is_map) => true,
        None => field.matrix().is_some_and(|it| it.least_side() >= if is_expected { 2 } else { LEAST_SIDE }),
    };
    if is_state { state::read(field, None) } else { field.text_fault().filter(|_| is_expected).map(Err) }
}

pub fn no_state() -> Diagnostic {
    Diagnostic::error("this is a puzzle, not a player's progress")
        .with_hint("a save has its state under a key such as `progress`, `current` or `playerGrid`")
}

/// Whether a value is the progress of a level that the player has not started, which leaves nothing to draw.
fn is_unplayed(node: Node) -> bool {
    let is_none = |value: Node| value.kind() == NodeKind::Null || value.kind() == NodeKind::Text && value.is_empty();
    node.is_empty() || node.members().any(|(key, value)| key.eq_ignore_ascii_case("progress") && is_none(value))
}

/// The fault of a member that holds no progress, beside others that do. `None` if it is rather a setting.
fn member_fault(field: &Field) -> Option<Diagnostic> {
    let has_rows = field.node.items().any(|row| row.items().nth(2).is_some());
    let has_cells = field.node.members().any(|(key, value)| {
        key.eq_ignore_ascii_case("progress")
            && (value.is_container() || value.string().is_some_and(|text| is_cells(&text)))
    });
    if has_rows || has_cells {
        return Some(unknown_cells(field));
    }
    field.text_fault()
}

/// Whether a text is meant as a board's cells, as a word, a score and a fraction are not.
fn is_cells(text: &str) -> bool {
    const LEAST_CELLS: usize = 6;
    text.len() >= LEAST_CELLS && !is_fraction(text) && text.chars().all(|c| "012#._xX,;: ".contains(c))
}

fn is_fraction(text: &str) -> bool {
    text.starts_with("0.") && text.parse::<f32>().is_ok()
}
