//! What the earlier pack shows to be amiss with today's puzzles.

use std::collections::{HashMap, HashSet};

use super::level::PackLevel;
use super::record;
use crate::base::{Diagnostic, Result, id, plural};
use crate::engine::manifest::Manifest;
use crate::project::levels::{Batch, source_name};
use crate::puzzle::Fingerprint;

/// A warning for each known id that holds another puzzle now, or is spelled otherwise.
pub fn changed(earlier: &Manifest, levels: &[PackLevel]) -> Vec<Diagnostic> {
    let old_records: HashMap<_, _> = earlier.puzzles.iter().map(|puzzle| (id::folded(&puzzle.id), puzzle)).collect();
    let mut warnings = Vec::new();
    for level in levels {
        let id = &level.record.id;
        let Some(&old) = old_records.get(&id::folded(id)) else { continue };
        let is_same_puzzle = || record::body(old).is_some_and(|body| Fingerprint::of(&body) == level.fingerprint);
        let warning = if *old != level.record && !is_same_puzzle() {
            Diagnostic::warning(format!("the id `{id}` now holds another puzzle, so players' saves of it will not fit"))
                .with_hint("if the earlier one has shipped, give this one a new name")
        } else if old.id != *id {
            Diagnostic::warning(format!("the id `{}` is now `{id}`", old.id))
                .with_hint("if players' saves have the old spelling, keep it with [ids] in thumbgen.toml")
        } else {
            continue;
        };
        warnings.push(level.place.locate(warning));
    }
    warnings
}

/// One warning for all the puzzles whose ids are gone, and which now have others.
pub fn renamed(earlier: &Manifest, levels: &[PackLevel]) -> Option<Diagnostic> {
    let ids: HashSet<_> = levels.iter().map(|level| id::folded(&level.record.id)).collect();
    let gone = earlier.puzzles.iter().filter(|record| !ids.contains(&id::folded(&record.id)));
    let gone: HashMap<_, _> = gone.filter_map(|it| Some((Fingerprint::of(&record::body(it)?), &it.id))).collect();
    let old_ids: HashSet<_> = earlier.puzzles.iter().map(|record| &record.id).collect();
    let mut moved = levels.iter().filter(|it| !old_ids.contains(&it.record.id) && gone.contains_key(&it.fingerprint));
    let first = moved.next()?;
    let others = match moved.count() {
        0 => String::new(),
        count => format!(", and {} changed too", plural(count, "other id")),
    };
    let (old, new) = (gone[&first.fingerprint], &first.record.id);
    let warning = Diagnostic::warning(format!(
        "the id `{old}` is now `{new}`{others}, so saves will be lost; `thumbgen lock` keeps the ids that have shipped"
    ));
    let hint = "if the game has shipped, put the names back before you lock, and then rename the files again";
    Some(first.place.locate(warning.with_hint(hint)))
}

/// Adds an error for each file that held a packed puzzle and now passes for no puzzle at all, as a truncated one does.
/// Where the earlier pack has not recorded its files, a name alone is no proof, and a warning is returned instead.
pub fn lost(earlier: &Manifest, levels: &[PackLevel], batch: &mut Batch) -> Vec<Diagnostic> {
    let ids: HashSet<_> = levels.iter().map(|level| &level.record.id).collect();
    let gone: Vec<_> = earlier.puzzles.iter().filter(|record| !ids.contains(&record.id)).collect();
    let by_source: HashMap<_, _> = gone.iter().rev().map(|record| (&*record.source, &record.id)).collect();
    let (hint, mut warnings) = ("mend the file, or delete it to take the puzzle out of the pack", Vec::new());
    for (index, file) in batch.barren.iter().map(|&index| (index, &batch.found.sources[index])) {
        if let Some(id) = by_source.get(&*source_name(&file.id, &file.path)) {
            let error = Diagnostic::error(format!("the packed puzzle `{id}` can no longer be read from this file"));
            batch.messages.push(error.in_file(&file.path).with_hint(hint));
            batch.faults.sources.insert(index);
        } else if let Some(record) = gone.iter().find(|it| it.source.is_empty() && id::is_in_file(&it.id, &file.id)) {
            let message = format!("the packed puzzle `{}` is gone, and may have been in this file", record.id);
            warnings.push(Diagnostic::warning(message).in_file(&file.path).with_hint(hint));
        }
    }
    warnings
}

/// Refuses to let a choice of ids take other levels out of a pack, which would lose their assets' ids and edits.
pub fn check_none_dropped(earlier: &Manifest, levels: &[PackLevel]) -> Result<()> {
    let ids: HashSet<_> = levels.iter().map(|level| &level.record.id).collect();
    let Some(other) = earlier.puzzles.iter().find(|record| !ids.contains(&record.id)) else { return Ok(()) };
    let error = Diagnostic::error(format!("--id would take other puzzles out of this pack, such as `{}`", other.id));
    Err(error.with_hint("name another folder with -o"))
}
