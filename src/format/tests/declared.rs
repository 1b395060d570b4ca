//! What each key of a `[[read]]` table does.

use super::*;

#[test]
fn records_say_where_the_levels_are() {
    let text = r#"{"demo": {"problem": "{P}"}, "packs": [{"all": {"a": "{P}"}}, {"all": {"b": "{P}", "c": [5, 6]}}]}"#;
    check_declared("records = 'packs.*.all.*'", "json", text, "a=P; b=P; c=1:...");
    check_declared("records = 'packs.1.all.*'", "json", text, "a=P");
    check_declared("records = 'pack.*'", "json", text, "1:1: error: the file has nothing at the declared...");
}

#[test]
fn fields_say_which_is_what() {
    let text = "- {n: fork, c: {x: [[2], [2], [2], [1]], y: [[1, 1], [4], [1]]}, grid: [[1, 1], [1, 0]]}";
    let keys = "fields = { id = 'n', rows = 'c.y', columns = 'c.x' }";
    check_declared(keys, "yaml", text, &format!("fork={FORK_CLUES}"));
    let keys = "records = '*'\nfields = { id = 1, height = 2, width = 3, picture = 4 }";
    check_declared(keys, "json", r#"[["fork", 3, 4, "101011110100"]]"#, &format!("fork={FORK}"));
    check_declared(keys, "txt", "fork;3;4;101011110100\n", &format!("fork={FORK}"));
}

#[test]
fn a_sudoku_may_be_a_solution_and_the_cells_that_show() {
    let indices: Vec<_> = PROBLEM.match_indices(|digit| digit != '0').map(|(index, _)| index).collect();
    let mask: String = PROBLEM.chars().map(|digit| if digit == '0' { '1' } else { '0' }).collect();
    let text = format!(r#"{{"s": "{SOLUTION}", "g": {indices:?}, "m": "{mask}"}}"#);
    check_declared("fields = { solution = 's', givens = 'g' }", "json", &text, "P+S");
    check_declared("fields = { solution = 's', blanks = 'm' }", "json", &text, "P+S");
}

#[test]
fn symbols_have_the_meaning_that_is_declared() {
    check_declared("symbols = { 0 = 'filled', 1 = 'empty' }", "txt", "0101\n0000\n1011\n", FORK);
    let keys = "symbols = { w = 'empty', r = 'red', b = '#00f' }";
    check_declared(keys, "txt", "rw\nbb\n", "1B0B|3C #ff0000 #0000ff");
    check_declared(keys, "txt", "rw\nbq\n", "2:...");
    check_declared(keys, "lua", "return {grid = {{'r', 'w'}, {'b', 'b'}}}", "1B0B|3C #ff0000 #0000ff");
    check_declared("kind = 'sudoku'\nsymbols.e = 'empty'", "txt", &PROBLEM.replace('0', "e"), "P");
}

#[test]
fn the_order_turns_clues_and_pictures() {
    let keys = "order = 'columns-first'";
    check_declared(keys, "txt", "2\n2\n2\n1\n\n1 1\n4\n1\n", FORK_CLUES);
    check_declared(keys, "txt", "##.\n.##\n##.\n.#.\n", FORK);
    check_declared(keys, "txt", "rows\n1 1\n4\n1\ncolumns\n2\n2\n2\n1\n", FORK_CLUES);
    check_declared(keys, "json", "[[1,1,0],[0,1,1],[1,1,0],[0,1,0]]", FORK);
}

#[test]
fn skipped_lines_keep_their_numbers() {
    let keys = "skip-lines = 2\nskip-last-lines = 1";
    check_declared(keys, "txt", "1011\n77\n1010\n1111\n0100\n0001\n", FORK);
    check_declared(keys, "txt", "\n\n1010\n111\n0100\n0001", "4:...");
}

#[test]
fn a_size_folds_a_flat_picture() {
    check_declared("width = 4", "txt", "101011110100\n", FORK);
    check_declared("width = 4", "json", r#"{"grid": [1,0,1,0,1,1,1,1,0,1,0,0]}"#, FORK);
}

#[test]
fn a_palette_may_count_from_one() {
    let text = r##"{"palette": ["#f00", "#00f"], "grid": [[1, 0], [2, 2]]}"##;
    check_declared("palette-start = 1", "json", text, "1B0B|3C #ff0000 #0000ff");
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    let message = |keys| summarise(declared(keys, "json", "{}"));
    assert_eq!(message("fields.rows = 'r'"), "error: the fields `rows` and `columns` go together");
    assert!(message("kind = 'sudoku'\nfields.picture = 'p'").ends_with("but the `kind` is sudoku"));
}

#[test]
fn a_path_leads_into_each_cell_and_a_cell_that_knows_its_place_goes_there() {
    let rows = r#"{"t": [[{"on": 1}, {}, {"on": 1}], [{"on": 0}, {"on": 1}, {"on": 1}]]}"#;
    check_declared("fields.picture = 't.*.*.on'", "json", rows, "1B0B1B|0B1C");
    check_declared("fields.picture = 't[][].of'", "json", rows, "1:1: error: found no puzzle...");
    let wrapped = r#"{"t": [{"line": [1, 0, 1]}, {"line": [0, 1, 1]}]}"#;
    check_declared("fields.picture = 't.*.line'", "json", wrapped, "1B0B1B|0B1C");
    let placed = "t: [{x: 1, y: 1, k: 1}, {x: 1, y: 2, k: 1}, {x: 2, y: 1, k: 0}, {x: 2, y: 2, k: 1}]";
    check_declared("fields.picture = 't.*.k'", "yaml", placed, "1B0B|1C");

    let cell = |index: usize| {
        let (digit, is_shown) = (&SOLUTION[index..=index], &PROBLEM[index..=index] != "0");
        format!(r#"{{"row": {}, "col": {}, "d": "{digit}", "fixed": {is_shown}}}"#, index / 9, index % 9)
    };
    let backwards = format!(r#"{{"c": [{}]}}"#, Vec::from_iter((0..81).rev().map(cell)).join(", "));
    check_declared("fields = { solution = 'c.*.d', givens = 'c.*.fixed' }", "json", &backwards, "P+S");
}

#[test]
fn rows_may_be_bit_masks() {
    let keys = "bits = 'high-first'\nwidth = 4";
    check_declared(keys, "c", "int fork[] = {0xA, 0b1111, 4};", &format!("fork={FORK}"));
    check_declared(keys, "txt", "10\n15\n4\n", FORK);
    check_declared(keys, "txt", "10\n16\n4\n", "2:1: error: expected a number of at most 4...");
    let asset =
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  grid: 0a0000000f00000004000000\n";
    check_declared(keys, "asset", asset, FORK);
    check_declared("bits = 'low-first'\nwidth = 4", "json", r#"{"grid": "5, 15, 2"}"#, FORK);
    let keys = "bits = 'high-first'\nfields = { width = 1, height = 2, picture = '3-' }";
    check_declared(keys, "txt", "4/3/10/15/4\n", &format!("?={FORK}"));
    check_declared(keys, "txt", "4\n3\n10\n15\n4\n", FORK);
    let error = "1:10: error: rows that are bit masks need...";
    check_declared("bits = 'high-first'", "json", r#"{"grid": [1, 3]}"#, error);
}

#[test]
fn flat_pictures_of_any_size_may_be_squares() {
    let text = r#"[{"solution": [1, 0, 1, 1]}, {"solution": "100110111"}]"#;
    check_declared("square = true", "json", text, "?=1B0B|1C; ?=1B0C|1C0B|1D");
}

#[test]
fn a_start_may_be_a_grid_or_a_list_of_cells() {
    let start = |value: &str| {
        let text = format!(r#"{{"grid": [[1, 0, 1], [0, 1, 1]], "s": {value}}}"#);
        let body = first_puzzle(declared("fields.start = 's'", "json", text)).map(|it| it.body);
        body.map_or_else(|error| error.message().to_owned(), |body| body.start().unwrap().to_string())
    };
    for value in [
        "[1, 5]",
        "[[0, 1], [1, 2]]",
        r#"[{"x": 1, "y": 0}, {"x": 2, "y": 1}]"#,
        "[[false, true, false], [false, false, true]]",
        "[[-1, 0, -1], [-1, -1, 1]]",
        r#"[".x.", "..#"]"#,
        r#""0B2B0B|0C1B""#,
    ] {
        assert_eq!(start(value), "0B2B0B|0C1B", "{value}");
    }
    assert_eq!(start(r#"[{"x": 1, "y": 1}]"#), "0D|0B1B0B");
    for value in ["[6]", "[[2, 0]]", "\"soon\"", "[[0, 1, 0]]"] {
        assert_eq!(start(value), "the start is neither a 3x2 grid nor a list of cells within that", "{value}");
    }
}

#[test]
fn json_inside_a_string_is_read_in_any_syntax() {
    let record = r#"{\"id\": \"fork\", \"grid\": [[1,0,1,0],[1,1,1,1],[0,1,0,0]]}"#;
    let fork = format!("fork={FORK}");
    check("json", &format!(r#"{{"items": ["{record}"]}}"#), &fork);
    check("js", &format!("const levels = ['{}'];", record.replace('\\', "")), &fork);
    check("json", r#"[{"id": "fork", "grid": "[[1,0,1,0],[1,1,1,1],[0,1,0,0]]"}]"#, &fork);
    check("json", r#"{"grid": "[[1,0,1,0],[1,1,1]]"}"#, "1:22: error: row 2 has 3 cells...");
    let own = first_puzzle(document("json", r#"{"grid": [[1, 0], [1, 1]], "rules": "{\"lives\": 3}"}"#));
    assert_eq!(own.unwrap().metadata.fields["rules"], r#"{"lives": 3}"#);
}

#[test]
fn small_differences_in_spelling_need_no_key() {
    for separator in ["-", ".", "/", "|", "+", "_", ";"] {
        let clue = format!("1{separator}1");
        check("json", &format!(r#"{{"rows": ["{clue}", "4", "1"], "columns": ["2", "2", "2", "1"]}}"#), FORK_CLUES);
        check("non", &format!("width 4\nheight 3\nrows\n{clue}\n4\n1\ncolumns\n2\n2\n2\n1\n"), FORK_CLUES);
        check("txt", &format!("rows\n{clue}\n4\n1\ncolumns\n2\n2\n2\n1\n"), FORK_CLUES);
    }
    check("js", "export default {grid: [[1,,1,,], [1,1,1,1], [,1,,,]]}", FORK);
    check("js", "export default {grid: [[1,,1], [1,1,1,1], [,1]]}", FORK);
}

#[test]
fn unreals_tables_read_as_they_are() {
    let title = r#"NSLOCTEXT("DT", "A1", "A \"fork\"")"#;
    let table = |heading: &str, cells: &str| {
        format!("---,Title,Width,{heading}\nFork,\"{}\",\"4\",\"{cells}\"\n", title.replace('"', "\"\""))
    };
    for (heading, cells) in [
        ("Answer", FORK),
        ("Cells", "(True,False,True,False,True,True,True,True,False,True,False,False)"),
        ("Grid", "((Row=(1,0,1,0)),(Row=(1,1,1,1)),(Row=(0,1,0,0)))"),
        ("Solution", r#"(""1010"",""1111"",""0100"")"#),
    ] {
        check("csv", &table(heading, cells), &format!("Fork={FORK}"));
        assert_eq!(labels("csv", table(heading, cells)), "A \"fork\"||||");
    }
    for key in ["Title", "DisplayName"] {
        let json = serde_json::json!([{ "Name": "Fork", key: title, "Answer": FORK }]).to_string();
        check("json", &json, &format!("Fork={FORK}"));
        assert_eq!(labels("json", json), "A \"fork\"||||");
    }
}
