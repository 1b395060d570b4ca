//! Traces the pictures of one file whose levels are missing or out of date. It writes nothing.

use std::collections::HashMap;

use rayon::prelude::*;

use super::art::Art;
use super::folder::{Folder, Level};
use super::job::Job;
use super::settings::{Settings, as_flags};
use crate::base::{Color, Diagnostic, Event, Grid, Observer, Result};
use crate::format::Note;
use crate::format::art::png_with_note;
use crate::project::files::notes::{ArtOrigin, Line, pixel_hash};
use crate::project::files::paths::path_from;
use crate::project::files::source::Suffixes;
use crate::puzzle::MuralPlace;
use crate::puzzle::import::{self, Subject, Traced};
use crate::puzzle::repair::RepairKind;
use crate::render::bitmap::Bitmap;
use crate::render::encode::{self, PngMode};

/// What is to happen to the levels of one file.
pub enum Outcome {
    Skipped,
    /// These levels were made with the first flags, and would now get the second.
    OtherSettings(Vec<String>, [String; 2]),
    Pictures(Vec<Picture>),
}

pub struct Picture {
    pub suffix: String,
    pub state: State,
    pub messages: Vec<Diagnostic>,
}

pub enum State {
    Skipped,
    Failed,
    /// Its levels were made of the pixels with this hash, which it still has.
    Current(String),
    Traced(Vec<NewLevel>),
}

/// A level that is ready to be written.
pub struct NewLevel {
    /// The id that follows from its art.
    pub id: String,
    pub line: Line,
    pub repair: Option<(RepairKind, Vec<(usize, usize)>)>,
    pub mask: Vec<u8>,
    pub reveal: Vec<u8>,
}

pub struct Maker<'a> {
    pub job: &'a Job,
    pub art: &'a Art,
    pub folder: &'a Folder,
    pub observer: &'a dyn Observer,
}

impl Maker<'_> {
    pub fn run(&self) -> Result<Outcome> {
        let Self { job, art, .. } = *self;
        if job.skips(art, "") {
            return Ok(Outcome::Skipped);
        }
        let mut by_picture = HashMap::<&str, Vec<_>>::new();
        let (mut refused, mut flags) = (Vec::new(), None);
        for (_, level, origin) in self.folder.of_art(art) {
            by_picture.entry(&origin.picture).or_default().push((level, origin));
            let wanted = job.settings(art, &origin.picture)?;
            let is_left_alone = level.line.deleted || job.skips(art, &origin.picture);
            if !is_left_alone && !job.allows(art, origin, &wanted) && !job.forces(&level.ids(art)) {
                refused.push(level.id());
                flags.get_or_insert_with(|| [&origin.settings, &wanted.values].map(as_flags));
            }
        }
        // Other settings may cut the file in another way, so none of its pictures is traced.
        if let Some(flags) = flags {
            return Ok(Outcome::OtherSettings(refused, flags));
        }
        // A file of one picture that has the same bytes need not even be decoded.
        if let Some(levels @ [(_, origin), ..]) = by_picture.get("").map(Vec::as_slice)
            && levels.iter().all(|(level, origin)| level.line.deleted || origin.art_hash == art.hash)
            && let hash = &levels.iter().find(|(level, _)| !level.line.deleted).map_or(*origin, |it| it.1).picture_hash
            && self.are_current(levels, hash, &job.settings(art, "")?)
        {
            let state = State::Current(hash.clone());
            return Ok(Outcome::Pictures(vec![Picture { suffix: String::new(), state, messages: Vec::new() }]));
        }

        let subjects = subjects(job, art)?;
        self.observer.event(Event::Expected(subjects.len()));
        let picture = |(suffix, subject): (String, Option<(Subject, Settings)>)| {
            let (levels, mut messages) = (by_picture.get(&*suffix).map_or(&[][..], Vec::as_slice), Vec::new());
            let state =
                subject.map_or(State::Skipped, |(it, settings)| self.trace(&it, &settings, levels, &mut messages));
            self.observer.event(Event::Advanced);
            Picture { suffix, state, messages }
        };
        Ok(Outcome::Pictures(subjects.into_par_iter().map(picture).collect()))
    }

    /// Whether the levels of a picture were made of the pixels with this hash, and nobody has asked for them anew.
    fn are_current(&self, levels: &[(&Level, &ArtOrigin)], hash: &str, wanted: &Settings) -> bool {
        let is_current = |&(level, origin): &(&Level, &ArtOrigin)| {
            let (ids, is_same) = (level.ids(self.art), !hash.is_empty() && origin.picture_hash == hash);
            origin.settings == wanted.values
                && match level.line.deleted {
                    true => !self.job.restores(&ids),
                    false => is_same && !self.job.forces(&ids) && !(level.has_lost_reveal() && self.job.restores(&ids)),
                }
        };
        !levels.is_empty() && levels.iter().all(is_current)
    }

    fn trace(
        &self,
        subject: &Subject,
        settings: &Settings,
        levels: &[(&Level, &ArtOrigin)],
        messages: &mut Vec<Diagnostic>,
    ) -> State {
        let picture_hash = pixel_hash(&subject.pixels);
        if self.are_current(levels, &picture_hash, settings) {
            return State::Current(picture_hash);
        }
        let origin = ArtOrigin {
            art: levels.first().map_or_else(|| path_from(&self.folder.path, &self.art.path), |it| it.1.art.clone()),
            picture: subject.suffix.clone(),
            tile: String::new(),
            settings: settings.values.clone(),
            recipe: self.job.table.is_some()
                || levels.iter().any(|(_, it)| it.recipe && it.settings == settings.values),
            art_hash: self.art.hash.clone(),
            picture_hash,
        };
        // Games know a mural by its name, so that outlasts the name of its art.
        let mural = levels.iter().find_map(|(level, _)| Some(level.line.note.mural.as_ref()?.name.clone()));
        let mural = mural.unwrap_or_else(|| format!("{}{}", self.art.source.name(), subject.suffix));
        match import::trace(subject, &settings.recipe, messages) {
            Ok(all) => State::Traced(all.iter().map(|traced| self.level(traced, &origin, &mural)).collect()),
            Err(error) => {
                let part = subject.suffix.trim_start_matches('_');
                messages.push(if part.is_empty() { error } else { error.about(part) });
                State::Failed
            }
        }
    }

    fn level(&self, traced: &Traced, origin: &ArtOrigin, mural: &str) -> NewLevel {
        let mural = traced.place.as_ref().map(|(tile, (width, height))| MuralPlace {
            name: mural.to_owned(),
            x: tile.columns.start as u32,
            y: tile.rows.start as u32,
            width: *width as u32,
            height: *height as u32,
        });
        let (id, mask) = (self.art.id_of(&traced.suffix), traced.puzzle.mask());
        let mut line = Line {
            file: format!("{id}{}.png", Suffixes::default().mask),
            deleted: false,
            origin: Some(ArtOrigin { tile: traced.suffix[origin.picture.len()..].to_owned(), ..origin.clone() }),
            note: Note { start: traced.puzzle.start.as_ref().map(ToString::to_string), mural, seal: None },
            mask: Some(pixel_hash(&mask)),
            reveal: Some(pixel_hash(&traced.reveal)),
        };
        line.note.seal = Some(line.seal());
        // Each file is sealed by itself, so that a change to one does not rewrite the other.
        let mask = png_with_note(&png(mask), &Note { seal: line.mask.clone(), ..line.note.clone() });
        let reveal = png_with_note(&png(traced.reveal.clone()), &Note { seal: line.reveal.clone(), ..Note::default() });
        NewLevel { id, line, repair: traced.puzzle.repair(), mask, reveal }
    }
}

pub fn png(pixels: Grid<Color>) -> Vec<u8> {
    encode::png(&Bitmap::from_pixels(pixels), PngMode::default())
}

/// A picture's suffix, and unless it is skipped, its pixels and its settings.
type Cut = (String, Option<(Subject, Settings)>);

/// The pictures of a file. One with settings of its own is cut from the file as those would read it.
pub fn subjects(job: &Job, art: &Art) -> Result<Vec<Cut>> {
    let usual = job.settings(art, "")?;
    let (mut all, mut readings) = (Vec::new(), HashMap::<_, HashMap<_, _>>::new());
    for mut subject in art.subjects(&usual)? {
        let suffix = subject.suffix.clone();
        let settings = job.settings(art, &suffix)?;
        if job.skips(art, &suffix) {
            all.push((suffix, None));
            continue;
        } else if settings.values != usual.values {
            let flags = as_flags(&settings.values);
            if !readings.contains_key(&flags) {
                let reading = art.subjects(&settings)?.into_iter().map(|it| (it.suffix.clone(), it));
                readings.insert(flags.clone(), reading.collect());
            }
            let gone = || Diagnostic::error(format!("with its own settings, there is no `{}`", art.id_of(&suffix)));
            subject = readings.get_mut(&flags).and_then(|reading| reading.remove(&suffix)).ok_or_else(gone)?;
        }
        all.push((suffix, Some((subject, settings))));
    }
    Ok(all)
}
