//! Picks levels by their ids, for `--id`.

use super::level::Level;
use crate::base::{Diagnostic, closest, id};
use crate::project::files::source::Found;

/// Keeps the levels with these ids, and returns an error for each id that none has. An id is a level's whole one, or
/// else its bare name.
pub fn choose(ids: &[String], levels: &mut Vec<Level>, found: &Found) -> Vec<Diagnostic> {
    let wanted: Vec<_> = ids.iter().map(|id| id::folded(&id.trim().replace('\\', "/"))).collect();
    let others: Vec<_> =
        levels.extract_if(.., |level| !names(level).iter().any(|name| wanted.contains(name))).collect();
    let whole_ids: Vec<_> = levels.iter().map(|level| id::folded(&level.id)).collect();
    levels.retain(|level| wanted.contains(&id::folded(&level.id)) || !whole_ids.contains(&names(level)[1]));
    let not_found = |(id, _): (&String, _)| {
        let advice =
            closest(id, others.iter().map(|level| &*level.id)).map(|meant| format!("; did you mean `{meant}`?"));
        found.blame(Diagnostic::error(format!("no puzzle has the id `{id}`{}", advice.unwrap_or_default())))
    };
    ids.iter()
        .zip(&wanted)
        .filter(|(_, id)| !levels.iter().any(|level| names(level).contains(id)))
        .map(not_found)
        .collect()
}

/// Its whole id and its bare name.
fn names(level: &Level) -> [String; 2] {
    [&level.id, level.bare_name()].map(id::folded)
}
