//! Small operations on pictures.

use std::ops::Range;

use crate::base::{Color, Grid};

/// A rectangle of pixels or cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn whole<T>(grid: &Grid<T>) -> Self {
        Self { columns: 0..grid.width(), rows: 0..grid.height() }
    }
}

/// Whether a pixel is part of the subject, and no faint shadow or glow.
pub fn is_solid(color: Color) -> bool {
    color.alpha() >= 128
}

pub fn is_all_solid(pixels: &Grid<Color>) -> bool {
    pixels.values().iter().all(|&color| is_solid(color))
}

/// The largest difference in any channel. It is cheap enough for every pixel of a photograph.
pub fn difference(a: Color, b: Color) -> u8 {
    let (a, b) = (a.to_rgba(), b.to_rgba());
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

/// The smallest area that holds the subject, if there is one.
pub fn subject_area(pixels: &Grid<Color>) -> Option<Area> {
    let mut area: Option<Area> = None;
    for (y, row) in pixels.rows().enumerate() {
        let Some(first) = row.iter().position(|&color| is_solid(color)) else { continue };
        let end = row.iter().rposition(|&color| is_solid(color)).unwrap_or(first) + 1;
        let so_far = area.get_or_insert(Area { columns: first..end, rows: y..y });
        so_far.columns = so_far.columns.start.min(first)..so_far.columns.end.max(end);
        so_far.rows.end = y + 1;
    }
    area
}

pub fn crop<T: Copy>(grid: &Grid<T>, area: &Area) -> Grid<T> {
    Grid::from_fn(area.columns.len(), area.rows.len(), |x, y| grid[(area.columns.start + x, area.rows.start + y)])
}

/// The grid in the middle of one that is at least as large.
pub fn centered<T: Clone>(grid: &Grid<T>, width: usize, height: usize, padding: T) -> Grid<T> {
    let (left, top) = ((width - grid.width()) / 2, (height - grid.height()) / 2);
    let mut larger = Grid::filled(width, height, padding);
    for (y, row) in grid.rows().enumerate() {
        larger.row_mut(top + y)[left..left + row.len()].clone_from_slice(row);
    }
    larger
}

/// The mean colour of an area, in which transparent pixels have no say.
pub fn mean(pixels: &Grid<Color>, area: &Area) -> Color {
    let (mut sums, mut alpha) = ([0u64; 3], 0u64);
    for y in area.rows.clone() {
        for color in &pixels.row(y)[area.columns.clone()] {
            for (sum, value) in sums.iter_mut().zip(color.to_rgba()) {
                *sum += u64::from(value) * u64::from(color.alpha());
            }
            alpha += u64::from(color.alpha());
        }
    }
    let [red, green, blue] = sums.map(|sum| ((sum + alpha / 2) / alpha.max(1)) as u8);
    Color::rgba(red, green, blue, (alpha / (area.columns.len() * area.rows.len()) as u64) as u8)
}

/// A picture at a size that is no larger, each pixel the mean of those that it stands for.
pub fn shrunk(pixels: &Grid<Color>, width: usize, height: usize) -> Grid<Color> {
    if (width, height) == (pixels.width(), pixels.height()) {
        return pixels.clone();
    }
    let span = |index: usize, count: usize, length: usize| index * length / count..(index + 1) * length / count;
    Grid::from_fn(width, height, |x, y| {
        mean(pixels, &Area { columns: span(x, width, pixels.width()), rows: span(y, height, pixels.height()) })
    })
}

/// The places above, below, left and right of one, in that order. Those past the edge are `None`.
pub fn neighbours<T>(grid: &Grid<T>, (x, y): (usize, usize)) -> [Option<(usize, usize)>; 4] {
    let inside = |(x, y): (usize, usize)| (x < grid.width() && y < grid.height()).then_some((x, y));
    [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)].map(inside)
}
