//! The fields of a line in a table, as slices of the line, so that a message can point at one.

use super::{Source, keys};
use crate::base::limits::MAX_CELLS;

/// A source's [content lines](Source::content_lines_and), joined where a quoted field has a line break in it.
pub fn records<'a>(
    source: &Source<'a>,
    is_data: impl Fn(&str) -> bool + Clone,
) -> impl Iterator<Item = &'a str> + Clone {
    let mut lines = source.content_lines_and(|_| true);
    std::iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            let (record, breaks) = with_later_lines(source, line, lines.clone()).unwrap_or((line, 0));
            if !line.trim_start().starts_with('#') || is_data(record) {
                lines.by_ref().take(breaks).for_each(drop);
                return Some(record);
            }
        }
    })
}

/// If a line ends within quotes: the whole record, and how many of the `later` lines it takes.
fn with_later_lines<'a>(
    source: &Source<'a>,
    line: &'a str,
    later: impl Iterator<Item = &'a str>,
) -> Option<(&'a str, usize)> {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
    let is_open = |field: &&str| field.starts_with('"') && quoted_length(field).is_none();
    let open = Some(line).filter(|line| has_odd_quotes(line))?.rsplit(SEPARATORS).map(str::trim_start).find(is_open)?;
    let (last, breaks) = later.zip(1..).take(MAX_CELLS).find(|(line, _)| has_odd_quotes(line))?;
    // Two stray quotes must not swallow the records between them.
    let field = source.span(open, last);
    let after = field[quoted_length(field)?..].trim_start_matches(' ');
    (after.is_empty() || after.starts_with(SEPARATORS)).then(|| (source.span(line, last), breaks))
}

/// Splits a line at each separator outside quotes. Fields are trimmed and unquoted, and may be empty.
pub fn split(line: &str, is_separator: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?.trim_start_matches(|c: char| c.is_whitespace() && !is_separator(c));
        let quoted = quoted_length(text).unwrap_or(0);
        let (field, after) = match text[quoted..].split_once(is_separator) {
            Some((tail, after)) => (&text[..quoted + tail.len()], Some(after)),
            None => (text, None),
        };
        rest = after;
        Some(unquote(field))
    })
}

/// The length of the quoted text that `text` starts with. A doubled quote does not end it.
fn quoted_length(text: &str) -> Option<usize> {
    // `="007"` is how a spreadsheet is told to keep digits as they are.
    let mut rest = text.strip_prefix('=').unwrap_or(text).strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after) => rest = after,
            None => return Some(text.len() - rest.len()),
        }
    }
}

/// Trims a field and takes off its quotes.
pub fn unquote(field: &str) -> &str {
    const QUOTES: [(&str, char); 5] = [("\"", '"'), ("'", '\''), ("=\"", '"'), ("“", '”'), ("‘", '’')];
    let field = field.trim();
    QUOTES.iter().find_map(|&(open, close)| field.strip_prefix(open)?.strip_suffix(close)).map_or(field, str::trim)
}

/// What ends a row of a picture that is one text.
const ROW_ENDS: [char; 3] = ['\n', '/', '|'];

/// Whether a text may be a picture, or a row of one, in which spaces are the empty cells.
pub fn is_drawn_on_spaces(text: &str) -> bool {
    let is_mark = |c: char| "#xXoO*@".contains(c) || !c.is_ascii() && !c.is_alphanumeric();
    // A lone row of ones is rather a number.
    text.chars().all(|c| c == ' ' || ROW_ENDS.contains(&c) || is_mark(c) || c == '1' && text.contains(ROW_ENDS))
}

/// A trimmed field, with those of the spaces around it that are cells of a picture.
pub fn with_margins<'a>(source: &Source<'a>, field: &'a str) -> &'a str {
    if !field.contains(ROW_ENDS) || !is_drawn_on_spaces(field) {
        return field;
    }
    let before = source.text[..source.offset(field)].trim_end_matches(' ');
    let after = &source.text[source.offset(field) + field.len()..];
    let up_to = |after: &str| &source.text[before.len()..source.text.len() - after.len()];
    match before.ends_with(['"', '\'']) {
        true => up_to(after.trim_start_matches([' ', '\n'])),
        false => without_padding(up_to(after.trim_start_matches(' '))),
    }
}

/// Trims a picture, but for the spaces that its first and last row need to be as wide as the others.
pub fn without_padding(picture: &str) -> &str {
    let widths = |text: &str| Vec::from_iter(text.split(ROW_ENDS).map(|row| row.chars().count()));
    if widths(picture).windows(2).all(|pair| pair[0] == pair[1]) {
        return picture;
    }
    let (start, end) = (picture.len() - picture.trim_start_matches(' ').len(), picture.trim_end_matches(' ').len());
    let rows = widths(&picture[start..end]);
    let lack = |row: usize| rows.iter().max().unwrap_or(&row) - row;
    &picture[start.saturating_sub(lack(rows[0]))..picture.len().min(end + lack(rows[rows.len() - 1]))]
}

/// The text that a field stands for, if any.
pub fn text_of(field: &str) -> Option<String> {
    keys::label(&field.replace("\"\"", "\""))
}

/// The separator of a table, judged by its header.
pub fn separator(header: &str) -> Option<char> {
    ['\t', ';', ',', '|'].into_iter().find(|&separator| split(header, move |c| c == separator).nth(1).is_some())
}

/// Whether a line numbers three columns or more from 0 or 1, as pandas does for a table without headings.
pub fn numbers_columns(line: &str) -> bool {
    let numbers = split(line, |c| matches!(c, ',' | ';' | '\t')).filter(|field| !field.is_empty());
    let counts_from = |first: usize| numbers.clone().zip(first..).all(|(field, number)| field.parse() == Ok(number));
    numbers.clone().nth(2).is_some() && (counts_from(0) || counts_from(1))
}

/// Whether a line holds no data: a spreadsheet's empty row or `sep=;`, a rule, or a comment.
pub fn is_filler(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '-' | '=' | '|' | ':'))
        || line.starts_with("//")
        || line.len() <= 5 && line.starts_with("sep=")
}

/// The value of a line such as `title: Boot` or `Name "Boot"`.
pub fn keyed_title(line: &str) -> Option<&str> {
    let (key, value) = line.trim_start_matches(['#', ' ']).split_once([':', '=', ' ', '\t'])?;
    keys::is_named(key, keys::Role::Title.keys()).then(|| unquote(value.trim_start_matches([':', '=', ' '])))
}

pub fn is_number(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}
