//! Values that single out some cells of a puzzle: a sudoku's givens, or a nonogram's start.

use super::cell_records;
use super::matrix::{self, Matrix};
use crate::format::nonogram::cells::CellToken;
use crate::format::{Node, Source};

/// For each cell, line by line, whether the value selects it. `size` is that of the puzzle as its file writes it.
///
/// The value is a grid, or a list of indexes, of pairs with the line first, or of maps with a position.
pub fn cells(source: &Source, node: Node, (width, height): (usize, usize)) -> Option<Vec<bool>> {
    let mut is_selected = vec![false; width * height];
    let mut select = |x: usize, y: usize| (x < width && y < height).then(|| is_selected[y * width + x] = true);
    if let Some(records) = cell_records::placed(source, node, [Some(width), Some(height)]) {
        let is_grid = node.is_picked() || records.len() == width * height;
        let is_set = |token: Option<CellToken>| !is_grid || token.is_none_or(|token| !token.is_empty());
        records.iter().filter(|cell| is_set(cell.value)).try_for_each(|cell| select(cell.x, cell.y))?;
    } else if let Some(tokens) = grid(source, node, width, height) {
        // Beside a sign for an unknown cell, 0 is a cell that is known to be empty.
        let is_unknown =
            |token: &CellToken| matches!(token, CellToken::Nothing | CellToken::Number(-1) | CellToken::Symbol('?'));
        let has_unknown = tokens.iter().any(is_unknown);
        return Some(tokens.iter().map(|it| !if has_unknown { is_unknown(it) } else { it.is_empty() }).collect());
    } else {
        for item in node.is_list().then(|| node.items())? {
            let [y, x] = item.count().map(|index| [index / width, index % width]).or_else(|| item.pair())?;
            select(x, y)?;
        }
    }
    Some(is_selected)
}

/// The cells of a value that has one for each of the puzzle's.
fn grid(source: &Source, node: Node, width: usize, height: usize) -> Option<Vec<CellToken>> {
    let of_matrix = || {
        let matrix = Matrix::of(node, &source.file.declared.symbols).filter(|it| it.check(source).is_ok())?;
        let has_the_shape = matrix.is_flat || matrix.rows.len() == height && matrix.is_rectangle();
        (has_the_shape && matrix.count == width * height).then(|| matrix.tokens().collect())
    };
    matrix::unpack(source, node, width * height).or_else(of_matrix)
}
