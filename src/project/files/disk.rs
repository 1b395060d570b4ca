//! Reading within the limits, and writing so that no reader ever finds half a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::base::limits::{self, MAX_FILE_BYTES};
use crate::base::{Diagnostic, Result};
use crate::format;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_file(File::open(path), path)
}

/// The file's bytes, or `None` if there is no such file.
pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match File::open(path) {
        Err(error) if is_absent(&error) => Ok(None),
        file => read_file(file, path).map(Some),
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(format::text::decode(&read(path)?).map_err(|error| error.in_file(path))?.into_owned())
}

/// What messages call standard input.
pub const STDIN_NAME: &str = "<stdin>";

pub fn read_stdin() -> Result<Vec<u8>> {
    read_limited(io::stdin().lock(), 0, Path::new(STDIN_NAME))
}

fn read_file(file: io::Result<File>, path: &Path) -> Result<Vec<u8>> {
    let failed = |error| Diagnostic::io("read the file", path, &error);
    let file = file.map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    read_limited(file, length, path)
}

/// `length` is only a guess, since pipes have none and files can grow.
fn read_limited(reader: impl Read, length: u64, path: &Path) -> Result<Vec<u8>> {
    let check = |length| limits::check_file_size(length).map_err(|error| error.in_file(path));
    check(length)?;
    let mut bytes = Vec::with_capacity(length as usize + 1);
    let read = reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    check(read.map_err(|error| Diagnostic::io("read the file", path, &error))? as u64)?;
    Ok(bytes)
}

pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Whether a file must be on the disk before it replaces another. An output that a power cut damages can be made again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flush {
    Yes,
    No,
}

/// Writes a file that could not be made again, unless it has these bytes already, and tells whether it did.
pub fn write(path: &Path, bytes: &[u8]) -> Result<bool> {
    write_unless(path, bytes, Flush::Yes, || Ok(()))
}

/// As [`write()`], but `check` is asked before a file is replaced.
pub fn write_unless(path: &Path, bytes: &[u8], flush: Flush, check: impl FnOnce() -> Result<()>) -> Result<bool> {
    let failed = |error| Diagnostic::io("write the file", path, &error);
    match fs::metadata(path).ok() {
        // A rename would put a file in the place of a device or a pipe.
        Some(old) if !old.is_file() && !old.is_dir() => return fs::write(path, bytes).map(|()| true).map_err(failed),
        Some(old) if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes) => {
            return Ok(false);
        }
        Some(_) => check_writable(path).and_then(|()| check())?,
        None => {}
    }
    replace(&link_chain(path).last().unwrap_or_default(), bytes, flush).map(|()| true).map_err(failed)
}

/// Writes a temporary file, and gives it the name and the permissions of the one at `path`.
fn replace(path: &Path, bytes: &[u8], flush: Flush) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // The library's own files would be for their owner's eyes only.
    let create = || temporary().make_in(folder, |temp| File::create_new(temp));
    let (mut file, mut temp) = in_folder(folder, create)?.into_parts();
    file.write_all(bytes)?;
    if flush == Flush::Yes {
        file.sync_all()?;
    }
    drop(file);
    inherit_permissions(&temp, path);
    rename(&temp, path)?;
    temp.disable_cleanup(true);
    Ok(())
}

/// A path, and if it is a link, each place that it leads to in turn. The last need not exist.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 16;
    successors(Some(path.to_owned()), |link| Some(link.parent()?.join(link.read_link().ok()?))).take(MOST_LINKS)
}

pub fn set_time(path: &Path, time: SystemTime) -> Result<()> {
    let dated = File::options().write(true).open(path).and_then(|file| file.set_modified(time));
    dated.map_err(|error| Diagnostic::io("write the file", path, &error))
}

/// Names temporary files and folders. The leading dot hides them from engines.
pub fn temporary() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new().prefix(".thumbgen-").suffix(".tmp").clone()
}

/// Makes something in a folder, which is created if it turns out to be missing.
pub fn in_folder<T>(folder: &Path, make: impl Fn() -> io::Result<T>) -> io::Result<T> {
    match make() {
        Err(error) if error.kind() == ErrorKind::NotFound => fs::create_dir_all(folder).and_then(|()| make()),
        made => made,
    }
}

/// A rename would replace a read-only file on Unix and fail on Windows, where Perforce marks files that way.
pub fn check_writable(path: &Path) -> Result<()> {
    let error = match path.metadata() {
        Ok(old) if old.is_dir() => Diagnostic::error("cannot write the file: it is a folder"),
        Ok(old) if old.permissions().readonly() => Diagnostic::error("cannot write the file: it is read-only")
            .with_hint("check it out of version control, or make it writable"),
        _ => return Ok(()),
    };
    Err(error.in_file(path))
}

/// Replaces `to` in one step.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// Removes a file, unless there is none.
pub fn remove(path: &Path) -> io::Result<()> {
    match patiently(|| fs::remove_file(path)) {
        Err(error) if is_absent(&error) => Ok(()),
        outcome => outcome,
    }
}

/// Gives a file that is about to replace another the other's permissions, which a rename would lose.
pub fn inherit_permissions(new: &Path, old: &Path) {
    if let Ok(old) = fs::metadata(old) {
        // Some drives have no permissions to set, and then there are none to lose.
        let _ = fs::set_permissions(new, old.permissions());
    }
}

/// Tries again while Windows refuses because an editor or a virus scanner has the file open, which is seldom long.
pub fn patiently<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const SHARING_VIOLATION: i32 = 32;
    let in_use = |error: &io::Error| {
        cfg!(windows)
            && (error.kind() == ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    for milliseconds in [5, 20, 80, 320] {
        match action() {
            Err(error) if in_use(&error) => std::thread::sleep(Duration::from_millis(milliseconds)),
            done => return done,
        }
    }
    action()
}

#[cfg(all(test, windows))]
mod tests {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_file_is_removed_once_a_scanner_lets_go_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scanned");
        let scanner = File::options().write(true).create_new(true).share_mode(0).open(&path).unwrap();
        assert!(fs::remove_file(&path).is_err());
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(10));
            drop(scanner);
        });
        remove(&path).unwrap();
        assert!(!path.exists());
    }
}
