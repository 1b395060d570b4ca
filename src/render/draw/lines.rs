//! A grid's lines as one shape, so that no pixel is painted twice where they cross.

use std::ops::Range;

use super::Rect;
use crate::base::Color;

/// Thin and thick lines in both directions. A thick line hides the thin ones that it crosses.
pub struct Lines {
    /// The upright lines, from left to right.
    pub across: Ruling,
    /// The level lines, from top to bottom.
    pub down: Ruling,
    /// Thick lines that run only part of the way.
    pub walls: Vec<Wall>,
    pub thin_color: Color,
    pub thick_color: Color,
}

/// A rectangle in the colour of thick lines.
pub struct Wall {
    pub across: Range<f64>,
    pub down: Range<f64>,
}

/// Where lines lie along one axis. An end that falls within a pixel covers that part of it.
pub struct Ruling {
    /// How far the lines of the other axis run.
    pub extent: Range<f64>,
    pub thin: Vec<Range<f64>>,
    pub thick: Vec<Range<f64>>,
}

/// The whole pixels of a line that is centred on `center`, as nearly as they can be.
pub fn snapped(center: f64, width: f64) -> Range<f64> {
    let start = (center - width / 2.0 + 0.5).floor();
    start..start + width
}

/// The colours that lines lay on some columns of a picture, row by row.
pub(super) struct Sampler<'a> {
    lines: &'a Lines,
    /// Each with its pixel.
    columns: Vec<(i32, Cover)>,
    rows: Vec<(Cover, Walls<'a>)>,
    /// The latest row, which most rows are like.
    known: Option<usize>,
    colors: Vec<(usize, Color)>,
}

/// The span of each wall in a row of pixels, and how much of the row's height that covers.
type Walls<'a> = Vec<(&'a Range<f64>, u32)>;

impl Sampler<'_> {
    /// The index of each column that has a line in this row of pixels, with its colour.
    pub fn row(&mut self, y: i32) -> &[(usize, Color)] {
        let row @ (y_cover, walls) = &self.rows[y as usize];
        if self.known.replace(y as usize).is_some_and(|known| self.rows[known] == *row) {
            return &self.colors;
        }
        let mut wall_shares = vec![0; self.columns.len()];
        for (span, row_share) in walls {
            let first = self.columns.partition_point(|&(x, _)| f64::from(x + 1) <= span.start);
            for (index, &(x, _)) in
                self.columns.iter().enumerate().skip(first).take_while(|it| f64::from(it.1.0) < span.end)
            {
                wall_shares[index] = wall_shares[index].max(share(span, x) * row_share / FULL);
            }
        }
        self.colors.clear();
        for (index, (&(_, x), wall)) in self.columns.iter().zip(wall_shares).enumerate() {
            if x.any > 0 || y_cover.any > 0 || wall > 0 {
                self.colors.push((index, self.lines.color_at(x, *y_cover, wall)));
            }
        }
        &self.colors
    }
}

impl Lines {
    pub(super) fn sampler(&self, picture: Rect, columns: &[i32]) -> Sampler<'_> {
        let (across, down) = (self.across.covers(picture.width()), self.down.covers(picture.height()));
        let columns = columns.iter().map(|&x| (x, across[x as usize])).collect();
        let rows = down.into_iter().zip(self.walls_by_row(picture.height())).collect();
        Sampler { lines: self, columns, rows, known: None, colors: Vec::new() }
    }

    fn color_at(&self, x: Cover, y: Cover, wall: u32) -> Color {
        let union = |upright: u32, level: u32| (upright * y.extent + level * x.extent - upright * level) / FULL;
        let thick = union(x.thick, y.thick).max(wall.min(x.extent * y.extent / FULL));
        match (thick, union(x.any, y.any).saturating_sub(thick)) {
            (FULL, _) => self.thick_color,
            (0, FULL) => self.thin_color,
            (thick, thin) => side_by_side([(self.thick_color, thick), (self.thin_color, thin)]),
        }
    }

    fn walls_by_row(&self, height: i32) -> Vec<Walls<'_>> {
        let mut rows = vec![Vec::new(); height as usize];
        for wall in &self.walls {
            for row in pixels(&wall.down, height) {
                rows[row as usize].push((&wall.across, share(&wall.down, row)));
            }
        }
        rows
    }

    /// Every column of pixels that may differ from the one before it.
    pub(super) fn edges_across(&self) -> impl Iterator<Item = i32> {
        edges(self.across.spans().chain(self.walls.iter().map(|wall| &wall.across)))
    }

    pub(super) fn edges_down(&self) -> impl Iterator<Item = i32> {
        edges(self.down.spans().chain(self.walls.iter().map(|wall| &wall.down)))
    }
}

/// The share of a pixel that is covered, out of this.
const FULL: u32 = 255;

/// One pixel along one axis: `thick <= any <= extent`.
#[derive(Clone, Copy, PartialEq)]
struct Cover {
    thick: u32,
    any: u32,
    extent: u32,
}

impl Ruling {
    fn spans(&self) -> impl Iterator<Item = &Range<f64>> {
        self.thin.iter().chain(&self.thick).chain([&self.extent])
    }

    fn covers(&self, length: i32) -> Vec<Cover> {
        let shares = |spans: &[Range<f64>]| {
            let mut shares = vec![0; length as usize];
            for span in spans {
                for pixel in pixels(span, length) {
                    shares[pixel as usize] += share(span, pixel);
                }
            }
            shares
        };
        let (thin, thick) = (shares(&self.thin), shares(&self.thick));
        let extent = shares(std::slice::from_ref(&self.extent));
        let cover = |((thin, thick), extent): ((u32, u32), u32)| Cover {
            thick: thick.min(extent),
            any: (thin + thick).min(extent),
            extent,
        };
        thin.into_iter().zip(thick).zip(extent).map(cover).collect()
    }
}

fn edges<'a>(spans: impl Iterator<Item = &'a Range<f64>>) -> impl Iterator<Item = i32> {
    spans.flat_map(|span| [span.start, span.end]).flat_map(|end| [end.floor() as i32, end.ceil() as i32])
}

/// Those of `length` pixels that a span touches.
fn pixels(span: &Range<f64>, length: i32) -> Range<i32> {
    (span.start.floor() as i32).max(0)..(span.end.ceil() as i32).min(length)
}

/// How much of a pixel a span covers.
fn share(span: &Range<f64>, pixel: i32) -> u32 {
    let covered = span.end.min(f64::from(pixel + 1)) - span.start.max(f64::from(pixel));
    (covered.max(0.0) * f64::from(FULL)).round() as u32
}

/// The colour of a pixel that two colours share without overlapping.
fn side_by_side(parts: [(Color, u32); 2]) -> Color {
    let weights = parts.map(|(color, share)| u32::from(color.alpha()) * share);
    let total = weights[0] + weights[1];
    if total == 0 {
        return Color::TRANSPARENT;
    }
    let [first, second] = parts.map(|(color, _)| color.to_rgba().map(u32::from));
    let mix = |i: usize| ((first[i] * weights[0] + second[i] * weights[1] + total / 2) / total) as u8;
    Color::rgba(mix(0), mix(1), mix(2), ((total + FULL / 2) / FULL) as u8)
}
