//! Art in a few inks that a player can tell from each other, and from an empty cell.

use super::drawing::{Drawing, misfit_index};
use super::pixels::neighbours;
use super::sample::{self, BACKGROUND, Sampled, Shares, Stroke};
use super::tones::{self, MOST_TONES, Oklab, Tone};
use crate::base::{Color, Grid};
use crate::puzzle::{Cell, Ink};

/// The least distance in Oklab between two inks, and between an ink and white paper.
pub const LEAST_DISTANCE: f32 = 0.13;

/// The art in at most `count` inks, with fine lines and with bold ones.
pub fn draw(art: &Sampled, count: usize) -> Vec<Drawing> {
    let shown = sample::pick(&art.shares, &art.tones, Stroke::Fine);
    let colors = printable(art, &shown);
    let mut wanted: Vec<Tone> = Vec::new();
    for (index, color) in colors.iter().enumerate() {
        let cells = shown.values().iter().filter(|&&tone| tone == index).count();
        if let Some(color) = color.filter(|_| cells > 0) {
            wanted.push(Tone::new(color, cells as f32));
        }
    }
    let (inks, colors_of_inks) = choose(wanted, count);

    // Shades of one ink vote together, so the cells are picked anew.
    let ink_of: Vec<_> =
        colors.iter().map(|color| color.map(|color| tones::nearest(&inks, Oklab::of(color)))).collect();
    let paper = inks.len();
    let shares = art.shares.map(|by_tone| {
        let mut by_ink: Shares = [0.0; MOST_TONES + 1];
        for (ink, share) in ink_of.iter().zip(by_tone) {
            by_ink[ink.unwrap_or(paper)] += share;
        }
        by_ink[BACKGROUND] = by_tone[BACKGROUND];
        by_ink
    });
    let with_paper = [&inks[..], &[Tone::new(Color::WHITE, 0.0)]].concat();
    let cell = |&index: &usize| Ink::new(index).filter(|_| index < paper).map_or(Cell::Empty, Cell::Filled);
    let [fine, bold] = [Stroke::Fine, Stroke::Bold].map(|stroke| sample::pick(&shares, &with_paper, stroke).map(cell));

    // Any other ink is wrong, and one that looks very different is more so.
    const LEAST_MISFIT: f32 = 0.4;
    const FULL_CONTRAST: f32 = 0.5;
    let misfits = shares.map(|shares| {
        let mut misfits = [0.0; Ink::COUNT + 1];
        for (index, color) in with_paper.iter().enumerate() {
            let distance = |other: &Tone| (LEAST_MISFIT + color.lab.distance(other.lab) / FULL_CONTRAST).min(1.0);
            let others = with_paper.iter().zip(shares).enumerate().filter(|&(other, _)| other != index);
            let from_tones: f32 = others.map(|(_, (other, share))| share * distance(other)).sum();
            misfits[misfit_index(cell(&index))] = from_tones + if index == paper { 0.0 } else { shares[BACKGROUND] };
        }
        misfits
    });
    let fine = Drawing { cells: fine, inks: colors_of_inks, misfits, merit: 0.0 };
    if art.is_reduced { fine.with_bolder_ones(bold) } else { vec![fine] }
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
        while colors.iter().any(|&other| Oklab::of(other).distance(Oklab::of(color)) < LEAST_DISTANCE) {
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

/// A little darker. Weak channels lose more, so that yellow turns to amber and not to olive.
fn darkened(color: Color) -> Color {
    const NEARLY_AS_STRONG: u8 = 8;
    let [red, green, blue, _] = color.to_rgba();
    let strongest = red.max(green).max(blue);
    let loss = |value: u8| if strongest - value > NEARLY_AS_STRONG { 3 } else { 2 };
    let [red, green, blue] = [red, green, blue].map(|value| value.saturating_sub(loss(value)));
    Color::rgb(red, green, blue)
}

/// The colour that each tone needs, or `None` where an empty cell shows it.
///
/// The white of an eye can be left to the paper. A white subject cannot, since it would lose its shape, so it is
/// darkened until it shows.
fn printable(art: &Sampled, shown: &Grid<usize>) -> Vec<Option<Color>> {
    const MOST_OUTLINE_LEFT_TO_PAPER: f32 = 0.1;
    const PAPER_DISTANCE: f32 = 0.08;
    let paper = Oklab::of(Color::WHITE);
    let is_pale = |tone: &Tone| tone.lab.distance(paper) < PAPER_DISTANCE;
    let (mut outline, mut pale_outline) = (0.0, 0.0);
    for place in shown.places().filter(|&place| shown[place] != BACKGROUND && !art.is_scene) {
        if neighbours(shown, place).into_iter().any(|other| other.is_none_or(|other| shown[other] == BACKGROUND)) {
            outline += 1.0;
            pale_outline += f32::from(is_pale(&art.tones[shown[place]]));
        }
    }
    let is_all_pale = shown.values().iter().all(|&tone| art.tones.get(tone).is_none_or(is_pale));
    let needs_pale_ink = is_all_pale || pale_outline > MOST_OUTLINE_LEFT_TO_PAPER * outline;
    let color_of = |tone: &Tone| (needs_pale_ink || !is_pale(tone)).then_some(tone.color);
    art.tones.iter().map(color_of).collect()
}
