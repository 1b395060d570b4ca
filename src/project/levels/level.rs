//! One file's puzzles, each with its id and its place.

use std::path::Path;
use std::sync::Arc;

use crate::base::{Color, Diagnostic, Grid, Position, Result, id};
use crate::format::art::{self, PngNote};
use crate::format::{Account, Document, Entry};
use crate::project::files::disk;
use crate::project::files::pairs::LooseReveals;
use crate::project::files::source::{InputFile, RevealFile};
use crate::puzzle::check::{Finding, Verdict};
use crate::puzzle::{Fingerprint, MuralPlace, Puzzle, SudokuSave};

/// A nonogram, a sudoku, or pixel art with too many inks to be played.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) id: String,
    pub(crate) puzzle: Puzzle,
    /// The picture shown on completion.
    pub(crate) reveal: Option<Reveal>,
    pub(crate) mural: Option<MuralPlace>,
    pub(crate) place: Place,
    pub(crate) trace: Trace,
}

/// A picture as its file has it, since the pixels of a game's large reveals would not all fit in memory.
#[derive(Clone, Debug)]
pub struct Reveal {
    bytes: Arc<[u8]>,
    art_scale: Option<u32>,
}

impl Reveal {
    pub fn new(bytes: &[u8], art_scale: Option<u32>) -> Result<Self> {
        art::read_pixels(bytes, art_scale).map(|_| Self { bytes: bytes.into(), art_scale })
    }

    pub fn pixels(&self) -> Grid<Color> {
        art::read_pixels(&self.bytes, self.art_scale).expect("these bytes have been read before")
    }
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
    /// The index of its file among those that were found.
    pub source: usize,
    /// What its file was read as, for people.
    pub format: &'static str,
    /// The puzzle as its file has it, if the catalogue has a table for it.
    pub as_read: Option<Box<Puzzle>>,
    /// The id that follows from its file, if a lock has given it another.
    pub name: Option<String>,
    /// Whether the lock says that players may have saves of it.
    pub is_shipped: bool,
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

    /// As a lock and a manifest spell it.
    pub(crate) fn fingerprint(&self) -> String {
        Fingerprint::of(&self.puzzle.body).to_string()
    }

    /// What is wrong with it by this finding. Unless a solution is stored or is proven unique, that is an error.
    pub(crate) fn problem(&self, finding: &Finding) -> Option<Diagnostic> {
        let (problem, unread) = (finding.problem()?, self.trace.account.iter().flat_map(|account| &account.unread));
        let problem = if self.puzzle.body.has_solution() { problem } else { problem.into_error() };
        // A level with several solutions may have a start in a field that was not read.
        let lists = unread.filter(|key| self.puzzle.metadata.fields.get(*key).is_some_and(|value| value.is_array()));
        Some(match lists.map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ") {
            keys if keys.is_empty() || finding.verdict != Verdict::Multiple => problem,
            keys => problem.with_remark(format!("thumbgen has not read {keys}")),
        })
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
}

/// As `file`, or as `file:line` for an entry of a list.
impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.position.filter(|_| self.entry.is_some()) {
            Some(Position { line, .. }) => write!(f, "{}:{line}", self.file.display()),
            None => write!(f, "{}", self.file.display()),
        }
    }
}

/// A manifest's `source`, from the id of the file or of one of its levels. It is the same in every checkout.
pub fn source_name(id: &str, file: &Path) -> String {
    let folders = &id[..id.rfind('/').map_or(0, |slash| slash + 1)];
    folders.to_owned() + &id::segment(&file.file_name().unwrap_or_default().to_string_lossy())
}

/// A level for each good entry of the source with this index. The faults of the others go to `messages`.
pub fn levels_of(
    source: &InputFile,
    index: usize,
    document: Document,
    reveals: &LooseReveals,
    messages: &mut Vec<Diagnostic>,
) -> Vec<Level> {
    let Document { format, is_list, is_image, mural, entries, warnings, unread, .. } = document;
    let (file, mut unread): (Arc<Path>, _) = (source.path.as_path().into(), Vec::from_iter(unread));
    messages.extend(warnings.into_iter().map(|warning| warning.in_file(&file)));
    let read = |(Entry { id: own_id, position, puzzle, state, account }, number): (Entry, usize)| {
        let own_name = own_id.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let entry = is_list.then(|| own_name.map_or_else(|| format!("{number:03}"), id::segment));
        let id = entry.as_ref().map_or_else(|| source.id.clone(), |name| format!("{}_{name}", source.id));
        let reveal = reveals.take(&file, entry.as_deref()).or(source.reveal.as_ref());
        let place = Place { file: file.clone(), position: (!is_image).then_some(position), entry };
        let puzzle = puzzle.map_err(|error| place.locate(error))?;
        let (reveal, note) = reveal.map(read_reveal).transpose()?.unzip();
        let mural = mural.as_deref().cloned().or_else(|| note?.mural);
        let own_id = own_id.filter(|own| !is_list && Some(own) != puzzle.metadata.title.as_ref());
        let (unread_in_file, state) = (std::mem::take(&mut unread), state.and_then(|state| state.ok()).map(Box::new));
        let trace = Trace { account, unread_in_file, own_id, state, source: index, format, ..Trace::default() };
        Ok(Level { id, puzzle, reveal, mural, place, trace })
    };
    entries
        .into_iter()
        .zip(1..)
        .map(read)
        .filter_map(|level| level.map_err(|error| messages.push(error)).ok())
        .collect()
}

fn read_reveal(RevealFile { path, declared }: &RevealFile) -> Result<(Reveal, PngNote)> {
    let bytes = disk::read(path)?;
    let reveal = Reveal::new(&bytes, declared.art_scale).map_err(|error| error.in_file(path))?;
    Ok((reveal, PngNote::of(&bytes).unwrap_or_default()))
}
