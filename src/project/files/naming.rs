//! Gives levels what the project says of them: their ids from the lock, and then their tables from the catalogue.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::disk;
use super::level::Level;
use super::source::Found;
use crate::base::{Diagnostic, Position, Result, id, plural};
use crate::engine::manifest::Manifest;
use crate::project::catalog::{Catalog, LevelName, Lookup};
use crate::project::lockfile::{Candidate, LockedLevel, Lockfile, Standing};
use crate::puzzle::Fingerprint;

/// A project's catalogue and lock. It may have neither.
#[derive(Debug, Default)]
pub struct Naming {
    pub catalog: Catalog,
    /// Where the lock is, or would be.
    pub lock_path: Option<PathBuf>,
    pub lock: Option<Lockfile>,
}

/// What becomes of a locked level that is gone, or holds another puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departures {
    Refuse,
    Accept,
}

impl Naming {
    pub fn load(catalog: Option<&Path>, lock_path: Option<PathBuf>) -> Result<Self> {
        let mut naming = Self { lock_path, ..Self::default() };
        if let Some(path) = catalog {
            naming.catalog = Catalog::parse(path, disk::read_text(path)?)?;
        }
        if let Some(path) = naming.lock_path.as_deref().filter(|path| path.symlink_metadata().is_ok()) {
            naming.lock = Some(Lockfile::parse(&disk::read_text(path)?).map_err(|error| error.in_file(path))?);
        }
        Ok(naming)
    }

    /// The files that it was read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.catalog.path().into_iter().chain(self.lock.as_ref().and(self.lock_path.as_deref()))
    }

    /// Revises all that a batch has read. `earlier` tells which level each file held last.
    pub fn apply(
        &self,
        read: &mut Vec<Result<Level>>,
        found: &Found,
        earlier: Option<&Manifest>,
        departures: Departures,
    ) {
        let mut broken = broken_files(read.iter().filter_map(|level| level.as_ref().err()), found);
        if let (Some(lock), Some(path)) = (&self.lock, &self.lock_path) {
            let (changed, gone) = give_ids(read, lock, earlier);
            if departures == Departures::Refuse {
                for index in changed {
                    let Ok(level) = &read[index] else { continue };
                    broken.push(level.id.clone());
                    read[index] = Err(changed_error(level));
                }
                let gone = gone.into_iter().filter(|level| !broken.iter().any(|file| id::is_in_file(&level.id, file)));
                read.extend(lock_problems(lock, gone.collect()).into_iter().map(|problem| Err(problem.in_file(path))));
            }
        }
        self.apply_tables(read, &broken);
    }

    fn apply_tables(&self, read: &mut Vec<Result<Level>>, broken: &[String]) {
        let mut problems = self.catalog.likely_slips();
        let names = read.iter().flatten().map(|level| LevelName { id: &level.id, name: level.name() });
        let tables = self.catalog.tables_for(&Lookup::new(names.collect(), broken), &mut problems);
        for (level, table) in read.iter_mut().flatten().zip(tables) {
            if let Some(table) = table
                && let Err(error) = self.catalog.apply(table, &mut level.puzzle)
            {
                problems.push(error);
            }
        }
        read.extend(problems.into_iter().map(Err));
    }
}

/// The id of each file that has an error. An error elsewhere, as in a folder, gives the empty id, which all levels are in.
pub fn broken_files<'a>(problems: impl Iterator<Item = &'a Diagnostic>, found: &'a Found) -> Vec<String> {
    let errors: Vec<_> = problems.filter(|problem| problem.is_error()).collect();
    let mut ids = Vec::from_iter(found.problems.iter().any(Diagnostic::is_error).then(String::new));
    if !errors.is_empty() {
        let by_path: HashMap<_, _> =
            found.sources.iter().flat_map(|it| it.files().map(|path| (path, &it.id))).collect();
        ids.extend(errors.iter().filter_map(|error| by_path.get(error.file()?)).map(|&id| id.clone()));
    }
    ids.dedup();
    ids
}

/// Returns the indexes of the levels that hold another puzzle, and the locked levels that are gone.
fn give_ids<'a>(
    read: &mut [Result<Level>],
    lock: &'a Lockfile,
    earlier: Option<&Manifest>,
) -> (Vec<usize>, Vec<&'a LockedLevel>) {
    let puzzles = earlier.iter().flat_map(|manifest| &manifest.puzzles);
    let last_ids: HashMap<_, _> = puzzles.map(|puzzle| (&*puzzle.source, &*puzzle.id)).collect();
    let levels: Vec<_> = read.iter().flatten().collect();
    let prints: Vec<_> = levels.par_iter().map(|level| Fingerprint::of(&level.puzzle.body).to_string()).collect();
    let mut candidates = Vec::new();
    for (level, fingerprint) in levels.into_iter().zip(&prints) {
        let last_id = last_ids.get(&*level.source()).copied().filter(|_| level.place.entry.is_none());
        candidates.push(Candidate { name: &level.id, fingerprint, last_id });
    }
    let matching = lock.match_with(&candidates);

    let mut changed = Vec::new();
    let levels = read.iter_mut().enumerate().filter_map(|(index, level)| Some((index, level.as_mut().ok()?)));
    for ((index, level), (id, standing)) in levels.zip(matching.ids) {
        if id != level.id {
            level.trace.name = Some(std::mem::replace(&mut level.id, id));
        }
        // What has shipped is a level for certain, and must not be skipped with a warning.
        level.trace.is_tentative &= standing == Standing::New;
        if standing == Standing::Changed {
            changed.push(index);
        }
    }
    (changed, matching.gone)
}

fn changed_error(level: &Level) -> Diagnostic {
    level.place.locate(Diagnostic::error(format!(
        "the locked level `{}` now holds another puzzle, which players' saves will not fit; \
         undo the edit, or run `thumbgen lock` to accept it",
        level.id
    )))
}

fn lock_problems(lock: &Lockfile, gone: Vec<&LockedLevel>) -> Vec<Diagnostic> {
    const MOST_NAMED: usize = 25;
    let mut problems = Vec::new();
    if lock.has_conflicts {
        let message = "the lock has merge conflicts, so both sides count; run `thumbgen lock` to mend it";
        problems.push(Diagnostic::warning(message));
    }
    for (index, level) in gone.iter().enumerate().take(MOST_NAMED + 1) {
        let message = match index {
            MOST_NAMED => format!("{} more gone, from `{}` on", plural(gone.len() - index, "locked level"), level.id),
            _ => format!(
                "the locked level `{}` is gone, or was both moved and edited, so players would lose their saves of it; \
                 put it back, or run `thumbgen lock` to accept that",
                level.id
            ),
        };
        let hint = "to keep the id of a file that was both moved and edited, give it under [ids] in thumbgen.toml";
        problems.push(Diagnostic::error(message).at(Position { line: level.line, column: 1 }).with_hint(hint));
    }
    problems
}
