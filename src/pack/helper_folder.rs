//! The web's helper among a game's sources, where a bundler expects code to be.

use std::path::PathBuf;

use super::change::{Action, Change};
use super::target::Target;
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::{Helper, web_helper};
use crate::project::files::disk;
use crate::project::files::guard::Guard;
use crate::project::files::paths::real_path;

/// What each of the helper's files says of itself.
const MARK: &str = "Written by `thumbgen pack`";

/// The files that are not as they should be, each with its new text unless it is to go.
pub struct HelperFiles(Vec<(Change, Option<&'static str>)>);

impl HelperFiles {
    /// Targets may share a folder. The first of them then writes what any of them wants.
    pub fn prepare(target: &Target, all: &[Target]) -> Result<Self> {
        let mut changes = Vec::new();
        let place = |target: &Target| target.helper_folder.as_deref().map(real_path);
        let sharing: Vec<_> = all.iter().filter(|other| place(other) == place(target)).collect();
        let Some(folder) = target.helper_folder.as_ref().filter(|_| sharing[0].output == target.output) else {
            return Ok(Self(changes));
        };
        let wanted: Vec<_> =
            sharing.iter().flat_map(|target| web_helper(target.helper)).map(|(name, _)| name).collect();
        for (name, text) in web_helper(Helper::All) {
            let (path, is_wanted) = (folder.join(name), wanted.contains(&name));
            let old = disk::read_if_present(&path)?.map(|old| String::from_utf8_lossy(&old).replace('\r', ""));
            let action = match (old, is_wanted) {
                (Some(old), true) if !old.contains(MARK) => {
                    let error = Diagnostic::error("thumbgen did not write this file, so it does not overwrite it");
                    return Err(error.in_file(&path).with_hint("give the helper a `helper-folder` of its own"));
                }
                (None, true) => Action::Create,
                (Some(old), true) if old != text => Action::Update,
                (Some(old), false) if old == text => Action::Remove,
                _ => continue,
            };
            changes.push((Change { action, path }, is_wanted.then_some(text)));
        }
        Ok(Self(changes))
    }

    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.0.iter().map(|(change, _)| change.clone())
    }

    pub fn write(&self, observer: &dyn Observer) -> Result<()> {
        let guard = Guard::new(None::<PathBuf>, observer);
        for (Change { path, .. }, text) in &self.0 {
            match text {
                Some(text) => drop(guard.write(path, text.as_bytes())?),
                None => disk::remove(path).map_err(|error| Diagnostic::io("remove the file", path, &error))?,
            }
        }
        Ok(())
    }
}
