//! A sudoku a line, as in `.sdm`, perhaps among other fields. A table with a header is [a syntax](crate::format::syntax).

use super::candidates::{self, has_placed_digits, without_placed_digits};
use super::rules::{SudokuRules, resembles_regions};
use super::{digits, numerals};
use crate::base::Result;
use crate::format::{Document, Entry, Role, Source, fields, keys};
use crate::puzzle::{Body, BoxSize, Metadata, SudokuGrid, SudokuSave};

/// How many lines at the top may be a title and a header.
const PREAMBLE_LINES: usize = 12;
/// The fewest characters that make a field a damaged grid, on a line with a good one and on a line without.
const LONG_FIELD: usize = 48;
const SHORT_FIELD: usize = 17;
/// How many of a line's unread fields are named.
const MOST_UNREAD: usize = 8;

/// Whether at least half of the first lines have a grid.
pub fn claims(source: &Source) -> bool {
    const EVIDENT_FIELD: usize = 30;
    const LEAST_PICTURE_ROWS: usize = 5;
    let lines = lines(source).take(4 * PREAMBLE_LINES);
    let Some(start) = lines.clone().take(PREAMBLE_LINES).position(|line| grid_fields(line).next().is_some()) else {
        return source.has_extension(&["sdm"]);
    };
    let records = lines.skip(start);
    let grids: Vec<_> = records.clone().filter_map(|line| grid_fields(line).next()).collect();
    // Rows of only 0 and 1 are a picture, even with a bad cell, unless they are too few for one.
    let is_evident = |grid: &&str| {
        let has_digits = grid.chars().filter(|&c| numerals::digit(c) > Some(1)).nth(1).is_some();
        has_digits && (grid.len() >= EVIDENT_FIELD || grid.contains(['E', 'e'])) || digits::is_rare_grid(grid)
    };
    let is_sudoku = grids.iter().any(is_evident)
        || grids.len() < LEAST_PICTURE_ROWS && grids.iter().all(|grid| digits::parse_classic(grid).is_ok());
    // Lines such as `Q: ...` and `A: ...` are the fields of one record.
    let has_key = |role: Role, initial| {
        let is_key = |key: &str| {
            (role.is_in(key) || key.trim() == initial) && !key.contains(|c: char| c.is_ascii_digit() || c == ',')
        };
        records.clone().filter_map(|line| line.split_once([':', '='])).any(|(key, _)| is_key(key))
    };
    let is_record = has_key(Role::Solution, "A") && (has_key(Role::Problem, "Q") || has_key(Role::Picture, "P"));
    source.has_extension(&["sdm"]) || is_sudoku && 2 * grids.len() >= records.clone().count() && !is_record
}

pub fn read(source: &Source) -> Result<Document> {
    // A line near the top is a sudoku, however damaged, unless it is a title, a header or a count.
    let is_count = |line: &str| line.parse().is_ok_and(|count: usize| count == lines(source).count() - 1);
    let is_record = |line| grid_fields(line).next().is_some() || digits::resembles(line, 1) && !is_count(line);
    let start = lines(source).take(PREAMBLE_LINES).position(is_record).unwrap_or(0);
    let is_table =
        lines(source).take(start).any(|line| fields::separator(line).is_some() || Role::of_grid(line).is_some());
    let mut document = Document::new(is_table || source.has_extension(&["sdm", "csv", "tsv"]));
    for line in lines(source).skip(start) {
        let record = SudokuLine::new(line);
        let (rules, unread) = record.rules(line);
        let (body, state) = (record.body(source, line, &rules), record.state(source, line));
        document.is_list |= record.id.is_some();
        let metadata = Metadata { difficulty: record.difficulty.map(str::to_owned), ..Metadata::default() };
        let entry = Entry::new(record.id, source.position(line), metadata, body);
        document.push(Entry { state: state.map(Box::new), ..entry })?;
        if !unread.is_empty() {
            document.explain_unread(unread);
        }
    }
    Ok(document)
}

/// A grid whose first cell has become `#` is damaged, and no comment.
fn lines<'a>(source: &'a Source) -> impl Iterator<Item = &'a str> + Clone {
    let is_damaged =
        |line: &str| words(line).next().is_some_and(|word| word.len() == numerals::CELLS && digits::resembles(word, 1));
    fields::records(source, is_damaged).filter(|line| !fields::is_filler(line))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | ':' | '|' | '=')
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    fields::split(line, is_separator).filter(|field| !field.is_empty())
}

/// The fields that are meant as grids, damaged or not: a damaged problem must not let its solution pass for it.
fn grid_fields(line: &str) -> impl Iterator<Item = &str> {
    let has_long = words(line).any(|field| digits::resembles(field, LONG_FIELD) || is_rare(field));
    // Cells may be spaced out, or grouped in rows, over the whole line.
    let whole = (!has_long && (digits::parse_classic(line).is_ok() || numerals::is_other_grid(line))).then_some(line);
    let length = if has_long { LONG_FIELD } else { SHORT_FIELD };
    let is_grid = move |field: &&str| (digits::resembles(field, length) || is_rare(field)) && !is_regions(line, field);
    whole.into_iter().chain(words(line).filter(move |field| whole.is_none() && is_grid(field)))
}

fn is_rare(field: &str) -> bool {
    digits::is_rare_grid(field) || has_placed_digits(field)
}

/// Whether a field is a jigsaw's regions, which follow a grid of their length.
fn is_regions(line: &str, field: &str) -> bool {
    let is_grid_before = |other: &str| other.len().abs_diff(field.len()) <= field.len().isqrt();
    let mut before = words(line).take_while(|&other| other.as_ptr() < field.as_ptr());
    field.as_ptr() != line.as_ptr() && resembles_regions(field) && before.any(is_grid_before)
}

struct SudokuLine<'a> {
    id: Option<String>,
    difficulty: Option<&'a str>,
    problem: Option<&'a str>,
    solution: Option<&'a str>,
    /// A player's digits.
    state: Option<&'a str>,
    /// The fields before the problem that are neither its id nor its difficulty.
    unread: Vec<&'a str>,
    /// The text between the problem and any comment.
    after: &'a str,
}

impl<'a> SudokuLine<'a> {
    /// An id stands before the problem, and a difficulty wherever a word or a decimal looks like one.
    fn new(line: &'a str) -> Self {
        const SMALLEST_GRID: usize = 16;
        let mut grids = grid_fields(line);
        // A 4x4 that breaks the rules is too short to be told by its looks.
        let smallest = || words(line).find(|word| word.len() == SMALLEST_GRID && digits::resembles(word, 1));
        let (mut problem, mut solution) = (grids.next().or_else(smallest), grids.next());
        let (before, after) = problem.and_then(|problem| line.split_once(problem)).unwrap_or_default();
        let is_complete = |grid: &str| digits::parse(grid).ok().map(|grid| grid.blanks() == 0);
        let mut state = None;
        if solution.is_some_and(|second| is_complete(second) == Some(false)) {
            if problem.and_then(is_complete) == Some(true) {
                (problem, solution) = (solution, problem);
            } else {
                state = solution.take();
            }
        }
        let (before, after) = (before.trim_end_matches(['"', '\'', '=']), after.trim_start_matches(['"', '\'']));
        let after = after.split('#').next().unwrap_or(after);
        let is_rating = |word: &&str| word.len() <= 5 && word.contains('.') && word.parse::<f32>().is_ok();
        let word = words(before).chain(words(after)).find(|word| keys::is_difficulty(word));
        let difficulty = word.or_else(|| words(after).last().filter(is_rating));
        let names = fields::split(before, |c| c != ' ' && is_separator(c));
        let mut names = names.filter(|&name| !name.is_empty() && Some(name) != word);
        let id = names.next().and_then(fields::text_of);
        let unread = names.filter(|&name| Some(name) != solution).take(MOST_UNREAD).collect();
        Self { id, difficulty, problem, solution, state, unread, after }
    }

    fn body(&self, source: &Source, line: &'a str, rules: &SudokuRules) -> Result<Body> {
        let problem = self.problem.ok_or_else(|| source.error(line, "the line has no sudoku of 81 cells"))?;
        let parse = |field| digits::parse(field).map_err(|error| source.blame(field, error));
        let has_placed = has_placed_digits(problem);
        let givens = if has_placed { digits::parse(&without_placed_digits(problem)) } else { parse(problem) }?;
        if let Some(other) = self.other_puzzle(line, &givens) {
            let error = source.error(other, "this grid does not have the givens of the line's puzzle");
            return Err(error.with_hint("put each puzzle on a line of its own"));
        }
        let Some(field) = self.solution else { return rules.body(source, givens, None) };
        let solution = parse(field).map_err(|error| error.about("the solution"))?;
        rules.body(source, givens, Some(solution)).map_err(|error| source.blame(field, error))
    }

    /// A later grid with another digit in the place of a given, which neither a player's grid nor a mask has.
    fn other_puzzle(&self, line: &'a str, givens: &SudokuGrid) -> Option<&'a str> {
        if self.after.is_empty() {
            return None;
        }
        let after = self.after.as_bytes().as_ptr_range();
        let clashes = |(&digit, &given): (&u8, &u8)| digit > 1 && given > 0 && digit != given;
        let mut others = grid_fields(line).filter(|&it| after.contains(&it.as_ptr()) && Some(it) != self.solution);
        others.find(|it| digits::parse(it).is_ok_and(|grid| grid.digits().iter().zip(givens.digits()).any(clashes)))
    }

    fn state(&self, source: &Source, line: &str) -> Option<Result<SudokuSave>> {
        let removed = candidates::removed_field(line).filter(|removed| !removed.trim().is_empty());
        let is_in_play = |problem: &&str| removed.is_some() || has_placed_digits(problem) || digits::has_marks(problem);
        let field = self.state.or(self.problem.filter(is_in_play))?;
        let save = digits::parse_save(&field.replace('+', "")).map_err(|error| source.blame(field, error));
        Some(match (save, removed) {
            (Ok(save), Some(removed)) if save.digits().side() == numerals::SIDE => {
                candidates::without_removed(save.into_digits(), removed).map_err(|error| source.blame(removed, error))
            }
            (save, _) => save,
        })
    }

    /// What the fields after the problem say of the rules, and the positions of those that nothing is read from.
    fn rules(&self, line: &'a str) -> (SudokuRules<'a>, Vec<String>) {
        let mut rules = SudokuRules::default();
        if candidates::removed_field(line).is_some() {
            return (rules, Vec::new());
        }
        let mut unread = self.unread.clone();
        for field in words(self.after) {
            let is_read = [self.solution, self.state, self.difficulty].contains(&Some(field));
            if !is_read && !take_bare_rule(&mut rules, line, field) && unread.len() < MOST_UNREAD {
                unread.push(field);
            }
        }
        let position = |field: &str| words(line).take_while(|other| other.as_ptr() < field.as_ptr()).count() + 1;
        (rules, unread.into_iter().map(|field| format!("field {}", position(field))).collect())
    }
}

/// Returns whether a field with no heading is about the rules.
fn take_bare_rule<'a>(rules: &mut SudokuRules<'a>, line: &str, field: &'a str) -> bool {
    /// The letters that Andoku has for extra regions, other than `X` for the diagonals.
    const EXTRA_REGIONS: [&str; 4] = ["H", "P", "C", "D"];
    let is_third_of_three = line.split('|').nth(2).is_some_and(|third| std::ptr::eq(third, field));
    if is_regions(line, field) {
        rules.take("regions", field, field)
    } else if is_third_of_three && keys::is_one_of(field, &EXTRA_REGIONS) {
        rules.refuse(&format!("the extra regions `{field}`"), field);
        true
    } else {
        // `9x9` is the size of the grid, as `4x4` may be too.
        let is_box = field.parse().is_ok_and(|size: BoxSize| size.width() != size.height());
        is_box && rules.take_box(field, field) || rules.take_name(field, field)
    }
}
