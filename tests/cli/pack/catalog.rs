//! The catalogue: chapters, titles, fields and limits.

use serde_json::{Value, json};

use super::{puzzle_ids, staircase};
use crate::support::Sandbox;

/// It needs probing, and so grades as Hard.
const HARD: &str = "1C0C|0C1C|1B0C1B|0B1C0B";

fn project(catalog: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("thumbgen.toml", "inputs = ['in']\noutput = 'out'\ncatalog = 'levels.toml'\npictures = []\n");
    sandbox.write("in/animals/ant.rle", "1C0B").write("in/animals/bear.rle", staircase(9));
    sandbox.write("in/tools/saw.rle", "1B0B").write("levels.toml", catalog);
    sandbox.ok(&["render", "--rle", "1D|1B0B1B", "-o", "in/animals/cat.png"]);
    sandbox
}

fn column(manifest: &Value, list: &str, key: &str) -> Value {
    manifest[list].as_array().unwrap().iter().map(|record| record[key].clone()).collect()
}

const CATALOG: &str = r#"
[[chapter]]
id = "tools"
title = { en = "Tools", de = "Werkzeug" }
levels = ["tools/*"]
difficulty = "Simple"
premium = true

[[chapter]]
id = "animals"
title = { en = "Animals", de = "Tiere" }
levels = ["animals/cat", "animals/*"]

[level."animals/cat"]
title = { en = "Cat", de = "Katze" }
par = 120
tags = ["pet"]
released = 2026-05-04
"#;

#[test]
fn the_manifest_has_the_catalogues_order_titles_and_fields() {
    let sandbox = project(CATALOG);
    assert!(!sandbox.ok(&["pack"]).stderr.contains("warning"));
    let manifest = sandbox.json("out/manifest.json");
    assert_eq!(puzzle_ids(&sandbox, "out"), ["tools/saw", "animals/cat", "animals/ant", "animals/bear"]);
    assert_eq!(column(&manifest, "puzzles", "chapter"), json!(["tools", "animals", "animals", "animals"]));
    assert_eq!(column(&manifest, "puzzles", "title"), json!(["saw", "Cat", "ant", "bear"]));
    assert_eq!(column(&manifest, "puzzles", "difficulty"), json!(["Simple", "Easy", "Easy", "Easy"]));
    assert_eq!(manifest["language"], "en");
    assert_eq!(
        manifest["chapters"][1],
        json!({ "id": "animals", "title": "Animals", "difficulty": "", "count": 3, "file": "" })
    );
    assert_eq!(
        column(&manifest, "translations", "title"),
        json!(["Werkzeug", "Tools", "Tiere", "Animals", "Katze", "Cat"])
    );
    assert_eq!(
        manifest["translations"][4],
        json!({ "kind": "level", "id": "animals/cat", "language": "de", "title": "Katze" })
    );
    let field =
        |kind, id, key, r#type, value| json!({ "kind": kind, "id": id, "key": key, "type": r#type, "value": value });
    assert_eq!(
        manifest["fields"],
        json!([
            field("chapter", "tools", "premium", "boolean", "true"),
            field("level", "animals/cat", "par", "number", "120"),
            field("level", "animals/cat", "released", "text", "2026-05-04"),
            field("level", "animals/cat", "tags", "json", r#"["pet"]"#),
        ])
    );

    sandbox
        .write("levels.toml", format!("\u{feff}languages = ['de', 'en']\n{CATALOG}").replace('\n', "\r\n"))
        .ok(&["pack"]);
    assert_eq!(sandbox.json("out/manifest.json")["puzzles"][1]["title"], "Katze");
}

#[test]
fn a_json_levels_own_fields_and_titles_outlast_convert_and_pack() {
    let sandbox = Sandbox::new();
    let own = r#""title": {"de": "Punkt", "en": "Dot"}, "date": "2026-05-04", "premium": true, "reward": {"coins": 5}"#;
    sandbox.write("in/dot.json", format!(r#"{{"grid": [[1, 0]], {own}}}"#));
    sandbox.write("in/daily.json", format!(r#"[{{"puzzle": "{}", {own}}}]"#, super::GIVENS));
    assert!(!sandbox.ok(&["convert", "in", "--to", "json", "-o", "converted"]).stderr.contains("warning"));
    for input in ["in", "converted"] {
        sandbox.ok(&["pack", input, "-o", "out"]);
        let manifest = sandbox.json("out/manifest.json");
        assert_eq!(column(&manifest, "puzzles", "title"), json!(["Dot", "Dot"]));
        assert_eq!(column(&manifest, "translations", "title"), json!(["Punkt", "Dot", "Punkt", "Dot"]));
        assert_eq!(column(&manifest, "fields", "value"), json!(["2026-05-04", "true", r#"{"coins":5}"#].repeat(2)));
    }
    let warning = sandbox.ok(&["convert", "in/dot.json", "--to", "non", "-o", "dot.non"]).stderr;
    assert!(["date", "premium", "reward", "translat"].iter().all(|name| warning.contains(name)), "{warning}");
}

#[test]
fn effort_grows_with_size_and_orders_a_chapter() {
    let sandbox = project("[[chapter]]\nid = 'all'\nlevels = ['**']\norder = 'effort'");
    sandbox.write("in/a_large_one.rle", staircase(5).trim_end_matches('|').replace('|', "0Z|") + "0Z").ok(&["pack"]);
    assert_eq!(puzzle_ids(&sandbox, "out")[2..], ["animals/cat", "animals/bear", "a_large_one"]);
    let checked: Value =
        serde_json::from_slice(&sandbox.ok(&["check", "in/a_large_one.rle", "--json"]).stdout).unwrap();
    let last = &sandbox.json("out/manifest.json")["puzzles"][4];
    assert_eq!((&last["effort"], &last["fingerprint"]), (&checked["effort"], &checked["fingerprint"]));
}

#[test]
fn a_harder_level_stops_the_build_unless_it_is_exempt() {
    let sandbox = project("");
    sandbox.write("in/boss.rle", HARD).ok(&["pack", "--strict"]);
    let limited = ["pack", "--max-difficulty", "medium"];
    sandbox.fails(1, &limited, "boss.rle:1:1: error: the level `boss` grades as Hard, and max-difficulty is Medium");
    for exemption in ["[level.boss]", "[[chapter]]\nid = 'last'\nlevels = ['boss']"] {
        sandbox.write("levels.toml", format!("{exemption}\nmax-difficulty = 'Hard'")).ok(&limited);
    }
    sandbox.write("levels.toml", "max-difficulty = 'easy'").fails(1, &["pack"], "max-difficulty is Easy");
}

#[test]
fn faults_of_the_catalogue_have_their_place() {
    let sandbox = project("");
    for (catalog, expected) in [
        ("[level.'animals/cta']", "1:8: error: there is no level `animals/cta`; did you mean `animals/cat`?"),
        (
            "[[chapter]]\nid = 'a'\nlevels = ['tool/*']",
            "3:11: error: no level matches `tool/*`; did you mean `tools/*`?",
        ),
        ("[[chapters]]", "1:3: error: unknown key `chapters`; did you mean `chapter`?"),
        ("[[chapter]]\nid = 'a'", "1:1: error: missing field `levels`"),
        (
            "[[chapter]]\nid = 'a'\nlevels = []\n[[chapter]]\nid = 'A'\nlevels = []",
            "5:6: error: the chapter `a` has this id",
        ),
        ("[level.'tools/saw']\ntitle = 3", "2:9: error: expected a text, or a table of texts"),
        ("[level.'tools/saw']\nstart = '1D'", "2:9: error: start: the start is 3x1, but the puzzle is 2x1"),
    ] {
        sandbox.write("levels.toml", catalog).fails(1, &["pack"], &format!("levels.toml:{expected}"));
    }
    assert!(!sandbox.exists("out"));
}

#[test]
fn what_is_left_out_is_a_warning_on_every_run() {
    let catalog = CATALOG.replace(r#", de = "Werkzeug""#, "").replace(r#", "animals/*""#, "");
    let sandbox = project(&(catalog + "[level.'tools/saw']\ntitle = { en = 'Saw' }\nautor = 'me'"));
    for _ in 0..2 {
        let stderr = sandbox.ok(&["pack", "--strict"]).stderr;
        for expected in [
            "ant.rle:1:1: warning: the chapters leave out 2 levels: `animals/ant`, `animals/bear`",
            "levels.toml:3:6: warning: no `de` title for the chapter `tools`",
            "levels.toml:19:8: warning: no `de` title for the level `tools/saw`",
            "warning: `autor` is passed on as the game's own field; did you mean `author`?",
        ] {
            assert!(stderr.contains(expected), "{expected} in {stderr}");
        }
    }
}

#[test]
fn a_broken_level_is_one_error_and_keeps_its_place() {
    let sandbox = project(CATALOG);
    sandbox.ok(&["pack"]);
    let before = sandbox.text("out/manifest.json");
    let run = sandbox.write("in/animals/cat.png", "?").fails(1, &["pack", "--keep-going"], "cat.png");
    assert_eq!(run.stderr.matches("error").count(), 1, "{run:?}");
    assert_eq!(sandbox.text("out/manifest.json"), before);
}

#[test]
fn every_command_honours_a_start() {
    let sandbox = project("");
    sandbox.write("in/tools/either.rle", "1B0B|0B1B");
    let board = ["board", "in/tools/either.rle", "-o", "-"];
    let blank = sandbox.ok(&board).stdout;
    sandbox.fails(1, &["check", "in/tools"], "more than one solution");

    sandbox.write("levels.toml", "[level.'tools/either']\nstart = '1B0B|0C'");
    sandbox.ok(&["check", "in/tools"]);
    assert!(sandbox.ok(&["fix", "in/tools", "--in-place"]).stderr.contains("repaired 0 puzzles"));
    assert!(sandbox.ok(&board).stdout != blank);
    sandbox.ok(&["pack", "--strict"]);
    assert_eq!(sandbox.json("out/manifest.json")["puzzles"][3]["start"], "1B0B|0C");
}

#[test]
fn a_chapter_that_gets_no_level_is_a_warning() {
    let chapters = "[[chapter]]\nid = 'a'\nlevels = ['**']\n[[chapter]]\nid = 'b'\nlevels = ['animals/*']";
    let stderr = project(chapters).ok(&["pack"]).stderr;
    assert!(stderr.contains("levels.toml:5:6: warning: the chapter `b` has no levels"), "{stderr}");
}
