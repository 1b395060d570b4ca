//! The files of a Godot 4 pack: import sidecars, `.tres` textures that carry their filter, and the run-time helper.

mod config_file;
mod hook;
mod import;
mod resource;

use super::bmfont::{self, Syntax};
use super::{File, Sharpness, Spec, generic, images_by_texture, stable_id};
use crate::base::Diagnostic;
use crate::engine::manifest::{Manifest, TextureRecord};

pub const SPEC: Spec = Spec {
    name: "godot",
    has_helper: true,
    has_board: true,
    sidecar_suffixes: &[".import", ".uid"],
    top_entries: &["thumbgen"],
    files,
    sharpness: Sharpness::Sidecars { files: sidecars, project_mark: hook::PROJECT },
    is_own_text: |path, text| path.ends_with(".tres") && resource::is_own(text),
    id_in: uid_in,
    // Only the editor adds to one, so the longer has all that the other has.
    combine_sidecars: |ours, theirs| if theirs.len() > ours.len() { theirs } else { ours },
    hook: hook::HOOK,
    ..generic::SPEC
};

macro_rules! scripts {
    ($($name:literal),*) => {
        &[$((concat!("thumbgen/", $name, ".gd"), include_str!(concat!($name, ".gd"))),)*]
    };
}

#[rustfmt::skip]
const HELPERS: &[(&str, &str)] = scripts![
    "levels", "catalog", "chapter", "entry", "level", "record", "pieces", "progress",
    "game", "rules", "hint", "line_logic", "techniques",
    "board", "board_colors", "board_controls", "board_kit", "board_layout", "board_painter", "board_pen"
];

fn files(manifest: &Manifest) -> Vec<File<'_>> {
    let mut files = Vec::new();
    for (path, source) in HELPERS.iter().copied().filter(|_| manifest.has_helper()) {
        files.push(File::generated(path, || source.to_owned()));
        // Left to Godot, a script's UID would differ in every checkout that packs for itself.
        files.push(File::sidecar(format!("{path}.uid"), |old| match old {
            Some(old) if old.contains("uid://") => Ok(old.to_owned()),
            _ => Ok(uid(manifest, path) + "\n"),
        }));
    }
    for (texture, images) in images_by_texture(manifest) {
        let sidecar = format!("{}.import", texture.file);
        if images.iter().any(|image| image.font().is_some()) {
            files.push(File::sidecar(sidecar, |old| Ok(import::merge_font_page(old))));
            continue;
        }
        files.push(File::sidecar(sidecar, |old| Ok(import::merge(old, &uid(manifest, &texture.file), texture.filter))));
        let page = || format!("{}.tres", texture.file.trim_end_matches(".png"));
        let whole = |uid: &str| resource::filtered(uid, resource::PACK, texture);
        if texture.atlas {
            files.push(tres(manifest, page(), whole));
        }
        for image in images {
            // Scenes refer to this path, so it does not depend on where the pixels are.
            let path = format!("{}/{}.tres", image.kind, image.name);
            let text = move |uid: &str| if texture.atlas { resource::region(uid, &page(), image) } else { whole(uid) };
            files.push(tres(manifest, path, text));
            if let Some(border) = image.slice_border() {
                let path = format!("{}/{}_box.tres", image.kind, image.name);
                files.push(tres(manifest, path, move |uid| resource::style_box(uid, image, border)));
            }
        }
    }
    for font in bmfont::files(manifest, Syntax::Text) {
        let uid = uid(manifest, &font.path);
        files.push(File::sidecar(format!("{}.import", font.path), move |old| Ok(import::merge_font(old, &uid))));
        files.push(font);
    }
    files
}

/// The import settings of a loose picture, and the texture for a game to load in its place.
fn sidecars<'a>(manifest: &'a Manifest, texture: &'a TextureRecord) -> Vec<File<'a>> {
    let file = &texture.file;
    let path = format!("{}.tres", file.rsplit_once('.').map_or(&**file, |(stem, _)| stem));
    let import = move |old: Option<&str>| Ok(import::merge(old, &uid(manifest, file), texture.filter));
    let new_uid = uid(manifest, &path);
    let resource = move |old: Option<&str>| match old {
        Some(old) if !old.contains("CanvasTexture") || !old.contains(&format!("{file}\"")) => {
            Err(Diagnostic::error("this resource is in the way of the picture's texture")
                .with_hint("name another place with -o"))
        }
        Some(old) => Ok(resource::with_filter(old, texture.filter)),
        None => Ok(resource::filtered(&new_uid, "", texture)),
    };
    vec![File::sidecar(format!("{file}.import"), import), File::sidecar(path, resource)]
}

fn tres<'a>(manifest: &Manifest, path: String, text: impl Fn(&str) -> String + Send + Sync + 'a) -> File<'a> {
    let new_uid = uid(manifest, &path);
    File::with_id(path, move |old| text(old.and_then(uid_in).unwrap_or(&new_uid)))
}

fn uid(manifest: &Manifest, path: &str) -> String {
    uid_text(stable_id(manifest, path) as u64 >> 1)
}

/// The first UID in a text, if it is well formed. In every file of a pack that is the file's own.
fn uid_in(text: &str) -> Option<&str> {
    const START: &str = "uid://";
    let rest = &text[text.find(START)?..];
    let uid = rest.split(['"', '\r', '\n']).next()?;
    let digits = &uid[START.len()..];
    (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_alphanumeric())).then_some(uid)
}

/// Godot spells a UID's 63 bits in base 34.
fn uid_text(id: u64) -> String {
    const DIGITS: &[u8; 34] = b"abcdefghijklmnopqrstuvwxy012345678";
    let places = (0..=id.checked_ilog(34).unwrap_or(0)).rev();
    let digits: String = places.map(|place| char::from(DIGITS[(id / 34u64.pow(place) % 34) as usize])).collect();
    format!("uid://{digits}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Content;
    use crate::engine::manifest::ImageRecord;

    fn rabbit_resource(file: &str, atlas: bool) -> String {
        let textures = vec![TextureRecord { file: file.into(), atlas, ..Default::default() }];
        let [kind, name, file] = ["cells", "토끼_cells", file].map(String::from);
        let images = vec![ImageRecord { kind, name, file, x: 1, y: 2, width: 3, height: 4, ..Default::default() }];
        let manifest = Manifest { images, textures, ..Default::default() };
        match files(&manifest).into_iter().find(|file| file.path == "cells/토끼_cells.tres").unwrap().content {
            Content::Generated(make) => make(None),
            Content::Sidecar(_) => panic!("a resource is thumbgen's alone"),
        }
    }

    #[test]
    fn a_resource_keeps_its_path_and_uid_in_an_atlas() {
        let loose = rabbit_resource("cells/토끼_cells.png", false);
        let packed = rabbit_resource("atlas/page_0.png", true);
        assert!(loose.contains(r#"path="../cells/토끼_cells.png""#), "{loose}");
        assert!(loose.contains("texture_filter = 1\n"), "{loose}");
        assert!(packed.contains(r#"path="../atlas/page_0.tres""#) && packed.contains("Rect2(1, 2, 3, 4)"), "{packed}");
        let uid = |text: &str| text.split('"').find(|part| part.starts_with("uid://")).unwrap().to_owned();
        assert_eq!(uid(&loose), uid(&packed));
    }

    #[test]
    fn uids_are_spelt_as_godot_spells_them() {
        for (id, text) in [(0, "uid://a"), (25, "uid://0"), (34, "uid://ba"), (u64::MAX >> 1, "uid://d4n4ub6itg400")] {
            assert_eq!(uid_text(id), text);
        }
    }
}
