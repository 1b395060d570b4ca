//! Levels under keys of a game's own. The words in a key propose, and shape and the rules of the puzzle confirm.

use super::bare_picture;
use super::usual_nonogram::add_colors;
use crate::format::labels::{self, ID_KEYS, TITLE_KEYS};
use crate::format::levels::field::Field;
use crate::format::levels::matrix::{self, Form};
use crate::format::levels::nonogram::NonogramFields;
use crate::format::levels::plan::{LevelPlan, Parts};
use crate::format::levels::record::Record;
use crate::format::levels::size::StatedSize;
use crate::format::levels::{cell_records, clues, sudoku};
use crate::format::tree::{Node, NodeKind};
use crate::format::words::{self, Axis};
use crate::format::{DeclaredKind, Evidence, Guess};
use crate::puzzle::Body;

/// A map with more lists and long texts than this is a collection.
const MOST_CANDIDATES: usize = 24;
/// The fewest cells on a side that make a picture under a key that says nothing.
const LEAST_SIDE: usize = 3;

/// `palette` is that of a map around the record.
pub fn record<'t>(record: &Record<'t>, palette: Option<&Field<'t>>) -> Option<LevelPlan<'t>> {
    let candidates: Vec<_> = record.fields.iter().filter(|it| it.is_substantial()).take(MOST_CANDIDATES + 1).collect();
    if candidates.is_empty() || candidates.len() > MOST_CANDIDATES {
        return None;
    }
    if record.source.file.declared.allows(DeclaredKind::Nonogram) {
        let mut fields = NonogramFields { size: StatedSize::by_words(record), ..NonogramFields::default() };
        add_colors(&mut fields, record, palette);
        let plan = with_clues(record, &candidates, &fields).or_else(|| picture_alone(record, &candidates, fields));
        if plan.is_some() {
            return plan;
        }
    }
    sudoku_record(record, &candidates)
}

/// A value with no record around it, in a spelling or a size that is not the usual one.
pub fn bare<'t>(field: &Field<'t>, is_expected: bool) -> Option<LevelPlan<'t>> {
    if sudoku::rare_grid(field.source, field.node).is_some() {
        return Some(LevelPlan::new(Parts::sudoku(field, None), Evidence::Shape));
    }
    let size = StatedSize::declared(field.source);
    if field.is_drawing(if is_expected { 2 } else { LEAST_SIDE }) || fills(field, &size) {
        return Some(LevelPlan::new(bare_picture(field, size)?, Evidence::Shape));
    }
    let size = square(field)?;
    Some(LevelPlan { parts: bare_picture(field, size)?, evidence: Evidence::Shape, guess: Some(Guess::Square) })
}

/// A short list that is one level, as `["Boot", 5, 3, "110001100011111"]` and `[row_clues, column_clues]` are.
pub fn tuple<'t>(field: &Field<'t>) -> Option<(Record<'t>, LevelPlan<'t>)> {
    const MOST_ITEMS: usize = 8;
    let items = field.node.items().take(MOST_ITEMS + 1);
    if !(2..=MOST_ITEMS).contains(&items.clone().count()) || items.clone().all(|item| item.kind() == NodeKind::Number) {
        return None;
    }
    let mut tuple = Record::new(field.source, field.node);
    let has_two_sides = name_items(&mut tuple);
    let mut plan = record(&tuple, None)?;
    let parts = plan.fields();
    let is_other_data = |field: &Field| {
        (field.node.is_container() || field.is_sudoku()) && !parts.iter().any(|(_, part)| part.index == field.index)
    };
    if tuple.fields.iter().any(is_other_data) {
        return None;
    }
    let is_flat = parts[0].1.cells().is_some_and(|cells| cells.height == 1);
    if has_two_sides && is_flat && parts.len() == 1 && matches!(plan.parts, Parts::Nonogram(_)) {
        plan.guess = Some(Guess::WidthFirst);
    }
    Some((tuple, plan))
}

/// Gives the scalars of a tuple the keys that their values suggest. Returns whether two unequal ones are its sides.
fn name_items(tuple: &mut Record) -> bool {
    let counts: Vec<_> = tuple.fields.iter().map(|field| field.node.count()).collect();
    let flat_counts: Vec<_> = tuple.fields.iter().filter_map(|field| flat_count(field)).collect();
    let mut has_two_sides = false;
    for (index, pair) in counts.windows(2).enumerate() {
        if let [Some(width), Some(height)] = *pair
            && width.checked_mul(height).is_some_and(|count| flat_counts.contains(&count))
            && width.min(height) > 1
        {
            (tuple.fields[index].word, tuple.fields[index + 1].word) = ("width".into(), "height".into());
            has_two_sides = width != height;
            break;
        }
    }
    for field in &mut tuple.fields {
        match field.node.string() {
            Some(text) if labels::is_difficulty(&text) => field.word = "difficulty".into(),
            Some(text) if text.starts_with(char::is_alphabetic) && !field.is_drawing(1) => field.word = "title".into(),
            _ => {}
        }
    }
    has_two_sides
}

/// Two fields as the clues of rows and of columns, if their keys say so and their totals agree.
pub fn clue_pair(first: &Field, second: &Field) -> bool {
    let axes = [first, second].map(|field| words::likely_axis(&field.key));
    let fields = NonogramFields { clues: Some([first.clone(), second.clone()]), ..NonogramFields::default() };
    matches!(axes, [Some(a), Some(b)] if a != b)
        && has_clues(first)
        && has_clues(second)
        && fields.read(first.source).is_ok()
}

fn has_clues(field: &Field) -> bool {
    clues::is_list(field.node) || clues::is_text(field.node)
}

/// How sure the keys make it that the first of two lists is the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Named,
    Likely,
    Unknown,
}

fn with_clues<'t>(record: &Record<'t>, candidates: &[&Field<'t>], known: &NonogramFields<'t>) -> Option<LevelPlan<'t>> {
    let source = record.source;
    let ([first, second], certainty) = find_clue_lists(candidates)?;
    let as_written = NonogramFields { clues: Some([first.clone(), second.clone()]), ..known.clone() };
    let swapped = NonogramFields { clues: Some([second.clone(), first.clone()]), ..known.clone() };
    let orders = match (certainty, source.file.declared.order) {
        (Certainty::Named, _) => vec![as_written],
        (_, None) => vec![as_written, swapped],
        (_, Some(_)) => vec![if source.file.declared.has_columns_first() { swapped } else { as_written }],
    };
    let pictures = candidates.iter().filter(|field| field.index != first.index && field.index != second.index);
    for picture in pictures.clone().filter(|field| field.is_drawing(1) || field.node.is_list()) {
        for order in &orders {
            let fields = NonogramFields { picture: Some((*picture).clone()), ..order.clone() };
            if fields.read(source).is_ok() {
                return Some(LevelPlan::new(Parts::nonogram(fields), Evidence::PictureFitsClues));
            }
        }
    }
    // A solution that does not fit is a fault, but any other grid may be the player's.
    let solution = pictures.copied().find(|field| field.names_solution() && field.is_drawing(2));
    let fitting: Vec<_> = orders.iter().filter(|order| fits_size(order, order.read(source).ok())).collect();
    let mut fields = match (&fitting[..], certainty) {
        ([first, ..], _) => (*first).clone(),
        ([], Certainty::Named) if [&first, &second].iter().all(|field| has_clue_lines(field.node)) => orders[0].clone(),
        ([], _) => return None,
    };
    fields.picture = solution.cloned();
    let guess = (certainty == Certainty::Unknown && fitting.len() > 1).then_some(Guess::RowsFirst);
    Some(LevelPlan { parts: Parts::nonogram(fields), evidence: Evidence::Totals, guess })
}

/// Whether clues were read, count any cell, and have the stated size.
fn fits_size(fields: &NonogramFields, body: Option<Body>) -> bool {
    let Some(Body::Nonogram(nonogram)) = body else { return false };
    let is_stated = fields.size.allows(nonogram.size()) || !fields.size.allows((nonogram.size().1, nonogram.size().0));
    is_stated && nonogram.ink_count() > 0
}

/// The two fields that hold clues, the rows first as far as their keys tell.
fn find_clue_lists<'t>(candidates: &[&Field<'t>]) -> Option<([Field<'t>; 2], Certainty)> {
    let mut lists = Vec::new();
    for &field in candidates {
        let items = field.node.items().zip(1..).map(|(item, number)| (number.to_string().into(), item));
        let inner: Vec<_> = field.node.members().chain(items).take(3).collect();
        if inner.len() == 2 && field.has_word(words::CLUES) && inner.iter().all(|&(_, it)| has_clue_lines(it)) {
            lists.extend(inner.iter().map(|(key, node)| field.inner(key, *node)));
        } else if has_clues(field) {
            lists.push(field.clone());
        }
    }
    for (axis_of, certainty) in
        [(words::axis as fn(&str) -> _, Certainty::Named), (words::likely_axis, Certainty::Likely)]
    {
        let along = |axis| lists.iter().filter(move |field| axis_of(&field.key) == Some(axis)).collect::<Vec<_>>();
        match (&along(Axis::Rows)[..], &along(Axis::Columns)[..]) {
            (&[rows], &[columns]) => return Some(([rows.clone(), columns.clone()], certainty)),
            ([_, ..], [_, ..]) => return None,
            _ => {}
        }
    }
    // Without words, a picture of 0 and 1 must not pass for clues.
    lists.retain(|field| has_clue_lines(field.node) && !field.is_drawing(1) && !field.is_sudoku());
    Some((lists.try_into().ok()?, Certainty::Unknown))
}

/// Whether a value has several clues that are each written as one, as a list of bare numbers has not.
fn has_clue_lines(node: Node) -> bool {
    let is_line = |item: Node| matrix::unwrap_row(item).is_list() || item.kind() == NodeKind::Text;
    clues::is_text(node) || clues::is_list(node) && node.items().nth(1).is_some() && node.items().any(is_line)
}

fn picture_alone<'t>(
    record: &Record<'t>,
    candidates: &[&Field<'t>],
    mut fields: NonogramFields<'t>,
) -> Option<LevelPlan<'t>> {
    let is_picture = |field: &&Field| {
        let has_word = has_picture_word(field);
        let is_colored = field.cells().is_some_and(|cells| cells.is_sound && cells.width.min(cells.height) > 1)
            && !field.is_sudoku()
            && (fields.palette.is_some() || has_colors(field));
        let is_listed = || {
            field.cells().is_none() && has_cell_records(field, &fields.size)
                || cell_records::pairs(field.source, field.node, &fields.size).is_some()
        };
        field.is_drawing(if has_word { 2 } else { LEAST_SIDE })
            || fills(field, &fields.size)
            || has_word && (is_colored || is_listed() || fields.size.width.is_none() && square(field).is_some())
    };
    let is_palette = |field: &Field| fields.palette.as_ref().is_some_and(|palette| palette.is(field));
    let others = candidates.iter().copied().filter(|field| !field.has_word(words::PLAYER) && !is_palette(field));
    let pictures: Vec<_> = others.filter(is_picture).collect();
    let only = |test: &dyn Fn(&Field) -> bool| match pictures.iter().filter(|field| test(field)).collect::<Vec<_>>()[..]
    {
        [only] => Some(*only),
        _ => None,
    };
    let picture = only(&|_| true)
        .or_else(|| only(&|field| field.has_word(words::SOLUTION) && has_picture_word(field)))
        .or_else(|| only(&|field| has_picture_word(field) && field.is_drawing(1)))?;
    let has_word = has_picture_word(picture);
    if !has_word && fields.size.width.is_none() && !is_one_level(record) {
        return None;
    }
    fields.picture = Some(picture.clone());
    let mut guess = fields.guess();
    if fields.size.width.is_none()
        && let Some(size) = square(picture)
    {
        (fields.size, guess) = (size, Some(Guess::Square));
    }
    Some(LevelPlan {
        parts: Parts::nonogram(fields),
        evidence: if has_word { Evidence::Words } else { Evidence::Shape },
        guess,
    })
}

/// A number in the key, as in `level2`, makes it a name.
fn has_picture_word(field: &Field) -> bool {
    (field.has_word(words::PICTURE) || field.has_word(words::VAGUE_PICTURE)) && !is_numbered(field)
}

fn is_numbered(field: &Field) -> bool {
    field.key.contains(|c: char| c.is_ascii_digit())
}

/// Whether a record describes one level, so that the key of its grid is no level's name.
fn is_one_level(record: &Record) -> bool {
    record.node.is_list() || !record.is_scope() && (record.has(ID_KEYS) || record.has(TITLE_KEYS))
}

fn has_colors(field: &Field) -> bool {
    let first_row = field.node.items().take(1).flat_map(Node::items);
    first_row.filter_map(Node::string).any(|text| text.len() > 1 && text.starts_with('#'))
}

fn has_cell_records(field: &Field, size: &StatedSize) -> bool {
    let is_sized = size.width.is_some() || field.node.items().all(Node::is_list);
    is_sized
        && cell_records::read(field.source, field.node, size.width).is_some()
        && sudoku::rare_grid(field.source, field.node).is_none()
}

/// The number of cells of a picture that is written as one row.
fn flat_count(field: &Field) -> Option<usize> {
    let cells = field.cells().filter(|cells| cells.height == 1 && cells.form != Form::Nested && field.is_drawing(1))?;
    let text = field.node.string().filter(|text| text.contains('0')).unwrap_or_default();
    Some(cells.count - text.matches([' ', ',']).count().min(cells.count))
}

/// Whether a value is one row with all the cells of the stated size.
fn fills(field: &Field, size: &StatedSize) -> bool {
    const LEAST_CELLS: usize = 4;
    match (size.width, size.height) {
        (Some(width), Some(height)) => width.checked_mul(height).is_some_and(|count| {
            let is_packed =
                || matrix::unpack(field.node, count).is_some_and(|it| it.iter().all(|cell| cell.is_drawn()));
            count >= LEAST_CELLS && (flat_count(field) == Some(count) || is_packed())
        }),
        (Some(width), None) => width > 1 && flat_count(field).is_some_and(|it| it > width && it.is_multiple_of(width)),
        _ => false,
    }
}

/// The size of a flat picture if it were square.
fn square(field: &Field) -> Option<StatedSize> {
    const LEAST_FLAT_SIDE: usize = 5;
    let count = flat_count(field).filter(|_| field.cells().is_some_and(|cells| cells.has_contrast()))?;
    let side = Some(count.isqrt()).filter(|side| side * side == count && *side >= LEAST_FLAT_SIDE)?;
    Some(StatedSize { width: Some(side), height: Some(side), ..StatedSize::default() })
}

/// The grids of one game: the emptiest is its problem, and a complete one its solution.
fn sudoku_record<'t>(record: &Record<'t>, candidates: &[&Field<'t>]) -> Option<LevelPlan<'t>> {
    let source = record.source;
    let mut grids = Vec::new();
    for &field in candidates {
        match sudoku::rare_grid(source, field.node) {
            Some(grid) => grids.push((field, grid)),
            None if field.is_sudoku() => grids.push((field, sudoku::grid(source, field.node).ok()?)),
            None => {}
        }
    }
    let (problem, givens) = grids.iter().max_by_key(|(_, grid)| grid.blanks())?;
    let solution = grids.iter().find(|(field, grid)| grid.blanks() == 0 && !field.is(problem)).map(|&(field, _)| field);
    let is_one_game = grids.iter().all(|(field, grid)| {
        field.is(problem)
            || grid.first_changed(givens).is_none() && (grid.blanks() == 0 || field.has_word(words::PLAYER))
    });
    let has_word = (problem.has_word(words::PROBLEM) || has_picture_word(problem)) && !is_numbered(problem);
    if !is_one_game || givens.blanks() == 0 || !(has_word || solution.is_some() || is_one_level(record)) {
        return None;
    }
    Some(LevelPlan::new(Parts::sudoku(problem, solution), if has_word { Evidence::Words } else { Evidence::Shape }))
}
