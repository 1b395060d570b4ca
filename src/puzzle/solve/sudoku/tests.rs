//! The search for any houses agrees with a second program, and keeps to its budget.

use super::*;
use crate::puzzle::generate::{Random, solved_grid};
use crate::puzzle::solve::DEFAULT_BUDGET;
use crate::puzzle::{Houses, Variant};

/// How many solutions a solver has found, once they have passed the rules and an exact cover has counted as many.
pub fn verified_count(sudoku: &Sudoku, solutions: Solutions<SudokuGrid>) -> usize {
    let found = match solutions {
        Solutions::None => vec![],
        Solutions::Unique(only) => vec![only],
        Solutions::Multiple(first, second) => vec![first, second],
        Solutions::Unknown(_) => panic!("{sudoku:?}"),
    };
    assert_eq!(found.len(), exact_cover::count_solutions(sudoku, 2), "{sudoku:?}");
    assert!(found.iter().all(|solution| sudoku.clone().with_solution(solution.clone()).is_ok()), "{sudoku:?}");
    assert!(found.len() < 2 || found[0] != found[1], "{sudoku:?}");
    found.len()
}

/// The givens that are left once each of `cells` is blanked, if the solution stays the only one.
pub fn dug(houses: &Houses, solution: &[u8], cells: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut givens = solution.to_vec();
    for cell in cells {
        let digit = std::mem::take(&mut givens[cell]);
        let sudoku = Sudoku::new(houses.clone(), SudokuGrid::new(givens.clone()));
        if !matches!(solve(&sudoku, DEFAULT_BUDGET), Solutions::Unique(_)) {
            givens[cell] = digit;
        }
    }
    givens
}

#[test]
fn verdicts_agree_with_an_exact_cover() {
    for variant in [None, Some(Variant::Diagonal), Some(Variant::Jigsaw)] {
        let mut counts = [0; 3];
        for (seed, box_size) in (0..60).zip(["2x2", "3x2", "2x3", "4x2", "3x3"].into_iter().cycle()) {
            let mut random = Random::new(&[seed]);
            let (houses, mut digits) = solved_grid(box_size.parse().unwrap(), variant, &mut random);
            let cells = digits.len();
            for _ in 0..cells * seed as usize / 30 {
                digits[random.below(cells)] = 0;
            }
            if seed % 3 == 0 {
                digits[random.below(cells)] = 1 + random.below(houses.side()) as u8;
            }
            let sudoku = Sudoku::new(houses, SudokuGrid::new(digits));
            counts[verified_count(&sudoku, solve(&sudoku, DEFAULT_BUDGET))] += 1;
        }
        assert!(counts.iter().all(|&count| count > 5), "{variant:?}: {counts:?}");
    }
}

#[test]
fn a_large_grid_stops_at_its_budget() {
    let (houses, solution) = solved_grid("4x4".parse().unwrap(), None, &mut Random::new(&[1]));
    let first_row = [&solution[..16], &[0; 240]].concat();
    let (open, solution) = (Sudoku::new(houses, SudokuGrid::new(first_row)), SudokuGrid::new(solution));
    assert_eq!(solve(&open, 1000), Solutions::Unknown(None));
    assert!(matches!(solve(&open, DEFAULT_BUDGET), Solutions::Multiple(..)));
    assert_eq!(solve(&open.with_solution(solution.clone()).unwrap(), 1000), Solutions::Unknown(Some(solution)));
}
