//! What a record holds for the game and not for thumbgen: its other fields, and its title in several languages.

use std::collections::BTreeMap;

use serde_json::Value;

use super::field::Field;
use super::record::{NESTED_METADATA_KEYS, Record};
use crate::format::Role;
use crate::format::keys::{self, label};
use crate::format::syntax::{Node, NodeKind};

/// The fields that nothing was read from. One that is code has no value, and is left out.
pub fn values(record: &Record) -> BTreeMap<String, Value> {
    let mut members: Vec<_> = record.unread().map(|field| (field.key.clone(), field.node)).collect();
    if let Some(nested) = record.get(NESTED_METADATA_KEYS).filter(|field| field.is_read.get()) {
        members.extend(nested.node.members().filter(|(key, _)| !keys::is_label_key(key)));
    }
    let mut values = BTreeMap::new();
    for (key, node) in members {
        if is_own_key(&key)
            && let Some(value) = value_of(node)
        {
            values.entry(key.into_owned()).or_insert(value);
        }
    }
    values
}

/// The keys of the fields that hold anything.
pub fn unread_keys<'r, 't: 'r>(fields: impl Iterator<Item = &'r Field<'t>>) -> Vec<String> {
    let is_set = |field: &&Field| field.node.kind() != NodeKind::Null && !field.node.is_empty();
    fields.filter(|field| is_own_key(&field.key)).filter(is_set).map(|field| field.key.to_string()).collect()
}

/// False for the keys that Unity and Godot give every object.
fn is_own_key(key: &str) -> bool {
    const UNITY_STARTS: &[&str] =
        &["ObjectHide", "Corresponding", "Prefab", "GameObject", "Enabled", "Editor", "Script"];
    let is_unitys = key.strip_prefix("m_").is_some_and(|rest| UNITY_STARTS.iter().any(|start| rest.starts_with(start)));
    !is_unitys && !matches!(key, "" | "script" | "$schema")
}

/// The title in each language, if it is a map such as `{"en": "Cat", "pt-BR": "Gato"}`.
pub fn titles(record: &Record) -> BTreeMap<String, String> {
    let Some(field) = record.declared(Role::Title).or_else(|| record.get(Role::Title.keys()).cloned()) else {
        return BTreeMap::new();
    };
    let mut titles = BTreeMap::new();
    for (language, node) in field.node.members() {
        match node.text() {
            Some(text) if is_language(&language) => titles.extend(label(&text).map(|it| (language.into_owned(), it))),
            _ => return BTreeMap::new(),
        }
    }
    if !titles.is_empty() {
        record.mark(&field);
    }
    titles
}

fn is_language(key: &str) -> bool {
    let language = key.split(['-', '_']).next().unwrap_or_default();
    (2..=3).contains(&language.len()) && language.bytes().all(|letter| letter.is_ascii_alphabetic())
}

fn value_of(node: Node) -> Option<Value> {
    Some(match node.kind() {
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
