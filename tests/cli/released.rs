//! What users stored with a release opens whole. `fixtures/released` has projects of each format version,
//! packed by that release for every engine. The helpers' sources are left out, since a pack writes them anew.

use std::collections::BTreeSet;

use image::RgbaImage;
use image::imageops::crop_imm;
use serde_json::Value;

use crate::support::{Sandbox, fixture, words};

/// Grades may be corrected, and files compressed differently.
const MAY_CHANGE: [&str; 3] = ["rating", "Rating", "hash"];
/// A sprite's place and its page's size. They last as long as the folder: a new one may be packed more tightly.
const LAYOUT: [&str; 5] = ["x", "y", "width", "height", "size"];

/// Whether `new` has all that `old` has.
fn keeps(new: &Value, old: &Value, is_fresh: bool) -> bool {
    let is_a_level = old.get("solution").is_some();
    let may_change = |key: &str| MAY_CHANGE.contains(&key) || is_fresh && !is_a_level && LAYOUT.contains(&key);
    match old {
        Value::Object(fields) => {
            fields.iter().all(|(key, old)| may_change(key) && !new[key].is_null() || keeps(&new[key], old, is_fresh))
        }
        Value::Array(items) => items.iter().enumerate().all(|(index, old)| keeps(&new[index], old, is_fresh)),
        _ => new == old,
    }
}

/// The pixels of each picture that a pack's manifests list, from wherever they say they are.
fn sprites(sandbox: &Sandbox, pack: &str) -> Vec<RgbaImage> {
    let cut_out = |image: &Value| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| image[key].as_u64().unwrap_or(0) as u32);
        let file = sandbox.image(&format!("{pack}/{}", image["file"].as_str().unwrap()));
        crop_imm(&file, x, y, width, height).to_image()
    };
    let is_manifest =
        |name: &String| name == "manifest.json" || name.starts_with("chapters/") && name.ends_with(".json");
    let manifests = sandbox.files(pack).into_iter().filter(is_manifest);
    let images = manifests.flat_map(|name| sandbox.json(&format!("{pack}/{name}"))["images"].as_array().cloned());
    images.flatten().map(|image| cut_out(&image)).collect()
}

/// The GUIDs, UIDs and sprite ids in a sidecar or a resource.
fn asset_ids(text: &str) -> Vec<&str> {
    let is_id = |word: &&str| {
        word.starts_with("uid://") || word.len() >= 16 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != ':' && c != '/').filter(is_id).collect()
}

#[test]
fn a_released_project_packs_to_the_same_records_pixels_and_ids() {
    let mut engines = BTreeSet::new();
    for project in std::fs::read_dir(fixture("released")).unwrap() {
        let folder = format!("released/{}", project.unwrap().file_name().display());
        let [old, updated, fresh] = [(); 3].map(|()| Sandbox::copy_of(&folder, ""));
        let files = old.files("");
        let packs: Vec<_> = files.iter().filter_map(|name| name.strip_suffix("/manifest.json")).collect();
        for pack in &packs {
            engines.insert(old.json(&format!("{pack}/manifest.json"))["engine"].as_str().unwrap().to_owned());
            std::fs::remove_dir_all(fresh.path(pack)).unwrap();
        }
        for (new, is_fresh) in [(updated, false), (fresh, true)] {
            assert!(!new.ok(&["pack"]).stderr.contains("warning"));
            for name in files.iter().filter(|name| packs.contains(&name.split('/').next().unwrap())) {
                assert_kept(name, &old, &new, is_fresh);
            }
            for pack in &packs {
                assert!(sprites(&new, pack).starts_with(&sprites(&old, pack)), "{pack}");
            }
        }
    }
    assert_eq!(Vec::from_iter(engines), ["generic", "godot", "unity", "unreal", "web"]);
}

#[test]
fn a_released_lock_and_released_imports_are_up_to_date() {
    let sandbox = Sandbox::copy_of("released/1-catalogue", "");
    let before = sandbox.contents("puzzles");
    sandbox.ok(&words("lock --check"));
    for art in ["art/bridge.png --tiles 5x5", "art/stairs.png --max-changes 0"] {
        let run = sandbox.ok(&words(&format!("import {art} -o puzzles/imported")));
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
    let mut after = sandbox.contents("puzzles");
    assert!(after.remove("imported/thumbgen.notes").is_some() && after == before);
    sandbox.ok(&words("lock --check"));
}

#[test]
fn a_released_save_keeps_its_digits_and_pencil_marks() {
    let sandbox = Sandbox::copy_of("released/1-catalogue", "");
    sandbox.write("moves.json", r#"{"moves": []}"#);
    let run = sandbox.ok(&words("replay puzzles/sudoku.json moves.json --progress saves.rle --to rle -o -"));
    assert_eq!(format!("sudoku_easy_001\t{}", run.text()), sandbox.text("saves.rle"));
}

fn assert_kept(name: &str, old: &Sandbox, new: &Sandbox, is_fresh: bool) {
    if name.ends_with(".png") {
        assert!(is_fresh && name.contains("/atlas/") || new.image(name) == old.image(name), "{name}");
    } else if serde_json::from_str::<Value>(&old.text(name)).is_ok() {
        assert!(keeps(&new.json(name), &old.json(name), is_fresh), "{name}");
    } else {
        assert!(!asset_ids(&old.text(name)).is_empty(), "{name}");
        assert_eq!(asset_ids(&new.text(name)), asset_ids(&old.text(name)), "{name}");
    }
}
