//! The file that new levels go into.
//!
//! An existing one may be a shipped game's, loaded by index and holding fields that only the game knows. So it is never
//! written anew: the new records are put in after its last one, and every other byte stays.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::{Diagnostic, Result};
use crate::format::edit::{Splice, TextFile};
use crate::format::{self, Entry, FileFacts, OutputFormat, Role, Writer};
use crate::puzzle::generate::DatabaseSlot;
use crate::puzzle::{Body, Difficulty, Fingerprint, Metadata, Puzzle, Sudoku, SudokuGrid};

pub struct Database {
    pub format: OutputFormat,
    /// Blank in a new file.
    file: TextFile,
    entries: Vec<Entry>,
}

impl Database {
    /// A file keeps its format, or gets `if_blank` if it has none. One that cannot be added to is
    /// refused at once.
    pub fn open(bytes: &[u8], if_blank: OutputFormat) -> Result<Self> {
        let file = TextFile::decode(bytes)?;
        let text = content(&file.text);
        let format = if text.is_empty() { if_blank } else { format_of(text) };
        let is_json = format == OutputFormat::Json && !text.is_empty();
        let records = if is_json { records(&file.text)?.1 } else { Vec::new() };
        let is_empty = text.is_empty() || is_json && records.is_empty();
        let entries = if is_empty { Vec::new() } else { read(bytes)? };
        if entries.iter().flat_map(|entry| &entry.puzzle).any(|puzzle| !matches!(puzzle.body, Body::Sudoku(_))) {
            return Err(refusal("it holds nonograms"));
        }
        check_layout(format, &entries, &records)?;
        Ok(Self { format, file, entries })
    }

    pub fn fingerprints(&self) -> HashSet<Fingerprint> {
        self.entries.iter().filter_map(fingerprint_of).collect()
    }

    /// The slots that come after every puzzle of this difficulty, and after every id that is taken.
    pub fn free_slots(&self, difficulty: Difficulty) -> impl Iterator<Item = DatabaseSlot> + use<> {
        let name = difficulty.name();
        let labels = self.entries.iter().filter_map(|entry| entry.puzzle.as_ref().ok()?.metadata.difficulty.as_ref());
        let count = labels.filter(|label| label.eq_ignore_ascii_case(name)).count() as u64;
        let number = |entry: &Entry| {
            let (prefix, number) = entry.id.as_ref()?.trim().split_once('_')?;
            if prefix.eq_ignore_ascii_case(name) { number.parse::<u32>().ok() } else { None }
        };
        let last = self.entries.iter().filter_map(number).map(u64::from).fold(count, u64::max);
        (last + 1..).map(move |number| DatabaseSlot { difficulty, number })
    }

    /// The file's bytes with a level added for each slot.
    pub fn with(&self, slots: &[DatabaseSlot], levels: &[Sudoku]) -> Result<Vec<u8>> {
        let fresh = write(self.format, slots, levels)?;
        if content(&self.file.text).is_empty() {
            return Ok(fresh.into_bytes());
        }
        let (place, addition) = match self.format {
            OutputFormat::Json => json_addition(&self.file.text, &fresh)?,
            OutputFormat::Xml => xml_addition(&self.file.text, &fresh)?,
            OutputFormat::Sdm if self.file.text.ends_with(['\n', '\r']) => (self.file.text.len(), fresh),
            _ => (self.file.text.len(), format!("\n{fresh}")),
        };
        let addition = if self.file.text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
        let bytes = self.file.with([&Splice { range: place..place, text: addition }]).unwrap_or_default();

        // Files come in more layouts than the code above knows, so the result is read back and compared.
        let new = levels.iter().map(|level| Some(Fingerprint::of(&Body::Sudoku(level.clone()))));
        let expected = self.entries.iter().map(fingerprint_of).chain(new);
        match read(&bytes) {
            Ok(entries) if entries.iter().map(fingerprint_of).eq(expected) => Ok(bytes),
            _ => Err(refusal("it is laid out in a way that `generate` does not write")),
        }
    }
}

/// Refuses a file in which a game would miss something in the new records, or find them in the wrong list.
/// Only JSON has `records`.
fn check_layout(format: OutputFormat, entries: &[Entry], records: &[&RawValue]) -> Result<()> {
    let Some(Ok(Puzzle { body, metadata })) = entries.last().map(|entry| &entry.puzzle) else { return Ok(()) };
    if format == OutputFormat::Sdm && body.has_solution() {
        return Err(refusal("its lines have solutions, and new ones would not"));
    }
    let Some(last) = records.last() else { return Ok(()) };
    if records.len() != entries.len() {
        return Err(refusal("it has several lists"));
    }
    let last: Value = serde_json::from_str(last.get()).unwrap_or_default();
    let mut values = last.as_object().into_iter().flat_map(|record| record.values());
    let has_own_label = values.any(|value| metadata.difficulty.as_ref().is_some_and(|label| value == label));
    for (key, is_there) in [("solution", body.has_solution()), ("difficulty", has_own_label)] {
        if is_there && !last[key].is_string() {
            return Err(refusal(&format!("its records do not have their {key} as a string under `{key}`")));
        }
    }
    Ok(())
}

fn refusal(reason: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot add to the file: {reason}"))
        .with_hint("generate a file of its own, and merge the two")
}

/// The text without its byte order mark and outer white space.
fn content(text: &str) -> &str {
    format::text::without_mark(text).trim()
}

fn format_of(text: &str) -> OutputFormat {
    let opens_array = text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '[', '"', ']']));
    if text.starts_with('{') || opens_array {
        OutputFormat::Json
    } else if text.starts_with('<') {
        OutputFormat::Xml
    } else if text.lines().any(|line| line.split_whitespace().next().and_then(SudokuGrid::parse).is_some()) {
        OutputFormat::Sdm
    } else {
        OutputFormat::Txt
    }
}

fn read(bytes: &[u8]) -> Result<Vec<Entry>> {
    Ok(format::read(bytes, FileFacts::with_extension(""))?.levels()?.entries)
}

fn fingerprint_of(entry: &Entry) -> Option<Fingerprint> {
    Some(Fingerprint::of(&entry.puzzle.as_ref().ok()?.body))
}

fn write(format: OutputFormat, slots: &[DatabaseSlot], levels: &[Sudoku]) -> Result<String> {
    let mut writer = Writer::new(format, true);
    for (slot, level) in slots.iter().zip(levels) {
        let metadata = Metadata { difficulty: Some(slot.difficulty.name().into()), ..Metadata::default() };
        writer.push(Some(&slot.id()), &Puzzle { metadata, body: Body::Sudoku(level.clone()) }, None)?;
    }
    Ok(writer.finish())
}

/// The bytes of `text` that `part` of it takes up.
fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The array of a JSON database, and each record in it.
fn records(text: &str) -> Result<(&str, Vec<&RawValue>)> {
    let root = content(text);
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(root).unwrap_or_default();
    let named = members.iter().find(|(key, _)| key.eq_ignore_ascii_case("puzzles"));
    let is_for_levels = |key: &str, array: &str| {
        let is_list = format::keys::has(key, &["item", "entries", "data", "game", "board"]) || Role::Levels.is_in(key);
        is_list || array.contains("\"problem\"")
    };
    let arrays = members.iter().filter(|(key, it)| it.get().starts_with('[') && is_for_levels(key, it.get()));
    let longest = arrays.max_by_key(|(_, array)| array.get().len());
    let array = named.or(longest).map_or(root, |(_, array)| array.get());
    let Ok(records) = serde_json::from_str::<Vec<&RawValue>>(array) else {
        // A reader's error says more, if there is one.
        read(text.as_bytes())?;
        return Err(refusal("it is not strict JSON with one array of puzzles"));
    };
    // A game could not load records that are shaped otherwise than its own.
    if let Some(last) = records.last() {
        let last: Value = serde_json::from_str(last.get()).unwrap_or_default();
        if !last["problem"].is_string() || last["difficulty"].is_number() || last["id"].is_number() {
            return Err(refusal("its records do not have `problem`, and any `id` and `difficulty`, as strings"));
        }
    }
    Ok((array, records))
}

/// Where the records of `fresh` go in `text`, and their text, set apart as the last old one is.
fn json_addition(text: &str, fresh: &str) -> Result<(usize, String)> {
    let ((array, old), (_, new)) = (records(text)?, records(fresh)?);
    let new = new.iter().map(|record| record.get());
    let Some(last) = old.last().map(|last| span(text, last.get())) else {
        return Ok((span(text, array).start + 1, format!("\n    {}\n  ", new.collect::<Vec<_>>().join(",\n    "))));
    };
    let gap = text[text[..last.start].trim_end().len()..last.start].replace("\r\n", "\n");
    Ok((last.end, new.flat_map(|record| [",", &gap, record]).collect()))
}

fn xml_addition(text: &str, fresh: &str) -> Result<(usize, String)> {
    let games = fresh.lines().filter(|line| line.trim_start().starts_with("<game "));
    // Games belong in the last folder, where there are folders.
    let end = text
        .rfind("</folder")
        .or_else(|| text.rfind("</opensudoku"))
        .ok_or_else(|| refusal("it is not OpenSudoku XML"))?;
    Ok((text[..end].trim_end().len(), games.flat_map(|game| ["\n", game]).collect()))
}
