//! What `fix` writes to `thumbgen.notes`: a picture's new start, and the line of a picture that it copies elsewhere.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use crate::base::{Observer, Result};
use crate::format::Note;
use crate::project::files::notes::{self, Line, Notes, pixel_hash_of};
use crate::project::files::paths::{path_from, real_path};
use crate::project::files::source::InputFile;
use crate::puzzle::Board;

pub struct NoteChange {
    /// Of the notes.
    path: PathBuf,
    new: Line,
    /// The level's earlier line, if it is in the same notes.
    old: Option<String>,
}

impl NoteChange {
    /// For a source that has been written to `file`, with its notes in `folder`.
    pub fn new(source: &InputFile, file: &Path, folder: &Path, start: Option<&Board>) -> Self {
        let (path, noted) = (folder.join(notes::FILE_NAME), source.noted.as_deref());
        let mut new = noted.map(|noted| noted.line.clone()).unwrap_or_default();
        (new.file, new.deleted, new.mask) = (path_from(folder, file), false, pixel_hash_of(file));
        match noted {
            Some(noted) => new.origin.iter_mut().for_each(|origin| {
                origin.art = path_from(folder, &notes::resolve(&noted.path, &origin.art));
            }),
            None => new.take_over_from_png(file, source.reveal.as_ref().map(|reveal| &*reveal.path)),
        }
        new.note = Note { start: start.map(Board::to_string).or(new.note.start), ..new.note };
        let old = noted.filter(|noted| real_path(&noted.path) == real_path(&path)).map(|noted| noted.line.to_json());
        Self { path, new, old }
    }

    pub fn write_all(changes: Vec<Self>, observer: &dyn Observer) -> Result<()> {
        let mut by_notes = BTreeMap::<_, (Vec<_>, HashSet<_>)>::new();
        for Self { path, new, old } in changes {
            let (lines, outdated) = by_notes.entry(path).or_default();
            outdated.extend(old);
            lines.push(new);
        }
        by_notes.iter().try_for_each(|(path, (lines, outdated))| {
            let files: HashSet<_> = lines.iter().map(|line| &line.file).collect();
            let is_outdated =
                |line: &Line| !line.deleted && files.contains(&line.file) || outdated.contains(&line.to_json());
            Notes::update(path, is_outdated, lines, observer)
        })
    }
}
