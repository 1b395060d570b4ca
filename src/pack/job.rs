//! Settles what a run of `pack` is to do, from its options and `thumbgen.toml`.

use std::path::{Path, PathBuf};

use super::depfile::Stamp;
use super::options::PackOptions;
use super::target::{DEFAULT_PAGE_SIDE, DEFAULT_PREVIEW, Target};
use super::{kinds, names};
use crate::base::limits::MAX_PIXELS;
use crate::base::{Diagnostic, Result};
use crate::engine::manifest::PictureKind;
use crate::format::{self, Extension};
use crate::project::config::{self, BoardState, Config, portable};
use crate::project::files::discover::Input;
use crate::project::files::naming::Naming;
use crate::project::files::output::{DEFAULT_FOLDER, check_folder_name};
use crate::project::files::paths::{extension, is_stream, real_path};
use crate::project::files::{disk, project, theme};
use crate::project::lockfile;
use crate::puzzle::solve::DEFAULT_BUDGET;
use crate::render::draw::{Style, Theme};

const LEAST_PAGE_SIDE: u32 = 16;

/// A run with everything settled.
pub struct Job {
    pub(super) options: PackOptions,
    pub(super) targets: Vec<Target>,
    /// The config, the catalogue, the lock, and the theme and save files.
    pub(super) files: Vec<PathBuf>,
    pub(super) stamp: Option<Stamp>,
}

impl Job {
    /// `inputs` are those that the options name, which may have been read from standard input.
    pub fn new(options: PackOptions, inputs: &[Input]) -> Result<Self> {
        // A slip in a flag is not to be blamed on the config file.
        config::declaration_of_flags(&options.read)?;
        let stamp = options.start_stamp();
        let blame = |error: Diagnostic| match &options.config {
            Some(path) => error.in_file(path).usage_unless_in_a_file(),
            None => error.usage_unless_in_a_file(),
        };
        let text = options.config.as_deref().map(disk::read_text).transpose()?.unwrap_or_default();
        let file = Config::parse(&text).map_err(blame)?;
        let base = options.config.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let mut files = Vec::from_iter(options.config.clone());
        let mut asked = options.as_config();
        let mut targets = Vec::new();
        for table in select(&file, &options)? {
            let config = asked.clone().or(&from_base(table, base));
            let theme = own_theme(&config, &text, base, &options).map_err(blame)?;
            let theme = theme::restyle(theme, &options.overrides)?;
            let naming = naming(&config, base, &options)?;
            let mut target = settle(config, theme, naming, base, &options, inputs).map_err(blame)?;
            files.extend(target.naming.files().map(Path::to_owned));
            files.extend(target.saves.clone());
            files.append(&mut target.style.theme.files);
            targets.push(target);
            // One page cannot show several targets.
            asked.gallery = None;
        }

        let packs: Vec<_> = targets.iter().map(|target| real_path(&target.output)).collect();
        let mut skip = files.clone();
        skip.push(base.join(DEFAULT_FOLDER));
        skip.extend(targets.iter().filter_map(|target| target.gallery.clone()));
        skip.extend(targets.iter().filter_map(|target| target.naming.lock_path.clone()));
        // One that is named like a puzzle file stays an input, and so is never overwritten.
        let stamps = stamp.iter().flat_map(|stamp| stamp.depfile.iter().chain([&stamp.path]));
        skip.extend(stamps.filter(|path| format::classify_extension(&extension(path)) == Extension::Foreign).cloned());
        for target in &mut targets {
            target.discover.packs.clone_from(&packs);
            target.discover.skip.extend_from_slice(&skip);
        }
        Ok(Self { options, targets, files, stamp })
    }

    /// The files and folders that a run would read now. A folder stands for all below it.
    #[cfg(feature = "watch")]
    pub fn reads(&self) -> Vec<PathBuf> {
        let mut reads = self.files.clone();
        for target in &self.targets {
            reads.extend(target.inputs.iter().filter_map(Input::root).map(Path::to_owned));
            let found = crate::project::files::discover::discover(target.inputs.clone(), &target.discover);
            // Links lead out of the inputs, even if they lead to nothing yet.
            let files = found.files();
            let faulty = found.problems.iter().filter_map(Diagnostic::file);
            let all = found.folders.iter().map(PathBuf::as_path).chain(files).chain(faulty);
            reads.extend(all.filter(|path| path.is_symlink()).map(Path::to_owned));
            reads.extend(found.sought);
            reads.extend(target.naming.lock_path.clone());
        }
        reads
    }

    /// The files that a run writes beside its packs.
    #[cfg(feature = "watch")]
    pub fn writes(&self) -> Vec<PathBuf> {
        let mut writes = Vec::new();
        if let Some(stamp) = &self.stamp {
            writes.push(stamp.path.clone());
            writes.extend(stamp.depfile.clone());
        }
        writes.extend(self.targets.iter().filter_map(|target| target.gallery.clone()));
        writes
    }

    /// The folders that a run packs into.
    #[cfg(feature = "watch")]
    pub fn packs(&self) -> Vec<PathBuf> {
        self.targets.iter().map(|target| target.output.clone()).collect()
    }
}

/// `--engine` picks among the file's targets, or else makes one from its top-level keys.
fn select(file: &Config, asked: &PackOptions) -> Result<Vec<Config>> {
    let mut targets = file.targets();
    targets.retain(|target| asked.engine.is_none_or(|engine| target.engine.unwrap_or_default() == engine));
    match &mut targets[..] {
        [] => targets.push(file.clone()),
        [_, _, ..] if asked.output.is_some() => {
            let error = Diagnostic::usage("-o names one folder, but the config file has several targets");
            return Err(error.with_hint("pick one with --engine, or ignore the file with --no-config"));
        }
        _ => {}
    }
    Ok(targets)
}

/// The table with those of its paths that an option can override made to start from the working folder, as theirs do.
fn from_base(mut table: Config, base: &Path) -> Config {
    for path in [&mut table.output, &mut table.saves, &mut table.gallery, &mut table.lock].into_iter().flatten() {
        *path = base.join(portable(path));
    }
    table
}

/// The theme with the keys of the config file, whose text this is.
fn own_theme(config: &Config, text: &str, base: &Path, options: &PackOptions) -> Result<Theme> {
    let mut theme = match (&options.theme, &config.theme) {
        (Some(theme), _) => theme.clone(),
        (None, Some(name)) => theme::load(&portable(name), base)?,
        (None, None) => Theme::default(),
    };
    for mut keys in [config.colors.clone(), config.style.clone()].into_iter().flatten() {
        // `base` names a theme, as the option does.
        if options.theme.is_some() {
            keys.base = None;
        }
        theme = theme::restyle_from(base, theme, &keys).map_err(|fault| fault.in_text(text))?;
    }
    Ok(theme)
}

fn naming(config: &Config, base: &Path, options: &PackOptions) -> Result<Naming> {
    let catalog = config.catalog.as_deref().map(|path| base.join(portable(path)));
    let beside_config = options.config.as_ref().map(|_| base.join(lockfile::FILE_NAME));
    Naming::load(catalog.as_deref(), config.lock.clone().or(beside_config))
}

fn settle(
    config: Config,
    theme: Theme,
    naming: Naming,
    base: &Path,
    options: &PackOptions,
    given: &[Input],
) -> Result<Target> {
    let engine = config.engine.unwrap_or_default();
    let mut preview = options.preview.or(&config.preview.clone().unwrap_or_default());
    if preview.scale.is_none() {
        preview.size.get_or_insert(DEFAULT_PREVIEW);
    }
    let has_atlas = config.atlas.unwrap_or(engine.spec().atlas);
    let target = Target {
        inputs: if given.is_empty() { project::inputs(&config.inputs, base)? } else { given.to_vec() },
        discover: project::discover_options(&config, base, &options.read)?,
        ids: options.ids.clone(),
        naming,
        strict: config.strict.unwrap_or_default(),
        max_difficulty: options.max_difficulty.or(config.max_difficulty.map(Into::into)),
        budget: config.budget.unwrap_or(DEFAULT_BUDGET),
        style: Style::new(theme, config.crosses.unwrap_or_default()),
        kinds: kinds::wanted(&config),
        preview,
        has_pieces: config.pieces.unwrap_or(engine.spec().has_helper),
        overlay: config.overlay.unwrap_or_default(),
        board: config.board.unwrap_or_default(),
        board_state: config.board_state.unwrap_or_default(),
        kit: config.kit.unwrap_or_default(),
        saves: config.saves,
        progress: config.progress.unwrap_or_default(),
        engine,
        output: config.output.unwrap_or_else(|| base.join(DEFAULT_FOLDER)),
        page_side: has_atlas.then_some(config.page_size.unwrap_or(DEFAULT_PAGE_SIDE)),
        is_split: config.split.unwrap_or_default(),
        is_lean: config.lean.unwrap_or_default(),
        png: config.png.unwrap_or(engine.spec().png),
        namespace: config.namespace,
        gallery: config.gallery,
    };
    check(&target)?;
    Ok(target)
}

fn check(target: &Target) -> Result<()> {
    target.preview.check().map_err(|error| error.about("preview"))?;
    target.progress.check().map_err(|error| error.about("progress"))?;
    target.kit.check().map_err(|error| error.about("kit"))?;
    check_folder_name(&target.output)?;
    let output = real_path(&target.output);
    let is_own = |root: PathBuf| root == output || names::folders().any(|name| root.starts_with(output.join(name)));
    let wants_saves = target.kinds.contains(&PictureKind::Progress) || target.board_state == BoardState::Progress;
    let problem = if target.inputs.is_empty() {
        "there is nothing to pack: name a puzzle file or folder, or set `inputs` in thumbgen.toml".to_owned()
    } else if is_stream(&target.output) {
        "a pack is a folder, so it cannot go to standard output".to_owned()
    } else if target.inputs.iter().filter_map(Input::root).map(real_path).any(is_own) {
        format!("the output {} is also an input", target.output.display())
    } else if target.page_side.is_some_and(|side| !(LEAST_PAGE_SIDE..=MAX_PIXELS).contains(&side)) {
        format!("the page size must be from {LEAST_PAGE_SIDE} to the limit of {MAX_PIXELS} pixels")
    } else if target.is_split && target.naming.catalog.chapters().is_empty() {
        "`split` needs chapters: name a file that has some with `catalog`".to_owned()
    } else if wants_saves && target.saves.is_none() {
        "pictures of progress need a save file: give --progress, or set `saves`".to_owned()
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(problem))
}
