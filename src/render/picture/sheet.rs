//! Boards on pages of paper, each under its caption. Lengths are in points.

use crate::base::{Color, Diagnostic, Result};
use crate::render::draw::{Align, Scene, Style, Text, TextRoom};
use crate::render::vector::Placed;

const MILLIMETRE: f32 = 72.0 / 25.4;
/// Clear of what office printers cannot reach.
const MARGIN: f32 = 15.0 * MILLIMETRE;
const BETWEEN_PLACES: f32 = 9.0 * MILLIMETRE;
const CAPTION_HEIGHT: f32 = 8.0 * MILLIMETRE;
/// A pencil cannot mark smaller cells, so a board that would have them gets a page of its own.
const SMALLEST_CELL: f32 = 3.5 * MILLIMETRE;
/// Below this, clues cannot be read at all.
const SMALLEST_LEGIBLE_CELL: f32 = 2.0 * MILLIMETRE;
const LARGEST_CELL: f32 = 18.0 * MILLIMETRE;
/// Text is set in whole pixels, so a caption has many to the point.
const PIXELS_A_POINT: f32 = 10.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

impl Paper {
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// A board and what is written above it.
pub struct SheetItem {
    pub board: Scene,
    /// The board's pixels from one cell to the next.
    pub cell: i32,
    pub title: String,
    pub difficulty: String,
}

/// The places on a page, all of one size.
#[derive(Clone, Copy)]
pub struct PageGrid {
    paper: Paper,
    count: usize,
    columns: usize,
    width: f32,
    height: f32,
}

impl PageGrid {
    /// The columns and rows that leave square boards the most room.
    pub fn new(paper: Paper, count: usize) -> Self {
        /// A grid with no place left over looks better, and may cost this much of a board's side.
        const FULL_GRID_BONUS: f32 = 1.15;
        let share =
            |length: f32, parts: usize| (length - 2.0 * MARGIN + BETWEEN_PLACES) / parts as f32 - BETWEEN_PLACES;
        let in_columns = |columns: usize| {
            let (width, height) = (share(paper.size().0, columns), share(paper.size().1, count.div_ceil(columns)));
            Self { paper, count, columns, width, height }
        };
        let merit = |grid: &Self| {
            let bonus = if count.is_multiple_of(grid.columns) { FULL_GRID_BONUS } else { 1.0 };
            bonus * grid.width.min(grid.height - CAPTION_HEIGHT)
        };
        (1..=count).map(in_columns).max_by(|a, b| merit(a).total_cmp(&merit(b))).expect("a page has a place")
    }

    /// A warning, if a board is too dense even for a page of its own.
    pub fn check(self, item: &SheetItem) -> Option<Diagnostic> {
        let cell = Self::new(self.paper, 1).cell_size(item);
        let message = format!("on a page of its own, its cells are only {:.1} mm wide", cell / MILLIMETRE);
        (cell < SMALLEST_LEGIBLE_CELL)
            .then(|| Diagnostic::warning(message).with_hint("print it larger, from `thumbgen board -o FILE.pdf`"))
    }

    fn cell_size(self, item: &SheetItem) -> f32 {
        let (width, height) = item.board.bounds.size();
        let scale = (self.width / width as f32).min((self.height - CAPTION_HEIGHT) / height as f32);
        (scale * item.cell as f32).min(LARGEST_CELL)
    }

    /// The board and its caption in the place with this index.
    fn place(self, item: SheetItem, index: usize, style: &Style) -> Result<[Placed; 3]> {
        let scale = self.cell_size(&item) / item.cell as f32;
        let left = MARGIN + (index % self.columns) as f32 * (self.width + BETWEEN_PLACES);
        let top = MARGIN + (index / self.columns) as f32 * (self.height + BETWEEN_PLACES);
        let board_width = scale * item.board.bounds.width() as f32;
        let centered = |width: f32| left + (self.width - width) / 2.0;

        let caption_width = board_width.max(self.width.min(50.0 * MILLIMETRE));
        let title_width = if item.difficulty.is_empty() { caption_width } else { 0.72 * caption_width };
        let (start, baseline) = (centered(caption_width), top + CAPTION_HEIGHT - 2.5 * MILLIMETRE);
        let title = Caption { left: start, baseline, width: title_width, size: 8.5, align: Align::Left };
        let width = 0.25 * caption_width;
        let difficulty =
            Caption { left: start + caption_width - width, width, size: 6.5, align: Align::Right, ..title };
        Ok([
            title.write(&item.title, style.print_ink(), style)?,
            difficulty.write(&item.difficulty, style.faint_print_ink(), style)?,
            Placed { scene: item.board, left: centered(board_width), top: top + CAPTION_HEIGHT, scale },
        ])
    }
}

/// Deals boards onto pages, in the order in which they come.
pub struct Pager<'a> {
    grid: PageGrid,
    /// What stands before the number at the foot of each page.
    section: &'a str,
    style: &'a Style,
    page: Vec<Placed>,
    boards_on_page: usize,
    pages: usize,
}

impl<'a> Pager<'a> {
    pub fn new(grid: PageGrid, section: &'a str, style: &'a Style) -> Self {
        Self { grid, section, style, page: Vec::new(), boards_on_page: 0, pages: 0 }
    }

    /// Returns the pages that are full now.
    pub fn add(&mut self, item: SheetItem) -> Result<Vec<Vec<Placed>>> {
        let (mut full, mut grid) = (Vec::new(), self.grid);
        if grid.cell_size(&item) < SMALLEST_CELL {
            full.extend(self.end_page()?);
            grid = PageGrid::new(grid.paper, 1);
        }
        self.page.extend(grid.place(item, self.boards_on_page, self.style)?);
        self.boards_on_page += 1;
        if self.boards_on_page == grid.count {
            full.extend(self.end_page()?);
        }
        Ok(full)
    }

    /// Returns the page, unless it is empty.
    pub fn end_page(&mut self) -> Result<Option<Vec<Placed>>> {
        if self.page.is_empty() {
            return Ok(None);
        }
        (self.pages, self.boards_on_page) = (self.pages + 1, 0);
        let (width, height) = self.grid.paper.size();
        let (width, baseline) = (width - 2.0 * MARGIN, height - MARGIN + 6.0 * MILLIMETRE);
        let foot = Caption { left: MARGIN, baseline, width, size: 6.0, align: Align::Center };
        let words = format!("{} {}", self.section, self.pages);
        self.page.push(foot.write(&words, self.style.faint_print_ink(), self.style)?);
        Ok(Some(std::mem::take(&mut self.page)))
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
    align: Align,
}

impl Caption {
    fn write(self, words: &str, color: Color, style: &Style) -> Result<Placed> {
        let pixels = |points: f32| (points * PIXELS_A_POINT) as i32;
        let (width, letter_height) = (pixels(self.width), pixels(self.size));
        let text = Text::fit(words, TextRoom { width, letter_height, most_lines: 2, align: self.align }, style.font())?;
        // Letters may reach a little past their lines.
        let margin = letter_height;
        let (left, top) = (-margin, -margin - text.last_baseline);
        let (width, height) = (text.width + 2 * margin, text.height + 2 * margin);
        let mut scene = Scene::new(width as u64, height as u64, Color::TRANSPARENT, style)?;
        scene.text(margin, margin, text, color);
        let scale = 1.0 / PIXELS_A_POINT;
        Ok(Placed { scene, left: self.left + left as f32 * scale, top: self.baseline + top as f32 * scale, scale })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_counts_get_the_grids_that_puzzle_books_have() {
        let columns = [1, 2, 3, 4, 6, 9, 12].map(|count| PageGrid::new(Paper::A4, count).columns);
        assert_eq!(columns, [1, 1, 1, 2, 2, 3, 3]);
    }
}
