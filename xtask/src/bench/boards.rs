//! Seeded boards that stand in for a game's levels and saves.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use thumbgen::{Board, Cell};

#[derive(Clone, Copy)]
pub enum Stage {
    /// Finished pictures.
    Solved,
    /// Pictures part of the way there, with crosses.
    Playing,
    /// Filled, crossed and empty discs that overlap. Their long runs suit other forms of PNG than a game in play does.
    Discs,
}

/// Makes `folder` with one progress string a file. A board depends on its number alone.
pub fn write(folder: &Path, count: u32, stage: Stage) -> Result<()> {
    std::fs::create_dir(folder)?;
    for number in 0..count {
        let mut rng = Rng::with_seed(number.into());
        let (width, height) = (rng.usize(10..=30), rng.usize(10..=30));
        let mut cells =
            if let Stage::Discs = stage { discs(width, height, &mut rng) } else { picture(width, height, &mut rng) };
        if let Stage::Playing = stage {
            play(&mut cells, width, &mut rng);
        }
        std::fs::write(folder.join(format!("{number:06}.rle")), format!("{}\n", Board::new(width, cells)?))?;
    }
    Ok(())
}

/// A body of large shapes with smaller ones drawn on it and cut out of it, a few specks, and sometimes symmetry.
fn picture(width: usize, height: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut shapes: Vec<Shape> = (0..rng.usize(2..=4)).map(|_| Shape::new(0.4, Cell::FILLED, rng)).collect();
    for _ in 0..rng.usize(3..=(width + height) / 4) {
        shapes.push(Shape::new(0.2, if rng.bool() { Cell::FILLED } else { Cell::Empty }, rng));
    }
    let centre = |cell: usize, side: usize| (cell as f64 + 0.5) / side as f64;
    let mut cells = vec![Cell::Empty; width * height];
    for (index, cell) in cells.iter_mut().enumerate() {
        let (x, y) = (centre(index % width, width), centre(index / width, height));
        *cell = shapes.iter().rfind(|shape| shape.covers(x, y)).map_or(Cell::Empty, |shape| shape.cell);
        if rng.u8(..100) < 2 {
            *cell = if *cell == Cell::Empty { Cell::FILLED } else { Cell::Empty };
        }
    }
    if rng.u8(..4) == 0 {
        cells.chunks_mut(width).for_each(|row| (0..width / 2).for_each(|x| row[width - 1 - x] = row[x]));
    }
    cells
}

fn discs(width: usize, height: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut cells = vec![Cell::Empty; width * height];
    for _ in 0..rng.usize(4..=12) {
        let (left, top, radius) = (rng.usize(..width), rng.usize(..height), rng.usize(2..=width.min(height) / 3));
        let state = [Cell::FILLED, Cell::FILLED, Cell::Crossed, Cell::Empty][rng.usize(..4)];
        for (index, cell) in cells.iter_mut().enumerate() {
            if left.abs_diff(index % width).pow(2) + top.abs_diff(index / width).pow(2) <= radius * radius {
                *cell = state;
            }
        }
    }
    cells
}

/// Players finish whole lines, crossing out their gaps, and know some cells of the other lines' blocks.
fn play(cells: &mut [Cell], width: usize, rng: &mut Rng) {
    let progress = 0.1 + 0.6 * rng.f64();
    let mut finished = |lines: usize| -> Vec<bool> { (0..lines).map(|_| rng.f64() < progress).collect() };
    let (columns, rows) = (finished(width), finished(cells.len() / width));
    for (row, row_is_finished) in cells.chunks_mut(width).zip(rows) {
        let (first, last) = (rng.usize(..width / 2), rng.usize(width / 2..width));
        for (x, cell) in row.iter_mut().enumerate() {
            *cell = match (*cell, row_is_finished || columns[x]) {
                (Cell::Empty, true) => Cell::Crossed,
                (_, false) if !(first..=last).contains(&x) => Cell::Empty,
                (cell, _) => cell,
            };
        }
    }
}

/// An ellipse or a box, perhaps slanted or hollow, in a picture whose sides are 1.
struct Shape {
    centre: [f64; 2],
    radii: [f64; 2],
    slant: f64,
    is_round: bool,
    /// The part of the radius that is left out.
    hollow: f64,
    cell: Cell,
}

impl Shape {
    fn new(largest_radius: f64, cell: Cell, rng: &mut Rng) -> Self {
        let mut between = |low: f64, high: f64| low + (high - low) * rng.f64();
        Self {
            centre: [(); 2].map(|()| between(largest_radius / 2.0, 1.0 - largest_radius / 2.0)),
            radii: [(); 2].map(|()| between(largest_radius / 4.0, largest_radius)),
            slant: if rng.bool() { 0.0 } else { 2.0 * rng.f64() - 1.0 },
            is_round: rng.bool(),
            hollow: if rng.u8(..3) == 0 { 0.7 } else { 0.0 },
            cell,
        }
    }

    fn covers(&self, x: f64, y: f64) -> bool {
        let down = (y - self.centre[1]) / self.radii[1];
        let across = (x - self.centre[0]) / self.radii[0] + self.slant * down;
        let radius = if self.is_round { (across * across + down * down).sqrt() } else { across.abs().max(down.abs()) };
        (self.hollow..=1.0).contains(&radius)
    }
}
