//! `thumbgen check`

use std::path::PathBuf;

use serde::Serialize;

use super::inputs::Inputs;
use super::output::Written;
use crate::base::{Diagnostic, Observer, Result};
use crate::project::files::guard::Guard;
use crate::project::files::output::Destination;
use crate::project::files::paths::with_slashes;
use crate::project::levels::{Clashes, Level, Place};
use crate::puzzle::check::{self, Duplicates, Finding, Verdict};
use crate::puzzle::{Difficulty, Fingerprint, Houses};
use crate::render::draw::{Style, rasterize};
use crate::render::encode::{self, PngMode};
use crate::render::picture::board::{BoardOptions, BoardPicture, Subject};
use crate::render::resolve::{self, State};

/// The options of [`check()`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Check {
    /// Draw each ambiguous puzzle into this folder or .png file, with the cells that differ marked
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath))]
    pub mark: Option<PathBuf>,
    /// Replace files that thumbgen did not write, and keep no copies
    #[cfg_attr(feature = "cli", arg(long, requires = "mark"))]
    pub force: bool,
    /// The puzzles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub inputs: Inputs,
}

/// One level, and what checking found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The level.
    pub level: Level,
    /// Its verdict and its grade.
    pub finding: Finding,
    /// The id of an earlier level that is the same puzzle.
    pub duplicate_of: Option<String>,
    /// An error unless it has exactly one solution, and warnings if it is doubtful, mislabelled or a duplicate.
    pub problems: Vec<Diagnostic>,
    /// Its marked board, if one was drawn.
    pub marked: Option<Written>,
}

/// Finds out whether each puzzle has exactly one solution, and how hard it is.
///
/// `each` gets the results in the order of the inputs. The observer hears only of what got no verdict, and the number
/// of those errors is returned.
///
/// # Errors
/// If the marked boards have nowhere to go, or `each` fails.
pub fn check(options: &Check, observer: &dyn Observer, mut each: impl FnMut(Checked) -> Result<()>) -> Result<usize> {
    let (project, mut batch) = options.inputs.read(options.mark.as_deref(), observer)?;
    let marks = options.mark.as_deref().map(|path| batch.destination(Some(path), "png")).transpose()?;
    match &marks {
        Some(Destination::Stdout) => {
            return Err(Diagnostic::usage("--mark takes a folder or a file: the results go to standard output"));
        }
        Some(marks) => marks.check()?,
        None => {}
    }
    let guard = batch.guard([], observer).forced(options.force);
    let work = |level: Level, warnings: &mut Vec<Diagnostic>| {
        let finding = check::check(&level.puzzle.body, options.inputs.budget())?;
        let mut marked = None;
        if let (Some(marks), Verdict::Multiple) = (&marks, finding.verdict) {
            match mark(&level, &finding, marks, &guard, warnings) {
                Ok(written) => marked = written,
                // A board that cannot be drawn must not hide the verdict.
                Err(error) => warnings.push(error),
            }
        }
        let fingerprint = Fingerprint::of(&level.puzzle.body);
        Ok((Checked { level, finding, duplicate_of: None, problems: Vec::new(), marked }, fingerprint))
    };

    let mut duplicates = Duplicates::default();
    let clashes = if marks.is_some() { Clashes::RefuseAssetNames } else { Clashes::ReportAssetNames };
    batch.run(clashes, observer, work, |(mut checked, fingerprint)| {
        let first = duplicates.add(fingerprint, || (checked.level.id.clone(), checked.level.place.clone()));
        checked.problems = checked.find_problems(first, project.has_symbols);
        checked.duplicate_of = first.map(|(id, _)| id.clone());
        each(checked)
    })?;
    Ok(batch.error_count())
}

fn mark(
    level: &Level,
    finding: &Finding,
    destination: &Destination,
    guard: &Guard,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Written>> {
    let (Some(solution), Some(path)) = (&finding.solution, destination.path(&level.id, "png", warnings)?) else {
        return Ok(None);
    };
    let (body, style, options) = (&level.puzzle.body, Style::default(), BoardOptions::default());
    let view = resolve::view(body, State::Progress(solution), &style, 0)?;
    let scene = BoardPicture::new(&Subject::of(body), &view, &style, &options)?.into_scene(&finding.cells);
    let is_changed = guard.write(&path, &encode::png(&rasterize(scene), PngMode::default()))?;
    Ok(Some(Written::file(&path, is_changed)))
}

impl Checked {
    /// The line that `check --json` prints for it, without its end.
    pub fn to_json(&self) -> String {
        let Self { level, finding, .. } = self;
        let (width, height) = level.puzzle.body.size();
        let houses = level.puzzle.body.houses().map(Houses::fields).unwrap_or_default();
        let line = JsonLine {
            file: with_slashes(&level.place.file),
            line: level.place.position.map(|position| position.line),
            id: &level.id,
            kind: level.puzzle.body.kind().name(),
            width,
            height,
            box_size: &houses.box_size,
            variant: &houses.variant,
            verdict: finding.verdict,
            difficulty: finding.difficulty,
            rating: finding.rating,
            effort: finding.effort,
            fingerprint: level.fingerprint(),
            techniques: &finding.techniques,
            cells: finding.cells.iter().map(|&(x, y)| JsonCell { x, y }).collect(),
            label: level.puzzle.metadata.difficulty.as_deref(),
            duplicate_of: self.duplicate_of.as_deref(),
        };
        serde_json::to_string(&line).expect("a record is plain data")
    }

    /// `first` is the id and the place of an earlier level that is the same puzzle.
    fn find_problems(&self, first: Option<&(String, Place)>, has_symbols: bool) -> Vec<Diagnostic> {
        let mut problems = check::doubts(&self.level.puzzle.body);
        if !has_symbols {
            problems.extend(check::color_blind_doubts(&self.level.puzzle.body));
        }
        if let Some(problem) = self.level.problem(&self.finding) {
            problems.push(match self.finding.verdict {
                Verdict::Multiple if self.marked.is_none() => {
                    problem.with_hint("--mark DIR draws them, and `thumbgen fix` repairs the puzzle").into_error()
                }
                _ => problem.into_error(),
            });
        }
        if let (Some(label), Some(found)) = (&self.level.puzzle.metadata.difficulty, self.finding.difficulty)
            && self.finding.disagrees_with(label)
        {
            let message = format!("the label is `{label}`, but the puzzle grades as {}", found.name());
            problems.push(Diagnostic::warning(message));
        }
        if let Some((id, place)) = first {
            problems.push(Diagnostic::warning(format!("the same puzzle as `{id}` in {place}")));
        }
        problems.into_iter().map(|problem| self.level.place.locate(problem)).collect()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsonLine<'a> {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    id: &'a str,
    kind: &'a str,
    width: usize,
    height: usize,
    #[serde(rename = "box", skip_serializing_if = "str::is_empty")]
    box_size: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    variant: &'a str,
    verdict: Verdict,
    difficulty: Option<Difficulty>,
    rating: f64,
    effort: u32,
    fingerprint: String,
    techniques: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<JsonCell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duplicate_of: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonCell {
    x: usize,
    y: usize,
}
