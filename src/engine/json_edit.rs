//! Adds one member to a user's JSON file, in the file's own layout, and keeps every other byte.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// What came of trying to add something to a file.
#[derive(Debug, PartialEq, Eq)]
pub enum Edit {
    /// The whole new text.
    Inserted(String),
    AlreadyThere,
    /// The file is not understood, or holds something else in that place.
    Unsafe,
}

/// Sets the member that `keys` lead to, adding the objects on the way. An array there is made to start with the
/// value's items, unless it has them, or runs thumbgen in some other way.
pub fn insert(text: &str, keys: &[&str], value: &Value) -> Edit {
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

    fn inserted(text: &str, value: Value) -> String {
        match insert(text, &["a", "b"], &value) {
            Edit::Inserted(edited) => {
                assert_eq!(insert(&edited, &["a", "b"], &value), Edit::AlreadyThere);
                edited
            }
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_layout_is_the_files_own() {
        assert_eq!(
            inserted("\u{feff}{\r\n\t\"z\": 1.50\r\n}", json!("x")),
            "\u{feff}{\r\n\t\"z\": 1.50,\r\n\t\"a\": {\r\n\t\t\"b\": \"x\"\r\n\t}\r\n}"
        );
        assert_eq!(inserted("{\n  \"a\": {}\n}\n", json!(1)), "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n");
        assert_eq!(inserted(r#"{"a":{"}":"{"}}"#, json!(1)), "{\"a\":{\"}\":\"{\",\n    \"b\": 1\n  }}");
    }

    #[test]
    fn new_items_go_first() {
        assert_eq!(
            inserted("{\n \"a\": {\n  \"b\": [\n   1\n  ]\n }\n}", json!([2, 3])),
            "{\n \"a\": {\n  \"b\": [\n   2,\n   3,\n   1\n  ]\n }\n}"
        );
        assert_eq!(insert(r#"{"a": ["thumbgen pack"]}"#, &["a"], &json!(["x"])), Edit::Unsafe);
    }

    #[test]
    fn anything_else_is_left_alone() {
        for text in ["", "[]", "{\"a\": 1}", "{\"a\": {\"b\": \"mine\"}}", "{\"a\": {},}", "// note\n{}"] {
            assert_eq!(insert(text, &["a", "b"], &json!("x")), Edit::Unsafe, "{text}");
        }
    }
}
