//! Move logs: `{"moves": [{"from": 0, "to": 1, "cells": [{"x": 2, "y": 0}]}, {"undo": 1}, {"redo": 1}]}`.

use crate::base::{Diagnostic, Position, Result};
use crate::format::syntax::{JSON, Node, NodeKind};
use crate::format::{FileFacts, Source, keys, text};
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
    let moves = if log.is_list() { Some(log) } else { member(log, "moves").filter(|moves| moves.is_list()) };
    let moves = moves.ok_or_else(|| source.error(log.place, "this is no move log, since it has no array `moves`"))?;
    let mut entries = Vec::new();
    for (index, entry) in moves.items().enumerate() {
        let position = source.position(entry.place);
        let action = action(source, entry).map_err(|error| error.about(format!("move {}", index + 1)))?;
        entries.push(LogEntry { action, position });
    }
    Ok(entries)
}

fn action(source: &Source, entry: Node) -> Result<MoveAction> {
    let entry = LogObject::new(source, entry, "a move")?;
    let count = |key| match entry.member(key)?.kind() {
        NodeKind::Flag(true) => Ok(1),
        _ => entry.number(key, "a number of moves"),
    };
    match ["cells", "undo", "redo"].map(|key| member(entry.node, key)) {
        [Some(cells), None, None] if !cells.is_list() => Err(source.error(cells.place, "`cells` is not an array")),
        [Some(cells), None, None] => {
            let cells = cells.items().map(|cell| {
                let cell = LogObject::new(source, cell, "a cell")?;
                Ok((cell.number("x", "a whole number")?, cell.number("y", "a whole number")?))
            });
            if let Some((digits, is_removal)) = entry.marks()? {
                return Ok(MoveAction::Mark(MarkMove { digits, is_removal, cells: cells.collect::<Result<_>>()? }));
            }
            let (from, to) = (entry.number("from", "a state")?, entry.number("to", "a state")?);
            Ok(MoveAction::Move(Move { from, to, cells: cells.collect::<Result<_>>()? }))
        }
        [None, Some(_), None] => count("undo").map(MoveAction::Undo),
        [None, None, Some(_)] => count("redo").map(MoveAction::Redo),
        _ => Err(source.error(entry.node.place, "it needs exactly one of `cells`, `undo` and `redo`")),
    }
}

fn member<'a>(map: Node<'a>, wanted: &str) -> Option<Node<'a>> {
    let is_wanted = |key: &str| keys::is_named(key.strip_prefix("m_").unwrap_or(key), &[wanted]);
    map.members().find(|(key, value)| is_wanted(key) && value.kind() != NodeKind::Null).map(|(_, value)| value)
}

/// An object, with the means to point at its faults.
struct LogObject<'a> {
    source: &'a Source<'a>,
    node: Node<'a>,
}

impl<'a> LogObject<'a> {
    fn new(source: &'a Source<'a>, node: Node<'a>, what: &str) -> Result<Self> {
        if !node.is_map() {
            return Err(source.error(node.place, format!("{what} must be an object")));
        }
        Ok(Self { source, node })
    }

    fn member(&self, key: &str) -> Result<Node<'a>> {
        member(self.node, key).ok_or_else(|| self.source.error(self.node.place, format!("`{key}` is missing")))
    }

    /// The digits of a move of pencil marks, and whether it removes them. `None` if it is a move of states.
    fn marks(&self) -> Result<Option<(Vec<u8>, bool)>> {
        // A serializer that writes every field of a move has 0 in those that do not apply.
        let field = |key| member(self.node, key).filter(|value| value.integer() != Some(0) && !value.is_empty());
        let (value, is_removal) = match (field("mark"), field("unmark")) {
            _ if field("from").or(field("to")).is_some() => return Ok(None),
            (None, None) => return Ok(None),
            (Some(value), None) => (value, false),
            (None, Some(value)) => (value, true),
            (Some(_), Some(value)) => return Err(self.source.error(value.place, "it has both `mark` and `unmark`")),
        };
        let values: Vec<_> = if value.is_list() { value.items().collect() } else { vec![value] };
        let mut digits = Vec::new();
        for value in values {
            let digit = value.count().and_then(|digit| digit.try_into().ok());
            digits.push(digit.ok_or_else(|| self.source.error(value.place, "a pencil mark is a digit"))?);
        }
        Ok(Some((digits, is_removal)))
    }

    fn number<T: TryFrom<i64>>(&self, key: &str, what: &str) -> Result<T> {
        let value = self.member(key)?;
        let number = value.integer().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.source.error(value.place, format!("`{key}` is not {what}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn actions(text: &str) -> Vec<MoveAction> {
        read_moves(text.as_bytes()).unwrap().into_iter().map(|step| step.action).collect()
    }

    #[test]
    fn spellings_of_one_log() {
        let expected =
            [MoveAction::Move(Move { from: 0, to: 1, cells: vec![(2, 0)] }), MoveAction::Undo(1), MoveAction::Redo(1)];
        for text in [
            r#"{"moves": [{"from": 0, "to": 1, "cells": [{"x": 2, "y": 0}]}, {"undo": 1}, {"redo": 1}]}"#,
            "\u{feff}[{\"From\": 0, \"To\": 1.0, \"Cells\": [{\"X\": 2, \"Y\": 0}], \"time\": 7},\r\n\
             {\"undo\": true}, {\"redo\": 1, \"undo\": null},]",
        ] {
            assert_eq!(actions(text), expected);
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
