//! A folder that is filled under a hidden name, and then renamed once. No file in it needs a rename of its own, and
//! still no reader ever finds half a file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::disk;
use crate::base::{Diagnostic, Result};

/// It is removed unless it is published.
pub struct NewFolder {
    hidden: tempfile::TempDir,
    path: PathBuf,
}

impl NewFolder {
    /// `None` if something has that name already, or if the folder above it is missing or cannot be written to.
    pub fn create(path: &Path) -> Option<Self> {
        if path.file_name().is_none() || !path.symlink_metadata().is_err_and(|it| it.kind() == ErrorKind::NotFound) {
            return None;
        }
        let hidden = disk::temporary().tempdir_in(path.parent()?).ok()?;
        Some(Self { hidden, path: path.components().collect() })
    }

    /// `path` is where the file will be once the folder is published.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let hidden = self.hidden.path().join(path.strip_prefix(&self.path).expect("the file is in the folder"));
        let written = disk::in_folder(hidden.parent().unwrap_or(&hidden), || fs::write(&hidden, bytes));
        written.map_err(|error| {
            let _ = disk::remove(&hidden);
            Diagnostic::io("write the file", path, &error)
        })
    }

    pub fn publish(self) -> Result<()> {
        let moved = disk::rename(self.hidden.path(), &self.path).or_else(|_| self.move_each_file());
        moved.map_err(|error| Diagnostic::io("write to the folder", &self.path, &error))
    }

    /// Another run may have made the folder meanwhile, and on Windows a scanner can keep one from being renamed.
    fn move_each_file(&self) -> io::Result<()> {
        for entry in WalkDir::new(&self.hidden).sort_by_file_name() {
            let entry = entry?;
            let path = self.path.join(entry.path().strip_prefix(&self.hidden).expect("the walk began there"));
            if entry.file_type().is_dir() {
                fs::create_dir_all(path)?;
            } else {
                disk::rename(entry.path(), &path)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(root: &Path) -> Vec<String> {
        let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect()
    }

    #[test]
    fn it_appears_whole_or_not_at_all_and_joins_one_that_came_meanwhile() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("out/");
        let [dropped, first, second] = ["a", "b", "c"].map(|name| {
            let folder = NewFolder::create(&path).unwrap();
            folder.write(&path.join("deep").join(name), b"bytes").unwrap();
            folder
        });
        drop(dropped);
        assert!(!path.exists());
        first.publish().unwrap();
        assert!(NewFolder::create(&path).is_none());
        second.publish().unwrap();
        assert_eq!(listing(root.path()), ["out", "deep", "b", "c"]);
    }
}
