//! Sudoku as lines, tables, nine-line grids and OpenSudoku XML.

use super::*;

/// The problem with `blank` for its blanks, `gap` between cells, and `end` after each row.
fn drawn(blank: &str, gap: &str, end: &str) -> String {
    let cells: Vec<_> = PROBLEM.chars().map(|cell| cell.to_string().replace('0', blank)).collect();
    cells.chunks(9).map(|row| row.join(gap) + end).collect()
}

#[test]
fn one_line() {
    let lines = [".", "_", "-", "*", "x"].map(|blank| drawn(blank, "", ""));
    let spaced =
        [drawn("0", " ", " "), drawn("0", ",", ","), drawn(".", "", "/"), drawn(".", "", "").replace("...", "…")];
    let quoted = ["\"{P}\"", "=\"{P}\"", "'{P}", "{P}.0", "# one\n\n {P} \n", "1\n{P}"].map(str::to_owned);
    for text in lines.iter().chain(&spaced).chain(&quoted) {
        check("txt", text, "P");
    }
    check("sdm", "{P}", "?=P");
    assert_eq!(summary("txt", ".".repeat(81)), "0".repeat(81));
}

#[test]
fn lists_and_tables() {
    check("txt", "{P}:1:{S}\n{P}:0", "?=P+S; ?=P");
    check("txt", "00012345e67 {P}  7.2\nfirst one\t{P}\t{S}", "00012345e67=P; first one=P+S");
    check("txt", "Easy,{P}\nEasy;{S};{P}", "?=P; ?=P+S");
    check("txt", "3,{P}\n3,{P}\n4,{P}", "?=P; ?=P; 4=P");
    check("txt", "quizzes,solutions\n{P},{S}", "?=P+S");
    check("txt", "Sudoku puzzles;;\n;;\n\"Solution\";ID;Puzzle\n{S};\"a;b\";{P};\n", "a;b=P+S");
    check("txt", "\tid\tpuzzle\tsolution\n0\t\t{P}\t\n\tb\t{P}\tN/A", "?=P; b=P");
    check("txt", "Puzzle,Grid,Solution\nfirst,{P},{S}", "?=P+S");
    check("txt", "Rätsel;Lösung\n{P};{S}", "?=P+S");
    check("txt", "#TYPE Sudoku\n\"id\",\"a\",\"b\"\n\"x\",\"{P}\",\"{S}\"", "x=P+S");
    check("txt", "id,notes,puzzle\na,\"two\n\nlines\",{P}\nb,5\" wide,{P}", "a=P; b=P");
    check("txt", "id puzzle\n-- ------\nx  {P}", "x=P");
    check("txt", "id,puzzle\na,{P}\nid,puzzle\nb,{P}", "a=P; b=P");
    check("txt", "id,puzzle\na,\nb,{P}", "a=2:1: error: record 1 holds no puzzle; b=P");
    check("txt", "{P}\noops\n{P}", "?=P; ?=2:1: error: the line has no sudoku of 81 cells; ?=P");
    assert_eq!(labels("txt", format!("abc {PROBLEM}  7.2")), "||||7.2");
    assert_eq!(labels("txt", format!("{PROBLEM}:125")), "||||");
    assert_eq!(labels("csv", format!("Name,Puzzle,Author,Difficulty\nT,{PROBLEM},A,Hard")), "T|A|||Hard");
}

#[test]
fn spreadsheet_damage_is_named() {
    let stripped = PROBLEM.trim_start_matches('0');
    for (text, cause) in [
        ("3.0E+80,1.2E+80".to_owned(), "turned the 81 digits into the number `3.0E+80`"),
        ("puzzle;id\n3,04E+80;a".to_owned(), "turned the 81 digits into the number `3,04E+80`"),
        (format!("{PROBLEM},1.23457E+80"), "the solution: a spreadsheet has turned"),
        (format!("{stripped},{SOLUTION}"), "dropped its leading zeros"),
        (format!("{}.0", &SOLUTION[..79]), "dropped its leading zeros"),
        (format!("{:0<81},{:0<81}", &SOLUTION[..15], &SOLUTION[..15]), "rounded"),
        (format!("{:0<81}", &SOLUTION[..15]), "rounded"),
    ] {
        let summary = summary("csv", &text);
        assert!(summary.contains(cause), "{text}: {summary}");
    }
}

#[test]
fn a_damaged_first_line_is_not_a_header() {
    let misspelt = PROBLEM.replacen('5', "q", 1);
    for (first, cause) in [(&SOLUTION[..35], "has 35 cells"), (&misspelt, "is `q`"), ("12345", "")] {
        let read = summary("sdm", format!("{first}\n{PROBLEM}"));
        assert!(read.starts_with("?=1:1: error") && read.contains(cause) && read.ends_with("; ?=P"), "{read}");
    }
}

#[test]
fn nine_lines() {
    let boxed = |blank, edge: &str| {
        let rows = drawn(blank, "", "\n");
        let rows =
            rows.lines().map(|row| format!("|{}|{}|{}|\n", &row[..3], &row[3..6], &row[6..])).collect::<Vec<_>>();
        rows.chunks(3).map(|band| format!("{edge}\n{}", band.concat())).collect::<String>() + edge
    };
    let spellings = [
        drawn("0", "", "\n"),
        drawn(".", " ", "\n\n"),
        drawn("_", ", ", ",\n"),
        drawn("-", "", "\n"),
        drawn("X", "", "\n"),
        drawn("", ";", "\n"),
        drawn("", "\t", "\n"),
        format!("9\n{}", drawn("0", " ", "\n")),
        format!("a,b,c,d,e,f,g,h,i\n{},,,,,,,,\n", drawn("0", ",", "\n")),
        format!("[Puzzle]\n{}[State]\n{}", drawn(".", "", "\n"), drawn("1", "", "\n")),
        boxed(".", "*-----------*"),
        boxed("0", ".---.---.---."),
        boxed("-", "+---+---+---+"),
        boxed(".", "├───┼───┼───┤").replace('|', "│"),
    ];
    check_each("txt", &spellings, "P");
    assert_eq!(labels("sdk", format!("#AKim\n#B2024\n#Lsimple\n#DFirst\n{}", spellings[0])), "First|Kim|||simple");
}

#[test]
fn several_grids() {
    let grid = drawn("0", "", "\n");
    let short = &grid[10..];
    let solved: String = (0..9).map(|y| format!("{}\n", &SOLUTION[9 * y..][..9])).collect();
    let lacking = "error: the sudoku has 8 rows, not 9";
    check("txt", &format!("{grid}{grid}"), "?=P; ?=P");
    check("txt", &format!("Grid 01\n{grid}Grid 123456789\n{grid}"), "Grid 01=P; Grid 123456789=P");
    check("txt", &format!("Puzzle:\n{grid}Solution:\n{solved}"), "P+S");
    check("txt", &format!("A\n{short}B\n{grid}"), &format!("A=2:1: {lacking}; B=P"));
    check("txt", &format!("{short}\n{grid}"), &format!("?=1:1: {lacking}; ?=P"));
    check("txt", &format!("{short}{grid}"), "1:1: error: the sudoku has 17 rows, which do not make grids of 9");
    check("txt", &format!("12q456789\n{short}{grid}"), "?=1:1: error: row 1: `q` is neither a digit nor a blank; ?=P");
    check("txt", &format!("3020600\n{short}"), "1:1: error: row 1: it has 7 cells, not 9: a spreadsheet may have...");
}

#[test]
fn opensudoku() {
    let games = "<game data='{P}'/><folder name='F'><game data='12'/><GAME DATA='{P}'/></folder>";
    let text = format!("<opensudoku><name>N</name><level>easy</level>{games}</opensudoku>");
    check("xml", &text, "?=P; ?=1:159: error: the sudoku has 2 cells, not 81; ?=P");
    assert_eq!(labels("opensudoku", text.replace("{P}", PROBLEM)), "N||||easy");
}

#[test]
fn a_name_in_a_table_may_start_with_a_hash() {
    check("csv", "name,puzzle\n#1 Easy,{P}\n# a note, no more\nB,{P}\n", "#1 Easy=P; B=P");
    check("csv", "name,puzzle\n#1,{P}\n", "#1=P");
    check("csv", "puzzle,solution\n#{P},{S}\n{P},{S}\n", "?=P+S");
}

#[test]
fn numbered_columns_and_spelled_out_keys() {
    let rows = drawn("0", ",", "\n");
    for header in ["0,1,2,3,4,5,6,7,8", "1,2,3,4,5,6,7,8,9"] {
        check("csv", &format!("{header}\n{rows}"), "P");
    }
    assert_eq!(labels("sdk", format!("#Difficulty: hard\n#Author: Bob\n#Date: 2024\n{rows}")), "|Bob|||hard");
    assert_eq!(labels("sdk", format!("#DMonday: 1\n#Abob\n#L easy\n{rows}")), "Monday: 1|bob|||easy");
}
