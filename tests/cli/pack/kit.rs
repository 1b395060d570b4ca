//! A pack in a theme's look: its level-list pictures, its kit, and the files that these depend on.

use image::imageops::{crop_imm, overlay};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::{GIVENS, image_record, project, puzzle_ids};
use crate::support::{Sandbox, fixture, words};

fn pack(config: &str) -> Sandbox {
    let sandbox = project();
    sandbox.write("thumbgen.toml", format!("inputs = ['in']\noutput = 'out'\n{config}")).ok(&["pack"]);
    sandbox
}

fn pixels(sandbox: &Sandbox, kind: &str, id: &str) -> RgbaImage {
    sandbox.image(&format!("out/{}", image_record(sandbox, "out", kind, id)["file"].as_str().unwrap()))
}

fn draw(sandbox: &Sandbox, command: &str) -> RgbaImage {
    image::load_from_memory(&sandbox.ok(&words(&format!("{command} -o -"))).stdout).unwrap().into_rgba8()
}

fn number(record: &Value, key: &str) -> u32 {
    record[key].as_u64().unwrap() as u32
}

#[track_caller]
fn assert_within_one(actual: &RgbaImage, expected: &RgbaImage) {
    assert_eq!(actual.dimensions(), expected.dimensions());
    for (x, y, pixel) in expected.enumerate_pixels().filter(|(x, y, pixel)| pixel[3] > 0 || actual[(*x, *y)][3] > 0) {
        let is_near = pixel.0.iter().zip(actual[(x, y)].0).all(|(a, b)| a.abs_diff(b) <= 1);
        assert!(is_near, "{x},{y}: {:?}, not {pixel:?}", actual[(x, y)]);
    }
}

/// Lays a tile on an opaque picture, multiplied by `tint`.
fn lay(picture: &mut RgbaImage, tile: &RgbaImage, (left, top): (u32, u32), tint: [u8; 3]) {
    for (x, y, &Rgba(color)) in tile.enumerate_pixels() {
        let (under, alpha) = (&mut picture[(left + x, top + y)], f32::from(color[3]) / 255.0);
        for channel in 0..3 {
            let tinted = f32::from(color[channel]) * f32::from(tint[channel]) / 255.0;
            under[channel] = (tinted * alpha + f32::from(under[channel]) * (1.0 - alpha)).round() as u8;
        }
    }
}

#[test]
fn previews_and_cards_are_those_of_render() {
    let sandbox = project();
    sandbox
        .write("in/s.sdk", GIVENS)
        .write("in/level2_SLV.png", std::fs::read(fixture("demo/puzzles/whale_SLV.png")).unwrap());
    for theme in ["classic", "soft"] {
        sandbox.ok(&words(&format!("pack in -o out --reveal --theme {theme}")));
        for (kind, id, command) in [
            ("preview", "s", "in/s.sdk --grid"),
            ("preview", "level2", "in --id level2 --reveal"),
            ("card", "nonogram_3x2", "in/pets/cat.rle --unsolved"),
            ("locked", "sudoku_9x9", "in/s.sdk --locked"),
        ] {
            let rendered = draw(&sandbox, &format!("render {command} --size 128 --theme {theme}"));
            assert!(pixels(&sandbox, kind, id) == rendered, "{theme} {kind} {id}");
        }
    }
}

#[test]
fn only_pictures_with_curves_get_a_linear_filter() {
    for (theme, expected) in [("classic", "nearest"), ("soft", "linear"), ("pixel", "nearest")] {
        let manifest =
            pack(&format!("theme = '{theme}'\npictures = ['cells', 'preview', 'card']")).json("out/manifest.json");
        for texture in manifest["textures"].as_array().unwrap() {
            let is_thumbnail = texture["file"].as_str().unwrap().starts_with("cells/");
            assert_eq!(texture["filter"], if is_thumbnail { "nearest" } else { expected }, "{texture}");
        }
    }
}

#[test]
fn a_preview_is_its_untouched_ground_with_a_tile_on_each_cell() {
    for theme in ["soft", "soft-dark", "pixel"] {
        let sandbox = pack(&format!("theme = '{theme}'\npictures = ['kit']\nkit.cell = 20"));
        let render = |cells: &str| {
            draw(&sandbox, &format!("render --rle {cells} --scale 20 --theme {theme} --filled #e04848 --inks #30a0c0"))
        };
        let mut composed = render("0H|0H");
        // The first cell starts one pixel before its face.
        let cells = render("1H|1H");
        let differs = |x, y| cells[(x, y)] != composed[(x, y)];
        let first_face = |is_across: bool| {
            (0..).find(|&at| (0..40).any(|other| if is_across { differs(at, other) } else { differs(other, at) }))
        };
        let (left, top) = (first_face(true).unwrap() - 1, first_face(false).unwrap() - 1);
        for (x, piece, tint) in [
            (0, "ink", [0xe0, 0x48, 0x48]),
            (1, "cross", [255; 3]),
            (5, "ink", [0x30, 0xa0, 0xc0]),
            (6, "cross", [255; 3]),
        ] {
            lay(&mut composed, &pixels(&sandbox, "kit", piece), (left + 20 * x, top), tint);
        }
        assert_within_one(&composed, &render("1B2B0D3B2B|0H"));
    }
}

#[test]
fn the_kits_cells_and_digits_are_those_of_a_board() {
    let sandbox = pack("theme = 'soft'\npictures = ['kit']");
    let has = |name: &str| sandbox.exists(&format!("out/kit/{name}_kit.png"));
    let kinds = || ["card", "filled", "clue_font", "clue_3", "given", "note_font", "entered_4"].map(has);
    assert_eq!(kinds(), [true, true, true, true, false, false, false]);
    std::fs::remove_dir_all(sandbox.path("in")).unwrap();
    sandbox.write("in/a.sdm", GIVENS).ok(&["pack"]);
    assert_eq!(kinds(), [true, false, false, false, true, true, true]);

    let progress = format!("534{}", &GIVENS[3..]);
    sandbox.ok(&words(&format!(
        "board --rle {GIVENS} --progress {progress} --theme soft --thick-width 0 -o b.png --layout b.json"
    )));
    let (board, grid) = (sandbox.image("b.png"), sandbox.json("b.json")["grid"].clone());
    for (column, pieces) in
        [(0, &["given", "given_5"][..]), (2, &["entered", "entered_4"]), (3, &["shaded"]), (6, &["empty"])]
    {
        let mut cell = RgbaImage::from_pixel(48, 48, Rgba([255; 4]));
        for piece in pieces {
            lay(&mut cell, &pixels(&sandbox, "kit", piece), (0, 0), [255; 3]);
        }
        assert_within_one(
            &cell,
            &crop_imm(&board, number(&grid, "x") + 48 * column, number(&grid, "y"), 48, 48).to_image(),
        );
    }
}

#[test]
fn a_nine_slice_does_not_change_between_its_borders() {
    for style in ["theme = 'classic'", "theme = 'soft'", "theme = 'pixel'", "style = { radius = 0.5, shadow-size = 1 }"]
    {
        let sandbox = pack(&format!(
            "{style}\npictures = ['kit']\nkit = {{ cell = 30, density = [1, 1.5], single-digits = false }}"
        ));
        for name in ["highlight", "selection", "band", "chip", "card"] {
            for id in [name.to_owned(), format!("{name}@1.5x")] {
                let (border, picture) =
                    (number(&image_record(&sandbox, "out", "kit", &id), "border"), pixels(&sandbox, "kit", &id));
                let middle = border..picture.width() - border;
                assert!(border > 0 && !middle.is_empty(), "{style} {id}");
                for (x, y, pixel) in picture.enumerate_pixels() {
                    let first = |at| if middle.contains(&at) { border } else { at };
                    assert_eq!(*pixel, picture[(first(x), first(y))], "{style} {id} {x},{y}");
                }
            }
        }
    }
}

#[test]
fn a_fractional_density_has_its_own_names_and_sizes() {
    let sandbox = pack("[kit]\ndensity = [1.5, 1]\n[overlay]\ncell = 5\ndensity = [1.5]");
    let filled = image_record(&sandbox, "out", "kit", "filled@1.5x");
    assert_eq!(
        [&filled["file"], &filled["width"], &filled["density"]],
        [&json!("kit/filled_kit_1_5x.png"), &json!(72), &json!(1.5)]
    );
    assert_eq!(pixels(&sandbox, "kit", "filled").width(), 48);
    assert_eq!(pixels(&sandbox, "overlay", "nonogram_3x2@1.5x").dimensions(), (23, 15));
    sandbox.write("thumbgen.toml", "inputs = ['in']\nkit.density = [0.1]").fails(
        1,
        &["pack"],
        "at density 0.1 cells would have 5 pixels",
    );
}

#[test]
fn a_bitmap_font_cuts_out_the_same_digits() {
    let sandbox = pack("theme = 'soft'\npictures = ['kit']");
    let font = sandbox.text("out/kit/clue_font_kit.fnt");
    assert!(font.contains("page id=0 file=\"clue_font_kit.png\"") && font.contains("chars count=18\n"), "{font}");
    for digit in '0'..='9' {
        let line = font.lines().find(|line| line.starts_with(&format!("char id={} ", u32::from(digit)))).unwrap();
        let [x, y, width, height] =
            [2, 3, 4, 5].map(|index| words(line)[index].split_once('=').unwrap().1.parse().unwrap());
        let mut cut = RgbaImage::new(width, height);
        overlay(&mut cut, &*crop_imm(&pixels(&sandbox, "kit", "clue_font"), x, y, width, height), 0, 0);
        assert_within_one(&cut, &pixels(&sandbox, "kit", &format!("clue_{digit}")));
    }
    sandbox.ok(&words("pack --clue-color red"));
    assert_ne!(sandbox.text("out/kit/clue_font_kit.fnt"), font, "an editor must see that the font has changed");
}

#[test]
fn each_engine_gets_the_borders_and_loses_them_with_the_kit() {
    for (engine, file, says) in [
        ("godot", "card_kit_box.tres", "texture_margin_left = {}.0"),
        ("unity", "card_kit.png.meta", "spriteBorder: {x: {}, y: {}, z: {}, w: {}}"),
        ("web", "card_kit.json", r#""borders":{"bottom":{},"left":{},"right":{},"top":{}}"#),
    ] {
        let sandbox = pack(&format!("engine = '{engine}'\ntheme = 'pixel'\natlas = true\nkit.single-digits = false"));
        let border = image_record(&sandbox, "out", "kit", "card")["border"].to_string();
        assert!(sandbox.text(&format!("out/kit/{file}")).contains(&says.replace("{}", &border)), "{engine}");
        assert!(!sandbox.ok(&words("pack --pictures cells")).stderr.contains("warning"));
        assert_eq!(sandbox.files("out/kit"), [""; 0], "{engine}");
    }
}

#[test]
fn fonts_and_tiles_are_dependencies_and_no_puzzles() {
    let sandbox = project();
    let tile = |color: [u8; 4]| RgbaImage::from_pixel(2, 2, Rgba(color)).save(sandbox.path("in/block.png")).unwrap();
    let font = |name: &str| sandbox.write("font.bin", std::fs::read(fixture(name)).unwrap());
    let config = "inputs = ['in']\noutput = 'out'\ntheme = 'look/theme.toml'\n[style.tiles]\nfilled = 'in/block.png'";
    sandbox.write("thumbgen.toml", config).write("look/theme.toml", "font = '../font.bin'");
    tile([255, 0, 0, 255]);
    font("fonts/digits.otf").ok(&words("pack --depfile pack.d"));
    assert_eq!(puzzle_ids(&sandbox, "out"), ["level2", "level10", "pets/cat"]);
    let depfile = sandbox.text("pack.d");
    assert!(depfile.contains("font.bin") && depfile.contains("block.png"), "{depfile}");

    tile([0, 0, 255, 255]);
    assert!(sandbox.fails(1, &words("pack --check"), "out of date").text().contains("level2_preview.png"));
    sandbox.ok(&["pack"]);
    assert!(font("fonts/variable.woff2").fails(1, &words("pack --check"), "out of date").text().contains("_card.png"));
    std::fs::remove_file(sandbox.path("in/block.png")).unwrap();
    sandbox.fails(1, &["pack"], "thumbgen.toml:5:10: error: filled: in/block.png: cannot read");
}

#[test]
fn an_id_packs_one_level_but_takes_none_out_of_a_pack() {
    let sandbox = pack("");
    sandbox.fails(1, &words("pack --id cat"), "would take other puzzles out of this pack");
    sandbox.ok(&words("pack --id cat -o trial"));
    assert_eq!([puzzle_ids(&sandbox, "trial").len(), puzzle_ids(&sandbox, "out").len()], [1, 3]);
}
