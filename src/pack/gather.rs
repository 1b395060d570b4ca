//! Collects all that a plan is made from: the levels in the catalogue's order, and the earlier pack.

use std::sync::Mutex;

use super::earlier::EarlierPack;
use super::folder::Folder;
use super::last_good::{self, BrokenFiles};
use super::read::{self, Contents};
use super::state::cache::Cache;
use super::target::Target;
use super::{chapters, regressions};
use crate::base::{Diagnostic, Filtered, Observer, Result, lock};
use crate::engine::manifest::Manifest;
use crate::project::files::Batch;
use crate::project::files::naming::{Departures, broken_files};
use crate::project::files::saves::Saves;
use crate::project::files::source::Found;

pub struct Gatherer<'a> {
    pub target: &'a Target,
    pub folder: &'a Folder,
    pub cache: &'a Cache,
    pub keep_going: bool,
    pub departures: Departures,
}

pub struct Gathered {
    pub found: Found,
    pub contents: Contents,
    pub earlier: EarlierPack,
    /// What there is to say about the inputs alone, and so again for as long as they stay the same.
    pub messages: Vec<Diagnostic>,
}

impl Gatherer<'_> {
    pub fn run(&self, found: Found, observer: &dyn Observer) -> Result<Gathered> {
        let Self { target, cache, .. } = *self;
        let heard = Mutex::new(Vec::new());
        let record = |diagnostic: &Diagnostic| {
            lock(&heard).push(diagnostic.clone());
            true
        };
        let recording = &Filtered { observer, keep: record };
        let errors = || -> Vec<Diagnostic> { lock(&heard).iter().filter(|it| it.is_error()).cloned().collect() };

        let saves = target.saves.as_deref().map(Saves::from_file).transpose()?;
        let earlier = EarlierPack::read(self.folder, target.engine)?;
        let batch = self.batch(found, earlier.manifest.as_ref());
        let mut contents = read::read(&batch, target, saves.as_ref(), cache, recording)?;
        let found = batch.found;
        for warning in &earlier.damage {
            observer.report(warning.clone());
        }
        if let Some(manifest) = &earlier.manifest {
            for problem in self.regressions(manifest, &contents, &found, &errors())? {
                // A warning about the earlier pack is said once, in the run that replaces it.
                if problem.is_error() { recording.report(problem) } else { observer.report(problem) }
            }
            let errors = errors();
            if self.keep_going && !errors.is_empty() {
                let broken = BrokenFiles::new(errors.iter(), &found);
                let restored = last_good::restore(&contents.levels, manifest, &broken, target, saves.as_ref(), cache);
                contents.insert(restored, target);
            }
        }

        let missing = self.missing_ids(&errors(), &found, &contents);
        let arranged = chapters::arrange(&mut contents, target, &missing);
        let leftovers = saves.iter().filter(|_| target.ids.is_empty()).flat_map(Saves::leftovers);
        for problem in arranged.into_iter().chain(read::label_warning(&contents.levels)).chain(leftovers) {
            recording.report(problem);
        }
        contents.add_shared_pictures(target, recording);
        contents.has_errors = !errors().is_empty();
        Ok(Gathered { found, contents, earlier, messages: std::mem::take(&mut lock(&heard)) })
    }

    fn batch(&self, found: Found, earlier: Option<&Manifest>) -> Batch {
        let (naming, mut batch) = (&self.target.naming, Batch::new(found));
        if naming.files().next().is_some() {
            batch = batch.revised(|levels, found| naming.apply(levels, found, earlier, self.departures));
        }
        batch.only(&self.target.ids)
    }

    fn regressions(
        &self,
        earlier: &Manifest,
        contents: &Contents,
        found: &Found,
        errors: &[Diagnostic],
    ) -> Result<Vec<Diagnostic>> {
        let (target, mut problems) = (self.target, Vec::new());
        if target.ids.is_empty() {
            let with_errors = errors.iter().filter_map(Diagnostic::file).collect();
            problems = regressions::lost(earlier, &contents.levels, found, &with_errors);
        } else {
            regressions::check_none_dropped(earlier, &contents.levels)
                .map_err(|error| error.in_file(&target.output))?;
        }
        // A lock knows better than the last pack which levels have shipped.
        if target.naming.lock.is_none() {
            problems.extend(regressions::changed(earlier, &contents.levels));
            problems.extend(regressions::renamed(earlier, &contents.levels));
        }
        Ok(problems)
    }

    /// The ids of the files and levels that the catalogue may name though they are not among the contents.
    fn missing_ids(&self, errors: &[Diagnostic], found: &Found, contents: &Contents) -> Vec<String> {
        let is_about_lock = |error: &Diagnostic| error.file() == self.target.naming.lock_path.as_deref();
        let mut ids = broken_files(errors.iter(), found);
        // A locked level that has an error may have any id, and the empty one stands for all.
        let may_be_any = self.target.naming.lock.is_some() && (!ids.is_empty() || errors.iter().any(is_about_lock));
        if may_be_any || !self.target.ids.is_empty() || contents.levels.is_empty() {
            ids.push(String::new());
        }
        ids
    }
}
