//! Collects all that a plan is made from: the levels in the catalogue's order, and the earlier pack.

use super::earlier::EarlierPack;
use super::folder::Folder;
use super::last_good;
use super::read::{self, Contents};
use super::state::cache::Cache;
use super::target::Target;
use super::{chapters, regressions};
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::manifest::Manifest;
use crate::project::files::source::Found;
use crate::project::levels::saves::Saves;
use crate::project::levels::{Batch, naming};

pub struct Gatherer<'a> {
    pub target: &'a Target,
    pub folder: &'a Folder,
    pub cache: &'a Cache,
    pub keep_going: bool,
    /// Whether the lock is about to be written, so that its levels may have changed or gone.
    pub is_locking: bool,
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
        let saves = target.saves.as_deref().map(Saves::from_file).transpose()?;
        let earlier = EarlierPack::read(self.folder, target.engine)?;
        let mut batch = self.batch(found, earlier.manifest.as_ref(), observer);
        let mut contents = read::read(&mut batch, target, saves.as_ref(), cache, observer)?;
        // A warning about the earlier pack is said once, in the run that replaces it, and so is not kept.
        let mut once = earlier.damage.clone();
        if let Some(manifest) = &earlier.manifest {
            if target.ids.is_empty() {
                once.extend(regressions::lost(manifest, &contents.levels, &mut batch));
            } else {
                regressions::check_none_dropped(manifest, &contents.levels).map_err(|it| it.in_file(&target.output))?;
            }
            // A lock knows better than the last pack which levels have shipped.
            if target.project.lock.is_none() {
                once.extend(regressions::changed(manifest, &contents.levels));
                once.extend(regressions::renamed(manifest, &contents.levels));
            }
            if self.keep_going && batch.error_count() > 0 {
                last_good::restore(&mut contents.levels, manifest, &batch, target, saves.as_ref(), cache);
            }
        }
        batch.report(observer);
        once.into_iter().for_each(|warning| observer.report(warning));

        // The catalogue may name levels that are missing through no fault of its own. The empty id stands for all.
        let mut missing = batch.faults.file_ids(&batch.found);
        if target.project.lock.is_some() && !missing.is_empty() || !target.ids.is_empty() || contents.levels.is_empty()
        {
            missing.push(String::new());
        }
        batch.add_problems(chapters::arrange(&mut contents, target, &missing));
        batch.add_problems(read::label_warning(&contents.levels));
        batch.add_problems(saves.iter().filter(|_| target.ids.is_empty()).flat_map(Saves::leftovers));
        batch.add_problems(contents.list_pictures(target));
        batch.report(observer);
        contents.has_errors = batch.error_count() > 0;
        Ok(Gathered { found: batch.found, contents, earlier, messages: batch.messages })
    }

    fn batch(&self, found: Found, earlier: Option<&Manifest>, observer: &dyn Observer) -> Batch {
        let (project, mut batch) = (&self.target.project, Batch::read(found, observer));
        if let (Some(lock), Some(path)) = (&project.lock, &project.lock_path) {
            let (standings, gone) = naming::give_ids(batch.levels.iter_mut().collect(), lock, earlier);
            if !self.is_locking {
                let message = "the lock has merge conflicts, so both sides count; run `thumbgen lock` to mend it";
                batch.add_problems(lock.has_conflicts.then(|| Diagnostic::warning(message).in_file(path)));
                naming::refuse_departures(&mut batch, &standings, gone, path);
            }
        }
        let mut broken = batch.faults.file_ids(&batch.found);
        broken.extend((project.lock.is_some() && !broken.is_empty()).then(String::new));
        let problems = naming::apply_tables(batch.levels.iter_mut().collect(), &project.catalog, &broken);
        batch.add_problems(project.catalog.likely_slips().into_iter().chain(problems));
        batch.choose(&self.target.ids);
        batch
    }
}
