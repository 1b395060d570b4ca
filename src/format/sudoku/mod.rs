//! Sudoku as text, and the [`rules`] that a file in any format may state.

pub mod candidates;
pub mod digits;
pub mod lines;
pub mod numerals;
pub mod opensudoku;
mod row_form;
pub mod rows;
pub mod rules;
