//! From the bytes of a file to its puzzles, and back. Readers never solve, and their diagnostics name no file.
//!
//! A file gets [one reader](readers). A structured [`syntax`] gives a tree, in which [`levels`] finds the puzzles. The
//! formats that are lines of text are in [`nonogram`] and [`sudoku`], and pictures are in [`art`].

pub mod art;
mod declaration;
mod document;
mod fields;
mod foreign;
mod keys;
mod levels;
mod nonogram;
mod options;
mod read;
mod readers;
mod save;
mod source;
mod sudoku;
mod survey;
mod syntax;
#[cfg(test)]
mod tests;
pub mod text;
mod write;

pub use declaration::{Declaration, DeclaredKind, quoted};
pub use document::{Account, Document, Entry};
pub use keys::Role;
pub use options::{InputFormat, ReadOptions};
pub use read::{Reading, is_level_extension, is_other_binary, read};
pub use save::{read_moves, read_saves};
pub use source::FileFacts;
use source::Source;
pub use survey::survey;
pub use write::{OutputFormat, Writer, edit};
