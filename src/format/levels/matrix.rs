//! The many ways in which a tree spells a rectangle of cells, reduced to rows of tokens.

use crate::base::Result;
use crate::base::limits::MAX_CELLS;
use crate::format::nonogram::cells::{self, CellToken, Legend, MAX_TOKENS, Row};
use crate::format::syntax::yaml;
use crate::format::{Node, NodeKind, Source, fields, keys};

/// Unity cannot write an array in an array, so a row may be a map with its cells under one of these.
/// PowerShell does the same, and adds a `Count`.
const ROW_KEYS: &[&str] = &["row", "cells", "values", "value", "cols", "columns", "items", "array"];

#[derive(Default)]
pub struct Matrix<'t> {
    /// A flat list is one row.
    pub rows: Vec<Row<'t>>,
    /// Whether the value is one text or one list of cells, as opposed to a list of rows.
    pub is_flat: bool,
    pub count: usize,
    /// How many cells need no palette.
    pub drawn: usize,
    pub empty: usize,
    has_holes: bool,
    /// The first item that is no cell.
    stray: Option<&'t str>,
}

impl<'t> Matrix<'t> {
    /// `None` if the value has another shape altogether.
    pub fn of(node: Node<'t>, legend: &Legend) -> Option<Self> {
        let mut matrix = Self::default();
        let ends_row = |c: char| c == '\n' || matches!(c, '|' | '/') && !legend.contains_key(&c.to_string());
        let of_text = |place, text: &str| Row { place, tokens: CellToken::of_characters(text, legend, MAX_TOKENS) };
        if let Some(text) = node.text() {
            let (text, indent) = without_margin(&text);
            let lines = text.split(ends_row).filter(|line| !line.is_empty()).take(MAX_CELLS + 1);
            matrix.rows = lines.map(|line| of_text(node.place, line.strip_prefix(indent).unwrap_or(line))).collect();
            matrix.is_flat = matrix.rows.len() == 1;
        } else {
            let mut items = node.items().map(unwrap_row);
            let first = items.clone().next()?;
            let has_rows = first.string().is_some_and(|text| text.trim().contains(ends_row));
            if has_rows || first.is_map() || first.items().any(Node::is_container) {
                return None;
            }
            matrix.is_flat = !items.clone().take(3).any(|item| item.is_list() || is_written_row(item, legend));
            if matrix.is_flat {
                matrix.push_cells(node, legend);
            }
            while let Some(item) = items.next().filter(|_| !matrix.is_flat && matrix.rows.len() <= MAX_CELLS) {
                match item.text() {
                    Some(text) => matrix.rows.push(of_text(item.place, &text)),
                    None => matrix.push_cells(item, legend),
                }
            }
        }
        // A script reads past the end of a row as it does a hole, so a picture with holes may leave out the last cells.
        if matrix.has_holes {
            let width = matrix.area() / matrix.rows.len();
            for row in &mut matrix.rows {
                row.tokens.resize(width.min(MAX_CELLS + 1).max(row.tokens.len()), CellToken::Nothing);
            }
        }
        let is_drawn =
            |token: &CellToken| token.is_drawn() || !legend.is_empty() && matches!(token, CellToken::Color(_));
        (matrix.count, matrix.drawn) = (matrix.tokens().count(), matrix.tokens().filter(is_drawn).count());
        matrix.empty = matrix.tokens().filter(|token| token.is_empty()).count();
        Some(matrix)
    }

    fn push_cells(&mut self, list: Node<'t>, legend: &Legend) {
        let mut tokens = Vec::new();
        for item in list.items().take(MAX_TOKENS).chain(Some(list).filter(|it| !it.is_list())) {
            let cell = token(item, legend).filter(|_| list.is_list());
            self.has_holes |= cell == Some(CellToken::Nothing) && item.place == ",";
            self.stray = self.stray.or(cell.is_none().then_some(item.place));
            tokens.push(cell.unwrap_or(CellToken::Number(i32::MAX)));
        }
        self.rows.push(Row { place: list.place, tokens });
    }

    /// All cells, row by row.
    pub fn tokens(&self) -> impl Iterator<Item = CellToken> {
        self.rows.iter().flat_map(|row| &row.tokens).copied()
    }

    /// Refuses the matrix if any item is no cell.
    pub fn check(&self, source: &Source) -> Result<()> {
        let Some(item) = self.stray else { return Ok(()) };
        Err(source.error(item, "expected a cell: a whole number, a boolean or a symbol"))
    }

    /// The number of cells, if all rows were as long as the longest.
    pub fn area(&self) -> usize {
        self.rows.iter().map(|row| row.tokens.len()).max().unwrap_or(0) * self.rows.len()
    }

    pub fn least_side(&self) -> usize {
        self.rows.len().min(self.area() / self.rows.len().max(1))
    }

    pub fn is_rectangle(&self) -> bool {
        self.rows.windows(2).all(|pair| pair[0].tokens.len() == pair[1].tokens.len())
    }

    /// Whether some cells are empty and some are not.
    pub fn has_contrast(&self) -> bool {
        0 < self.empty && self.empty < self.count
    }

    /// Whether the matrix is at least `side` cells each way, of which few need a palette.
    pub fn is_drawing(&self, side: usize) -> bool {
        self.least_side() >= side && 4 * self.drawn >= 3 * self.count
    }

    /// The number of cells, if the matrix is one row of a drawing.
    pub fn flat_count(&self) -> Option<usize> {
        let tokens = &self.rows.first().filter(|_| self.is_flat && self.is_drawing(1))?.tokens;
        Some(cells::without_separators(tokens).count())
    }
}

/// Whether a text or a number is a row of cells, as `"#.#"` and `0110` are, and not one cell.
fn is_written_row(item: Node, legend: &Legend) -> bool {
    let text = item.text().unwrap_or_default();
    let is_binary = text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    match (item.kind(), token(item, legend)) {
        (NodeKind::Text, None) => true,
        (NodeKind::Text, Some(CellToken::Number(0..))) => fields::is_number(&text) && text.len() > 1,
        (NodeKind::Number, _) => fields::is_number(&text) && text.len() >= if is_binary { 3 } else { 5 },
        _ => false,
    }
}

/// A text that starts and ends on lines of its own is indented with the code around it. Returns it and that indent.
fn without_margin(text: &str) -> (&str, &str) {
    let Some(body) = text.strip_prefix('\n').filter(|body| body.starts_with("  ") || body.starts_with('\t')) else {
        return (text, "");
    };
    let body = body.trim_end();
    let indents = body.lines().filter(|line| !line.trim().is_empty());
    let indent = indents.map(|line| &line[..line.len() - line.trim_start().len()]).min_by_key(|indent| indent.len());
    (body, indent.unwrap_or_default())
}

/// The cells of a list that may be wrapped in a map.
pub fn unwrap_row(node: Node) -> Node {
    let mut members = node.members().filter(|(key, _)| !keys::is_named(key, &["count"]));
    if let (Some((key, cells)), None) = (members.next(), members.next())
        && keys::is_named(&key, ROW_KEYS)
        && (cells.is_list() || cells.text().is_some() && keys::is_named(&key, &["row"]))
        && !cells.items().any(Node::is_container)
    {
        return cells;
    }
    node
}

pub fn token(node: Node, legend: &Legend) -> Option<CellToken> {
    let declared = |spelling: &str| legend.get(spelling).map(|&stroke| stroke.into());
    match node.kind() {
        NodeKind::Null => declared("null").or(Some(CellToken::Nothing)),
        NodeKind::Flag(false) => declared("false").or(Some(CellToken::Nothing)),
        NodeKind::Flag(true) => declared("true").or(Some(CellToken::True)),
        NodeKind::Number | NodeKind::Text => CellToken::of_word(&node.text()?, legend),
        // A constant that another file defines.
        NodeKind::Code => declared(node.place),
        NodeKind::List | NodeKind::Map | NodeKind::Scope => None,
    }
}

/// The `count` cells of an array that Unity has written as hexadecimal bytes.
pub fn unpack(source: &Source, node: Node, count: usize) -> Option<Vec<CellToken>> {
    let numbers = yaml::unpack(&node.text()?, count).filter(|_| yaml::is_unity(source))?;
    let declared = |number: i32| CellToken::of_word(&number.to_string(), &source.file.declared.symbols);
    numbers.into_iter().map(declared).collect()
}
