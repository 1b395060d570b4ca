//! The game's project around a pack, as far as it decides whether the engine will take the pack.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::Diagnostic;
use crate::engine::manifest::Manifest;
use crate::engine::{Engine, UnrealProject};
use crate::project::files::paths::{extension, is_hidden, or_current, real_path};
use crate::project::files::sieve::is_machine_made;
use crate::project::files::{disk, packed};

#[derive(Debug, Default)]
pub struct Host {
    /// The Unreal project among whose plugins the pack lies.
    pub unreal: Option<UnrealProject>,
    /// The folder of `thumbgen.toml`, if the pack is one of its targets.
    pub root: Option<PathBuf>,
}

impl Host {
    pub fn new(engine: Engine, output: &Path, root: Option<&Path>) -> Self {
        let unreal = (engine == Engine::Unreal).then(|| unreal_project(output)).flatten();
        Self { unreal, root: root.map(|root| or_current(root).to_owned()) }
    }

    /// A warning for each pack of this engine and namespace that is none of the project's `packs`. The engine would
    /// meet every script and id twice.
    pub fn left_behind(&self, new: &Manifest, packs: &[PathBuf]) -> Vec<Diagnostic> {
        let is_searched = |entry: &DirEntry| {
            entry.depth() == 0 || entry.file_type().is_dir() && !is_hidden(entry) && !is_machine_made(entry.path())
        };
        let is_twin = |folder: &Path| {
            packed::manifest(folder).is_some_and(|old| old.engine == new.engine && old.namespace == new.namespace)
        };
        let walk = self.root.iter().flat_map(|root| WalkDir::new(root).into_iter().filter_entry(is_searched));
        let mut warnings = Vec::new();
        for entry in walk.flatten() {
            let folder = entry.path().strip_prefix(".").unwrap_or(entry.path());
            if packed::is_pack(folder) && !packs.contains(&real_path(folder)) && is_twin(folder) {
                let message = "this pack was left behind, and has the same ids and scripts as the new one";
                warnings.push(Diagnostic::warning(message).in_file(folder).with_hint("delete the folder"));
            }
        }
        warnings
    }
}

fn unreal_project(output: &Path) -> Option<UnrealProject> {
    let output = real_path(output);
    let plugins =
        output.ancestors().find(|it| it.file_name().is_some_and(|name| name.eq_ignore_ascii_case("plugins")))?;
    let files = plugins.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    UnrealProject::parse(&disk::read_text(&files.filter(|file| extension(file) == "uproject").min()?).ok()?)
}
