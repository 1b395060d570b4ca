//! A level is never lost in silence, wherever in a document it lies.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{PROBLEM, SOLUTION, check, check_declared, document, spell};
use crate::base::{Diagnostic, Result};
use crate::format::{Document, Entry};

/// Keys that mean something to the reader, and some that do not.
const KEYS: &[&str] = &[
    "levels", "easy", "data", "puzzle", "map", "grid", "solution", "rows", "name", "id", "meta", "settings", "player",
    "progress", "palette", "width", "flag", "boot", "gird", "level2",
];

/// Levels in several spellings, each with how it reads. None is a part or a state of an [`other_level`].
fn dropped_level() -> impl Strategy<Value = (Value, String)> {
    let (picture, clues) = ("1C0D|0B1B0C1B|1F|0C1B0C", "2,1 1,5,1/1 1,3,2,1,2");
    let rows = json!([[1, 1, 0, 0, 0], [0, 1, 0, 0, 1], [1, 1, 1, 1, 1], [0, 0, 1, 0, 0]]);
    prop::sample::select(vec![
        (rows.clone(), picture.to_owned()),
        (json!(["##...", ".#..#", "#####", "..#.."]), picture.to_owned()),
        (json!({"name": "dropped", "grid": rows}), picture.to_owned()),
        (json!({"width": 5, "height": 4, "tiles": "11000010011111100100"}), picture.to_owned()),
        (json!({"rows": [[2], [1, 1], [5], [1]], "cols": [[1, 1], [3], [2], [1], [2]]}), clues.to_owned()),
        (json!(PROBLEM), PROBLEM.to_owned()),
        (json!({"problem": PROBLEM, "solution": SOLUTION}), PROBLEM.to_owned()),
    ])
}

fn other_level() -> impl Strategy<Value = Value> {
    const SUDOKU: &str = "310060804602050000040100250000007030580001000003004000004005300230080000006000020";
    prop::sample::select(vec![
        json!([[1, 0, 1, 0], [1, 1, 1, 1], [0, 1, 0, 0], [0, 1, 0, 0]]),
        json!({"title": "Fork", "picture": ["#.#.", "####", ".#.."]}),
        json!({"rowHints": [[1, 1], [4], [1]], "colHints": [[2], [2], [2], [1]]}),
        json!({"id": 7, "givens": SUDOKU}),
    ])
}

fn any_document() -> impl Strategy<Value = Value> {
    let noise = prop::sample::select(vec![json!(3), json!("a word"), json!(true), json!([]), json!([640, 480])]);
    prop_oneof![noise, other_level()].prop_recursive(3, 16, 4, |inner| {
        let members = prop::collection::vec((prop::sample::select(KEYS), inner.clone()), 0..4);
        let map = members.prop_map(|members| members.into_iter().collect::<Value>());
        prop_oneof![map, prop::collection::vec(inner, 0..4).prop_map(Value::from)]
    })
}

/// The pointers to all maps and lists, but for those that are a row or a list of rows.
fn containers(value: &Value, pointer: &str, found: &mut Vec<String>) {
    let children: Vec<_> = match value {
        Value::Object(map) => map.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => return,
    };
    found.push(pointer.to_owned());
    for (step, child) in children {
        containers(child, &format!("{pointer}/{step}"), found);
    }
}

/// The lines, from 1, of each map or list around the value on `line` of an indented text, from the inside out.
fn containers_around(text: &str, mut line: usize) -> Vec<RangeInclusive<usize>> {
    let indents: Vec<_> = text.lines().map(|line| line.len() - line.trim_start().len()).collect();
    let mut containers = Vec::new();
    while line > 1 {
        let is_outside = |other: &usize| indents[other - 1] < indents[line - 1];
        let (start, end) = ((1..line).rfind(is_outside).unwrap(), (line + 1..).find(is_outside).unwrap());
        containers.push(start..=end);
        line = start;
    }
    containers
}

/// Whether a message is about the value on `line`, or about a part of the file that has it.
fn is_spoken_of(outcome: &Result<Document>, text: &str, line: usize) -> bool {
    let containers = containers_around(text, line);
    let starts_around = |at: usize| at == line || at > 1 && containers.iter().any(|lines| *lines.start() == at);
    // Put into another level, it may spoil a part of that one.
    let is_near = |error: &Diagnostic| error.line().is_some_and(|at| starts_around(at) || containers[0].contains(&at));
    let document = match outcome {
        Ok(document) => document,
        // The one level of the file is refused, with all that is in it.
        Err(error) => return !error.message().contains("found no puzzle"),
    };
    let is_refused =
        |entry: &Entry| entry.puzzle.as_ref().is_err_and(|error| is_near(error) || starts_around(entry.position.line));
    document.entries.iter().any(is_refused) || document.warnings.iter().filter_map(Diagnostic::line).any(starts_around)
}

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]

    #[test]
    fn a_level_in_any_place_is_found_or_spoken_of(
        around in any_document(),
        (level, spelling) in dropped_level(),
        place: prop::sample::Index,
        key in prop::sample::select(KEYS),
        (extension, before) in prop::sample::select(&[("json", ""), ("yaml", ""), ("js", "export default ")][..]),
    ) {
        const HOLE: &str = "\"hole\"";
        let mut around = if around.is_object() || around.is_array() { around } else { json!([around]) };
        let mut pointers = Vec::new();
        containers(&around, "", &mut pointers);
        match around.pointer_mut(&pointers[place.index(pointers.len())]).unwrap() {
            Value::Array(items) => items.insert(place.index(items.len() + 1), json!("hole")),
            map => map[key] = json!("hole"),
        }
        // Each line of the text is one value, so that a message's line says what it is about.
        let text = format!("{before}{around:#}");
        let line = text[..text.find(HOLE).unwrap()].lines().count();
        let text = text.replace(HOLE, &level.to_string());

        let outcome = document(extension, &text);
        let puzzles = outcome.iter().flat_map(|document| &document.entries).flat_map(|entry| &entry.puzzle);
        let is_found = puzzles.map(spell).any(|puzzle| puzzle.starts_with(&spelling));
        prop_assert!(is_found || is_spoken_of(&outcome, &text, line), "line {line} of {extension}: {text}");
    }
}

#[test]
fn joined_files_give_each_level_or_an_error() {
    let rows: String = PROBLEM.as_bytes().chunks(9).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect();
    for (extension, text) in [
        ("non", "title Boot\nwidth 2\nheight 2\nrows\n1\n2\ncolumns\n2\n1\n"),
        ("non", "width 2\nheight 2\ngoal \"1011\"\n"),
        ("g", ": rows\n1\n2\n: columns\n2\n1\n"),
        ("g", "Boot\n: rows\n1\n2\n: columns\n2\n1\n: end\nDrawn in 1999\n"),
        ("nin", "2 2\n1\n2\n2\n1\n"),
        ("mk", "2 2\n1\n2\n#\n2\n1\n"),
        ("txt", "rows\n1 1\n4\n1\ncolumns\n2\n2\n2\n1\n"),
        ("txt", "R 1 1\nR 4\nR 1\nC 2\nC 2\nC 2\nC 1\n"),
        ("txt", "2x2:2/1/1/2\n"),
        ("txt", "Fork\n#.#.\n####\n.#..\n"),
        ("rle", "1B0B|1C\n"),
        ("sdk", &rows),
        ("pbm", "P1\n2 2\n1 0\n1 1\n"),
        ("pgm", "P2\n2 2\n255\n0 255\n0 0\n"),
        ("json", "{\"grid\": [[1, 0], [1, 1]]}\n"),
        ("yaml", "name: Fork\ngrid: [[1, 0, 1, 0], [1, 1, 1, 1], [0, 1, 0, 0]]\n"),
        ("yaml", "id: 7\nsolution: [[1, 0], [1, 1]]\n"),
        ("yaml", &format!("id: 7\nproblem: '{PROBLEM}'\nsolution: '{SOLUTION}'\n")),
        ("yaml", "id: 7\nrows: [[1, 1], [4], [1]]\ncolumns: [[2], [2], [2], [1]]\n"),
        ("yaml", "levels:\n- grid: [[1, 0], [1, 1]]\n"),
        ("toml", "grid = [[1, 0], [1, 1]]\n"),
        ("ini", "name = Fork\nprogress = 1B0B|1C\n"),
        ("xml", "<puzzle><solution><image>|X.||XX|</image></solution></puzzle>\n"),
    ] {
        assert_eq!(document(extension, text).map(|it| it.entries.len()), Ok(1), "{text}");
        let joined = document(extension, text.repeat(2)).map(|it| it.entries);
        assert!(!matches!(joined.as_deref(), Ok([Entry { puzzle: Ok(_), .. }])), "{text}");
    }
}

#[test]
fn a_level_in_xml_is_found_at_any_depth() {
    let puzzle = "<puzzle><solution><image>|X.||XX|</image></solution></puzzle>";
    let games = r#"<opensudoku><game data="{P}"/><games><game data="{P}"/></games></opensudoku>"#;
    check("xml", &format!("<puzzleset>{puzzle}<more>{puzzle}</more></puzzleset>"), "?=1B0B|1C; ?=1B0B|1C");
    check("xml", games, "?=P; ?=P");
}

#[test]
fn no_value_is_chosen_from_two_or_forced_into_range() {
    let clues = r#"<clues type="rows"><line><count>1</count></line><line><count>1</count></line></clues>"#;
    let clues = format!("{clues}{}", clues.replace("rows", "columns"));
    let images = "<solution><image>|X.||.X|</image></solution><solution><image>|.X||X.|</image></solution>";
    let solutions = images.replace("<solution>", r#"<solution type="solution">"#);
    check("xml", &format!("<puzzle>{images}</puzzle>"), "1:53: error: the puzzle has a second `solution`...");
    check("xml", &format!("<puzzle>{clues}{solutions}</puzzle>"), "1,1/1,1");
    check("xml", &format!("<puzzle>{clues}{clues}</puzzle>"), "1:182: error: the puzzle has a second `clues`...");
    let goal = "width 2\nheight 2\ngoal 1?11\n";
    check("non", goal, "3:1: error: the goal has the unknown cell `?`");
    check("non", &format!("{goal}rows\n2\n2\ncolumns\n2\n2"), "1C|1C");
    check("non", "width 1\nheight 1\ngoal 1\nbackground paper", "4:12: error: ...");
    check_declared("symbols.'?' = 'empty'", "non", goal, "1B0B|1C");
    check("json", r#"{"palette": [[300, 0, 0]], "grid": [[0, null], [0, 0]]}"#, "1:14: error: expected a colour...");
    let text = r#"{"palette": [{"r": 1.5, "g": 0, "b": 0}], "grid": [[0, null], [0, 0]]}"#;
    check("json", text, "1:14: error: expected a...");
    check("json", r#"{"palette": [[255, 0, 0, 1]], "grid": [[0, null], [0, 0]]}"#, "1B0B|1C #ff0000");
    let text = r#"{"width": 2, "height": 2, "cells": [{"x": 1, "y": 0, "on": true}, {"x": 1, "y": 0, "on": false}]}"#;
    check("json", text, "1:36: error: the cell at x=1, y=0 is listed twice, with different values");
    check("pbm", "P1\n2 2\n10\n11\n01\n", "error: the image is damaged: it has more pixels than its header says");
    check("pbm", "P1\n2 2\n10\n11\n# the end\n", "1B0B|1C");
}
