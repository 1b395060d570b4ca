//! Reading within the limits, and writing so that no reader ever finds half a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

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

/// Writes a file unless it has these bytes already, and tells whether it did.
pub fn write(path: &Path, bytes: &[u8]) -> Result<bool> {
    write_unless(path, bytes, || Ok(()))
}

/// As [`write()`], but `check` is asked before a file is replaced.
pub fn write_unless(path: &Path, bytes: &[u8], check: impl FnOnce() -> Result<()>) -> Result<bool> {
    let failed = |error| Diagnostic::io("write the file", path, &error);
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(Diagnostic::error("cannot write the file: it is a folder").in_file(path)),
        // A rename would put a file in the place of a device or a pipe.
        Ok(old) if !old.is_file() => return fs::write(path, bytes).map(|()| true).map_err(failed),
        Ok(old) if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes) => return Ok(false),
        Ok(old) => {
            check_writable(path, &old)?;
            check()?;
        }
        Err(_) => return write_atomic(path, bytes).map(|()| true),
    }
    let temp = TempFile::holding(bytes, path).map_err(failed)?;
    inherit_permissions(&temp.0, path);
    temp.publish(path).map(|()| true).map_err(failed)
}

/// Writes a file without looking at what is there.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
    let failed = |error| Diagnostic::io("write the file", path, &error);
    TempFile::holding(bytes, path).map_err(failed)?.publish(path).map_err(failed)
}

/// A rename would replace a read-only file on Unix and fail on Windows, where Perforce marks files that way.
pub fn check_writable(path: &Path, metadata: &fs::Metadata) -> Result<()> {
    if metadata.permissions().readonly() {
        let error = Diagnostic::error("cannot write the file: it is read-only").in_file(path);
        return Err(error.with_hint("check it out of version control, or make it writable"));
    }
    Ok(())
}

/// A file too large to assemble in memory. It gets its name in [`finish`](Self::finish), or else is removed.
pub struct StreamedFile {
    // Fields drop in order, and Windows removes no open file.
    writer: BufWriter<File>,
    temp: TempFile,
    path: PathBuf,
}

impl StreamedFile {
    pub fn create(path: &Path) -> Result<Self> {
        let (temp, file) = TempFile::beside(path).map_err(|error| Diagnostic::io("write the file", path, &error))?;
        Ok(Self { writer: BufWriter::new(file), temp, path: path.to_owned() })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(|error| Diagnostic::io("write the file", &self.path, &error))
    }

    /// Publishes the file unless it has these bytes already, and tells whether it did. `check` is asked before a file
    /// is replaced.
    pub fn finish(self, check: impl FnOnce() -> Result<()>) -> Result<bool> {
        let Self { writer, temp, path } = self;
        let failed = |error| Diagnostic::io("write the file", &path, &error);
        writer.into_inner().map_err(|error| failed(error.into_error()))?;
        if let Ok(old) = fs::metadata(&path) {
            if !old.is_file() {
                let copy = |mut device| io::copy(&mut File::open(&temp.0)?, &mut device);
                return File::create(&path).and_then(copy).map(|_| true).map_err(failed);
            } else if same_bytes(&temp.0, &path).unwrap_or(false) {
                return Ok(false);
            }
            check_writable(&path, &old)?;
            check()?;
            inherit_permissions(&temp.0, &path);
        }
        temp.publish(&path).map_err(failed)?;
        Ok(true)
    }
}

fn same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (File::open(a)?, File::open(b)?);
    let block = |file: &mut File| {
        let mut bytes = Vec::new();
        file.take(1 << 16).read_to_end(&mut bytes).map(|_| bytes)
    };
    loop {
        let bytes = block(&mut a)?;
        if bytes != block(&mut b)? {
            return Ok(false);
        } else if bytes.is_empty() {
            return Ok(true);
        }
    }
}

/// A name that no other run has. Its leading dot hides it from engines.
pub fn temporary_name() -> String {
    static PROCESS: LazyLock<u32> = LazyLock::new(std::process::id);
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    format!(".thumbgen-{}-{}.tmp", *PROCESS, SERIAL.fetch_add(1, Ordering::Relaxed))
}

/// A temporary file, which is removed unless it is published.
struct TempFile(PathBuf);

impl TempFile {
    fn beside(path: &Path) -> io::Result<(Self, File)> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut made_folder = false;
        loop {
            let temp = folder.join(temporary_name());
            match File::create_new(&temp) {
                Ok(file) => return Ok((Self(temp), file)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) if error.kind() == ErrorKind::NotFound && !made_folder => {
                    fs::create_dir_all(folder)?;
                    made_folder = true;
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn holding(bytes: &[u8], path: &Path) -> io::Result<Self> {
        let (temp, mut file) = Self::beside(path)?;
        file.write_all(bytes)?;
        Ok(temp)
    }

    fn publish(mut self, path: &Path) -> io::Result<()> {
        rename(&self.0, path)?;
        self.0.clear();
        Ok(())
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        if !self.0.as_os_str().is_empty() {
            // The write has failed or was not needed, and that is what the user hears of.
            let _ = remove(&self.0);
        }
    }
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
