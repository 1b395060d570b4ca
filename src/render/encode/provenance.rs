//! Tells a picture that thumbgen wrote from one that it did not, by its bytes alone.

use png::chunk;
use xxhash_rust::xxh3::Xxh3;

use super::compress;
use super::deflate::Strides;
use super::form::OWN_ZLIB_HEADER;
use crate::base::zlib;
use crate::format::art::png_chunks::{self, Chunk};

/// Larger pictures are not unpacked to be examined.
const MOST_UNPACKED_BYTES: usize = 64 << 20;

/// Who wrote a file, as far as it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// This version of thumbgen would write its pixel data to the bit, or it has an unbroken seal.
    Own,
    /// It is marked as thumbgen's files are. It may be from another version, or from zlib at a level of 2 to 5.
    Marked,
    /// It has only chunks that thumbgen writes. It may be art, or a picture of thumbgen's that has been optimised.
    Plain,
    /// It is no still PNG, or has chunks that neither thumbgen nor an optimiser adds.
    Foreign,
}

pub fn provenance(file: &[u8]) -> Provenance {
    match plain_parts(file) {
        None if is_sealed(file) => Provenance::Own,
        None => Provenance::Foreign,
        Some((header, data)) => match data[..] {
            [stream] if stream.starts_with(&OWN_ZLIB_HEADER) && is_reproduced(header, stream) => Provenance::Own,
            [stream] if stream.starts_with(&OWN_ZLIB_HEADER) => Provenance::Marked,
            _ => Provenance::Plain,
        },
    }
}

/// The header and the chunks of pixel data, if the file is a whole PNG of only the chunks that thumbgen writes.
fn plain_parts(file: &[u8]) -> Option<(&[u8], Vec<&[u8]>)> {
    let (chunks, []) = png_chunks::split(file)? else { return None };
    let is_plain = |it: &Chunk| matches!(it.kind, chunk::IHDR | chunk::IDAT | chunk::PLTE | chunk::tRNS | chunk::IEND);
    let data = |kind| chunks.iter().filter(move |chunk| chunk.kind == kind).map(|chunk| chunk.data);
    chunks.iter().all(is_plain).then_some((data(chunk::IHDR).next()?, data(chunk::IDAT).collect()))
}

/// No two compressors choose the same tokens and codes for anything but a few pixels.
fn is_reproduced(header: &[u8], stream: &[u8]) -> bool {
    let &[w0, w1, w2, w3, h0, h1, h2, h3, depth, color_type, ..] = header else { return false };
    let [width, height] = [[w0, w1, w2, w3], [h0, h1, h2, h3]].map(u32::from_be_bytes);
    let (Some(color_type), Some(_)) = (png::ColorType::from_u8(color_type), png::BitDepth::from_u8(depth)) else {
        return false;
    };
    if crate::base::limits::check_pixels(width.into(), height.into()).is_err() {
        return false;
    }
    let strides = Strides::new(width, color_type.samples() * usize::from(depth));
    let length = strides.line * height as usize;
    if length > MOST_UNPACKED_BYTES {
        return false;
    }
    let mut lines = vec![0; length];
    zlib::decompress(stream, &mut lines) == Some(length)
        && compress::can_produce(stream, &lines, strides, width as usize * height as usize)
}

/// What a writer puts near the end of its file, after any text of the user's.
pub const BLANK_SEAL: &str = "thumbgen 0000000000000000";
const DIGITS: usize = 16;

/// Fills in the file's [`BLANK_SEAL`] with a hash of the file, by which thumbgen knows an SVG, a PDF or a gallery of
/// its own that nobody has edited.
pub fn seal(mut file: Vec<u8>) -> Vec<u8> {
    let start = digits_start(&file).expect("the writer has left a blank seal");
    let digits = seal_hash(&file, start);
    file[start..start + DIGITS].copy_from_slice(digits.as_bytes());
    file
}

pub fn is_sealed(file: &[u8]) -> bool {
    digits_start(file).is_some_and(|start| file[start..start + DIGITS] == *seal_hash(file, start).as_bytes())
}

pub fn has_broken_seal(file: &[u8]) -> bool {
    digits_start(file).is_some_and(|start| file[start..start + DIGITS].iter().all(u8::is_ascii_hexdigit))
        && !is_sealed(file)
}

fn digits_start(file: &[u8]) -> Option<usize> {
    let name = &BLANK_SEAL.as_bytes()[..BLANK_SEAL.len() - DIGITS];
    Some(file.windows(BLANK_SEAL.len()).rposition(|window| window.starts_with(name))? + name.len())
}

/// Of all but the digits. Git may have changed the line ends.
fn seal_hash(file: &[u8], digits_start: usize) -> String {
    let mut hash = Xxh3::new();
    for part in [&file[..digits_start], &file[digits_start + DIGITS..]] {
        part.split(|&byte| byte == b'\r').for_each(|piece| hash.update(piece));
    }
    format!("{:016x}", hash.digest())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Color;
    use crate::base::Grid;
    use crate::render::bitmap::Bitmap;
    use crate::render::encode::{PngMode, png};

    fn noise(side: usize, colors: u32) -> Grid<Color> {
        let mut random = fastrand::Rng::with_seed(1);
        Grid::from_fn(side, side, |_, _| Color::hex(random.u32(..colors) * 0x03_05_07))
    }

    #[test]
    fn every_way_of_compressing_is_known_again() {
        for (side, colors, scale) in
            [(1, 1, 1), (12, 3, 1), (12, 3, 100), (70, 2, 1), (70, 900, 1), (70, 2, 9), (70, 12, 1)]
        {
            for mode in [PngMode::Color, PngMode::EightBit, PngMode::Rgba, PngMode::Smallest] {
                if scale < 100 || mode != PngMode::Smallest {
                    let file = png(&Bitmap::of_squares(noise(side, colors), scale), mode);
                    assert_eq!(provenance(&file), Provenance::Own, "{side} {colors} {scale} {mode:?}");
                }
            }
        }
    }

    #[test]
    fn another_encoders_file_is_not_taken_for_one() {
        let save = |level, software: Option<&str>| {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 10, 10);
            encoder.set_deflate_compression(png::DeflateCompression::Level(level));
            encoder.set_filter(png::Filter::NoFilter);
            software.inspect(|&name| encoder.add_text_chunk("Software".into(), name.into()).unwrap());
            let greys = noise(10, 2).map(|color| color.to_rgba()[0]);
            encoder.write_header().unwrap().write_image_data(greys.values()).unwrap();
            provenance(&file)
        };
        assert_eq!([save(3, None), save(9, None)], [Provenance::Marked, Provenance::Plain]);
        assert_eq!([save(3, Some("Paint")), provenance(b"text")], [Provenance::Foreign; 2]);
    }
}
