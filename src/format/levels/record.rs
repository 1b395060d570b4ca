//! A record and its fields, which remember whether they have been read.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::matrix::Matrix;
use super::sudoku;
use crate::base::{Diagnostic, Result};
use crate::format::nonogram::progress;
use crate::format::sudoku::digits;
use crate::format::{Node, NodeKind, Role, Source, keys};
use crate::puzzle::{Metadata, SudokuGrid, progress_string};

pub const NESTED_METADATA_KEYS: &[&str] = &["metadata", "meta", "info"];

/// The index of a field that is the record itself, or a run of its items.
const WHOLE_RECORD: usize = usize::MAX;

#[derive(Clone)]
pub struct Record<'t> {
    pub source: &'t Source<'t>,
    pub node: Node<'t>,
    pub fields: Vec<Field<'t>>,
}

impl<'t> Record<'t> {
    /// The members of a map, or the items of a list under their positions from 1.
    pub fn new(source: &'t Source<'t>, node: Node<'t>) -> Self {
        let items = node.items().zip(1usize..).map(|(item, number)| (number.to_string().into(), item));
        let field = |(index, (key, value))| Field::new(source, key, value, index);
        Self { source, node, fields: node.members().chain(items).enumerate().map(field).collect() }
    }

    /// Some of its fields as a record of their own.
    pub fn subset(&self, fields: impl IntoIterator<Item = Field<'t>>) -> Self {
        let fields = fields.into_iter().enumerate().map(|(index, field)| Field { index, ..field });
        Self { fields: fields.collect(), ..*self }
    }

    /// The members or items of one of its fields, under their paths.
    pub fn within(&self, field: &Field<'t>) -> Self {
        let fields = Self::new(self.source, field.node).fields.into_iter().map(|it| field.inner(&it.key, it.node));
        Self { source: self.source, node: field.node, fields: fields.collect() }
    }

    pub fn is_scope(&self) -> bool {
        self.node.kind() == NodeKind::Scope
    }

    /// The fields, other than null, under any of `keys`, in the order of the keys. See [`keys::is_named`].
    pub fn all<'r>(&'r self, keys: &[&str]) -> impl Iterator<Item = &'r Field<'t>> + Clone {
        let fields = keys.iter().flat_map(|&key| self.fields.iter().filter(move |field| field.word == key));
        fields.filter(|field| field.node.kind() != NodeKind::Null)
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Field<'t>> {
        self.all(keys).next()
    }

    /// The field that the user has given a role.
    pub fn declared(&self, role: Role) -> Option<Field<'t>> {
        let path = &*self.source.file.declared.fields.get(&role)?.0;
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        let is_key = !matches!(first, "" | "*") && !first.ends_with('-');
        let field = match self.fields.iter().find(|field| is_key && keys::is_step(&field.key, first)) {
            Some(field) if rest.is_empty() => field.clone(),
            Some(field) => field.inner(rest, field.node.follow(rest)?),
            None if is_key => return None,
            None => Field::new(self.source, path.into(), self.node.follow(path)?, WHOLE_RECORD),
        };
        field.node.has_value().then_some(field)
    }

    /// Whether the user has given a field a role that is not the puzzle itself, so that it cannot be taken for that.
    pub fn is_set_aside(&self, field: &Field) -> bool {
        let roles = [Role::Start, Role::Reveal, Role::Progress, Role::Notes, Role::Regions, Role::Palette];
        let mut paths = roles.iter().filter_map(|role| self.source.file.declared.fields.get(role));
        paths.any(|path| keys::is_step(&field.key, &path.0))
    }

    /// Notes that a field, or a value within it, has been read.
    pub fn mark(&self, field: &Field) {
        let own = self.fields.iter().filter(|_| field.index == WHOLE_RECORD).chain(self.fields.get(field.index));
        own.for_each(|own| own.is_read.set(true));
    }

    pub fn unread(&self) -> impl Iterator<Item = &Field<'t>> + Clone {
        self.fields.iter().filter(|field| !field.is_read.get())
    }

    /// The text of a field, which then counts as read.
    pub fn read_label(&self, field: &Field) -> Option<String> {
        field.label().inspect(|_| self.mark(field))
    }

    /// The text for a role: under its declared key, else under a usual one, here or in a map such as `metadata`.
    pub fn label(&self, role: Role) -> Option<String> {
        let is_label = |field: &&Field| field.node.text().is_none_or(|text| keys::is_label(&field.word, &text));
        let usual = |record: &Self| record.all(role.keys()).filter(is_label).find_map(|field| self.read_label(field));
        match self.declared(role) {
            Some(field) => self.read_label(&field),
            None if role == Role::Id => usual(self).filter(|_| !self.is_scope()),
            None => usual(self).or_else(|| usual(&self.within(self.get(NESTED_METADATA_KEYS)?))),
        }
    }

    /// The id of the record's entry. `key` is the record's own key in the map around it, or is empty.
    pub fn id(&self, key: &str) -> Option<String> {
        let name = || self.read_label(self.get(&["name"])?);
        self.label(Role::Id).or_else(|| keys::label(key)).or_else(name).or_else(|| self.label(Role::Title))
    }

    pub fn metadata(&self) -> Metadata {
        keys::metadata(|role| self.label(role))
    }

    /// Whether the record has an id or a title, and so describes one thing.
    pub fn is_described(&self) -> bool {
        !self.is_scope() && self.get(Role::Id.keys()).or(self.get(Role::Title.keys())).is_some()
    }
}

/// A value with its key, and what its shape allows it to be. Each shape is worked out once.
#[derive(Clone)]
pub struct Field<'t> {
    pub source: &'t Source<'t>,
    /// Empty if the value has no name.
    pub key: Cow<'t, str>,
    /// The key as it is compared: in lower case, without separators.
    pub word: Cow<'t, str>,
    pub node: Node<'t>,
    /// The position in the record of this field, or of the field that contains it.
    pub index: usize,
    pub is_read: Cell<bool>,
    role: OnceCell<Option<Role>>,
    sudoku: OnceCell<Option<Result<SudokuGrid>>>,
    matrix: OnceCell<Option<Rc<Matrix<'t>>>>,
}

impl<'t> Field<'t> {
    pub fn new(source: &'t Source<'t>, key: Cow<'t, str>, node: Node<'t>, index: usize) -> Self {
        let word = if key.bytes().all(|byte| byte.is_ascii_lowercase()) { key.clone() } else { keys::key(&key).into() };
        let (is_read, role, sudoku, matrix) = Default::default();
        Self { source, key, word, node, index, is_read, role, sudoku, matrix }
    }

    pub fn unnamed(source: &'t Source<'t>, node: Node<'t>) -> Self {
        Self::new(source, "".into(), node, 0)
    }

    /// A value inside this one. Its key is the path to it.
    pub fn inner(&self, key: &str, node: Node<'t>) -> Self {
        let inner = Self::new(self.source, key.to_owned().into(), node, self.index);
        Self { key: format!("{}.{key}", self.key).into(), ..inner }
    }

    pub fn is_named(&self, keys: &[&str]) -> bool {
        keys.contains(&&*self.word)
    }

    /// Which grid of a level its key names. `None` if the key is rather a level's own name.
    pub fn role(&self) -> Option<Role> {
        *self.role.get_or_init(|| Role::of_grid(&self.key).or(self.is_named(&["grid"]).then_some(Role::Grid)))
    }

    /// The field as text. For a map, such as a difficulty with its scores, the value of its `name` key or the like.
    pub fn label(&self) -> Option<String> {
        let named = ["tier", "name", "label", "level", "en"].into_iter().filter_map(|key| self.node.get(&[key]));
        named.chain([self.node]).find_map(|value| keys::label(&value.text()?))
    }

    /// The digits or their fault, if the value is meant as a sudoku.
    pub fn sudoku(&self) -> Option<&Result<SudokuGrid>> {
        let is_other = || self.is_named(Role::Regions.keys()) || self.is_board();
        self.sudoku.get_or_init(|| if is_other() { None } else { sudoku::recognise(self.source, self.node) }).as_ref()
    }

    pub fn matrix(&self) -> Option<&Matrix<'t>> {
        self.matrix.get_or_init(|| Matrix::of(self.node, &self.source.file.declared.symbols).map(Rc::new)).as_deref()
    }

    /// See [`Matrix::is_drawing`].
    pub fn is_drawing(&self, side: usize) -> bool {
        self.matrix().is_some_and(|matrix| matrix.is_drawing(side)) && !self.is_board()
    }

    /// Whether the value is meant as a progress string.
    pub fn is_progress(&self) -> bool {
        let is_drawn = || self.matrix().is_some_and(|matrix| matrix.drawn == matrix.count);
        self.node.string().is_some_and(|text| progress::resembles(&text)) && !is_drawn()
    }

    /// Whether the value is a progress string beyond doubt.
    pub fn is_board(&self) -> bool {
        self.node.string().is_some_and(|text| text.contains('|')) && self.is_progress()
    }

    /// Whether the value could hold a level. A small number or a short word cannot.
    pub fn is_substantial(&self) -> bool {
        const LEAST_BYTES: usize = 5;
        match self.node.kind() {
            NodeKind::Null | NodeKind::Flag(_) | NodeKind::Code => false,
            _ => (self.node.is_container() || self.node.place.len() >= LEAST_BYTES) && !self.node.is_empty(),
        }
    }

    /// Whether the key names a setting of the whole file, such as its version, and so no level or save.
    pub fn is_setting(&self) -> bool {
        const KEYS: &[&str] = &["schema", "description", "comment", "meta", "metadata", "settings", "player", "date"];
        const ENDINGS: &[&str] = &["version", "name", "hash", "checksum", "token", "seed", "time", "timestamp", "edat"];
        self.is_named(KEYS)
            || keys::is_label_key(&self.key) && !self.is_named(&["level", "key"])
            || ["Id", "ID", "_id", "uuid", "guid"].iter().any(|ending| self.key.ends_with(ending))
            || ENDINGS.iter().any(|ending| self.word.ends_with(ending))
    }

    /// The fault of a text that is meant as a board or a grid. Boards have bars or mix letters with digits, and grids
    /// are long. Words, numbers, versions and dates are settings.
    pub fn text_fault(&self) -> Option<Diagnostic> {
        const SHORTEST_GRID: usize = 30;
        let text = self.node.string().filter(|_| !self.is_setting())?;
        let is_mixed = text.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && text.bytes().filter(u8::is_ascii_alphabetic).count() > 1
            && 3 * text.bytes().filter(u8::is_ascii_digit).count() >= text.len();
        let error = if digits::resembles_large(&text) || digits::resembles(&text, SHORTEST_GRID) {
            digits::parse(&text).err().unwrap_or_else(|| Diagnostic::error("the sudoku has too few digits"))
        } else if text.contains('|') || is_mixed {
            progress_string::decode(&text).err()?.error
        } else {
            return None;
        };
        Some(self.source.blame(self.node.place, error))
    }
}
