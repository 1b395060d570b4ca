//! Files of progress strings: one board, a board a line with or without names, or one board as a row a line.

use crate::base::{Diagnostic, Result};
use crate::format::{Document, Entry, Source, fields};
use crate::puzzle::progress_string::{self, Fault};
use crate::puzzle::{Board, Body, Metadata, Nonogram, OwnColors};

/// Whether a `.rle` file is one string and nothing else. Most are, and then no other reader needs to look at them.
pub fn is_bare(source: &Source) -> bool {
    let has_rows = source.text.contains('|');
    let is_of_a_string =
        |byte: u8| matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'|') || has_rows && byte.is_ascii_lowercase();
    source.has_extension(&["rle"]) && source.text.trim_end().bytes().all(is_of_a_string) && claims(source)
}

pub fn claims(source: &Source) -> bool {
    const SAMPLE_LINES: usize = 8;
    let mut lines = source.content_lines().take(SAMPLE_LINES);
    let Some(first) = lines.clone().next() else { return false };
    // A row of `1x1x` is a text grid, and a line that ends in ` 3D` is prose, unless the extension says otherwise.
    let is_row = |line: &str| {
        let (name, row) = split(line);
        let is_evident = !row.bytes().all(|byte| b"01xo".contains(&byte))
            && (name.is_none() || row.len() > 2 || line.contains('\t'));
        is_runs(row.trim_end_matches('|')) && (is_evident || source.has_extension(&["rle"]))
    };
    let is_damaged_board =
        matches!(first.as_bytes(), [b'0'..=b'2', b'A'..=b'W', ..]) && !first.contains([' ', '\t', ',', ';', ':', '-']);
    lines.clone().any(|line| is_board(split(line).1)) || lines.all(is_row) || is_damaged_board || is_life(first)
}

pub fn read(source: &Source) -> Result<Document> {
    if let Some(line) = source.content_lines().next().filter(|line| is_life(line)) {
        return Err(source
            .error(line, "this is a Game of Life pattern, not a progress string")
            .with_hint("both use the extension .rle, but a progress string looks like `0C1C|1E`"));
    }
    // A board whose first digit has become `#` is damaged, and no comment.
    let is_damaged =
        |line: &str| line.get(1..).is_some_and(|rest| is_board(&format!("0{rest}")) && !rest.contains(' '));
    let lines = source.content_lines_and(|line| is_damaged(line) && line[1..].starts_with(char::is_alphabetic));
    let mut lines = lines.filter(|line| line.contains('|') || !fields::is_filler(line)).map(split).peekable();
    let mut document = Document::default();
    while let Some((name, text)) = lines.next() {
        let position = source.position(name.unwrap_or(text));
        let board = if let Some(first) = bare_row((name, text)) {
            let others = std::iter::from_fn(|| bare_row(lines.next_if(|&line| bare_row(line).is_some())?));
            let mut rows = [first].into_iter().chain(others).fuse();
            let board = progress_string::decode_rows(source.text, &mut rows);
            rows.for_each(drop);
            board.map_err(|fault| locate(source, source.text, fault))
        } else {
            decode(source, text)
        };
        let body = board.map(|board| Body::Nonogram(Nonogram::from_picture(board, OwnColors::default())));
        document.is_list |= name.is_some();
        document.push(Entry::new(name.and_then(fields::text_of), position, Metadata::default(), body))?;
    }
    Ok(document)
}

/// Decodes a progress string that is a slice of the source.
pub fn decode(source: &Source, text: &str) -> Result<Board> {
    progress_string::decode(text).map_err(|fault| locate(source, text, fault))
}

/// What keeps a text of one word from being a progress string, which is what such a text most often tries to be.
pub fn word_fault(source: &Source) -> Option<Diagnostic> {
    let word = source.text.trim();
    if word.contains(char::is_whitespace) || word.starts_with(['{', '[', '<']) {
        return None;
    }
    let error = decode(source, word).err()?;
    Some(error.about("found no puzzle in a known format, nor a progress string"))
}

/// Whether a text is meant as a progress string: it is one, or it has bars and a row that is good.
pub fn resembles(text: &str) -> bool {
    text.split('|').any(|row| is_runs(row.trim()))
}

/// Whether a text is a progress string beyond doubt, as a word such as `2D` is not.
pub fn is_board(text: &str) -> bool {
    text.contains('|') && resembles(text)
}

/// A nonogram with the cells that the player is given. Games use the key `start` for dates and places too, and such a
/// value is passed over.
pub fn with_start(body: Body, start: Option<&str>) -> Result<Body> {
    match (body, start) {
        (Body::Nonogram(puzzle), Some(text)) if resembles(text) => {
            let start = progress_string::decode(text).map_err(|fault| fault.error.about("the start"))?;
            puzzle.with_start(start).map(Body::Nonogram)
        }
        (body, _) => Ok(body),
    }
}

fn locate(source: &Source, text: &str, fault: Fault) -> Diagnostic {
    source.blame(&text[fault.span], fault.error)
}

/// A line's name, if it has one, and its progress string.
fn split(line: &str) -> (Option<&str>, &str) {
    // The usual line is nothing but a board. A fold checks that many bytes at a time.
    if line.bytes().fold(true, |is_bare, byte| is_bare & (byte.is_ascii_alphanumeric() | (byte == b'|'))) {
        return (None, line);
    }
    let line = match line.split_once(" # ") {
        Some((before, comment)) if !comment.contains(['\t', '|']) => before.trim_start(),
        _ => line.trim_start(),
    };
    let line = without_extra_columns(line).trim_end_matches(|c: char| is_separator(c) || c.is_whitespace());
    // Names may hold spaces and separators, so the board is found first: it starts with the word before the first bar.
    let head = line.split('|').next().unwrap_or(line).trim_end();
    let is_gap = |c: char| is_separator(c) || c.is_whitespace() || c == ':';
    let before = head.trim_end_matches(|c| !is_gap(c));
    let name = before.trim_end_matches(is_gap);
    // A space in the middle of a lone row must not turn its first half into a name.
    let is_broken_row = head.len() == line.len() && !before.contains('\t') && before.split_whitespace().all(is_runs);
    if before.is_empty() || is_broken_row || matches!(name, "\"" | "'") {
        return (None, fields::unquote(line));
    }
    let name = fields::unquote(name.trim_start_matches(is_separator));
    (Some(name).filter(|name| !name.is_empty()), fields::unquote(&line[before.len()..]))
}

/// Cuts off what a table has after the board, such as a time, unless that may be more of the board.
fn without_extra_columns(line: &str) -> &str {
    let Some(bar) = line.rfind('|') else { return line };
    let Some(length) = line[bar..].find([',', ';', '\t']) else { return line };
    let (board, rest) = line.split_at(bar + length);
    if fields::split(rest, is_separator).any(is_runs) { line } else { board }
}

/// The row on a line that has neither a name nor a bar inside it.
fn bare_row<'a>((name, text): (Option<&str>, &'a str)) -> Option<&'a str> {
    let row = text.strip_suffix('|').unwrap_or(text).trim_end();
    (name.is_none() && !row.contains('|')).then_some(row)
}

fn is_separator(character: char) -> bool {
    matches!(character, '\t' | ',' | ';' | '=')
}

fn is_runs(row: &str) -> bool {
    let (pairs, rest) = row.as_bytes().as_chunks::<2>();
    !pairs.is_empty()
        && rest.is_empty()
        && pairs.iter().all(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic())
}

/// The header `x = 3, y = 3`, or a pattern that was copied without it.
fn is_life(line: &str) -> bool {
    fn assigned(text: &str, name: [char; 2]) -> Option<&str> {
        let value = text.trim_start().strip_prefix(name)?.trim_start().strip_prefix('=')?.trim_start();
        Some(value.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit()))
    }
    let after_x = assigned(line, ['x', 'X']).map(|rest| rest.trim_start_matches([',', ' ']));
    after_x.is_some_and(|rest| assigned(rest, ['y', 'Y']).is_some())
        || line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b'!'))
            && line.contains('o')
            && line.contains(['$', '!'])
}
