//! Makes the files of a plan, and puts those that differ from the folder's on its stage, where no engine looks.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use rayon::prelude::*;

use super::change::{Action, Change};
use super::folder::Folder;
use super::layout::Texture;
use super::plan::Plan;
use super::read::Contents;
use super::receipt::Outputs;
use super::removals;
use super::shared_ids::{self, AssetId};
use super::state::cache::{self, Cache, CacheEntry};
use super::state::hash_text;
use super::state::journal::{Claim, content_hash};
use super::target::Target;
use crate::base::{Diagnostic, Event, Observer, Result, conflict, id};
use crate::engine::manifest::Manifest;
use crate::engine::{Content, File};
use crate::project::files::{disk, guard};
use crate::render::encode::{self, Provenance};

/// A pack that waits to be committed.
pub struct Staged {
    pub manifest: Manifest,
    /// The manifest is last.
    pub files: Vec<StagedFile>,
    pub removals: Vec<String>,
    /// The removals that are worth a copy.
    pub edited_removals: Vec<String>,
    /// The old path of each file that is renamed, by its new one.
    pub renames: BTreeMap<String, String>,
    /// What was thumbgen's before this run.
    pub earlier_claims: BTreeSet<Claim>,
    /// What stays thumbgen's though the manifest no longer has it.
    pub kept_claims: Vec<Claim>,
    pub cache: Vec<CacheEntry>,
}

/// A file of the new pack.
pub struct StagedFile {
    pub claim: Claim,
    /// Of its bytes, even if it is a sidecar.
    hash: u128,
    asset: Option<AssetId>,
    /// What is to happen and its number on the stage, unless the folder has it already.
    pub write: Option<(Action, usize)>,
    pub old: OldFile,
}

/// What becomes of the file that is in a new one's place.
pub enum OldFile {
    /// Nothing is lost with it, or there is none.
    Replaced,
    /// It is worth a copy, for this reason.
    Copied(&'static str),
    /// The pack has never had it, so it stops the run.
    Foreign,
}

pub struct Stage<'a> {
    pub contents: &'a Contents,
    pub target: &'a Target,
    pub folder: &'a Folder,
    pub cache: &'a Cache,
    pub observer: &'a dyn Observer,
}

impl Stage<'_> {
    /// `findings` are what the cache is to keep of the levels. The error is all that stands in the way.
    pub fn run(&self, mut plan: Plan, findings: Vec<CacheEntry>) -> Result<Staged, Vec<Diagnostic>> {
        self.observer.event(Event::Expected(plan.textures.len()));
        let mut files = all_or_errors(plan.textures.par_iter().map(|texture| self.texture(texture, &plan)).collect())?;
        let mut cache = findings;
        for (index, file) in files.iter().enumerate() {
            plan.manifest.textures[index].hash = hash_text(file.hash);
            cache.push(cache::file_entry(plan.textures[index].digest, self.target.png, file.hash));
        }

        files.extend(self.texts(&plan)?);
        all_or_errors(files.iter().map(|file| self.refuse_foreign(file)).collect())?;

        let (mut removals, mut edited_removals, mut kept_claims) = (Vec::new(), Vec::new(), Vec::new());
        if self.contents.has_errors {
            // The files of a broken puzzle keep their ids until it is mended or gone.
            kept_claims.extend(plan.stale_claims().into_iter().cloned());
        } else {
            (removals, edited_removals) = removals::find(&plan, self.target.engine, self.folder, self.observer);
        }
        self.stage_case_twins(&mut files, &removals).map_err(|error| vec![error])?;
        let Plan { manifest, renames, claims: earlier_claims, .. } = plan;
        Ok(Staged { manifest, files, removals, edited_removals, renames, earlier_claims, kept_claims, cache })
    }

    /// What the folder has for a file of the new pack.
    fn read(&self, path: &str, plan: &Plan) -> Result<Option<Vec<u8>>> {
        self.folder.read(plan.renames.get(path).map_or(path, String::as_str))
    }

    fn texture(&self, texture: &Texture, plan: &Plan) -> Result<StagedFile> {
        let path = texture.record.file.clone();
        let old = self.read(&path, plan)?;
        let file = match (self.cache.file_hash(texture.digest, self.target.png), old.as_deref()) {
            (Some(hash), Some(old)) if hash == content_hash(&path, old) => self.file(path, Some(old), old)?,
            (_, old) => {
                let png = encode::png(&texture.draw(self.contents, self.target)?, self.target.png);
                let file = self.file(path, old, &png)?;
                StagedFile { old: OldFile::of(&file, old, &png, plan), ..file }
            }
        };
        self.observer.event(Event::Advanced);
        Ok(file)
    }

    /// The engine's files, and then the manifests.
    fn texts(&self, plan: &Plan) -> Result<Vec<StagedFile>, Vec<Diagnostic>> {
        let engine_files = || (self.target.engine.spec().files)(&plan.manifest);
        let mut texts = engine_files();
        let engine_count = texts.len();
        for (path, part) in plan.manifest.files() {
            texts.push(File::generated(path, move || part.to_json()));
        }
        let mut files = all_or_errors(texts.into_par_iter().map(|file| self.text(file, plan, None)).collect())?;

        // A manifest has users' words in it, and no id.
        let assets: Vec<_> = files[..engine_count].iter().filter_map(|file| file.asset.as_ref()).collect();
        let new_ids = shared_ids::replacements(&assets, &plan.manifest, self.target.engine);
        if !new_ids.is_empty() {
            for (staged, file) in files.iter_mut().zip(engine_files()) {
                if let Some(new_id) = new_ids.get(&file.path) {
                    *staged = self.text(file, plan, Some(new_id)).map_err(|error| vec![error])?;
                }
            }
        }
        Ok(files)
    }

    fn text(&self, File { path, content }: File, plan: &Plan, new_id: Option<&str>) -> Result<StagedFile> {
        let (spec, found) = (self.target.engine.spec(), self.read(&path, plan)?);
        let (found, old) = (found.as_deref(), found.as_deref().map(String::from_utf8_lossy));
        let is_settled = old.as_deref().is_some_and(|old| conflict::sides(old).is_none());
        let mut reason_to_copy = None;
        let mut text = match &content {
            Content::Generated(make) => make(old.as_deref().filter(|_| plan.keeps_ids)),
            Content::Sidecar(merge) => {
                let old = old.as_deref().map(|old| spec.without_conflicts(old));
                if old.is_some() && !is_settled {
                    reason_to_copy = Some("it had merge conflicts; where both sides changed a setting, ours counts");
                }
                merge(old.as_deref()).map_err(|error| error.in_file(&self.folder.path(&path)))?
            }
        };
        if let (Some(id), Some(new_id)) = ((spec.id_in)(&text), new_id) {
            text = text.replacen(id, new_id, 1);
            reason_to_copy = found.and(Some("it had the id of another file"));
        }

        let mut file = self.file(path.clone(), found, text.as_bytes())?;
        match content {
            // A sidecar is merged, which loses nothing of whoever wrote it.
            Content::Sidecar(_) => file.claim.hash = None,
            Content::Generated(_) => file.old = OldFile::of(&file, found, text.as_bytes(), plan),
        }
        file.old = reason_to_copy.map_or(file.old, OldFile::Copied);
        file.asset = (spec.id_in)(&text).map(|id| AssetId { path, id: id.to_owned(), is_settled });
        Ok(file)
    }

    /// Stages `bytes` unless they are those of the `old` file.
    fn file(&self, path: String, old: Option<&[u8]>, bytes: &[u8]) -> Result<StagedFile> {
        let hash = content_hash(&path, bytes);
        let write = match old {
            Some(old) if content_hash(&path, old) == hash => None,
            Some(_) => {
                disk::check_writable(&self.folder.path(&path))?;
                Some((Action::Update, self.folder.stage(&path, bytes)?))
            }
            None => Some((Action::Create, self.folder.stage(&path, bytes)?)),
        };
        Ok(StagedFile { claim: Claim { path, hash: Some(hash) }, hash, asset: None, write, old: OldFile::Replaced })
    }

    fn refuse_foreign(&self, file: &StagedFile) -> Result<()> {
        let OldFile::Foreign = file.old else { return Ok(()) };
        let error = Diagnostic::error("thumbgen did not write this file, so it does not overwrite it");
        Err(error.in_file(&self.folder.path(&file.claim.path)).with_hint("move it away, or pack to another folder"))
    }

    /// Where case does not tell files apart, removing `Cat.png` takes the unchanged `cat.png` along.
    fn stage_case_twins(&self, files: &mut [StagedFile], removals: &[String]) -> Result<()> {
        let removed: HashSet<_> = removals.iter().map(|path| id::folded(path)).collect();
        for StagedFile { claim, write, .. } in files {
            if write.is_none() && removed.contains(&id::folded(&claim.path)) {
                let bytes = self.folder.read(&claim.path)?.unwrap_or_default();
                *write = Some((Action::Update, self.folder.stage(&claim.path, &bytes)?));
            }
        }
        Ok(())
    }
}

impl OldFile {
    fn of(file: &StagedFile, old: Option<&[u8]>, new: &[u8], plan: &Plan) -> Self {
        let Some(old) = old.filter(|_| file.write.is_some()) else { return Self::Replaced };
        let path = &file.claim.path;
        if plan.is_unedited(path, old) || guard::shows_no_loss(old, new) {
            Self::Replaced
        } else if plan.claims_on(path).next().is_some() || encode::provenance(old) == Provenance::Marked {
            Self::Copied("it is not as thumbgen wrote it")
        } else {
            Self::Foreign
        }
    }
}

impl Staged {
    pub fn outputs(&self) -> Outputs {
        Outputs::of(self.files.iter().map(|file| (&file.claim, file.hash)))
    }

    /// In the order of their paths.
    pub fn changes(&self, folder: &Folder) -> Vec<Change> {
        let mut changes: Vec<_> = self.removals.iter().map(|path| (path, Action::Remove)).collect();
        for file in &self.files {
            if let Some(old) = self.renames.get(&file.claim.path) {
                changes.extend([(old, Action::Remove), (&file.claim.path, Action::Create)]);
            } else if let Some((action, _)) = file.write {
                changes.push((&file.claim.path, action));
            }
        }
        changes.sort_by(|(a, _), (b, _)| id::natural_order(a, b));
        changes.into_iter().map(|(path, action)| Change { action, path: folder.path(path) }).collect()
    }
}

/// The values, unless there are errors. A full disk fails every file alike, so a few of each cause are enough.
fn all_or_errors<T>(results: Vec<Result<T>>) -> Result<Vec<T>, Vec<Diagnostic>> {
    const MOST_OF_A_CAUSE: usize = 20;
    let (mut values, mut errors) = (Vec::with_capacity(results.len()), Vec::new());
    let mut places_by_cause = HashMap::<String, HashSet<_>>::new();
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => {
                let places = places_by_cause.entry(error.message().to_owned()).or_default();
                if places.len() < MOST_OF_A_CAUSE && places.insert(error.place()) {
                    errors.push(error);
                }
            }
        }
    }
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}
