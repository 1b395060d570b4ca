//! Holds the code behind `render --progress` to the test vectors that the engines' helpers are held to.

mod games;

use std::collections::HashMap;

use serde::Deserialize;

use crate::base::Color;
use crate::engine::manifest::{Manifest, PuzzleRecord};
use crate::puzzle::{Board, Body, Nonogram, OwnColors, Progress, Sudoku, SudokuGrid, SudokuSave};
use crate::render::draw::Style;
use crate::render::picture;
use crate::render::resolve::{self, State};

#[derive(Deserialize)]
struct Vectors {
    legend: HashMap<char, Color>,
    manifest: Manifest,
    codec: Vec<CodecCase>,
    sudoku: Vec<SudokuCase>,
    thumbnails: Vec<ThumbnailCase>,
    games: Vec<games::GameCase>,
}

#[derive(Deserialize)]
struct CodecCase {
    name: String,
    text: String,
    refused: bool,
    cells: Vec<String>,
    encoded: String,
}

#[derive(Deserialize)]
struct SudokuCase {
    name: String,
    text: String,
    refused: bool,
    cells: Vec<u8>,
    marks: Vec<u16>,
    encoded: String,
}

#[derive(Deserialize)]
struct ThumbnailCase {
    name: String,
    id: String,
    progress: String,
    completed: bool,
    refused: bool,
    pixels: Vec<String>,
}

fn vectors() -> Vectors {
    serde_json::from_str(include_str!("../../../tests/engines/vectors.json")).unwrap()
}

#[test]
fn progress_strings() {
    for CodecCase { name, text, refused, cells, encoded } in vectors().codec {
        let found = text.parse::<Board>().ok().map(|board| {
            let rows = board.grid().rows().map(|row| row.iter().map(|cell| cell.state().to_string()).collect());
            (rows.collect::<Vec<String>>(), board.to_string())
        });
        assert_eq!(found, (!refused).then_some((cells, encoded)), "{name}");
    }
}

#[test]
fn sudoku_saves() {
    for SudokuCase { name, text, refused, cells, marks, encoded } in vectors().sudoku {
        let found = text.parse::<SudokuSave>().ok().map(|save| {
            let digits = save.digits().digits().to_vec();
            ((0..digits.len()).map(|cell| save.marks(cell)).collect::<Vec<_>>(), digits, save.to_string())
        });
        assert_eq!(found, (!refused).then_some((marks, cells, encoded)), "{name}");
    }
}

#[test]
fn thumbnails() {
    let Vectors { legend, manifest, thumbnails, .. } = vectors();
    let mut drawn = 0;
    for ThumbnailCase { name, id, progress, completed, refused, pixels } in thumbnails {
        // Looking up an id, a blank and a reveal are a helper's own work, and draw no board.
        let Some(level) = manifest.puzzles.iter().find(|level| level.id == id) else { continue };
        if if completed { level.reveal_width > 0 } else { progress.is_empty() } {
            continue;
        }
        let rows = pixels.iter().map(|row| row.chars().map(|symbol| legend[&symbol]).collect());
        assert_eq!(draw(level, (!completed).then_some(&progress)), (!refused).then(|| rows.collect()), "{name}");
        drawn += 1;
    }
    assert!(drawn > 40, "{drawn}");
}

/// The rows of a save's thumbnail, or without one of the solution's.
fn draw(level: &PuzzleRecord, save: Option<&String>) -> Option<Vec<Vec<Color>>> {
    let (body, progress) = if level.kind == "sudoku" {
        let [givens, solution] = [&level.givens, &level.solution].map(|digits| SudokuGrid::parse(digits).unwrap());
        let progress = save.map(|save| save.parse().ok().map(Progress::Sudoku));
        (Body::Sudoku(Sudoku::new(level.houses().unwrap(), givens).with_solution(solution).unwrap()), progress)
    } else {
        let palette: Vec<Color> = level.palette.split(',').map(|color| color.parse().unwrap()).collect();
        let colors = OwnColors::new([&palette[1..2], &palette[3..]].concat(), Some(palette[0]));
        let progress = save.map(|save| save.parse().ok().map(Progress::Nonogram));
        (Body::Nonogram(Nonogram::from_picture(level.solution.parse().unwrap(), colors)), progress)
    };
    let state = match &progress {
        Some(progress) => State::Progress(progress.as_ref()?),
        None => State::Solved,
    };
    let style = Style::default();
    let view = resolve::view(&body, state, &style, 0).ok()?;
    Some(picture::thumbnail(&view, &style).rows().map(<[Color]>::to_vec).collect())
}
