//! Pairs levels with the pictures that they reveal.
//!
//! A reveal without a mask is loose. It may belong to an entry of a list, which is known only once that is read.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::declarations::Declarations;
use super::paths::{extension, or_current, real_path, stem};
use super::source::{Found, InputFile, LooseReveal, Origin, RevealFile, Suffixes};
use crate::base::{Diagnostic, Result, id};
use crate::format::{EntryReveal, Reading, Role};
use crate::project::config::portable;

const IMAGE_EXTENSIONS: [&str; 6] = ["png", "gif", "bmp", "pbm", "aseprite", "ase"];

/// Joins a mask `x_PZL.png` and the picture `x_SLV.png` that it reveals into the one puzzle `x`.
pub fn join(found: &mut Found, suffixes: &Suffixes, declarations: &Declarations) {
    let is_reveal = |source: &InputFile| strip_suffix(&source.id, &suffixes.reveal).is_some() && is_image(&source.path);
    // With nothing else to read, they are pictures like any other.
    if found.sources.iter().all(is_reveal) {
        return;
    }
    let (reveals, mut puzzles): (Vec<_>, Vec<_>) = found.sources.drain(..).partition(is_reveal);
    let by_stem: HashMap<_, _> =
        reveals.iter().map(|reveal| (key(&reveal.path, &suffixes.reveal), &reveal.path)).collect();
    let reveal_file = |path: &PathBuf| RevealFile::new(path.clone(), declarations);

    for puzzle in &mut puzzles {
        if !by_stem.is_empty() {
            puzzle.reveal = by_stem.get(&key(&puzzle.path, &suffixes.mask)).copied().map(reveal_file);
        }
        // A mask loses its suffix even when it is alone, so that drawing its reveal later does not shift its id.
        if let Some(id) = strip_suffix(&puzzle.id, &suffixes.mask) {
            puzzle.id = id.to_owned();
            if puzzle.reveal.is_none() {
                let candidates = unlisted_reveals(puzzle, suffixes);
                puzzle.reveal = candidates.iter().find(|path| path.is_file()).map(reveal_file);
                if puzzle.origin == Origin::Named {
                    found.sought.extend(candidates);
                }
            }
        }
    }

    let mut taken: HashSet<_> =
        puzzles.iter().filter_map(|puzzle| Some(puzzle.reveal.as_ref()?.path.clone())).collect();
    let listed = reveals.into_iter().map(|reveal| (reveal.path, true));
    let unlisted = reveals_beside_lists(&puzzles, suffixes).into_iter().map(|path| (path, false));
    for (path, is_listed) in listed.chain(unlisted) {
        if taken.insert(path.clone()) {
            let message =
                format!("skipped this reveal, since no level has its name, with or without `{}`", suffixes.mask);
            let hint = "the reveal of an entry of a list is named after the entry, and lies beside the list";
            let if_unused = is_listed.then(|| Diagnostic::warning(message).with_hint(hint).in_file(&path));
            found.reveals.push(LooseReveal { key: key(&path, &suffixes.reveal), file: reveal_file(&path), if_unused });
        }
    }
    // Without their suffixes `x` and `x 2` may have changed places.
    let are_walked_siblings = |a: &InputFile, b: &InputFile| {
        a.path.parent() == b.path.parent() && a.origin == Origin::Walked && b.origin == Origin::Walked
    };
    for run in puzzles.chunk_by_mut(are_walked_siblings) {
        run.sort_by(|a, b| id::natural_order(&a.id, &b.id));
    }
    found.sources = puzzles;
}

impl RevealFile {
    fn new(path: PathBuf, declarations: &Declarations) -> Self {
        Self { declared: declarations.of(|| real_path(&path)).0, path }
    }
}

/// The loose reveals of one run.
pub struct LooseReveals<'a> {
    reveals: &'a [LooseReveal],
    by_key: HashMap<&'a (PathBuf, String), usize>,
    is_used: Vec<AtomicBool>,
}

impl<'a> LooseReveals<'a> {
    pub fn new(reveals: &'a [LooseReveal]) -> Self {
        let by_key = reveals.iter().map(|reveal| &reveal.key).zip(0..).collect();
        Self { reveals, by_key, is_used: reveals.iter().map(|_| AtomicBool::default()).collect() }
    }

    /// The reveal of a level of a file: `levels_cat_SLV.png` or else `cat_SLV.png` for its `entry` `cat`.
    pub fn take(&self, file: &Path, entry: Option<&str>) -> Option<&'a RevealFile> {
        if self.reveals.is_empty() {
            return None;
        }
        let (folder, stem) = key(file, "");
        let names = match entry.map(id::folded) {
            Some(entry) => vec![format!("{stem}_{entry}"), entry],
            None => vec![stem],
        };
        let mut indexes = names.into_iter().filter_map(|name| self.by_key.get(&(folder.clone(), name)).copied());
        // A puzzle that was named alone has a reveal only if that was named too, or if it is a mask.
        let index = indexes.find(|&index| entry.is_some() || self.reveals[index].if_unused.is_some())?;
        self.is_used[index].store(true, Ordering::Relaxed);
        Some(&self.reveals[index].file)
    }

    pub fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        let unused = self.reveals.iter().zip(&self.is_used).filter(|(_, is_used)| !is_used.load(Ordering::Relaxed));
        unused.filter_map(|(reveal, _)| reveal.if_unused.clone())
    }
}

fn is_image(path: &Path) -> bool {
    IMAGE_EXTENSIONS.contains(&&*extension(path))
}

/// What a mask and its reveal have in common.
fn key(path: &Path, suffix: &str) -> (PathBuf, String) {
    let stem = stem(path);
    (path.with_file_name(""), id::folded(strip_suffix(&stem, suffix).unwrap_or(&stem)))
}

/// Where the reveal may be of a mask that was named alone, or by a wildcard that only masks match.
fn unlisted_reveals(mask: &InputFile, suffixes: &Suffixes) -> Vec<PathBuf> {
    let name = stem(&mask.path);
    let Some(stem) = strip_suffix(&name, &suffixes.mask) else { return Vec::new() };
    let path = |extension| mask.path.with_file_name(format!("{stem}{}.{extension}", suffixes.reveal));
    IMAGE_EXTENSIONS.into_iter().map(path).collect()
}

/// The reveals without a mask in the folders of the files that may be lists, whether or not the inputs name them.
fn reveals_beside_lists(puzzles: &[InputFile], suffixes: &Suffixes) -> Vec<PathBuf> {
    let may_be_list = |source: &&InputFile| source.is_on_disk() && !is_image(&source.path);
    let folders: BTreeSet<_> = puzzles.iter().filter(may_be_list).filter_map(|source| source.path.parent()).collect();
    let mut reveals = Vec::new();
    for folder in folders {
        let entries = or_current(folder).read_dir().into_iter().flatten().flatten();
        let paths: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
        let is_reveal = |path: &&PathBuf| strip_suffix(&stem(path), &suffixes.reveal).is_some() && is_image(path);
        let mut own: Vec<_> = paths.iter().filter(is_reveal).collect();
        if !own.is_empty() {
            let masks: HashSet<_> = paths.iter().map(|path| key(path, &suffixes.mask)).collect();
            own.retain(|path| !masks.contains(&key(path, &suffixes.reveal)));
            own.sort();
            reveals.extend(own.into_iter().cloned());
        }
    }
    reveals
}

/// The name without a suffix in any case, if something is left.
pub fn strip_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    (!suffix.is_empty() && end.eq_ignore_ascii_case(suffix) && !stem.is_empty() && !stem.ends_with('/')).then_some(stem)
}

/// Finds the pictures that levels name under `fields.reveal`. They count as inputs, and are no levels themselves.
pub fn attach_named(found: &mut Found, declarations: &Declarations) {
    let naming = found.sources.par_iter_mut().filter(|source| source.declared.fields.contains_key(&Role::Reveal));
    let missing: Vec<_> = naming.flat_map_iter(|source| attach_to(source, declarations)).collect();
    found.sought.extend(missing);
    let reveals = found.sources.iter().flat_map(|source| source.named_reveals.values().flatten());
    let reveals: HashSet<_> = reveals.map(|reveal| real_path(&reveal.path)).collect();
    found.sources.retain(|source| reveals.is_empty() || !reveals.contains(&real_path(&source.path)));
    found.reveals.retain(|loose| reveals.is_empty() || !reveals.contains(&real_path(&loose.file.path)));
}

/// Returns the places at which a picture was sought in vain.
fn attach_to(source: &mut InputFile, declarations: &Declarations) -> Vec<PathBuf> {
    let Ok(Reading::Levels(document)) = source.read() else { return Vec::new() };
    let folders = match &source.declared.reveal_folder {
        Some(folder) => vec![declarations.base.join(portable(folder))],
        None => vec![source.path.with_file_name(""), declarations.base.clone()],
    };
    let (mut reveals, mut missing) = (BTreeMap::new(), Vec::new());
    for reveal in document.entries.into_iter().filter_map(|entry| entry.reveal) {
        if let EntryReveal::Path(written) = *reveal {
            let file = find_named(&written, &folders, &mut missing).map(|path| RevealFile::new(path, declarations));
            reveals.insert(written, file);
        }
    }
    source.named_reveals = reveals;
    missing
}

fn find_named(written: &str, folders: &[PathBuf], missing: &mut Vec<PathBuf>) -> Result<PathBuf> {
    // Godot and the web start a path at the project, and Unity leaves out its extension.
    let mut relative = portable(Path::new(written.trim_start_matches("res://").trim_start_matches(['/', '\\'])));
    if relative.extension().is_none() {
        relative.set_extension("png");
    }
    for path in folders.iter().map(|folder| folder.join(&relative)) {
        if !path.is_file() {
            missing.push(path);
        } else if folders.iter().any(|folder| real_path(&path).starts_with(real_path(folder))) {
            return Ok(path);
        } else {
            // A level from elsewhere must not put any picture on this machine into a pack.
            return Err(Diagnostic::error(format!("the reveal `{written}` lies outside the project")));
        }
    }
    Err(Diagnostic::error(format!("found no picture at `{written}` for the reveal"))
        .with_hint("`reveal-folder` in its [[read]] table says which folder such paths start from"))
}
