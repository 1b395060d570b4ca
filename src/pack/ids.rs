//! Keeps each level's id from one pack to the next, and stops where players' saves would be lost.

use std::collections::HashSet;
use std::path::PathBuf;

use super::locks;
use super::options::PackOptions;
use super::target::Target;
use crate::base::{Diagnostic, Position, plural, some_of};
use crate::engine::manifest::{Manifest, PuzzleRecord};
use crate::project::files::discover::Input;
use crate::project::files::paths::real_path;
use crate::project::levels::{Batch, source_name};
use crate::project::lockfile::{Candidate, LockedLevel, Lockfile};
use crate::project::{Extent, Project};

/// Today's levels beside what is remembered of them.
pub struct Comparison<'a> {
    pub memory: &'a Lockfile,
    /// Each of the project's levels as it is now, and as it was.
    pub levels: Vec<(LockedLevel, Option<&'a LockedLevel>)>,
    pub target: &'a Target,
    pub earlier: Option<&'a Manifest>,
    /// Whether the chosen levels are to count as shipped from now on, whatever has become of them.
    pub is_shipping: bool,
}

impl Comparison<'_> {
    /// The lock as it is to be. A shipped level that was edited or is gone keeps its line, and is an error in `batch`,
    /// which has only the chosen levels.
    pub fn next_lock(&self, batch: &mut Batch) -> Lockfile {
        let chosen: HashSet<_> = batch.levels.iter().map(|level| &level.id).collect();
        let (mut lines, mut edited) = (Vec::new(), HashSet::new());
        for (now, before) in &self.levels {
            let mut line = now.clone();
            if self.is_shipping && chosen.contains(&now.id) {
                line.is_shipped = true;
            } else if let Some(before) = before.filter(|it| it.is_shipped && it.fingerprint != now.fingerprint) {
                line.fingerprint.clone_from(&before.fingerprint);
                edited.insert(&now.id);
            }
            lines.push(line);
        }
        let (mut gone, broken) = (self.gone(), batch.faults.file_ids(&batch.found));
        if self.target.is_partial() || !broken.is_empty() {
            lines.extend(gone.iter().copied().cloned());
        } else {
            let packed: HashSet<_> = self.earlier.iter().flat_map(|it| &it.puzzles).map(|it| &it.id).collect();
            let stays = |level: &&LockedLevel| match level.is_shipped {
                true => !self.is_shipping,
                // It may be in another pack.
                false => self.target.extent == Extent::Unstated && !packed.contains(&level.id),
            };
            lines.extend(gone.iter().copied().filter(stays).cloned());
        }
        gone.retain(|level| level.is_shipped && !level.was_in(&broken) && !edited.contains(&level.id));
        for level in batch.levels.extract_if(.., |level| edited.contains(&level.id)) {
            batch.faults.sources.insert(level.trace.source);
            batch.messages.push(level.place.locate(Diagnostic::error(format!(
                "the locked level `{}` now holds another puzzle, which players' saves will not fit; \
                 undo the edit, or run `thumbgen lock` to accept it",
                level.id
            ))));
        }
        if !self.is_shipping && !self.target.is_partial() {
            batch.add_problems(self.refusals(&gone));
        }
        Lockfile::new(lines)
    }

    /// Refuses to let a choice of levels take the project's others out of a pack, with their assets' ids and edits.
    pub fn refuse_choice(&self, chosen: &Batch, options: &PackOptions) -> Option<Diagnostic> {
        let Target { project, extent, .. } = self.target;
        let packed = &self.earlier?.puzzles;
        let ids: HashSet<_> = chosen.levels.iter().map(|level| &level.id).collect();
        let whole = match extent {
            Extent::Elsewhere => project.lock.as_ref(),
            _ => self.target.is_partial().then_some(self.memory),
        };
        let has_all_chosen = chosen.error_count() == 0 || options.keep_going;
        if let Some(whole) = whole.filter(|_| has_all_chosen && !self.is_shipping) {
            let all: HashSet<_> = whole.levels.iter().map(|level| &level.id).collect();
            if let Some(record) = packed.iter().find(|record| all.contains(&record.id) && !ids.contains(&record.id)) {
                return Some(would_drop(record));
            }
        }
        if *extent != Extent::Unstated {
            return None;
        }
        if !self.is_shipping
            && !options.new_ids
            && let Some(record) = left_out(packed, &ids, project)
        {
            return Some(would_drop(record).with_remark("--new-ids takes them out all the same"));
        }
        packed.first().filter(|_| project.inputs.is_empty()).map(would_drop)
    }

    /// Without a config file, `lock` may have run with no sight of this pack, and so of the ids that it has kept.
    pub fn refuse_other_ids(&self, options: &PackOptions) -> Option<Diagnostic> {
        let is_at_risk = options.config.is_none() && self.target.extent == Extent::Unstated && !options.new_ids;
        let shipped =
            self.levels.iter().map(|(now, before)| Some(&now.id).filter(|_| before.is_some_and(|it| it.is_shipped)));
        let packed = locks::of_pack(self.earlier.filter(|_| is_at_risk && self.target.project.lock.is_some())?);
        let today = self.levels.iter().map(|(now, _)| Candidate {
            name: &now.name,
            fingerprint: now.fingerprint.clone(),
            is_fixed: false,
        });
        let mut pairs = packed.match_with(&Vec::from_iter(today), &[]).into_iter().zip(shipped);
        let (old, new) = pairs.find_map(|((_, old), new)| Some((&old?.id, new?)).filter(|(old, new)| old != new))?;
        let message = format!(
            "the lock calls a level `{new}` that this pack calls `{old}`, so players would lose their saves of it; \
             to keep the pack's ids, delete thumbgen.lock and run `thumbgen lock` again with `--pack {}`",
            self.target.output.display()
        );
        Some(Diagnostic::error(message).with_hint("`pack --new-ids` takes the lock's ids instead"))
    }

    /// The remembered levels whose ids no level has, or that have lost theirs to another puzzle in a merge.
    fn gone(&self) -> Vec<&LockedLevel> {
        let ids: HashSet<_> = self.levels.iter().map(|(now, _)| &now.id).collect();
        let is_kept = |(now, _): &&(LockedLevel, _)| self.memory.has(&now.id, &now.fingerprint);
        let (kept, others): (Vec<_>, Vec<_>) = self.levels.iter().partition(is_kept);
        let [kept, others] = [kept, others].map(|all| HashSet::<_>::from_iter(all.iter().map(|it| &it.0.fingerprint)));
        let is_displaced =
            |level: &LockedLevel| others.contains(&level.fingerprint) && !kept.contains(&level.fingerprint);
        self.memory.levels.iter().filter(|level| !ids.contains(&level.id) || is_displaced(level)).collect()
    }

    fn refusals(&self, gone: &[&LockedLevel]) -> Vec<Diagnostic> {
        const MOST_NAMED: usize = 25;
        let refusal = |(index, level): (usize, &&LockedLevel)| {
            let message = match index {
                MOST_NAMED => {
                    format!("{} more gone, from `{}` on", plural(gone.len() - index, "locked level"), level.id)
                }
                _ => format!(
                    "the locked level `{}` is gone, or was both moved and edited, so players would lose their saves of \
                     it; put it back, or run `thumbgen lock` to accept that",
                    level.id
                ),
            };
            let hint = "to keep the id of a file that was both moved and edited, give it under [ids] in thumbgen.toml";
            let error = Diagnostic::error(message).at(Position { line: level.line.max(1), column: 1 }).with_hint(hint);
            self.target.project.lock_path.iter().fold(error, |error, path| error.in_file(path))
        };
        gone.iter().enumerate().take(MOST_NAMED + 1).map(refusal).collect()
    }

    /// A line for the levels that have moved, one for those that were edited, and one for those that `next` lacks.
    pub fn notes(&self, next: &Lockfile) -> Vec<String> {
        let known = || self.levels.iter().filter_map(|(now, before)| Some((now, (*before)?)));
        let moved = known().filter(|(now, before)| now.name != before.name && now.name != now.id);
        let edited = known().filter(|(now, before)| now.fingerprint != before.fingerprint && !now.is_shipped);
        let gone = self.gone().into_iter().filter(|level| !next.has(&level.id, &level.fingerprint));
        let kinds: [(_, Vec<_>); 3] = [
            ("after a move, kept the id of", moved.map(|(now, _)| now).collect()),
            ("the puzzle was edited, and old saves will not fit, in", edited.map(|(now, _)| now).collect()),
            ("dropped the id of", gone.collect()),
        ];
        let told = kinds.into_iter().filter(|(_, levels)| !levels.is_empty());
        told.map(|(what, levels)| format!("{what} {}", some_of("level", levels.iter().map(|it| &*it.id)))).collect()
    }
}

/// Adds an error for each file that held a packed puzzle and now passes for no puzzle at all, as a truncated one does.
pub fn refuse_emptied_files(earlier: &Manifest, batch: &mut Batch) {
    let ids: HashSet<_> = batch.levels.iter().map(|level| &level.id).collect();
    let gone: Vec<_> = earlier.puzzles.iter().filter(|record| !ids.contains(&record.id)).collect();
    for (index, file) in batch.barren.iter().map(|&index| (index, &batch.found.sources[index])) {
        let source = source_name(&file.id, &file.path);
        // A stored pack may have no `source` for its levels.
        let was_here = |it: &&&PuzzleRecord| it.source == source || it.source.is_empty() && it.id == file.id;
        if let Some(PuzzleRecord { id, .. }) = gone.iter().find(was_here) {
            let error = Diagnostic::error(format!("the packed puzzle `{id}` can no longer be read from this file"));
            let hint = "mend the file, or delete it to take the puzzle out of the pack";
            batch.messages.push(error.in_file(&file.path).with_hint(hint));
            batch.faults.sources.insert(index);
        }
    }
}

/// In a project that names no `inputs`: a packed level that is missing though its file is near those that were named,
/// unless a level is new.
fn left_out<'a>(packed: &'a [PuzzleRecord], ids: &HashSet<&String>, project: &Project) -> Option<&'a PuzzleRecord> {
    let (kept, missing): (Vec<_>, Vec<_>) = packed.iter().partition(|record| ids.contains(&record.id));
    if kept.len() < ids.len() {
        return None;
    }
    let roots: HashSet<_> = project.inputs.iter().filter_map(Input::root).map(real_path).collect();
    let folders: HashSet<_> = roots.iter().flat_map(|root| root.ancestors().skip(1)).collect();
    let is_unnamed = |file: PathBuf| file.is_file() && !file.ancestors().any(|path| roots.contains(path));
    missing.into_iter().find(|record| folders.iter().any(|folder| is_unnamed(folder.join(&record.source))))
}

fn would_drop(PuzzleRecord { id, .. }: &PuzzleRecord) -> Diagnostic {
    Diagnostic::error(format!("this choice of levels would take other puzzles out of this pack, such as `{id}`"))
        .with_hint("name another folder with -o, or pack all levels")
}
