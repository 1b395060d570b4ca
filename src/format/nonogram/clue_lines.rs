//! Clues as text: the numbers of one, and the clues in a list of several.

use crate::base::limits::MAX_CELLS;
use crate::base::{Diagnostic, Result};
use crate::format::fields::is_number;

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

/// As [`tokens`], of a line that is known to be one clue. There `1-2` and `1.2` are two numbers as well.
pub fn blocks(line: &str) -> impl Iterator<Item = &str> + Clone {
    const JOINERS: [char; 6] = ['-', '.', '/', '|', '+', '_'];
    tokens(line).flat_map(|token| {
        let is_joined = token.split(JOINERS).all(|number| is_number(number) && !number.starts_with('0'));
        token.split(move |c| is_joined && JOINERS.contains(&c))
    })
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
    let longest = || numbers(text).map(str::len).max();
    if !text.chars().all(is_plain) || longest().is_none_or(|digits| digits > LONGEST_NUMBER) {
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

/// The digits that a word starts with and the rest, which in `3b` names a colour.
pub fn split_number(word: &str) -> (&str, &str) {
    word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()))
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
