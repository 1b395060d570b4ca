//! The pages of a book: boards under their captions, with a heading and a number. Lengths are in points.

mod grid;
mod paper;

pub use grid::{Footprint, MILLIMETRE, PageGrid, Room};
pub use paper::{Length, Paper};

use crate::base::{Color, Result};
use crate::render::draw::{Align, Scene, Style, Text, TextRoom};
use crate::render::vector::Placed;

/// What the heading and the page's number take, within the margins.
const HEAD: f32 = 10.0 * MILLIMETRE;
const FOOT: f32 = 7.0 * MILLIMETRE;
/// Text is set in whole pixels, so a caption has many to the point.
const PIXELS_A_POINT: f32 = 10.0;

/// What all pages share.
#[derive(Clone, Copy)]
pub struct PageLayout<'a> {
    pub size: (f32, f32),
    pub margin: f32,
    /// What the binding takes besides the margin. With one, left and right pages mirror each other.
    pub gutter: f32,
    pub style: &'a Style,
}

/// One part of a book: its puzzles or its answers.
#[derive(Clone, Copy)]
pub struct Part {
    pub has_headings: bool,
    pub has_notes: bool,
    /// The height of a caption's capitals.
    pub letter_height: f32,
}

/// A board and what is written around it.
pub struct Captioned {
    pub board: Scene,
    pub footprint: Footprint,
    pub title: String,
    pub difficulty: String,
    /// Under the board.
    pub note: String,
}

/// Above the boards. It is large on the page where its chapter opens.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub words: &'a str,
    pub opens: bool,
}

impl PageLayout<'_> {
    pub fn room(self, part: Part) -> Room {
        let head = if part.has_headings { HEAD } else { 0.0 };
        Room {
            width: self.size.0 - 2.0 * self.margin - self.gutter,
            height: self.size.1 - 2.0 * self.margin - head - FOOT,
            // Two lines.
            above: 3.8 * part.letter_height,
            below: if part.has_notes { 1.6 * part.letter_height } else { 0.0 },
            between: 2.4 * part.letter_height,
        }
    }

    pub fn title_page(self, title: &str) -> Result<Vec<Placed>> {
        let whole = self.across(1);
        let (baseline, size) = (0.45 * self.size.1, whole.width.min(self.size.1) / 16.0);
        Ok(vec![self.write(Caption { baseline, size, most_lines: 4, ..whole }, title)?])
    }

    /// Pages count from 1, which is on the right.
    pub fn page(
        self,
        number: usize,
        heading: Heading,
        (part, grid): (Part, PageGrid),
        boards: Vec<Captioned>,
    ) -> Result<Vec<Placed>> {
        let (whole, room) = (self.across(number), self.room(part));
        let small = Caption { size: 6.0, color: self.style.faint_print_ink(), ..whole };
        let head = if heading.opens { Caption { size: 14.0, ..whole } } else { small };
        let mut page = vec![self.write(Caption { baseline: self.margin + 0.7 * HEAD, ..head }, heading.words)?];
        for (index, board) in boards.into_iter().enumerate() {
            let (column, row) = ((index % grid.columns) as f32, (index / grid.columns) as f32);
            let first_top = self.size.1 - self.margin - FOOT - room.height + room.above;
            let top = first_top + row * (grid.height + room.above + room.below + room.between);
            page.extend(self.place(board, whole.left + column * (grid.width + room.between), top, part, grid)?);
        }
        let outer = if number % 2 == 1 { Align::Right } else { Align::Left };
        let align = if self.gutter > 0.0 { outer } else { Align::Center };
        page.push(
            self.write(Caption { baseline: self.size.1 - self.margin - 1.0, align, ..small }, &number.to_string())?,
        );
        Ok(page)
    }

    fn place(self, item: Captioned, left: f32, top: f32, part: Part, grid: PageGrid) -> Result<[Placed; 4]> {
        let (Footprint { width, height, .. }, cell) = (item.footprint, grid.cell_size(item.footprint));
        let centered = |width: f32| left + (grid.width - width) / 2.0;
        let (size, line) = (part.letter_height, (cell * width).max(grid.width.min(50.0 * MILLIMETRE)));
        let (baseline, color, align) = (top - 0.8 * size, self.style.print_ink(), Align::Left);
        let title = Caption { left: centered(line), baseline, width: line, size, most_lines: 2, align, color };
        let faint = Caption { size: 0.75 * size, color: self.style.faint_print_ink(), align: Align::Right, ..title };
        let share = if item.difficulty.is_empty() { 1.0 } else { 0.68 };
        let scale = cell * width / item.board.bounds.width() as f32;
        Ok([
            self.write(Caption { width: share * line, ..title }, &item.title)?,
            self.write(Caption { left: title.left + 0.7 * line, width: 0.3 * line, ..faint }, &item.difficulty)?,
            Placed { scene: item.board, left: centered(cell * width), top, scale },
            self.write(Caption { baseline: top + cell * height + 1.4 * size, most_lines: 1, ..faint }, &item.note)?,
        ])
    }

    /// A line from margin to margin, on the page with this number.
    fn across(self, number: usize) -> Caption {
        let left = self.margin + if number % 2 == 1 { self.gutter } else { 0.0 };
        let (width, color) = (self.size.0 - 2.0 * self.margin - self.gutter, self.style.print_ink());
        Caption { left, baseline: 0.0, width, size: 0.0, most_lines: 1, align: Align::Center, color }
    }

    fn write(self, caption: Caption, words: &str) -> Result<Placed> {
        let Caption { most_lines, align, .. } = caption;
        // A poster's lines would be past the limit on pixels.
        let scale = (1.0 / PIXELS_A_POINT).max(caption.width / 8000.0);
        let [width, letter_height] = [caption.width, caption.size].map(|points| ((points / scale) as i32).max(1));
        let text = Text::fit(words, TextRoom { width, letter_height, most_lines, align }, self.style.font())?;
        // Letters may lean past the ends of their lines.
        let margin = letter_height;
        let (left, top) = (-margin, -margin - text.last_baseline);
        let (width, height) = (text.width + 2 * margin, text.height + 2 * margin);
        let mut scene = Scene::new(width as u64, height as u64, Color::TRANSPARENT, self.style)?;
        scene.text(margin, margin, text, caption.color);
        Ok(Placed {
            scene,
            left: caption.left + left as f32 * scale,
            top: caption.baseline + top as f32 * scale,
            scale,
        })
    }
}

#[derive(Clone, Copy)]
struct Caption {
    left: f32,
    /// The baseline of the last line.
    baseline: f32,
    width: f32,
    /// The height of capitals.
    size: f32,
    most_lines: usize,
    align: Align,
    color: Color,
}
