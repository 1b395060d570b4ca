//! What `thumbgen import` makes of a picture, by default and when it is steered.

use image::{Rgba, RgbaImage};

use crate::support::{Sandbox, sketch, words};

const HEAD: &str = r##"<circle cx="50" cy="50" r="48" fill="#fc4"/><circle cx="33" cy="38" r="7"/>"##;
const SMILE: &str = r#"<path d="M30 64q20 18 40 0" fill="none" stroke="black" stroke-width="7"/>"#;
/// Thin slanting lines, which line logic cannot solve.
const KITE: [&str; 11] = [
    ".....#.....",
    "....#.#....",
    "...#...#...",
    "..#.....#..",
    ".#..#.#..#.",
    "#.........#",
    ".#..###..#.",
    "..#.....#..",
    "...#...#...",
    "....#.#....",
    ".....#.....",
];

fn drawing(content: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{content}</svg>"#));
    sandbox
}

fn painting(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Sandbox {
    let sandbox = Sandbox::new();
    RgbaImage::from_fn(side, side, |x, y| Rgba(pixel(x, y))).save(sandbox.path("a.png")).unwrap();
    sandbox
}

fn kite() -> Sandbox {
    painting(11, |x, y| if KITE[y as usize].as_bytes()[x as usize] == b'#' { [0, 0, 0, 255] } else { [255; 4] })
}

/// The puzzle and the reveal that these arguments give for the picture `a`.
fn level(sandbox: &Sandbox, arguments: &str) -> (RgbaImage, RgbaImage) {
    sandbox.ok(&words(&format!("import {arguments} -o out --force")));
    sandbox.ok(&words("check out"));
    (sandbox.image("out/a_PZL.png"), sandbox.image("out/a_SLV.png"))
}

fn puzzle(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    sketch(&level(sandbox, arguments).0)
}

fn is_symmetric(image: &RgbaImage) -> bool {
    *image == image::imageops::flip_horizontal(image)
}

fn differences(rows: &[String], others: &[&str]) -> usize {
    rows.concat().bytes().zip(others.concat().bytes()).filter(|(own, other)| own != other).count()
}

fn longest_clue(image: &RgbaImage) -> usize {
    let blocks = |line: Vec<_>| line.chunk_by(|a, b| a == b).filter(|run| run[0] != Rgba([255; 4])).count();
    let longest = |image: &RgbaImage| image.rows().map(|row| blocks(row.copied().collect())).max().unwrap();
    longest(image).max(longest(&image::imageops::rotate90(image)))
}

#[test]
fn symmetric_art_stays_symmetric_and_a_wink_stays_a_wink() {
    // As in real icons, the eyes are not quite mirrored.
    let face = drawing(&format!(r#"{HEAD}{SMILE}<circle cx="67.3" cy="38.2" r="7"/>"#));
    let wink = drawing(&format!(r#"{HEAD}{SMILE}<path d="M56 39h22" stroke="black" stroke-width="6"/>"#));
    for flags in ["--size 10", "--size 13", "--size 16x15", "--size 14 --inks 3", "--size 12 --max-clues 3"] {
        assert!(is_symmetric(&level(&face, &format!("a.svg {flags}")).0), "{flags}");
    }
    let rows = puzzle(&wink, "a.svg --size 15");
    let mirrored = |row: &String| row.chars().eq(row.chars().rev());
    assert!(!rows[..8].iter().all(mirrored) && rows[8..].iter().all(mirrored), "{rows:#?}");
}

#[test]
fn repairs_are_mirrored() {
    let mask = level(&kite(), "a.png --max-changes 30").0;
    assert!(is_symmetric(&mask) && differences(&sketch(&mask), &KITE) > 0);
}

#[test]
fn pixel_art_keeps_its_cells_in_import_and_in_fix() {
    let sandbox = kite();
    assert!(differences(&puzzle(&sandbox, "a.png"), &KITE) <= 2);
    assert!(sandbox.ok(&words("fix a.png -o fixed")).stderr.contains("at the start"));
    assert_eq!(sketch(&sandbox.image("fixed/a.png")), KITE);
    sandbox.ok(&words("check fixed"));

    sandbox.write("b.txt", KITE.join("\n")).fails(1, &words("fix b.txt --in-place"), "--max-changes N");
    sandbox.ok(&words("fix b.txt --in-place --max-changes 20 --budget 3000000"));
}

#[test]
fn a_thin_part_stays_attached_and_a_separate_one_stays_apart() {
    let canopy = r#"<path d="M2 40a48 38 0 0 1 96 0z"/><rect x="30" y="84" width="34" height="14"/>"#;
    let shaft = r#"<path d="M40 40v45" stroke="black" stroke-width="1.5"/>"#;
    for size in [7, 10, 15] {
        let has_gap = |content: &str| {
            let rows = puzzle(&drawing(content), &format!("a.svg --size {size}"));
            rows[1..size - 2].iter().any(|row| !row.contains('#'))
        };
        assert!(has_gap(canopy) && !has_gap(&format!("{canopy}{shaft}")), "{size}");
    }
}

#[test]
fn each_style_draws_its_own_picture() {
    let sandbox = drawing(r##"<circle cx="50" cy="50" r="45" fill="#fc4"/><circle cx="50" cy="50" r="25"/>"##);
    let middle = |flags: &str| puzzle(&sandbox, &format!("a.svg --size 15 --max-changes 0 {flags}")).swap_remove(7);
    assert_eq!(middle("--style silhouette"), "###############");
    assert_eq!(middle("--style outline"), "#..#.......#..#");
    assert_eq!(middle("--style shaded"), "#..#########..#");
    assert_eq!(middle("--style outline --inks 2"), "?..#.......#..?");
    assert_eq!(middle("--style shaded --inks 2"), "???#########???");
}

#[test]
fn a_small_animal_with_an_outline_becomes_a_silhouette() {
    let sandbox =
        drawing(r##"<path d="M4 36h62V8h30v26H84v60H70V66H24v28H10z" fill="#fb4" stroke="black" stroke-width="3"/>"##);
    assert_eq!(puzzle(&sandbox, "a.svg --size 8"), puzzle(&sandbox, "a.svg --size 8 --style silhouette"));
}

#[test]
fn the_limits_hold_in_every_level() {
    let sandbox = Sandbox::copy_of("art/icons", "art");
    let import = |flags: &str| {
        sandbox.ok(&words(&format!("import art --size 16 {flags} -o out --force")));
        let masks = sandbox.files("out").into_iter().filter(|name| name.ends_with("_PZL.png"));
        let longest = masks.map(|name| longest_clue(&sandbox.image(&format!("out/{name}")))).max().unwrap();
        (longest, sandbox.ok(&words("check out --json")).text().matches(r#""difficulty":"Easy""#).count())
    };
    for look in ["--style outline", "--inks 4"] {
        assert!(import(look).0 > 3);
        assert_eq!(import(&format!("{look} --max-clues 3 --max-difficulty easy")), (3, 6), "{look}");
    }
    assert!(import("--style outline").1 < 6);
    assert_eq!(import("--style outline --max-difficulty easy").1, 6);
}

#[test]
fn a_limit_that_cannot_hold_is_an_error() {
    let sandbox = kite();
    sandbox.fails(1, &words("import a.png --max-clues 2 -o out"), "of this pixel art, and only 2 may change");
    assert!(!sandbox.exists("out/a_PZL.png"));
    assert_eq!(longest_clue(&level(&sandbox, "a.png --max-clues 2 --max-changes 20").0), 2);
    sandbox.fails(1, &words("import a.png --reveal-size 8 -o small"), "smaller than the puzzle, which is 11x11");
    sandbox.fails(1, &words("import a.png --tiles 11 --reveal-size 30 -o mural"), "is no whole multiple of the mural");
    sandbox.fails(2, &words("import a.png --max-clues 0 -o none"), "--max-clues must be 1 or more");
}

#[test]
fn a_reveal_can_be_finer_than_its_puzzle() {
    let sandbox = drawing(&format!(r#"{HEAD}<circle cx="70" cy="70" r="2" fill="red"/>"#));
    let (coarse, fine) = (level(&sandbox, "a.svg --size 8"), level(&sandbox, "a.svg --size 8 --reveal-size 100"));
    assert_eq!((fine.0, fine.1.dimensions()), (coarse.0, (100, 100)));
    assert!(sketch(&fine.1)[70].contains('r') && !sketch(&coarse.1).concat().contains('r'));

    sandbox.ok(&words("import a.svg --size 8 --tiles 4 --reveal-size 96 -o mural"));
    assert!(sketch(&sandbox.image("mural/a_r2c2_SLV.png"))[20].contains('r'));
    let sharp = sketch(&level(&kite(), "a.png --reveal-size 24").1);
    assert_eq!((sharp.len(), sharp[1].trim(), sharp[2].trim()), (24, "##", "##"));
}

#[test]
fn an_ink_goes_to_an_eye_and_not_to_a_stray_cell() {
    let sandbox = drawing(
        r#"<circle cx="50" cy="50" r="45" fill="red"/><circle cx="30" cy="30" r="6"/>
           <circle cx="90" cy="50" r="5" fill="blue"/>"#,
    );
    let (mask, reveal) = level(&sandbox, "a.svg --size 9 --inks 4");
    let details = |image| sketch(image).concat().replace(['r', '.', ' '], "");
    assert_eq!((&*details(&mask), &*details(&reveal)), ("#", "#b"));
}

#[test]
fn a_few_translucent_pixels_leave_white_a_background() {
    for side in [20, 200] {
        let pixel = |x: u32, y: u32| {
            let distance = (x * 20 / side).abs_diff(10) + (y * 20 / side).abs_diff(10);
            if distance < 6 { [200, 30, 30, 255] } else { [255; 4] }
        };
        let clean = level(&painting(side, pixel), "a.png");
        let flawed = painting(side, |x, y| match (x, y) {
            (0, 0) | (7, 0) => [0, 0, 0, 0],
            (3, 1) | (0, 9) => [255, 255, 255, 100],
            (18, 2) | (2, 17) => [255, 255, 255, 200],
            _ => pixel(x, y),
        });
        assert_eq!(level(&flawed, "a.png"), clean, "{side}");
    }
}

#[test]
fn a_sky_stays_in_the_reveal_and_a_backdrop_does_not() {
    let has_holes = |sky: [u8; 4], is_ground: fn(u32, u32) -> bool| {
        let grain = |x: u32, y: u32| ((x * x * 7 + y * 13 + x * y) % 40) as u8;
        let photo = painting(120, |x, y| if is_ground(x, y) { [40 + grain(x, y), 110, 50, 255] } else { sky });
        level(&photo, "a.png --size 12").1.pixels().any(|pixel| pixel[3] == 0)
    };
    let (hill, ball) = (
        |x: u32, y| y > 80 + x.abs_diff(60) / 2,
        |x: u32, y: u32| x.abs_diff(60).pow(2) + y.abs_diff(60).pow(2) < 1600,
    );
    assert!(!has_holes([120, 180, 240, 255], hill) && !has_holes([255; 4], hill));
    assert!(has_holes([255; 4], ball));
}
