//! A bitmap as the filtered lines of bytes that a PNG compresses. Each row of tiles is packed only once.

use std::iter::{from_fn, zip};
use std::mem::swap;

use super::deflate::Strides;
use super::form::{Alpha, Form, Samples, spread};
use crate::base::Color;
use crate::render::bitmap::Bitmap;

/// One of the ways to lay out a picture. They all decode alike, and compress differently.
#[derive(Clone, Copy)]
pub struct Scanlines<'a> {
    pub bitmap: &'a Bitmap,
    pub form: Form<'a>,
    pub filter: LineFilter,
}

/// What is subtracted from each byte. The numbers are PNG's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineFilter {
    None = 0,
    Sub = 1,
    Up = 2,
    Paeth = 4,
}

impl Scanlines<'_> {
    pub fn strides(&self) -> Strides {
        Strides::new(self.bitmap.width(), self.form.bits_per_pixel())
    }

    pub fn total_bytes(&self) -> usize {
        self.strides().line * self.bitmap.height() as usize
    }

    /// All the lines, in bands that end with the line that reaches `band_bytes`.
    pub fn bands(self, band_bytes: usize) -> impl Iterator<Item = Vec<u8>> {
        let strides = self.strides();
        // A long line that repeats is cheaper as a run of zeros than as copies from far back.
        let repeat_filter = if strides.has_long_lines() { LineFilter::Up } else { self.filter };
        let band_lines = band_bytes.div_ceil(strides.line);
        let mut lines_left = self.bitmap.height() as usize;
        let mut rows = zip(self.bitmap.tiles().rows(), self.bitmap.row_heights());
        let (mut packed, mut above) = (vec![0; strides.line - 1], vec![0; strides.line - 1]);
        let mut wide = vec![0; self.bitmap.width() as usize + SPARE];
        let mut repeated = Vec::with_capacity(strides.line);
        let (mut repeats_left, mut is_first) = (0, true);
        from_fn(move || {
            let lines = lines_left.min(band_lines);
            lines_left -= lines;
            let mut band = Vec::with_capacity(lines * strides.line);
            for _ in 0..lines {
                if repeats_left > 0 {
                    band.extend_from_slice(&repeated);
                    repeats_left -= 1;
                    continue;
                }
                let (row, &height) = rows.next()?;
                swap(&mut packed, &mut above);
                self.pack(row, &mut wide, &mut packed);
                // The first line repeats nothing, since another bitmap may be stacked above it.
                let is_repeat = !std::mem::take(&mut is_first) && packed == above;
                let filter = if is_repeat { repeat_filter } else { self.filter };
                filter.apply(&packed, &above, strides.pixel, &mut band);
                repeats_left = height - 1;
                if repeats_left > 0 {
                    repeated.clear();
                    repeat_filter.apply(&packed, &packed, strides.pixel, &mut repeated);
                }
            }
            (lines > 0).then_some(band)
        })
    }

    /// `wide` has a byte for each pixel, and [`SPARE`] more.
    fn pack(&self, row: &[Color], wide: &mut [u8], line: &mut [u8]) {
        let tiles = zip(row, self.bitmap.column_widths()).map(|(&color, &width)| (color, width as usize));
        let (depth, spread) = (self.form.depth, spread(self.form.depth));
        match &self.form.samples {
            Samples::Indexed(palette) => widen(tiles, wide, |color| palette.index(color) * spread),
            Samples::Grey(Alpha::Channel) => return pack_bytes(tiles, line, |[grey, _, _, alpha]| [grey, alpha]),
            Samples::Grey(_) => widen(tiles, wide, |color| color.to_rgba()[0]),
            Samples::Rgb(Alpha::Channel) => return pack_bytes(tiles, line, |rgba| rgba),
            Samples::Rgb(_) => return pack_bytes(tiles, line, |[red, green, blue, _]| [red, green, blue]),
        }
        match depth {
            1 => pack_bits::<8>(wide, line),
            2 => pack_bits::<4>(wide, line),
            4 => pack_bits::<2>(wide, line),
            _ => line.copy_from_slice(&wide[..line.len()]),
        }
    }
}

/// Most tiles are narrower than this, and one store of so many bytes is quicker than a loop.
const SPARE: usize = 16;

/// A byte for each pixel. The last one runs on into the line's spare bits, which decoders ignore, so that it does not
/// end a run with a byte seen nowhere else.
fn widen(tiles: impl Iterator<Item = (Color, usize)>, wide: &mut [u8], byte_of: impl Fn(Color) -> u8) {
    let mut x = 0;
    for (color, width) in tiles {
        let byte = byte_of(color);
        wide[x..x + SPARE].fill(byte);
        if width > SPARE {
            wide[x..x + width].fill(byte);
        }
        x += width;
    }
    let last = wide[x - 1];
    wide[x..].fill(last);
}

/// `N` pixels to a byte. Each of `wide` has its sample in all its bits.
fn pack_bits<const N: usize>(wide: &[u8], line: &mut [u8]) {
    let first_bits = !(u8::MAX >> (8 / N));
    for (byte, pixels) in zip(line, wide.as_chunks::<N>().0) {
        *byte = (0..N).fold(0, |byte, at| byte | pixels[at] & first_bits >> (at * 8 / N));
    }
}

fn pack_bytes<const N: usize>(
    tiles: impl Iterator<Item = (Color, usize)>,
    line: &mut [u8],
    samples_of: impl Fn([u8; 4]) -> [u8; N],
) {
    let (pixels, _) = line.as_chunks_mut();
    let mut x = 0;
    for (color, width) in tiles {
        pixels[x..x + width].fill(samples_of(color.to_rgba()));
        x += width;
    }
}

impl LineFilter {
    /// Appends the filter's number and the filtered line. `pixel` is in bytes.
    fn apply(self, line: &[u8], above: &[u8], pixel: usize, out: &mut Vec<u8>) {
        let minus = |(byte, guess): (&u8, &u8)| byte.wrapping_sub(*guess);
        out.push(self as u8);
        match self {
            Self::None => out.extend_from_slice(line),
            Self::Sub => {
                out.extend_from_slice(&line[..pixel]);
                out.extend(zip(&line[pixel..], line).map(minus));
            }
            Self::Up => out.extend(zip(line, above).map(minus)),
            Self::Paeth => {
                out.extend(zip(&line[..pixel], above).map(minus));
                let guesses =
                    zip(line, zip(&above[pixel..], above)).map(|(&left, (&up, &corner))| paeth(left, up, corner));
                out.extend(zip(&line[pixel..], guesses).map(|(byte, guess)| byte.wrapping_sub(guess)));
            }
        }
    }
}

/// The first of the three neighbours that is nearest to `left + up - corner`.
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let miss = |byte: u8| (i16::from(left) + i16::from(up) - i16::from(corner) - i16::from(byte)).abs();
    let nearer = |first: u8, second: u8| if miss(second) < miss(first) { second } else { first };
    nearer(nearer(left, up), corner)
}
