//! Refuses a PNG whose pixels point past the end of its palette. Decoders paint those black, which would be an ink.

use std::io::Cursor;

use super::enlarged::ADAM7;
use crate::base::{Diagnostic, Result, plural};

/// Any other damage is left to the decoder.
pub fn check(bytes: &[u8]) -> Result<()> {
    const COLOR_TYPE_AT: usize = 25;
    if bytes.get(COLOR_TYPE_AT) != Some(&(png::ColorType::Indexed as u8)) {
        return Ok(());
    }
    let Ok(mut reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return Ok(()) };
    let info = reader.info();
    let (width, height, bits) = (info.width as usize, info.height as usize, info.bit_depth as usize);
    let colors = info.palette.as_ref().map_or(0, |palette| palette.len() / 3);
    if colors >= 1 << bits {
        return Ok(());
    }
    let passes: &[_] = if info.interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
    for &[left, top, across, down] in passes.iter().filter(|&&[left, ..]| left < width) {
        for y in (top..height).step_by(down) {
            let Ok(Some(row)) = reader.next_row() else { return Ok(()) };
            for (nth, x) in (left..width).step_by(across).enumerate() {
                let byte = usize::from(row.data()[nth * bits / 8]);
                let index = byte >> (8 - bits - nth * bits % 8) & ((1 << bits) - 1);
                if index >= colors {
                    let fault = format!(
                        "the pixel at x={x}, y={y} is number {index} of a palette of {}",
                        plural(colors, "colour")
                    );
                    return Err(
                        Diagnostic::error(format!("the image is damaged: {fault}")).with_hint("save it again as RGBA")
                    );
                }
            }
        }
    }
    Ok(())
}
