//! Art at the size of its puzzle: how much of each cell each tone covers.

use std::ops::Range;

use super::fit::{self, Look};
use super::mirror::{self, Flip};
use super::pixels::{self, Area, by_place, is_solid, neighbours};
use super::shape::{self, is_thin};
use super::tones::{self, BACKGROUND, MOST_TONES, Shares, Tone};
use crate::base::{Color, Grid};

const NOTHING: Shares = {
    let mut shares = [0.0; MOST_TONES + 1];
    shares[BACKGROUND] = 1.0;
    shares
};

/// Larger art is first shrunk to about this many pixels across a cell.
pub const PIXELS_IN_A_CELL: usize = 12;
/// Or to about this many on a side.
pub const MOST_PIXELS: usize = 2048;

/// Art is mirrored where it can be if less of it than this differs from its mirror image, as with a clock's hands.
const MOSTLY_SYMMETRIC: f32 = 0.15;
/// If less than this differs, the whole board is to be symmetric.
const SYMMETRIC: f32 = 0.01;

pub struct Sampled {
    pub tones: Vec<Tone>,
    pub shares: Grid<Shares>,
    /// The cells that belong to the subject.
    pub shape: Grid<bool>,
    /// The cells that are not padding.
    pub area: Area,
    /// The art in colour, one pixel a cell.
    pub reveal: Grid<Color>,
    /// Whether the art fills its whole canvas, so that the canvas's edge is no outline of anything.
    pub is_scene: bool,
    /// Whether the art was shrunk to its cells. In pixel art the artist has chosen each cell.
    pub is_reduced: bool,
}

impl Sampled {
    /// Pixel art, as it is.
    pub fn of_cells(pixels: Grid<Color>) -> Self {
        let tones = tones::find(&pixels, false);
        let labels = tones::label(&pixels, &tones);
        let shares = Grid::from_fn(pixels.width(), pixels.height(), |x, y| {
            shares_in(&pixels, &labels, &Area { columns: x..x + 1, rows: y..y + 1 })
        });
        let (shape, area) = (pixels.map(|&color| is_solid(color)), Area::whole(&pixels));
        Self { tones, shares, shape, area, is_scene: pixels::is_scene(&pixels), is_reduced: false, reveal: pixels }
    }

    /// A subject without margins, reduced to fit so many cells in its own proportions. It is larger than they are.
    pub fn reduced(subject: &Grid<Color>, is_scene: bool, width: usize, height: usize) -> Self {
        /// Art that is only a little too large is pixel art, in which a lone pixel is no blend.
        const LEAST_SMOOTH_CELL: f32 = 3.0;
        let cell = f32::max(subject.width() as f32 / width as f32, subject.height() as f32 / height as f32);
        let longest = subject.width().max(subject.height());
        let factor = (cell as usize / PIXELS_IN_A_CELL).max(longest / MOST_PIXELS).max(1);
        let pixels = pixels::resized(subject, subject.width().div_ceil(factor), subject.height().div_ceil(factor));
        let tones = tones::find(&pixels, cell >= LEAST_SMOOTH_CELL);
        let labels = tones::label(&pixels, &tones);

        let look = |x, y| look_of(pixels[(x, y)], &tones[usize::from(labels[(x, y)])]);
        let fitted = |looks: Grid<Look>, pixels: usize, room: usize, most_asymmetry: f32| {
            let asymmetry = fit::asymmetry(&looks);
            let counts = counts(pixels as f32 / cell, room, looks.width(), asymmetry < SYMMETRIC);
            (fit::bands(&looks, &counts, asymmetry < most_asymmetry), asymmetry < most_asymmetry)
        };
        let upright = Grid::from_fn(pixels.width(), pixels.height(), look);
        let (columns, mirrors_across) = fitted(upright, subject.width(), width, MOSTLY_SYMMETRIC);
        // A face is mostly the same upside down, but its rows must follow its eyes and its mouth.
        let turned = Grid::from_fn(pixels.height(), pixels.width(), |y, x| look(x, y));
        let (rows, mirrors_down) = fitted(turned, subject.height(), height, SYMMETRIC);

        let mut shares = Grid::from_fn(columns.len(), rows.len(), |x, y| {
            shares_in(&pixels, &labels, &Area { columns: columns[x].clone(), rows: rows[y].clone() })
        });
        for (flip, _) in Flip::BOTH.into_iter().zip([mirrors_across, mirrors_down]).filter(|&(_, mirrors)| mirrors) {
            shares = mirror::evened(&shares, &tones, flip);
        }
        let shape = shape::find(&shares, || shape::links(&pixels, &columns, &rows));
        let color = |&index: &usize| tones.get(index).map_or(Color::TRANSPARENT, |tone| tone.color);
        let reveal = pick(&shares, &tones, &shape).map(color);
        Self { tones, area: Area::whole(&shares), shares, shape, reveal, is_scene, is_reduced: true }
    }

    /// In the middle of a board that is at least as large.
    pub fn centered(self, width: usize, height: usize) -> Self {
        let middle = |length: usize, room: usize| (room - length) / 2..(room - length) / 2 + length;
        Self {
            area: Area { columns: middle(self.shape.width(), width), rows: middle(self.shape.height(), height) },
            shares: pixels::centered(&self.shares, width, height, NOTHING),
            shape: pixels::centered(&self.shape, width, height, false),
            reveal: pixels::centered(&self.reveal, width, height, Color::TRANSPARENT),
            ..self
        }
    }

    /// The shape with heavier lines. Line logic has little to go on in thin slanting ones, and thickening them all
    /// looks better than changing a cell here and there. Pixel art has none.
    pub fn bolder_shapes(&self) -> Vec<Grid<bool>> {
        const LEAST_COVERS: [f32; 2] = [0.28, 0.1];
        let bolder = |least| by_place(&self.shape, |at| self.shape[at] || 1.0 - self.shares[at][BACKGROUND] > least);
        LEAST_COVERS.into_iter().filter(|_| self.is_reduced).map(bolder).collect()
    }
}

/// For each cell of a shape the index of the tone that it shows, and [`BACKGROUND`] for the others.
///
/// That is mostly the one with the largest share. But a thin line or a dot covers half of no cell, and would be lost
/// that way, so it counts for more in the cell where it is strongest.
pub fn pick(shares: &Grid<Shares>, tones: &[Tone], shape: &Grid<bool>) -> Grid<usize> {
    /// How many times its share counts for a thin part.
    const THIN_DETAIL: f32 = 2.5;
    /// A detail that is nearer than this to the tone around it is favoured less.
    const FULL_CONTRAST: f32 = 0.3;
    by_place(shares, |place| {
        if !shape[place] {
            return BACKGROUND;
        }
        let own: &Shares = &shares[place];
        let around = neighbours(shares, place).map(|place| place.map_or(&NOTHING, |place| &shares[place]));
        let is_thin_part = |index: usize| own[index] > 0.0 && is_thin(own[index], around.map(|shares| shares[index]));
        let largest = most(0..tones.len(), |tone| own[tone]);
        most(0..tones.len(), |tone| {
            let contrast = (tones[tone].lab.distance(tones[largest].lab) / FULL_CONTRAST).min(1.0);
            own[tone] * if is_thin_part(tone) { 1.0 + (THIN_DETAIL - 1.0) * contrast } else { 1.0 }
        })
    })
}

/// The first of `indices` with the highest score.
fn most(indices: Range<usize>, score: impl Fn(usize) -> f32) -> usize {
    let scored = indices.rev().map(|index| (score(index), index));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(BACKGROUND, |(_, index)| index)
}

/// The numbers of cells that a side of this `exact` length may get, on a board with so much `room`.
///
/// One fewer can put a line in the very middle. But symmetric art leaves the same margin on both sides.
fn counts(exact: f32, room: usize, pixels: usize, is_symmetric: bool) -> Vec<usize> {
    const LEAST_TO_SPARE_ONE: f32 = 10.0;
    let most = room.min(pixels);
    let centered = (1..=most).rev().filter(|count| is_symmetric && (room - count).is_multiple_of(2));
    if let Some(nearest) = centered.min_by(|&a, &b| (a as f32 - exact).abs().total_cmp(&(b as f32 - exact).abs())) {
        return vec![nearest];
    }
    let highest = (exact.ceil() as usize).clamp(1, most);
    let lowest = if exact >= LEAST_TO_SPARE_ONE { highest - 1 } else { exact as usize };
    (lowest.clamp(1, highest)..=highest).collect()
}

fn shares_in(pixels: &Grid<Color>, labels: &Grid<u8>, area: &Area) -> Shares {
    let mut sums = [0u32; MOST_TONES + 1];
    for y in area.rows.clone() {
        for x in area.columns.clone() {
            let alpha = u32::from(pixels[(x, y)].alpha());
            sums[usize::from(labels[(x, y)])] += alpha;
            sums[BACKGROUND] += 255 - alpha;
        }
    }
    let total = (255 * area.columns.len() * area.rows.len()) as f32;
    sums.map(|sum| sum as f32 / total)
}

/// The background is about as far from any colour as black is from mid-grey.
fn look_of(color: Color, tone: &Tone) -> Look {
    const MIDDLE_LIGHTNESS: f32 = 0.6;
    const COLOR_WEIGHT: f32 = 2.0;
    const ALPHA_WEIGHT: f32 = 0.8;
    let (alpha, lab) = (f32::from(color.alpha()) / 255.0, tone.lab);
    let weight = COLOR_WEIGHT * alpha;
    [
        weight * (lab.lightness - MIDDLE_LIGHTNESS),
        weight * lab.green_red,
        weight * lab.blue_yellow,
        ALPHA_WEIGHT * alpha,
    ]
}
