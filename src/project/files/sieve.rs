//! What a walk passes over without reading it whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::paths::extension;
use crate::base::PassReason;
use crate::format;

const SIDECARS: &[&str] = &["meta", "import", "uid"];
/// A copy of a level is not one more.
const BACKUPS: &[&str] = &["bak", "backup", "old", "orig", "rej", "swp", "tmp", "temp"];

pub fn by_name(path: &Path) -> Option<PassReason> {
    match &*extension(path) {
        _ if path.file_name()?.as_encoded_bytes().starts_with(b".") => Some(PassReason::Hidden),
        extension if SIDECARS.contains(&extension) => Some(PassReason::Sidecar),
        extension => (BACKUPS.contains(&extension) || extension.ends_with('~')).then_some(PassReason::Backup),
    }
}

/// Whether a folder holds other people's code, or what a build has made. A name that a folder of levels could have too
/// counts only beside the project file that explains it.
pub fn is_machine_made(folder: &Path) -> bool {
    let siblings = || folder.with_file_name(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_beside =
        |endings: &[&str]| siblings().any(|path| endings.iter().any(|it| path.to_string_lossy().ends_with(it)));
    match &*folder.file_name().unwrap_or_default().to_string_lossy() {
        "node_modules" | "bower_components" | "__pycache__" | "site-packages" => true,
        "Library" | "Temp" | "Logs" | "Build" | "Builds" => is_beside(&["ProjectSettings"]),
        "Binaries" | "Intermediate" | "Saved" | "DerivedDataCache" => is_beside(&[".uproject", ".uplugin"]),
        "obj" | "bin" => is_beside(&["ProjectSettings", ".csproj"]),
        "build" | "dist" | "target" => is_beside(&[
            "package.json",
            "Cargo.toml",
            "CMakeLists.txt",
            "pubspec.yaml",
            ".gradle",
            ".gradle.kts",
            "pom.xml",
            "pyproject.toml",
        ]),
        _ => ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|tag| folder.join(tag).is_file()),
    }
}

/// Whether a file is a sound, a model or the like. Those are most of a project's bytes, and a pack hashes all its inputs.
pub fn is_binary(path: &Path) -> bool {
    const START_BYTES: u64 = 4096;
    let (extension, mut start) = (extension(path), Vec::new());
    !format::is_level_extension(&extension)
        && File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).is_ok()
        && format::is_other_binary(&start, &extension)
}
