//! A lean manifest says each thing once. A puzzle's record leaves out what is empty, and what `defaults` says.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::PuzzleRecord;

pub type Members = Map<String, Value>;

/// The `defaults`, and each record as a line of JSON.
pub fn shorten(puzzles: &[PuzzleRecord]) -> (Members, Vec<String>) {
    let empty = members(&PuzzleRecord::default());
    let mut records: Vec<_> = puzzles.par_iter().map(members).collect();
    for record in &mut records {
        record.retain(|key, value| empty.get(key) != Some(value));
    }
    let keys = records.first().into_iter().flat_map(Map::keys).filter(|key| *key != "id");
    let defaults: Members = keys.filter_map(|key| Some((key.clone(), usual_value(&records, key)?.clone()))).collect();

    let line = |mut record: Members| {
        record.retain(|key, value| defaults.get(key) != Some(value));
        // A reader's eye, and a diff, want the id first.
        let mut line = format!("{{\"id\":{}", record.remove("id").unwrap_or_default());
        for (key, value) in record {
            line += &format!(",\"{key}\":{value}");
        }
        line + "}"
    };
    let lines = records.into_par_iter().map(line).collect();
    (defaults, lines)
}

pub fn is_present<'de, D: Deserializer<'de>>(defaults: D) -> Result<bool, D::Error> {
    IgnoredAny::deserialize(defaults).map(|_| true)
}

/// The puzzles of a lean manifest's file.
pub fn whole_records(bytes: &[u8]) -> serde_json::Result<Vec<PuzzleRecord>> {
    #[derive(Deserialize)]
    struct Lean {
        defaults: Members,
        puzzles: Vec<Members>,
    }
    let Lean { defaults, puzzles } = serde_json::from_slice(bytes)?;
    puzzles.into_par_iter().map(|record| expand(record, &defaults)).collect()
}

/// The whole record.
pub fn expand(mut record: Members, defaults: &Members) -> serde_json::Result<PuzzleRecord> {
    for (key, value) in defaults {
        record.entry(key).or_insert_with(|| value.clone());
    }
    serde_json::from_value(record.into())
}

fn members(puzzle: &PuzzleRecord) -> Members {
    match serde_json::to_value(puzzle) {
        Ok(Value::Object(members)) => members,
        _ => unreachable!("a record is an object of texts and numbers"),
    }
}

/// The value that most records have. There is none if any record's is empty, since Unity's JsonUtility cannot tell an
/// empty value from a missing one.
fn usual_value<'a>(records: &'a [Members], key: &str) -> Option<&'a Value> {
    let mut counts = HashMap::<&Value, usize>::new();
    for record in records {
        *counts.entry(record.get(key).filter(|&value| value != 0)?).or_default() += 1;
    }
    counts.into_iter().find(|&(_, count)| count > 1 && count > records.len() / 2).map(|(value, _)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_most_have_is_said_once_and_nothing_is_lost() {
        let record = |id: &str, author: &str, width| PuzzleRecord {
            id: id.into(),
            author: author.into(),
            kind: "sudoku".into(),
            width,
            ..Default::default()
        };
        let puzzles = [record("a", "me", 9), record("b", "me", 9), record("c", "", 4)];
        let (defaults, lines) = shorten(&puzzles);
        assert_eq!(Value::from(defaults.clone()), serde_json::json!({ "kind": "sudoku", "width": 9 }));
        assert_eq!(lines, [r#"{"id":"a","author":"me"}"#, r#"{"id":"b","author":"me"}"#, r#"{"id":"c","width":4}"#]);
        let expanded = lines.iter().map(|line| expand(serde_json::from_str(line).unwrap(), &defaults).unwrap());
        assert_eq!(expanded.collect::<Vec<_>>(), puzzles);
    }
}
