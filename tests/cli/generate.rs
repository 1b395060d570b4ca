//! `thumbgen generate sudoku`

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The arguments for `count` puzzles of seed 1, and more, split at spaces.
fn arguments<'a>(count: &'a str, more: &'a str) -> Vec<&'a str> {
    ["generate", "sudoku", "--seed=1", "--per-difficulty", count].into_iter().chain(more.split(' ')).collect()
}

fn puzzles(count: &str, more: &str) -> Vec<Value> {
    let run = Sandbox::new().ok(&arguments(count, format!("-o - {more}").trim_end()));
    serde_json::from_slice::<Value>(&run.stdout).unwrap()["puzzles"].as_array().unwrap().clone()
}

fn texts<'a>(records: &'a [Value], key: &str) -> Vec<&'a str> {
    records.iter().map(|record| record[key].as_str().unwrap()).collect()
}

fn checked(sandbox: &Sandbox, file: &str) -> Vec<Value> {
    let run = sandbox.ok(&["check", file, "--json"]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    run.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_database_is_in_order_and_passes_the_check() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok(&arguments("2", "-o a.json")).stderr, "wrote 6 puzzles to a.json\n");
    let records = sandbox.json("a.json")["puzzles"].as_array().unwrap().clone();
    assert_eq!(texts(&records, "id"), ["easy_001", "easy_002", "medium_001", "medium_002", "hard_001", "hard_002"]);
    assert_eq!(texts(&records, "difficulty"), ["Easy", "Easy", "Medium", "Medium", "Hard", "Hard"]);
    assert_eq!(texts(&checked(&sandbox, "a.json"), "difficulty"), texts(&records, "difficulty"));
    assert!(texts(&records[..2], "problem").iter().all(|it| (40..=44).contains(&it.matches('0').count())));
}

/// Games ship these puzzles, and their build scripts make them again from the seed.
#[test]
fn a_seed_gives_the_same_puzzles_in_every_version() {
    let expected = [
        "601007059059004823208009100975020018020610700006005000000902386500071902092000500",
        "790040006200003000040700530030006000150007000000000100507090001908100000000000060",
        "801900050040000300000200680705002003600710000000000000070000100403000060000500029",
    ];
    assert_eq!(texts(&puzzles("1", "-j3"), "problem"), expected);
}

#[test]
fn a_larger_count_keeps_each_puzzle_under_its_id() {
    let (few, many) = (puzzles("1", "--difficulty=easy,medium -j1"), puzzles("3", "--difficulty=medium,easy -j4"));
    assert_eq!(few, [many[0].clone(), many[3].clone()]);
}

#[test]
fn a_chosen_seed_is_printed_and_gives_the_same_again() {
    let sandbox = Sandbox::new();
    let arguments = ["generate", "sudoku", "--per-difficulty=1", "--difficulty=easy", "-o-"];
    let first = sandbox.ok(&arguments);
    let seed = first.stderr.trim().strip_prefix("using --seed ").unwrap();
    assert_eq!(sandbox.ok(&[&arguments[..], &["--seed", seed]].concat()).stdout, first.stdout);
}

#[test]
fn holes_count_blanks_and_givens_keep_each_symmetry() {
    type Image = fn(usize, usize) -> (usize, usize);
    let symmetries: [(&str, Image); 5] = [
        ("rotate180", |x, y| (8 - x, 8 - y)),
        ("rotate90", |x, y| (y, 8 - x)),
        ("mirror", |x, y| (8 - x, y)),
        ("flip", |x, y| (x, 8 - y)),
        ("diagonal", |x, y| (y, x)),
    ];
    for (name, image) in symmetries {
        let records = puzzles("1", &format!("--grade=holes --symmetry={name}"));
        for (problem, blanks) in texts(&records, "problem").into_iter().zip([40..=44, 45..=49, 50..=52]) {
            assert!(blanks.contains(&problem.matches('0').count()), "{name}: {problem}");
            let is_blank = |(x, y): (usize, usize)| problem.as_bytes()[y * 9 + x] == b'0';
            assert!(
                (0..81).all(|at| is_blank((at % 9, at / 9)) == is_blank(image(at % 9, at / 9))),
                "{name}: {problem}"
            );
        }
    }
}

#[test]
fn only_force_replaces_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", "precious");
    sandbox.fails(1, &arguments("1", "-o a.json"), "--append adds to it, and --force replaces it");
    sandbox.fails(1, &arguments("1", "-o a.json --append"), "a.json:1:1: error");
    assert_eq!(sandbox.text("a.json"), "precious");
    let force = arguments("1", "-o a.json --force --difficulty=easy");
    assert_eq!(sandbox.written_by(".", || drop(sandbox.ok(&force))), ["a.json"]);
    assert_eq!(sandbox.written_by(".", || drop(sandbox.ok(&force))), [""; 0]);
}

#[test]
fn appending_goes_on_where_the_file_stops_in_every_format() {
    let sandbox = Sandbox::new();
    for file in ["a.json", "a.sdm", "a.txt", "a.xml"] {
        let more = format!("-o {file} --append --difficulty=easy,medium");
        sandbox.ok(&arguments("1", &more));
        assert_eq!(sandbox.ok(&arguments("1", &more)).stderr, format!("added 2 puzzles to {file}\n"));
        assert_eq!(texts(&checked(&sandbox, file), "difficulty"), ["Easy", "Medium", "Easy", "Medium"], "{file}");
    }
    let at_once = puzzles("2", "--difficulty=easy,medium");
    assert_eq!(sandbox.json("a.json")["puzzles"], json!([at_once[0], at_once[2], at_once[1], at_once[3]]));
}

#[test]
fn appending_keeps_every_byte_of_a_games_own_file() {
    let made = puzzles("2", "--difficulty=easy");
    let (problem, solution) = (&made[1]["problem"], &made[1]["solution"]);
    let record = format!(r#"{{"이름": "]", "difficulty": "Easy", "problem": {problem}, "solution": {solution}}}"#);
    let head = format!("\u{feff}{{\"tags\": [1.50], \"puzzles\": [\r\n\t{record}");
    let tail = "\r\n], \"version\": 1e2}";
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|it| it.into(), |it| it.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        let sandbox = Sandbox::new();
        sandbox.write("a.json", encode(&format!("{head}{tail}")));
        sandbox.ok(&arguments("1", "-o a.json --append --difficulty=easy"));
        let bytes = sandbox.read("a.json");
        assert!(
            bytes.starts_with(&encode(&format!("{head},\r\n\t{{\"id\": \"easy_002\"")))
                && bytes.ends_with(&encode(tail))
        );
        // The file had the very puzzle that this seed makes second, and `checked` allows no repeat.
        assert_eq!(texts(&checked(&sandbox, "a.json"), "id"), ["a_001", "a_easy_002"]);
    }
}

#[test]
fn an_empty_database_can_be_added_to() {
    let sandbox = Sandbox::new();
    for empty in ["", "[]", "{\"puzzles\": [ ]}", "{\"items\": []}"] {
        sandbox.write("a.json", empty).ok(&arguments("1", "-o a.json --append --difficulty=easy"));
        assert_eq!(texts(&checked(&sandbox, "a.json"), "id"), ["a_easy_001"], "{empty}");
    }
}

#[test]
fn a_file_of_another_shape_is_left_alone() {
    let sandbox = Sandbox::new();
    let made = puzzles("1", "--difficulty=easy");
    let [problem, solution] = ["problem", "solution"].map(|key| made[0][key].as_str().unwrap());
    let files = [
        json!([{"quiz": problem}]).to_string(),
        json!([{"problem": problem, "difficulty": 0}]).to_string(),
        json!([{"problem": problem, "tier": "Easy"}]).to_string(),
        json!([{"problem": problem, "answer": solution}]).to_string(),
        json!({"hard": [{"problem": problem}], "medium": [{"problem": problem}]}).to_string(),
        format!("{problem} {solution}\n"),
        format!("puzzle,level\n{problem},easy\n"),
        "1C|1B0B".into(),
    ];
    for text in files {
        sandbox.write("levels.dat", &text).fails(
            1,
            &arguments("1", "-o levels.dat --append --difficulty=easy"),
            "cannot add to the file",
        );
        assert_eq!(sandbox.text("levels.dat"), text);
    }
}

#[test]
fn requests_that_make_no_sense_are_wrong_usage() {
    let sandbox = Sandbox::new();
    sandbox.fails(2, &arguments("0", "-o a.json"), "--per-difficulty");
    sandbox.fails(2, &arguments("1", "-o a.png"), "`.png` names no format");
    sandbox.fails(2, &arguments("1", "-o a.non"), "the formats for sudoku are");
    sandbox.fails(2, &arguments("1", "-o a.json --grade=holes --difficulty=expert"), "no Expert level");
    sandbox.fails(2, &arguments("1", "-o a.json --append --force"), "cannot be used with");
    sandbox.fails(2, &arguments("1", "-o - --append"), "--append takes a file");
    assert!(sandbox.files(".").is_empty());
}

#[test]
fn appending_to_a_blank_file_uses_the_format_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sdm", "").ok(&["generate", "sudoku", "--per-difficulty", "1", "--append", "-o", "a.sdm"]);
    assert_eq!(sandbox.text("a.sdm").lines().map(str::len).collect::<Vec<_>>(), [81; 3]);
}

#[cfg(unix)]
#[test]
fn appending_through_a_link_adds_to_the_real_file() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("real.sdm", sandbox.write("real.sdm", "").path("link.sdm")).unwrap();
    sandbox.ok(&["generate", "sudoku", "--per-difficulty", "1", "--append", "-o", "link.sdm"]);
    assert_eq!(sandbox.text("real.sdm").lines().count(), 3);
}
