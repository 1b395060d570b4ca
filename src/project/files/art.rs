//! Finds the art among the inputs of `import`, and the levels that it may have made.

use std::path::{Path, PathBuf};

use super::discover::{Input, discover};
use super::output::DEFAULT_FOLDER;
use super::pairs::strip_suffix;
use super::paths::{extension, stem};
use super::source::{DiscoverOptions, Found, InputFile, Origin, Suffixes};
use crate::base::Diagnostic;
use crate::format::art::{self, artwork};

/// A walk passes over `skip`, and over masks and reveals, which are levels already.
pub fn find_art(inputs: Vec<Input>, mut skip: Vec<PathBuf>) -> Found {
    skip.push(DEFAULT_FOLDER.into());
    let options = DiscoverOptions { skip, only: Some(is_art), ..DiscoverOptions::default() };
    let mut found = discover(inputs, &options);
    let Suffixes { mask, reveal } = Suffixes::default();
    for source in found.sources.iter_mut().filter(|source| source.origin == Origin::Named) {
        if let Some(id) = [&mask, &reveal].into_iter().find_map(|suffix| strip_suffix(&source.id, suffix)) {
            source.id = id.to_owned();
        }
    }
    if found.sources.is_empty() && found.problems.is_empty() {
        let error = Diagnostic::error("found no art").with_hint("art is PNG, GIF, BMP, JPEG, WebP, SVG or Aseprite");
        found.problems.push(found.blame(error));
    }
    found
}

/// The masks among some inputs, each with its reveal and its line of the notes.
pub fn find_masks(inputs: Vec<Input>) -> Vec<InputFile> {
    let only: fn(&Path) -> bool = |path| is_mask(path) || is_reveal(path);
    let options = DiscoverOptions { only: Some(only), pairs: Some(Suffixes::default()), ..DiscoverOptions::default() };
    discover(inputs, &options).sources.into_iter().filter(|source| is_mask(&source.path)).collect()
}

fn is_art(path: &Path) -> bool {
    artwork::is_art(&extension(path)) && !is_mask(path) && !is_reveal(path)
}

pub fn is_mask(path: &Path) -> bool {
    has_suffix(path, &Suffixes::default().mask)
}

fn is_reveal(path: &Path) -> bool {
    has_suffix(path, &Suffixes::default().reveal)
}

fn has_suffix(path: &Path, suffix: &str) -> bool {
    art::EXTENSIONS.contains(&&*extension(path)) && strip_suffix(&stem(path), suffix).is_some()
}
