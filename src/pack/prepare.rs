//! Takes one target through every step that changes nothing that an engine sees.

use std::path::Path;

use super::change::Change;
use super::folder::Folder;
use super::gallery_file::Gallery;
use super::gather::{Gathered, Gatherer};
use super::locks::Locks;
use super::options::PackOptions;
use super::plan::Plan;
use super::receipt::{self, Receipt};
use super::stage::{Stage, Staged};
use super::state::cache::Cache;
use super::target::Target;
use crate::base::{Diagnostic, Observer, Result};
use crate::project::files::paths::real_path;
use crate::project::files::source::Found;

pub enum Prepared {
    Unchanged {
        puzzles: usize,
    },
    Staged(Box<Ready>),
    /// Errors stand in the way, and the observer has heard of them.
    Refused {
        gallery: Option<Gallery>,
    },
}

/// A target that waits to be committed.
pub struct Ready {
    pub staged: Staged,
    pub gallery: Option<Gallery>,
    pub receipt: Option<Receipt>,
    pub lock_change: Option<Change>,
}

/// What the targets of one run share.
pub struct Preparer<'a> {
    pub options: &'a PackOptions,
    pub observer: &'a dyn Observer,
    pub cache: Cache,
    pub locks: Locks<'a>,
    pub notes: Vec<String>,
}

impl<'a> Preparer<'a> {
    pub fn prepare(&mut self, target: &'a Target, folder: &Folder, found: Found) -> Result<Prepared> {
        let Self { options, observer, .. } = *self;
        let (inputs, shared_lock) = (receipt::inputs_hash(target, &found), self.locks.get(target.lock_path()));
        if !options.repack
            && !options.new_ids
            && !found.problems.iter().any(Diagnostic::is_error)
            && let Some(inputs) = inputs
            && let Some(receipt) =
                Receipt::valid_for(inputs, shared_lock.or(target.project.lock.as_ref()), target, folder)
        {
            let puzzles = receipt.puzzles;
            found.report_passed_over(&receipt.barren, observer);
            for warning in found.problems.iter().cloned().chain(receipt.warnings(target, &found)) {
                observer.report(warning);
            }
            return Ok(Prepared::Unchanged { puzzles });
        }

        self.cache.read(folder);
        let gatherer = Gatherer { target, folder, cache: &self.cache, options, locks: &self.locks, is_shipping: false };
        let gathered = gatherer.run(found, observer)?;
        let (findings, cache) = (self.cache.take_used(), &self.cache);
        let gallery = |path| Gallery::prepare(path, &gathered, target, cache);
        if gathered.contents.has_errors && (!options.keep_going || gathered.contents.levels.is_empty()) {
            // The gallery is where the errors are looked at, but the pack's own folder must stay as it is.
            let is_wanted = |path: &&Path| !options.dry_run && !real_path(path).starts_with(real_path(&target.output));
            let gallery = target.gallery.as_deref().filter(is_wanted).map(gallery).transpose()?;
            return Ok(Prepared::Refused { gallery });
        }
        let gallery = target.gallery.as_deref().map(gallery).transpose()?;

        let Gathered { found, contents, earlier, lock, messages, notes } = gathered;
        let plan = Plan::new(&contents, target, &earlier, options.repack)?;
        drop(earlier);
        let staged = match (Stage { contents: &contents, target, folder, cache, observer }).run(plan, findings) {
            Ok(staged) => staged,
            Err(errors) => {
                errors.into_iter().for_each(|error| observer.report(error));
                return Ok(Prepared::Refused { gallery: None });
            }
        };

        // An input that changed during the run may have been read in either form.
        let is_settled = |inputs: &u128| !contents.has_errors && receipt::inputs_hash(target, &found) == Some(*inputs);
        let receipt = inputs.filter(is_settled).and_then(|inputs| {
            let lock = target.lock_path().map_or(target.project.lock.as_ref(), |_| Some(&lock));
            let page = gallery.as_ref().map(|gallery| gallery.page.as_str());
            // Each run's search finds its own problems anew.
            let warnings = messages.iter().filter(|warning| !found.problems.contains(warning));
            Receipt::new(inputs, lock, staged.outputs(), page, &contents).with_warnings(warnings, target, &found)
        });
        let lock_change = target.lock_path().map(|path| self.locks.add(path, &target.project, lock));
        self.notes.extend(notes);
        Ok(Prepared::Staged(Box::new(Ready {
            staged,
            gallery,
            receipt,
            lock_change: lock_change.transpose()?.flatten(),
        })))
    }
}
