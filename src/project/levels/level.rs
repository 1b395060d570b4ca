//! One file's puzzles, each with its id and its place.

use std::path::Path;
use std::sync::Arc;

use crate::base::{Color, Diagnostic, Grid, Position, Result, id, some_of};
use crate::format::{self, Account, Document, Entry, EntryReveal, Note, art};
use crate::project::catalog::Language;
use crate::project::files::disk;
use crate::project::files::pairs::LooseReveals;
use crate::project::files::paths::real_path;
use crate::project::files::source::{InputFile, RevealFile};
use crate::puzzle::check::{Finding, Verdict};
use crate::puzzle::{Fingerprint, MuralPlace, Puzzle, SudokuSave};
use crate::render::bitmap::Bitmap;
use crate::render::encode::{self, PngMode};
use crate::render::picture::board::{BoardOptions, Subject};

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

    pub fn of_pixels(pixels: Grid<Color>) -> Self {
        Self { bytes: encode::png(&Bitmap::from_pixels(pixels), PngMode::default()).into(), art_scale: None }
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
    /// A manifest's `source`.
    pub source_name: Arc<str>,
    /// Whether `id` in a `[[read]]` table has named it. The game knows it by that name, whatever a lock remembers.
    pub has_declared_id: bool,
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
    pub(crate) fn title_in(&self, language: &Language) -> Result<Option<&str>> {
        language.title(self.puzzle.metadata.title.as_deref(), &self.puzzle.metadata.titles)
    }

    /// What its board shows. A level with no title goes by its bare name.
    pub(crate) fn subject(&self, options: &BoardOptions, language: &Language) -> Result<Subject<'_>> {
        let title = if options.own_title { self.title_in(language)? } else { None };
        let reveal = self.reveal.as_ref().filter(|_| options.reveal).map(Reveal::pixels);
        Ok(Subject { title: title.unwrap_or(self.bare_name()), reveal, ..Subject::of(&self.puzzle.body) })
    }

    /// The name that a save file knows it by, if not by its whole id.
    pub(crate) fn bare_name(&self) -> &str {
        let last_part = self.id.rsplit('/').next().unwrap_or_default();
        let Some(entry) = &self.place.entry else { return last_part };
        if self.trace.has_declared_id {
            return entry;
        }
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
        let problem = finding.problem()?;
        let problem = if self.puzzle.body.has_solution() { problem } else { problem.into_error() };
        Some(if finding.verdict == Verdict::Unknown { problem } else { self.with_unread_fields(problem) })
    }

    /// Adds the fields that were not read to a bad verdict, since one may hold a start, givens or a rule.
    pub(crate) fn with_unread_fields(&self, verdict: Diagnostic) -> Diagnostic {
        match self.trace.account.as_ref().filter(|account| !account.unread.is_empty()) {
            Some(account) => {
                let fields = some_of("field", account.unread.iter().map(String::as_str));
                verdict.with_remark(format!("thumbgen has not read {fields}"))
            }
            None => verdict,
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

/// A manifest's `source`, from the id of the file. It is the same in every checkout.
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
    let (declared, source_name): (_, Arc<str>) = (&source.declared, source_name(&source.id, &file).into());
    let folder = (declared.id.is_some() || declared.difficulty.is_some()).then(|| real_path(&file.with_file_name("")));
    let folder = folder.unwrap_or_default();
    let indexes = format::indexes(&entries);
    let read = |(record, position_in_file): (Entry, usize)| {
        let naming = record.naming(source.name(), &folder, position_in_file);
        let entry = is_list.then(|| naming.own.map_or_else(|| format!("{:03}", naming.index + 1), id::segment));
        let id = declared.id.as_ref().map(|template| template.id(naming));
        let label = declared.difficulty.as_ref().map(|template| template.fill(naming));
        let Entry { id: own_id, position, puzzle, state, reveal, account, .. } = record;
        let paired = reveals.take(&file, entry.as_deref()).or(source.reveal.as_ref());
        let place = Place { file: file.clone(), position: (!is_image).then_some(position), entry };
        let mut puzzle = puzzle.map_err(|error| place.locate(error))?;
        let id = match (id, &place.entry) {
            (Some(id), _) => id.map_err(|error| place.locate(error))?,
            (None, Some(entry)) => format!("{}_{entry}", source.id),
            (None, None) => source.id.clone(),
        };
        if let (Some(label), None) = (label, &puzzle.metadata.difficulty) {
            puzzle.metadata.difficulty = Some(label.map_err(|error| place.locate(error))?);
        }
        let (reveal, note) = match reveal.as_deref() {
            Some(EntryReveal::Pixels(pixels)) => (Some(Reveal::of_pixels(pixels.clone())), None),
            Some(EntryReveal::Path(path)) => {
                let file = source.named_reveal(path).map_err(|error| place.locate(error))?;
                Some(read_reveal(file)?).unzip()
            }
            None => paired.map(read_reveal).transpose()?.unzip(),
        };
        // Version 0.1.0 wrote a tile's place into its reveal too.
        let mural = mural.as_deref().cloned().or_else(|| note.filter(|_| source.noted.is_none())?.mural);
        let own_id = own_id.filter(|own| !is_list && Some(own) != puzzle.metadata.title.as_ref());
        let trace = Trace {
            account,
            unread_in_file: std::mem::take(&mut unread),
            own_id,
            state: state.and_then(|state| state.ok()).map(Box::new),
            source: index,
            source_name: source_name.clone(),
            format,
            has_declared_id: declared.id.is_some(),
            ..Trace::default()
        };
        Ok(Level { id, puzzle, reveal, mural, place, trace })
    };
    entries
        .into_iter()
        .zip(indexes)
        .map(read)
        .filter_map(|level| level.map_err(|error| messages.push(error)).ok())
        .collect()
}

fn read_reveal(RevealFile { path, declared }: &RevealFile) -> Result<(Reveal, Note)> {
    let bytes = disk::read(path)?;
    let reveal = Reveal::new(&bytes, declared.art_scale).map_err(|error| error.in_file(path))?;
    Ok((reveal, art::note_in_png(&bytes).unwrap_or_default()))
}
