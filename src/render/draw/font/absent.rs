//! Stands in for `shaping.rs` in a build without the `fonts` feature. It refuses, since drawing less well would
//! make the bytes of a picture depend on a feature.

use std::ops::Range;

use super::file::{FontFile, SetLine};
use crate::base::{Diagnostic, Result};

pub fn unpack(_: Vec<u8>) -> Result<Vec<u8>> {
    Err(Diagnostic::error("a font file needs the `fonts` feature of the thumbgen crate"))
}

pub fn lining_glyph(file: &FontFile, symbol: char) -> Option<u32> {
    file.glyph(symbol)
}

pub fn set(_: &[&FontFile], _: &str, _: Range<usize>) -> Result<SetLine> {
    Err(Diagnostic::error("a title needs the `fonts` feature of the thumbgen crate"))
}

pub fn may_break_before(_: char) -> bool {
    false
}

pub fn as_seen(text: &str) -> String {
    text.to_owned()
}
