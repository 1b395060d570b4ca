//! How long a puzzle takes a practised player, in seconds.
//!
//! A rating tells of the hardest step, and this of the amount of work. The constants are rules of thumb, and were not
//! fitted to measured times. It is all in integers, so that every platform orders levels alike.

use crate::puzzle::{Body, Cell, Nonogram, Sudoku};

/// `tenths` is the puzzle's rating times ten. The result is at least 1.
pub fn seconds(body: &Body, tenths: u32) -> u32 {
    let milliseconds = match body {
        Body::Nonogram(nonogram) => of_nonogram(nonogram, tenths.into()),
        Body::Sudoku(sudoku) => of_sudoku(sudoku, tenths.into()),
        Body::Art(_) => 0,
    };
    u32::try_from(milliseconds.div_ceil(1000)).unwrap_or(u32::MAX).max(1)
}

fn of_nonogram(nonogram: &Nonogram, tenths: u64) -> u64 {
    const TO_MARK_A_CELL: u64 = 500;
    /// To place one number of a clue, for each cell of its line.
    const TO_COUNT_A_CELL: u64 = 200;
    /// A harder puzzle has its lines read again and again.
    const PERCENT_MORE_FOR_A_TENTH: u64 = 4;

    let ((width, height), clues) = (nonogram.size(), nonogram.clues());
    let numbers = |lines: &[Vec<_>]| lines.iter().map(Vec::len).sum::<usize>();
    let counted = (numbers(clues.rows()) * width + numbers(clues.columns()) * height) as u64;
    let cells = (width * height) as u64;
    let given = nonogram.start().map_or(0, |start| start.cells().iter().filter(|&&cell| cell != Cell::Empty).count());
    let once = (cells * TO_MARK_A_CELL + counted * TO_COUNT_A_CELL) / cells * (cells - given as u64);
    once * (100 + PERCENT_MORE_FOR_A_TENTH * tenths.saturating_sub(10)) / 100
}

fn of_sudoku(sudoku: &Sudoku, tenths: u64) -> u64 {
    /// To rule out one digit in one blank cell, for each tenth of the rating.
    const TO_TRY_A_DIGIT: u64 = 50;
    (sudoku.givens().blanks() * sudoku.houses().side()) as u64 * TO_TRY_A_DIGIT * tenths
}
