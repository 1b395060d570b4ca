//! What a record holds for the game and not for thumbgen: its other fields, and its title in several languages.

use std::collections::BTreeMap;

use serde_json::Value;

use super::field::Field;
use super::record::{NESTED_METADATA_KEYS, Record};
use crate::format::{Node, NodeKind, Role, keys};
use crate::puzzle::Metadata;

/// The fields that nothing was read from. One that is code has no value, and is left out.
pub fn values(record: &Record) -> BTreeMap<String, Value> {
    let mut members: Vec<_> = record.unread().map(|field| (field.key.clone(), field.node)).collect();
    if let Some(nested) = record.get(NESTED_METADATA_KEYS).filter(|field| field.is_read.get()) {
        members.extend(nested.node.members().filter(|(key, _)| !keys::is_label_key(key)));
    }
    // Of two fields with one key, the first counts.
    let own =
        members.into_iter().rev().filter(|(key, node)| is_own_key(key) && (is_set(*node) || !keys::is_label_key(key)));
    own.filter_map(|(key, node)| Some((key.into_owned(), value_of(node)?))).collect()
}

fn is_set(node: Node) -> bool {
    node.kind() != NodeKind::Null && !node.is_empty()
}

/// The keys of the fields that hold anything.
pub fn unread_keys<'r, 't: 'r>(fields: impl Iterator<Item = &'r Field<'t>>) -> Vec<String> {
    fields.filter(|field| is_own_key(&field.key) && is_set(field.node)).map(|field| field.key.to_string()).collect()
}

/// False for the keys that Unity and Godot give every object.
fn is_own_key(key: &str) -> bool {
    const UNITY_STARTS: &[&str] =
        &["ObjectHide", "Corresponding", "Prefab", "GameObject", "Enabled", "Editor", "Script"];
    let is_unitys = key.strip_prefix("m_").is_some_and(|rest| UNITY_STARTS.iter().any(|start| rest.starts_with(start)));
    !is_unitys && !matches!(key, "" | "script" | "$schema")
}

/// What a record and the collections around it say of its level.
pub fn metadata(record: &Record, collection: &Metadata) -> Metadata {
    let (metadata, titles) = (keys::inherit(record.metadata(), collection), titles(record).unwrap_or_default());
    Metadata { title: metadata.title.or_else(|| titles.values().next().cloned()), titles, ..metadata }
}

/// The text under a key such as `displayName`.
pub fn worded_title(record: &Record) -> Option<String> {
    let mut texts = record.unread().filter(|field| field.node.kind() == NodeKind::Text);
    record.read_label(texts.find(|it| Role::Title.is_in(&it.key) && !keys::has(&it.key, &["file", "class"]))?)
}

/// The title in each language, if it is a map such as `{"en": "Cat", "pt-BR": "Gato"}`.
fn titles(record: &Record) -> Option<BTreeMap<String, String>> {
    let field = record.declared(Role::Title).or_else(|| record.get(Role::Title.keys()).cloned())?;
    let mut titles = BTreeMap::new();
    for (language, node) in field.node.members() {
        let text = node.text().filter(|_| is_language(&language))?;
        titles.extend(keys::label(&text).map(|title| (language.into_owned(), title)));
    }
    Some(titles).filter(|titles| !titles.is_empty()).inspect(|_| record.mark(&field))
}

fn is_language(key: &str) -> bool {
    let language = key.split(['-', '_']).next().unwrap_or_default();
    (2..=3).contains(&language.len()) && language.bytes().all(|letter| letter.is_ascii_alphabetic())
}

fn value_of(node: Node) -> Option<Value> {
    Some(match node.kind() {
        _ if let Some(text) = node.embedding() => text.into(),
        NodeKind::Null => Value::Null,
        NodeKind::Flag(flag) => flag.into(),
        NodeKind::Number => number(&node.text()?),
        NodeKind::Text => node.string()?.into(),
        NodeKind::List => Value::Array(node.items().map(value_of).collect::<Option<_>>()?),
        NodeKind::Map | NodeKind::Scope => {
            let members = node.members().map(|(key, value)| Some((key.into_owned(), value_of(value)?)));
            Value::Object(members.collect::<Option<_>>()?)
        }
        NodeKind::Code => return None,
    })
}

/// A number that JSON cannot spell, or that would lose digits, becomes a text.
fn number(text: &str) -> Value {
    let is_whole = text.trim_start_matches('-').bytes().all(|digit| digit.is_ascii_digit());
    match text.parse::<serde_json::Number>() {
        Ok(number) if !(is_whole && number.is_f64()) => number.into(),
        _ => text.into(),
    }
}
