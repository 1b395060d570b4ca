//! `thumbgen fix`, and what the other commands make of a start.

use crate::support::{Sandbox, fixture, sketch, words};

const LEVELS: &str = r#"{"levels": [
  {"id": "good", "par": 30, "grid": [[1, 1], [1, 0]]},
  // Needs a guess.
  {"id": "bad", "par": 45, "grid": [[1, 0], [0, 1]]}
]}
"#;

#[test]
fn a_folder_is_written_whole_under_the_same_ids() {
    let sandbox = Sandbox::copy_of("demo/puzzles", "p");
    sandbox.write("p/more/levels.json", LEVELS).fails(1, &words("check p"), "more than one solution");
    let before = sandbox.contents("p");
    assert!(
        sandbox
            .ok(&words("fix p -o fixed --keep-hard --max-changes 1"))
            .stderr
            .contains("more/levels_bad: changed 1 cell (r")
    );
    sandbox.ok(&words("check fixed"));
    let mut after = sandbox.contents("fixed");
    let repaired = after.insert("more/levels.json".into(), LEVELS.into()).unwrap();
    assert_eq!((&after, &sandbox.contents("p")), (&before, &before));
    assert_eq!(repaired.iter().zip(LEVELS.as_bytes()).filter(|(new, old)| new != old).count(), 1);
}

#[test]
fn in_place_touches_only_what_needs_it() {
    let sandbox = Sandbox::new();
    sandbox.write("p/good.txt", "##\n#.\n").write("p/bad.txt", "#.\n.#\n").write("p/broken.non", "width 2\n");
    let fix = || drop(sandbox.fails(1, &words("fix p --in-place"), "broken.non"));
    assert_eq!(sandbox.written_by("p", fix), [".thumbgen-kept/bad.txt", "bad.txt"]);
    assert_eq!(sandbox.text("p/.thumbgen-kept/bad.txt"), "#.\n.#\n");
    assert_eq!(sandbox.written_by("p", fix), [""; 0]);
    sandbox.fails(2, &words("fix p -o all.txt"), "takes one file, but there are several");
    sandbox.fails(2, &words("fix p"), "--output");
}

#[test]
fn a_hard_puzzle_is_changed_unless_it_is_to_be_kept() {
    let sandbox = Sandbox::new();
    let hard = "##..\n..##\n#..#\n.##.\n";
    assert_eq!(sandbox.write("hard.txt", hard).ok(&words("fix hard.txt --keep-hard -o -")).text(), hard);
    sandbox.ok(&words("fix hard.txt --max-changes 2 -o easy.txt"));
    assert!(sandbox.ok(&words("check easy.txt --json")).text().contains(r#"["line logic"]"#));
}

#[test]
fn marks_are_a_start_that_every_command_honours() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.json", LEVELS).ok(&words("pack levels.json -o packed"));
    sandbox.ok(&words("board levels.json -o before"));
    sandbox.ok(&words("fix levels.json --marks --in-place"));
    assert_eq!(sandbox.text("levels.json").replace(r#""start": "1B0B|0C","#, ""), LEVELS);

    sandbox.ok(&words("pack levels.json --strict -o packed"));
    let puzzles = &sandbox.json("packed/manifest.json")["puzzles"];
    assert!(puzzles[0].get("start").is_none() && puzzles[1]["start"] == "1B0B|0C");
    sandbox.ok(&words("board levels.json -o after"));
    sandbox.write("saves.rle", "bad 1B0B|0C").ok(&words("board levels.json --progress saves.rle -o played"));
    assert_ne!(sandbox.read("after/levels_bad.png"), sandbox.read("before/levels_bad.png"));
    assert_eq!(sandbox.read("after/levels_bad.png"), sandbox.read("played/levels_bad.png"));

    for format in ["json", "non", "xml"] {
        sandbox.ok(&["convert", "levels.json", "--to", format, "-o", format]);
        sandbox.ok(&["check", format]);
    }
    assert!(sandbox.ok(&words("convert levels.json --to rle")).stderr.contains("cannot hold the start"));
}

#[test]
fn a_start_must_fit_its_level() {
    let sandbox = Sandbox::new();
    let level = |start: &str| sandbox.write("a.json", format!(r#"{{"grid": [[1, 1], [1, 0]], "start": {start}}}"#));
    level(r#""2B0B|0C""#).fails(1, &words("check a.json"), "the start contradicts the solution at row 1, column 1");
    level(r#""1B|1B""#).fails(1, &words("check a.json"), "the start is 1x2, but the puzzle is 2x2");
    for unrelated in [r#""2024-05-01""#, "3", r#"{"x": 1}"#] {
        level(unrelated).ok(&words("check a.json"));
    }
}

#[test]
fn a_picture_has_its_start_in_the_notes_and_a_text_grid_has_no_place_for_one() {
    let sandbox = Sandbox::new();
    sandbox.write("p/a.txt", "#.\n.#\n").ok(&words("render p/a.txt -o p/b_PZL.png"));
    sandbox.fails(1, &words("fix p --marks --in-place"), "a.txt:1:1: error: not repaired, since the file has no place");
    sandbox.ok(&words("check p/b_PZL.png"));
    assert_eq!(sketch(&sandbox.image("p/b_PZL.png")), ["#.", ".#"]);

    assert!(sandbox.ok(&words("fix p --marks -o fixed")).stderr.contains("are written as JSON"));
    assert_eq!(sandbox.files("fixed"), ["a.json", "b_PZL.png", "thumbgen.notes"]);
    sandbox.ok(&words("check fixed"));
}

#[test]
fn too_many_changes_fall_back_to_marks() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", r##"{"grid": ["#....", ".#...", "..#..", "...#.", "....#"]}"##);
    assert!(sandbox.ok(&words("fix a.json --max-changes 1 --in-place")).stderr.contains("at the start"));
    assert_eq!(sandbox.json("a.json")["grid"][2], "..#..");
    sandbox.ok(&words("check a.json"));
}

#[test]
fn a_sudoku_keeps_its_stored_solution() {
    let sandbox = Sandbox::new();
    let text = std::fs::read_to_string(fixture("formats/sudoku.json")).unwrap();
    let problem = serde_json::from_str::<serde_json::Value>(&text).unwrap()["puzzles"][0]["problem"].take();
    let problem = problem.as_str().unwrap();
    sandbox.write("s.json", text.replace(problem, &format!("{}{}", "0".repeat(18), &problem[18..])));
    sandbox.fails(1, &words("check s.json"), "more than one solution");
    assert!(sandbox.ok(&words("fix s.json --in-place --budget 500000")).stderr.contains("added givens in"));
    sandbox.ok(&words("check s.json"));
    assert_eq!(sandbox.text("s.json").len(), text.len());
}

#[test]
fn the_reveal_of_an_entry_goes_with_its_list() {
    let sandbox = Sandbox::new();
    let reveal = std::fs::read(fixture("demo/puzzles/whale_SLV.png")).unwrap();
    sandbox.write("p/more/levels.json", LEVELS).write("p/more/levels_good_SLV.png", &reveal);
    sandbox.ok(&words("fix p -o fixed"));
    assert_eq!(sandbox.read("fixed/more/levels_good_SLV.png"), reveal);
}

#[test]
fn a_level_in_a_script_is_repaired_where_it_stands() {
    let script = "-- The first world\nreturn {\n  { name = \"bad\", grid = { {1, 0}, {0, 1} } },\n}\n";
    let sandbox = Sandbox::new();
    sandbox.write("levels.lua", script).ok(&words("fix levels.lua --in-place"));
    sandbox.ok(&words("check levels.lua"));
    let changed = sandbox.text("levels.lua").bytes().zip(script.bytes()).filter(|(new, old)| new != old).count();
    assert_eq!(changed, 1);
}

#[test]
fn a_shipped_level_is_repaired_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("thumbgen.toml", "inputs = ['p']").write("p/old.txt", "#.\n.#\n").ok(&["lock"]);
    sandbox.write("p/new.txt", "#..\n..#\n").ok(&["pack"]);
    let fix = || drop(sandbox.fails(1, &words("fix p --in-place"), "old.txt:1:1: error: not repaired"));
    assert_eq!(sandbox.written_by("p", fix), [".thumbgen-kept/new.txt", "new.txt"]);
    assert_eq!(sandbox.written_by("p", || drop(sandbox.ok(&words("fix p --in-place --force")))), ["old.txt"]);
}

#[test]
fn a_file_that_becomes_json_replaces_no_other_output() {
    let sandbox = Sandbox::new();
    let json = r##"[{"name": "B", "grid": ["#..", "#.#"]}]"##;
    sandbox.write("in/levels.toml", "[[level]]\nname = 'A'\ngrid = ['#.', '.#']").write("in/levels.json", json);
    sandbox.fails(1, &words("fix in -o out --marks"), "the file has no place for a start");
    assert_eq!(sandbox.text("out/levels.json"), json);
    std::fs::rename(sandbox.path("in/levels.json"), sandbox.path("in/levels.js")).unwrap();
    sandbox.ok(&words("fix in -o other --marks"));
    assert_eq!(sandbox.files("other"), ["levels.js", "levels.json"]);
}
