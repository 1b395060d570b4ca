//! An output folder, held by one run at a time, and reached through no link that could lead out of it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{OnceLock, PoisonError, RwLock};

use super::state_place;
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::Engine;
use crate::project::files::guard::keep_copy;
use crate::project::files::lock::Lock;
use crate::project::files::{STATE_FOLDER, disk};

const COPIES: &str = "kept";
const LOCK: &str = "lock";
const NEXT: &str = "next";
const STAGE: &str = "stage";

pub struct Folder {
    root: PathBuf,
    /// Where its lock and what it remembers are. The stage is always in the folder, so as to be on the same drive.
    state: PathBuf,
    /// `None` in a dry run on a folder that no run has locked before.
    lock: Option<Lock>,
    dry_run: bool,
    /// The folders that were missing at first, innermost first. They go again unless something is committed.
    missing: Vec<PathBuf>,
    committed: AtomicBool,
    stage_made: OnceLock<Result<()>>,
    staged: AtomicUsize,
    /// Whether each subfolder is a real one or absent, as opposed to a link or a file.
    is_plain: RwLock<HashMap<String, bool>>,
}

impl Folder {
    /// Waits until no other run has the folder. A dry run creates nothing.
    pub fn open(root: &Path, engine: Engine, dry_run: bool, observer: &dyn Observer) -> Result<Self> {
        let inside = root.join(STATE_FOLDER);
        if engine.spec().is_served_whole
            && let Some(outside) = state_place::outside(root)
            // The pack may be all that a build is allowed to write.
            && let Ok(folder) = Self::with_state(root, outside, dry_run, observer)
        {
            if !dry_run {
                state_place::move_state(&inside, &folder.state);
            }
            return Ok(folder);
        }
        Self::with_state(root, inside, dry_run, observer)
    }

    fn with_state(root: &Path, state: PathBuf, dry_run: bool, observer: &dyn Observer) -> Result<Self> {
        let mut missing = Vec::new();
        for hidden in [&state, &root.join(STATE_FOLDER)] {
            if hidden.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir()) {
                return Err(not_plain(hidden));
            }
            let is_missing = |path: &&Path| !dry_run && !path.as_os_str().is_empty() && !path.exists();
            missing.extend(hidden.ancestors().take_while(is_missing).map(Path::to_owned));
        }
        if state.join(LOCK).is_symlink() {
            return Err(not_plain(&state.join(LOCK)));
        }
        let lock = match dry_run {
            true => Lock::shared(&state.join(LOCK), root, observer),
            false => Lock::exclusive(&state.join(LOCK), root, observer).map(Some),
        };
        let lock = lock.map_err(|error| Diagnostic::io("write to the folder", root, &error))?;
        let folder = Self {
            root: root.to_owned(),
            state,
            lock,
            dry_run,
            missing,
            committed: AtomicBool::new(false),
            stage_made: OnceLock::new(),
            staged: AtomicUsize::new(0),
            is_plain: RwLock::default(),
        };
        folder.clear_stage();
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The full path for one with `/` that stays inside the folder.
    pub fn path(&self, relative: &str) -> PathBuf {
        let mut path = self.root.clone();
        path.extend(relative.split('/'));
        path
    }

    /// A file's bytes, or `None` if there is nothing. Anything else at or on the way to its path is an error.
    pub fn read(&self, relative: &str) -> Result<Option<Vec<u8>>> {
        if let Some((subfolder, _)) = relative.rsplit_once('/') {
            self.check_subfolder(subfolder)?;
        }
        read_plain(&self.path(relative))
    }

    /// Refuses a subfolder that is a link or a file, or lies below one.
    pub fn check_subfolder(&self, subfolder: &str) -> Result<()> {
        if let Some((parent, _)) = subfolder.rsplit_once('/') {
            self.check_subfolder(parent)?;
        }
        let known = self.is_plain.read().unwrap_or_else(PoisonError::into_inner).get(subfolder).copied();
        let is_plain = known.unwrap_or_else(|| {
            let is_plain = self.path(subfolder).symlink_metadata().map_or(true, |metadata| metadata.is_dir());
            self.is_plain.write().unwrap_or_else(PoisonError::into_inner).insert(subfolder.to_owned(), is_plain);
            is_plain
        });
        if is_plain { Ok(()) } else { Err(not_plain(&self.path(subfolder))) }
    }

    /// A hidden file of thumbgen's own, which counts as empty if it cannot be read.
    pub fn read_state(&self, name: &str) -> Vec<u8> {
        read_plain(&self.state.join(name)).ok().flatten().unwrap_or_default()
    }

    pub fn write_state(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.committed.store(true, Ordering::Relaxed);
        if self.read_state(name) == bytes {
            return Ok(());
        }
        // Only the run that has the lock writes here, so one name will do, and a kill leaves no litter for long.
        let (next, path) = (self.state.join(NEXT), self.state.join(name));
        let _ = disk::remove(&next);
        let written = fs::write(&next, bytes).and_then(|()| disk::rename(&next, &path));
        written.map_err(|error| {
            let _ = disk::remove(&next);
            Diagnostic::io("write the file", &path, &error)
        })
    }

    /// Saves a copy of a file where neither Git nor an engine looks, and returns the copy's path.
    pub fn keep_copy(&self, relative: &str) -> Result<PathBuf> {
        let place = self.state.join(COPIES);
        if place.is_symlink() {
            return Err(not_plain(&place));
        }
        let name = relative.rsplit('/').next().unwrap_or(relative);
        keep_copy(&place.join(name), &self.read(relative)?.unwrap_or_default())
    }

    /// Writes what is to become a file where no engine looks, and returns its number there. A dry run only counts.
    pub fn stage(&self, relative: &str, bytes: &[u8]) -> Result<usize> {
        let number = self.staged.fetch_add(1, Ordering::Relaxed);
        if !self.dry_run {
            let make = || {
                fs::create_dir_all(self.stage_path())
                    .map_err(|error| Diagnostic::io("write to the folder", &self.root, &error))
            };
            self.stage_made.get_or_init(make).clone()?;
            let written = fs::write(self.stage_path().join(number.to_string()), bytes);
            written.map_err(|error| Diagnostic::io("write the file", &self.path(relative), &error))?;
        }
        Ok(number)
    }

    /// Gives a staged file its name, in one step.
    pub fn publish(&self, number: usize, relative: &str) -> Result<()> {
        let (from, to) = (self.stage_path().join(number.to_string()), self.path(relative));
        disk::inherit_permissions(&from, &to);
        let published = disk::in_folder(to.parent().unwrap_or(&to), || disk::rename(&from, &to));
        published.map_err(|error| Diagnostic::io("write the file", &to, &error))
    }

    fn stage_path(&self) -> PathBuf {
        self.root.join(STATE_FOLDER).join(STAGE)
    }

    /// What cannot be cleared shows when the stage is next made.
    fn clear_stage(&self) {
        if !self.dry_run {
            let _ = disk::patiently(|| fs::remove_dir_all(self.stage_path()));
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.clear_stage();
        let inside = self.root.join(STATE_FOLDER);
        if self.state != inside && !self.dry_run {
            let _ = fs::remove_dir(inside);
        }
        let only_lock = || fs::read_dir(&self.state).is_ok_and(|entries| entries.count() == 1);
        let is_failed_first_run = self.missing.contains(&self.state) && !*self.committed.get_mut() && only_lock();
        if is_failed_first_run && let Some(lock) = self.lock.take() {
            // A failed first run leaves no trace. A folder that is not empty stays.
            lock.remove();
            for folder in &self.missing {
                let _ = fs::remove_dir(folder);
            }
        }
    }
}

/// A file's bytes, or `None` if there is nothing. A link or a folder is an error.
fn read_plain(path: &Path) -> Result<Option<Vec<u8>>> {
    let failed = |error| Diagnostic::io("read the file", path, &error);
    match path.symlink_metadata() {
        Err(error) if disk::is_absent(&error) => Ok(None),
        Err(error) => Err(failed(error)),
        Ok(metadata) if !metadata.is_file() => Err(not_plain(path)),
        Ok(metadata) => {
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(metadata.len() as usize).map_err(|error| failed(error.into()))?;
            File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes)).map_err(failed)?;
            Ok(Some(bytes))
        }
    }
}

fn not_plain(path: &Path) -> Diagnostic {
    let message = if path.is_symlink() {
        "this is a link, and a pack writes through none"
    } else {
        "this is in the way: thumbgen did not make it, and needs its name"
    };
    Diagnostic::error(message).in_file(path).with_hint("move it away, or pack to another folder")
}
