//! The shape of a tree in a few lines, and the values in it that could be parts of levels.

use std::collections::{BTreeSet, HashSet};

use super::field::Field;
use super::matrix::Matrix;
use super::record::Record;
use super::{cell_records, clues, sudoku};
use crate::base::plural;
use crate::format::{Node, NodeKind, Role, Source};

const MOST_LINES: usize = 48;
const MOST_DEPTH: usize = 8;
const LEAST_CELLS: usize = 9;

#[derive(Default)]
pub struct Outline {
    /// Each path with what lies there.
    pub lines: Vec<(String, String)>,
    pub parts: Vec<Part>,
}

/// The values at one path of some records.
pub struct Part {
    pub records: String,
    /// Empty if the record is the value itself.
    pub path: String,
    pub shape: Shape,
    /// Every cell of a picture there, as the file spells it.
    pub symbols: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A sudoku with blanks.
    Problem,
    Solution,
    Picture,
    /// A picture that is one list.
    Flat,
    Clues,
    /// A list of whole numbers, such as bit masks or the indexes of cells.
    Numbers,
    /// One whole number, such as a width.
    Count,
}

/// Where a value is: the way to the nearest of some alike values around it, and the way on from there.
#[derive(Clone, Default)]
struct Way {
    records: String,
    path: String,
    depth: usize,
}

pub fn outline(source: &Source, root: Node) -> Outline {
    let mut outline = Outline::default();
    outline.visit(&Field::unnamed(source, root), &Way::default());
    outline
}

impl Outline {
    fn visit(&mut self, field: &Field, way: &Way) {
        const MOST_MEMBERS: usize = 4096;
        let name = join(&way.records, &way.path);
        let name = if name.is_empty() { "(the file)" } else { &name };
        if self.lines.len() < MOST_LINES && self.lines.iter().all(|(known, _)| known != name) {
            self.lines.push((name.to_owned(), describe(field)));
        }
        let is_table = field.node.items().take(MOST_LINES).filter(|it| !it.is_container()).count() > 12;
        let paths = paths_into_cells(field.node);
        if self.note(field, way) && paths.is_empty() || way.depth == MOST_DEPTH || is_table {
            return;
        }
        let mut is_grid = false;
        for (path, node) in paths.iter().filter_map(|path| Some((path, field.node.follow(path)?))) {
            is_grid |=
                self.note(&Field::unnamed(field.source, node), &Way { path: join(&way.path, path), ..way.clone() });
        }
        let record = Record::new(field.source, field.node);
        let is_alike = are_alike(&record);
        // Of a grid's cells, the first shows what they are like.
        for member in record.fields.iter().take(if is_grid { 1 } else { MOST_MEMBERS }) {
            let (records, path) = match is_alike || member.key.is_empty() || member.key.contains('.') {
                true => (join(&join(&way.records, &way.path), "*"), String::new()),
                false => (way.records.clone(), join(&way.path, &member.key)),
            };
            self.visit(member, &Way { records, path, depth: way.depth + 1 });
        }
    }

    /// Returns whether the value could be a part of a level.
    fn note(&mut self, field: &Field, way: &Way) -> bool {
        const MOST_PARTS: usize = 64;
        let Some((shape, symbols)) = shape_of(field) else { return false };
        let is_same = |part: &Part| (&part.records, &part.path, part.shape) == (&way.records, &way.path, shape);
        if let Some(part) = self.parts.iter_mut().find(|part| is_same(part)) {
            part.symbols.extend(symbols);
        } else if self.parts.len() < MOST_PARTS {
            self.parts.push(Part { records: way.records.clone(), path: way.path.clone(), shape, symbols });
        }
        true
    }
}

fn join(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() { [first, second].concat() } else { format!("{first}.{second}") }
}

/// In a list of maps, or a list of lists of them, the path to each key that could hold a cell or a row.
fn paths_into_cells(node: Node) -> Vec<String> {
    const MOST_KEYS: usize = 12;
    let Some(first) = node.items().next() else { return Vec::new() };
    let (each, cell) = first.items().next().map_or(("*", first), |cell| ("*.*", cell));
    let mut paths = Vec::new();
    for (key, value) in cell.members().take(MOST_KEYS).filter(|(key, value)| !cell_records::is_position(key, *value)) {
        let path = join(each, &key);
        // A row may be a map with its cells in a list.
        paths.extend(paths_into_cells(value).iter().map(|rest| join(&path, rest)));
        paths.push(path);
    }
    paths
}

/// Whether the members are the items of a list or named levels, for all of which one `*` stands.
fn are_alike(record: &Record) -> bool {
    let shape = |node: Node| (node.kind(), node.members().map(|(key, _)| key.into_owned()).collect::<Vec<_>>());
    let is_pair = |pair: &[Field]| pair[0].node.is_container() && shape(pair[0].node) == shape(pair[1].node);
    let is_name = |field: &Field| field.role().is_none() && Role::of_clues(&field.key).is_none();
    let are_named = record.fields.len() > 1 && record.fields.iter().all(is_name);
    (record.node.is_list() || are_named) && record.fields.windows(2).take(MOST_LINES).all(is_pair)
}

fn shape_of(field: &Field) -> Option<(Shape, BTreeSet<String>)> {
    const CELLS_A_SYMBOL: usize = 3;
    let node = field.node;
    let grid =
        field.sudoku().and_then(|grid| grid.as_ref().ok()).filter(|it| !node.is_picked() || sudoku::obeys_rules(it));
    let is_varied = |it: &Matrix| {
        it.is_flat || it.rows.windows(2).any(|pair| pair[0].tokens != pair[1].tokens || it.check(field.source).is_err())
    };
    let matrix =
        field.matrix().filter(|matrix| matrix.count >= LEAST_CELLS && matrix.is_rectangle() && is_varied(matrix));
    let symbols: Option<HashSet<_>> = matrix.and_then(|matrix| match matrix.check(field.source) {
        Ok(()) => Some(matrix.tokens().filter(|token| !token.is_gap()).map(|token| token.spelling()).collect()),
        Err(_) => node.items().flat_map(Node::items).map(word).collect(),
    });
    let has_flat_clues = || node.items().flat_map(Node::items).all(|block| !block.is_list());
    let shape = match (grid, matrix.zip(symbols)) {
        (Some(grid), _) if grid.blanks() == 0 => Shape::Solution,
        (Some(_), _) => Shape::Problem,
        (_, Some((matrix, symbols))) if (2..=matrix.count / CELLS_A_SYMBOL).contains(&symbols.len()) => {
            return Some((if matrix.is_flat { Shape::Flat } else { Shape::Picture }, symbols.into_iter().collect()));
        }
        _ if has_flat_clues() && clues::has_lines(node, 2) && !node.is_picked() => Shape::Clues,
        _ if node.is_picked() => return None,
        _ if node.items().nth(4).is_some() && node.items().all(|item| item.kind() == NodeKind::Number) => {
            Shape::Numbers
        }
        _ if node.count() > Some(1) && node.place.len() <= 6 => Shape::Count,
        _ => return None,
    };
    Some((shape, BTreeSet::new()))
}

/// A cell that is a word or a constant, as `symbols` would spell it.
fn word(cell: Node) -> Option<String> {
    (cell.kind() == NodeKind::Code).then(|| cell.place.to_owned()).or_else(|| Some(cell.text()?.into_owned()))
}

fn describe(field: &Field) -> String {
    const SAMPLE_BYTES: usize = 40;
    let (node, spelled) = (field.node, field.node.text().unwrap_or(field.node.place.into()));
    let what = match (node.kind(), field.matrix()) {
        (NodeKind::List, Some(it)) if it.rows.len() > 1 && it.is_rectangle() => {
            format!("{} of {}", plural(it.rows.len(), "row"), plural(it.rows[0].tokens.len(), "cell"))
        }
        (NodeKind::List, _) => format!("a list of {}", node.items().count()),
        (NodeKind::Map | NodeKind::Scope, _) => return format!("a map of {}", plural(node.members().count(), "key")),
        (NodeKind::Text, _) => format!("a text of {}", plural(spelled.chars().count(), "character")),
        (NodeKind::Number, _) => "a number".to_owned(),
        (NodeKind::Flag(_), _) => "a flag".to_owned(),
        (NodeKind::Null, _) => return "nothing".to_owned(),
        (NodeKind::Code, _) => "code, which is not run".to_owned(),
    };
    let sample = spelled.split_whitespace().take(SAMPLE_BYTES).collect::<Vec<_>>().join(" ");
    let cut = sample.floor_char_boundary(SAMPLE_BYTES);
    format!("{what}: {}{}", &sample[..cut], if cut < sample.len() { "..." } else { "" })
}
