//! `lock`: records the levels that `pack` would ship now.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::change::Action;
use super::gather::Gatherer;
use super::job::Job;
use super::state::cache::Cache;
use crate::base::{Diagnostic, Observer, Result};
use crate::project::Project;
use crate::project::files::disk;
use crate::project::lockfile::{self, Lockfile};

/// One lock file after a run of `lock`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Locked {
    /// The file.
    pub path: PathBuf,
    /// How many levels it has.
    pub levels: usize,
    /// The id of each level whose line was added, changed or removed.
    pub changes: Vec<(Action, String)>,
    /// Whether the file was written, or in a dry run would be.
    pub is_changed: bool,
}

/// The fingerprint of each level, by its id.
type Shipped = BTreeMap<String, String>;

/// Writes nothing, and returns no lock, if a target has errors.
pub fn run(job: &Job, observer: &dyn Observer) -> Result<Vec<Locked>> {
    let (folders, mut cache) = (super::open_all(job, true, observer)?, Cache::default());
    let mut locks: Vec<(&Path, &Project, Shipped)> = Vec::new();
    for (target, folder) in job.targets.iter().zip(&folders) {
        let Some(path) = target.project.lock_path.as_deref() else {
            return Err(Diagnostic::usage("a lock needs a place: give a config file, or the path of the lock"));
        };
        cache.read(folder);
        let gatherer = Gatherer { target, folder, cache: &cache, keep_going: false, is_locking: true };
        let contents = gatherer.run(target.project.find(), observer)?.contents;
        cache.take_used();
        if contents.has_errors {
            return Ok(Vec::new());
        }
        let shipped = contents.levels.into_iter().map(|level| (level.record.id, level.record.fingerprint)).collect();
        match locks.iter().find(|(other, ..)| *other == path) {
            Some((.., others)) if *others == shipped => {}
            Some(_) => {
                let message = "two targets pack different levels, so give one of them a `lock` of its own";
                return Err(Diagnostic::error(message).in_file(path));
            }
            None => locks.push((path, &target.project, shipped)),
        }
    }
    let write = |(path, project, shipped): (&Path, &Project, Shipped)| {
        let changes = changes(project.lock.as_ref(), &shipped);
        let is_changed = !changes.is_empty() || project.lock.as_ref().is_none_or(|lock| lock.has_conflicts);
        if is_changed && !job.options.dry_run {
            let text = lockfile::text(shipped.iter().map(|(id, fingerprint)| (&**id, &**fingerprint)));
            disk::write(path, text.as_bytes())?;
        }
        Ok(Locked { path: path.to_owned(), levels: shipped.len(), changes, is_changed })
    };
    locks.into_iter().map(write).collect()
}

/// In the order of the ids.
fn changes(old: Option<&Lockfile>, shipped: &Shipped) -> Vec<(Action, String)> {
    let (mut changes, mut old_ids) = (BTreeMap::new(), HashSet::new());
    for level in old.iter().flat_map(|lock| &lock.levels) {
        old_ids.insert(&level.id);
        match shipped.get(&level.id) {
            None => _ = changes.insert(&level.id, Action::Remove),
            Some(fingerprint) if *fingerprint != level.fingerprint => _ = changes.insert(&level.id, Action::Update),
            Some(_) => {}
        }
    }
    changes.extend(shipped.keys().filter(|id| !old_ids.contains(id)).map(|id| (id, Action::Create)));
    changes.into_iter().map(|(id, action)| (action, id.clone())).collect()
}
