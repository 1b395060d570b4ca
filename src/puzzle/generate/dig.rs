//! Digging a puzzle out of a solved grid: taking digits away for as long as the solution stays the only one.

use std::ops::RangeInclusive;

use super::{Random, Symmetry};
use crate::puzzle::solve::sudoku::classic::{self, Digits};
use crate::puzzle::solve::sudoku::{GUESS_TENTHS, Grader, Repertoire};
use crate::puzzle::{BoxSize, Difficulty, Houses, Sudoku, SudokuGrid};

const EASY_BLANKS: RangeInclusive<usize> = 40..=44;

/// What a difficulty stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Grading {
    /// The hardest technique needed, as `check` grades
    #[default]
    Technique,
    /// The number of blanks: 40 to 44 Easy, 45 to 49 Medium, 50 to 52 Hard
    Holes,
}

/// One try at a classic puzzle, in which a search tests each step. `None` unless it turns out to be of this difficulty.
pub fn by_search(grading: Grading, symmetry: Symmetry, difficulty: Difficulty, random: &mut Random) -> Option<Sudoku> {
    let solution = full_grid(random);
    let wanted = blanks(grading, difficulty);
    let most = wanted.as_ref().map_or(81, |range| range.start() + random.below(range.clone().count()));
    let mut orbits = symmetry.orbits(9);
    random.shuffle(&mut orbits);

    let mut stages = vec![solution];
    let mut givens = solution;
    for orbit in orbits {
        let mut dug = givens;
        for &cell in &orbit {
            dug[cell] = 0;
        }
        let is_free = |&cell: &usize| classic::has_solution_without(&dug, cell, solution[cell]);
        if count_blanks(&dug) <= most && !orbit.iter().any(is_free) {
            givens = dug;
            stages.push(dug);
        }
    }

    // A puzzle that has become too hard was easier a few digits ago.
    let grader = Grader::new(&Houses::CLASSIC);
    let (givens, found) = loop {
        let givens = stages.pop()?;
        if let Some(found) = grader.difficulty(&givens, &solution, difficulty) {
            break (givens, found);
        }
    };
    let fits = wanted.is_none_or(|range| range.contains(&count_blanks(&givens)))
        && (found == difficulty || grading == Grading::Holes)
        && (found < Difficulty::Expert || !grader.needs_guess(&givens, &solution));
    fits.then(|| sudoku(Houses::CLASSIC, &givens, &solution))
}

fn sudoku(houses: Houses, givens: &[u8], solution: &[u8]) -> Sudoku {
    Sudoku::new(houses, SudokuGrid::new(givens))
        .with_solution(SudokuGrid::new(solution))
        .expect("the givens were dug out of this solution")
}

fn count_blanks(digits: &Digits) -> usize {
    digits.iter().filter(|&&digit| digit == 0).count()
}

/// How many blanks a puzzle must have, where that is laid down.
fn blanks(grading: Grading, difficulty: Difficulty) -> Option<RangeInclusive<usize>> {
    match (grading, difficulty) {
        (_, Difficulty::Easy) => Some(EASY_BLANKS),
        (Grading::Holes, Difficulty::Medium) => Some(45..=49),
        (Grading::Holes, Difficulty::Hard) => Some(50..=52),
        _ => None,
    }
}

/// A solved grid. It has a search of its own, so that a change in the order of the solver's guesses cannot change it.
pub fn full_grid(random: &mut Random) -> Digits {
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

/// What one try is for.
#[derive(Clone, Copy)]
pub struct Goal {
    pub difficulty: Difficulty,
    /// Ten times the rating to dig up to.
    pub most_tenths: u32,
    /// Whether to stop at the share of blanks that an Easy classic puzzle has.
    pub is_half_full: bool,
    pub symmetry: Symmetry,
}

/// One try at a puzzle of any shape or rating, which takes digits out for as long as the techniques that are allowed
/// find them again. That keeps the solution the only one without a search, which on a large grid could take any time.
///
/// Returns a puzzle with this solution and ten times its rating, if it turns out to be of the goal's difficulty.
pub fn by_technique(houses: Houses, solution: &[u8], goal: Goal, random: &mut Random) -> Option<(Sudoku, u32)> {
    let Goal { difficulty, most_tenths, is_half_full, symmetry } = goal;
    let grader = Grader::new(&houses);
    let repertoire = Repertoire::new(difficulty, most_tenths);
    let wanted = is_half_full.then(|| easy_blanks(&houses));
    let most = wanted.as_ref().map_or(usize::MAX, |range| range.start() + random.below(range.clone().count()));
    let mut orbits = symmetry.orbits(houses.side());
    random.shuffle(&mut orbits);

    let (mut givens, mut blanks) = (solution.to_vec(), 0);
    for orbit in orbits {
        if blanks + orbit.len() > most {
            continue;
        }
        for &cell in &orbit {
            givens[cell] = 0;
        }
        if grader.finds(&orbit, &givens, solution, &repertoire) {
            blanks += orbit.len();
        } else {
            for &cell in &orbit {
                givens[cell] = solution[cell];
            }
        }
    }

    if wanted.is_some_and(|range| !range.contains(&blanks)) {
        return None;
    }
    // Most tries end too easy, which the first test finds out sooner than the full grade.
    if grader.difficulty(&givens, solution, difficulty) != Some(difficulty) {
        return None;
    }
    let grade = grader.grade(&givens, solution);
    let fits = grade.difficulty == difficulty && grade.tenths < GUESS_TENTHS;
    fits.then(|| (sudoku(houses, &givens, solution), grade.tenths))
}

fn easy_blanks(houses: &Houses) -> RangeInclusive<usize> {
    let classic = Houses::CLASSIC.cell_count();
    let scaled = |blanks: &usize| (blanks * houses.cell_count() + classic / 2) / classic;
    scaled(EASY_BLANKS.start())..=scaled(EASY_BLANKS.end())
}
