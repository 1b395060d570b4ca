//! The shape of a tree in a few lines, and a first guess at how to declare it.

use std::collections::BTreeSet;

use super::field::Field;
use super::matrix::{self, Form};
use super::record::Record;
use super::{clues, leftovers, sudoku};
use crate::base::plural;
use crate::format::cells::CellToken;
use crate::format::tree::{Node, NodeKind};
use crate::format::words::{self, Axis};
use crate::format::{Role, Source};

const MOST_LINES: usize = 48;
const MOST_DEPTH: usize = 8;
/// Of a map with more members, all alike, only the first is shown.
const MOST_KEYS: usize = 12;

#[derive(Default)]
pub struct Outline {
    /// Each path with what lies there.
    pub lines: Vec<(String, String)>,
    /// The path to the first records that have something like a level.
    pub records: Option<String>,
    pub fields: Vec<(Role, String)>,
    /// The cells of the picture among those fields, if any needs declaring.
    pub symbols: BTreeSet<String>,
    /// Whether that picture is one row.
    pub is_flat: bool,
}

pub fn outline(source: &Source, root: Node) -> Outline {
    let mut outline = Outline::default();
    outline.visit(&Field::unnamed(source, root), "", 0);
    outline
}

impl Outline {
    fn visit(&mut self, field: &Field, path: &str, depth: usize) {
        if self.lines.len() < MOST_LINES {
            self.lines.push((if path.is_empty() { "(the file)" } else { path }.to_owned(), describe(field)));
        }
        if self.records.is_none() && role_of(field).is_some_and(|role| role != Role::Rows) {
            self.records = Some(path.to_owned());
            self.note_symbols(field);
        }
        if depth == MOST_DEPTH || field.node.is_list() && role_of(field).is_some() {
            return;
        }
        let join = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
        let first = field.node.items().next();
        let is_uniform = field.node.items().take(MOST_KEYS).all(|item| Some(item.kind()) == first.map(Node::kind));
        if let Some(first) = first.filter(|first| is_uniform && first.is_container()) {
            return self.visit(&Field::unnamed(field.source, first), &join("*"), depth + 1);
        } else if field.node.items().nth(MOST_KEYS).is_some() {
            return;
        }
        let record = Record::new(field.source, field.node);
        let is_named_alike = record.fields.len() > 1 && record.fields.iter().all(|member| member.node.is_map());
        if is_named_alike && (record.fields.len() > MOST_KEYS || have_same_keys(&record)) {
            return self.visit(&record.fields[0], &join("*"), depth + 1);
        }
        self.suggest(&record, path);
        for member in record.fields.iter().take(MOST_LINES) {
            self.visit(member, &join(if member.key.is_empty() { "*" } else { &member.key }), depth + 1);
        }
    }

    fn suggest(&mut self, record: &Record, path: &str) {
        let with =
            |role| record.fields.iter().filter(move |field| !field.key.is_empty() && role_of(field) == Some(role));
        let mut lists: Vec<_> = with(Role::Rows).take(2).collect();
        let mut grids: Vec<_> = with(Role::Problem).take(2).collect();
        let fields = if self.records.is_some() {
            return;
        } else if !grids.is_empty() {
            grids.sort_by_key(|field| sudoku::grid(field.source, field.node).map_or(0, |grid| grid.blanks()));
            grids.into_iter().rev().zip([Role::Problem, Role::Solution]).collect()
        } else if let Some(picture) = with(Role::Picture).next() {
            self.note_symbols(picture);
            vec![(picture, Role::Picture)]
        } else if lists.len() == 2 {
            lists.sort_by_key(|field| words::likely_axis(&field.key) == Some(Axis::Columns));
            lists.into_iter().zip([Role::Rows, Role::Columns]).collect()
        } else {
            return;
        };
        self.fields = fields.into_iter().map(|(field, role)| (role, field.key.to_string())).collect();
        self.records = Some(path.to_owned());
    }

    fn note_symbols(&mut self, picture: &Field) {
        const MOST_SYMBOLS: usize = 12;
        let Some(shape) = picture.cells().filter(|_| !picture.is_sudoku()) else { return };
        let rows = matrix::rows(picture.source, picture.node, shape.form).unwrap_or_default();
        let tokens =
            rows.iter().flat_map(|row| &row.tokens).filter(|token| !matches!(token, CellToken::Symbol(' ' | ',')));
        self.is_flat = shape.height == 1;
        if shape.drawn < shape.count {
            self.symbols =
                tokens.map(|token| token.spelling()).collect::<BTreeSet<_>>().into_iter().take(MOST_SYMBOLS).collect();
        }
    }
}

fn have_same_keys(record: &Record) -> bool {
    let keys = |field: &Field| field.node.members().map(|(key, _)| key.into_owned()).collect::<Vec<_>>();
    record.fields.windows(2).all(|pair| keys(&pair[0]) == keys(&pair[1]))
}

/// What a value could be. `Rows` stands for either list of clues.
fn role_of(field: &Field) -> Option<Role> {
    const LEAST_CELLS: usize = 9;
    let cells = field.cells().filter(|cells| cells.is_sound && cells.count >= LEAST_CELLS);
    let is_rectangle =
        cells.is_some_and(|it| it.height > 1 && it.count == it.width * it.height && it.form != Form::Text);
    if field.is_sudoku() {
        Some(Role::Problem)
    } else if is_rectangle && field.node.items().all(|row| row.kind() != NodeKind::Text || row.place.len() < 256) {
        Some(Role::Picture)
    } else if clues::is_text(field.node) || clues::is_list(field.node) && field.node.items().all(Node::is_list) {
        Some(Role::Rows)
    } else {
        let cells = cells.filter(|it| it.count == it.width * it.height);
        let is_flat = cells.is_some_and(|it| it.form == Form::Flat || it.form == Form::Text && has_few_symbols(field));
        (is_flat || leftovers::looks_like_level(field)).then_some(Role::Picture)
    }
}

fn has_few_symbols(field: &Field) -> bool {
    const CELLS_A_SYMBOL: usize = 4;
    let text = field.node.string().unwrap_or_default();
    text.chars().collect::<BTreeSet<_>>().len() * CELLS_A_SYMBOL <= text.chars().count()
}

fn describe(field: &Field) -> String {
    const SAMPLE_BYTES: usize = 40;
    let node = field.node;
    let what = match (node.kind(), field.cells()) {
        (NodeKind::List, Some(cells))
            if cells.is_sound && cells.height > 1 && cells.count == cells.width * cells.height =>
        {
            format!("{} of {}", plural(cells.height, "row"), plural(cells.width, "cell"))
        }
        (NodeKind::List, _) => format!("a list of {}", node.items().count()),
        (NodeKind::Map | NodeKind::Scope, _) => return format!("a map of {}", plural(node.members().count(), "key")),
        (NodeKind::Text, _) => {
            format!("a text of {}", plural(node.string().unwrap_or_default().chars().count(), "character"))
        }
        (NodeKind::Number, _) => "a number".to_owned(),
        (NodeKind::Flag(_), _) => "a flag".to_owned(),
        (NodeKind::Null, _) => return "nothing".to_owned(),
        (NodeKind::Code, _) => "code, which is not run".to_owned(),
    };
    let spelled = node.text().unwrap_or(node.place.into());
    let start = &spelled[..spelled.floor_char_boundary(4 * SAMPLE_BYTES)];
    let sample = start.split_whitespace().collect::<Vec<_>>().join(" ");
    let cut = sample.floor_char_boundary(SAMPLE_BYTES);
    format!("{what}: {}{}", &sample[..cut], if cut < sample.len() || start.len() < spelled.len() { "..." } else { "" })
}
