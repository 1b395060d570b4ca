//! Which of the files that a pack no longer has can go.

use std::collections::HashSet;

use super::folder::Folder;
use super::own_files;
use super::plan::Plan;
use crate::base::{Diagnostic, Observer};
use crate::engine::Engine;

/// The files to remove, and those of them that are worth a copy. `observer` hears of each that stays because it was edited.
pub fn find(plan: &Plan, engine: Engine, folder: &Folder, observer: &dyn Observer) -> (Vec<String>, Vec<String>) {
    let mut edited = HashSet::new();
    // What is behind a link is not the pack's.
    let mut is_own = |path: &str| {
        let bytes = folder.read(path).ok()??;
        let is_unedited = plan.is_unedited(path, &bytes);
        if !is_unedited && plan.claims_on(path).any(|hash| hash.is_some()) {
            edited.insert(path.to_owned());
        }
        Some(is_unedited || own_files::is_own(path, &bytes))
    };
    let (mut files, mut sidecars, stale) = (Vec::new(), Vec::new(), plan.stale_claims());
    for claims in stale.chunk_by(|a, b| a.path == b.path) {
        let path = &claims[0].path;
        let subject = Engine::ALL.iter().find_map(|engine| engine.spec().sidecar_subject(path));
        match (is_own(path), subject) {
            (None, _) => {}
            (Some(true), _) => files.push(path.clone()),
            // It is from a pack for another engine.
            (_, Some(subject)) if claims[0].hash.is_none() && plan.paths.contains(subject) => files.push(path.clone()),
            (_, Some(subject)) if claims[0].hash.is_none() => sidecars.push((path, subject)),
            (Some(false), _) => {
                let warning = Diagnostic::warning("the pack no longer has this file, but it was edited, so it stays");
                observer.report(warning.in_file(&folder.path(path)));
            }
        }
    }
    for path in &plan.strays {
        match engine.spec().sidecar_subject(path) {
            Some(subject) if !plan.paths.contains(subject) => sidecars.push((path, subject)),
            None if is_own(path) == Some(true) => files.push(path.clone()),
            Some(_) | None => {}
        }
    }

    // A sidecar goes with what it describes. Those deepest down come first, since they decide for their folders'.
    sidecars.sort_by_key(|(path, _)| std::cmp::Reverse(path.matches('/').count()));
    let mut going: HashSet<_> = files.iter().map(|path| folder.path(path)).collect();
    for (path, subject) in sidecars {
        let mut below = walkdir::WalkDir::new(folder.path(subject)).into_iter().filter_map(Result::ok);
        if below.all(|entry| entry.file_type().is_dir() || going.contains(entry.path())) {
            going.insert(folder.path(path));
            files.push(path.clone());
        }
    }
    files.sort();
    let to_copy = files.iter().filter(|path| edited.contains(*path)).cloned().collect();
    (files, to_copy)
}
