//! New puzzles of every shape have one solution, and the grade that was asked for.

use super::*;
use crate::puzzle::solve::sudoku::{self, GUESS_TENTHS, exact_cover};
use crate::puzzle::solve::{DEFAULT_BUDGET, Solutions};
use crate::puzzle::{BoxSize, Difficulty, Variant};

fn recipe(box_size: &str, variant: Option<Variant>) -> Recipe {
    let box_size = box_size.parse().unwrap();
    Recipe { seed: 1, grading: Grading::Technique, symmetry: Symmetry::None, box_size, variant, band: None }
}

fn levels(recipe: Recipe, difficulty: Difficulty, count: u64, taken: &[&Sudoku]) -> Result<Vec<Sudoku>> {
    let taken = taken.iter().map(|&sudoku| Fingerprint::of(&Body::Sudoku(sudoku.clone()))).collect();
    let slots: Vec<_> = (1..=count).map(|number| DatabaseSlot { difficulty, number }).collect();
    fill_slots(recipe, &slots, taken, || ())
}

/// Returns ten times its rating.
fn assert_proper(level: &Sudoku, difficulty: Difficulty) -> u32 {
    let (solution, name) = (level.solution().unwrap(), format!("{:?} {}", level.houses(), level.givens()));
    assert_eq!(exact_cover::count_solutions(level, 2), 1, "{name}");
    assert_eq!(sudoku::solve(level, DEFAULT_BUDGET), Solutions::Unique(solution.clone()), "{name}");
    let grade = sudoku::grade(level, solution);
    assert!(grade.difficulty == difficulty && grade.tenths < GUESS_TENTHS, "{name}: {grade:?}");
    grade.tenths
}

const VARIANTS: [Option<Variant>; 3] = [None, Some(Variant::Diagonal), Some(Variant::Jigsaw)];

#[test]
fn a_second_program_finds_one_solution_for_every_box_and_variant() {
    for box_size in [4, 6, 8, 9, 12, 16].into_iter().flat_map(BoxSize::all) {
        for variant in VARIANTS {
            let level = &levels(recipe(&box_size.to_string(), variant), Difficulty::Easy, 1, &[]).unwrap()[0];
            assert_eq!((level.houses().side(), level.houses().variant()), (box_size.side(), variant));
            assert_proper(level, Difficulty::Easy);
        }
    }
}

#[test]
fn a_level_has_the_grade_of_its_slot() {
    let medium = [Difficulty::Medium];
    for (box_size, difficulties) in [("3x2", &Difficulty::ALL[1..]), ("3x3", &Difficulty::ALL), ("4x3", &medium)] {
        for variant in VARIANTS {
            for &difficulty in difficulties {
                assert_proper(&levels(recipe(box_size, variant), difficulty, 1, &[]).unwrap()[0], difficulty);
            }
        }
    }
    let smallest = recipe("2x2", Some(Variant::Jigsaw));
    assert_proper(&levels(smallest, Difficulty::Medium, 1, &[]).unwrap()[0], Difficulty::Medium);
}

#[test]
fn puzzles_spread_over_their_band() {
    let recipe = Recipe { band: "1.2..2.3".parse().ok(), ..recipe("3x3", None) };
    let levels = levels(recipe, Difficulty::Easy, 10, &[]).unwrap();
    let ratings: HashSet<_> = levels.iter().map(|level| assert_proper(level, Difficulty::Easy)).collect();
    assert!(ratings.len() >= 4 && ratings.iter().all(|tenths| (12..=23).contains(tenths)), "{ratings:?}");
}

#[test]
fn a_band_reaches_the_ratings_that_only_a_harder_technique_has() {
    let recipe = Recipe { band: "1.7..2.0".parse().ok(), ..recipe("3x3", None) };
    let level = levels(recipe, Difficulty::Easy, 1, &[]).unwrap().remove(0);
    assert!((17..=20).contains(&assert_proper(&level, Difficulty::Easy)));
}

#[test]
fn a_puzzle_that_is_taken_gives_way_to_another() {
    let level = |taken: &[&Sudoku]| levels(recipe("3x3", None), Difficulty::Easy, 1, taken).unwrap().remove(0);
    let first = level(&[]);
    let second = level(&[&first]);
    let third = level(&[&first, &second]);
    assert!(first != second && first != third && second != third);
}

#[test]
fn a_shape_with_few_puzzles_runs_out() {
    let recipe = Recipe { symmetry: Symmetry::Rotate90, ..recipe("2x2", Some(Variant::Diagonal)) };
    let error = levels(recipe, Difficulty::Easy, 300, &[]).unwrap_err();
    assert!(error.message().starts_with("there are too few such puzzles"), "{error}");
}
