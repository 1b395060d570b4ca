//! What a walk passes over without reading it whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::paths::extension;
use crate::base::limits::MAX_FILE_BYTES;
use crate::base::{Diagnostic, PassReason};
use crate::format::{self, Extension, Glance};

/// The stems of files that every project has, in any case.
const PAPERWORK: &[&str] = &[
    "authors",
    "changelog",
    "changes",
    "cmakelists",
    "copying",
    "credits",
    "licence",
    "license",
    "makefile",
    "notice",
    "package",
    "package-lock",
    "readme",
    "thumbgen.schema",
    "tsconfig",
];
const SIDECARS: &[&str] = &["meta", "import", "uid"];
/// A copy of a level is not one more.
const BACKUPS: &[&str] = &["bak", "backup", "old", "orig", "rej", "swp", "tmp", "temp"];

pub fn by_name(path: &Path) -> Option<PassReason> {
    let (stem, extension) = (path.file_stem().unwrap_or_default(), extension(path));
    let is_paperwork = PAPERWORK.iter().any(|name| stem.eq_ignore_ascii_case(name));
    if stem.as_encoded_bytes().starts_with(b".") {
        Some(PassReason::Hidden)
    } else if SIDECARS.contains(&&*extension) {
        Some(PassReason::Sidecar)
    } else if BACKUPS.contains(&&*extension) || extension.ends_with('~') {
        Some(PassReason::Backup)
    } else if is_paperwork && format::classify_extension(&extension) != Extension::Puzzle {
        Some(PassReason::Paperwork)
    } else {
        None
    }
}

/// Whether a folder holds other people's code, or what a build has made. It can be a thousand times the project.
pub fn is_machine_made(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    match &*name {
        "node_modules" | "__pycache__" | "site-packages" => true,
        "Library" | "Temp" | "obj" => folder.with_file_name("ProjectSettings").is_dir(),
        _ => name == "target" && folder.join("CACHEDIR.TAG").is_file(),
    }
}

/// For a file whose extension promises nothing: why its first bytes rule it out, perhaps with a warning.
pub fn by_start(path: &Path) -> Option<(PassReason, Option<Diagnostic>)> {
    let mut start = Vec::new();
    let read = |file: File| {
        let length = file.metadata()?.len();
        file.take(Glance::BYTES as u64).read_to_end(&mut start).map(|_| length)
    };
    let skipped = |error: Diagnostic| Some(error.about("skipped").into_warning().in_file(path));
    let length = match File::open(path).and_then(read) {
        Ok(length) => length,
        Err(error) => return Some((PassReason::Unreadable, skipped(Diagnostic::io("read the file", path, &error)))),
    };
    match format::glance(&start) {
        Glance::Readable if length > MAX_FILE_BYTES => Some((PassReason::Unreadable, None)),
        Glance::Readable => None,
        Glance::Unsupported(refusal) => Some((PassReason::Unsupported, skipped(refusal))),
        Glance::Binary => Some((PassReason::Binary, None)),
    }
}
