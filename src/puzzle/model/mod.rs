//! Puzzles and players' progress, whatever file they came from.

mod board;
mod box_size;
mod clues;
pub mod feedback;
mod fingerprint;
pub mod history;
mod houses;
mod nonogram;
mod progress;
pub mod progress_string;
mod puzzle;
mod regions;
mod shape;
mod sudoku;
mod sudoku_grid;
mod sudoku_save;

pub use board::{Block, Board, Cell, Ink};
pub use box_size::{BoxSize, MAX_SIDE, SIDES, side_of};
pub use clues::{ClueFault, Clues, Line, cells_by_ink};
pub use fingerprint::Fingerprint;
pub use houses::{HouseFields, Houses, MAX_HOUSES, Variant};
pub use nonogram::{Nonogram, OwnColors};
pub use progress::Progress;
pub use puzzle::{Body, Difficulty, Metadata, MuralPlace, Puzzle, PuzzleKind};
pub use regions::{Regions, cut_off_cell, neighbours};
pub use shape::Shape;
pub use sudoku::Sudoku;
pub use sudoku_grid::{SudokuGrid, cell_name, symbol};
pub use sudoku_save::{Marks, SudokuSave};
