//! Random regions for a solved grid.
//!
//! Most ways to cut a grid into regions have no solution, and it can take long to find that out. So the digits come
//! first. Two regions that swap cells with the same digit still have every digit once, and many such swaps turn the
//! boxes into a jigsaw. Only a 4x4 is too small for that, and small enough to do it the other way round.

use super::{Random, fill};
use crate::puzzle::{BoxSize, Houses, Regions, cut_off_cell, neighbours};

/// How often each cell is offered to a neighbouring region.
const ROUNDS: usize = 6;
/// How many swaps are tried in a 4x4.
const SMALL_SWAPS: usize = 100;

/// A jigsaw with the side of these boxes and a solution of it, or `None` if this try has not led to one.
pub fn try_jigsaw(boxes: BoxSize, random: &mut Random) -> Option<(Houses, Vec<u8>)> {
    let mut jigsaw = Jigsaw { boxes, regions: (0..boxes.side().pow(2)).map(|cell| boxes.box_of(cell) as u8).collect() };
    let mut regions = 0..boxes.side() as u8;
    if boxes.side() == 4 {
        jigsaw.swap_any_cells(random);
        let solution = fill::try_fill(&jigsaw.houses(), random)?;
        // Nearly every way to cut up a 4x4 has some rectangle.
        return regions.any(|region| !jigsaw.is_rectangle(region)).then(|| (jigsaw.houses(), solution));
    }
    let solution = fill::try_fill(&Houses::Boxes(boxes), random)?;
    jigsaw.swap_twins(&solution, random);
    regions.all(|region| !jigsaw.is_rectangle(region)).then(|| (jigsaw.houses(), solution))
}

struct Jigsaw {
    boxes: BoxSize,
    /// By cell. A region has the number of the box that it has grown from.
    regions: Vec<u8>,
}

impl Jigsaw {
    fn houses(&self) -> Houses {
        Houses::Jigsaw(Regions::new(&self.regions).expect("a swap keeps regions whole"))
    }

    fn swap_any_cells(&mut self, random: &mut Random) {
        for _ in 0..SMALL_SWAPS {
            let [cell, other] = [(); 2].map(|()| random.below(self.regions.len()));
            self.regions.swap(cell, other);
            if cut_off_cell(&self.regions, cell).is_some() || cut_off_cell(&self.regions, other).is_some() {
                self.regions.swap(cell, other);
            }
        }
    }

    fn swap_twins(&mut self, solution: &[u8], random: &mut Random) {
        let mut cells: Vec<_> = (0..solution.len()).collect();
        for _ in 0..ROUNDS {
            random.shuffle(&mut cells);
            for &cell in &cells {
                for neighbour in neighbours(cell, self.boxes.side()) {
                    if let Some(twin) = self.twin(cell, neighbour, solution)
                        && self.try_swap(cell, twin)
                    {
                        break;
                    }
                }
            }
        }
    }

    /// The cell with the same digit in the region of `neighbour`, unless that is the cell's own region.
    fn twin(&self, cell: usize, neighbour: usize, solution: &[u8]) -> Option<usize> {
        let region = self.regions[neighbour];
        if region == self.regions[cell] {
            return None;
        }
        self.cells_of(region).find(|&other| solution[other] == solution[cell])
    }

    /// A swap may not undo earlier ones, or the regions would stay close to the boxes. And it must leave each region
    /// half of its box, or they would grow into snakes.
    fn try_swap(&mut self, cell: usize, twin: usize) -> bool {
        self.regions.swap(cell, twin);
        let is_good = [cell, twin].into_iter().all(|moved| {
            let region = self.regions[moved];
            !self.is_in_own_box(moved)
                && neighbours(moved, self.boxes.side()).any(|other| self.regions[other] == region)
                && 2 * self.cells_of(region).filter(|&other| self.is_in_own_box(other)).count() >= self.boxes.side()
                && cut_off_cell(&self.regions, moved).is_none()
        });
        if !is_good {
            self.regions.swap(cell, twin);
        }
        is_good
    }

    fn is_in_own_box(&self, cell: usize) -> bool {
        self.boxes.box_of(cell) == usize::from(self.regions[cell])
    }

    fn is_rectangle(&self, region: u8) -> bool {
        let side = self.boxes.side();
        let (mut columns, mut rows) = (0u32, 0u32);
        for cell in self.cells_of(region) {
            columns |= 1 << (cell % side);
            rows |= 1 << (cell / side);
        }
        (columns.count_ones() * rows.count_ones()) as usize == side
    }

    fn cells_of(&self, region: u8) -> impl Iterator<Item = usize> {
        (0..self.regions.len()).filter(move |&cell| self.regions[cell] == region)
    }
}
