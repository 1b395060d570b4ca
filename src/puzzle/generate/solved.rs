//! Houses of any shape, with a random solved grid.
//!
//! Filling has a search of its own, so that a change in the order of the solver's guesses cannot change a grid.

use super::Random;
use crate::puzzle::{BoxSize, Houses, Regions, Variant, cut_off_cell, neighbours};

/// The grid has each cell's digit from 1.
pub fn solved_grid(box_size: BoxSize, variant: Option<Variant>, random: &mut Random) -> (Houses, Vec<u8>) {
    let filled = |houses: Houses, random: &mut Random| try_fill(&houses, random).map(|digits| (houses, digits));
    loop {
        let grid = match variant {
            None => filled(Houses::Boxes(box_size), random),
            Some(Variant::Diagonal) => filled(Houses::Diagonal(box_size), random),
            Some(Variant::Jigsaw) => try_jigsaw(box_size, random),
        };
        if let Some(grid) = grid {
            return grid;
        }
    }
}

/// A solved classic grid, filled in reading order.
pub fn full_grid(random: &mut Random) -> [u8; 81] {
    fn fill(cell: usize, digits: &mut [u8; 81], used: &mut [u32; 27], random: &mut Random) -> bool {
        if cell == 81 {
            return true;
        }
        let houses = [cell / 9, 9 + cell % 9, 18 + BoxSize::CLASSIC.box_of(cell)];
        let mut free = houses.iter().fold(0o777, |free, &house| free & !used[house]);
        while free != 0 {
            let digit = random.bit_of(free);
            digits[cell] = digit as u8 + 1;
            for house in houses {
                used[house] ^= 1 << digit;
            }
            if fill(cell + 1, digits, used, random) {
                return true;
            }
            for house in houses {
                used[house] ^= 1 << digit;
            }
            free ^= 1 << digit;
        }
        false
    }
    let mut digits = [0; 81];
    fill(0, &mut digits, &mut [0; 27], random);
    digits
}

/// A search that has placed this many digits for each cell has gone wrong early on, and a new one is quicker.
const PLACEMENTS_PER_CELL: usize = 4;

/// Each cell's digit from 1, or `None` if this try has not led to a solved grid.
fn try_fill(houses: &Houses, random: &mut Random) -> Option<Vec<u8>> {
    let mut filling = Filling {
        houses_of: (0..houses.cell_count()).map(|cell| houses.of_cell(cell).collect()).collect(),
        missing: vec![(1 << houses.side()) - 1; houses.count()],
        digits: vec![0; houses.cell_count()],
        placements_left: PLACEMENTS_PER_CELL * houses.cell_count(),
    };
    filling.complete(random).then_some(filling.digits)
}

struct Filling {
    /// By cell.
    houses_of: Vec<Vec<usize>>,
    /// By house, a bit for each digit that it lacks.
    missing: Vec<u32>,
    digits: Vec<u8>,
    placements_left: usize,
}

impl Filling {
    /// Each level of recursion fills a cell.
    fn complete(&mut self, random: &mut Random) -> bool {
        let Some((cell, mut free)) = self.tightest_cell() else { return true };
        while free != 0 && self.placements_left > 0 {
            self.placements_left -= 1;
            let digit = random.bit_of(free);
            self.digits[cell] = digit as u8 + 1;
            self.toggle(cell, digit);
            if self.complete(random) {
                return true;
            }
            self.toggle(cell, digit);
            free ^= 1 << digit;
        }
        self.digits[cell] = 0;
        false
    }

    /// The first of the blank cells that can take the fewest digits, with those digits.
    fn tightest_cell(&self) -> Option<(usize, u32)> {
        let mut tightest: Option<(usize, u32)> = None;
        for cell in (0..self.digits.len()).filter(|&cell| self.digits[cell] == 0) {
            let free = self.houses_of[cell].iter().fold(u32::MAX, |free, &house| free & self.missing[house]);
            if free.count_ones() <= 1 {
                return Some((cell, free));
            }
            if tightest.is_none_or(|(_, fewest)| free.count_ones() < fewest.count_ones()) {
                tightest = Some((cell, free));
            }
        }
        tightest
    }

    fn toggle(&mut self, cell: usize, digit: u32) {
        for &house in &self.houses_of[cell] {
            self.missing[house] ^= 1 << digit;
        }
    }
}

/// How often each cell is offered to a neighbouring region.
const ROUNDS: usize = 6;
/// How many swaps are tried in a 4x4.
const SMALL_SWAPS: usize = 100;

/// A jigsaw with the side of these boxes and a solution of it, or `None` if this try has not led to one.
///
/// Most ways to cut a grid into regions have no solution, and it can take long to find that out. So the digits come
/// first. Two regions that swap cells with the same digit still have every digit once, and many such swaps turn the
/// boxes into a jigsaw. Only a 4x4 is too small for that, and small enough to do it the other way round.
fn try_jigsaw(boxes: BoxSize, random: &mut Random) -> Option<(Houses, Vec<u8>)> {
    let mut jigsaw = Jigsaw { boxes, regions: (0..boxes.side().pow(2)).map(|cell| boxes.box_of(cell) as u8).collect() };
    let mut regions = 0..boxes.side() as u8;
    if boxes.side() == 4 {
        jigsaw.swap_any_cells(random);
        let solution = try_fill(&jigsaw.houses(), random)?;
        // Nearly every way to cut up a 4x4 has some rectangle.
        return regions.any(|region| !jigsaw.is_rectangle(region)).then(|| (jigsaw.houses(), solution));
    }
    let solution = try_fill(&Houses::Boxes(boxes), random)?;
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
