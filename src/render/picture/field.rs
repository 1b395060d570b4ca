//! The geometry of a playing field: square cells, the lines between them, and the walls and diagonals of a sudoku.

use std::ops::Range;

use super::View;
use crate::base::Color;
use crate::puzzle::{Houses, Regions};
use crate::render::draw::{Figure, Lines, Measures, Rect, Ruling, Scene, Style, Wall, snapped};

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
    /// Whether every other box is shaded. That helps a player to count, and only blots a picture.
    pub is_shaded: bool,
}

impl Field {
    pub fn new(view: &View, left: i32, top: i32, measures: Measures) -> Self {
        let (columns, rows) = view.size();
        Self { left, top, measures, columns, rows, block_size: view.block_size(), is_shaded: true }
    }

    /// One cell in a picture's corner.
    pub fn of_one_cell(measures: Measures) -> Self {
        Self { left: 0, top: 0, measures, columns: 1, rows: 1, block_size: (1, 1), is_shaded: false }
    }

    /// Every `(x, y)`, row by row.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |y| (0..columns).map(move |x| (x, y)))
    }

    /// Whether a cell's box is one of those that a theme shades, as the dark squares of a chessboard.
    pub fn is_in_shaded_box(&self, x: usize, y: usize) -> bool {
        self.is_shaded && (x / self.block_size.0 + y / self.block_size.1) % 2 == 1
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
        let walls = regions.map_or(Vec::new(), |it| walls(it, thick_line(self.left), thick_line(self.top)));
        scene.lines(Lines { across, down, walls, thin_color, thick_color });
    }

    /// Draws the diagonals of a sudoku that has them.
    pub fn diagonals(&self, scene: &mut Scene, view: &View, style: &Style) {
        let Some(houses) = view.houses() else { return };
        let (area, cell) = (self.faces(self.whole_area()), self.measures.cell);
        let width = (f64::from(cell) / CELL_PER_DIAGONAL_WIDTH).max(1.0);
        add_diagonals(scene, houses, area, width, style.dot(cell), style.diagonal_line());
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

/// A grid of fewer pixels has no room for its diagonals.
const LEAST_CROSSED_SIDE: i32 = 8;

/// The walls between a jigsaw's regions. `across` and `down` give the span of a thick line on each boundary between
/// cells, from 0 for the first border to the side for the last.
pub fn walls(regions: &Regions, across: impl Fn(usize) -> Range<f64>, down: impl Fn(usize) -> Range<f64>) -> Vec<Wall> {
    let side = regions.side();
    let region = |x: usize, y: usize| regions.numbers()[y * side + x];
    let mut walls = Vec::new();
    for line in 1..side {
        for rows in runs(side, |y| region(line - 1, y) != region(line, y)) {
            walls.push(Wall { across: across(line), down: down(rows.start).start..down(rows.end).end });
        }
        for columns in runs(side, |x| region(x, line - 1) != region(x, line)) {
            walls.push(Wall { across: across(columns.start).start..across(columns.end).end, down: down(line) });
        }
    }
    walls
}

/// The longest ranges below `end` in which `holds` does.
fn runs(end: usize, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..end).filter(|&index| holds(index)) {
        match runs.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}

/// Draws both diagonals of `area` if they are houses, in pixel art if `dot` is not 0.
pub fn add_diagonals(scene: &mut Scene, houses: &Houses, area: Rect, width: f64, dot: i32, color: Color) {
    let (tenths, size) = ((width * 10.0).round() as i32, area.size());
    if !matches!(houses, Houses::Diagonal(_)) || tenths == 0 || size.0.min(size.1) < LEAST_CROSSED_SIDE {
        return;
    }
    let figure = match dot {
        0 => Figure::Diagonals { width: size.0, height: size.1, tenths },
        _ => Figure::Cross { side: size.0 / dot * dot, tenths, dot },
    };
    scene.figure(area, figure, color);
}
