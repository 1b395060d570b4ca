//! Gives levels what the project says of them: their ids from the lock, and then their tables and titles
//! from the catalogue.

use rayon::prelude::*;

use super::level::Level;
use crate::base::Diagnostic;
use crate::project::catalog::{Catalog, Language, LevelName, Lookup};
use crate::project::lockfile::{Candidate, LockedLevel, Lockfile};

/// Returns each level as a lock would have it now, and as this one has it. `broken` has the files with errors.
pub fn give_ids<'a>(
    levels: Vec<&mut Level>,
    lock: &'a Lockfile,
    broken: &[String],
) -> Vec<(LockedLevel, Option<&'a LockedLevel>)> {
    let candidates: Vec<_> = levels
        .par_iter()
        .map(|it| Candidate { name: &it.id, fingerprint: it.fingerprint(), is_fixed: it.trace.has_declared_id })
        .collect();
    let mut lines = Vec::new();
    for ((id, locked), Candidate { name, fingerprint, .. }) in
        lock.match_with(&candidates, broken).into_iter().zip(candidates)
    {
        let is_shipped = locked.is_some_and(|locked| locked.is_shipped);
        lines.push((LockedLevel { id, fingerprint, name: name.to_owned(), is_shipped, line: 0 }, locked));
    }
    for (level, (line, _)) in levels.into_iter().zip(&lines) {
        level.trace.is_shipped = line.is_shipped;
        if line.id != level.id {
            level.trace.name = Some(std::mem::replace(&mut level.id, line.id.clone()));
        }
    }
    lines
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

/// Makes each level's title the one in the main language, and returns that language.
pub fn give_titles(levels: &mut [Level], catalog: &Catalog) -> String {
    let titles = levels.iter().map(|level| &level.puzzle.metadata.titles);
    let main = catalog.languages(titles).into_iter().next().unwrap_or_default();
    let language = Language::new(None, &main);
    for metadata in levels.iter_mut().map(|level| &mut level.puzzle.metadata).filter(|it| !it.titles.is_empty()) {
        let title = language.find(&metadata.titles).or(metadata.title.as_deref());
        metadata.title = title.or(metadata.titles.values().next().map(String::as_str)).map(str::to_owned);
    }
    main
}
