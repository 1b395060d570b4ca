//! From a subject to its level, or to the levels of a mural.

use std::ops::Range;

use rayon::prelude::*;

use super::cut::Lattice;
use super::drawing::Drawing;
use super::pixels::{self, Area};
use super::sample::Sampled;
use super::solvable::Solvable;
use super::subjects::Subject;
use super::{Doubts, Recipe, inks, layout, mono};
use crate::base::{Color, Diagnostic, Grid, Result};

/// How many drawings are made into puzzles, to see which needs least.
const MOST_TRIES: usize = 3;

/// A puzzle that line logic solves, and the art that it reveals.
pub struct Traced {
    /// What is added to the file's id to make the level's, such as `_r1c2`.
    pub suffix: String,
    pub puzzle: Solvable,
    pub reveal: Grid<Color>,
    pub doubts: Doubts,
    /// In a mural: where it lies, and the mural's columns and rows.
    pub place: Option<(Area, (usize, usize))>,
}

pub fn trace(subject: &Subject, recipe: &Recipe, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Traced>> {
    let art = layout::sample(subject, recipe, warnings)?;
    let (width, height) = (art.reveal.width(), art.reveal.height());
    let tiles = match recipe.tiles {
        Some(tile) => Lattice::cut_mural(tile, width, height)?,
        None => vec![(String::new(), Area::whole(&art.reveal))],
    };
    let reveal = match recipe.reveal_size {
        Some(size) => layout::fine_reveal(subject, &art, size, recipe.tiles.is_some())?,
        None => art.reveal.clone(),
    };
    let drawings = match recipe.inks {
        Some(count) => inks::draw(&art, count, recipe.style),
        None => mono::draw(&art, recipe.style),
    };
    let puzzles = best(drawings, &art, &tiles, recipe)?;

    let (mut levels, mut blank) = (Vec::new(), Vec::new());
    for ((suffix, area), puzzle) in tiles.into_iter().zip(puzzles) {
        let Some(puzzle) = puzzle else {
            blank.push(suffix.trim_start_matches('_').to_owned());
            continue;
        };
        let scaled = |cells: &Range<usize>, to: usize, from: usize| cells.start * to / from..cells.end * to / from;
        let columns = scaled(&area.columns, reveal.width(), width);
        levels.push(Traced {
            suffix: format!("{}{suffix}", subject.suffix),
            reveal: pixels::crop(&reveal, &Area { columns, rows: scaled(&area.rows, reveal.height(), height) }),
            doubts: Doubts::of(&art, &area, &puzzle),
            puzzle,
            place: recipe.tiles.map(|_| (area, (width, height))),
        });
    }
    if !blank.is_empty() {
        warnings
            .push(Diagnostic::warning(format!("left out the tiles that have no filled cell: {}", blank.join(", "))));
    }
    Ok(levels)
}

/// The tiles of the drawing that has the most merit once its repairs are counted against it. A blank tile is `None`.
fn best(
    mut drawings: Vec<Drawing>,
    art: &Sampled,
    tiles: &[(String, Area)],
    recipe: &Recipe,
) -> Result<Vec<Option<Solvable>>> {
    drawings.retain(|drawing| !drawing.is_blank());
    drawings.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    drawings.dedup_by(|a, b| a.cells == b.cells);
    // Which drawing suffers least from a limit on its clues shows only when it is tried.
    let tries = if recipe.max_clues.is_some() { drawings.len() } else { MOST_TRIES };
    let (mut best, mut best_merit, mut first_error) = (None, f32::NEG_INFINITY, None);
    for (index, drawing) in drawings.iter().enumerate() {
        if drawing.merit <= best_merit || index >= tries && best.is_some() {
            break;
        }
        let of_tile = |(_, area): &(String, Area)| {
            let (part, pixel_art) = (drawing.part(area), (!art.is_reduced).then(|| art.area.overlap(area)));
            (!part.is_blank()).then(|| Solvable::new(part, pixel_art, recipe)).transpose()
        };
        // Not straight into a `Result`, which would keep whichever error came first in time.
        match tiles.par_iter().map(of_tile).collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>>>() {
            Ok(puzzles) => {
                let merit = drawing.merit - puzzles.iter().flatten().map(|puzzle| puzzle.loss).sum::<f32>();
                if merit > best_merit {
                    (best, best_merit) = (Some(puzzles), merit);
                }
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    let nothing_left = || {
        Diagnostic::error(format!("nothing is left of the picture at {}x{}", art.shape.width(), art.shape.height()))
            .with_hint("give a larger --size, or another --style")
    };
    best.ok_or_else(|| first_error.unwrap_or_else(nothing_left))
}
