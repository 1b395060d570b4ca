//! Finds what a subject was drawn on, and makes that transparent.

use std::collections::BTreeMap;

use super::LARGEST_UNREDUCED_SIDE;
use super::pixels::{corners, difference, is_nearly_opaque, is_solid, neighbours};
use crate::base::{Color, Grid};

/// What a subject lies on, where that is not transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// One colour, or the two of the chequerboard that editors show for transparency and exports sometimes keep.
    Colors([Color; 2]),
    /// A blend of the colours in the picture's corners.
    Gradient,
}

/// The backdrop that the pictures of one file share. It is what most of their borders show.
///
/// `tolerance` is how far a pixel may be from the backdrop's colour, in any channel, and still be part of it.
pub fn detect(pictures: &[&Grid<Color>], tolerance: u8) -> Option<Backdrop> {
    if !pictures.iter().all(|pixels| is_nearly_opaque(pixels)) {
        return None;
    }
    let backdrop = of_borders(pictures, tolerance)?;
    // Beside clear pixels, any colour but that of paper is the subject's: a tile with round corners, say.
    let has_clear_pixels = pictures.iter().any(|pixels| !pixels.values().iter().all(|&color| is_solid(color)));
    let is_subject = has_clear_pixels && !matches!(backdrop, Backdrop::Colors([color, _]) if is_light_grey(color));
    (!is_subject && !pictures.iter().all(|pixels| is_sky(pixels, backdrop, tolerance))).then_some(backdrop)
}

/// Whether what looks like a backdrop is part of a scene. It takes two of three signs: the backdrop has a colour, the
/// rest takes up the bottom edge as the ground does, and the rest has the grain of a photograph.
fn is_sky(pixels: &Grid<Color>, backdrop: Backdrop, tolerance: u8) -> bool {
    const SAMPLES_ACROSS: usize = 64;
    const LEAST_GRAIN: u8 = 3;
    let (width, height) = (pixels.width(), pixels.height());
    if width.max(height) <= LARGEST_UNREDUCED_SIDE {
        return false;
    }
    let is_rest = |place| backdrop.distance(pixels, place) > tolerance;
    let has_color = !matches!(backdrop, Backdrop::Colors([color, _]) if is_light_grey(color) || is_black(color));
    let has_ground = 10 * (0..width).filter(|&x| is_rest((x, height - 1))).count() >= 9 * width;
    let step = width.max(height) / SAMPLES_ACROSS;
    let samples = (0..height).step_by(step).flat_map(|y| (step..width).step_by(step).map(move |x| (x, y)));
    let (grainy, flat): (Vec<_>, Vec<_>) = samples
        .filter(|&place| is_rest(place))
        .partition(|&(x, y)| difference(pixels[(x, y)], pixels[(x - step, y)]) >= LEAST_GRAIN);
    [has_color, has_ground, grainy.len() > 2 * flat.len()].into_iter().filter(|&sign| sign).count() >= 2
}

fn of_borders(pictures: &[&Grid<Color>], tolerance: u8) -> Option<Backdrop> {
    const LEAST_PERCENT: usize = 55;
    /// Paper needs less, since it is seldom part of a subject. Black needs more, since it so often is.
    const LEAST_PERCENT_OF_WHITE: usize = 25;
    const LEAST_PERCENT_OF_OTHERS: usize = 90;
    let samples: Vec<_> =
        pictures.iter().flat_map(|&pixels| border(pixels).map(move |place| (pixels, place))).collect();
    let percent = |backdrop: Backdrop| {
        let fitting = samples.iter().filter(|&&(pixels, place)| backdrop.distance(pixels, place) <= tolerance);
        100 * fitting.count() / samples.len()
    };
    let colors: Vec<_> = samples.iter().map(|&(pixels, place)| on_paper(pixels[place])).collect();
    let first = commonest(colors.iter().copied())?;
    let plain = |color| Backdrop::Colors([color; 2]);

    if let Some(second) = commonest(colors.iter().copied().filter(|&color| difference(color, first) > tolerance)) {
        let chequers = Backdrop::Colors([first, second]);
        if is_light_grey(first) && is_light_grey(second) && percent(chequers) >= LEAST_PERCENT_OF_OTHERS {
            return Some(chequers);
        }
    }
    let least = if is_black(first) { LEAST_PERCENT_OF_OTHERS } else { LEAST_PERCENT };
    let is_gradient = pictures.iter().all(|pixels| has_gentle_corners(pixels))
        && percent(Backdrop::Gradient) >= LEAST_PERCENT_OF_OTHERS;
    if is_gradient && percent(plain(first)) < LEAST_PERCENT_OF_OTHERS {
        Some(Backdrop::Gradient)
    } else if percent(plain(first)) >= least && !pictures.iter().all(|pixels| is_framed(pixels, first, tolerance)) {
        Some(plain(first))
    } else {
        (percent(plain(Color::WHITE)) >= LEAST_PERCENT_OF_WHITE).then_some(plain(Color::WHITE))
    }
}

/// Clears the backdrop. Where the subject encloses some of it, that is a hole, unless it may be the subject's own
/// white or black, as in an eye. `is_named` says that the user gave the colour, and then it is always a hole.
pub fn remove(pixels: &mut Grid<Color>, backdrop: Backdrop, tolerance: u8, is_named: bool) {
    let mut fits =
        Grid::from_fn(pixels.width(), pixels.height(), |x, y| backdrop.distance(pixels, (x, y)) <= tolerance);
    let may_be_subject = match backdrop {
        Backdrop::Colors([color, _]) => (is_black(color) || is_light_grey(color)) && !is_one_ink(pixels, &fits, color),
        Backdrop::Gradient => true,
    };
    let mut pending: Vec<_> = border(pixels).collect();
    if is_named || !may_be_subject {
        for place in fits.places().filter(|&place| fits[place]) {
            pixels[place] = Color::TRANSPARENT;
        }
        return;
    }
    // Whole runs are cleared at a time, which keeps the list short.
    while let Some((x, y)) = pending.pop() {
        let is_due = |x: &usize| fits[(*x, y)];
        if !is_due(&x) {
            continue;
        }
        let start = (0..x).rev().take_while(is_due).last().unwrap_or(x);
        let end = (x..fits.width()).take_while(is_due).last().unwrap_or(x);
        fits.row_mut(y)[start..=end].fill(false);
        for x in start..=end {
            pixels[(x, y)] = Color::TRANSPARENT;
            let starts_a_run = |&&(x, y): &&(usize, usize)| fits[(x, y)] && (x == start || !fits[(x - 1, y)]);
            pending.extend(neighbours(&fits, (x, y))[..2].iter().flatten().filter(starts_a_run));
        }
    }
}

impl Backdrop {
    fn distance(self, pixels: &Grid<Color>, (x, y): (usize, usize)) -> u8 {
        match self {
            Self::Colors(colors) => {
                let [first, second] = colors.map(|color| difference(on_paper(pixels[(x, y)]), color));
                first.min(second)
            }
            Self::Gradient => {
                let (right, bottom) = (pixels.width() - 1, pixels.height() - 1);
                let across = |y| between(pixels[(0, y)], pixels[(right, y)], x, right);
                difference(pixels[(x, y)], between(across(0), across(bottom), y, bottom))
            }
        }
    }
}

fn on_paper(color: Color) -> Color {
    match color.alpha() {
        255 => color,
        _ if is_solid(color) => color.over(Color::WHITE),
        _ => Color::WHITE,
    }
}

fn between(from: Color, to: Color, step: usize, steps: usize) -> Color {
    let (from, to) = (from.to_rgba().map(usize::from), to.to_rgba().map(usize::from));
    let steps = steps.max(1);
    Color::from_rgba([0, 1, 2, 3].map(|at| ((from[at] * (steps - step) + to[at] * step) / steps) as u8))
}

/// Whether going from corner to corner takes only small steps. In a tiny picture anything is a blend of its corners.
fn has_gentle_corners(pixels: &Grid<Color>) -> bool {
    const LARGEST_STEP: usize = 12;
    let (right, bottom) = (pixels.width() - 1, pixels.height() - 1);
    let is_gentle = |to, steps| usize::from(difference(pixels[(0, 0)], pixels[to])) <= LARGEST_STEP * steps;
    is_gentle((right, 0), right) && is_gentle((0, bottom), bottom) && is_gentle((right, bottom), right.max(bottom))
}

fn border(pixels: &Grid<Color>) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (right, bottom) = (pixels.width() - 1, pixels.height() - 1);
    let across = (0..=right).flat_map(move |x| [(x, 0), (x, bottom)]);
    across.chain((1..bottom).flat_map(move |y| [(0, y), (right, y)]))
}

/// Whether the border's colour is only a line around a picture on white.
fn is_framed(pixels: &Grid<Color>, color: Color, tolerance: u8) -> bool {
    let (width, height) = (pixels.width(), pixels.height());
    let inset = (width.min(height) / 32).max(1);
    if width.min(height) <= 2 * inset || is_light_grey(color) {
        return false;
    }
    corners(pixels, inset).into_iter().filter(|&corner| difference(corner, Color::WHITE) <= tolerance).count() >= 3
}

/// Whether the subject is in one colour, but for its blends into the backdrop's.
fn is_one_ink(pixels: &Grid<Color>, is_backdrop: &Grid<bool>, backdrop: Color) -> bool {
    const TOLERANCE: u8 = 40;
    const LEAST_PERCENT_OF_INK: usize = 50;
    let subject = || pixels.places().filter(|&place| !is_backdrop[place]).map(|place| on_paper(pixels[place]));
    let Some(ink) = subject().max_by_key(|&color| difference(color, backdrop)) else { return true };
    let steps = usize::from(difference(ink, backdrop));
    let is_blend =
        |color| difference(color, between(backdrop, ink, difference(color, backdrop).into(), steps)) <= TOLERANCE;
    let solid = subject().filter(|&color| difference(color, ink) <= TOLERANCE).count();
    subject().all(is_blend) && 100 * solid >= LEAST_PERCENT_OF_INK * subject().count()
}

fn commonest(colors: impl Iterator<Item = Color>) -> Option<Color> {
    let mut counts = BTreeMap::<Color, usize>::new();
    for color in colors {
        *counts.entry(color).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(color, _)| color)
}

fn is_black(color: Color) -> bool {
    difference(color, Color::BLACK) < 48
}

fn is_light_grey(color: Color) -> bool {
    color.luma() >= 180 && difference(color, Color::rgb(color.luma(), color.luma(), color.luma())) < 12
}
