//! Which levels there are and what they are called, and writing files without losing any.
//!
//! Every command gets its levels from a [`Project`], which is resolved once from the flags, `thumbgen.toml`, the
//! catalogue and the lock.

pub mod catalog;
pub mod config;
pub mod files;
pub mod levels;
mod lock_paths;
pub mod lockfile;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use catalog::Catalog;
use config::{Config, portable};
use files::declarations::{Declarations, FilePattern};
use files::discover::{Input, discover};
use files::glob::Glob;
use files::output::DEFAULT_FOLDER;
use files::paths::real_path;
use files::source::{DiscoverOptions, Found, Suffixes};
use files::{disk, theme};
use levels::{Batch, naming};
use lockfile::Lockfile;

use crate::base::{Diagnostic, Observer, Result};
use crate::format::ReadOptions;
use crate::render::draw::Theme;

/// A `thumbgen.toml`, or the lack of one.
pub struct ConfigFile {
    pub path: Option<PathBuf>,
    pub config: Config,
    text: String,
}

/// What decides which levels there are.
pub struct Project {
    pub inputs: Vec<Input>,
    pub search: DiscoverOptions,
    pub catalog: Catalog,
    /// Whether all its themes mark inks with symbols.
    pub has_symbols: bool,
    /// Where the lock is, or would be.
    pub lock_path: Option<PathBuf>,
    pub lock: Option<Lockfile>,
    /// Where the locks of its other targets are, past and present.
    other_lock_paths: BTreeSet<PathBuf>,
}

/// How much of a project some inputs are.
#[derive(Debug, PartialEq, Eq)]
pub enum Extent {
    /// All its files.
    Whole,
    /// All its files, and others.
    More,
    /// Only these of its files.
    Files(BTreeSet<PathBuf>),
    /// Files that are not the project's, and so have nothing to do with its lock.
    Elsewhere,
    /// The project names no inputs, so other runs may pack other parts of it.
    Unstated,
}

impl ConfigFile {
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let text = path.map(disk::read_text).transpose()?.unwrap_or_default();
        let file = Self { path: path.map(Path::to_owned), config: Config::default(), text };
        Ok(Self { config: Config::parse(&file.text).map_err(|error| file.blame(error))?, ..file })
    }

    /// The folder that its paths start from.
    pub fn base(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// One of its paths, as it is reached from the working folder.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.base().join(portable(path))
    }

    /// The first of its targets among whose `inputs` a path lies.
    pub fn target_with(&self, path: &Path) -> Option<Config> {
        let (path, inputs) = (real_path(path), |target: &Config| self.inputs(target).unwrap_or_default());
        let holds = |input: &Input| input.root().is_some_and(|root| path.starts_with(real_path(root)));
        self.config.targets().into_iter().find(|target| inputs(target).iter().any(holds))
    }

    pub fn inputs(&self, target: &Config) -> Result<Vec<Input>> {
        self.inputs_at(target.inputs.as_deref().unwrap_or_default())
    }

    /// Some of its files, folders and wildcards.
    pub fn inputs_at(&self, paths: &[PathBuf]) -> Result<Vec<Input>> {
        let input = |path: &PathBuf| {
            Ok(Glob::new(self.base(), &portable(path))?.map_or(Input::Path(self.resolve(path)), Input::Glob))
        };
        paths.iter().map(input).collect::<Result<_>>().map_err(|error| self.blame(error))
    }

    /// An error in the settings. With no file to blame, it is one of the flags.
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        self.path.iter().fold(error, |error, path| error.in_file(path)).usage_unless_in_a_file()
    }

    /// Points a message at one of its `[[import]]` tables.
    #[cfg(feature = "import")]
    pub fn blame_import(&self, index: usize, error: Diagnostic) -> Diagnostic {
        const HEADER: &str = "[[import]]";
        let starts = self.text.match_indices(HEADER).map(|(start, _)| start);
        let mut headers =
            starts.filter(|&start| !self.text[..start].rsplit('\n').next().is_some_and(|it| it.contains('#')));
        let error = headers.nth(index).into_iter().fold(error, |it, at| it.in_text(&self.text, at..at + HEADER.len()));
        self.path.iter().fold(error, |error, path| error.in_file(path))
    }

    /// The themes of one of its targets, each with its name. A `chosen` one takes the place of those that the file names.
    pub fn themes(&self, target: &Config, chosen: Option<&Theme>) -> Result<Vec<(String, Theme)>> {
        let load = |name: &PathBuf| theme::load(&portable(name), self.base()).map_err(|error| self.blame(error));
        let themes = match (chosen, &target.themes, &target.theme) {
            (Some(theme), ..) => vec![theme.clone()],
            (None, Some(names), _) => names.iter().map(load).collect::<Result<_>>()?,
            (None, None, name) => vec![name.as_ref().map(load).transpose()?.unwrap_or_default()],
        };
        let restyle = |mut theme: Theme| {
            let name = theme.name();
            for mut keys in [target.colors.clone(), target.style.clone()].into_iter().flatten() {
                keys.base = keys.base.filter(|_| chosen.is_none() && target.themes.is_none());
                let restyled = theme::restyle_from(self.base(), theme, &keys);
                theme = restyled.map_err(|fault| self.blame(fault.in_text(&self.text)))?;
            }
            Ok((name, theme))
        };
        themes.into_iter().map(restyle).collect()
    }
}

impl Project {
    /// `target` is the top of the config file or one of its targets. `lock` overrides where the lock is.
    pub fn new(file: &ConfigFile, target: &Config, flags: &ReadOptions, lock: Option<&Path>) -> Result<Self> {
        let (base, flags) = (file.base(), config::declaration_of_flags(flags)?);
        let inputs = file.inputs(target)?;
        let exclude = target.exclude.iter().flatten().map(|path| Ok((portable(path), FilePattern::new(base, path)?)));
        let Suffixes { mask, reveal } = Suffixes::default();
        let mut search = DiscoverOptions {
            skip: [DEFAULT_FOLDER, config::FILE_NAME, lockfile::FILE_NAME].map(|name| base.join(name)).into(),
            exclude: exclude.collect::<Result<_>>().map_err(|error| file.blame(error))?,
            declarations: Declarations::new(flags, target, base).map_err(|error| file.blame(error))?,
            pairs: Some(Suffixes {
                mask: target.mask_suffix.clone().unwrap_or(mask),
                reveal: target.reveal_suffix.clone().unwrap_or(reveal),
            }),
            pinned: target.ids.iter().flatten().map(|(path, id)| (file.resolve(path), id.clone())).collect(),
            ..DiscoverOptions::default()
        };
        // No file of any target is a level.
        for target in file.config.targets() {
            let own = [&target.saves, &target.gallery, &target.catalog, &target.lock, &target.helper_folder];
            search.skip.extend(own.into_iter().flatten().map(|path| file.resolve(path)));
            search.skip.extend(file.themes(&target, None)?.into_iter().flat_map(|(_, theme)| theme.files));
            search.packs.extend(target.output.map(|path| real_path(&file.resolve(&path))));
        }
        search.skip.extend(file.path.clone());
        #[cfg(feature = "import")]
        search
            .skip
            .extend(file.config.import.iter().flatten().filter_map(|it| Some(file.resolve(it.gallery.as_ref()?))));

        let catalog = target.catalog.as_deref().map(|path| file.resolve(path));
        let catalog =
            catalog.map(|path| Catalog::parse(&path, disk::read_text(&path)?)).transpose()?.unwrap_or_default();
        let named_lock = lock.map(Path::to_owned).or(target.lock.as_deref().map(|path| file.resolve(path)));
        let lock_path = named_lock.or_else(|| file.path.as_deref().map(lock_paths::usual));
        search.skip.extend(lock_path.clone());
        let lock =
            lock_path.as_deref().filter(|path| path.symlink_metadata().is_ok()).map(lock_paths::read).transpose()?;
        let named = file.config.targets().into_iter().filter_map(|target| Some(file.resolve(&target.lock?)));
        let all = file.path.iter().flat_map(|_| lock_paths::all_in(file.base())).chain(named);
        let other_lock_paths = all.filter(|path| Some(path) != lock_path.as_ref()).collect();
        let has_symbols = file.themes(target, None)?.iter().all(|(_, theme)| theme.look.symbols);
        Ok(Self { inputs, search, catalog, has_symbols, lock_path, lock, other_lock_paths })
    }

    /// A fault in one of them is for its own target to report.
    pub fn read_other_locks(&self) -> Vec<Lockfile> {
        self.other_lock_paths.iter().flat_map(|path| lock_paths::read(path)).collect()
    }

    /// With no config file, and no file at the `lock` that was asked for, the project that the first of some inputs lies
    /// in still gives them their ids.
    pub fn around(
        file: &ConfigFile,
        inputs: &[Input],
        flags: &ReadOptions,
        lock: Option<&Path>,
    ) -> Result<Option<Self>> {
        let is_adrift = file.path.is_none() && lock.is_some_and(|lock| !lock.exists());
        let Some(input) = inputs.first().and_then(Input::root).filter(|_| is_adrift) else { return Ok(None) };
        let up =
            |path: &PathBuf| Some(if path.file_name().is_some() { path.with_file_name("") } else { path.join("..") });
        let folders = std::iter::successors(Some(input.to_owned()), up).take(real_path(input).ancestors().count());
        let is_project =
            |folder: &PathBuf| folder.join(config::FILE_NAME).is_file() && !lock_paths::all_in(folder).is_empty();
        let Some(folder) = folders.into_iter().find(is_project) else { return Ok(None) };
        let file = ConfigFile::load(Some(&folder.join(config::FILE_NAME)))?;
        let Some(target) = file.target_with(input) else { return Ok(None) };
        let mut project = Self::new(&file, &target.naming_keys(), flags, None)?;
        project.search.skip.push(DEFAULT_FOLDER.into());
        Ok(Some(project))
    }

    /// The catalogue and the lock, as far as it has them.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.catalog.path().into_iter().chain(self.lock.as_ref().and(self.lock_path.as_deref()))
    }

    /// The files of all its levels.
    pub fn find(&self) -> Found {
        discover(self.inputs.clone(), &self.search)
    }

    /// Takes inputs that a user has named in place of the project's own, and tells what they are of the project.
    pub fn take_inputs(&mut self, named: &[Input]) -> Extent {
        let own = std::mem::replace(&mut self.inputs, named.to_vec());
        if own.is_empty() {
            return Extent::Unstated;
        }
        let paths = |found: Found| found.sources.into_iter().map(|it| (real_path(&it.path), it.path));
        let (mut unnamed, found): (HashMap<_, _>, _) =
            (paths(discover(own.clone(), &self.search)).collect(), self.find());
        let is_sound = !found.problems.iter().any(Diagnostic::is_error);
        let files: Vec<_> = paths(found).map(|(real, _)| unnamed.remove(&real)).collect();
        match files.into_iter().collect::<Option<_>>().filter(|_| is_sound) {
            Some(files) => {
                self.inputs = own;
                if unnamed.is_empty() { Extent::Whole } else { Extent::Files(files) }
            }
            None if unnamed.is_empty() => Extent::More,
            None => Extent::Elsewhere,
        }
    }

    /// The levels of some inputs. Those that are the project's have the ids and the tables that they have in a pack.
    pub fn read(&self, inputs: Vec<Input>, observer: &dyn Observer) -> Batch {
        let mut found = discover(inputs, &self.search);
        let mut others: HashMap<_, _> = self.find().sources.into_iter().map(|it| (real_path(&it.path), it)).collect();
        // A project that has no `inputs` is packed from those on the command line.
        let mut is_own = vec![self.inputs.is_empty(); found.sources.len()];
        for (source, is_own) in found.sources.iter_mut().zip(&mut is_own).filter(|(_, is_own)| !**is_own) {
            if let Some(own) = others.remove(&real_path(&source.path)) {
                // Only a search of the whole project finds the notes of a level that was moved away from them.
                (source.id, source.noted, *is_own) = (own.id, own.noted.or(source.noted.take()), true);
            }
        }
        let mut batch = Batch::read(found, observer);
        batch.is_whole = !self.inputs.is_empty() && others.is_empty();
        let mut own: Vec<_> = batch.levels.iter_mut().filter(|level| is_own[level.trace.source]).collect();
        if let Some(lock) = self.lock.as_ref().filter(|_| !own.is_empty()) {
            let places: HashSet<_> = lock.levels.iter().map(|level| (&level.name, level.fingerprint.clone())).collect();
            let is_settled = others.is_empty() || own.iter().all(|it| places.contains(&(&it.id, it.fingerprint())));
            // Unless the levels are where the lock has them, their ids depend on which puzzles the other files hold.
            let mut sources: Vec<_> = others.into_values().filter(|_| !is_settled).collect();
            sources.sort_by(|a, b| crate::base::id::natural_order(&a.id, &b.id));
            let mut others = Batch::read(Found { sources, ..Found::default() }, observer).levels;
            naming::give_ids(own.iter_mut().map(|level| &mut **level).chain(&mut others).collect(), lock, &[]);
        }
        // A table may be for a level in any of the other files.
        let problems = naming::apply_tables(own, &self.catalog, &[String::new()]);
        batch.messages.extend(problems);
        batch.language = naming::give_titles(&mut batch.levels, &self.catalog);
        batch
    }
}
