//! Counting a classic 9x9 sudoku's solutions by propagation and backtracking.
//!
//! A band is three rows of the grid, and a digit's candidates in it are 27 bits of one word. A row meets a box in a
//! triad of cells, and a digit takes three triads of a band that share no row or box. One table lookup therefore
//! applies every single and locked candidate along the band.

use super::cover;
use crate::puzzle::Houses;
use crate::puzzle::solve::Solutions;

/// Each cell's digit from 1 to 9, or 0 for a blank.
pub type Digits = [u8; 81];

/// The solutions of a sudoku. The verdict is never unknown.
pub fn solve(givens: &Digits) -> Solutions<Digits> {
    /// Far more than the hardest proper puzzles take.
    const GUESSES: u64 = 10_000;
    let (mut found, mut guesses_left) = (Vec::new(), GUESSES);
    Bands::new(givens).search(&mut guesses_left, &mut |solution| {
        found.push(solution.grid());
        found.len() == 2
    });
    if guesses_left == 0 { solve_patiently(givens) } else { Solutions::from_found(found) }
}

/// For grids of few givens, whose contradiction plain backtracking can take hours to come upon.
fn solve_patiently(givens: &Digits) -> Solutions<Digits> {
    cover::solve(&Houses::CLASSIC, givens, u64::MAX).map(|digits| std::array::from_fn(|cell| digits[cell]))
}

/// Whether some solution has another digit than `digit` in a blank `cell`. That is the quick way to tell whether a
/// puzzle stays unique when a given is taken away.
pub fn has_solution_without(givens: &Digits, cell: usize, digit: u8) -> bool {
    let mut bands = Bands::new(givens);
    bands.candidates[cell / 27][usize::from(digit - 1)] &= !(1 << (cell % 27));
    let mut unlimited = u64::MAX;
    bands.search(&mut unlimited, &mut |_| true)
}

const ROW: u32 = 0o777;
const BAND: u32 = 0o777_777_777;
/// Multiplies a row's bits into whole columns.
const EVERY_ROW: u32 = 0o001_001_001;

/// For the cells of a row, which of its three triads hold any.
static TRIADS: [u8; 512] = {
    let mut table = [0; 512];
    let mut row = 0;
    while row < 512 {
        table[row] = (row & 0o7 != 0) as u8 | ((row & 0o70 != 0) as u8) << 1 | ((row & 0o700 != 0) as u8) << 2;
        row += 1;
    }
    table
};

/// For the triads of a band that a digit may take, the cells of those that are part of a whole placement.
static PLACEABLE: [u32; 512] = {
    const BOX_OF_EACH_ROW: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * 6 {
        let (triads, [a, b, c]) = (index / 6, BOX_OF_EACH_ROW[index % 6]);
        let needed = 1 << a | 8 << b | 64 << c;
        if triads & needed == needed {
            table[triads] |= 0o7 << (3 * a) | 0o7_000 << (3 * b) | 0o7_000_000 << (3 * c);
        }
        index += 1;
    }
    table
};

/// For the columns of a band that a digit may take, the cells of those that are the only one of their box.
static CLAIMED: [u32; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * 3 {
        let in_box = (index / 3) as u32 & 0o7 << (index % 3 * 3);
        if in_box.is_power_of_two() {
            table[index / 3] |= in_box * EVERY_ROW;
        }
        index += 1;
    }
    table
};

/// For the cells of a row, the same if there is just one.
static LONE: [u16; 512] = {
    let mut table = [0; 512];
    let mut column = 0;
    while column < 9 {
        table[1 << column] = 1 << column;
        column += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Bands {
    /// By band, then digit.
    candidates: [[u32; 9]; 3],
    /// `candidates` as they were when last narrowed, to skip those that have not changed.
    narrowed: [[u32; 9]; 3],
    unsolved: [u32; 3],
}

struct Contradiction;

impl Bands {
    fn new(givens: &Digits) -> Self {
        let mut bands = Self { candidates: [[BAND; 9]; 3], narrowed: [[u32::MAX; 9]; 3], unsolved: [BAND; 3] };
        for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            bands.place(cell / 27, usize::from(digit - 1), 1 << (cell % 27));
        }
        bands
    }

    /// Takes the digit out of the rest of the cell's row. Narrowing does everything else.
    fn place(&mut self, band: usize, digit: usize, cell: u32) {
        let row = ROW << (cell.trailing_zeros() / 9 * 9);
        self.candidates[band][digit] &= !row | cell;
    }

    /// Visits solutions until `enough` says so or no guess is left, and tells whether it stopped early. Each level of
    /// recursion solves a cell.
    fn search(mut self, guesses_left: &mut u64, enough: &mut impl FnMut(&Self) -> bool) -> bool {
        loop {
            let Ok(pairs) = self.propagate() else { return false };
            if self.unsolved == [0; 3] {
                return enough(&self);
            }
            let (band, digit, cell) = self.choose(pairs);
            let mut guess = self;
            guess.place(band, digit, cell);
            *guesses_left -= 1;
            if *guesses_left == 0 || guess.search(guesses_left, enough) {
                return true;
            }
            self.candidates[band][digit] &= !cell;
        }
    }

    /// Returns the cells that are left with two candidates.
    fn propagate(&mut self) -> Result<[u32; 3], Contradiction> {
        loop {
            while self.narrow::<0>()? | self.narrow::<1>()? | self.narrow::<2>()? {}
            let mut pairs = [0; 3];
            let mut placed = false;
            for (band, pairs) in pairs.iter_mut().enumerate() {
                let (mut once, mut twice, mut thrice) = (0, 0, 0);
                for cells in self.candidates[band] {
                    thrice |= twice & cells;
                    twice |= once & cells;
                    once |= cells;
                }
                if once != BAND {
                    return Err(Contradiction);
                }
                *pairs = twice & !thrice;
                let mut singles = self.unsolved[band] & !twice;
                while singles != 0 {
                    let cell = singles & singles.wrapping_neg();
                    self.place(band, self.digit_at(band, cell).ok_or(Contradiction)?, cell);
                    singles ^= cell;
                    placed = true;
                }
            }
            if !placed {
                return Ok(pairs);
            }
        }
    }

    /// Narrows each digit of a band that has changed, and tells whether there was one.
    fn narrow<const B: usize>(&mut self) -> Result<bool, Contradiction> {
        let rows = |cells: u32| [0, 9, 18].map(|shift| (cells >> shift & ROW) as usize);
        let mut changed = false;
        for digit in 0..9 {
            let mut cells = self.candidates[B][digit];
            if cells == self.narrowed[B][digit] {
                continue;
            }
            let [top, middle, bottom] = rows(cells).map(|row| usize::from(TRIADS[row]));
            cells &= PLACEABLE[(top | middle << 3 | bottom << 6) % 512];
            if cells == 0 {
                return Err(Contradiction);
            }
            let [top, middle, bottom] = rows(cells);
            let claimed = CLAIMED[top | middle | bottom];
            self.candidates[(B + 1) % 3][digit] &= !claimed;
            self.candidates[(B + 2) % 3][digit] &= !claimed;
            let solved = u32::from(LONE[top]) | u32::from(LONE[middle]) << 9 | u32::from(LONE[bottom]) << 18;
            self.unsolved[B] &= !solved;
            for other in &mut self.candidates[B] {
                *other &= !solved;
            }
            self.candidates[B][digit] = cells;
            self.narrowed[B][digit] = cells;
            changed = true;
        }
        Ok(changed)
    }

    /// A candidate to try: of a cell with only two if there is one, in the band with the most left to solve.
    fn choose(&self, pairs: [u32; 3]) -> (usize, usize, u32) {
        let choices = if pairs == [0; 3] { self.unsolved } else { pairs };
        let band = (0..3).max_by_key(|&band| (choices[band] != 0, self.unsolved[band].count_ones())).unwrap_or(0);
        let cell = choices[band] & choices[band].wrapping_neg();
        (band, self.digit_at(band, cell).expect("propagation leaves no cell without a candidate"), cell)
    }

    fn digit_at(&self, band: usize, cell: u32) -> Option<usize> {
        self.candidates[band].iter().position(|cells| cells & cell != 0)
    }

    fn grid(&self) -> Digits {
        let digit = |cell: usize| self.digit_at(cell / 27, 1 << (cell % 27)).map_or(0, |digit| digit as u8 + 1);
        std::array::from_fn(digit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::generate::{Random, full_grid};
    use crate::puzzle::solve::sudoku::tests::verified_count;
    use crate::puzzle::{Sudoku, SudokuGrid};

    #[test]
    fn verdicts_agree_with_an_exact_cover() {
        let mut counts = [0; 3];
        for seed in 0..120 {
            let mut random = Random::new(&[seed]);
            let mut digits = full_grid(&mut random);
            for _ in 0..seed % 60 {
                digits[random.below(81)] = 0;
            }
            if seed % 4 == 0 {
                digits[random.below(81)] = 1 + random.below(9) as u8;
            }
            let sudoku = Sudoku::new(Houses::CLASSIC, SudokuGrid::new(digits));
            verified_count(&sudoku, solve_patiently(&digits).map(SudokuGrid::new));
            counts[verified_count(&sudoku, solve(&digits).map(SudokuGrid::new))] += 1;
        }
        assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
    }

    /// 1, 2 and 3 have only two cells of the bottom middle box between them, and nothing else is wrong.
    #[test]
    fn a_contradiction_that_guesses_seldom_touch_is_found() {
        let rows = ["000100000", "000200000", "000300000", "000001000", "000002000", "000003000", "123000000"];
        let givens = SudokuGrid::parse(&format!("{:0<81}", rows.concat())).unwrap();
        assert_eq!(solve(givens.digits().try_into().unwrap()), Solutions::None);
    }

    #[test]
    fn any_two_givens_that_clash_leave_no_solution() {
        for (first, second) in (0..81).flat_map(|first| (0..first).map(move |second| (first, second))) {
            let givens = std::array::from_fn(|cell| u8::from(cell == first || cell == second) * 7);
            let has_conflict = !Houses::CLASSIC.conflicts(&SudokuGrid::new(givens)).is_empty();
            assert_eq!(solve(&givens) == Solutions::None, has_conflict, "{givens:?}");
        }
    }
}
