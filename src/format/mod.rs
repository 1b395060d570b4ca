//! From the bytes of a file to its puzzles, and back. Readers never solve, and their diagnostics name no file.
//!
//! A file gets [one reader](readers). A structured [`syntax`] gives a tree, in which [`levels`] finds the puzzles. The
//! formats that are lines of text are in [`nonogram`] and [`sudoku`], and pictures are in [`art`].

pub mod art;
mod declaration;
mod document;
mod fields;
mod foreign;
pub mod keys;
mod levels;
mod nonogram;
mod note;
mod options;
mod read;
mod readers;
mod save;
mod source;
mod sudoku;
mod survey;
mod syntax;
mod template;
#[cfg(test)]
mod tests;
pub mod text;
mod write;

use declaration::{BitOrder, DeclaredVariant, KeyPath, Order, Stroke, ask, ask_order};
pub use declaration::{Declaration, DeclaredKind, quoted};
pub use document::{Account, Document, Entry, EntryReveal, indexes};
pub use keys::Role;
pub use levels::is_featureless;
pub use note::Note;
pub use options::{InputFormat, ReadOptions};
pub use read::{Reading, is_level_extension, is_other_binary, is_puzzle_extension, read};
pub use save::{SavedState, read_moves, read_saves};
pub use source::FileFacts;
use source::Source;
pub use survey::{Survey, Table, TableKey, survey};
use syntax::{Node, NodeKind};
pub use template::{Naming, Template};
pub use write::{OutputFormat, Writer, edit};

/// The JSON Schema of the plain form of levels, which is also the one that is written.
pub const LEVEL_SCHEMA: &str = include_str!("level.schema.json");
