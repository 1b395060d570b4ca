//! Settles what a run of `pack` is to do, from its options and `thumbgen.toml`.

use std::path::{Path, PathBuf};

use super::depfile::Stamp;
use super::host::Host;
use super::options::PackOptions;
use super::target::{DEFAULT_PAGE_SIDE, DEFAULT_PREVIEW, Target};
use super::{kinds, looks, own_files, state_place};
use crate::base::limits::MAX_PIXELS;
use crate::base::{Diagnostic, Result};
use crate::engine::manifest::PictureKind;
use crate::engine::{Engine, Helper};
use crate::format;
use crate::project::config::{BoardState, Config};
use crate::project::files::discover::Input;
use crate::project::files::output::{DEFAULT_FOLDER, check_folder_name};
use crate::project::files::paths::{extension, is_stream, real_path};
use crate::project::files::theme;
use crate::project::{ConfigFile, Extent, Project};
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
        let (stamp, file) = (options.start_stamp(), ConfigFile::load(options.config.as_deref())?);
        let (mut files, mut asked, mut targets) = (Vec::from_iter(file.path.clone()), options.as_config(), Vec::new());
        for mut table in select(&file.config, &options)? {
            if inputs.is_empty() && table.inputs.is_none() && table.shapes.is_none() {
                let advice = "name a puzzle file or folder, or set `inputs` in thumbgen.toml";
                return Err(file.blame(Diagnostic::error(format!("there is nothing to pack: {advice}"))));
            }
            let project = match Project::around(&file, inputs, &options.read, options.lock.as_deref())? {
                Some(project) => project,
                None => Project::new(&file, &table, &options.read, options.lock.as_deref())?,
            };
            let mut themes = Vec::new();
            for (name, theme) in file.themes(&table, options.theme.as_ref())? {
                themes.push((name, theme::restyle(theme, &options.overrides)?));
            }
            // The paths that an option can override start from the working folder, as the options' do.
            let paths = [&mut table.output, &mut table.saves, &mut table.gallery, &mut table.helper_folder];
            for path in paths.into_iter().flatten() {
                *path = file.resolve(path);
            }
            let output = table.output.get_or_insert_with(|| file.base().join(DEFAULT_FOLDER));
            // A pack into another folder is a trial, which leaves the project as it is.
            let is_trial = options.output.as_deref().is_some_and(|asked| real_path(asked) != real_path(output));
            let root = Some(file.base()).filter(|_| file.path.is_some() && !is_trial);
            let mut target = settle(asked.clone().or(&table), themes, project, &options, root);
            files.extend(target.project.files().map(Path::to_owned).chain(target.saves.clone()));
            files.extend(target.themes.iter_mut().flat_map(|(_, style)| style.theme.files.drain(..)));

            targets.push(target);
            // One page cannot show several targets.
            asked.gallery = None;
        }

        // The options may name files of their own. A stamp that is named like a level stays an input, and so is safe.
        let packs: Vec<_> = targets.iter().map(|target| real_path(&target.output)).collect();
        let own = stamp.iter().flat_map(Stamp::files).filter(|path| !format::is_level_extension(&extension(path)));
        let own: Vec<_> = own.chain(&options.gallery).chain(&options.lock).chain(&files).cloned().collect();
        for target in &mut targets {
            target.project.search.packs.extend_from_slice(&packs);
            target.project.search.skip.extend_from_slice(&own);
            if !inputs.is_empty() {
                target.extent = target.project.take_inputs(inputs);
            }
            // A trial into another folder leaves the project's own files as they are.
            let is_other_choice = target.is_partial() || matches!(target.extent, Extent::More | Extent::Elsewhere);
            if options.output.is_some() && is_other_choice {
                target.keeps_lock = false;
                target.gallery = target.gallery.take().filter(|_| options.gallery.is_some());
            }
            if options.new_ids && target.is_partial() {
                let message = "--new-ids is for all of a project's levels, so it takes no choice of them";
                return Err(Diagnostic::usage(message));
            }
            check(target).map_err(|error| file.blame(error))?;
        }
        check_galleries(&targets, &file)?;
        Ok(Self { options, targets, files, stamp })
    }

    /// Watches the files and folders that a run would read now, apart from what it writes.
    #[cfg(feature = "watch")]
    pub fn watch(&self, watch: &mut crate::project::files::watch::Watch) -> Result<()> {
        let (mut reads, mut packs) = (self.files.clone(), Vec::new());
        let mut writes = Vec::from_iter(self.stamp.iter().flat_map(Stamp::files).cloned());
        for target in &self.targets {
            reads.extend(target.project.inputs.iter().filter_map(Input::root).map(Path::to_owned));
            let found = target.project.find();
            // Links lead out of the inputs, even if they lead to nothing yet.
            let faulty = found.problems.iter().filter_map(Diagnostic::file);
            let all = found.folders.iter().map(PathBuf::as_path).chain(found.files()).chain(faulty);
            reads.extend(all.filter(|path| path.is_symlink()).map(Path::to_owned));
            reads.extend(found.sought.into_iter().chain(found.notes).chain(target.project.lock_path.clone()));
            writes.extend(target.gallery.clone());
            packs.push(target.output.clone());
        }
        watch.set_paths(&reads, &writes, &packs)
    }
}

/// `--engine` picks among the file's targets, or else makes one from its top-level keys.
fn select(file: &Config, asked: &PackOptions) -> Result<Vec<Config>> {
    let mut targets = file.targets();
    targets.retain(|target| asked.engine.is_none_or(|engine| target.engine.unwrap_or_default() == engine));
    if targets.is_empty() {
        targets.push(file.clone());
    } else if targets.len() > 1 && asked.output.is_some() {
        let error = Diagnostic::usage("-o names one folder, but the config file has several targets");
        return Err(error.with_hint("pick one with --engine, or ignore the file with --no-config"));
    }
    Ok(targets)
}

/// `root` is the folder of `thumbgen.toml`, if the pack is one of its targets.
fn settle(
    config: Config,
    themes: Vec<(String, Theme)>,
    project: Project,
    options: &PackOptions,
    root: Option<&Path>,
) -> Target {
    let (engine, helper) = (config.engine.unwrap_or_default(), config.helper.unwrap_or_default());
    let mut preview = options.preview.or(&config.preview.clone().unwrap_or_default());
    if preview.scale.is_none() {
        preview.size.get_or_insert(DEFAULT_PREVIEW);
    }
    let has_atlas = config.atlas.unwrap_or(engine.spec().atlas);
    let crosses = config.crosses.unwrap_or_default();
    let themes: Vec<_> = themes.into_iter().map(|(name, theme)| (name, Style::new(theme, crosses))).collect();
    let mut kit = config.kit.clone().unwrap_or_default();
    if kit.density.is_empty() {
        kit.density.clone_from(&preview.density);
    }
    let helper_folder = config.helper_folder.clone().filter(|_| root.is_some() && engine == Engine::Web);
    let output = config.output.clone().unwrap_or_default();
    let host =
        Host::new(engine, &output, root.filter(|_| matches!(engine, Engine::Godot | Engine::Unity | Engine::Unreal)));
    let keys = Config {
        inputs: None,
        ids: None,
        output: None,
        saves: None,
        gallery: None,
        helper_folder: None,
        import: None,
        ..config.clone()
    };
    let settings =
        (keys, &themes, &host.unreal, helper_folder.is_some(), &preview, &options.ids, project.catalog.text());
    Target {
        description: format!("{settings:?}"),
        keeps_lock: options.config.is_some() || project.lock.is_some(),
        project,
        extent: if config.inputs.is_some() { Extent::Whole } else { Extent::Unstated },
        ids: options.ids.clone(),
        strict: config.strict,
        max_difficulty: config.max_difficulty,
        budget: config.budget.unwrap_or(DEFAULT_BUDGET),
        themes,
        kinds: kinds::wanted(&config),
        preview,
        shapes: config.shapes.unwrap_or_default(),
        has_pieces: config.pieces.unwrap_or(engine.spec().has_helper && helper != Helper::None),
        overlay: config.overlay.unwrap_or_default(),
        board: config.board.unwrap_or_default(),
        board_state: config.board_state.unwrap_or_default(),
        kit,
        saves: config.saves,
        progress: config.progress.unwrap_or_default(),
        engine,
        helper,
        helper_folder,
        host,
        output,
        page_side: has_atlas.then_some(config.page_size.unwrap_or(DEFAULT_PAGE_SIDE)),
        is_split: config.split.unwrap_or_default(),
        is_lean: config.lean.unwrap_or_default(),
        png: config.png.unwrap_or(engine.spec().png),
        namespace: config.namespace,
        gallery: config.gallery,
    }
}

/// A gallery shows every solution, so it stays out of what any web target of the project publishes.
fn check_galleries(targets: &[Target], file: &ConfigFile) -> Result<()> {
    let configured = file.config.targets().into_iter().filter_map(|it| Some((it.engine?, file.resolve(&it.output?))));
    let packs = targets.iter().map(|target| (target.engine, target.output.clone())).chain(configured);
    for (_, output) in packs.filter(|(engine, _)| engine.spec().is_served_whole) {
        targets.iter().flat_map(|it| &it.gallery).try_for_each(|it| state_place::refuse_published(it, &output))?;
    }
    targets.iter().flat_map(|target| &target.gallery).try_for_each(|gallery| state_place::check_gallery(gallery))
}

fn check(target: &Target) -> Result<()> {
    looks::check(target)?;
    target.kit.check().map_err(|error| error.about("kit"))?;
    check_folder_name(&target.output)?;
    let output = real_path(&target.output);
    let is_own = |root: PathBuf| root == output || own_files::folders().any(|name| root.starts_with(output.join(name)));
    let wants_saves = target.kinds.contains(&PictureKind::Progress) || target.board_state == BoardState::Progress;
    let problem = if target.helper_folder.as_ref().is_some_and(|folder| real_path(folder).starts_with(&output)) {
        "the `helper-folder` lies in the pack, where the helper goes without that key".to_owned()
    } else if is_stream(&target.output) {
        "a pack is a folder, so it cannot go to standard output".to_owned()
    } else if target.project.inputs.iter().filter_map(Input::root).map(real_path).any(is_own) {
        format!("the output {} is also an input", target.output.display())
    } else if target.page_side.is_some_and(|side| !(LEAST_PAGE_SIDE..=MAX_PIXELS).contains(&side)) {
        format!("the page size must be from {LEAST_PAGE_SIDE} to the limit of {MAX_PIXELS} pixels")
    } else if target.is_split && target.project.catalog.chapters().is_empty() {
        "`split` needs chapters: name a file that has some with `catalog`".to_owned()
    } else if wants_saves && target.saves.is_none() {
        "pictures of progress need a save file: give --progress, or set `saves`".to_owned()
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(problem))
}
