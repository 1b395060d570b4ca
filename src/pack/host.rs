//! The game's project around a pack, as far as it decides whether the engine will take the pack.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::Diagnostic;
use crate::engine::manifest::{FILE_NAME, Manifest};
use crate::engine::{Engine, UnrealProject};
use crate::project::files::paths::{extension, or_current, real_path};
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
        const ENGINES_OWN: [&str; 7] =
            ["Library", "Temp", "Saved", "Intermediate", "Binaries", "node_modules", "target"];
        let is_searched = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || entry.file_type().is_dir() && !name.starts_with('.') && !ENGINES_OWN.contains(&&*name)
        };
        let is_twin = |folder: &Path| {
            let manifest = disk::read(&folder.join(FILE_NAME)).ok().and_then(|bytes| Manifest::parse(&bytes).ok());
            manifest.is_some_and(|old| (&old.engine, &old.namespace) == (&new.engine, &new.namespace))
        };
        let mut warnings = Vec::new();
        for entry in
            self.root.iter().flat_map(|root| WalkDir::new(root).into_iter().filter_entry(is_searched)).flatten()
        {
            let folder = entry.path().strip_prefix(".").unwrap_or(entry.path());
            if packed::is_pack(folder) && !packs.contains(&real_path(folder)) && is_twin(folder) {
                let warning =
                    Diagnostic::warning("this pack was left behind, and has the same ids and scripts as the new one");
                warnings.push(warning.in_file(folder).with_hint("delete the folder"));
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
