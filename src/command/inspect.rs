//! `thumbgen inspect`

use std::path::Path;

use super::inputs::Inputs;
use crate::base::{Observer, Result, one_line, plural};
use crate::format::{self, Account, FileFacts, Survey, Table, TableKey};
use crate::project::files::paths::{extension, lexical_path, or_current, with_slashes};
use crate::project::files::source::InputFile;
use crate::project::levels::Level;

/// Of a long list, only so many levels of each make are named.
const MOST_LEVELS: usize = 10;

/// The options of [`inspect`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inspect {
    /// The files to look into.
    pub inputs: Inputs,
}

/// Gives the observer, as text for people, the levels that each file holds and the fields that they are in. For a
/// file that is not understood it gives an outline, and a `[[read]]` table that it has run, if it finds one.
///
/// # Errors
/// If the config file is wrong, or the observer refuses the text.
pub fn inspect(options: &Inspect, observer: &dyn Observer) -> Result<()> {
    let mut batch = options.inputs.batch([], observer)?;
    let base = options.inputs.config.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let mut files = batch.levels.chunk_by(|a, b| a.trace.source == b.trace.source).peekable();
    let mut texts = Vec::new();
    for (index, source) in batch.found.sources.iter().enumerate() {
        let levels = files.next_if(|levels| levels[0].trace.source == index);
        let mut lines = levels.map(describe_file).unwrap_or_default();
        if batch.faults.sources.contains(&index) {
            lines.extend(advise(source, levels.is_some(), base));
        }
        texts.extend((!lines.is_empty()).then_some(lines));
    }
    let texts = texts.iter().map(|lines| lines.iter().map(|line| one_line(line) + "\n").collect::<String>());
    observer.output(texts.collect::<Vec<_>>().join("\n").as_bytes())?;
    batch.report(observer);
    batch.found.report_passed_over(&batch.barren, observer);
    Ok(())
}

/// The JSON Schema of the plain JSON that any game can export its levels as.
pub fn level_schema() -> String {
    format::LEVEL_SCHEMA.to_owned()
}

fn describe_file(levels: &[Level]) -> Vec<String> {
    let Level { place, trace, .. } = &levels[0];
    let mut lines =
        vec![format!("{}: {}, read as {}", place.file.display(), plural(levels.len(), "puzzle"), trace.format)];
    // Levels whose puzzles are under the same keys are listed together.
    let mut groups: Vec<(Account, Vec<&Level>)> = Vec::new();
    for level in levels {
        let account = level.trace.account.as_deref().cloned().unwrap_or_default();
        match groups.iter_mut().rev().take(MOST_LEVELS).find(|(other, _)| other.parts == account.parts) {
            Some((other, levels)) => {
                merge(other, &account);
                levels.push(level);
            }
            None => groups.push((account, vec![level])),
        }
    }
    for (account, levels) in groups {
        lines.extend(explanation(&account).into_iter().map(|line| format!("  {line}")));
        lines.extend(levels.iter().take(MOST_LEVELS).map(|level| format!("    {}: {}", level.id, describe(level))));
        if levels.len() > MOST_LEVELS {
            lines.push(format!("    and {} more", levels.len() - MOST_LEVELS));
        }
    }
    if !trace.unread_in_file.is_empty() {
        lines.push(format!("  not read, beside the levels: {}", keys(&trace.unread_in_file)));
    }
    lines
}

/// Makes an account stand for the records of `other` too.
fn merge(account: &mut Account, other: &Account) {
    const MOST_KEYS: usize = 64;
    let new: Vec<_> = other.unread.iter().filter(|key| !account.unread.contains(key)).cloned().collect();
    account.unread.extend(new.into_iter().take(MOST_KEYS.saturating_sub(account.unread.len())));
    if let (Some(own), Some(other)) = (&account.path, &other.path) {
        let steps = own.split('.').zip(other.split('.')).map(|(own, other)| if own == other { own } else { "*" });
        account.path =
            (own.split('.').count() == other.split('.').count()).then(|| steps.collect::<Vec<_>>().join("."));
    }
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
    lines
}

fn keys<'a>(keys: impl IntoIterator<Item = &'a String>) -> String {
    keys.into_iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ")
}

fn describe(Level { puzzle, place, .. }: &Level) -> String {
    let (width, height) = puzzle.body.size();
    let solution = if puzzle.body.has_solution() { " with its solution" } else { "" };
    let mut parts = vec![format!("{} {width}x{height}{solution}", puzzle.body.kind())];
    parts.extend(
        [&puzzle.metadata.title, &puzzle.metadata.difficulty].into_iter().flatten().map(|it| format!("\"{it}\"")),
    );
    parts.extend(place.position.map(|position| format!("line {}", position.line)));
    parts.join(", ")
}

/// What to say of a file with errors. `base` is the folder of the config file.
fn advise(source: &InputFile, has_levels: bool, base: &Path) -> Vec<String> {
    let Ok(bytes) = source.bytes() else { return Vec::new() };
    let file = FileFacts { extension: &extension(&source.path), declared: &source.declared, note: source.note() };
    let survey = format::survey(&bytes, file);
    let is_unread_text = !has_levels && !survey.syntax.is_empty();
    let mut lines = if is_unread_text { outline(source, &survey) } else { Vec::new() };
    match survey.table.filter(|table| !table.keys.is_empty()) {
        Some(table) => lines.extend(table_lines(&table, source, base)),
        None if is_unread_text => lines.extend(EXPORT.lines().map(str::to_owned)),
        None => {}
    }
    lines
}

const EXPORT: &str = r#"
thumbgen found no [[read]] table that reads this file. If it holds levels, have your game export them as plain JSON:
[
  {"id": "step", "title": "Step", "grid": [[1, 0, 0], [1, 1, 0], [1, 1, 1]]},
  {"id": "first", "difficulty": "Easy", "problem": "1004041020030320"}
]
`thumbgen schema level` prints the schema, with colours, clues and other sizes of sudoku."#;

fn outline(source: &InputFile, survey: &Survey) -> Vec<String> {
    let mut lines = vec![format!("{}: no puzzle, read as {}", source.path.display(), survey.syntax)];
    let width = survey.outline.iter().map(|(part, _)| part.chars().count()).max().unwrap_or(0);
    lines.extend(survey.outline.iter().map(|(part, what)| format!("  {part:width$}  {what}")));
    lines
}

fn table_lines(table: &Table, source: &InputFile, base: &Path) -> Vec<String> {
    let (path, base) = (lexical_path(&source.path), lexical_path(or_current(base)));
    let files = with_slashes(path.strip_prefix(&base).unwrap_or(&path));
    let faults = if table.faults() > 0 { format!(", and {}", plural(table.faults(), "error")) } else { String::new() };
    let heading = format!("# This table for thumbgen.toml gives {}{faults}:", plural(table.levels(), "level"));
    let mut lines = vec![String::new(), heading, "[[read]]".to_owned(), format!("files = {}", format::quoted(&files))];
    for TableKey { line, doubt } in &table.keys {
        lines.extend(doubt.iter().map(|doubt| format!("# Check this: {doubt}")));
        lines.extend(line.lines().map(str::to_owned));
    }
    lines
}
