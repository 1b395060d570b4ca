//! A run of `pack` as it was asked for.

use std::path::PathBuf;

use super::depfile::{self, Stamp};
use crate::engine::manifest::PictureKind;
use crate::engine::{Engine, Helper};
use crate::format::ReadOptions;
use crate::project::config::{Config, ThemeOverrides};
use crate::puzzle::Difficulty;
use crate::render::draw::{Crosses, Theme};
use crate::render::encode::PngMode;
use crate::render::picture::preview::PreviewOptions;

/// What to pack. Each setting that is given overrides the config file, which has many more.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct PackOptions {
    /// Puzzle files and folders [default: `inputs` in thumbgen.toml]
    #[cfg_attr(feature = "cli", arg(value_name = "INPUT", value_hint = clap::ValueHint::AnyPath))]
    pub inputs: Vec<PathBuf>,
    /// The engine to pack for; picks among the targets of thumbgen.toml [default: generic]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output"))]
    pub engine: Option<Engine>,
    /// The folder to write [default: thumbs]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Output"))]
    pub output: Option<PathBuf>,
    /// The kinds of picture [default: cells,preview,reveal,unsolved,overlay,card,locked]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND,...", value_delimiter = ',', help_heading = "Output"))]
    pub pictures: Option<Vec<PictureKind>>,
    /// The code for the game: all, none, or on the web phaser, pixi or plain [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CODE", hide_possible_values = true, help_heading = "Output"))]
    pub helper: Option<Helper>,
    /// A save file, whose boards become `progress` pictures
    #[cfg_attr(feature = "cli", arg(long = "progress", value_name = "FILE", help_heading = "Output"))]
    pub saves: Option<PathBuf>,
    /// Put thumbnails on atlas pages, as packs for the web do anyway
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true", help_heading = "Output"))]
    pub atlas: Option<bool>,
    /// The longest side of an atlas page [default: 2048]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Output"))]
    pub page_size: Option<u32>,
    /// The forms of PNG that may be written [default: 8bit for Unity and Unreal, else color]
    #[cfg_attr(feature = "cli", arg(long, value_name = "MODE", help_heading = "Output"))]
    pub png: Option<PngMode>,
    /// The seed of new GUIDs and UIDs, and the name of generated code [default: the folder's name]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", help_heading = "Output"))]
    pub namespace: Option<String>,
    /// Also write an HTML page on which to review the levels
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Output"))]
    pub gallery: Option<PathBuf>,
    /// How previews are enlarged.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub preview: PreviewOptions,
    /// Refuse a puzzle that is not known to have just one solution
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true", help_heading = "Run"))]
    pub strict: Option<bool>,
    /// Refuse a level that is harder than easy, medium or hard, unless the catalogue exempts it
    #[cfg_attr(feature = "cli", arg(long, value_name = "GRADE"))]
    #[cfg_attr(feature = "cli", arg(ignore_case = true, hide_possible_values = true, help_heading = "Run"))]
    pub max_difficulty: Option<Difficulty>,
    /// Pack the good puzzles even if some are bad
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Run"))]
    pub keep_going: bool,
    /// Arrange the atlas afresh, forgetting where sprites were
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Run"))]
    pub repack: bool,
    /// Give each level that has not shipped the id that follows from its file today
    #[cfg_attr(feature = "cli", arg(long, conflicts_with_all = ["keep_going", "watch"], help_heading = "Run"))]
    pub new_ids: bool,
    /// List the changes, and make none
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Run"))]
    pub dry_run: bool,
    /// Write the list of inputs for Make or Ninja
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", conflicts_with_all = ["dry_run", "check"]))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Run"))]
    pub depfile: Option<PathBuf>,
    /// The depfile's target, touched after each good run [default: the depfile's name with .stamp]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", conflicts_with_all = ["dry_run", "check"]))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Run"))]
    pub stamp: Option<PathBuf>,
    /// A `thumbgen.toml`. None is looked for.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub config: Option<PathBuf>,
    /// Only the puzzles with these ids, for a trial. A folder that holds others is refused.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub ids: Vec<String>,
    /// How the inputs are read.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub read: ReadOptions,
    /// The most steps that checking one puzzle may take.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub budget: Option<u64>,
    /// The lock, which keeps the ids. By default it is `thumbgen.lock` beside the config file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub lock: Option<PathBuf>,
    /// How the pictures look.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub theme: Option<Theme>,
    /// Changes to the theme.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub overrides: ThemeOverrides,
    /// Whether crossed cells show.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub crosses: Option<Crosses>,
}

impl PackOptions {
    /// The keys of the config file that these options set. Their paths start from the working folder.
    pub(super) fn as_config(&self) -> Config {
        Config {
            budget: self.budget,
            strict: self.strict,
            max_difficulty: self.max_difficulty,
            crosses: self.crosses,
            pictures: self.pictures.clone(),
            saves: self.saves.clone(),
            engine: self.engine,
            helper: self.helper,
            output: self.output.clone(),
            atlas: self.atlas,
            page_size: self.page_size,
            png: self.png,
            namespace: self.namespace.clone(),
            gallery: self.gallery.clone(),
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
