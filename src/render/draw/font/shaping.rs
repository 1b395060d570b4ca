//! What the `fonts` feature brings: web fonts, and turning text into glyphs.

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use unicode_bidi::ParagraphBidiInfo;

use super::file::{FontFile, PlacedGlyph, damaged};
use crate::base::Result;

/// The plain font inside a WOFF or WOFF2 file. Any other file is returned as it is.
pub fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>> {
    match bytes.first_chunk() {
        Some(b"wOF2") => wuff::decompress_woff2(&bytes).map_err(|_| damaged()),
        Some(b"wOFF") => wuff::decompress_woff1(&bytes).map_err(|_| damaged()),
        _ => Ok(bytes),
    }
}

/// A digit in the form that is as high as a capital. Some fonts have old-style digits by default.
pub fn lining_glyph(file: &FontFile, symbol: char) -> Option<u32> {
    let plain = file.glyph(symbol)?;
    match shape_run(file, &symbol.to_string(), Direction::LeftToRight).as_deref() {
        Ok([lining]) => Some(lining.id),
        _ => Some(plain),
    }
}

/// The glyphs of one line, from left to right.
pub fn shape(file: &FontFile, text: &str) -> Result<Vec<PlacedGlyph>> {
    let mut glyphs = Vec::new();
    if text.is_empty() {
        return Ok(glyphs);
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    for run in runs {
        let direction = if levels[run.start].is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
        glyphs.extend(shape_run(file, &text[run], direction)?);
    }
    Ok(glyphs)
}

fn shape_run(file: &FontFile, text: &str, direction: Direction) -> Result<Vec<PlacedGlyph>> {
    let bytes: std::sync::Arc<dyn AsRef<[u8]> + Send + Sync> = file.bytes.clone();
    let font = harfrust::Font::new(bytes, 0).ok_or_else(damaged)?;
    let font = font.instance_builder().normalized_coords(file.location.coords().iter().copied()).build();
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    buffer.set_direction(direction);
    buffer.guess_segment_properties();
    let lining_digits = [Feature::new(Tag::new(b"lnum"), 1, ..)];
    let options = ShapeOptions::new().features(&lining_digits);
    harfrust::shape(&ShaperFont::new(&font), &mut buffer, options).map_err(|_| damaged())?;

    let mut glyphs = Vec::new();
    for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let mut cluster = text.get(glyph.cluster as usize..).unwrap_or_default().chars();
        let character = match glyph.glyph_id {
            // It may be an accent that is missing, and not the letter under it.
            0 => cluster.find(|&character| file.glyph(character).is_none()),
            _ => cluster.next(),
        };
        glyphs.push(PlacedGlyph {
            id: glyph.glyph_id,
            character: character.unwrap_or(char::REPLACEMENT_CHARACTER),
            x: place.x_offset as f32,
            y: place.y_offset as f32,
            advance: place.x_advance as f32,
        });
    }
    Ok(glyphs)
}
