//! Collects all that a plan is made from: the levels in the catalogue's order, and the earlier pack.

use std::collections::HashMap;

use super::earlier::EarlierPack;
use super::folder::Folder;
use super::ids::{self, Comparison};
use super::level::PackLevel;
use super::locks::{self, Locks};
use super::options::PackOptions;
use super::read::{self, Contents};
use super::state::cache::{Cache, CacheEntry};
use super::target::Target;
use super::{chapters, last_good};
use crate::base::{Diagnostic, Observer, Result, plural};
use crate::engine::Helper;
use crate::engine::manifest::{self, Manifest};
use crate::project::Extent;
use crate::project::files::source::Found;
use crate::project::levels::saves::Saves;
use crate::project::levels::{Batch, naming};
use crate::project::lockfile::Lockfile;

/// What the targets of one run of `pack` or `lock` share.
pub struct Run<'a> {
    pub options: &'a PackOptions,
    pub observer: &'a dyn Observer,
    pub cache: Cache,
    /// As the earlier targets have left them.
    pub locks: Locks<'a>,
    /// Whether the levels are about to be marked as shipped, so that shipped ones may have changed or gone.
    pub is_shipping: bool,
}

pub struct Gathered {
    pub found: Found,
    pub contents: Contents,
    pub earlier: EarlierPack,
    /// As it is to be written.
    pub lock: Lockfile,
    /// What there is to say about the inputs alone, and so again for as long as they stay the same.
    pub messages: Vec<Diagnostic>,
    /// What has changed since the earlier pack.
    pub notes: Vec<String>,
    /// What the cache is to keep of the levels.
    pub findings: Vec<CacheEntry>,
}

impl<'a> Run<'a> {
    pub fn new(options: &'a PackOptions, observer: &'a dyn Observer) -> Self {
        Self { options, observer, cache: Cache::default(), locks: Locks::default(), is_shipping: false }
    }

    pub fn gather(&mut self, target: &Target, folder: &Folder, found: Found) -> Result<Gathered> {
        self.cache.read(folder);
        let (observer, declarations) = (self.observer, &target.project.search.declarations);
        let mut saves = target.saves.as_deref().map(|path| Saves::from_file(path, declarations)).transpose()?;
        let earlier = EarlierPack::read(folder, target.engine)?;
        let mut batch = Batch::read(found, observer);
        let (lock, mut notes) = self.name(&mut batch, target, earlier.manifest.as_ref(), saves.as_mut())?;
        let mut contents = read::read(&mut batch, target, saves.as_ref(), &self.cache, observer)?;
        let goes_past_errors = self.options.keep_going && batch.error_count() > 0;
        if let Some(earlier) = earlier.manifest.as_ref().filter(|_| goes_past_errors) {
            last_good::restore(&mut contents.levels, earlier, folder, &batch, target, saves.as_ref(), &self.cache);
        }
        batch.report(observer);
        // A warning about the earlier pack is said once, in the run that replaces it, and so is not kept.
        let lost = earlier.manifest.iter().flat_map(|manifest| lost_notes(&contents, manifest));
        earlier.damage.iter().cloned().chain(lost).for_each(|warning| observer.report(warning));

        // The catalogue may name levels that are missing through no fault of its own. The empty id stands for all.
        let mut missing = missing_ids(&batch, &lock);
        missing.extend((target.is_partial() || contents.levels.is_empty()).then(String::new));
        batch.add_problems(chapters::arrange(&mut contents, target, &missing));
        fill_in_head(&mut contents.outline, target, &earlier);
        batch.add_problems(target.host.unreal.as_ref().and_then(|project| project.check(&contents.outline)));
        if earlier.manifest.is_none() && !self.is_shipping {
            let packs = &target.project.search.packs;
            target.host.left_behind(&contents.outline, packs).into_iter().for_each(|warning| observer.report(warning));
        }
        batch.add_problems(read::label_warning(&contents.levels));
        batch.add_problems(saves.iter().flat_map(|saves| saves.leftovers(!target.is_partial())));
        batch.add_problems(contents.list_pictures(target));
        batch.report(observer);
        notes.extend(chapters::new_fields(&contents.outline, earlier.manifest.as_ref()));
        contents.has_errors = batch.error_count() > 0;
        let findings = self.cache.take_used();
        Ok(Gathered { found: batch.found, contents, earlier, lock, messages: batch.messages, notes, findings })
    }

    /// Gives the levels their ids, their tables and their saves, and keeps only the chosen ones.
    fn name(
        &self,
        batch: &mut Batch,
        target: &Target,
        earlier: Option<&Manifest>,
        saves: Option<&mut Saves>,
    ) -> Result<(Lockfile, Vec<String>)> {
        let (project, is_shipping) = (&target.project, self.is_shipping);
        let mut memory = self.locks.recall(target, earlier, &batch.levels);
        let forgotten = locks::forget(&mut memory, self.options.new_ids, project, &batch.levels);

        let broken = batch.faults.file_ids(&batch.found);
        let levels = naming::give_ids(batch.levels.iter_mut().collect(), &memory, &broken);
        earlier.inspect(|earlier| ids::refuse_emptied_files(earlier, batch));
        let missing = missing_ids(batch, &memory);
        let problems = naming::apply_tables(batch.levels.iter_mut().collect(), &project.catalog, &missing);
        naming::give_titles(&mut batch.levels, &project.catalog);
        batch.add_problems(project.catalog.likely_slips().into_iter().chain(problems));
        saves.map(|saves| saves.match_with(&batch.levels, &target.ids)).transpose()?;
        if let Extent::Files(files) = &target.extent {
            batch.choose_files(files);
        }
        batch.choose(&target.ids);

        let comparison = Comparison { memory: &memory, levels, target, earlier, is_shipping };
        let refusal = comparison.refuse_choice(batch, self.options);
        if let Some(error) = refusal.or_else(|| comparison.refuse_other_ids(self.options)) {
            return Err(error.in_file(&target.output));
        }
        let lock = comparison.next_lock(batch);
        let mut notes = comparison.notes(&lock);
        let lost = forgotten.iter().filter(|level| !lock.has(&level.id, &level.fingerprint)).count();
        notes.extend((lost > 0).then(|| format!("dropped the old ids of {}", plural(lost, "level"))));
        Ok((lock, notes))
    }
}

/// Fills in what the manifest says of the pack as a whole.
fn fill_in_head(outline: &mut Manifest, target: &Target, earlier: &EarlierPack) {
    let earlier_namespace = earlier.manifest.as_ref().map_or(&earlier.folder_name, |manifest| &manifest.namespace);
    outline.version = manifest::VERSION;
    outline.engine = target.engine.name().to_owned();
    outline.namespace = target.namespace.as_ref().unwrap_or(earlier_namespace).clone();
    outline.blank_color = target.style().theme.empty.to_string();
    outline.helper = if target.helper_folder.is_some() { Helper::None } else { target.helper };
    outline.is_lean = target.is_lean;
    outline.is_listed = target.host.unreal.as_ref().is_some_and(|project| project.enables(outline));
}

/// A warning for each picture that had a start or a place in a mural in the earlier pack, and has none now.
fn lost_notes(contents: &Contents, earlier: &Manifest) -> Vec<Diagnostic> {
    let noted = earlier.puzzles.iter().filter(|old| !old.mural.is_empty() || !old.start.is_empty());
    let noted: HashMap<_, _> = noted.map(|old| (&old.id, old)).collect();
    let warning = |PackLevel { record: new, place, .. }: &PackLevel| {
        let old = noted.get(&new.id).filter(|_| place.position.is_none())?;
        let lost = if !old.mural.is_empty() && new.mural.is_empty() {
            "its place in a mural"
        } else if !old.start.is_empty() && new.start.is_empty() && old.solution == new.solution {
            "its start"
        } else {
            return None;
        };
        let hint = "restore its thumbgen.notes from version control, or run `thumbgen import` again";
        let warning = Diagnostic::warning(format!("this level has lost {lost} since the last pack"));
        Some(warning.with_hint(hint).in_file(&place.file))
    };
    contents.levels.iter().filter_map(warning).collect()
}

/// The ids of the files that have errors, and of the levels that have moved into those.
fn missing_ids(batch: &Batch, lock: &Lockfile) -> Vec<String> {
    let files = batch.faults.file_ids(&batch.found);
    let moved = lock.levels.iter().filter(|it| it.name != it.id && it.was_in(&files));
    moved.map(|level| level.id.clone()).chain(files.clone()).collect()
}
