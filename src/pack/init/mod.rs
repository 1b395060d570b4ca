//! Sets a game project up for `pack`. It creates files and adds to them, but never replaces what is there.

mod template;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use template::GameKind;
use template::{CATALOG, Template};

use crate::base::{Diagnostic, Observer, Result};
use crate::engine::Engine;
use crate::engine::hook::{Edit, Evidence, Project, Step};
use crate::format::Reading;
use crate::project::config::{Config, FILE_NAME as CONFIG, portable};
use crate::project::files::discover::{self, Input};
use crate::project::files::output::DEFAULT_FOLDER;
use crate::project::files::source::DiscoverOptions;
use crate::project::files::{disk, paths};

/// A project's folder as it was found.
pub struct Setup {
    dir: PathBuf,
    /// Its files and folders, sorted.
    names: Vec<String>,
    /// The engine and output of each target, if there is a `thumbgen.toml`.
    targets: Option<Vec<(Engine, String)>>,
}

/// What `init` did to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InitChange {
    /// It is new.
    Created,
    /// It has gained the build hook.
    AddedTo,
    /// It was there already.
    Kept,
}

impl Setup {
    pub fn open(dir: &Path) -> Result<Self> {
        let failed = |error| Diagnostic::io("read the folder", dir, &error);
        let mut names = Vec::new();
        match fs::read_dir(dir) {
            Ok(entries) => {
                for entry in entries {
                    names.push(entry.map_err(failed)?.file_name().to_string_lossy().into_owned());
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(failed(error)),
        }
        names.sort();
        let dir = dir.strip_prefix(".").unwrap_or(dir).to_owned();
        let config = dir.join(CONFIG);
        let targets = is_taken(&config).then(|| read_targets(&config)).transpose()?;
        Ok(Self { dir, names, targets })
    }

    /// The engine whose project this is, or else the one that its `thumbgen.toml` packs for.
    pub fn engine(&self) -> Result<Engine> {
        let mut engines = Engine::detect(&self.names);
        if engines.is_empty() {
            engines = Engine::ALL.iter().copied().filter(|&engine| self.output(engine).is_some()).collect();
        }
        let (problem, choices) = match engines[..] {
            [engine] => return Ok(engine),
            [] => ("found no game project here", Engine::ALL),
            _ => ("found more than one engine here", &engines[..]),
        };
        let choices: Vec<_> = choices.iter().map(|engine| engine.name()).collect();
        let message = format!("{problem}; give --engine with one of {}", choices.join(", "));
        Err(Diagnostic::usage(message).in_file(paths::or_current(&self.dir)))
    }

    /// Does what can be done, tells `changed` of each file, and returns what is left for the user to do.
    pub fn run(
        &self,
        engine: Engine,
        kind: Option<GameKind>,
        observer: &dyn Observer,
        mut changed: impl FnMut(InitChange, &Path),
    ) -> Result<Vec<String>> {
        let hook = &engine.spec().hook;
        if engine != Engine::Generic && (hook.detect)(&self.names) == Evidence::None {
            let warning = format!("this is not yet the root folder of a project for {}", engine.name());
            observer.report(Diagnostic::warning(warning).in_file(paths::or_current(&self.dir)));
        }
        let output = self.output(engine).unwrap_or(hook.output);
        // The config is written last, since a rerun takes it for a sign that the rest is there.
        let (tasks, files): (Vec<_>, Vec<_>) =
            self.config_steps(engine, kind).into_iter().partition(|step| matches!(step, Step::Tell(_)));
        let steps = tasks.into_iter().chain((hook.steps)(&Project { names: &self.names, output })).chain(files);

        let (mut left_to_do, mut last) = (Vec::new(), None);
        let mut note = |change, path: PathBuf| {
            // Several entries may go into one file.
            if last.as_ref() != Some(&(change, path.clone())) {
                changed(change, &path);
            }
            last = Some((change, path));
        };
        for step in steps {
            match step {
                Step::Create { path, content } => note(create(&self.dir.join(&path), &content)?, self.dir.join(path)),
                Step::Insert { path, edit, by_hand } => match insert(&self.dir.join(&path), edit)? {
                    Some(change) => note(change, self.dir.join(path)),
                    None => left_to_do.push(by_hand),
                },
                Step::Check { path, check } => {
                    let path = self.dir.join(path);
                    let bytes = disk::read_if_present(&path)?.unwrap_or_default();
                    if let Some(problem) = check(&String::from_utf8_lossy(&bytes)) {
                        observer.report(Diagnostic::warning(problem).in_file(&path));
                    }
                }
                Step::Tell(task) => left_to_do.push(task),
            }
        }
        Ok(left_to_do)
    }

    fn output(&self, engine: Engine) -> Option<&str> {
        self.targets.iter().flatten().find(|target| target.0 == engine).map(|target| &*target.1)
    }

    fn config_steps(&self, engine: Engine, kind: Option<GameKind>) -> Vec<Step> {
        let hook = &engine.spec().hook;
        // Windows and macOS would take either spelling for the folder that is there.
        let puzzles = self.names.iter().find(|name| name.eq_ignore_ascii_case(hook.puzzles));
        let puzzles = puzzles.map_or(hook.puzzles, String::as_str);
        let Template { config, catalog, sample: (sample_name, sample) } = Template::of(kind);
        let config =
            config.replace("{puzzles}", puzzles).replace("{engine}", engine.name()).replace("{output}", hook.output);

        let mut steps = Vec::new();
        if self.targets.is_none() && !has_puzzles(&self.dir.join(puzzles)) {
            steps.push(Step::create(format!("{puzzles}/{sample_name}"), sample));
            steps.push(Step::tell(format!("put your puzzles in {puzzles}/, in place of the sample")));
        }
        match catalog {
            Some(catalog) if self.targets.is_none() => steps.push(Step::create(CATALOG, catalog)),
            Some(_) => {
                steps.push(Step::tell(format!("for the settings of --kind, move {CONFIG} away and run this again")));
            }
            None => {}
        }
        steps.push(Step::create(CONFIG, config));
        if self.targets.is_some() && self.output(engine).is_none() {
            let (name, output) = (engine.name(), hook.output);
            steps.push(Step::tell(format!(
                "add a [[target]] to {CONFIG}, with engine = {name:?} and output = {output:?}"
            )));
        }
        steps
    }
}

fn read_targets(config: &Path) -> Result<Vec<(Engine, String)>> {
    let parsed = Config::parse(&disk::read_text(config)?).map_err(|error| error.in_file(config))?;
    let summary = |target: Config| {
        let output = target.output.map_or(DEFAULT_FOLDER.into(), |output| portable(&output));
        (target.engine.unwrap_or_default(), output.to_string_lossy().trim_end_matches('/').to_owned())
    };
    Ok(parsed.targets().into_iter().map(summary).collect())
}

fn has_puzzles(folder: &Path) -> bool {
    let search = || discover::discover(vec![Input::Path(folder.into())], &DiscoverOptions::default());
    folder.is_dir() && search().sources.iter().any(|it| !matches!(it.read(), Ok(Reading::NoLevel(_))))
}

/// Unlike `exists`, this holds for a link to nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn create(path: &Path, content: &str) -> Result<InitChange> {
    if is_taken(path) {
        return Ok(InitChange::Kept);
    }
    disk::write(path, content.as_bytes()).map(|_| InitChange::Created)
}

/// `None` if the file is missing, read-only, or not understood well enough to keep all its bytes.
fn insert(path: &Path, edit: impl Fn(&str) -> Edit) -> Result<Option<InitChange>> {
    let Some(Ok(text)) = disk::read_if_present(path)?.map(String::from_utf8) else { return Ok(None) };
    let is_writable = || path.metadata().is_ok_and(|file| !file.permissions().readonly());
    Ok(match edit(&text) {
        Edit::AlreadyThere => Some(InitChange::Kept),
        Edit::Inserted(edited) if is_writable() => {
            disk::write(path, edited.as_bytes())?;
            Some(InitChange::AddedTo)
        }
        Edit::Inserted(_) | Edit::Unsafe => None,
    })
}
