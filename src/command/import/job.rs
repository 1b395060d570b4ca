//! One `[[import]]` table, or the command line that says the same.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use globset::{GlobBuilder, GlobMatcher};

use super::art::Art;
use super::options::Import;
use super::settings::{Settings, values_of};
use crate::base::{Diagnostic, Result, closest, id};
use crate::format::quoted;
use crate::project::ConfigFile;
use crate::project::config::{ImportSettings, ImportTable};
use crate::project::files::discover::Input;
use crate::project::files::notes::ArtOrigin;
use crate::project::files::output::{Destination, check_folder_name};
use crate::project::files::paths::{extension, is_stream, with_slashes};

pub struct Job {
    pub art: Vec<Input>,
    pub output: PathBuf,
    pub gallery: Option<PathBuf>,
    /// Its index among the `[[import]]` tables, if it is one.
    pub table: Option<usize>,
    /// For a command line, the table that would say the same.
    pub as_table: String,
    force: bool,
    restore: bool,
    /// The only levels that `force` and `restore` are for, if any.
    chosen: Vec<String>,
    settings: ImportSettings,
    skip: Vec<Name>,
    /// A later one prevails.
    overrides: Vec<(Name, ImportSettings)>,
}

/// An id, a path or a wildcard that stands for some pictures.
struct Name {
    written: String,
    folded: String,
    wildcard: Option<GlobMatcher>,
    is_used: AtomicBool,
}

impl Job {
    pub fn all(options: &Import, file: &ConfigFile) -> Result<Vec<Self>> {
        let settings = Settings::new(&options.settings())?;
        if !options.ids.is_empty() && !options.force && !options.restore {
            return Err(Diagnostic::usage("--id needs --force or --restore"));
        } else if !options.paths.is_empty() {
            let job = Self::new(options, Input::of_paths(&options.paths)?, options.output.clone(), options.settings());
            let art = Vec::from_iter(options.paths.iter().map(|path| quoted_path(path))).join(", ");
            let keys: String = settings.values.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
            let as_table = format!("[[import]]\nart = [{art}]\noutput = {}\n{keys}", quoted_path(&job.output));
            return Ok(vec![Self { as_table, ..job }.checked()?]);
        }
        let tables = file.config.import.as_deref().unwrap_or_default();
        if tables.is_empty() {
            return Err(Diagnostic::usage("name the art and its folder, or add an [[import]] table to thumbgen.toml")
                .with_hint("as in `thumbgen import art -o puzzles`"));
        } else if !settings.values.is_empty() || options.style.is_some() || !options.output.as_os_str().is_empty() {
            return Err(Diagnostic::usage("without ART, the folders and the settings come from thumbgen.toml alone")
                .with_hint("change the [[import]] table, or name the art"));
        }
        let job = |(index, table)| {
            // The messages are worded for flags.
            let blame = |it: Diagnostic| match it.file() {
                Some(_) => it,
                None => file.blame_import(index, Diagnostic::error(it.message_and_hint().replace("--", ""))),
            };
            Self::of_table(options, file, table).map(|job| Self { table: Some(index), ..job }).map_err(blame)
        };
        tables.iter().enumerate().map(job).collect()
    }

    fn new(options: &Import, art: Vec<Input>, output: PathBuf, settings: ImportSettings) -> Self {
        let (gallery, chosen) = (options.gallery.clone(), options.ids.iter().map(|id| id::folded(id)).collect());
        let (force, restore, (table, as_table, skip, overrides)) = (options.force, options.restore, Default::default());
        Self { art, output, gallery, table, as_table, force, restore, chosen, settings, skip, overrides }
    }

    fn of_table(options: &Import, file: &ConfigFile, table: &ImportTable) -> Result<Self> {
        let mut job =
            Self::new(options, file.inputs_at(table.art.all())?, file.resolve(&table.output), table.settings());
        job.gallery = job.gallery.or_else(|| Some(file.resolve(table.gallery.as_ref()?)));
        job.force |= table.force == Some(true);
        job.skip = table.skip.iter().flat_map(|names| names.all()).map(|name| Name::new(name)).collect();
        Settings::new(&job.settings)?;
        for (name, own) in &table.picture {
            Settings::new(&own.or(&job.settings)).map_err(|error| error.about(format!("picture `{name}`")))?;
            job.overrides.push((Name::new(name), own.clone()));
        }
        // The more exactly a name says which pictures it means, the later it comes.
        job.overrides.sort_by_key(|(name, _)| (name.wildcard.is_none(), name.folded.len()));
        job.checked()
    }

    fn checked(mut self) -> Result<Self> {
        if self.output.as_os_str().is_empty() || is_stream(&self.output) {
            return Err(Diagnostic::usage("the output must be a folder"));
        }
        check_folder_name(&self.output)?;
        Destination::Folder(self.output.clone()).check()?;
        let Some(gallery) = &mut self.gallery else { return Ok(self) };
        if gallery.as_os_str().is_empty() {
            *gallery = self.output.join("gallery.html");
        } else if !["html", "htm", "png"].contains(&&*extension(gallery)) {
            let message = format!("cannot write {}: the gallery is an .html or a .png file", gallery.display());
            return Err(Diagnostic::usage(message));
        }
        crate::pack::check_gallery(gallery).map(|()| self)
    }

    pub fn skips(&self, art: &Art, picture: &str) -> bool {
        let names = art.names(picture);
        // Each name is tried, so that none counts as unused.
        self.skip.iter().filter(|name| name.matches(&names)).count() > 0
    }

    pub fn settings(&self, art: &Art, picture: &str) -> Result<Settings> {
        Settings::new(&self.own_settings(art, picture).or(&self.settings))
    }

    fn own_settings(&self, art: &Art, picture: &str) -> ImportSettings {
        let names = art.names(picture);
        let matching = self.overrides.iter().filter(|(name, _)| name.matches(&names));
        matching.fold(ImportSettings::default(), |earlier, (_, own)| own.or(&earlier))
    }

    /// Whether a level has the `wanted` settings, or the user has asked for the change. Editing the level's recipe is
    /// such a request, and so is a line for this very picture. Flags are not, since they are so easily forgotten.
    pub fn allows(&self, art: &Art, origin: &ArtOrigin, wanted: &Settings) -> bool {
        let (old, new, own) = (&origin.settings, &wanted.values, values_of(&self.own_settings(art, &origin.picture)));
        self.table.is_some() && origin.recipe
            || old.keys().chain(new.keys()).all(|key| old.get(key) == new.get(key) || own.contains_key(key))
    }

    /// Whether `--force` is for a level with these ids.
    pub fn forces(&self, ids: &[String]) -> bool {
        self.force && self.has_chosen(ids)
    }

    pub fn restores(&self, ids: &[String]) -> bool {
        self.restore && self.has_chosen(ids)
    }

    fn has_chosen(&self, ids: &[String]) -> bool {
        self.chosen.is_empty() || ids.iter().any(|id| self.chosen.contains(&id::folded(id)))
    }

    /// Refuses settings for a picture that cannot be in this art. It has most likely been renamed, and its level would
    /// be made anew without them.
    pub fn check_names(&self, all: &[Art]) -> Result<()> {
        let may_be_in = |name: &Name, art: &Art| {
            name.matches(&art.names("")) || id::is_in_file(&name.folded, &id::folded(&art.source.id))
        };
        let mut names = self.overrides.iter().map(|(name, _)| name).filter(|name| name.wildcard.is_none());
        let Some(name) = names.find(|name| !all.iter().any(|art| may_be_in(name, art))) else { return Ok(()) };
        let hint = match closest(&name.written, all.iter().map(|art| &*art.source.id)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "if its art was renamed, write the new name here".into(),
        };
        Err(Diagnostic::error(format!("the art has no picture `{}`", name.written)).with_hint(hint))
    }

    /// A warning for each name that no picture so far has had.
    pub fn unused_names(&self) -> impl Iterator<Item = Diagnostic> {
        let names = self.skip.iter().chain(self.overrides.iter().map(|(name, _)| name));
        names.filter(|name| !name.is_used.load(Ordering::Relaxed)).map(|name| {
            Diagnostic::warning(format!("`{}` names no picture of the art", name.written))
                .with_hint("a picture goes by the id that it would give its level, or by its path")
        })
    }
}

impl Name {
    fn new(written: &str) -> Self {
        let folded = id::folded(written.replace('\\', "/").trim_start_matches("./").trim_end_matches('/'));
        // What is no valid wildcard may still be a file's name.
        let glob =
            folded.contains(['*', '?', '[', '{']).then(|| GlobBuilder::new(&folded).literal_separator(true).build());
        let wildcard = glob.and_then(Result::ok).map(|glob| glob.compile_matcher());
        Self { written: written.to_owned(), folded, wildcard, is_used: AtomicBool::new(false) }
    }

    fn matches(&self, names: &[String]) -> bool {
        let fits = |name: &String| *name == self.folded || self.wildcard.as_ref().is_some_and(|it| it.is_match(name));
        let is_match = names.iter().any(fits);
        self.is_used.fetch_or(is_match, Ordering::Relaxed);
        is_match
    }
}

fn quoted_path(path: &Path) -> String {
    quoted(&with_slashes(path))
}
