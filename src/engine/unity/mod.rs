//! The files of a Unity pack: a `.meta` for every file and folder, and the C# that draws thumbnails in the game.

mod combine;
mod meta;
mod sprites;
mod yaml;

use std::collections::BTreeSet;

use meta::Importer;

use super::bmfont::{self, Syntax};
use super::{File, Sharpness, Spec, code_name, generic, images_by_texture, with_code_name};
use crate::base::id;
use crate::engine::hook::{Evidence, Hook, Project, Step};
use crate::engine::manifest::{self, Manifest, TextureRecord};
use crate::render::encode::PngMode;

pub const SPEC: Spec = Spec {
    name: "unity",
    png: PngMode::EightBit,
    has_helper: true,
    blends_linearly: true,
    reads_fonts: false,
    sidecar_suffixes: &[".meta"],
    top_entries: &["Runtime", "*.meta"],
    files,
    sharpness: Sharpness::Sidecars { files: sidecars, project_mark: "ProjectSettings" },
    id_in: meta::guid_in,
    combine_sidecars: combine::sides,
    sprites_in_sidecar: Some(sprites::names),
    hook: HOOK,
    ..generic::SPEC
};

const SCRIPTS: [(&str, &str); 12] = [
    ("Runtime/Pack.cs", include_str!("Runtime/Pack.cs")),
    ("Runtime/PackCatalog.cs", include_str!("Runtime/PackCatalog.cs")),
    ("Runtime/LevelRecord.cs", include_str!("Runtime/LevelRecord.cs")),
    ("Runtime/Manifest.cs", include_str!("Runtime/Manifest.cs")),
    ("Runtime/ProgressString.cs", include_str!("Runtime/ProgressString.cs")),
    ("Runtime/Pieces.cs", include_str!("Runtime/Pieces.cs")),
    ("Runtime/PuzzleGame.cs", include_str!("Runtime/PuzzleGame.cs")),
    ("Runtime/Rules.cs", include_str!("Runtime/Rules.cs")),
    ("Runtime/Hints.cs", include_str!("Runtime/Hints.cs")),
    ("Runtime/Techniques.cs", include_str!("Runtime/Techniques.cs")),
    ("Runtime/ThumbnailCache.cs", include_str!("Runtime/ThumbnailCache.cs")),
    ("Runtime/Thumbnails.cs", include_str!("Runtime/Thumbnails.cs")),
];

fn files(manifest: &Manifest) -> Vec<File<'_>> {
    let manifests = [manifest::FILE_NAME].into_iter().chain(manifest.part_files());
    let mut files: Vec<_> = manifests.map(|path| meta::file(manifest, path, Importer::Text)).collect();
    for (texture, images) in images_by_texture(manifest) {
        let merge = move |old: Option<&str>| meta::merge_texture(manifest, texture, &images, old);
        files.push(File::sidecar(format!("{}.meta", texture.file), merge));
    }
    for font in bmfont::files(manifest, Syntax::Text) {
        files.push(meta::file(manifest, &font.path, Importer::Text));
        files.push(font);
    }
    if manifest.has_helper() {
        files.extend(helper_files(manifest));
    }
    let folders = files.iter().flat_map(|file| id::folders_above(&file.path)).map(str::to_owned);
    let folders: BTreeSet<_> = folders.collect();
    files.extend(folders.iter().map(|folder| meta::file(manifest, folder, Importer::Folder)));
    files
}

fn helper_files(manifest: &Manifest) -> Vec<File<'_>> {
    let mut files = Vec::new();
    for (path, source) in SCRIPTS {
        files.push(File::generated(path, move || with_code_name(manifest, source)));
        files.push(meta::file(manifest, path, Importer::Script));
    }
    // Without an assembly of their own, the scripts would be out of reach of game code that has one.
    let assembly = format!("Runtime/{}.asmdef", code_name(manifest));
    files.push(meta::file(manifest, &assembly, Importer::Assembly));
    files.push(File::generated(assembly, || format!("{:#}\n", serde_json::json!({ "name": code_name(manifest) }))));
    files
}

fn sidecars<'a>(manifest: &'a Manifest, texture: &'a TextureRecord) -> Vec<File<'a>> {
    vec![File::sidecar(format!("{}.meta", texture.file), |old| meta::merge_texture(manifest, texture, &[], old))]
}

/// Ties a Unity project to `thumbgen pack` with an editor script.
const HOOK: Hook = Hook {
    detect: |names| {
        let has = |folder: &str| names.iter().any(|name| name == folder);
        Evidence::Strong.only_if(has("Assets") && has("ProjectSettings"))
    },
    // Outside Assets, so that Unity does not import the sources.
    puzzles: "Puzzles",
    // Only from Resources can the helper load a chapter by its name.
    outputs: |_, is_split| match is_split {
        true => ["Assets/Resources/Puzzles", "Assets/Resources/Thumbgen"],
        false => ["Assets/Puzzles", "Assets/Thumbgen"],
    },
    steps: hook_steps,
    ..generic::SPEC.hook
};

fn hook_steps(project: &Project) -> Vec<Step> {
    vec![
        Step::create("Assets/Editor/ThumbgenBuild.cs", include_str!("Editor/ThumbgenBuild.cs")),
        Step::tell("pack with `thumbgen pack` or Tools > Pack Puzzles; every player build packs again"),
        Step::tell(match project.output.rsplit_once("/Resources/") {
            Some((_, folder)) => format!("call `Thumbnails.FromResources({folder:?})` in your level list"),
            None => format!("give {}/manifest.json to `new Thumbnails(...)` in your level list", project.output),
        }),
    ]
}

#[cfg(test)]
mod tests;
