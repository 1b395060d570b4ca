//! Aseprite's own files, flattened as its export does it.
//!
//! The format is read here because the crates for it panic, or allocate without bound, on a damaged file.

mod blend;
mod chunks;
mod flatten;
mod sprite;
#[cfg(test)]
mod tests;

#[cfg(feature = "import")]
pub use {chunks::read, sprite::Sprite};

use crate::base::{Color, Diagnostic, Grid, Result};

pub fn claims(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..])
}

/// The visible layers of the first frame.
pub fn first_frame(bytes: &[u8]) -> Result<Grid<Color>> {
    let sprite = chunks::read(bytes)?;
    crate::base::limits::check_cells(sprite.width, sprite.height)?;
    sprite.flatten(0, &sprite.visible_layers())
}

fn damaged(cause: &str) -> Diagnostic {
    Diagnostic::error(format!("the Aseprite file is damaged: {cause}"))
}
