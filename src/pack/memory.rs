//! What is remembered of the levels' ids, before today's levels are matched with it.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::base::id;
use crate::engine::manifest::{Manifest, PuzzleRecord};
use crate::project::Project;
use crate::project::levels::Level;
use crate::project::lockfile::{LockedLevel, Lockfile};
use crate::puzzle::Fingerprint;

/// The lock counts first, then the earlier pack, and then the `others`: the locks of the project's other targets.
pub fn recall(lock: Option<&Lockfile>, earlier: Option<&Manifest>, others: &[&Lockfile], today: &[Level]) -> Lockfile {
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
