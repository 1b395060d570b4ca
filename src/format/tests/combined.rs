//! A file may have any of the quirks that keys declare, and so any keys must work together.

use serde_json::{Value, json};

use super::{FORK, declared};
use crate::format::EntryReveal;
use crate::puzzle::Body;

const QUIRKS: [&str; 13] = [
    "records", "key", "id", "symbols", "columns", "flat", "cells", "bits", "string", "start", "reveal", "skip", "kind",
];

/// The cells of a row cannot be both bits and something else.
fn contradict(quirks: &[&str]) -> bool {
    quirks.contains(&"bits") && ["symbols", "flat", "cells"].iter().any(|other| quirks.contains(other))
}

/// The keys of a table, and a file with two levels that needs them.
fn write(quirks: &[&str]) -> (String, String) {
    let (has, mut keys) = (|quirk| quirks.contains(&quirk), Vec::new());
    let (rows, columns) = (["1010", "1111", "0100"], ["110", "011", "110", "010"]);
    let lines = if has("columns") { &columns[..] } else { &rows[..] };
    let cell = |digit: char| {
        let value =
            if has("symbols") { json!(if digit == '1' { "B" } else { "W" }) } else { json!(digit as u8 - b'0') };
        if has("cells") { json!({ "ink": value, "hue": 7 }) } else { value }
    };
    let mut picture: Value = match (has("bits"), has("flat")) {
        (true, _) => lines.iter().map(|line| u8::from_str_radix(line, 2).unwrap()).collect(),
        (_, true) => lines.concat().chars().map(cell).collect(),
        _ => lines.iter().map(|line| line.chars().map(cell).collect::<Value>()).collect(),
    };
    if has("string") {
        picture = picture.to_string().into();
    }
    let key = if has("key") { "zed" } else { "grid" };
    let level = |name: &str| {
        let mut level = json!({ if has("id") { "tag" } else { "id" }: name, key: picture });
        if has("flat") || has("bits") {
            (level["across"], level["down"]) = (json!(4), json!(3));
        }
        if has("start") {
            level["shown"] = if has("columns") { json!([[1, 0], [0, 1]]) } else { json!([[0, 1], [1, 0]]) };
        }
        if has("reveal") {
            level["art"] = json!([["red", "red", "red"], ["blue", "blue", "blue"], ["red", "blue", "red"]]);
        }
        level
    };
    let levels = json!([level("a"), level("b")]);
    let file = if has("records") { json!({ "demo": level("c"), "all": levels }) } else { levels };
    let path = [key, if has("flat") { ".*.ink" } else { ".*.*.ink" }];
    for (is_needed, line) in [
        (has("records"), "records = 'all.*'".to_owned()),
        (has("key") || has("cells"), format!("fields.picture = '{}'", path[..1 + usize::from(has("cells"))].concat())),
        (has("id"), "fields.id = 'tag'".into()),
        (has("symbols"), "symbols = { W = 'empty', B = 'filled' }".into()),
        (has("columns"), "order = 'columns-first'".into()),
        (has("flat") || has("bits"), "fields.width = 'across'\nfields.height = 'down'".into()),
        (has("bits"), "bits = 'high-first'".into()),
        (has("start"), "fields.start = 'shown'".into()),
        (has("reveal"), "fields.reveal = 'art'".into()),
        (has("skip"), "skip-lines = 1".into()),
        (has("kind"), "kind = 'nonogram'\nfrom = 'json'".into()),
    ] {
        keys.extend(is_needed.then_some(line));
    }
    (keys.join("\n"), format!("{}{file}", if has("skip") { "My levels\n" } else { "" }))
}

/// Each level as its id, its picture, its start and the width of its reveal.
fn read(keys: &str, text: &str) -> Vec<String> {
    let entries = declared(keys, "json", text).map(|document| document.entries);
    let spell = |entry: &crate::format::Entry| match entry.puzzle.as_ref().map(|puzzle| &puzzle.body) {
        Ok(Body::Nonogram(puzzle)) => {
            let [picture, start] = [puzzle.picture(), puzzle.start()].map(|it| it.map(ToString::to_string));
            let has_reveal = matches!(entry.reveal.as_deref(), Some(EntryReveal::Pixels(it)) if it.width() == 3);
            format!("{:?} {picture:?} {start:?} {has_reveal}", entry.id)
        }
        other => format!("{other:?}"),
    };
    entries.map_or_else(|error| vec![error.to_string()], |entries| entries.iter().map(spell).collect())
}

#[test]
fn any_three_keys_work_together() {
    let sets = (0..1u32 << QUIRKS.len()).filter(|set| set.count_ones() <= 3);
    let sets = sets.map(|set| (0..QUIRKS.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| QUIRKS[bit]).collect());
    let mut faults = Vec::new();
    for quirks in sets.filter(|quirks: &Vec<_>| !contradict(quirks)) {
        let (keys, text) = write(&quirks);
        let start = quirks.contains(&"start").then_some("0B2B0C|1B0D|0E");
        let level = |id| format!("{:?} {:?} {start:?} {}", Some(id), Some(FORK), quirks.contains(&"reveal"));
        let read = read(&keys, &text);
        faults.extend((read != ["a", "b"].map(level)).then(|| format!("{quirks:?}: {}", read[0])));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
