//! The cells of a symmetric picture that are each other's mirror images.

use std::ops::Range;

use super::pixels::{Area, Place, by_place};
use super::tones::{self, BACKGROUND, Shares, Tone};
use crate::base::Grid;
use crate::puzzle::Cell;

/// The two ways to mirror a picture.
#[derive(Clone, Copy)]
pub enum Flip {
    LeftRight,
    TopBottom,
}

impl Flip {
    pub const BOTH: [Self; 2] = [Self::LeftRight, Self::TopBottom];

    /// The mirror image of a place within an area. A place outside stays where it is.
    pub fn of(self, (x, y): Place, area: &Area) -> Place {
        match self {
            _ if !area.contains((x, y)) => (x, y),
            Self::LeftRight => (area.columns.start + area.columns.end - 1 - x, y),
            Self::TopBottom => (x, area.rows.start + area.rows.end - 1 - y),
        }
    }
}

/// Gives a cell and its mirror image the same shares, unless the art in them really differs, as in a wink.
pub fn evened(shares: &Grid<Shares>, tones: &[Tone], flip: Flip) -> Grid<Shares> {
    /// A tenth of a cell in black on white, or a whole cell in a slightly other shade.
    const MOST_DIFFERENCE: f32 = 0.1;
    const BACKGROUND_CONTRAST: f32 = 0.6;
    let whole = Area::whole(shares);
    by_place(shares, |place| {
        let (own, other) = (&shares[place], &shares[flip.of(place, &whole)]);
        let colors = tones::blend(tones, own).zip(tones::blend(tones, other));
        let in_color = colors.map_or(0.0, |(a, b)| a.distance(b)) * (1.0 - own[BACKGROUND].max(other[BACKGROUND]));
        let in_shape = BACKGROUND_CONTRAST * (own[BACKGROUND] - other[BACKGROUND]).abs();
        if in_color.max(in_shape) > MOST_DIFFERENCE {
            return *own;
        }
        std::array::from_fn(|index| (own[index] + other[index]) / 2.0)
    })
}

/// For each cell, those that must change with it if the picture is to stay as symmetric as it is, itself included.
pub fn twins(cells: &Grid<Cell>) -> Grid<[Place; 4]> {
    /// Enough for a wink, or for the hands of a clock.
    const MOST_PERCENT_UNMATCHED: usize = 15;
    let drawn = Area::around_or_whole(cells, |cell| cell != Cell::Empty);
    let drawn_cells = drawn.columns.len() * drawn.rows.len();
    // The margins are mirrored too, as far as there is one on both sides.
    let widened = |span: Range<usize>, length: usize| {
        let margin = span.start.min(length - span.end);
        span.start - margin..span.end + margin
    };
    let area = Area { columns: widened(drawn.columns, cells.width()), rows: widened(drawn.rows, cells.height()) };
    let filled = || cells.places().filter(|&place| cells[place] != Cell::Empty);
    let unmatched = |flip: Flip| filled().filter(|&place| cells[flip.of(place, &area)] != cells[place]).count();
    // Any solid lump is mostly symmetric, so the measure is the rarer of filled and empty cells.
    let rarer = usize::min(filled().count(), drawn_cells - filled().count());
    let flips = [
        (100 * unmatched(Flip::LeftRight) <= MOST_PERCENT_UNMATCHED * rarer).then_some(Flip::LeftRight),
        (unmatched(Flip::TopBottom) == 0).then_some(Flip::TopBottom),
    ];
    by_place(cells, |place| {
        let image = |flip: Option<Flip>, place| flip.map_or(place, |flip| flip.of(place, &area));
        let (across, down) = (image(flips[0], place), image(flips[1], place));
        [place, across, down, image(flips[1], across)]
            .map(|twin| if cells[twin] == cells[place] { twin } else { place })
    })
}
