//! Stands in for `shaping.rs` in a build without the `fonts` feature. It refuses, since drawing less well would
//! make the bytes of a picture depend on a feature.

use super::file::{FontFile, PlacedGlyph};
use crate::base::{Diagnostic, Result};

pub fn unpack(_: Vec<u8>) -> Result<Vec<u8>> {
    Err(Diagnostic::error("a font file needs the `fonts` feature of the thumbgen crate"))
}

pub fn lining_glyph(file: &FontFile, symbol: char) -> Option<u32> {
    file.glyph(symbol)
}

pub fn shape(_: &FontFile, _: &str) -> Result<Vec<PlacedGlyph>> {
    Err(Diagnostic::error("a title needs the `fonts` feature of the thumbgen crate"))
}
