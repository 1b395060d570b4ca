//! Gives levels what the project says of them: their ids from the lock, and then their tables from the catalogue.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

use super::batch::Batch;
use super::level::Level;
use crate::base::{Diagnostic, Position, id, plural};
use crate::engine::manifest::Manifest;
use crate::project::catalog::{Catalog, LevelName, Lookup};
use crate::project::lockfile::{Candidate, LockedLevel, Lockfile, Standing};
use crate::puzzle::Fingerprint;

/// `earlier` tells which level each file held last. Returns how each level stands, and the locked levels that are gone.
pub fn give_ids<'a>(
    levels: Vec<&mut Level>,
    lock: &'a Lockfile,
    earlier: Option<&Manifest>,
) -> (Vec<Standing>, Vec<&'a LockedLevel>) {
    let puzzles = earlier.iter().flat_map(|manifest| &manifest.puzzles);
    let last_ids: HashMap<_, _> = puzzles.map(|puzzle| (&*puzzle.source, &*puzzle.id)).collect();
    let prints: Vec<_> = levels.par_iter().map(|level| Fingerprint::of(&level.puzzle.body).to_string()).collect();
    let mut candidates = Vec::new();
    for (level, fingerprint) in levels.iter().zip(&prints) {
        let last_id = last_ids.get(&*level.source()).copied().filter(|_| level.place.entry.is_none());
        candidates.push(Candidate { name: &level.id, fingerprint, last_id });
    }
    let matching = lock.match_with(&candidates);
    let mut standings = Vec::new();
    for (level, (id, standing)) in levels.into_iter().zip(matching.ids) {
        if id != level.id {
            level.trace.name = Some(std::mem::replace(&mut level.id, id));
        }
        standings.push(standing);
    }
    (standings, matching.gone)
}

/// Makes an error of each locked level that holds another puzzle now, or is gone. `path` is that of the lock.
pub fn refuse_departures(batch: &mut Batch, standings: &[Standing], mut gone: Vec<&LockedLevel>, path: &Path) {
    const MOST_NAMED: usize = 25;
    let broken = batch.faults.file_ids(&batch.found);
    gone.retain(|level| !broken.iter().any(|file| id::is_in_file(&level.id, file)));
    let mut standings = standings.iter();
    for level in batch.levels.extract_if(.., |_| standings.next() == Some(&Standing::Changed)) {
        batch.faults.sources.insert(level.trace.source);
        batch.messages.push(level.place.locate(Diagnostic::error(format!(
            "the locked level `{}` now holds another puzzle, which players' saves will not fit; \
             undo the edit, or run `thumbgen lock` to accept it",
            level.id
        ))));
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
        batch.add_problems([Diagnostic::error(message)
            .at(Position { line: level.line, column: 1 })
            .with_hint(hint)
            .in_file(path)]);
    }
}

/// A table for no level is an error, unless it may be that of one in the `broken` files.
pub fn apply_tables(levels: Vec<&mut Level>, catalog: &Catalog, broken: &[String]) -> Vec<Diagnostic> {
    let names = levels.iter().map(|level| LevelName { id: &level.id, name: level.name() });
    let mut problems = Vec::new();
    let tables = catalog.tables_for(&Lookup::new(names.collect(), broken), &mut problems);
    for (level, table) in levels.into_iter().zip(tables) {
        let Some(table) = table else { continue };
        level.trace.as_read = Some(Box::new(level.puzzle.clone()));
        problems.extend(catalog.apply(table, &mut level.puzzle).err());
    }
    problems
}
