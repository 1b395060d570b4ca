//! The records that come from a game's catalogue, and from its levels' own fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A chapter's fields in a pack's manifest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ChapterRecord {
    /// As in the catalogue.
    pub id: String,
    /// In the pack's main language.
    pub title: String,
    /// As in the catalogue, or empty.
    pub difficulty: String,
    /// How many levels it has.
    pub count: u32,
    /// In a split pack, the manifest that has them.
    pub file: String,
}

/// What a translation or a field belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    #[default]
    Level,
    Chapter,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TranslationRecord {
    pub kind: Owner,
    pub id: String,
    pub language: String,
    pub title: String,
}

/// One of the game's own fields. Its value is always a text, since JsonUtility needs one type for a key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FieldRecord {
    pub kind: Owner,
    pub id: String,
    pub key: String,
    pub r#type: FieldType,
    pub value: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FieldType {
    #[default]
    Text,
    Number,
    Boolean,
    /// A list, a map or null.
    Json,
}

impl TranslationRecord {
    /// An empty title is one that has yet to be translated.
    pub fn all(kind: Owner, id: &str, titles: &BTreeMap<String, String>) -> impl Iterator<Item = Self> {
        let titles = titles.iter().filter(|(_, title)| !title.is_empty());
        titles.map(move |(language, title)| Self {
            kind,
            id: id.into(),
            language: language.clone(),
            title: title.clone(),
        })
    }
}

impl FieldRecord {
    /// The fields that are for the game. Comments are for its makers, and stay out of what players can read.
    pub fn all(kind: Owner, id: &str, fields: impl IntoIterator<Item = (String, Value)>) -> impl Iterator<Item = Self> {
        let published = fields.into_iter().filter(|(key, _)| !is_comment(key));
        published.map(move |(key, value)| Self::new(kind, id, key, &without_comments(value)))
    }

    fn new(kind: Owner, id: &str, key: String, value: &Value) -> Self {
        let (r#type, value) = match value {
            Value::String(text) => (FieldType::Text, text.clone()),
            Value::Number(_) => (FieldType::Number, value.to_string()),
            Value::Bool(_) => (FieldType::Boolean, value.to_string()),
            Value::Null | Value::Array(_) | Value::Object(_) => (FieldType::Json, value.to_string()),
        };
        Self { kind, id: id.into(), key, r#type, value }
    }

    /// The value that it was made from.
    pub fn to_value(&self) -> Value {
        match serde_json::from_str(&self.value) {
            Ok(value) if self.r#type != FieldType::Text => value,
            _ => self.value.as_str().into(),
        }
    }
}

/// The ways in which people write comments in JSON, which has none: `//`, `_comment2`, `$comment`, `$schema`.
fn is_comment(key: &str) -> bool {
    let word = key.trim_start_matches(['_', '$']).to_ascii_lowercase();
    key.starts_with("//") || key == "$schema" || word.starts_with("comment") && word.len() < key.len()
}

fn without_comments(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_comments).collect(),
        Value::Object(members) => {
            let published = members.into_iter().filter(|(key, _)| !is_comment(key));
            published.map(|(key, value)| (key, without_comments(value))).collect()
        }
        other => other,
    }
}
