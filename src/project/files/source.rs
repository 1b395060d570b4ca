//! What a search is told, and the files that it has found.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::declarations::{Declarations, FilePattern};
use super::disk;
use super::paths::extension;
use crate::base::{Diagnostic, Event, Observer, PassReason, PassedOver, Result};
use crate::format::{self, Declaration, Extension};

#[derive(Clone, Debug, Default)]
pub struct DiscoverOptions {
    /// Files and folders that a walk passes over: above all, outputs.
    pub skip: Vec<PathBuf>,
    /// Folders that are about to be packed into, each as a real path.
    pub packs: Vec<PathBuf>,
    /// What the user wants a walk to pass over.
    pub exclude: Vec<FilePattern>,
    pub declarations: Declarations,
    /// Whether a mask and its reveal are one puzzle, and how they are named.
    pub pairs: Option<Suffixes>,
    /// Which files a walk takes, if not puzzle files.
    pub only: Option<fn(&Path) -> bool>,
    /// Ids that files keep wherever they are, by path.
    pub pinned: Vec<(PathBuf, String)>,
}

/// One file to read.
#[derive(Debug)]
pub struct InputFile {
    pub path: PathBuf,
    pub id: String,
    pub origin: Origin,
    pub reveal: Option<RevealFile>,
    pub declared: Arc<Declaration>,
    /// Whether a `[[read]]` table says that it holds levels, which is as good as naming it.
    pub is_declared: bool,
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
        Self { path, id, origin, reveal: None, declared: Declaration::shared_none(), is_declared: false }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match &self.origin {
            Origin::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Origin::Named | Origin::Walked => disk::read(&self.path).map(Cow::Owned),
        }
    }

    /// Its own path, and that of its reveal.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.path].into_iter().chain(self.reveal.iter().map(|reveal| &reveal.path)).map(PathBuf::as_path)
    }

    /// Whether nobody has said that it holds levels.
    pub fn is_walked(&self) -> bool {
        self.origin == Origin::Walked && !self.is_declared
    }

    /// Whether not even its extension says so. No fault in such a file is more than a warning.
    pub fn is_stray(&self) -> bool {
        self.is_walked() && format::classify_extension(&extension(&self.path)) == Extension::Foreign
    }

    /// Whether its name, and that of its folder, speak of levels. Neither matters if its extension promises a puzzle.
    pub fn name_hints(&self) -> [bool; 2] {
        if format::classify_extension(&extension(&self.path)) == Extension::Puzzle {
            return [false; 2];
        }
        let names = [self.path.file_stem(), self.path.parent().and_then(Path::file_name)];
        names.map(|name| format::names_levels(&name.unwrap_or_default().to_string_lossy()))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Origin {
    /// Named as an input, so it must be a puzzle.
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
    pub passed_over: Vec<PassedOver>,
    pub problems: Vec<Diagnostic>,
}

impl Found {
    /// The place to name in a message about the inputs as a whole.
    pub fn first_path(&self) -> Option<&Path> {
        self.folders.first().or(self.sources.first().map(|source| &source.path)).map(PathBuf::as_path)
    }

    pub fn pass_over(&mut self, path: PathBuf, reason: PassReason) {
        self.passed_over.push(PassedOver { path, reason });
    }

    /// Every file whose content may show in the result.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let on_disk = self.sources.iter().filter(|source| !matches!(source.origin, Origin::Bytes(_)));
        on_disk.flat_map(InputFile::files).chain(self.reveals.iter().map(|reveal| &*reveal.file.path))
    }

    /// Ends a walk. `barren` are the sources that turned out to hold no level, by index.
    pub fn report_passed_over(&self, barren: &[(usize, PassReason)], observer: &dyn Observer) {
        let mut all = self.passed_over.clone();
        for &(index, reason) in barren {
            all.extend(self.sources.get(index).map(|source| PassedOver { path: source.path.clone(), reason }));
        }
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
