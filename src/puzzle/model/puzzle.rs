//! A level of any kind, with what its author says about it.

use std::collections::BTreeMap;
use std::fmt;

use super::{Board, BoxSize, Cell, Houses, Nonogram, Progress, Sudoku, SudokuGrid};
use crate::base::{Color, Diagnostic, Grid, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub metadata: Metadata,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    Nonogram(Nonogram),
    Sudoku(Sudoku),
    /// Pixel art with more inks than a puzzle can have. It can be drawn, but not played.
    Art(Grid<Color>),
}

/// Which variant a [`Body`] is. Kinds sort by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum PuzzleKind {
    Art,
    Nonogram,
    Sudoku,
}

/// Each text is the author's own, and is never empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub title: Option<String>,
    pub author: Option<String>,
    pub copyright: Option<String>,
    pub license: Option<String>,
    pub difficulty: Option<String>,
    /// The title by language, where it has been translated.
    pub titles: BTreeMap<String, String>,
    /// The game's own fields, which thumbgen only passes on.
    pub fields: BTreeMap<String, serde_json::Value>,
}

/// The grades that thumbgen itself gives.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all(deserialize = "lowercase"))]
#[non_exhaustive]
pub enum Difficulty {
    /// Singles in a sudoku, or a few sweeps of line logic in a nonogram.
    #[serde(alias = "Easy")]
    Easy,
    /// Locked candidates and pairs, or many sweeps of line logic.
    #[serde(alias = "Medium")]
    Medium,
    /// Larger subsets, fish and wings, or trying a cell to see it fail.
    #[serde(alias = "Hard")]
    Hard,
    /// Chains, or a search.
    #[serde(alias = "Expert")]
    Expert,
}

impl Body {
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Nonogram(_) => PuzzleKind::Nonogram,
            Self::Sudoku(_) => PuzzleKind::Sudoku,
            Self::Art(_) => PuzzleKind::Art,
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Nonogram(nonogram) => nonogram.size(),
            Self::Sudoku(sudoku) => (sudoku.houses().side(), sudoku.houses().side()),
            Self::Art(pixels) => (pixels.width(), pixels.height()),
        }
    }

    /// A sudoku's houses.
    pub fn houses(&self) -> Option<&Houses> {
        match self {
            Self::Sudoku(sudoku) => Some(sudoku.houses()),
            Self::Nonogram(_) | Self::Art(_) => None,
        }
    }

    /// Whether the file gave a solution, or one has been added.
    pub fn has_solution(&self) -> bool {
        match self {
            Self::Nonogram(nonogram) => nonogram.picture().is_some(),
            Self::Sudoku(sudoku) => sudoku.solution().is_some(),
            Self::Art(_) => false,
        }
    }

    /// The solution that it [has](Self::has_solution), without the crosses of a saved board.
    pub fn solution(&self) -> Option<Progress> {
        match self {
            Self::Nonogram(nonogram) => Some(Progress::Nonogram(nonogram.picture()?.without_crosses())),
            Self::Sudoku(sudoku) => Some(sudoku.solution()?.clone().into()),
            Self::Art(_) => None,
        }
    }

    /// The cells that a nonogram gives the player before the first move.
    pub fn start(&self) -> Option<&Board> {
        match self {
            Self::Nonogram(nonogram) => nonogram.start(),
            Self::Sudoku(_) | Self::Art(_) => None,
        }
    }

    /// The same puzzle, with a solution that a solver has found for it.
    pub fn with_solution(&self, solution: Progress) -> Result<Self> {
        match (self, solution) {
            (Self::Nonogram(nonogram), Progress::Nonogram(picture)) => {
                Ok(Self::Nonogram(nonogram.with_picture(picture)))
            }
            (Self::Sudoku(sudoku), Progress::Sudoku(save)) => {
                sudoku.clone().with_solution(save.into_digits()).map(Self::Sudoku)
            }
            (Self::Nonogram(_) | Self::Sudoku(_) | Self::Art(_), _) => {
                Err(Diagnostic::error(format!("the solution is not that of a {}", self.kind())))
            }
        }
    }
}

impl Progress {
    /// The same cells as the state of the other kind of puzzle, if `body` is of that kind and they suit it.
    ///
    /// Rows of small numbers can be a sudoku's digits or a colour nonogram's states, and only their level tells.
    pub fn reinterpreted_for(&self, body: &Body) -> Option<Self> {
        if matches!((self, body), (Self::Nonogram(_), Body::Nonogram(_)) | (Self::Sudoku(_), Body::Sudoku(_))) {
            return None;
        }
        let states = self.states();
        let (side, size) = (states.width(), (states.width(), states.height()));
        if size != body.size() || side == BoxSize::CLASSIC.side() {
            return None;
        }
        match (self, body) {
            (Self::Nonogram(_), Body::Sudoku(_)) if states.values().iter().all(|&it| usize::from(it) <= side) => {
                Some(SudokuGrid::new(states.values()).into())
            }
            (Self::Sudoku(save), Body::Nonogram(_)) if !save.has_marks() => {
                let cells = states.values().iter().map(|&state| Cell::from_state(state)).collect::<Option<_>>()?;
                Some(Self::Nonogram(Board::from_grid(Grid::new(side, cells))))
            }
            _ => None,
        }
    }
}

impl PuzzleKind {
    /// The `kind` of reports and manifests.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nonogram => "nonogram",
            Self::Sudoku => "sudoku",
            Self::Art => "art",
        }
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Difficulty {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The word for it in reports, manifests and generated files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
            Self::Expert => "Expert",
        }
    }
}

/// Where a level lies in a mural, a large picture made of several levels.
/// All numbers count cells, from the mural's top left.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct MuralPlace {
    /// The mural's name, without any folder.
    pub name: String,
    pub x: u32,
    pub y: u32,
    /// Of the whole mural.
    pub width: u32,
    pub height: u32,
}
