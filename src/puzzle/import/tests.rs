//! From pixels to puzzles. Art and the expected puzzles are typed in as text.

use super::tones::Oklab;
use super::{Artwork, Medium, *};
use crate::base::Grid;
use crate::puzzle::Board;
use crate::puzzle::solve::DEFAULT_BUDGET;

const FACE: [&str; 8] =
    [".yyyyyy.", "yyyyyyyy", "yykyykyy", "yyyyyyyy", "yyyyyyyy", "yyrrrryy", "yyyyyyyy", ".yyyyyy."];

fn art(rows: &[&str]) -> Grid<Color> {
    let color = |symbol| match symbol {
        b'y' => Color::hex(0xffcc4d),
        b'o' => Color::hex(0xffac33),
        b'r' => Color::hex(0xdd2e44),
        b'k' => Color::BLACK,
        b'w' => Color::WHITE,
        _ => Color::TRANSPARENT,
    };
    Grid::new(rows[0].len(), rows.concat().bytes().map(color).collect())
}

fn recipe() -> Recipe {
    Recipe { budget: DEFAULT_BUDGET, ..Recipe::default() }
}

fn subject(pixels: Grid<Color>) -> Subject {
    let artwork = Artwork { pictures: vec![(String::new(), pixels)], medium: Medium::Exact };
    find_subjects(artwork, &recipe()).unwrap().remove(0)
}

fn level(pixels: Grid<Color>, recipe: &Recipe) -> Traced {
    trace(&subject(pixels), recipe, &mut Vec::new()).unwrap().remove(0)
}

/// The picture enlarged by any factor, at some distance from the top left of a square canvas.
fn placed(pixels: &Grid<Color>, factor: f32, offset: usize, side: usize) -> Grid<Color> {
    let source = |at: usize, length| Some((at.checked_sub(offset)? as f32 / factor) as usize).filter(|&at| at < length);
    Grid::from_fn(side, side, |x, y| {
        source(x, pixels.width()).zip(source(y, pixels.height())).map_or(Color::TRANSPARENT, |at| pixels[at])
    })
}

#[test]
fn a_light_subject_is_outlined_and_its_dark_detail_filled() {
    let drawn = level(art(&FACE), &recipe()).puzzle.drawn;
    let filled = |x, y| drawn.get(x, y).unwrap().ink().is_some();
    assert!(filled(2, 2) && filled(5, 2) && filled(3, 5), "the eyes and the mouth");
    assert!(filled(0, 3) && filled(7, 3) && filled(3, 0) && filled(3, 7), "the outline");
    assert!(!filled(3, 3) && !filled(4, 2) && !filled(0, 0), "the skin and the background");
}

#[test]
fn art_in_black_and_white_is_the_puzzle_already() {
    let expected = Board::sketch(&[".......", "..###..", ".#.###.", ".#####.", "..##...", "......."]);
    for (ink, paper) in [(Color::BLACK, Color::WHITE), (Color::WHITE, Color::BLACK), (Color::WHITE, Color::TRANSPARENT)]
    {
        let pixels = expected.grid().map(|cell| if cell.ink().is_some() { ink } else { paper });
        assert_eq!(level(pixels, &recipe()).puzzle.picture, expected, "{ink} on {paper}");
    }
    let framed = Board::sketch(&["#######", "#.....#", "#.###.#", "#.....#", "#######"]);
    let pixels = framed.grid().map(|cell| if cell.ink().is_some() { Color::BLACK } else { Color::WHITE });
    assert_eq!(level(pixels, &recipe()).puzzle.picture, framed);
}

#[test]
fn any_background_gives_the_same_subject() {
    let clean = placed(&art(&FACE), 1.0, 2, 12);
    let backdrops: [fn(usize, usize) -> u32; 5] = [
        |_, _| 0xffffff,
        |_, _| 0xff00ff,
        |_, _| 0x000000,
        |x, y| if (x / 2 + y / 2) % 2 == 0 { 0xffffff } else { 0xcccccc },
        |_, y| 0x204080 + 0x000808 * y as u32,
    ];
    for (index, backdrop) in backdrops.into_iter().enumerate() {
        let pixels = Grid::from_fn(12, 12, |x, y| clean[(x, y)].over(Color::hex(backdrop(x, y))));
        assert_eq!(subject(pixels).pixels, clean, "backdrop {index}");
    }
}

#[test]
fn any_enlargement_gives_the_same_subject() {
    for (factor, offset, side) in [(3.0, 0, 24), (12.5, 0, 100), (7.0, 13, 90)] {
        let found = subject(placed(&art(&FACE), factor, offset, side)).pixels;
        assert_eq!(pixels::crop(&found, &pixels::subject_area(&found).unwrap()), art(&FACE), "{factor}");
    }
}

#[test]
fn a_smooth_picture_is_not_taken_for_enlarged_and_stays_symmetric() {
    let ring = Grid::from_fn(101, 101, |x, y| {
        let distance = (x.abs_diff(50).pow(2) + y.abs_diff(50).pow(2)).isqrt();
        if (30..48).contains(&distance) { Color::BLACK } else { Color::TRANSPARENT }
    });
    assert_eq!(subject(ring.clone()).pixels, ring);
    let drawn = level(ring, &Recipe { size: Some(Size { width: 9, height: 9 }), ..recipe() }).puzzle.drawn;
    assert!(drawn.grid().places().all(|(x, y)| drawn.get(x, y) == drawn.get(8 - x, y)));
    assert!(drawn.get(4, 0).unwrap().ink().is_some() && drawn.get(4, 4).unwrap().ink().is_none());
}

#[test]
fn inks_stand_apart_from_each_other_and_from_the_paper() {
    let pixels = art(&["wwwwww", "wyyoow", "wyyoow", "wrrkkw", "wwwww."]);
    for count in 1..=5 {
        let inks = level(pixels.clone(), &Recipe { inks: Some(count), ..recipe() }).puzzle.inks;
        assert_eq!(inks.len(), count);
        let colors: Vec<_> = inks.into_iter().chain([Color::WHITE]).map(Oklab::of).collect();
        for (index, color) in colors.iter().enumerate() {
            assert!(colors[..index].iter().all(|other| other.distance(*color) >= inks::LEAST_DISTANCE), "{count}");
        }
    }
}

#[test]
fn a_sheet_may_end_with_its_margin_or_with_its_spacing() {
    let lattice = Lattice { cell: Size { width: 4, height: 4 }, margin: 1, spacing: 2 };
    for side in [11, 12, 13, 14] {
        let cells = lattice.cut_sheet(side, 6).unwrap();
        assert_eq!(
            Vec::from_iter(cells.iter().map(|(name, area)| (&**name, area.columns.start))),
            [("_r1c1", 1), ("_r1c2", 7)]
        );
    }
    assert_eq!(lattice.cut_sheet(16, 16).unwrap_err().hint(), Some("--margin 0 --spacing 0 would fit"));
}

#[test]
fn doubts_name_what_is_wrong_and_a_good_level_has_least() {
    let doubts = |rows: &[&str], style| level(art(rows), &Recipe { style, ..recipe() }).doubts;
    let good = doubts(&FACE, TraceStyle::Auto);
    let cases: [(&[&str], _, _); 4] = [
        (&FACE, TraceStyle::Silhouette, "a blob"),
        (&FACE, TraceStyle::Silhouette, "lost parts"),
        (&["k..k.k", ".k..k.", "k.k...", "...k.k", ".k..k.", "k.k..k"], TraceStyle::Auto, "noise"),
        (&["kkkkk", ".....", "kkkkk", ".....", "kkkkk"], TraceStyle::Auto, "trivial to solve"),
    ];
    for (rows, style, reason) in cases {
        let bad = doubts(rows, style);
        assert!(bad.reasons.contains(&reason) && bad.score > good.score, "{reason}: {bad:?}, {good:?}");
    }
}

#[test]
fn the_style_that_was_chosen_gives_the_same_level_when_it_is_asked_for() {
    let chosen = level(art(&FACE), &recipe()).puzzle;
    assert_ne!(chosen.style, TraceStyle::Auto);
    assert_eq!(level(art(&FACE), &Recipe { style: chosen.style, ..recipe() }).puzzle.picture, chosen.picture);
}

#[test]
fn pixel_art_in_one_ink_is_the_puzzle_already() {
    for rows in [[".rrr.", "rrrrr", "rrrrr", "rrrrr", ".rrr."], [".kkk.", "kwwwk", "kwkwk", "kwwwk", ".kkk."]] {
        let expected = art(&rows).map(|&color| color != Color::TRANSPARENT && color != Color::WHITE);
        assert_eq!(level(art(&rows), &recipe()).puzzle.picture.grid().map(|cell| cell.ink().is_some()), expected);
    }
}
