//! A pack's `.meta` files, new and after the editor has had them.

use super::*;
use crate::base::Result;
use crate::engine::Content;
use crate::engine::manifest::{Filter, ImageRecord, TextureRecord};

const PAGE: &str = "atlas/page_0.png.meta";

/// One 32x16 page with a 4x3 sprite for each name, and one loose overlay.
fn pack(names: &[&str]) -> Manifest {
    let texture = |file: &str, width, height| TextureRecord { file: file.into(), width, height, ..Default::default() };
    let page = TextureRecord { atlas: true, ..texture("atlas/page_0.png", 32, 16) };
    let overlay = TextureRecord { filter: Filter::Linear, ..texture("overlay/grid.png", 100, 3000) };
    let sprite = |(&name, x): (&&str, u32)| {
        let file = page.file.clone();
        ImageRecord { name: name.into(), file, x, y: 1, width: 4, height: 3, ..Default::default() }
    };
    let images = names.iter().zip((1..).step_by(6)).map(sprite).collect();
    Manifest { namespace: "Puzzles".into(), images, textures: vec![page, overlay], ..Default::default() }
}

fn merged(manifest: &Manifest, path: &str, old: Option<&str>) -> Result<String> {
    match files(manifest).into_iter().find(|file| file.path == path).unwrap().content {
        Content::Sidecar(merge) => merge(old),
        Content::Generated(_) => panic!("{path} is the editor's too"),
    }
}

fn values<'a>(meta: &'a str, key: &str) -> Vec<&'a str> {
    meta.lines().filter_map(|line| line.trim().strip_prefix(key)?.strip_prefix(": ")).collect()
}

/// A page as an editor of another version leaves it: its own ids, spelling and order, and the user's settings.
fn edited() -> String {
    let fresh = merged(&pack(&["토끼_cells", "1_cells"]), PAGE, None).unwrap();
    let mut text = fresh.replace(values(&fresh, "guid")[0], "12345e78901234567890123456789012");
    for (old, new) in [
        (values(&fresh, "internalID")[0], "-77"),
        ("\"1_cells\"", "1_cells"),
        ("  userData:", "  futureKey:\n  - - {x: 1,\n      y: 2}\n  userData: 'two\n\n    lines'"),
        ("spritePixelsToUnits: 100", "spritePixelsToUnits: 16"),
        ("      pivot: {x: 0.5, y: 0.5}", "      pivot: {x: 0, y: 1}"),
        ("  spriteSheet:", "  - buildTarget: Android\n    maxTextureSize: 64\n    textureFormat: 47\n  spriteSheet:"),
        (":\n    edges", ": \n    edges"),
        ("\n", "\r\n"),
    ] {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    text
}

#[test]
fn every_file_and_folder_has_a_meta_with_a_guid_of_its_own() {
    let manifest = pack(&["a_cells"]);
    let (metas, others): (Vec<_>, Vec<_>) =
        files(&manifest).into_iter().map(|file| file.path).partition(|path| path.ends_with(".meta"));
    let assets = ["manifest.json", "atlas", "atlas/page_0.png", "overlay", "overlay/grid.png", "Runtime"];
    let expected = others.iter().map(String::as_str).chain(assets).map(|path| format!("{path}.meta"));
    assert_eq!(metas.iter().cloned().collect::<BTreeSet<_>>(), expected.collect());

    let other = Manifest { namespace: "Bonus".into(), ..manifest.clone() };
    let mut guids = BTreeSet::new();
    for file in files(&manifest).into_iter().chain(files(&other)) {
        if let Content::Sidecar(merge) = file.content {
            guids.insert(values(&merge(None).unwrap(), "guid").concat());
        }
    }
    assert_eq!(guids.len(), 2 * metas.len());
}

#[test]
fn ids_come_from_the_namespace_and_the_name_alone() {
    // Scenes that were saved with these ids would lose their sprites if a later version derived others.
    let meta = merged(&pack(&["b_cells", "a_cells"]), PAGE, None).unwrap();
    assert_eq!(values(&meta, "guid"), ["75e9cc0d0699fb750662bad3589e79bf"]);
    assert_eq!(values(&meta, "internalID")[1], "5007361699399850769");
}

#[test]
fn rectangles_count_from_the_bottom() {
    let meta = merged(&pack(&["a_cells", "b_cells"]), PAGE, None).unwrap();
    assert_eq!([values(&meta, "x"), values(&meta, "y")], [["1", "7"], ["12", "12"]]);
}

#[test]
fn an_overlay_is_smooth_and_never_scaled_down() {
    let meta = merged(&pack(&[]), "overlay/grid.png.meta", None).unwrap();
    assert_eq!([values(&meta, "filterMode"), values(&meta, "spriteMode")], [["1"], ["1"]]);
    assert_eq!(values(&meta, "maxTextureSize"), ["4096", "4096"]);
}

#[test]
fn an_edited_meta_comes_back_to_the_byte_but_for_our_keys() {
    let manifest = pack(&["토끼_cells", "1_cells"]);
    let clicked =
        edited().replace("filterMode: 0", "filterMode: 2").replace("textureCompression: 0", "textureCompression: 1");
    for old in [edited(), clicked] {
        assert_eq!(merged(&manifest, PAGE, Some(&old)).unwrap(), edited());
    }
    let short = "\u{feff}fileFormatVersion: 2\nguid: 0123";
    assert_eq!(merged(&manifest, "Runtime/Pack.cs.meta", Some(short)).unwrap(), short);
}

#[test]
fn a_sprite_that_moves_keeps_its_id_and_pivot() {
    let meta = merged(&pack(&["new_cells", "토끼_cells"]), PAGE, Some(&edited())).unwrap();
    assert_eq!(values(&meta, "x"), ["1", "7"]);
    assert_eq!(values(&meta, "pivot"), ["{x: 0.5, y: 0.5}", "{x: 0, y: 1}"]);
    let rabbit = r#""\uD1A0\uB07C_cells""#;
    assert_eq!([values(&meta, "internalID")[1], values(&meta, "213")[1], values(&meta, rabbit)[0]], ["-77"; 3]);
    assert!(!meta.contains("1_cells") && meta.contains("futureKey:\r\n  - - {x: 1,\r\n      y: 2}\r\n"), "{meta}");
    assert_eq!(values(&meta, "guid"), ["12345e78901234567890123456789012"]);
}

#[test]
fn merging_into_our_own_meta_gives_what_a_new_pack_would() {
    let manifest = pack(&["c_cells", "a_cells"]);
    let fresh = merged(&manifest, PAGE, None).unwrap();
    let earlier = merged(&pack(&["a_cells", "b_cells"]), PAGE, None).unwrap();
    let only_the_guid = &fresh[..fresh.find("TextureImporter").unwrap()];
    for old in [&earlier, &fresh, only_the_guid, ""] {
        assert_eq!(merged(&manifest, PAGE, Some(old)).unwrap(), fresh);
    }
}

#[test]
fn a_meta_that_is_not_understood_is_an_error() {
    for (old, expected) in [
        ("guid: 1\n<<<<<<< HEAD\n", "2:1: error: this .meta file has an unresolved merge conflict"),
        ("notes\n", "error: this .meta file has no `guid`"),
        ("guid: 1\nScriptedImporter:\n", "error: the picture is imported by `ScriptedImporter`, not as a texture"),
    ] {
        assert_eq!(merged(&pack(&["a_cells"]), PAGE, Some(old)).unwrap_err().to_string(), expected);
    }
}
