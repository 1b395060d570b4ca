//! What a writer writes, detection and a reader give back, unless the format declares it lost.

use proptest::prelude::*;

use super::{PROBLEM, SOLUTION, document};
use crate::base::Color;
use crate::format::{OutputFormat, Writer};
use crate::puzzle::{Body, Clues, Fingerprint, Houses, Metadata, Nonogram, OwnColors, Puzzle, Sudoku, SudokuGrid};
use crate::testing::{any_board, seeded};

fn any_text() -> impl Strategy<Value = String> {
    r#"[a-z토#{<"&1][a-zA-C0-2 ,;=#&<>"'\\토]{0,8}[a-z"=,]"#
}

fn any_body() -> impl Strategy<Value = Body> {
    let nonogram = (prop_oneof![any_board(12, 2), any_board(12, 5)], any::<[bool; 3]>());
    let nonogram = nonogram.prop_map(|(board, [has_colors, has_background, has_picture])| {
        // Only a progress string has inks without colours, and that is a picture.
        let has_colors = has_colors || !has_picture && board.ink_count() > 1;
        let inks = (0..board.ink_count()).map(|ink| Color::rgb(200, 40 * ink as u8, 7)).filter(|_| has_colors);
        let colors = OwnColors::new(inks.collect(), has_background.then_some(Color::hex(0xeeeecc)));
        let clues = Clues::of(&board);
        Body::Nonogram(if has_picture {
            Nonogram::from_picture(board, colors)
        } else {
            Nonogram::from_clues(clues, colors)
        })
    });
    let [givens, solution] = [PROBLEM, SOLUTION].map(|digits| SudokuGrid::parse(digits).unwrap());
    let unsolved = Sudoku::new(Houses::CLASSIC, givens);
    let sudoku = [unsolved.clone(), unsolved.with_solution(solution).unwrap()].map(Body::Sudoku);
    prop_oneof![4 => nonogram, 1 => prop::sample::select(sudoku.to_vec())]
}

fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    (any_body(), prop::array::uniform5(prop::option::of(any_text()))).prop_map(|(body, texts)| {
        let [title, author, copyright, license, difficulty] = texts;
        Puzzle { metadata: Metadata { title, author, copyright, license, difficulty, ..Metadata::default() }, body }
    })
}

/// Each row's blocks and then each column's, as lengths and colours.
fn blocks(nonogram: &Nonogram, with_colors: bool) -> Vec<Vec<(usize, Option<Color>)>> {
    let color =
        |ink: crate::Ink| with_colors.then(|| nonogram.colors.inks.get(ink.index()).copied().unwrap_or(Color::BLACK));
    let clues = nonogram.clues();
    clues.lines().map(|(_, clue)| clue.iter().map(|block| (block.length, color(block.ink))).collect()).collect()
}

/// Whether the loss whose name starts with these words is declared.
fn is_lost(losses: &[(&str, bool)], name: &str) -> bool {
    losses.iter().find(|(loss, _)| loss.starts_with(name)).expect(name).1
}

fn assert_kept(written: &Puzzle, read: &Puzzle, losses: &[(&str, bool)], text: &str) {
    let keeps = |loss| !is_lost(losses, loss);
    let (before, after) = (&written.metadata, &read.metadata);
    for (loss, before, after) in [
        ("the title", &before.title, &after.title),
        ("the author", &before.author, &after.author),
        ("the copyright", &before.copyright, &after.copyright),
        ("the licence", &before.license, &after.license),
        ("the difficulty", &before.difficulty, &after.difficulty),
    ] {
        assert!(before.is_none() || !keeps(loss) || before == after, "{loss:?}: {after:?} from\n{text}");
    }
    assert_eq!(Fingerprint::of(&written.body), Fingerprint::of(&read.body), "{text}");
    match (&written.body, &read.body) {
        (Body::Nonogram(before), Body::Nonogram(after)) => {
            let with_colors = ["the colours", "the exact colours", "inks without colours"].into_iter().all(keeps);
            assert_eq!(blocks(before, with_colors), blocks(after, with_colors), "{text}");
            assert!(!with_colors || before.colors.background == after.colors.background, "{text}");
            let marks = |nonogram: &Nonogram| {
                let mark = |cell: &crate::Cell| (cell.ink().is_some(), keeps("crossed cells") && cell.state() == 2);
                nonogram.picture().map(|picture| picture.grid().map(mark))
            };
            assert_eq!(marks(before), marks(after), "{text}");
        }
        (Body::Sudoku(before), Body::Sudoku(after)) if keeps("the solution") => assert_eq!(before, after, "{text}"),
        (Body::Sudoku(before), Body::Sudoku(after)) => assert_eq!(before.givens(), after.givens(), "{text}"),
        _ => panic!("another kind from\n{text}"),
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn writing_then_reading_loses_only_what_is_declared(puzzle in any_puzzle(), id in any_text(), is_list: bool) {
        for format in OutputFormat::ALL {
            let ids = if is_list { vec![id.clone(), format!("{id}2")] } else { vec![id.clone()] };
            let mut writer = Writer::new(format, is_list);
            if ids.iter().any(|id| writer.push(Some(id), &puzzle, None).is_err()) {
                let has_only_clues = matches!(&puzzle.body, Body::Nonogram(nonogram) if nonogram.picture().is_none());
                let is_other_kind = matches!((&puzzle.body, format.name()), (Body::Nonogram(_), "sdm") | (Body::Sudoku(_), "rle" | "non"));
                prop_assert!(is_other_kind || format.needs_picture() && has_only_clues);
                continue;
            }
            let (losses, text) = (writer.losses(&puzzle, is_list), writer.finish());
            for extension in [format.name(), ""] {
                let entries = document(extension, &text).unwrap_or_else(|error| panic!("{error} in\n{text}")).entries;
                prop_assert_eq!(entries.len(), ids.len(), "{}", text);
                for (entry, id) in entries.iter().zip(&ids) {
                    prop_assert!(!is_list || is_lost(&losses, "ids") || entry.id.as_ref() == Some(id), "{:?} {}", entry.id, text);
                    let read = entry.puzzle.as_ref().unwrap_or_else(|error| panic!("{error} in\n{text}"));
                    assert_kept(&puzzle, read, &losses, &text);
                }
            }
        }
    }
}

#[test]
fn a_sudoku_in_txt_gets_nothing_from_the_one_above() {
    let body = Body::Sudoku(Sudoku::new(Houses::CLASSIC, SudokuGrid::parse(PROBLEM).unwrap()));
    let labelled = Metadata { author: Some("Ann".into()), difficulty: Some("Hard".into()), ..Metadata::default() };
    let mut writer = Writer::new(OutputFormat::Txt, true);
    for (id, metadata) in [("a", labelled), ("Solution", Metadata::default())] {
        writer.push(Some(id), &Puzzle { metadata, body: body.clone() }, None).unwrap();
    }
    let second = document("txt", writer.finish()).unwrap().entries.remove(1);
    let Metadata { author, difficulty, .. } = second.puzzle.unwrap().metadata;
    assert_eq!((second.id.as_deref(), author, difficulty), (Some("Solution"), None, None));
}

#[test]
fn a_picture_of_any_shape_comes_back_from_txt() {
    for ((width, height), is_list) in [((5, 15), false), ((10, 30), false), ((30, 1), false), ((25, 1), true)] {
        let cell = |index| if index % 3 == 0 { crate::Cell::FILLED } else { crate::Cell::Empty };
        let board = crate::Board::new(width, (0..width * height).map(cell).collect()).unwrap();
        let body = Body::Nonogram(Nonogram::from_picture(board, OwnColors::default()));
        let (puzzle, mut writer) =
            (Puzzle { metadata: Metadata::default(), body }, Writer::new(OutputFormat::Txt, is_list));
        writer.push(None, &puzzle, None).unwrap();
        let text = writer.finish();
        assert_eq!(document("txt", &text).unwrap().entries[0].puzzle, Ok(puzzle), "{text}");
    }
}
