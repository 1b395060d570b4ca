//! A sudoku's givens and the player's digits.

use super::BoardLayout;
use super::frame::Frame;
use super::plan::{BoardPlan, Brief};
use crate::base::Result;
use crate::render::picture::cells::CellPainter;
use crate::render::picture::tile::SUDOKU_DIGIT_PERCENT;

const DEFAULT_CELL: u32 = 48;

pub fn compose(brief: Brief) -> Result<(Frame, BoardLayout)> {
    let plan = BoardPlan::new(brief, DEFAULT_CELL, SUDOKU_DIGIT_PERCENT, |_| [0, 0])?;
    let face = plan.metrics.face;
    let mut frame = Frame::new(plan, brief)?;
    let painter = CellPainter { view: brief.view, field: frame.field, style: brief.style };
    painter.blanks(&mut frame.scene);
    frame.tint();
    painter.digits(&mut frame.scene, face, brief.options.conflicts);
    frame.rule();
    Ok((frame, BoardLayout::new(&painter.field, Vec::new(), Vec::new())))
}
