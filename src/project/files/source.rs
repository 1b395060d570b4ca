//! What a search is told, and the files that it has found.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::declarations::{Declarations, FilePattern};
use super::disk;
use super::notes::{self, Line};
use super::paths::extension;
use crate::base::{Diagnostic, Event, Observer, PassReason, PassedOver, Result};
use crate::format::{self, Declaration, FileFacts, Note, Reading, art};

#[derive(Clone, Debug, Default)]
pub struct DiscoverOptions {
    /// Files and folders that a walk passes over: above all, outputs.
    pub skip: Vec<PathBuf>,
    /// Folders that are about to be packed into, each as a real path.
    pub packs: Vec<PathBuf>,
    /// What the user wants a walk to pass over.
    pub exclude: Vec<(PathBuf, FilePattern)>,
    pub declarations: Declarations,
    /// Whether a mask and its reveal are one puzzle, and how they are named.
    pub pairs: Option<Suffixes>,
    /// Which files a walk takes, if not puzzle files.
    pub only: Option<fn(&Path) -> bool>,
    /// Ids that files keep wherever they are, by path.
    pub pinned: Vec<(PathBuf, String)>,
}

/// One file to read.
#[derive(Debug, Default)]
pub struct InputFile {
    pub path: PathBuf,
    pub id: String,
    pub origin: Origin,
    pub reveal: Option<RevealFile>,
    /// The pictures that its levels name as their reveals, by the path that they write.
    pub named_reveals: BTreeMap<String, Result<RevealFile>>,
    pub declared: Arc<Declaration>,
    /// Whether a `[[read]]` table says that it holds levels, which is as good as naming it.
    pub is_declared: bool,
    pub noted: Option<Box<Noted>>,
}

/// What a `thumbgen.notes` says of a picture.
#[derive(Debug)]
pub struct Noted {
    /// Of the notes.
    pub path: PathBuf,
    pub line: Line,
    /// The line's note, as far as it holds for the picture as it is now.
    pub note: Note,
}

#[derive(Debug)]
pub struct RevealFile {
    pub path: PathBuf,
    pub declared: Arc<Declaration>,
}

/// A reveal that has no mask.
#[derive(Debug)]
pub struct LooseReveal {
    pub file: RevealFile,
    /// Its folder, and its folded name without the suffix.
    pub key: (PathBuf, String),
    /// What to say if no level takes it. Nothing, unless it is among the inputs.
    pub if_unused: Option<Diagnostic>,
}

impl InputFile {
    pub fn new(path: PathBuf, id: String, origin: Origin) -> Self {
        Self { path, id, origin, ..Self::default() }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match &self.origin {
            Origin::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Origin::Named | Origin::Walked => disk::read(&self.path).map(Cow::Owned),
        }
    }

    pub fn read(&self) -> Result<Reading> {
        self.read_bytes(&self.bytes()?)
    }

    /// Reads other bytes as if they were its own.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Reading> {
        // What has no name and fits no format was most likely meant as a progress string.
        let is_nameless = self.path.extension().is_none() && !self.is_on_disk();
        let extension = if is_nameless { "rle".to_owned() } else { extension(&self.path) };
        format::read(bytes, FileFacts { extension: &extension, declared: &self.declared, note: self.note() })
    }

    pub fn note(&self) -> Option<&Note> {
        self.noted.as_ref().map(|noted| &noted.note)
    }

    /// A warning, if the notes say that it had a reveal.
    pub fn lost_reveal(&self) -> Option<Diagnostic> {
        let had_one = self.noted.as_ref().is_some_and(|noted| noted.line.reveal.is_some());
        (had_one && self.reveal.is_none()).then(|| notes::lost_reveal(&self.path))
    }

    /// The last part of its id.
    pub fn name(&self) -> &str {
        self.id.rsplit('/').next().unwrap_or_default()
    }

    pub fn named_reveal(&self, written: &str) -> Result<&RevealFile> {
        let changed = || Diagnostic::error("the file has changed while it was read");
        self.named_reveals.get(written).ok_or_else(changed)?.as_ref().map_err(Clone::clone)
    }

    pub fn reveals(&self) -> impl Iterator<Item = &RevealFile> {
        self.reveal.iter().chain(self.named_reveals.values().flatten())
    }

    /// Its own path, and those of its reveals.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.path].into_iter().chain(self.reveals().map(|reveal| &reveal.path)).map(PathBuf::as_path)
    }

    pub fn is_picture(&self) -> bool {
        art::EXTENSIONS.contains(&&*extension(&self.path))
    }

    pub fn is_on_disk(&self) -> bool {
        !matches!(self.origin, Origin::Bytes(_))
    }

    /// Whether nobody has said that it holds levels.
    pub fn is_walked(&self) -> bool {
        self.origin == Origin::Walked && !self.is_declared
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Named as an input, so it must be a puzzle.
    #[default]
    Named,
    Walked,
    Bytes(Vec<u8>),
}

#[derive(Debug, Default)]
pub struct Found {
    pub sources: Vec<InputFile>,
    /// Every folder that was walked: a new file in one of them changes the result.
    pub folders: Vec<PathBuf>,
    /// Files outside those folders that count if they exist, such as the reveal of a mask that was named alone.
    pub sought: Vec<PathBuf>,
    pub reveals: Vec<LooseReveal>,
    /// Each `thumbgen.notes` that was read.
    pub notes: Vec<PathBuf>,
    pub passed_over: Vec<PassedOver>,
    pub problems: Vec<Diagnostic>,
}

impl Found {
    /// Gives a message about the inputs as a whole the place of the first.
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        let first = self.folders.first().or(self.sources.first().map(|source| &source.path));
        first.into_iter().fold(error, |error, path| error.in_file(path))
    }

    pub fn pass_over(&mut self, path: PathBuf, reason: PassReason) {
        self.passed_over.push(PassedOver { path, reason });
    }

    /// Every file whose content may show in the result.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let on_disk = self.sources.iter().filter(|source| source.is_on_disk());
        let others = self.reveals.iter().map(|reveal| &reveal.file.path).chain(&self.notes);
        on_disk.flat_map(InputFile::files).chain(others.map(PathBuf::as_path))
    }

    /// Ends a walk. `barren` are the sources that turned out to hold no level, by index.
    pub fn report_passed_over(&self, barren: &[usize], observer: &dyn Observer) {
        let barren = barren.iter().filter_map(|&index| self.sources.get(index));
        let mut all = self.passed_over.clone();
        all.extend(barren.map(|source| PassedOver { path: source.path.clone(), reason: PassReason::NoPuzzle }));
        if !all.is_empty() {
            observer.event(Event::PassedOver(&all));
        }
    }
}

/// What the names of a mask and of its reveal end with.
#[derive(Clone, Debug)]
pub struct Suffixes {
    pub mask: String,
    pub reveal: String,
}

impl Default for Suffixes {
    fn default() -> Self {
        Self { mask: "_PZL".into(), reveal: "_SLV".into() }
    }
}
