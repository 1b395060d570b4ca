//! One tree for every structured syntax. A syntax says only how values are spelled, and knows nothing of puzzles.

pub mod code;
mod embedded;
pub mod godot;
pub mod json;
pub mod keyed;
pub mod markup;
mod node;
pub mod table;
pub mod toml;
mod tree;
mod unreal;
pub mod xml;
pub mod yaml;

use std::borrow::Cow;

use code::Dialect;
pub use node::{Node, NodeKind};
use tree::{Builder, Tree};

use super::Source;
use crate::base::Result;

/// A way to spell lists, maps and scalars.
pub struct Syntax {
    /// Makes the text fit to parse. Its lines keep their numbers.
    prepare: for<'a> fn(&Source<'a>) -> Result<Cow<'a, str>>,
    parse: for<'a> fn(&Source<'a>) -> Result<Tree<'a>>,
}

impl Syntax {
    const fn plain(parse: for<'a> fn(&Source<'a>) -> Result<Tree<'a>>) -> Self {
        Self { prepare: |source| Ok(Cow::Borrowed(source.text)), parse }
    }

    /// Parses a text, and calls `read` with its root and with the source that the places of its nodes lie in.
    pub fn with_root<T>(&self, source: &Source, read: impl FnOnce(&Source, Node) -> Result<T>) -> Result<T> {
        let text = (self.prepare)(source)?;
        let source = source.with_text(&text);
        let tree = (self.parse)(&source)?;
        let tree = embedded::open(&tree, &mut Builder::new(&source, "file"), 0)?.unwrap_or(tree);
        read(&source, tree.node())
    }
}

pub static JSON: Syntax = Syntax { prepare: json::prepare, parse: json::parse };
pub static XML: Syntax = Syntax { prepare: markup::prepare, parse: xml::parse };
pub static YAML: Syntax = Syntax { prepare: yaml::prepare, parse: yaml::parse };
pub static TOML: Syntax = Syntax::plain(toml::parse);
pub static GODOT: Syntax = Syntax::plain(godot::parse);
pub static KEYED: Syntax = Syntax::plain(keyed::parse);
pub static TABLE: Syntax = Syntax::plain(table::parse);
/// What a script prints of a list or a map, which is JSON but for its quotes and keywords.
pub static LITERAL: Syntax = Syntax::plain(code::parse_literals);
pub static JAVASCRIPT: Syntax =
    Syntax { prepare: code::scripts_of_page, parse: |it| code::parse(it, Dialect::JavaScript) };
pub static LUA: Syntax = Syntax::plain(|source| code::parse(source, Dialect::Lua));
pub static PYTHON: Syntax = Syntax::plain(|source| code::parse(source, Dialect::Python));
pub static C_FAMILY: Syntax = Syntax::plain(|source| code::parse(source, Dialect::CFamily));
