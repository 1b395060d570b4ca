//! Small operations on pictures.

use std::ops::Range;

use crate::base::{Color, Grid};

/// As `(x, y)`.
pub type Place = (usize, usize);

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

    /// The smallest area that holds all values that pass a test, if any does.
    pub fn around<T: Copy>(grid: &Grid<T>, test: impl Fn(T) -> bool) -> Option<Self> {
        let mut area: Option<Self> = None;
        for (y, row) in grid.rows().enumerate() {
            let Some(first) = row.iter().position(|&value| test(value)) else { continue };
            let end = row.iter().rposition(|&value| test(value)).unwrap_or(first) + 1;
            let so_far = area.get_or_insert(Self { columns: first..end, rows: y..y });
            so_far.columns = so_far.columns.start.min(first)..so_far.columns.end.max(end);
            so_far.rows.end = y + 1;
        }
        area
    }

    /// The same, or the whole grid if no value passes.
    pub fn around_or_whole<T: Copy>(grid: &Grid<T>, test: impl Fn(T) -> bool) -> Self {
        Self::around(grid, test).unwrap_or_else(|| Self::whole(grid))
    }

    /// How many places are in both.
    pub fn overlap(&self, other: &Self) -> usize {
        let shared = |a: &Range<usize>, b: &Range<usize>| a.end.min(b.end).saturating_sub(a.start.max(b.start));
        shared(&self.columns, &other.columns) * shared(&self.rows, &other.rows)
    }

    pub fn contains(&self, (x, y): Place) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }
}

/// Whether a pixel is part of the subject, and no faint shadow or glow.
pub fn is_solid(color: Color) -> bool {
    color.alpha() >= 128
}

/// Whether a picture has no transparency to speak of. Editors and exports leave a few translucent pixels behind.
pub fn is_nearly_opaque(pixels: &Grid<Color>) -> bool {
    const MOST_PERCENT_CLEAR: u64 = 3;
    let clear: u64 = pixels.values().iter().map(|color| u64::from(255 - color.alpha())).sum();
    100 * clear <= MOST_PERCENT_CLEAR * 255 * pixels.values().len() as u64
}

/// Whether a picture fills its canvas, so that the canvas's edge is no outline. A tile with round corners has one.
pub fn is_scene(pixels: &Grid<Color>) -> bool {
    corners(pixels, 0).into_iter().any(is_solid) && is_nearly_opaque(pixels)
}

/// The pixels that lie so far inside each corner.
pub fn corners(pixels: &Grid<Color>, inset: usize) -> [Color; 4] {
    let (right, bottom) = (pixels.width() - 1 - inset, pixels.height() - 1 - inset);
    [(inset, inset), (right, inset), (inset, bottom), (right, bottom)].map(|place| pixels[place])
}

/// The largest difference in any channel. It is cheap enough for every pixel of a photograph.
pub fn difference(a: Color, b: Color) -> u8 {
    let (a, b) = (a.to_rgba(), b.to_rgba());
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

/// The smallest area that holds the subject, if there is one.
pub fn subject_area(pixels: &Grid<Color>) -> Option<Area> {
    Area::around(pixels, is_solid)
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

/// The mean of colours with their weights, in which transparent ones have no say.
pub fn mean(colors: impl Iterator<Item = (Color, u64)>) -> Color {
    let (mut sums, mut alpha, mut total) = ([0u64; 3], 0, 0);
    colors.for_each(|(color, weight)| {
        let opacity = weight * u64::from(color.alpha());
        for (sum, value) in sums.iter_mut().zip(color.to_rgba()) {
            *sum += u64::from(value) * opacity;
        }
        (alpha, total) = (alpha + opacity, total + weight);
    });
    let [red, green, blue] = sums.map(|sum| ((sum + alpha / 2) / alpha.max(1)) as u8);
    Color::rgba(red, green, blue, (alpha / total) as u8)
}

/// A picture at another size, each pixel the mean of what it covers.
pub fn resized(pixels: &Grid<Color>, width: usize, height: usize) -> Grid<Color> {
    if (width, height) == (pixels.width(), pixels.height()) {
        return pixels.clone();
    }
    // For each new column or row, the old ones that it overlaps, and by how much.
    let overlaps = |new: usize, old: usize| -> Vec<Vec<(usize, u64)>> {
        let of_span = |start: usize, end: usize| {
            let overlap = |at: usize| (at, (end.min((at + 1) * new) - start.max(at * new)) as u64);
            (start / new..end.div_ceil(new)).map(overlap).collect()
        };
        (0..new).map(|index| of_span(index * old, (index + 1) * old)).collect()
    };
    let (columns, rows) = (overlaps(width, pixels.width()), overlaps(height, pixels.height()));
    Grid::from_fn(width, height, |x, y| {
        let columns = &columns[x];
        mean(rows[y].iter().flat_map(|&(y, high)| columns.iter().map(move |&(x, wide)| (pixels[(x, y)], wide * high))))
    })
}

/// The places above, below, left and right of one, in that order. Those past the edge are `None`.
pub fn neighbours<T>(grid: &Grid<T>, place: Place) -> [Option<Place>; 4] {
    std::array::from_fn(|side| beside(grid, place, SIDES[side]))
}

/// The steps to the cells that touch one: first at its sides, then at its corners.
pub const AROUND: [(isize, isize); 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
pub const SIDES: &[(isize, isize)] = AROUND.split_at(4).0;

/// The place one step away, unless that is past the edge.
pub fn beside<T>(grid: &Grid<T>, (x, y): Place, (right, down): (isize, isize)) -> Option<Place> {
    let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
    (x < grid.width() && y < grid.height()).then_some((x, y))
}

/// The groups of set cells that hang together by these steps.
pub fn pieces(mut cells: Grid<bool>, steps: &[(isize, isize)]) -> Vec<Vec<Place>> {
    let mut pieces = Vec::new();
    for first in cells.places() {
        if !std::mem::take(&mut cells[first]) {
            continue;
        }
        let (mut piece, mut done) = (vec![first], 0);
        while let Some(&place) = piece.get(done) {
            for &step in steps {
                piece.extend(beside(&cells, place, step).filter(|&next| std::mem::take(&mut cells[next])));
            }
            done += 1;
        }
        pieces.push(piece);
    }
    pieces
}

/// A grid of the same size as another, with a value for each place.
pub fn by_place<T, U>(grid: &Grid<T>, mut value_at: impl FnMut(Place) -> U) -> Grid<U> {
    Grid::from_fn(grid.width(), grid.height(), |x, y| value_at((x, y)))
}
