//! Art in black and white, as someone would ink it: dark parts filled, and light parts outlined.
//!
//! What counts as dark differs from picture to picture, so each of its tones is tried as the limit. A drawing has the
//! more merit, the more of the art's edges it shows, and the fewer edges it has that the art does not.

use super::drawing::Drawing;
use super::pixels::neighbours;
use super::sample::{self, BACKGROUND, Sampled, Stroke};
use super::tones::Tone;
use crate::base::{Color, Grid};
use crate::puzzle::{Cell, Ink};

const BEST_OF_A_MANNER: usize = 8;
/// Distances in Oklab: the least that is worth a line, and that from which all edges are equally clear.
const LEAST_CONTRAST: f32 = 0.08;
const FULL_CONTRAST: f32 = 0.35;

/// How the edge of the subject is drawn. A fine line looks best, but gives line logic nothing to start from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outline {
    Fine,
    /// With no steps that touch only at their corners.
    Bold,
    /// Bold, and doubled along the bottom.
    Shadowed,
    /// Doubled all around.
    Heavy,
}

/// The best drawings in each of a few manners.
pub fn draw(art: &Sampled) -> Vec<Drawing> {
    let inking = Inking { art, shown: sample::pick(&art.shares, &art.tones, Stroke::Fine) };
    let used = (0..art.tones.len()).filter(|tone| inking.shown.values().contains(tone));
    let used: Vec<_> = used.map(|tone| art.tones[tone]).collect();

    let silhouette = inking.drawing(&inking.shown.map(|&tone| tone != BACKGROUND), f32::INFINITY);
    let bold = sample::pick(&art.shares, &art.tones, Stroke::Bold);
    let bold = bold.map(|&tone| if tone == BACKGROUND { Cell::Empty } else { Cell::FILLED });
    let mut drawings = if art.is_reduced { silhouette.with_bolder_ones(bold) } else { vec![silhouette] };
    if is_glyph(&used) {
        return drawings;
    }
    let limits: Vec<_> = used.iter().map(|tone| tone.lab.lightness).chain([f32::NEG_INFINITY]).collect();
    for outline in [Outline::Fine, Outline::Bold, Outline::Shadowed, Outline::Heavy] {
        let edge = inking.edge(outline);
        let mut tries = Vec::new();
        for &limit in &limits {
            let areas = inking.where_tone(|place, tone| edge[place] || tone.lab.lightness <= limit);
            tries.extend([(limit, inking.with_lines(&areas)), (limit, areas)]);
            // White detail on a solid shape is the last resort before a blob.
            if outline == Outline::Fine && !art.is_scene {
                tries.push((f32::INFINITY, inking.where_tone(|place, tone| edge[place] || tone.lab.lightness > limit)));
            }
        }
        let mut tries: Vec<_> =
            tries.into_iter().map(|(limit, filled)| (inking.merit(&filled), limit, filled)).collect();
        tries.sort_by(|a, b| b.0.total_cmp(&a.0));
        tries.dedup_by(|a, b| a.2 == b.2);
        drawings.extend(tries.iter().take(BEST_OF_A_MANNER).map(|(_, limit, filled)| inking.drawing(filled, *limit)));
    }
    drawings
}

/// Whether the art is in black and white already: a shape in one neutral tone.
fn is_glyph(tones: &[Tone]) -> bool {
    const MOST_CHROMA: f32 = 0.04;
    const NEARLY_BLACK: f32 = 0.25;
    let is_neutral = |tone: &Tone| tone.lab.chroma() < MOST_CHROMA;
    tones.iter().all(is_neutral) && (tones.len() == 1 || tones.iter().all(|tone| tone.lab.lightness < NEARLY_BLACK))
}

struct Inking<'a> {
    art: &'a Sampled,
    /// For each cell, its tone's index or [`BACKGROUND`].
    shown: Grid<usize>,
}

impl Inking<'_> {
    /// The cells of the subject that pass a test.
    fn where_tone(&self, test: impl Fn((usize, usize), &Tone) -> bool) -> Grid<bool> {
        Grid::from_fn(self.shown.width(), self.shown.height(), |x, y| {
            self.tone_at((x, y)).is_some_and(|tone| test((x, y), tone))
        })
    }

    /// The cells of the subject that have background at one of the outline's offsets.
    fn edge(&self, outline: Outline) -> Grid<bool> {
        const OFFSETS: [(isize, isize); 12] =
            [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 2), (0, -2), (2, 0), (-2, 0)];
        let offsets = match outline {
            Outline::Fine => &OFFSETS[..4],
            Outline::Bold => &OFFSETS[..8],
            Outline::Shadowed => &OFFSETS[..9],
            Outline::Heavy => &OFFSETS[..],
        };
        self.where_tone(|(x, y), _| {
            let is_background = |&(right, down): &(isize, isize)| {
                let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
                x >= self.shown.width() || y >= self.shown.height() || self.shown[(x, y)] == BACKGROUND
            };
            !self.art.is_scene && offsets.iter().any(is_background)
        })
    }

    /// Adds a line, on its darker side, along each clear edge between two empty cells.
    fn with_lines(&self, filled: &Grid<bool>) -> Grid<bool> {
        Grid::from_fn(filled.width(), filled.height(), |x, y| {
            let Some(tone) = self.tone_at((x, y)) else { return false };
            let is_clearly_lighter = |other: &Tone| {
                other.lab.lightness > tone.lab.lightness && other.lab.distance(tone.lab) > LEAST_CONTRAST
            };
            let mut empty = neighbours(filled, (x, y)).into_iter().flatten().filter(|&other| !filled[other]);
            filled[(x, y)] || empty.any(|other| self.tone_at(other).is_some_and(is_clearly_lighter))
        })
    }

    fn merit(&self, filled: &Grid<bool>) -> f32 {
        /// Darker parts look right when they are filled, and lighter ones when they are empty.
        const MIDDLE_LIGHTNESS: f32 = 0.65;
        const DARKNESS_WEIGHT: f32 = 0.25;
        const INSIDE_A_BLOB: f32 = -0.035;
        const FALSE_EDGE: f32 = -0.04;
        /// What an edge is worth if its lighter side is the filled one.
        const NEGATIVE_SHARE: f32 = 0.45;
        let mut merit = 0.0;
        for place in filled.places() {
            let Some(tone) = self.tone_at(place) else { continue };
            let around = neighbours(filled, place);
            if filled[place] {
                merit += DARKNESS_WEIGHT * (MIDDLE_LIGHTNESS - tone.lab.lightness);
                if around.iter().all(|other| other.is_some_and(|other| filled[other])) {
                    merit += INSIDE_A_BLOB;
                }
                continue;
            }
            for other in around.into_iter().flatten().filter(|&other| filled[other]) {
                let Some(other) = self.tone_at(other) else { continue };
                let share = if other.lab.lightness < tone.lab.lightness { 1.0 } else { NEGATIVE_SHARE };
                merit += (share * other.lab.distance(tone.lab).min(FULL_CONTRAST) - LEAST_CONTRAST).max(FALSE_EDGE);
            }
        }
        merit
    }

    fn drawing(&self, filled: &Grid<bool>, limit: f32) -> Drawing {
        /// A line that was chosen is fairly sure, however little of its cell the art covers.
        const LEAST_OF_A_LINE: f32 = 0.7;
        /// Thickening a line into a light part of the subject changes its shape less than spilling out of it.
        const INK_OF_A_LIGHT_PART: f32 = 0.3;
        let misfits = Grid::from_fn(filled.width(), filled.height(), |x, y| {
            let shares = &self.art.shares[(x, y)];
            let dark = self.art.tones.iter().zip(shares).filter(|(tone, _)| tone.lab.lightness <= limit);
            let (dark, subject) = (dark.map(|(_, share)| share).sum::<f32>(), 1.0 - shares[BACKGROUND]);
            let ink = if filled[(x, y)] {
                subject.max(LEAST_OF_A_LINE)
            } else {
                dark + INK_OF_A_LIGHT_PART * (subject - dark)
            };
            let mut misfits = [0.0; Ink::COUNT + 1];
            (misfits[0], misfits[1]) = (ink, 1.0 - ink);
            misfits
        });
        let cells = filled.map(|&is_filled| if is_filled { Cell::FILLED } else { Cell::Empty });
        Drawing { cells, inks: vec![Color::BLACK], misfits, merit: self.merit(filled) }
    }

    fn tone_at(&self, place: (usize, usize)) -> Option<&Tone> {
        self.art.tones.get(self.shown[place])
    }
}
