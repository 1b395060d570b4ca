//! Takes one target through every step that changes nothing that an engine sees.

use std::path::Path;

use super::change::Change;
use super::folder::Folder;
use super::gather::{Gathered, Run};
use super::outside::Gallery;
use super::plan::Plan;
use super::receipt::{self, Receipt};
use super::stage::{Stage, Staged};
use super::target::Target;
use crate::base::{Diagnostic, Result};
use crate::project::files::paths::real_path;
use crate::project::files::source::Found;

pub enum Prepared {
    /// The folder is up to date, and has this many puzzles.
    Unchanged(usize),
    Staged(Box<Ready>),
    /// Errors stand in the way, and the observer has heard of them.
    Refused(Option<Gallery>),
}

/// A target that waits to be committed.
pub struct Ready {
    pub staged: Staged,
    pub gallery: Option<Gallery>,
    pub receipt: Option<Receipt>,
    /// Those to the pack, to its gallery and to its lock.
    pub changes: Vec<Change>,
    pub notes: Vec<String>,
}

pub fn prepare<'a>(run: &mut Run<'a>, target: &'a Target, folder: &Folder, found: Found) -> Result<Prepared> {
    let Run { options, observer, .. } = *run;
    let inputs = receipt::inputs_hash(target, &found);
    let old_lock = run.locks.get(target.lock_path()).or(target.project.lock.as_ref());
    if !options.repack
        && !options.new_ids
        && !found.problems.iter().any(Diagnostic::is_error)
        && let Some(receipt) = inputs.and_then(|inputs| Receipt::valid_for(inputs, old_lock, target, folder))
    {
        receipt.report_again(target, &found, observer);
        return Ok(Prepared::Unchanged(receipt.puzzles));
    }

    let gathered = run.gather(target, folder, found)?;
    let gallery = |path| Gallery::prepare(path, &gathered, target, &run.cache);
    if gathered.contents.has_errors && (!options.keep_going || gathered.contents.levels.is_empty()) {
        // The gallery is where the errors are looked at, but the pack's own folder must stay as it is.
        let is_wanted = |path: &&Path| !options.dry_run && !real_path(path).starts_with(real_path(&target.output));
        return Ok(Prepared::Refused(target.gallery.as_deref().filter(is_wanted).map(gallery).transpose()?));
    }
    let gallery = target.gallery.as_deref().map(gallery).transpose()?;

    let Gathered { found, contents, earlier, lock, messages, notes, findings } = gathered;
    let plan = Plan::new(&contents, target, &earlier, options.repack)?;
    drop(earlier);
    let stage = Stage { contents: &contents, target, folder, cache: &run.cache, observer };
    let staged = match stage.run(plan, findings) {
        Ok(staged) => staged,
        Err(errors) => {
            errors.into_iter().for_each(|error| observer.report(error));
            return Ok(Prepared::Refused(None));
        }
    };

    // An input that changed during the run may have been read in either form.
    let is_settled = |inputs: &u128| !contents.has_errors && receipt::inputs_hash(target, &found) == Some(*inputs);
    let receipt = inputs.filter(is_settled).and_then(|inputs| {
        let lock = target.lock_path().map_or(target.project.lock.as_ref(), |_| Some(&lock));
        let page = gallery.as_ref().map(|gallery| gallery.page.as_str());
        Receipt::new(inputs, lock, staged.outputs(), page, &contents).with_warnings(&messages, target, &found)
    });
    let mut changes = staged.changes(folder);
    changes.extend(gallery.as_ref().and_then(Gallery::change));
    if let Some(path) = target.lock_path() {
        changes.extend(run.locks.add(path, &target.project, lock)?);
    }
    Ok(Prepared::Staged(Box::new(Ready { staged, gallery, receipt, changes, notes })))
}
