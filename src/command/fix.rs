//! `thumbgen fix`

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::fix_notes::NoteChange;
use super::inputs::Inputs;
use super::output::Written;
use crate::base::{Diagnostic, Observer, Result, id};
use crate::project::files::disk;
use crate::project::files::guard::Guard;
use crate::project::files::output::Destination;
use crate::project::files::paths::extension;
use crate::project::files::source::{InputFile, LooseReveal, Origin};
use crate::project::levels::revise::{self, RevisedFile};
use crate::project::levels::{Batch, Clashes, Level};
use crate::puzzle::Body;
use crate::puzzle::check::cell_list;
use crate::puzzle::repair::{self, Policy, RepairKind, Repaired};

/// The options of [`fix`]. It needs either `output` or `in_place`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Fix {
    /// A folder for all files, repaired or not; for one input also a file, or - for standard output
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath))]
    #[cfg_attr(feature = "cli", arg(required_unless_present = "in_place"))]
    pub output: Option<PathBuf>,
    /// Repair the files where they are
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "output"))]
    pub in_place: bool,
    /// Keep each picture, and give the player a few cells at the start instead
    #[cfg_attr(feature = "cli", arg(long))]
    pub marks: bool,
    /// The most cells to change in a picture; one that needs more gets a start [default: 2% of its cells]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_changes: Option<usize>,
    /// Leave a nonogram with one solution as it is, even if it takes more than line logic
    #[cfg_attr(feature = "cli", arg(long))]
    pub keep_hard: bool,
    /// Repair levels that have shipped, and keep no copy of a file that is replaced
    #[cfg_attr(feature = "cli", arg(long))]
    pub force: bool,
    /// The puzzles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub inputs: Inputs,
}

/// What [`fix`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FixReport {
    /// The repairs that were written, in the order of the inputs.
    pub repairs: Vec<Repair>,
    /// How many puzzles needed none.
    pub good: usize,
    /// Where the files went, unless that was in place or to the observer.
    pub written: Option<Written>,
}

/// What was done to one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The puzzle's id.
    pub id: String,
    /// Whether its cells were changed or given.
    pub kind: RepairKind,
    /// Those cells, as `(x, y)` from 0.
    pub cells: Vec<(usize, usize)>,
}

/// As in `changed 2 cells (r1c1, r3c4)`.
impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = cell_list(&self.cells);
        match self.kind {
            RepairKind::Changes => write!(f, "changed {cells}"),
            RepairKind::Marks => write!(f, "gave {cells} at the start"),
            RepairKind::Givens => write!(f, "added givens in {cells}"),
        }
    }
}

/// Makes nonograms solvable by line logic, and gives sudoku one solution. All else in their files stays as it is.
///
/// # Errors
/// If the files have nowhere to go.
pub fn fix(options: &Fix, observer: &dyn Observer) -> Result<FixReport> {
    let mut batch = options.inputs.batch(options.output.as_deref().filter(|path| path.is_dir()), observer)?;
    let destination = options.destination(&batch)?;
    let max_changes = if options.marks { Some(0) } else { options.max_changes };
    let policy = Policy { max_changes, keeps_hard: options.keep_hard, budget: options.inputs.budget() };

    let mut report = FixReport::default();
    let mut by_file: HashMap<PathBuf, Vec<(Level, Repaired)>> = HashMap::new();
    let work = |mut level: Level, warnings: &mut Vec<Diagnostic>| {
        if let Some(as_read) = level.trace.as_read.take() {
            // The catalogue may give it a start with which it needs no repair.
            if as_read.body != level.puzzle.body
                && repair::repair(&level.puzzle.body, policy, &mut Vec::new())?.is_none()
            {
                return Ok((level, None));
            }
            level.puzzle = *as_read;
        }
        let repaired = repair::repair(&level.puzzle.body, policy, warnings)?;
        if repaired.is_some() && level.trace.is_shipped && !options.force {
            let message = "not repaired, since the level has shipped, and players' saves may not fit it afterwards";
            return Err(Diagnostic::error(format!("{message}; --force repairs it all the same")));
        }
        Ok((level, repaired))
    };
    batch.run(Clashes::Ignore, observer, work, |(level, repaired)| {
        report.good += usize::from(repaired.is_none());
        by_file.entry(level.place.file.to_path_buf()).or_default().extend(repaired.map(|repaired| (level, repaired)));
        Ok(())
    })?;

    for source in batch.found.sources.iter().filter(|_| max_changes.is_none()) {
        by_file.get_mut(&source.path).into_iter().for_each(|repairs| avoid_starts(source, repairs, policy));
    }
    let guard = batch.guard([], observer).forced(options.force);
    let mut stems = HashMap::new();
    for source in &batch.found.sources {
        let has_start =
            by_file.get(&source.path).is_some_and(|all| all.iter().any(|it| it.1.kind == RepairKind::Marks));
        *stems.entry(stem_of(source)).or_default() += usize::from(has_start || extension(&source.path) == "json");
    }
    let writer = FixWriter { destination: destination.as_ref(), stems, guard: &guard, observer };
    let files = writer.files(&batch.found.sources, &by_file);
    let write = |&(source, repairs): &(&InputFile, &[(Level, Repaired)])| {
        let mut messages = Vec::new();
        let outcome = writer.write(source, repairs, &mut messages).map_err(|error| error.in_file(&source.path));
        (outcome, messages)
    };
    let (mut changed, mut total, mut notes) = (0, 0, Vec::new());
    for (outcome, messages) in files.par_iter().map(write).collect::<Vec<_>>() {
        for message in messages {
            observer.report(message);
        }
        match outcome {
            Ok((repairs, is_changed, note)) => {
                notes.extend(note);
                report.repairs.extend(repairs);
                (changed, total) = (changed + usize::from(is_changed), total + 1);
            }
            Err(error) => observer.report(error),
        }
    }
    NoteChange::write_all(notes, observer)?;
    for error in writer.copy_loose_reveals(&batch.found.reveals, &files) {
        observer.report(error);
    }
    report.written = destination.and_then(|destination| Written::to(destination, changed, total));
    Ok(report)
}

/// Where a file has no place for a start, one cell may change even on a board of which that is more than usual.
fn avoid_starts(source: &InputFile, repairs: &mut [(Level, Repaired)], policy: Policy) {
    // A picture has no position in its file, and has its start in the notes.
    let may_change = |(level, repaired): &(Level, Repaired)| {
        let (width, height) = level.puzzle.body.size();
        let is_small = repair::changes_in_pixel_art(width * height) == 0;
        repaired.kind == RepairKind::Marks && level.place.position.is_some() && is_small
    };
    if !repairs.iter().any(may_change) {
        return;
    }
    let revisions = Vec::from_iter(repairs.iter().map(|(level, repaired)| (level, &repaired.body)));
    let is_made = revise::revise(source, &revisions).map(|file| file.is_made).unwrap_or_default();
    for (pair, _) in repairs.iter_mut().zip(is_made).filter(|(pair, is_made)| !is_made && may_change(pair)) {
        let policy = Policy { max_changes: Some(1), ..policy };
        if let Ok(Some(changed)) = repair::repair(&pair.0.puzzle.body, policy, &mut Vec::new()) {
            pair.1 = changed;
        }
    }
}

impl Fix {
    /// `None` for in place.
    fn destination(&self, batch: &Batch) -> Result<Option<Destination>> {
        let sources = &batch.found.sources;
        let path = match (&self.output, self.in_place) {
            (Some(path), false) => path,
            (None, true) if sources.iter().all(|source| !matches!(source.origin, Origin::Bytes(_))) => return Ok(None),
            (None, true) => {
                return Err(Diagnostic::usage("--in-place needs files").with_hint("`-o -` prints the result"));
            }
            _ => return Err(Diagnostic::usage("give either -o or --in-place")),
        };
        let own = match &sources[..] {
            [InputFile { origin: Origin::Bytes(_), .. }] => extension(path),
            [source] => extension(&source.path),
            _ => String::new(),
        };
        let destination = Destination::named(path, &Vec::from_iter(Some(&*own).filter(|own| !own.is_empty())));
        match destination {
            Ok(Destination::Stdout) | Err(_) if sources.len() > 1 => {
                Err(Diagnostic::usage(format!("`-o {}` takes one file, but there are several", path.display()))
                    .with_hint("name a folder with -o"))
            }
            Ok(destination) => destination.check().map(|()| Some(destination)),
            Err(error) => Err(error),
        }
    }
}

struct FixWriter<'a> {
    destination: Option<&'a Destination>,
    /// For each name, how many inputs are or may become `<name>.json`. Only one that is alone may.
    stems: HashMap<String, usize>,
    guard: &'a Guard<'a>,
    observer: &'a dyn Observer,
}

impl FixWriter<'_> {
    /// The files to write, each with its repairs. Of two that would be written to one path, only the first is.
    fn files<'a, T>(
        &self,
        sources: &'a [InputFile],
        by_file: &'a HashMap<PathBuf, Vec<T>>,
    ) -> Vec<(&'a InputFile, &'a [T])> {
        let (mut files, mut taken) = (Vec::new(), HashMap::new());
        for source in sources {
            let Some(repairs) = by_file.get(&source.path) else { continue };
            let name = id::folded(&place_of(source, &source.path).to_string_lossy());
            match taken.insert(name, &source.path).filter(|_| self.destination.is_some()) {
                Some(other) => {
                    let error = Diagnostic::error(format!("not written, since {} has the same name", other.display()));
                    self.observer.report(error.in_file(&source.path));
                }
                None => files.push((source, &repairs[..])),
            }
        }
        files
    }

    /// Returns the repairs that the file took, whether it was written, and what the notes are to say of it.
    fn write(
        &self,
        source: &InputFile,
        repairs: &[(Level, Repaired)],
        messages: &mut Vec<Diagnostic>,
    ) -> Result<(Vec<Repair>, bool, Option<NoteChange>)> {
        let revisions: Vec<(&Level, &Body)> = repairs.iter().map(|(level, repaired)| (level, &repaired.body)).collect();
        let mut file = revise::revise(source, &revisions)?;
        let mut name = source.path.clone();
        // A picture's start goes into the notes, if it is written to a file.
        let new_start = match repairs {
            [(level, Repaired { kind: RepairKind::Marks, body: Body::Nonogram(puzzle), .. })] => {
                puzzle.start().filter(|_| level.place.position.is_none() && self.place(source, &name).is_some())
            }
            _ => None,
        };
        if new_start.is_some() {
            file.is_made = vec![true];
        }
        let refused = || repairs.iter().zip(&file.is_made).filter(|&(_, &is_made)| !is_made);
        let lacks_a_start = refused().any(|((_, repaired), _)| repaired.kind == RepairKind::Marks);
        if lacks_a_start
            && self.stems[&stem_of(source)] == 1
            && matches!(self.destination, Some(Destination::Folder(_) | Destination::Stdout))
            && let Some(json) = file.as_json(&revisions)
        {
            let message =
                "this file has no place for a start, so its puzzles, and nothing else of it, are written as JSON";
            messages.push(Diagnostic::warning(message).in_file(&source.path));
            (file.bytes, file.is_made) = (json, vec![true; repairs.len()]);
            name.set_extension("json");
        }
        let is_changed = self.deliver(source, &name, &file)?;
        let is_copied = self.destination.is_some() && source.noted.is_some();
        let place = self.place(source, &name).filter(|_| new_start.is_some() || is_copied);
        let note = place.map(|(path, folder)| NoteChange::new(source, &path, &folder, new_start));

        let mut made = Vec::new();
        for ((level, Repaired { kind, cells, .. }), is_made) in repairs.iter().zip(file.is_made) {
            if is_made {
                made.push(Repair { id: level.id.clone(), kind: *kind, cells: cells.clone() });
            } else {
                messages.push(level.place.locate(refusal(*kind, cells)));
            }
        }
        Ok((made, is_changed, note))
    }

    /// The file that a source is written to, and the folder for its notes. `None` for a stream or a device.
    fn place(&self, source: &InputFile, name: &Path) -> Option<(PathBuf, PathBuf)> {
        let (path, folder) = match self.destination {
            None => (source.path.clone(), source.noted.as_ref().map_or(&source.path, |it| &it.path).with_file_name("")),
            Some(Destination::Stdout) => return None,
            Some(Destination::File(path)) => (path.clone(), path.with_file_name("")),
            Some(Destination::Folder(folder)) => (folder.join(place_of(source, name)), folder.clone()),
        };
        (path.is_file() || !path.exists()).then_some((path, folder))
    }

    /// Copies the reveals of the entries of lists, each to where the files of its folder have gone.
    fn copy_loose_reveals<T>(&self, reveals: &[LooseReveal], files: &[(&InputFile, T)]) -> Vec<Diagnostic> {
        let Some(Destination::Folder(folder)) = self.destination else { return Vec::new() };
        let by_folder: HashMap<_, _> = files.iter().map(|(source, _)| (source.path.parent(), *source)).collect();
        let copy = |path: &Path| match by_folder.get(&path.parent()) {
            Some(source) => self.guard.write(&folder.join(place_of(source, path)), &disk::read(path)?),
            None => Ok(false),
        };
        reveals.iter().filter_map(|reveal| copy(&reveal.file.path).err()).collect()
    }

    fn deliver(&self, source: &InputFile, name: &Path, file: &RevisedFile) -> Result<bool> {
        match self.destination {
            None => self.guard.write_over_input(&source.path, &file.original, &file.bytes),
            Some(Destination::Stdout) => self.observer.output(&file.bytes).map(|()| true),
            Some(Destination::File(path)) => self.guard.write(path, &file.bytes),
            Some(Destination::Folder(folder)) => {
                let path = folder.join(place_of(source, name));
                if let Some(reveal) = &source.reveal {
                    self.guard.check(&path)?;
                    self.guard.write(&folder.join(place_of(source, &reveal.path)), &disk::read(&reveal.path)?)?;
                }
                self.guard.write(&path, &file.bytes)
            }
        }
    }
}

/// Where one of a source's files goes in a folder, so that its puzzles keep their ids.
fn place_of(source: &InputFile, file: &Path) -> PathBuf {
    let mut place: PathBuf = source.id.split('/').collect();
    match source.origin {
        Origin::Bytes(_) => place.with_added_extension(file.extension().unwrap_or("txt".as_ref())),
        Origin::Named | Origin::Walked => {
            place.set_file_name(file.file_name().unwrap_or_default());
            place
        }
    }
}

fn stem_of(source: &InputFile) -> String {
    id::folded(&place_of(source, &source.path).with_extension("").to_string_lossy())
}

fn refusal(kind: RepairKind, cells: &[(usize, usize)]) -> Diagnostic {
    let cells = cell_list(cells);
    let message = match kind {
        RepairKind::Marks => format!(
            "not repaired, since the file has no place for a start, which would give {cells}; \
             to change up to N cells instead, pass --max-changes N and no --marks"
        ),
        RepairKind::Changes | RepairKind::Givens => {
            format!(
                "not repaired, since thumbgen cannot edit this file and keep the rest of it; it needs {cells} changed"
            )
        }
    };
    Diagnostic::error(message).with_hint("`thumbgen convert --to json` writes a file that can be repaired")
}
