//! A puzzle's picture before it is made solvable, with what is known of how sure each cell is.

use super::pixels::{Area, crop};
use crate::base::{Color, Grid};
use crate::puzzle::repair::Costs;
use crate::puzzle::{Board, Cell, Ink};

/// How far a cell is from looking like each colour of the puzzle, from 0 to 1: empty, then the inks.
pub type Misfits = [f32; Ink::COUNT + 1];

pub struct Drawing {
    pub cells: Grid<Cell>,
    /// By ink index.
    pub inks: Vec<Color>,
    pub misfits: Grid<Misfits>,
    /// How well it shows the art, beside other drawings of the same art.
    pub merit: f32,
}

impl Drawing {
    pub fn picture(&self) -> Board {
        Board::from_grid(self.cells.clone())
    }

    /// This drawing, and bolder ones of which each further cell costs some merit. Line logic has little to go on in
    /// thin slanting lines, and thickening them all looks better than changing a cell here and there.
    pub fn with_bolder_ones(self, bold: Grid<Cell>) -> Vec<Self> {
        const MERIT_OF_A_CELL: f32 = 0.1;
        let variant = |cells: Grid<Cell>| {
            let added = cells.places().filter(|&place| cells[place] != self.cells[place]).count();
            let merit = self.merit - MERIT_OF_A_CELL * added as f32;
            Self { cells, inks: self.inks.clone(), misfits: self.misfits.clone(), merit }
        };
        let doubled = [thickened(&bold, (0, 1)), thickened(&bold, (1, 0))];
        let mut all: Vec<_> = doubled.into_iter().chain([bold]).map(variant).collect();
        all.push(self);
        all
    }

    pub fn part(&self, area: &Area) -> Self {
        Self { cells: crop(&self.cells, area), inks: self.inks.clone(), misfits: crop(&self.misfits, area), ..*self }
    }

    /// The same drawing with only the inks that it uses, in the order of their first cells, as pixel art is read.
    pub fn renumbered(&self) -> Self {
        let mut order: Vec<Ink> = Vec::new();
        for ink in self.cells.values().iter().filter_map(|cell| cell.ink()) {
            if !order.contains(&ink) {
                order.push(ink);
            }
        }
        let renumber = |cell: &Cell| Ink::new(order.iter().position(|&ink| Some(ink) == cell.ink())?);
        let reorder = |old: &Misfits| {
            let mut misfits = *old;
            for (misfit, &ink) in misfits[1..].iter_mut().zip(&order) {
                *misfit = old[misfit_index(Cell::Filled(ink))];
            }
            misfits
        };
        Self {
            cells: self.cells.map(|cell| renumber(cell).map_or(Cell::Empty, Cell::Filled)),
            inks: order.iter().map(|ink| self.inks[ink.index()]).collect(),
            misfits: self.misfits.map(reorder),
            merit: self.merit,
        }
    }

    /// A cell that the art left in doubt is cheap to change, and one that it is sure of is dear.
    pub fn costs(&self) -> Costs {
        const ANY_CHANGE: f32 = 20.0;
        const SURE_CELL: f32 = 50.0;
        /// A line that is too thick can still be followed, and one with gaps cannot.
        const SURE_EMPTY_CELL: f32 = 30.0;
        Costs::new(&self.picture(), |place, to| {
            let misfits = &self.misfits[place];
            let loss = (misfits[misfit_index(to)] - misfits[misfit_index(self.cells[place])]).max(0.0);
            Some(
                (ANY_CHANGE + loss * if self.cells[place] == Cell::Empty { SURE_EMPTY_CELL } else { SURE_CELL }) as u32,
            )
        })
    }
}

/// Each stroke that is one cell thick in some direction, with a second cell on that side.
fn thickened(cells: &Grid<Cell>, (right, down): (usize, usize)) -> Grid<Cell> {
    let before =
        |(x, y): (usize, usize), steps: usize| Some((x.checked_sub(steps * right)?, y.checked_sub(steps * down)?));
    Grid::from_fn(cells.width(), cells.height(), |x, y| {
        let is_thin = before((x, y), 2).is_none_or(|place| cells[place] == Cell::Empty);
        match before((x, y), 1) {
            Some(stroke) if is_thin && cells[(x, y)] == Cell::Empty => cells[stroke],
            _ => cells[(x, y)],
        }
    })
}

pub fn misfit_index(cell: Cell) -> usize {
    cell.ink().map_or(0, |ink| ink.index() + 1)
}
