//! A puzzle's own inks in any theme: their contrast, their symbols, and colour blindness.

use std::collections::BTreeSet;

use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};
use serde_json::json;
use thumbgen::{Color, Theme};

use crate::support::{Sandbox, words};

/// As WCAG measures it.
fn contrast(a: Rgba<u8>, b: Rgba<u8>) -> f64 {
    let linear = |value: u8| match f64::from(value) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [a, b].map(|it| 0.2126 * linear(it[0]) + 0.7152 * linear(it[1]) + 0.0722 * linear(it[2]) + 0.05);
    a.max(b) / a.min(b)
}

/// Each ink in a cell of its own, above a row of empty ones.
fn level(inks: &[String]) -> String {
    json!({ "palette": inks, "grid": [Vec::from_iter((0..inks.len()).map(Some)), vec![None::<u8>; inks.len()]] })
        .to_string()
}

/// The middle of the empty cell, and the pixels of the filled one above it from its middle down to the grid's line.
fn column(image: &RgbaImage, (left, top, cell): (u32, u32, u32), x: u32) -> (Rgba<u8>, RgbaImage) {
    let filled = crop_imm(image, left + x * cell + cell / 2, top + cell / 2, 1, cell / 2).to_image();
    (image[(left + x * cell + cell / 2, top + cell + cell / 2)], filled)
}

fn board(sandbox: &Sandbox, flags: &str) -> (RgbaImage, (u32, u32, u32)) {
    let image = sandbox.draw(&format!("board a.json --solution --no-feedback --layout b.json {flags}"));
    (image, ["x", "y", "cell"].map(|key| sandbox.json("b.json")["grid"][key].as_u64().unwrap() as u32).into())
}

#[test]
fn every_ink_stands_out_from_the_empty_cell_in_every_theme() {
    let sandbox = Sandbox::new();
    for name in Theme::NAMES.iter().filter(|&&name| name != "mask") {
        let [red, green, blue, _] = Theme::named(name).unwrap().empty.to_rgba();
        let near = [Color::rgb(red, green, blue ^ 1), Color::rgb(red ^ 16, green, blue)].map(|it| it.to_string());
        let others = ["#010101", "#fefefe", "#fbe3c0", "#43302b", "#ffff00", "#20204080"].map(str::to_owned);
        sandbox.write("a.json", level(&[&near[..], &others].concat()));
        let preview = |flags: &str, cell: u32| {
            let image = sandbox.draw(&format!("render a.json --theme {name} {flags}"));
            let is_square = image.width() == 8 * cell;
            let flags = format!("render a.json --theme {name} --card none --shadow none --card-border none {flags}");
            (if is_square { image } else { sandbox.draw(&flags) }, (0, 0, cell))
        };
        for (image, grid) in [board(&sandbox, &format!("--theme {name}")), preview("--scale 20 --grid", 20)] {
            for (x, (empty, filled)) in (0..8).map(|x| (x, column(&image, grid, x))) {
                let inside = filled.pixels().filter(|pixel| pixel[3] == 255);
                assert!(inside.map(|&pixel| contrast(pixel, empty)).any(|it| it >= 2.0), "{name}: ink {x}");
            }
        }
        // Cells this small have no room for a rim.
        let tiny = sandbox
            .draw(&format!("render a.json --theme {name} --size 24x6 --background {}", Color::rgb(red, green, blue)));
        for x in 0..8 {
            let (ink, empty) = (tiny[(3 * x + 1, 1)], tiny[(3 * x + 1, 4)]);
            let has_other_hue = (0..3).any(|channel| ink[channel].abs_diff(empty[channel]) >= 96);
            assert!(contrast(ink, empty) >= 1.5 || has_other_hue, "{name}: ink {x}");
        }
    }
}

#[test]
fn a_shifted_ink_keeps_clear_of_the_others() {
    let sandbox = Sandbox::new();
    for (theme, inks) in [("classic", ["#f4f4f4", "#d0d0d0", "#f0f0ff"]), ("dark", ["#101010", "#404040", "#000000"])] {
        let image = sandbox
            .write("a.json", level(&inks.map(str::to_owned)))
            .draw(&format!("render a.json --size 3x2 --theme {theme}"));
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            assert!((0..3).any(|at| image[(a, 0)][at].abs_diff(image[(b, 0)][at]) >= 24), "{theme}: {a} and {b}");
        }
    }
}

#[test]
fn thumbnails_and_plain_enlargements_keep_a_faint_ink_exactly() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", level(&["#fefefe".into(), "#000000".into()]));
    for flags in ["", "--scale 16", "--theme soft"] {
        assert_eq!(sandbox.draw(&format!("render a.json {flags}"))[(0, 0)].0, [254, 254, 254, 255], "{flags}");
    }
}

#[test]
fn symbols_tell_inks_apart_in_cells_and_in_clues() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.json", level(&Vec::from_iter((0..8).map(|at| format!("#00000{at}")))))
        .write("t.toml", "symbols = true");
    for (flags, count) in [("", 1), ("--theme t.toml", 8), ("--theme pixel --symbols", 8), ("--theme mask", 8)] {
        let (image, (left, top, cell)) = board(&sandbox, flags);
        for (top, height) in [(top + 4, cell - 8), (0, top - 4)] {
            let shape = |x| {
                let part = crop_imm(&image, left + x * cell + 6, top, cell - 12, height).to_image();
                Vec::from_iter(part.pixels().map(|pixel| pixel[1] > 127 && pixel[3] > 127))
            };
            assert_eq!((0..8).map(shape).collect::<BTreeSet<_>>().len(), count, "{flags}");
        }
    }
    sandbox.fails(1, &words("board a.json --cell 7 --theme mask"), "no room for the symbols");
    let plain = "render --rle 1B0B --scale 20 --theme soft";
    assert_eq!(sandbox.draw(&format!("{plain} --symbols")), sandbox.draw(plain), "one ink needs none");
}

#[test]
fn check_warns_of_inks_that_colour_blindness_makes_alike_unless_they_have_symbols() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", level(&["#c0392b".into(), "#6f7a20".into(), "#56b4e9".into()]));
    let warnings = sandbox.ok(&words("check a.json")).stderr;
    assert!(warnings.contains("warning: the inks #c0392b and #6f7a20 look the same with deuteranopia\n"), "{warnings}");
    assert_eq!(warnings.matches("warning").count(), 1);
    assert!(
        !sandbox.write("thumbgen.toml", "style.symbols = true").ok(&words("check a.json")).stderr.contains("warning")
    );
}

#[test]
fn import_moves_such_inks_apart() {
    let sandbox = Sandbox::new();
    let color = |x, y| {
        if y == 5 {
            [0; 4]
        } else if x < 3 {
            [0xc0, 0x39, 0x2b, 255]
        } else {
            [0x6f, 0x7a, 0x20, 255]
        }
    };
    RgbaImage::from_fn(6, 7, |x, y| Rgba(color(x, y))).save(sandbox.path("art.png")).unwrap();
    sandbox.ok(&words("import art.png --inks 2 -o out"));
    let level = sandbox.image("out/art_PZL.png");
    assert_ne!(level[(0, 0)], level[(5, 0)]);
    assert!(!sandbox.ok(&words("check out")).stderr.contains("look the same"));
}
