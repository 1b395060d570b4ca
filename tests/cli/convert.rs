//! `thumbgen convert`

use serde_json::json;

use crate::support::{Sandbox, fixture};

const BOAT: &str = "0D1B0D|0C1C0D|0B1D0D|0D1B0D|1H|0B1F0B\n";

fn sample(name: &str) -> String {
    fixture(&format!("formats/{name}"))
}

#[test]
fn clues_are_solved_only_for_a_target_that_needs_the_picture() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok(&["convert", &sample("boat.nin"), "--to", "rle"]).text(), BOAT);
    let non = sandbox.ok(&["convert", &sample("boat.mk"), "--to", "non"]);
    assert_eq!(non.text(), "width 7\nheight 6\n\nrows\n1\n2\n3\n1\n7\n5\n\ncolumns\n1\n1,2\n2,2\n6\n2\n2\n1\n");
    assert_eq!(non.stderr, "");
}

#[test]
fn a_chain_through_every_target_keeps_the_picture() {
    let sandbox = Sandbox::new();
    let mut input = sample("boat.pbm");
    for target in ["non", "xml", "json", "txt"] {
        let output = format!("boat.{target}");
        sandbox.ok(&["convert", &input, "--to", target, "-o", &output]);
        input = output;
    }
    assert_eq!(sandbox.ok(&["convert", &input, "--to", "rle"]).text(), BOAT);
}

#[test]
fn a_list_keeps_its_ids_colors_and_metadata() {
    let sandbox = Sandbox::new();
    let direct = sandbox.ok(&["convert", &sample("levels.json"), "--to", "json"]);
    for target in ["non", "xml"] {
        let output = format!("levels.{target}");
        let run = sandbox.ok(&["convert", &sample("levels.json"), "--to", target, "-o", &output]);
        assert_eq!(run.stderr, format!("wrote {output}\n"));
        assert_eq!(sandbox.ok(&["convert", &output, "--to", "json"]).text(), direct.text());
    }
}

#[test]
fn a_sudoku_database_gets_its_solutions() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["convert", &sample("sudoku.sdm"), "--to", "json", "-o", "out.json"]);
    let known: serde_json::Value = serde_json::from_slice(&std::fs::read(sample("sudoku.json")).unwrap()).unwrap();
    let known = &known["puzzles"][2];
    assert_eq!(
        sandbox.json("out.json")["puzzles"][2],
        json!({"problem": known["problem"], "solution": known["solution"]})
    );
    let lines = sandbox.ok(&["convert", "out.json", "--to", "sdm"]);
    assert_eq!(lines.stdout, std::fs::read(sample("sudoku.sdm")).unwrap());
}

#[test]
fn json_gets_no_solution_that_is_a_guess() {
    let sandbox = Sandbox::new();
    sandbox.write("two.nin", "2 2\n1\n1\n1\n1\n");
    let run = sandbox.ok(&["convert", "two.nin", "--to", "json", "-o", "two.json"]);
    assert!(run.stderr.contains("warning: the puzzle has more than one solution, so only the clues are written"));
    assert_eq!(sandbox.json("two.json"), json!({"width": 2, "height": 2, "rows": [[1], [1]], "columns": [[1], [1]]}));
}

#[test]
fn what_a_target_cannot_hold_is_said_once() {
    let sandbox = Sandbox::new();
    let lossy = sandbox.ok(&["convert", &sample("sudoku.json"), "--to", "sdm"]);
    assert!(
        lossy
            .stderr
            .ends_with("warning: sdm cannot hold ids, the difficulty or the solution, which affects 3 puzzles\n")
    );
    assert!(
        sandbox.ok(&["convert", &sample("tulip.png"), "--to", "rle"]).stderr.contains("rle cannot hold the colours")
    );

    let refused =
        sandbox.fails(1, &["convert", &sample("sudoku.sdm"), "--to", "non", "-o", "a.non"], "non cannot hold a sudoku");
    assert_eq!(refused.stderr.lines().count(), 1);
    assert!(sandbox.files(".").is_empty());
    let mixed = ["convert", &sample("boat.non"), &sample("sudoku.sdk"), "--to", "xml"];
    sandbox.fails(1, &mixed, "one xml file cannot hold both nonograms and sudoku");
}

#[test]
fn a_bad_record_does_not_shift_the_ids_after_it() {
    let sandbox = Sandbox::new();
    sandbox.write("list.rle", "1B|0B\n1B|0C\n0B|1B\n");
    assert_eq!(sandbox.fails(1, &["convert", "list.rle", "--to", "rle"], "list.rle:2:4").text(), "1B|0B\n003\t0B|1B\n");
}

#[test]
fn a_folder_gets_a_file_for_each_puzzle_and_a_file_gets_all() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1B|0B").write("in/more/b.rle", "x 1C|1C");
    let convert = || drop(sandbox.ok(&["convert", "in", "--to", "txt", "-o", "in/out"]));
    convert();
    assert_eq!(sandbox.files("in/out"), ["a.txt", "more/b_x.txt"]);
    assert_eq!(sandbox.text("in/out/a.txt"), "#\n.\n");
    assert!(sandbox.written_by("in/out", convert).is_empty());

    sandbox.ok(&["convert", "in/a.rle", "in/more", "--to", "rle", "-o", "all.txt"]);
    assert_eq!(sandbox.text("all.txt"), "a\t1B|0B\nb_x\t1C|1C\n");
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "# mine\n1B");
    for output in ["in/a.rle", "in"] {
        sandbox.fails(1, &["convert", "in", "--to", "rle", "-o", output], "this file is an input");
    }
    assert_eq!(sandbox.contents("in").into_values().collect::<Vec<_>>(), [b"# mine\n1B"]);
}

#[test]
fn an_unused_ink_changes_no_fingerprint() {
    let sandbox = Sandbox::new();
    let colored = r##"{"palette": ["#ffffff", "#00ff00", "#0000ff", "#ff0000"], "solution": [[3, 3], [0, 2]]}"##;
    let only_black = r##"{"palette": ["#ff0000", "#000000"], "solution": [[1, 1], [null, 1]]}"##;
    let one_row = r##"{"palette": ["#ff0000", "#0000ff"], "width": 2, "height": 1, "solution": [[1, 0]]}"##;
    let fingerprint = |file: &str| {
        sandbox.ok(&["pack", file, "-o", "out", "--inks", "red,blue,lime"]);
        sandbox.json("out/manifest.json")["puzzles"][0]["fingerprint"].clone()
    };
    for level in [colored, only_black, one_row] {
        sandbox.write("a.json", level);
        for format in ["json", "non", "xml", "rle", "txt"] {
            sandbox.ok(&["convert", "a.json", "--to", format, "-o", &format!("b.{format}")]);
            assert_eq!(fingerprint(&format!("b.{format}")), fingerprint("a.json"), "{format}");
        }
    }
}
