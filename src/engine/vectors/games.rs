//! Holds the games of the test vectors to thumbgen's own rules: each log replays to its save, and that has its feedback.

use std::collections::HashMap;

use serde::Deserialize;

use super::{Vectors, vectors};
use crate::base::Grid;
use crate::engine::manifest::PuzzleRecord;
use crate::format::read_moves;
use crate::puzzle::feedback::{auto_cross, line_feedback};
use crate::puzzle::history::{CellStates, History, MoveAction, Rules};
use crate::puzzle::{Board, Cell, Progress};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameCase {
    name: String,
    id: String,
    save: String,
    auto_cross: bool,
    state: HashMap<String, String>,
}

fn parse(level: &PuzzleRecord, save: &str) -> Progress {
    match save {
        "" => Progress::Nonogram(Board::blank(level.width as usize, level.height as usize)),
        _ if level.kind == "sudoku" => Progress::Sudoku(save.parse().unwrap()),
        _ => Progress::Nonogram(save.parse().unwrap()),
    }
}

fn cell_states(progress: &Progress) -> CellStates {
    let states = progress.states();
    let Progress::Sudoku(save) = progress else { return CellStates { states, marks: None } };
    let marks = Grid::from_fn(states.width(), states.height(), |x, y| save.marks(y * states.width() + x));
    CellStates { states, marks: Some(marks) }
}

fn spaced(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_log_replays_to_its_save() {
    let Vectors { manifest, games, .. } = vectors();
    for GameCase { name, id, save, state, .. } in games {
        let level = manifest.puzzles.iter().find(|level| level.id == id).unwrap();
        let start = parse(level, &format!("{}{}", level.givens, level.start));
        assert_eq!(spaced(start.states().values()), state["start"], "{name}");
        let highest = if level.kind == "sudoku" { level.width as usize } else { level.palette.matches(',').count() };
        let rules = Rules { givens: start.states().map(|&state| state != 0), highest_state: highest as u8 };
        let mut opened = cell_states(&start);
        if !save.is_empty() && !state["flags"].contains("refused") {
            let (given, saved) = (opened.states, cell_states(&parse(level, &save)));
            let state_at = |x, y| if given.row(y)[x] == 0 { saved.states.row(y)[x] } else { given.row(y)[x] };
            opened = CellStates { states: Grid::from_fn(given.width(), given.height(), state_at), ..saved };
        }
        let log = read_moves(state["log"].as_bytes()).unwrap();
        let mut history = History::new(opened, &rules);
        log.iter().for_each(|entry| history.apply(&entry.action).unwrap());
        let expected = cell_states(&parse(level, &state["save"]));
        assert_eq!(
            (history.cells().states.clone(), history.cells().marks.clone()),
            (expected.states, expected.marks),
            "{name}"
        );
    }
}

#[test]
fn each_save_has_its_feedback() {
    let Vectors { manifest, games, .. } = vectors();
    let mut crossed_games = 0;
    for GameCase { name, id, auto_cross: is_crossing, state, .. } in games {
        let level = manifest.puzzles.iter().find(|level| level.id == id).unwrap();
        let is_solved = match parse(level, &state["save"]) {
            Progress::Sudoku(save) => {
                let houses = level.houses().unwrap();
                assert_eq!(spaced(houses.conflicts(save.digits())), state["conflicts"], "{name}");
                assert_eq!(
                    spaced((0..houses.cell_count()).map(|cell| houses.region_of(cell))),
                    state["regions"],
                    "{name}"
                );
                save.digits().blanks() == 0 && state["conflicts"].is_empty()
            }
            Progress::Nonogram(board) => {
                let solution: Board = level.solution.parse().unwrap();
                let (rows, columns) = (solution.row_clues(), solution.column_clues());
                let lines = board.rows().map(<[Cell]>::to_vec).chain(board.columns());
                let clues = rows.iter().chain(&columns).zip(lines).map(|(clue, line)| {
                    let numbers = clue.iter().zip(line_feedback(clue, &line));
                    spaced(numbers.map(|(block, is_done)| {
                        format!(
                            "{}:{}{}",
                            block.length,
                            Cell::Filled(block.ink).state(),
                            if is_done { "+" } else { "" }
                        )
                    }))
                });
                assert_eq!(clues.collect::<Vec<_>>().join("|"), state["clues"], "{name}");
                let last = read_moves(state["log"].as_bytes()).unwrap().pop().map(|entry| entry.action);
                if is_crossing && matches!(last, Some(MoveAction::Move(ref change)) if change.to != 0) {
                    assert_eq!(auto_cross(&board, &rows, &columns).unwrap(), board, "{name}");
                    crossed_games += 1;
                }
                (board.row_clues(), board.column_clues()) == (rows, columns)
            }
        };
        assert_eq!([state["flags"].contains("solved"), state["percent"] == "100"], [is_solved; 2], "{name}");
    }
    assert!(crossed_games > 1);
}
