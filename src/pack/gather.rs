//! Collects all that a plan is made from: the levels in the catalogue's order, and the earlier pack.

use std::collections::HashMap;

use super::earlier::EarlierPack;
use super::folder::Folder;
use super::ids::{self, Comparison};
use super::level::PackLevel;
use super::locks::Locks;
use super::options::PackOptions;
use super::read::{self, Contents};
use super::state::cache::Cache;
use super::target::Target;
use super::{chapters, last_good, memory};
use crate::base::{Diagnostic, Observer, Result, plural};
use crate::engine::Helper;
use crate::engine::manifest::{self, Manifest};
use crate::project::Extent;
use crate::project::files::source::Found;
use crate::project::levels::saves::Saves;
use crate::project::levels::{Batch, naming};
use crate::project::lockfile::Lockfile;

pub struct Gatherer<'a> {
    pub target: &'a Target,
    pub folder: &'a Folder,
    pub cache: &'a Cache,
    pub options: &'a PackOptions,
    /// As the earlier targets of this run have left them.
    pub locks: &'a Locks<'a>,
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
}

impl Gatherer<'_> {
    pub fn run(&self, found: Found, observer: &dyn Observer) -> Result<Gathered> {
        let Self { target, cache, .. } = *self;
        let mut saves = target
            .saves
            .as_deref()
            .map(|path| Saves::from_file(path, &target.project.search.declarations))
            .transpose()?;
        let earlier = EarlierPack::read(self.folder, target.engine)?;
        let mut batch = Batch::read(found, observer);
        let (lock, mut notes) = self.name(&mut batch, earlier.manifest.as_ref(), saves.as_mut())?;
        let mut contents = read::read(&mut batch, target, saves.as_ref(), cache, observer)?;
        if let Some(manifest) = earlier.manifest.as_ref().filter(|_| self.options.keep_going && batch.error_count() > 0)
        {
            last_good::restore(&mut contents.levels, manifest, self.folder, &batch, target, saves.as_ref(), cache);
        }
        batch.report(observer);
        // A warning about the earlier pack is said once, in the run that replaces it, and so is not kept.
        let lost = earlier.manifest.iter().flat_map(|manifest| lost_notes(&contents, manifest));
        earlier.damage.iter().cloned().chain(lost).for_each(|warning| observer.report(warning));

        // The catalogue may name levels that are missing through no fault of its own. The empty id stands for all.
        let mut missing = missing_ids(&batch, &lock);
        missing.extend((target.is_partial() || contents.levels.is_empty()).then(String::new));
        batch.add_problems(chapters::arrange(&mut contents, target, &missing));
        contents.outline = self.with_head(std::mem::take(&mut contents.outline), &earlier);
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
        Ok(Gathered { found: batch.found, contents, earlier, lock, messages: batch.messages, notes })
    }

    /// Fills in what the manifest says of the pack as a whole.
    fn with_head(&self, outline: Manifest, earlier: &EarlierPack) -> Manifest {
        let target = self.target;
        let namespace = match (&target.namespace, &earlier.manifest) {
            (Some(namespace), _) | (None, Some(Manifest { namespace, .. })) => namespace,
            (None, None) => &earlier.folder_name,
        };
        let mut outline = Manifest {
            version: manifest::VERSION,
            engine: target.engine.name().to_owned(),
            namespace: namespace.clone(),
            blank_color: target.style().theme.empty.to_string(),
            helper: if target.helper_folder.is_some() { Helper::None } else { target.helper },
            is_lean: target.is_lean,
            ..outline
        };
        outline.is_listed = target.host.unreal.as_ref().is_some_and(|project| project.enables(&outline));
        outline
    }

    /// Gives the levels their ids, their tables and their saves, and keeps only the chosen ones.
    fn name(
        &self,
        batch: &mut Batch,
        earlier: Option<&Manifest>,
        saves: Option<&mut Saves>,
    ) -> Result<(Lockfile, Vec<String>)> {
        let Self { target, is_shipping, .. } = *self;
        let (project, is_elsewhere) = (&target.project, target.extent == Extent::Elsewhere);
        let mut memory = match self.locks.get(project.lock_path.as_deref()) {
            _ if is_elsewhere => memory::recall(None, earlier, &[], &[]),
            Some(shared) => shared.clone(),
            None => {
                let stored = project.read_other_locks();
                let others: Vec<_> = self.locks.all().chain(&stored).collect();
                memory::recall(project.lock.as_ref(), earlier, &others, &batch.levels)
            }
        };
        let forgotten = memory::forget(&mut memory, self.options.new_ids, project, &batch.levels);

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

        let has_all_chosen = batch.error_count() == 0 || self.options.keep_going;
        let whole = if is_elsewhere { project.lock.as_ref() } else { target.is_partial().then_some(&memory) };
        if let (Some(earlier), Some(whole), true) = (earlier, whole, has_all_chosen && !is_shipping) {
            ids::check_none_dropped(earlier, whole, batch).map_err(|error| error.in_file(&target.output))?;
        }
        if let (Some(earlier), Extent::Unstated, false) = (earlier, &target.extent, is_shipping || self.options.new_ids)
        {
            ids::check_not_narrowed(earlier, project, batch).map_err(|error| error.in_file(&target.output))?;
        }
        let first = earlier.and_then(|earlier| earlier.puzzles.first());
        if let Some(first) = first.filter(|_| project.inputs.is_empty() && target.extent == Extent::Unstated) {
            return Err(ids::would_drop(first).in_file(&target.output));
        }
        let comparison = Comparison { memory: &memory, levels, target, earlier, is_shipping };
        let lock = comparison.next_lock(batch);
        let mut notes = comparison.notes(&lock);
        let lost = forgotten.iter().filter(|level| !lock.has(&level.id, &level.fingerprint)).count();
        notes.extend((lost > 0).then(|| format!("dropped the old ids of {}", plural(lost, "level"))));
        Ok((lock, notes))
    }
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
        Some(
            Diagnostic::warning(format!("this level has lost {lost} since the last pack"))
                .with_hint(hint)
                .in_file(&place.file),
        )
    };
    contents.levels.iter().filter_map(warning).collect()
}

/// The ids of the files that have errors, and of the levels that have moved into those.
fn missing_ids(batch: &Batch, lock: &Lockfile) -> Vec<String> {
    let files = batch.faults.file_ids(&batch.found);
    let moved = lock.levels.iter().filter(|it| it.name != it.id && it.was_in(&files));
    moved.map(|level| level.id.clone()).chain(files.clone()).collect()
}
