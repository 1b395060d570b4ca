//! The files that go with a pack but are not in its journal, since they may be anywhere: the gallery, and the web's
//! helper among a game's sources, where a bundler expects code to be.

use std::path::{Path, PathBuf};

use super::change::{Action, Change};
use super::gather::Gathered;
use super::state::cache::Cache;
use super::target::Target;
use super::{cards, commit, gallery};
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::{Helper, manifest, web_helper};
use crate::project::files::disk;
use crate::project::files::guard::Guard;
use crate::project::files::paths::real_path;
use crate::render::encode;

pub struct Gallery {
    pub path: PathBuf,
    pub page: String,
    /// `None` if the file is up to date.
    action: Option<Action>,
    is_edited: bool,
}

impl Gallery {
    /// The page that is to go to `path`, unless something else than an earlier one is there.
    pub fn prepare(path: &Path, gathered: &Gathered, target: &Target, cache: &Cache) -> Result<Self> {
        let old = disk::read_if_present(path)?;
        let is_manifest = real_path(path) == real_path(&target.output.join(manifest::FILE_NAME));
        if is_manifest || old.as_ref().is_some_and(|old| !old.is_empty() && !gallery::is_page(old)) {
            let error = Diagnostic::error("this file is no gallery, so it is not overwritten");
            return Err(error.in_file(path).with_hint("give the gallery another name"));
        }
        let page = format!("{}<!-- {} -->\n", cards::page(gathered, target, cache), encode::BLANK_SEAL);
        let page = String::from_utf8(encode::seal(page.into())).expect("a seal is digits");
        let old = old.map(plain_text);
        let is_edited = old.as_ref().is_some_and(|old| encode::has_broken_seal(old.as_bytes()));
        let action = match old {
            None => Some(Action::Create),
            Some(old) if old == page => None,
            Some(_) => Some(Action::Update),
        };
        Ok(Self { path: path.to_owned(), page, action, is_edited })
    }

    pub fn change(&self) -> Option<Change> {
        self.action.map(|action| Change { action, path: self.path.clone() })
    }

    pub fn write(&self, observer: &dyn Observer) -> Result<()> {
        if self.action.is_some() {
            let guard = Guard::new(None::<PathBuf>, observer).forced(!self.is_edited);
            guard.write_drawing(&self.path, self.page.as_bytes())?;
        }
        Ok(())
    }
}

/// The files in a target's `helper-folder` that are not as they should be, each with its text.
///
/// Targets may share a folder. The first of them then writes what any of them wants.
pub fn helper_changes(target: &Target, all: &[Target]) -> Result<Vec<(Change, &'static str)>> {
    /// What each of the helper's files says of itself.
    const MARK: &str = "Written by `thumbgen pack`";
    let place = |target: &Target| target.helper_folder.as_deref().map(real_path);
    let sharing: Vec<_> = all.iter().filter(|other| place(other) == place(target)).collect();
    let Some(folder) = target.helper_folder.as_ref().filter(|_| sharing[0].output == target.output) else {
        return Ok(Vec::new());
    };
    let wanted: Vec<_> = sharing.iter().flat_map(|target| web_helper(target.helper)).map(|(name, _)| name).collect();
    let mut changes = Vec::new();
    for (name, text) in web_helper(Helper::All) {
        let path = folder.join(name);
        let action = match (disk::read_if_present(&path)?.map(plain_text), wanted.contains(&name)) {
            (Some(old), true) if !old.contains(MARK) => {
                let error = Diagnostic::error("thumbgen did not write this file, so it does not overwrite it");
                return Err(error.in_file(&path).with_hint("give the helper a `helper-folder` of its own"));
            }
            (None, true) => Action::Create,
            (Some(old), true) if old != text => Action::Update,
            (Some(old), false) if old == text => Action::Remove,
            _ => continue,
        };
        changes.push((Change { action, path }, text));
    }
    Ok(changes)
}

pub fn write_helper(changes: &[(Change, &str)], observer: &dyn Observer) -> Result<()> {
    let guard = Guard::new(None::<PathBuf>, observer);
    changes.iter().try_for_each(|(Change { action, path }, text)| match action {
        Action::Create | Action::Update => guard.write(path, text.as_bytes()).map(drop),
        Action::Remove => commit::remove(path),
    })
}

/// Without the line ends of Windows, which Git may have given it.
fn plain_text(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).replace('\r', "")
}
