//! The files of an Unreal pack. The folder is a plugin, so that its C++ is built and its manifest shipped with no
//! further step; a script in it imports the pictures.

mod hook;
mod paper2d;
mod table;

use super::bmfont::{self, Syntax};
use super::{File, Spec, generic, images_by_texture, with_code_name};
use crate::engine::manifest::{self, Manifest};
use crate::render::encode::PngMode;

pub const SPEC: Spec = Spec {
    name: "unreal",
    png: PngMode::EightBit,
    has_helper: true,
    texture_prefix: TEXTURE_PREFIX,
    top_entries: &[IMPORT_SCRIPT, TABLE, "*.uplugin", "Source", "Binaries", "Intermediate"],
    files,
    is_own_text: paper2d::is_own,
    hook: hook::HOOK,
    ..generic::SPEC
};

const TEXTURE_PREFIX: &str = "T_";
const TABLE: &str = "DT_Levels.json";
const BUILD_RULES: &str = "Source/ThumbgenPack/ThumbgenPack.Build.cs";
const IMPORT_SCRIPT: &str = "import_assets.py";

const SOURCES: [(&str, &str); 10] = [
    (IMPORT_SCRIPT, include_str!("editor/import_assets.py")),
    ("ThumbgenPack.uplugin", include_str!("plugin/ThumbgenPack.uplugin")),
    ("Source/ThumbgenPack/Public/ThumbgenPackTypes.h", include_str!("plugin/ThumbgenPackTypes.h")),
    ("Source/ThumbgenPack/Public/ThumbgenPackLibrary.h", include_str!("plugin/ThumbgenPackLibrary.h")),
    ("Source/ThumbgenPack/Public/ThumbgenPackGame.h", include_str!("plugin/ThumbgenPackGame.h")),
    ("Source/ThumbgenPack/Private/ThumbgenPackGame.cpp", include_str!("plugin/ThumbgenPackGame.cpp")),
    ("Source/ThumbgenPack/Private/ThumbgenPackConvert.h", include_str!("plugin/ThumbgenPackConvert.h")),
    ("Source/ThumbgenPack/Private/ThumbgenPackLibrary.cpp", include_str!("plugin/ThumbgenPackLibrary.cpp")),
    ("Source/ThumbgenPack/Private/ThumbgenPackModule.h", include_str!("plugin/ThumbgenPackModule.h")),
    ("Source/ThumbgenPack/Private/ThumbgenPackModule.cpp", include_str!("plugin/ThumbgenPackModule.cpp")),
];

const HEADER: &str = "Source/ThumbgenPack/Public/thumbgen.hpp";
const HEADER_PARTS: [(&str, &str); 9] = [
    ("types", include_str!("plugin/thumbgen/types.hpp")),
    ("text", include_str!("plugin/thumbgen/text.hpp")),
    ("saves", include_str!("plugin/thumbgen/saves.hpp")),
    ("pieces", include_str!("plugin/thumbgen/pieces.hpp")),
    ("manifest", include_str!("plugin/thumbgen/manifest.hpp")),
    ("pack", include_str!("plugin/thumbgen/pack.hpp")),
    ("cache", include_str!("plugin/thumbgen/cache.hpp")),
    ("rules", include_str!("plugin/thumbgen/rules.hpp")),
    ("game", include_str!("plugin/thumbgen/game.hpp")),
];

fn files(manifest: &Manifest) -> Vec<File<'_>> {
    let mut files = bmfont::files(manifest, Syntax::Text);
    for (path, source) in SOURCES {
        files.push(File::generated(with_code_name(manifest, path), move || with_code_name(manifest, source)));
    }
    files.push(File::generated(with_code_name(manifest, HEADER), header));
    files.push(File::generated(with_code_name(manifest, BUILD_RULES), || build_rules(manifest)));
    // Unreal refuses a table with no rows, and a lean pack says nothing twice.
    if !manifest.puzzles.is_empty() && !manifest.is_lean {
        files.push(File::generated(TABLE, || table::json(manifest)));
    }
    for (page, images) in images_by_texture(manifest).into_iter().filter(|(texture, _)| texture.atlas) {
        files.push(File::generated(paper2d::path(page), move || paper2d::json(page, &images)));
    }
    files
}

/// With its parts written out, so that another engine's game can take the one file.
fn header() -> String {
    let mut text = include_str!("plugin/thumbgen.hpp").to_owned();
    for (name, part) in HEADER_PARTS {
        text = text.replace(&format!("#include \"thumbgen/{name}.hpp\""), part.trim_end());
    }
    text
}

/// Each manifest has a line of its own, since the build tool would expand a wildcard only when this file changes.
fn build_rules(manifest: &Manifest) -> String {
    let mut rules = String::new();
    for line in with_code_name(manifest, include_str!("plugin/ThumbgenPack.Build.cs")).split_inclusive('\n') {
        rules += line;
        if line.contains(manifest::FILE_NAME) {
            rules.extend(manifest.chapter_files().map(|file| line.replace(manifest::FILE_NAME, file)));
        }
    }
    rules
}

fn pretty_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is a string") + "\n"
}

#[cfg(test)]
mod tests;
