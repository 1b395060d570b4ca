//! Edits the YAML that Unity writes. Lines nest by their indentation and are otherwise kept as they are, which no
//! YAML library does: they all reformat, and read a GUID such as `123e45...` as a number.

use std::fmt::Display;

use crate::base::limits::MAX_DEPTH;
use crate::base::{Diagnostic, Result};

const DASH: &str = "- ";

/// A line with the lines below it. The dash of a list item is a node of its own, over the item's members.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    indent: usize,
    is_item: bool,
    text: String,
    pub children: Vec<Node>,
}

impl Node {
    /// A root over the unindented lines.
    pub fn parse(text: &str) -> Result<Self> {
        let mut root = Self::default();
        for (index, line) in crate::format::text::without_mark(text).lines().enumerate() {
            let refuse = |message: &str| Diagnostic::error(message).in_line(index + 1, line, 0..line.len());
            if line.starts_with("<<<<<<<") {
                return Err(refuse("this .meta file has an unresolved merge conflict"));
            }
            let text = line.trim_start_matches(' ');
            let indent = line.len() - text.len();
            let line = |indent, text: &str| Self { indent, text: text.into(), ..Self::default() };
            let node = match text.strip_prefix(DASH) {
                Some(first) => Self { is_item: true, children: vec![line(indent + 2, first)], ..line(indent, DASH) },
                None => line(indent, text),
            };
            let mut parent = &mut root;
            let mut depth = 0;
            while parent.children.last().is_some_and(|last| last.holds(&node)) {
                parent = parent.children.last_mut().expect("it was just looked at");
                depth += 1;
            }
            if depth > MAX_DEPTH {
                return Err(refuse(&format!("the nesting is past the limit of {MAX_DEPTH} levels")));
            }
            parent.children.push(node);
        }
        Ok(root)
    }

    /// Whether a later line lies below this one. A list is not indented from its key, and a blank line ends nothing.
    fn holds(&self, line: &Self) -> bool {
        let level = |node: &Self| node.indent + usize::from(node.is_item);
        !self.text.is_empty() && (line.text.is_empty() || level(line) > level(self))
    }

    pub fn to_text(&self, line_end: &str) -> String {
        let mut text = String::new();
        self.write_children(&mut text, line_end);
        text
    }

    fn write_children(&self, out: &mut String, line_end: &str) {
        for (index, child) in self.children.iter().enumerate() {
            if index > 0 || !self.is_item {
                out.extend(std::iter::repeat_n(' ', child.indent));
            }
            out.push_str(&child.text);
            if !child.is_item {
                out.push_str(line_end);
            }
            child.write_children(out, line_end);
        }
    }

    /// Whether its children are members with keys, as opposed to the items of a list or the lines of a long value.
    pub fn is_mapping(&self) -> bool {
        (self.is_item || self.value().is_empty())
            && !self.children.is_empty()
            && self.children.iter().all(|child| !child.key().is_empty())
    }

    /// Whether the two differ in nothing but white space.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.text.trim() == other.text.trim()
            && self.children.len() == other.children.len()
            && self.children.iter().zip(&other.children).all(|(own, other)| own.says_the_same_as(other))
    }

    pub fn key(&self) -> &str {
        self.text.split_once(':').map_or("", |(key, _)| key)
    }

    /// What follows the key on its line.
    pub fn value(&self) -> &str {
        self.text.split_once(':').map_or("", |(_, value)| value.trim())
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key() == key)
    }

    /// The children of the member that `keys` lead to. There are none if it is missing.
    pub fn children_at(&self, keys: &[&str]) -> &[Self] {
        keys.iter().try_fold(self, |node, key| node.get(key)).map_or(&[], |node| &node.children)
    }

    /// The member `key`, which is added if it is missing.
    pub fn member(&mut self, key: &str) -> &mut Self {
        let index = self.children.iter().position(|child| child.key() == key).unwrap_or_else(|| {
            self.add_lines(&format!("{key}:"));
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        let (member, value) = (self.member(key), value.to_string());
        if member.value() != value {
            member.text = format!("{key}: {value}");
            member.children.clear();
        }
    }

    /// Adds members or list items, given as unindented YAML of thumbgen's own.
    pub fn add_lines(&mut self, yaml: &str) {
        let indent = if self.text.is_empty() || yaml.starts_with(DASH) { self.indent } else { self.indent + 2 };
        if matches!(self.value(), "[]" | "{}") {
            self.text = format!("{}:", self.key());
        }
        let mut lines = Self::parse(yaml).expect("thumbgen's own YAML is shallow");
        lines.shift(indent);
        self.children.append(&mut lines.children);
    }

    fn shift(&mut self, columns: usize) {
        self.indent += columns;
        for child in &mut self.children {
            child.shift(columns);
        }
    }
}

/// A scalar that reads as `text`, never as a number or a boolean. Like Unity, it escapes all but ASCII.
pub fn quote(text: &str) -> String {
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    // None of YAML's special words has an underscore.
    if text.starts_with(|first: char| first.is_ascii_alphabetic()) && text.contains('_') && text.chars().all(is_word) {
        return text.into();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match u32::from(character) {
            _ if is_word(character) => quoted.push(character),
            code @ ..=0xffff => quoted += &format!("\\u{code:04X}"),
            code => quoted += &format!("\\U{code:08X}"),
        }
    }
    quoted + "\""
}

/// The text of a scalar. It knows the escapes that an asset's name can need.
pub fn unquote(scalar: &str) -> String {
    let inside = |quote| scalar.strip_prefix(quote)?.strip_suffix(quote);
    let Some(escaped) = inside('"') else { return inside('\'').unwrap_or(scalar).into() };
    let mut parts = escaped.split('\\');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let Some((code, rest)) = split_escape(part) else { return scalar.into() };
        match char::from_u32(code) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            // Half of a surrogate pair.
            None => units.push(code as u16),
        }
        units.extend(rest.encode_utf16());
    }
    String::from_utf16_lossy(&units)
}

/// The code that a text starts with, as in `u00E9`, and the rest of the text.
fn split_escape(text: &str) -> Option<(u32, &str)> {
    let digits = match text.chars().next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => return None,
    };
    let (code, rest) = text[1..].split_at_checked(digits)?;
    Some((u32::from_str_radix(code, 16).ok()?, rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn names_stay_text() {
        for (name, scalar) in [
            ("cat_cells", "cat_cells"),
            ("1_000", "\"1_000\""),
            ("no", "\"no\""),
            ("é토𠀀_1", r#""\u00E9\uD1A0\U00020000_1""#),
            ("a: \"b\n", r#""a\u003A\u0020\u0022b\u000A""#),
        ] {
            assert_eq!(quote(name), scalar);
            assert_eq!(unquote(scalar), name);
        }
        assert_eq!(unquote(r#""\xE9\uD840\uDC00""#), "é𠀀");
        assert_eq!(unquote("'007'"), "007");
    }

    #[test]
    fn deep_nesting_is_refused() {
        let text: String = (0..100).map(|depth| format!("{}a:\n", " ".repeat(depth))).collect();
        assert!(Node::parse(&text).unwrap_err().message().contains("limit of 64 levels"));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_lines_are_kept(text in "( {0,5}(- ){0,2}[ab:\"' -]{0,4}\n){0,12}") {
            prop_assert_eq!(Node::parse(&text).unwrap().to_text("\n"), text);
        }
    }
}
