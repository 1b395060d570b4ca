//! The catalogue's file, as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use crate::project::config::{self};
use crate::puzzle::Difficulty;

/// The chapters of a game, and what it says of its levels
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
#[schemars(title = "thumbgen catalogue")]
pub struct CatalogFile {
    /// The languages that every title should have, the main one first [default: all that occur, with en first]
    pub languages: Vec<String>,
    /// The hardest grade that a level may have, unless thumbgen.toml sets one
    #[schemars(skip_serializing)]
    pub max_difficulty: Option<Difficulty>,
    /// The chapters, in order
    pub chapter: Vec<ChapterTable>,
    /// A table for any level, under its id
    #[schemars(with = "BTreeMap<String, LevelTable>")]
    pub level: BTreeMap<Spanned<String>, LevelTable>,
    /// What `sheet` prints in place of its own words and of difficulty labels, such as Answers = { de = "Lösungen" }
    pub words: BTreeMap<String, Text>,
}

/// A chapter. Any other key is the game's own, and is passed on to the manifest
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct ChapterTable {
    /// What the game knows it by
    #[schemars(with = "String")]
    pub(super) id: Spanned<String>,
    /// Its title [default: its id]
    pub title: Option<Text>,
    /// Ids and wildcards, in order. `*` stays within a folder, and `**` does not
    #[schemars(with = "Vec<String>")]
    pub(super) levels: Vec<Spanned<String>>,
    /// Its wildcards take only the levels of this grade
    pub(super) grade: Option<Difficulty>,
    /// Its wildcards take only the levels that have this label as their `difficulty`
    pub(super) with_difficulty: Option<String>,
    /// How its levels are sorted [default: listed]
    pub(super) order: Option<Order>,
    /// The label of all its levels
    pub difficulty: Option<String>,
    /// The hardest grade that its levels may have
    pub max_difficulty: Option<Difficulty>,
    #[serde(flatten)]
    pub own: OwnFields,
}

/// A level. Any other key is the game's own, and is passed on to the manifest
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct LevelTable {
    /// Its title
    #[schemars(with = "Option<Text>")]
    pub(super) title: Option<Spanned<Text>>,
    /// Who made it
    pub(super) author: Option<String>,
    /// Its copyright notice
    pub(super) copyright: Option<String>,
    /// Its licence
    pub(super) license: Option<String>,
    /// Its label, in place of its chapter's and its file's
    pub difficulty: Option<String>,
    /// The hardest grade that it may have, in place of the limit for all
    pub max_difficulty: Option<Difficulty>,
    /// The cells of a nonogram that the player is given, as a progress string
    #[schemars(with = "Option<String>")]
    pub(super) start: Option<Spanned<String>>,
    #[serde(flatten)]
    pub(super) own: OwnFields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As in `levels`, and within a wildcard by file name
    Listed,
    /// The quickest first
    Effort,
}

/// One text for all languages, or a table with one for each
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a text, or a table of texts such as { en = \"Cat\", de = \"Katze\" }")]
pub enum Text {
    Plain(String),
    Translated(BTreeMap<String, String>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct OwnFields(#[schemars(with = "BTreeMap<String, Value>")] toml::Table);

impl ChapterTable {
    pub(super) const KEYS: &[&str] =
        &["title", "levels", "grade", "with-difficulty", "order", "difficulty", "max-difficulty"];
    pub(super) const LONGEST_ID: usize = 200;

    pub fn id(&self) -> &str {
        self.id.get_ref()
    }

    /// Its label for one of its levels, unless that level's `table` has one.
    pub fn label_for(&self, table: Option<&LevelTable>) -> Option<&str> {
        self.difficulty.as_deref().filter(|_| table.is_none_or(|table| table.difficulty.is_none()))
    }
}

impl LevelTable {
    pub(super) const KEYS: &[&str] =
        &["title", "author", "copyright", "license", "difficulty", "max-difficulty", "start"];

    /// Whether its title is meant to be the same in every language.
    pub fn has_plain_title(&self) -> bool {
        self.title.as_ref().is_some_and(|title| matches!(title.get_ref(), Text::Plain(_)))
    }
}

impl OwnFields {
    pub fn values(&self) -> impl Iterator<Item = (String, Value)> {
        self.0.iter().map(|(key, value)| (key.clone(), json(value)))
    }

    /// Each key that is a slip of the finger away from one of `known`, with that one.
    pub(super) fn slips<'a>(&'a self, known: &'a [&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
        // Games have `stars` and a `border`, which are one letter from `start` and `order`.
        const WORDS: [&str; 5] = ["stars", "star", "border", "tile", "level"];
        let is_slip = |key: &str, meant: &str| {
            let key = key.to_lowercase();
            strsim::osa_distance(&key, meant) <= 1 && !WORDS.contains(&&*key)
        };
        self.0.keys().filter_map(move |key| Some((key.as_str(), *known.iter().find(|meant| is_slip(key, meant))?)))
    }
}

/// JSON has no dates and no infinities, so those become their TOML text.
fn json(value: &toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.as_str().into(),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) if number.is_finite() => (*number).into(),
        toml::Value::Boolean(truth) => (*truth).into(),
        toml::Value::Array(items) => items.iter().map(json).collect(),
        toml::Value::Table(table) => table.iter().map(|(key, value)| (key.clone(), json(value))).collect(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Float(_) => value.to_string().into(),
    }
}

/// The JSON Schema of the file, for editors.
pub fn schema() -> String {
    config::schema_of::<CatalogFile>("The file that `catalog` names in thumbgen.toml")
}
