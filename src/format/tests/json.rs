//! Games' JSON.

use super::*;

#[test]
fn pictures() {
    let spellings = [
        r#"{"grid": [[1, 0, 1], [0, 1, 0]]}"#,
        r#"{"Cells": [[true, false, true], [false, true, null]]}"#,
        r##"{"SOLUTION": ["#.#", ".#."], "grid": [[0, 0, 0], [0, 0, 0]]}"##,
        r#"{"pattern": ["1 0 1", "0 1 0"], "rows": 2, "cols": 3}"#,
        r#"{"grid": ["101", "010"]}"#,
        r#"{"grid": [["1", "0", "1"], [0.0, 1.0, 0.0]]}"#,
        r#"{"grid": [["x", "", "x"], ["", "x", ""]]}"#,
        r##"{"rows": ["# #", " # "]}"##,
        r#"{"width": 3, "height": 2, "cells": [1, 0, 1, 0, 1, 0]}"#,
        r#"{"size": {"x": 3, "y": 2}, "solution": "101010"}"#,
        r#"{"solution": "101\n010"}"#,
        r#"{"solution": "1B0B1B|0B1B0B"}"#,
        r#"{"grid": [{"row": [1, 0, 1]}, {"row": [0, 1, 0]}]}"#,
        r#"{"grid": [{"value": [1, 0, 1], "Count": 3}, {"value": [0, 1, 0], "Count": 3}]}"#,
        r#"{"id": "a", "puzzle": {"grid": [[1, 0, 1], [0, 1, 0]]}}"#,
        r##"{"palette": ["#000"], "cells": [[0, null, 0], [-1, 0, -1]]}"##,
        "// by hand\n{\"grid\": [[1, 0, 1], /* two */ [0, 1, 0],],}",
        r##"{"solution": [[1, 0, 1], [0, 1, 0]], "colors": {"filled": "#f00"}}"##,
        r##"{"solution": [[1, 0, 1], [0, 1, 0]], "colors": [["#f00", null, "#f00"], [null, "#0f0", null]]}"##,
        "[[1, 0, 1], [0, 1, 0]]",
    ];
    check_each("json", &spellings, "1B0B1B|0B1B0B");
}

#[test]
fn clues() {
    let spellings = [
        r#"{"rows": [[1, 1], [0]], "columns": [[1], [], [1]]}"#,
        r#"{"row_clues": ["1 1", ""], "col_clues": [1, 0, 1]}"#,
        r#"{"rows": 2, "cols": 3, "rowHints": [[1, 1], null], "colHints": [["1"], [0], [1.0]]}"#,
        r#"{"clues": {"rows": [{"values": [1, 1]}, {"values": []}], "cols": [[{"count": 1}], [], [1]]}}"#,
    ];
    check_each("json", &spellings, "1 1,/1,,1");
}

#[test]
fn colors() {
    let spellings = [
        r##"{"palette": ["#f00", "blue"], "cells": [[0, null, 1]]}"##,
        r##"{"palette": [[255, 0, 0], {"r": 0, "g": 0, "b": 1, "a": 1}], "cells": ["0.1"]}"##,
        r##"{"colors": {"r": "#f00", "b": {"hex": "#00f"}}, "grid": ["r.b"]}"##,
        r##"{"colors": {"1": "#f00", "2": "#00f"}, "grid": [[1, 0, 2]]}"##,
        r##"{"palette": ["transparent", "#f00", "#00f"], "grid": [[1, 0, 2]]}"##,
        r##"{"grid": [["#ff0000", "#ffffff", "#0000ff"]]}"##,
        r##"{"palette": ["#f00", "#00f"], "grid": [[1, 0, 2]], "rows": [[[1, 1], [1, 2]]], "cols": [[[1, 1]], [], [[1, 2]]]}"##,
    ];
    check_each("json", &spellings, "1B0B3B #ff0000 #0000ff");
    check("json", r##"{"palette": ["#fff", "#000"], "grid": [[0, 1]], "rows": [[1]], "cols": [[], [1]]}"##, "0B1B");
    check("json", r##"{"palette": ["#f00", "#0f0"], "levels": [{"cells": [[null, 1]]}]}"##, "?=0B3B #ff0000 #00ff00");
    let error =
        "1:33: error: the palette has no colour for `1`; add palette-start = 1 to a [[read]] table in thumbgen.toml";
    check("json", r##"{"palette": ["#f00"], "cells": [[0, 1]]}"##, error);
    check("json", r##"{"palette": ["#f0"], "cells": [[0]]}"##, "1:14: error: `#f0` is not a colour");
    check("json", r#"{"grid": [[0, 2], [1, 0]]}"#, "1:15: error: nothing gives the cell `2` a colour");
}

#[test]
fn containers() {
    let cases = [
        (r#"[{"id": "a", @}]"#, "a=1B0B"),
        (r#"{"name": "Pack", "count": 1, "puzzles": [{"name": "A", "title": "B", @}]}"#, "A=1B0B"),
        (r#"{"a": {@}, "b": {"id": 2, @}}"#, "a=1B0B; 2=1B0B"),
        ("[[[1, 0], [0, 1]]]", "?=1B0B|0B1B"),
        (r#"[{"name": "A", "shape": {@}}, {"b": {@}}]"#, "A=1B0B; b=1B0B"),
        ("{@}\n{@}\n", "?=1B0B; ?=1B0B"),
        (r#"{"easy": [{@}], "hard": [{@}, {@}]}"#, "easy_001=1B0B; hard_001=1B0B; hard_002=1B0B"),
        (r#"[{"levels": []}, {"levels": [{"id": "a", "puzzle": {@}}]}]"#, "a=1B0B"),
        (r#"[{"name": "A", @}, {"name": "a", @}, {"name": "b", @}]"#, "?=1B0B; ?=1B0B; b=1B0B"),
        (r#"[{"id": "a"}, {@}, true]"#, "a=1:2: error: record 1 holds no puzzle; ?=1B0B; ?=1:35: error: record 3..."),
        (r#"{"easy": [null, {@}], "hard": [{@}, null]}"#, "easy_002=1B0B; hard_001=1B0B"),
    ];
    for (text, expected) in cases {
        check("json", &text.replace('@', r#""grid": [[1, 0]]"#), expected);
    }
}

#[test]
fn metadata() {
    let text = r#"{"author": "A", "licence": "L", "name": "Pack", "puzzles": [
        {"name": "T", "difficulty": {"total": 3.5, "tier": "extreme"}, "level": 4, "grid": [[1]]}]}"#;
    assert_eq!(labels("json", text), "T|A||L|extreme");
    assert_eq!(labels("json", format!(r#"{{"Hard": ["{PROBLEM}"]}}"#)), "||||Hard");
    assert_eq!(labels("json", format!(r#"{{"quiz": "{PROBLEM}", "difficulty": 3}}"#)), "||||3");
}

#[test]
fn sudoku() {
    let numbers: Vec<_> = PROBLEM.bytes().map(|digit| digit - b'0').collect();
    let rows: Vec<_> = numbers.chunks(9).collect();
    let strings: Vec<_> = (0..9).map(|y| PROBLEM[9 * y..][..9].replace('0', ".")).collect();
    let with_nulls = format!("{rows:?}").replace('0', "null");
    for grid in
        [format!("{numbers:?}"), format!("{rows:?}"), format!("{strings:?}"), with_nulls, format!("{PROBLEM:?}")]
    {
        for key in ["problem", "puzzle", "grid"] {
            check("json", &format!(r#"{{"{key}": {grid}, "solution": "{{S}}"}}"#), "P+S");
        }
        check("json", &format!("[{grid}]"), "?=P");
    }
    check("json", r#"{"puzzles": [{"id": "a", "givens": "{P}", "solution": ""}]}"#, "a=P");
    check("json", r#"{"puzzles": [{"problem": "123"}]}"#, "?=1:26: error: the sudoku has 3 cells, not 81");
    let text = r#"{"puzzle": "12.4..7.912.4..7.912.4..7.912.4..7."}"#;
    check("json", text, "1:12: error: the sudoku has 35 cells, not 81");
    check("json", r#"[{"id": "a", "mask": "{P}", "solution": "{S}"}, {"id": "b", "mask": "{P}"}]"#, "a=P+S; b=P");
    check("json", r#"[{"solution": "{S}"}, {"problem": "{P}"}]"#, "?=1:2: error: the sudoku is only a solution...");
    check("json", r#"{"problem": 3.04e80}"#, "1:13: error: a spreadsheet has turned...");
    check("json", r#"[{"puzzle": "oops"}, {"puzzle": "{P}"}]"#, "?=1:13: error: cell 1 of the sudoku is `o`...");
    check("json", r#"{"problem": "{P}", "solution": "{P}"}"#, "1:110: error: the solution is blank...");
}

#[test]
fn faults() {
    check("json", "{\"grid\": [[1, 0],\n [1]]}", "2:2: error: row 2 has 1 cell, but the first row has 2");
    check("json", r#"{"grid": [[1, 0.5]]}"#, "1:15: error: expected a cell...");
    let error = "1:1: error: the puzzle is 2x1, but its width and...";
    check("json", r#"{"grid": [[1, 0]], "width": 1, "height": 2}"#, error);
    let error = "1:11: error: the picture has 3 cells, but 2x2 needs 4";
    check("json", r#"{"cells": [1, 0, 1], "width": 2, "height": 2}"#, error);
    let text = r#"{"grid": [[1, 0]], "rows": [[1]], "cols": [[], [1]]}"#;
    check("json", text, "1:44: error: the solution contradicts...");
    let error = "1:12: error: expected a number in the clue, not `null`";
    check("json", r#"{"rows": [[null], [1]], "cols": [[1]]}"#, error);
    check("json", r#"{"rows": [[1], [-1]], "cols": [[1]]}"#, "1:17: error: expected a number in the clue, not `-1`");
    check("json", "{\"grid\": [[1, 0]\n [0, 1]]}", "2:2: error: invalid JSON: expected `,` or `]`");
    check("json", r#"{"grid": [[1, 0"#, "1:16: error: the JSON is cut short...");
    let nested = |depth: usize| {
        summary("json", format!(r#"{}{{"grid": [[1]]}}{}"#, "[".repeat(depth - 3), "]".repeat(depth - 3)))
    };
    assert_eq!(nested(64), "?=1B");
    assert!(nested(65).contains("limit of 64 levels"));
    assert!(summary("json", "[".repeat(100_000)).contains("limit of 64 levels"));
}

#[test]
fn the_solution_is_preferred_to_the_players_grid() {
    for key in ["answer", "target", "solutionData", "solved_grid"] {
        check("json", &format!(r#"{{"grid": [[0, 0], [0, 0]], "{key}": [[1, 0], [1, 1]]}}"#), "1B0B|1C");
    }
    check("json", r#"{"grid": [[1, 0], [1, 1]], "target": [1, 0]}"#, "1B0B|1C");
    let text = r#"{"grid": [[0, 0], [0, 0]], "key": [[1, 0], [1, 1]]}"#;
    check("json", text, "1:35: error: the record has another grid at `key`...");
    check("json", r#"{"grid": "{S}", "clues": "{P}"}"#, "P+S");
    check("json", r#"{"board": "{S}", "start": "{P}"}"#, "P+S");
    check("json", r#"{"initialBoard": "{P}", "solvedBoard": "{S}"}"#, "P+S");
    check("json", r#"{"a": "{P}", "b": "{P}"}"#, "a=P; b=P");
    check("json", r#"{"givens": 30, "puzzle": "{P}"}"#, "P");
    check("json", r#"{"problem": 207, "puzzle": "{P}"}"#, "P");
}

#[test]
fn sizes_clues_and_colors_in_rarer_spellings() {
    for size in
        [r#""size": [3, 2]"#, r#""sizeX": 3, "sizeY": 2"#, r#""rowCount": 2, "columnCount": 3"#, r#""m_Width": 3"#]
    {
        check("json", &format!(r#"{{{size}, "m_Cells": [1, 0, 1, 0, 1, 0]}}"#), "1B0B1B|0B1B0B");
    }
    check("json", r#"{"rows": [[1]], "vertical": [[1], []]}"#, "1/1,");
    check("json", r##"{"palette": ["#fff", "#000"], "rows": [[1], [2]], "cols": [[2], [1]]}"##, "1,2/2,1");
    check("json", r##"{"palette": ["#fff", "#f00"], "rows": ["1"], "cols": [[1]]}"##, "1/1 #ff0000");
    check("json", r#"{"grid": [[255, 0], [0, 255]]}"#, "1:12: error: nothing gives the cell `255` a colour");
}

#[test]
fn cells_may_be_the_ids_of_the_palettes_colours() {
    let level = |cells| {
        format!(
            r#"{{"palette": [{{"id": "sun", "color": "red"}}, {{"id": "sea", "color": "blue"}}], "grid": {cells}}}"#
        )
    };
    assert_eq!(summary("json", level(r#"[["sun", null], ["sea", "sea"]]"#)), "1B0B|3C #ff0000 #0000ff");
    assert_eq!(summary("json", level(r#"[["sun", 0], ["sea", "sea"]]"#)), "1B0B|3C #ff0000 #0000ff");
    check("json", &level(r#"[["sun", null], ["sea", "sky"]]"#), "1:110: error: expected a cell...");
}

#[test]
fn a_listed_cell_keeps_its_colour_and_is_not_taken_for_filled_against_another_key() {
    let level = |a: &str, b: &str| {
        format!(r#"{{"w": 2, "h": 2, "tiles": [{{"x": 0, "y": 0, {a}}}, {{"x": 1, "y": 1, {b}}}]}}"#)
    };
    check("json", &level(r#""c": [255, 0, 0, 255]"#, r#""c": [0, 0, 255, 255]"#), "1B0B|0B3B #ff0000 #0000ff");
    check("json", &level(r#""id": 1"#, r#""id": 2"#), "1B0B|0B1B");
    check("json", &level(r#""lit": true"#, r#""lit": false"#), "1:1: error: found no puzzle...");
}
