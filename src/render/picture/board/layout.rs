//! What `board --layout` writes: where the cells are, and which clue numbers are satisfied.

use serde::Serialize;

use crate::puzzle::feedback::line_feedback;
use crate::puzzle::solve::hint::Hint;
use crate::puzzle::{Block, Cell};
use crate::render::picture::field::Field;

/// A sudoku has no rows or columns of clues.
#[derive(Debug, Serialize)]
pub struct BoardLayout {
    grid: GridLayout,
    rows: Vec<LineLayout>,
    columns: Vec<LineLayout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hint: Option<Hint>,
}

#[derive(Debug, Serialize)]
struct GridLayout {
    x: i32,
    y: i32,
    cell: i32,
}

#[derive(Debug, Serialize)]
pub(super) struct LineLayout {
    clue: Vec<usize>,
    pub done: Vec<bool>,
    #[serde(skip)]
    pub has_fills: bool,
}

impl BoardLayout {
    pub(super) fn new(field: &Field, rows: Vec<LineLayout>, columns: Vec<LineLayout>) -> Self {
        Self { grid: GridLayout { x: field.left, y: field.top, cell: field.measures.cell }, rows, columns, hint: None }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a layout is only numbers and lists") + "\n"
    }
}

impl LineLayout {
    pub fn new(clue: &[Block], line: &[Cell]) -> Self {
        Self {
            clue: clue.iter().map(|block| block.length).collect(),
            done: line_feedback(clue, line),
            has_fills: line.iter().any(|cell| cell.ink().is_some()),
        }
    }
}
