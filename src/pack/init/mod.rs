//! Sets a game project up for `pack`. It creates files and adds to them, but never replaces what is there.

mod adoption;
mod evidence;
mod scan;
mod start;
mod template;
mod weigh;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use start::Start;
pub use template::GameKind;
use template::Target;

use crate::base::{Diagnostic, Observer, Result, id};
use crate::engine::Engine;
use crate::engine::hook::{Edit, Evidence, Project, Step};
use crate::project::config::{Config, FILE_NAME as CONFIG, portable};
use crate::project::files::output::DEFAULT_FOLDER;
use crate::project::files::{disk, packed, paths};

/// A project's folder as it was found.
pub struct Setup {
    dir: PathBuf,
    /// Its files and folders, sorted.
    names: Vec<String>,
    /// Those of its `thumbgen.toml`, if it has one.
    targets: Option<Vec<Target>>,
}

/// What [`init`](crate::command::init()) did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InitReport {
    /// The engine that the project was set up for.
    pub engine: Engine,
    /// For people: the levels that were found in the project, and the files that were left out.
    pub findings: Vec<String>,
    /// What the user has yet to do, in order.
    pub left_to_do: Vec<String>,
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
        let entries = match fs::read_dir(dir) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            entries => entries.and_then(Iterator::collect).map_err(failed)?,
        };
        let mut names: Vec<_> = entries.iter().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        let dir = dir.strip_prefix(".").unwrap_or(dir).to_owned();
        let config = dir.join(CONFIG);
        let targets = is_taken(&config).then(|| read_targets(&config)).transpose()?;
        Ok(Self { dir, names, targets })
    }

    /// The engine whose project this is, or else the one that its `thumbgen.toml` packs for.
    fn engine(&self) -> Result<Engine> {
        let mut engines = Engine::detect(&self.names);
        if self.targets.is_some() && matches!(engines[..], [] | [Engine::Generic]) {
            engines = Engine::ALL.iter().copied().filter(|&engine| self.target(engine).is_some()).collect();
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

    /// Does what can be done, and tells `changed` of each file.
    pub fn run(
        &self,
        engine: Option<Engine>,
        kind: Option<GameKind>,
        observer: &dyn Observer,
        mut changed: impl FnMut(InitChange, &Path),
    ) -> Result<InitReport> {
        let engine = engine.map_or_else(|| self.engine(), Ok)?;
        let hook = &engine.spec().hook;
        if engine != Engine::Generic && (hook.detect)(&self.names) == Evidence::None {
            let warning = format!("this is not yet the root folder of a project for {}", engine.name());
            observer.report(Diagnostic::warning(warning).in_file(paths::or_current(&self.dir)));
        }
        let target = self.target(engine).cloned().unwrap_or_else(|| self.new_target(engine, kind));
        // Windows and macOS would take either spelling for the folder that is there.
        let puzzles = self.names.iter().find(|name| name.eq_ignore_ascii_case(hook.puzzles));
        let start = match self.targets {
            None => Start::new(&self.dir, kind, puzzles.map_or(hook.puzzles, String::as_str), &target, observer),
            Some(_) => self.start_beside_config(&target, kind),
        };
        let project = Project {
            names: &self.names,
            output: &target.output,
            namespace: &self.namespace(&target),
            helper: target.helper,
            helper_folder: target.helper_folder.as_deref(),
            uses_puzzle_folder: start.uses_puzzle_folder,
        };
        // The config is written last, since a rerun takes it for a sign that the rest is there.
        let (tasks, files): (Vec<_>, Vec<_>) = start.steps.into_iter().partition(|step| matches!(step, Step::Tell(_)));
        let steps = tasks.into_iter().chain((hook.steps)(&project)).chain(files);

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
        Ok(InitReport { engine, findings: start.findings, left_to_do })
    }

    fn target(&self, engine: Engine) -> Option<&Target> {
        self.targets.iter().flatten().find(|target| target.engine == engine)
    }

    fn new_target(&self, engine: Engine, kind: Option<GameKind>) -> Target {
        let hook = &engine.spec().hook;
        let [usual, spare] = (hook.outputs)(&self.names, kind == Some(GameKind::Sudoku));
        let output = if is_the_games(&self.dir.join(usual)) { spare } else { usual };
        let helper = hook.helper.and_then(|(file, choose)| Some(choose(&disk::read_text(&self.dir.join(file)).ok()?)));
        let (helper, folder) = helper.unwrap_or_default();
        Target { engine, output: output.to_owned(), namespace: None, helper, helper_folder: folder.map(str::to_owned) }
    }

    /// The one that `pack` will give the target.
    fn namespace(&self, target: &Target) -> String {
        let earlier = || packed::manifest(&self.dir.join(&target.output));
        let folder = || id::segment(target.output.rsplit('/').next().unwrap_or_default());
        target.namespace.clone().or_else(|| Some(earlier()?.namespace)).unwrap_or_else(folder)
    }

    fn start_beside_config(&self, Target { engine, output, .. }: &Target, kind: Option<GameKind>) -> Start {
        let mut steps = vec![Step::create(CONFIG, "")];
        if kind.is_some() {
            steps.push(Step::tell(format!("for the settings of --kind, move {CONFIG} away and run this again")));
        }
        if self.target(*engine).is_none() {
            let keys = format!("engine = {:?} and output = {output:?}", engine.name());
            steps.push(Step::tell(format!("add a [[target]] to {CONFIG}, with {keys}")));
        }
        Start { steps, findings: Vec::new(), uses_puzzle_folder: true }
    }
}

fn read_targets(config: &Path) -> Result<Vec<Target>> {
    let parsed = Config::parse(&disk::read_text(config)?).map_err(|error| error.in_file(config))?;
    let summary = |target: Config| {
        let output = target.output.map_or(DEFAULT_FOLDER.into(), |output| portable(&output));
        let output = output.to_string_lossy().trim_end_matches('/').to_owned();
        let helper_folder = target.helper_folder.map(|folder| portable(&folder).display().to_string());
        let (engine, helper) = (target.engine.unwrap_or_default(), target.helper.unwrap_or_default());
        Target { engine, output, namespace: target.namespace, helper, helper_folder }
    };
    Ok(parsed.targets().into_iter().map(summary).collect())
}

/// Whether a folder is there that is no pack. Windows and macOS would take it in any case.
fn is_the_games(folder: &Path) -> bool {
    let (name, parent) = (folder.file_name().unwrap_or_default(), folder.with_file_name(""));
    let mut siblings = paths::or_current(&parent).read_dir().into_iter().flatten().flatten();
    siblings.any(|entry| entry.file_name().eq_ignore_ascii_case(name)) && !packed::is_pack(folder)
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
