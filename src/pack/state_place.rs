//! What must stay out of a pack that is served whole: its hidden state, which a bundler would copy too, and a gallery.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::config;
use crate::project::files::paths::real_path;

const FOLDER: &str = ".thumbgen-state";

/// A folder at the top of the project that holds the pack. It follows from the pack's path alone, so that every run
/// finds the same lock. `None` if the pack is in no project.
pub fn outside(pack: &Path) -> Option<PathBuf> {
    let pack = real_path(pack);
    let project = project_of(&pack)?;
    Some(project.join(FOLDER).join(pack.strip_prefix(project).ok()?))
}

/// The folder whose files all reach the players: the pack, or the project's `public` or `static` that holds it.
pub fn published(pack: &Path) -> PathBuf {
    let pack = real_path(pack);
    let project = project_of(&pack);
    pack.ancestors().take_while(|&folder| Some(folder) != project).filter(is_served).last().unwrap_or(&pack).to_owned()
}

fn project_of(pack: &Path) -> Option<&Path> {
    let is_project =
        |folder: &&Path| ["package.json", config::FILE_NAME].iter().any(|name| folder.join(name).is_file());
    pack.ancestors().skip(1).find(is_project).or_else(|| pack.ancestors().find(is_served)?.parent())
}

fn is_served(folder: &&Path) -> bool {
    folder.ends_with("public") || folder.ends_with("static")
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
