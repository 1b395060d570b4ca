//! Whether another program's picture of an SVG or a PDF is thumbgen's PNG but for anti-aliasing. `cargo xtask print`
//! uses this file too.

use image::{Pixel, Rgba, RgbaImage};

/// What is drawn in each theme, from the folder of the demo's puzzles. Between them they have every kind of shape.
pub const DRAWINGS: [&str; 6] = [
    "board cat.non --progress ../saves.rle --highlight 6,9 --cell 20 --own-title",
    "board mushroom.json --progress ../saves.rle --select 3,4,6,8 --cell 24 --size 560x480 --background #2a7f8680",
    "board sudoku.json --id easy_001 --solution --select 4,4,4,4 --cell 30",
    "board coffee.json --solution --cell 8 --empty #ffeedd80 --line #00000080 --thick-color #ff000080",
    "board heart.non --progress 0B1B0B1B2B|1F|0F|2B1B0D|0F --tiles filled=whale_SLV.png --tint --cell 64",
    "overlay --cols 9 --rows 6 --size 300x200 --every 3 --omit left --thin-color #3366cc60 --thick-color #00000080",
];

/// Programs blend translucent colours with their own rounding.
const ROUNDING: u8 = 4;
/// Two scan converters disagree on a pixel that an edge runs through, but never by half of that edge's contrast.
const EDGE_PERCENT: u32 = 45;

/// The first pixel that differs by more than anti-aliasing explains. Both pictures are seen on each of `grounds`.
pub fn first_difference(png: &RgbaImage, other: &RgbaImage, grounds: &[u8]) -> Option<String> {
    if png.dimensions() != other.dimensions() {
        return Some(format!("the sizes are {:?} and {:?}", png.dimensions(), other.dimensions()));
    }
    for &ground in grounds {
        let (png, other) = (laid_on(png, ground), laid_on(other, ground));
        for (x, y, pixel) in png.enumerate_pixels() {
            let difference = distance(pixel, &other[(x, y)]);
            if difference > ROUNDING
                && u32::from(difference - ROUNDING) * 100 > EDGE_PERCENT * contrast_around(&png, x, y)
            {
                return Some(format!("at {x},{y} on grey {ground} the PNG has {pixel:?}, not {:?}", other[(x, y)]));
            }
        }
    }
    None
}

fn laid_on(picture: &RgbaImage, grey: u8) -> RgbaImage {
    let mut flat = picture.clone();
    for Rgba([red, green, blue, alpha]) in flat.pixels_mut() {
        for channel in [red, green, blue] {
            let mixed = u32::from(*channel) * u32::from(*alpha) + u32::from(grey) * u32::from(255 - *alpha);
            *channel = ((mixed + 127) / 255) as u8;
        }
        *alpha = 255;
    }
    flat
}

/// The widest range of a channel over a pixel and the eight around it.
fn contrast_around(picture: &RgbaImage, x: u32, y: u32) -> u32 {
    let (mut darkest, mut lightest) = (picture[(x, y)], picture[(x, y)]);
    for row in y.saturating_sub(1)..(y + 2).min(picture.height()) {
        for column in x.saturating_sub(1)..(x + 2).min(picture.width()) {
            darkest.apply2(&picture[(column, row)], u8::min);
            lightest.apply2(&picture[(column, row)], u8::max);
        }
    }
    distance(&darkest, &lightest).into()
}

fn distance(a: &Rgba<u8>, b: &Rgba<u8>) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
