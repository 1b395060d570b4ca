//! `thumbgen convert`

use std::path::PathBuf;

use super::inputs::Inputs;
use super::losses::Losses;
use super::output::Written;
use crate::base::{Diagnostic, Observer, Result};
use crate::format::{self, OutputFormat, Writer};
use crate::project::files::guard::Guard;
use crate::project::files::output::{Destination, InputShape, check_file_name};
use crate::project::files::paths::extension;
use crate::project::levels::{Batch, Clashes, Level};
use crate::puzzle::PuzzleKind;
use crate::puzzle::solve::{self, Solutions};
use crate::render::resolve;

/// The options of [`convert`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Convert {
    /// The format to write
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT", ignore_case = true))]
    pub to: OutputFormat,
    /// A file for all puzzles, or a folder for a file each [default: standard output]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath))]
    pub output: Option<PathBuf>,
    /// Replace files that thumbgen did not write, and keep no copies
    #[cfg_attr(feature = "cli", arg(long))]
    pub force: bool,
    /// The puzzles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub inputs: Inputs,
}

/// Writes puzzles in another format, and warns of what that cannot hold.
///
/// # Errors
/// If the output cannot be written.
pub fn convert(options: &Convert, observer: &dyn Observer) -> Result<Vec<Written>> {
    let destination = options.destination()?;
    destination.check()?;
    // A file that the walk finds may be a level, not an earlier output, so it stays an input and is never replaced.
    let skip = if let Destination::Folder(folder) = &destination { Some(folder.as_path()) } else { None };
    let mut batch = options.inputs.batch(skip, observer)?;
    let conversion = Conversion { format: options.to, budget: options.inputs.budget(), observer };
    let guard = batch.guard([], observer).forced(options.force);
    let written = match &destination {
        Destination::Stdout => observer.output(conversion.to_one_text(&mut batch)?.0.as_bytes()).map(|()| None)?,
        Destination::File(path) => {
            guard.check(path)?;
            let (text, has_errors) = conversion.to_one_text(&mut batch)?;
            if text.is_empty() {
                None
            } else {
                Some(Written::file(path, guard.write_all_levels(path, text.as_bytes(), has_errors)?))
            }
        }
        Destination::Folder(_) => conversion.to_files(&mut batch, &destination, &guard)?,
    };
    Ok(Vec::from_iter(written))
}

impl Convert {
    fn destination(&self) -> Result<Destination> {
        let Some(path) = &self.output else { return Ok(Destination::Stdout) };
        // Any extension that puzzles are read from names a file, as in `--to sdm -o list.txt`.
        let own = extension(path);
        let is_file = format::is_level_extension(&own);
        let destination = Destination::named(path, &[if is_file { &own } else { self.to.name() }])?;
        if let Destination::File(path) = &destination {
            check_file_name(path, &[self.to.name()])?;
        }
        Ok(destination)
    }
}

struct Conversion<'a> {
    format: OutputFormat,
    budget: u64,
    observer: &'a dyn Observer,
}

impl Conversion<'_> {
    /// All puzzles as one file, which is empty if there are none, and whether errors have left some out.
    fn to_one_text(&self, batch: &mut Batch) -> Result<(String, bool)> {
        let is_one_file = matches!(batch.shape, InputShape::OneFile { .. });
        let is_list = !matches!(batch.shape, InputShape::OneFile { is_list: false, .. });
        let (mut writer, mut losses) = (Writer::new(self.format, is_list), Losses::default());
        // A list that has no ids cannot have two alike.
        let clashes = if self.format == OutputFormat::Sdm { Clashes::Ignore } else { Clashes::Refuse };
        let work = |level, warnings: &mut _| self.solve(level, warnings);
        let done = batch.run(clashes, self.observer, work, |level| {
            let own_id = level.place.entry.as_deref().or(level.trace.own_id.as_deref());
            let mut id = if is_one_file { own_id } else { Some(&*level.id) };
            let has_own_id = id.is_some_and(|id| id != format!("{:03}", losses.converted + 1));
            // An id that the new file gives by position anyway is left out, unless a title would take its place.
            if !has_own_id && level.puzzle.metadata.title.is_none() {
                id = None;
            }
            match writer.push(id, &level.puzzle, level.trace.state.as_deref()) {
                Ok(()) => losses.add(&level, self.format, writer.losses(&level.puzzle, has_own_id)),
                Err(refusal) => losses.refuse(&level, refusal, self.observer),
            }
            Ok(())
        })?;
        losses.report(self.format, self.observer);
        Ok((writer.finish(), batch.error_count() > 0 || losses.converted < done))
    }

    /// Writes a file for each puzzle.
    fn to_files(&self, batch: &mut Batch, folder: &Destination, guard: &Guard) -> Result<Option<Written>> {
        let work = |level, warnings: &mut _| {
            let level = self.solve(level, warnings)?;
            let mut writer = Writer::of_one_level(self.format);
            let own_id = level.trace.own_id.as_deref();
            let lost = writer.losses(&level.puzzle, own_id.is_some());
            let path = folder.path(&level.id, self.format.name(), warnings)?.expect("a folder has files");
            let outcome = writer.push(own_id, &level.puzzle, level.trace.state.as_deref()).map(|()| lost);
            let is_changed = outcome.is_ok() && guard.write(&path, writer.finish().as_bytes())?;
            Ok((level, outcome, is_changed))
        };
        let (mut losses, mut changed) = (Losses::default(), 0);
        batch.run(Clashes::Refuse, self.observer, work, |(level, outcome, is_changed)| {
            changed += usize::from(is_changed);
            match outcome {
                Ok(lost) => losses.add(&level, self.format, lost),
                Err(refusal) => losses.refuse(&level, refusal, self.observer),
            }
            Ok(())
        })?;
        losses.report(self.format, self.observer);
        Ok(Written::to(folder.clone(), changed, losses.converted))
    }

    /// Adds the solution where the format needs one. Games load JSON, so that gets any which is certain.
    fn solve(&self, mut level: Level, warnings: &mut Vec<Diagnostic>) -> Result<Level> {
        let body = &mut level.puzzle.body;
        let (task, needs_solution) = match body.kind() {
            _ if body.has_solution() => return Ok(level),
            PuzzleKind::Art => return Ok(level),
            PuzzleKind::Nonogram => ("clues", self.format.needs_picture()),
            PuzzleKind::Sudoku => ("givens", false),
        };
        if needs_solution {
            *body = body.with_solution(resolve::solution(body, self.budget)?)?;
        } else if self.format == OutputFormat::Json {
            let reason = match solve::solve(body, self.budget)? {
                Solutions::Unique(solution) => {
                    *body = body.with_solution(solution)?;
                    return Ok(level);
                }
                Solutions::None => "the puzzle has no solution",
                Solutions::Multiple(..) => "the puzzle has more than one solution",
                Solutions::Unknown(_) => "the solver ran out of its budget",
            };
            warnings.push(Diagnostic::warning(format!("{reason}, so only the {task} are written")));
        }
        Ok(level)
    }
}
