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
        let mut edges = vec![0; self.bitmap.column_widths().len() + 1];
        for (column, &width) in self.bitmap.column_widths().iter().enumerate() {
            edges[column + 1] = edges[column] + width as usize;
        }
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
                self.pack(row, &edges, &mut packed);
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

    /// `edges` has the pixel at which each column starts, and then the width.
    fn pack(&self, row: &[Color], edges: &[usize], line: &mut [u8]) {
        // Neighbours of one colour are packed as one.
        let mut column = 0;
        let tiles = row.chunk_by(|a, b| a == b).map(|run| {
            column += run.len();
            (run[0], edges[column] - edges[column - run.len()])
        });
        let depth = self.form.depth;
        match &self.form.samples {
            Samples::Indexed(palette) if depth == 8 => {
                pack_bytes(tiles, line, |rgba| [palette.index(Color::from_rgba(rgba))])
            }
            Samples::Indexed(palette) => {
                let spread = spread(depth);
                pack_bits(tiles, line, depth, |color| palette.index(color) * spread);
            }
            Samples::Grey(Alpha::Channel) => pack_bytes(tiles, line, |[grey, _, _, alpha]| [grey, alpha]),
            Samples::Grey(_) => pack_bits(tiles, line, depth, |color| color.to_rgba()[0]),
            Samples::Rgb(Alpha::Channel) => pack_bytes(tiles, line, |rgba| rgba),
            Samples::Rgb(_) => pack_bytes(tiles, line, |[red, green, blue, _]| [red, green, blue]),
        }
    }
}

/// `byte_of` gives a whole byte of pixels of one colour. The last pixel runs on into the line's spare bits, which
/// decoders ignore, so that it does not end a run with a byte seen nowhere else.
fn pack_bits(tiles: impl Iterator<Item = (Color, usize)>, line: &mut [u8], depth: u8, byte_of: impl Fn(Color) -> u8) {
    let mut bit = 0;
    for (color, width) in tiles {
        let (byte, first, own_bits) = (byte_of(color), bit / 8, u8::MAX >> (bit % 8));
        line[first] = line[first] & !own_bits | byte & own_bits;
        bit += width * usize::from(depth);
        if bit > 8 * (first + 1) {
            line[first + 1..bit.div_ceil(8)].fill(byte);
        }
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
