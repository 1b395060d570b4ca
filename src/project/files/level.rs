//! One file's puzzles, each with its id and its place.

use std::path::Path;
use std::sync::Arc;

use super::disk;
use super::pairs::LooseReveals;
use super::source::{InputFile, RevealFile};
use crate::base::{Color, Diagnostic, Grid, Position, Result, id};
use crate::format::{self, Account, Document, Entry, PngNote};
use crate::puzzle::{MuralPlace, Puzzle, SudokuSave};

/// A nonogram, a sudoku, or pixel art with too many inks to be played.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) id: String,
    pub(crate) puzzle: Puzzle,
    /// The picture shown on completion.
    pub(crate) reveal: Option<Grid<Color>>,
    pub(crate) mural: Option<MuralPlace>,
    pub(crate) place: Place,
    pub(crate) trace: Trace,
}

/// What reading has left of a level besides its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Which of its fields were read, and which were not.
    pub account: Option<Arc<Account>>,
    /// The keys beside the levels of its file that were not read. Only the file's first level has them.
    pub unread_in_file: Vec<String>,
    /// The id that a file of one puzzle gives it, though the level goes by the file's name.
    pub own_id: Option<String>,
    /// A player's state that its file has beside it.
    pub state: Option<Box<SudokuSave>>,
    /// Whether thumbgen only inferred that it is a level, so that its faults are warnings.
    pub is_tentative: bool,
    /// The id that follows from its file, if a lock has given it another.
    pub name: Option<String>,
}

/// Where a level came from.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<Path>,
    /// `None` in an image, which has no lines.
    pub position: Option<Position>,
    /// In a list, the entry's own id or else its number.
    pub entry: Option<String>,
}

impl Level {
    /// The author's title, or else its bare name.
    pub(crate) fn shown_title(&self) -> &str {
        self.puzzle.metadata.title.as_deref().unwrap_or_else(|| self.bare_name())
    }

    /// The name that a save file knows it by, if not by its whole id.
    pub(crate) fn bare_name(&self) -> &str {
        let last_part = self.id.rsplit('/').next().unwrap_or_default();
        let Some(entry) = &self.place.entry else { return last_part };
        // A locked level keeps the number that it had in its list.
        let list = self.name().strip_suffix(entry.as_str());
        list.and_then(|list| self.id.strip_prefix(list)).unwrap_or(last_part)
    }

    /// The id that follows from its file.
    pub(crate) fn name(&self) -> &str {
        self.trace.name.as_deref().unwrap_or(&self.id)
    }

    pub(crate) fn source(&self) -> String {
        source_name(self.name(), &self.place.file)
    }
}

impl Trace {
    /// A fault that keeps a level out of a run.
    pub fn soften(is_tentative: bool, problem: Diagnostic) -> Diagnostic {
        if !is_tentative || !problem.is_error() {
            return problem;
        }
        let problem = problem.about("skipped").into_warning();
        match problem.hint() {
            Some(_) => problem,
            None => problem.with_hint("to make this an error, name the file as an input or in a [[read]] table"),
        }
    }
}

impl Place {
    /// Points a message here, unless it is about another file.
    pub fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        if diagnostic.file().is_some() {
            return diagnostic;
        }
        if let Some(entry) = &self.entry {
            diagnostic = diagnostic.about(format!("entry {entry}"));
        }
        if let Some(position) = self.position {
            diagnostic = diagnostic.at(position);
        }
        diagnostic.in_file(&self.file)
    }

    /// The place in less memory, for naming it inside another level's message.
    pub fn brief(&self) -> BriefPlace {
        let line = if self.entry.is_some() { self.position.map(|position| position.line) } else { None };
        BriefPlace { file: self.file.clone(), line }
    }
}

/// It displays as `file`, or as `file:line` for an entry of a list.
#[derive(Clone, Debug)]
pub struct BriefPlace {
    file: Arc<Path>,
    line: Option<usize>,
}

impl std::fmt::Display for BriefPlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file.display()),
            None => write!(f, "{}", self.file.display()),
        }
    }
}

/// In a list, the entry's own id or else its number.
pub fn entry_name(is_list: bool, index: usize, entry: &Entry) -> Option<String> {
    match entry.id.as_deref().map(str::trim) {
        _ if !is_list => None,
        None | Some("") => Some(format!("{:03}", index + 1)),
        Some(own) => Some(id::segment(own)),
    }
}

pub fn level_id(source: &InputFile, entry_name: Option<&str>) -> String {
    match entry_name {
        Some(name) => format!("{}_{name}", source.id),
        None => source.id.clone(),
    }
}

/// A manifest's `source`, from the id of the file or of one of its levels. It is the same in every checkout.
pub fn source_name(id: &str, file: &Path) -> String {
    let folders = &id[..id.rfind('/').map_or(0, |slash| slash + 1)];
    folders.to_owned() + &id::segment(&file.file_name().unwrap_or_default().to_string_lossy())
}

/// A document's warnings, and then a level or a message for each of its entries.
pub(super) fn levels_of<'a>(
    source: &'a InputFile,
    document: Document,
    reveals: &'a LooseReveals,
) -> impl Iterator<Item = Result<Level>> + use<'a> {
    let Document { is_list, is_image, mural, entries, warnings, unread, .. } = document;
    let (file, mut unread): (Arc<Path>, _) = (source.path.as_path().into(), Vec::from_iter(unread));
    let levels = entries.into_iter().enumerate().flat_map(move |(index, entry)| {
        let name = entry_name(is_list, index, &entry);
        let Entry { id: own_id, position, puzzle, state, account, is_tentative } = entry;
        let (id, loose) = (level_id(source, name.as_deref()), reveals.take(&file, name.as_deref()));
        let place = Place { file: file.clone(), position: (!is_image).then_some(position), entry: name };
        // A picture that only shares an entry's name must not stop a build.
        let (loose, warning) = match loose.map(read_reveal).transpose() {
            Ok(reveal) => (reveal, None),
            Err(error) => (None, Some(Err(error.about("skipped as a reveal").into_warning()))),
        };
        let level = puzzle.map_err(|error| place.locate(error)).and_then(|puzzle| {
            let reveal = if loose.is_some() { loose } else { source.reveal.as_ref().map(read_reveal).transpose()? };
            let (reveal, note) = reveal.unzip();
            let mural = mural.as_deref().cloned().or_else(|| note?.mural);
            let own_id = own_id.filter(|own| !is_list && Some(own) != puzzle.metadata.title.as_ref());
            let unread_in_file = std::mem::take(&mut unread);
            let state = state.and_then(|state| state.ok()).map(Box::new);
            let trace = Trace { account, unread_in_file, own_id, state, is_tentative, name: None };
            Ok(Level { id, puzzle, reveal, mural, place, trace })
        });
        warning.into_iter().chain([level.map_err(|error| Trace::soften(is_tentative, error))])
    });
    warnings.into_iter().map(|warning| Err(warning.in_file(&source.path))).chain(levels)
}

fn read_reveal(RevealFile { path, declared }: &RevealFile) -> Result<(Grid<Color>, PngNote)> {
    let bytes = disk::read(path)?;
    let pixels = format::read_pixels(&bytes, &declared.art_options()).map_err(|error| error.in_file(path))?;
    Ok((pixels, PngNote::of(&bytes).unwrap_or_default()))
}
