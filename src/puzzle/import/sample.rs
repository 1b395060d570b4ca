//! Art at the size of its puzzle: how much of each cell each tone covers.

use std::ops::RangeInclusive;

use super::fit::{self, Look};
use super::pixels::{self, Area, is_all_solid, neighbours};
use super::tones::{self, MOST_TONES, Tone};
use crate::base::{Color, Grid};

/// The parts of a cell, from 0 to 1: each tone's at its index, and the background's at [`BACKGROUND`].
pub type Shares = [f32; MOST_TONES + 1];

pub const BACKGROUND: usize = MOST_TONES;
const NOTHING: Shares = {
    let mut shares = [0.0; MOST_TONES + 1];
    shares[BACKGROUND] = 1.0;
    shares
};

/// Larger art is first shrunk to about this many pixels across a cell.
pub const PIXELS_IN_A_CELL: usize = 12;
/// Or to about this many on a side.
pub const MOST_PIXELS: usize = 2048;

/// How heavily lines are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    Fine,
    Bold,
}

pub struct Sampled {
    pub tones: Vec<Tone>,
    pub shares: Grid<Shares>,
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
        Self { tones, shares, is_scene: is_all_solid(&pixels), is_reduced: false, reveal: pixels }
    }

    /// A subject without margins, reduced to fit so many cells in its own proportions. It is larger than they are.
    pub fn reduced(subject: &Grid<Color>, is_scene: bool, width: usize, height: usize) -> Self {
        /// Art that is only a little too large is pixel art, in which a lone pixel is no blend.
        const LEAST_SMOOTH_CELL: f32 = 3.0;
        let cell = f32::max(subject.width() as f32 / width as f32, subject.height() as f32 / height as f32);
        let longest = subject.width().max(subject.height());
        let factor = (cell as usize / PIXELS_IN_A_CELL).max(longest / MOST_PIXELS).max(1);
        let pixels = pixels::shrunk(subject, subject.width().div_ceil(factor), subject.height().div_ceil(factor));
        let tones = tones::find(&pixels, cell >= LEAST_SMOOTH_CELL);
        let labels = tones::label(&pixels, &tones);

        let look = |x, y| look_of(pixels[(x, y)], &tones[usize::from(labels[(x, y)])]);
        let across = counts(subject.width() as f32 / cell, width.min(pixels.width()));
        let columns = fit::bands(&Grid::from_fn(pixels.width(), pixels.height(), look), across);
        let down = counts(subject.height() as f32 / cell, height.min(pixels.height()));
        let rows = fit::bands(&Grid::from_fn(pixels.height(), pixels.width(), |y, x| look(x, y)), down);

        let shares = Grid::from_fn(columns.len(), rows.len(), |x, y| {
            shares_in(&pixels, &labels, &Area { columns: columns[x].clone(), rows: rows[y].clone() })
        });
        let color = |&index: &usize| tones.get(index).map_or(Color::TRANSPARENT, |tone| tone.color);
        let reveal = pick(&shares, &tones, Stroke::Fine).map(color);
        Self { tones, shares, reveal, is_scene, is_reduced: true }
    }

    /// In the middle of a board that is at least as large.
    pub fn centered(self, width: usize, height: usize) -> Self {
        let shares = pixels::centered(&self.shares, width, height, NOTHING);
        Self { shares, reveal: pixels::centered(&self.reveal, width, height, Color::TRANSPARENT), ..self }
    }
}

/// For each cell the index of the tone that it shows, or [`BACKGROUND`].
///
/// That is mostly the one with the largest share. But a thin line or a dot covers half of no cell, and would be lost
/// that way, so it counts for more in the cell where it is strongest.
pub fn pick(shares: &Grid<Shares>, tones: &[Tone], stroke: Stroke) -> Grid<usize> {
    /// How many times its share counts for a thin part: of another tone, of the whole subject, or of the background.
    const THIN_DETAIL: f32 = 2.5;
    const THIN_SUBJECT: f32 = 2.6;
    const THIN_GAP: f32 = 1.7;
    const BOLD_SUBJECT: f32 = 2.5;
    /// A detail that is nearer than this to the tone around it is favoured less.
    const FULL_CONTRAST: f32 = 0.3;
    let pick_at = |x, y| {
        let own: &Shares = &shares[(x, y)];
        let around = neighbours(shares, (x, y)).map(|place| place.map_or(&NOTHING, |place| &shares[place]));
        let is_thin_part = |index: usize| own[index] > 0.0 && is_thin(own[index], around.map(|shares| shares[index]));

        let subject = 1.0 - own[BACKGROUND];
        let is_thin_subject = is_thin(subject, around.map(|shares| 1.0 - shares[BACKGROUND]));
        let subject = subject * if is_thin_subject { THIN_SUBJECT } else { 1.0 };
        let subject = subject * if stroke == Stroke::Bold { BOLD_SUBJECT } else { 1.0 };
        if subject <= own[BACKGROUND] * if is_thin_part(BACKGROUND) { THIN_GAP } else { 1.0 } {
            return BACKGROUND;
        }
        let largest = most(0..tones.len(), |tone| own[tone]);
        most(0..tones.len(), |tone| {
            let contrast = (tones[tone].lab.distance(tones[largest].lab) / FULL_CONTRAST).min(1.0);
            own[tone] * if is_thin_part(tone) { 1.0 + (THIN_DETAIL - 1.0) * contrast } else { 1.0 }
        })
    };
    Grid::from_fn(shares.width(), shares.height(), pick_at)
}

/// Whether something that covers this much of a cell and of those `around` it is a line or a dot that peaks here.
fn is_thin(share: f32, around: [f32; 4]) -> bool {
    /// Beside a cell that is this full, a peak is only a bump in the edge of an area.
    const AREA: f32 = 0.8;
    /// Mirrored cells differ by rounding.
    const TIE: f32 = 0.02;
    let [above, below, left, right] = around;
    let is_peak = |a: f32, b: f32| share + TIE >= a.max(b) && share > a.min(b) + TIE;
    (is_peak(above, below) || is_peak(left, right)) && around.iter().all(|&share| share < AREA)
}

/// The first of `indices` with the highest score.
fn most(indices: std::ops::Range<usize>, score: impl Fn(usize) -> f32) -> usize {
    let scored = indices.rev().map(|index| (score(index), index));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(BACKGROUND, |(_, index)| index)
}

/// The numbers of cells that a side of this `exact` length may get. One fewer can put a line in the very middle.
fn counts(exact: f32, most: usize) -> RangeInclusive<usize> {
    const LEAST_TO_SPARE_ONE: f32 = 10.0;
    let highest = (exact.ceil() as usize).clamp(1, most);
    let lowest = if exact >= LEAST_TO_SPARE_ONE { highest - 1 } else { exact as usize };
    lowest.clamp(1, highest)..=highest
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
