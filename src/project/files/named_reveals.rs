//! Finds the pictures that levels name under `fields.reveal`. They count as inputs, and are no levels themselves.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::declarations::Declarations;
use super::paths::real_path;
use super::source::{Found, InputFile, RevealFile};
use crate::base::{Diagnostic, Result};
use crate::format::{EntryReveal, Reading, Role};
use crate::project::config::portable;

pub fn attach(found: &mut Found, declarations: &Declarations) {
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
            let file = find(&written, &folders, &mut missing)
                .map(|path| RevealFile { declared: declarations.of(|| real_path(&path)).0, path });
            reveals.insert(written, file);
        }
    }
    source.named_reveals = reveals;
    missing
}

fn find(written: &str, folders: &[PathBuf], missing: &mut Vec<PathBuf>) -> Result<PathBuf> {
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
