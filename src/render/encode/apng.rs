//! Animated PNG, in which each frame stores only what changed. Every pixel is exact.

use png::chunk;

use super::deflate::Effort;
use super::form::{self, Form};
use super::frame::{Frame, Patch};
use super::palette::ColorTable;
use super::scanlines::{LineFilter, Scanlines};
use super::{compress, no_frames};
use crate::base::Result;

/// A looping animation of equal-sized frames, each with its time in milliseconds.
pub fn apng(frames: impl Iterator<Item = Result<(Frame, u32)>>) -> Result<Vec<u8>> {
    // They all wait for the palette, which they share.
    let mut patches = Vec::new();
    let mut shown: Option<Frame> = None;
    for frame in frames {
        let (frame, milliseconds) = frame?;
        let patch = shown.map_or_else(|| Patch::whole(frame.clone()), |shown| Patch::between(&shown, &frame));
        patches.push((patch, milliseconds));
        shown = Some(frame);
    }
    let size = shown.ok_or_else(no_frames)?.size();
    let palette = ColorTable::of(patches.iter().flat_map(|(patch, _)| patch.pixels.colors()));
    let form = palette.as_ref().map_or(Form::RGBA, |palette| Form::indexed(palette, 1));
    Ok(form::png_file(size, form, |writer| write_frames(writer, &patches, form)))
}

/// The `fcTL` chunk after its sequence number.
fn control((Patch { pixels, corner: [left, top], is_overlay }, milliseconds): &(Patch, u32)) -> Vec<u8> {
    const KEEP_AFTERWARDS: u8 = 0;
    let (width, height) = pixels.size();
    let place = [width, height, *left, *top].map(u32::to_be_bytes);
    let delay = seconds_as_fraction(*milliseconds).map(u16::to_be_bytes);
    [place.as_flattened(), delay.as_flattened(), &[KEEP_AFTERWARDS, u8::from(*is_overlay)]].concat()
}

fn pixel_data((Patch { pixels, .. }, _): &(Patch, u32), form: Form) -> Vec<u8> {
    match &pixels.bands[..] {
        [only] => compress::zlib(Scanlines { bitmap: &only.unpack(), form, filter: LineFilter::None }, Effort::Quick),
        _ => compress::zlib_of_stack(pixels.bitmaps(), pixels.size().0, form),
    }
}

fn seconds_as_fraction(milliseconds: u32) -> [u16; 2] {
    let in_parts = |parts: u16| Some([(milliseconds / u32::from(1000 / parts)).try_into().ok()?, parts]);
    [1000, 100, 10, 1].into_iter().find_map(in_parts).unwrap_or([u16::MAX, 1])
}

fn write_frames(writer: &mut form::ChunkWriter, frames: &[(Patch, u32)], form: Form) -> Result<(), png::EncodingError> {
    const FOR_EVER: u32 = 0;
    writer.write_chunk(chunk::acTL, [frames.len() as u32, FOR_EVER].map(u32::to_be_bytes).as_flattened())?;
    let numbered = |number: u32, data: &[u8]| [&number.to_be_bytes(), data].concat();
    writer.write_chunk(chunk::fcTL, &numbered(0, &control(&frames[0])))?;
    writer.write_chunk(chunk::IDAT, &pixel_data(&frames[0], form))?;
    for (number, frame) in (1..).step_by(2).zip(&frames[1..]) {
        writer.write_chunk(chunk::fcTL, &numbered(number, &control(frame)))?;
        writer.write_chunk(chunk::fdAT, &numbered(number + 1, &pixel_data(frame, form)))?;
    }
    Ok(())
}
