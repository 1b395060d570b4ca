//! Nonograms drawn in characters, one line a row: bare, spaced out, in brackets or as a table. A title and a size may
//! stand above each, and [a legend](legend) may give the symbols their colours.

use std::collections::BTreeMap;

use super::cells::{self, CellToken, Legend, MAX_TOKENS, Row};
use super::draft::Draft;
use super::symbols::{self, GAP};
use super::{clue_lines, legend};
use crate::base::limits::MAX_CELLS;
use crate::base::{Color, Diagnostic, Result};
use crate::format::{Document, Entry, Role, Source, Stroke, ask, fields, keys};
use crate::puzzle::{Body, Ink, Metadata};

/// What starts a line that lists a picture's coloured squares in the order of their inks.
pub const INKS_PREFIX: &str = "inks:";
/// The most lines that are held at once. A list of pictures that is divided by `====` may be longer.
const MAX_LINES: usize = 1 << 18;

/// Whether rows of cells start within the first few lines, and are most of what follows.
pub fn claims(source: &Source) -> bool {
    const SAMPLE_LINES: usize = 40;
    const MOST_LINES_ABOVE: usize = 8;
    let declared = source.file.declared;
    let lines = source.text.lines().filter(|line| !is_frame(line) && !line.starts_with("====")).take(SAMPLE_LINES);
    let has_legend = lines.clone().next().is_some_and(legend::gives_colors)
        || lines.clone().take(MOST_LINES_ABOVE).any(legend::gives_colors) && source.has_extension(&["txt"]);
    let rows: Vec<_> = lines
        .filter(|line| !is_rule(line) && !line.starts_with(INKS_PREFIX))
        .map(|line| tokens(line, &declared.symbols))
        .collect();
    // One bad cell leaves a line a row.
    let is_row = |row: &&Vec<CellToken>| 2 * marks(row).filter(|&it| is_known(it)).count() > marks(row).count();
    let start = rows.iter().position(|row| is_row(&row)).unwrap_or(rows.len());
    let drawn: Vec<_> = rows[start..].iter().filter(is_row).collect();
    let cells = drawn.iter().flat_map(|row| marks(row));
    let has_contrast = cells.clone().any(CellToken::is_empty) && cells.clone().any(|cell| !cell.is_empty());
    let is_worded = |line: &str| line.contains(char::is_alphanumeric) && !line.starts_with(INKS_PREFIX);
    let is_picture = match drawn[..] {
        _ if !drawn.iter().any(|row| marks(row).all(is_known)) => false,
        // Other short lines are rather a version, a count or a rule.
        [row] => {
            let may_be_version = row.contains(&CellToken::Symbol('.')) && row.len() < cells::LEAST_FLAT;
            rows.len() <= 2 && has_contrast && row.len() > 2 && !may_be_version
                || rows.len() == 1 && !source.text.lines().any(is_worded)
        }
        // Among words, a picture with no empty cells is a banner.
        _ if !has_contrast => {
            drawn.len() == rows.len() - start && (start == 0 || cells.clone().any(|it| !it.is_empty()))
        }
        _ => 2 * drawn.len() > rows.len() - start,
    };
    is_picture && start <= MOST_LINES_ABOVE
        || has_legend
        || !declared.symbols.is_empty()
        || declared.width.is_some()
        || declared.square == Some(true)
}

pub fn read(source: &Source) -> Result<Document> {
    let mut document = Document::default();
    for (name, text) in source.parts().into_iter().filter(|(_, text)| !text.trim().is_empty()) {
        document.is_list |= name.is_some();
        for picture in pictures(source, text)? {
            let labels = keys::metadata(|role| keys::label(picture.labels.get(&role)?));
            let metadata = Metadata { title: picture.title.and_then(keys::label), ..labels };
            let id = name.and_then(keys::label).or_else(|| metadata.title.clone().filter(|_| name.is_none()));
            let position = source.position(picture.place.unwrap_or(text));
            document.push(Entry::new(id, position, metadata, picture.body(source)))?;
        }
    }
    Ok(document)
}

#[derive(Default)]
struct Picture<'a> {
    /// The first line of the picture or of its heading.
    place: Option<&'a str>,
    title: Option<&'a str>,
    /// What lines such as `Author: Bob` say.
    labels: BTreeMap<Role, &'a str>,
    /// The numbers above the picture, each with its line. Files give the width and the height in either order.
    sizes: Vec<(usize, &'a str)>,
    inks: Vec<Color>,
    is_underlined: bool,
    /// Whether the first field of each line numbers the rows.
    has_index: bool,
    /// A blank line among the rows is kept as a row of no cells.
    rows: Vec<Row<'a>>,
    fault: Option<Diagnostic>,
}

/// A line of words or a size starts another picture.
fn pictures<'a>(source: &Source<'a>, text: &'a str) -> Result<Vec<Picture<'a>>> {
    let lines: Vec<_> = text.lines().take(MAX_LINES + 1).collect();
    if let Some(line) = lines.get(MAX_LINES) {
        return Err(source.error(line, format!("the picture is past the limit of {MAX_CELLS} cells a side")));
    }
    let (legend, lines) = legend::read(source, lines)?;
    let rows: Vec<_> = lines.into_iter().map(|place| Row { place, tokens: tokens(place, &legend) }).collect();
    let (mut pictures, mut picture) = (Vec::new(), Picture::default());
    // Labels stand below their picture if the text ends in one, or if only the next picture is set off from them.
    let do_labels_trail = rows.iter().rfind(|row| !is_frame(row.place)).is_some_and(|row| label(row.place).is_some());
    let mut is_below = false;
    for (index, row) in rows.iter().enumerate() {
        let is_written = |row: &&Row| !is_frame(row.place) && !is_rule(row.place);
        let below = &rows[index + 1..rows.len().min(index + 8)];
        let is_clean = |row: &&Row| is_written(row) && marks(&row.tokens).all(is_known);
        let neighbour = picture.rows.iter().rev().take(2).chain(below).find(is_clean);
        let is_title = row.place.starts_with(INKS_PREFIX) || is_words(row, neighbour, below);
        let is_started = picture.rows.iter().any(|row| is_written(&row));
        if is_frame(row.place) {
            // Borders and lone brackets draw nothing, but a line of spaces or empty fields may be an empty row.
            let is_border = row.place.contains(['+', '=', '[', '{', '(', ']', '}', ')']);
            picture.rows.push(if is_border { Row { place: row.place, tokens: Vec::new() } } else { row.clone() });
        } else if !is_started && fields::numbers_columns(row.place) {
            picture.has_index = row.tokens[0].is_gap();
        } else if is_rule(row.place) && !is_started && picture.is_rule_in_heading(source, row, below) {
            picture.is_underlined |= picture.title.is_some() || !picture.labels.is_empty();
        } else if let Some((role, text)) = label(row.place) {
            if is_started {
                let next = below.iter().find(|it| label(it.place).is_none());
                let is_blank = |row: &Row| row.place.trim().is_empty();
                is_below = do_labels_trail || !is_blank(&rows[index - 1]) && next.is_some_and(is_blank);
                pictures.extend(std::mem::take(&mut picture).split(source));
            }
            let owner = pictures.last_mut().filter(|_| is_below && picture.place.is_none());
            owner.unwrap_or(&mut picture).labels.entry(role).or_insert(text);
        } else if is_title || is_size(row, below.iter().find(is_written), is_started) {
            if is_started {
                pictures.extend(std::mem::take(&mut picture).split(source));
            }
            picture.rows.clear();
            picture.add_heading(row.place.trim());
        } else {
            picture.rows.push(Row { place: row.place, tokens: row.tokens[usize::from(picture.has_index)..].to_vec() });
            picture.place.get_or_insert(row.place);
        }
    }
    match (pictures.last_mut(), picture.sizes.first()) {
        _ if picture.rows.iter().any(|row| !is_frame(row.place)) => pictures.extend(picture.split(source)),
        (Some(last), Some(&(_, line))) => {
            last.fault = Some(source.blame(line, ask_to_skip(source, line, "skip-last-lines")));
        }
        _ => {}
    }
    Ok(pictures)
}

/// The role and the text of a line such as `Author: Bob`. A line `Level: Cat` is rather a title.
fn label(line: &str) -> Option<(Role, &str)> {
    let (key, text) = line.split_once([':', '=']).filter(|(key, _)| !keys::is_named(key, &["level"]))?;
    let roles = [Role::Author, Role::Copyright, Role::License, Role::Difficulty];
    Some((roles.into_iter().find(|role| keys::is_named(key, role.keys()))?, fields::unquote(text)))
}

impl<'a> Picture<'a> {
    fn add_heading(&mut self, line: &'a str) {
        self.place.get_or_insert(line);
        if let Some(squares) = line.strip_prefix(INKS_PREFIX) {
            let color =
                |symbol| if let Stroke::Colored(color) = symbols::meaning(symbol)? { Some(color) } else { None };
            return self.inks.extend(squares.chars().filter_map(color).take(Ink::COUNT));
        }
        let is_size_key = keys::has(line, &["width", "height", "size", "row", "col", "column"])
            && line.contains(|c: char| c.is_ascii_digit() || matches!(c, ':' | '='));
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || ",;x×\"".contains(c));
        // A title may start with one number, as `3 Cats` does.
        let sizes = if is_size_key { line } else { &line[..line.len() - rest.len()] };
        let is_size = is_size_key || rest.is_empty() || clue_lines::numbers(sizes).count() == 2;
        let numbers = clue_lines::numbers(sizes).filter(|_| is_size);
        self.sizes.extend(numbers.map(|number| (number.parse().unwrap_or(usize::MAX), line)));
        let title =
            fields::unquote(if is_size { rest } else { line }.trim_end_matches([',', ';'])).trim_start_matches('#');
        let title = title.strip_prefix(['<', '[']).and_then(|it| it.strip_suffix(['>', ']'])).unwrap_or(title);
        // `Cat, black` is no header of a table.
        let is_phrase =
            title.starts_with(char::is_uppercase) && title.matches(',').count() == 1 && title.contains(", ");
        let is_header = fields::separator(title).is_some() && !is_phrase;
        if let Some(title) = fields::keyed_title(line) {
            self.title = Some(title);
        } else if !is_size_key && !title.is_empty() && !is_header && !fields::is_filler(line) {
            self.title = self.title.or(Some(title));
        }
    }

    /// Whether a line of dashes above the first other row is a rule, and not a row of empty cells.
    fn is_rule_in_heading(&mut self, source: &Source, rule: &Row, below: &[Row]) -> bool {
        let Some((next, rest)) = below.split_first() else { return true };
        let Some(title) = self.title.or(self.labels.values().next().copied()) else {
            return is_words(next, rest.first(), rest);
        };
        let length = rule.place.trim().len();
        let is_row = length == marks(&next.tokens).count()
            && below.iter().any(|it| it.place.contains('-') && !is_rule(it.place));
        if is_row && title.trim().chars().count() == length {
            let error = source.error(rule.place, "these dashes may underline the title, or be an empty row");
            self.fault = Some(error.with_hint("remove an underline, or write `.` for empty cells"));
        }
        !is_row
    }

    /// Cuts its rows into several pictures, at the declared height or at blank lines.
    fn split(mut self, source: &Source) -> Vec<Self> {
        if self.is_underlined && !self.rows.iter().any(|row| row.place.contains('-') && !is_rule(row.place)) {
            self.rows.retain(|row| !is_rule(row.place));
        }
        let writes_empty_cells = self.rows.iter().flat_map(|row| marks(&row.tokens)).any(CellToken::is_empty);
        if source.file.declared.symbols.contains_key(" ") {
            // Editors trim the spaces that stand for empty cells.
            let width = self.rows.iter().map(|row| row.tokens.len()).max().unwrap_or(0).min(MAX_CELLS);
            for row in self.rows.iter_mut().filter(|row| !row.tokens.is_empty()).take(MAX_CELLS) {
                row.tokens.resize(width.max(row.tokens.len()), CellToken::Nothing);
            }
        } else if !writes_empty_cells && self.rows.iter().flat_map(|row| &row.tokens).all(|it| it.is_drawn()) {
            return vec![self];
        }
        self.rows.iter_mut().for_each(without_gaps);
        let groups = self.rows.split(|row| row.tokens.is_empty()).filter(|group| !group.is_empty());
        let mut heights: Vec<_> = groups.clone().map(<[_]>::len).collect();
        let (total, width) = (heights.iter().sum::<usize>(), groups.clone().next().map_or(0, |it| it[0].tokens.len()));
        let declared = source.file.declared;
        let height = if declared.has_columns_first() { declared.width } else { declared.height };
        let are_apart =
            groups.clone().any(|it| it[0].tokens.len() != width || it[0].place.trim().starts_with(['[', '{']));
        // A blank line after every row is only spacing.
        let is_broken = heights.len() > 1 && heights.len() < total;
        // A blank line beside one or two long rows is a slip, since those make no picture.
        let could_be_several = is_broken && heights.iter().all(|&height| height > 2 || 2 * height > width);
        match height {
            _ if !self.sizes.is_empty() => heights = vec![total],
            Some(height) if total.is_multiple_of(height) => heights = vec![height; total / height],
            _ if is_broken && are_apart => {}
            None if could_be_several
                || is_stack(width, total) && self.title.is_none() && !source.text.contains("====") =>
            {
                let choices =
                    [if could_be_several { heights[0] } else { width }, total].map(|it| format!("height = {it}"));
                self.fault = Some(ask("these rows may be one picture or several", choices));
                heights = vec![total];
            }
            _ => heights = vec![total],
        }
        let mut rows = std::mem::take(&mut self.rows).into_iter().filter(|row| !row.tokens.is_empty());
        self.rows = rows.by_ref().take(heights.first().copied().unwrap_or(0)).collect();
        let mut pictures = vec![self];
        for &height in heights.iter().skip(1) {
            let rows: Vec<_> = rows.by_ref().take(height).collect();
            pictures.push(Self { place: Some(rows[0].place), rows, ..Self::default() });
        }
        pictures
    }

    fn body(mut self, source: &Source) -> Result<Body> {
        if let Some(fault) = self.fault {
            return Err(fault);
        } else if let [flat] = &self.rows[..]
            && let Some(width) = self.flat_width(source, flat.tokens.len())?
        {
            self.rows = cells::fold(source, self.rows.remove(0), width, None)?;
        }
        let mut draft = Draft::default();
        cells::paint(source, &self.rows, None, &mut draft)?;
        draft.number_inks(&self.inks)?;
        let body = draft.in_declared_order(source).finish(source)?;
        let (width, height) = body.size();
        let has = |side| self.sizes.iter().any(|&(number, _)| number == side);
        match self.sizes[..] {
            [] => Ok(body),
            [(first, _), (second, _)] if [(first, second), (second, first)].contains(&(width, height)) => Ok(body),
            [_] | [_, _, _, ..] if has(width) && has(height) => Ok(body),
            [(_, line)] => Err(source.blame(line, ask_to_skip(source, line, "skip-lines"))),
            [(_, line), ..] => {
                Err(source.error(line, format!("the size line says `{line}`, but the picture is {width}x{height}")))
            }
        }
    }

    /// The width of a picture that is one line of `count` cells, unless it is meant as one row.
    fn flat_width(&self, source: &Source, count: usize) -> Result<Option<usize>> {
        let declared = source.file.declared;
        match (if declared.has_columns_first() { declared.height } else { declared.width }, &self.sizes[..]) {
            (Some(width), _) => Ok(Some(width)),
            (None, _) if let Some(side) = declared.side_of(count) => Ok(Some(side)),
            (None, &[(side, _)]) if side.checked_mul(side) == Some(count) => Ok(Some(side)),
            (None, &[(first, line), (second, _)]) if first.checked_mul(second) == Some(count) => {
                if first == second || first.min(second) == 1 || keys::has(line, &["width"]) {
                    return Ok(Some(if first == 1 { second } else { first }));
                }
                let choices = [first, second].map(|width| format!("width = {width}"));
                Err(source.blame(line, ask("nothing says which of these sizes is the width", choices)))
            }
            (None, []) if count >= cells::LEAST_FLAT && declared.height.is_none() => Err(cells::ask_width(count)),
            _ => Ok(None),
        }
    }
}

/// Whether a picture is so tall that it could be square ones, each right below the last.
pub fn is_stack(width: usize, height: usize) -> bool {
    const LEAST_SIDE: usize = 5;
    width >= LEAST_SIDE && height >= 3 * width && height.is_multiple_of(width)
}

fn ask_to_skip(source: &Source, line: &str, key: &str) -> Diagnostic {
    let (above, below) = source.text.split_at(source.offset(line));
    let count = if key == "skip-lines" { above.matches('\n').count() + 1 } else { below.trim_end().lines().count() };
    ask(format!("`{line}` is neither a row nor the size of the picture"), [format!("{key} = {count}")])
}

/// The cells of a line, with the gaps between them but without its brackets, quotes and bars.
fn tokens(line: &str, legend: &Legend) -> Vec<CellToken> {
    let is_edge = |c: char| "[]{}()'|".contains(c) && !legend.contains_key(&c.to_string());
    let barred = line.trim().trim_end_matches([',', ';']).strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let is_one_cell = |field: &str| field.trim().chars().nth(1).is_none();
    let (text, separator) = match barred {
        Some(inner) if inner.contains('|') && inner.split('|').all(is_one_cell) => (inner.to_owned(), Some('|')),
        _ => {
            let is_inside = |&c: &char| line.trim().contains(c) || c == '\t' && line.contains(c) && !line.contains(' ');
            let line = if line.trim_start().starts_with(|c| is_edge(c) || c == '"') { line.trim() } else { line };
            let text = line.chars().take(MAX_TOKENS).filter(|&c| !is_edge(c)).collect();
            (text, [';', '\t', ','].into_iter().find(is_inside))
        }
    };
    // A word such as `TRUE`, `-1` or `#ff0000` is one cell, but `101` and `#.#` are three.
    let long_cell = |word: &str| {
        let is_word =
            word.contains(|c: char| c.is_ascii_alphabetic() || "-.,".contains(c)) || word.len() == "#rrggbb".len();
        let is_long = word.len() > 1 && (is_word && !fields::is_number(word) || legend.contains_key(word));
        CellToken::of_word(word, legend)
            .filter(|it| is_long && !matches!(it, CellToken::Symbol(_) | CellToken::Number(..-1 | 2..)))
    };
    let is_spaced = text.split_whitespace().any(|word| !word.contains('.') && long_cell(word).is_some());
    let Some(separator) = separator.or(is_spaced.then_some(' ')) else {
        return CellToken::of_characters(text.trim_matches('"'), legend, MAX_TOKENS);
    };
    let mut tokens = Vec::new();
    for field in fields::split(&text, |c| c == separator) {
        let cells = CellToken::of_characters(field, legend, MAX_TOKENS);
        match (long_cell(field), cells.iter().find(|&&cell| !is_known(cell))) {
            (Some(cell), _) | (_, Some(&cell)) => tokens.push(cell),
            _ if field.is_empty() && separator != ' ' => tokens.push(CellToken::Symbol(GAP)),
            _ => tokens.extend(marks(&cells)),
        }
    }
    tokens
}

/// Beside a symbol for empty cells, spaces only set cells apart. An empty field is a cell, but for those at the ends.
fn without_gaps(row: &mut Row) {
    let has_fields = row.place.trim().contains([',', ';', '\t']);
    while row.tokens.pop_if(|token| token.is_gap()).is_some() {}
    let cells = row.tokens.iter().skip_while(|token| token.is_gap()).filter(|token| has_fields || !token.is_gap());
    row.tokens = cells.map(|&token| if token.is_gap() { CellToken::Nothing } else { token }).collect();
}

fn marks(tokens: &[CellToken]) -> impl Iterator<Item = CellToken> + Clone {
    tokens.iter().copied().filter(|token| !token.is_gap())
}

fn is_known(token: CellToken) -> bool {
    token.is_drawn() || matches!(token, CellToken::Color(_))
}

/// A blank line, lone brackets or a border.
fn is_frame(line: &str) -> bool {
    let is_border = line.contains("+-") && line.trim().chars().all(|c| matches!(c, '+' | '-'));
    is_border || line.chars().all(|c| c.is_whitespace() || "[]{}(),;=~|\"".contains(c))
}

fn is_rule(line: &str) -> bool {
    line.trim().len() >= 3 && line.trim().bytes().all(|byte| byte == b'-')
}

/// Whether a line is a title, and not a row with a bad cell. The letters of `Fox` are no cells among `#` and `.`.
fn is_words(line: &Row, neighbour: Option<&Row>, below: &[Row]) -> bool {
    let is_used =
        |token: &CellToken| is_known(*token) && neighbour.into_iter().chain(below).any(|it| it.tokens.contains(token));
    let is_letter = |token: &CellToken| matches!(token, CellToken::Symbol(symbol) if symbol.is_alphabetic());
    let letters: Vec<_> = marks(&line.tokens).take(MAX_CELLS).filter(|it| is_letter(it) && !is_used(it)).collect();
    let count = marks(&line.tokens).count();
    if marks(&line.tokens).all(is_known) || letters.is_empty() {
        // A title such as `Red` is the name of a colour.
        count == 1 && matches!(line.tokens[0], CellToken::Color(_)) && line.place.starts_with(char::is_alphabetic)
    } else if neighbour.is_some_and(|row| marks(&row.tokens).count() == count) {
        2 * letters.len() > count && letters.iter().any(|&letter| letter != letters[0])
    } else {
        letters.len() > 3 || 3 * letters.len() > count
    }
}

/// Whether a line is one or two numbers that cannot be a row. `10 10` is a size above a row of 10 cells, or of 100.
fn is_size(line: &Row, next: Option<&Row>, is_below_rows: bool) -> bool {
    let words = line.place.split([' ', '\t', ',', ';', 'x', 'X', '×', '"']).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|_| word.len() <= 4 && !word.starts_with('0'));
    let Some(sides) = words.take(3).map(side).collect::<Option<Vec<usize>>>() else { return false };
    let (count, next) = (marks(&line.tokens).count(), next.map_or(0, |row| marks(&row.tokens).count()));
    let fits_next = next > 1
        && (sides.contains(&next)
            || sides.iter().product::<usize>() == next
            || sides.first().is_some_and(|it| it * it == next));
    let is_stray = !marks(&line.tokens).all(is_known) && (!is_below_rows || sides.len() == 2 && next > 0);
    matches!(sides.len(), 1 | 2) && (is_stray || fits_next && count != next)
}
