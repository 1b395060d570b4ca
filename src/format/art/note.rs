//! What is known of a picture level besides its pixels.

use serde::{Deserialize, Serialize};

use super::png_chunks;
use crate::puzzle::MuralPlace;

/// A part of the level's line in `thumbgen.notes`. Version 0.1.0 stored the same JSON in the PNG itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// A progress string.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mural: Option<MuralPlace>,
    /// A hash of the level as `import` made it. In a picture that has one, each pixel is a cell and white is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seal: Option<String>,
}

impl Note {
    /// The note that version 0.1.0 put into a file, if it is a PNG and has one.
    pub fn in_png(file: &[u8]) -> Option<Self> {
        /// An `iTXt` chunk's keyword, and the empty fields that say: not compressed, in no language.
        const HEAD: &[u8] = b"thumbgen\0\0\0\0\0";
        let (chunks, _) = png_chunks::split(file)?;
        let mut texts = chunks.iter().filter(|chunk| chunk.kind == png::chunk::iTXt);
        serde_json::from_slice(texts.find_map(|chunk| chunk.data.strip_prefix(HEAD))?).ok()
    }
}
