//! Takes one target through every step that changes nothing that an engine sees.

use std::path::Path;

use super::folder::Folder;
use super::gallery_file::Gallery;
use super::gather::{Gathered, Gatherer};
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
    Staged {
        staged: Box<Staged>,
        gallery: Option<Gallery>,
        receipt: Option<Box<Receipt>>,
    },
    /// Errors stand in the way, and the observer has heard of them.
    Refused {
        gallery: Option<Gallery>,
    },
}

pub fn prepare(
    target: &Target,
    folder: &Folder,
    found: Found,
    cache: &mut Cache,
    options: &PackOptions,
    observer: &dyn Observer,
) -> Result<Prepared> {
    let inputs = receipt::inputs_hash(target, &found);
    if !options.repack
        && !found.problems.iter().any(Diagnostic::is_error)
        && let Some(inputs) = inputs
        && let Some(receipt) = Receipt::valid_for(inputs, target, folder)
    {
        let puzzles = receipt.puzzles;
        found.report_passed_over(&receipt.barren, observer);
        for warning in found.problems.iter().cloned().chain(receipt.warnings(target, &found)) {
            observer.report(warning);
        }
        return Ok(Prepared::Unchanged { puzzles });
    }

    cache.read(folder);
    let gatherer = Gatherer { target, folder, cache, keep_going: options.keep_going, is_locking: false };
    let gathered = gatherer.run(found, observer)?;
    let findings = cache.take_used();
    let gallery = |path| Gallery::prepare(path, &gathered, target, cache);
    if gathered.contents.has_errors && (!options.keep_going || gathered.contents.levels.is_empty()) {
        // The gallery is where the errors are looked at, but the pack's own folder must stay as it is.
        let is_wanted = |path: &&Path| !options.dry_run && !real_path(path).starts_with(real_path(&target.output));
        return Ok(Prepared::Refused {
            gallery: target.gallery.as_deref().filter(is_wanted).map(gallery).transpose()?,
        });
    }
    let gallery = target.gallery.as_deref().map(gallery).transpose()?;

    let Gathered { found, contents, earlier, messages } = gathered;
    let plan = Plan::new(&contents, target, &earlier, options.repack);
    drop(earlier);
    for warning in &plan.warnings {
        observer.report(warning.clone());
    }
    let staged = match (Stage { contents: &contents, target, folder, cache, observer }).run(plan, findings) {
        Ok(staged) => Box::new(staged),
        Err(errors) => {
            for error in errors {
                observer.report(error);
            }
            return Ok(Prepared::Refused { gallery: None });
        }
    };

    let mut receipt = None;
    // An input that changed during the run may have been read in either form.
    if let Some(inputs) = inputs
        && !contents.has_errors
        && receipt::inputs_hash(target, &found) == Some(inputs)
    {
        let page = gallery.as_ref().map(|gallery| gallery.page.as_str());
        // Each run's search finds its own problems anew.
        let warnings = &messages[found.problems.len()..];
        receipt = Receipt::new(inputs, staged.outputs(), page, &contents).with_warnings(warnings, target, &found);
    }
    Ok(Prepared::Staged { staged, gallery, receipt: receipt.map(Box::new) })
}
