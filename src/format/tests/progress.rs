//! Progress strings and save files.

use super::*;
use crate::format::read_saves;

#[test]
fn one_board_in_every_spelling() {
    for extension in ["rle", "txt", ""] {
        let spellings = [
            "0B1B|2B1B",
            "0B1B|2B1B|\n",
            "  \"0B1B|2B1B\"  \n\n",
            "'0B1B | 2B1B | '",
            "“0B1B|2B1B”",
            "# saved\n0B1B|2B1B # half done\n",
            "0B1B\n\n2B1B\n",
            "0B1B|\n2B1B|\n",
            "\"0B1B\"\n\"2B1B\"\n",
            "\t0B1B|2B1B,,\n,,\n",
        ];
        check_each(extension, &spellings, "0B1B|2B1B");
    }
}

#[test]
fn lists() {
    let named = ["a\t1B|0B", "a 1B|0B", "a=1B|0B", "a = \"1B | 0B\"", "a,1B|0B", "\"a\";\"1B|0B\"", "a: 1B|0B"];
    check_each("rle", &named, "a=1B|0B");
    check("rle", "1B|0B\n0B|1B", "?=1B|0B; ?=0B|1B");
    check("rle", "흰 토끼 1B|0B\n3D 0B|1B\n1A\t1C", "흰 토끼=1B|0B; 3D=0B|1B; 1A=1C");
    check("rle", "\"a, \"\"b\"\"\",1B|0B", "a, \"b\"=1B|0B");
    check("rle", "P1 1B|0B\nRIFF 1B|0B", "P1=1B|0B; RIFF=1B|0B");
    check("rle", "My save;;\n;;\nTime;Progress;ID\n12;1B|0B;a\n", "a=1B|0B");
    check("rle", "sep=;\nname;progress\na;1B|0B\n", "a=1B|0B");
    check("rle", "name progress\n---- --------\na    1B|0B\n", "a=1B|0B");
    check("rle", "a,1B|0B,12:30\nb,\"1C|0C\",7", "a=1B|0B; b=1C|0C");
    check("rle", "a 1B|0B\nb 1B|0\nc 0B|0B", "a=1B|0B; b=2:6: error: state `0` has no length letter after it; c=0B|0B");
}

#[test]
fn faults() {
    check("rle", "", "1:1: error: the file is empty");
    check("rle", "# only a comment\n", "1:1: error: found no puzzle...");
    check("rle", "1C\n1C\n1B\n", "3:1: error: row 3 has 1 cell, but the first row has 2");
    check("rle", "0C 1C", "1:3: error: unknown state ` `");
    check("rle", "1C|1C,0B", "1:6: error: unknown state `,`");
    check("rle", "A3B4C2", "1:1: error: this is textbook run-length encoding...");
    check("rle", "#C still life\nx = 2, y = 2\n2b2o\n", "2:1: error: this is a Game of Life pattern...");
    check("rle", "2b2o$2o2b!", "1:1: error: this is a Game of Life pattern...");
}

#[test]
fn a_damaged_board_is_claimed_without_an_extension() {
    check("", "xC", "1:1: error: found no puzzle in a known format, nor a progress string: unknown state `x`");
    check("", "0C1", "1:3: error: state `1` has no length letter after it");
    check("", "A3B4C2", "1:1: error: found no puzzle in a known format, nor a progress string: this is textbook...");
}

#[test]
fn json_saves() {
    check("json", r#"{"a": "1B|0B", "b": "1C", "version": "1b", "coins": 3}"#, "a=1B|0B; b=1C");
    check("json", r#"{"a": "1B\u007c0B"}"#, "a=1B|0B");
    check("json", r#"{"board": "1B|0B", "cat": "0B|1B"}"#, "board=1B|0B; cat=0B|1B");
    check("json", r#"[{"id": 7, "progress": "1B|0B"}]"#, "7=1B|0B");
    check("json", r#"{"saves": {"a": {"progress": "1C", "time": 3}}}"#, "a=1C");
    check("json", r#"{"a": "1B|0B", "b": "1B|0"}"#, "a=1B|0B; b=1:25: error: state `0` has no length letter after it");
    assert_eq!(document("json", r#"{"a": "1B|0B", "b": "lost"}"#).unwrap().unread, ["b".to_owned()].into());
}

#[test]
fn a_save_stands_for_the_progress_beside_its_puzzle() {
    let saved = |text: &str| {
        let saves = read_saves(text.as_bytes(), FileFacts::with_extension("")).unwrap().into_iter();
        saves.map(|save| (save.name.unwrap_or_default(), save.state.unwrap().progress.to_string())).collect::<Vec<_>>()
    };
    let board = [("a".to_owned(), "1B2B|0C".to_owned())];
    assert_eq!(saved(r#"[{"id": "a", "grid": [[1, 0], [0, 1]], "progress": "1B2B|0C"}]"#), board);
    assert_eq!(saved(r#"[{"id": "z", "progress": ""}, {"id": "a", "progress": [[1, 2], [0, 0]]}]"#), board);
    for fresh in ["{}", "[]", r#"{"a": ""}"#, r#"[{"id": "a", "progress": null}]"#] {
        assert_eq!(saved(fresh), [], "{fresh}");
    }
    for cells in ["1,2,0,0,0,0,0,0,1", "1, 2, 0, 0, 0, 0, 0, 0, 1", "1,2,0/0,0,0/0,0,1"] {
        assert_eq!(saved(&format!(r#"{{"a": {{"progress": "{cells}"}}}}"#))[0].1, "1B2B0B|0D|0C1B");
    }
    assert_eq!(saved(r#"{"a": {"progress": "1,1,0,0,0,0,0,0,1"}}"#)[0].1, "1C0B|0D|0C1B");
    for (other, expected) in [("#..", "0B2B0B|0D"), ("x..", "0B1B0B|0D")] {
        let text = format!(r#"{{"a": {{"progress": [".x.", "..."]}}, "b": {{"progress": ["{other}", "..."]}}}}"#);
        assert_eq!(saved(&text)[0].1, expected);
    }
    let apart = r#"{"a": {"userCrossed": [[0, 1], [0, 0]], "userFilled": [[1, 0], [0, 0]]}}"#;
    assert_eq!(saved(apart), board);
    for other in [r#""crossedRows": [true, false]"#, r#""crossColor": [255, 0, 0]"#, r#""crossed": [[], []]"#] {
        assert_eq!(saved(&format!(r#"{{"a": {{"progress": "1B2B|0C", {other}}}}}"#)), board);
    }
    for setting in ["chapter_1_forest_gate", "12 of 100 levels done", "0.10000000000000001"] {
        assert_eq!(saved(&format!(r#"{{"a": "1B2B|0C", "story": {{"progress": "{setting}"}}}}"#)), board);
    }
    let grid = [("a".to_owned(), SOLUTION.to_owned())];
    assert_eq!(saved(&format!(r#"[{{"id": "a", "problem": "{PROBLEM}", "progress": "{SOLUTION}"}}]"#)), grid);
    assert_eq!(saved(&format!("id,puzzle,progress\na,{PROBLEM},{SOLUTION}")), grid);
    assert_eq!(saved(&format!("a={SOLUTION}")), grid);
}

#[test]
fn a_damaged_save_is_an_error_and_a_setting_is_not() {
    for dog in [
        r#""A3B4C2""#,
        r#""x|y""#,
        r#"{"progress": "A3B4C2"}"#,
        "[[0, 7, 12], [1]]",
        r#"{"progress": "1;1;2;0;0;1;2;2;0"}"#,
        r#"{"progress": "1000011"}"#,
    ] {
        let text =
            format!(r#"{{"cat": "0D|1D", "dog": {dog}, "version": "1.2", "theme": "dark", "sound": {{"on": 1}}}}"#);
        let saves = read_saves(text.as_bytes(), FileFacts::with_extension("")).unwrap();
        let saves: Vec<_> = saves.iter().map(|save| (save.name.as_deref(), save.state.is_ok())).collect();
        assert_eq!(saves, [(Some("cat"), true), (Some("dog"), false)], "{dog}");
    }
}

#[test]
fn a_name_in_a_table_may_start_with_a_hash() {
    check("csv", "name,progress\n#1 Cat,1B|0B\n# a note, no more\nb,0B|1B\n", "#1 Cat=1B|0B; b=0B|1B");
}

#[test]
fn a_save_goes_by_its_position_only_if_no_field_says_otherwise() {
    let faults = |keys: &str, first: &str| {
        let (declared, text) = (toml::from_str(keys).unwrap(), format!(r#"[{{{first}, "progress": "1B|0B"}}]"#));
        let saves = read_saves(text.as_bytes(), FileFacts { declared: &declared, ..FileFacts::with_extension("json") });
        saves
            .and_then(|mut saves| saves.remove(0).state)
            .err()
            .map(|error| error.message().to_owned())
            .unwrap_or_default()
    };
    for field in [r#""levelIndex": 2"#, r#""stage": 1"#, r#""number": 2"#] {
        assert!(faults("", field).contains("may say which level this save is of; add fields.id"), "{field}");
    }
    for field in [r#""levelIndex": 0"#, r#""levelNumber": 1"#, r#""colorIndex": 3"#, r#""id": 4, "stage": 1"#] {
        assert_eq!(faults("", field), "", "{field}");
    }
    assert_eq!(faults("fields.id = 'stage'", r#""stage": 2"#), "");
    assert_eq!(faults("fields.id = 'stgae'", r#""stage": 2"#), "no record has the declared id, `stgae`");
}
