//! What `thumbgen init` does for each engine. A hook sees a folder's listing and returns steps; it reads no disk.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Helper;

/// How an engine's projects are recognised and tied to `thumbgen pack`.
pub struct Hook {
    /// Whether a project of this engine has its root in the folder that holds these files and folders.
    pub detect: fn(names: &[String]) -> Evidence,
    /// Where a new project keeps its puzzles. Like all paths here, it is relative to the project and has `/`.
    pub puzzles: &'static str,
    /// Where the pack goes in a folder that holds these: the usual place, and one for a game that has taken that.
    pub outputs: fn(names: &[String], is_split: bool) -> [&'static str; 2],
    /// The file that lists a project's libraries, and from its text how much of the helper goes to which folder.
    pub helper: Option<(&'static str, HelperFor)>,
    pub steps: fn(&Project) -> Vec<Step>,
}

type HelperFor = fn(&str) -> (Helper, Option<&'static str>);

/// How surely a folder is an engine's project.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    /// It is a project of an engine that has no hook.
    Faint,
    /// It has a file that a project of any kind may keep for its tools.
    Weak,
    Strong,
}

impl Evidence {
    pub(super) fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::None }
    }
}

/// The folder that `init` works in.
pub struct Project<'a> {
    /// Its files and folders, sorted.
    pub names: &'a [String],
    /// Where its pack goes: the hook's default, unless a `thumbgen.toml` is there and says otherwise.
    pub output: &'a str,
    pub namespace: &'a str,
    pub helper: Helper,
    /// Where the helper goes, unless that is the pack.
    pub helper_folder: Option<&'a str>,
    /// False if the levels are the game's own files, elsewhere than in the hook's folder for puzzles.
    pub uses_puzzle_folder: bool,
}

pub enum Step {
    /// Write a file, unless there is one.
    Create { path: String, content: String },
    /// Add to a file of the user's. If it is missing or `edit` finds that unsafe, `by_hand` is left to do.
    Insert { path: String, edit: Box<dyn Fn(&str) -> Edit>, by_hand: String },
    /// Warn of what `check` finds in a file of the user's, if it is there.
    Check { path: &'static str, check: fn(&str) -> Option<String> },
    /// Something that is left for the user to do.
    Tell(String),
}

impl Step {
    pub fn create(path: impl Into<String>, content: impl Into<String>) -> Self {
        Self::Create { path: path.into(), content: content.into() }
    }

    /// Adds a member to a JSON file. `keys` lead to it, as in `["scripts", "thumbgen"]`.
    pub(super) fn insert_json(path: &str, keys: &'static [&'static str], value: Value) -> Self {
        let verb = if value.is_array() { "starts with" } else { "includes" };
        let by_hand = format!("in {path}, make sure that `{}` {verb} {value}", keys.join("."));
        Self::Insert { path: path.into(), edit: Box::new(move |json| insert_member(json, keys, &value)), by_hand }
    }

    pub fn tell(text: impl Into<String>) -> Self {
        Self::Tell(text.into())
    }
}

/// What came of trying to add something to a file.
#[derive(Debug, PartialEq, Eq)]
pub enum Edit {
    /// The whole new text.
    Inserted(String),
    AlreadyThere,
    /// The file is not understood, or holds something else in that place.
    Unsafe,
}

/// Adds one member to a user's JSON file, in the file's own layout, and keeps every other byte.
///
/// Sets the member that `keys` lead to, adding the objects on the way. An array there is made to start with the
/// value's items, unless it has them, or runs thumbgen in some other way.
pub(super) fn insert_member(text: &str, keys: &[&str], value: &Value) -> Edit {
    let Ok(mut node) = serde_json::from_str::<&RawValue>(crate::format::text::without_mark(text)) else {
        return Edit::Unsafe;
    };
    for (depth, &key) in keys.iter().enumerate() {
        let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(node.get()) else { return Edit::Unsafe };
        let Some(&member) = members.get(key) else {
            let nested = keys[depth..].iter().rev().fold(value.clone(), |inner, &key| json!({ key: inner }));
            return Edit::Inserted(append(text, node.get(), depth, &nested));
        };
        node = member;
    }
    match (serde_json::from_str::<Value>(node.get()), value) {
        (Ok(Value::Array(present)), Value::Array(wanted)) => {
            if wanted.iter().all(|item| present.contains(item)) {
                Edit::AlreadyThere
            } else if node.get().contains("thumbgen") {
                Edit::Unsafe
            } else if present.is_empty() {
                Edit::Inserted(append(text, node.get(), keys.len(), value))
            } else {
                Edit::Inserted(prepend(text, node.get(), wanted))
            }
        }
        (Ok(present), _) if present == *value => Edit::AlreadyThere,
        _ => Edit::Unsafe,
    }
}

/// Adds items at the start of an `array` that is a slice of `text`, each with the space that its first item has.
fn prepend(text: &str, array: &str, items: &[Value]) -> String {
    let (before, after) = text.split_at(array.as_ptr().addr() - text.as_ptr().addr() + 1);
    let space = &after[..after.len() - after.trim_start().len()];
    let items: String = items.iter().map(|item| format!("{space}{item},")).collect();
    format!("{before}{items}{after}")
}

/// Adds the contents of `more` to `container`, an object or array that is a slice of `text` and `depth` levels down.
fn append(text: &str, container: &str, depth: usize, more: &Value) -> String {
    let kept = container[..container.len() - 1].trim_end();
    let (before, after) = text.split_at(container.as_ptr().addr() - text.as_ptr().addr() + kept.len());
    let comma = if kept.len() > 1 { "," } else { "" };
    let line_break = format!("{}\n", if text.contains("\r\n") { "\r" } else { "" });
    let unit = text.lines().map(|line| &line[..line.len() - line.trim_start().len()]).find(|indent| !indent.is_empty());

    let mut pretty = Vec::new();
    let formatter = PrettyFormatter::with_indent(unit.unwrap_or("  ").as_bytes());
    more.serialize(&mut Serializer::with_formatter(&mut pretty, formatter)).expect("a Vec takes any JSON value");
    let inside = String::from_utf8_lossy(&pretty[1..pretty.len() - 1]);
    let inside = if container[kept.len()..].contains('\n') { inside.trim_end() } else { &inside };
    let inside = inside.replace('\n', &(line_break + &unit.unwrap_or("  ").repeat(depth)));
    format!("{before}{comma}{inside}{after}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_is_the_files_own_and_new_items_go_first() {
        for (before, value, after) in [
            (
                "\u{feff}{\r\n\t\"z\": 1.50\r\n}",
                json!("x"),
                "\u{feff}{\r\n\t\"z\": 1.50,\r\n\t\"a\": {\r\n\t\t\"b\": \"x\"\r\n\t}\r\n}",
            ),
            ("{\n  \"a\": {}\n}\n", json!(1), "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"),
            (r#"{"a":{"}":"{"}}"#, json!(1), "{\"a\":{\"}\":\"{\",\n    \"b\": 1\n  }}"),
            (
                "{\n \"a\": {\n  \"b\": [\n   1\n  ]\n }\n}",
                json!([2, 3]),
                "{\n \"a\": {\n  \"b\": [\n   2,\n   3,\n   1\n  ]\n }\n}",
            ),
        ] {
            assert_eq!(insert_member(before, &["a", "b"], &value), Edit::Inserted(after.into()));
            assert_eq!(insert_member(after, &["a", "b"], &value), Edit::AlreadyThere);
        }
    }

    #[test]
    fn anything_else_is_left_alone() {
        for text in ["", "[]", "{\"a\": 1}", "{\"a\": {\"b\": \"mine\"}}", "{\"a\": {},}", "// note\n{}"] {
            assert_eq!(insert_member(text, &["a", "b"], &json!("x")), Edit::Unsafe, "{text}");
        }
        assert_eq!(insert_member(r#"{"a": ["thumbgen pack"]}"#, &["a"], &json!(["x"])), Edit::Unsafe);
    }
}
