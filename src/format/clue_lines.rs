//! Clues written one a line, as `.non`, `.nin` and `.mk` have them.

use super::draft::{Clue, Draft};
use super::{Document, Source};
use crate::base::limits::{self, MAX_CELLS};
use crate::base::{Diagnostic, Result, plural};
use crate::puzzle::Metadata;

/// More lines than the clues of any board take, even double-spaced.
pub const MAX_LINES: usize = 8 * MAX_CELLS;

/// Picks `count` clues from trimmed lines, among which a blank one is either an empty clue or only spacing.
/// If there are too few or too many, the error is how many.
pub fn pick<'a>(lines: &[&'a str], count: usize) -> Result<Vec<&'a str>, usize> {
    let written: Vec<_> = lines.iter().copied().filter(|line| !line.is_empty()).collect();
    let used = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
    if written.len() == count {
        Ok(written)
    } else if used <= count && count <= lines.len() {
        Ok(lines[..count].to_vec())
    } else {
        Err(if written.len() > count { written.len() } else { used })
    }
}

/// The numbers and words of a clue.
pub fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '[' | ']'))
        .filter(|token| !token.is_empty())
}

/// The runs of digits in a text.
pub fn numbers(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
}

/// The clues in a text that has several: `[[1, 1], [3]]`, `1 1|3`, `1 1, 3`, `1-1 3`, or one a line.
pub fn split_list(text: &str) -> Option<Vec<&str>> {
    const LONGEST_NUMBER: usize = 3;
    const BRACKETS: [char; 3] = ['[', '(', '{'];
    let text = text.trim();
    let is_plain = |c: char| c.is_ascii_digit() || c.is_whitespace() || ",;:|/-.[](){}".contains(c);
    if !text.chars().all(is_plain)
        || numbers(text).next().is_none()
        || numbers(text).any(|it| it.len() > LONGEST_NUMBER)
    {
        return None;
    }
    let is_inside = |marks: &[char]| text.trim_end_matches([',', ';']).contains(marks);
    let clues: Vec<_> = if text.matches(BRACKETS).nth(1).is_some() {
        let groups = text.split(BRACKETS).filter_map(|group| group.split_once([']', ')', '}']));
        groups.map(|(clue, _)| clue).take(MAX_LINES).collect()
    } else {
        let has_spaced_numbers = text.split(',').any(|clue| numbers(clue).nth(1).is_some());
        let separator = match ['\n', ';', '|', '/', ':'].into_iter().find(|&mark| is_inside(&[mark])) {
            Some(mark) => mark,
            None if is_inside(&[',']) && has_spaced_numbers => ',',
            None if is_inside(&['-', '.']) && !is_inside(&[',']) => ' ',
            None => return None,
        };
        text.strip_suffix(separator).unwrap_or(text).split(separator).take(MAX_LINES).collect()
    };
    (clues.len() > 1).then_some(clues)
}

/// The length of a block.
pub fn length(token: &str) -> Result<usize> {
    match token.parse() {
        Ok(length) if length <= MAX_CELLS => Ok(length),
        _ if is_number(token) => {
            Err(Diagnostic::error(format!("a block of {token} is past the limit of {MAX_CELLS} cells a side")))
        }
        _ => Err(Diagnostic::error(format!("expected a number in the clue, not `{token}`"))),
    }
}

pub fn is_number(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}

/// A file of bare numbers: two sizes on its first line, then black-and-white clues.
pub struct Numbers<'a> {
    pub header: &'a str,
    pub sizes: [usize; 2],
    /// Trimmed, without comments.
    pub lines: Vec<&'a str>,
}

impl<'a> Numbers<'a> {
    /// `order` spells the header for a message.
    pub fn read(source: &Source<'a>, order: &str) -> Result<Self> {
        let is_comment = |line: &str| line.starts_with('#') && line.contains(char::is_alphabetic);
        let mut lines = source.text.split('\n').map(str::trim).filter(|line| !is_comment(line));
        let header = lines.find(|line| !line.is_empty()).unwrap_or(source.text);
        let mut sizes = tokens(header).map(str::parse);
        let (Some(Ok(first)), Some(Ok(second)), None) = (sizes.next(), sizes.next(), sizes.next()) else {
            return Err(source.error(header, format!("expected the two numbers `{order}` on the first line")));
        };
        Ok(Self { header, sizes: [first, second], lines: lines.take(MAX_LINES).collect() })
    }

    /// Whether the lines look like clues, and not like a picture or a sudoku, in which 0 stands beside other digits.
    pub fn are_clues(lines: &[&str]) -> bool {
        let is_length = |token: &str| !token.starts_with('0') && length(token).is_ok();
        lines.iter().all(|line| *line == "0" || tokens(line).all(is_length))
    }

    pub fn check_size(&self, source: &Source, width: usize, height: usize) -> Result<()> {
        limits::check_cells(width, height).map_err(|error| source.blame(self.header, error))
    }

    /// Picks the `count` clues that the header promises. `what` names one of them.
    pub fn pick(&self, source: &Source, lines: &[&'a str], count: usize, what: &str) -> Result<Vec<&'a str>> {
        pick(lines, count).map_err(|found| {
            let excess = lines.iter().filter(|line| !line.is_empty()).nth(count);
            let message =
                format!("the header `{}` allows {}, but the file has {found}", self.header, plural(count, what));
            source.error(excess.unwrap_or(&self.header), message)
        })
    }

    pub fn into_document(self, source: &Source, rows: &[&'a str], columns: &[&'a str]) -> Result<Document> {
        let block = |token| length(token).map(|length| (length, 0)).map_err(|error| source.blame(token, error));
        let clues = |lines: &[&'a str]| -> Result<Vec<_>> {
            lines.iter().map(|line| Clue::new(source, line, tokens(line).map(block))).collect()
        };
        let draft = Draft { clues: Some((clues(rows)?, clues(columns)?)), ..Draft::default() };
        let body = draft.in_declared_order(source).finish(source).map_err(|error| source.blame(self.header, error))?;
        Ok(Document::single(source.position(self.header), Metadata::default(), body))
    }
}
