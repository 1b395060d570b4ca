//! How a level was read: what each of its fields was taken for, what was left, and what had to be guessed.

use super::Role;
use crate::base::Diagnostic;

/// Records of one make share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Account {
    /// Where such records lie in a tree, as `records` would declare it.
    pub path: Option<String>,
    /// The keys that the puzzle was read from. A key is empty if the record is nothing else.
    pub parts: Vec<(Role, String)>,
    /// The keys that nothing was read from, as the file spells them.
    pub unread: Vec<String>,
    pub evidence: Evidence,
}

/// Why something was taken for a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Evidence {
    #[default]
    Format,
    UsualKeys,
    Words,
    Shape,
    Totals,
    PictureFitsClues,
    Declaration,
}

/// A choice between two readings that are both consistent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    RowsFirst,
    RowFirstInPairs,
    WidthFirst,
    Square,
    OnePicture,
}

impl Account {
    pub fn of_unread(unread: Vec<String>) -> Self {
        Self { unread, ..Self::default() }
    }

    /// Makes it stand for the records of `other` too.
    pub fn merge(&mut self, other: &Self) {
        const MOST_KEYS: usize = 64;
        for key in &other.unread {
            if self.unread.len() < MOST_KEYS && !self.unread.contains(key) {
                self.unread.push(key.clone());
            }
        }
        if let (Some(own), Some(other)) = (&self.path, &other.path) {
            let steps = own.split('.').zip(other.split('.')).map(|(own, other)| if own == other { own } else { "*" });
            let is_alike = own.split('.').count() == other.split('.').count();
            self.path = is_alike.then(|| steps.collect::<Vec<_>>().join("."));
        }
    }
}

impl Evidence {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Format => "the text has the layout of this format",
            Self::UsualKeys => "it has the usual keys",
            Self::Words => "its keys have the words for a puzzle, and their values have its shape",
            Self::Shape => "it has the shape of a puzzle",
            Self::Totals => "every clue fits its line, and the totals of rows and columns agree",
            Self::PictureFitsClues => "the picture fits the clues",
            Self::Declaration => "it is declared so",
        }
    }
}

impl Guess {
    /// Whether a picture that states no size is as likely several, with nothing between them. Twice as tall as wide is
    /// a usual shape, and so is not doubted.
    pub(super) fn may_be_stacked((width, height): (usize, usize)) -> bool {
        const LEAST_SIDE: usize = 5;
        const LEAST_SQUARES: usize = 3;
        width >= LEAST_SIDE && height >= LEAST_SQUARES * width && height.is_multiple_of(width)
    }

    /// `others` counts the further files in which the same was guessed.
    pub fn warning(self, others: usize) -> Diagnostic {
        let (guess, remedy) = match self {
            Self::RowsFirst => (
                "the order of rows and columns was guessed, with the row clues first",
                "order = \"rows-first\" or \"columns-first\"",
            ),
            Self::RowFirstInPairs => (
                "the order of the numbers in each pair was guessed, with the row first",
                "order = \"rows-first\" or \"columns-first\"",
            ),
            Self::WidthFirst => (
                "the order of the two sizes was guessed, with the width first",
                "its `width`, or the `fields` with its size,",
            ),
            Self::Square => ("the picture has no width, and was guessed to be square", "its `width`"),
            Self::OnePicture => {
                ("the rows would make several square pictures, but were guessed to be one", "the `height` of a picture")
            }
        };
        let extent = match others {
            0 => String::new(),
            _ => format!(", here and in {}", crate::base::plural(others, "other file")),
        };
        Diagnostic::warning(format!("{guess}{extent}; declare {remedy} in a [[read]] table of thumbgen.toml"))
            .with_hint("--read takes the same keys for one run, and `thumbgen show` draws the result")
    }
}
