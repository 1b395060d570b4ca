//! From a drawing to a puzzle that line logic solves, within the user's limits.

use super::drawing::Drawing;
use super::pixels::{self, AROUND};
use super::{Recipe, TraceStyle, clues};
use crate::base::{Color, Diagnostic, Grid, Result, plural};
use crate::puzzle::repair::{self, Allowance, Remedy, RepairKind};
use crate::puzzle::{Board, Cell, Ink};

/// The steps for each cell that are spent on looking for changes.
const EFFORT_FOR_A_CELL: u64 = 4_000;
/// Reduced art may have one in so many of its cells changed, unless the user says otherwise.
const CELLS_FOR_EACH_CHANGE: usize = 8;
/// In the units of [`repair::Costs`]. A start is better than a new speck, a lost dot, or a line that is cut or shortened.
const MOST_HARM: u32 = 55;
/// The merit that a drawing loses for each cell that is changed, and for each that is given.
const MERIT_OF_A_CHANGE: f32 = 0.4;
const MERIT_OF_A_GIVEN: f32 = 1.0;

pub struct Solvable {
    /// The style that it was drawn in, which is never `Auto`.
    pub style: TraceStyle,
    pub inks: Vec<Color>,
    /// What the changes are counted from.
    pub drawn: Board,
    pub picture: Board,
    pub start: Option<Board>,
    /// How many cells were changed or given.
    pub repaired: usize,
    /// The merit that those cost.
    pub loss: f32,
}

impl Solvable {
    /// `pixel_art` is the number of cells that an artist chose, unless the art was reduced.
    pub fn new(drawing: Drawing, pixel_art: Option<usize>, recipe: &Recipe) -> Result<Self> {
        let cells = drawing.cells.values().len();
        let usual = pixel_art.map_or(cells / CELLS_FOR_EACH_CHANGE, repair::changes_in_pixel_art);
        let allowed = recipe.max_changes.unwrap_or(usual);
        let simple = within_clues(&drawing, recipe.max_clues)?;
        let simplified = drawing.picture().differences(&simple.picture()).len();
        // Reduced art has no cells of its own to keep, so its simpler drawing is as true as the first.
        let (drawing, spent) = if pixel_art.is_some() { (drawing, simplified) } else { (simple.clone(), 0) };
        let changes = allowed.checked_sub(spent).ok_or_else(|| {
            let cells = plural(spent, "cell");
            let message = format!("--max-clues would change {cells} of this pixel art, and only {allowed} may change");
            Diagnostic::error(message).with_hint("raise --max-clues or --max-changes")
        })?;

        let before = simple.picture();
        let most_pieces = pieces(&before);
        let accepts = |changed: &Board| {
            pieces(changed) <= most_pieces && recipe.max_clues.is_none_or(|most| clues::longest(changed) <= most)
        };
        // Someone who allows more changes than usual would rather have those than a start.
        let (budget, effort, insists) = (recipe.budget, EFFORT_FOR_A_CELL * cells as u64, allowed > usual);
        let allowance = Allowance { changes, accepts: &accepts, budget, effort, insists };
        let most_harm = if insists { u32::MAX } else { MOST_HARM };
        let (picture, mut start) = match repair::nonogram(&before, None, allowance, || simple.costs(most_harm))? {
            Remedy::Nothing => (before.clone(), None),
            Remedy::Picture(picture) => (picture, None),
            Remedy::Start(start) => (before.clone(), Some(start)),
        };
        if let Some(hardest) = recipe.max_difficulty {
            start = repair::ease(&picture, start, hardest, budget)?;
        }
        let givens = start.iter().flat_map(Board::cells).filter(|&&cell| cell != Cell::Empty).count();
        let changed = simplified + before.differences(&picture).len();
        let loss = MERIT_OF_A_CHANGE * changed as f32 + MERIT_OF_A_GIVEN * givens as f32;

        // Pixel art is read with its inks in the order of their first cells. A start's inks must agree with that.
        let drawn = drawing.picture();
        let order = inks_in_order(picture.cells().iter().chain(drawn.cells()));
        let [drawn, picture] = [drawn, picture].map(|board| renumbered(&board, &order));
        let start = start.map(|start| renumbered(&start, &order));
        let inks = order.iter().map(|ink| drawing.inks[ink.index()]).collect();
        Ok(Self { style: drawing.style, inks, drawn, picture, start, repaired: changed + givens, loss })
    }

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

fn inks_in_order<'a>(cells: impl Iterator<Item = &'a Cell>) -> Vec<Ink> {
    let mut order = Vec::new();
    for ink in cells.filter_map(|cell| cell.ink()) {
        if !order.contains(&ink) {
            order.push(ink);
        }
    }
    order
}

fn renumbered(board: &Board, order: &[Ink]) -> Board {
    let index = |cell: Cell| order.iter().position(|&ink| Some(ink) == cell.ink());
    Board::from_grid(board.grid().map(|&cell| index(cell).and_then(Ink::new).map_or(cell, Cell::Filled)))
}

fn within_clues(drawing: &Drawing, most: Option<usize>) -> Result<Drawing> {
    let Some(most) = most else { return Ok(drawing.clone()) };
    let simple = clues::shortened(drawing, most).map(|cells| Drawing { cells, ..drawing.clone() });
    simple.filter(|simple| !simple.is_blank()).ok_or_else(|| {
        Diagnostic::error(format!("found no way to draw the picture with at most {} in a line", plural(most, "number")))
            .with_hint("raise --max-clues, or give a smaller --size or fewer --inks")
    })
}

fn pieces(picture: &Board) -> usize {
    pixels::pieces(picture.grid().map(|&cell| cell != Cell::Empty), &AROUND).len()
}
