//! A decoded text that can tell where any slice of it lies, so that readers pass slices around and no positions.

use std::cell::OnceCell;

use super::{Declaration, Note, foreign, keys, text};
use crate::base::{Diagnostic, Position, Result};

const MILESTONE_BYTES: usize = 256;

pub struct Source<'a> {
    /// Lines end in `\n`.
    pub text: &'a str,
    pub file: FileFacts<'a>,
    /// Where the text starts in its file.
    start: Position,
    /// Places at even steps through the text, so that a long list is not scanned again for each entry.
    milestones: OnceCell<Vec<(usize, Position)>>,
}

/// What is known of a file besides its bytes.
#[derive(Clone, Copy)]
pub struct FileFacts<'a> {
    /// Without the dot.
    pub extension: &'a str,
    pub declared: &'a Declaration,
    pub note: Option<&'a Note>,
}

impl<'a> FileFacts<'a> {
    /// A file of which nothing is declared.
    pub fn with_extension(extension: &'a str) -> Self {
        Self { extension, declared: Declaration::none(), note: None }
    }
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, file: FileFacts<'a>) -> Self {
        Self { text, file, start: Position::START, milestones: OnceCell::new() }
    }

    /// Calls `read` with the text of a file, less a Markdown fence around it and the lines that are declared away.
    pub fn with_bytes<T>(bytes: &[u8], file: FileFacts, read: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
        foreign::refuse(bytes)?;
        let whole = text::decode(bytes)?;
        let fenced = whole.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
        let mut text = fenced.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(&whole);
        let skipped = file.declared.skip_lines.unwrap_or(0);
        text = &text[text.split_inclusive('\n').take(skipped).map(str::len).sum()..];
        if let Some(count) = file.declared.skip_last_lines.filter(|&count| count > 0) {
            text = text.trim_end();
            text = &text[..text.len() - text.split_inclusive('\n').rev().take(count).map(str::len).sum::<usize>()];
        }
        read(&Source { start: Position { line: skipped.saturating_add(1), column: 1 }, ..Source::new(text, file) })
    }

    /// The same file, rewritten without moving any line.
    pub fn with_text<'b>(&'b self, text: &'b str) -> Source<'b> {
        Source { start: self.start, ..Source::new(text, self.file) }
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        keys::is_one_of(self.file.extension, extensions)
    }

    /// The lines that are neither blank nor `#` comments, trimmed of all but the tabs that may separate fields.
    pub fn content_lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.content_lines_and(|_| false)
    }

    /// The content lines, and those that start with `#` but are data all the same.
    pub fn content_lines_and<F: Fn(&str) -> bool + Clone>(
        &self,
        is_data: F,
    ) -> impl Iterator<Item = &'a str> + Clone + use<'a, F> {
        let lines = self.text.lines();
        let lines =
            lines.filter(move |line| line.trim_start().chars().next().is_some_and(|c| c != '#' || is_data(line)));
        lines.map(|line| line.trim_start_matches(|c: char| c.is_whitespace() && c != '\t').trim_end())
    }

    /// The parts of a bundle, which lines of `====` divide, each with what follows the `====` above it.
    pub fn parts(&self) -> Vec<(Option<&'a str>, &'a str)> {
        let (mut parts, mut name, mut start) = (Vec::new(), None, 0);
        for line in self.text.split_inclusive('\n').filter(|line| line.trim_start().starts_with("====")) {
            parts.push((name, &self.text[start..self.offset(line)]));
            name = Some(line.trim().trim_start_matches('=').trim_end_matches("====").trim());
            start = self.offset(line) + line.len();
        }
        parts.push((name, &self.text[start..]));
        parts
    }

    /// The byte at which `part`, a slice of the text, starts.
    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The text from the start of one of its slices to the end of another.
    pub fn span(&self, first: &str, last: &str) -> &'a str {
        let start = self.offset(first);
        &self.text[start..start.max(self.offset(last) + last.len())]
    }

    /// Where `part`, a slice of the text, starts.
    pub fn position(&self, part: &str) -> Position {
        let offset = self.offset(part);
        self.position_from(self.milestones.get_or_init(|| self.find_milestones())[offset / MILESTONE_BYTES], offset)
    }

    fn find_milestones(&self) -> Vec<(usize, Position)> {
        let mut milestones = vec![(0, self.start)];
        for offset in (MILESTONE_BYTES..=self.text.len()).step_by(MILESTONE_BYTES) {
            let offset = self.text.floor_char_boundary(offset);
            milestones.push((offset, self.position_from(milestones[milestones.len() - 1], offset)));
        }
        milestones
    }

    fn position_from(&self, (from, Position { line, column }): (usize, Position), to: usize) -> Position {
        let between = &self.text[from..to];
        match between.bytes().filter(|&byte| byte == b'\n').count() {
            0 => Position { line, column: column + between.chars().count() },
            lines => Position { line: line + lines, column: last_line(between).chars().count() + 1 },
        }
    }

    /// An error that points at `part`, a slice of the text.
    pub fn error(&self, part: &str, message: impl Into<String>) -> Diagnostic {
        self.blame(part, Diagnostic::error(message))
    }

    /// Points a diagnostic at `part`, a slice of the text, unless it has a place already.
    pub fn blame(&self, part: &str, diagnostic: Diagnostic) -> Diagnostic {
        const WINDOW_BYTES: usize = 256;
        if diagnostic.line().is_some() {
            return diagnostic;
        }
        let start = self.offset(part);
        let before = last_line(&self.text[self.text.floor_char_boundary(start.saturating_sub(WINDOW_BYTES))..start]);
        let window = &self.text[start - before.len()..self.text.ceil_char_boundary(start + WINDOW_BYTES)];
        let line = window.lines().next().unwrap_or_default();
        diagnostic.at(self.position(part)).quoting(line, before.len()..before.len() + part.len())
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_do_not_depend_on_the_order_of_asking() {
        let text = "ab\n토끼 x\n\nlast";
        let source = Source::new(text, FileFacts::with_extension(""));
        let starts: Vec<_> = text.char_indices().map(|(start, _)| start).chain([text.len()]).collect();
        for &first in &starts {
            for &second in &starts {
                source.position(&text[first..]);
                let expected = Diagnostic::error("bad").in_text(text, second..second);
                assert_eq!(source.error(&text[second..second], "bad"), expected);
            }
        }
    }

    #[test]
    fn a_far_place_has_the_same_position() {
        let text = "토끼 x\n".repeat(3000);
        let source = Source::new(&text, FileFacts::with_extension(""));
        for line in [2999, 0, 1500, 455, 2999] {
            assert_eq!(source.position(&text[9 * line + 7..]), Position { line: line + 1, column: 4 });
        }
    }
}
