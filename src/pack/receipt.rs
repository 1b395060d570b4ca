//! Tells that a run would change nothing, without parsing a puzzle.
//!
//! Engines call `pack` on every build, and nearly always nothing has changed. A good run leaves a receipt with one
//! hash of all that went in and one of all that came out. Both are of content, since times of files say little after
//! a checkout.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Mutex;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::folder::Folder;
use super::own_files;
use super::read::Contents;
use super::state::journal::{self, Claim, content_hash};
use super::state::{Validity, hash_of, load, store};
use super::target::Target;
use crate::base::{Details, Diagnostic, Observer, Result, lock};
use crate::engine::manifest::{self, Manifest};
use crate::engine::{Content, Engine, File};
use crate::format::Declaration;
use crate::project::files::disk;
use crate::project::files::paths::extension;
use crate::project::files::source::{Found, InputFile, LooseReveal, Origin, RevealFile};
use crate::project::lockfile::Lockfile;

const FILE_NAME: &str = "receipt";

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    inputs: u128,
    /// Of the lock as the run left it.
    lock: Option<u128>,
    outputs: Outputs,
    gallery: Option<u128>,
    /// Of the names in the folder, since a file that a merge has added may be one to remove.
    listing: u128,
    pub puzzles: usize,
    /// The sources that held no level, by index.
    barren: Vec<usize>,
    /// The warnings about the puzzles, each with the index of its file in [`files`].
    warnings: Vec<(Option<usize>, Box<Details>)>,
}

/// Hashes of a pack's files, in the order of its journal.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Outputs {
    own: u128,
    sidecars: u128,
}

impl Outputs {
    /// From each file's claim and the hash of its bytes.
    pub fn of<'a>(files: impl IntoIterator<Item = (&'a Claim, u128)>) -> Self {
        let (own, sidecars): (Vec<_>, Vec<_>) = files.into_iter().partition(|(claim, _)| claim.hash.is_some());
        Self { own: hash_of(own), sidecars: hash_of(sidecars) }
    }
}

/// A hash of all that decides a pack, apart from its lock and its own folder. `None` if an input cannot be read twice.
pub fn inputs_hash(target: &Target, found: &Found) -> Option<u128> {
    let sources: Vec<_> = found.sources.par_iter().map(source_hash).collect::<Option<_>>()?;
    // The name of a loose reveal decides which level takes it.
    let loose_hash = |it: &LooseReveal| Some(hash_of((reveal_hash(&it.file)?, &it.key.1)));
    let reveals: Vec<_> = found.reveals.par_iter().map(loose_hash).collect::<Option<_>>()?;
    let saves = target.saves.as_deref().map(file_hash).transpose().ok()?;
    Some(hash_of((sources, reveals, saves, &target.description, format!("{:?}", target.extent))))
}

fn lock_hash(lock: &Lockfile) -> u128 {
    hash_of((lock.to_text(), lock.has_conflicts))
}

fn source_hash(source: &InputFile) -> Option<u128> {
    let InputFile { path, id, origin, declared, .. } = source;
    if *origin == Origin::Named && !path.is_file() {
        return None;
    }
    let content = xxh3_128(&source.bytes().ok()?);
    let reveals: Vec<_> = source.reveals().map(reveal_hash).collect::<Option<_>>()?;
    // A declared id or label may have the name of the folder in it.
    let folder = path.parent().filter(|_| declared.id.is_some() || declared.difficulty.is_some());
    let noted = source.noted.as_ref().map(|it| (format!("{:?}", it.note), it.line.reveal.is_some()));
    Some(hash_of((content, noted, reveals, id, folder, extension(path), source.is_walked(), describe(declared))))
}

fn reveal_hash(RevealFile { path, declared }: &RevealFile) -> Option<u128> {
    Some(hash_of((file_hash(path).ok()?, describe(declared))))
}

fn describe(declared: &Declaration) -> String {
    if declared == Declaration::none() { String::new() } else { format!("{declared:?}") }
}

fn file_hash(path: &Path) -> Result<u128> {
    Ok(xxh3_128(&disk::read(path)?))
}

impl Receipt {
    pub fn new(
        inputs: u128,
        lock: Option<&Lockfile>,
        outputs: Outputs,
        gallery: Option<&str>,
        contents: &Contents,
    ) -> Self {
        let gallery = gallery.map(|page| xxh3_128(page.as_bytes()));
        let (puzzles, barren) = (contents.levels.len(), contents.barren.clone());
        Self { inputs, lock: lock.map(lock_hash), outputs, gallery, listing: 0, puzzles, barren, warnings: Vec::new() }
    }

    /// `None` if one of the warnings could not be given again.
    pub fn with_warnings(mut self, warnings: &[Diagnostic], target: &Target, found: &Found) -> Option<Self> {
        let indexes: HashMap<_, _> = files(target, found).zip(0..).collect();
        // Each run's search finds its own problems anew.
        for warning in warnings.iter().filter(|warning| !found.problems.contains(warning)) {
            let file = match warning.file() {
                Some(file) => Some(*indexes.get(file)?),
                None => None,
            };
            self.warnings.push((file, warning.0.clone()));
        }
        Some(self)
    }

    /// The folder's receipt, if it is for these inputs and every file is still as that run left it.
    pub fn valid_for(inputs: u128, lock: Option<&Lockfile>, target: &Target, folder: &Folder) -> Option<Self> {
        let receipt: Self = serde_json::from_slice(&load(folder, FILE_NAME, Validity::SameBuild)).ok()?;
        if receipt.inputs != inputs || receipt.lock != lock.map(lock_hash) {
            return None;
        }
        let gallery = target.gallery.as_deref().map(file_hash).transpose().ok()?;
        let claims = journal::read(folder);
        let hash_now = |claim: &Claim| Some(content_hash(&claim.path, &folder.read(&claim.path).ok()??));
        let hashes: Vec<_> = claims.par_iter().map(hash_now).collect::<Option<_>>()?;
        let found = Outputs::of(claims.iter().zip(hashes));
        let is_valid = receipt.gallery == gallery
            && receipt.listing == listing_hash(folder, target.engine)
            && receipt.outputs.own == found.own
            && (receipt.outputs.sidecars == found.sidecars || sidecars_agree(target, folder));
        is_valid.then_some(receipt)
    }

    /// Says what the run that left it said.
    pub fn report_again(&self, target: &Target, found: &Found, observer: &dyn Observer) {
        found.report_passed_over(&self.barren, observer);
        found.problems.iter().for_each(|problem| observer.report(problem.clone()));
        let files: Vec<_> = files(target, found).collect();
        for (file, details) in &self.warnings {
            let mut warning = Diagnostic(details.clone());
            if let Some(file) = file.and_then(|index| files.get(index)) {
                warning = warning.in_file(file);
            }
            observer.report(warning);
        }
    }
}

/// With no receipt, the one that is there is made void.
pub fn write(folder: &Folder, engine: Engine, mut receipt: Option<Receipt>) -> Result<()> {
    if let Some(receipt) = &mut receipt {
        receipt.listing = listing_hash(folder, engine);
    }
    store(folder, FILE_NAME, &serde_json::to_vec(&receipt).expect("a receipt is JSON"))
}

fn listing_hash(folder: &Folder, engine: Engine) -> u128 {
    own_files::list(folder, engine).iter().fold(0, |all, path| all ^ xxh3_128(path.as_bytes()))
}

/// Whether the sidecars still have thumbgen's keys, and each an id of its own.
/// An editor expands them on import, which calls for no write at all.
fn sidecars_agree(target: &Target, folder: &Folder) -> bool {
    let read = |file: &str| Manifest::parse(&folder.read(file).ok()??).ok();
    let Some(mut manifest) = read(manifest::FILE_NAME) else { return false };
    let Some(chapters) = manifest.chapter_files().map(read).collect::<Option<Vec<_>>>() else { return false };
    manifest.absorb(chapters);
    let (spec, ids) = (target.engine.spec(), Mutex::new(HashSet::new()));
    let agrees = |file: File| {
        let Content::Sidecar(merge) = file.content else { return true };
        let Ok(Some(bytes)) = folder.read(&file.path) else { return false };
        let Ok(text) = String::from_utf8(bytes) else { return false };
        let has_own_id = (spec.id_in)(&text).is_none_or(|id| lock(&ids).insert(id.to_owned()));
        has_own_id && merge(Some(&text)).is_ok_and(|merged| merged == text)
    };
    (spec.files)(&manifest).into_par_iter().all(agrees)
}

/// The files that a warning can be about.
fn files<'a>(target: &'a Target, found: &'a Found) -> impl Iterator<Item = &'a Path> {
    let reveals = found.reveals.iter().map(|reveal| &*reveal.file.path);
    let levels = found.sources.iter().flat_map(InputFile::files).chain(reveals);
    levels.chain(target.saves.as_deref()).chain(target.project.files())
}
