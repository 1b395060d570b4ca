//! Simplifying a drawing until no line has more numbers in its clue than there is room for.

use super::drawing::Drawing;
use super::mirror;
use super::pixels::Place;
use crate::base::Grid;
use crate::puzzle::{Board, Cell};

/// The most numbers in the clue of any row or column.
pub fn longest(picture: &Board) -> usize {
    picture.row_clues().iter().chain(&picture.column_clues()).map(Vec::len).max().unwrap_or(0)
}

/// Closes the cheapest gap of each line that is too busy, or removes its cheapest block, until no line is.
///
/// That can add a block to a line across it. A cell gets dearer each time it changes, so that two lines do not undo
/// each other's work for ever. `None` if they still do after many rounds.
pub fn shortened(drawing: &Drawing, most: usize) -> Option<Grid<Cell>> {
    const MOST_ROUNDS: usize = 64;
    const REPEATED_CHANGE: u32 = 60;
    let mut cells = drawing.cells.clone();
    let (width, height) = (cells.width(), cells.height());
    let rows = (0..height).map(|y| Vec::from_iter((0..width).map(|x| (x, y))));
    let lines: Vec<_> = rows.chain((0..width).map(|x| Vec::from_iter((0..height).map(|y| (x, y))))).collect();
    let (twins, mut surcharges) = (mirror::twins(&cells), cells.map(|_| 0));
    for _ in 0..MOST_ROUNDS {
        let mut is_done = true;
        for line in &lines {
            // Mirrored changes can add blocks too, so a line gets no more steps in a round than it has cells.
            for _ in line {
                let cost = |(run, to): &(&[Place], Cell)| {
                    run.iter().map(|&place| drawing.cost(place, *to) + surcharges[place]).sum::<u32>()
                };
                let Some((run, to)) = ways_to_shorten(&cells, line, most).into_iter().min_by_key(cost) else { break };
                for twin in run.iter().flat_map(|&place| twins[place]) {
                    if std::mem::replace(&mut cells[twin], to) != to {
                        surcharges[twin] += REPEATED_CHANGE;
                    }
                }
                is_done = false;
            }
        }
        if is_done {
            return Some(cells);
        }
    }
    None
}

/// If a line has too many blocks, each run of it with a neighbour's colour in which it would leave fewer.
fn ways_to_shorten<'a>(cells: &Grid<Cell>, line: &'a [Place], most: usize) -> Vec<(&'a [Place], Cell)> {
    let runs: Vec<_> = line.chunk_by(|&a, &b| cells[a] == cells[b]).collect();
    let color = |index: usize| runs.get(index).map_or(Cell::Empty, |run| cells[run[0]]);
    if (0..runs.len()).filter(|&index| color(index) != Cell::Empty).count() <= most {
        return Vec::new();
    }
    let ways_of = |index: usize| {
        let (run, own, sides) = (runs[index], color(index), [color(index.wrapping_sub(1)), color(index + 1)]);
        let helps = move |&to: &Cell| to != own && (own != Cell::Empty || sides[0] == sides[1]);
        sides.into_iter().filter(helps).map(move |to| (run, to))
    };
    (0..runs.len()).flat_map(ways_of).collect()
}
