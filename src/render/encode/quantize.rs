//! Fitting a picture of too many colours into one palette. Its large flat areas keep their colours exactly.

use std::collections::BTreeMap;
use std::iter::zip;

use super::frame::Frame;
use super::palette::ColorTable;
use crate::base::Color;

/// The picture in at most 256 of its own colours, unchanged if it has no more. Its pixels are opaque or clear.
pub fn to_palette(frame: Frame) -> Frame {
    if frame.palette().is_some() {
        return frame;
    }
    let mut shades: BTreeMap<Color, Shade> = BTreeMap::new();
    for bitmap in frame.bitmaps() {
        for (row, &height) in zip(bitmap.tiles().rows(), bitmap.row_heights()) {
            for (&color, &width) in zip(row, bitmap.column_widths()) {
                let shade = shades.entry(color).or_insert(Shade { pixels: 0, nearest: color, error: u32::MAX });
                shade.pixels += width * height;
            }
        }
    }
    // Each round keeps the colour that is served worst so far. Clear pixels must stay clear, however few they are.
    for _ in 0..ColorTable::CAPACITY {
        let harm = |(color, shade): &(&Color, &Shade)| {
            (color.alpha() == 0 && shade.error > 0, u64::from(shade.pixels) * u64::from(shade.error))
        };
        let (&kept, _) = shades.iter().max_by_key(harm).expect("a picture has a colour");
        for (&color, shade) in shades.iter_mut().filter(|(color, _)| color.alpha() == kept.alpha()) {
            let error = squared_distance(color, kept);
            if error < shade.error {
                (shade.nearest, shade.error) = (kept, error);
            }
        }
    }
    frame.recolored(|color| shades[&color].nearest)
}

/// One of the picture's colours, and the nearest that is kept.
struct Shade {
    pixels: u32,
    nearest: Color,
    error: u32,
}

fn squared_distance(a: Color, b: Color) -> u32 {
    zip(a.to_rgba(), b.to_rgba()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
