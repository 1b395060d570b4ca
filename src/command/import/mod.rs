//! `thumbgen import`

mod options;
mod review;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use options::Import;
use rayon::prelude::*;

use super::fix::Repair;
use super::output::Written;
use crate::base::{Color, Diagnostic, Event, Grid, Observer, Result, id};
use crate::format::art::{self, PngNote, artwork};
use crate::project::files::art::find_art;
use crate::project::files::disk::{self, Flush};
use crate::project::files::guard::Guard;
use crate::project::files::output::{Destination, check_folder_name};
use crate::project::files::paths::extension;
use crate::project::files::source::{InputFile, Suffixes};
use crate::puzzle::MuralPlace;
use crate::puzzle::import::review::Panels;
use crate::puzzle::import::{self, Recipe, Subject, Traced};
use crate::render::bitmap::Bitmap;
use crate::render::encode::{self, PngMode};

/// How many files are worked on at a time.
const CHUNK: usize = 256;

/// What [`import()`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportReport {
    /// The levels that are in the folder as the art now gives them, in the order of the inputs.
    pub levels: Vec<Imported>,
    /// The gallery, if one was asked for.
    pub gallery: Option<Written>,
}

/// One level that was made of art.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// Its files are `<id>_PZL.png` and `<id>_SLV.png`.
    pub id: String,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// What it took to make it solvable by line logic, if anything.
    pub repair: Option<Repair>,
    /// Whether its files were written, as opposed to up to date.
    pub is_changed: bool,
}

/// Makes nonograms of art. Each is solvable by line logic, and has the art in colour for its reveal.
///
/// # Errors
/// If the options make no sense, or the levels or the gallery have nowhere to go.
pub fn import(options: &Import, observer: &dyn Observer) -> Result<ImportReport> {
    let recipe = options.recipe()?;
    check_folder_name(&options.output)?;
    let folder = Destination::Folder(options.output.clone());
    folder.check()?;
    options.gallery.as_deref().map(review::check_path).transpose()?;
    let found = find_art(&options.paths, [&options.output].into_iter().chain(&options.gallery).cloned().collect())?;
    for problem in &found.problems {
        observer.report(problem.clone());
    }
    let inputs = || found.sources.iter().flat_map(InputFile::files);
    let guard = Guard::new(inputs(), observer).forced(options.force);
    let importer = Importer { options, recipe, observer };

    let (mut report, mut panels) = (ImportReport::default(), Vec::new());
    let mut writer =
        LevelWriter { folder: &folder, guard: &guard, force: options.force, sources_by_id: HashMap::new() };
    let mut errors: Vec<_> = found.problems.iter().filter(|problem| problem.is_error()).cloned().collect();
    observer.event(Event::Expected(found.sources.len()));
    for sources in found.sources.chunks(CHUNK) {
        let outcomes: Vec<_> = sources.par_iter().map(|source| importer.file(source)).collect();
        for (source, (drafts, mut messages)) in sources.iter().zip(outcomes) {
            for mut draft in drafts {
                match writer.write(&mut draft, &source.path, &mut messages) {
                    Ok(()) => {
                        report.levels.push(draft.level);
                        panels.extend(draft.panels);
                    }
                    Err(problem) => messages.push(problem),
                }
            }
            messages.dedup();
            for message in messages {
                let message = message.in_file(&source.path);
                errors.extend(message.is_error().then(|| message.clone()));
                observer.report(message);
            }
        }
    }
    if let Some(path) = options.gallery.as_deref().filter(|path| !panels.is_empty() || extension(path) != "png") {
        report.gallery = Some(review::write(path, &report.levels, &panels, guard, &errors)?);
    }
    Ok(report)
}

/// A level that is ready to be written.
struct LevelFiles {
    level: Imported,
    mask: Vec<u8>,
    reveal: Vec<u8>,
    panels: Option<Panels>,
}

struct Importer<'a> {
    options: &'a Import,
    recipe: Recipe,
    observer: &'a dyn Observer,
}

impl Importer<'_> {
    /// The levels of one file, and what there is to say about it.
    fn file(&self, source: &InputFile) -> (Vec<LevelFiles>, Vec<Diagnostic>) {
        let (mut levels, mut messages) = (Vec::new(), Vec::new());
        match self.subjects(source) {
            Ok(subjects) => {
                self.observer.event(Event::Expected(subjects.len()));
                let outcomes: Vec<_> = subjects.par_iter().map(|subject| self.subject(subject, &source.id)).collect();
                for (own_levels, own_messages) in outcomes {
                    levels.extend(own_levels);
                    messages.extend(own_messages);
                }
            }
            Err(error) => messages.push(error),
        }
        self.observer.event(Event::Advanced);
        (levels, messages)
    }

    fn subjects(&self, source: &InputFile) -> Result<Vec<Subject>> {
        let artwork = artwork::read(&source.bytes()?, &self.options.sprites, self.recipe.rendering())?;
        import::find_subjects(artwork, &self.recipe)
    }

    fn subject(&self, subject: &Subject, file_id: &str) -> (Vec<LevelFiles>, Vec<Diagnostic>) {
        let mut messages = Vec::new();
        let levels = import::trace(subject, &self.recipe, &mut messages).unwrap_or_else(|error| {
            let part = subject.suffix.trim_start_matches('_');
            messages.push(if part.is_empty() { error } else { error.about(part) });
            Vec::new()
        });
        self.observer.event(Event::Advanced);
        (levels.iter().map(|level| self.files(subject, level, file_id)).collect(), messages)
    }

    fn files(&self, subject: &Subject, traced: &Traced, file_id: &str) -> LevelFiles {
        let mural = traced.place.as_ref().map(|(tile, (width, height))| MuralPlace {
            name: format!("{}{}", file_id.rsplit('/').next().unwrap_or_default(), subject.suffix),
            x: tile.columns.start as u32,
            y: tile.rows.start as u32,
            width: *width as u32,
            height: *height as u32,
        });
        // The reveal has the place too, since an editor that touches up the mask drops its note.
        let note = PngNote { mural, ..PngNote::default() };
        let reveal = sealed_png(traced.reveal.clone(), &note);
        let mask =
            sealed_png(traced.mask(), &PngNote { start: traced.start.as_ref().map(ToString::to_string), ..note });
        let id = format!("{file_id}{}", traced.suffix);
        let repair = traced.repair().map(|(kind, cells)| Repair { id: id.clone(), kind, cells });
        let (width, height) = (traced.picture.width(), traced.picture.height());
        let panels = self.options.gallery.as_ref().map(|_| Panels::new(subject, traced));
        LevelFiles { level: Imported { id, width, height, repair, is_changed: false }, mask, reveal, panels }
    }
}

fn sealed_png(pixels: Grid<Color>, note: &PngNote) -> Vec<u8> {
    let note = note.sealed(&pixels);
    note.put_into(&encode::png(&Bitmap::from_pixels(pixels), PngMode::default()))
        .expect("the encoder writes whole files")
}

struct LevelWriter<'a> {
    folder: &'a Destination,
    guard: &'a Guard<'a>,
    force: bool,
    /// The art of each level so far, by its folded id.
    sources_by_id: HashMap<String, &'a Path>,
}

impl<'a> LevelWriter<'a> {
    fn write(&mut self, files: &mut LevelFiles, source: &'a Path, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let id = &files.level.id;
        if let Some(other) = self.sources_by_id.get(&id::folded(id)) {
            let message = format!("the id `{id}` is also that of a level of {}, ignoring case", other.display());
            return Err(Diagnostic::error(message).with_hint("rename one of them"));
        }
        self.sources_by_id.insert(id::folded(id), source);
        let Suffixes { mask, reveal } = Suffixes::default();
        let mut path = |suffix: String| -> Result<PathBuf> {
            Ok(self.folder.path(&format!("{id}{suffix}"), "png", warnings)?.expect("a folder has files"))
        };
        // The reveal goes first: a mask without one would be a level.
        let pair = [(path(reveal)?, &files.reveal), (path(mask)?, &files.mask)];
        for (path, new) in &pair {
            let Some(old) = disk::read_if_present(path)?.filter(|old| old != *new) else { continue };
            self.guard.check(path)?;
            let is_sealed = || Some(PngNote::of(&old)?.is_sealed(&art::read_pixels(&old, None).ok()?));
            if !self.force && is_sealed() != Some(true) {
                let warning =
                    Diagnostic::warning("kept this level, since the file was edited, or not written by import");
                return Err(warning.in_file(path).with_hint("--force replaces it"));
            }
        }
        for (path, new) in &pair {
            files.level.is_changed |= disk::write_unless(path, new, Flush::No, || Ok(()))?;
        }
        Ok(())
    }
}
