//! Moves a staged pack into place, in an order from which the next run can recover wherever this one is stopped.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use super::folder::Folder;
use super::stage::{OldFile, Staged};
use super::state::{cache, journal};
use crate::base::{Diagnostic, Observer, Result, id};
use crate::project::files::disk;

pub fn run(staged: Staged, folder: &Folder, observer: &dyn Observer) -> Result<()> {
    cache::write(folder, staged.cache)?;
    change_case(&staged.renames, folder)?;
    let keep_copy = |path: &str, verb: &str, reason: &str| {
        let message = format!("{verb} this file, and kept it as {}: {reason}", folder.keep_copy(path)?.display());
        observer.report(Diagnostic::warning(message).in_file(&folder.path(path)));
        Ok(())
    };
    for file in &staged.files {
        if let OldFile::Copied(reason) = file.old {
            keep_copy(&file.claim.path, "replaced", reason)?;
        }
    }
    staged.edited_removals.iter().try_for_each(|path| keep_copy(path, "removed", "it is not as thumbgen wrote it"))?;
    let new_claims = staged.files.iter().map(|file| &file.claim);
    if !staged.removals.is_empty() || staged.files.iter().any(|file| file.write.is_some()) {
        // From here on each file is thumbgen's in its old and in its new form.
        journal::write(folder, staged.earlier_claims.iter().chain(new_claims.clone()))?;
    }
    // Where case does not tell files apart, a later removal of `Cat.png` would take the new `cat.png` along.
    let written: HashSet<_> = new_claims.clone().map(|claim| id::folded(&claim.path)).collect();
    let (twins, removals): (Vec<_>, Vec<_>) = staged.removals.iter().partition(|it| written.contains(&id::folded(it)));
    twins.into_iter().try_for_each(|path| remove(&folder.path(path)))?;
    // Sidecars go first: an editor that meets an asset without one makes up another id for it. The manifest is last,
    // so that until then a rerun starts from the same history, and reaches the same result.
    let (sidecars, others): (Vec<_>, Vec<_>) = staged.files.iter().partition(|file| file.claim.hash.is_none());
    for file in sidecars.into_iter().chain(others) {
        if let Some((_, number)) = file.write {
            folder.publish(number, &file.claim.path)?;
        }
    }
    // Only now does no manifest name these.
    removals.into_iter().try_for_each(|path| remove(&folder.path(path)))?;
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

pub fn remove(path: &Path) -> Result<()> {
    disk::remove(path).map_err(|error| Diagnostic::io("remove the file", path, &error))
}

/// `paths` has the claims as well as this run's removals, since an interrupted run may have removed files already.
fn remove_emptied_folders<'a>(paths: impl Iterator<Item = &'a String>, folder: &Folder) {
    let subfolders: BTreeSet<_> = paths.flat_map(|path| id::folders_above(path)).collect();
    for subfolder in subfolders.into_iter().rev().filter(|subfolder| folder.check_subfolder(subfolder).is_ok()) {
        // One that still holds something stays, which is the error that is ignored here.
        let _ = fs::remove_dir(folder.path(subfolder));
    }
}
