//! The fields of a map, which remember whether they have been read.

use super::field::Field;
use crate::format::declaration::KeyPath;
use crate::format::labels::{self, ID_KEYS};
use crate::format::tree::{Node, NodeKind};
use crate::format::{Role, Source, table};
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
        let fields = node.members().chain(items).enumerate();
        Self {
            source,
            node,
            fields: fields.map(|(index, (key, value))| Field::new(source, key, value, index)).collect(),
        }
    }

    /// Some of its fields as a record of their own.
    pub fn subset(&self, fields: impl IntoIterator<Item = Field<'t>>) -> Self {
        let mut fields: Vec<_> = fields.into_iter().collect();
        for (index, field) in fields.iter_mut().enumerate() {
            field.index = index;
        }
        Self { source: self.source, node: self.node, fields }
    }

    /// The members of the map in one of its fields, under their paths.
    pub fn within(&self, field: &Field<'t>) -> Self {
        let fields = field.node.members().map(|(key, value)| field.inner(&key, value)).collect();
        Self { source: self.source, node: field.node, fields }
    }

    pub fn is_scope(&self) -> bool {
        self.node.kind() == NodeKind::Scope
    }

    /// The fields, other than null, under any of `keys`, in the order of the keys. See [`table::is_named`].
    pub fn all<'r>(&'r self, keys: &[&str]) -> impl Iterator<Item = &'r Field<'t>> + Clone {
        let fields = keys.iter().flat_map(|&key| self.fields.iter().filter(move |field| field.word == key));
        fields.filter(|field| field.node.kind() != NodeKind::Null)
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Field<'t>> {
        self.all(keys).next()
    }

    pub fn has(&self, keys: &[&str]) -> bool {
        self.get(keys).is_some()
    }

    /// The field at a path that the user gave.
    pub fn at(&self, path: &KeyPath) -> Option<Field<'t>> {
        let mut steps = path.steps();
        let Some(first) = steps.next() else { return Some(Field::unnamed(self.source, self.node)) };
        let mut field = self.fields.iter().find(|field| is_step(&field.key, first))?.clone();
        for step in steps {
            let item = || field.node.items().nth(step.parse::<usize>().ok()?.checked_sub(1)?);
            let member = field.node.members().find(|(key, _)| is_step(key, step)).map(|(_, value)| value);
            field = field.inner(step, member.or_else(item)?);
        }
        (field.node.kind() != NodeKind::Null).then_some(field)
    }

    /// The field that the user has given a role.
    pub fn declared(&self, role: Role) -> Option<Field<'t>> {
        self.at(self.source.file.declared.fields.get(&role)?)
    }

    /// Notes that a field, or a value within it, has been read.
    pub fn mark(&self, field: &Field) {
        if let Some(own) = self.fields.get(field.index) {
            own.is_read.set(true);
            own.is_label.set(false);
        }
    }

    pub fn unread(&self) -> impl Iterator<Item = &Field<'t>> + Clone {
        self.fields.iter().filter(|field| !field.is_read.get())
    }

    /// The first text under any of `keys`, which then counts as read.
    pub fn label(&self, keys: &[&str]) -> Option<String> {
        self.all(keys).find_map(|field| self.read_label(field))
    }

    fn read_label(&self, field: &Field) -> Option<String> {
        let text = field.label()?;
        if let Some(own) = self.fields.get(field.index) {
            own.is_label.set(own.is_label.get() || !own.is_read.replace(true));
        }
        Some(text)
    }

    pub fn declared_label(&self, role: Role) -> Option<String> {
        self.read_label(&self.declared(role)?)
    }

    pub fn id(&self) -> Option<String> {
        match self.declared_label(Role::Id) {
            None if !self.is_scope() => self.label(ID_KEYS),
            declared => declared,
        }
    }

    pub fn metadata(&self) -> Metadata {
        let nested = self.get(NESTED_METADATA_KEYS).map(|field| self.within(field));
        let nested_label = |keys| nested.as_ref()?.all(keys).find_map(|field| self.read_label(field));
        let usual = labels::metadata(|keys| self.label(keys).or_else(|| nested_label(keys)));
        Metadata {
            title: self.declared_label(Role::Title).or(usual.title),
            author: self.declared_label(Role::Author).or(usual.author),
            copyright: self.declared_label(Role::Copyright).or(usual.copyright),
            license: self.declared_label(Role::License).or(usual.license),
            difficulty: self.declared_label(Role::Difficulty).or(usual.difficulty),
            ..Metadata::default()
        }
    }
}

/// Whether a key is the one that a step of a declared path names.
pub fn is_step(key: &str, step: &str) -> bool {
    step == "*" || key == step || !key.is_empty() && table::key(key) == table::key(step)
}
