//! What the variants of sudoku add to a grid: the walls between regions, and the diagonals.

use std::ops::Range;

use crate::base::Color;
use crate::puzzle::{Houses, Regions};
use crate::render::draw::{Figure, Rect, Scene, Wall};

/// A grid of fewer pixels has no room for its diagonals.
const LEAST_CROSSED_SIDE: i32 = 8;

/// The walls between a jigsaw's regions. `across` and `down` give the span of a thick line on each boundary between
/// cells, from 0 for the first border to the side for the last.
pub fn walls(regions: &Regions, across: impl Fn(usize) -> Range<f64>, down: impl Fn(usize) -> Range<f64>) -> Vec<Wall> {
    let side = regions.side();
    let region = |x: usize, y: usize| regions.numbers()[y * side + x];
    let mut walls = Vec::new();
    for line in 1..side {
        for rows in runs(side, |y| region(line - 1, y) != region(line, y)) {
            walls.push(Wall { across: across(line), down: down(rows.start).start..down(rows.end).end });
        }
        for columns in runs(side, |x| region(x, line - 1) != region(x, line)) {
            walls.push(Wall { across: across(columns.start).start..across(columns.end).end, down: down(line) });
        }
    }
    walls
}

/// The longest ranges below `end` in which `holds` does.
fn runs(end: usize, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..end).filter(|&index| holds(index)) {
        match runs.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}

/// Draws both diagonals of `area` if they are houses, in pixel art if `dot` is not 0.
pub fn add_diagonals(scene: &mut Scene, houses: &Houses, area: Rect, width: f64, dot: i32, color: Color) {
    let (tenths, size) = ((width * 10.0).round() as i32, area.size());
    if !matches!(houses, Houses::Diagonal(_)) || tenths == 0 || size.0.min(size.1) < LEAST_CROSSED_SIDE {
        return;
    }
    let figure = match dot {
        0 => Figure::Diagonals { width: size.0, height: size.1, tenths },
        _ => Figure::Cross { side: size.0 / dot * dot, tenths, dot },
    };
    scene.figure(area, figure, color);
}
