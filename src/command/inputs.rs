//! Which puzzles a command reads.

use std::path::{Path, PathBuf};

use crate::base::{Observer, Result};
use crate::format::ReadOptions;
use crate::project::files::discover::Input;
use crate::project::levels::Batch;
use crate::project::{ConfigFile, Project};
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
    /// A `thumbgen.toml`, so that the command sees the levels as `pack` does. None is looked for.
    pub config: Option<PathBuf>,
    /// The lock, which keeps the ids. By default it is `thumbgen.lock` beside the config file.
    pub lock: Option<PathBuf>,
    /// The most steps that solving one puzzle may take.
    pub budget: Option<u64>,
}

impl Inputs {
    pub(super) fn budget(&self) -> u64 {
        self.budget.unwrap_or(DEFAULT_BUDGET)
    }

    /// Reads the chosen levels. A search passes over `skip`: the command's other files.
    pub(super) fn batch<'a>(&self, skip: impl IntoIterator<Item = &'a Path>, observer: &dyn Observer) -> Result<Batch> {
        Ok(self.read(skip, observer)?.1)
    }

    /// The same, with the project that they are read in.
    pub(super) fn read<'a>(
        &self,
        skip: impl IntoIterator<Item = &'a Path>,
        observer: &dyn Observer,
    ) -> Result<(Project, Batch)> {
        let (mut project, inputs) = self.project()?;
        project.search.skip.extend(skip.into_iter().map(Path::to_owned));
        let mut batch = project.read(inputs, observer);
        batch.choose(&self.ids);
        Ok((project, batch))
    }

    /// The project that the puzzles are read in, and where they are.
    pub(super) fn project(&self) -> Result<(Project, Vec<Input>)> {
        let file = ConfigFile::load(self.config.as_deref())?;
        let mut inputs = Input::of_paths(&self.paths)?;
        let project = match Project::around(&file, &inputs, &self.read, self.lock.as_deref())? {
            Some(project) => project,
            None => {
                let target = inputs.first().and_then(Input::root).and_then(|input| file.target_with(input));
                let usual = || if let [only] = &file.config.targets()[..] { only.clone() } else { file.config.clone() };
                Project::new(&file, &target.unwrap_or_else(usual), &self.read, self.lock.as_deref())?
            }
        };
        inputs.extend(self.rle.clone().map(|text| Input::Bytes { name: "--rle", bytes: text.into_bytes() }));
        Ok((project, inputs))
    }
}
