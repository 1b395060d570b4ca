//! Move logs: `{"moves": [{"from": 0, "to": 1, "cells": [{"x": 2, "y": 0}]}, {"undo": 1}, {"redo": 1}]}`.

use crate::base::{Diagnostic, Position, Result};
use crate::format::syntax::JSON;
use crate::format::{FileFacts, Node, NodeKind, Source, text};
use crate::puzzle::history::{LogEntry, MarkMove, Move, MoveAction};

/// Reads a move log, or the bare array of its moves. Whether they suit a puzzle shows when they are played.
pub fn read_moves(bytes: &[u8]) -> Result<Vec<LogEntry>> {
    let text = text::decode(bytes)?;
    if text.trim().is_empty() {
        return Err(Diagnostic::error("the file is empty").at(Position::START));
    }
    JSON.with_root(&Source::new(&text, FileFacts::with_extension("json")), read_log)
}

fn read_log(source: &Source, log: Node) -> Result<Vec<LogEntry>> {
    // Several values at the top are a list that starts where its first item does.
    if let Some(first) = log.items().next()
        && source.offset(first.place) == source.offset(log.place)
        && let Some(extra) = log.items().nth(1)
    {
        return Err(source.error(extra.place, "the move log goes on after its end"));
    }
    let moves = if log.is_list() { Some(log) } else { log.get(&["moves"]).filter(|moves| moves.is_list()) };
    let moves = moves.ok_or_else(|| source.error(log.place, "this is no move log, since it has no array `moves`"))?;
    let entry = |(node, number): (Node, usize)| {
        let action = action(source, node).map_err(|error| error.about(format!("move {number}")))?;
        Ok(LogEntry { action, position: source.position(node.place) })
    };
    moves.items().zip(1..).map(entry).collect()
}

fn action(source: &Source, entry: Node) -> Result<MoveAction> {
    let count = |key, value: Node| match value.kind() {
        NodeKind::Flag(true) => Ok(1),
        _ => number(source, entry, key, "a number of moves"),
    };
    let coordinate = |cell, key| number(source, cell, key, "a whole number");
    match ["cells", "undo", "redo"].map(|key| entry.get(&[key])) {
        _ if !entry.is_map() => Err(source.error(entry.place, "a move must be an object")),
        [Some(cells), None, None] if !cells.is_list() => Err(source.error(cells.place, "`cells` is not an array")),
        [Some(cells), None, None] => {
            let cells = cells.items().map(|cell| Ok((coordinate(cell, "x")?, coordinate(cell, "y")?)));
            let cells = cells.collect::<Result<_>>()?;
            if let Some((digits, is_removal)) = marks(source, entry)? {
                return Ok(MoveAction::Mark(MarkMove { digits, is_removal, cells }));
            }
            let [from, to] = ["from", "to"].map(|key| number(source, entry, key, "a state"));
            Ok(MoveAction::Move(Move { from: from?, to: to?, cells }))
        }
        [None, Some(value), None] => count("undo", value).map(MoveAction::Undo),
        [None, None, Some(value)] => count("redo", value).map(MoveAction::Redo),
        _ => Err(source.error(entry.place, "it needs exactly one of `cells`, `undo` and `redo`")),
    }
}

/// The digits of a move of pencil marks, and whether it removes them. `None` if it is a move of states.
fn marks(source: &Source, entry: Node) -> Result<Option<(Vec<u8>, bool)>> {
    // A serializer that writes every field of a move has 0 in those that do not apply.
    let field = |key| entry.get(&[key]).filter(|value| value.integer() != Some(0) && !value.is_empty());
    let (value, is_removal) = match (field("from").or(field("to")), field("mark"), field("unmark")) {
        (Some(_), ..) | (_, None, None) => return Ok(None),
        (None, Some(value), None) => (value, false),
        (None, None, Some(value)) => (value, true),
        (None, Some(_), Some(value)) => return Err(source.error(value.place, "it has both `mark` and `unmark`")),
    };
    let digit = |value: Node| {
        let digit = value.count().and_then(|digit| u8::try_from(digit).ok());
        digit.ok_or_else(|| source.error(value.place, "a pencil mark is a digit"))
    };
    let digits = value.items().chain(Some(value).filter(|value| !value.is_list())).map(digit);
    Ok(Some((digits.collect::<Result<_>>()?, is_removal)))
}

/// The number under a key of a map. `what` completes "is not".
fn number<T: TryFrom<i64>>(source: &Source, map: Node, key: &str, what: &str) -> Result<T> {
    let value = map.get(&[key]).ok_or_else(|| source.error(map.place, format!("`{key}` is missing")))?;
    let number = value.integer().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| source.error(value.place, format!("`{key}` is not {what}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_log() {
        let expected =
            [MoveAction::Move(Move { from: 0, to: 1, cells: vec![(2, 0)] }), MoveAction::Undo(1), MoveAction::Redo(1)];
        for text in [
            r#"{"moves": [{"from": 0, "to": 1, "cells": [{"x": 2, "y": 0}]}, {"undo": 1}, {"redo": 1}]}"#,
            "\u{feff}[{\"From\": 0, \"To\": 1.0, \"Cells\": [{\"X\": 2, \"Y\": 0}], \"time\": 7},\r\n\
             {\"undo\": true}, {\"redo\": 1, \"undo\": null},]",
        ] {
            assert!(read_moves(text.as_bytes()).unwrap().iter().map(|step| &step.action).eq(&expected), "{text}");
        }
    }

    #[test]
    fn faults_have_their_place() {
        for (text, expected) in [
            ("", "1:1: error: the file is empty"),
            (r#"{"steps": []}"#, "1:1: error: this is no move log, since it has no array `moves`"),
            ("[] []", "1:4: error: the move log goes on after its end"),
            ("[7]", "1:2: error: move 1: a move must be an object"),
            (r#"[{"undo": 1, "redo": 1}]"#, "1:2: error: move 1: it needs exactly one of `cells`, `undo` and `redo`"),
            ("[{\"undo\": 0},\n {\"undo\": -1}]", "2:11: error: move 2: `undo` is not a number of moves"),
            (r#"[{"to": 1, "cells": []}]"#, "1:2: error: move 1: `from` is missing"),
            (r#"[{"from": 0, "to": 1, "cells": [{"x": 1.5}]}]"#, "1:39: error: move 1: `x` is not a whole number"),
        ] {
            assert_eq!(read_moves(text.as_bytes()).unwrap_err().to_string(), expected);
        }
    }
}
