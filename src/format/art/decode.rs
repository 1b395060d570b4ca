//! Decodes art to one colour a cell. An enlarged PNG is read a row at a time, so its memory follows its cells.

use std::fmt::Display;
use std::io::Cursor;
use std::iter::StepBy;
use std::ops::Range;

use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::base::{Color, Diagnostic, Grid, Result, limits, plural};

/// The most that a format whose decoder needs the whole picture at once may unpack to.
pub const MAX_WHOLE_BYTES: usize = 256 << 20;

/// Refuses a width and a height, before anything that large is allocated.
pub type SizeCheck = fn(usize, usize) -> Result<()>;

/// `scale` is the number of pixels to a cell's side. All pixels of a cell must have one colour.
pub fn read_cells(bytes: &[u8], format: ImageFormat, scale: u32, check: SizeCheck) -> Result<Grid<Color>> {
    // The reader's default limits bound what a decoder allocates for itself.
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if !width.is_multiple_of(scale) || !height.is_multiple_of(scale) {
        return Err(Diagnostic::error(format!("the image is {width}x{height}, so it is not enlarged {scale} times")));
    }
    let (columns, rows) = ((width / scale) as usize, (height / scale) as usize);
    check(columns, rows)?;
    limits::check_pixels(width.into(), height.into())?;
    let mut cells = CellColors { colors: Grid::filled(columns, rows, None), scale: scale as usize };
    if format == ImageFormat::Png && scale > 1 {
        read_png_rows(bytes, &mut cells)?;
    } else if decoder.total_bytes() > MAX_WHOLE_BYTES as u64 {
        let message = format!("the image unpacks to more than the limit of {} MiB", MAX_WHOLE_BYTES >> 20);
        return Err(Diagnostic::error(message).with_hint("save it as PNG, which has no such limit"));
    } else {
        for (x, y, pixel) in DynamicImage::from_decoder(decoder).map_err(damaged)?.pixels() {
            cells.add(x as usize, y as usize, pixel.0)?;
        }
    }
    if format == ImageFormat::Png {
        check_palette(bytes)?;
    } else if matches!(bytes, [b'P', b'1'..=b'3', ..]) && has_more_samples(bytes) {
        return Err(damaged_by("it has more pixels than its header says"));
    }
    Ok(cells.colors.map(|color| color.unwrap_or(Color::TRANSPARENT)))
}

fn read_png_rows(bytes: &[u8], cells: &mut CellColors) -> Result<()> {
    let damaged = |error| match error {
        png::DecodingError::IoError(_) => cut_short(),
        error => damaged_by(error),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (color_type, depth) = reader.output_color_type();
    let sample_bytes = if depth == png::BitDepth::Sixteen { 2 } else { 1 };
    for (y, columns) in stored_rows(reader.info()) {
        let row = reader.next_row().map_err(damaged)?.ok_or_else(cut_short)?;
        for (x, pixel) in columns.zip(row.data().chunks_exact(color_type.samples() * sample_bytes)) {
            cells.add(x, y, to_rgba(pixel, sample_bytes))?;
        }
    }
    Ok(())
}

/// Refuses a PNG whose pixels point past the end of its palette. Decoders paint those black, which would be an ink.
/// Any other damage is left to the decoder.
fn check_palette(bytes: &[u8]) -> Result<()> {
    let Ok(mut reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return Ok(()) };
    let info = reader.info();
    let (bits, colors) = (info.bit_depth as usize, info.palette.as_ref().map_or(0, |palette| palette.len() / 3));
    if info.color_type != png::ColorType::Indexed || colors >= 1 << bits {
        return Ok(());
    }
    for (y, columns) in stored_rows(info) {
        let Ok(Some(row)) = reader.next_row() else { break };
        for (nth, x) in columns.enumerate() {
            let byte = usize::from(row.data()[nth * bits / 8]);
            let index = byte >> (8 - bits - nth * bits % 8) & ((1 << bits) - 1);
            if index >= colors {
                let palette = plural(colors, "colour");
                let cause = format!("the pixel at x={x}, y={y} is number {index} of a palette of {palette}");
                return Err(damaged_by(cause).with_hint("save it again as RGBA"));
            }
        }
    }
    Ok(())
}

/// Whether plain Netpbm, which people type, goes on after its last pixel. The decoder stops there.
fn has_more_samples(bytes: &[u8]) -> bool {
    let Ok((rest, header)) = PnmDecoder::new(bytes).map(PnmDecoder::into_inner) else { return false };
    let (text, pixels) = (String::from_utf8_lossy(rest), header.width() as usize * header.height() as usize);
    let words = text.lines().filter_map(|line| line.split('#').next()).flat_map(str::split_whitespace);
    match bytes[1] {
        b'1' => words.map(str::len).sum::<usize>() > pixels,
        b'2' => words.count() > pixels,
        _ => words.count() > 3 * pixels,
    }
}

/// The rows of a PNG in the order of the file, each as its `y` and the `x` of its pixels.
fn stored_rows(info: &png::Info) -> impl Iterator<Item = (usize, StepBy<Range<usize>>)> + use<> {
    /// The passes of an interlaced PNG, each as its first column and row and the steps to the next.
    const ADAM7: &[[usize; 4]] =
        &[[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let (width, height) = (info.width as usize, info.height as usize);
    let passes = if info.interlaced { ADAM7 } else { &[[0, 0, 1, 1]] };
    passes.iter().filter(move |&&[left, ..]| left < width).flat_map(move |&[left, top, across, down]| {
        (top..height).step_by(down).map(move |y| (y, (left..width).step_by(across)))
    })
}

/// A pixel of grey or RGB, with or without alpha. Sixteen bits are rounded as they are in a picture read whole.
fn to_rgba(pixel: &[u8], sample_bytes: usize) -> [u8; 4] {
    let sample = |index: usize| match sample_bytes {
        1 => pixel[index],
        _ => ((u32::from(u16::from_be_bytes([pixel[2 * index], pixel[2 * index + 1]])) + 128) / 257) as u8,
    };
    match pixel.len() / sample_bytes {
        1 => [sample(0), sample(0), sample(0), u8::MAX],
        2 => [sample(0), sample(0), sample(0), sample(1)],
        3 => [sample(0), sample(1), sample(2), u8::MAX],
        _ => [sample(0), sample(1), sample(2), sample(3)],
    }
}

/// The colour of each cell, once one of its pixels has been seen.
struct CellColors {
    colors: Grid<Option<Color>>,
    scale: usize,
}

impl CellColors {
    fn add(&mut self, x: usize, y: usize, rgba: [u8; 4]) -> Result<()> {
        // Editors leave any colour under alpha 0.
        let color = if rgba[3] == 0 { Color::TRANSPARENT } else { Color::from_rgba(rgba) };
        let scale = self.scale;
        if *self.colors[(x / scale, y / scale)].get_or_insert(color) == color {
            return Ok(());
        }
        let message = format!("the art is not enlarged {scale} times: the pixel at x={x}, y={y} differs from its cell");
        Err(Diagnostic::error(message).with_hint("enlarge without smoothing, or correct --art-scale"))
    }
}

pub fn damaged(error: ImageError) -> Diagnostic {
    match error {
        ImageError::IoError(_) => cut_short(),
        ImageError::Limits(_) => {
            Diagnostic::error(format!("the image is past the limit of {} pixels a side", limits::MAX_PIXELS))
        }
        error => damaged_by(error),
    }
}

pub fn cut_short() -> Diagnostic {
    damaged_by("it is cut short")
}

fn damaged_by(cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("the image is damaged: {cause}"))
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;

    /// A 3x2 picture in which no two bytes are alike, enlarged.
    fn png(color_type: ColorType, depth: BitDepth, scale: usize, is_interlaced: bool) -> Vec<u8> {
        let (width, height, pixel_bytes) = (3 * scale, 2 * scale, color_type.samples() * depth as usize / 8);
        let mut info = png::Info::with_size(width as u32, height as u32);
        (info.color_type, info.bit_depth, info.interlaced) = (color_type, depth, is_interlaced);
        let mut lines = Vec::new();
        for (y, columns) in stored_rows(&info) {
            lines.push(0);
            for x in columns {
                lines.extend((0..pixel_bytes).map(|byte| (((y / scale * 3 + x / scale) * 8 + byte) * 37) as u8));
            }
        }
        let stream = crate::base::zlib::compress(&lines, 1);
        let mut file = Vec::new();
        let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &stream).unwrap();
        drop(writer);
        file
    }

    fn read(file: &[u8], scale: usize) -> Result<Grid<Color>> {
        read_cells(file, ImageFormat::Png, scale as u32, limits::check_cells)
    }

    #[test]
    fn rows_give_the_colours_of_the_whole_picture() {
        for color_type in [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba] {
            for depth in [BitDepth::Eight, BitDepth::Sixteen] {
                let whole = read(&png(color_type, depth, 1, false), 1).unwrap();
                for (scale, is_interlaced) in [(2, false), (2, true), (5, true)] {
                    let cells = read(&png(color_type, depth, scale, is_interlaced), scale);
                    assert_eq!(cells.unwrap(), whole, "{color_type:?} {depth:?} {scale} {is_interlaced}");
                }
            }
        }
    }

    #[test]
    fn a_file_that_is_cut_short_is_an_error() {
        let file = png(ColorType::Rgba, BitDepth::Eight, 5, false);
        let error = read(&file[..file.len() - 30], 5).unwrap_err();
        assert!(error.message().starts_with("the image is damaged"), "{error}");
    }
}
