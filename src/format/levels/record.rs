//! The fields of a map, which remember whether they have been read.

use super::field::Field;
use crate::format::{Node, NodeKind, Role, Source, keys};
use crate::puzzle::Metadata;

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
        let mut fields = Vec::from_iter(fields);
        for (index, field) in fields.iter_mut().enumerate() {
            field.index = index;
        }
        Self { fields, ..*self }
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
