//! Finds the levels in a tree, whichever syntax it came from.
//!
//! The [`search`] goes down the tree, and has each value [`classify`]ed once. A value that is a level gets a
//! [`plan`], which [`nonogram`] or [`sudoku`] reads. Whatever lies beside a level gets a second look, so that it becomes
//! a level or a message too.

mod cell_records;
mod classify;
mod clues;
mod collection;
mod context;
mod field;
mod houses;
mod leftovers;
mod matrix;
mod named_cells;
mod nonogram;
mod notes;
mod outline;
mod own_fields;
mod palette;
mod plan;
mod record;
mod search;
mod size;
mod state;
mod sudoku;

pub use collection::{FILE_KEYS, WRAPPER_KEYS};
pub use field::{Field, is_board};
pub use outline::{Outline, outline};
pub use record::Record;
use search::{Rules, Search};
pub use state::{FieldState, StateRank, is_sudoku_state, read_state, state_rank};

use super::tree::Node;
use super::{Document, Source, digits, progress, sudoku_lines, table};
use crate::base::Result;

/// Reads the levels of a tree. Those with the usual keys are established if `is_established`, and all others are
/// tentative.
///
/// The strictest rules that find anything decide which entries there are and what they are called. So what looser
/// rules find beside them never shifts an id.
pub fn read(source: &Source, root: Node, is_established: bool) -> Result<Document> {
    let declared = source.file.declared;
    let passes: &[Rules] = match (declared.has_structure(), is_established, source.file.is_walked) {
        (true, ..) => &[Rules::Trusting],
        (false, true, true) => &[Rules::Usual, Rules::Wary],
        (false, true, false) => &[Rules::Usual, Rules::Wary, Rules::Trusting],
        (false, false, true) => &[Rules::Wary],
        (false, false, false) => &[Rules::Wary, Rules::Trusting],
    };
    let mut document = Document::default();
    for &rules in passes {
        document = Search::run(source, root, rules)?;
        if !document.entries.is_empty() {
            return Ok(document);
        }
    }
    match &declared.records {
        Some(path) if !root.is_empty() => {
            let error =
                source.error(root.place, format!("the file has nothing at the declared `records`, `{}`", path.0));
            Err(error.with_hint("`thumbgen inspect --no-config` shows the paths that it has"))
        }
        _ => Ok(document),
    }
}

/// Whether JSON that does not parse was meant to hold puzzles.
pub fn mentions_puzzles(text: &str) -> bool {
    const LONGEST_KEY: usize = 15;
    let keys = [classify::PICTURE_KEYS, classify::ROW_KEYS, classify::COLUMN_KEYS, sudoku_lines::PROBLEM_KEYS];
    text.split(['"', '\'']).any(|word| {
        let is_key = || keys.iter().any(|keys| table::is_named(word, keys)) || table::is_named(word, &["progress"]);
        word.len() <= LONGEST_KEY && is_key()
            || word.contains('|') && progress::resembles(word)
            || digits::resembles(word, digits::CELLS)
    })
}
