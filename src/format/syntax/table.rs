//! A table with a record a line. Below a header each record is a map, and without one it is a list of its fields.

use std::cell::LazyCell;

use super::tree::{Builder, Content, Tree};
use super::unreal;
use crate::base::Result;
use crate::format::{Role, Source, fields, keys};

/// How many lines at the top may be a title and a header.
const PREAMBLE_LINES: usize = 12;

/// Whether one of the first lines has several fields, of which one could hold a level.
pub fn claims(source: &Source) -> bool {
    let Table { separator, .. } = Table::of(source);
    let has_level = |line: &str| split(line, separator).nth(1).is_some() && split(line, separator).any(is_long);
    let has_long_words =
        separator == ' ' && source.content_lines().take(3).any(|line| split(line, ' ').nth(8).is_some());
    source.content_lines().take(3).any(has_level) && !has_long_words || source.file.declared.has_structure()
}

/// Whether a header has the usual keys of a level, and the lines below it are no picture.
pub fn has_known_header(source: &Source) -> bool {
    let Table { header: Some(header), separator, known_keys: 1.. } = Table::of(source) else { return false };
    let has_grid_key = header.starts_with(unreal::ROW_NAME_HEADING)
        || split(header, separator).any(|key| Role::of_grid(key).is_some() && is_whole_key(key));
    let width = split(header, separator).count();
    let mut records = lines(source, header, separator).take(PREAMBLE_LINES).peekable();
    // Two words such as `Puzzle Name` are rather a title, unless the line below has as many.
    let least = if matches!(separator, ' ' | ':') { 2 } else { 1 };
    let fits =
        |line: &&str| split(line, separator).count() >= least && split(line, separator).skip(width).all(str::is_empty);
    records.peek().is_some_and(fits) && (has_grid_key || records.any(|line| split(line, separator).any(is_long)))
}

pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut builder = Builder::new(source, "table");
    let Table { header, separator, .. } = Table::of(source);
    let mut headings: Vec<_> = header.into_iter().flat_map(|header| split(header, separator)).collect();
    let is_unreal = headings.contains(&unreal::ROW_NAME_HEADING);
    let has_id = headings.iter().any(|heading| keys::is_named(heading, Role::Id.keys()));
    let is_id = |heading: &str| heading == unreal::ROW_NAME_HEADING || heading == "#" && !has_id;
    headings.iter_mut().filter(|heading| is_id(heading)).for_each(|heading| *heading = "id");
    let mut records = Vec::new();
    for line in lines(source, header.unwrap_or(&source.text[..0]), separator) {
        let mut values = Vec::new();
        for field in split(line, separator) {
            let field = fields::with_margins(source, field);
            // Long fields are few enough in a file within the limit.
            if 16 * values.len() > line.len() {
                builder.count(field)?;
            }
            let text = field.replace("\"\"", "\"");
            values.push(match field {
                "" => Tree::new(field, Content::Null),
                _ if is_unreal && let Some(container) = unreal::container(&text, field, &mut builder)? => container,
                _ if text.len() < field.len() => Tree::field(&text).node().copied_to(field),
                _ => Tree::field(field),
            });
        }
        let keys = headings.iter().copied().chain(std::iter::repeat(""));
        let content = match header {
            Some(_) => Content::Map(keys.map(Into::into).zip(values).collect()),
            // Bit masks on lines of their own are the rows of one picture.
            None if values.len() == 1 && source.file.declared.bits.is_some() => values.remove(0).content,
            None => Content::List(values.into()),
        };
        records.push(Tree::new(line, content));
    }
    Ok(Tree::list(source.text.trim_start(), records))
}

struct Table<'a> {
    header: Option<&'a str>,
    separator: char,
    /// How many of the headings are keys that a level has.
    known_keys: usize,
}

impl<'a> Table<'a> {
    /// Titles and notes may stand above the header, so it is the line with the most known keys.
    fn of(source: &Source<'a>) -> Self {
        // A column of numbers may have the heading `#`. Unlike a comment, that line has as many fields as a record.
        let shapes = LazyCell::new(|| {
            let records = source.content_lines().take(PREAMBLE_LINES);
            Vec::from_iter(records.flat_map(|record| [',', ';', '\t'].map(|it| (it, split(record, it).count()))))
        });
        let is_header = |line: &str| {
            line.chars().nth(1).is_some_and(|separator| shapes.contains(&(separator, split(line, separator).count())))
        };
        let lines = source.content_lines_and(is_header);
        let tables = lines.take(PREAMBLE_LINES).filter(|line| !fields::is_filler(line)).map(Self::with_header);
        let best = tables.clone().filter(|table| table.header.is_some()).min_by_key(|it| usize::MAX - it.known_keys);
        let best = best.filter(|best| {
            let above = source.text[..source.offset(best.header.unwrap_or(source.text))].lines();
            best.known_keys > 0 && !above.flat_map(|line| split(line, best.separator)).any(is_long)
        });
        best.or(tables.clone().next()).unwrap_or(Self { header: None, separator: ',', known_keys: 0 })
    }

    /// The table that starts with this line. The first field is seldom the level, so what ends it is the separator.
    fn with_header(line: &'a str) -> Self {
        let has_only_slashes = line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/');
        let is_separator = |c| matches!(c, '\t' | ';' | ',' | '|' | ':') || c == '/' && has_only_slashes;
        let first = fields::split(line, is_separator).next().unwrap_or(line);
        let end = first.as_ptr().addr() + first.len() - line.as_ptr().addr();
        let separator = line[end..].chars().find(|&c| is_separator(c)).unwrap_or(' ');
        let headings = split(line, separator).filter(|field| !field.trim_matches(['-', '#']).is_empty());
        let is_header = headings.clone().all(|it| it.starts_with(char::is_alphabetic) && !it.contains('='))
            && headings.count() + usize::from(first == unreal::ROW_NAME_HEADING) > 1;
        let known_keys = split(line, separator).filter(|key| is_whole_key(key)).count();
        // A title such as `Puzzle collection` and a line `title: Goal` are no headers of two columns.
        let is_pair = separator == ':' && line.matches(": ").count() == 1;
        let is_prose = matches!(separator, ' ' | ':') && known_keys < 2 || is_pair;
        Self { header: is_header.then_some(line), separator, known_keys: if is_prose { 0 } else { known_keys } }
    }
}

fn is_whole_key(key: &str) -> bool {
    let grids = [Role::Problem, Role::Solution, Role::Picture, Role::Progress, Role::Levels];
    keys::is_label_key(key)
        || key == unreal::ROW_NAME_HEADING
        || grids.iter().any(|role| keys::is_named(key, role.keys()))
}

/// Whether a field could hold a level, as a word, a number or a date cannot.
fn is_long(field: &str) -> bool {
    let is_date = field.len() < 30 && field.matches(['-', '/', ':']).count() >= 2 && field.contains('2');
    !field.starts_with(char::is_alphabetic) && (field.len() >= 9 && !is_date || field.len() > 2 && field.contains('|'))
}

/// The records below the header, which joined files repeat.
fn lines<'a>(source: &Source<'a>, header: &'a str, separator: char) -> impl Iterator<Item = &'a str> {
    let width = split(header, separator).count();
    let records = fields::records(source, move |line| separator != ' ' && is_record(line, separator, width));
    records.filter(move |line| line.as_ptr() >= header.as_ptr() && *line != header && !fields::is_filler(line))
}

/// Whether a line that starts with `#` is no comment. The header has `width` fields.
fn is_record(line: &str, separator: char, width: usize) -> bool {
    const LONGEST_NAME: usize = 31;
    let mut others = split(line, separator);
    let first = others.next().unwrap_or_default();
    let fills_columns = others.clone().count() + 1 == width && others.clone().any(|field| !field.is_empty());
    let is_picture = |it: &str| it.chars().all(|c| "#._-01xX /|".contains(c)) && it.contains(|c| c != '#');
    let starts_with_picture = is_picture(first) && (fills_columns || first.contains(['/', '|']));
    // As in `#1 Easy`. A bar shows a progress string that is commented out.
    let is_numbered = first.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit()) && !first.contains('|');
    starts_with_picture
        || first.len() <= LONGEST_NAME
            && (is_numbered && fills_columns || others.any(|it| is_long(it) || is_picture(it) && it.contains('/')))
}

fn split(line: &str, separator: char) -> impl Iterator<Item = &str> + Clone {
    const MOST_FIELDS: usize = 4096;
    let fields = fields::split(line, move |c| c == separator).take(MOST_FIELDS);
    fields.filter(move |field| separator != ' ' || !field.is_empty())
}
