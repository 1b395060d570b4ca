//! What each key of a `[[read]]` table does.

use super::{FORK, FORK_CLUES, PROBLEM, SOLUTION, check_declared, declared, summarise};

#[test]
fn records_say_where_the_levels_are() {
    let text = r#"{"demo": {"problem": "{P}"}, "packs": [{"all": {"a": "{P}"}}, {"all": {"b": "{P}", "c": [5, 6]}}]}"#;
    check_declared("records = 'packs.*.all.*'", "json", &[(text, "a=P; b=P; c=1:...")]);
    check_declared("records = 'packs.1.all.*'", "json", &[(text, "a=P")]);
    check_declared("records = 'pack.*'", "json", &[(text, "1:1: error: the file has nothing at the declared...")]);
}

#[test]
fn fields_say_which_is_what() {
    let text = "- {n: fork, c: {x: [[2], [2], [2], [1]], y: [[1, 1], [4], [1]]}, grid: [[1, 1], [1, 0]]}";
    check_declared(
        "fields = { id = 'n', rows = 'c.y', columns = 'c.x' }",
        "yaml",
        &[(text, &format!("fork={FORK_CLUES}"))],
    );
    let keys = "records = '*'\nfields = { id = 1, height = 2, width = 3, picture = 4 }";
    check_declared(keys, "json", &[(r#"[["fork", 3, 4, "101011110100"]]"#, &format!("fork={FORK}"))]);
    check_declared(keys, "txt", &[("fork;3;4;101011110100\n", &format!("fork={FORK}"))]);
}

#[test]
fn a_sudoku_may_be_a_solution_and_the_cells_that_show() {
    let indices: Vec<_> = PROBLEM.match_indices(|digit| digit != '0').map(|(index, _)| index).collect();
    let mask: String = PROBLEM.chars().map(|digit| if digit == '0' { '1' } else { '0' }).collect();
    let text = format!(r#"{{"s": "{SOLUTION}", "g": {indices:?}, "m": "{mask}"}}"#);
    check_declared("fields = { solution = 's', givens = 'g' }", "json", &[(&text, "P+S")]);
    check_declared("fields = { solution = 's', blanks = 'm' }", "json", &[(&text, "P+S")]);
}

#[test]
fn symbols_have_the_meaning_that_is_declared() {
    check_declared("symbols = { 0 = 'filled', 1 = 'empty' }", "txt", &[("0101\n0000\n1011\n", FORK)]);
    let keys = "symbols = { w = 'empty', r = 'red', b = '#00f' }";
    check_declared(keys, "txt", &[("rw\nbb\n", "1B0B|3C #ff0000 #0000ff"), ("rw\nbq\n", "2:...")]);
    check_declared(keys, "lua", &[("return {grid = {{'r', 'w'}, {'b', 'b'}}}", "1B0B|3C #ff0000 #0000ff")]);
    check_declared("kind = 'sudoku'\nsymbols.e = 'empty'", "txt", &[(&PROBLEM.replace('0', "e"), "P")]);
}

#[test]
fn the_order_turns_clues_and_pictures() {
    let keys = "order = 'columns-first'";
    check_declared(
        keys,
        "txt",
        &[
            ("2\n2\n2\n1\n\n1 1\n4\n1\n", FORK_CLUES),
            ("##.\n.##\n##.\n.#.\n", FORK),
            ("rows\n1 1\n4\n1\ncolumns\n2\n2\n2\n1\n", FORK_CLUES),
        ],
    );
    check_declared(keys, "json", &[("[[1,1,0],[0,1,1],[1,1,0],[0,1,0]]", FORK)]);
}

#[test]
fn skipped_lines_keep_their_numbers() {
    let keys = "skip-lines = 2\nskip-last-lines = 1";
    check_declared(
        keys,
        "txt",
        &[("1011\n77\n1010\n1111\n0100\n0001\n", FORK), ("\n\n1010\n111\n0100\n0001", "4:...")],
    );
}

#[test]
fn a_size_folds_a_flat_picture() {
    check_declared("width = 4", "txt", &[("101011110100\n", FORK)]);
    check_declared("width = 4", "json", &[(r#"{"grid": [1,0,1,0,1,1,1,1,0,1,0,0]}"#, FORK)]);
}

#[test]
fn a_palette_may_count_from_one() {
    let text = r##"{"palette": ["#f00", "#00f"], "grid": [[1, 0], [2, 2]]}"##;
    check_declared("palette-start = 1", "json", &[(text, "1B0B|3C #ff0000 #0000ff")]);
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    let message = |keys| summarise(declared(keys, "json", "{}"));
    assert_eq!(message("fields.rows = 'r'"), "error: the fields `rows` and `columns` go together");
    assert!(message("kind = 'sudoku'\nfields.picture = 'p'").ends_with("but the `kind` is sudoku"));
}

#[test]
fn a_table_to_start_from_takes_no_clues_for_a_picture_and_names_no_empty_key() {
    let table = |extension, text: &str| {
        let file = crate::format::FileFacts::with_extension(extension);
        crate::format::survey(text.as_bytes(), file).unwrap().declaration.join("\n")
    };
    assert!(table("txt", "9\n2 3\n4\n1 2 1\n2 1 1\n1 1 3\n7\n1 1\n").starts_with("from = \"clues\""));
    assert!(!table("js", "log('aaaabbbbaaaa' + x + 'bbbbaaaabbbb');").contains("= \"\""));
}
