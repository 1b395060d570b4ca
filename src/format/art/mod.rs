//! Pixel art, one pixel a cell: PNG, GIF, BMP, the Netpbm family and Aseprite.

#[cfg(feature = "import")]
pub mod artwork;
#[cfg_attr(not(feature = "import"), allow(dead_code, reason = "only `import` reads names, tags and slices"))]
mod aseprite;
mod decode;
pub mod png_chunks;

pub use decode::MAX_WHOLE_BYTES;

use std::borrow::Cow;
use std::collections::HashSet;

use image::ImageFormat;

use super::nonogram::progress;
use super::{Declaration, Document, FileFacts, Note, ask, fields, foreign, text};
use crate::base::{Color, Diagnostic, Grid, Position, Result, limits};
use crate::puzzle::{Board, Body, Cell, Ink, Nonogram, OwnColors};

pub const EXTENSIONS: &[&str] = &["png", "gif", "bmp", "pbm", "pgm", "ppm", "pnm", "aseprite", "ase"];

pub fn claims(bytes: &[u8]) -> bool {
    signature(bytes).is_some() || aseprite::claims(bytes)
}

pub fn read(bytes: &[u8], file: FileFacts) -> Result<Document> {
    let note = file.note.cloned().or_else(|| note_in_png(bytes)).unwrap_or_default();
    // A declared scale or empty colour is for the user's own art, and not for the files that `import` wrote.
    let declared = if note.seal.is_some() { Declaration::none() } else { file.declared };
    let pixels = read_within(bytes, declared.art_scale, check_board)?;
    let factor = enlargement(&pixels).filter(|_| declared.art_scale.is_none() && note.seal.is_none());
    let mut body = to_body(pixels, declared.empty_color)?;
    if let (Some(factor), Body::Nonogram(nonogram)) = (factor, &body) {
        let (width, height) = (nonogram.size().0 / factor, nonogram.size().1 / factor);
        let doubt = format!("this looks like {width}x{height} art enlarged {factor} times");
        return Err(ask(doubt, [factor, 1].map(|scale| format!("art-scale = {scale}"))));
    }
    // An image editor does not show the start, so one that no longer fits the picture is only a warning.
    let mut warnings = Vec::new();
    if note.start.is_some() {
        let hint = "`thumbgen fix --marks` finds a new one";
        match progress::with_start(body.clone(), note.start.as_deref()) {
            Ok(with_start) => body = with_start,
            Err(error) => warnings.push(error.about("ignored").with_hint(hint).into_warning()),
        }
    }
    let mut document = Document::single(Position::START, body);
    document.mural = note.mural.map(Box::new);
    document.is_image = true;
    document.warnings = warnings;
    Ok(document)
}

/// Reads a picture with any number of colours, one value a cell. Of an animation that is the first frame.
pub fn read_pixels(bytes: &[u8], art_scale: Option<u32>) -> Result<Grid<Color>> {
    read_within(bytes, art_scale, |width, height| limits::check_art_pixels(width as u64, height as u64))
}

/// An `iTXt` chunk's keyword, and the empty fields that say: not compressed, in no language.
const NOTE_HEAD: &[u8] = b"thumbgen\0\0\0\0\0";

/// The note in a file, if it is a PNG and has one.
pub fn note_in_png(file: &[u8]) -> Option<Note> {
    let (chunks, _) = png_chunks::split(file)?;
    let mut texts = chunks.iter().filter(|chunk| chunk.kind == png::chunk::iTXt);
    serde_json::from_slice(texts.find_map(|chunk| chunk.data.strip_prefix(NOTE_HEAD))?).ok()
}

/// `file` must be a PNG that has no note.
#[cfg(feature = "import")]
pub fn png_with_note(file: &[u8], note: &Note) -> Vec<u8> {
    let data = [NOTE_HEAD, &serde_json::to_vec(note).expect("a note is plain data")].concat();
    let (mut chunks, trailer) = png_chunks::split(file).expect("the file is a PNG");
    chunks.insert(1, png_chunks::Chunk { kind: png::chunk::iTXt, data: &data });
    png_chunks::join(&chunks, trailer)
}

fn check_board(width: usize, height: usize) -> Result<()> {
    let advice = "a photograph will not do, and enlarged art needs --art-scale";
    limits::check_cells(width, height).map_err(|error| error.with_remark(advice))
}

fn read_within(bytes: &[u8], art_scale: Option<u32>, check: decode::SizeCheck) -> Result<Grid<Color>> {
    let is_imported = note_in_png(bytes).is_some_and(|note| note.seal.is_some());
    let scale = art_scale.filter(|_| !is_imported).unwrap_or(1).max(1);
    if aseprite::claims(bytes) {
        // Enlarging is a setting of the export, so the sprite itself is not enlarged.
        return aseprite::first_frame(bytes, check);
    }
    let (format, bytes) = identify(bytes)?;
    decode::read_cells(&bytes, format, scale, check)
}

fn signature(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
        [b'B', b'M', _, _, _, _, _, _, _, _, _, _, 0, 0, ..] => Some(ImageFormat::Bmp),
        [b'P', b'1'..=b'6', space, rest @ ..] if space.is_ascii_whitespace() => {
            // A save file may start with a board named `P1`. Only Netpbm has a number or a comment after that.
            let header = String::from_utf8_lossy(&rest[..rest.len().min(64)]);
            let word = header.split_whitespace().next()?;
            (word.starts_with('#') || fields::is_number(word) && word.len() < 9).then_some(ImageFormat::Pnm)
        }
        _ => None,
    }
}

/// The format, and the bytes for its decoder. Plain Netpbm is text, and may be saved like any other.
pub fn identify(bytes: &[u8]) -> Result<(ImageFormat, Cow<'_, [u8]>)> {
    let is_plain = matches!(bytes, [b'P', b'1'..=b'3', ..]);
    if !is_plain && let Some(format) = signature(bytes) {
        return Ok((format, Cow::Borrowed(bytes)));
    }
    foreign::refuse(bytes)?;
    match text::decode(bytes).as_deref().map(str::trim) {
        Ok("") => Err(Diagnostic::error("the file is empty")),
        Ok(text) if signature(text.as_bytes()).is_some() => {
            Ok((ImageFormat::Pnm, Cow::Owned(format!("{text}\n").into_bytes())))
        }
        _ => Err(Diagnostic::error("this is not a PNG, GIF, BMP, PBM or Aseprite image")),
    }
}

/// The factor by which art was evidently enlarged: all of its runs, across and down, are multiples of it.
fn enlargement(pixels: &Grid<Color>) -> Option<usize> {
    const LEAST_SIDE: usize = 10;
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let (width, height) = (pixels.width(), pixels.height());
    let across = pixels.rows().flat_map(|row| row.chunk_by(Color::eq)).map(<[_]>::len);
    let down = (1..height).filter(|&y| pixels.row(y) != pixels.row(y - 1));
    let mut factor = height;
    for length in across.chain(down) {
        factor = gcd(factor, length);
        if factor == 1 {
            return None;
        }
    }
    // A small picture of a few blocks may well be drawn that way.
    (width.min(height) >= 2 * factor && width.max(height) >= LEAST_SIDE).then_some(factor)
}

fn to_body(pixels: Grid<Color>, empty_color: Option<Color>) -> Result<Body> {
    let mut seen = HashSet::new();
    let runs = pixels.values().chunk_by(Color::eq);
    let colors: Vec<_> = runs.clone().map(|run| run[0]).filter(|&color| seen.insert(color)).collect();
    if is_photograph(colors.len(), runs.count(), pixels.values().len()) {
        let message = format!("the image has {} colours, so it looks like a photograph, not pixel art", colors.len());
        return Err(Diagnostic::error(message).with_hint("`thumbgen import` makes a puzzle of it"));
    }
    let opaque = colors.iter().filter(|color| color.alpha() == 255).count();
    let is_mask = opaque == 2 && seen.contains(&Color::BLACK) && seen.contains(&Color::WHITE);
    let is_white_empty = is_mask || !seen.contains(&Color::TRANSPARENT);
    let empty = empty_color.or(is_white_empty.then_some(Color::WHITE));
    let inks: Vec<_> = colors.into_iter().filter(|&color| color.alpha() > 0 && Some(color) != empty).collect();
    if inks.len() > Ink::COUNT {
        return Ok(Body::Art(pixels.map(|&color| if Some(color) == empty_color { Color::TRANSPARENT } else { color })));
    }
    let ink = |color: &Color| Ink::new(inks.iter().position(|ink| ink == color)?);
    let board = Board::from_grid(pixels.map(|color| ink(color).map_or(Cell::Empty, Cell::Filled)));
    Ok(Body::Nonogram(Nonogram::from_picture(board, OwnColors::new(inks, None))))
}

/// Art has few colours, or is small, or has flat areas. A grey photograph has few colours too, but no flat areas.
fn is_photograph(colors: usize, runs: usize, pixels: usize) -> bool {
    const MOST_COLORS: usize = 4096;
    const MOST_COLORS_IF_GRAINY: usize = 1024;
    const MOST_COLORS_IF_GRAINY_AND_LARGE: usize = 64;
    const LARGE_PIXELS: usize = 128 * 128;
    let most_colors = match (2 * runs > pixels, pixels > LARGE_PIXELS) {
        (false, _) => MOST_COLORS,
        (true, false) => MOST_COLORS_IF_GRAINY,
        (true, true) => MOST_COLORS_IF_GRAINY_AND_LARGE,
    };
    colors > most_colors
}
