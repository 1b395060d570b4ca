//! Art in black and white, as someone would ink it.
//!
//! A drawing starts from the silhouette, and leaves some pieces of it empty. Such a piece has merit where its edges
//! are edges of the art, and loses merit where they are not. The less room a silhouette has inside, the more it says
//! by itself, and the clearer an edge must be to be worth drawing.

use super::drawing::Drawing;
use super::pixels::{AROUND, Place, SIDES, by_place, neighbours, pieces};
use super::sample::{self, Sampled};
use super::tones::{self, BACKGROUND, Oklab, Tone};
use super::{TraceStyle, doubts, shape};
use crate::base::{Color, Grid};
use crate::puzzle::{Cell, Ink};

/// Distances in Oklab: the least that is worth a line, and that from which all edges are equally clear.
const LEAST_CONTRAST: f32 = 0.08;
const FULL_CONTRAST: f32 = 0.45;
/// An edge along the rim only repeats the silhouette, however dark the art's own outline is.
const FULL_CONTRAST_OF_A_RIM: f32 = 0.15;
/// Darker parts look right when they are filled, and lighter ones when they are empty.
const MIDDLE_LIGHTNESS: f32 = 0.65;

/// The best drawings in one style, or in each.
pub fn draw(art: &Sampled, style: TraceStyle) -> Vec<Drawing> {
    use TraceStyle::{Auto, Outline, Shaded, Silhouette};
    let inking = Inking::new(art);
    match (style, inking.as_it_is()) {
        (Auto | Shaded, Some(filled)) => inking.with_bolder_ones(&filled, Grid::clone, Shaded),
        (Silhouette, Some(filled)) => inking.with_bolder_ones(&filled, shape::without_holes, Silhouette),
        (Auto, None) => [inking.silhouettes(), inking.outlines(), inking.shaded()].concat(),
        (Silhouette, None) => inking.silhouettes(),
        (Shaded, None) => inking.shaded(),
        (Outline, _) => inking.outlines(),
    }
}

/// The cells of a line drawing of the art.
pub fn outline(art: &Sampled) -> Grid<bool> {
    Inking::new(art).outline(SIDES)
}

struct Inking<'a> {
    art: &'a Sampled,
    /// For each cell, its tone's index or [`BACKGROUND`].
    shown: Grid<usize>,
    /// The tones that some cell shows.
    used: Vec<Tone>,
    /// The mean colour of each cell of the subject. A texture is even here, though its cells show different tones.
    means: Grid<Option<Oklab>>,
    rim: Grid<bool>,
    /// The contrast from which an edge has merit.
    edge_cost: f32,
}

impl<'a> Inking<'a> {
    fn new(art: &'a Sampled) -> Self {
        const ANY_EDGE: f32 = 0.03;
        /// These two are added as far as the subject is all rim, and has no room inside.
        const CRAMPED_EDGE: f32 = 0.05;
        const EDGE_IN_A_CLEAR_SHAPE: f32 = 0.5;
        let shown = sample::pick(&art.shares, &art.tones, &art.shape);
        let used = (0..art.tones.len()).filter(|tone| shown.values().contains(tone));
        let used = used.map(|tone| art.tones[tone]).collect();
        let means = by_place(&shown, |at| tones::blend(&art.tones, &art.shares[at]).filter(|_| art.shape[at]));
        let count = |cells: &Grid<bool>| cells.values().iter().filter(|&&is_set| is_set).count() as f32;
        let rim_share = count(&shape::rim(&art.shape, &AROUND)) / count(&art.shape).max(1.0);
        let edge_cost = ANY_EDGE + rim_share * (CRAMPED_EDGE + EDGE_IN_A_CLEAR_SHAPE * shape::concavity(&art.shape));
        let rim = shape::rim(&art.shape, if art.is_scene { &[] } else { SIDES });
        Self { art, shown, used, means, rim, edge_cost }
    }

    /// The filled cells, if the art is a drawing in one ink already. Pixel art may have white inside its lines.
    fn as_it_is(&self) -> Option<Grid<bool>> {
        const NEARLY_BLACK: f32 = 0.25;
        let is_ink = |tone: &Tone| self.art.is_reduced || self.used.len() == 1 || !tone.is_pale();
        let inks: Vec<_> = self.used.iter().filter(|tone| is_ink(tone)).collect();
        let filled = self.filled_where(&[], is_ink);
        let is_one_ink = inks.len() == 1 || inks.iter().all(|tone| tone.lab.lightness < NEARLY_BLACK);
        (is_one_ink && filled == self.filled_where(SIDES, is_ink)).then_some(filled)
    }

    /// The subject's rim by these steps, and the cells whose tone passes a test. A scene has no rim.
    fn filled_where(&self, rim: &[(isize, isize)], test: impl Fn(&Tone) -> bool) -> Grid<bool> {
        let rim = shape::rim(&self.art.shape, if self.art.is_scene { &[] } else { rim });
        by_place(&rim, |place| rim[place] || self.tone_at(place).is_some_and(&test))
    }

    fn outline(&self, rim: &[(isize, isize)]) -> Grid<bool> {
        self.with_lines(&self.filled_where(rim, |_| false))
    }

    fn outlines(&self) -> Vec<Drawing> {
        [SIDES, &AROUND].map(|rim| self.drawing(&self.outline(rim), TraceStyle::Outline)).into()
    }

    /// A scene has no shape of its own, so its silhouette is what is darker than the whole.
    fn silhouettes(&self) -> Vec<Drawing> {
        if !self.art.is_scene {
            return self.with_bolder_ones(&self.art.shape, Grid::clone, TraceStyle::Silhouette);
        }
        let weights: Vec<_> = self.used.iter().map(|tone| tone.weight).collect();
        let middle = tones::blend(&self.used, &weights).map_or(1.0, |mean| mean.lightness);
        vec![self.drawing(&self.filled_where(&[], |tone| tone.lab.lightness <= middle), TraceStyle::Silhouette)]
    }

    /// The best drawing with dark parts filled, inside a fine rim and inside a bold one, and the best with details cut
    /// out of a solid body. What counts as dark differs from picture to picture, so each tone is tried as the limit.
    fn shaded(&self) -> Vec<Drawing> {
        let dark_parts = |rim| {
            let areas =
                self.used.iter().map(|limit| self.filled_where(rim, |it| it.lab.lightness <= limit.lab.lightness));
            self.best(areas.flat_map(|areas| [self.with_lines(&areas), areas]))
        };
        let body = self.used.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)).filter(|_| !self.art.is_scene);
        let cut_out = body.and_then(|body| {
            let distance = |tone: &Tone| tone.lab.distance(body.lab);
            self.best(self.used.iter().map(|limit| self.filled_where(SIDES, |it| distance(it) <= distance(limit))))
        });
        let mut all: Vec<_> = [dark_parts(SIDES), dark_parts(&AROUND), cut_out].into_iter().flatten().collect();
        if all.is_empty() {
            all.push(self.art.shape.clone());
        }
        all.iter().map(|filled| self.drawing(filled, TraceStyle::Shaded)).collect()
    }

    /// The best of these that is no silhouette, once the empty pieces that lose merit are filled in, but for its best.
    fn best(&self, tries: impl Iterator<Item = Grid<bool>>) -> Option<Grid<bool>> {
        let tidied = |mut filled: Grid<bool>| {
            let pieces = self.empty_pieces(&filled);
            let least = pieces.iter().map(|&(merit, _)| merit).max()?.min(0);
            let (kept, dropped): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|&(merit, _)| merit >= least);
            dropped.into_iter().flat_map(|(_, piece)| piece).for_each(|place| filled[place] = true);
            Some((kept.iter().map(|(merit, _)| merit).sum::<i64>(), filled))
        };
        tries.filter_map(tidied).max_by_key(|&(merit, _)| merit).map(|(_, filled)| filled)
    }

    /// Adds a line, on its darker side, along each clear edge between two empty cells.
    fn with_lines(&self, filled: &Grid<bool>) -> Grid<bool> {
        by_place(filled, |place| {
            let Some(tone) = self.tone_at(place) else { return false };
            let is_clearly_lighter = |other: &Tone| {
                other.lab.lightness > tone.lab.lightness && other.lab.distance(tone.lab) > LEAST_CONTRAST
            };
            let mut empty = neighbours(filled, place).into_iter().flatten().filter(|&other| !filled[other]);
            filled[place] || empty.any(|other| self.tone_at(other).is_some_and(is_clearly_lighter))
        })
    }

    /// Each empty piece of the subject, after its merit in thousandths. Whole numbers add up the same in any order, so
    /// mirror images have the same merit.
    fn empty_pieces(&self, filled: &Grid<bool>) -> Vec<(i64, Vec<Place>)> {
        const LIGHTNESS_WEIGHT: f32 = 0.18;
        /// What an edge is worth if its lighter side is the filled one.
        const NEGATIVE_SHARE: f32 = 0.8;
        /// How much of a contrast is that of the tones shown. The rest is that of the mean colours.
        const TONE_WEIGHT: f32 = 0.4;
        const ANY_PIECE: f32 = 0.15;
        let thousandths = |merit: f32| (1000.0 * merit) as i64;
        let look_at = |place: Place| Some((self.tone_at(place)?.lab, self.means[place]?));
        let merit_at = |place: Place| {
            let Some((tone, mean)) = look_at(place) else { return 0 };
            let edge_with = |other: Place| {
                let (other_tone, other_mean) = look_at(other).filter(|_| filled[other])?;
                let contrast =
                    TONE_WEIGHT * tone.distance(other_tone) + (1.0 - TONE_WEIGHT) * mean.distance(other_mean);
                let contrast = contrast.min(if self.rim[other] { FULL_CONTRAST_OF_A_RIM } else { FULL_CONTRAST });
                let share = if other_mean.lightness < mean.lightness { 1.0 } else { NEGATIVE_SHARE };
                Some(thousandths(share * contrast - self.edge_cost))
            };
            let edges: i64 = neighbours(filled, place).into_iter().flatten().filter_map(edge_with).sum();
            edges + thousandths(LIGHTNESS_WEIGHT * (mean.lightness - MIDDLE_LIGHTNESS))
        };
        let empty = pieces(by_place(filled, |place| self.art.shape[place] && !filled[place]), SIDES);
        let merit = |piece: &[Place]| piece.iter().map(|&place| merit_at(place)).sum::<i64>() - thousandths(ANY_PIECE);
        empty.into_iter().map(|piece| (merit(&piece), piece)).collect()
    }

    /// These cells and the art's bolder shapes, each after `finish`.
    fn with_bolder_ones(
        &self,
        filled: &Grid<bool>,
        finish: fn(&Grid<bool>) -> Grid<bool>,
        style: TraceStyle,
    ) -> Vec<Drawing> {
        let fine = self.drawing(&finish(filled), style);
        fine.with_bolder_ones(self.art.bolder_shapes().iter().map(|shape| cells(&finish(shape))))
    }

    fn drawing(&self, filled: &Grid<bool>, style: TraceStyle) -> Drawing {
        /// A line that was chosen is fairly sure, however little of its cell the art covers.
        const LEAST_OF_A_LINE: f32 = 0.7;
        /// Thickening a line into an empty part of the subject changes its shape less than spilling out of it.
        const INK_OF_AN_EMPTY_PART: f32 = 0.3;
        const BLOB: f32 = 0.8;
        const NOISE_IN_A_CELL: f32 = 0.015;
        let misfits = by_place(filled, |place| {
            let cover = 1.0 - self.art.shares[place][BACKGROUND];
            let ink = if filled[place] {
                cover.max(LEAST_OF_A_LINE)
            } else if self.art.shape[place] {
                INK_OF_AN_EMPTY_PART
            } else {
                cover
            };
            let mut misfits = [0.0; Ink::COUNT + 1];
            (misfits[0], misfits[1]) = (ink, 1.0 - ink);
            misfits
        });
        let merit = self.empty_pieces(filled).iter().map(|(merit, _)| merit).sum::<i64>() as f32 / 1000.0;
        let cells = cells(filled);
        // A silhouette that is ragged is still the true shape.
        let noise = if style == TraceStyle::Silhouette { 0.0 } else { doubts::noise(&cells) };
        let merit = merit - BLOB * doubts::blob(&cells) - NOISE_IN_A_CELL * noise * cells.values().len() as f32;
        Drawing { style, cells, inks: vec![Color::BLACK], misfits, merit }
    }

    fn tone_at(&self, place: Place) -> Option<&Tone> {
        self.art.tones.get(self.shown[place])
    }
}

fn cells(filled: &Grid<bool>) -> Grid<Cell> {
    filled.map(|&is_filled| if is_filled { Cell::FILLED } else { Cell::Empty })
}
