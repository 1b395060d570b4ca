//! What each line of a text of clues is.

use crate::format::nonogram::{clue_lines, symbols};
use crate::format::{Role, keys};

#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    /// Trimmed, and without a comment at its end.
    pub text: &'a str,
    pub kind: ClueLineKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClueLineKind {
    /// An empty clue, or only spacing.
    Blank,
    /// `#`, `----` and the like.
    Divider,
    /// `rows`, perhaps with their number.
    Heading(Role, Option<usize>),
    /// `height 3` gives the number of rows.
    Count(Role, usize),
    /// `5x3`
    Size([usize; 2]),
    /// One clue, or sizes.
    Numbers,
    /// The clues of all rows or all columns.
    List,
    Words,
    /// Cells of a picture, or anything else.
    Other,
}

/// The lines of a text. A heading that shares a line with its list counts as one of its own.
pub fn split(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    text.split('\n').flat_map(|line| match headed_list(line.trim()) {
        Some([heading, list]) => [Some(heading), Some(list)].into_iter().flatten(),
        None => [Some(TextLine::new(line)), None].into_iter().flatten(),
    })
}

/// As in `R 1 1 | 3 | 2`.
fn headed_list(line: &str) -> Option<[TextLine<'_>; 2]> {
    let (label, list) = line.split_once(char::is_whitespace).filter(|_| line.starts_with(char::is_alphabetic))?;
    clue_lines::split_list(list)?;
    let axis = axis_of_label(label.trim_end_matches(':'))?;
    let heading = TextLine { text: label, kind: ClueLineKind::Heading(axis, None) };
    Some([heading, TextLine { text: list.trim_start(), kind: ClueLineKind::List }])
}

/// The lines that a word or an initial in front of clues stands for.
pub fn axis_of_label(label: &str) -> Option<Role> {
    match label {
        "R" | "r" | "L" | "l" => Some(Role::Rows),
        "C" | "c" => Some(Role::Columns),
        word => Role::of_clues(word),
    }
}

impl<'a> TextLine<'a> {
    fn new(line: &'a str) -> Self {
        let line = line.trim();
        let end = [" #", "\t#", "//", " %"].iter().filter_map(|mark| line.find(mark)).min();
        let is_commented =
            |&end: &usize| end > 0 && (line[end..].starts_with("//") || line[end..].contains(char::is_alphabetic));
        let text = line[..end.filter(is_commented).unwrap_or(line.len())].trim_end();
        Self { text, kind: kind_of(text) }
    }

    pub fn is_data(self) -> bool {
        matches!(self.kind, ClueLineKind::Numbers | ClueLineKind::List | ClueLineKind::Other)
    }

    /// The numbers of a line that has nothing else.
    pub fn numbers(self) -> Vec<usize> {
        let numbers = clue_lines::numbers(self.text).filter(|_| self.kind == ClueLineKind::Numbers);
        numbers.filter_map(|number| number.parse().ok()).collect()
    }
}

fn kind_of(text: &str) -> ClueLineKind {
    const LONGEST_HEADING: usize = 40;
    const SHORTEST_ROW: usize = 3;
    let is_one_mark = text.chars().all(|c| text.starts_with(c) && !c.is_alphanumeric());
    if text.is_empty() {
        ClueLineKind::Blank
    } else if is_letter_list(text) || clue_lines::split_list(text).is_some() {
        ClueLineKind::List
    } else if is_clue(text) {
        ClueLineKind::Numbers
    } else if let Some(size) = size(text) {
        ClueLineKind::Size(size)
    } else if text.contains(|c: char| c.is_alphabetic() && symbols::meaning(c).is_none()) {
        heading(text).filter(|_| text.len() <= LONGEST_HEADING).unwrap_or(ClueLineKind::Words)
    } else if is_one_mark && (text.len() < SHORTEST_ROW || !text.starts_with(['#', '.'])) {
        ClueLineKind::Divider
    } else {
        ClueLineKind::Other
    }
}

/// A zero is an empty clue, or pads one. Between other numbers it is a cell.
pub fn is_clue(text: &str) -> bool {
    let is_spacing = |c: char| c.is_whitespace() || ",;[](){}\"".contains(c);
    let numbers = clue_lines::numbers(text);
    let mut blocks = numbers.clone().skip_while(|&number| number == "0").skip_while(|&number| number != "0");
    (matches!(text, "[]" | "[]," | "{}" | "()") || text.contains(|c: char| c.is_ascii_digit()))
        && clue_lines::blocks(text).flat_map(str::chars).all(|c| c.is_ascii_digit() || is_spacing(c))
        && numbers.clone().all(|number| clue_lines::length(number).is_ok() && number.len() <= 3)
        && blocks.all(|number| number == "0")
}

/// As in `C BA CB`, where `A` is a block of one.
pub fn is_letter_list(text: &str) -> bool {
    const LEAST_CLUES: usize = 3;
    text.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b' ')
        && text.split_whitespace().count() >= LEAST_CLUES
        && !text.chars().all(|c| c == ' ' || symbols::meaning(c).is_some())
}

fn size(text: &str) -> Option<[usize; 2]> {
    let rest = text.split_once([':', '=']).map_or(text, |(_, value)| value);
    let (first, second) = rest.split_once(['x', 'X', '×'])?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn heading(text: &str) -> Option<ClueLineKind> {
    let mut numbers = clue_lines::numbers(text);
    let (count, None) = (numbers.next().and_then(|number| number.parse().ok()), numbers.next()) else { return None };
    match count {
        Some(count) if keys::has(text, &["height"]) => Some(ClueLineKind::Count(Role::Rows, count)),
        Some(count) if keys::has(text, &["width"]) => Some(ClueLineKind::Count(Role::Columns, count)),
        _ => Some(ClueLineKind::Heading(Role::of_clues(text)?, count)),
    }
}
