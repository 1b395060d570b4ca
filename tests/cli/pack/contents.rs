//! What a pack holds.

use serde_json::json;

use super::{GIVENS, picture, project, puzzle_ids, visible};
use crate::support::Sandbox;

#[test]
fn each_puzzle_and_each_shape_gets_its_pictures() {
    let sandbox = project();
    assert_eq!(sandbox.ok(&["pack", "in", "-o", "out"]).stderr, "packed 3 puzzles to out: wrote 15 files\n");
    assert_eq!(puzzle_ids(&sandbox, "out"), ["level2", "level10", "pets/cat"]);
    let expected = [
        "card/nonogram_2x2_card.png",
        "card/nonogram_3x2_card.png",
        "cells/level10_cells.png",
        "cells/level2_cells.png",
        "cells/pets_cat_cells.png",
        "locked/nonogram_2x2_locked.png",
        "locked/nonogram_3x2_locked.png",
        "manifest.json",
        "overlay/nonogram_2x2_overlay.png",
        "overlay/nonogram_3x2_overlay.png",
        "preview/level10_preview.png",
        "preview/level2_preview.png",
        "preview/pets_cat_preview.png",
        "unsolved/nonogram_2x2_unsolved.png",
        "unsolved/nonogram_3x2_unsolved.png",
    ];
    assert_eq!(visible(sandbox.files("out")), expected);
    assert_eq!(picture(&sandbox, "out", "cells", "pets/cat"), ["###", ".#."]);
    assert_eq!(picture(&sandbox, "out", "unsolved", "nonogram_3x2"), ["...", "..."]);
    assert_eq!(sandbox.image("out/preview/pets_cat_preview.png").dimensions(), (128, 128));
}

#[test]
fn the_manifest_has_flat_records_with_the_level_data() {
    let sandbox = Sandbox::new();
    let clues = "color a #ff0000\ncolor b #0000ff\nwidth 2\nheight 3\nrows\n1a,1b\n1b\n0\ncolumns\n1a\n2b\n";
    sandbox.write("in/flag.non", format!("title \"<Flag>\"\nby \"Studio\"\n{clues}"));
    sandbox.write("in/set.json", json!([{ "id": "z", "problem": GIVENS, "difficulty": "Gentle" }]).to_string());
    sandbox.ok(&["pack", "in", "-o", "out"]);

    let manifest = sandbox.json("out/manifest.json");
    assert_eq!(manifest["version"], 1);
    let flag = json!({
        "id": "flag", "kind": "nonogram", "title": "<Flag>", "author": "Studio", "difficulty": "Easy",
        "width": 2, "height": 3, "solution": "1B3B|0B3B|0C", "rowClues": "1:1 1:3|1:3|0", "columnClues": "1:1|2:3",
        "palette": "#ffffff,#ff0000,#c8c8c8,#0000ff", "shape": "nonogram_2x3",
    });
    let sudoku = json!({
        "id": "set_z", "kind": "sudoku", "difficulty": "Gentle", "givens": GIVENS, "palette": "#ffffff,#000000,#3366cc",
        "solution": "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
    });
    for (index, expected) in [flag, sudoku].iter().enumerate() {
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&manifest["puzzles"][index][key], value));
    }
    for record in ["puzzles", "images", "textures"].iter().flat_map(|list| manifest[list].as_array().unwrap()) {
        assert!(record.as_object().unwrap().values().all(|it| it.is_string() || it.is_number() || it.is_boolean()));
    }
}

#[test]
fn a_mask_and_its_reveal_are_one_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["render", "--rle", "1C|1B0B", "-o", "in/a_PZL.png"]);
    sandbox.ok(&["render", "--rle", "1B3B|3B0B", "--inks", "red", "-o", "in/a_SLV.png"]);
    sandbox.ok(&["render", "--rle", "1C|0B1B", "-o", "in/a 2_PZL.png"]);
    sandbox.ok(&["render", "--rle", "1B", "-o", "in/lost_SLV.png"]);
    assert!(sandbox.ok(&["pack", "in", "-o", "out"]).stderr.contains("lost_SLV.png: warning: skipped this reveal"));
    assert_eq!(puzzle_ids(&sandbox, "out"), ["a", "a 2"]);
    assert_eq!(picture(&sandbox, "out", "cells", "a"), ["##", "#."]);
    assert_eq!(picture(&sandbox, "out", "reveal", "a"), ["#r", "r."]);
    assert_eq!(sandbox.json("out/manifest.json")["puzzles"][0]["revealPixels"], "AAAA//8AAP//AAD//////w==");

    sandbox.ok(&["pack", "in/a_PZL.png", "-o", "alone"]);
    assert_eq!(picture(&sandbox, "alone", "reveal", "a"), ["#r", "r."]);
}

#[test]
fn puzzles_are_checked() {
    let sandbox = project();
    sandbox.write("in/twins.rle", "1B0B|0B1B").write("in/z.rle", "1C|0B1B");
    sandbox.write("in/set.json", json!([{ "problem": GIVENS, "difficulty": "Expert" }]).to_string());
    for _remembered in [false, true] {
        let stderr = sandbox.ok(&["pack", "in", "-o", "out"]).stderr;
        assert!(stderr.contains("twins.rle:1:1: warning: ") && stderr.contains("solution"), "{stderr}");
        assert!(stderr.contains("z.rle:1:1: warning: this is the same puzzle as `level2`"), "{stderr}");
        assert!(stderr.contains("the label disagrees with the grade in 1 puzzle, first in `set_001`"), "{stderr}");
    }
    sandbox.fails(1, &["pack", "in", "-o", "out", "--strict"], "twins.rle:1:1: error: ");
    sandbox.write("in/none.non", "width 2\nheight 2\nrows\n2\n0\ncolumns\n2\n0\n");
    sandbox.fails(1, &["pack", "in", "-o", "out"], "none.non:1:1: error: ");
}

#[test]
fn ids_that_become_one_asset_name_are_refused() {
    let sandbox = project();
    let run = sandbox.write("in/pets-cat.rle", "1B").fails(1, &["pack", "in"], "the asset name `pets_cat`");
    assert!(
        run.stderr.contains("pets-cat.rle")
            && run.stderr.contains(&format!("pets{}cat.rle", std::path::MAIN_SEPARATOR))
    );
}

#[test]
fn unity_and_unreal_get_eight_bits_a_sample() {
    let sandbox = project();
    for (engine, prefix) in [("unity", ""), ("unreal", "T_")] {
        sandbox.ok(&["pack", "in", "--engine", engine, "-o", engine]);
        let bit_depth = sandbox.read(&format!("{engine}/preview/{prefix}level2_preview.png"))[24];
        assert_eq!(bit_depth, 8, "{engine}");
    }
}

#[test]
fn the_gallery_lists_every_level() {
    let sandbox = project();
    sandbox.ok(&["pack", "in", "--gallery", "review/levels.html"]);
    let page = sandbox.text("review/levels.html");
    assert!(["level2", "level10", "pets/cat"].iter().all(|id| page.contains(&format!("\"id\":\"{id}\""))));
    sandbox.fails(1, &["pack", "in", "--gallery", "in/level2.rle"], "this file is no gallery");
    sandbox.fails(1, &["pack", "in", "-o", "new", "--gallery", "new/manifest.json"], "this file is no gallery");
    sandbox.fails(1, &["pack", "in", "--depfile", "thumbs/manifest.json"], "is an input");
    sandbox.fails(1, &["pack", "in", "--check", "--gallery", "missing.html"], "out of date in 1 file");
    assert!(!sandbox.exists("new") && !sandbox.exists("missing.html"));
}
