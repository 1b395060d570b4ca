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

/// Refuses a choice of parts that [`read`] would pass over, since only Aseprite's files have them.
pub fn check_parts(bytes: &[u8], sprites: &SpriteOptions) -> Result<()> {
    if aseprite::claims(bytes) || sprites.layers.is_empty() && sprites.frame.is_none_or(|frame| frame == 1) {
        return Ok(());
    }
    Err(Diagnostic::error("a frame or a layer can be chosen only in an Aseprite file")
        .with_hint("export that part as a picture of its own"))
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
