//! A sudoku a line: bare lists such as `.sdm`, and tables with or without a header.

use super::candidates::{self, has_placed_digits, without_placed_digits};
use super::labels::{self, ID_KEYS, TITLE_KEYS};
use super::sudoku_rules::{SudokuRules, resembles_regions};
use super::{Account, Document, Entry, Share, Source, digits, numerals, table, words};
use crate::base::{Diagnostic, Result};
use crate::puzzle::{Body, BoxSize, Metadata, Puzzle, SudokuSave};

/// What a table's column or a record's field is called, in order of preference.
pub const PROBLEM_KEYS: &[&str] =
    &["problem", "givens", "quiz", "quizzes", "question", "mission", "initial", "puzzle", "puzzles", "sudoku"];
pub const SOLUTION_KEYS: &[&str] = &["solution", "solutions", "answer", "solved"];

/// How many lines at the top may be a title and a header.
const PREAMBLE_LINES: usize = 12;
/// The fewest characters that make a field a damaged grid, on a line with a good one and on a line without.
const LONG_FIELD: usize = 48;
const SHORT_FIELD: usize = 17;
/// The fewest that make a field a grid with no extension to say so.
const EVIDENT_FIELD: usize = 30;
const SMALLEST_GRID: usize = 16;
const LEAST_PICTURE_ROWS: usize = 5;

pub fn claims(source: &Source) -> bool {
    let lines = lines(source).take(4 * PREAMBLE_LINES);
    let Some(start) = lines.clone().take(PREAMBLE_LINES).position(|line| grid_fields(line).next().is_some()) else {
        return false;
    };
    let records = lines.skip(start);
    let grids: Vec<_> = records.clone().filter_map(|line| grid_fields(line).next()).collect();
    let is_whole = |grid: &&str| digits::parse_classic(grid).is_ok();
    // Rows of only 0 and 1 are a picture, unless they are too few for one.
    let is_evident = |grid: &&str| {
        let is_long = grid.len() >= EVIDENT_FIELD || grid.contains(['E', 'e']);
        digits::has_high_digit(grid) && is_long || digits::is_rare_grid(grid)
    };
    let is_sudoku = grids.iter().any(is_evident) || grids.len() < LEAST_PICTURE_ROWS && grids.iter().all(is_whole);
    let is_list = is_sudoku && Share::HALF.is_reached(grids.len(), records.clone().count());
    source.has_extension(&["sdm"]) || is_list && !is_labelled(records)
}

/// Whether lines are the fields of a record, as `Q: ...` and `A: ...` are, and so not each a sudoku with its name.
fn is_labelled<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has_key = |vocabulary| {
        let is_key = |key: &str| words::has(key, vocabulary) && !key.contains(|c: char| c.is_ascii_digit() || c == ',');
        lines.clone().filter_map(|line| line.split_once([':', '='])).any(|(key, _)| is_key(key))
    };
    has_key(words::PROBLEM) && has_key(words::SOLUTION)
}

pub fn read(source: &Source) -> Result<Document> {
    let preamble = lines(source).take(PREAMBLE_LINES).position(|line| is_record(source, line)).unwrap_or(1);
    let header = lines(source).take(preamble).enumerate().filter_map(Headings::parse).last();
    // Below a header every line is a record, even a first one that is too damaged to look like it.
    let start = match &header {
        Some(header) => header.index + 1,
        None if lines(source).nth(preamble).is_some_and(|line| is_record(source, line)) => preamble,
        None => 0,
    };
    let is_table = header.is_some() || lines(source).take(start).any(|line| table::separator(line).is_some());
    let mut document = Document::new(is_table || source.has_extension(&["sdm", "csv", "tsv"]));
    let mut rounding = None;
    for line in lines(source).skip(start).filter(|&line| header.as_ref().is_none_or(|header| header.line != line)) {
        let position = source.position(line);
        let record = match &header {
            Some(header) => header.record(line),
            None => SudokuLine::guess(line),
        };
        if rounding.is_none()
            && let Some(problem) = record.problem
            && let Some(error) = digits::rounding(problem)
        {
            rounding = Some(source.blame(problem, error.into_warning()));
        }
        let (rules, unread) = record.rules(header.as_ref(), line);
        let (body, state) = (record.body(source, line, &rules), record.state(source, line));
        document.is_list |= record.id.is_some();
        let entry = Entry::new(record.id, position, body.map(|body| Puzzle { metadata: record.metadata, body }));
        document.push_entry(Entry { state: state.map(Box::new), ..entry })?;
        if !unread.is_empty() {
            document.explain(Account::of_unread(unread));
        }
    }
    document.warnings.extend(rounding);
    Ok(document)
}

fn lines<'a>(source: &'a Source) -> impl Iterator<Item = &'a str> + Clone {
    // Below a header, `#1 Easy` is a name and starts no comment.
    let preamble = source.content_lines().take(PREAMBLE_LINES).take_while(|line| grid_fields(line).next().is_none());
    let header = preamble.enumerate().find_map(Headings::parse).map(|header| source.offset(header.line));
    let is_data = move |line: &str| {
        let is_grid = |field: &str| is_named_grid(field);
        let mut fields = table::fields(line, |c| matches!(c, ',' | ';' | '\t' | '|'));
        header.is_some_and(|header| source.offset(line) > header)
            && fields.next().is_some_and(|first| !is_grid(first.trim_start_matches(['#', ' '])))
            && fields.any(is_grid)
    };
    table::records(source, source.content_lines_and(is_data)).filter(|line| !table::is_filler(line))
}

/// Whether a line near the top is a sudoku, however damaged, as opposed to a title, a header or a count.
fn is_record(source: &Source, line: &str) -> bool {
    let is_count = || line.parse().is_ok_and(|count: usize| count == lines(source).count() - 1);
    grid_fields(line).next().is_some() || digits::resembles(line, 1) && !is_count()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | ':' | '|' | '=')
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    table::fields(line, is_separator).filter(|field| !field.is_empty())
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

/// Whether a field under the heading of a grid is meant as one.
fn is_named_grid(field: &str) -> bool {
    digits::resembles(field, SMALLEST_GRID) || is_rare(field)
}

/// Whether a field is a jigsaw's regions, which follow a grid of their length.
fn is_regions(line: &str, field: &str) -> bool {
    let is_grid_before = |other: &str| other.len().abs_diff(field.len()) <= field.len().isqrt();
    let mut before = words(line).take_while(|&other| other.as_ptr() < field.as_ptr());
    field.as_ptr() != line.as_ptr() && resembles_regions(field) && before.any(is_grid_before)
}

struct SudokuLine<'a> {
    id: Option<String>,
    metadata: Metadata,
    problem: Option<&'a str>,
    solution: Option<&'a str>,
    /// A player's digits.
    state: Option<&'a str>,
}

impl<'a> SudokuLine<'a> {
    /// Without a header: an id before the problem, and a difficulty wherever a word or a decimal looks like one.
    fn guess(line: &'a str) -> Self {
        let mut grids = grid_fields(line);
        // A 4x4 that breaks the rules is too short to be told by its looks.
        let smallest = || words(line).find(|word| word.len() == SMALLEST_GRID && digits::resembles(word, 1));
        let (mut problem, mut solution) = (grids.next().or_else(smallest), grids.next());
        let (before, after) = problem.and_then(|problem| line.split_once(problem)).unwrap_or_default();
        let is_complete = |grid: &str| digits::parse(grid).ok().map(|grid| grid.blanks() == 0);
        let mut state = None;
        if solution.is_some_and(|second| is_complete(second) == Some(false) && digits::rounding(second).is_none()) {
            if problem.and_then(is_complete) == Some(true) {
                (problem, solution) = (solution, problem);
            } else {
                state = solution.take();
            }
        }
        let (before, after) = (before.trim_end_matches(['"', '\'', '=']), after.trim_start_matches(['"', '\'']));
        let after = after.split('#').next().unwrap_or(after);
        let is_rating = |word: &&str| word.len() <= 5 && word.contains('.') && word.parse::<f32>().is_ok();
        let word = words(before).chain(words(after)).find(|word| labels::is_difficulty(word));
        let difficulty = word.or_else(|| words(after).last().filter(is_rating));
        let mut names = table::fields(before, |c| c != ' ' && is_separator(c));
        let id = names.find(|&name| !name.is_empty() && Some(name) != word).and_then(table::text_of);
        Self {
            id,
            metadata: Metadata { difficulty: difficulty.map(str::to_owned), ..Metadata::default() },
            problem,
            solution,
            state,
        }
    }

    fn body(&self, source: &Source, line: &str, rules: &SudokuRules) -> Result<Body> {
        let problem = self.problem.ok_or_else(|| source.error(line, "the line has no sudoku of 81 cells"))?;
        let parse = |field| digits::parse(field).map_err(|error| source.blame(field, error));
        let givens = match has_placed_digits(problem) {
            true => digits::parse(&without_placed_digits(problem))?,
            false => parse(problem)?,
        };
        let Some(field) = self.solution else { return rules.body(source, givens, None) };
        let blame = |error: Diagnostic| source.blame(field, error);
        let solution = digits::parse(field).map_err(|error| blame(error.about("the solution")))?;
        rules.body(source, givens, Some(solution)).map_err(|error| blame(digits::rounding(field).unwrap_or(error)))
    }

    fn state(&self, source: &Source, line: &str) -> Option<Result<SudokuSave>> {
        let removed = candidates::removed_field(line).filter(|removed| !removed.trim().is_empty());
        let is_in_play = |problem: &&str| removed.is_some() || has_placed_digits(problem) || digits::has_marks(problem);
        let field = self.state.or(self.problem.filter(is_in_play))?;
        let save = digits::parse_save(&field.replace('+', "")).map_err(|error| source.blame(field, error));
        Some(match (save, removed) {
            (Ok(save), Some(removed)) if save.digits().side() == digits::SIDE => {
                candidates::without_removed(save.into_digits(), removed).map_err(|error| source.blame(removed, error))
            }
            (save, _) => save,
        })
    }

    /// The fields after the problem that are no other part of the sudoku.
    fn further_fields(&self, line: &'a str) -> impl Iterator<Item = &'a str> {
        let after = self.problem.and_then(|problem| line.split_once(problem)).map_or("", |(_, after)| after);
        let after = after.trim_start_matches(['"', '\'']).split('#').next().unwrap_or_default();
        words(after)
            .filter(|&field| ![self.solution, self.state, self.metadata.difficulty.as_deref()].contains(&Some(field)))
    }

    /// What the line says of the rules, and the headings or else the positions of the fields that nothing is read from.
    fn rules(&self, header: Option<&Headings>, line: &'a str) -> (SudokuRules<'a>, Vec<String>) {
        const MOST_UNREAD: usize = 8;
        let (mut rules, mut unread) = (SudokuRules::default(), Vec::new());
        if let Some(header) = header {
            let is_grid = |field: &str| [self.problem, self.solution, self.state].contains(&Some(field));
            for (key, field) in header.fields(header.line).into_iter().zip(header.fields(line)) {
                let is_read = key.is_empty() || field.is_empty() || is_grid(field) || labels::is_label_key(key);
                if !is_read && !rules.take(key, field, field) {
                    unread.push(key.to_owned());
                }
            }
        } else if candidates::removed_field(line).is_none() {
            for field in self.further_fields(line) {
                if !take_bare_rule(&mut rules, line, field) && unread.len() < MOST_UNREAD {
                    let position = words(line).position(|other| std::ptr::eq(other, field)).unwrap_or(0) + 1;
                    unread.push(format!("field {position}"));
                }
            }
        }
        (rules, unread)
    }
}

/// Returns whether a field with no heading is about the rules.
fn take_bare_rule<'a>(rules: &mut SudokuRules<'a>, line: &str, field: &'a str) -> bool {
    /// The letters that Andoku has for extra regions, other than `X` for the diagonals.
    const EXTRA_REGIONS: [&str; 4] = ["H", "P", "C", "D"];
    let is_third_of_three = line.split('|').nth(2).is_some_and(|third| std::ptr::eq(third, field));
    if is_regions(line, field) {
        rules.take("regions", field, field)
    } else if is_third_of_three && super::is_one_of(field, &EXTRA_REGIONS) {
        rules.refuse(&format!("the extra regions `{field}`"), field);
        true
    } else {
        // `9x9` is the size of the grid, as `4x4` may be too.
        let is_box = field.parse().is_ok_and(|size: BoxSize| size.width() != size.height());
        is_box && rules.take_box(field, field) || rules.take_name(field, field)
    }
}

struct Headings<'a> {
    line: &'a str,
    /// Among the lines that count.
    index: usize,
    separator: Option<char>,
    /// The headings, spelled as keys are.
    keys: Vec<String>,
    /// The first column whose heading speaks of a player.
    player_column: Option<usize>,
}

impl<'a> Headings<'a> {
    fn parse((index, line): (usize, &'a str)) -> Option<Self> {
        const MAX_COLUMNS: usize = 256;
        let mut header = Self { line, index, separator: table::separator(line), keys: Vec::new(), player_column: None };
        header.player_column = header.fields(line).iter().position(|heading| words::has(heading, words::PLAYER));
        header.keys = header.fields(line).into_iter().take(MAX_COLUMNS).map(table::key).collect();
        let is_known =
            [PROBLEM_KEYS, SOLUTION_KEYS, ID_KEYS, TITLE_KEYS, &["difficulty"]].map(|keys| header.column(keys));
        // A title such as `Sudoku puzzles` is not a header of two columns.
        let is_title = header.separator.is_none() && header.keys.len() > 1 && is_known.iter().flatten().count() < 2;
        (is_known.iter().any(Option::is_some) && !is_title).then_some(header)
    }

    fn fields<'b>(&self, line: &'b str) -> Vec<&'b str> {
        const MAX_FIELDS: usize = 1024;
        match self.separator {
            Some(separator) => table::fields(line, move |c| c == separator).take(MAX_FIELDS).collect(),
            None => words(line).take(MAX_FIELDS).collect(),
        }
    }

    fn column(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|key| self.keys.iter().position(|known| known == key))
    }

    fn record<'b>(&self, line: &'b str) -> SudokuLine<'b> {
        let fields = self.fields(line);
        let field = |keys: &[&str]| fields.get(self.column(keys)?).copied().filter(|field| !field.is_empty());
        let state = field(super::progress::KEYS).or_else(|| fields.get(self.player_column?).copied());
        let solution = field(SOLUTION_KEYS).filter(|field| is_named_grid(field));
        // The column called `puzzle` may hold a number or a name, with the grid under another heading.
        let named = field(PROBLEM_KEYS);
        let is_other_grid = |field: &&str| {
            (digits::resembles(field, LONG_FIELD) || is_rare(field))
                && !resembles_regions(field)
                && solution.is_none_or(|solution| !std::ptr::eq(*field, solution))
        };
        let problem = named.filter(|field| is_named_grid(field));
        let problem = problem.or_else(|| fields.iter().copied().find(is_other_grid)).or(named);
        let mut record = SudokuLine { id: None, metadata: Metadata::default(), problem, solution, state: None };
        if self.column(SOLUTION_KEYS).is_none() {
            // Unknown headings leave the grids to be told apart as in a file without a header.
            let guess = SudokuLine::guess(line);
            if guess.solution.is_some() || problem.is_none() {
                (record.problem, record.solution) = (guess.problem, guess.solution);
            }
        }
        // A column such as `board` holds the problem itself where no other does.
        record.state =
            state.filter(|&state| is_named_grid(state) && record.problem.is_none_or(|it| !std::ptr::eq(it, state)));
        record.metadata = labels::metadata(|keys| table::text_of(field(keys)?));
        record.id = field(ID_KEYS).and_then(table::text_of).or_else(|| record.metadata.title.clone());
        record
    }
}
