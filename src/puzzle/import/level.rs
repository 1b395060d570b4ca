//! From a subject to its level, or to the levels of a mural.

use rayon::prelude::*;

use super::cut::Lattice;
use super::drawing::Drawing;
use super::pixels::{self, Area};
use super::sample::Sampled;
use super::subjects::Subject;
use super::{DEFAULT_SIDE, Doubts, LARGEST_UNREDUCED_SIDE, Recipe, TraceStyle, inks, mono};
use crate::base::limits::MAX_CELLS;
use crate::base::{Color, Diagnostic, Grid, Result};
use crate::puzzle::repair::{self, Allowance, Remedy, RepairKind};
use crate::puzzle::{Board, Cell};

/// The steps for each cell that are spent on looking for gentler changes.
const EFFORT_FOR_A_CELL: u64 = 8_000;
/// The merit that a drawing loses for each unit of what its repair would cost.
const MERIT_OF_A_COST: f32 = 0.015;

/// How many drawings get a trial repair.
const MOST_SEARCHES: usize = 4;

/// A puzzle that line logic solves, and the art that it reveals.
pub struct Traced {
    /// What is added to the file's id to make the level's, such as `_r1c2`.
    pub suffix: String,
    /// The picture before it was made solvable.
    pub drawn: Board,
    pub picture: Board,
    pub start: Option<Board>,
    pub inks: Vec<Color>,
    pub reveal: Grid<Color>,
    /// The style that it was drawn in, which is never `Auto`.
    pub style: TraceStyle,
    pub doubts: Doubts,
    /// In a mural: where it lies, and the mural's columns and rows.
    pub place: Option<(Area, (usize, usize))>,
}

pub fn trace(subject: &Subject, recipe: &Recipe, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Traced>> {
    let art = sample(subject, recipe, warnings)?;
    let (width, height) = (art.reveal.width(), art.reveal.height());
    let tiles = match recipe.tiles {
        Some(tile) => Lattice::cut_mural(tile, width, height)?,
        None => vec![(String::new(), Area::whole(&art.reveal))],
    };
    let drawings = match recipe.inks {
        Some(count) => inks::draw(&art, count),
        None => mono::draw(&art),
    };
    let drawing = best(drawings, &tiles).ok_or_else(|| {
        Diagnostic::error(format!("nothing is left of the picture at {width}x{height}"))
            .with_hint("give a larger --size")
    })?;

    let (tiles, blank): (Vec<_>, Vec<_>) = tiles.into_iter().partition(|(_, area)| !is_blank(&drawing.part(area)));
    if !blank.is_empty() {
        let names: Vec<_> = blank.iter().map(|(suffix, _)| suffix.trim_start_matches('_')).collect();
        warnings
            .push(Diagnostic::warning(format!("left out the tiles that have no filled cell: {}", names.join(", "))));
    }
    let finish = |(suffix, area): (String, Area)| {
        let drawing = drawing.part(&area).renumbered();
        let drawn = drawing.picture();
        let effort = EFFORT_FOR_A_CELL * drawn.cells().len() as u64;
        let allowance = Allowance { changes: recipe.max_changes, budget: recipe.budget, effort };
        let (picture, start) = match repair::nonogram(&drawn, None, allowance, || drawing.costs())? {
            Remedy::Nothing => (drawn.clone(), None),
            Remedy::Picture(picture) => (picture, None),
            Remedy::Start(start) => (drawn.clone(), Some(start)),
        };
        let (suffix, reveal) = (format!("{}{suffix}", subject.suffix), pixels::crop(&art.reveal, &area));
        let place = recipe.tiles.map(|_| (area, (width, height)));
        let (style, doubts) = (TraceStyle::Shaded, Doubts::default());
        Ok(Traced { suffix, drawn, picture, start, inks: drawing.inks, reveal, style, doubts, place })
    };
    // Not straight into a `Result`, which would keep whichever error came first in time.
    tiles.into_par_iter().map(finish).collect::<Vec<_>>().into_iter().collect()
}

/// The subject at the size of its board. Pixel art that fits is not resampled.
fn sample(subject: &Subject, recipe: &Recipe, warnings: &mut Vec<Diagnostic>) -> Result<Sampled> {
    let canvas = &subject.pixels;
    let area = pixels::subject_area(canvas).unwrap_or_else(|| Area::whole(canvas));
    let largest = if recipe.tiles.is_some() { MAX_CELLS } else { LARGEST_UNREDUCED_SIDE };
    let (width, height) = recipe.size.map_or((largest, largest), |size| (size.width as usize, size.height as usize));
    let fits = |area: &Area| !subject.is_vector && area.columns.len() <= width && area.rows.len() <= height;
    if let Some(part) = [Area::whole(canvas), area.clone()].into_iter().find(fits) {
        let part = pixels::crop(canvas, &part);
        if recipe.size.is_none() {
            return Ok(Sampled::of_cells(part));
        }
        let factor = usize::min(width / part.width(), height / part.height());
        let part = Grid::from_fn(part.width() * factor, part.height() * factor, |x, y| part[(x / factor, y / factor)]);
        return Ok(Sampled::of_cells(part).centered(width, height));
    }

    let is_scene = pixels::is_all_solid(canvas);
    let reduced = |width, height| Sampled::reduced(&pixels::crop(canvas, &area), is_scene, width, height);
    if recipe.size.is_some() {
        return Ok(reduced(width, height).centered(width, height));
    } else if recipe.tiles.is_some() {
        return Err(Diagnostic::error("a mural of large or vector art needs --size, its cells in all"));
    }
    let art = reduced(DEFAULT_SIDE, DEFAULT_SIDE);
    if !subject.is_vector {
        let (from, to) = ((canvas.width(), canvas.height()), (art.reveal.width(), art.reveal.height()));
        let message = format!("reduced art of {}x{} pixels to {}x{} cells", from.0, from.1, to.0, to.1);
        warnings.push(
            Diagnostic::warning(message).with_hint("choose the size with --size, or cut a sprite sheet with --sheet"),
        );
    }
    Ok(art)
}

/// The drawing with the most merit, once the changes that its tiles would need are counted against it.
fn best(mut drawings: Vec<Drawing>, tiles: &[(String, Area)]) -> Option<Drawing> {
    drawings.retain(|drawing| !is_blank(drawing));
    drawings.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    drawings.dedup_by(|a, b| a.cells == b.cells);
    if drawings.len() == 1 {
        return drawings.pop();
    }

    let net_merit = |drawing: &Drawing, cost_of: &(dyn Fn(Drawing) -> u64 + Sync)| {
        let cost: u64 = tiles.par_iter().map(|(_, area)| cost_of(drawing.part(area))).sum();
        drawing.merit - MERIT_OF_A_COST * cost as f32
    };
    // The one that is best at worst is soon found. Searches then show which of the finer ones are not that bad.
    let at_worst: Vec<_> =
        drawings.iter().map(|it| net_merit(it, &|part| repair::cost_by_doubt(&part.picture()))).collect();
    let safest = (0..drawings.len()).rev().max_by(|&a, &b| at_worst[a].total_cmp(&at_worst[b]))?;
    let (mut best, mut best_merit) = (safest, at_worst[safest]);
    for (index, drawing) in drawings.iter().enumerate().take(MOST_SEARCHES) {
        if drawing.merit <= best_merit {
            break;
        }
        let ceiling = ((drawing.merit - best_merit) / MERIT_OF_A_COST) as u64 + 1;
        let merit = net_merit(drawing, &|part| repair::cost_by_search(&part.picture(), || part.costs(), ceiling));
        if merit > best_merit {
            (best, best_merit) = (index, merit);
        }
    }
    Some(drawings.swap_remove(best))
}

fn is_blank(drawing: &Drawing) -> bool {
    drawing.cells.values().iter().all(|&cell| cell == Cell::Empty)
}

impl Traced {
    /// How it was made solvable, and the cells that were changed or given.
    pub fn repair(&self) -> Option<(RepairKind, Vec<(usize, usize)>)> {
        match &self.start {
            Some(start) => Some((RepairKind::Marks, start.differences(&Board::blank(start.width(), start.height())))),
            None => (self.drawn != self.picture).then(|| (RepairKind::Changes, self.drawn.differences(&self.picture))),
        }
    }

    /// The puzzle as pixel art: its inks on white.
    pub fn mask(&self) -> Grid<Color> {
        self.picture.grid().map(|cell| cell.ink().map_or(Color::WHITE, |ink| self.inks[ink.index()]))
    }
}
