//! Animated GIF, for the places that do not play APNG. Each frame stores only what changed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter::zip;

use gif::{DisposalMethod, Encoder, Repeat};

use super::frame::{Frame, Patch};
use super::no_frames;
use super::palette::ColorTable;
use crate::base::{Color, Result};

const IN_MEMORY: &str = "a valid frame can be written to memory";

/// A looping animation of equal-sized frames, each with its time in milliseconds.
///
/// A frame of up to 256 colours keeps them exactly. GIF has no translucency: whatever shows at all is opaque.
pub fn gif(frames: impl Iterator<Item = Result<(Frame, u32)>>) -> Result<Vec<u8>> {
    let mut frames =
        frames.map(|frame| frame.map(|(frame, milliseconds)| (frame.recolored(opaque_or_clear), milliseconds)));
    let (first, mut delay) = frames.next().ok_or_else(no_frames)??;
    let (width, height) = first.size();
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[]).expect(IN_MEMORY);
    encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);

    // A frame is written only once the next is known: the one way to clear a pixel is for the frame before to ask.
    let mut shown = to_palette(first);
    let mut pending = Patch::whole(shown.clone());
    for frame in frames {
        let (mut frame, milliseconds) = frame?;
        let mut patch = Patch::between(&shown, &frame);
        if patch.is_overlay {
            write(&mut encoder, &pending, delay, DisposalMethod::Keep);
        } else {
            write(&mut encoder, &Patch::whole(shown), delay, DisposalMethod::Background);
        }
        if !patch.is_overlay || patch.pixels.palette().is_none() {
            frame = to_palette(frame);
            patch = Patch::whole(frame.clone());
        }
        (shown, pending, delay) = (frame, patch, milliseconds);
    }
    write(&mut encoder, &pending, delay, DisposalMethod::Keep);
    Ok(encoder.into_inner().expect(IN_MEMORY))
}

fn opaque_or_clear(color: Color) -> Color {
    if color.alpha() == 0 { Color::TRANSPARENT } else { color.with_alpha(255) }
}

fn write(encoder: &mut Encoder<Vec<u8>>, patch: &Patch, milliseconds: u32, dispose: DisposalMethod) {
    let Patch { pixels, corner: [left, top], .. } = patch;
    // Some players clear to a colour unless the frame has a transparent one.
    let mut palette = None;
    if dispose == DisposalMethod::Background {
        palette = ColorTable::of(pixels.colors().chain([Color::TRANSPARENT]));
    }
    let palette = palette.or_else(|| pixels.palette()).expect("the frame was reduced to a palette");
    let (width, height) = pixels.size();
    let frame = gif::Frame {
        delay: hundredths(milliseconds),
        dispose,
        transparent: zip(0..=u8::MAX, palette.colors()).find(|(_, color)| color.alpha() == 0).map(|(index, _)| index),
        left: *left as u16,
        top: *top as u16,
        width: width as u16,
        height: height as u16,
        palette: Some(palette.to_rgb()),
        buffer: Cow::Owned(compress(pixels, &palette)),
        ..gif::Frame::default()
    };
    encoder.write_lzw_pre_encoded_frame(&frame).expect(IN_MEMORY);
}

/// The size of a code, and the indices as LZW. The encoder could do this, but only from all the pixels at once.
fn compress(pixels: &Frame, palette: &ColorTable) -> Vec<u8> {
    const LEAST_CODE_BITS: u32 = 2;
    let code_bits = palette.colors().len().next_power_of_two().ilog2().max(LEAST_CODE_BITS) as u8;
    let (mut lzw, mut data) = (weezl::encode::Encoder::new(weezl::BitOrder::Lsb, code_bits), vec![code_bits]);
    let mut line = Vec::new();
    for bitmap in pixels.bitmaps() {
        for (row, &height) in zip(bitmap.tiles().rows(), bitmap.row_heights()) {
            line.clear();
            for (&color, &width) in zip(row, bitmap.column_widths()) {
                line.resize(line.len() + width as usize, palette.index(color));
            }
            for _ in 0..height {
                feed(&mut lzw, &line, &mut data);
            }
        }
    }
    lzw.into_vec(&mut data).encode_all(&[]).status.expect("the stream can be ended");
    data
}

fn feed(lzw: &mut weezl::encode::Encoder, mut indices: &[u8], data: &mut Vec<u8>) {
    let mut codes = [0; 1024];
    while !indices.is_empty() {
        let step = lzw.encode_bytes(indices, &mut codes);
        step.status.expect("every index has a code");
        data.extend_from_slice(&codes[..step.consumed_out]);
        indices = &indices[step.consumed_in..];
    }
}

/// Browsers slow anything under two hundredths of a second down to ten.
fn hundredths(milliseconds: u32) -> u16 {
    (milliseconds.saturating_add(5) / 10).clamp(2, u16::MAX.into()) as u16
}

/// The picture in at most 256 of its own colours, unchanged if it has no more. Its pixels are opaque or clear.
fn to_palette(frame: Frame) -> Frame {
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
