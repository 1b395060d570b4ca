//! Runs a job on every level of the inputs: on all cores, in bounded memory, with results and messages in order.

use std::collections::HashMap;
use std::sync::Mutex;

use rayon::prelude::*;

use super::choice::choose;
use super::closing::Closing;
use super::ids::{Clashes, SeenIds};
use super::level::{Level, Trace, levels_of};
use super::pairs::LooseReveals;
use super::reading::FileOutcome;
use super::source::{Found, InputFile};
use crate::base::{Diagnostic, Event, Observer, PassReason, Result, lock};
use crate::format::Document;

/// How many files are read, and how many levels worked on, at a time.
const CHUNK: usize = 512;

/// The inputs of one command.
pub struct Batch {
    pub found: Found,
    /// By index. A lone file is read ahead, since what it holds decides where the output goes.
    read_ahead: Mutex<HashMap<usize, FileOutcome>>,
    /// Levels that were read and then chosen or revised. They stand in for all the inputs.
    held: Mutex<Option<(Vec<Result<Level>>, Closing)>>,
    pub shape: InputShape,
}

/// What is known of the inputs before a run.
#[derive(Clone, Copy, Debug)]
pub enum InputShape {
    OneFile {
        entries: usize,
        is_list: bool,
        is_image: bool,
    },
    /// No file, or one that cannot be read: a run will only report why.
    Nothing,
    SeveralFiles,
}

impl InputShape {
    pub fn may_have_several_levels(self) -> bool {
        matches!(self, Self::SeveralFiles | Self::OneFile { entries: 2.., .. })
    }
}

/// How a run went.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The levels that were worked on without error.
    pub done: usize,
    pub errors: usize,
    /// The sources that held no level, by index.
    pub barren: Vec<(usize, PassReason)>,
}

/// One step of a run: a level or a result if all is well so far, and what there is to say about it.
struct Task<T> {
    value: Option<T>,
    messages: Vec<Diagnostic>,
}

impl Batch {
    pub fn new(found: Found) -> Self {
        // A stray file counts only if it holds a level, so that a script beside one puzzle changes nothing.
        let (strays, mut counted): (Vec<_>, Vec<_>) =
            (0..found.sources.len()).partition(|&index| found.sources[index].is_stray());
        let mut read_ahead = HashMap::new();
        for chunk in strays.chunks(CHUNK) {
            if counted.len() > 1 {
                break;
            }
            read_ahead.par_extend(chunk.par_iter().map(|&index| (index, found.sources[index].read())));
            let has_levels =
                |index: &&usize| matches!(&read_ahead[*index], FileOutcome::Read(it) if it.puzzle_count() > 0);
            counted.extend(chunk.iter().filter(has_levels));
        }
        let shape = match counted[..] {
            [] => InputShape::Nothing,
            [only] => match read_ahead.entry(only).or_insert_with(|| found.sources[only].read()) {
                FileOutcome::Read(Document { entries, is_list, is_image, .. }) => {
                    InputShape::OneFile { entries: entries.len(), is_list: *is_list, is_image: *is_image }
                }
                FileOutcome::PassedOver(..) | FileOutcome::Failed(_) => InputShape::Nothing,
            },
            _ => InputShape::SeveralFiles,
        };
        Self { found, read_ahead: Mutex::new(read_ahead), held: Mutex::new(None), shape }
    }

    /// Reads all levels now, so that `revise` can see them together.
    pub fn revised(self, revise: impl FnOnce(&mut Vec<Result<Level>>, &Found)) -> Self {
        let (reveals, mut closing) = (LooseReveals::new(&self.found.reveals), Closing::default());
        let mut levels: Vec<_> = self.levels(&reveals, &mut closing, &|_| {}).collect();
        levels.extend(reveals.unused().map(Err));
        revise(&mut levels, &self.found);
        *lock(&self.held) = Some((levels, closing));
        drop(reveals);
        self
    }

    /// Only the levels with these ids, as if they were all that one file holds. With no ids, all levels.
    pub fn only(mut self, ids: &[String]) -> Self {
        if ids.is_empty() {
            return self;
        }
        let (reveals, mut closing) = (LooseReveals::new(&self.found.reveals), Closing::default());
        let held = lock(&self.held).take();
        let chosen = match held {
            Some((levels, of_all)) => {
                closing = of_all;
                choose(ids, &self.found, levels.into_iter())
            }
            None => choose(ids, &self.found, self.levels(&reveals, &mut closing, &|_| {})),
        };
        drop(reveals);
        let is_chosen = |source: &InputFile| chosen.iter().flatten().any(|level| *level.place.file == source.path);
        closing.guesses.retain(|&(_, source, _)| is_chosen(&self.found.sources[source]));
        self.shape = match chosen.iter().flatten().collect::<Vec<_>>()[..] {
            [] => InputShape::Nothing,
            [Level { place, .. }] => {
                InputShape::OneFile { entries: 1, is_list: place.entry.is_some(), is_image: place.position.is_none() }
            }
            _ => InputShape::SeveralFiles,
        };
        self.found.problems.clear();
        Self { held: Mutex::new(Some((chosen, closing))), ..self }
    }

    /// Calls `work` for each level on any thread, and `consume` with each result in the order of the inputs.
    ///
    /// An error of `work`, and the warnings that it adds, are reported at the level's place, and the run goes on. An
    /// error of `consume` ends the run.
    pub fn run<T: Send>(
        &self,
        clashes: Clashes,
        observer: &dyn Observer,
        work: impl Fn(Level, &mut Vec<Diagnostic>) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        for problem in &self.found.problems {
            tally.report(problem.clone(), observer);
        }
        let (mut reveals, mut closing) = (LooseReveals::new(&[]), Closing::default());
        let tell = |event: Event| observer.event(event);
        let held = lock(&self.held).take();
        let mut levels: Box<dyn Iterator<Item = Result<Level>>> = if let Some((levels, of_held)) = held {
            tell(Event::Expected(levels.iter().flatten().count()));
            closing = of_held;
            Box::new(levels.into_iter())
        } else {
            reveals = LooseReveals::new(&self.found.reveals);
            Box::new(self.levels(&reveals, &mut closing, &tell))
        };

        let mut ids = SeenIds::new(clashes, &self.found.sources);
        loop {
            let tasks: Vec<_> = levels.by_ref().take(CHUNK).map(|level| Task::new(level, &mut ids)).collect();
            if tasks.is_empty() {
                break;
            }
            let finished: Vec<_> = tasks.into_par_iter().map(|task| task.run(&work, observer)).collect();
            for Task { value, messages } in finished {
                for message in messages {
                    tally.report(message, observer);
                }
                if let Some(result) = value {
                    tally.done += 1;
                    consume(result)?;
                }
            }
        }
        drop(levels);
        for warning in closing.guess_warnings(&self.found.sources).into_iter().chain(reveals.unused()) {
            tally.report(warning, observer);
        }
        if tally.done + tally.errors == 0 {
            tally.report(self.nothing_found(), observer);
        }
        self.found.report_passed_over(&closing.barren, observer);
        Ok(Tally { barren: closing.barren, ..tally })
    }

    /// The levels and messages of all files, in order. `tell` hears how many steps to expect.
    fn levels<'a>(
        &'a self,
        reveals: &'a LooseReveals,
        closing: &'a mut Closing,
        tell: &'a dyn Fn(Event),
    ) -> impl Iterator<Item = Result<Level>> {
        let sources = &self.found.sources;
        tell(Event::Expected(sources.len()));
        let outcomes = (0..sources.len()).step_by(CHUNK).flat_map(|start| self.read_chunk(start)).enumerate();
        outcomes.flat_map(move |(index, outcome)| {
            closing.note(index, &outcome);
            levels_in(&sources[index], outcome, reveals, tell)
        })
    }

    fn read_chunk(&self, start: usize) -> Vec<FileOutcome> {
        let read = |index| {
            let ahead = lock(&self.read_ahead).remove(&index);
            ahead.unwrap_or_else(|| self.found.sources[index].read())
        };
        (start..self.found.sources.len().min(start + CHUNK)).into_par_iter().map(read).collect()
    }

    fn nothing_found(&self) -> Diagnostic {
        let error = Diagnostic::error("found no puzzles; `thumbgen inspect FILE` shows what a file holds");
        match self.found.first_path() {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

/// A file's levels and messages, in order.
fn levels_in<'a>(
    source: &'a InputFile,
    outcome: FileOutcome,
    reveals: &'a LooseReveals,
    tell: &dyn Fn(Event),
) -> Box<dyn Iterator<Item = Result<Level>> + 'a> {
    // The file was expected as one step.
    let message = match outcome {
        FileOutcome::Read(document) => {
            tell(Event::Expected(document.entries.len().saturating_sub(1)));
            return Box::new(levels_of(source, document, reveals));
        }
        FileOutcome::PassedOver(_, warning) => warning,
        FileOutcome::Failed(error) => Some(error),
    };
    tell(Event::Advanced);
    Box::new(message.into_iter().map(Err))
}

impl Tally {
    fn report(&mut self, diagnostic: Diagnostic, observer: &dyn Observer) {
        self.errors += usize::from(diagnostic.is_error());
        observer.report(diagnostic);
    }
}

impl Task<Level> {
    fn new(level: Result<Level>, ids: &mut SeenIds) -> Self {
        let level = match level {
            Ok(level) => level,
            Err(problem) => return Self { value: None, messages: vec![problem] },
        };
        match ids.add(&level) {
            Some((clash, is_kept)) => Self { value: is_kept.then_some(level), messages: vec![clash] },
            None => Self { value: Some(level), messages: Vec::new() },
        }
    }

    fn run<T>(self, work: impl Fn(Level, &mut Vec<Diagnostic>) -> Result<T>, observer: &dyn Observer) -> Task<T> {
        let mut messages = self.messages;
        let Some(level) = self.value else { return Task { value: None, messages } };
        let (place, is_tentative) = (level.place.clone(), level.trace.is_tentative);
        let value = match work(level, &mut messages) {
            Ok(result) => Some(result),
            Err(error) => {
                // A fault of another file, such as one that cannot be written, is not the level's.
                let is_own = error.file().is_none();
                messages.push(Trace::soften(is_tentative && is_own, error));
                None
            }
        };
        observer.event(Event::Advanced);
        Task { value, messages: messages.into_iter().map(|message| place.locate(message)).collect() }
    }
}
