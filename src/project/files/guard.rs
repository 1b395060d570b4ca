//! The one rule for what a command may replace.
//!
//! An input is never replaced. Inside an input folder, or at a path that the user did not name, neither is a file
//! that thumbgen did not write, unless that is forced. Where a file could be either, a copy of it is kept.
//!
//! Two commands write source files, and so differ: `fix --in-place` is asked to replace its inputs, and `import` keeps
//! an edited level wherever it lies.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::disk;
use super::paths::real_path;
use crate::base::{Diagnostic, Observer, Result, lock, plural};
use crate::render::encode::{self, Provenance};

/// The folder beside a replaced file in which its copy is kept. Walks and engines pass over it.
const COPIES_FOLDER: &str = ".thumbgen-kept";

/// Writes files without losing any. When it is dropped, the observer hears of the copies that it kept.
pub struct Guard<'a> {
    inputs: Vec<PathBuf>,
    input_folders: Vec<PathBuf>,
    /// The real paths of the inputs and of the folders, found on first need: most runs replace nothing.
    real: OnceLock<(HashSet<PathBuf>, HashSet<PathBuf>)>,
    is_default_path: bool,
    force: bool,
    /// Each replaced file with its copy.
    copies: Mutex<Vec<(PathBuf, PathBuf)>>,
    observer: &'a dyn Observer,
}

impl<'a> Guard<'a> {
    /// `inputs` are the files that the command has read, and `folders` those that it has searched.
    pub fn new(
        inputs: impl IntoIterator<Item = impl Into<PathBuf>>,
        folders: &[PathBuf],
        observer: &'a dyn Observer,
    ) -> Self {
        let (inputs, (real, copies)) = (inputs.into_iter().map(Into::into).collect(), Default::default());
        Self { inputs, input_folders: folders.to_vec(), real, is_default_path: false, force: false, copies, observer }
    }

    /// Says whether thumbgen chose where the files go, as opposed to the user.
    pub fn at_default_path(mut self, is_default_path: bool) -> Self {
        self.is_default_path = is_default_path;
        self
    }

    /// Says whether any file but an input may be replaced.
    pub fn forced(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Writes a file unless it has these bytes already, and tells whether it did.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        disk::write_unless(path, bytes, || self.make_way(path, bytes))
    }

    /// Replaces an input that was `read` with a revision of it, unless it has been edited meanwhile.
    pub fn write_over_input(&self, path: &Path, read: &[u8], bytes: &[u8]) -> Result<bool> {
        if bytes == read {
            return Ok(false);
        }
        // Through a link, it is the file that is meant.
        disk::write_unless(&real_path(path), bytes, || match disk::read(path)? == read {
            true => Ok(()),
            false => {
                Err(Diagnostic::error("the file has changed since it was read, so it is not overwritten").in_file(path))
            }
        })
    }

    /// Writes the sealed PNGs of one level, and tells whether any changed. If one of them would replace a file that
    /// is not as `import` wrote it, none is written, and the error is only a warning.
    #[cfg(feature = "import")]
    pub fn write_sealed(&self, files: &[(&Path, &[u8])]) -> Result<bool> {
        use crate::format::art::{PngNote, read_pixels};
        let pixels = |file: &[u8]| read_pixels(file, None).ok();
        for &(path, new) in files {
            let Some(old) = disk::read_if_present(path)?.filter(|old| old != new) else { continue };
            self.check(path)?;
            let is_sealed = || Some(PngNote::of(&old)?.is_sealed(&pixels(&old)?));
            if !self.force && is_sealed() != Some(true) {
                let warning =
                    Diagnostic::warning("kept this level, since the file was edited, or not written by import");
                return Err(warning.in_file(path).with_hint("--force replaces it"));
            }
        }
        let mut is_changed = false;
        for &(path, new) in files {
            is_changed |= disk::write(path, new)?;
        }
        Ok(is_changed)
    }

    /// Refuses a path that is an input.
    pub fn check(&self, path: &Path) -> Result<()> {
        if self.real_paths().0.contains(&real_path(path)) {
            let error = Diagnostic::error("this file is an input, so it is not overwritten");
            return Err(error.in_file(path).with_hint("name another place with -o"));
        }
        Ok(())
    }

    /// Applies the rule to a file that is about to be replaced by `new`.
    fn make_way(&self, path: &Path, new: &[u8]) -> Result<()> {
        self.check(path)?;
        if self.force || !self.is_protected(path) {
            return Ok(());
        }
        let old = disk::read(path)?;
        match encode::provenance(&old) {
            _ if old.is_empty() => Ok(()),
            Provenance::Own => Ok(()),
            // Only still PNGs can be recognised as someone else's.
            Provenance::Foreign if new.starts_with(b"\x89PNG") && !is_animation(new) => {
                let error = Diagnostic::error("thumbgen did not write this picture, and replaces it only with --force");
                Err(error.in_file(path).with_hint("name another place with -o"))
            }
            Provenance::Marked | Provenance::Plain | Provenance::Foreign => {
                let copy =
                    keep_copy(&path.with_file_name(COPIES_FOLDER).join(path.file_name().unwrap_or_default()), &old)?;
                lock(&self.copies).push((path.to_owned(), copy));
                Ok(())
            }
        }
    }

    fn is_protected(&self, path: &Path) -> bool {
        // The file itself may be a link, which is replaced where it is.
        let folder = real_path(path.parent().unwrap_or(path));
        self.is_default_path || folder.ancestors().any(|folder| self.real_paths().1.contains(folder))
    }

    fn real_paths(&self) -> &(HashSet<PathBuf>, HashSet<PathBuf>) {
        self.real.get_or_init(|| {
            let files = self.inputs.iter().map(|file| real_path(file)).collect();
            (files, self.input_folders.iter().map(|folder| real_path(folder)).collect())
        })
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        const MOST_NAMED: usize = 20;
        let mut copies = std::mem::take(&mut *lock(&self.copies));
        copies.sort();
        for (path, copy) in copies.iter().take(MOST_NAMED) {
            let message =
                format!("replaced a file that thumbgen may not have written, and kept it as {}", copy.display());
            let warning =
                Diagnostic::warning(message).with_hint("write elsewhere with -o, or keep no copy with --force");
            self.observer.report(warning.in_file(path));
        }
        if copies.len() > MOST_NAMED {
            let more = plural(copies.len() - MOST_NAMED, "more replaced file");
            self.observer.report(Diagnostic::warning(format!("kept {more} in the {COPIES_FOLDER} folder beside each")));
        }
    }
}

fn is_animation(png: &[u8]) -> bool {
    png::Decoder::new(std::io::Cursor::new(png)).read_info().is_ok_and(|reader| reader.info().is_animated())
}

/// Saves bytes as `first`, or under that name with a number if they would replace another copy. Returns the path.
pub fn keep_copy(first: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let mut copy = first.to_owned();
    for number in 2.. {
        if disk::read_if_present(&copy)?.is_none_or(|earlier| earlier == bytes) {
            break;
        }
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        copy = first.with_file_name(name).with_added_extension(first.extension().unwrap_or_default());
    }
    disk::write(&copy, bytes)?;
    Ok(copy)
}
