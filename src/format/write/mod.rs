//! From puzzles to the text of a file, one puzzle at a time. Writers never solve.

pub mod edit;
mod json;
mod non;
mod plain;
mod xml;

use std::collections::BTreeSet;
use std::fmt;

use super::nonogram::draft::SPARE_COLORS;
use crate::base::{Color, Diagnostic, Result};
use crate::puzzle::{Board, Body, Cell, Houses, Ink, Metadata, Nonogram, Puzzle, PuzzleKind, SudokuSave};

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

/// Something about a puzzle that a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Ids,
    Title,
    Translations,
    Author,
    Copyright,
    License,
    Difficulty,
    Solution,
    Start,
    Crosses,
    Colors,
    /// The inks stay apart, but in other colours.
    ExactColors,
    /// The puzzle has several inks and no colours for them, so spare ones are written.
    UncoloredInks,
    Reveal,
    /// A player's state.
    State,
    /// The format is always a list, so an id that was the file's name gains a position.
    PlainId,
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

    /// Whether it cannot hold a nonogram that has only clues.
    pub(crate) fn needs_picture(self) -> bool {
        matches!(self, Self::Rle | Self::Txt)
    }

    /// Whether it keeps a player's state beside a sudoku.
    pub(crate) fn holds_states(self) -> bool {
        self == Self::Json
    }

    /// Whether it passes on this one of a puzzle's own fields.
    pub(crate) fn holds_field(self, puzzle: &Puzzle, key: &str) -> bool {
        self == Self::Json
            && puzzle.metadata.fields.contains_key(key)
            && json::is_free_key(key, puzzle.body.start().is_some())
    }

    /// Refuses a kind of puzzle that it cannot hold.
    pub(super) fn check(self, body: &Body) -> Result<()> {
        let others = match (body, self) {
            (Body::Nonogram(_), Self::Sdm) => "rle, non, xml, json or txt",
            (Body::Sudoku(_), Self::Rle | Self::Non) => "sdm, json, xml or txt",
            // The app would play it by the classic rules.
            (Body::Sudoku(sudoku), Self::Xml) if !sudoku.houses().is_classic() => {
                let error = Diagnostic::error(format!("OpenSudoku XML cannot hold a {}", sudoku.houses()));
                return Err(error.with_hint("convert it to json, sdm or txt"));
            }
            (Body::Art(_), _) => {
                return Err(Diagnostic::error("art with more than eight inks is no puzzle, and no format holds it"));
            }
            (Body::Nonogram(_) | Body::Sudoku(_), _) => return Ok(()),
        };
        Err(Diagnostic::error(format!("{} cannot hold a {}", self.name(), body.kind()))
            .with_hint(format!("convert it to {others}")))
    }

    fn losses(self, puzzle: &Puzzle) -> Vec<Loss> {
        let Metadata { title, author, copyright, license, difficulty, titles, fields: _ } = &puzzle.metadata;
        let is_bare = matches!(self, Self::Rle | Self::Txt | Self::Sdm);
        let is_sdk = self == Self::Txt && matches!(puzzle.body, Body::Sudoku(_));
        let mut losses = vec![
            (Loss::Title, title.is_some() && is_bare && !is_sdk),
            (Loss::Translations, !titles.is_empty() && self != Self::Json),
            (Loss::Author, author.is_some() && is_bare && !is_sdk),
            (Loss::Copyright, copyright.is_some() && is_bare),
            (Loss::License, license.is_some() && is_bare),
            (Loss::Difficulty, difficulty.is_some() && is_bare && !is_sdk),
        ];
        match &puzzle.body {
            Body::Sudoku(sudoku) => losses.push((Loss::Solution, sudoku.solution().is_some() && is_bare)),
            Body::Nonogram(nonogram) => {
                let has_colors = !nonogram.colors.inks.is_empty() || nonogram.colors.background.is_some();
                let holds_states = matches!(self, Self::Rle | Self::Json);
                losses.extend([
                    (Loss::Start, nonogram.start().is_some() && is_bare),
                    (Loss::Crosses, has_crosses(nonogram) && !holds_states),
                    (Loss::Colors, has_colors && self == Self::Rle),
                    (Loss::ExactColors, self == Self::Txt && !plain::has_emoji_colors(nonogram)),
                    (Loss::UncoloredInks, has_uncolored_inks(nonogram) && !holds_states),
                ]);
            }
            Body::Art(_) => {}
        }
        losses.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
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
    /// Those of the last sudoku.
    houses: Option<Houses>,
    count: usize,
    text: String,
}

/// One puzzle on its way into a file.
struct Item<'a> {
    id: Option<&'a str>,
    metadata: &'a Metadata,
    is_list: bool,
    is_named_by_file: bool,
    state: Option<&'a SudokuSave>,
    /// How many puzzles came before it.
    index: usize,
}

impl Writer {
    /// A file that is not a list takes one puzzle.
    pub fn new(format: OutputFormat, is_list: bool) -> Self {
        Self { format, is_list, is_named_by_file: false, kind: None, houses: None, count: 0, text: String::new() }
    }

    /// For a file that is named after the id of its one puzzle.
    pub fn of_one_level(format: OutputFormat) -> Self {
        Self { is_named_by_file: true, ..Self::new(format, false) }
    }

    /// What is lost when the file holds this puzzle. `has_id` says that the puzzle has an id of its own.
    pub fn losses(&self, puzzle: &Puzzle, has_id: bool) -> Vec<Loss> {
        let mut losses = self.format.losses(puzzle);
        if has_id && !self.holds_ids() {
            losses.push(Loss::Ids);
        }
        let is_always_list = matches!(self.format, OutputFormat::Sdm | OutputFormat::Xml);
        if self.is_named_by_file && is_always_list && puzzle.body.kind() == PuzzleKind::Sudoku {
            losses.push(Loss::PlainId);
        }
        losses
    }

    /// The barest formats give ids only to tell the entries of a list apart.
    fn holds_ids(&self) -> bool {
        match self.format {
            OutputFormat::Sdm => false,
            OutputFormat::Rle | OutputFormat::Txt => self.is_list,
            OutputFormat::Non | OutputFormat::Xml | OutputFormat::Json => true,
        }
    }

    /// Adds a puzzle, or nothing if the format cannot hold it.
    pub fn push(&mut self, id: Option<&str>, puzzle: &Puzzle) -> Result<()> {
        self.push_in_play(id, puzzle, None)
    }

    /// As [`push`](Self::push), with a player's state if the format [holds one](OutputFormat::holds_states).
    pub fn push_in_play(&mut self, id: Option<&str>, puzzle: &Puzzle, state: Option<&SudokuSave>) -> Result<()> {
        let Self { format, is_list, is_named_by_file, .. } = *self;
        format.check(&puzzle.body)?;
        if format != OutputFormat::Json && self.kind.is_some_and(|kind| kind != puzzle.body.kind()) {
            let message = format!("one {} file cannot hold both nonograms and sudoku", format.name());
            return Err(Diagnostic::error(message).with_hint("convert to json, or into a folder with -o"));
        }
        if let (OutputFormat::Txt, Some(last), Some(own)) = (format, &self.houses, puzzle.body.houses())
            && last.side() != own.side()
        {
            let error = Diagnostic::error("one txt file cannot hold sudoku of different sizes");
            return Err(error.with_hint("convert to json or sdm, or into a folder with -o"));
        }
        let id = id.filter(|_| self.holds_ids());
        let item = &Item { id, metadata: &puzzle.metadata, is_list, is_named_by_file, state, index: self.count };
        let out = &mut self.text;
        let written = match (&puzzle.body, format) {
            (Body::Nonogram(nonogram), OutputFormat::Rle | OutputFormat::Txt) => {
                let picture = nonogram.picture().ok_or_else(|| {
                    Diagnostic::error(format!("{} needs a picture, and the puzzle has only clues", format.name()))
                })?;
                if format == OutputFormat::Rle {
                    plain::rle(out, item, picture)
                } else {
                    plain::text_grid(out, item, nonogram, picture)
                }
            }
            (Body::Nonogram(nonogram), OutputFormat::Non) => non::write(out, item, nonogram),
            (Body::Nonogram(nonogram), OutputFormat::Xml) => xml::webpbn(out, item, nonogram),
            (Body::Nonogram(nonogram), _) => json::nonogram(out, item, nonogram),
            (Body::Sudoku(sudoku), OutputFormat::Sdm) => plain::sdm(out, sudoku),
            (Body::Sudoku(sudoku), OutputFormat::Txt) => plain::sudoku_grid(out, item, sudoku, self.houses.as_ref()),
            (Body::Sudoku(sudoku), OutputFormat::Xml) => xml::opensudoku(out, item, sudoku),
            (Body::Sudoku(sudoku), _) => json::sudoku(out, item, sudoku),
            (Body::Art(_), _) => Ok(()),
        };
        written.expect("a String takes any text");
        self.kind.get_or_insert(puzzle.body.kind());
        self.houses = puzzle.body.houses().cloned();
        self.count += 1;
        Ok(())
    }

    /// The whole text. A file of no puzzles is empty.
    pub fn finish(self) -> String {
        let end = match (self.format, self.kind) {
            (OutputFormat::Json, Some(kind)) => json::end(self.is_list || kind == PuzzleKind::Sudoku),
            // The divider is what makes a bundle of one a list.
            (OutputFormat::Non, Some(_)) if self.is_list && self.count == 1 => non::DIVIDER,
            (OutputFormat::Xml, Some(kind)) => xml::end(kind == PuzzleKind::Sudoku),
            _ => "",
        };
        self.text + end
    }
}

impl Item<'_> {
    fn is_first(&self) -> bool {
        self.index == 0
    }

    /// The id and the metadata that are present, under their usual keys.
    fn fields(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Metadata { title, author, copyright, license, difficulty, .. } = self.metadata;
        let texts = [
            ("title", title),
            ("author", author),
            ("copyright", copyright),
            ("license", license),
            ("difficulty", difficulty),
        ];
        let texts = texts.into_iter().map(|(key, text)| (key, text.as_deref()));
        [("id", self.id)].into_iter().chain(texts).filter_map(|(key, text)| Some((key, text?)))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ids => "ids",
            Self::Title => "the title",
            Self::Translations => "the translated titles",
            Self::Author => "the author",
            Self::Copyright => "the copyright",
            Self::License => "the licence",
            Self::Difficulty => "the difficulty",
            Self::Solution => "the solution",
            Self::Start => "the start",
            Self::Crosses => "crossed cells",
            Self::Colors => "the colours (it numbers the inks)",
            Self::ExactColors => "the exact colours (it has the nearest emoji)",
            Self::UncoloredInks => "inks without colours (it has spare ones)",
            Self::Reveal => "the reveal",
            Self::State => "a player's digits and pencil marks",
            Self::PlainId => "a sudoku under its own id (each file is a list, which adds `_001`)",
        })
    }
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

/// The start for `.non` and XML, whose readers number only the inks that are used.
fn start_without_unused_inks(nonogram: &Nonogram) -> Option<Board> {
    let start = nonogram.start()?;
    let used: BTreeSet<_> = nonogram.clues().rows().iter().flatten().map(|block| block.ink).collect();
    let renumbered = |ink| Ink::new(used.range(..ink).count()).map(Cell::Filled);
    Some(Board::from_grid(start.grid().map(|&cell| cell.ink().and_then(renumbered).unwrap_or(cell))))
}

/// The letter that stands for an ink in `.non` and XML.
fn letter(ink: usize) -> char {
    char::from(b'a' + ink as u8)
}
