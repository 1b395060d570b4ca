//! The whole nonogram solver against brute force, and against itself on boards too large for that.

use std::collections::HashMap;

use super::*;
use crate::base::Grid;
use crate::puzzle::solve::DEFAULT_BUDGET;
use crate::puzzle::{Block, Cell, Difficulty};

fn picture(width: usize, height: usize, mut color_at: impl FnMut(usize, usize) -> usize) -> Board {
    Board::from_grid(Grid::from_fn(width, height, |x, y| line::cell_of(1 << color_at(x, y))))
}

fn noise(side: usize, inks: usize, percent: u8, seed: u64) -> Board {
    let mut random = fastrand::Rng::with_seed(seed);
    picture(side, side, |_, _| if random.u8(..100) < percent { 1 + random.u32(..inks as u32) as usize } else { 0 })
}

/// Every picture of a size, by its clues.
fn all_puzzles(width: usize, height: usize, colors: usize) -> HashMap<Clues, Vec<Board>> {
    let mut puzzles = HashMap::<_, Vec<_>>::new();
    for number in 0..colors.pow((width * height) as u32) {
        let picture = picture(width, height, |x, y| number / colors.pow((y * width + x) as u32) % colors);
        puzzles.entry(Clues::of(&picture)).or_default().push(picture);
    }
    puzzles
}

/// Counts solutions by trying every row that fits its clue.
fn count_by_rows(clues: &Clues, rows: &mut Vec<Cell>) -> usize {
    let (width, colors) = (clues.width(), clues.ink_count() + 1);
    let Some(clue) = clues.rows().get(rows.len() / width) else {
        return usize::from(Clues::of(&Board::new(width, rows.clone()).unwrap()) == *clues);
    };
    let fits_so_far = |rows: &[Cell], x: usize| {
        let blocks = Block::of_line(&rows.iter().skip(x).step_by(width).copied().collect::<Vec<_>>());
        blocks.len() <= clues.columns()[x].len() && clues.columns()[x].starts_with(&blocks[..blocks.len().max(1) - 1])
    };
    let mut count = 0;
    for number in 0..colors.pow(width as u32) {
        let row = picture(width, 1, |x, _| number / colors.pow(x as u32) % colors);
        if Block::of_line(row.cells()) == *clue {
            rows.extend(row.cells());
            if (0..width).all(|x| fits_so_far(rows, x)) {
                count += count_by_rows(clues, rows);
            }
            rows.truncate(rows.len() - width);
        }
    }
    count
}

/// Solves, verifies the solutions against the clues, and counts them up to two.
#[track_caller]
fn count(clues: &Clues, known: Option<&Board>) -> usize {
    let found = match solve(clues, None, known, DEFAULT_BUDGET) {
        Solutions::None => vec![],
        Solutions::Unique(only) => vec![only],
        Solutions::Multiple(first, second) => vec![first, second],
        Solutions::Unknown(_) => panic!("undecided: {clues:?}"),
    };
    assert!(found.iter().all(|solution| Clues::of(solution) == *clues));
    assert!(found.len() < 2 || found[0] != found[1]);
    assert!(known.is_none() || known == found.first());
    found.len()
}

#[test]
fn every_tiny_puzzle_agrees_with_brute_force() {
    for (width, height, colors) in [(1, 1, 2), (4, 3, 2), (2, 3, 3), (2, 2, 5)] {
        for (clues, pictures) in all_puzzles(width, height, colors) {
            assert_eq!(count(&clues, None), pictures.len().min(2), "{clues:?}");
            assert_eq!(count(&clues, pictures.last()), pictures.len().min(2), "{clues:?}");
        }
    }
}

#[test]
fn shuffled_clues_agree_with_brute_force() {
    let mut counts = [0; 3];
    for seed in 0..150 {
        let clues = Clues::of(&noise(5, 1, 40, seed));
        let mut columns = clues.columns().to_vec();
        columns.swap(0, seed as usize % 3);
        let clues = Clues::new(clues.rows().to_vec(), columns).unwrap();
        let expected = count_by_rows(&clues, &mut Vec::new()).min(2);
        assert_eq!(count(&clues, None), expected, "seed {seed}");
        counts[expected] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

/// A wrong nogood would lose solutions, and so end the list early or at a length that depends on the start.
#[test]
fn the_search_finds_the_same_solutions_from_any_start() {
    let all_solutions = |clues: &Clues, known: Option<&Board>| {
        let mut field = Candidates::new(clues, None, clues.ink_count(), DEFAULT_BUDGET);
        assert!(field.sweep().is_ok());
        let (mut search, mut found) = (LearningSearch::new(&mut field, known), Vec::new());
        while let Ok(Some(solution)) = search.next_solution() {
            found.push(solution.to_string());
            if !search.reject_solution() {
                break;
            }
        }
        found.sort();
        found
    };
    for seed in 0..24 {
        let picture = noise(10, 1 + seed as usize % 3, 40, seed);
        let clues = Clues::of(&picture);
        let found = all_solutions(&clues, None);
        assert!(found.contains(&picture.to_string()) && found.is_sorted_by(|a, b| a < b), "seed {seed}");
        assert_eq!(found, all_solutions(&clues, Some(&picture)), "seed {seed}");
    }
}

#[test]
fn a_short_budget_gives_unknown_and_never_a_wrong_verdict() {
    let picture = Board::sketch(&["##....", "..##..", "....##"]);
    let clues = Clues::of(&picture);
    let outcomes: Vec<_> = (0..100).map(|budget| solve(&clues, None, Some(&picture), budget * 10)).collect();
    assert_eq!(outcomes[0], Solutions::Unknown(Some(picture)));
    assert!(matches!(outcomes[99], Solutions::Multiple(..)));
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0] || *outcome == outcomes[99]));
}

#[test]
fn crosses_in_a_known_picture_are_empty_cells() {
    let picture = Board::sketch(&["#x", "x#"]);
    let expected = Solutions::Multiple(Board::sketch(&["#.", ".#"]), Board::sketch(&[".#", "#."]));
    assert_eq!(solve(&Clues::of(&picture), None, Some(&picture), 0), expected);
}

#[test]
fn grades_follow_the_logic_that_is_needed() {
    let grade_of = |picture: &Board| grade(&Clues::of(picture), None, picture);
    let plus = grade_of(&Board::sketch(&[".#.", "###", ".#."]));
    assert_eq!((plus.difficulty, plus.tenths, plus.techniques), (Difficulty::Easy, 15, vec!["line logic"]));

    // No line has anything to say, but a block in the wrong corner soon contradicts one.
    let stairs = Board::sketch(&["##..", "..##", "#..#", ".##."]);
    assert_eq!(count(&Clues::of(&stairs), None), 1);
    assert_eq!(grade_of(&stairs).difficulty, Difficulty::Hard);
}

/// A staircase of dominoes, whose only solution takes a counting argument that no single probe makes.
#[test]
fn a_puzzle_beyond_probing_is_unique_and_expert() {
    let dominoes = Board::sketch(&[
        "........###",
        "..........#",
        "......###.#",
        "........#..",
        "....###.#..",
        "......#....",
        "..###.#....",
        "....#......",
        "###.#......",
        "..#........",
        "..#........",
    ]);
    let clues = Clues::of(&dominoes);
    assert_eq!((count(&clues, None), count(&clues, Some(&dominoes))), (1, 1));
    assert_eq!(grade(&clues, None, &dominoes).techniques, ["line logic", "probing", "search"]);
}
