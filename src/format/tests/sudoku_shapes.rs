//! Sudoku of other sizes, variants, and rules that are not known.

use super::*;
use crate::puzzle::symbol;

/// A 16x16 or a 12x12 with every third cell blank, in which `spell` writes the digits from 1 and the blank 0.
fn large((width, height): (usize, usize), spell: impl Fn(usize) -> String) -> Vec<Vec<String>> {
    let side = width * height;
    let digit =
        |x: usize, y: usize| if (x + 2 * y) % 3 == 1 { 0 } else { (width * (y % height) + y / height + x) % side + 1 };
    (0..side).map(|y| (0..side).map(|x| spell(digit(x, y))).collect()).collect()
}

#[test]
fn digits_past_nine_are_read_in_every_usual_spelling() {
    let spellings: [fn(usize) -> String; 6] = [
        |digit| symbol(digit as u8).into(),
        |digit| if digit == 0 { ".".into() } else { symbol(digit as u8).to_ascii_lowercase().into() },
        |digit| if digit == 0 { ".".into() } else { format!("{:X}", digit - 1) },
        |digit| if digit == 0 { ".".into() } else { char::from(b'@' + digit as u8).into() },
        |digit| digit.to_string(),
        |digit| if digit == 0 { "-".into() } else { format!("{digit:02}") },
    ];
    for size in [(4, 4), (4, 3)] {
        let expected = format!("{} box={}x{}", large(size, spellings[0]).concat().concat(), size.0, size.1);
        for (index, spelling) in spellings.into_iter().enumerate() {
            let rows = large(size, spelling);
            let gap = if index < 4 { "" } else { " " };
            let (line, lines) = (rows.concat().join(gap), rows.iter().map(|row| row.join(gap)).collect::<Vec<_>>());
            let table: Vec<_> = rows.iter().map(|row| row.join(",")).collect();
            let texts = [
                line.clone(),
                lines.join("\n"),
                table.join("\n"),
                format!(r#"{{"problem": "{line}"}}"#),
                format!(r#"{{"puzzle": "{line}"}}"#),
                format!(r#"{{"grid": {rows:?}}}"#),
                format!(r#"{{"givens": {:?}}}"#, rows.concat()),
                format!(r#"{{"board": {lines:?}}}"#),
            ];
            check_each("txt", &texts, &expected);
        }
    }
}

#[test]
fn records_state_their_houses() {
    check("json", r#"{"problem": "{F}"}"#, "{F} box=2x2");
    check("json", r#"{"box": "2x3", "problem": "{T}"}"#, "{T} box=2x3");
    check("json", r#"{"box": [2, 3], "puzzle": "{T}"}"#, "{T} box=2x3");
    check("json", r#"{"boxWidth": 2, "boxHeight": 3, "puzzle": "{T}"}"#, "{T} box=2x3");
    check("json", r#"{"problem": "{T}", "solution": "{U}"}"#, "{T}+{U} box=2x3");
    check("json", r#"{"variant": "diagonal", "puzzle": "{P}"}"#, "P box=3x3 variant=diagonal");
    check("json", r#"{"type": "Sudoku X", "puzzle": "{P}"}"#, "P box=3x3 variant=diagonal");
    check("json", r#"{"variant": "X-Sudoku 9x9", "puzzle": "{P}"}"#, "P box=3x3 variant=diagonal");
    check("json", r#"{"variant": "Default9x9", "mode": "Expert X", "puzzle": "{P}"}"#, "P");
    check("json", r#"{"isDiagonal": true, "puzzle": "{P}"}"#, "P box=3x3 variant=diagonal");
    check("json", r#"{"rules": ["classic", "diagonal"], "puzzle": "{P}"}"#, "P box=3x3 variant=diagonal");
    check("json", r#"{"variant": "jigsaw", "regions": "{R}", "problem": "{J}"}"#, "{J} variant=jigsaw regions={R}");
    check("json", r#"{"regions": "{R}", "grid": "{J}"}"#, "{J} variant=jigsaw regions={R}");
    check("json", r#"{"regions": "{R}", "puzzles": ["{J}"]}"#, "?={J} variant=jigsaw regions={R}");
    check("json", r#"{"regions": "aabbaabbccddccdd", "problem": "{F}"}"#, "{F} box=2x2");
    let text = r#"{"variant": "diagonal", "puzzles": [{"problem": "{P}"}, {"variant": "classic", "problem": "{P}"}]}"#;
    check("json", text, "?=P box=3x3 variant=diagonal; ?=P");
    let expected = "classic_001=P; diagonal_001=P box=3x3 variant=diagonal";
    check("json", r#"{"classic": ["{P}"], "diagonal": ["{P}"]}"#, expected);
    let text = r#"{"type": "9x9", "box": 7, "region": "EU", "showArrows": true, "cages": [], "problem": "{P}"}"#;
    check("json", text, "P");
}

#[test]
fn regions_are_read_in_every_usual_spelling() {
    for regions in [
        r#""aaab cabb ccdb cddd""#,
        "[0,0,0,1, 2,0,1,1, 2,2,3,1, 2,3,3,3]",
        "[[0,0,0,1], [2,0,1,1], [2,2,3,1], [2,3,3,3]]",
        r#"["AAAB", "CABB", "CCDB", "CDDD"]"#,
        "[[0,1,2,5], [3,6,7,11], [4,8,9,12], [10,13,14,15]]",
        "[[[0,0],[0,1],[0,2],[1,1]], [[0,3],[1,2],[1,3],[2,3]], [[1,0],[2,0],[2,1],[3,0]], [[2,2],[3,1],[3,2],[3,3]]]",
    ] {
        let text = format!(r#"{{"problem": "{FOUR}", "regions": {regions}}}"#);
        assert_eq!(summary("json", &text), format!("{FOUR} variant=jigsaw regions=1112312233423444"), "{text}");
        assert_eq!(warnings("json", &text), [""; 0], "{text}");
    }
}

#[test]
fn lines_and_grids_state_their_houses() {
    check("txt", "{F}", "{F} box=2x2");
    check("txt", "a {T} 2x3\nb {P} diagonal hard", "a={T} box=2x3; b=P box=3x3 variant=diagonal");
    check("txt", "{J}|{R}\n{P}||X", "?={J} variant=jigsaw regions={R}; ?=P box=3x3 variant=diagonal");
    let text = "id,variant,regions,puzzle\na,jigsaw,{R},{J}\nb,,,{F}";
    check("txt", text, "a={J} variant=jigsaw regions={R}; b={F} box=2x2");
    check("txt", ":0000:x:{P}:::", "0000=P");
    check("txt", "0 0 0 3\n3 0 0 2\n0 0 2 1\n2 1 0 4", "{F} box=2x2");
    check("txt", ",,,3\n3,,,2\n,,2,1\n2,1,,4", "{F} box=2x2");
    check("txt", "..|.1|46\n4.|.2|5.\n15|6.|2.\n--+--+--\n..|.3|64\n..|26|1.\n61|..|..", "{T} box=2x3");
    check("txt", "#Variant: diagonal\n...3\n3..2\n..21\n21.4", "{F} box=2x2 variant=diagonal");
    check_declared("variant = 'diagonal'\nbox = '2x3'", "sdm", "{T}", "?={T} box=2x3 variant=diagonal");
    let keys = "order = 'columns-first'";
    check_declared(keys, "json", r#"{"box": "2x3", "problem": "{T}"}"#, "041006005001006020120360452610600400 box=3x2");
}

#[test]
fn a_grid_that_reads_as_a_nonogram_stays_one() {
    const ROWS: &str = "[[0,0,0,3],[3,0,0,2],[0,0,2,1],[2,1,0,4]]";
    const PALETTE: &str = r##"["#fff", "#f00", "#0f0", "#00f", "#ff0"]"##;
    let kind = |extension, text: &str| first_puzzle(document(extension, text)).map(|it| it.body.kind().name());
    assert_eq!(kind("json", &format!(r#"{{"grid": {ROWS}}}"#)), Ok("sudoku"));
    assert_eq!(kind("json", &format!(r#"{{"palette": {PALETTE}, "grid": {ROWS}}}"#)), Ok("nonogram"));
    assert_eq!(kind("json", &format!(r#"{{"palette": {PALETTE}, "levels": [{{"grid": {ROWS}}}]}}"#)), Ok("nonogram"));
    assert_eq!(kind("txt", "#ffffff #ff0000 #00ff00 #0000ff #ffff00\n0003\n3002\n0021\n2104"), Ok("nonogram"));
    assert_eq!(kind("txt", "1000\n0010\n0100\n0001"), Ok("nonogram"));
    // A picture has runs of one colour, which no sudoku has.
    assert_ne!(kind("txt", "1123\n1123\n0440\n0440"), Ok("sudoku"));
}

#[test]
fn bad_houses_are_errors_with_their_place() {
    check("json", r#"{"box": "3x3", "problem": "{T}"}"#, "1:9: error: boxes of 3x3 do not tile a 6x6 sudoku");
    check("json", r#"{"box": "3x2", "problem": "{P}"}"#, "1:9: error: boxes of 3x2 do not tile a 9x9 sudoku");
    check("json", r#"{"box": "6x1", "problem": "{T}"}"#, "1:9: error: a box of 6x1 is too thin...");
    let error = "1:13: error: `5` at row 3, column 4 is above 4, the side of the sudoku";
    check("json", r#"{"problem": "0003300200252104"}"#, error);
    check("json", r#"{"variant": "jigsaw", "problem": "{J}"}"#, "1:13: error: a jigsaw sudoku needs its regions");
    check("json", r#"{"regions": "{R}", "problem": "{F}"}"#, "1:13: error: the regions have 36 cells, not 16");
    let error = "1:22: error: region `3`, which starts at row 3, column 1, has 3 cells, not 4";
    check("json", r#"{"regions": "1122112233443444", "problem": "{F}"}"#, error);
    let error = "1:21: error: region `1` is not connected: row 2, column 4 is cut off from row 1, column 1";
    check("json", r#"{"regions": "1112222133443344", "problem": "{F}"}"#, error);
    let error = "1:36: error: thumbgen does not know sudoku that are both diagonal and jigsaw";
    check("json", r#"{"variant": "diagonal", "regions": "{R}", "problem": "{J}"}"#, error);
    let text = r#"{"variant": "diagonal", "problem": "{P}", "solution": "{S}"}"#;
    check("json", text, "1:133: error: the solution is wrong...");
    let error = "1:45: error: the solution has 81 cells, but the puzzle has 16";
    check("json", r#"{"problem": "{F}", "solution": "{S}"}"#, error);
    check("txt", "...3\n3..2\n..25\n21.4", "1:1: error: `5` at row 3, column 4 is above 4, the side of the sudoku");
    check("sdk", "...3\n3..2\n..2\n21.4", "3:1: error: row 3: it has 3 cells, not 4");
    let short = &large((4, 4), |digit| symbol(digit as u8).into()).concat().concat()[1..];
    check("sdm", short, "?=1:1: error: the sudoku has 255 cells, not 256");
}

#[test]
fn an_unknown_rule_is_an_error_that_names_it() {
    let prose = r#"{"problem": "{P}", "rules": "Normal rules apply. Digits on an arrow sum to its circle."}"#;
    let cases = [
        ("json", r#"{"problem": "{P}", "cages": [{"sum": 3, "cells": [0, 1]}]}"#, "killer cages"),
        ("json", r#"{"problem": "{P}", "type": "Killer9x9"}"#, "killer cages"),
        ("json", r#"{"type": "killer", "puzzles": ["{P}"]}"#, "killer cages"),
        ("json", r#"{"problem": "{P}", "thermometers": [[0, 1, 2]]}"#, "thermometers"),
        ("json", r#"{"problem": "{P}", "constraints": {"antiKnight": true}}"#, "the anti-knight rule"),
        ("json", prose, "arrows"),
        ("json", r#"{"problem": "{P}", "variant": "asterisk"}"#, "the variant `asterisk`"),
        ("json", r#"{"problem": "{P}", "variant": "anti-diagonal"}"#, "the variant `anti-diagonal`"),
        ("json", r#"{"problem": "{P}", "variant": "diagonal + parity"}"#, "the variant `diagonal + parity`"),
        ("json", r#"{"problem": "{P}", "variant": "classic, cloned"}"#, "the variant `classic, cloned`"),
        ("json", r#"{"problem": "{P}", "variant": "diagonal jigsaw"}"#, "the variant `diagonal jigsaw`"),
        ("json", r#"{"problem": "{P}", "variant": 3}"#, "the variant `3`"),
        ("json", r#"{"problem": "{P}", "variants": ["diagonal", "clone"]}"#, "the variant `clone`"),
        ("json", r#"{"problem": "{P}", "type": "odd-even"}"#, "odd and even cells"),
        ("json", r#"{"problem": "{P}", "xv": [{"cells": ["R1C1", "R1C2"]}]}"#, "XV sums"),
        ("json", r#"{"problem": "{P}", "diagonal+": true}"#, "the single diagonal `diagonal+`"),
        ("txt", "{P}||H", "the extra regions `H`"),
        ("txt", "{P} windoku", "the extra boxes of Windoku"),
        ("csv", "puzzle,cages\n{P},3:0-1", "killer cages"),
        ("xml", r#"<opensudoku><game data="{P}" variant="killer"/></opensudoku>"#, "killer cages"),
    ];
    for (extension, text, rule) in cases {
        let text = text.replace("{P}", PROBLEM);
        let found = summary(extension, &text);
        assert!(found.contains(&format!("error: thumbgen does not know {rule}, so")), "{text}: {found}");
        assert!(summarise(declared("variant = 'classic'", extension, &text)).ends_with('P'), "{text}");
    }
}
