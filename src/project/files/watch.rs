//! Waits for a change to the files that a run read.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::paths::{or_current, real_path};
use super::{disk, packed};
use crate::base::{Diagnostic, Result};

/// Editors save in several steps, and version control changes many files at once.
const CALM: Duration = Duration::from_millis(120);

pub struct Watch {
    /// Sends events for as long as it lives.
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    reads: Vec<PathBuf>,
    writes: Vec<PathBuf>,
    packs: Vec<PathBuf>,
}

impl Watch {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self { watcher: None, sender, events, reads: Vec::new(), writes: Vec::new(), packs: Vec::new() }
    }

    /// Notes changes at or below `reads`, except to `writes` and to the files of `packs`. None need exist yet.
    pub fn set_paths(&mut self, reads: &[PathBuf], writes: &[PathBuf], packs: &[PathBuf]) -> Result<()> {
        let failed = |error| Diagnostic::error(format!("cannot watch for changes: {error}"));
        let mut watcher = notify::recommended_watcher(self.sender.clone()).map_err(failed)?;
        self.reads = reads.iter().flat_map(|path| disk::link_chain(path)).map(real_place).collect();
        self.packs = packs.iter().map(|path| real_path(path)).collect();
        self.writes = writes.iter().map(|path| real_path(path)).collect();
        // Folders come last, so that the shallow watch for a file in one does not replace its own deep watch.
        self.reads.sort_by_key(|path| is_real_folder(path));
        for path in &self.reads {
            // A file is watched through its folder, since saving often replaces it.
            let folder = path.ancestors().map(or_current).find(|folder| is_real_folder(folder)).unwrap_or(path);
            let mode = if folder == path { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            watcher.watch(folder, mode).map_err(|error| failed(error).in_file(path))?;
        }
        // The earlier watcher ends only now, which leaves no moment unwatched.
        self.watcher = Some(watcher);
        Ok(())
    }

    /// Returns once something has changed since the last wait, and things are calm again.
    pub fn wait(&self) {
        self.events.iter().find(|event| self.matters(event));
        let mut calm_at = Instant::now() + CALM;
        while let Ok(event) = self.events.recv_timeout(calm_at.saturating_duration_since(Instant::now())) {
            if self.matters(&event) {
                calm_at = Instant::now() + CALM;
            }
        }
    }

    /// An error may stand for lost events, so it counts.
    fn matters(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return true };
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|path| self.is_read(path))
    }

    fn is_read(&self, path: &Path) -> bool {
        let is_in_pack = |pack: &PathBuf| {
            let top = path.strip_prefix(pack).ok().and_then(|below| below.iter().next());
            path == pack || top.is_some_and(|name| packed::is_entry_name(&name.to_string_lossy()))
        };
        if self.writes.iter().any(|written| path == written) || self.packs.iter().any(is_in_pack) {
            return false;
        }
        let is_visible = |below: &Path| !below.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        self.reads.iter().any(|read| path.strip_prefix(read).is_ok_and(is_visible) || read.starts_with(path))
    }
}

fn is_real_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

/// A link as a place of its own, which `real_path` would follow.
fn real_place(path: PathBuf) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.is_symlink() => real_path(folder).join(name),
        _ => real_path(&path),
    }
}
