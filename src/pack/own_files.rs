//! The names that a pack gives its files, and how those are known by name and content where no record has them.
//!
//! A merge leaves such files: it brings the pictures of both sides, but perhaps the manifest of only one.

use std::fs;

use super::folder::Folder;
use super::kinds::KINDS;
use crate::base::id;
use crate::engine::Engine;
use crate::engine::manifest::{self, ATLAS_FOLDER, PARTS};
use crate::render::encode::{self, Provenance};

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

/// The files whose names a pack for this engine could have given them, in no order.
pub fn list(folder: &Folder, engine: Engine) -> Vec<String> {
    let suffixes = engine.spec().sidecar_suffixes;
    let mut paths = Vec::new();
    for subfolder in folders().chain(PARTS.map(|part| part.folder)) {
        let sidecars = suffixes.iter().map(|suffix| format!("{subfolder}{suffix}"));
        paths.extend(sidecars.filter(|path| folder.path(path).is_file()));
        let (Ok(()), Ok(entries)) = (folder.check_subfolder(subfolder), fs::read_dir(folder.path(subfolder))) else {
            continue;
        };
        let mark = match PARTS.iter().find(|part| part.folder == subfolder) {
            Some(part) => part.ending.to_owned(),
            None if subfolder == ATLAS_FOLDER => "page_".to_owned(),
            None => format!("_{subfolder}"),
        };
        for entry in entries.flatten() {
            if let Some(name) = entry.file_name().to_str()
                && name.contains(&mark)
                && id::is_asset_name(name.split('.').next().unwrap_or_default())
            {
                paths.push(format!("{subfolder}/{name}"));
            }
        }
    }
    paths
}

/// Whether a file that is no sidecar looks as one of a pack's does.
pub fn is_own(path: &str, bytes: &[u8]) -> bool {
    if path.ends_with(".png") {
        return encode::provenance(bytes) == Provenance::Own;
    }
    let text = String::from_utf8_lossy(bytes);
    let is_manifest = (path == manifest::FILE_NAME || manifest::is_part_file(path)) && manifest::has_signature(bytes);
    is_manifest || Engine::ALL.iter().any(|engine| (engine.spec().is_own_text)(path, &text))
}
