//! From the bytes of a file to its puzzles. Readers never solve, and their diagnostics name no file.

mod account;
mod art;
#[cfg(feature = "import")]
pub mod artwork;
mod aseprite;
mod candidates;
mod cells;
mod clue_lines;
mod clue_text;
mod declaration;
mod detect;
mod digits;
mod document;
mod draft;
pub mod edit;
mod enlarged;
mod foreign;
mod framed_grid;
mod labels;
mod levels;
mod mk;
mod moves;
mod nin;
mod nine_rows;
mod non;
mod numerals;
mod olsak;
mod options;
mod pattern;
mod png_chunks;
mod png_note;
mod png_palette;
mod program_text;
mod progress;
mod read;
mod readers;
mod saves;
mod share;
mod source;
mod start;
mod sudoku_grid;
mod sudoku_lines;
mod sudoku_rows;
mod sudoku_rules;
mod survey;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod text_grid;
mod tree;
mod words;
mod write;
mod xml;

pub use account::{Account, Evidence, Guess};
pub use art::read_pixels;
pub use aseprite::EXTENSIONS as SPRITE_EXTENSIONS;
pub use declaration::{Declaration, DeclaredKind, Role};
pub use document::{Document, Entry, Reading};
pub use moves::read_moves;
pub use options::{InputFormat, ReadOptions};
pub use png_note::PngNote;
pub use read::{Extension, Glance, classify_extension, find_damage, glance, read, why_unclaimed};
pub use saves::{SaveFile, read_saves};
use share::Share;
pub use source::FileFacts;
use source::Source;
pub use survey::{quoted, survey};
pub use text::decode_text;
pub use words::names_levels;
pub use write::{Database, Loss, OutputFormat, Writer};

/// Whether `word` is among `words`, ignoring case.
fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|candidate| word.eq_ignore_ascii_case(candidate))
}
