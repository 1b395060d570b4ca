//! `thumbgen init` in a project that has levels of its own.

use serde_json::json;

use crate::support::{Sandbox, art, words};

const STEP: &str = "[[1,0,0,0,0],[1,1,0,0,0],[1,1,1,0,0],[1,1,1,1,0],[1,1,1,1,1]]";
const TEE: &str = "[[1,1,1,1,1],[0,0,1,0,0],[0,0,1,0,0],[0,0,1,0,0],[0,0,1,0,0]]";
const SUDOKU: &str = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";

/// A project that has been set up, and what `init` said. `STEP` and `TEE` in a text stand for those pictures.
fn adopted(files: &[(&str, &str)]) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        match *text {
            "PNG" => sandbox.write(name, art(6)),
            _ => sandbox.write(name, text.replace("STEP", STEP).replace("TEE", TEE).replace("SUDOKU", SUDOKU)),
        };
    }
    let said = sandbox.ok(&words("init --engine generic")).stderr;
    (sandbox, said)
}

fn packed(sandbox: &Sandbox, list: &str, key: &str) -> String {
    sandbox.ok(&["pack"]);
    let manifest = sandbox.json("assets/puzzles/manifest.json");
    let values = manifest[list].as_array().unwrap().iter().map(|record| record[key].to_string().replace('"', ""));
    values.collect::<Vec<_>>().join(" ")
}

#[test]
fn levels_get_the_ids_that_the_game_knows_them_by() {
    for (files, ids) in [
        (&[("data.json", r#"[{"id": "up", "solution": STEP}, {"id": "t", "solution": TEE}]"#)][..], "up t"),
        (&[("data.json", r#"[{"stage": 4, "solution": STEP}, {"stage": 7, "solution": TEE}]"#)], "4 7"),
        (&[("src/levels.js", "export const levels = [STEP, TEE];")], "0 1"),
        (&[("levels.lua", &format!("return {{{STEP}, {TEE}}}").replace('[', "{").replace(']', "}"))], "1 2"),
        (&[("levels/a/step.json", "STEP"), ("levels/b/tee.json", "TEE")], "step tee"),
        (&[("levels/a/1.json", "STEP"), ("levels/b/1.json", "TEE")], "a/1 b/1"),
        (&[("levels/a.json", r#"{"all": [STEP]}"#), ("levels/b.json", "[STEP, TEE]")], "a_0 b_0 b_1"),
        (&[("src/levels.js", "export const levels = [, STEP, TEE];")], "1 2"),
        (&[("all.json", r#"{"easy": [{"id": 1, "goal": STEP}], "hard": [{"id": 1, "goal": TEE}]}"#)], "easy/1 hard/1"),
        (&[("Levels [A]/1.json", "STEP"), ("Levels [B]/1.json", "TEE")], "Levels [A]/1 Levels [B]/1"),
        (
            &[("data/a.json", r#"{"goal": STEP}"#), ("data/demo.json", "TEE"), ("data/test_tube.json", "TEE")],
            "a demo test_tube",
        ),
        (&[("Art/Levels/stairs.png", "PNG")], "stairs"),
        (&[("shapes.py", "step = STEP\ntee = TEE\n")], "step tee"),
    ] {
        assert_eq!(packed(&adopted(files).0, "puzzles", "id"), ids, "{files:?}");
    }
}

#[test]
fn a_table_of_progress_strings_is_found_in_utf_16_whatever_its_names() {
    let table = "\u{feff}---,Code\r\nA,1D|1B0C|1C0B|1D\r\nB,1D|0B1B0B|0B1B0B|1D\r\n";
    let sandbox = Sandbox::new();
    sandbox.write("Data/DT.csv", Vec::from_iter(table.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.ok(&words("init --engine generic"));
    assert_eq!(packed(&sandbox, "puzzles", "id"), "A B");
}

#[test]
fn ids_that_repeat_or_are_missing_stop_the_pack() {
    for (third, error) in [(r#""id": 2,"#, "the id `2` is also that of"), ("", "there is no id here")] {
        let levels = format!(r#"[{{"id": 1, "goal": STEP}}, {{"id": 2, "goal": TEE}}, {{{third} "goal": TEE}}]"#);
        let (sandbox, said) = adopted(&[("data.json", &levels)]);
        assert!(said.contains("some ids are missing or repeat"), "{said}");
        sandbox.fails(1, &["pack"], error);
    }
}

#[test]
fn what_is_no_level_is_left_out_and_named() {
    let level = ("levels/step.json", r#"{"solution": STEP}"#);
    for (other, text, reason) in [
        ("ui/arrow.png", "PNG", "pictures"),
        ("levels/icons/lock.png", "PNG", "pictures"),
        ("levels/step_art.png", "PNG", "pictures"),
        ("levels/test_level.json", "TEE", "tests"),
        ("sudoku.png", "PNG", "pictures"),
        ("src/board.test.js", "const solution = TEE;", "tests"),
        ("src/Solver.cs", "string example = \"SUDOKU\";", "grids that seem"),
        ("levels/cave.json", r#"{"tileset": "rock", "map": TEE}"#, "grids that seem"),
        ("src/cursor.js", "export const arrow = TEE;", "grids that seem"),
        ("docs/levels/step.json", level.1, "copies"),
        ("levels/key.sdm", "1234341221434321", "only solutions"),
        ("levels/index.json", r#"{"order": ["step"]}"#, "has none"),
    ] {
        let (sandbox, said) = adopted(&[level, (other, text)]);
        let is_told = said.lines().any(|line| line.contains(reason) && line.contains(&format!("`{other}`")));
        assert!(is_told && packed(&sandbox, "puzzles", "id") == "step", "{other}: {said}");
    }
}

#[test]
fn a_damaged_level_among_others_stops_the_pack_and_a_later_one_joins_it() {
    let (sandbox, said) = adopted(&[("levels/a.json", "STEP"), ("levels/b.json", "[[1, 0], [1")]);
    assert!(said.contains("could not read") && said.contains("`levels/b.json`"), "{said}");
    sandbox.fails(1, &["pack"], "the JSON is cut short");
    assert_eq!(packed(sandbox.write("levels/b.json", TEE), "puzzles", "id"), "a b");
}

#[test]
fn no_table_is_written_that_reads_around_a_fault() {
    let stale = "width 3\nheight 3\nrows\n3\n1\n1\ncolumns\n1\n3\n1\ngoal 111010011\n";
    let against_its_clues =
        r#"{"rows": [[5], [1], [1], [1], [1]], "columns": [[1], [1], [5], [1], [1]], "grid": STEP}"#;
    for (name, text) in
        [("a.txt", "#....\n##...\n###..\n####.\n####\n"), ("a.non", stale), ("a.json", against_its_clues)]
    {
        let (sandbox, _) = adopted(&[("levels/good.json", "TEE"), (&format!("levels/{name}"), text)]);
        sandbox.fails(1, &["pack"], name);
    }
}

#[test]
fn the_games_own_labels_become_its_chapters() {
    let (sandbox, _) =
        adopted(&[("levels/hard/a.json", "STEP"), ("levels/easy/b.json", "TEE"), ("levels/medium/c.sdm", "SUDOKU")]);
    assert_eq!(packed(&sandbox, "chapters", "id"), "easy medium hard");
    assert_eq!(packed(&sandbox, "puzzles", "difficulty"), "easy medium hard");

    // All three grade as Easy.
    let database = r#"[{"tier": "Tea", "grid": STEP}, {"tier": "Coffee", "grid": TEE}, {"tier": "Tea", "grid": TEE}]"#;
    let (sandbox, _) = adopted(&[("stages.json", database), ("levels.toml", "lives = 3")]);
    assert_eq!([packed(&sandbox, "chapters", "title"), packed(&sandbox, "puzzles", "id")], ["Tea Coffee", "0 2 1"]);
    assert_eq!(sandbox.text("levels.toml"), "lives = 3");
}

#[test]
fn ambiguous_levels_are_told_of_once_and_still_pack() {
    let twins = |size: usize| json!({ "solution": Vec::from_iter((0..size).map(|y| Vec::from_iter((0..size).map(|x| x == y)))) });
    let open_sudoku = json!({ "problem": format!("{}{}", &SUDOKU[..54], "0".repeat(27)) });
    let (sandbox, said) = adopted(&[("stages.json", &json!([twins(3), twins(4), open_sudoku]).to_string())]);
    assert_eq!(said.matches("warning").count(), 1, "{said}");
    assert!(said.contains("more than one solution to 3 levels"), "{said}");
    let said = sandbox.ok(&["pack"]).stderr;
    assert!(said.starts_with("packed 3 puzzles"), "{said}");
    sandbox.fails(1, &words("pack --strict"), "more than one solution");
    let clues = r#"[{"rows": [[1], [1]], "columns": [[1], [1]]}]"#;
    sandbox.write("stages.json", clues).fails(1, &["pack"], "more than one solution");
}

#[test]
fn a_key_that_the_files_confirm_is_written_and_one_in_doubt_stops_the_pack() {
    let flat = |picture: &str| format!(r#"{{"cells": [{}]}}"#, picture.replace(['[', ']'], ""));
    let (sandbox, _) = adopted(&[("levels/a.json", &flat(STEP)), ("levels/b.json", &flat(TEE))]);
    assert_eq!(packed(&sandbox, "puzzles", "width"), "5 5");

    let (sandbox, said) = adopted(&[("levels/a.txt", "2\n2\n5\n\n3\n3\n1\n1\n1\n")]);
    assert!(said.contains("settle each line under \"Check this\""), "{said}");
    sandbox.fails(1, &["pack"], "nothing says which clues are those of the rows");
    sandbox.write("thumbgen.toml", sandbox.text("thumbgen.toml").replace("# order =", "order ="));
    assert_eq!(packed(&sandbox, "puzzles", "solution"), "1C0D|1C0D|1F");
}

#[test]
fn the_pack_keeps_out_of_the_games_folders_and_suits_its_libraries() {
    for (library, module, other) in
        [("phaser", "phaser.js", "pixi"), ("pixi.js", "pixi.js", "phaser"), ("react", "levels.js", "phaser")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("package.json", json!({ "dependencies": { library: "1" } }).to_string());
        let said = sandbox.write("public/Puzzles/step.json", STEP).ok(&["init"]).stderr;
        assert!(said.contains(&format!("import {module} from public/thumbgen/")) && !said.contains(other), "{said}");
        sandbox.ok(&["pack"]);
        let files = sandbox.files("public/thumbgen/thumbgen");
        assert!(files.contains(&module.to_owned()) && !files.concat().contains(other), "{files:?}");
        assert_eq!(sandbox.files("public/Puzzles"), ["step.json"]);
    }
}

#[test]
fn a_pack_can_be_pictures_alone() {
    for (engine, expected) in [
        ("godot", "cells/a_cells.png cells/a_cells.png.import cells/a_cells.tres manifest.json"),
        ("unity", "cells.meta cells/a_cells.png cells/a_cells.png.meta manifest.json manifest.json.meta"),
        ("unreal", "cells/T_a_cells.png import_assets.py manifest.json"),
        ("web", "atlas/page_0.json atlas/page_0.png manifest.json"),
    ] {
        let (sandbox, pack) = (Sandbox::new(), format!("pack a.json --pictures cells -o out --engine {engine}"));
        sandbox.write("a.json", STEP).ok(&words(&pack));
        sandbox.ok(&words(&format!("{pack} --helper none")));
        let files: Vec<_> = sandbox.files("out").into_iter().filter(|name| !name.starts_with('.')).collect();
        assert_eq!(files.join(" "), expected);
        sandbox.ok(&words(&format!("{pack} --helper none --check")));
    }
}
