//! The one rule for what a command may replace: never an input, and a file that thumbgen did not write only after
//! keeping a copy of it. A PNG of someone else's at a path that the user did not name is not replaced at all.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::disk::{self, Flush};
use super::paths::{extension, real_path};
use super::written::WrittenFiles;
use crate::base::{Diagnostic, Observer, Result, lock};
use crate::format::art::read_pixels;
use crate::render::encode::{self, Provenance};

/// The folder beside a replaced file in which its copy is kept. Walks and engines pass over it.
const COPIES_FOLDER: &str = ".thumbgen-kept";

/// Writes files without losing any. When it is dropped, the observer hears of the copies that it kept.
pub struct Guard<'a> {
    inputs: Vec<PathBuf>,
    /// Found on first need: most runs replace nothing.
    real_inputs: OnceLock<HashSet<PathBuf>>,
    is_default_path: bool,
    force: bool,
    written: Mutex<WrittenFiles>,
    /// Each replaced file with its copy.
    copies: Mutex<Vec<(PathBuf, PathBuf)>>,
    observer: &'a dyn Observer,
}

impl<'a> Guard<'a> {
    /// `inputs` are the files that the command has read.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<PathBuf>>, observer: &'a dyn Observer) -> Self {
        let (inputs, (real_inputs, written, copies)) =
            (inputs.into_iter().map(Into::into).collect(), Default::default());
        Self { inputs, real_inputs, is_default_path: false, force: false, written, copies, observer }
    }

    /// Says whether thumbgen chose where the files go, as opposed to the user.
    pub fn at_default_path(mut self, is_default_path: bool) -> Self {
        self.is_default_path = is_default_path;
        self
    }

    /// Says whether any file but an input may be replaced with no copy.
    pub fn forced(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Writes a file unless it has these bytes already, and tells whether it did.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        self.write_drawing(path, bytes).inspect(|_| lock(&self.written).add(path, bytes))
    }

    /// As [`write`](Self::write), for a picture or a page whose own bytes show that thumbgen drew it.
    pub fn write_drawing(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        disk::write_unless(path, bytes, Flush::No, || {
            self.check(path)?;
            let old = disk::read(path)?;
            if self.force || shows_no_loss(&old, bytes) || lock(&self.written).has(path, &old) {
                return Ok(());
            } else if self.is_default_path
                && extension(path) == "png"
                && encode::provenance(&old) == Provenance::Foreign
            {
                let error = Diagnostic::error("thumbgen did not write this picture, and replaces it only with --force");
                return Err(error.in_file(path).with_hint("name another place with -o"));
            }
            self.keep(path, &old)
        })
    }

    /// As [`write`](Self::write), for one file of many levels. If errors have cost it some, it replaces no file.
    pub fn write_all_levels(&self, path: &Path, bytes: &[u8], has_errors: bool) -> Result<bool> {
        if has_errors && path.is_file() {
            return Err(
                Diagnostic::error("not replaced, since the new file would lack the levels with errors").in_file(path)
            );
        }
        self.write(path, bytes)
    }

    /// Replaces an input that was `read` with a revision of it, unless it has been edited meanwhile.
    pub fn write_over_input(&self, path: &Path, read: &[u8], bytes: &[u8]) -> Result<bool> {
        let make_way = || match disk::read(path)? == read {
            true if self.force => Ok(()),
            true => self.keep(path, read),
            false => {
                Err(Diagnostic::error("the file has changed since it was read, so it is not overwritten").in_file(path))
            }
        };
        Ok(bytes != read && disk::write_unless(path, bytes, Flush::Yes, make_way)?)
    }

    /// Refuses a path that is an input, or cannot be written. Files that belong together are all checked first.
    pub fn check(&self, path: &Path) -> Result<()> {
        let inputs = self.real_inputs.get_or_init(|| self.inputs.iter().map(|file| real_path(file)).collect());
        if inputs.contains(&real_path(path)) {
            let error = Diagnostic::error("this file is an input, so it is not overwritten");
            return Err(error.in_file(path).with_hint("name another place with -o"));
        }
        disk::check_writable(path)
    }

    fn keep(&self, path: &Path, old: &[u8]) -> Result<()> {
        let copy = keep_beside(path, old)?;
        lock(&self.copies).push((path.to_owned(), copy));
        Ok(())
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        let mut copies = lock(&self.copies);
        copies.sort();
        for (path, copy) in copies.iter() {
            let message =
                format!("replaced a file that thumbgen may not have written, and kept it as {}", copy.display());
            self.observer.report(Diagnostic::warning(message).with_hint("--force keeps no copy").in_file(path));
        }
    }
}

/// Whether a file's bytes show that nothing is lost with it: thumbgen drew it, or it is `new` after an optimiser.
pub fn shows_no_loss(old: &[u8], new: &[u8]) -> bool {
    match encode::provenance(old) {
        Provenance::Own => true,
        Provenance::Marked | Provenance::Plain => {
            read_pixels(old, None).is_ok_and(|old| Ok(old) == read_pixels(new, None))
        }
        Provenance::Foreign => old.is_empty(),
    }
}

/// Keeps the `old` bytes of a file in a hidden folder beside it. Returns the path of the copy.
pub fn keep_beside(path: &Path, old: &[u8]) -> Result<PathBuf> {
    keep_copy(&path.with_file_name(COPIES_FOLDER).join(path.file_name().unwrap_or_default()), old)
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
