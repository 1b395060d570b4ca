//! Recognises a packed folder, and the files and folders in it that are the pack's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{STATE_FOLDER, disk};
use crate::engine::Engine;
use crate::engine::manifest::{self, Manifest, PictureKind};

/// Whether `pack` wrote to this folder. Its hidden state may not have come through version control, but the manifest
/// has.
pub fn is_pack(folder: &Path) -> bool {
    folder.join(STATE_FOLDER).is_dir() || starts_as_manifest(&folder.join(manifest::FILE_NAME))
}

fn starts_as_manifest(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(manifest::SIGNATURE_BYTES as u64).read_to_end(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && manifest::has_signature(&start)
}

/// The manifest at the top of a pack, unless it is missing or damaged.
pub fn manifest(folder: &Path) -> Option<Manifest> {
    Manifest::parse(&disk::read(&folder.join(manifest::FILE_NAME)).ok()?).ok()
}

/// Whether a pack for some engine has a file or folder of this name at its top.
pub fn is_entry_name(name: &str) -> bool {
    let matches = |entry: &&str| entry.strip_prefix('*').map_or(name == *entry, |end| name.ends_with(end));
    [manifest::FILE_NAME, manifest::ATLAS_FOLDER].contains(&name)
        || PictureKind::is_name(name)
        || Engine::ALL.iter().flat_map(|engine| engine.spec().top_entries).any(matches)
}
