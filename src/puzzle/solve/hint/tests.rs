//! Hints go exactly as far as the Easy and Medium grades do.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::puzzle::generate::{Random, solved_grid};
use crate::puzzle::solve::sudoku::techniques::TECHNIQUES;
use crate::puzzle::solve::sudoku::tests::dug;
use crate::puzzle::{Difficulty, Variant, solve};
use crate::testing::{any_board, seeded};

/// The reasons of the hints that lead from `states` to a win.
fn follow(answer: &Answer, mut states: Grid<u8>) -> BTreeSet<&'static str> {
    let mut reasons = BTreeSet::new();
    while let Some(hint) = answer.hint(&states) {
        assert_eq!(states[(hint.x, hint.y)], 0, "{hint:?}");
        states[(hint.x, hint.y)] = hint.value;
        reasons.insert(hint.reason);
    }
    assert!(answer.is_solved(&states));
    reasons
}

#[test]
fn a_sudoku_takes_a_cell_of_the_solution_only_if_it_is_beyond_medium() {
    let mut all = BTreeSet::new();
    let variants = [None, Some(Variant::Diagonal), Some(Variant::Jigsaw)].into_iter().cycle();
    for ((seed, box_size), variant) in (0..60).zip(["3x2", "3x3", "2x4", "3x3"].into_iter().cycle()).zip(variants) {
        let mut random = Random::new(&[seed]);
        let (houses, solution) = solved_grid(box_size.parse().unwrap(), variant, &mut random);
        let givens = dug(&houses, &solution, (0..2 * solution.len()).map(|_| random.below(solution.len())));
        let difficulty = solve::sudoku::Grader::new(&houses).difficulty(&givens, &solution, Difficulty::Medium);
        let answer = Answer::of_sudoku(&houses, &SudokuGrid::new(solution));
        let reasons = follow(&answer, Grid::new(houses.side(), givens));
        let is_easy = reasons.iter().all(|reason| reason.ends_with("single") || *reason == "full house");
        let found = if is_easy { Difficulty::Easy } else { Difficulty::Medium };
        assert_eq!((!reasons.contains("solution")).then_some(found), difficulty, "{seed}");
        all.extend(reasons);
    }
    assert!(all.remove("solution"));
    assert_eq!(all, TECHNIQUES.iter().filter(|it| it.tier <= Difficulty::Medium).map(|it| it.name).collect());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_nonogram_takes_one_only_if_line_logic_stalls(board in prop_oneof![any_board(9, 2), any_board(7, 5)]) {
        let (picture, blank) = (board.without_crosses(), board.grid().map(|_| 0));
        let grade = solve::nonogram::grade(&Clues::of(&picture), None, &picture);
        let reasons = follow(&Answer::of_nonogram(&picture), blank);
        prop_assert_eq!(reasons.contains("solution"), grade.difficulty > Difficulty::Medium);
    }
}

#[test]
fn a_mistake_comes_first_unless_it_is_another_solution() {
    let answer = Answer::of_nonogram(&Board::sketch(&["#.", ".#"]));
    let wrong = Grid::new(2, vec![0, 1, 2, 2]);
    assert_eq!(answer.mistakes(&wrong), [1, 3]);
    assert_eq!(answer.hint(&wrong), Some(Hint { x: 1, y: 0, value: 2, reason: "mistake", cells: vec![1] }));
    let other = Grid::new(2, vec![0, 1, 1, 0]);
    assert_eq!((answer.mistakes(&other), answer.hint(&other)), (vec![], None));
}
