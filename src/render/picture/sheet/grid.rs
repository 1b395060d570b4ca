//! How boards are dealt onto pages. Lengths are in points.

pub const MILLIMETRE: f32 = 72.0 / 25.4;

/// What the layout knows of a board.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// In cells.
    pub width: f32,
    pub height: f32,
    /// With smaller cells than this, it needs a page with fewer boards.
    pub least_cell: f32,
    pub most_cell: f32,
}

/// The room for boards on a page, and what each takes besides itself.
#[derive(Clone, Copy)]
pub struct Room {
    pub width: f32,
    pub height: f32,
    pub above: f32,
    pub below: f32,
    pub between: f32,
}

/// The places on a page, all of one size.
#[derive(Clone, Copy)]
pub struct PageGrid {
    count: usize,
    pub columns: usize,
    /// Of one board.
    pub width: f32,
    pub height: f32,
}

impl Room {
    /// The columns and rows that leave square boards the most room.
    pub fn grid(self, count: usize) -> PageGrid {
        /// A grid with no place left over looks better, and may cost this much of a board's side.
        const FULL_GRID_BONUS: f32 = 1.25;
        let share = |length: f32, parts: usize| (length + self.between) / parts as f32 - self.between;
        let in_columns = |columns: usize| {
            let height = share(self.height, count.div_ceil(columns)) - self.above - self.below;
            PageGrid { count, columns, width: share(self.width, columns), height }
        };
        let merit = |grid: &PageGrid| {
            grid.width.min(grid.height) * if count.is_multiple_of(grid.columns) { FULL_GRID_BONUS } else { 1.0 }
        };
        (1..=count).map(in_columns).max_by(|a, b| merit(a).total_cmp(&merit(b))).expect("a page has a place")
    }

    /// How many squares of this side it has room for, and at least 1.
    pub fn count_of(self, side: f32) -> usize {
        let along = |length: f32, each: f32| ((length + self.between) / (each + self.between)).max(1.0) as usize;
        along(self.width, side) * along(self.height, side + self.above + self.below)
    }

    /// The grid for a page that starts with the first of these boards, and how many it takes: as many as it can, up
    /// to `most`.
    pub fn next_page(self, boards: &[Footprint], most: usize) -> (PageGrid, usize) {
        let page = |count: usize| {
            let grid = self.grid(count);
            let fits = |board: &&Footprint| count == 1 || grid.cell_size(**board) >= board.least_cell;
            (grid, boards.iter().take(count).take_while(fits).count())
        };
        // Only the last page has places left over, and so keeps its boards at their usual size.
        let is_full_or_usual =
            |&(grid, taken): &(PageGrid, usize)| taken == grid.count || grid.count == most && taken == boards.len();
        (1..=most).map(page).filter(is_full_or_usual).max_by_key(|&(_, taken)| taken).expect("one board always fits")
    }
}

impl PageGrid {
    pub fn cell_size(self, board: Footprint) -> f32 {
        (self.width / board.width).min(self.height / board.height).min(board.most_cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A4: Room = Room { width: 510.0, height: 740.0, above: 29.0, below: 0.0, between: 20.0 };

    #[test]
    fn usual_counts_get_the_grids_that_puzzle_books_have() {
        assert_eq!([1, 2, 3, 4, 6, 9, 12].map(|count| A4.grid(count).columns), [1, 1, 1, 2, 2, 3, 3]);
    }

    #[test]
    fn a_page_takes_as_many_boards_as_keep_their_cells_large_enough() {
        let page = |sides: &[u8]| {
            let board =
                |&side: &u8| Footprint { width: side.into(), height: side.into(), least_cell: 10.0, most_cell: 50.0 };
            let (grid, taken) = A4.next_page(&Vec::from_iter(sides.iter().map(board)), 4);
            (grid.count, taken)
        };
        assert_eq!(
            [page(&[9; 5]), page(&[9]), page(&[9, 30, 9]), page(&[9, 60]), page(&[60, 9])],
            [(4, 4), (4, 1), (2, 2), (1, 1), (1, 1)]
        );
    }
}
