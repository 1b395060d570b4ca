//! Which puzzles a command reads.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::base::{Diagnostic, Result};
use crate::format::ReadOptions;
use crate::project::config::{self, Config, portable};
use crate::project::files::descriptions::Descriptions;
use crate::project::files::discover::{Input, discover};
use crate::project::files::naming::Naming;
use crate::project::files::output::DEFAULT_FOLDER;
use crate::project::files::source::{DiscoverOptions, Found};
use crate::project::files::{Batch, disk, project};
use crate::project::lockfile;
use crate::puzzle::solve::DEFAULT_BUDGET;

/// Which puzzles to read, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inputs {
    /// Puzzle files, folders to search and wildcards.
    pub paths: Vec<PathBuf>,
    /// A progress string, in place of a file.
    pub rle: Option<String>,
    /// Only the puzzles with these ids. A puzzle's name in its list or its folder will do.
    pub ids: Vec<String>,
    /// What cannot be told from the files.
    pub read: ReadOptions,
    /// A `thumbgen.toml`, whose `[[read]]` tables and catalogue every command follows. None is looked for.
    ///
    /// `check`, `convert` and `inspect` also follow its other keys about puzzles, so that they see what `pack` sees.
    pub config: Option<PathBuf>,
    /// The most steps that solving one puzzle may take.
    pub budget: Option<u64>,
}

/// What a picture `x_SLV.png` is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reveals {
    /// The reveal of the mask `x_PZL.png`.
    Paired,
    /// A puzzle of its own.
    Separate,
}

impl Inputs {
    pub(super) fn budget(&self) -> u64 {
        self.budget.unwrap_or(DEFAULT_BUDGET)
    }

    /// The levels to draw. A search passes over `skip`: the command's other files.
    pub(super) fn batch<'a>(&self, reveals: Reveals, skip: impl IntoIterator<Item = &'a Path>) -> Result<Batch> {
        self.batch_of(self.find_as_given(reveals, skip)?)
    }

    /// The levels of some files, with what the project's catalogue says of them.
    pub(super) fn batch_of(&self, found: Found) -> Result<Batch> {
        let mut batch = Batch::new(found);
        if let Some((naming, project)) = self.catalog()? {
            let descriptions = Descriptions::new(&naming, &project);
            batch = batch.revised(|levels, _| {
                *levels = levels.par_drain(..).map(|level| descriptions.apply(level?)).collect();
            });
        }
        Ok(batch.only(&self.ids))
    }

    /// The catalogue and the files of the project, if it says anything of single levels.
    pub(super) fn catalog(&self) -> Result<Option<(Naming, Found)>> {
        let (config, base) = (self.load_config_leniently()?, self.base());
        let Some(catalog) = &config.catalog else { return Ok(None) };
        let lock = base.join(config.lock.as_deref().map_or(lockfile::FILE_NAME.into(), portable));
        let naming = Naming::load(Some(&base.join(portable(catalog))), Some(lock))?;
        if naming.catalog.level_tables().is_empty() {
            return Ok(None);
        }
        Ok(Some((naming, discover(project::inputs(&config.inputs, base)?, &self.pack_options()?))))
    }

    /// The files, of which the config file says only how they are read.
    pub(super) fn find_as_given<'a>(
        &self,
        reveals: Reveals,
        skip: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Found> {
        let Config { read, catalog, .. } = self.load_config_leniently()?;
        let mut options = self.discover_options(&Config { read, ..Config::default() })?;
        options.pairs = options.pairs.filter(|_| reveals == Reveals::Paired);
        options.skip.extend(catalog.map(|path| self.base().join(portable(&path))));
        self.find(options, skip)
    }

    /// A slip in the settings of `pack` is no reason not to draw.
    fn load_config_leniently(&self) -> Result<Config> {
        match self.load_config() {
            Err(_) if self.config.as_deref().is_some_and(is_only_for_pack) => Ok(Config::default()),
            outcome => outcome,
        }
    }

    /// The files as `pack` would find and read them.
    pub(super) fn find_as_pack_does<'a>(&self, skip: impl IntoIterator<Item = &'a Path>) -> Result<Found> {
        self.find(self.pack_options()?, skip)
    }

    /// As [`find_as_pack_does`](Self::find_as_pack_does), but reveals are pictures like any other if nothing else is there.
    pub(super) fn find_pictures_too(&self, skip: Option<&Path>) -> Result<Found> {
        let found = self.find_as_pack_does(skip)?;
        if found.sources.is_empty() && !found.reveals.is_empty() {
            return self.find(DiscoverOptions { pairs: None, ..self.pack_options()? }, skip);
        }
        Ok(found)
    }

    fn pack_options(&self) -> Result<DiscoverOptions> {
        let config = self.load_config()?;
        let mut options = self.discover_options(&config)?;
        let own_files = [config.saves, config.theme, config.gallery, config.catalog, config.lock].into_iter().flatten();
        options.skip.extend(own_files.map(|path| self.base().join(portable(&path))));
        Ok(options)
    }

    /// The settings of the only target, or else those that all share.
    fn load_config(&self) -> Result<Config> {
        let Some(path) = &self.config else { return Ok(Config::default()) };
        let config = project::load(path)?;
        Ok(if config.target.len() == 1 { config.targets().remove(0) } else { config })
    }

    /// The folder that the paths of the config file start from.
    pub(super) fn base(&self) -> &Path {
        self.config.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    fn discover_options(&self, config: &Config) -> Result<DiscoverOptions> {
        let blame = |error: Diagnostic| match &self.config {
            Some(path) if !error.is_usage() => error.in_file(path),
            _ => error,
        };
        project::discover_options(config, self.base(), &self.read).map_err(blame)
    }

    fn find<'a>(&self, mut options: DiscoverOptions, skip: impl IntoIterator<Item = &'a Path>) -> Result<Found> {
        let mut inputs = Input::of_paths(&self.paths)?;
        if let Some(text) = &self.rle {
            inputs.push(Input::Bytes { name: "--rle", bytes: text.clone().into_bytes() });
        }
        let own = [DEFAULT_FOLDER, config::FILE_NAME, lockfile::FILE_NAME].map(Path::new);
        options.skip.extend(skip.into_iter().chain(own).map(Path::to_owned).chain(self.config.clone()));
        Ok(discover(inputs, &options))
    }
}

/// Whether a config file has neither a `[[read]]` table nor a catalogue.
fn is_only_for_pack(config: &Path) -> bool {
    let is_for_all = |line: &str| line.starts_with("catalog") || !line.starts_with('#') && line.contains("read]]");
    disk::read_text(config).is_ok_and(|text| !text.lines().map(str::trim_start).any(is_for_all))
}
