//! The numbers beside a nonogram's rows and columns.

use super::{Block, Board, Ink};
use crate::base::{Diagnostic, Result, limits, plural};

/// The clues of a whole puzzle. Every clue fits its line, and rows and columns count the same cells of each ink.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clues {
    rows: Vec<Vec<Block>>,
    columns: Vec<Vec<Block>>,
}

/// A row or a column, by its 0-based index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row(usize),
    Column(usize),
}

/// Why clues are impossible, with the line to point at if one is to blame.
#[derive(Debug)]
pub struct ClueFault {
    pub error: Diagnostic,
    pub line: Option<Line>,
}

impl Clues {
    /// Checks clues as a file gave them. Blocks of length 0, which is how files spell an empty clue, are dropped.
    pub(crate) fn new(mut rows: Vec<Vec<Block>>, mut columns: Vec<Vec<Block>>) -> Result<Self, ClueFault> {
        let whole = |error| ClueFault { error, line: None };
        limits::check_cells(columns.len(), rows.len()).map_err(whole)?;
        for clue in rows.iter_mut().chain(&mut columns) {
            clue.retain(|block| block.length > 0);
        }
        let clues = Self { rows, columns };
        for (line, clue) in clues.lines() {
            let room = if matches!(line, Line::Row(_)) { clues.width() } else { clues.height() };
            let needed = Block::span(clue);
            if needed > room {
                let error = Diagnostic::error(format!("the clue of {line} needs {needed} cells, but it has {room}"));
                return Err(ClueFault { error, line: Some(line) });
            }
        }
        clues.check_totals().map_err(whole)?;
        Ok(clues)
    }

    /// The clues that describe a picture.
    pub(crate) fn of(picture: &Board) -> Self {
        Self { rows: picture.row_clues(), columns: picture.column_clues() }
    }

    pub(crate) fn width(&self) -> usize {
        self.columns.len()
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// The clue of each row, from the top. An empty line has no blocks.
    pub fn rows(&self) -> &[Vec<Block>] {
        &self.rows
    }

    /// The clue of each column, from the left.
    pub fn columns(&self) -> &[Vec<Block>] {
        &self.columns
    }

    /// Every row, then every column.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Line, &[Block])> {
        let rows = self.rows.iter().enumerate().map(|(y, clue)| (Line::Row(y), &clue[..]));
        rows.chain(self.columns.iter().enumerate().map(|(x, clue)| (Line::Column(x), &clue[..])))
    }

    /// How many inks a palette needs for these clues.
    pub(crate) fn ink_count(&self) -> usize {
        self.rows.iter().flatten().map(|block| block.ink.index() + 1).max().unwrap_or(0)
    }

    /// Refuses a picture that these clues do not describe, naming the first line that differs.
    pub(crate) fn check_picture(&self, picture: &Board) -> Result<(), ClueFault> {
        if (picture.width(), picture.height()) != (self.width(), self.height()) {
            let (width, height) = (picture.width(), picture.height());
            let message =
                format!("the solution is {width}x{height}, but the clues are {}x{}", self.width(), self.height());
            return Err(ClueFault { error: Diagnostic::error(message), line: None });
        }
        let drawn = Self::of(picture);
        let Some(((line, clue), (_, blocks))) = self.lines().zip(drawn.lines()).find(|(a, b)| a != b) else {
            return Ok(());
        };
        let (clue, blocks) = (spell(clue), spell(blocks));
        let difference = if clue == blocks {
            "other colours than its clue".to_owned()
        } else {
            format!("`{blocks}`, but its clue is `{clue}`")
        };
        let error = Diagnostic::error(format!("the solution contradicts the clues: {line} has {difference}"));
        Err(ClueFault { error, line: Some(line) })
    }

    fn check_totals(&self) -> Result<()> {
        let (across, down) = (cells_by_ink(&self.rows), cells_by_ink(&self.columns));
        let Some(ink) = (0..Ink::COUNT).find(|&ink| across[ink] != down[ink]) else {
            return Ok(());
        };
        let of_ink = if ink > 0 || self.ink_count() > 1 { format!(" of colour {}", ink + 1) } else { String::new() };
        let (across, down) = (plural(across[ink], "cell"), down[ink]);
        Err(Diagnostic::error(format!("the row clues total {across}{of_ink}, but the column clues total {down}")))
    }
}

/// How many cells of each ink the clues of some lines add up to.
pub fn cells_by_ink(clues: &[Vec<Block>]) -> [usize; Ink::COUNT] {
    let mut cells = [0; Ink::COUNT];
    for block in clues.iter().flatten() {
        cells[block.ink.index()] += block.length;
    }
    cells
}

fn spell(clue: &[Block]) -> String {
    let lengths: Vec<_> = clue.iter().map(|block| block.length.to_string()).collect();
    if lengths.is_empty() { "0".to_owned() } else { lengths.join(" ") }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Row(y) => write!(f, "row {}", y + 1),
            Self::Column(x) => write!(f, "column {}", x + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(clues: &[&[usize]]) -> Vec<Vec<Block>> {
        clues.iter().map(|clue| clue.iter().map(|&length| Block::new(length, Ink::FIRST)).collect()).collect()
    }

    #[test]
    fn only_blocks_of_one_ink_need_a_gap() {
        let clues = Clues::of(&Board::sketch(&["##3x3.#"]));
        assert_eq!(clues.rows()[0].len(), 4);
        assert_eq!(Block::span(&clues.rows()[0]), 6);
    }

    #[test]
    fn impossible_clues_are_refused() {
        let overlong = Clues::new(plain(&[&[0], &[1, 1]]), plain(&[&[1], &[1]])).unwrap_err();
        assert_eq!(overlong.error.message(), "the clue of row 2 needs 3 cells, but it has 2");
        assert_eq!(overlong.line, Some(Line::Row(1)));
        let unequal = Clues::new(plain(&[&[2]]), plain(&[&[1], &[]])).unwrap_err();
        assert_eq!(unequal.error.message(), "the row clues total 2 cells, but the column clues total 1");
    }
}
