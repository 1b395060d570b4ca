//! One picture of a pack, as a recipe: ten thousand boards would not fit in memory.

use super::target::PackLook;
use crate::base::Density;
use crate::engine::manifest::{KitRecord, PictureKind};
use crate::render::bitmap::Bitmap;

pub struct Picture {
    /// The index of its level or of its shape.
    pub subject: usize,
    pub kind: PictureKind,
    /// The index of its theme.
    pub theme: usize,
    pub density: Density,
    pub width: u32,
    pub height: u32,
    pub digest: u128,
    pub piece: Option<Box<KitPicture>>,
}

/// A piece of the kit has no level. It is small, and so is kept as it was drawn.
pub struct KitPicture {
    pub name: String,
    pub bitmap: Bitmap,
    pub record: KitRecord,
}

impl Picture {
    /// Its `subject` is left to fill in.
    pub fn of(bitmap: &Bitmap, kind: PictureKind, PackLook { theme, density, .. }: PackLook) -> Self {
        let (width, height, digest) = (bitmap.width(), bitmap.height(), bitmap.digest());
        Self { subject: 0, kind, theme, density, width, height, digest, piece: None }
    }
}
