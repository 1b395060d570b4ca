//! A pack for any engine: only the pictures, the kit's fonts and the manifest.

use super::bmfont::{self, Syntax};
use super::hook::{Evidence, Hook, Step};
use super::spec::{Sharpness, Spec};
use crate::render::encode::PngMode;

/// Those of LÖVE, Flutter, Defold, and games in Rust, C++, Java and Kotlin.
const PROJECT_FILES: &[&str] =
    &["main.lua", "pubspec.yaml", "game.project", "Cargo.toml", "CMakeLists.txt", "build.gradle", "build.gradle.kts"];

/// The other engines state only where they differ from this.
pub const SPEC: Spec = Spec {
    name: "generic",
    png: PngMode::Color,
    atlas: false,
    has_helper: false,
    has_board: false,
    is_served_whole: false,
    blends_linearly: false,
    reads_fonts: true,
    texture_prefix: "",
    sidecar_suffixes: &[],
    top_entries: &[],
    files: |manifest| bmfont::files(manifest, Syntax::Text),
    sharpness: Sharpness::Unknown,
    is_own_text: bmfont::is_own,
    id_in: |_| None,
    combine_sidecars: |ours, _| ours,
    sprites_in_sidecar: None,
    hook: Hook {
        detect: |names| Evidence::Faint.only_if(names.iter().any(|name| PROJECT_FILES.contains(&&**name))),
        puzzles: "puzzles",
        outputs: |_, _| ["assets/puzzles", "assets/thumbgen"],
        helper: None,
        steps: |_| vec![Step::tell("have your build run `thumbgen pack` in this folder")],
    },
};
