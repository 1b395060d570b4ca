//! `pack`: from puzzle files to folders that an engine imports.
//!
//! Each target goes through the same steps. [`gather`] checks the levels and measures their pictures, [`layout`] gives
//! each picture a file and a place in it, [`plan`] says what the folder is to hold, and [`stage`] makes the files that
//! differ. Only when every target has come through does [`commit`] change anything that an engine sees. A valid
//! [`receipt`] spares a target all that.

mod cards;
mod change;
mod chapters;
mod commit;
mod depfile;
mod earlier;
mod folder;
pub mod gallery;
mod gather;
mod host;
mod ids;
pub mod init;
mod job;
mod kinds;
mod kit;
mod last_good;
mod layout;
mod level;
mod locks;
mod looks;
mod options;
mod outside;
mod own_files;
mod picture;
mod plan;
mod prepare;
mod read;
mod receipt;
mod recipes;
mod record;
mod removals;
mod shared_ids;
mod ship;
mod stage;
mod state;
mod state_place;
mod target;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

pub use change::{Action, Change};
use folder::Folder;
use gather::Run;
pub use job::Job;
pub use options::PackOptions;
use prepare::{Prepared, Ready, prepare};
pub use ship::Locked;
#[cfg(feature = "import")]
pub use state_place::check_gallery;

use crate::base::{Diagnostic, Filtered, Observer, Result, lock};
use crate::engine::manifest;
use crate::project::files::paths::{or_current, real_path};

/// What a run of `pack` did, or in a dry run would do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Packed {
    /// One for each target. It is empty if errors stopped the run.
    pub folders: Vec<PackedFolder>,
    /// Every file and folder whose change calls for another run.
    pub dependencies: Vec<PathBuf>,
    /// If errors stopped the run, the galleries that show them.
    pub galleries: Vec<PathBuf>,
    /// For people: the ids that were kept or dropped, and the fields that players can now read.
    pub notes: Vec<String>,
}

/// One target of a run of `pack`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackedFolder {
    /// The output folder.
    pub path: PathBuf,
    /// How many puzzles it holds.
    pub puzzles: usize,
    /// The files that changed.
    pub changes: Vec<Change>,
}

/// Packs every target of a job. Faults of puzzles and clashes with other files go to `observer`, all in one run.
pub fn run(job: &Job, observer: &dyn Observer) -> Result<Packed> {
    let (is_news, has_errors) = (is_news(job), AtomicBool::new(false));
    let keep = |diagnostic: &Diagnostic| {
        has_errors.fetch_or(diagnostic.is_error(), Ordering::Relaxed);
        is_news(diagnostic)
    };
    let packed = pack_all(job, &Filtered { observer, keep })?;
    if let Some(stamp) = &job.stamp
        && !has_errors.into_inner()
    {
        let manifests: Vec<_> = packed.folders.iter().map(|folder| folder.path.join(manifest::FILE_NAME)).collect();
        stamp.write(&packed.dependencies, &manifests, observer)?;
    }
    Ok(packed)
}

/// Marks the levels of every target of a job as shipped.
pub fn lock_all(job: &Job, observer: &dyn Observer) -> Result<Vec<Locked>> {
    ship::run(job, &Filtered { observer, keep: is_news(job) })
}

/// Targets mostly share their puzzles, and each fault is worth hearing of once.
fn is_news(job: &Job) -> impl Fn(&Diagnostic) -> bool + Sync {
    let said = Mutex::new(HashSet::new());
    move |diagnostic| job.targets.len() == 1 || lock(&said).insert(diagnostic.to_string())
}

fn pack_all(job: &Job, observer: &dyn Observer) -> Result<Packed> {
    let dry_run = job.options.dry_run;
    let (folders, mut run) = (open_all(job, dry_run, observer)?, Run::new(&job.options, observer));
    let (mut prepared, mut dependencies) = (Vec::new(), job.files.clone());
    for (target, folder) in job.targets.iter().zip(&folders) {
        let found = target.project.find();
        dependencies.extend(target.lock_path().map(Path::to_owned));
        dependencies.extend_from_slice(&found.folders);
        dependencies.extend(found.files().map(Path::to_owned));
        // A reveal that is drawn later shows as a change to the folder that it is sought in, or to one above that.
        let nearest =
            |path: &PathBuf| Some(path.ancestors().skip(1).map(or_current).find(|it| it.is_dir())?.to_owned());
        dependencies.extend(found.sought.iter().filter_map(nearest));
        prepared.push(prepare(&mut run, target, folder, found)?);
    }
    let mut listed = HashSet::new();
    dependencies.retain(|path| listed.insert(path.as_os_str().to_owned()));

    let mut packed = Packed { dependencies, ..Packed::default() };
    if prepared.iter().any(|target| matches!(target, Prepared::Refused(_))) {
        for (target, folder) in prepared.iter().zip(&folders) {
            if !dry_run && !matches!(target, Prepared::Unchanged(_)) {
                run.cache.save_if_slow_to_rebuild(folder)?;
            }
            if let Prepared::Refused(Some(gallery)) = target {
                gallery.write(observer)?;
                packed.galleries.push(gallery.path.clone());
            }
        }
        return Ok(packed);
    }
    let helpers = job.targets.iter().map(|target| outside::helper_changes(target, &job.targets));
    let helpers: Vec<_> = helpers.collect::<Result<_>>()?;
    // The lock goes first, so that no pack has an id which the lock lacks.
    if !dry_run {
        run.locks.write(job.stamp.as_ref().map(|stamp| stamp.time))?;
    }
    let mut told = HashSet::new();
    for ((prepared, folder), target) in prepared.into_iter().zip(&folders).zip(&job.targets) {
        let (puzzles, changes) = match prepared {
            Prepared::Refused(_) => unreachable!("a refused target has ended the run"),
            Prepared::Unchanged(puzzles) => (puzzles, Vec::new()),
            Prepared::Staged(ready) => {
                let Ready { staged, gallery, receipt, changes, notes } = *ready;
                let puzzles = staged.manifest.puzzles.len();
                packed.notes.extend(notes.into_iter().filter(|note| told.insert(note.clone())));
                if !dry_run {
                    commit::run(staged, folder, observer)?;
                    gallery.map(|gallery| gallery.write(observer)).transpose()?;
                    receipt::write(folder, target.engine, receipt)?;
                }
                (puzzles, changes)
            }
        };
        packed.folders.push(PackedFolder { path: target.output.clone(), puzzles, changes });
    }
    for (helper, folder) in helpers.into_iter().zip(&mut packed.folders) {
        if !dry_run {
            outside::write_helper(&helper, observer)?;
        }
        folder.changes.extend(helper.into_iter().map(|(change, _)| change));
    }
    Ok(packed)
}

/// Locks in an order that every run shares, so that two runs cannot each wait for the other.
fn open_all(job: &Job, dry_run: bool, observer: &dyn Observer) -> Result<Vec<Folder>> {
    let output = |index: usize| &job.targets[index].output;
    let mut order: Vec<_> = (0..job.targets.len()).map(|index| (real_path(output(index)), index)).collect();
    order.sort();
    for [(outer_path, outer), (inner_path, inner)] in order.array_windows() {
        if inner_path.starts_with(outer_path) {
            let error = Diagnostic::error(format!("two targets overlap: this one and {}", output(*outer).display()));
            return Err(error.in_file(output(*inner)).with_hint("give each target an `output` of its own"));
        }
    }
    let mut folders = Vec::new();
    for (_, index) in order {
        folders.push((index, Folder::open(output(index), job.targets[index].engine, dry_run, observer)?));
    }
    folders.sort_by_key(|&(index, _)| index);
    Ok(folders.into_iter().map(|(_, folder)| folder).collect())
}
