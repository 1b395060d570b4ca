//! A record with the usual keys of a sudoku.

use super::usual_nonogram::PALETTE_KEYS;
use crate::base::Diagnostic;
use crate::format::digits::{self, CELLS};
use crate::format::levels::field::Field;
use crate::format::levels::plan::Parts;
use crate::format::levels::record::Record;
use crate::format::levels::{houses, sudoku};
use crate::format::sudoku_lines::{PROBLEM_KEYS, SOLUTION_KEYS};
use crate::format::tree::{Node, NodeKind};
use crate::format::{Role, numerals};
use crate::puzzle::SudokuGrid;

/// Keys under which only a sudoku stands, so that a damaged one is still taken for one.
const OWN_KEYS: &[&str] = &["problem", "givens", "quiz"];
const VAGUE_KEYS: &[&str] =
    &["grid", "board", "cells", "clues", "data", "value", "values", "start", "unsolved", "rows"];

/// `None` if the record is no sudoku.
pub fn parts<'t>(record: &Record<'t>) -> Option<Parts<'t>> {
    if record.has(PALETTE_KEYS) && !record.has(OWN_KEYS) {
        return None;
    }
    let solution = record.all(SOLUTION_KEYS).find(|field| field.is_substantial() && !field.node.is_empty());
    let is_solved = solution.is_some_and(Field::is_sudoku);
    let problem = problem_by_key(record, is_solved);
    if let Some(parts) = tell_grids_apart(record, problem, solution) {
        return Some(parts);
    } else if let Some(problem) = problem {
        return Some(Parts::sudoku(problem, solution));
    }
    let solution = solution.filter(|_| is_solved)?;
    // Beside a solution, any other grid is its problem.
    if let Some(other) = record.fields.iter().find(|other| !other.is(solution) && other.is_sudoku()) {
        return Some(Parts::sudoku(other, Some(solution)));
    }
    let error = fault(record).unwrap_or_else(|| {
        Diagnostic::error("the sudoku has a solution, but no `problem`")
            .with_hint("if a field says which cells are given, declare it as `givens` in a [[read]] table")
    });
    Some(Parts::Fault(Role::Solution, solution.clone(), error))
}

/// Whether the sudoku of a record has another side than 9 and nothing that only a sudoku has, so that it gives way to a
/// colour nonogram.
pub fn may_be_picture(record: &Record, parts: &Parts) -> bool {
    let (Parts::Sudoku { problem: grid, .. } | Parts::Fault(_, grid, _)) = parts else { return false };
    !grid.is_named(OWN_KEYS)
        && sudoku::grid(record.source, grid.node).is_ok_and(|grid| grid.side() != digits::SIDE)
        && !houses::are_stated(record)
}

/// What is wrong with the problem of a record that was not recognised.
pub fn fault(record: &Record) -> Option<Diagnostic> {
    let problem = record.all(PROBLEM_KEYS).find(|field| field.node.place.len() > 2).or(record.get(PROBLEM_KEYS))?;
    sudoku::grid(record.source, problem.node).err()
}

fn problem_by_key<'r, 't>(record: &'r Record<'t>, is_solved: bool) -> Option<&'r Field<'t>> {
    const LONGEST_COUNT: usize = 8;
    let mut candidates = record.all(PROBLEM_KEYS).chain(record.all(VAGUE_KEYS));
    let grid = candidates.clone().find(|field| field.is_sudoku());
    // `givens` may count the givens, and `problem` may number the puzzle.
    let is_count = |node: Node| {
        node.place.len() <= LONGEST_COUNT && node.integer().is_some_and(|count| count <= CELLS as i64 || grid.is_some())
    };
    let own = record.all(OWN_KEYS).find(|field| is_digits(field.node) && !is_count(field.node));
    let is_damaged_grid = |field: &&Field| is_digits(field.node) && field.node.place.len() > LONGEST_COUNT + 1;
    // The houses may be those of a whole list of puzzles.
    let is_list = |field: &Field| field.node.items().any(|item| sudoku::has_usual_shape(record.source, item));
    let is_meant = |field: &&Field| is_solved || houses::are_stated(record) && !is_list(field);
    own.or(grid).or_else(|| candidates.find(is_damaged_grid).filter(is_meant))
}

/// Whether a value is meant as digits, however many.
fn is_digits(node: Node) -> bool {
    fn has_map(node: Node) -> bool {
        node.is_map() || node.items().any(has_map)
    }
    let is_large =
        |text: &str| digits::is_rare_grid(text) || text.len() > CELLS && numerals::of_other_size(text).is_some();
    match node.kind() {
        NodeKind::List => !has_map(node),
        _ => node.text().is_some_and(|text| digits::resembles(&text, 1) || is_large(&text)),
    }
}

/// The problem and the solution of a record with several grids, where the keys alone leave a doubt.
fn tell_grids_apart<'t>(
    record: &Record<'t>,
    problem: Option<&Field<'t>>,
    solution: Option<&Field<'t>>,
) -> Option<Parts<'t>> {
    /// The problem, the player's state, the solution and one to spare. More grids are a list.
    const MOST_GRIDS: usize = 4;
    let is_named = problem.is_some_and(|problem| problem.is_named(PROBLEM_KEYS));
    if is_named && solution.is_some() {
        return None;
    }
    let fields = record.fields.iter().filter(|field| field.is_sudoku());
    let grids = fields.filter_map(|field| Some((field, sudoku::grid(record.source, field.node).ok()?)));
    let grids: Vec<(&Field, SudokuGrid)> = grids.take(MOST_GRIDS + 1).collect();
    let own = grids.iter().find(|(field, _)| problem.is_some_and(|problem| problem.is(field)));
    if !(2..=MOST_GRIDS).contains(&grids.len()) || problem.is_some() && own.is_none() {
        return None;
    }
    let (sparsest, givens) = grids.iter().max_by_key(|(_, grid)| grid.blanks())?;
    if givens.blanks() == 0 {
        return None;
    }
    let mut complete_grids = grids.iter().filter(|(_, grid)| grid.blanks() == 0).map(|&(field, _)| field);
    let labelled = complete_grids.clone().find(|field| field.names_solution());
    let complete = labelled.or(complete_grids.next());
    let is_one_game = grids.iter().all(|(_, grid)| grid.first_changed(givens).is_none());
    let (problem, other) = match own {
        Some((_, grid)) if grid.blanks() == 0 => (sparsest, complete),
        Some(_) if is_one_game && !is_named => (sparsest, labelled),
        Some((own, _)) => (own, labelled),
        None if complete.is_some() && is_one_game || labelled.is_some() && grids.len() == 2 => (sparsest, complete),
        None => return None,
    };
    Some(Parts::sudoku(problem, solution.or(other)))
}
