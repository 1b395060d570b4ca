//! A nonogram's fills and crosses, beside its clues.

use super::BoardLayout;
use super::clues::{Gutter, Side};
use super::frame::Frame;
use super::layout::LineLayout;
use super::options::LEAST_CELL;
use super::plan::{BoardPlan, Brief, Metrics};
use crate::base::Result;
use crate::puzzle::feedback::auto_cross;
use crate::puzzle::{Block, Board, Cell, Clues};
use crate::render::draw::Palette;
use crate::render::picture::View;
use crate::render::picture::cells::CellPainter;
use crate::render::picture::tile::CLUE_DIGIT_PERCENT;

/// `board` has the size of the clues.
pub fn compose<'a>(
    clues: &Clues,
    board: &Board,
    palette: &Palette,
    brief: Brief<'a>,
) -> Result<(Frame<'a>, BoardLayout)> {
    let Brief { style, options, .. } = brief;
    let board = if options.auto_cross { auto_cross(board, clues.rows(), clues.columns())? } else { board.clone() };
    let rows: Vec<_> = clues.rows().iter().zip(board.rows()).map(|(clue, row)| LineLayout::new(clue, row)).collect();
    let columns: Vec<_> =
        clues.columns().iter().zip(board.columns()).map(|(clue, column)| LineLayout::new(clue, &column)).collect();
    let is_started = board.cells().iter().any(|&cell| cell != Cell::Empty);

    let view = &View::Nonogram { cells: board, palette: palette.clone() };
    let chips = (clues.ink_count() > 1 && style.theme.puzzle_inks).then_some(palette);
    let gutters = |metrics: Metrics| {
        let sides = [(Side::Left, clues.rows()), (Side::Top, clues.columns())];
        sides.map(|(side, clues)| Gutter::new(side, clues, chips, metrics, style))
    };
    let plan =
        BoardPlan::new(brief, default_cell(clues), CLUE_DIGIT_PERCENT, |metrics| gutters(metrics).map(|it| it.depth))?;
    let [left, top] = gutters(plan.metrics);
    let mut frame = Frame::new(plan, brief)?;

    left.draw_bands(&mut frame);
    top.draw_bands(&mut frame);
    let painter = CellPainter { view, field: frame.field, style };
    painter.ground(&mut frame.scene);
    // A tint would muddy fills that stand out as tiles, and shows well enough in the gaps between them.
    let tints_first = frame.field.measures.gap > 0;
    if tints_first {
        frame.tint();
    }
    painter.fills(&mut frame.scene);
    painter.rims(&mut frame.scene);
    frame.rule();
    painter.seams(&mut frame.scene);
    if !tints_first {
        frame.tint();
    }
    painter.crosses(&mut frame.scene);

    let is_dim = |line: &LineLayout, number: usize| {
        // The 0 of an empty clue is satisfied from the start, but a board that is ready to print has nothing dim.
        let is_done = line.done.get(number).copied().unwrap_or(is_started && !line.has_fills);
        is_done && !options.no_feedback
    };
    left.draw_numbers(&mut frame, |line, number| is_dim(&rows[line], number));
    top.draw_numbers(&mut frame, |line, number| is_dim(&columns[line], number));
    let layout = BoardLayout::new(&frame.field, rows, columns);
    Ok((frame, layout))
}

/// Cells shrink to keep a huge board near the size of a large texture.
fn default_cell(clues: &Clues) -> u32 {
    const USUAL_CELL: u32 = 32;
    const LARGE_TEXTURE: u32 = 4000;
    let longest = |clues: &[Vec<Block>]| clues.iter().map(Vec::len).max().unwrap_or(0);
    let cells = (clues.width() + longest(clues.rows())).max(clues.height() + longest(clues.columns()));
    (LARGE_TEXTURE / cells as u32).clamp(LEAST_CELL, USUAL_CELL)
}
