//! One tree for every structured syntax. A syntax says only how values are spelled, and knows nothing of puzzles.

mod builder;
mod code;
mod godot;
mod json;
mod keyed;
mod node;
mod packed;
mod plist;
mod table;
mod toml;
mod xml;
mod yaml;

use std::borrow::Cow;

use builder::Tree;
use code::Dialect;
pub use node::{Node, NodeKind};
pub use packed::unpack;

use super::{InputFormat, Source};
use crate::base::{Diagnostic, Result};

/// A way to spell lists, maps and scalars.
pub struct Syntax {
    pub format: InputFormat,
    /// For people.
    pub name: &'static str,
    /// The extensions that suggest it.
    pub extensions: &'static [&'static str],
    /// Whether a text starts as this syntax does.
    resembles: fn(&Source) -> bool,
    /// Makes the text fit to parse. Its lines keep their numbers.
    prepare: for<'a> fn(&Source<'a>) -> Result<Cow<'a, str>>,
    parse: for<'a> fn(&Source<'a>) -> Result<Tree<'a>>,
}

impl Syntax {
    /// Parses a text, and calls `read` with its root and with the source that the places of its nodes lie in.
    pub fn with_root<T>(&self, source: &Source, read: impl FnOnce(&Source, Node) -> Result<T>) -> Result<T> {
        let text = (self.prepare)(source)?;
        let source = source.with_text(&text);
        let tree = (self.parse)(&source)?;
        read(&source, tree.node())
    }

    /// What is wrong with a text in this syntax.
    pub fn fault(&self, source: &Source) -> Option<Diagnostic> {
        self.with_root(source, |_, _| Ok(())).err()
    }

    /// Any text may be a table, if the user has declared fields in it.
    pub fn may_be_that_of(&self, source: &Source) -> bool {
        (self.resembles)(source) || self.format == InputFormat::Table && source.file.declared.has_structure()
    }
}

fn unchanged<'a>(source: &Source<'a>) -> Result<Cow<'a, str>> {
    Ok(Cow::Borrowed(source.text))
}

pub static JSON: Syntax = Syntax {
    format: InputFormat::Json,
    name: "JSON",
    extensions: &["json", "jsonl", "ndjson"],
    resembles: json::resembles,
    prepare: json::prepare,
    parse: json::parse,
};

pub static XML: Syntax = Syntax {
    format: InputFormat::Xml,
    name: "XML",
    extensions: &["plist"],
    resembles: xml::resembles,
    prepare: super::xml::prepare,
    parse: xml::parse,
};

pub static YAML: Syntax = Syntax {
    format: InputFormat::Yaml,
    name: "YAML",
    extensions: &["yaml", "yml", "asset", "prefab", "unity"],
    resembles: yaml::resembles,
    prepare: unchanged,
    parse: yaml::parse,
};

pub static TOML: Syntax = Syntax {
    format: InputFormat::Toml,
    name: "TOML",
    extensions: &["toml"],
    resembles: toml::resembles,
    prepare: unchanged,
    parse: toml::parse,
};

pub static GODOT: Syntax = Syntax {
    format: InputFormat::Godot,
    name: "a Godot resource",
    extensions: &["tres", "tscn"],
    resembles: godot::resembles,
    prepare: unchanged,
    parse: godot::parse,
};

pub static JAVASCRIPT: Syntax = Syntax {
    format: InputFormat::Js,
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "json5", "html", "htm", "vue", "svelte"],
    resembles: |source| code::starts_with_word(source, &["const", "let", "var", "export", "module"]),
    prepare: code::scripts_of_page,
    parse: |source| code::parse(source, Dialect::JavaScript),
};

pub static LUA: Syntax = Syntax {
    format: InputFormat::Lua,
    name: "Lua",
    extensions: &["lua", "luau"],
    resembles: |source| code::starts_with_word(source, &["local", "return"]),
    prepare: unchanged,
    parse: |source| code::parse(source, Dialect::Lua),
};

pub static PYTHON: Syntax = Syntax {
    format: InputFormat::Python,
    name: "Python or GDScript",
    extensions: &["py", "pyw", "gd"],
    resembles: code::starts_with_literal,
    prepare: unchanged,
    parse: |source| code::parse(source, Dialect::Python),
};

pub static C_FAMILY: Syntax = Syntax {
    format: InputFormat::C,
    name: "source code of the C family",
    extensions: &["c", "h", "cc", "cpp", "hpp", "cs", "java", "kt", "swift", "dart", "go"],
    resembles: |_| false,
    prepare: unchanged,
    parse: |source| code::parse(source, Dialect::CFamily),
};

/// What a script prints of a list or a map, which is JSON but for its quotes and keywords.
pub static LITERAL: Syntax = Syntax {
    format: InputFormat::Json,
    name: "a data literal",
    extensions: &[],
    resembles: |source| source.text.trim_start().starts_with(['[', '{', '(']),
    prepare: unchanged,
    parse: code::parse_literals,
};

pub static KEYED: Syntax = Syntax {
    format: InputFormat::Keys,
    name: "lines of keys and values",
    extensions: &[],
    resembles: keyed::resembles,
    prepare: unchanged,
    parse: keyed::parse,
};

pub static TABLE: Syntax = Syntax {
    format: InputFormat::Table,
    name: "a table",
    extensions: &[],
    resembles: table::resembles,
    prepare: unchanged,
    parse: table::parse,
};

/// In the order in which they are tried on a text whose extension suggests none. The strictest come first.
pub static SYNTAXES: &[&Syntax] =
    &[&JSON, &XML, &GODOT, &LITERAL, &TOML, &JAVASCRIPT, &LUA, &PYTHON, &C_FAMILY, &YAML, &KEYED, &TABLE];
