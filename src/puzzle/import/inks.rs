//! Art in a few inks that a player can tell from each other, and from an empty cell, even if colour blind.

use super::drawing::{Drawing, Misfits, misfit_index};
use super::pixels::{SIDES, neighbours};
use super::sample::{self, Sampled};
use super::tones::{self, BACKGROUND, MOST_TONES, Oklab, Shares, Tone};
use super::{TraceStyle, mono, shape};
use crate::base::{Color, Grid};
use crate::puzzle::{Cell, Ink, vision};

/// The least distance in Oklab between two inks, and between an ink and white paper.
pub const LEAST_DISTANCE: f32 = 0.13;

/// The art in at most `count` inks, with fine lines and with bolder ones. A silhouette has one ink.
pub fn draw(art: &Sampled, count: usize, style: TraceStyle) -> Vec<Drawing> {
    let (style, count, shape, bolder) = match style {
        TraceStyle::Auto | TraceStyle::Shaded => (TraceStyle::Shaded, count, art.shape.clone(), art.bolder_shapes()),
        TraceStyle::Silhouette => (style, 1, art.shape.clone(), art.bolder_shapes()),
        TraceStyle::Outline => (style, count, mono::outline(art), Vec::new()),
    };
    let shown = sample::pick(&art.shares, &art.tones, &shape);
    let may_leave_empty = style == TraceStyle::Shaded && !needs_pale_ink(art, &shown);
    let is_inked: Vec<_> = art.tones.iter().map(|tone| !(may_leave_empty && tone.is_pale())).collect();
    let cells_of = |index: usize| shown.values().iter().filter(|&&tone| tone == index).count() as f32;
    let inked = art.tones.iter().enumerate().filter(|&(index, _)| is_inked[index]);
    let mut wanted: Vec<_> = inked.map(|(index, tone)| Tone { weight: cells_of(index), ..*tone }).collect();
    wanted.retain(|tone| tone.weight > 0.0);
    // Pixel art keeps all its colours if there are inks enough.
    let keeps_all = !art.is_reduced && wanted.len() <= count;
    loop {
        let (inks, colors) = choose(wanted.clone(), count);
        let ink_of =
            art.tones.iter().zip(&is_inked).map(|(tone, is_inked)| is_inked.then(|| tones::nearest(&inks, tone.lab)));
        let shares = by_ink(art, &Vec::from_iter(ink_of), inks.len());
        let with_paper = [&inks[..], &[Tone::new(Color::WHITE, 0.0)]].concat();
        // Shades of one ink vote together, so the cells are picked anew.
        let pick = |shape: &Grid<bool>| sample::pick(&shares, &with_paper, shape);
        let picked = pick(&shape);
        if let Some(stray) = (0..inks.len()).rev().find(|&ink| !keeps_all && is_stray(&picked, &with_paper, ink)) {
            // The ink is then free for another colour.
            wanted.retain(|tone| tones::nearest(&inks, tone.lab) != stray);
            continue;
        }
        let cells = |picked: Grid<usize>| picked.map(|&index| cell_of(index, inks.len()));
        let misfits = shares.map(|shares| misfits(shares, &with_paper));
        let fine = Drawing { style, cells: cells(picked), inks: colors, misfits, merit: 0.0 };
        return fine.with_bolder_ones(bolder.iter().map(pick).map(cells));
    }
}

/// The shares of each ink, given each tone's. Those of tones without one go to the index after the inks, the `paper`.
fn by_ink(art: &Sampled, ink_of: &[Option<usize>], paper: usize) -> Grid<Shares> {
    art.shares.map(|by_tone| {
        let mut by_ink: Shares = [0.0; MOST_TONES + 1];
        for (ink, share) in ink_of.iter().zip(by_tone) {
            by_ink[ink.unwrap_or(paper)] += share;
        }
        by_ink[BACKGROUND] = by_tone[BACKGROUND];
        by_ink
    })
}

fn cell_of(index: usize, paper: usize) -> Cell {
    Ink::new(index).filter(|_| index < paper).map_or(Cell::Empty, Cell::Filled)
}

/// Whether an ink has only a cell or two, and those are no eye: a dot inside the subject that stands out clearly.
fn is_stray(picked: &Grid<usize>, with_paper: &[Tone], ink: usize) -> bool {
    const MOST_CELLS: usize = 2;
    const LEAST_CONTRAST: f32 = 0.2;
    let cells_of = |ink: usize| picked.places().filter(move |&place| picked[place] == ink);
    let stands_out = |place| {
        neighbours(picked, place).into_iter().all(|next| {
            let other = next.map_or(BACKGROUND, |next| picked[next]);
            other == ink
                || with_paper.get(other).is_some_and(|it| it.lab.distance(with_paper[ink].lab) >= LEAST_CONTRAST)
        })
    };
    let has_main_ink = || (0..with_paper.len() - 1).any(|other| cells_of(other).count() > MOST_CELLS);
    cells_of(ink).count() <= MOST_CELLS && !cells_of(ink).any(stands_out) && has_main_ink()
}

/// Any other ink than a cell's own is wrong, and one that looks very different is more so.
fn misfits(shares: &Shares, with_paper: &[Tone]) -> Misfits {
    const LEAST_MISFIT: f32 = 0.4;
    const FULL_CONTRAST: f32 = 0.5;
    let (mut misfits, paper) = ([0.0; Ink::COUNT + 1], with_paper.len() - 1);
    for (index, color) in with_paper.iter().enumerate() {
        let distance = |other: &Tone| (LEAST_MISFIT + color.lab.distance(other.lab) / FULL_CONTRAST).min(1.0);
        let others = with_paper.iter().zip(shares).enumerate().filter(|&(other, _)| other != index);
        let from_tones: f32 = others.map(|(_, (other, share))| share * distance(other)).sum();
        misfits[misfit_index(cell_of(index, paper))] =
            from_tones + if index == paper { 0.0 } else { shares[BACKGROUND] };
    }
    misfits
}

/// At most `count` of the wanted tones, and the colour that each is printed in.
///
/// Hair and skin may be two shades of yellow, and a picture needs both. So shades that a player could mix up are
/// first moved apart, and joined only where that would take one too far from the art.
fn choose(wanted: Vec<Tone>, count: usize) -> (Vec<Tone>, Vec<Color>) {
    const LEAST_IN_ART: f32 = 0.06;
    let mut inks = tones::merge(wanted, count, LEAST_IN_ART);
    loop {
        inks.sort_by(|a, b| b.lab.lightness.total_cmp(&a.lab.lightness));
        if let Some(colors) = moved_apart(&inks) {
            return (inks, colors);
        }
        let fewer = inks.len() - 1;
        inks = tones::merge(inks, fewer, LEAST_IN_ART);
    }
}

/// Darkens each tone, from the lightest down, until it stands out from the paper and from those before it.
fn moved_apart(tones: &[Tone]) -> Option<Vec<Color>> {
    const FARTHEST: f32 = 0.15;
    let mut colors = vec![Color::WHITE];
    for tone in tones {
        let mut color = tone.color;
        while colors.iter().any(|&other| may_be_mixed_up(color, other)) {
            let darker = darkened(color);
            if darker == color || Oklab::of(darker).distance(tone.lab) > FARTHEST {
                return None;
            }
            color = darker;
        }
        colors.push(color);
    }
    Some(colors.split_off(1))
}

fn may_be_mixed_up(a: Color, b: Color) -> bool {
    Oklab::of(a).distance(Oklab::of(b)) < LEAST_DISTANCE || vision::confused_with(a, b).next().is_some()
}

/// A little darker. Weak channels lose more, so that yellow turns to amber and not to olive.
fn darkened(color: Color) -> Color {
    const NEARLY_AS_STRONG: u8 = 8;
    let [red, green, blue, _] = color.to_rgba();
    let strongest = red.max(green).max(blue);
    let loss = |value: u8| if strongest - value > NEARLY_AS_STRONG { 3 } else { 2 };
    let [red, green, blue] = [red, green, blue].map(|value| value.saturating_sub(loss(value)));
    Color::rgb(red, green, blue)
}

/// The white of an eye can be left to the paper. A white subject cannot, since it would lose its shape, so it is
/// darkened until it shows.
fn needs_pale_ink(art: &Sampled, shown: &Grid<usize>) -> bool {
    const MOST_PERCENT_OF_RIM: usize = 10;
    let rim = shape::rim(&art.shape, SIDES);
    let rim =
        || rim.places().filter(|&place| rim[place] && !art.is_scene).filter_map(|place| art.tones.get(shown[place]));
    let is_all_pale = shown.values().iter().all(|&tone| art.tones.get(tone).is_none_or(Tone::is_pale));
    is_all_pale || 100 * rim().filter(|tone| tone.is_pale()).count() > MOST_PERCENT_OF_RIM * rim().count()
}
