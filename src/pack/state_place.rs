//! Where a pack's hidden state goes if the pack is served whole, since a bundler copies hidden files too.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::config;
use crate::project::files::paths::real_path;

const FOLDER: &str = ".thumbgen-state";

/// A folder at the top of the project that holds the pack. It follows from the pack's path alone, so that every run
/// finds the same lock. `None` if the pack is in no project.
pub fn outside(pack: &Path) -> Option<PathBuf> {
    let pack = real_path(pack);
    let is_project =
        |folder: &&Path| ["package.json", config::FILE_NAME].iter().any(|name| folder.join(name).is_file());
    let is_served = |folder: &&Path| folder.file_name().is_some_and(|name| name == "public" || name == "static");
    let project = match pack.ancestors().skip(1).find(is_project) {
        Some(project) => project,
        None => pack.ancestors().find(is_served)?.parent()?,
    };
    Some(project.join(FOLDER).join(pack.strip_prefix(project).ok()?))
}

/// Takes over any state that is stored in the pack itself. A pack can do without any of it.
pub fn move_state(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).into_iter().flatten().flatten() {
        let target = to.join(entry.file_name());
        if target.exists() || fs::rename(entry.path(), &target).is_err() {
            let _ = fs::remove_file(entry.path());
        }
    }
}
