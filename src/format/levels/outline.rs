//! The shape of a tree in a few lines, and the start of a declaration for it.

use std::collections::BTreeSet;

use super::field::Field;
use super::matrix::Matrix;
use super::record::Record;
use super::{clues, nonogram};
use crate::base::plural;
use crate::format::nonogram::cells::CellToken;
use crate::format::syntax::{Node, NodeKind};
use crate::format::{Role, Source};

const MOST_LINES: usize = 48;
const MOST_DEPTH: usize = 8;

#[derive(Default)]
pub struct Outline {
    /// Each path with what lies there.
    pub lines: Vec<(String, String)>,
    /// The path to the first records that have something like a level.
    pub records: Option<String>,
    pub fields: Vec<(Role, String)>,
    /// The cells of the pictures there, if any needs declaring.
    pub symbols: BTreeSet<String>,
    /// Whether a picture there is one row.
    pub is_flat: bool,
    /// Whether a palette stands beside it.
    pub has_palette: bool,
}

pub fn outline(source: &Source, root: Node) -> Outline {
    let mut outline = Outline::default();
    outline.visit(&Field::unnamed(source, root), "", 0);
    outline
}

impl Outline {
    fn visit(&mut self, field: &Field, path: &str, depth: usize) {
        let name = if path.is_empty() { "(the file)" } else { path };
        if self.lines.len() < MOST_LINES && self.lines.iter().all(|(known, _)| known != name) {
            self.lines.push((name.to_owned(), describe(field)));
        }
        if let Some(role) = role_of(field) {
            if role != Role::Rows && self.records.get_or_insert_with(|| path.to_owned()) == path {
                self.note_symbols(field);
            }
            return;
        } else if depth == MOST_DEPTH
            || field.node.items().take(MOST_LINES).filter(|it| !it.is_container()).count() > 12
        {
            return;
        }
        let record = Record::new(field.source, field.node);
        let is_alike = are_alike(&record);
        if !is_alike && self.records.as_ref().is_none_or(|records| records == path) {
            self.suggest(&record, path);
        }
        for member in record.fields.iter().take(MOST_LINES) {
            let step = if is_alike || member.key.is_empty() { "*" } else { &member.key };
            self.visit(member, &if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") }, depth + 1);
        }
    }

    fn suggest(&mut self, record: &Record, path: &str) {
        let with =
            |role| record.fields.iter().filter(move |it| !it.key.is_empty() && role_of(it) == Some(role)).take(2);
        let (mut grids, mut lists): (Vec<_>, Vec<_>) = (with(Role::Problem).collect(), with(Role::Rows).collect());
        grids.sort_by_key(|field| field.role() == Some(Role::Solution));
        lists.sort_by_key(|field| matches!(Role::of_clues(&field.key), Some(Role::Columns | Role::Down)));
        let fields: Vec<_> = match with(Role::Picture).next() {
            _ if !grids.is_empty() => grids.into_iter().zip([Role::Problem, Role::Solution]).collect(),
            Some(picture) => vec![(picture, Role::Picture)],
            None if lists.len() == 2 => lists.into_iter().zip([Role::Rows, Role::Columns]).collect(),
            None => return,
        };
        fields.iter().filter(|(_, role)| *role == Role::Picture).for_each(|(picture, _)| self.note_symbols(picture));
        self.fields = fields.into_iter().map(|(field, role)| (role, field.key.to_string())).collect();
        self.records = Some(path.to_owned());
        self.has_palette = nonogram::own_palette(record).is_some_and(|palette| palette.node.is_list());
    }

    fn note_symbols(&mut self, picture: &Field) {
        let Some(matrix) = picture.matrix().filter(|_| picture.sudoku().is_none()) else { return };
        self.is_flat |= matrix.is_flat;
        let tokens = matrix.tokens().filter(|_| matrix.drawn < matrix.count);
        self.symbols.extend(tokens.filter(|token| !token.is_gap()).map(|token| token.spelling()));
    }
}

/// Whether the members are the items of a list or named levels, for all of which one `*` stands.
fn are_alike(record: &Record) -> bool {
    let shape = |node: Node| (node.kind(), node.members().map(|(key, _)| key.into_owned()).collect::<Vec<_>>());
    let is_pair = |pair: &[Field]| pair[0].node.is_container() && shape(pair[0].node) == shape(pair[1].node);
    let is_name = |field: &Field| field.role().is_none() && Role::of_clues(&field.key).is_none();
    let are_named = record.fields.len() > 1 && record.fields.iter().all(is_name);
    (record.node.is_list() || are_named) && record.fields.windows(2).take(MOST_LINES).all(is_pair)
}

/// What a value could be. `Rows` stands for either list of clues.
fn role_of(field: &Field) -> Option<Role> {
    const LEAST_CELLS: usize = 9;
    const CELLS_A_SYMBOL: usize = 3;
    let matrix = field.matrix().filter(|matrix| matrix.count >= LEAST_CELLS && matrix.is_rectangle());
    let symbols = |it: &Matrix| it.tokens().map(CellToken::spelling).collect::<BTreeSet<_>>().len();
    if field.sudoku().is_some() {
        Some(Role::Problem)
    } else if matrix.is_some_and(|it| it.check(field.source).is_ok() && symbols(it) * CELLS_A_SYMBOL <= it.count) {
        Some(Role::Picture)
    } else {
        let is_flat = field.node.items().flat_map(Node::items).all(|block| !block.is_list());
        (is_flat && clues::has_lines(field.node, 2)).then_some(Role::Rows)
    }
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
