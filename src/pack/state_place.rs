//! What must stay out of a pack that is served whole: its hidden state, which a bundler would copy too, and a gallery.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::{Diagnostic, Result};
use crate::engine::Engine;
use crate::engine::manifest::{self, Manifest};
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

/// Refuses a gallery that would be published with a web pack that is on the disk.
pub fn check_gallery(gallery: &Path) -> Result<()> {
    const DEEPEST_PACK: usize = 4;
    let real = real_path(gallery);
    let served = real.ancestors().filter(is_served).flat_map(|folder| WalkDir::new(folder).max_depth(DEEPEST_PACK));
    let beside = served.flatten().filter(|entry| entry.file_type().is_dir()).map(DirEntry::into_path);
    let is_web_pack = |folder: &PathBuf| {
        let manifest = fs::read(folder.join(manifest::FILE_NAME)).ok().and_then(|bytes| Manifest::parse(&bytes).ok());
        manifest.and_then(|it| Engine::named(&it.engine)).is_some_and(|engine| engine.spec().is_served_whole)
    };
    let mut packs = real.ancestors().map(Path::to_owned).chain(beside).filter(is_web_pack);
    packs.try_for_each(|pack| refuse_published(gallery, &pack))
}

/// All that is in a web pack reaches the players, and so does the project's `public` or `static` folder that holds it.
pub fn refuse_published(gallery: &Path, pack: &Path) -> Result<()> {
    let pack = real_path(pack);
    let project = project_of(&pack);
    let served = pack.ancestors().take_while(|&folder| Some(folder) != project).filter(is_served).last();
    if real_path(gallery).starts_with(served.unwrap_or(&pack)) {
        let error = Diagnostic::error("the gallery shows every solution, and would be published with the web pack");
        return Err(error.in_file(gallery).with_hint("put it outside the folder that is served"));
    }
    Ok(())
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
