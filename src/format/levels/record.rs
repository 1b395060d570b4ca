//! The fields of a map, which remember whether they have been read.

use super::field::Field;
use crate::format::syntax::{Node, NodeKind};
use crate::format::{Role, Source, keys};
use crate::puzzle::Metadata;

pub const NESTED_METADATA_KEYS: &[&str] = &["metadata", "meta", "info"];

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
        let mut steps = self.source.file.declared.fields.get(&role)?.steps();
        let Some(first) = steps.next() else { return Some(Field::unnamed(self.source, self.node)) };
        let mut field = self.fields.iter().find(|field| is_step(&field.key, first))?.clone();
        for step in steps {
            let item = || field.node.items().nth(step.parse::<usize>().ok()?.checked_sub(1)?);
            let member = field.node.members().find(|(key, _)| is_step(key, step)).map(|(_, value)| value);
            field = field.inner(step, member.or_else(item)?);
        }
        (field.node.kind() != NodeKind::Null).then_some(field)
    }

    /// Notes that a field, or a value within it, has been read.
    pub fn mark(&self, field: &Field) {
        if let Some(own) = self.fields.get(field.index) {
            own.is_read.set(true);
        }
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

/// Whether a key is the one that a step of a declared path names.
pub fn is_step(key: &str, step: &str) -> bool {
    step == "*" || key == step || !key.is_empty() && keys::key(key) == keys::key(step)
}
