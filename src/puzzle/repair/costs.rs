//! What it costs to change each cell of a picture: how much of the picture's likeness goes with it.

use crate::base::Grid;
use crate::puzzle::solve::nonogram::CellChange;
use crate::puzzle::{Board, Cell, Ink};

/// The cost of every change that may be made.
pub struct Costs {
    /// For each cell, the changes of which it is the first.
    choices: Vec<Vec<(CellChange, u32)>>,
    /// What the cheapest change costs.
    pub(super) least: u64,
    /// What a change that a search would pick is likely to cost.
    usual: u32,
}

/// The most that [`harm`] returns.
const MOST_HARM: u32 = 100;

impl Costs {
    /// Fewer changes always cost less. Of equally many, those that do least harm to the picture's shapes do.
    ///
    /// It uses no colour that the picture lacks, and fills no empty line, since a file may have no spelling for those.
    pub fn of_fewest(picture: &Board) -> Self {
        const CHANGE: u32 = 100 * MOST_HARM;
        let has_empty_cells = picture.cells().contains(&Cell::Empty);
        let (rows, columns) = (picture.row_clues(), picture.column_clues());
        let alone = |place| [place; 4];
        Self::new(picture, alone, |(x, y), to, harm| {
            let is_allowed =
                if to == Cell::Empty { has_empty_cells } else { !rows[y].is_empty() && !columns[x].is_empty() };
            is_allowed.then_some(CHANGE + harm)
        })
    }

    /// A cell changes only together with its `twins`. `cost` is told the harm that a cell's change does to the shapes
    /// around it, on a scale where 100 is the loss of a lone dot. A change without a cost is not made.
    pub fn new(
        picture: &Board,
        twins: impl Fn((usize, usize)) -> [(usize, usize); 4],
        cost: impl Fn((usize, usize), Cell, u32) -> Option<u32>,
    ) -> Self {
        let inks = Ink::all().map(Cell::Filled).filter(|ink| picture.cells().contains(ink));
        let colors: Vec<_> = [Cell::Empty].into_iter().chain(inks).collect();
        let cells = picture.grid();
        let mut choices = Vec::new();
        for (index, place) in cells.places().enumerate() {
            let mut together = twins(place).map(|(x, y)| y * cells.width() + x);
            together.sort_unstable();
            let priced = |&to: &Cell| {
                let change = CellChange { cells: together, to };
                let places = change.cells().map(|cell| (cell % cells.width(), cell / cells.width()));
                Some((change, places.map(|place| cost(place, to, harm(cells, place, to))).sum::<Option<u32>>()?))
            };
            let others = colors.iter().filter(|&&to| to != cells[place] && together[0] == index);
            choices.push(others.filter_map(priced).collect());
        }
        let mut all: Vec<u32> = choices.iter().flatten().map(|&(_, cost)| cost).collect();
        all.sort_unstable();
        let at = |index: usize| all.get(index).copied().unwrap_or(0);
        Self { choices, least: at(0).into(), usual: at(all.len() / 4) }
    }

    pub(super) fn changes_of(&self, cell: usize) -> impl Iterator<Item = CellChange> {
        self.choices[cell].iter().map(|&(change, _)| change)
    }

    /// Panics unless the change is one of [`changes_of`](Self::changes_of).
    pub(super) fn of(&self, change: CellChange) -> u64 {
        let choice = self.choices[change.cells[0]].iter().find(|choice| choice.0 == change);
        choice.expect("the change was offered").1.into()
    }

    /// A guess at what removing this much doubt will cost. One change settles a small knot, but so it often does a
    /// large one, so the cost grows more slowly than the doubt.
    pub(super) fn guess(&self, doubt: usize) -> u64 {
        const PRECISION: u64 = 64;
        const SMALLEST_KNOT: u64 = 4;
        u64::from(self.usual) * (doubt as u64 * PRECISION * PRECISION / SMALLEST_KNOT).isqrt() / PRECISION
    }
}

/// How much a change disturbs the shapes around it, up to [`MOST_HARM`]. Moving the corner of an area is the least.
fn harm(cells: &Grid<Cell>, (x, y): (usize, usize), to: Cell) -> u32 {
    const SPECK: u32 = MOST_HARM;
    const BROKEN_LINE: u32 = 90;
    const LINE_END: u32 = 60;
    const CLOSED_GAP: u32 = 40;
    const NEW_EDGE: u32 = 6;
    /// Clockwise, so that the sides are at the even places.
    const RING: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let ring = RING.map(|(right, down)| {
        let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        if x < cells.width() && y < cells.height() { cells[(x, y)] } else { Cell::Empty }
    });
    let from = cells[(x, y)];
    let count = |color| ring.iter().filter(|&&cell| cell == color).count();
    let sides = |color| ring.iter().step_by(2).filter(|&&cell| cell == color).count() as u32;
    // Two sides of one colour touch across the corner between them.
    let joins = |index: usize| index % 2 == 1 && ring[index - 1] == from && ring[(index + 1) % 8] == from;
    let is_from = |index: usize| ring[index % 8] == from || joins(index % 8);
    let pieces = (0..8).filter(|&index| is_from(index) && !is_from(index + 1)).count();
    let shape = if count(from) == 0 || count(to) == 0 {
        SPECK
    } else if pieces > 1 && from != Cell::Empty {
        BROKEN_LINE
    } else if pieces > 1 || sides(to) == 0 {
        CLOSED_GAP
    } else if count(from) == 1 {
        LINE_END
    } else {
        0
    };
    (shape + NEW_EDGE * sides(from).saturating_sub(sides(to))).min(MOST_HARM)
}
