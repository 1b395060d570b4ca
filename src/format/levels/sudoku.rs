//! A sudoku in a tree: a text, a list of numbers, a list of rows or a list of cells, and perhaps its solution.

use super::cell_records::{self, CellRecord};
use super::marks::{self, CellNotes};
use super::matrix::{self, Matrix};
use super::selection;
use crate::base::{Result, plural};
use crate::format::nonogram::cells::CellToken;
use crate::format::sudoku::digits;
use crate::format::sudoku::numerals::{self, CELLS, Numeral, SIDE};
use crate::format::sudoku::rules::SudokuRules;
use crate::format::{DeclaredKind, Node, Source};
use crate::puzzle::{Body, MAX_SIDE, SudokuGrid, SudokuSave, side_of};

/// The digits of a value or their fault, if it is meant as a sudoku: it has about 81 cells and digits that a nonogram
/// would not, or it has another side and obeys the rules.
pub fn recognise(source: &Source, node: Node) -> Option<Result<SudokuGrid>> {
    const SHORTEST_DAMAGED: usize = 33;
    const MOST_BYTES: usize = 1 << 16;
    let declared = source.file.declared;
    if !declared.allows(DeclaredKind::Sudoku) || node.place.len() > MOST_BYTES || node.place.len() < "3E+80".len() {
        return None;
    }
    let has_digits = |digits: &[u8]| declared.kind.is_some() || digits.iter().filter(|&&digit| digit > 1).count() > 1;
    let is_meant = if let Some(text) = text_of(source, node) {
        let is_near = text.len() <= CELLS + SIDE && digits::resembles(&text, SHORTEST_DAMAGED);
        let is_spaced = || text.len() > CELLS && digits::parse_classic(&text).is_ok();
        let digits = || text.chars().filter_map(numerals::digit).collect::<Vec<_>>();
        (is_near || is_spaced()) && has_digits(&digits()) || digits::is_rare_grid(&text)
    } else if let Some(cells) = from_cell_records(source, node) {
        has_digits(cells.state.digits().digits())
    } else {
        let rows = rows(source, node)?;
        let cells: Vec<_> = rows.iter().flat_map(|(_, row)| row).flatten().copied().collect();
        let digits: Vec<_> =
            cells.iter().filter_map(|it| if let Numeral::Number(digit) = *it { Some(digit) } else { None }).collect();
        let is_near = cells.len().abs_diff(CELLS) <= SIDE && (rows.len() == 1 || rows.len().abs_diff(SIDE) <= 1);
        match side_of(cells.len()).filter(|&side| side != SIDE && (rows.len() == 1 || rows.len() == side)) {
            Some(side) => declared.kind.is_some() || numerals::obeys_rules(&cells, side),
            None => is_near && has_digits(&digits) && digits.iter().filter(|&&digit| digit > 9).count() <= 1,
        }
    };
    is_meant.then(|| grid(source, node))
}

/// The digits of a value in any spelling.
pub fn grid(source: &Source, node: Node) -> Result<SudokuGrid> {
    let blame = |error| source.blame(node.place, error);
    if let Some(text) = text_of(source, node) {
        return digits::parse(&text).map_err(blame);
    } else if let Some(cells) = from_cell_records(source, node) {
        return Ok(cells.givens);
    }
    let rows = rows(source, node).ok_or_else(|| source.error(node.place, "expected a sudoku of 81 cells"))?;
    let count = rows.iter().map(|(_, row)| row.len()).sum();
    let side = if rows.len() > 1 { side_of(rows.len().pow(2)) } else { side_of(count) }.unwrap_or(SIDE);
    let mut cells = Vec::new();
    for (y, (place, row)) in rows.iter().enumerate() {
        if row.contains(&None) {
            return Err(source.error(place, "a cell of the sudoku is neither a digit nor a blank"));
        } else if rows.len() > 1 && row.len() != side {
            return Err(source.error(place, format!("row {} has {}, not {side}", y + 1, plural(row.len(), "cell"))));
        }
        cells.extend(row.iter().flatten());
    }
    if count != side * side {
        return Err(blame(digits::wrong_length("the sudoku", node.place, count, side * side)));
    }
    numerals::grid(&cells).map_err(blame)
}

/// A text without the edges of any boxes, and with the usual blanks.
fn text_of(source: &Source, node: Node) -> Option<String> {
    let is_edge = |line: &&str| line.contains('+') || line.len() > SIDE && line.chars().all(|c| " -=|*".contains(c));
    let text = node.text().filter(|_| matrix::unpack(source, node, CELLS).is_none())?;
    let lines: Vec<_> = text.trim().lines().filter(|line| line.len() == text.len() || !is_edge(line)).collect();
    Some(digits::with_declared_blanks(source, &lines.join("\n")).into_owned())
}

/// The place and the cells of a row, with `None` for an item that is no cell.
type NumeralRow<'t> = (&'t str, Vec<Option<Numeral>>);

/// A flat list is one row.
pub fn rows<'t>(source: &Source, node: Node<'t>) -> Option<Vec<NumeralRow<'t>>> {
    if let Some(tokens) = matrix::unpack(source, node, CELLS) {
        return Some(vec![(node.place, tokens.into_iter().map(numeral).collect())]);
    }
    let height = node.items().take(MAX_SIDE * MAX_SIDE + 1).count();
    let matrix =
        Matrix::of(node, &source.file.declared.symbols).filter(|_| (2..=MAX_SIDE * MAX_SIDE).contains(&height))?;
    // Sixteen texts of two digits are the cells of a grid, and no rows.
    if matrix.is_flat || height > MAX_SIDE {
        let token = |item| matrix::token(item, &source.file.declared.symbols).and_then(numeral);
        return Some(vec![(node.place, node.items().map(token).collect())]);
    }
    let mut rows = Vec::new();
    for (row, item) in matrix.rows.iter().zip(node.items()) {
        let spaced = item.string().and_then(|text| numerals::split(&text, |length| length == height));
        let tokens = || row.tokens.iter().copied().map(numeral).collect();
        rows.push((row.place, spaced.map_or_else(tokens, |cells| cells.into_iter().map(Some).collect())));
    }
    Some(rows)
}

fn numeral(token: CellToken) -> Option<Numeral> {
    match token {
        CellToken::Nothing | CellToken::Number(-1) | CellToken::Symbol(' ') => Some(Numeral::Blank('.')),
        CellToken::Number(number) => number.try_into().ok().map(Numeral::Number),
        CellToken::Symbol(symbol) => Numeral::of_character(symbol),
        CellToken::True | CellToken::Cross | CellToken::Color(_) => None,
    }
}

pub fn body(
    source: &Source,
    problem: Node,
    givens: Result<SudokuGrid>,
    solution: Option<Node>,
    rules: &SudokuRules,
) -> Result<Body> {
    rules.check(source)?;
    let givens = givens?;
    let Some(node) = solution else {
        return rules.body(source, givens, from_cell_records(source, problem).and_then(|cells| cells.solution));
    };
    let solution = grid(source, node).map_err(|error| error.about("the solution"))?;
    rules.body(source, givens, Some(solution)).map_err(|error| source.blame(node.place, error))
}

pub fn obeys_rules(grid: &SudokuGrid) -> bool {
    numerals::obeys_rules(&grid.digits().iter().map(|&digit| Numeral::Number(digit)).collect::<Vec<_>>(), grid.side())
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
    let has_rows = node.items().next()?.is_list();
    if let Some(side) = side_of(if has_rows { count * count } else { count }).filter(|&side| side != SIDE)
        && let Some(cells) = cell_records::read(source, node, Some(side)).and_then(|cells| from_cells(&cells, side))
    {
        return obeys_rules(&cells.givens).then_some(cells);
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
    let digit = |token| match numeral(token)? {
        Numeral::Blank(_) => Some(0),
        Numeral::Number(digit) => Some(digit).filter(|&digit| usize::from(digit) <= side),
        Numeral::Letter(_) => None,
    };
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
        let mut layer_notes = vec![CellNotes::Digits(0); side * side];
        for cell in cells {
            layer_notes[cell.y * side + cell.x] = cell.notes.get(layer).copied().unwrap_or(CellNotes::Digits(0));
        }
        has_unread_notes |= marks::add(&mut marks, &layer_notes).is_none();
    }
    let [givens, state, solution] = [givens, state, solution].map(SudokuGrid::new);
    let solution = Some(solution).filter(|solution| solution.blanks() == 0 && givens.blanks() > 0);
    Some(SudokuCells { givens, state: SudokuSave::new(state, marks), solution, has_unread_notes })
}

/// The givens of a sudoku that is stored as its solution and some cells: those that are given, or those that are blank.
pub fn select(source: &Source, solution: Node, selection: Node, are_givens: bool) -> Result<SudokuGrid> {
    let solution = grid(source, solution).map_err(|error| error.about("the solution"))?;
    let (count, side) = (solution.digits().len(), solution.side());
    let message = format!("expected cell numbers from 0 to {}, or a flag for each of the {count} cells", count - 1);
    let is_selected =
        selection::cells(source, selection, (side, side)).ok_or_else(|| source.error(selection.place, message))?;
    let cells = solution.digits().iter().zip(is_selected);
    let givens: Vec<_> = cells.map(|(&digit, is_selected)| if is_selected == are_givens { digit } else { 0 }).collect();
    Ok(SudokuGrid::new(givens))
}
