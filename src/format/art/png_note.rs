//! What a PNG level knows besides its pixels. It is a text chunk of the file, so it goes wherever the file goes.

use serde::{Deserialize, Serialize};

use super::png_chunks::{self, Chunk};
use crate::base::{Color, Grid};
use crate::puzzle::MuralPlace;

/// An `iTXt` chunk's keyword, and the empty fields that say: not compressed, in no language.
const HEAD: &[u8] = b"thumbgen\0\0\0\0\0";

/// The content of the chunk, which is stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PngNote {
    /// A progress string.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mural: Option<MuralPlace>,
    /// A hash of the pixels and of the other fields, as `import` wrote them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seal: Option<String>,
}

#[cfg_attr(not(feature = "import"), allow(dead_code, reason = "only `import` seals a note"))]
impl PngNote {
    /// The note of a file, if it is a PNG and has one.
    pub fn of(file: &[u8]) -> Option<Self> {
        let (chunks, _) = png_chunks::split(file)?;
        serde_json::from_slice(chunks.iter().find_map(text_of)?).ok()
    }

    /// The file with this note in place of any other. `None` unless it is a whole PNG.
    pub fn put_into(&self, file: &[u8]) -> Option<Vec<u8>> {
        let (mut chunks, trailer) = png_chunks::split(file)?;
        let data = [HEAD, self.to_json().as_bytes()].concat();
        chunks.retain(|chunk| text_of(chunk).is_none());
        chunks.insert(1.min(chunks.len()), Chunk { kind: png::chunk::iTXt, data: &data });
        Some(png_chunks::join(&chunks, trailer))
    }

    /// The note with a seal for these pixels.
    pub fn sealed(&self, pixels: &Grid<Color>) -> Self {
        let mut content = format!("{}{}", Self { seal: None, ..self.clone() }.to_json(), pixels.width()).into_bytes();
        content.extend(pixels.values().iter().flat_map(|color| color.to_rgba()));
        Self { seal: Some(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&content))), ..self.clone() }
    }

    /// Whether the file with this note and these pixels is as `import` wrote it.
    pub fn is_sealed(&self, pixels: &Grid<Color>) -> bool {
        self.sealed(pixels) == *self
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a note is plain data")
    }
}

fn text_of<'a>(chunk: &Chunk<'a>) -> Option<&'a [u8]> {
    chunk.data.strip_prefix(HEAD).filter(|_| chunk.kind == png::chunk::iTXt)
}

#[test]
fn a_seal_is_broken_by_any_change_to_the_pixels_or_the_note() {
    let pixels = |color| Grid::new(2, vec![Color::BLACK, color]);
    let note = PngNote::default().sealed(&pixels(Color::WHITE));
    assert!(note.is_sealed(&pixels(Color::WHITE)) && !note.is_sealed(&pixels(Color::BLACK)));
    assert!(!PngNote { start: Some("1B0B".into()), ..note }.is_sealed(&pixels(Color::WHITE)));
}
