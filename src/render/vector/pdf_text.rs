//! Keeps a PDF's titles searchable. Their letters are drawn as outlines, and the same words lie over them in fonts
//! whose glyphs are blank. So a title is found and copied whole, however its letters are joined.

use std::collections::HashMap;

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};
use tiny_skia::Path;

use crate::render::draw::Text;

/// Each font has codes of one byte.
const CODES: usize = 256;
/// Of every glyph, in thousandths of an em.
const ADVANCE: f32 = 500.0;

#[derive(Default)]
pub struct HiddenText {
    /// A character's index gives its font and its code.
    characters: Vec<char>,
    indexes: HashMap<char, usize>,
}

impl HiddenText {
    /// Lays the words over their outline. The y axis of `content` points down.
    pub fn show(&mut self, content: &mut Content, text: &Text) {
        let Some(ink) = text.outline.as_ref().map(Path::bounds) else { return };
        // A viewer turns Arabic and Hebrew back into the order of reading.
        let indexes: Vec<_> = text.as_seen().chars().map(|character| self.index(character)).collect();
        let em_width = ink.width() / indexes.len() as f32 * 1000.0 / ADVANCE;
        content.begin_text().set_text_matrix([em_width, 0.0, 0.0, -ink.height(), ink.left(), ink.bottom()]);
        for run in indexes.chunk_by(|a, b| a / CODES == b / CODES) {
            let codes: Vec<_> = run.iter().map(|index| (index % CODES) as u8).collect();
            content.set_font(Name(font_name(run[0] / CODES).as_bytes()), 1.0).show(Str(&codes));
        }
        content.end_text();
    }

    /// Returns each font with the name by which pages know it.
    pub fn write_fonts(&self, file: &mut Pdf, next: &mut Ref) -> Vec<(String, Ref)> {
        let mut fonts = Vec::new();
        for (number, characters) in self.characters.chunks(CODES).enumerate() {
            let (font, blank, to_unicode) = (next.bump(), next.bump(), next.bump());
            let mut glyph = Content::new();
            glyph.start_shape_glyph(ADVANCE, 0.0, 0.0, 0.0, 0.0);
            file.stream(blank, &glyph.finish());

            let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
            let mut meanings = UnicodeCmap::<u8>::new(Name(b"Custom"), system);
            for (code, &character) in (0..=u8::MAX).zip(characters) {
                meanings.pair(code, character);
            }
            file.cmap(to_unicode, &meanings.finish());

            let mut writer = file.type3_font(font);
            writer.bbox(Rect::new(0.0, 0.0, ADVANCE, 1000.0)).matrix([0.001, 0.0, 0.0, 0.001, 0.0, 0.0]);
            writer.first_char(0).last_char((characters.len() - 1) as u8).widths(characters.iter().map(|_| ADVANCE));
            writer.to_unicode(to_unicode).char_procs().pair(Name(b"blank"), blank);
            writer.encoding_custom().differences().consecutive(0, characters.iter().map(|_| Name(b"blank")));
            writer.finish();
            fonts.push((font_name(number), font));
        }
        fonts
    }

    fn index(&mut self, character: char) -> usize {
        *self.indexes.entry(character).or_insert_with(|| {
            self.characters.push(character);
            self.characters.len() - 1
        })
    }
}

fn font_name(number: usize) -> String {
    format!("F{number}")
}
