//! The cells of a nonogram: a solution, or a player's progress towards one.

use crate::base::{Diagnostic, Grid, Result, limits};

/// A rectangle of cells. It parses from a progress string and displays as the shortest one.
///
/// ```
/// use thumbgen::{Board, Cell};
///
/// let board: Board = "1C0B|2B1C".parse()?;
/// assert_eq!((board.width(), board.height()), (3, 2));
/// assert_eq!(board.get(0, 1), Some(Cell::Crossed));
/// assert_eq!(board.to_string(), "1C0B|2B1C");
/// # Ok::<(), thumbgen::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(Grid<Cell>);

/// The state of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Untouched, or the background of a solution.
    Empty,
    /// Marked by the player as not filled.
    Crossed,
    /// Filled.
    Filled(Ink),
}

/// One of a puzzle's colours. A black-and-white puzzle has only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ink(u8);

/// A run of filled cells in one ink, and so one number of a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Block {
    /// The number of cells.
    pub length: usize,
    /// Their colour.
    pub ink: Ink,
}

impl Ink {
    /// The ink of a black-and-white puzzle.
    pub const FIRST: Self = Self(0);
    /// How many inks a progress string can tell apart.
    pub const COUNT: usize = 8;

    /// The ink with this index, from 0 to 7.
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// This ink's index, from 0 to 7.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Cell {
    /// A cell filled with the first ink.
    pub const FILLED: Self = Self::Filled(Ink::FIRST);

    /// The cell for a progress string's state: 0 empty, 1 filled, 2 crossed, 3 to 9 the second to eighth ink.
    pub fn from_state(state: u8) -> Option<Self> {
        match state {
            0 => Some(Self::Empty),
            1 => Some(Self::FILLED),
            2 => Some(Self::Crossed),
            _ => Ink::new(usize::from(state) - 2).map(Self::Filled),
        }
    }

    /// This cell's state in a progress string.
    pub fn state(self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::FILLED => 1,
            Self::Crossed => 2,
            Self::Filled(Ink(index)) => index + 2,
        }
    }

    /// The ink, if the cell is filled.
    pub fn ink(self) -> Option<Ink> {
        match self {
            Self::Filled(ink) => Some(ink),
            Self::Empty | Self::Crossed => None,
        }
    }
}

impl Block {
    /// A block of `length` cells in `ink`.
    pub fn new(length: usize, ink: Ink) -> Self {
        Self { length, ink }
    }

    /// The blocks of a line, in order.
    pub(crate) fn of_line(line: &[Cell]) -> Vec<Self> {
        line.chunk_by(Cell::eq).filter_map(|run| Some(Self::new(run.len(), run[0].ink()?))).collect()
    }

    /// The fewest cells that hold a clue. Neighbours need a gap only when their inks are equal.
    pub(crate) fn span(clue: &[Self]) -> usize {
        let gaps = clue.windows(2).filter(|pair| pair[0].ink == pair[1].ink).count();
        clue.iter().fold(gaps, |total, block| total.saturating_add(block.length))
    }
}

impl Board {
    /// A board from its cells, row by row.
    ///
    /// # Errors
    /// If the cells make no whole rows, or a side is 0 or more than 1,024.
    pub fn new(width: usize, cells: Vec<Cell>) -> Result<Self> {
        if !cells.len().is_multiple_of(width) {
            return Err(Diagnostic::error(format!("{} cells do not make whole rows of {width}", cells.len())));
        }
        limits::check_cells(width, cells.len().checked_div(width).unwrap_or(0))?;
        Ok(Self(Grid::new(width, cells)))
    }

    /// An untouched board, of a size that the caller has checked.
    pub(crate) fn blank(width: usize, height: usize) -> Self {
        Self(Grid::filled(width, height, Cell::Empty))
    }

    /// A board of a size that the caller has checked.
    pub(crate) fn from_grid(cells: Grid<Cell>) -> Self {
        Self(cells)
    }

    /// The same from state digits that the caller has checked.
    pub(crate) fn of_states(states: &Grid<u8>) -> Self {
        Self(states.map(|&state| Cell::from_state(state).expect("a state is one digit")))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.height()
    }

    /// All cells, row by row.
    pub fn cells(&self) -> &[Cell] {
        self.0.values()
    }

    /// The cell in column `x` of row `y`, counted from 0 at the top left.
    pub fn get(&self, x: usize, y: usize) -> Option<Cell> {
        (x < self.width() && y < self.height()).then(|| self.0[(x, y)])
    }

    /// The cells of each row from left to right, starting with the top row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.0.rows()
    }

    /// The cells of each column from top to bottom, starting with the left column.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Vec<Cell>> {
        (0..self.width()).map(|x| self.0.column(x).copied().collect())
    }

    /// The blocks of each row. Those of a solution are its puzzle's clues.
    pub fn row_clues(&self) -> Vec<Vec<Block>> {
        self.rows().map(Block::of_line).collect()
    }

    /// The blocks of each column. Those of a solution are its puzzle's clues.
    pub fn column_clues(&self) -> Vec<Vec<Block>> {
        self.columns().map(|column| Block::of_line(&column)).collect()
    }

    pub(crate) fn grid(&self) -> &Grid<Cell> {
        &self.0
    }

    pub(crate) fn grid_mut(&mut self) -> &mut Grid<Cell> {
        &mut self.0
    }

    /// How many inks a palette needs for this board.
    pub(crate) fn ink_count(&self) -> usize {
        self.cells().iter().map(|cell| cell.ink().map_or(0, |Ink(index)| index + 1)).max().unwrap_or(0).into()
    }

    /// The `(x, y)` of each cell that differs in a board of the same size, row by row.
    pub(crate) fn differences(&self, other: &Self) -> Vec<(usize, usize)> {
        self.0.places().filter(|&place| self.0[place] != other.0[place]).collect()
    }

    /// The first cell that is filled or crossed here, and is something else in a solution of the same size.
    pub(crate) fn first_contradicted_by(&self, solution: &Self) -> Option<(usize, usize)> {
        self.0.places().find(|&place| self.0[place] != Cell::Empty && self.0[place].ink() != solution.0[place].ink())
    }

    pub(crate) fn without_crosses(&self) -> Self {
        Self(self.0.map(|cell| cell.ink().map_or(Cell::Empty, Cell::Filled)))
    }
}

/// Boards typed into tests: `.` empty, `#` filled, `x` crossed, `3` to `9` the further inks.
#[cfg(test)]
impl Board {
    pub(crate) fn sketch(rows: &[&str]) -> Self {
        let cell = |symbol: u8| match symbol {
            b'.' => Cell::Empty,
            b'#' => Cell::FILLED,
            b'x' => Cell::Crossed,
            digit => Cell::from_state(digit - b'0').unwrap(),
        };
        Self::new(rows[0].len(), rows.concat().bytes().map(cell).collect()).unwrap()
    }
}
