//! `thumbgen board`, and `render --grid`.

use std::collections::BTreeSet;

use image::RgbaImage;
use image::imageops::crop_imm;
use serde_json::{Value, json};

use crate::reference::assert_matches;
use crate::support::{Sandbox, fixture, sketch, words};

const GIVENS: &str = "103050709050709020709020406030507090507090204090204060305070902070902040902040608";
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const BLUE: [u8; 4] = [0x33, 0x66, 0xcc, 255];
const RED: [u8; 4] = [0xd6, 0x28, 0x28, 255];
const GREY: [u8; 4] = [200, 200, 200, 255];

/// A board's picture, with the layout that tells where its cells are.
struct Drawn {
    image: RgbaImage,
    layout: Value,
}

impl Drawn {
    /// `puzzle` is the text of a file.
    fn new(puzzle: &str, flags: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("puzzle.txt", puzzle).ok(&words(&format!("board puzzle.txt -o b.png --layout b.json {flags}")));
        Self { image: sandbox.image("b.png"), layout: sandbox.json("b.json") }
    }

    /// The first cell's corner, and the pitch.
    fn grid(&self) -> [u32; 3] {
        ["x", "y", "cell"].map(|key| self.layout["grid"][key].as_u64().unwrap() as u32)
    }

    /// A cell, without two pixels of lines on each side.
    fn cell(&self, x: u32, y: u32) -> RgbaImage {
        let [left, top, cell] = self.grid();
        crop_imm(&self.image, left + x * cell + 2, top + y * cell + 2, cell - 3, cell - 3).to_image()
    }

    /// The middle pixel of each cell.
    fn cells(&self, columns: u32, rows: u32) -> Vec<String> {
        let [left, top, cell] = self.grid();
        let middle = |x, y| self.image[(left + x * cell + cell / 2, top + y * cell + cell / 2)];
        sketch(&RgbaImage::from_fn(columns, rows, middle))
    }

    /// What stands left of a row, short of the border.
    fn row_clue(&self, y: u32) -> RgbaImage {
        let [left, top, cell] = self.grid();
        crop_imm(&self.image, 0, top + y * cell, left - 1, cell).to_image()
    }

    fn column_clue(&self, x: u32) -> RgbaImage {
        let [left, top, cell] = self.grid();
        crop_imm(&self.image, left + x * cell, 0, cell, top - 1).to_image()
    }
}

fn colors(image: &RgbaImage) -> BTreeSet<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

/// The blank pixels to the left of the dark ones, to their right, above and below.
fn margins(image: &RgbaImage) -> [u32; 4] {
    let dark = || image.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] < 200);
    let least = |distance: &dyn Fn(u32, u32) -> u32| dark().map(|(x, y, _)| distance(x, y)).min().unwrap();
    [least(&|x, _| x), least(&|x, _| image.width() - 1 - x), least(&|_, y| y), least(&|_, y| image.height() - 1 - y)]
}

/// The givens, with the player's digit in the second cell.
fn entered(digit: char) -> String {
    format!("1{digit}{}", &GIVENS[2..])
}

#[test]
fn sudoku_givens_are_black_and_the_players_digits_blue() {
    let blank = Drawn::new(GIVENS, "");
    assert_eq!(colors(&blank.cell(1, 0)), [WHITE].into());
    for flags in [format!("--progress {}", entered('2')), "--solution".into()] {
        let board = Drawn::new(GIVENS, &flags);
        assert!(colors(&board.cell(0, 0)).contains(&BLACK) && !colors(&board.cell(0, 0)).contains(&BLUE));
        assert!(colors(&board.cell(1, 0)).contains(&BLUE) && !colors(&board.cell(1, 0)).contains(&BLACK));
    }
}

#[test]
fn a_hint_frames_its_cell_and_tints_the_cells_that_say_why() {
    let board = Drawn::new("1D|0B1B0B|0B1B0B", "--hint --progress 1D|0D|0D");
    assert_eq!(board.layout["hint"], json!({ "x": 1, "y": 1, "value": 1, "reason": "column", "cells": [1, 4, 7] }));
    let [ghost, tinted, plain] = [(1, 1), (1, 2), (0, 2)].map(|(x, y)| board.cell(x, y)[(9, 9)].0);
    assert!(ghost[0] > 0 && ghost[0] < tinted[0] && tinted[0] < tinted[2] && plain == WHITE, "{ghost:?} {tinted:?}");

    let wrong = Drawn::new(GIVENS, &format!("--hint --progress {}", entered('4')));
    assert_eq!(wrong.layout["hint"], json!({ "x": 1, "y": 0, "value": 2, "reason": "mistake", "cells": [1] }));
    assert!(colors(&wrong.image).contains(&RED));
    assert_eq!(Drawn::new(GIVENS, "--hint --solution").layout.get("hint"), None);
    // The crosses are on the board, so no hint asks for them again.
    let crossed = Drawn::new("1B0C|0D|0C1B", "--hint --auto-cross");
    assert_eq!(crossed.layout["hint"]["reason"], "solution");
}

#[test]
fn conflicts_are_marked_only_on_request() {
    let progress = format!("--progress {}", entered('3'));
    assert!(!colors(&Drawn::new(GIVENS, &progress).image).contains(&RED));
    let board = Drawn::new(GIVENS, &format!("{progress} --conflicts"));
    assert!(colors(&board.cell(1, 0)).contains(&RED));
    assert_ne!(board.cell(2, 0)[(0, 0)].0, WHITE, "the given that it repeats");
    assert_eq!(board.cell(0, 0)[(0, 0)].0, WHITE);
}

#[test]
fn digits_are_centred_at_any_size() {
    let digits = format!("123456789{}", "0".repeat(72));
    for cell in [12, 17, 24, 37, 48] {
        let board = Drawn::new(&digits, &format!("--cell {cell}"));
        for x in 0..9 {
            let [left, right, top, bottom] = margins(&board.cell(x, 0));
            assert!(left.abs_diff(right) <= 1 && top == bottom, "digit {} in {cell} pixels", x + 1);
        }
    }
}

#[test]
fn the_font_size_sets_the_height_of_digits() {
    for (size, height) in [(20, 15), (44, 32)] {
        let cell = Drawn::new(GIVENS, &format!("--font-size {size}")).cell(0, 0);
        let [_, _, top, bottom] = margins(&cell);
        assert_eq!(cell.height() - top - bottom, height);
    }
}

#[test]
fn below_ten_pixels_digits_are_bitmaps() {
    let board = Drawn::new(GIVENS, "--cell 9");
    assert_eq!(sketch(&board.cell(2, 0)), [".###..", "...#..", "..##..", "...#..", ".###..", "......"]);
    assert!(colors(&Drawn::new(GIVENS, "--cell 10").image).len() > 2);
}

#[test]
fn a_nonogram_is_blank_unless_a_state_is_asked_for() {
    let cells = |flags| Drawn::new("1C0B|0B1C", flags).cells(3, 2);
    assert_eq!(cells(""), ["...", "..."]);
    assert_eq!(cells("--solution"), ["##.", ".##"]);
    assert_eq!(cells("--progress 1B0B2B|0D"), ["#.x", "..."]);
    assert_eq!(cells("--progress 1B0B2B|0D --crosses hide"), ["#..", "..."]);
    assert_eq!(cells("--progress 1C0B|0D --auto-cross"), ["##x", "x.."]);
}

#[test]
fn a_cross_is_drawn_and_is_no_flat_cell() {
    let cell = Drawn::new("1C0B|0B1C", "--progress 0B2B0B|0D").cell(1, 0);
    assert_eq!([cell[(14, 14)].0, cell[(9, 19)].0, cell[(14, 8)].0, cell[(0, 0)].0], [GREY, GREY, WHITE, WHITE]);
}

#[test]
fn a_cross_shows_on_a_background_of_its_own_colour() {
    let puzzle = r#"<puzzleset><puzzle backgroundcolor="fog"><color name="fog" char=".">c8c8c8</color>
        <color name="black" char="X">000</color><solution><image>|X.|</image></solution></puzzle></puzzleset>"#;
    let cell = Drawn::new(puzzle, "--progress 0B2B").cell(1, 0);
    assert_eq!([cell[(0, 0)].0, cell[(14, 14)].0], [GREY, [125, 125, 125, 255]]);
}

#[test]
fn every_fifth_line_is_thick_and_all_are_centred_on_the_layouts_grid() {
    let board = Drawn::new("1H", "--cell 30");
    let [left, top, cell] = board.grid();
    let line = |index: u32| -> String {
        (0..5)
            .map(|x| if board.image[(left + index * cell + x - 2, top + 15)].0 == BLACK { '#' } else { '.' })
            .collect()
    };
    assert_eq!(cell, 30);
    assert_eq!([0, 1, 4, 5, 6, 7].map(line), [".###.", "..#..", "..#..", ".###.", "..#..", ".###."]);
}

#[test]
fn satisfied_numbers_are_dimmed_and_reported() {
    let (puzzle, progress) = ("1B0B1E0B1C0B", "--progress 1B2B1C0B1B2B1C2B --margin 0");
    let board = Drawn::new(puzzle, progress);
    assert_eq!(board.layout["rows"], json!([{"clue": [1, 4, 2], "done": [true, false, true]}]));
    assert_eq!(board.layout["columns"][1], json!({"clue": [], "done": []}));
    assert_eq!(board.layout["columns"][4], json!({"clue": [1], "done": [false]}));
    let is_strong = |board: &Drawn| {
        [0, 1, 2]
            .map(|slot| colors(&crop_imm(&board.row_clue(0), 2 + 32 * slot, 0, 32, 32).to_image()).contains(&BLACK))
    };
    assert_eq!(is_strong(&board), [false, true, false]);
    assert_eq!(is_strong(&Drawn::new(puzzle, &format!("{progress} --no-feedback"))), [true; 3]);
}

#[test]
fn a_zero_dims_once_the_game_has_begun_unless_its_line_has_a_fill() {
    let is_strong = |flags| colors(&Drawn::new("1C|0C", flags).row_clue(1)).contains(&BLACK);
    assert_eq!(["", "--progress 1B0B|0C", "--progress 0C|1B0B"].map(is_strong), [true, false, true]);
}

#[test]
fn three_digit_clues_stay_within_their_column() {
    let tall = vec!["0B1B0B"; 188].join("|");
    for cell in [6, 9, 10, 16] {
        let board = Drawn::new(&tall, &format!("--cell {cell}"));
        let plain = Drawn::new("0B1B0B", &format!("--cell {cell}"));
        for x in [0, 2] {
            let dark = |board: &Drawn| board.column_clue(x).pixels().filter(|pixel| pixel[0] < 200).count();
            assert_eq!(dark(&board), dark(&plain), "column {x} in {cell} pixels");
        }
        assert!(margins(&board.column_clue(1))[0] > 0, "{cell} pixels");
    }
}

#[test]
fn colour_clues_stand_on_chips() {
    let board = Drawn::new("1B3B|0B3B", "--filled red --inks blue");
    let has = |clue: RgbaImage| [[255, 0, 0, 255], [0, 0, 255, 255]].map(|ink| colors(&clue).contains(&ink));
    assert_eq!([has(board.row_clue(0)), has(board.row_clue(1))], [[true, true], [false, true]]);
    assert_eq!(has(board.column_clue(0)), [true, false]);
}

#[test]
fn the_highlight_tints_a_row_and_a_column() {
    let board = Drawn::new("1E|1E|1E", "--highlight 2,0");
    assert_eq!(board.cells(4, 3), ["????", "..?.", "..?."]);
    assert_ne!(board.row_clue(0), Drawn::new("1E|1E|1E", "").row_clue(0));
}

#[test]
fn a_selection_is_tinted_and_outlined_whichever_way_it_was_dragged() {
    let board = Drawn::new("1E|1E|1E", "--select 1,1,2,2");
    let [left, top, cell] = board.grid();
    assert_eq!(board.cells(4, 3), ["....", ".??.", ".??."]);
    assert_eq!([1, 2, 3].map(|line| board.image[(left + line * cell, top + cell + 16)].0 == BLUE), [true, false, true]);
    assert!(board.image == Drawn::new("1E|1E|1E", "--select 2,1,1,2").image);
}

#[test]
fn a_folder_gives_a_board_for_each_puzzle_and_none_for_a_reveal() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["board", &fixture("demo/puzzles"), "--cell", "6", "-o", "boards"]);
    let files = sandbox.files("boards");
    assert!(files.contains(&"whale.png".into()) && !files.iter().any(|file| file.contains("_SLV")), "{files:?}");
}

#[test]
fn a_lined_preview_keeps_its_scale() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("render --rle 1B0B2B --scale 4 --grid -o tiny.png"));
    assert_eq!(sketch(&sandbox.image("tiny.png")), ["############", "####?...?xx#", "####?...?xx#", "############"]);
    sandbox.ok(&words("render --rle 1B0B2B --scale 32 --grid -o large.png"));
    let large = sandbox.image("large.png");
    assert_eq!(large.dimensions(), (96, 32));
    assert_eq!([16, 32, 48, 70, 80].map(|x| large[(x, 16)].0), [BLACK, BLACK, WHITE, WHITE, GREY]);
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "1C0B|0B1C").write("s.sdm", GIVENS);
    for (status, flags, message) in [
        (1, "a.rle --progress 1C|1C", "the progress is 2x2, but the puzzle is 3x2"),
        (1, &format!("s.sdm --progress 4{}", &GIVENS[1..]), "changes the given 1 at row 1, column 1"),
        (1, "a.rle --highlight 3,0", "the highlight 3,0 is off the 3x2 board"),
        (1, "a.rle --select 0,0,1,2", "the selection's corner 1,2 is off the 3x2 board"),
        (1, "a.rle --cell 0", "a cell size of 0 has no room"),
        (1, "a.rle --cell 4294967295", "the limit of 16384 pixels"),
        (1, "a.rle --cell 16000", "the limit of 16384 pixels"),
        (1, "a.rle --margin 4294967295", "the limit of 16384 pixels"),
        (1, "s.sdm --cell 20 --font-size 40", "a font size of 40 does not fit cells of 20 pixels"),
        (2, "a.rle --highlight 3", "is not a cell"),
        (2, "a.rle s.sdm", "--layout describes one board"),
        (2, "a.rle -o layout.png --layout layout.png", "the same place"),
        (1, "a.rle --layout a.rle", "is an input"),
    ] {
        let layout = if flags.contains("--layout") { "" } else { "--layout layout.json" };
        sandbox.fails(status, &words(&format!("board {flags} {layout}")), message);
    }
    assert_eq!(sandbox.files(""), ["a.rle", "s.sdm"]);
}

#[test]
fn a_sudoku_matches_its_reference() {
    let progress = format!("--progress 13345{}", &GIVENS[5..]);
    assert_matches("sudoku", &Drawn::new(GIVENS, &format!("{progress} --conflicts --cell 32 --highlight 3,4")).image);
}

#[test]
fn a_nonogram_in_play_matches_its_reference() {
    let flags = "--progress 0B1B0B1B0B|1F|0F|2B1B0D|0F --auto-cross --highlight 3,2 --select 2,3,3,4 --theme paper";
    assert_matches("in-play", &Drawn::new("0B1B0B1B0B|1F|1F|0B1D0B|0C1B0C", flags).image);
}

#[test]
fn a_colour_nonogram_matches_its_reference() {
    let flags = "--filled #e04848 --inks #ffc43d,#202020 --progress 1C3C2B|0F|0B4B0D --theme dark";
    assert_matches("colour", &Drawn::new("1C3C0B|0B1B3B4C|3B4C0B1B", flags).image);
}

#[test]
fn small_clues_match_their_reference() {
    let rows: Vec<_> = (0..128).map(|y| format!("1B{}B{}B1J", u8::from(y < 96), u8::from(y % 43 != 0))).collect();
    let board = Drawn::new(&rows.join("|"), "--cell 10");
    assert_matches("small", &crop_imm(&board.image, 0, 0, board.image.width(), 80).to_image());
}
