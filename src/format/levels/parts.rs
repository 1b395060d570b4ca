//! Tells whether a value is a level, and which of its fields is what. Keys propose, and the shape and the rules of the
//! puzzle confirm. A declaration overrides both.

use std::cmp::Reverse;

use super::context::{Context, Standing};
use super::field::Field;
use super::matrix::{self, Matrix};
use super::nonogram::NonogramFields;
use super::record::Record;
use super::{cell_records, clues, houses, layers, masks, sudoku};
use crate::base::Result;
use crate::format::keys::{self, CLUE_WORDS};
use crate::format::nonogram::cells::{CellToken, LEAST_FLAT};
use crate::format::sudoku::{digits, numerals};
use crate::format::{DeclaredKind, Node, NodeKind, Role, ask};
use crate::puzzle::{Board, Body, SudokuGrid};

/// A level, good or bad.
pub struct Found<'t> {
    /// The fields that hold the puzzle itself.
    pub parts: Vec<(Role, Field<'t>)>,
    /// The fields that give the puzzle's size and colours.
    pub extras: Vec<Field<'t>>,
    pub body: Result<Body>,
}

impl<'t> Found<'t> {
    fn new(parts: Vec<(Role, Field<'t>)>, body: Result<Body>) -> Self {
        Self { parts, extras: Vec::new(), body }
    }

    /// Whether the puzzle is clearly a level, even among the masks, tables and blank boards of a program.
    fn is_evident(&self) -> bool {
        let field = &self.parts[0].1;
        let is_long_grid = |text: &str| text.len() > 64 && digits::resembles(text, 1);
        let could_be_a_picture = |matrix: &Matrix| {
            let has = |number| matrix.tokens().any(|token| token == CellToken::Number(number));
            let is_large = matrix.least_side() >= 3 || matrix.is_flat && matrix.count >= LEAST_FLAT;
            let is_of_vectors = has(-1) && has(0) && has(1);
            is_large && !is_of_vectors || Role::of_grid(&field.key).is_some()
        };
        match (&self.body, field.matrix()) {
            (Ok(Body::Sudoku(puzzle)), _) => sudoku::obeys_rules(puzzle.givens()),
            (Ok(body), _) if is_featureless(body) => false,
            _ if self.parts.len() > 1 || masks::are_masks(field.source, field.node) => true,
            (Ok(_), matrix) => field.is_board() || !self.extras.is_empty() || matrix.is_none_or(could_be_a_picture),
            (Err(_), _) if field.sudoku().is_some() => field.node.text().is_some_and(|text| is_long_grid(&text)),
            (Err(_), None) => false,
            (Err(_), Some(it)) if it.is_flat => {
                it.has_contrast() && it.drawn == it.count && it.count.isqrt().pow(2) == it.count
            }
            // A damaged picture still has nine tenths of its cells, both empty and filled.
            (Err(_), Some(it)) => {
                could_be_a_picture(it) && 10 * it.drawn >= 9 * it.area() && it.drawn > it.empty && it.empty > 0
            }
        }
    }
}

/// A value as one level, with the record of its fields. The record of a bare grid is empty.
pub fn find<'t>(field: &Field<'t>, context: &Context<'t>) -> Option<(Record<'t>, Found<'t>)> {
    let source = field.source;
    // Without `records`, a list of lists is on the way to the records whose fields are declared by position.
    let is_record = || match source.file.declared.records {
        Some(_) => context.is_declared_record(source),
        None => field.node.items().next().is_some_and(|first| !first.is_container()),
    };
    if field.node.is_map() || field.node.is_list() && source.file.declared.has_parts() && is_record() {
        let record = Record::new(source, field.node);
        return of_record(&record, context).map(|found| (record, found));
    } else if source.file.declared.has_parts() {
        return None;
    }
    let (bare, mut value) = (Record { source, node: field.node, fields: Vec::new() }, field.clone());
    value.key = "".into();
    let names_clues = || Role::of_clues(&field.key).is_some() && keys::has(&field.key, CLUE_WORDS);
    let found = if field.sudoku().is_some_and(|grid| !gives_way_to_palette(grid, context.palette.is_some())) {
        read_sudoku(&bare, context, &value, None)
    } else if is_bare_picture(field, context) && source.file.declared.allows(DeclaredKind::Nonogram) {
        let needs_palette = field.matrix().is_some_and(|matrix| matrix.drawn < matrix.count) && !field.is_progress();
        let known = NonogramFields::of(&bare, context.palette.as_ref().filter(|_| needs_palette));
        read_nonogram(NonogramFields { picture: Some(value), ..known }, &bare)
    } else if names_clues() && clues::has_lines(field.node, 3) {
        let message = format!("`{}` has clues, but those that cross them are missing", field.key);
        Found::new(vec![(Role::Rows, value)], Err(source.error(field.node.place, message)))
    } else {
        return of_tuple(field, context);
    };
    (context.standing != Standing::Incidental || found.is_evident()).then_some((bare, found))
}

/// Some fields as one level.
pub fn of_record<'t>(record: &Record<'t>, context: &Context<'t>) -> Option<Found<'t>> {
    if record.source.file.declared.has_parts() {
        return of_declared(record, context);
    }
    let found = of_sudoku(record, context).or_else(|| of_nonogram(record, context))?;
    let is_incidental = context.standing == Standing::Incidental || record.is_scope();
    (!is_incidental || found.is_evident() || context.is_declared_record(record.source)).then_some(found)
}

/// Whether a puzzle is the blank or full board that a program starts from.
pub fn is_featureless(body: &Body) -> bool {
    let is_uniform = |board: &Board| board.cells().windows(2).all(|pair| pair[0] == pair[1]);
    match body {
        Body::Nonogram(nonogram) => nonogram.ink_count() == 0 || nonogram.picture().is_some_and(is_uniform),
        Body::Sudoku(sudoku) => sudoku.givens().filled_cells().next().is_none(),
        Body::Art(_) => false,
    }
}

/// `None` if the record has none of the declared parts.
fn of_declared<'t>(record: &Record<'t>, context: &Context<'t>) -> Option<Found<'t>> {
    let (source, declared) = (record.source, record.source.file.declared);
    let roles = [Role::Picture, Role::Rows, Role::Columns, Role::Problem, Role::Solution, Role::Givens, Role::Blanks];
    let parts: Vec<_> = roles.into_iter().filter_map(|role| Some((role, record.declared(role)?))).collect();
    let get = |wanted| parts.iter().find(|(role, _)| *role == wanted).map(|(_, field)| field.clone());
    let solution = get(Role::Solution).filter(|field| !field.node.is_empty());
    let is_sudoku = roles[3..].iter().any(|role| *role != Role::Solution && declared.fields.contains_key(role))
        || solution.as_ref().is_some_and(|field| field.sudoku().is_some());
    let selection = parts.iter().find(|(role, _)| matches!(role, Role::Givens | Role::Blanks));
    let missing = roles.into_iter().find(|role| declared.fields.contains_key(role) && get(*role).is_none());
    let body = match (get(Role::Problem), &solution, selection, missing) {
        _ if parts.is_empty() => return None,
        (Some(problem), ..) => return Some(read_sudoku(record, context, &problem, solution.as_ref())),
        (None, Some(solution), Some((role, cells)), _) => {
            let givens = sudoku::select(source, solution.node, cells.node, *role == Role::Givens);
            let rules = houses::of_record(record, &context.sudoku_rules);
            sudoku::body(source, cells.node, givens, Some(solution.node), &rules)
        }
        (None, _, _, Some(role)) if is_sudoku || get(Role::Rows).is_some() != get(Role::Columns).is_some() => {
            let message = format!("the record has no `{}` for its {}", declared.fields[&role].0, role.name());
            Err(source.error(record.node.place, message))
        }
        (None, Some(solution), ..) if is_sudoku => return Some(read_sudoku(record, context, solution, None)),
        // A nonogram's solution is its picture.
        _ => {
            let mut fields = NonogramFields::of(record, context.palette.as_ref());
            fields.picture = get(Role::Picture).or(solution);
            fields.clues = get(Role::Rows).zip(get(Role::Columns)).map(Into::into);
            return Some(read_nonogram(fields, record));
        }
    };
    Some(Found::new(parts, body))
}

/// Of the grids of one game, the emptiest is the problem and a complete one its solution, unless keys say otherwise.
fn of_sudoku<'t>(record: &Record<'t>, context: &Context<'t>) -> Option<Found<'t>> {
    /// The problem, the player's state and the solution. More grids are a list.
    const MOST_GRIDS: usize = 3;
    let has_palette =
        context.palette.is_some() || record.get(Role::Palette.keys()).is_some_and(|it| it.node.is_container());
    let is_grid = |field: &&Field| {
        field.sudoku().is_some_and(|grid| field.is_named(SUDOKU_KEYS) || !gives_way_to_palette(grid, has_palette))
    };
    let fields = record.fields.iter().filter(|field| field.is_substantial() && !record.is_set_aside(field));
    let grids: Vec<_> = fields.filter(is_grid).collect();
    let (solutions, others): (Vec<_>, Vec<_>) = grids.iter().copied().partition(|it| it.role() == Some(Role::Solution));
    let named_solution = solutions.first().copied();
    let damaged = damaged_problem(record, &grids, named_solution.is_some());
    let problem = others.into_iter().chain(damaged).min_by_key(|field| rank_as_problem(field)).or(named_solution)?;

    let givens = digits_of(problem);
    let keeps_givens = |field: &&Field| digits_of(field).zip(givens).is_some_and(|(a, b)| a.first_changed(b).is_none());
    let is_complete = |field: &&Field| digits_of(field).is_some_and(|grid| grid.blanks() == 0);
    let is_other = |field: &&Field| field.index != problem.index;
    let written = record.all(Role::Solution.keys()).find(|field| field.is_substantial() && field.node.place.len() > 8);
    let unnamed = grids.iter().copied().filter(|field| is_other(field) && field.role() != Some(Role::Progress));
    let solution =
        named_solution.or(written).filter(is_other).or_else(|| unnamed.filter(is_complete).find(keeps_givens));
    let is_one_game = solution.is_some() && grids.len() <= MOST_GRIDS && grids.iter().all(keeps_givens);
    let is_level = problem.role().is_some() || named_solution.is_some() || is_one_game;
    is_level.then(|| read_sudoku(record, context, problem, solution))
}

/// Keys that only a sudoku uses.
const SUDOKU_KEYS: &[&str] = &["problem", "givens", "quiz"];

fn digits_of<'f>(field: &'f Field) -> Option<&'f SudokuGrid> {
    field.sudoku()?.as_ref().ok()
}

/// A grid with blanks comes first, then one under a usual key, and of equals the emptiest.
fn rank_as_problem(field: &Field) -> impl Ord + use<> {
    let blanks = digits_of(field).map_or(usize::MAX, SudokuGrid::blanks);
    let is_players = matches!(field.role(), Some(Role::Progress | Role::Notes));
    (blanks == 0, !field.is_named(Role::Problem.keys()), is_players, field.role().is_none(), Reverse(blanks))
}

/// A field that its key or its neighbours show to be a problem, though it may be too damaged to be among the `grids`.
fn damaged_problem<'r, 't>(record: &'r Record<'t>, grids: &[&Field], has_solution: bool) -> Option<&'r Field<'t>> {
    let states_houses = record.get(&["regions", "box", "variant"]).is_some();
    let mut fields = record.all(Role::Problem.keys()).chain(record.all(&["grid", "board"]));
    let found = fields.find(|field| {
        let is_vouched_for = has_solution || states_houses && field.node.text().is_some();
        if !field.is_named(SUDOKU_KEYS) && (!is_vouched_for || field.is_drawing(2)) {
            return false;
        }
        let Some(text) = field.node.text() else { return field.matrix().is_some() && field.sudoku().is_none() };
        // `givens` may count the givens, and `problem` may number the puzzle.
        let is_count = text.len() <= 8 && (!grids.is_empty() || field.node.count() <= Some(numerals::CELLS));
        let is_large = text.len() > 64 && numerals::of_other_size(&text).is_some();
        digits::resembles(&text, 1) && !is_count || digits::is_rare_grid(&text) || is_large
    });
    found.filter(|_| record.source.file.declared.allows(DeclaredKind::Sudoku))
}

/// Beside a palette, a grid of small numbers is a colour nonogram, unless it is a classic sudoku by the rules.
fn gives_way_to_palette(grid: &Result<SudokuGrid>, has_palette: bool) -> bool {
    has_palette && !grid.as_ref().is_ok_and(|grid| grid.side() == numerals::SIDE && sudoku::obeys_rules(grid))
}

fn read_sudoku<'t>(
    record: &Record<'t>,
    context: &Context<'t>,
    problem: &Field<'t>,
    solution: Option<&Field<'t>>,
) -> Found<'t> {
    let givens = problem.sudoku().cloned().unwrap_or_else(|| sudoku::grid(record.source, problem.node));
    let rules = houses::of_record(record, &context.sudoku_rules);
    let body = sudoku::body(record.source, problem.node, givens, solution.map(|field| field.node), &rules);
    let parts = [Role::Problem, Role::Solution].into_iter().zip([problem].into_iter().chain(solution).cloned());
    Found::new(parts.collect(), body)
}

fn of_nonogram<'t>(record: &Record<'t>, context: &Context<'t>) -> Option<Found<'t>> {
    /// A map with more lists and long texts than this is a collection, unless it has the usual keys.
    const MOST_FIELDS: usize = 64;
    if !record.source.file.declared.allows(DeclaredKind::Nonogram) {
        return None;
    }
    let mut known = NonogramFields::of(record, context.palette.as_ref());
    let is_candidate = |field: &&Field| {
        (field.is_substantial() || field.is_progress())
            && !field.is_named(Role::Palette.keys())
            && !record.is_set_aside(field)
    };
    let mut fields: Vec<_> = record.fields.iter().filter(is_candidate).collect();
    if fields.len() > MOST_FIELDS {
        fields.retain(|field| has_usual_key(field) || Role::of_clues(&field.key).is_some());
    }
    if let Some((pair, is_order_open)) = clue_pair(record, &fields) {
        fields.retain(|field| pair.iter().all(|clues| clues.index != field.index));
        (known.clues, known.is_order_open) = (Some(pair), is_order_open);
    }
    fields.retain(|field| is_picture(field, &known));
    fields.sort_by_key(|field| rank_as_picture(field));
    let with = |it: Option<&Field<'t>>| read_nonogram(NonogramFields { picture: it.cloned(), ..known.clone() }, record);
    if known.clues.is_none() {
        return fields.first().map(|picture| with(Some(picture)));
    }
    // A solution that does not fit the clues is a fault, but any other grid may be the player's.
    let is_binding = |field: &&Field| {
        field.role() == Some(Role::Solution)
            || has_usual_key(field) && field.matrix().is_none_or(|it| it.empty < it.count)
    };
    let mut found = fields.iter().map(|&picture| (picture, with(Some(picture))));
    let found = found.find(|(picture, found)| found.body.is_ok() || is_binding(picture));
    Some(found.map_or_else(|| with(None), |(_, found)| found))
}

/// Ranks a field by its role, and then by how usual its key is for that role.
fn rank_as_picture(field: &Field) -> [usize; 2] {
    let order = [Role::Solution, Role::Picture, Role::Problem, Role::Grid, Role::Progress].map(Some);
    let by_key = field.role().and_then(|role| role.keys().iter().position(|&key| key == field.word));
    [order.iter().position(|&role| role == field.role()), by_key].map(|rank| rank.unwrap_or(usize::MAX))
}

fn has_usual_key(field: &Field) -> bool {
    field.is_named(Role::Solution.keys()) || field.is_named(Role::Picture.keys())
}

/// The usual keys make any table of cells a picture. Under another key it must look like one.
fn is_picture(field: &Field, known: &NonogramFields) -> bool {
    let size = &known.size;
    let has_word = field.role().is_some_and(|role| !matches!(role, Role::Progress | Role::Notes));
    let count = size.width.zip(size.height).map(|(width, height)| width.saturating_mul(height)).filter(|&it| it >= 4);
    let flat_count = field.matrix().and_then(|matrix| matrix.flat_count());
    let is_packed = count.is_some_and(|count| matrix::unpack(field.source, field.node, count).is_some());
    if field.is_progress() {
        // Under a vaguer key than `progress`, a short text such as `2D` is rather a setting.
        let is_state =
            field.is_named(Role::Progress.keys()) && (field.word == "progress" || field.node.place.len() > 6);
        return has_usual_key(field) || is_state || has_word && field.is_board();
    } else if masks::are_masks(field.source, field.node) {
        return has_word;
    } else if !has_word {
        let is_filled = is_packed || count.is_some() && flat_count == count;
        return field.role().is_none() && is_filled || known.clues.is_some() && field.is_drawing(1);
    }
    let Some(matrix) = field.matrix().filter(|_| !is_packed) else {
        let is_sized = size.width.is_some() || field.node.items().all(Node::is_list);
        return is_packed || is_sized && cell_records::read(field.source, field.node, size.width).is_some();
    };
    let is_sized = size.width.is_some() || known.clues.is_some();
    let has_colors = known.palette.is_some() || matrix.tokens().any(|token| matches!(token, CellToken::Color(_)));
    let is_table = field.node.is_list() && (!matrix.is_flat || is_sized);
    let has_texts = field.node.items().take(3).all(|row| row.kind() == NodeKind::Text);
    let is_listed_solution = field.node.is_list() && field.is_named(Role::Solution.keys());
    let has_pairs = || size.width > Some(2) && size.height.is_some() && cell_records::pairs(field.node).is_some();
    match (flat_count, count) {
        (Some(_), _) if is_sized && has_usual_key(field) => true,
        (Some(flat), Some(count)) => 2 * flat > count,
        (Some(flat), None) if field.source.file.declared.side_of(flat) > Some(1) => true,
        (Some(flat), None) if is_sized => flat > 3 * size.width.unwrap_or(1),
        (Some(flat), None) => (flat >= LEAST_FLAT || flat > 3 && is_listed_solution) && matrix.has_contrast(),
        _ if is_list_of_levels(field) => false,
        _ if has_usual_key(field) && is_table => has_colors || !has_texts || 2 * matrix.drawn > matrix.count,
        _ if has_pairs() => field.role() == Some(Role::Picture),
        _ => matrix.is_drawing(2) || has_colors && is_table && matrix.least_side() > 1 && matrix.is_rectangle(),
    }
}

/// Whether a value with no record around it is meant as a picture, even if it is damaged or needs a declaration.
fn is_bare_picture(field: &Field, context: &Context) -> bool {
    const LARGEST_COLOR: i32 = 32;
    let (declared, is_expected) = (field.source.file.declared, context.standing == Standing::Expected);
    let Some(matrix) = field.matrix().filter(|_| !is_list_of_levels(field)) else { return false };
    if field.is_progress() {
        return field.is_board() || is_expected;
    } else if declared.bits.is_some() {
        return masks::are_masks(field.source, field.node);
    } else if let Some(count) = matrix.flat_count() {
        return matrix.has_contrast() && count >= declared.width.map_or(LEAST_FLAT, |width| 2 * width);
    }
    let least_side = if is_expected && field.node.is_list() { 2 } else { 3 };
    let is_color = |it| matches!(it, CellToken::Number(0..=LARGEST_COLOR) | CellToken::Nothing | CellToken::Color(_));
    if matrix.is_rectangle() {
        let is_colored = matrix.has_contrast() && matrix.tokens().all(is_color);
        return matrix.is_drawing(least_side) || is_colored && matrix.least_side() >= 3;
    }
    let is_nearly_whole = matrix.drawn == matrix.count || 4 * matrix.count >= 3 * matrix.area();
    matrix.is_drawing(least_side) && matrix.has_contrast() && is_nearly_whole
}

/// Whether the rows of a table are each a sudoku.
fn is_list_of_levels(field: &Field) -> bool {
    field.node.items().take(3).any(|item| Field::unnamed(field.source, item).sudoku().is_some())
}

/// The two fields that hold clues, the rows first as far as their keys tell, and whether the keys leave that open.
pub fn clue_pair<'t>(record: &Record<'t>, fields: &[&Field<'t>]) -> Option<([Field<'t>; 2], bool)> {
    let mut lists: Vec<_> = fields.iter().flat_map(|field| clue_lists(record, field)).collect();
    let along = |roles: [Role; 2]| {
        let found = lists.iter().filter(|list| Role::of_clues(&list.key).is_some_and(|role| roles.contains(&role)));
        // Beside `rowClues`, `rows` is the picture.
        let (named, bare): (Vec<_>, _) = found.partition(|list| keys::has(&list.key, CLUE_WORDS));
        if named.is_empty() { bare } else { named }
    };
    let adds_up = |pair: &[Field<'t>; 2]| {
        let fields = NonogramFields { clues: Some(pair.clone()), ..NonogramFields::default() };
        fields.read(record.source).is_ok_and(|body| !is_featureless(&body))
    };
    match (&along([Role::Rows, Role::Across])[..], &along([Role::Columns, Role::Down])[..]) {
        (&[rows], &[columns]) => {
            let pair = [rows.clone(), columns.clone()];
            let is_open = pair.iter().all(|it| matches!(Role::of_clues(&it.key), Some(Role::Across | Role::Down)));
            let has_lines = pair.iter().any(|list| clues::has_lines(list.node, 1));
            (has_lines || !record.is_scope() && adds_up(&pair)).then_some((pair, is_open))
        }
        ([_, ..], [_, ..]) => None,
        _ => {
            let is_grid =
                |list: &Field| list.sudoku().is_some() || list.matrix().is_some_and(|it| it.drawn == it.count);
            lists.retain(|list| clues::has_lines(list.node, 3) && !is_grid(list));
            Some((lists.try_into().ok().filter(adds_up)?, true))
        }
    }
}

/// The field if it has the shape of clues, or the two that it holds under a key such as `clues`.
fn clue_lists<'t>(record: &Record<'t>, field: &Field<'t>) -> Vec<Field<'t>> {
    let names_all_clues = keys::has(&field.key, CLUE_WORDS) && Role::of_clues(&field.key).is_none();
    if names_all_clues && field.node.items().nth(2).is_none() {
        let mut inner = record.within(field).fields;
        inner.retain(|it| clues::has_lines(it.node, 2) || field.node.is_map() && clues::are_clues(it.node));
        if inner.len() == 2 {
            return inner;
        }
    }
    Vec::from_iter(clues::are_clues(field.node).then(|| field.clone()))
}

fn read_nonogram<'t>(mut fields: NonogramFields<'t>, record: &Record<'t>) -> Found<'t> {
    fields.palette.take_if(|_| fields.picture.as_ref().is_some_and(|picture| layers::has_the_palette(record, picture)));
    let body = fields.read(record.source);
    let NonogramFields { picture, clues, background, size, .. } = fields;
    let clues = [Role::Rows, Role::Columns].into_iter().zip(clues.into_iter().flatten());
    let parts = picture.map(|picture| (Role::Picture, picture)).into_iter().chain(clues).collect();
    let extras = size.fields.into_iter().chain(background).chain(super::nonogram::own_palette(record)).collect();
    Found { parts, extras, body }
}

/// A short list that is one level, as `["Boot", 5, 3, "110001100011111"]` and `[row_clues, column_clues]` are.
fn of_tuple<'t>(field: &Field<'t>, context: &Context<'t>) -> Option<(Record<'t>, Found<'t>)> {
    const MOST_ITEMS: usize = 8;
    if !(2..=MOST_ITEMS).contains(&field.node.items().take(MOST_ITEMS + 1).count()) {
        return None;
    }
    let mut tuple = Record::new(field.source, field.node);
    for item in &mut tuple.fields {
        let is_grid = item.sudoku().is_some() || item.is_drawing(1);
        item.word = match item.node.string() {
            Some(text) if keys::is_difficulty(&text) => "difficulty".into(),
            Some(text) if text.starts_with(char::is_alphabetic) && !is_grid => "title".into(),
            _ if item.is_substantial() && is_grid => "grid".into(),
            _ => "".into(),
        };
    }
    let flat_count = tuple.get(&["grid"]).and_then(|grid| grid.matrix()?.flat_count());
    let counts: Vec<_> = tuple.fields.iter().map(|item| item.node.count().filter(|&count| count > 1)).collect();
    let area = |pair: &[Option<usize>]| pair[0]?.checked_mul(pair[1]?);
    let sides = counts.windows(2).position(|pair| flat_count.is_some() && area(pair) == flat_count);
    if let Some(index) = sides {
        (tuple.fields[index].word, tuple.fields[index + 1].word) = ("width".into(), "height".into());
    }
    let mut found = of_record(&tuple, &Context { standing: Standing::Incidental, ..context.clone() })?;
    let is_other_data = |item: &Field| {
        (item.node.is_container() || item.word == "grid" || item.text_fault().is_some())
            && found.parts.iter().all(|(_, part)| part.index != item.index)
    };
    // A list of levels, of which all but one are damaged, must not pass for a record.
    let is_record = found.parts.len() > 1 || sides.is_some() || context.is_item || field.node.place.starts_with('(');
    if !is_record || tuple.fields.iter().any(is_other_data) {
        return None;
    } else if let Some(index) = sides.filter(|&index| counts[index] != counts[index + 1])
        && !field.source.file.declared.fields.contains_key(&Role::Width)
    {
        let choices =
            [[1, 2], [2, 1]].map(|[w, h]| format!("fields.width = {}\nfields.height = {}", index + w, index + h));
        found.body = Err(ask("nothing says which of the two sizes is the width", choices));
    }
    Some((tuple, found))
}
