//! Pictures and names in the fields of a table, as spreadsheets write them.

use super::*;

const HOUSE: &str = "0B1B0B|1D|1B0B1B";

#[test]
fn a_quoted_picture_may_have_a_line_for_each_row() {
    check("csv", "name,grid\nHouse,\".#.\n###\n#.#\"\nCup,\"#.#\n###\"\n", &format!("House={HOUSE}; Cup=1B0B1B|1D"));
    check("csv", "grid,name\n\"#.#\n###\",Cup\n", "Cup=1B0B1B|1D");
    let tall = format!("name,grid\nBar,\"{}\"\n", ["10"; 40].join("\n"));
    check("csv", &tall, &format!("Bar={}", ["1B0B"; 40].join("|")));
}

#[test]
fn two_stray_quotes_swallow_no_record() {
    let document = document("csv", format!("name,puzzle\n\"a,{PROBLEM}\nb,{PROBLEM}\n\"c,{PROBLEM}\n")).unwrap();
    assert_eq!(document.entries.len(), 3);
}

#[test]
fn a_record_may_start_with_a_hash() {
    check("csv", "grid,name\n.#/##,Cat\n##/.#,Dog\n# a note, no more\n", "Cat=0B1B|1C; Dog=1C|0B1B");
    check("csv", "grid,name\n##/.#,Dog\n", "Dog=1C|0B1B");
    check("csv", "name,grid\n#1 Big Cat,XX./XXX\n#Dog,X.X/XXX\n", "#1 Big Cat=1C0B|1D; #Dog=1B0B1B|1D");
    check("csv", "cells,width,name\n.#.####.#,3,A\n#..######,3,B\n", &format!("A={HOUSE}; B=1B0C|1D|1D"));
    for comment in ["#Easy levels,", "#TODO: more, and harder", "#name,grid", "# ----,", "//B,##/.#"] {
        check("csv", &format!("name,grid\n{comment}\nA,.#./###/#.#\n"), &format!("A={HOUSE}"));
    }
    check("csv", "name,grid\nCat,.X/XX\n#2,XX/.X\n", "Cat=0B1B|1C; #2=1C|0B1B");
    check("csv", "id,width,height,cells\n#1,3,2,101111\n2,3,3,010111101\n", &format!("#1=1B0B1B|1D; 2={HOUSE}"));
}

#[test]
fn a_header_may_start_with_a_hash() {
    let text = format!("#,Name,Puzzle,Rating\n1,First,{PROBLEM},3\n");
    assert_eq!(labels("csv", text), "First||||3");
    check("csv", "#,Puzzle\n101,{P}\n205,{P}\n", "101=P; 205=P");
    for comment in ["#\tname\tgrid", "#\tWorld one"] {
        check("txt", &format!("{comment}\nA,.#./###/#.#\n"), &format!("A={HOUSE}"));
    }
    check("tsv", "#\tname\tgrid\nA\t.#./###/#.#\n", &format!("A={HOUSE}"));
    check("txt", "id: name: grid\n1: A: .#./###/#.#\n", &format!("1={HOUSE}"));
}

#[test]
fn spaces_at_the_ends_of_a_picture_are_cells() {
    let tables = [
        "name,grid\nA, # /###/# #\n",
        "name,grid\nA,\" # /###/# #\"\n",
        "name, grid\nA,  # /###/# #\n",
        "name,grid\nA,\" # \n###\n# #\"\n",
    ];
    check_each("csv", &tables, &format!("A={HOUSE}"));
    check("csv", "name,grid\nA, 1 /111/1 1\n", &format!("A={HOUSE}"));
    check("csv", "name,grid\nA,\"###\n # \n   \"\n", "A=1D|0B1B0B|0D");
    let padded = ["name,grid\nA, # #/###/# #\n", "name , grid      , by\nA    , # #/###/# #   , Bob\n"];
    check_each("csv", &padded, "A=1B0B1B|1D|1B0B1B");
    check("xml", "<level><grid> # #/###/# # </grid></level>", "1B0B1B|1D|1B0B1B");
    check("ini", "name = A\ngrid = \" # /###/# #\"\n", HOUSE);
    check("xml", "<level><row>##  </row><row>    </row><row>  ##</row></level>", "1C0C|0E|0C1C");
}

#[test]
fn a_title_is_no_header() {
    check("non", "title \"Goal\"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n", "1/1");
    for title in ["Puzzle Name", "title: Goal", "Level Solution"] {
        check("txt", &format!("{title}\n.#.\n###\n#.#\n"), HOUSE);
    }
}

#[test]
fn an_empty_name_is_none_of_the_games_fields() {
    let document = document("csv", "name,grid\n,XX./.XX/XXX\nA,.XX/X.X/XXX\n").unwrap();
    assert!(document.entries[0].puzzle.as_ref().unwrap().metadata.fields.is_empty());
}

#[test]
fn no_field_of_a_sudoku_line_is_lost_in_silence() {
    let other = PROBLEM.replace('5', "x").replace('8', "5").replace('x', "8");
    let error = "1:83: error: this grid does not have the givens of the line's puzzle";
    check("txt", &format!("{{P}} {other}\n"), error);
    check("txt", &format!("{{P}} {{S}} {other}\n"), &error.replace("83", "165"));
    check("txt", &format!("{{P}} 3{}\n", &PROBLEM[1..]), "P");
    check("txt", &format!("{{P}} {{S}} # was {other}\n"), "P+S");
    let entry = document("csv", format!("1,First,{PROBLEM}\n")).unwrap().entries.remove(0);
    assert_eq!(entry.account.unwrap().unread, ["field 2"]);
}
