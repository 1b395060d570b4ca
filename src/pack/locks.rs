//! What is remembered of the levels' ids, and the lock files that one run of `pack` or `lock` is to write.

use std::collections::HashSet;
use std::path::Path;
use std::time::SystemTime;

use rayon::prelude::*;

use super::change::{Action, Change};
use super::target::Target;
use crate::base::{Diagnostic, Result, id};
use crate::engine::manifest::{Manifest, PuzzleRecord};
use crate::project::files::disk;
use crate::project::levels::Level;
use crate::project::lockfile::{LockedLevel, Lockfile};
use crate::project::{Extent, Project};
use crate::puzzle::Fingerprint;

/// Each with its path and the project that has it as it was. Targets may share one.
#[derive(Default)]
pub struct Locks<'a>(pub Vec<(&'a Path, &'a Project, Lockfile)>);

impl<'a> Locks<'a> {
    pub fn get(&self, path: Option<&Path>) -> Option<&Lockfile> {
        self.0.iter().find(|(own, ..)| Some(*own) == path).map(|(.., lock)| lock)
    }

    /// What today's levels are matched with. The lock counts first, then the earlier pack, and then the locks of the
    /// project's other targets.
    pub fn recall(&self, target: &Target, earlier: Option<&Manifest>, today: &[Level]) -> Lockfile {
        let project = &target.project;
        if target.extent == Extent::Elsewhere {
            return earlier.map(of_pack).unwrap_or_default();
        }
        self.get(project.lock_path.as_deref()).cloned().unwrap_or_else(|| {
            let stored = project.read_other_locks();
            let others: Vec<_> = self.0.iter().map(|(.., lock)| lock).chain(&stored).collect();
            combine(project.lock.as_ref(), earlier, &others, today)
        })
    }

    /// Returns what is to happen to the file, unless an earlier target has settled that.
    pub fn add(&mut self, path: &'a Path, project: &'a Project, lock: Lockfile) -> Result<Option<Change>> {
        match self.get(Some(path)) {
            Some(first) if first.to_text() == lock.to_text() => Ok(None),
            Some(_) => {
                let message = "two targets pack different levels, so give one of them a `lock` of its own";
                Err(Diagnostic::error(message).in_file(path))
            }
            None => {
                let change = action(project, &lock).map(|action| Change { action, path: path.to_owned() });
                self.0.push((path, project, lock));
                Ok(change)
            }
        }
    }

    /// A build system would run again for a lock that is newer than the `stamp` of the run that wrote it.
    pub fn write(&self, stamp: Option<SystemTime>) -> Result<()> {
        for (path, _, lock) in self.0.iter().filter(|(_, project, lock)| action(project, lock).is_some()) {
            disk::write(path, lock.to_text().as_bytes())?;
            stamp.map(|time| disk::set_time(path, time)).transpose()?;
        }
        Ok(())
    }
}

fn action(project: &Project, lock: &Lockfile) -> Option<Action> {
    let Some(old) = &project.lock else { return Some(Action::Create) };
    (old.has_conflicts || old.to_text() != lock.to_text()).then_some(Action::Update)
}

/// The ids that a pack has, as if they were a lock.
pub fn of_pack(manifest: &Manifest) -> Lockfile {
    combine(None, Some(manifest), &[], &[])
}

fn combine(lock: Option<&Lockfile>, earlier: Option<&Manifest>, others: &[&Lockfile], today: &[Level]) -> Lockfile {
    let packed = earlier.iter().flat_map(|manifest| &manifest.puzzles).filter_map(line_of).map(|line| {
        // A target whose lock is new has shipped with another.
        let shipped = |other: &&Lockfile| other.find(&line.id, &line.fingerprint).is_some_and(|it| it.is_shipped);
        LockedLevel { is_shipped: lock.is_none() && others.iter().any(shipped), ..line }
    });
    let mut levels = lock.map(|lock| lock.levels.clone()).unwrap_or_default();
    add_unknown(&mut levels, packed);
    if !others.is_empty() {
        let named: HashSet<_> = today.par_iter().map(|level| (level.id.clone(), level.fingerprint())).collect();
        let puzzles: HashSet<_> = named.iter().map(|(_, fingerprint)| fingerprint).collect();
        // Targets with other `inputs` may rightly call one puzzle by two ids.
        let is_here = |it: &&LockedLevel| {
            named.contains(&(it.name.clone(), it.fingerprint.clone()))
                || it.is_shipped && lock.is_none() && puzzles.contains(&it.fingerprint)
        };
        for other in others {
            add_unknown(&mut levels, other.levels.iter().filter(is_here).cloned());
        }
    }
    Lockfile::new(levels)
}

/// Takes out the levels that have not shipped and are to get new ids: `all`, or those of a file that is new under `[ids]`.
pub fn forget(memory: &mut Lockfile, all: bool, project: &Project, today: &[Level]) -> Vec<LockedLevel> {
    let is_new = |file: &&String| !memory.levels.iter().any(|level| id::is_in_file(&level.name, file));
    let files: Vec<_> = project.search.pinned.iter().map(|(_, id)| id).filter(is_new).collect();
    let pinned = today.iter().filter(|level| files.iter().any(|file| id::is_in_file(&level.id, file)));
    let pinned: HashSet<_> = pinned.map(Level::fingerprint).collect();
    memory.levels.extract_if(.., |level| !level.is_shipped && (all || pinned.contains(&level.fingerprint))).collect()
}

fn add_unknown(levels: &mut Vec<LockedLevel>, more: impl Iterator<Item = LockedLevel>) {
    let known: HashSet<_> = levels.iter().flat_map(|level| [&level.id, &level.fingerprint]).collect();
    let new: Vec<_> = more.filter(|it| !known.contains(&it.id) && !known.contains(&it.fingerprint)).collect();
    levels.extend(new);
}

fn line_of(record: &PuzzleRecord) -> Option<LockedLevel> {
    // A stored pack may have no fingerprints.
    let fingerprint = match &*record.fingerprint {
        "" => Fingerprint::of(&record.body()?).to_string(),
        stored => stored.to_owned(),
    };
    let (id, name) = (record.id.clone(), record.name().to_owned());
    id::is_id(&id).then_some(LockedLevel { id, fingerprint, name, is_shipped: false, line: 0 })
}
