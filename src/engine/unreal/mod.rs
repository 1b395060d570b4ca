//! The files of an Unreal pack. The folder is a plugin, so that its C++ is built and its manifest shipped with no
//! further step; a script in it imports the pictures.

mod project;
mod table;

pub use project::UnrealProject;
use serde_json::{Map, json};

use super::bmfont::{self, Syntax};
use super::{File, Helper, Sharpness, Spec, file_name, generic, images_by_texture, with_code_name};
use crate::engine::hook::{Evidence, Hook, Project, Step};
use crate::engine::manifest::{self, ImageRecord, Manifest, TextureRecord};
use crate::render::encode::PngMode;

pub const SPEC: Spec = Spec {
    name: "unreal",
    png: PngMode::EightBit,
    has_helper: true,
    reads_fonts: false,
    texture_prefix: TEXTURE_PREFIX,
    top_entries: &[IMPORT_SCRIPT, TABLE, "*.uplugin", "Source", "Binaries", "Intermediate"],
    files,
    sharpness: Sharpness::ByHand(
        "Unreal has no sidecars: in the texture editor, set Mip Gen Settings to NoMipmaps, Compression Settings to \
         UserInterface2D, and for a thumbnail Filter to Nearest",
    ),
    is_own_text: |path, text| path == TABLE && text.contains("\"Solution\"") || is_own_sheet(path, text),
    hook: HOOK,
    ..generic::SPEC
};

const TEXTURE_PREFIX: &str = "T_";
const TABLE: &str = "DT_Levels.json";
const BUILD_RULES: &str = "Source/ThumbgenPack/ThumbgenPack.Build.cs";
const IMPORT_SCRIPT: &str = "import_assets.py";

const SOURCES: [(&str, &str); 8] = [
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
const HEADER_PARTS: [(&str, &str); 12] = [
    ("types", include_str!("plugin/thumbgen/types.hpp")),
    ("text", include_str!("plugin/thumbgen/text.hpp")),
    ("saves", include_str!("plugin/thumbgen/saves.hpp")),
    ("pieces", include_str!("plugin/thumbgen/pieces.hpp")),
    ("manifest", include_str!("plugin/thumbgen/manifest.hpp")),
    ("pack", include_str!("plugin/thumbgen/pack.hpp")),
    ("cache", include_str!("plugin/thumbgen/cache.hpp")),
    ("rules", include_str!("plugin/thumbgen/rules.hpp")),
    ("line_logic", include_str!("plugin/thumbgen/line_logic.hpp")),
    ("techniques", include_str!("plugin/thumbgen/techniques.hpp")),
    ("game", include_str!("plugin/thumbgen/game.hpp")),
    ("record", include_str!("plugin/thumbgen/record.hpp")),
];

fn files(manifest: &Manifest) -> Vec<File<'_>> {
    let mut files = bmfont::files(manifest, Syntax::Text);
    // The script does what sidecars do in other engines, and so is no part of the helper.
    files.push(File::generated(IMPORT_SCRIPT, || with_code_name(manifest, include_str!("editor/import_assets.py"))));
    if manifest.has_helper() {
        files.extend(plugin_files(manifest));
    }
    for (page, images) in images_by_texture(manifest).into_iter().filter(|(texture, _)| texture.atlas) {
        files.push(File::generated(sheet_path(page), move || sheet_json(page, &images)));
    }
    files
}

fn plugin_files(manifest: &Manifest) -> Vec<File<'_>> {
    let mut files = Vec::new();
    for (path, source) in SOURCES {
        files.push(File::generated(with_code_name(manifest, path), move || with_code_name(manifest, source)));
    }
    files.push(File::generated(with_code_name(manifest, "ThumbgenPack.uplugin"), || descriptor(manifest)));
    files.push(File::generated(with_code_name(manifest, HEADER), header));
    files.push(File::generated(with_code_name(manifest, BUILD_RULES), || build_rules(manifest)));
    // Unreal refuses a table with no rows, and a lean pack says nothing twice.
    if !manifest.puzzles.is_empty() && !manifest.is_lean {
        files.push(File::generated(TABLE, || table::json(manifest)));
    }
    files
}

/// The plugin is on by default only in a project that would otherwise lose it.
fn descriptor(manifest: &Manifest) -> String {
    let text = with_code_name(manifest, include_str!("plugin/ThumbgenPack.uplugin"));
    text.replace(r#""EnabledByDefault": true"#, &format!(r#""EnabledByDefault": {}"#, !manifest.is_listed))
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
            rules.extend(manifest.part_files().map(|file| line.replace(manifest::FILE_NAME, file)));
        }
    }
    rules
}

fn pretty_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is a string") + "\n"
}

/// The sprite sheet lies beside the page and lacks its prefix, since the sheet becomes an asset too.
fn sheet_path(page: &TextureRecord) -> String {
    let name = file_name(&page.file);
    let folder = &page.file[..page.file.len() - name.len()];
    format!("{folder}{}.paper2dsprites", name.trim_start_matches(TEXTURE_PREFIX).trim_end_matches(".png"))
}

/// An atlas page as a Paper2D sprite sheet, for projects that import by hand.
fn sheet_json(page: &TextureRecord, images: &[&ImageRecord]) -> String {
    let frame = |&&ImageRecord { ref name, x, y, width: w, height: h, .. }| {
        let frame = json!({
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": w, "h": h },
            "sourceSize": { "w": w, "h": h },
        });
        (format!("S_{name}"), frame)
    };
    pretty_json(&json!({
        "frames": images.iter().map(frame).collect::<Map<_, _>>(),
        "meta": {
            "app": "thumbgen",
            "target": "paper2d",
            "image": file_name(&page.file),
            "size": { "w": page.width, "h": page.height },
            "scale": "1",
        },
    }))
}

fn is_own_sheet(path: &str, text: &str) -> bool {
    path.ends_with(".paper2dsprites") && text.contains(r#""app": "thumbgen""#)
}

/// Ties an Unreal project to `thumbgen pack`: a pre-build step, and an editor script that packs and imports.
const HOOK: Hook = Hook {
    detect: |names| Evidence::Strong.only_if(project_file(names).is_some()),
    puzzles: "Puzzles",
    outputs: |_, _| [OUTPUT, "Plugins/Thumbgen"],
    steps: hook_steps,
    ..generic::SPEC.hook
};

const OUTPUT: &str = "Plugins/Puzzles";
const SCRIPT_PATH: &str = "Content/Python/thumbgen_pack.py";
const SCRIPT: &str = include_str!("editor/thumbgen_pack.py");

/// Each host's lines of a batch file or of a shell script, which the game's own steps follow.
///
/// Only the script's last status counts, so ours exit on a failure. They change neither the folder nor the `PATH` of
/// the later lines. The batch file is in UTF-8, which cmd must be told, and an IDE on macOS lacks the shell's `PATH`.
const PRE_BUILD_STEPS: [(&[&str], &[&str]); 3] = [
    (
        &["PreBuildSteps", "Win64"],
        &[
            "chcp 65001 >nul",
            r#"setlocal & set "PATH=$(ProjectDir)\tools\windows;$(ProjectDir)\tools;%PATH%""#,
            r#"thumbgen pack --config "$(ProjectDir)\thumbgen.toml" || exit /b 1"#,
            "endlocal",
        ],
    ),
    (
        &["PreBuildSteps", "Mac"],
        &[r#"(cd "$(ProjectDir)" && PATH="tools/macos:tools:$PATH:$HOME/.cargo/bin" thumbgen pack) || exit 1"#],
    ),
    (
        &["PreBuildSteps", "Linux"],
        &[r#"(cd "$(ProjectDir)" && PATH="tools/linux:tools:$PATH:$HOME/.cargo/bin" thumbgen pack) || exit 1"#],
    ),
];

fn project_file(names: &[String]) -> Option<&str> {
    names.iter().map(String::as_str).find(|name| name.to_ascii_lowercase().ends_with(".uproject"))
}

fn hook_steps(project: &Project) -> Vec<Step> {
    let file = project_file(project.names).unwrap_or("YourGame.uproject");
    // A JSON string is a Python string too.
    let importer = |output: &str| json!(format!("{output}/{IMPORT_SCRIPT}")).to_string();
    let script = SCRIPT.replace(&importer(OUTPUT), &importer(project.output));

    let mut steps = vec![Step::create(SCRIPT_PATH, script)];
    steps.extend(PRE_BUILD_STEPS.map(|(keys, lines)| Step::insert_json(file, keys, json!(lines))));
    steps.extend((project.helper != Helper::None).then(|| project::enabling_step(file, project.namespace)));
    steps.push(Step::tell(format!(
        "run `thumbgen pack`, then build the project. {} is a plugin, which Unreal looks for before any pre-build \
         step, so commit it, or pack before the first build of each clone",
        project.output
    )));
    steps.push(Step::tell(format!(
        "pack and import with `py thumbgen_pack.py` in the editor's console; {SCRIPT_PATH} has the command to run \
         before cooking"
    )));
    steps
}

#[cfg(test)]
mod tests;
