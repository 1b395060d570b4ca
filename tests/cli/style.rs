//! A theme's look: shapes, fonts, tiles, the card, titles, and the pictures of a level list.

use std::collections::BTreeSet;

use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};

use crate::reference::assert_matches;
use crate::support::{Sandbox, fixture, sketch, words};

const GIVENS: &str = "103050709050709020709020406030507090507090204090204060305070902070902040902040608";
const NEW_THEMES: [&str; 3] = ["soft", "soft-dark", "pixel"];

fn colors(image: &RgbaImage) -> BTreeSet<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

fn with_fonts() -> Sandbox {
    let sandbox = Sandbox::copy_of("fonts", "look");
    sandbox.write("s.sdm", GIVENS);
    sandbox
}

fn write_tile(sandbox: &Sandbox, name: &str, left: [u8; 4], right: [u8; 4]) {
    sandbox.write(name, "");
    RgbaImage::from_fn(2, 1, |x, _| Rgba(if x == 0 { left } else { right })).save(sandbox.path(name)).unwrap();
}

#[test]
fn radius_and_gap_are_fractions_of_a_cell() {
    let sandbox = Sandbox::new();
    let rows = |flags: &str| sketch(&sandbox.draw(&format!("render --rle 1B0B1B {flags}")));
    assert_eq!(rows("--scale 4 --gap 0.5")[1], ".##......##.");
    assert_eq!(rows("--scale 8 --gap 0.5")[3], "..####............####..");
    assert_eq!(
        rows("--scale 8 --radius 0.125 --pixel-art")[..2],
        [".######..........######.", "########........########"]
    );
    let dot = rows("--scale 20 --radius 0.5");
    assert_eq!([&dot[0][..1], &dot[2][2..3], &dot[3][3..4], &dot[10][1..2]], [".", ".", "#", "#"]);
}

#[test]
fn a_thumbnail_is_flat_in_every_theme() {
    let image = Sandbox::new().draw("render --rle 1B0B2B --theme soft --filled black --empty white --crossed #c8c8c8");
    assert_eq!(sketch(&image), ["#.x"]);
}

#[test]
fn lines_have_their_own_widths_and_colours() {
    let flags = "--scale 10 --grid --thin-width 0.2 --thick-width 0.3 --thin-color red --thick-color blue";
    let image = Sandbox::new().draw(&format!("render --rle 0G {flags}"));
    assert_eq!(sketch(&image)[5], "bbb......rr........rr........rr........rr........bbb.....bbb");
    let bare = Sandbox::new().draw("render --rle 0C --scale 4 --grid --thin-width 0 --thick-width 0");
    assert_eq!(sketch(&bare)[1], "........");
}

#[test]
fn every_other_box_is_shaded_while_there_is_something_to_count() {
    let (sandbox, level) = (Sandbox::new(), ["1B0K"; 6].join("|"));
    let image = sandbox.draw(&format!("board --rle {level} --cell 6 --margin 0 --shade lime --line transparent"));
    let rows = sketch(&crop_imm(&image, image.width() - 66, image.height() - 36, 66, 36).to_image());
    let cells = |y: usize| rows[6 * y + 3].chars().skip(3).step_by(6).collect::<String>();
    assert_eq!([cells(0), cells(5)], [".....ggggg.", "ggggg.....g"]);
    for solved in ["board --solution", "render --scale 8", "render --size 64 --grid"] {
        let image = sandbox.draw(&format!("{solved} --rle {level} --shade lime"));
        assert!(!colors(&image).contains(&[0, 255, 0, 255]), "{solved}");
    }
}

#[test]
fn a_heavier_cross_covers_more() {
    let sandbox = Sandbox::new();
    let covered = |weight: f32| {
        let image = sandbox.draw(&format!("render --rle 2B --scale 40 --grid --crossed red --cross-weight {weight}"));
        sketch(&image).concat().matches('r').count()
    };
    assert!(0 < covered(0.05) && 2 * covered(0.05) < covered(0.15));
}

#[test]
fn a_card_has_round_corners_and_a_shadow_that_falls_downwards() {
    let image = Sandbox::new().draw("render --rle 0B --size 128 --card lime --shadow black");
    let alpha = |x, y| image[(x, y)][3];
    assert_eq!((alpha(0, 0), alpha(4, 3), image[(64, 4)].0), (0, alpha(123, 3), [0, 255, 0, 255]));
    assert!(alpha(4, 3) < 128 && alpha(64, 123) > alpha(64, 1) && alpha(64, 127) < 16);
    let without = Sandbox::new().draw("render --rle 0B --size 128 --theme soft --card none");
    assert_eq!(without[(0, 0)][3], 255);
}

#[test]
fn tiles_are_stretched_over_their_cells_and_tinted_where_asked() {
    let sandbox = Sandbox::new();
    write_tile(&sandbox, "look/art/block.png", [255; 4], [0; 4]);
    write_tile(&sandbox, "look/art/floor.png", [0, 255, 0, 255], [0, 255, 0, 255]);
    write_tile(&sandbox, "look/art/x.png", [0; 4], [0, 0, 0, 255]);
    let theme = "filled = 'red'\ninks = ['blue']\n[tiles]\nfilled = 'art/block.png'\nempty = 'art/floor.png'\ncrossed = 'art\\x.png'";
    sandbox.write("look/theme.toml", theme);
    let command = "render --rle 1B3B0B2B --scale 4 --theme look/theme.toml";
    assert_eq!(sketch(&sandbox.draw(&format!("{command} --tint")))[0], "rrggbbgggggggg##");
    assert_eq!(sketch(&sandbox.draw(&command.replace("3B", "1B")))[0], "..gg..gggggggg##");
    sandbox.fails(1, &words(&format!("{command} -o -")), "every ink looks like the `filled` tile");
    let sudoku = sandbox.draw(&format!("render --rle {GIVENS} --scale 20 --tiles given=look/art/floor.png"));
    assert_eq!([sudoku[(3, 3)].0, sudoku[(23, 3)].0], [[0, 255, 0, 255], [255; 4]]);
}

#[test]
fn a_variable_font_is_drawn_at_its_weight() {
    let sandbox = with_fonts();
    let ink = |flags: &str| {
        let image =
            sandbox.draw(&format!("board s.sdm --thin-width 0 --thick-width 0 --font look/variable.woff2 {flags}"));
        image.pixels().map(|pixel| u32::from(255 - pixel[0])).sum::<u32>()
    };
    let (light, usual, black) = (ink("--font-weight 200"), ink(""), ink("--font-weight 1000"));
    assert!(0 < light && 2 * light < usual && usual < black);
}

#[test]
fn a_pixel_font_from_a_file_stays_sharp() {
    let sandbox = with_fonts();
    sandbox.write("look/theme.json", r#"{"font": "digits.otf"}"#);
    for cell in [23, 37, 48] {
        let image = sandbox.draw(&format!("board s.sdm --theme look/theme.json --cell {cell}"));
        assert_eq!(colors(&image), [[0, 0, 0, 255], [255; 4]].into());
    }
}

#[test]
fn bad_style_is_named_at_its_key() {
    let sandbox = with_fonts();
    let (ttf, woff2) =
        (std::fs::read(fixture("../src/render/draw/font/inter.ttf")).unwrap(), sandbox.read("look/variable.woff2"));
    sandbox.write("cut.ttf", &ttf[..ttf.len() / 2]).write("cut.woff2", &woff2[..woff2.len() / 2]);
    for (theme, message) in [
        ("# font = 'a'\nfont = 'cut.ttf'", "t.toml:2:8: error: font: cut.ttf: the font is damaged or cut short"),
        ("font = 'cut.woff2'", "t.toml:1:8: error: font: cut.woff2: the font is damaged"),
        ("font = 's.sdm'", "t.toml:1:8: error: font: s.sdm: the file is no TTF, OTF, WOFF or WOFF2 font"),
        (
            "font = 'look/variable.woff2'\nfont-weight = 100",
            "t.toml:2:15: error: font-weight: the font has weights from 200",
        ),
        ("font-weight = 700", "t.toml:1:15: error: font-weight: the font is not variable"),
        ("filled = 'red'\n[tiles]\nfilled = 'gone.png'", "t.toml:3:10: error: filled: gone.png: cannot read the file"),
        ("tiles = { empty = 's.sdm' }", "t.toml:1:19: error: empty: s.sdm: "),
        ("\n\ngap = 1", "t.toml:3:7: error: gap: 1 leaves no cell"),
        ("{\n\"gap\": 0.7}", "t.toml:2:8: error: gap: 0.7 leaves too little of a cell"),
        ("radius = nan", "t.toml:1:10: error: radius: NaN is out of range"),
    ] {
        sandbox.write("t.toml", theme).fails(1, &words("board s.sdm --theme t.toml"), message);
    }
    sandbox.fails(2, &words("board s.sdm --gap 4"), "--gap: 4 leaves no cell");
    sandbox.fails(1, &words("board s.sdm --tiles filled=gone.png"), "--tiles: gone.png: cannot read");
    sandbox.fails(2, &words("board s.sdm --tiles filed=a.png"), "did you mean `filled`?");
    assert!(!sandbox.exists("s.png") && !sandbox.exists("thumbs"));
}

#[test]
fn a_board_fills_its_canvas_and_its_layout_follows() {
    let sandbox = Sandbox::new();
    for theme in ["classic", "soft"] {
        let flags = format!("--size 600x315 --background blue --title Corner --solution --filled red --theme {theme}");
        sandbox.ok(&words(&format!("board --rle 1C|1B0B {flags} -o b.png --layout b.json")));
        let (image, grid) = (sandbox.image("b.png"), sandbox.json("b.json")["grid"].clone());
        let [x, y, cell] = ["x", "y", "cell"].map(|key| grid[key].as_u64().unwrap() as u32);
        assert_eq!((image.dimensions(), image[(0, 0)].0), ((600, 315), [0, 0, 255, 255]));
        assert_eq!(image[(x + cell / 2, y + cell / 2)].0, [255, 0, 0, 255]);
        assert!(cell > 60, "the board is as large as it can be");
    }
    sandbox.fails(1, &words("board --rle 1Z --size 100"), "which does not fit 100x100");
}

#[test]
fn a_sudoku_preview_has_its_digits_wherever_cells_have_room() {
    let sandbox = Sandbox::new();
    let digits = format!("123456789{}", "0".repeat(72));
    for flags in ["--grid", "--theme classic", "--theme soft", "--theme soft-dark", "--theme pixel"] {
        let blank = sandbox.draw(&format!("render --rle {} --size 128 {flags} --from sdm", "0".repeat(81)));
        let image = sandbox.draw(&format!("render --rle {digits} --size 128 {flags}"));
        let is_written = |y: &u32| (0..128).any(|x| image[(x, *y)] != blank[(x, *y)]);
        assert!((7..=10).contains(&(0..128).filter(is_written).count()), "{flags}");
    }
    let small = sandbox.draw(&format!("render --rle {digits} --scale 7 --grid"));
    assert_eq!(sketch(&crop_imm(&small, 8, 1, 6, 5).to_image()), [".###..", "...#..", ".###..", ".#....", ".###.."]);
    let plain = sandbox.draw(&format!("render --rle {digits} --scale 14"));
    assert_eq!(colors(&plain), [[0, 0, 0, 255], [255; 4]].into());
}

#[test]
fn a_solved_nonogram_can_show_its_reveal() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1B0B");
    write_tile(&sandbox, "in/a_SLV.png", [255, 0, 0, 255], [0, 0, 255, 255]);
    let row = |flags: &str| sketch(&sandbox.draw(&format!("render in --id a --scale 2 {flags}"))).remove(0);
    assert_eq!(
        ["", "--reveal", "--reveal --progress 1B2B", "--reveal --progress 0B1B"].map(row),
        ["##..", "rrbb", "rrbb", "..##"]
    );
}

#[test]
fn a_cover_tells_the_size_and_nothing_of_the_picture() {
    let sandbox = Sandbox::new();
    let cover = |board: &str, flag: &str| sandbox.draw(&format!("render --rle {board} --size 96 {flag}"));
    assert!(cover("1C|1B0B", "--unsolved") == cover("0B1B|1C", "--unsolved"));
    assert!(cover("1C|1B0B", "--unsolved") != cover("1C|1B0B", "--locked"));
    sandbox.fails(2, &words("render --rle 1B --locked"), "a card needs a scale or a size");
}

#[test]
fn no_size_or_style_is_too_small_to_draw() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1B2B0B|0B1C").write("in/b.sdm", GIVENS).write("in/c.rle", ["1Z2Z"; 30].join("|"));
    let extreme =
        "--gap 0.5 --radius 0.5 --bevel 0.3 --thin-width 0.3 --thick-width 0.3 --card-radius 2 --shadow-size 1";
    for theme in [format!("soft {extreme}"), format!("pixel {extreme}")] {
        for size in ["--size 1", "--size 24", "--size 50x200", "--scale 2", "--scale 5", "--scale 11"] {
            for flag in ["--grid", "--locked"] {
                sandbox.ok(&words(&format!("render in --theme {theme} {size} {flag} -o out")));
            }
        }
        sandbox.ok(&words(&format!("board in --theme {theme} --cell 6 --own-title --select 0,0,0,0 --to svg -o out")));
    }
}

#[test]
fn show_gives_a_terminal_a_sudokus_digits_in_their_boxes() {
    let sandbox = Sandbox::new();
    let output = sandbox.command(&["show", "--rle", GIVENS]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let seen: String = text.split('\x1b').filter_map(|part| Some(part.split_once('m')?.1)).collect();
    assert_eq!(seen.lines().take(2).collect::<Vec<_>>(), ["┌───────┬───────┬───────┐", "│ 1 · 3 │ · 5 · │ 7 · 9 │"]);
    assert_eq!(seen.lines().count(), 13);
}

#[test]
fn the_new_themes_match_their_references() {
    let sandbox = Sandbox::new();
    let (heart, save) = ("--rle 0B1B0B1B0B|1F|1F|0B1D0B|0C1B0C", "--progress 0B1B0B1B0B|1F|0F|2B1B0D|0F");
    for theme in NEW_THEMES {
        let mut row = RgbaImage::new(530, 290);
        for (command, x, y) in [
            (format!("board {heart} {save} --auto-cross --highlight 3,2 --select 2,3,3,4 --title Heart"), 0, 0),
            (format!("render {heart} {save} --size 128"), 270, 0),
            (format!("render --rle {GIVENS} --progress 12{} --size 128", &GIVENS[2..]), 400, 0),
            (format!("render {heart} --unsolved --size 128"), 270, 140),
            (format!("render --rle {GIVENS} --locked --size 128"), 400, 140),
        ] {
            image::imageops::replace(&mut row, &sandbox.draw(&format!("{command} --theme {theme}")), x, y);
        }
        assert_matches(theme, &row);
    }
}
