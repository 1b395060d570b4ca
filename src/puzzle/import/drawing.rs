//! A puzzle's picture before it is made solvable, with what is known of how sure each cell is.

use super::pixels::{Area, Place, crop};
use super::{TraceStyle, mirror};
use crate::base::{Color, Grid};
use crate::puzzle::repair::Costs;
use crate::puzzle::{Board, Cell, Ink};

/// How far a cell is from looking like each colour of the puzzle, from 0 to 1: empty, then the inks.
pub type Misfits = [f32; Ink::COUNT + 1];

#[derive(Clone)]
pub struct Drawing {
    pub style: TraceStyle,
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

    /// This drawing and some bolder ones, of which each further cell costs merit.
    pub fn with_bolder_ones(self, bolder: impl Iterator<Item = Grid<Cell>>) -> Vec<Self> {
        const MERIT_OF_A_CELL: f32 = 0.1;
        let variant = |cells: Grid<Cell>| {
            let added = cells.places().filter(|&place| cells[place] != self.cells[place]).count();
            Self { cells, merit: self.merit - MERIT_OF_A_CELL * added as f32, ..self.clone() }
        };
        let bolder: Vec<_> = bolder.map(variant).collect();
        [self].into_iter().chain(bolder).collect()
    }

    pub fn part(&self, area: &Area) -> Self {
        Self { cells: crop(&self.cells, area), inks: self.inks.clone(), misfits: crop(&self.misfits, area), ..*self }
    }

    /// A cell that the art left in doubt is cheap to change, and one that it is sure of is dear.
    pub fn cost(&self, place: Place, to: Cell) -> u32 {
        const ANY_CHANGE: f32 = 20.0;
        const SURE_CELL: f32 = 50.0;
        /// A line that is too thick can still be followed, and one with gaps cannot.
        const SURE_EMPTY_CELL: f32 = 30.0;
        let (from, misfits) = (self.cells[place], &self.misfits[place]);
        let loss = (misfits[misfit_index(to)] - misfits[misfit_index(from)]).max(0.0);
        (ANY_CHANGE + loss * if from == Cell::Empty { SURE_EMPTY_CELL } else { SURE_CELL }) as u32
    }

    /// Mirror images change together. Changes that do more than `most_harm`, such as cutting a line, are not made.
    pub fn costs(&self, most_harm: u32) -> Costs {
        let twins = mirror::twins(&self.cells);
        let cost = |place, to, harm| (harm <= most_harm).then(|| self.cost(place, to) + harm);
        Costs::new(&self.picture(), |place| twins[place], cost)
    }

    pub fn is_blank(&self) -> bool {
        self.cells.values().iter().all(|&cell| cell == Cell::Empty)
    }
}

pub fn misfit_index(cell: Cell) -> usize {
    cell.ink().map_or(0, |ink| ink.index() + 1)
}
