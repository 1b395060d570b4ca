//! `thumbgen inspect`

use std::fmt::Write;
use std::path::Path;

use super::inputs::Inputs;
use crate::base::{Diagnostic, Observer, Result, id, one_line, plural};
use crate::format::{self, Account, Document, Entry};
use crate::project::files::paths::{lexical_path, or_current};
use crate::project::files::reading::FileOutcome;
use crate::project::files::source::InputFile;
use crate::project::files::{Trace, entry_name, level_id};
use crate::puzzle::check;

/// Of a long list, only so many levels of each make are named.
const MOST_LEVELS: usize = 10;

/// The options of [`inspect`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inspect {
    /// The files to look into.
    pub inputs: Inputs,
}

/// Gives the observer, as text for people, the levels that each file holds and why they were taken for levels. For a
/// file that is not understood it gives an outline, and a `[[read]]` table to start from.
///
/// # Errors
/// If the config file is wrong, or the observer refuses the text.
pub fn inspect(options: &Inspect, observer: &dyn Observer) -> Result<()> {
    let found = options.inputs.find_pictures_too(None)?;
    for problem in &found.problems {
        observer.report(problem.clone());
    }
    let base = options.inputs.base();
    let (mut barren, mut separator) = (Vec::new(), "");
    for (index, source) in found.sources.iter().enumerate() {
        let (text, problems) = match source.read() {
            FileOutcome::Read(document) if document.puzzle_count() > 0 => {
                (levels(source, &document, &options.inputs.ids), problems(&document))
            }
            FileOutcome::Read(document) => (outline(source, base), problems(&document)),
            FileOutcome::Failed(error) => (outline(source, base), vec![error]),
            FileOutcome::PassedOver(reason, warning) => {
                barren.push((index, reason));
                (String::new(), Vec::from_iter(warning))
            }
        };
        if !text.is_empty() {
            observer.output(format!("{separator}{text}").as_bytes())?;
            separator = "\n";
        }
        for problem in problems {
            observer.report(problem.in_file(&source.path));
        }
    }
    found.report_passed_over(&barren, observer);
    Ok(())
}

fn problems(document: &Document) -> Vec<Diagnostic> {
    let mut problems = document.warnings.clone();
    problems.extend(document.guesses.iter().map(|&(guess, position)| guess.warning(0).at(position)));
    for entry in &document.entries {
        match &entry.puzzle {
            Ok(puzzle) => problems.extend(check::doubts(&puzzle.body).into_iter().map(|it| it.at(entry.position))),
            Err(error) => problems.push(Trace::soften(entry.is_tentative, error.clone())),
        }
    }
    problems
}

/// With `ids`, only those levels are named.
fn levels(source: &InputFile, document: &Document, ids: &[String]) -> String {
    let count = plural(document.puzzle_count(), "puzzle");
    let mut lines = vec![format!("{}: {count}, read as {}", source.path.display(), document.format)];
    let mut makes: Vec<(Account, Vec<(String, &Entry)>)> = Vec::new();
    for (index, entry) in document.entries.iter().enumerate().filter(|(_, entry)| entry.puzzle.is_ok()) {
        let name = entry_name(document.is_list, index, entry);
        let id = level_id(source, name.as_deref());
        let is_meant =
            |wanted: &String| [&id].into_iter().chain(&name).any(|own| id::folded(own) == id::folded(wanted));
        if !ids.is_empty() && !ids.iter().any(is_meant) {
            continue;
        }
        let account = entry.account.as_deref().cloned().unwrap_or_default();
        // Levels that are named by their keys are still of one make.
        let is_same = |other: &Account| (&other.parts, other.evidence) == (&account.parts, account.evidence);
        match makes.iter_mut().rev().take(MOST_LEVELS).find(|(other, _)| is_same(other)) {
            Some((other, entries)) => {
                other.merge(&account);
                entries.push((id, entry));
            }
            None => makes.push((account, vec![(id, entry)])),
        }
    }
    for (account, entries) in makes {
        lines.extend(explanation(&account).into_iter().map(|line| format!("  {line}")));
        for (id, entry) in entries.iter().take(MOST_LEVELS) {
            lines.push(format!("    {id}: {}", describe(entry, document.is_image)));
        }
        if entries.len() > MOST_LEVELS {
            lines.push(format!("    and {} more", entries.len() - MOST_LEVELS));
        }
    }
    if !document.unread.is_empty() {
        lines.push(format!("  not read, beside the levels: {}", keys(&document.unread)));
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}

fn explanation(account: &Account) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(account.path.iter().filter(|path| !path.is_empty()).map(|path| format!("records: {path}")));
    let parts = account.parts.iter().filter(|(_, key)| !key.is_empty());
    let parts: Vec<_> = parts.map(|(role, key)| format!("{} in `{key}`", role.name())).collect();
    if !parts.is_empty() {
        lines.push(format!("fields: {}", parts.join(", ")));
    }
    if !account.unread.is_empty() {
        lines.push(format!("not read: {}", keys(&account.unread)));
    }
    lines.push(format!("why: {}", account.evidence.reason()));
    lines
}

fn keys<'a>(keys: impl IntoIterator<Item = &'a String>) -> String {
    keys.into_iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ")
}

fn describe(entry: &Entry, is_image: bool) -> String {
    let Ok(puzzle) = &entry.puzzle else { return String::new() };
    let (width, height) = puzzle.body.size();
    let mut text = format!("{} {width}x{height}", puzzle.body.kind());
    if puzzle.body.has_solution() {
        text += " with its solution";
    }
    for label in [&puzzle.metadata.title, &puzzle.metadata.difficulty].into_iter().flatten() {
        write!(text, ", \"{label}\"").expect("a string grows");
    }
    if !is_image {
        write!(text, ", line {}", entry.position.line).expect("a string grows");
    }
    text
}

/// Nothing, if the file is no text. `base` is the folder of the config file.
fn outline(source: &InputFile, base: &Path) -> String {
    let Ok(survey) = source.with_content(format::survey) else { return String::new() };
    let mut lines = vec![format!("{}: no puzzle, read as {}", source.path.display(), survey.syntax)];
    let width = survey.outline.iter().map(|(part, _)| part.chars().count()).max().unwrap_or(0);
    lines.extend(survey.outline.iter().map(|(part, what)| format!("  {part:width$}  {what}")));

    let (path, base) = (lexical_path(&source.path), lexical_path(or_current(base)));
    let files = path.strip_prefix(&base).unwrap_or(&path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    lines.extend(["", "# A table for thumbgen.toml to start from:", "[[read]]"].map(str::to_owned));
    lines.push(format!("files = {}", format::quoted(&files)));
    lines.extend(survey.declaration);
    lines.iter().map(|line| one_line(line) + "\n").collect()
}
