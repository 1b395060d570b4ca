//! Tells a picture that thumbgen wrote from one that it did not, by its bytes alone.

use png::chunk;

use super::chunks::OWN_ZLIB_HEADER;
use super::deflate::Strides;
use super::{compress, seal};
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
        None if seal::is_sealed(file) => Provenance::Own,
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
    libdeflater::Decompressor::new().zlib_decompress(stream, &mut lines) == Ok(length)
        && compress::can_produce(stream, &lines, strides)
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
        for (side, colors, scale) in [(1, 1, 1), (12, 3, 1), (12, 3, 100), (70, 2, 1), (70, 900, 1), (70, 2, 9)] {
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
