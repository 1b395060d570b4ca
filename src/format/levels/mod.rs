//! Finds the levels in a tree, whichever syntax it came from.
//!
//! The [`search`] goes down the tree once. At each value [`parts`] tells whether it is a level and which field is
//! what, and [`nonogram`] or [`sudoku`] reads those fields.

pub mod cell_records;
mod clues;
mod context;
mod field;
mod houses;
mod layers;
pub mod marks;
mod masks;
pub mod matrix;
pub mod nonogram;
pub mod outline;
mod own_fields;
mod palette;
mod parts;
mod record;
mod search;
mod selection;
mod size;
pub mod sudoku;

pub use field::Field;
pub use parts::is_featureless;
pub use record::Record;
pub use search::read;
