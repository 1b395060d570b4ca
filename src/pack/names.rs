//! The paths that a pack gives to its textures.

use super::kinds::KINDS;
use crate::base::id;
use crate::engine::manifest::ATLAS_FOLDER;

/// The folders of a pack that hold textures.
pub fn folders() -> impl Iterator<Item = &'static str> {
    KINDS.iter().map(|kind| kind.name).chain([ATLAS_FOLDER])
}

/// Whether a pack could have a texture at this path.
pub fn is_texture_path(path: &str) -> bool {
    let Some((folder, name)) = path.strip_suffix(".png").and_then(|stem| stem.split_once('/')) else { return false };
    folders().any(|known| known == folder) && id::is_asset_name(name)
}

pub fn page_file(prefix: &str, number: u32) -> String {
    format!("{ATLAS_FOLDER}/{prefix}page_{number}.png")
}

/// The number in the name of a page's file.
pub fn page_number(file: &str) -> Option<u32> {
    let (_, number) = file.strip_prefix(ATLAS_FOLDER)?.strip_suffix(".png")?.rsplit_once("page_")?;
    number.parse().ok()
}
