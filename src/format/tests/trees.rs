//! Levels that are found in a tree by the words in their keys, and by their shape.

use super::*;

#[test]
fn keys_count_by_their_words() {
    check("json", r#"{"RowConstraints": [[1,1],[4],[1]], "ColConstraints": [[2],[2],[2],[1]]}"#, FORK_CLUES);
    check("json", r#"{"top_numbers": ["2", "2", "2", "1"], "left_numbers": ["1 1", "4", "1"]}"#, FORK_CLUES);
    check("json", r#"{"gridWidth": 4, "gridHeight": 3, "solutionData": [1,0,1,0,1,1,1,1,0,1,0,0]}"#, FORK);
    check("json", r#"{"startingBoard": "{P}", "solvedBoard": "{S}"}"#, "P+S");
}

#[test]
fn a_picture_tells_the_order_of_clues_that_keys_do_not() {
    let text = r#"{"name": "a", "p": [[2],[2],[2],[1]], "q": [[1,1],[4],[1]], "r": ["1010", "1111", "0100"]}"#;
    check("json", text, FORK);
    assert_eq!(choices("json", r#"{"name": "a", "p": [[2],[2],[2],[1]], "q": [[1,1],[4],[1]]}"#), ORDERS);
    assert_eq!(choices("json", r#"{"ver": [[2],[2],[2],[1]], "hor": [[1,1],[4],[1]]}"#), ORDERS);
    check("json", r#"{"width": 4, "hor": [[2],[2],[2],[1]], "ver": [[1,1],[4],[1]]}"#, FORK_CLUES);
}

#[test]
fn cells_may_be_listed() {
    let pairs = [(0, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 1), (1, 2)];
    let records: Vec<_> = pairs.iter().map(|(x, y)| format!(r#"{{"x": {x}, "y": {y}}}"#)).collect();
    let text = format!(r#"{{"width": 4, "height": 3, "filledCells": [{}]}}"#, records.join(","));
    check("json", &text, FORK);

    // Only one order fits a picture that is wider than it is high.
    for pairs in [pairs.map(|(x, y)| [x, y]), pairs.map(|(x, y)| [y, x])] {
        check("json", &format!(r#"{{"size": [4, 3], "filled": {pairs:?}}}"#), FORK);
    }
    assert_eq!(choices("json", r#"{"size": 3, "cells": [[0, 1], [0, 2]]}"#), ORDERS);
}

#[test]
fn a_short_list_may_be_a_record() {
    let text = "LEVELS = [('Fork', 4, 3, '101011110100')]";
    check_declared(&choices("py", text)[0], "py", text, &format!("Fork={FORK}"));
    check("js", "const all = [['a', 'easy', '{P}', '{S}']]", "a=P+S");
}

#[test]
fn a_level_may_have_the_name_of_a_field() {
    let text = r#"{"flag": G, "map": G, "boot": G}"#.replace('G', "[[1,0,1,0],[1,1,1,1],[0,1,0,0]]");
    check("json", &text, &format!("flag={FORK}; map={FORK}; boot={FORK}"));
}

#[test]
fn a_repeated_id_gives_way_to_positions() {
    let text = format!(r#"[{{"id": "x", "problem": "{PROBLEM}"}}, {{"id": "X", "problem": "{PROBLEM}"}}]"#);
    check("json", &text, "?=P; ?=P");
    let warning = "1:2: warning: several entries are called `x`, so they go by their positions";
    assert_eq!(warnings("json", &text), [warning]);
}

#[test]
fn a_record_knows_the_fields_that_were_not_read() {
    let text = r#"{"name": "a", "reward": 5, "width": 4, "grid": [1,0,1,0,1,1,1,1,0,1,0,0], "music": "b.ogg"}"#;
    let account = document("json", text).unwrap().entries.remove(0).account.unwrap();
    assert_eq!(account.unread, ["reward", "music"]);
}

#[test]
fn a_record_with_several_grids_is_one_level_or_a_list_only_if_declared() {
    let samurai = format!(r#"{{"id": "five", "grids": [{{"initial": "{PROBLEM}"}}, {{"initial": "{PROBLEM}"}}]}}"#);
    assert_eq!(choices("json", samurai), ["records = \"grids.*\""]);
    let two = r#"{"name": "a", "grid": [[1,0,1],[1,1,1],[0,1,0]], "back": [[0,1,0],[1,1,1],[1,0,1]]}"#;
    assert_eq!(choices("json", two), ["fields.picture = \"grid\"", "records = \"back\""]);
    let script = "const LEVELS = [{grid: ['#.', '##']}];\nconst arrow = ['#..', '###', '#..'];";
    check("js", script, "?=1B0B|1C; arrow=2:15: error: this grid stands beside a list of levels...");
}
