//! The sizes that thumbgen refuses to go past. Each is checked before anything that large is allocated.

use super::{Diagnostic, Result};

/// Cells on one side of a board. Real puzzles reach 512.
pub const MAX_CELLS: usize = 1024;
/// Pixels on one side of a picture: the largest texture that current GPUs take.
pub const MAX_PIXELS: u32 = 16_384;
/// Pixels in one picture of art: a little more than the largest photographs of phones.
pub const MAX_ART_PIXELS: u64 = 1 << 26;
/// Bytes in one input file.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// Levels of nesting in any structured syntax.
pub const MAX_DEPTH: usize = 64;
/// Values held in memory for one structured file. What is spelled as JSON counts as one.
pub const MAX_VALUES: usize = 4_000_000;
/// Bytes that the aliases of one file may repeat, beyond the file's own size.
pub const MAX_REPEATED_BYTES: usize = 4 << 20;

/// Refuses a board that is empty or past [`MAX_CELLS`].
pub fn check_cells(width: usize, height: usize) -> Result<()> {
    check_sides("the board is", width as u64, height as u64, MAX_CELLS as u64, "cells")
}

/// Refuses a picture that is empty or past [`MAX_PIXELS`]. The wide inputs let callers multiply without overflow.
pub fn check_pixels(width: u64, height: u64) -> Result<(u32, u32)> {
    check_sides("the picture would be", width, height, MAX_PIXELS.into(), "pixels")?;
    Ok((width as u32, height as u32))
}

/// Refuses art that is empty, or past [`MAX_PIXELS`] or [`MAX_ART_PIXELS`].
pub fn check_art_pixels(width: u64, height: u64) -> Result<()> {
    check_sides("the image is", width, height, MAX_PIXELS.into(), "pixels")?;
    if width * height > MAX_ART_PIXELS {
        let limit = format!("past the limit of {} megapixels", MAX_ART_PIXELS >> 20);
        return Err(Diagnostic::error(format!("the image is {width}x{height}, {limit}")));
    }
    Ok(())
}

fn check_sides(subject: &str, width: u64, height: u64, limit: u64, units: &str) -> Result<()> {
    let fault = if width == 0 || height == 0 {
        format!("so it has no {units}")
    } else if width.max(height) > limit {
        format!("past the limit of {limit} {units} a side")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("{subject} {width}x{height}, {fault}")))
}

/// Refuses an input past [`MAX_FILE_BYTES`].
pub fn check_file_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        return Err(Diagnostic::error(format!("the input is past the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}
