//! Finds the art among the inputs of `import`.

use std::path::{Path, PathBuf};

use super::discover::{Input, discover};
use super::output::DEFAULT_FOLDER;
use super::paths::extension;
use super::source::{DiscoverOptions, Found, Origin, Suffixes};
use crate::base::{Diagnostic, Result};
use crate::format::art::artwork;

/// A walk passes over `skip`, and over masks and reveals, which are levels already.
pub fn find_art(paths: &[PathBuf], mut skip: Vec<PathBuf>) -> Result<Found> {
    skip.push(DEFAULT_FOLDER.into());
    let options = DiscoverOptions { skip, only: Some(is_art), ..DiscoverOptions::default() };
    let mut found = discover(Input::of_paths(paths)?, &options);
    let Suffixes { mask, reveal } = Suffixes::default();
    for source in found.sources.iter_mut().filter(|source| source.origin == Origin::Named) {
        if let Some(id) = [&mask, &reveal].into_iter().find_map(|suffix| super::pairs::strip_suffix(&source.id, suffix))
        {
            source.id = id.to_owned();
        }
    }
    if found.sources.is_empty() && found.problems.is_empty() {
        let error = Diagnostic::error("found no art").with_hint("art is PNG, GIF, BMP, JPEG, WebP, SVG or Aseprite");
        found.problems.push(found.blame(error));
    }
    Ok(found)
}

fn is_art(path: &Path) -> bool {
    let (name, Suffixes { mask, reveal }) =
        (path.file_stem().unwrap_or_default().to_string_lossy(), Suffixes::default());
    artwork::is_art(&extension(path))
        && [mask, reveal].iter().all(|suffix| super::pairs::strip_suffix(&name, suffix).is_none())
}
