//! From puzzles to the text of a file, one puzzle at a time. Writers never solve.

pub mod edit;
mod json;
mod non;
mod plain;
mod xml;

use std::collections::BTreeSet;

use self::OutputFormat::{Json, Non, Rle, Sdm, Txt, Xml};
use super::nonogram::draft::SPARE_COLORS;
use crate::base::{Color, Diagnostic, Result};
use crate::puzzle::{Body, Cell, Metadata, Nonogram, Puzzle, PuzzleKind, SudokuSave};

/// The keys of a puzzle's id and metadata.
const LABEL_KEYS: [&str; 6] = ["id", "title", "author", "copyright", "license", "difficulty"];

/// A format that puzzles are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum OutputFormat {
    /// Progress strings, for nonograms
    Rle,
    /// Clues and goal as lines of keys and values, for nonograms
    Non,
    /// webpbn XML for nonograms, OpenSudoku XML for sudoku
    Xml,
    /// Levels for a game, or a sudoku database
    #[default]
    Json,
    /// A grid of characters
    Txt,
    /// A sudoku a line
    Sdm,
}

impl OutputFormat {
    pub(crate) const ALL: [Self; 6] = [Self::Rle, Self::Non, Self::Xml, Self::Json, Self::Txt, Self::Sdm];

    /// Its name, which is also the extension of its files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Non => "non",
            Self::Xml => "xml",
            Self::Json => "json",
            Self::Txt => "txt",
            Self::Sdm => "sdm",
        }
    }

    /// Whether the format cannot hold a nonogram that has only clues.
    pub(crate) fn needs_picture(self) -> bool {
        matches!(self, Self::Rle | Self::Txt)
    }

    /// Whether the format keeps this one of a puzzle's own fields.
    pub(crate) fn holds_field(self, puzzle: &Puzzle, key: &str) -> bool {
        self == Self::Json
            && puzzle.metadata.fields.contains_key(key)
            && json::is_free_key(key, puzzle.body.start().is_some())
    }
}

/// Writes one file.
pub struct Writer {
    format: OutputFormat,
    is_list: bool,
    /// Whether the file's name is to be the puzzle's whole id.
    is_named_by_file: bool,
    /// The kind of the first puzzle, once there is one.
    kind: Option<PuzzleKind>,
    /// The last puzzle of a txt file.
    last: Option<Puzzle>,
    count: usize,
    text: String,
}

/// One puzzle on its way into a file.
struct Item<'a> {
    id: Option<&'a str>,
    metadata: &'a Metadata,
    is_list: bool,
    state: Option<&'a SudokuSave>,
    /// How many puzzles came before it.
    index: usize,
}

impl Writer {
    /// A file that is not a list takes one puzzle.
    pub fn new(format: OutputFormat, is_list: bool) -> Self {
        Self { format, is_list, is_named_by_file: false, kind: None, last: None, count: 0, text: String::new() }
    }

    /// For a file that is named after the id of its one puzzle.
    pub fn of_one_level(format: OutputFormat) -> Self {
        Self { is_named_by_file: true, ..Self::new(format, false) }
    }

    /// All that a file may fail to hold, by the name that a warning gives it, and whether this puzzle loses it.
    /// `has_id` says that the puzzle has an id of its own.
    pub fn losses(&self, puzzle: &Puzzle, has_id: bool) -> Vec<(&'static str, bool)> {
        let Metadata { title, author, copyright, license, difficulty, titles, fields: _ } = &puzzle.metadata;
        let (format, body) = (self.format, &puzzle.body);
        let nonogram = if let Body::Nonogram(nonogram) = body { Some(nonogram) } else { None };
        let is_sudoku = body.kind() == PuzzleKind::Sudoku;
        let is_bare = matches!(format, Rle | Txt | Sdm);
        let drops_labels = is_bare && !(format == Txt && is_sudoku);
        let drops_states = !matches!(format, Rle | Json);
        let adds_position = self.is_named_by_file && is_sudoku && matches!(format, Sdm | Xml);
        let changes_colors = format == Txt && !nonogram.is_none_or(plain::has_emoji_colors);
        vec![
            ("ids", has_id && !self.holds_ids()),
            ("the title", title.is_some() && drops_labels),
            ("the translated titles", !titles.is_empty() && format != Json),
            ("the author", author.is_some() && drops_labels),
            ("the copyright", copyright.is_some() && is_bare),
            ("the licence", license.is_some() && is_bare),
            ("the difficulty", difficulty.is_some() && drops_labels),
            ("the solution", is_sudoku && body.has_solution() && is_bare),
            ("the start", body.start().is_some() && is_bare),
            ("crossed cells", drops_states && nonogram.is_some_and(has_crosses)),
            ("the colours (it numbers the inks)", format == Rle && nonogram.is_some_and(has_colors)),
            ("the exact colours (it has the nearest emoji)", changes_colors),
            ("inks without colours (it has spare ones)", drops_states && nonogram.is_some_and(has_uncolored_inks)),
            ("a sudoku under its own id (each file is a list, which adds `_001`)", adds_position),
        ]
    }

    /// The barest formats give ids only to tell the entries of a list apart.
    fn holds_ids(&self) -> bool {
        match self.format {
            Sdm => false,
            Rle | Txt => self.is_list,
            Non | Xml | Json => true,
        }
    }

    /// Adds a puzzle, or nothing if the format cannot hold it. Only JSON keeps a player's `state`.
    pub fn push(&mut self, id: Option<&str>, puzzle: &Puzzle, state: Option<&SudokuSave>) -> Result<()> {
        let (id, body) = (id.filter(|_| self.holds_ids()), &puzzle.body);
        let item = Item { id, metadata: &puzzle.metadata, is_list: self.is_list, state, index: self.count };
        let text = self.spell(&item, body)?;
        if self.format != Json && self.kind.is_some_and(|kind| kind != body.kind()) {
            let message = format!("one {} file cannot hold both nonograms and sudoku", self.format.name());
            return Err(Diagnostic::error(message).with_hint("convert to json, or into a folder with -o"));
        }
        if let (Some(last), Some(own)) = (self.last.as_ref().and_then(|last| last.body.houses()), body.houses())
            && last.side() != own.side()
        {
            let error = Diagnostic::error("one txt file cannot hold sudoku of different sizes");
            return Err(error.with_hint("convert to json or sdm, or into a folder with -o"));
        }
        self.kind.get_or_insert(body.kind());
        let [start, between, _] = self.frame();
        self.text.extend([if self.count == 0 { start } else { between }, &text]);
        self.last = (self.format == Txt).then(|| puzzle.clone());
        self.count += 1;
        Ok(())
    }

    /// The whole text. A file of no puzzles is empty.
    pub fn finish(self) -> String {
        let [.., end] = self.frame();
        self.text + end
    }

    /// The text of one puzzle, or why the format cannot hold it.
    fn spell(&self, item: &Item, body: &Body) -> Result<String> {
        let name = self.format.name();
        let refuse =
            |what: String, others: &str| Err(Diagnostic::error(what).with_hint(format!("convert it to {others}")));
        let no_picture = || Diagnostic::error(format!("{name} needs a picture, and the puzzle has only clues"));
        let mut text = String::new();
        let out = &mut text;
        let written = match (body, self.format) {
            (Body::Nonogram(nonogram), Rle) => plain::rle(out, item, nonogram.picture().ok_or_else(no_picture)?),
            (Body::Nonogram(nonogram), Txt) => {
                plain::text_grid(out, item, nonogram, nonogram.picture().ok_or_else(no_picture)?)
            }
            (Body::Nonogram(nonogram), Non) => non::write(out, item, nonogram),
            (Body::Nonogram(nonogram), Xml) => xml::webpbn(out, item, nonogram),
            (Body::Nonogram(nonogram), Json) => json::nonogram(out, item, nonogram),
            (Body::Nonogram(_), Sdm) => {
                return refuse("sdm cannot hold a nonogram".into(), "rle, non, xml, json or txt");
            }
            (Body::Sudoku(sudoku), Sdm) => plain::sdm(out, sudoku),
            (Body::Sudoku(sudoku), Txt) => plain::sudoku_grid(out, item, sudoku, self.last.as_ref()),
            // The app would play it by the classic rules.
            (Body::Sudoku(sudoku), Xml) if !sudoku.houses().is_classic() => {
                return refuse(format!("OpenSudoku XML cannot hold a {}", sudoku.houses()), "json, sdm or txt");
            }
            (Body::Sudoku(sudoku), Xml) => xml::opensudoku(out, item, sudoku),
            (Body::Sudoku(sudoku), Json) => json::sudoku(out, item, sudoku),
            (Body::Sudoku(_), Rle | Non) => {
                return refuse(format!("{name} cannot hold a sudoku"), "sdm, json, xml or txt");
            }
            (Body::Art(_), _) => {
                return Err(Diagnostic::error("art with more than eight inks is no puzzle, and no format holds it"));
            }
        };
        written.expect("a String takes any text");
        Ok(text)
    }

    /// What stands before the first puzzle, between two puzzles, and after the last.
    fn frame(&self) -> [&'static str; 3] {
        let Some(kind) = self.kind else { return [""; 3] };
        match (self.format, kind == PuzzleKind::Sudoku) {
            (Json, false) if !self.is_list => ["", "", "\n"],
            // Even one sudoku is a database, since that is what games load.
            (Json, true) if self.is_named_by_file => ["{\n  \"list\": false,\n  \"puzzles\": [\n", "", "\n  ]\n}\n"],
            (Json, _) => ["{\n  \"puzzles\": [\n", ",\n", "\n  ]\n}\n"],
            // A divider at the end makes a bundle of one puzzle a list.
            (Non, _) => ["", "====\n", if self.is_list && self.count == 1 { "====\n" } else { "" }],
            (Xml, false) => ["<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<puzzleset>\n", "", "</puzzleset>\n"],
            (Xml, true) => ["<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n", "", "</opensudoku>\n"],
            (Txt, true) => ["", "\n", ""],
            (Txt | Rle | Sdm, _) => [""; 3],
        }
    }
}

impl Item<'_> {
    /// The id and the metadata that are present, under their usual keys.
    fn fields(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Metadata { title, author, copyright, license, difficulty, .. } = self.metadata;
        let labels = [title, author, copyright, license, difficulty].map(Option::as_deref);
        LABEL_KEYS.into_iter().zip([self.id].into_iter().chain(labels)).filter_map(|(key, text)| Some((key, text?)))
    }
}

fn has_colors(nonogram: &Nonogram) -> bool {
    !nonogram.colors.inks.is_empty() || nonogram.colors.background.is_some()
}

fn has_crosses(nonogram: &Nonogram) -> bool {
    nonogram.picture().is_some_and(|picture| picture.cells().contains(&Cell::Crossed))
}

fn has_uncolored_inks(nonogram: &Nonogram) -> bool {
    nonogram.ink_count() > nonogram.colors.inks.len().max(1)
}

/// A colour for each ink, and at least one.
fn inks(nonogram: &Nonogram) -> Vec<Color> {
    let color = |ink| nonogram.colors.inks.get(ink).copied().unwrap_or(SPARE_COLORS[ink]);
    (0..nonogram.ink_count().max(1)).map(color).collect()
}

/// Whether an ink before the last is unused. Readers of `.non` and XML leave it out, unless they are told otherwise.
fn skips_an_ink(nonogram: &Nonogram) -> bool {
    let used: BTreeSet<_> = nonogram.clues().rows().iter().flatten().map(|block| block.ink).collect();
    used.len() < nonogram.ink_count()
}

/// The letter that stands for an ink in `.non` and XML.
fn letter(ink: usize) -> char {
    char::from(b'a' + ink as u8)
}
