//! The geometry of a playing field: square cells, and the lines between them.

use std::ops::Range;

use super::{View, houses};
use crate::base::Color;
use crate::puzzle::Houses;
use crate::render::draw::{Lines, Measures, Rect, Ruling, Scene, Style, snapped};

const CELL_PER_DIAGONAL_WIDTH: f64 = 24.0;

/// Where the cells and lines of a board lie. Every length follows from the size of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The pixel corner of the first cell.
    pub left: i32,
    pub top: i32,
    pub measures: Measures,
    pub columns: usize,
    pub rows: usize,
    block_size: (usize, usize),
}

impl Field {
    pub fn new(view: &View, left: i32, top: i32, measures: Measures) -> Self {
        let (columns, rows) = view.size();
        Self { left, top, measures, columns, rows, block_size: view.block_size() }
    }

    /// One cell in a picture's corner.
    pub fn of_one_cell(measures: Measures) -> Self {
        Self { left: 0, top: 0, measures, columns: 1, rows: 1, block_size: (1, 1) }
    }

    /// Every `(x, y)`, row by row.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |y| (0..columns).map(move |x| (x, y)))
    }

    /// Whether a cell's box is one of those that a theme shades, as the dark squares of a chessboard.
    pub fn is_in_shaded_box(&self, x: usize, y: usize) -> bool {
        (x / self.block_size.0 + y / self.block_size.1) % 2 == 1
    }

    /// Cells from the first corner to the last, with their share of lines and gaps.
    pub fn area(&self, columns: Range<usize>, rows: Range<usize>) -> Rect {
        let at = |origin: i32, index: usize| origin + index as i32 * self.measures.cell;
        Rect {
            left: at(self.left, columns.start),
            top: at(self.top, rows.start),
            right: at(self.left, columns.end),
            bottom: at(self.top, rows.end),
        }
    }

    pub fn cell_area(&self, x: usize, y: usize) -> Rect {
        self.area(x..x + 1, y..y + 1)
    }

    pub fn whole_area(&self) -> Rect {
        self.area(0..self.columns, 0..self.rows)
    }

    /// What gaps and thin lines leave of a cell. It is the same for all cells, so that digits and crosses line up.
    pub fn face(&self, x: usize, y: usize) -> Rect {
        self.faces(self.cell_area(x, y))
    }

    /// From the first face in an area of cells to the last.
    pub fn faces(&self, area: Rect) -> Rect {
        let between = self.measures.cell - self.measures.face();
        Rect::new(area.left, area.top, area.width() - between, area.height() - between)
            .moved((between + 1) / 2, (between + 1) / 2)
    }

    /// Draws the lines in the theme's colours, with thin ones that are faint if `wants_faint` or if their width does
    /// not set them apart. A border that would reach past `limit` moves inside it.
    pub fn rule(&self, scene: &mut Scene, limit: Rect, houses: Option<&Houses>, wants_faint: bool, style: &Style) {
        let thin_color = style.thin_line(wants_faint || self.measures.thin == self.measures.thick);
        let thick_color = if let Some(Houses::Jigsaw(_)) = houses { style.wall() } else { style.thick_line() };
        self.rule_in(scene, limit, houses, thin_color, thick_color);
    }

    pub fn rule_in(
        &self,
        scene: &mut Scene,
        limit: Rect,
        houses: Option<&Houses>,
        thin_color: Color,
        thick_color: Color,
    ) {
        let regions = if let Some(Houses::Jigsaw(regions)) = houses { Some(regions) } else { None };
        let mut field = *self;
        if regions.is_some() {
            field.measures.thick = self.measures.frame();
        }
        if field.measures.thin == 0 && field.measures.thick == 0 {
            return;
        }
        // A region needs a closed outline, even where gaps make a border needless.
        let border = if regions.is_some() { field.measures.thick } else { self.measures.border() };
        let mut across = field.ruling(self.left, self.columns, self.block_size.0, border, limit.left..limit.right);
        let mut down = field.ruling(self.top, self.rows, self.block_size.1, border, limit.top..limit.bottom);
        if border == 0 {
            let faces = self.faces(self.whole_area());
            (across.extent, down.extent) =
                (faces.left.into()..faces.right.into(), faces.top.into()..faces.bottom.into());
        }
        let thick_line = |origin: i32| move |index| field.line(origin, index, field.measures.thick);
        let walls = regions.map_or(Vec::new(), |it| houses::walls(it, thick_line(self.left), thick_line(self.top)));
        scene.lines(Lines { across, down, walls, thin_color, thick_color });
    }

    /// Draws the diagonals of a sudoku that has them.
    pub fn diagonals(&self, scene: &mut Scene, view: &View, style: &Style) {
        let Some(houses) = view.houses() else { return };
        let (area, cell) = (self.faces(self.whole_area()), self.measures.cell);
        let width = (f64::from(cell) / CELL_PER_DIAGONAL_WIDTH).max(1.0);
        houses::add_diagonals(scene, houses, area, width, style.dot(cell), style.diagonal_line());
    }

    /// A line of this width on the boundary before cell `index`.
    fn line(&self, origin: i32, index: usize, width: i32) -> Range<f64> {
        snapped(f64::from(origin + index as i32 * self.measures.cell), width.into())
    }

    fn ruling(&self, origin: i32, cells: usize, block: usize, border: i32, limit: Range<i32>) -> Ruling {
        let Measures { thin, thick, .. } = self.measures;
        let line = |index: usize, width: i32| self.line(origin, index, width);
        let [first, last] = [0, cells].map(|index| {
            let start = line(index, border).start.min(f64::from(limit.end - border)).max(limit.start.into());
            start..start + f64::from(border)
        });
        let mut ruling = Ruling { extent: first.start..last.end, thin: Vec::new(), thick: Vec::new() };
        if border > 0 {
            if thick > 0 { &mut ruling.thick } else { &mut ruling.thin }.extend([first, last]);
        }
        for index in 1..cells {
            if thick > 0 && index.is_multiple_of(block) {
                ruling.thick.push(line(index, thick));
            } else if thin > 0 {
                ruling.thin.push(line(index, thin));
            }
        }
        ruling
    }
}
