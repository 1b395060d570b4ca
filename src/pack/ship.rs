//! `lock`: marks the levels that `pack` would pack now as shipped.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::change::Action;
use super::gather::Run;
use super::job::Job;
use crate::base::{Diagnostic, Observer, Result};
use crate::project::Extent;
use crate::project::lockfile::Lockfile;

/// One lock file after a run of `lock`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Locked {
    /// The file.
    pub path: PathBuf,
    /// How many of its levels have shipped.
    pub levels: usize,
    /// The id of each level that has shipped for the first time, has changed since it shipped, or is gone.
    pub changes: Vec<(Action, String)>,
    /// Whether it was missing or had merge conflicts, or has any such change.
    pub is_changed: bool,
}

/// Writes nothing, and returns no lock, if a target has errors.
pub fn run(job: &Job, observer: &dyn Observer) -> Result<Vec<Locked>> {
    let folders = super::open_all(job, true, observer)?;
    let mut run = Run { is_shipping: true, ..Run::new(&job.options, observer) };
    for (target, folder) in job.targets.iter().zip(&folders) {
        let Some(path) = target.project.lock_path.as_deref() else {
            return Err(Diagnostic::usage("a lock needs a place: give a config file, or the path of the lock"));
        };
        if target.extent == Extent::Elsewhere {
            return Err(Diagnostic::usage("only the levels among the `inputs` of thumbgen.toml can be locked"));
        }
        let gathered = run.gather(target, folder, target.project.find())?;
        if gathered.contents.has_errors {
            return Ok(Vec::new());
        }
        run.locks.add(path, &target.project, gathered.lock)?;
    }
    if !job.options.dry_run {
        run.locks.write(None)?;
    }
    Ok(run.locks.0.iter().map(|(path, project, lock)| outcome(path, project.lock.as_ref(), lock)).collect())
}

fn outcome(path: &Path, old: Option<&Lockfile>, new: &Lockfile) -> Locked {
    fn shipped(lock: &Lockfile) -> BTreeMap<&String, &String> {
        lock.levels.iter().filter(|level| level.is_shipped).map(|level| (&level.id, &level.fingerprint)).collect()
    }
    let (before, after) = (old.map(shipped).unwrap_or_default(), shipped(new));
    let change = |id: &&String| match (before.get(id), after.get(id)) {
        (None, _) => Some((Action::Create, id.to_string())),
        (_, None) => Some((Action::Remove, id.to_string())),
        (old, new) => (old != new).then(|| (Action::Update, id.to_string())),
    };
    let ids: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let changes: Vec<_> = ids.into_iter().filter_map(change).collect();
    let is_changed = !changes.is_empty() || old.is_none_or(|lock| lock.has_conflicts);
    Locked { path: path.to_owned(), levels: after.len(), changes, is_changed }
}
