//! Errors and warnings, each with its place and cause.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The result of anything that bad input can stop.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or a warning. It displays as `file:line:column: error: text`, which editors and MSBuild parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(pub(crate) Box<Details>);

/// What is stored of a message leaves out its file, whose path depends on where the project is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Details {
    severity: Severity,
    /// Warnings that the same line of code has made are of one kind.
    kind: u64,
    message: String,
    hint: Option<String>,
    #[serde(skip)]
    file: Option<PathBuf>,
    position: Option<Position>,
    excerpt: Option<Excerpt>,
    /// Where a file could be read in several ways, what a `[[read]]` table would say for each.
    choices: Vec<String>,
    /// Lines for a person to read below the message.
    illustration: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Severity {
    #[default]
    Error,
    /// An error in the options, whatever the input.
    Usage,
    Warning,
}

/// A place in a text. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// The offending line, or the part of a long one around the fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    pub text: String,
    /// The bytes of `text` that the caret points at.
    pub span: Range<usize>,
}

impl Diagnostic {
    /// An error with no place, for a callback that has to stop a command.
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::error(message).into_usage()
    }

    #[track_caller]
    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// A failed file operation. `action` completes "cannot ...".
    pub(crate) fn io(action: &str, path: &Path, error: &std::io::Error) -> Self {
        Self::error(format!("cannot {action}: {error}")).in_file(path)
    }

    /// A fault in a JSON text, with its position taken out of the message.
    pub(crate) fn json(error: &serde_json::Error) -> Self {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        Self::error(message).at(Position { line: error.line().max(1), column: error.column().max(1) })
    }

    /// Names the file, unless one is named already: the innermost caller knows best.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Gives the position, unless there is one already.
    pub(crate) fn at(mut self, position: Position) -> Self {
        self.0.position.get_or_insert(position);
        self
    }

    /// Points at the bytes `span` of `line`, which is line `number` of its file.
    pub(crate) fn in_line(mut self, number: usize, line: &str, span: Range<usize>) -> Self {
        let column = line[..line.floor_char_boundary(span.start)].chars().count() + 1;
        self.0.position = Some(Position { line: number, column });
        self.quoting(line, span)
    }

    /// Shows the bytes `span` of `line` under the message, with some of what surrounds them.
    pub(crate) fn quoting(mut self, line: &str, span: Range<usize>) -> Self {
        const CONTEXT_BYTES: usize = 60;
        let start = line.floor_char_boundary(span.start);
        let end = line.ceil_char_boundary(span.end.clamp(start, start + 2 * CONTEXT_BYTES));
        let from = line.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES));
        let to = line.ceil_char_boundary(end + CONTEXT_BYTES);
        self.0.excerpt = Some(Excerpt { text: line[from..to].to_owned(), span: start - from..end - from });
        self
    }

    /// Points at the bytes `span` of a whole text. It scans the text, so it suits one fault a file.
    pub(crate) fn in_text(self, text: &str, span: Range<usize>) -> Self {
        let before = &text[..text.floor_char_boundary(span.start)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let span = before.len() - line_start..span.end.saturating_sub(line_start);
        self.in_line(before.matches('\n').count() + 1, line, span)
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(crate) fn with_choices(mut self, choices: Vec<String>) -> Self {
        self.0.choices = choices;
        self
    }

    pub(crate) fn choices(&self) -> &[String] {
        &self.0.choices
    }

    pub(crate) fn with_illustration(mut self, lines: String) -> Self {
        self.0.illustration = lines;
        self
    }

    /// Where a file could be read in several ways, the `[[read]]` table for each and the picture that it gives.
    pub fn illustration(&self) -> &str {
        &self.0.illustration
    }

    /// Puts what the message is about in front of it, as in `easy_007: ...`.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    pub(crate) fn with_remark(mut self, remark: impl fmt::Display) -> Self {
        self.0.message = format!("{}; {remark}", self.0.message);
        self
    }

    #[track_caller]
    pub(crate) fn into_warning(mut self) -> Self {
        let caller = std::panic::Location::caller();
        (self.0.severity, self.0.kind) =
            (Severity::Warning, xxh3_64_with_seed(caller.file().as_bytes(), caller.line().into()));
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn kind(&self) -> u64 {
        self.0.kind
    }

    /// For an error in settings: one that names no file can only be about the options.
    pub(crate) fn usage_unless_in_a_file(mut self) -> Self {
        self.0.severity = if self.0.file.is_some() { Severity::Error } else { Severity::Usage };
        self
    }

    pub(crate) fn message_and_hint(&self) -> String {
        match self.hint() {
            Some(hint) => format!("{}: {hint}", self.message()),
            None => self.message().to_owned(),
        }
    }

    pub(crate) fn into_usage(mut self) -> Self {
        self.0.severity = Severity::Usage;
        self
    }

    pub(crate) fn into_error(mut self) -> Self {
        self.0.severity = Severity::Error;
        self
    }

    /// Whether this is an error, as opposed to a warning.
    pub fn is_error(&self) -> bool {
        self.0.severity != Severity::Warning
    }

    /// Whether the options make no sense, whatever the input. The command exits with 2 for such an error.
    pub fn is_usage(&self) -> bool {
        self.0.severity == Severity::Usage
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What might mend it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.position.map(|position| position.line)
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.position.map(|position| position.column)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// `file:line:column`, or as much of it as is known.
    pub(crate) fn place(&self) -> Option<String> {
        let file = self.file().map(|file| one_line(&file.to_string_lossy()));
        let position = self.0.position.map(|Position { line, column }| format!("{line}:{column}"));
        match (file, position) {
            (Some(file), Some(position)) => Some(format!("{file}:{position}")),
            (file, position) => file.or(position),
        }
    }
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}: {}", if self.is_error() { "error" } else { "warning" }, one_line(self.message()))
    }
}

impl std::error::Error for Diagnostic {}

/// Escapes control characters, so that quoted input can neither start a new message nor steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// A count with its noun: `1 cell`, `3 cells`.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As in ``the level `a` `` or ``2 levels: `a`, `b` ``. Of many it names the first few.
pub(crate) fn some_of<'a>(noun: &str, mut names: impl Iterator<Item = &'a str>) -> String {
    const MOST_NAMED: usize = 5;
    let named: Vec<_> = names.by_ref().take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
    match (&named[..], names.count()) {
        ([only], _) => format!("the {noun} {only}"),
        (_, 0) => format!("{}: {}", plural(named.len(), noun), named.join(", ")),
        (_, more) => format!("{}: {} and {more} more", plural(named.len() + more, noun), named.join(", ")),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.75;
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(likeness, _)| likeness > LEAST_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_up_to_the_end() {
        let bad = |text, span| Diagnostic::error("bad").in_text(text, span);
        assert_eq!(bad("first\n토끼 x", 13..14).in_file(Path::new("a.rle")).to_string(), "a.rle:2:4: error: bad");
        assert_eq!(bad("ab", 7..9).to_string(), "1:3: error: bad");
    }

    #[test]
    fn quoted_input_stays_on_one_line() {
        assert_eq!(Diagnostic::warning("a\nb\u{1b}[0m").to_string(), "warning: a\\nb\\u{1b}[0m");
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let line = format!("{}!{}", "é".repeat(500), "é".repeat(500));
        let excerpt = Diagnostic::error("bad").in_line(1, &line, 1000..1001).0.excerpt.unwrap();
        assert_eq!(&excerpt.text[excerpt.span], "!");
        assert_eq!(excerpt.text.chars().count(), 61);
    }
}
