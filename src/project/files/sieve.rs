//! The files that a search passes over: by their names, by their first bytes, or as second forms of a level.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::disk;
use super::paths::extension;
use super::source::{Found, InputFile};
use crate::base::{Diagnostic, PassReason, PassedOver, id};
use crate::format::{self, Reading, art};
use crate::puzzle::Body;
use crate::puzzle::solve::DEFAULT_BUDGET;
use crate::render::draw::Style;
use crate::render::encode::{self, Provenance};
use crate::render::picture;
use crate::render::resolve::{self, State};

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

/// An Aseprite file beside a picture with its id is the same picture twice. The export is the level.
pub fn drop_exported_sprites(found: &mut Found) {
    let is_sprite = |source: &InputFile| matches!(&*extension(&source.path), "aseprite" | "ase");
    if !found.sources.iter().any(is_sprite) {
        return;
    }
    let key = |source: &InputFile| (source.path.with_file_name(""), id::folded(&source.id));
    // A text of the same name may be only notes, or the data that Aseprite writes for a sprite sheet.
    let is_export = |source: &&InputFile| !is_sprite(source) && source.is_picture();
    let others: HashSet<_> = found.sources.iter().filter(is_export).map(key).collect();
    let exported = found.sources.extract_if(.., |source| is_sprite(source) && others.contains(&key(source)));
    found.passed_over.extend(exported.map(|source| PassedOver { path: source.path, reason: PassReason::Exported }));
}

/// Of files with one id, the `x.png` that `render` put beside a puzzle `x.*`, as opposed to pixel art that only shares
/// its name. If that is in doubt, a warning says so.
pub fn find_own_rendering(namesakes: &[InputFile], warnings: &mut Vec<Diagnostic>) -> Option<PathBuf> {
    if namesakes.len() < 2 {
        return None;
    }
    let png = namesakes.iter().find(|source| extension(&source.path) == "png")?;
    let bytes = disk::read(&png.path).ok()?;
    let provenance = encode::provenance(&bytes);
    for source in namesakes.iter().filter(|source| source.path != png.path) {
        let puzzle = match source.read() {
            Ok(Reading::Levels(it)) if !it.is_image => it.entries.into_iter().find_map(|entry| entry.puzzle.ok()),
            Ok(_) => continue,
            // A broken puzzle is still a puzzle, and gets its error later.
            Err(_) => None,
        };
        // One of thumbgen's may be in any theme and size, and older than the puzzle.
        if provenance == Provenance::Own || puzzle.is_some_and(|puzzle| shows(&bytes, &puzzle.body)) {
            return Some(png.path.clone());
        }
        if provenance == Provenance::Marked {
            let name = source.path.file_name().unwrap_or_default().display();
            let warning = Diagnostic::warning(format!("skipped, since it may be an earlier picture of {name}"));
            warnings.push(warning.in_file(&png.path).with_hint("if it is a level, rename it; if not, render it anew"));
            return Some(png.path.clone());
        }
    }
    None
}

/// Whether a PNG that another program has saved, such as an optimiser, is the puzzle's thumbnail at some scale.
fn shows(png: &[u8], body: &Body) -> bool {
    let style = Style::default();
    let Ok(pixels) = art::read_pixels(png, None) else { return false };
    let (width, height) = body.size();
    let scale = pixels.width() / width;
    // The size comes first, since the picture may take long to solve for.
    if (pixels.width(), pixels.height()) != (scale * width, scale * height) {
        return false;
    }
    let Ok(view) = resolve::view(body, State::of_thumbnail(body), &style, DEFAULT_BUDGET) else {
        return false;
    };
    let thumbnail = picture::thumbnail(&view, &style);
    pixels.places().all(|(x, y)| pixels[(x, y)] == thumbnail[(x / scale, y / scale)])
}
