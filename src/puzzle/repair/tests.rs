//! Repairs, held against the solver and against brute force.

use proptest::prelude::*;

use super::*;
use crate::puzzle::solve::{self, DEFAULT_BUDGET, Solutions};
use crate::puzzle::{Body, Cell, Clues, Houses, Nonogram, OwnColors, Sudoku, SudokuGrid};
use crate::testing::seeded;

fn allowance(changes: usize) -> Allowance<'static> {
    Allowance { changes, accepts: &|_| true, budget: DEFAULT_BUDGET, effort: 300_000, insists: true }
}

fn remedy(picture: &Board, start: Option<&Board>, changes: usize) -> Remedy {
    nonogram(picture, start, allowance(changes), || Costs::of_fewest(picture)).unwrap()
}

/// By the grader, which shares no search with the repair.
fn needs_only_line_logic(picture: &Board, start: Option<&Board>) -> bool {
    let clues = Clues::of(picture);
    solve::nonogram::solve(&clues, start, None, DEFAULT_BUDGET) == Solutions::Unique(picture.clone())
        && solve::nonogram::grade(&clues, start, picture).techniques == ["line logic"]
}

/// Sparse noise, which line logic seldom solves.
fn noise(side: usize, inks: u8) -> impl Strategy<Value = Board> {
    let cell = prop_oneof![2 => Just(0), 1 => prop::sample::select(&[1u8, 3, 4][..inks.into()])];
    prop::collection::vec(cell.prop_map(|state| Cell::from_state(state).unwrap()), side * side)
        .prop_map(move |cells| Board::new(side, cells).unwrap())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn changes_make_a_picture_solvable_and_one_is_found_where_one_is_enough(
        picture in prop_oneof![noise(6, 1), noise(6, 3)],
    ) {
        let Remedy::Picture(changed) = remedy(&picture, None, 36) else {
            prop_assert!(needs_only_line_logic(&picture, None));
            return Ok(());
        };
        prop_assert!(needs_only_line_logic(&changed, None) && !needs_only_line_logic(&picture, None));
        let costs = Costs::of_fewest(&picture);
        let is_one_enough = (0..36).flat_map(|cell| costs.changes_of(cell)).any(|change| {
            let mut cells = picture.cells().to_vec();
            cells[change.cells[0]] = change.to;
            needs_only_line_logic(&Board::new(6, cells).unwrap(), None)
        });
        prop_assert_eq!(changed.differences(&picture).len() == 1, is_one_enough);
    }

    #[test]
    fn marks_make_a_picture_solvable_and_none_can_be_spared(picture in prop_oneof![noise(7, 1), noise(7, 2)]) {
        let Remedy::Start(start) = remedy(&picture, None, 0) else { return Ok(()) };
        prop_assert!(needs_only_line_logic(&picture, Some(&start)));
        prop_assert_eq!(remedy(&picture, Some(&start), 9), Remedy::Nothing);
        for place in start.differences(&Board::blank(7, 7)) {
            let mut fewer = start.clone();
            fewer.grid_mut()[place] = Cell::Empty;
            prop_assert!(!needs_only_line_logic(&picture, Some(&fewer)));
        }
    }
}

#[test]
fn too_many_changes_give_way_to_marks() {
    let knots = Board::sketch(&["#......", ".#.....", "..#....", "...#...", "....#..", ".....#."]);
    assert!(matches!(remedy(&knots, None, 1), Remedy::Start(_)));
    assert!(matches!(remedy(&knots, None, 9), Remedy::Picture(_)));
}

#[test]
fn the_cells_of_a_start_are_kept() {
    let picture = Board::sketch(&["#...", ".#..", "..#.", "...#"]);
    let start = Board::sketch(&["#...", "....", "....", "...."]);
    let Remedy::Picture(changed) = remedy(&picture, Some(&start), 9) else { panic!() };
    assert!(start.first_contradicted_by(&changed).is_none() && needs_only_line_logic(&changed, Some(&start)));
    let Remedy::Start(more) = remedy(&picture, Some(&start), 0) else { panic!() };
    assert_eq!(more.get(0, 0), Some(Cell::FILLED));
}

#[test]
fn a_cheap_cell_is_changed_before_a_dear_one() {
    let picture = Board::sketch(&["#.", ".#"]);
    for cheap in picture.grid().places() {
        let costs =
            || Costs::new(&picture, |place| [place; 4], |place, _, _| Some(if place == cheap { 1 } else { 500 }));
        let Ok(Remedy::Picture(changed)) = nonogram(&picture, None, allowance(2), costs) else { panic!() };
        assert_eq!(changed.differences(&picture), [cheap]);
    }
}

#[test]
fn a_budget_that_runs_out_is_an_error() {
    let body = Body::Nonogram(Nonogram::from_picture(Board::sketch(&["#..", ".#.", "..#"]), OwnColors::default()));
    let error = repair(&body, Policy { max_changes: None, keeps_hard: false, budget: 10 }, &mut Vec::new()).err();
    assert_eq!(error.unwrap().message(), "the budget of 10 steps ran out before a repair was found");
}

#[test]
fn a_sudoku_gets_the_fewest_givens_of_its_stored_solution() {
    let problem = "000000058004008000080300709901000000000050003000092005030000400400730000005010200";
    let solution = "312947658794568312586321749951673824278154963643892175137285496429736581865419237";
    let is_unique = |puzzle: &Sudoku| matches!(solve::sudoku::solve(puzzle, DEFAULT_BUDGET), Solutions::Unique(_));
    for blanked in [9, 20] {
        let givens = SudokuGrid::parse(&format!("{}{}", "0".repeat(blanked), &problem[blanked..])).unwrap();
        let solution = SudokuGrid::parse(solution).unwrap();
        let puzzle = Sudoku::new(Houses::CLASSIC, givens).with_solution(solution.clone()).unwrap();
        let found = givens::add_givens(&puzzle, &solution, DEFAULT_BUDGET, 2_000_000).unwrap();
        assert!(solution.first_changed(&found).is_none() && is_unique(&puzzle.with_givens(found.clone())));

        let with = |cell: usize| {
            let mut digits = puzzle.givens().digits().to_vec();
            digits[cell] = solution.digits()[cell];
            puzzle.with_givens(SudokuGrid::new(digits))
        };
        let added = puzzle.givens().blanks() - found.blanks();
        assert_eq!(added == 1, (0..81).any(|cell| is_unique(&with(cell))));
        assert!(added <= problem[..blanked].bytes().filter(|&digit| digit != b'0').count(), "{added}");
    }
}
