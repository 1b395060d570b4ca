//! Moves a staged pack into place, in an order from which the next run can recover wherever this one is stopped.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::folder::Folder;
use super::stage::Staged;
use super::state::{cache, journal};
use crate::base::{Diagnostic, Observer, Result, id};
use crate::project::files::disk;

pub fn run(staged: Staged, folder: &Folder, observer: &dyn Observer) -> Result<()> {
    cache::write(folder, staged.cache)?;
    change_case(&staged.renames, folder)?;
    for file in &staged.files {
        if let Some(reason) = file.reason_to_copy {
            let copy = folder.keep_copy(&file.claim.path)?;
            let warning =
                Diagnostic::warning(format!("replaced this file, and kept it as {}: {reason}", copy.display()));
            observer.report(warning.in_file(&folder.path(&file.claim.path)));
        }
    }
    let new_claims = staged.files.iter().map(|file| &file.claim);
    if !staged.removals.is_empty() || staged.files.iter().any(|file| file.write.is_some()) {
        // From here on each file is thumbgen's in its old and in its new form.
        journal::write(folder, staged.earlier_claims.iter().chain(new_claims.clone()))?;
    }
    for path in &staged.removals {
        remove(path, folder)?;
    }
    // Sidecars go first: an editor that meets an asset without one makes up another id for it. The manifest is last,
    // so that until then a rerun starts from the same history, and reaches the same result.
    let (sidecars, others): (Vec<_>, Vec<_>) = staged.files.iter().partition(|file| file.claim.hash.is_none());
    for file in sidecars.into_iter().chain(others) {
        if let Some((_, number)) = file.write {
            folder.publish(number, &file.claim.path)?;
        }
    }
    let earlier_paths = staged.earlier_claims.iter().map(|claim| &claim.path);
    remove_emptied_folders(earlier_paths.chain(&staged.removals), folder);
    journal::write(folder, new_claims.chain(&staged.kept_claims))
}

/// `renames` has each file's old path under its new one.
fn change_case(renames: &BTreeMap<String, String>, folder: &Folder) -> Result<()> {
    let rename =
        |old: &Path, new: &Path| disk::rename(old, new).map_err(|error| Diagnostic::io("rename the file", old, &error));
    let paths: Vec<_> = renames.iter().map(|(new, old)| (folder.path(old), folder.path(new))).collect();
    for (old, new) in &paths {
        rename(old, new)?;
    }
    // Some file systems take that for no change. Only there does a file go by way of another name.
    let subfolders: BTreeSet<_> = paths.iter().filter_map(|(old, _)| old.parent()).collect();
    let entries = subfolders.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let listed: BTreeSet<_> = entries.map(|entry| entry.path()).collect();
    for (old, new) in paths.iter().filter(|(old, _)| listed.contains(old)) {
        let aside = old.with_added_extension("tmp");
        rename(old, &aside)?;
        rename(&aside, new)?;
    }
    Ok(())
}

fn remove(relative: &str, folder: &Folder) -> Result<()> {
    let path = folder.path(relative);
    disk::remove(&path).map_err(|error| Diagnostic::io("remove the file", &path, &error))
}

/// `paths` has the claims as well as this run's removals, since an interrupted run may have removed files already.
fn remove_emptied_folders<'a>(paths: impl Iterator<Item = &'a String>, folder: &Folder) {
    let subfolders: BTreeSet<_> = paths.flat_map(|path| id::folders_above(path)).collect();
    for subfolder in subfolders.into_iter().rev().filter(|subfolder| folder.check_subfolder(subfolder).is_ok()) {
        // One that still holds something stays, which is the error that is ignored here.
        let _ = fs::remove_dir(folder.path(subfolder));
    }
}
