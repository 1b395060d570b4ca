//! A run of `pack` as it was asked for.

use std::path::PathBuf;

use super::depfile::{self, Stamp};
use crate::engine::Engine;
use crate::engine::manifest::PictureKind;
use crate::format::ReadOptions;
use crate::project::config::{Config, ThemeOverrides};
use crate::puzzle::Difficulty;
use crate::render::draw::{Crosses, Theme};
use crate::render::encode::PngMode;
use crate::render::picture::preview::PreviewOptions;

/// What to pack. Each setting that is given overrides the config file, which has many more.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PackOptions {
    /// A `thumbgen.toml`. None is looked for.
    pub config: Option<PathBuf>,
    /// Puzzle files, folders and wildcards, or `-` for standard input.
    pub inputs: Vec<PathBuf>,
    /// Only the puzzles with these ids, for a trial. A folder that holds others is refused.
    pub ids: Vec<String>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The most steps that checking one puzzle may take.
    pub budget: Option<u64>,
    /// The engine, which also picks among the config file's targets.
    pub engine: Option<Engine>,
    /// The folder to write.
    pub output: Option<PathBuf>,
    /// The kinds of picture.
    pub pictures: Option<Vec<PictureKind>>,
    /// A save file, whose boards become the progress pictures.
    pub saves: Option<PathBuf>,
    /// Whether thumbnails go on atlas pages.
    pub atlas: Option<bool>,
    /// The longest side of an atlas page.
    pub page_size: Option<u32>,
    /// The forms of PNG that may be written.
    pub png: Option<PngMode>,
    /// The seed of new GUIDs and UIDs, and the name of generated code.
    pub namespace: Option<String>,
    /// An HTML page on which to review the levels of the first target.
    pub gallery: Option<PathBuf>,
    /// Whether a puzzle with more than one solution is an error.
    pub strict: Option<bool>,
    /// The hardest grade that a level may have.
    pub max_difficulty: Option<Difficulty>,
    /// The lock of the levels that have shipped. By default it is `thumbgen.lock` beside the config file.
    pub lock: Option<PathBuf>,
    /// How the pictures look.
    pub theme: Option<Theme>,
    /// Changes to the theme.
    pub overrides: ThemeOverrides,
    /// Whether crossed cells show.
    pub crosses: Option<Crosses>,
    /// How previews are enlarged.
    pub preview: PreviewOptions,
    /// Only find out what would change.
    pub dry_run: bool,
    /// Pack the good puzzles even if some are bad.
    pub keep_going: bool,
    /// Arrange the atlas afresh, forgetting where sprites were.
    pub repack: bool,
    /// A file in which to list the inputs for Make or Ninja.
    pub depfile: Option<PathBuf>,
    /// The depfile's target, which is touched after each good run. By default it is the depfile's name with `.stamp`.
    pub stamp: Option<PathBuf>,
}

impl PackOptions {
    /// The keys of the config file that these options set. Their paths start from the working folder.
    pub(super) fn as_config(&self) -> Config {
        Config {
            budget: self.budget,
            strict: self.strict,
            crosses: self.crosses,
            pictures: self.pictures.clone(),
            saves: self.saves.clone(),
            engine: self.engine,
            output: self.output.clone(),
            atlas: self.atlas,
            page_size: self.page_size,
            png: self.png,
            namespace: self.namespace.clone(),
            gallery: self.gallery.clone(),
            lock: self.lock.clone(),
            ..Config::default()
        }
    }

    /// The stamp of a run that starts now, if it is to have one.
    pub(super) fn start_stamp(&self) -> Option<Stamp> {
        let path = match (&self.stamp, &self.depfile) {
            _ if self.dry_run => return None,
            (Some(stamp), _) => stamp.clone(),
            (None, Some(depfile)) => depfile.with_extension("stamp"),
            (None, None) => return None,
        };
        Some(Stamp { path, depfile: self.depfile.clone(), time: depfile::start_of_run() })
    }
}
