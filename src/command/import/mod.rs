//! `thumbgen import`
//!
//! ```text
//! flags or [[import]] → Job → Art ↘
//!       thumbgen.notes → Folder → make what is out of date → write it → notes → review
//! ```

mod art;
mod folder;
mod job;
mod make;
mod options;
mod review;
mod run;
mod settings;
mod write;

use std::collections::HashSet;
use std::path::PathBuf;

use art::Art;
use folder::Folder;
use job::Job;
pub use options::Import;
use rayon::prelude::*;
use review::Part;
use run::Run;
pub use run::{Imported, LeftAlone, LeftLevel};
use write::Writer;

use super::output::Written;
use crate::base::{Diagnostic, Observer, Result, id};
use crate::project::ConfigFile;
use crate::project::files::art::find_art;
use crate::project::files::guard::Guard;
use crate::project::files::paths::real_path;

/// What [`import()`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportReport {
    /// The levels that are in their folder as the art gives them, in the order of the inputs.
    pub levels: Vec<Imported>,
    /// The other levels that were once imported.
    pub left: Vec<LeftLevel>,
    /// The first of the `galleries`.
    pub gallery: Option<Written>,
    /// The galleries that were asked for.
    pub galleries: Vec<Written>,
}

/// Makes nonograms of art. Each is solvable by line logic, and has the art in colour for its reveal.
///
/// Without `paths`, it runs the `[[import]]` tables of the `config`. It traces only what has changed since the last run,
/// and leaves levels that were edited, renamed or deleted as they are.
///
/// # Errors
/// If the options or a recipe make no sense, the notes are damaged, or the levels or a gallery have nowhere to go.
pub fn import(options: &Import, observer: &dyn Observer) -> Result<ImportReport> {
    let file = ConfigFile::load(options.config.as_deref())?;
    let jobs = Job::all(options, &file)?;
    let (all_art, mut errors): (Vec<_>, Vec<_>) = jobs.iter().map(|job| art_of(job, &jobs, &file, observer)).unzip();
    let blame = |job: &Job, error| job.table.into_iter().fold(error, |error, index| file.blame_import(index, error));
    let mut pairs = HashSet::new();
    for (job, art) in jobs.iter().zip(&all_art) {
        job.check_names(art).map_err(|error| blame(job, error))?;
        let (output, wanted) = (real_path(&job.output), art.iter().filter(|art| !job.skips(art, "")));
        let wanted: HashSet<_> = wanted.map(|art| (art.key.clone(), output.clone())).collect();
        if let Some((twice, _)) = wanted.intersection(&pairs).min() {
            let message = format!("an earlier table imports {} into this folder too", twice.display());
            return Err(blame(job, Diagnostic::error(message).with_hint("`skip` it in one of them")));
        }
        pairs.extend(wanted);
    }

    let inputs = file.config.targets().iter().map(|target| file.inputs(target)).collect::<Result<Vec<_>>>()?.concat();
    let guard = Guard::new(all_art.iter().flatten().map(|art| &art.source.path), observer);
    let (mut report, mut folders) = (ImportReport::default(), Vec::new());
    for indexes in groups(jobs.iter().map(|job| Some(&job.output))) {
        let art: Vec<_> = indexes.iter().flat_map(|&index| &all_art[index]).collect();
        let mut folder = Folder::open(&jobs[indexes[0]].output, &inputs)?;
        folder.follow(&art);
        let mut run = Run::new(Writer::new(folder, &guard, &art), observer);
        for &index in &indexes {
            errors[index].extend(run.job(&jobs[index], &all_art[index]));
            // The pictures of a file with an error are not known.
            let unused = jobs[index].unused_names().filter(|_| errors[index].is_empty());
            unused.for_each(|warning| observer.report(blame(&jobs[index], warning)));
        }
        folders.push((indexes, run.finish(options.paths.is_empty(), &mut report.levels, &mut report.left)?));
    }
    let known = report.levels.iter().map(|it| &it.id).chain(report.left.iter().map(|it| &it.id));
    let known: Vec<_> =
        known.chain(all_art.iter().flatten().map(|art| &art.source.id)).map(|it| id::folded(it)).collect();
    for id in options.ids.iter().filter(|id| !known.iter().any(|known| id::is_in_file(known, &id::folded(id)))) {
        observer.report(Diagnostic::error(format!("there is no imported level `{id}`")));
    }

    for indexes in groups(jobs.iter().map(|job| job.gallery.as_ref())) {
        let part = |&index: &usize| {
            let (_, folder) = folders.iter().find(|(jobs, _)| jobs.contains(&index)).expect("each job has run");
            Part { job: &jobs[index], art: &all_art[index], folder, errors: &errors[index] }
        };
        report.galleries.extend(review::write(&Vec::from_iter(indexes.iter().map(part)), options.force, observer)?);
    }
    report.gallery = report.galleries.first().cloned();
    Ok(report)
}

/// The art of a job, and the errors of the search for it.
fn art_of(job: &Job, jobs: &[Job], file: &ConfigFile, observer: &dyn Observer) -> (Vec<Art>, Vec<Diagnostic>) {
    let own = jobs.iter().flat_map(|job| job.gallery.iter().chain([&job.output])).cloned();
    let packs = file.config.targets().into_iter().filter_map(|target| Some(file.resolve(&target.output?)));
    let mut found = find_art(job.art.clone(), own.chain(packs).collect());
    found.problems.iter().for_each(|problem| observer.report(problem.clone()));
    found.problems.retain(Diagnostic::is_error);
    (found.sources.into_par_iter().map(|source| Art::new(source, file.base())).collect(), found.problems)
}

/// The indexes of the paths that lead to one place, for each place.
fn groups<'a>(paths: impl Iterator<Item = Option<&'a PathBuf>>) -> Vec<Vec<usize>> {
    let mut groups: Vec<(PathBuf, Vec<usize>)> = Vec::new();
    for (index, path) in paths.enumerate().filter_map(|(index, path)| Some((index, real_path(path?)))) {
        match groups.iter_mut().find(|(other, _)| *other == path) {
            Some((_, indexes)) => indexes.push(index),
            None => groups.push((path, vec![index])),
        }
    }
    groups.into_iter().map(|(_, indexes)| indexes).collect()
}
