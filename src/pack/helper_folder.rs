//! The web's helper among a game's sources, where a bundler expects code to be.

use std::path::PathBuf;

use super::change::{Action, Change};
use super::target::Target;
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::{Helper, web_helper};
use crate::project::files::disk;
use crate::project::files::guard::Guard;

/// What each of the helper's files says of itself.
const MARK: &str = "Written by `thumbgen pack`";

/// The files that are not as they should be, each with its new text unless it is to go.
pub struct HelperFiles(Vec<(Change, Option<&'static str>)>);

impl HelperFiles {
    pub fn prepare(target: &Target) -> Result<Self> {
        let mut changes = Vec::new();
        let Some(folder) = &target.helper_folder else { return Ok(Self(changes)) };
        for (name, text) in web_helper(Helper::All) {
            let (path, is_wanted) = (folder.join(name), web_helper(target.helper).any(|(wanted, _)| wanted == name));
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
