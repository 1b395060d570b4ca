//! Where a project's lock files are.

use std::path::{Path, PathBuf};

use super::files::disk;
use super::files::paths::or_current;
use super::lockfile::{self, Lockfile};
use crate::base::Result;

/// Each config file has a lock of its name, so that none takes another's levels out of it. A stored `thumbgen.lock` may
/// be that of a config with any name, so it counts if levels have shipped with it.
pub fn usual(config: &Path) -> PathBuf {
    let (own, shared) = (config.with_extension("lock"), config.with_file_name(lockfile::FILE_NAME));
    let has_shipped = |path| read(path).map_or(true, |lock| lock.levels.iter().any(|level| level.is_shipped));
    if own != shared && !own.exists() && shared.exists() && has_shipped(&shared) { shared } else { own }
}

/// `thumbgen.lock`, and the locks that are named after targets.
pub fn all_in(folder: &Path) -> Vec<PathBuf> {
    let entries = or_current(folder).read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.starts_with("thumbgen.") && name.ends_with(".lock")).map(|it| folder.join(it)).collect()
}

pub fn read(path: &Path) -> Result<Lockfile> {
    Lockfile::parse(&disk::read_text(path)?).map_err(|error| error.in_file(path))
}
