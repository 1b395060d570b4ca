//! Lets runs that change the same files take turns.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::disk;
use crate::base::{Diagnostic, Event, Observer};

/// A lock on an empty file. The system releases it when the process ends, however that happens.
pub struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// Waits until no other run holds the lock at `path`, which is created with its folder. `subject` is what it guards.
    pub fn exclusive(path: &Path, subject: &Path, observer: &dyn Observer) -> io::Result<Self> {
        loop {
            // NFS gives an exclusive lock only on a file that is open for writing.
            let open = || File::options().read(true).write(true).create(true).truncate(false).open(path);
            let file = match disk::patiently(open) {
                Ok(file) => file,
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    fs::create_dir_all(path.parent().unwrap_or(path))?;
                    continue;
                }
                // A folder that cannot be written to may still be up to date.
                Err(error) => File::open(path).map_err(|_| error)?,
            };
            take_turn(file.try_lock(), || file.lock(), subject, observer);
            // The run before may have taken the file away: see `remove`. Content in one that is in place means nothing.
            if file.metadata()?.len() == 0 || path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
                return Ok(Self { file, path: path.to_owned() });
            }
        }
    }

    /// Waits until no run that writes holds the lock. `None` if none has ever made it.
    pub fn shared(path: &Path, subject: &Path, observer: &dyn Observer) -> io::Result<Option<Self>> {
        let file = match File::open(path) {
            Err(error) if disk::is_absent(&error) => return Ok(None),
            file => file?,
        };
        take_turn(file.try_lock_shared(), || file.lock_shared(), subject, observer);
        Ok(Some(Self { file, path: path.to_owned() }))
    }

    /// Releases an exclusive lock, and leaves no file behind.
    pub fn remove(self) {
        // The mark sends a run that is waiting for this file to make its own. A file that stays does no harm.
        let _ = disk::remove(&self.path).and_then(|()| self.file.set_len(1));
    }
}

fn take_turn(
    attempt: Result<(), TryLockError>,
    wait: impl FnOnce() -> io::Result<()>,
    subject: &Path,
    observer: &dyn Observer,
) {
    let outcome = match attempt {
        Ok(()) => Ok(()),
        Err(TryLockError::Error(error)) => Err(error),
        Err(TryLockError::WouldBlock) => {
            observer.event(Event::Waiting(subject));
            wait()
        }
    };
    // Some network drives have no locks, and are still worth writing to.
    if let Err(error) = outcome {
        let warning = Diagnostic::warning(format!("cannot lock it, so two runs at once would not take turns: {error}"));
        observer.report(warning.in_file(subject));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Collector;

    #[test]
    fn a_drive_without_locks_is_a_warning() {
        const ENOLCK: i32 = 37;
        let (heard, no_locks) = (Collector::default(), || io::Error::from_raw_os_error(ENOLCK));
        take_turn(Err(TryLockError::Error(no_locks())), || unreachable!(), Path::new("out"), &heard);
        take_turn(Err(TryLockError::WouldBlock), || Err(no_locks()), Path::new("out"), &heard);
        assert_eq!(heard.take_diagnostics().iter().map(Diagnostic::is_error).collect::<Vec<_>>(), [false; 2]);
    }

    #[test]
    fn a_lock_file_that_is_there_is_opened_for_writing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        fs::write(&path, "").unwrap();
        Lock::exclusive(&path, folder.path(), &Collector::default()).unwrap().file.set_len(0).unwrap();
    }
}
