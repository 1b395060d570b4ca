//! A key of a table that is offered to the user.

use std::collections::BTreeSet;

use crate::format::nonogram::cells::CellToken;
use crate::format::{keys, quoted};

/// One line of a table, or several that go together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableKey {
    pub line: String,
    /// Why the user has to confirm it, unless the file does.
    pub doubt: Option<String>,
}

impl TableKey {
    pub fn sure(line: impl Into<String>) -> Self {
        Self { line: line.into(), doubt: None }
    }

    pub(super) fn doubtful(line: impl Into<String>, doubt: impl Into<String>) -> Self {
        Self { line: line.into(), doubt: Some(doubt.into()) }
    }

    pub(super) fn bits() -> Self {
        Self::doubtful("bits = \"high-first\"", "if the pictures are mirrored, it is \"low-first\"")
    }
}

/// Gives each symbol a meaning to start from: the likeliest is empty, and the others get spare colours.
pub fn declare_symbols(used: &BTreeSet<String>) -> Option<TableKey> {
    const COLORS: [&str; 8] = ["black", "red", "blue", "green", "gold", "orange", "purple", "brown"];
    let token = |symbol: &str| CellToken::of_word(symbol, &Default::default());
    let is_usual_empty = |symbol: &&String| token(symbol).is_some_and(CellToken::is_empty);
    let is_likely_empty = |symbol: &&String| {
        keys::is_one_of(symbol, &["o", "w", "e", "white", "blank", "off", "none"])
            || !symbol.contains(char::is_alphanumeric) && *symbol != "#"
    };
    let empty = used.iter().find(is_usual_empty).or_else(|| used.iter().find(is_likely_empty)).or(used.first())?;
    let mut meanings = vec![format!("{} = \"empty\"", quoted(empty))];
    for (symbol, color) in used.iter().filter(|&symbol| symbol != empty).zip(COLORS) {
        meanings.push(format!("{} = \"{}\"", quoted(symbol), if used.len() == 2 { "filled" } else { color }));
    }
    let line = format!("symbols = {{ {} }}", meanings.join(", "));
    Some(match used.len() == 2 && is_usual_empty(&empty) {
        true => TableKey::sure(line),
        false => TableKey::doubtful(line, "the file does not say what its cells mean, so these meanings are made up"),
    })
}
