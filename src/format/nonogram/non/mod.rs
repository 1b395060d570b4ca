//! `.non`: lines of `key value`, with the clues below `rows` and `columns`. `====` divides the puzzles of a bundle.

mod colors;

use std::collections::BTreeSet;
use std::iter::{Peekable, repeat_n};

use colors::NonColors;

use super::clue_lines::{self, MAX_LINES};
use super::draft::{Clue, Draft, DraftPicture, Paint, Pen};
use super::progress;
use crate::base::{Diagnostic, Result, limits, plural};
use crate::format::fields::{is_number, unquote};
use crate::format::keys::{self, is_named, is_one_of, label};
use crate::format::{Document, Entry, Source};
use crate::puzzle::Body;

/// How many lines at the top are searched for the keys that tell the format.
const CLAIM_LINES: usize = 64;

pub fn claims(source: &Source) -> bool {
    let keys = source.content_lines().take(CLAIM_LINES).map(|line| split_key(line.trim()));
    let has_size = |name| keys.clone().any(|(key, value)| is_named(key, &[name]) && is_number(value));
    let is_section = |(key, value): (&str, &str)| {
        value.is_empty() && is_named(key, &["rows", "columns"]) || is_named(key, &["goal"])
    };
    (has_size("width") || has_size("height")) && keys.clone().any(is_section)
}

pub fn read(source: &Source) -> Result<Document> {
    let mut document = Document::default();
    for (divider, text) in source.parts() {
        document.is_list |= divider.is_some();
        let Some(start) = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')) else {
            continue;
        };
        let position = source.position(start);
        let get = |key: &str| text_of(value_of(text, key)?);
        let metadata = keys::metadata(|role| keys::find_label(role, get));
        let id = get("id").or_else(|| metadata.title.clone());
        document.push(Entry::new(id, position, metadata, read_body(source, text)))?;
        document.explain_unread(unknown_keys(text));
    }
    Ok(document)
}

fn unknown_keys(text: &str) -> Vec<String> {
    const KNOWN: &[&str] =
        &["width", "height", "rows", "columns", "cols", "goal", "start", "inks", "color", "colour", "background"];
    let mut keys = BTreeSet::new();
    let mut is_in_section = false;
    for line in text.lines().map(str::trim).filter(|line| line.starts_with(char::is_alphabetic)) {
        let (key, value) = split_key(line);
        let is_known = is_one_of(key, KNOWN) || keys::is_label_key(key);
        // A clue may start with the name of a colour, and a line of the goal with its letter.
        let is_clue = is_in_section && clue_lines::tokens(value).next().is_some_and(is_number);
        if is_known {
            is_in_section = is_one_of(key, &["rows", "columns", "cols"]);
        } else if !is_clue && !unquote(value).is_empty() {
            keys.insert(key);
        }
    }
    keys.into_iter().map(str::to_owned).collect()
}

fn read_body<'a>(source: &Source<'a>, text: &'a str) -> Result<Body> {
    check_repeats(source, text)?;
    let (width_text, width) = side(source, text, "width")?;
    let (height_text, height) = side(source, text, "height")?;
    let worse_side = if width == 0 || width > height { width_text } else { height_text };
    limits::check_cells(width, height).map_err(|error| source.blame(worse_side, error))?;
    let colors = NonColors::declared_in(source, text)?;
    let rows = Section::find(text, &["rows"], &colors);
    let columns = Section::find(text, &["columns", "cols"], &colors);
    let mut shortage = None;
    let clues = match (rows, columns) {
        (Some(rows), Some(columns)) => Some((
            rows.clues(source, ("height", height), &colors, &mut shortage)?,
            columns.clues(source, ("width", width), &colors, &mut shortage)?,
        )),
        (Some(only), None) | (None, Some(only)) => {
            return Err(source.error(only.key, "the puzzle needs both `rows` and `columns`"));
        }
        (None, None) => None,
    };
    let mut picture = read_goal(source, text, [width, height], &colors, clues.is_some())?;
    if let (Some(picture), Some((rows, _))) = (&mut picture, &clues) {
        color_mask(picture, rows, colors.default_pen());
    }
    let draft = Draft { picture, clues, ..colors.draft };
    // Missing lines are forgiven only if the puzzle adds up. Otherwise they are the likely cause.
    let body = draft.finish(source).map_err(|error| shortage.unwrap_or(error))?;
    let start = value_of(text, "start");
    progress::with_start(body, start).map_err(|error| source.blame(start.unwrap_or(text), error))
}

/// Files that are joined with no `====` between them would read as only the first.
fn check_repeats(source: &Source, text: &str) -> Result<()> {
    for keys in [&["width"][..], &["height"], &["rows"], &["columns", "cols"], &["goal"]] {
        if let Some(line) = text.lines().map(str::trim).filter(|line| is_one_of(split_key(line).0, keys)).nth(1) {
            let error = source.error(line, format!("the puzzle has a second `{}`", keys[0]));
            return Err(error.with_hint("write a line `====` between two puzzles"));
        }
    }
    Ok(())
}

/// A trimmed line's first word and the rest.
fn split_key(line: &str) -> (&str, &str) {
    let (key, value) =
        line.split_at(line.find(|c: char| c.is_whitespace() || ":=\"".contains(c)).unwrap_or(line.len()));
    let value = value.trim_start();
    (key, value.strip_prefix([':', '=']).unwrap_or(value).trim_start())
}

/// The first line with one of `keys`, and the trimmed lines after it.
fn find_key<'a>(text: &'a str, keys: &[&str]) -> Option<(&'a str, Peekable<impl Iterator<Item = &'a str> + use<'a>>)> {
    let mut lines = text.lines().map(str::trim);
    Some((lines.find(|line| is_one_of(split_key(line).0, keys))?, lines.peekable()))
}

fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (line, _) = find_key(text, &[key])?;
    let (_, value) = split_key(line);
    // A comment may follow a quoted value.
    match value.rfind("\" #") {
        Some(quote) if !value.ends_with('"') => Some(unquote(&value[..=quote])),
        _ => Some(unquote(value)),
    }
}

fn text_of(value: &str) -> Option<String> {
    label(&html_escape::decode_html_entities(&value.replace("\\\"", "\"")))
}

fn side<'a>(source: &Source, text: &'a str, key: &str) -> Result<(&'a str, usize)> {
    let value = value_of(text, key).ok_or_else(|| Diagnostic::error(format!("the puzzle has no `{key}`")))?;
    let number = value.split('#').next().unwrap_or(value).trim_end();
    let fault = |_| source.error(value, format!("`{key}` must be a number up to {}, not `{value}`", limits::MAX_CELLS));
    Ok((value, number.parse().map_err(fault)?))
}

/// `rows` or `columns` with the lines below it, up to the next key.
struct Section<'a> {
    key: &'a str,
    lines: Vec<&'a str>,
    is_last: bool,
}

impl<'a> Section<'a> {
    fn find(text: &'a str, keys: &[&str], colors: &NonColors) -> Option<Self> {
        let (key, mut rest) = find_key(text, keys)?;
        let belongs = |line: &&str| !line.starts_with(char::is_alphabetic) || colors.starts_clue(line);
        let lines = std::iter::from_fn(|| rest.next_if(belongs)).filter(|line| !line.starts_with('#'));
        let lines = lines.map(|line| line.split(" #").next().unwrap_or(line)).take(MAX_LINES).collect();
        Some(Self { key, lines, is_last: rest.peek().is_none() })
    }

    /// `shortage` is set if missing lines at the end were taken for empty clues, which editors trim away.
    fn clues(
        mut self,
        source: &Source,
        (side, count): (&str, usize),
        colors: &NonColors<'a>,
        shortage: &mut Option<Diagnostic>,
    ) -> Result<Vec<Clue<'a>>> {
        // A sketch of the picture may follow the clues.
        let is_sketch = |line: &&str| !line.is_empty() && !line.contains(|c: char| c.is_ascii_digit());
        if let Some(start) = self.lines.iter().skip(count).position(is_sketch) {
            self.lines.truncate(count + start);
        }
        let lines = match clue_lines::pick(&self.lines, count) {
            Ok(lines) => lines,
            Err(found) => {
                let message = format!("`{}` has {}, but the {side} is {count}", self.key, plural(found, "clue line"));
                let error = source.error(self.key, message).with_hint("a blank line among them is an empty clue");
                if !self.is_last || found > count || 2 * found < count {
                    return Err(error);
                }
                *shortage = Some(error);
                self.lines.into_iter().chain(repeat_n(&self.key[..0], count)).take(count).collect()
            }
        };
        lines.into_iter().map(|line| colors.clue(source, line)).collect()
    }
}

/// A symbol that means nothing is a filled cell only if there are clues to confirm that.
fn read_goal(
    source: &Source,
    text: &str,
    [width, height]: [usize; 2],
    colors: &NonColors,
    has_clues: bool,
) -> Result<Option<DraftPicture>> {
    let Some((line, mut rest)) = find_key(text, &["goal"]) else { return Ok(None) };
    let value = split_key(line).1;
    let first = if value.is_empty() { rest.find(|line| !line.is_empty()).unwrap_or(value) } else { value };
    let mut is_open = first.matches('"').count() % 2 == 1;
    let (mut cells, mut length) = (Vec::new(), 0);
    for (index, piece) in [first].into_iter().chain(rest).enumerate() {
        let symbols = piece.chars().filter(|&c| !c.is_whitespace() && c != '"');
        let is_cells = || symbols.clone().all(|symbol| colors.is_goal_symbol(symbol));
        let is_wanted = !is_open && length < width * height || piece.starts_with(['0', '1']) && !first.contains('"');
        let follows_key_or_quote = if index == 0 { !value.is_empty() } else { is_open };
        if !(follows_key_or_quote || is_wanted && is_cells()) {
            break;
        }
        if index > 0 && piece.matches('"').count() % 2 == 1 {
            is_open = !is_open;
        }
        length += symbols.clone().count();
        cells.extend(symbols.take(width * height - cells.len()));
    }
    if length == 0 {
        return Ok(None);
    } else if length != width * height {
        let message = format!("the goal has {}, but {width}x{height} needs {}", plural(length, "cell"), width * height);
        return Err(source.error(line, message));
    }
    let paint = |&symbol: &char| {
        let paint = colors.paint(source, symbol).or(has_clues.then(|| Paint::Filled(colors.default_pen())));
        paint.ok_or_else(|| Diagnostic::error(format!("the goal has the unknown cell `{symbol}`")))
    };
    let mut picture = DraftPicture::default();
    for row in cells.chunks(width) {
        picture.push_row(source, line, row.iter().map(paint))?;
    }
    Ok(Some(picture))
}

/// A colour puzzle's goal may say only which cells are filled. The row clues then say with what.
fn color_mask(picture: &mut DraftPicture, rows: &[Clue], plain: Pen) {
    let width = picture.size().0;
    if picture.cells_mut().iter().any(|&paint| paint != Paint::Empty && paint != Paint::Filled(plain)) {
        return;
    }
    for (cells, clue) in picture.cells_mut().chunks_mut(width).zip(rows) {
        let pens = clue.blocks.iter().flat_map(|&(length, pen)| repeat_n(pen, length));
        for (cell, pen) in cells.iter_mut().filter(|cell| **cell != Paint::Empty).zip(pens) {
            *cell = Paint::Filled(pen);
        }
    }
}
