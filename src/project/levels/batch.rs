//! The levels of some files, each file read once, and the work on them: on all cores, with the results in order.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::ids::{Clashes, SeenIds};
use super::level::{Level, levels_of};
use super::{candidates, choice};
use crate::base::{Diagnostic, Event, Observer, Result, plural};
use crate::format::{Reading, art};
use crate::project::files::guard::Guard;
use crate::project::files::output::{Destination, InputShape};
use crate::project::files::pairs::LooseReveals;
use crate::project::files::paths::extension;
use crate::project::files::source::{Found, Origin};

/// How many files are read, and how many levels worked on, at a time.
const CHUNK: usize = 512;

pub struct Batch {
    pub found: Found,
    /// A run takes them.
    pub levels: Vec<Level>,
    /// What there is to say of the files and their levels, in order.
    pub messages: Vec<Diagnostic>,
    /// How many of those an observer has heard.
    reported: usize,
    /// The sources that a walk met and that hold no level, by index.
    pub barren: Vec<usize>,
    pub faults: Faults,
    pub shape: InputShape,
    /// The main language of the titles, if any names one.
    pub language: String,
    /// Whether it is known to have all the files of its project.
    pub is_whole: bool,
}

/// Where a batch has errors, and so may lack levels.
#[derive(Default)]
pub struct Faults {
    /// By index.
    pub sources: BTreeSet<usize>,
    /// Whether an error is elsewhere, as in a folder or a save, so that it may have cost any level.
    pub is_elsewhere: bool,
}

impl Faults {
    /// The id of each file that has an error. The empty id, which all levels are in, stands for an error elsewhere,
    /// and for a file whose levels have declared ids.
    pub fn file_ids(&self, found: &Found) -> Vec<String> {
        let files = self.sources.iter().map(|&index| &found.sources[index]);
        let ids = files.map(|file| if file.declared.id.is_some() { String::new() } else { file.id.clone() });
        ids.chain(self.is_elsewhere.then(String::new)).collect()
    }
}

impl Batch {
    pub fn read(found: Found, observer: &dyn Observer) -> Self {
        observer.event(Event::Expected(found.sources.len()));
        let (reveals, mut faults) = (LooseReveals::new(&found.reveals), Faults::default());
        let (mut levels, mut notes, mut barren, mut shape) = (Vec::new(), Vec::new(), Vec::new(), InputShape::Nothing);
        // It gives nothing for a file that a walk met and that holds no level.
        let read = |index: usize| {
            let source = &found.sources[index];
            match source.read() {
                Ok(Reading::NoLevel(_)) if source.is_walked() => None,
                Ok(Reading::NoLevel(error)) | Err(error) => Some((None, Vec::new(), vec![error.in_file(&source.path)])),
                Ok(Reading::Levels(document)) => {
                    let (entries, is_list, is_image) = (document.entries.len(), document.is_list, document.is_image);
                    let mut messages = Vec::new();
                    let levels = levels_of(source, index, document, &reveals, &mut messages);
                    messages.extend(source.lost_reveal());
                    Some((Some(InputShape::OneFile { entries, is_list, is_image }), levels, messages))
                }
            }
        };
        let chunks = (0..found.sources.len()).step_by(CHUNK).map(|start| start..found.sources.len().min(start + CHUNK));
        for (index, file) in chunks.flat_map(|chunk| chunk.into_par_iter().map(read).collect::<Vec<_>>()).enumerate() {
            observer.event(Event::Advanced);
            let Some((own_shape, own_levels, messages)) = file else {
                barren.push(index);
                continue;
            };
            shape = own_shape.unwrap_or(shape);
            levels.extend(own_levels);
            if messages.iter().any(Diagnostic::is_error) {
                faults.sources.insert(index);
            }
            notes.extend(messages.into_iter().map(|message| (index, message)));
        }
        if found.sources.len() - barren.len() > 1 {
            shape = InputShape::SeveralFiles;
        }
        candidates::illustrate(&mut notes, &found.sources);
        let mut messages = [found.problems.clone(), sum_up(notes, &found), name_the_barren(&barren, &found)].concat();
        messages.extend(reveals.unused());
        faults.is_elsewhere = found.problems.iter().any(Diagnostic::is_error);
        drop(reveals);
        Self { found, levels, messages, reported: 0, barren, faults, shape, language: String::new(), is_whole: false }
    }

    /// Adds messages that are about no file of levels.
    pub fn add_problems(&mut self, problems: impl IntoIterator<Item = Diagnostic>) {
        for problem in problems {
            self.faults.is_elsewhere |= problem.is_error();
            self.messages.push(problem);
        }
    }

    /// Keeps only the levels with these ids, as if they were all that one file holds. With no ids, all levels.
    pub fn choose(&mut self, ids: &[String]) {
        if ids.is_empty() {
            return;
        }
        self.is_whole = false;
        let missing = choice::choose(ids, &mut self.levels, &self.found);
        // What is wrong with other levels is left unsaid, unless an id is missing: then it may be the reason.
        if missing.is_empty() {
            let is_about_chosen =
                |it: &Diagnostic| self.levels.iter().any(|level| it.file() == Some(&level.place.file));
            self.messages.retain(|message| !message.is_error() && is_about_chosen(message));
        }
        self.add_problems(missing);
        self.shape = match &self.levels[..] {
            [] => InputShape::Nothing,
            [Level { place, .. }] => {
                InputShape::OneFile { entries: 1, is_list: place.entry.is_some(), is_image: place.position.is_none() }
            }
            _ => InputShape::SeveralFiles,
        };
    }

    /// Keeps only the levels of these files, and what there is to say of those.
    pub fn choose_files(&mut self, files: &BTreeSet<PathBuf>) {
        self.levels.retain(|level| files.contains(&*level.place.file));
        self.messages.retain(|message| message.file().is_some_and(|file| files.contains(file)));
    }

    /// Calls `work` for each level on any thread, and `consume` with each result in the order of the inputs. Returns
    /// how many results there were.
    ///
    /// An error of `work`, and the warnings that it adds, are reported at the level's place, and the run goes on. An
    /// error of `consume` ends the run.
    pub fn run<T: Send>(
        &mut self,
        clashes: Clashes,
        observer: &dyn Observer,
        work: impl Fn(Level, &mut Vec<Diagnostic>) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<usize> {
        self.report(observer);
        observer.event(Event::Expected(self.levels.len()));
        let run_one = |(clash, level): (Option<Diagnostic>, Level)| {
            let (place, source, is_refused) =
                (level.place.clone(), level.trace.source, clash.is_some() && clashes != Clashes::ReportAssetNames);
            let mut messages = Vec::from_iter(clash);
            let result =
                if is_refused { None } else { work(level, &mut messages).map_err(|it| messages.push(it)).ok() };
            observer.event(Event::Advanced);
            (source, result, messages.into_iter().map(|message| place.locate(message)).collect::<Vec<_>>())
        };
        let (mut levels, mut ids, mut done) = (std::mem::take(&mut self.levels).into_iter(), SeenIds::new(clashes), 0);
        while levels.len() > 0 {
            let tasks: Vec<_> = levels.by_ref().take(CHUNK).map(|level| (ids.add(&level), level)).collect();
            for (source, result, messages) in tasks.into_par_iter().map(run_one).collect::<Vec<_>>() {
                if messages.iter().any(Diagnostic::is_error) {
                    self.faults.sources.insert(source);
                }
                self.messages.extend(messages);
                self.report(observer);
                if let Some(result) = result {
                    done += 1;
                    consume(result)?;
                }
            }
        }
        if done + self.error_count() == 0 {
            let error = Diagnostic::error("found no puzzles; `thumbgen inspect FILE` shows what a file holds");
            self.add_problems([self.found.blame(error)]);
            self.report(observer);
        }
        self.found.report_passed_over(&self.barren, observer);
        Ok(done)
    }

    /// Tells the observer what it has not heard yet.
    pub fn report(&mut self, observer: &dyn Observer) {
        self.messages[self.reported..].iter().for_each(|message| observer.report(message.clone()));
        self.reported = self.messages.len();
    }

    /// A guard of its files of levels, and of the `others` that its command has read.
    pub fn guard<'a, 'p>(&self, others: impl IntoIterator<Item = &'p Path>, observer: &'a dyn Observer) -> Guard<'a> {
        let sources =
            self.found.sources.iter().enumerate().filter(|(index, _)| self.barren.binary_search(index).is_err());
        let files = sources.flat_map(|(_, source)| source.files()).map(Path::to_owned);
        Guard::new(files.chain(others.into_iter().map(Path::to_owned)), observer)
    }

    /// Where its pictures go, if the user has `named` this place or none.
    pub fn destination(&self, named: Option<&Path>, extension: &str) -> Result<Destination> {
        Destination::of_pictures(named, extension, &self.found, self.shape)
    }

    pub fn error_count(&self) -> usize {
        self.messages.iter().filter(|message| message.is_error()).count()
    }
}

/// A search of a whole project meets many icons and scripts that are no levels. Their errors would bury the advice.
fn sum_up(mut notes: Vec<(usize, Diagnostic)>, found: &Found) -> Vec<Diagnostic> {
    const MOST_FILES: usize = 5;
    const MOST_FOLDERS: usize = 2;
    let errors = notes.iter().filter(|(index, note)| note.is_error() && found.sources[*index].origin == Origin::Walked);
    let failed: BTreeSet<_> = errors.map(|&(index, _)| index).collect();
    let paths = failed.iter().map(|&index| &found.sources[index].path);
    let folders: HashSet<_> = paths.clone().map(|path| path.parent()).collect();
    let are_pictures = paths.clone().all(|path| art::EXTENSIONS.contains(&&*extension(path)));
    if let Some(&next) = failed.iter().nth(MOST_FILES).filter(|_| folders.len() > MOST_FOLDERS || are_pictures) {
        notes.retain(|(index, _)| *index < next || !failed.contains(index));
        let message = format!(
            "{} cannot be read as levels either, from {} on; if they are not meant to be, name only the level folders",
            plural(failed.len() - MOST_FILES, "more file"),
            found.sources[next].path.display()
        );
        notes.push((
            next,
            found.blame(Diagnostic::error(message).with_hint("`exclude` in thumbgen.toml leaves files out too")),
        ));
    }
    notes.into_iter().map(|(_, note)| note).collect()
}

/// A file with no level may be one that was not understood, if those beside it with its extension have levels.
fn name_the_barren(barren: &[usize], found: &Found) -> Vec<Diagnostic> {
    let kind = |index: usize| (found.sources[index].path.parent(), extension(&found.sources[index].path));
    let others = (0..found.sources.len()).filter(|index| !barren.is_empty() && barren.binary_search(index).is_err());
    let kinds: HashSet<_> = others.map(kind).collect();
    let warning = Diagnostic::warning("found no level in this file, though there are some in others like it")
        .with_hint("`thumbgen inspect` shows what it holds, and `exclude` in thumbgen.toml leaves it out");
    let suspects = barren.iter().filter(|&&index| kinds.contains(&kind(index)));
    suspects.map(|&index| warning.clone().in_file(&found.sources[index].path)).collect()
}
