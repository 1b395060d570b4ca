//! Art as artists deliver it, at any size and in any number of colours, for `import` to make puzzles of.

mod raster;
mod sprite;
mod svg;

pub use sprite::{Split, SpriteOptions};

use super::aseprite;
use crate::base::{Diagnostic, Result};
use crate::format::keys::is_one_of;
use crate::format::{art, foreign, text};
use crate::puzzle::import::{Artwork, Medium, Rendering};

/// Whether an extension, without its dot, is that of art.
pub fn is_art(extension: &str) -> bool {
    is_one_of(extension, art::EXTENSIONS) || is_one_of(extension, &["jpg", "jpeg", "jfif", "webp", "svg"])
}

/// Reads a file by its content. Of an animation that is the first frame, unless it is Aseprite's.
pub fn read(bytes: &[u8], sprites: &SpriteOptions, rendering: Rendering) -> Result<Artwork> {
    if aseprite::claims(bytes) {
        return Ok(Artwork { pictures: sprite::pictures(bytes, sprites)?, medium: Medium::Exact });
    }
    let (pixels, medium) = match raster::read(bytes) {
        Some(raster) => raster?,
        None => match text::decode(bytes) {
            Ok(text) if text.trim().is_empty() => return Err(Diagnostic::error("the file is empty")),
            Ok(text) if text.trim_start().starts_with('<') => svg::render(&text, rendering)?,
            _ => {
                foreign::refuse(bytes)?;
                return Err(Diagnostic::error("this is not PNG, GIF, BMP, JPEG, WebP, SVG or Aseprite"));
            }
        },
    };
    Ok(Artwork { pictures: vec![(String::new(), pixels)], medium })
}
