//! The names and tables of an Unreal pack.

use serde_json::{Value, json};

use super::*;
use crate::engine::Content;
use crate::engine::manifest::{ImageRecord, PuzzleRecord, TextureRecord};

const TITLE: &str = "\"Big\" \\ cat\n'''";

fn pack() -> Manifest {
    let puzzle =
        |id: &str| PuzzleRecord { id: id.into(), title: TITLE.into(), shape: "grid".into(), ..Default::default() };
    let image = |id: &str, kind: &str, name: &str, file: &str| {
        let [id, kind, name, file] = [id, kind, name, file].map(String::from);
        ImageRecord { id, kind, name, file, x: 1, y: 2, width: 3, height: 4, ..Default::default() }
    };
    let texture = |file: &str, atlas| TextureRecord { file: file.into(), atlas, ..Default::default() };
    Manifest {
        namespace: "bonus".into(),
        puzzles: vec![puzzle("big cat"), puzzle("none")],
        images: vec![
            image("big cat", "cells", "big_cat_cells", "atlas/T_page_0.png"),
            image("grid", "overlay", "grid_overlay", "overlay/T_grid_overlay.png"),
        ],
        textures: vec![texture("atlas/T_page_0.png", true), texture("overlay/T_grid_overlay.png", false)],
        ..Default::default()
    }
}

fn text(file: &File) -> String {
    match &file.content {
        Content::Generated(make) => make(None),
        Content::Sidecar(_) => panic!("Unreal has no sidecars"),
    }
}

fn parsed(path: &str) -> Value {
    serde_json::from_str(&text(files(&pack()).iter().find(|file| file.path == path).unwrap())).unwrap()
}

#[test]
fn rows_refer_to_the_imported_assets() {
    let rows = parsed("DT_Levels.json");
    assert_eq!([&rows[0]["Name"], &rows[0]["Id"], &rows[0]["Title"]], ["big_cat", "big cat", TITLE]);
    assert_eq!(rows[0]["Cells"], "/Game/ThumbgenBonus/cells/S_big_cat_cells.S_big_cat_cells");
    assert_eq!(rows[0]["Overlay"], "/Game/ThumbgenBonus/overlay/T_grid_overlay.T_grid_overlay");
    assert_eq!([&rows[1]["Name"], &rows[1]["Cells"]], ["(none)", "None"]);
}

#[test]
fn the_columns_are_the_members_of_the_row_struct() {
    let (_, structs) = include_str!("plugin/ThumbgenPackTypes.h").split_once(": public FTableRowBase").unwrap();
    let declarations = structs.split("UPROPERTY").skip(1).map(|rest| rest.lines().nth(1).unwrap());
    let mut members: Vec<_> = declarations.map(|line| line.trim().split([' ', ';']).nth(1).unwrap()).collect();
    members.push("Name");
    members.sort_unstable();
    let rows = parsed("DT_Levels.json");
    let mut columns: Vec<_> = rows[0].as_object().unwrap().keys().collect();
    columns.sort_unstable();
    assert_eq!(columns, members);
}

#[test]
fn a_page_has_a_sprite_sheet() {
    let sheet = parsed("atlas/page_0.paper2dsprites");
    assert_eq!(sheet["meta"]["image"], "T_page_0.png");
    assert_eq!(sheet["frames"]["S_big_cat_cells"]["frame"], json!({ "x": 1, "y": 2, "w": 3, "h": 4 }));
}

#[test]
fn the_plugin_is_named_after_the_pack_throughout() {
    assert_eq!(parsed("ThumbgenBonus.uplugin")["Modules"][0]["Name"], "ThumbgenBonus");
    for file in files(&pack()) {
        assert!(!(text(&file) + &file.path).to_lowercase().contains("thumbgenpack"), "{}", file.path);
    }
}
