//! A nonogram as a file gives it: a picture, or only the clues to one.

use std::borrow::Cow;

use super::{Board, Cell, Clues};
use crate::base::{Color, Diagnostic, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nonogram {
    known: Known,
    start: Option<Board>,
    pub colors: OwnColors,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Known {
    Picture(Board),
    Clues(Clues),
}

/// The colours that a puzzle brings along. The theme supplies the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OwnColors {
    /// By ink index. Empty for a black-and-white puzzle.
    pub inks: Vec<Color>,
    /// The colour of empty cells, where the file asks for another than white.
    pub background: Option<Color>,
}

impl OwnColors {
    /// Black on white is what files say when they mean "no colours", so both are left to the theme.
    pub fn new(inks: Vec<Color>, background: Option<Color>) -> Self {
        let background = background.filter(|&color| color != Color::WHITE);
        let plain = background.is_none() && inks == [Color::BLACK];
        Self { inks: if plain { Vec::new() } else { inks }, background }
    }
}

impl Nonogram {
    /// Also for a file that has both a picture and clues, once [`Clues::check_picture`] has compared them.
    pub fn from_picture(picture: Board, colors: OwnColors) -> Self {
        Self { known: Known::Picture(picture), start: None, colors }
    }

    pub fn from_clues(clues: Clues, colors: OwnColors) -> Self {
        Self { known: Known::Clues(clues), start: None, colors }
    }

    /// The same puzzle, with a picture that fits its start.
    pub fn with_picture(&self, picture: Board) -> Self {
        Self { known: Known::Picture(picture), start: self.start.clone(), colors: self.colors.clone() }
    }

    /// The same puzzle, with only the clues of a picture that fits its start.
    pub fn with_clues_of(&self, picture: &Board) -> Self {
        Self { known: Known::Clues(Clues::of(picture)), start: self.start.clone(), colors: self.colors.clone() }
    }

    /// Gives the player some cells before the first move, filled or crossed. A start that gives none is no start.
    ///
    /// It refuses a start of another size, or one that contradicts the picture. Whether it fits bare clues is for the
    /// solver to find.
    pub fn with_start(self, start: Board) -> Result<Self> {
        let (width, height) = self.size();
        if (start.width(), start.height()) != (width, height) {
            let size = format!("{}x{}", start.width(), start.height());
            return Err(Diagnostic::error(format!("the start is {size}, but the puzzle is {width}x{height}")));
        }
        if let Some(picture) = self.picture() {
            if let Some((x, y)) = start.first_contradicted_by(picture) {
                let message = format!("the start contradicts the solution at row {}, column {}", y + 1, x + 1);
                let hint = "remove the start; `thumbgen fix --marks` finds a new one";
                return Err(Diagnostic::error(message).with_hint(hint));
            }
        } else if start.ink_count() > self.ink_count() {
            return Err(Diagnostic::error(format!("the start has ink {}, which no clue has", start.ink_count())));
        }
        let gives_cells = start.cells().iter().any(|&cell| cell != Cell::Empty);
        Ok(Self { start: gives_cells.then_some(start), ..self })
    }

    /// The board as the player first sees it, if that is not blank.
    pub fn start(&self) -> Option<&Board> {
        self.start.as_ref()
    }

    /// The picture, if the file gave one. It has crosses when it came from a progress string that had them.
    pub fn picture(&self) -> Option<&Board> {
        match &self.known {
            Known::Picture(picture) => Some(picture),
            Known::Clues(_) => None,
        }
    }

    pub fn clues(&self) -> Cow<'_, Clues> {
        match &self.known {
            Known::Picture(picture) => Cow::Owned(Clues::of(picture)),
            Known::Clues(clues) => Cow::Borrowed(clues),
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        match &self.known {
            Known::Picture(picture) => (picture.width(), picture.height()),
            Known::Clues(clues) => (clues.width(), clues.height()),
        }
    }

    /// How many inks a palette needs for this puzzle.
    pub fn ink_count(&self) -> usize {
        match &self.known {
            Known::Picture(picture) => picture.ink_count(),
            Known::Clues(clues) => clues.ink_count(),
        }
    }
}
