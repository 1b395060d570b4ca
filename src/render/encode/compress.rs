//! Handing a picture's lines to the compressor that suits them.

use std::iter::zip;

use super::deflate::{self, Effort, Strides};
use super::form::{Form, OWN_ZLIB_HEADER, Samples};
use super::scanlines::{LineFilter, Scanlines};
use crate::base::{Color, zlib};
use crate::render::bitmap::Bitmap;

/// Up to this many tiles, [`deflate`] is both the quicker and the tighter, whatever they show.
const FEW_TILES: usize = 64 * 64;
/// What [`deflate`] holds of a picture at a time.
const BAND_BYTES: usize = 1 << 20;
/// The most bytes that are worth libdeflate's highest level, which is tens of times slower than its usual one.
const MOST_THOROUGH_BYTES: usize = 8 << 20;
/// In a grid of so few colours and bytes, [`deflate`] is tighter than libdeflate is in the same time.
const FEW_COLORS: usize = 8;
const MOST_TILED_BYTES: usize = 128 << 10;
const HIGHEST_LEVEL: u8 = 12;
/// Level 9 takes twice as long over a preview, and saves a thirtieth of it.
const USUAL_LEVEL: u8 = 7;
/// With several pixels a byte, there is less to search and more to gain.
const PACKED_LEVEL: u8 = 8;

/// The lines as a zlib stream.
pub fn zlib(lines: Scanlines, effort: Effort) -> Vec<u8> {
    let whole = || lines.bands(lines.total_bytes()).next().expect("a picture has a line");
    let in_bands = |effort| deflate::compress(lines.bands(BAND_BYTES), lines.strides(), effort);
    // A card's clear corners tell a theme's picture from a plain grid.
    let is_plain = |colors: &[Color]| colors.len() <= FEW_COLORS && colors[0].alpha() == u8::MAX;
    let is_grid = lines.form.depth < 8 && matches!(lines.form.samples, Samples::Indexed(it) if is_plain(it.colors()));
    let (bitmap, bytes) = (lines.bitmap, lines.total_bytes());
    if bitmap.tiles().values().len() <= FEW_TILES {
        in_bands(effort)
    } else if effort == Effort::Thorough && bytes <= MOST_THOROUGH_BYTES {
        zlib::compress(&whole(), HIGHEST_LEVEL)
    } else if is_grid && bytes <= MOST_TILED_BYTES {
        in_bands(Effort::Tiled)
    } else if bytes > BAND_BYTES && is_mostly_flat(bitmap) {
        in_bands(Effort::Quick)
    } else {
        zlib::compress(&whole(), if lines.form.depth < 8 { PACKED_LEVEL } else { USUAL_LEVEL })
    }
}

/// The unfiltered lines of several bitmaps of one width, one below the other, as a zlib stream.
pub fn zlib_of_stack(bitmaps: impl Iterator<Item = Bitmap>, width: u32, form: Form) -> Vec<u8> {
    let bands = |bitmap: Bitmap| {
        Vec::from_iter(Scanlines { bitmap: &bitmap, form, filter: LineFilter::None }.bands(BAND_BYTES))
    };
    deflate::compress(bitmaps.flat_map(bands), Strides::new(width, form.bits_per_pixel()), Effort::Quick)
}

/// Whether [`zlib()`] makes this stream of these lines for some picture of so many pixels, apart from the header.
pub fn can_produce(stream: &[u8], lines: &[u8], strides: Strides, pixels: usize) -> bool {
    /// More than a picture of few tiles compresses to. A thorough search of anything longer would take minutes.
    const LONGEST_THOROUGH_STREAM: usize = 8 * FEW_TILES;
    let is_it = |other: Vec<u8>| other[OWN_ZLIB_HEADER.len()..] == stream[OWN_ZLIB_HEADER.len()..];
    let bands = || lines.chunks(BAND_BYTES.next_multiple_of(strides.line)).map(<[u8]>::to_vec);
    let is_own = |effort| is_it(deflate::compress(bands(), strides, effort));
    let is_level = |level| is_it(zlib::compress(lines, level));
    // Of a small picture, another program's stream may well be the one that libdeflate makes.
    let is_of_many_tiles = || {
        lines.len() <= MOST_TILED_BYTES && is_own(Effort::Tiled)
            || is_level(USUAL_LEVEL)
            || is_level(PACKED_LEVEL)
            || lines.len() <= MOST_THOROUGH_BYTES && is_level(HIGHEST_LEVEL)
    };
    is_own(Effort::Quick)
        || pixels > FEW_TILES && is_of_many_tiles()
        || stream.len() <= LONGEST_THOROUGH_STREAM && is_own(Effort::Thorough)
}

/// Whether colours change seldom enough for [`deflate`]. Pictures with far more pixels than tiles always pass, so
/// libdeflate, which needs all its input at once, never takes much more memory than the bitmap does.
fn is_mostly_flat(bitmap: &Bitmap) -> bool {
    const PIXELS_PER_CHANGE: usize = 16;
    let tiles = bitmap.tiles().values();
    let changes = zip(tiles, &tiles[1..]).filter(|(left, right)| left != right).count();
    changes * PIXELS_PER_CHANGE <= bitmap.width() as usize * bitmap.height() as usize
}
