//! A sudoku in a tree: a text, a list of numbers, a list of rows or a list of cells, and perhaps its solution.

use super::cell_records::{self, CellRecord};
use super::matrix;
use super::notes::{self, CellNotes};
use crate::base::{Diagnostic, Result, plural};
use crate::format::cells::CellToken;
use crate::format::digits::{self, CELLS, SIDE};
use crate::format::numerals::{self, Numeral};
use crate::format::sudoku_rules::SudokuRules;
use crate::format::tree::Node;
use crate::format::{DeclaredKind, Source};
use crate::puzzle::{Body, MAX_SIDE, SudokuGrid, SudokuSave};

/// Whether a value is a text or a list of digits with the size of a sudoku. A text may be damaged.
pub fn has_usual_shape(source: &Source, node: Node) -> bool {
    const SHORTEST_DAMAGED: usize = 33;
    const LONGEST_DAMAGED: usize = 90;
    const MOST_BYTES: usize = 8192;
    if !source.file.declared.allows(DeclaredKind::Sudoku) {
        return false;
    }
    // Only 0 and 1 make a nonogram.
    let has_digits = |text: &str| digits::has_high_digit(text) || source.file.declared.kind.is_some();
    if let Some(text) = node.text() {
        let text = digits::with_declared_blanks(source, &text);
        let is_near = text.len() <= LONGEST_DAMAGED && digits::resembles(&text, SHORTEST_DAMAGED);
        let is_spaced = || (CELLS + 1..MOST_BYTES).contains(&text.len()) && digits::parse_classic(&text).is_ok();
        return (is_near || is_spaced()) && has_digits(&text) || digits::is_rare_grid(&text);
    } else if let Some(cells) = cells_of_other_size(source, node) {
        return source.file.declared.kind.is_some() || numerals::obeys_rules(&cells, cells.len().isqrt());
    }
    let is_sized = matches!(node.items().take(CELLS + 1).count(), SIDE | CELLS) || node.place.len() < MOST_BYTES;
    node.is_list()
        && is_sized
        && usual_grid(source, node).is_ok_and(|grid| has_digits("") || grid.digits().iter().any(|&digit| digit > 1))
}

pub fn body(source: &Source, problem: Node, solution: Option<Node>, rules: &SudokuRules) -> Result<Body> {
    rules.check(source)?;
    let (givens, own_solution) = match from_cell_records(source, problem) {
        Some(cells) => (cells.givens, cells.solution),
        None => (grid(source, problem)?, None),
    };
    let Some(node) = solution else { return rules.body(source, givens, own_solution) };
    let solution = grid(source, node).map_err(|error| error.about("the solution"))?;
    rules.body(source, givens, Some(solution)).map_err(|error| source.blame(node.place, error))
}

/// The digits of a value in any spelling.
pub fn grid(source: &Source, node: Node) -> Result<SudokuGrid> {
    usual_grid(source, node).or_else(|error| rare_grid(source, node).ok_or(error))
}

/// A grid with its boxes drawn, one that Unity has packed, or the givens among a list of cells.
pub fn rare_grid(source: &Source, node: Node) -> Option<SudokuGrid> {
    if !source.file.declared.allows(DeclaredKind::Sudoku) {
        return None;
    }
    let grid = match node.string() {
        Some(text) if text.contains('\n') => boxed(&text)?,
        Some(_) => SudokuGrid::new(matrix::unpack(node, CELLS)?.into_iter().map(digit).collect::<Option<Vec<_>>>()?),
        None => from_cell_records(source, node)?.givens,
    };
    grid.digits().iter().any(|&digit| digit > 1).then_some(grid)
}

fn boxed(text: &str) -> Option<SudokuGrid> {
    let is_edge = |line: &&str| line.chars().all(|c| c.is_whitespace() || "-+=|*".contains(c));
    let text = text.lines().filter(|line| !is_edge(line)).collect::<Vec<_>>().join("\n");
    digits::parse(&text).ok().filter(|grid| grid.side() == SIDE || numerals::is_other_grid(&text))
}

/// The cells of a list or of a list of rows, if they are as many as a sudoku of another side than 9 has.
pub fn cells_of_other_size(source: &Source, node: Node) -> Option<Vec<Numeral>> {
    let count = node.items().take(MAX_SIDE * MAX_SIDE + 1).count();
    let is_flat = numerals::is_other_size(count);
    if !is_flat && !numerals::is_other_size(count * count) {
        return None;
    }
    let numeral = |cell: Node| match matrix::token(source, cell)? {
        CellToken::Nothing | CellToken::Number(-1) | CellToken::Symbol(' ') => Some(Numeral::Blank),
        CellToken::Number(number) => number.try_into().ok().map(Numeral::Number),
        CellToken::Symbol(symbol) => Numeral::of_character(symbol),
        CellToken::True | CellToken::Color(_) => None,
    };
    // Sixteen items are the cells of a 4x4, or the rows of a 16x16.
    if is_flat && let Some(cells) = node.items().map(numeral).collect() {
        return Some(cells);
    }
    let mut cells = Vec::new();
    for row in node.items().map(matrix::unwrap_row) {
        let row: Vec<_> = match row.string() {
            Some(text) => numerals::split(&text, |length| length == count)?,
            None => row.items().take(count + 1).map(numeral).collect::<Option<_>>()?,
        };
        cells.extend(Some(row).filter(|row| row.len() == count)?);
    }
    numerals::is_other_size(cells.len()).then_some(cells)
}

fn usual_grid(source: &Source, node: Node) -> Result<SudokuGrid> {
    if let Some(text) = node.text() {
        let text = digits::with_declared_blanks(source, &text);
        return digits::parse(&text).map_err(|error| source.blame(node.place, error));
    } else if let Some(cells) = cells_of_other_size(source, node) {
        return numerals::grid(&cells).map_err(|error| source.blame(node.place, error));
    }
    let form = matrix::form(source, node).ok_or_else(|| source.error(node.place, "expected a sudoku of 81 cells"))?;
    let rows = matrix::rows(source, node, form)?;
    if rows.len() == 1 && form != matrix::Form::Flat {
        return Err(source.error(node.place, "the sudoku has 1 row, not 9"));
    }
    if numerals::is_other_size(rows.len() * rows.len())
        && let Some(y) = rows.iter().position(|row| row.tokens.len() != rows.len())
        && rows.iter().filter(|row| row.tokens.len() == rows.len()).count() > rows.len() / 2
    {
        let message = format!("row {} has {}, not {}", y + 1, plural(rows[y].tokens.len(), "cell"), rows.len());
        return Err(source.error(rows[y].place, message));
    }
    let mut cells = Vec::with_capacity(CELLS);
    for (y, row) in rows.iter().enumerate() {
        let is_spaced = row.tokens.len() > SIDE && rows.len() > 1;
        let tokens = row.tokens.iter().filter(|token| !(is_spaced && matches!(token, CellToken::Symbol(' ' | ','))));
        let digits = tokens.copied().map(digit).collect::<Option<Vec<_>>>();
        let digits = digits.ok_or_else(|| source.error(row.place, "a sudoku's cells are the digits 0 to 9"))?;
        if rows.len() > 1 && digits.len() != SIDE {
            return Err(source.error(row.place, format!("row {} has {}, not 9", y + 1, plural(digits.len(), "cell"))));
        }
        cells.extend(digits);
    }
    if cells.len() != CELLS {
        return Err(source.blame(node.place, digits::wrong_length("the sudoku", node.place, cells.len(), CELLS)));
    }
    Ok(SudokuGrid::new(cells))
}

fn digit(token: CellToken) -> Option<u8> {
    match token {
        CellToken::Nothing | CellToken::Number(-1) | CellToken::Symbol('-' | ' ') => Some(0),
        CellToken::Number(digit @ 0..=9) => Some(digit as u8),
        CellToken::Symbol(symbol) => digits::cell(symbol),
        _ => None,
    }
}

/// What a list of cells holds.
pub struct SudokuCells {
    pub givens: SudokuGrid,
    /// The givens together with a player's digits, and any pencil marks that were understood.
    pub state: SudokuSave,
    pub solution: Option<SudokuGrid>,
    pub has_unread_notes: bool,
}

pub fn from_cell_records(source: &Source, node: Node) -> Option<SudokuCells> {
    /// Fewer in a 9x9 are rather a list of moves or hints.
    const LEAST_CELLS: usize = 17;
    let count = node.items().take(MAX_SIDE * MAX_SIDE + 1).count();
    let has_rows = node.items().all(Node::is_list);
    let whole_count = if has_rows { count * count } else { count };
    if numerals::is_other_size(whole_count)
        && let Some(cells) = cell_records::read(source, node, Some(whole_count.isqrt()))
        && let Some(cells) = from_cells(&cells, whole_count.isqrt())
    {
        let givens: Vec<_> = cells.givens.digits().iter().map(|&digit| Numeral::Number(digit)).collect();
        return numerals::obeys_rules(&givens, cells.givens.side()).then_some(cells);
    } else if count > CELLS {
        return None;
    }
    // A list of a 9x9 may leave out its blanks, if its cells say where they are.
    let is_placed = || count == CELLS || has_rows || cell_records::read(source, node, None).is_some();
    let cells =
        cell_records::read(source, node, Some(SIDE)).filter(|cells| cells.len() >= LEAST_CELLS && is_placed())?;
    from_cells(&cells, SIDE)
}

fn from_cells(cells: &[CellRecord], side: usize) -> Option<SudokuCells> {
    let digit = |token| match token {
        CellToken::Number(number @ 10..) => u8::try_from(number).ok(),
        other => digit(other),
    };
    let digit = |token| digit(token).filter(|&digit| usize::from(digit) <= side);
    let [mut givens, mut state, mut solution] = [(); 3].map(|()| vec![0; side * side]);
    let (mut is_seen, mut marks) = (vec![false; side * side], vec![0; side * side]);
    for cell in cells {
        let index = cell.y * side + cell.x;
        if cell.x.max(cell.y) >= side || std::mem::replace(&mut is_seen[index], true) {
            return None;
        }
        state[index] = digit(cell.value?)?;
        givens[index] = if cell.is_fixed == Some(false) { 0 } else { state[index] };
        solution[index] = cell.solution.map_or(Some(state[index]), digit)?;
    }
    let mut has_unread_notes = false;
    for layer in 0..cells.iter().map(|cell| cell.notes.len()).max().unwrap_or(0) {
        let mut layer_notes = vec![CellNotes::None; side * side];
        for cell in cells {
            layer_notes[cell.y * side + cell.x] = cell.notes.get(layer).copied().unwrap_or_default();
        }
        has_unread_notes |= notes::add(&mut marks, &layer_notes).is_none();
    }
    let [givens, state, solution] = [givens, state, solution].map(SudokuGrid::new);
    let solution = Some(solution).filter(|solution| solution.blanks() == 0 && givens.blanks() > 0);
    Some(SudokuCells { givens, state: SudokuSave::new(state, marks), solution, has_unread_notes })
}

/// A sudoku that is stored as its solution and some of its cells: those that are given, or else those that are blank.
pub fn from_selection(
    source: &Source,
    solution: Node,
    selection: Node,
    are_givens: bool,
    rules: &SudokuRules,
) -> Result<Body> {
    let solution = grid(source, solution).map_err(|error| error.about("the solution"))?;
    let count = solution.digits().len();
    let is_selected = selected_cells(source, selection, count).ok_or_else(|| {
        let error = Diagnostic::error(format!(
            "expected cell numbers from 0 to {}, or a flag for each of the {count} cells",
            count - 1
        ));
        source.blame(selection.place, error)
    })?;
    let cells = solution.digits().iter().zip(is_selected);
    let givens: Vec<_> = cells.map(|(&digit, is_selected)| if is_selected == are_givens { digit } else { 0 }).collect();
    rules.body(source, SudokuGrid::new(givens), Some(solution))
}

fn selected_cells(source: &Source, node: Node, count: usize) -> Option<Vec<bool>> {
    let rows = matrix::rows(source, node, matrix::form(source, node)?).ok()?;
    let tokens: Vec<_> = rows.into_iter().flat_map(|row| row.tokens).collect();
    if tokens.len() == count && tokens.iter().all(|token| token.is_drawn()) {
        return Some(tokens.iter().map(|token| !token.is_empty()).collect());
    }
    let mut is_selected = vec![false; count];
    for item in node.items() {
        *is_selected.get_mut(item.count()?)? = true;
    }
    node.is_list().then_some(is_selected)
}
