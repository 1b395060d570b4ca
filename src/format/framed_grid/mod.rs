//! Pictures in characters with more around them than a text grid has: brackets or bars on each row, a size with a
//! title, a palette or a legend, declared symbols, or several pictures below their names.

mod legend;

use super::cells::{self, CellToken, Legend, Row};
use super::draft::Draft;
use super::labels::{self, label};
use super::{Account, Document, Evidence, Guess, Share, Source, clue_lines};
use crate::base::Result;
use crate::base::limits::{self, MAX_CELLS};
use crate::puzzle::{Body, Metadata, Puzzle};

/// A longer file is data of another kind.
const MAX_LINES: usize = 1 << 18;
const MAX_ROW: usize = 3 * MAX_CELLS * MAX_CELLS;
/// With more lines than these above it, a picture is an illustration in some prose.
const MOST_LINES_ABOVE: usize = 8;

pub fn claims(source: &Source) -> bool {
    const SAMPLE_LINES: usize = 24;
    const LEAST_ROWS: usize = 2;
    let declared = source.file.declared;
    let lines = source.text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES);
    let has_legend = lines.clone().any(gives_colors);
    let rows = lines.filter(|line| is_row(&tokens(line, &declared.symbols))).count();
    let is_declared = !declared.symbols.is_empty() || declared.width.is_some();
    (is_declared || has_legend || rows >= LEAST_ROWS || flat_picture(source))
        && source.text.lines().nth(MAX_LINES).is_none()
}

/// Whether a line is a palette, or an entry of a legend.
pub fn gives_colors(line: &str) -> bool {
    legend::entry(line).is_some() || legend::palette(line).is_some()
}

/// Whether the text is at most a few lines, the last of them a long row.
fn flat_picture(source: &Source) -> bool {
    const LEAST_CELLS: usize = 25;
    let mut lines = source.text.lines().filter(|line| !line.trim().is_empty());
    lines.clone().nth(MOST_LINES_ABOVE).is_none()
        && lines
            .next_back()
            .map(|line| tokens(line, &Legend::new()))
            .is_some_and(|it| it.len() >= LEAST_CELLS && is_row(&it))
}

pub fn read(source: &Source) -> Result<Document> {
    let lines: Vec<_> = source.text.lines().take(MAX_LINES).collect();
    let (legend, is_legend) = legend::read(source, &lines)?;
    let (mut document, mut picture) = (Document::default(), FramedPicture::default());
    let mut lines =
        lines.into_iter().zip(is_legend).map(|(line, is_legend)| if is_legend { "" } else { line }).peekable();
    while let Some(line) = lines.next() {
        let row = tokens(line, &legend);
        let next = lines.peek().map(|next| tokens(next, &legend)).unwrap_or_default();
        let neighbour = picture.rows.last().map_or(&next, |above| &above.tokens);
        if is_frame(line, &legend) {
            if line.trim().is_empty() || line.trim_start().starts_with("====") {
                picture.finish(source, &legend, &mut document)?;
            }
        } else if picture.rows.is_empty() && is_size(line, &row, &next) {
            picture.add_above(line);
        } else if is_row(&row) || is_damaged_row(&row, neighbour) {
            picture.rows.push(Row { place: line, tokens: row });
        } else {
            picture.finish(source, &legend, &mut document)?;
            picture.add_above(line);
        }
        if picture.is_hopeless() {
            break;
        }
    }
    picture.finish(source, &legend, &mut document)?;
    if picture.is_hopeless() || !picture.numbers.is_empty() {
        let first = document.entries.first().map(|entry| entry.position);
        document = Document::default();
        document.look_alike = first;
    }
    Ok(document)
}

/// The lines of one picture.
#[derive(Default)]
struct FramedPicture<'a> {
    title: Option<&'a str>,
    /// The numbers above it, each with its line.
    numbers: Vec<(usize, &'a str)>,
    lines_above: usize,
    rows: Vec<Row<'a>>,
    has_stray_row: bool,
}

impl<'a> FramedPicture<'a> {
    fn add_above(&mut self, line: &'a str) {
        self.lines_above += 1;
        let line = line.trim();
        let is_size_key = super::words::has(line, &["width", "height", "size", "row", "col", "column"]);
        let title = line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || ",;x×".contains(c));
        let sizes = if is_size_key { line } else { &line[..line.len() - title.len()] };
        self.numbers.extend(clue_lines::numbers(sizes).map(|number| (number.parse().unwrap_or(usize::MAX), line)));
        let title = title.trim_matches(|c: char| "<>[]\"#/:;".contains(c) || c.is_whitespace());
        if let Some(title) = labels::keyed_title(line) {
            self.title = Some(title);
        } else if !is_size_key && !title.is_empty() && !title.contains([':', '=']) {
            self.title = self.title.or(Some(title));
        }
    }

    /// Whether the text is rather clues, or prose.
    fn is_hopeless(&self) -> bool {
        const MOST_NUMBERS: usize = 4;
        self.has_stray_row || self.lines_above > MOST_LINES_ABOVE || self.numbers.len() > MOST_NUMBERS
    }

    /// Enters the picture, if it has rows yet, and starts the next.
    fn finish(&mut self, source: &Source, legend: &Legend, document: &mut Document) -> Result<()> {
        let Some(first) = self.rows.first() else { return Ok(()) };
        // Dashes below a title may be its underline.
        let is_underline = self.title.is_some() && first.place.trim().chars().all(|c| c == '-');
        let mut picture = std::mem::take(self);
        if is_underline || picture.rows.len() == 1 && !picture.unfold(source, document) {
            self.has_stray_row = true;
            return Ok(());
        }
        for part in picture.unstack(source) {
            part.enter(source, legend, document)?;
        }
        Ok(())
    }

    /// Cuts rows that state no size into pictures of the declared height, if they make several.
    fn unstack(self, source: &Source) -> Vec<Self> {
        let declared = source.file.declared;
        let lines = if declared.has_columns_first() { declared.width } else { declared.height };
        let is_stack = |&lines: &usize| self.rows.len() > lines && self.rows.len().is_multiple_of(lines);
        let Some(lines) = lines.filter(is_stack).filter(|_| self.numbers.is_empty()) else { return vec![self] };
        let count = self.rows.len() / lines;
        let mut rows = self.rows.into_iter();
        let mut parts = Vec::new();
        for _ in 0..count {
            parts.push(Self { title: self.title, rows: rows.by_ref().take(lines).collect(), ..Self::default() });
        }
        parts
    }

    fn enter(self, source: &Source, legend: &Legend, document: &mut Document) -> Result<()> {
        let Some(first) = self.rows.first() else { return Ok(()) };
        let position = source.position(first.place);
        let is_bare = self.title.is_none() && self.numbers.is_empty() && source.file.declared.height.is_none();
        let metadata = Metadata { title: self.title.and_then(label), ..Metadata::default() };
        let body = self.body(source, legend, document);
        if is_bare && body.as_ref().is_ok_and(|body| Guess::may_be_stacked(body.size())) {
            document.guess(Guess::OnePicture, position);
        }
        document.push(metadata.title.clone(), position, body.map(|body| Puzzle { metadata, body }))?;
        document.explain(Account { evidence: Evidence::Shape, ..Account::default() });
        Ok(())
    }

    /// Cuts a picture that is one line to the size that is declared or stated. Returns whether there is one.
    fn unfold(&mut self, source: &Source, document: &mut Document) -> bool {
        let (declared, mut flat) = (source.file.declared, self.rows.remove(0));
        flat.tokens.retain(|token| !matches!(token, CellToken::Symbol(' ' | ',')));
        let (count, is_turned) = (flat.tokens.len(), declared.has_columns_first());
        let width = match (if is_turned { declared.height } else { declared.width }, &self.numbers[..]) {
            (Some(width), _) => width,
            (None, &[(side, _)]) if side.checked_mul(side) == Some(count) => side,
            (None, &[(first, _), (second, _)]) if first.checked_mul(second) == Some(count) => {
                if first != second && declared.order.is_none() {
                    document.guess(Guess::WidthFirst, source.position(flat.place));
                }
                if is_turned { second } else { first }
            }
            _ => return false,
        };
        let rows = limits::check_cells(width, 1).and_then(|()| cells::fold(source, flat, width, None));
        self.rows = rows.unwrap_or_default();
        self.rows.len() > 1
    }

    fn body(mut self, source: &Source, legend: &Legend, document: &mut Document) -> Result<Body> {
        // Editors trim the spaces that stand for empty cells.
        let width = self.rows.iter().map(|row| row.tokens.len()).max().unwrap_or(0);
        if legend.contains_key(" ") {
            limits::check_cells(width, self.rows.len())?;
            for row in &mut self.rows {
                row.tokens.resize(width, CellToken::Nothing);
            }
        }
        let mut draft = Draft::default();
        cells::paint(source, &self.rows, None, &mut draft)?;
        let body = draft.in_declared_order(source).finish(source)?;
        let (width, height) = body.size();
        let is_stated = |side| self.numbers.iter().any(|&(number, _)| number == side);
        match self.numbers[..] {
            [] => {}
            _ if is_stated(width)
                && is_stated(height)
                && (width != height || self.numbers.len() != 2 || self.numbers[0].0 == self.numbers[1].0) => {}
            [(_, line)] => {
                document.warn(source.error(line, "this number is not the size of the picture, and was skipped"));
            }
            [(_, line), ..] => {
                return Err(
                    source.error(line, format!("the size line says `{line}`, but the picture is {width}x{height}"))
                );
            }
        }
        Ok(body)
    }
}

/// The cells of a line, without its brackets, quotes and bars.
fn tokens(line: &str, legend: &Legend) -> Vec<CellToken> {
    let is_edge = |c: char| "[]{}()\"',;|".contains(c) && !legend.contains_key(&c.to_string());
    let has_edges = line.trim_start().starts_with(is_edge) || !legend.contains_key(" ");
    let line = if has_edges { line.trim() } else { line };
    let inner = line.trim_end_matches([',', ';']).strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let is_one_cell = |field: &str| field.trim().chars().nth(1).is_none();
    if let Some(inner) = inner.filter(|inner| inner.contains('|') && inner.split('|').all(is_one_cell)) {
        return inner.split('|').take(MAX_ROW).filter_map(|field| CellToken::of_word(field.trim(), legend)).collect();
    }
    let bare: String = line
        .chars()
        .take(MAX_ROW)
        .map(|c| if c == ';' { ',' } else { c })
        .filter(|&c| c == ',' || !is_edge(c))
        .collect();
    let words = bare.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let is_long_cell = |word: &str| {
        word.len() > 1
            && (legend.contains_key(word)
                || word == "-1"
                || word.contains(|c: char| c.is_ascii_hexdigit() && !c.is_numeric())
                || word.len() == 7 && word.starts_with('#'))
    };
    if words.clone().any(is_long_cell)
        && let Some(tokens) = words.map(|word| CellToken::of_word(word, legend)).collect::<Option<Vec<_>>>()
    {
        return tokens;
    }
    CellToken::of_characters(bare.trim_end_matches(','), legend, MAX_ROW)
}

fn marks(tokens: &[CellToken]) -> impl Iterator<Item = CellToken> + Clone {
    tokens.iter().copied().filter(|token| !matches!(token, CellToken::Symbol(' ' | ',')))
}

fn is_known(token: CellToken) -> bool {
    token.is_drawn() || matches!(token, CellToken::Color(_) | CellToken::Number(-1))
}

fn is_row(tokens: &[CellToken]) -> bool {
    marks(tokens).next().is_some() && tokens.len() > 1 && marks(tokens).all(is_known)
}

/// Whether a line is as wide as the row next to it, and too like a row to be words.
fn is_damaged_row(tokens: &[CellToken], neighbour: &[CellToken]) -> bool {
    let (count, known) = (marks(tokens).count(), marks(tokens).filter(|&token| is_known(token)).count());
    let is_one_symbol =
        marks(tokens).all(|token| is_known(token) || marks(tokens).all(|other| is_known(other) || other == token));
    is_row(neighbour)
        && count == marks(neighbour).count()
        && count <= MAX_CELLS
        && (Share::HALF.is_reached(known, count) || is_one_symbol)
}

/// A blank line, lone brackets or a border.
fn is_frame(line: &str, legend: &Legend) -> bool {
    let is_border =
        line.contains("+-") && line.trim().chars().all(|c| matches!(c, '+' | '-')) && !legend.contains_key("+");
    let is_blank_row = line.contains("| ") || legend.contains_key(" ") && line.starts_with("  ");
    is_border || !is_blank_row && line.chars().all(|c| c.is_whitespace() || "[]{}(),;=".contains(c))
}

/// `10 10` has only the digits of a row, but is not as wide as the one below it.
fn is_size(line: &str, tokens: &[CellToken], next: &[CellToken]) -> bool {
    let numbers = clue_lines::numbers(line);
    let is_side = |number: &str| number.len() <= 4 && !number.starts_with('0');
    line.trim_start().starts_with(|c: char| c.is_ascii_digit())
        && numbers.clone().count() <= 2
        && numbers.clone().all(is_side)
        && (marks(tokens).count() != marks(next).count()
            || numbers.clone().any(|it| it.len() > 1) && line.trim().contains([' ', ',', 'x']))
}
