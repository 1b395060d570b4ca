//! Revises pixel art. A changed cell copies the bits of a cell that has its new colour, so the palette and the
//! depth stay, and so does all that the file holds besides pixels.

use std::io::Cursor;

use crate::base::zlib;
use crate::format::art::MAX_WHOLE_BYTES;
use crate::format::art::png_chunks::{self, Chunk};
use crate::puzzle::{Board, Body};

/// `None` for a format, or a form of one, that cannot be edited here.
pub fn revise(file: &[u8], old: &Body, new: &Body) -> Option<Vec<u8>> {
    let (Body::Nonogram(old), Body::Nonogram(new)) = (old, new) else { return None };
    let pictures = (old.picture()?, new.picture()?);
    match file {
        [0x89, b'P', b'N', b'G', ..] => png(file, pictures),
        [b'G', b'I', b'F', ..] => gif(file, pictures),
        [b'B', b'M', ..] => bmp(file, pictures),
        [b'P', b'4'..=b'6', ..] => netpbm(file, pictures),
        _ => None,
    }
}

/// The old picture and the new one.
type Pictures<'a> = (&'a Board, &'a Board);

/// Rows of pixels, each pixel with its highest bit first.
struct PackedRows<'a> {
    bytes: &'a mut [u8],
    width: usize,
    height: usize,
    pixel_bits: usize,
    row_bytes: usize,
    is_bottom_up: bool,
}

impl PackedRows<'_> {
    fn repaint(self, (old, new): Pictures) -> Option<()> {
        let (scale, source) = (self.width / old.width(), self.bytes.to_vec());
        if (self.width, self.height) != (scale * old.width(), scale * old.height()) {
            return None;
        }
        let first_bit = |x: usize, y: usize| {
            8 * self.row_bytes * if self.is_bottom_up { self.height - 1 - y } else { y } + x * self.pixel_bits
        };
        for (x, y) in old.differences(new) {
            let model = old.grid().places().find(|&place| old.grid()[place] == new.grid()[(x, y)])?;
            let from = first_bit(model.0 * scale, model.1 * scale);
            for pixel in 0..scale * scale {
                let to = first_bit(x * scale + pixel % scale, y * scale + pixel / scale);
                for (from, to) in (from..from + self.pixel_bits).zip(to..) {
                    let (byte, mask) = (self.bytes.get_mut(to / 8)?, 0x80 >> (to % 8));
                    *byte = if source.get(from / 8)? & 0x80 >> (from % 8) != 0 { *byte | mask } else { *byte & !mask };
                }
            }
        }
        Some(())
    }
}

fn png(file: &[u8], pictures: Pictures) -> Option<Vec<u8>> {
    const INTERLACING: usize = 12;
    const NO_FILTER: u8 = 0;
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut bytes = vec![0; reader.output_buffer_size().filter(|&size| size <= MAX_WHOLE_BYTES)?];
    let frame = reader.next_frame(&mut bytes).ok()?;
    let (width, height, row_bytes) = (frame.width as usize, frame.height as usize, frame.line_size);
    let pixel_bits = reader.info().bits_per_pixel();
    PackedRows { bytes: &mut bytes, width, height, pixel_bits, row_bytes, is_bottom_up: false }.repaint(pictures)?;

    let lines: Vec<u8> = bytes.chunks(row_bytes).flat_map(|row| [&NO_FILTER].into_iter().chain(row)).copied().collect();
    let stream = zlib::compress(&lines, zlib::USUAL_LEVEL);

    let (mut chunks, trailer) = png_chunks::split(file)?;
    let mut header = chunks[0].data.to_vec();
    *header.get_mut(INTERLACING)? = 0;
    chunks[0].data = &header;
    let first = chunks.iter().position(|chunk| chunk.kind == png::chunk::IDAT)?;
    chunks.retain(|chunk| chunk.kind != png::chunk::IDAT);
    chunks.insert(first, Chunk { kind: png::chunk::IDAT, data: &stream });
    Some(png_chunks::join(&chunks, trailer))
}

/// Only the pixels of the first frame are replaced.
fn gif(file: &[u8], pictures: Pictures) -> Option<Vec<u8>> {
    const EXTENSION: u8 = 0x21;
    const INTERLACED: u8 = 0x40;
    let mut decoder = gif::DecodeOptions::new().read_info(file).ok()?;
    let mut frame = decoder.read_next_frame().ok()??.clone();
    let (width, height) = (usize::from(frame.width), usize::from(frame.height));
    let bytes = frame.buffer.to_mut();
    PackedRows { bytes, width, height, pixel_bits: 8, row_bytes: width, is_bottom_up: false }.repaint(pictures)?;
    frame.make_lzw_pre_encoded();

    let palette_bytes = |flags: u8| if flags & 0x80 != 0 { 3 * (2 << (flags & 7)) } else { 0 };
    let past_blocks = |mut at: usize| {
        while *file.get(at)? != 0 {
            at += 1 + usize::from(file[at]);
        }
        Some(at + 1)
    };
    let mut descriptor = 13 + palette_bytes(*file.get(10)?);
    while *file.get(descriptor)? == EXTENSION {
        descriptor = past_blocks(descriptor + 2)?;
    }
    let pixels = descriptor + 10 + palette_bytes(*file.get(descriptor + 9)?);
    let mut revised = file.get(..pixels)?.to_vec();
    revised[descriptor + 9] &= !INTERLACED;
    let (&code_size, codes) = frame.buffer.split_first()?;
    revised.push(code_size);
    for block in codes.chunks(u8::MAX.into()).chain([&[][..]]) {
        revised.push(block.len() as u8);
        revised.extend(block);
    }
    revised.extend(&file[past_blocks(pixels + 1)?..]);
    Some(revised)
}

fn bmp(file: &[u8], pictures: Pictures) -> Option<Vec<u8>> {
    const PLAIN_FORMS: [i32; 2] = [0, 3];
    let number = |at: usize| Some(i32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let (start, width, height) = (usize::try_from(number(10)?).ok()?, usize::try_from(number(18)?).ok()?, number(22)?);
    let pixel_bits = usize::from(*file.get(28)?);
    if !PLAIN_FORMS.contains(&number(30)?) {
        return None;
    }
    let mut revised = file.to_vec();
    let (bytes, row_bytes) = (revised.get_mut(start..)?, (width * pixel_bits).div_ceil(32) * 4);
    let is_bottom_up = height > 0;
    PackedRows { bytes, width, height: height.unsigned_abs() as usize, pixel_bits, row_bytes, is_bottom_up }
        .repaint(pictures)?;
    Some(revised)
}

/// The binary forms. The plain ones are text.
fn netpbm(file: &[u8], pictures: Pictures) -> Option<Vec<u8>> {
    let (rest, header) = image::codecs::pnm::PnmDecoder::new(file).ok()?.into_inner();
    let (width, height) = (header.width() as usize, header.height() as usize);
    let sample_bits = if header.maximal_sample() > 255 { 16 } else { 8 };
    let pixel_bits = match file[1] {
        b'4' => 1,
        b'5' => sample_bits,
        _ => 3 * sample_bits,
    };
    let mut revised = file.to_vec();
    let (bytes, row_bytes) = (&mut revised[file.len() - rest.len()..], (width * pixel_bits).div_ceil(8));
    PackedRows { bytes, width, height, pixel_bits, row_bytes, is_bottom_up: false }.repaint(pictures)?;
    Some(revised)
}
