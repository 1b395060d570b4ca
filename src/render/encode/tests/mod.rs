//! Every file is read back by decoders that share no code with the writer.

mod animation;
mod still;

use proptest::prelude::*;

use crate::base::{Color, Grid};
use crate::render::bitmap::Bitmap;

fn pixels_of(image: image::RgbaImage) -> Grid<Color> {
    Grid::new(image.width() as usize, image.pixels().map(|pixel| Color::from_rgba(pixel.0)).collect())
}

/// Opaque, clear and translucent colours, with the greys and near twins that tempt a wrong reduction.
fn any_color() -> impl Strategy<Value = Color> + Clone {
    let alpha = prop_oneof![6 => Just(255), 2 => Just(0), 1 => any::<u8>()];
    let grey = prop_oneof![prop::sample::select(&[0, 0x11, 0x55, 0xaa, 0xff][..]), any::<u8>()];
    let rgb = prop_oneof![2 => grey.prop_map(|grey| [grey; 3]), 1 => any::<[u8; 3]>()];
    (rgb, alpha).prop_map(|([red, green, blue], alpha)| Color::rgba(red, green, blue, alpha))
}

/// Tiles in runs of the given colours, some rows being repeats.
fn tiles(width: usize, height: usize, colors: &[Color], seed: u64) -> Grid<Color> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut tiles = Grid::filled(width, height, colors[0]);
    let mut color = colors[0];
    for y in 0..height {
        let repeats = y > 0 && rng.u8(..4) == 0;
        for x in 0..width {
            if rng.bool() {
                color = colors[rng.usize(..colors.len())];
            }
            tiles[(x, y)] = if repeats { tiles[(x, y - 1)] } else { color };
        }
    }
    tiles
}

/// That many different opaque colours.
fn many_colors(count: u32) -> Vec<Color> {
    (0..count).map(|number| Color::hex(number * 0x01_03_05)).collect()
}

fn scaled(tiles: Grid<Color>, scale: u32) -> Bitmap {
    Bitmap::of_squares(tiles, scale)
}
