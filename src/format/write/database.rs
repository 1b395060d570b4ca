//! The file that new levels go into.
//!
//! An existing one may be a shipped game's, loaded by index and holding fields that only the game knows. So it is never
//! written anew: the new records are put in after its last one, and every other byte stays.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::{Diagnostic, Result};
use crate::format::{self, Entry, FileFacts, OutputFormat, Reading, Writer};
use crate::puzzle::generate::{DatabaseSlot, Generated};
use crate::puzzle::{Body, Difficulty, Fingerprint, Metadata, Puzzle, SudokuGrid};

pub struct Database {
    format: OutputFormat,
    /// Blank in a new file.
    text: String,
    encoding: Encoding,
    entries: Vec<Entry>,
}

impl Database {
    pub fn new(format: OutputFormat) -> Self {
        Self { format, text: String::new(), encoding: Encoding::Utf8, entries: Vec::new() }
    }

    /// An existing file, which keeps its format, or gets `if_blank` if it has none. One that cannot be added to is
    /// refused at once.
    pub fn open(bytes: &[u8], if_blank: OutputFormat) -> Result<Self> {
        let (encoding, text) = Encoding::decode(bytes).ok_or_else(|| refusal("it is neither UTF-8 nor UTF-16"))?;
        let format = if is_blank(&text) { if_blank } else { format_of(&text) };
        let is_empty = match format {
            OutputFormat::Json if !is_blank(&text) => records(&text)?.1.is_empty(),
            _ => is_blank(&text),
        };
        let entries = if is_empty { Vec::new() } else { read(bytes)? };
        if entries.iter().flat_map(|entry| &entry.puzzle).any(|puzzle| !matches!(puzzle.body, Body::Sudoku(_))) {
            return Err(refusal("it holds nonograms"));
        }
        Ok(Self { format, text, encoding, entries })
    }

    pub fn format(&self) -> OutputFormat {
        self.format
    }

    pub fn fingerprints(&self) -> HashSet<Fingerprint> {
        self.entries.iter().flat_map(|entry| &entry.puzzle).map(|puzzle| Fingerprint::of(&puzzle.body)).collect()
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

    /// The file's bytes with these levels added.
    pub fn with(&self, levels: &[Generated]) -> Result<Vec<u8>> {
        let fresh = write(self.format, levels)?;
        if is_blank(&self.text) {
            return Ok(fresh.into_bytes());
        }
        let (place, addition) = match self.format {
            OutputFormat::Json => json_addition(&self.text, &fresh)?,
            OutputFormat::Xml => xml_addition(&self.text, &fresh)?,
            OutputFormat::Sdm if self.text.ends_with(['\n', '\r']) => (self.text.len(), fresh),
            _ => (self.text.len(), format!("\n{fresh}")),
        };
        let addition = if self.text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
        let bytes = self.encoding.encode([&self.text[..place], &addition, &self.text[place..]].concat());

        // Files come in more shapes than the above knows of, so the result must prove itself.
        let new = levels.iter().map(|level| Some(Fingerprint::of(&Body::Sudoku(level.sudoku.clone()))));
        let expected = self.entries.iter().map(fingerprint_of).chain(new);
        match read(&bytes) {
            Ok(entries) if entries.iter().map(fingerprint_of).eq(expected) => Ok(bytes),
            _ => Err(refusal("it is laid out in a way that `generate` does not write")),
        }
    }
}

fn refusal(reason: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot add to the file: {reason}"))
        .with_hint("generate a file of its own, and merge the two")
}

fn is_blank(text: &str) -> bool {
    content(text).is_empty()
}

/// The text without its byte order mark and outer white space.
fn content(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

fn format_of(text: &str) -> OutputFormat {
    let text = content(text);
    let opens_array = text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '[', '"', ']']));
    if text.is_empty() || text.starts_with('{') || opens_array {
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
    let file = FileFacts::with_extension("");
    match format::read(bytes, file)? {
        Reading::Levels(document) => Ok(document.entries),
        Reading::LookAlike(_) | Reading::Nothing => Err(format::why_unclaimed(bytes, file)),
    }
}

fn fingerprint_of(entry: &Entry) -> Option<Fingerprint> {
    Some(Fingerprint::of(&entry.puzzle.as_ref().ok()?.body))
}

fn write(format: OutputFormat, levels: &[Generated]) -> Result<String> {
    let mut writer = Writer::new(format, true);
    for level in levels {
        let metadata = Metadata { difficulty: Some(level.slot.difficulty.name().into()), ..Metadata::default() };
        let body = Body::Sudoku(level.sudoku.clone());
        writer.push(Some(&level.slot.id()), &Puzzle { metadata, body })?;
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
    let first_array = members.iter().find(|(_, value)| value.get().starts_with('['));
    let array = named.or(first_array).map_or(root, |(_, array)| array.get());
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

/// The encodings that give back the very bytes that were decoded.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16 { is_big_endian: bool },
}

impl Encoding {
    /// The text keeps its byte order mark and line ends.
    fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let is_big_endian = match bytes {
            [0xfe, 0xff, ..] => true,
            [0xff, 0xfe, ..] => false,
            _ => return Some((Self::Utf8, str::from_utf8(bytes).ok()?.to_owned())),
        };
        let (pairs, []) = bytes.as_chunks() else { return None };
        let units = pairs.iter().copied().map(if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes });
        Some((Self::Utf16 { is_big_endian }, char::decode_utf16(units).collect::<Result<_, _>>().ok()?))
    }

    fn encode(self, text: String) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into_bytes(),
            Self::Utf16 { is_big_endian: true } => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16 { is_big_endian: false } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}
