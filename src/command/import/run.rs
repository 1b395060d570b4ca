//! Runs the jobs of one output folder, and tells what has become of each level.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use rayon::prelude::*;

use super::art::Art;
use super::folder::Folder;
use super::job::Job;
use super::make::{Maker, NewLevel, Outcome, Picture, State};
use super::write::{Delivery, Writer};
use crate::base::{Diagnostic, Event, Observer, Result, Size, some_of};
use crate::command::fix::Repair;
use crate::project::files::notes::size_in;

/// How many files are worked on at a time.
const CHUNK: usize = 256;

/// One level that was made of art.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// Its files are `<id>_PZL.png` and `<id>_SLV.png` in the `folder`.
    pub id: String,
    /// The output folder.
    pub folder: PathBuf,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// What it took to make it solvable by line logic, if it was written in this run.
    pub repair: Option<Repair>,
    /// Whether it was written, as opposed to up to date.
    pub is_changed: bool,
}

/// A level that an import has left as the user did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LeftLevel {
    /// As in [`Imported`].
    pub id: String,
    /// The output folder.
    pub folder: PathBuf,
    /// Why it was left.
    pub reason: LeftAlone,
}

/// Why a level is not as its art would give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeftAlone {
    /// One of its files, or its start, was edited.
    Edited,
    /// It was deleted.
    Deleted,
    /// The recipe skips its picture, but the level is still there.
    Skipped,
    /// A recipe made it of art that no recipe has now.
    WithoutArt,
}

pub struct Run<'a> {
    writer: Writer<'a>,
    observer: &'a dyn Observer,
    levels: Vec<Imported>,
    left: Vec<(usize, LeftAlone)>,
    /// The levels that some job has not skipped.
    counted: HashSet<usize>,
    /// The keys of the art so far.
    seen: HashSet<&'a PathBuf>,
}

impl<'a> Run<'a> {
    pub fn new(writer: Writer<'a>, observer: &'a dyn Observer) -> Self {
        Self { writer, observer, levels: Vec::new(), left: Vec::new(), counted: HashSet::new(), seen: HashSet::new() }
    }

    /// Returns the errors, which the observer has heard too.
    pub fn job(&mut self, job: &Job, all: &'a [Art]) -> Vec<Diagnostic> {
        let (observer, mut errors, mut refused) = (self.observer, Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let mut report = |message: Diagnostic| {
            errors.extend(message.is_error().then(|| message.clone()));
            observer.report(message);
        };
        observer.event(Event::Expected(all.len()));
        for chunk in all.chunks(CHUNK) {
            let make = |art| {
                let outcome = Maker { job, art, folder: &self.writer.folder, observer }.run();
                observer.event(Event::Advanced);
                outcome
            };
            for (art, outcome) in chunk.iter().zip(chunk.par_iter().map(make).collect::<Vec<_>>()) {
                let mut messages = Vec::new();
                self.note_hash(art);
                match outcome {
                    Ok(Outcome::Skipped) => {
                        self.skip(&Vec::from_iter(self.writer.folder.of_art(art).iter().map(|it| it.0)));
                    }
                    Ok(Outcome::OtherSettings(ids, flags)) => refused.entry(flags).or_default().extend(ids),
                    Ok(Outcome::Pictures(pictures)) => self.pictures(job, art, pictures, &mut messages),
                    Err(error) => messages.push(error),
                }
                if self.seen.insert(&art.key) {
                    messages.extend(self.writer.folder.halves(art));
                }
                messages.dedup();
                messages.into_iter().for_each(|message| report(message.in_file(&art.source.path)));
            }
        }
        for ([old, new], ids) in refused {
            let levels = some_of("level", ids.iter().map(String::as_str));
            let error = Diagnostic::error(format!("kept {levels}, made with {old}, since this import has {new}"));
            report(error.in_file(&job.output).with_hint("give the same settings, or pass --force for the new ones"));
        }
        errors
    }

    /// Notes that a file has changed, so that it can still be followed whatever becomes of its pictures.
    fn note_hash(&mut self, art: &Art) {
        let folder = &mut self.writer.folder;
        let stale = folder.of_art(art).into_iter().filter(|(.., it)| it.art_hash != art.hash && !art.hash.is_empty());
        for index in Vec::from_iter(stale.map(|(index, ..)| index)) {
            let origin = folder.origin(index);
            (origin.art_hash, origin.picture_hash) = (art.hash.clone(), String::new());
        }
    }

    fn skip(&mut self, levels: &[usize]) {
        let present = levels.iter().filter(|&&index| !self.writer.folder.levels[index].line.deleted);
        self.left.extend(present.map(|&index| (index, LeftAlone::Skipped)));
    }

    fn pictures(&mut self, job: &Job, art: &Art, pictures: Vec<Picture>, messages: &mut Vec<Diagnostic>) {
        let mut earlier = HashMap::<_, Vec<_>>::new();
        for (index, _, origin) in self.writer.folder.of_art(art) {
            earlier.entry(origin.picture.clone()).or_default().push(index);
        }
        let mut spare = Vec::new();
        for Picture { suffix, state, messages: own } in pictures {
            messages.extend(own);
            let levels = earlier.remove(&suffix).unwrap_or_default();
            match state {
                State::Skipped => self.skip(&levels),
                State::Failed => {}
                State::Current(hash) => {
                    for index in levels {
                        let origin = self.writer.folder.origin(index);
                        origin.recipe |= job.table.is_some();
                        origin.picture_hash.clone_from(&hash);
                        self.count(index, None);
                    }
                }
                State::Traced(new) => spare.extend(self.deliver(job, art, &new, levels, messages)),
            }
        }
        spare.extend(earlier.into_values().flatten());
        spare.sort_unstable();
        for level in spare.into_iter().map(|index| &self.writer.folder.levels[index]).filter(|it| !it.line.deleted) {
            let warning = Diagnostic::warning(format!("{} no longer gives this level", art.source.path.display()));
            messages.push(warning.in_file(&self.writer.folder.mask_of(level)).with_hint("delete it and its reveal"));
        }
    }

    /// Writes the levels of one picture. Returns those of its `earlier` levels that it no longer gives.
    fn deliver(
        &mut self,
        job: &Job,
        art: &Art,
        all: &[NewLevel],
        earlier: Vec<usize>,
        messages: &mut Vec<Diagnostic>,
    ) -> Vec<usize> {
        let mut by_tile: HashMap<_, _> =
            earlier.into_iter().map(|index| (self.writer.folder.origin(index).tile.clone(), index)).collect();
        let (mut done, mut is_whole) = (Vec::new(), true);
        for new in all {
            let own = new.line.origin.as_ref().and_then(|origin| by_tile.remove(&origin.tile));
            match self.writer.put(own, Delivery { job, art, new, warnings: messages }) {
                Ok((index, is_changed)) => {
                    self.count(index, is_changed.then_some(new));
                    done.push(index);
                }
                Err(problem) => {
                    self.left.extend(own.filter(|_| !problem.is_error()).map(|index| (index, LeftAlone::Edited)));
                    messages.push(problem);
                    is_whole = false;
                }
            }
        }
        let folder = &mut self.writer.folder;
        // The next run must trace the picture again, or it would say nothing of the tile that is missing.
        done.into_iter().filter(|_| !is_whole).for_each(|index| folder.origin(index).picture_hash.clear());
        // A deleted tile that the picture no longer has is not out of date.
        let settings = all.first().and_then(|new| Some(&new.line.origin.as_ref()?.settings));
        for (&index, settings) in by_tile.values().filter_map(|index| Some((index, settings?))) {
            if folder.levels[index].line.deleted {
                folder.origin(index).settings.clone_from(settings);
            }
        }
        by_tile.into_values().collect()
    }

    /// `written` is what this run has made of it.
    fn count(&mut self, index: usize, written: Option<&NewLevel>) {
        self.counted.insert(index);
        let (folder, level) = (&self.writer.folder.path, &self.writer.folder.levels[index]);
        let size = level.line.mask.as_deref().and_then(size_in).and_then(|size| size.parse().ok());
        let repair = written.and_then(|it| it.repair.clone());
        match size {
            _ if level.line.deleted => self.left.push((index, LeftAlone::Deleted)),
            Some(Size { width, height }) if !level.is_edited() => self.levels.push(Imported {
                id: level.id(),
                folder: folder.clone(),
                width: width as usize,
                height: height as usize,
                repair: repair.map(|(kind, cells)| Repair { id: level.id(), kind, cells }),
                is_changed: written.is_some(),
            }),
            _ => self.left.push((index, LeftAlone::Edited)),
        }
    }

    /// Saves the notes. `are_all_recipes` says that the jobs were all the recipes that the folder has.
    pub fn finish(
        mut self,
        are_all_recipes: bool,
        levels: &mut Vec<Imported>,
        left: &mut Vec<LeftLevel>,
    ) -> Result<Folder> {
        let folder = self.writer.folder;
        for (index, level) in folder.levels.iter().enumerate().filter(|(_, it)| are_all_recipes && !it.line.deleted) {
            let is_from_a_recipe = level.line.origin.as_ref().is_some_and(|origin| origin.recipe);
            if is_from_a_recipe && level.art.as_ref().is_some_and(|art| !self.seen.contains(art)) {
                self.left.push((index, LeftAlone::WithoutArt));
            }
        }
        // One table may skip what another imports.
        self.left.retain(|(index, reason)| *reason != LeftAlone::Skipped || !self.counted.contains(index));
        let entry = |(index, reason): (usize, _)| LeftLevel {
            id: folder.levels[index].id(),
            folder: folder.path.clone(),
            reason,
        };
        left.extend(self.left.into_iter().map(entry));
        levels.extend(self.levels);
        folder.save(self.observer).map(|()| folder)
    }
}
