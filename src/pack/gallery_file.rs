//! The gallery of a pack, which may be anywhere and so is not among the pack's own files.

use std::path::{Path, PathBuf};

use super::change::{Action, Change};
use super::gather::Gathered;
use super::state::cache::Cache;
use super::target::Target;
use super::{cards, gallery};
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::manifest;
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
        let errors: Vec<_> = gathered.messages.iter().filter(|message| message.is_error()).cloned().collect();
        let (cards, shared) = cards::all(&gathered.contents, &errors, &gathered.found, target, cache);
        let page = format!("{}<!-- {} -->\n", gallery::page(&cards, &shared), encode::BLANK_SEAL);
        let page = String::from_utf8(encode::seal(page.into())).expect("a seal is digits");
        let old = old.map(|old| String::from_utf8_lossy(&old).replace('\r', ""));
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
            Guard::new(None::<PathBuf>, observer)
                .forced(!self.is_edited)
                .write_drawing(&self.path, self.page.as_bytes())?;
        }
        Ok(())
    }
}
