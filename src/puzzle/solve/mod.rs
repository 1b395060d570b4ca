//! Finding a puzzle's solutions, and how hard they are to find.

pub mod hint;
pub mod nonogram;
pub mod sudoku;

use crate::base::{Diagnostic, Result};
use crate::puzzle::{Body, Difficulty, Ink, Progress};

/// The steps that a puzzle may take before its verdict is "unknown".
pub const DEFAULT_BUDGET: u64 = 500_000_000;

/// The budget ran out before the work was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfSteps;

/// The solutions of a puzzle of any kind, starting with the stored one. Art has none to look for.
pub fn solve(body: &Body, budget: u64) -> Result<Solutions<Progress>> {
    match body {
        Body::Nonogram(puzzle) => {
            Ok(nonogram::solve(&puzzle.clues(), puzzle.start(), puzzle.picture(), budget).map(Progress::Nonogram))
        }
        Body::Sudoku(puzzle) => Ok(sudoku::solve(puzzle, budget).map(Progress::from)),
        Body::Art(_) => Err(Diagnostic::error(format!("art with more than {} inks is no puzzle", Ink::COUNT))
            .with_hint("`thumbgen import` makes one of it")),
    }
}

/// How many solutions a puzzle has, with enough of them to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions<T> {
    None,
    Unique(T),
    /// Two different solutions, of two or more.
    Multiple(T, T),
    /// The budget ran out, perhaps after one solution was found.
    Unknown(Option<T>),
}

impl<T> Solutions<T> {
    /// The outcome of a search that ran to its end, or to a second solution.
    fn from_found(found: impl IntoIterator<Item = T>) -> Self {
        let mut found = found.into_iter();
        match (found.next(), found.next()) {
            (None, _) => Self::None,
            (Some(only), None) => Self::Unique(only),
            (Some(first), Some(second)) => Self::Multiple(first, second),
        }
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Solutions<U> {
        match self {
            Self::None => Solutions::None,
            Self::Unique(only) => Solutions::Unique(convert(only)),
            Self::Multiple(first, second) => Solutions::Multiple(convert(first), convert(second)),
            Self::Unknown(first) => Solutions::Unknown(first.map(convert)),
        }
    }

    /// A solution, if any was found.
    pub fn first(&self) -> Option<&T> {
        match self {
            Self::None | Self::Unknown(None) => None,
            Self::Unique(first) | Self::Multiple(first, _) | Self::Unknown(Some(first)) => Some(first),
        }
    }
}

/// How hard a puzzle with one solution is for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub difficulty: Difficulty,
    /// Ten times the rating.
    pub tenths: u32,
    /// The names of the techniques used, easiest first.
    pub techniques: Vec<&'static str>,
}
