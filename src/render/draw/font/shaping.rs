//! What the `fonts` feature brings: web fonts, and turning text into glyphs.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use tiny_skia::{PathBuilder, Transform};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use super::file::{FontFile, SetLine, damaged};
use crate::base::{Diagnostic, Result};

/// A glyph's place in a line, in the font's units.
struct Glyph {
    /// 0 is the box that stands for a missing character.
    id: u32,
    x: f32,
    y: f32,
    advance: f32,
}

/// A part of a text that has one font and one script. A shaper can take no more at a time.
struct Run {
    range: Range<usize>,
    font: usize,
    script: Script,
}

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
    match shape(file, &symbol.to_string(), Direction::LeftToRight).as_deref() {
        Ok([lining]) => Some(lining.id),
        _ => Some(plain),
    }
}

/// One `line` of a text: kerned, joined, and in the order in which its scripts are read. Each character is from the
/// first of the `fonts` that has it.
pub fn set(fonts: &[&FontFile], text: &str, line: Range<usize>) -> Result<SetLine> {
    if line.is_empty() {
        return Ok(SetLine { outline: None, width: 0.0 });
    }
    let (mut outline, mut pen, runs) = (PathBuilder::new(), 0.0, runs(fonts, text)?);
    let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(line);
    for stretch in stretches {
        let (mut runs, mut direction) = (Vec::from_iter(&runs), Direction::LeftToRight);
        if levels[stretch.start].is_rtl() {
            direction = Direction::RightToLeft;
            runs.reverse();
        }
        for run in runs {
            let Some(part) = text.get(run.range.start.max(stretch.start)..run.range.end.min(stretch.end)) else {
                continue;
            };
            let (font, scale) = (fonts[run.font], 1.0 / fonts[run.font].units_per_em());
            for glyph in shape(font, part, direction)? {
                let placed = Transform::from_row(scale, 0.0, 0.0, -scale, pen + glyph.x * scale, -glyph.y * scale);
                if let Some(path) = font.outline(glyph.id).and_then(|path| path.transform(placed)) {
                    outline.push_path(&path);
                }
                pen += glyph.advance * scale;
            }
        }
    }
    Ok(SetLine { outline: outline.finish(), width: pen.max(0.0) })
}

/// The characters from left to right.
pub fn as_seen(text: &str) -> String {
    ParagraphBidiInfo::new(text, None).reorder_line(0..text.len()).into_owned()
}

/// Chinese, Japanese and Thai have no spaces. A line may start with an ideograph, with a kana that is no part of the
/// one before, or with a Thai vowel that is written first.
pub fn may_break_before(character: char) -> bool {
    const NEVER_FIRST: &str = "々ぁぃぅぇぉっゃゅょゎんァィゥェォッャュョヮン";
    let is_chinese_or_japanese = matches!(character.script(), Script::Han | Script::Hiragana | Script::Katakana);
    is_chinese_or_japanese && !NEVER_FIRST.contains(character) || ('เ'..='ไ').contains(&character)
}

fn runs(fonts: &[&FontFile], text: &str) -> Result<Vec<Run>> {
    let (mut runs, mut missing) = (Vec::<Run>::new(), Vec::new());
    for range in letters(text) {
        let letter = &text[range.clone()];
        let Some(font) = fonts.iter().position(|font| can_draw(font, letter)) else {
            missing.extend((!missing.contains(&letter)).then_some(letter));
            continue;
        };
        // Spaces, digits and punctuation belong to no script, and join the one beside them.
        let script = letter.chars().next().map_or(Script::Common, |first| first.script());
        match runs.last_mut().filter(|run| run.font == font) {
            Some(run) if script == run.script || script == Script::Common => run.range.end = range.end,
            Some(run) if run.script == Script::Common => (run.range.end, run.script) = (range.end, script),
            _ => runs.push(Run { range, font, script }),
        }
    }
    if missing.is_empty() { Ok(runs) } else { Err(no_font_has(&missing)) }
}

/// Each character with the accents and joiners after it, which must come from its font.
fn letters(text: &str) -> Vec<Range<usize>> {
    let mut letters = Vec::<Range<usize>>::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        match letters.last_mut() {
            Some(last) if is_combining_mark(character) || character.script() == Script::Inherited => last.end = end,
            _ => letters.push(start..end),
        }
    }
    letters
}

/// A font of colour emoji has glyphs without outlines, which would leave a blank.
fn can_draw(font: &FontFile, letter: &str) -> bool {
    let shows = |glyph: u32| letter == " " || font.outline(glyph).is_some();
    // The shaper also knows which characters are invisible, and how to put a letter together from its parts.
    let is_shaped = |glyphs: Vec<Glyph>| glyphs.iter().all(|it| it.id != 0 && (it.advance == 0.0 || shows(it.id)));
    letter.chars().all(|character| font.glyph(character).is_some_and(|glyph| glyph != 0 && shows(glyph)))
        || shape(font, letter, Direction::LeftToRight).is_ok_and(is_shaped)
}

fn no_font_has(letters: &[&str]) -> Diagnostic {
    const MOST_NAMED: usize = 5;
    let name = |letter: &&str| {
        let codes: Vec<_> = letter.chars().map(|character| format!("U+{:04X}", u32::from(character))).collect();
        format!("`{letter}` ({})", codes.join(" "))
    };
    let mut names: Vec<_> = letters.iter().take(MOST_NAMED).map(name).collect();
    if letters.len() > MOST_NAMED {
        names.push(format!("{} more", letters.len() - MOST_NAMED));
    }
    let way_out = "add one with --title-font FILE, or with `title-font` in a theme";
    Diagnostic::error(format!("no font has {}: {way_out}", names.join(", ")))
}

/// The glyphs of one run, from left to right.
fn shape(file: &FontFile, text: &str, direction: Direction) -> Result<Vec<Glyph>> {
    let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = file.bytes.clone();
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
        let [x, y, advance] = [place.x_offset, place.y_offset, place.x_advance].map(|length| length as f32);
        glyphs.push(Glyph { id: glyph.glyph_id, x, y, advance });
    }
    Ok(glyphs)
}
