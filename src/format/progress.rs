//! Files of progress strings: one board, a board a line with or without names, or one board as a row a line.

use super::{Document, Source, digits, sudoku_lines, sudoku_rows, table};
use crate::base::{Diagnostic, Result};
use crate::puzzle::progress_string::{self, Fault};
use crate::puzzle::{Board, Body, Metadata, Nonogram, OwnColors, Puzzle};

/// What a table's column or a record's field of progress strings is called.
pub const KEYS: &[&str] = &["progress", "progressstring", "rle", "state", "save", "current", "board", "data"];
const NAME_KEYS: &[&str] = &["id", "puzzleid", "levelid", "name", "key", "puzzle", "level", "title"];

/// How many lines at the top may be a title and a header.
const PREAMBLE_LINES: usize = 8;

pub fn claims(source: &Source) -> bool {
    let mut lines = source.content_lines().take(PREAMBLE_LINES);
    let Some(first) = lines.clone().next() else { return false };
    if first.starts_with(['{', '<']) || first.starts_with("[\"") {
        return false;
    }
    let is_board = |line| {
        let (_, text) = split(line, None);
        text.contains('|') && resembles(text)
    };
    // A row of `1x1x` is a text grid, and a line that ends in ` 3D` is prose, unless the extension says otherwise.
    let is_row = |line: &str| {
        let (name, row) = split(line, None);
        let is_evident = !row.bytes().all(|byte| b"01xo".contains(&byte))
            && (name.is_none() || row.len() > 2 || line.contains('\t'));
        is_runs(row.trim_end_matches('|')) && (is_evident || source.has_extension(&["rle"]))
    };
    let is_damaged_board = || {
        matches!(first.as_bytes(), [b'0'..=b'2', b'A'..=b'W', ..]) && !first.contains([' ', '\t', ',', ';', ':', '-'])
    };
    let is_like_progress = lines.clone().any(is_board)
        || lines.all(is_row)
        || is_damaged_board()
        || is_life(first)
        || first.len() > 5 && is_textbook(first);
    // A large sudoku mixes digits and letters too.
    let is_sudoku = || sudoku_lines::words(first).any(digits::is_rare_grid) || sudoku_rows::claims(source);
    is_like_progress && (split(first, None).1.trim_end_matches('|').split('|').all(is_runs) || !is_sudoku())
}

pub fn read(source: &Source) -> Result<Document> {
    if let Some(line) = source.content_lines().next().filter(|line| is_life(line)) {
        return Err(source
            .error(line, "this is a Game of Life pattern, not a progress string")
            .with_hint("both use the extension .rle, but a progress string looks like `0C1C|1E`"));
    }
    let header = find_header(source);
    // Below a header, `#1 Cat` is a name and starts no comment.
    let is_data = |line: &str| {
        header.is_some_and(|header| {
            let board = table::fields(line, |c| c == header.separator).nth(header.board);
            header.separator != ' ' && header.board > 0 && board.is_some_and(resembles)
        })
    };
    let lines = source.content_lines_and(is_data);
    let lines = lines.skip_while(|line| header.is_some_and(|header| source.offset(line) <= header.offset));
    let mut lines =
        lines.filter(|line| line.contains('|') || !table::is_filler(line)).map(|line| split(line, header)).peekable();
    let mut document = Document::new(header.is_some());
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
        document.is_list |= name.is_some();
        let puzzle = board.map(|board| Puzzle { metadata: Metadata::default(), body: body(board) });
        document.push(name.and_then(table::text_of), position, puzzle)?;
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

/// A board as a puzzle, with its crosses and without colours of its own.
pub fn body(board: Board) -> Body {
    Body::Nonogram(Nonogram::from_picture(board, OwnColors::default()))
}

fn locate(source: &Source, text: &str, fault: Fault) -> Diagnostic {
    source.blame(&text[fault.span], fault.error)
}

/// The columns of a table that has a header.
#[derive(Clone, Copy)]
struct BoardColumns {
    /// Where its line starts in the source.
    offset: usize,
    separator: char,
    name: Option<usize>,
    board: usize,
}

fn find_header(source: &Source) -> Option<BoardColumns> {
    let mut preamble = source.content_lines().take(PREAMBLE_LINES).take_while(|line| !resembles(split(line, None).1));
    preamble.find_map(|line| {
        let separator = table::separator(line).filter(|&separator| separator != '|').unwrap_or(' ');
        let column = |keys| table::column(table::fields(line, |c| c == separator), keys);
        Some(BoardColumns { offset: source.offset(line), separator, board: column(KEYS)?, name: column(NAME_KEYS) })
    })
}

/// A line's name, if it has one, and its progress string.
fn split(line: &str, header: Option<BoardColumns>) -> (Option<&str>, &str) {
    // The usual line is nothing but a board. A fold checks that many bytes at a time.
    if line.bytes().fold(true, |is_bare, byte| is_bare & (byte.is_ascii_alphanumeric() | (byte == b'|'))) {
        return (None, line);
    }
    if let Some(header) = header.filter(|header| header.separator != ' ') {
        let field = |index| table::fields(line, |c| c == header.separator).nth(index);
        if let Some(board) = field(header.board) {
            return (header.name.and_then(field).filter(|name| !name.is_empty()), board);
        }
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
        return (None, table::unquote(line));
    }
    let name = table::unquote(name.trim_start_matches(is_separator));
    (Some(name).filter(|name| !name.is_empty()), table::unquote(&line[before.len()..]))
}

/// Cuts off what a table has after the board, such as a time, unless that may be more of the board.
fn without_extra_columns(line: &str) -> &str {
    let Some(bar) = line.rfind('|') else { return line };
    let Some(length) = line[bar..].find([',', ';', '\t']) else { return line };
    let (board, rest) = line.split_at(bar + length);
    if table::fields(rest, is_separator).any(is_runs) { line } else { board }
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
    is_pairs(row, u8::is_ascii_digit, u8::is_ascii_alphabetic)
}

fn is_pairs(text: &str, first: fn(&u8) -> bool, second: fn(&u8) -> bool) -> bool {
    let (pairs, rest) = text.as_bytes().as_chunks::<2>();
    !pairs.is_empty() && rest.is_empty() && pairs.iter().all(|pair| first(&pair[0]) && second(&pair[1]))
}

/// Letters that are each followed by a count, as in `A3B14C2`.
fn is_textbook(line: &str) -> bool {
    let mut counts = line.split(|c: char| c.is_ascii_alphabetic() || c == '|').filter(|count| !count.is_empty());
    let letters = line.bytes().filter(u8::is_ascii_alphabetic).count();
    line.starts_with(|c: char| c.is_ascii_alphabetic())
        && letters > 1
        && letters == counts.clone().count()
        && counts.all(|count| count.bytes().all(|byte| byte.is_ascii_digit()))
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
