//! A nonogram's fills and crosses, and the numbers to its left and above it.

use std::collections::BTreeMap;

use super::BoardLayout;
use super::frame::{BoardPlan, Brief, Frame, Metrics};
use super::layout::LineLayout;
use super::options::LEAST_CELL;
use crate::base::{Color, Diagnostic, Result};
use crate::puzzle::solve::hint::Hint;
use crate::puzzle::{Block, Board, Cell, Clues, Ink};
use crate::render::draw::{Corner, Face, Figure, Measures, Number, Palette, Rect, Scene, Style};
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
    let rows: Vec<_> = clues.rows().iter().zip(board.rows()).map(|(clue, row)| LineLayout::new(clue, row)).collect();
    let columns: Vec<_> =
        clues.columns().iter().zip(board.columns()).map(|(clue, column)| LineLayout::new(clue, &column)).collect();
    let is_started = board.cells().iter().any(|&cell| cell != Cell::Empty);

    let chips = (clues.ink_count() > 1).then_some(palette);
    let gutters = |metrics: Metrics| {
        let sides = [(Side::Left, clues.rows()), (Side::Top, clues.columns())];
        sides.map(|(side, clues)| Gutter::new(side, clues, chips, metrics, style))
    };
    let plan =
        BoardPlan::new(brief, default_cell(clues), CLUE_DIGIT_PERCENT, |metrics| gutters(metrics).map(|it| it.depth))?;
    let measures @ Measures { cell, .. } = plan.metrics.measures;
    if chips.is_some() && style.look().symbols && style.symbol_side(measures) == 0 {
        let error = Diagnostic::error(format!("cells of {cell} pixels have no room for the symbols of the inks"));
        return Err(error.with_hint("raise --cell or --size"));
    }
    let [left, top] = gutters(plan.metrics);
    let mut frame = Frame::new(plan, brief)?;

    left.draw_bands(&mut frame);
    top.draw_bands(&mut frame);
    let is_solved = clues.check_picture(board).is_ok();
    frame.field.is_shaded = !is_solved;
    if !frame.draw_reveal() {
        draw_cells(&mut frame, palette, brief);
    }

    // A picture of the prize is for show, and faded clues would spoil it.
    let dims = !(options.no_feedback || options.reveal && is_solved);
    let is_dim = |line: &LineLayout, number: usize| {
        // The 0 of an empty clue is satisfied from the start, but a board that is ready to print has nothing dim.
        dims && line.done.get(number).copied().unwrap_or(is_started && !line.has_fills)
    };
    left.draw_numbers(&mut frame, |line, number| is_dim(&rows[line], number));
    top.draw_numbers(&mut frame, |line, number| is_dim(&columns[line], number));
    let layout = BoardLayout::new(&frame.field, rows, columns);
    Ok((frame, layout))
}

fn draw_cells(frame: &mut Frame, palette: &Palette, brief: Brief) {
    let painter = CellPainter::new(brief.view, frame.field, brief.style);
    painter.ground(&mut frame.scene);
    // A tint would muddy fills that stand out as tiles, and shows well enough in the gaps between them.
    let tints_first = frame.field.measures.gap > 0;
    if tints_first {
        frame.tint();
    }
    painter.fills(&mut frame.scene);
    frame.rule();
    painter.seams(&mut frame.scene);
    if !tints_first {
        frame.tint();
    }
    painter.crosses(&mut frame.scene);
    if let Some(&Hint { x, y, value, .. }) = brief.advice() {
        painter.ghost(&mut frame.scene, x, y, Cell::from_state(value).and_then(Cell::ink).map(|ink| palette.ink(ink)));
    }
}

/// Cells shrink to keep a huge board near the size of a large texture.
fn default_cell(clues: &Clues) -> u32 {
    const USUAL_CELL: u32 = 32;
    const LARGE_TEXTURE: u32 = 4000;
    let longest = |clues: &[Vec<Block>]| clues.iter().map(Vec::len).max().unwrap_or(0);
    let cells = (clues.width() + longest(clues.rows())).max(clues.height() + longest(clues.columns()));
    (LARGE_TEXTURE / cells as u32).clamp(LEAST_CELL, USUAL_CELL)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Top,
}

impl Side {
    /// Geometry is worked out for the left, and transposed for the top.
    fn oriented(self, rect: Rect) -> Rect {
        if self == Self::Left { rect } else { rect.transposed() }
    }
}

/// The clues on one side.
struct Gutter<'a> {
    side: Side,
    clues: &'a [Vec<Block>],
    chips: Option<&'a Palette>,
    style: &'a Style,
    labels: BTreeMap<usize, Label>,
    measures: Measures,
    /// The room at each end of the numbers.
    padding: i32,
    /// The room between a line's band and the field.
    offset: i32,
    /// The pixels that the longest clue needs.
    depth: u64,
}

/// One number as it is written on this side.
struct Label {
    text: Number,
    /// The pixels that it takes along its line.
    length: i32,
}

/// The coloured ground of a number, and what is written on it.
#[derive(Clone, Copy)]
struct Chip {
    color: Color,
    rim: Option<Color>,
    text: Color,
}

impl Chip {
    /// As it is at first, and once its number is satisfied. Its rim then still shows the ink.
    fn both(ink: Color, style: &Style) -> [Self; 2] {
        let rim = style.rim(ink, style.theme.empty);
        let dim = Self { color: style.dim_chip(ink), rim: rim.or(Some(ink)), text: style.dim_clue_on_chip(ink) };
        [Self { color: ink, rim, text: style.on_ink(ink) }, dim]
    }
}

impl<'a> Gutter<'a> {
    /// With `chips`, each number stands on its ink.
    fn new(
        side: Side,
        clues: &'a [Vec<Block>],
        chips: Option<&'a Palette>,
        metrics: Metrics,
        style: &'a Style,
    ) -> Self {
        let mut labels = BTreeMap::new();
        for number in clues.iter().flat_map(|clue| numbers(clue)) {
            labels.entry(number).or_insert_with(|| Label::new(number, side, chips.is_some(), metrics, style));
        }
        let length = |clue: &Vec<Block>| numbers(clue).map(|number| labels[&number].length as u64).sum::<u64>();
        let measures = metrics.measures;
        let (padding, offset) = match (measures.gap, chips) {
            (0, _) => (measures.cell / 12, 0),
            (gap, None) => (measures.cell / 8, gap + measures.cell / 12),
            (gap, Some(_)) => (0, gap + measures.cell / 12),
        };
        let depth = clues.iter().map(length).max().unwrap_or(0) + (2 * padding + offset) as u64;
        Self { side, clues, chips, style, labels, measures, padding, offset, depth }
    }

    /// Shades every other line, to lead the eye from a clue to its cells. Where gaps part them, every line has a band.
    fn draw_bands(&self, frame: &mut Frame) {
        let every = if self.measures.gap > 0 { 1 } else { 2 };
        for line in (0..self.clues.len()).step_by(every) {
            frame.scene.rounded(self.side.oriented(self.strip(frame, line)), self.measures.corner, self.style.band());
        }
    }

    /// `is_dim` takes a line's index and a number's.
    fn draw_numbers(&self, frame: &mut Frame, is_dim: impl Fn(usize, usize) -> bool) {
        let inks = self.chips.into_iter().flat_map(Palette::inks);
        let chips: Vec<_> = inks.map(|(_, color)| Chip::both(color, self.style)).collect();
        for (line, clue) in self.clues.iter().enumerate() {
            let strip = self.strip(frame, line);
            let mut right = strip.right - self.padding;
            for (index, number) in numbers(clue).enumerate().rev() {
                let (label, is_dim) = (&self.labels[&number], is_dim(line, index));
                let mut slot = Rect { left: right - label.length, right, ..strip };
                right -= label.length;
                let mut color = if is_dim { self.style.dim_clue() } else { self.style.theme.clue };
                if let Some(block) = clue.get(index).filter(|_| self.chips.is_some()) {
                    let chip = chips[block.ink.index()][usize::from(is_dim)];
                    (slot, color) = (self.draw_chip(&mut frame.scene, slot, chip, block.ink), chip.text);
                }
                frame.scene.figure(self.side.oriented(slot), Figure::Number(label.text), color);
            }
        }
    }

    /// Returns what the ink's symbol leaves of the slot for the number. Both are as if on the left.
    fn draw_chip(&self, scene: &mut Scene, slot: Rect, chip: Chip, ink: Ink) -> Rect {
        let measures @ Measures { cell, gap, .. } = self.measures;
        let inset = if gap > 0 { 0 } else { cell / 20 };
        let corner = if measures.is_shaped { measures.corner } else { Corner { radius: cell / 4, step: 0 } };
        let whole = slot.centered((slot.width() - (cell - measures.face()), measures.face()));
        let (area, corner) = (self.side.oriented(whole).inset(inset), corner.inset(inset));
        scene.rounded(area, corner, chip.color);
        if let Some(rim) = chip.rim {
            scene.outline(area, measures.rim(), corner, rim);
        }
        let Some(symbol) = self.style.symbol(ink, measures) else { return slot };
        let (side, left) = (symbol.size().0, whole.left + cell / 6);
        scene.figure(self.side.oriented(Rect { left, right: left + side, ..whole }), symbol, chip.text);
        Rect { left: slot.left + side, ..slot }
    }

    /// One line's part of the gutter, as if on the left.
    fn strip(&self, frame: &Frame, line: usize) -> Rect {
        let (x, y) = if self.side == Side::Left { (0, line) } else { (line, 0) };
        let left = self.side.oriented(frame.content).left;
        Rect { left, right: left + self.depth as i32 - self.offset, ..self.side.oriented(frame.field.face(x, y)) }
    }
}

impl Label {
    /// A row has room for any number. In a column a long one is condensed, set in the bitmap face, or turned.
    fn new(number: usize, side: Side, has_chip: bool, Metrics { measures, face, .. }: Metrics, style: &Style) -> Self {
        let (cell, room, font) = (measures.cell, measures.face(), style.font());
        let text = match side {
            Side::Left => face.number(number, font),
            Side::Top => face
                .number_within(number, room - 2 * (cell / if measures.gap > 0 { 16 } else { 10 }), font)
                .or_else(|| Face::Bitmap.number_within(number, cell - 2, font))
                .unwrap_or_else(|| face.number(number, font).turned()),
        };
        let (width, height) = text.size();
        let along = if side == Side::Left { width } else { height };
        // On a band of their own, numbers can stand closer than cells do. Small ones would run together.
        const LEAST_CLOSE_CELL: i32 = 24;
        let least_length = if measures.gap > 0 && !has_chip && cell >= LEAST_CLOSE_CELL { cell * 3 / 4 } else { cell };
        let symbol = if has_chip && number > 0 { style.symbol_side(measures) } else { 0 };
        Self { text, length: least_length.max(along + (face.height() * 2 / 3).max(3)) + symbol }
    }
}

/// A clue as it is written, which for an empty line is `0`.
fn numbers(clue: &[Block]) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
    (0..clue.len().max(1)).map(|index| clue.get(index).map_or(0, |block| block.length))
}
