//! The whole ways to place one digit. They tell quickly whether any reasoning about that digit alone can succeed.

use crate::puzzle::Variant;
use crate::puzzle::solve::sudoku::geometry::Geometry;
use crate::puzzle::solve::sudoku::sets::*;
use crate::puzzle::solve::sudoku::sheet::Sheet;

/// On a larger grid, looking for placements costs more than it saves.
const MAX_SIDE_TO_TRY: usize = 9;

/// False only if every candidate of a digit is part of some placement of it in all the houses that lack it.
pub fn may_lose_a_candidate<G: Geometry>(sheet: &Sheet<G>, digit: usize) -> bool {
    let geometry = sheet.geometry;
    // A placement in every row is one in every column and box too, but it may miss a diagonal.
    if geometry.side() > MAX_SIDE_TO_TRY || geometry.variant() == Some(Variant::Diagonal) {
        return true;
    }
    let candidates = sheet.cells_with(digit);
    let rows = geometry.rows().filter(|&row| sheet.places_in(row)[digit] != 0).fold(0, |rows, row| rows | 1 << row);
    let mut uncovered = candidates;
    while !uncovered.is_empty() {
        match complete(geometry, candidates & !geometry.peers(uncovered.first()), rows, uncovered) {
            Some(placement) => uncovered &= !placement,
            None => return true,
        }
    }
    false
}

/// One of `cells` in each of `rows`, none seeing another, with as many `wanted` ones as come easily.
fn complete<G: Geometry>(geometry: G, cells: G::Cells, rows: SmallSet, wanted: G::Cells) -> Option<G::Cells> {
    if rows == 0 {
        return Some(G::Cells::EMPTY);
    }
    let choices = cells & geometry.cells_of(first(rows));
    for choices in [choices & wanted, choices & !wanted] {
        for cell in choices.each() {
            if let Some(rest) = complete(geometry, cells & !geometry.peers(cell), rows & (rows - 1), wanted) {
                return Some(rest | G::Cells::only(cell));
            }
        }
    }
    None
}
