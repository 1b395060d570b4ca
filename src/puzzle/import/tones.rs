//! The few colours that a picture is made of, and how different they look.

use std::collections::BTreeMap;

use super::pixels::is_solid;
use crate::base::{Color, Grid};
use crate::puzzle::vision;

/// One of the picture's own colours, which stands for those near it.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub color: Color,
    pub lab: Oklab,
    /// How much of the picture it stands for.
    pub weight: f32,
}

/// The most tones of a picture.
pub const MOST_TONES: usize = 23;
/// Tones that are nearer than this are one.
const LEAST_DISTANCE: f32 = 0.035;
/// How many of the commonest colours are looked at.
const MOST_CANDIDATES: usize = 96;

/// The parts of a cell, from 0 to 1: each tone's at its index, and the background's at [`BACKGROUND`].
pub type Shares = [f32; MOST_TONES + 1];

pub const BACKGROUND: usize = MOST_TONES;

impl Tone {
    pub fn new(color: Color, weight: f32) -> Self {
        Self { color, lab: Oklab::of(color), weight }
    }

    /// Whether white paper can stand for it.
    pub fn is_pale(&self) -> bool {
        const PAPER_DISTANCE: f32 = 0.08;
        self.lab.distance(Oklab { lightness: 1.0, green_red: 0.0, blue_yellow: 0.0 }) < PAPER_DISTANCE
    }
}

/// The tones of a subject. Where it `is_smooth`, the blends along its edges are no colours of their own.
pub fn find(pixels: &Grid<Color>, is_smooth: bool) -> Vec<Tone> {
    const BLEND_WEIGHT: f32 = 0.02;
    const LEAST_SHARE: f32 = 0.0005;
    let mut bins: BTreeMap<usize, (Color, f32)> = BTreeMap::new();
    for (y, row) in pixels.rows().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|&a, &b| bin(a) == bin(b) && is_solid(a) == is_solid(b)) {
            let (middle, above) = (run[run.len() / 2], pixels[(x + run.len() / 2, y.saturating_sub(1))]);
            x += run.len();
            if is_solid(middle) {
                let is_blend = is_smooth && (run.len() == 1 || bin(above) != bin(middle));
                let (color, weight) = bins.entry(bin(middle)).or_insert((middle, 0.0));
                *weight += run.len() as f32 * if is_blend { BLEND_WEIGHT } else { 1.0 };
                if !is_blend {
                    *color = middle;
                }
            }
        }
    }
    let mut tones: Vec<_> =
        bins.into_values().map(|(color, weight)| Tone::new(color.with_alpha(255), weight)).collect();
    let total: f32 = tones.iter().map(|tone| tone.weight).sum();
    tones.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let common = tones.iter().take(MOST_CANDIDATES).filter(|tone| !is_smooth || tone.weight >= LEAST_SHARE * total);
    tones.truncate(common.count().max(1));
    merge(tones, MOST_TONES, LEAST_DISTANCE)
}

/// Joins tones until there are at most `most`, and no two are nearer than `least_distance`. Of two, the heavier stays.
pub fn merge(mut tones: Vec<Tone>, most: usize, least_distance: f32) -> Vec<Tone> {
    loop {
        let mut cheapest: Option<((bool, f32), usize, usize)> = None;
        for (second, b) in tones.iter().enumerate() {
            for (first, a) in tones[..second].iter().enumerate() {
                let distance = a.lab.distance(b.lab);
                // The root lets a small, vivid detail such as an eye outlast a large area of a slightly other shade.
                let loss = (distance >= least_distance, a.weight.min(b.weight).sqrt() * distance * distance);
                if cheapest.is_none_or(|(least, ..)| loss < least) {
                    cheapest = Some((loss, first, second));
                }
            }
        }
        let Some(((is_distinct, _), first, second)) = cheapest else { return tones };
        if is_distinct && tones.len() <= most {
            return tones;
        }
        let (a, b) = (tones[first], tones.remove(second));
        tones[first] = Tone { weight: a.weight + b.weight, ..if a.weight >= b.weight { a } else { b } };
    }
}

/// The index of the tone that looks most like a colour.
pub fn nearest(tones: &[Tone], lab: Oklab) -> usize {
    let distance = |index: usize| tones[index].lab.distance(lab);
    (0..tones.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

/// The mean of tones with these shares, unless they are all zero.
pub fn blend(tones: &[Tone], shares: &[f32]) -> Option<Oklab> {
    let sum =
        |part: fn(Oklab) -> f32| tones.iter().zip(shares).map(|(tone, share)| share * part(tone.lab)).sum::<f32>();
    let total = sum(|_| 1.0);
    (total > 0.0).then(|| Oklab {
        lightness: sum(|lab| lab.lightness) / total,
        green_red: sum(|lab| lab.green_red) / total,
        blue_yellow: sum(|lab| lab.blue_yellow) / total,
    })
}

/// The index of each pixel's tone.
pub fn label(pixels: &Grid<Color>, tones: &[Tone]) -> Grid<u8> {
    let mut known = vec![None; BINS];
    pixels.map(|&color| *known[bin(color)].get_or_insert_with(|| nearest(tones, Oklab::of(color)) as u8))
}

const BINS: usize = 1 << 12;

/// Colours that share their upper four bits in each channel are not told apart.
fn bin(color: Color) -> usize {
    let [red, green, blue, _] = color.to_rgba().map(|value| usize::from(value >> 4));
    red << 8 | green << 4 | blue
}

/// A colour in Oklab, where distance follows how different two colours look.
///
/// Roots come from `libm`, since those of the platforms round differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oklab {
    /// From 0 for black to 1 for white.
    pub lightness: f32,
    pub green_red: f32,
    pub blue_yellow: f32,
}

impl Oklab {
    /// Alpha does not count.
    pub fn of(color: Color) -> Self {
        let [red, green, blue] = vision::linear(color);
        let long = libm::cbrtf(0.412_221_46 * red + 0.536_332_55 * green + 0.051_445_995 * blue);
        let medium = libm::cbrtf(0.211_903_5 * red + 0.680_699_5 * green + 0.107_396_96 * blue);
        let short = libm::cbrtf(0.088_302_46 * red + 0.281_718_85 * green + 0.629_978_7 * blue);
        Self {
            lightness: 0.210_454_26 * long + 0.793_617_8 * medium - 0.004_072_047 * short,
            green_red: 1.977_998_5 * long - 2.428_592_2 * medium + 0.450_593_7 * short,
            blue_yellow: 0.025_904_037 * long + 0.782_771_77 * medium - 0.808_675_77 * short,
        }
    }

    /// About 0.02 where a difference can just be seen, and 1 between black and white.
    pub fn distance(self, other: Self) -> f32 {
        let steps =
            [self.lightness - other.lightness, self.green_red - other.green_red, self.blue_yellow - other.blue_yellow];
        steps.iter().map(|step| step * step).sum::<f32>().sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_css_parser() {
        for text in ["black", "white", "red", "#55acee", "#020301"] {
            let [lightness, green_red, blue_yellow, _] = csscolorparser::parse(text).unwrap().to_oklaba();
            let distance = Oklab::of(text.parse().unwrap()).distance(Oklab { lightness, green_red, blue_yellow });
            assert!(distance < 1e-4, "{text}: {distance}");
        }
    }
}
