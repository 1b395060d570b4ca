//! Picks levels by their ids, for `--id`.

use super::level::Level;
use super::source::Found;
use crate::base::{Diagnostic, Result, closest, id};

/// The levels with these ids, in the order of the inputs, and an error for each id that none has.
///
/// An id is a level's whole one, or else its bare name. What is wrong with other levels is left unsaid, unless an id
/// is missing: then it may be the reason.
pub(super) fn choose(ids: &[String], found: &Found, levels: impl Iterator<Item = Result<Level>>) -> Vec<Result<Level>> {
    let wanted: Vec<_> = ids.iter().map(|id| id::folded(&id.trim().replace('\\', "/"))).collect();
    let (mut candidates, mut others, mut problems) = (Vec::new(), Vec::new(), found.problems.clone());
    for level in levels {
        match level {
            Ok(level) if names(&level).iter().any(|name| wanted.contains(name)) => candidates.push(level),
            Ok(level) => others.push(level.id),
            Err(problem) => problems.push(problem),
        }
    }

    let whole_ids: Vec<_> = candidates.iter().map(|level| id::folded(&level.id)).collect();
    candidates.retain(|level| wanted.contains(&id::folded(&level.id)) || !whole_ids.contains(&names(level)[1]));
    let mut missing = Vec::new();
    for (id, wanted) in ids.iter().zip(&wanted) {
        if !candidates.iter().any(|level| names(level).contains(wanted)) {
            missing.push(not_found(id, &others, found));
        }
    }
    if missing.is_empty() {
        let is_about_chosen = |problem: &Diagnostic| candidates.iter().any(|it| problem.file() == Some(&it.place.file));
        problems.retain(|problem| !problem.is_error() && is_about_chosen(problem));
    }
    problems.into_iter().chain(missing).map(Err).chain(candidates.into_iter().map(Ok)).collect()
}

/// Its whole id and its bare name.
fn names(level: &Level) -> [String; 2] {
    [&level.id, level.bare_name()].map(id::folded)
}

fn not_found(id: &str, others: &[String], found: &Found) -> Diagnostic {
    let advice = closest(id, others.iter().map(String::as_str)).map(|meant| format!("; did you mean `{meant}`?"));
    let error = Diagnostic::error(format!("no puzzle has the id `{id}`{}", advice.unwrap_or_default()));
    match found.first_path() {
        Some(path) => error.in_file(path),
        None => error,
    }
}
