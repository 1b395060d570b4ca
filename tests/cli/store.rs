//! Pictures for a store: boards on long canvases, and reveals on boards and in replays.

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage};

use crate::support::{Sandbox, words};

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);

/// A level of three cells, whose reveal is red and has `detail` pixels a cell.
fn with_reveal(detail: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    let mask = RgbaImage::from_fn(2, 2, |x, y| Rgba(if x + y == 2 { [255; 4] } else { [0, 0, 0, 255] }));
    mask.save(sandbox.path("a_PZL.png")).unwrap();
    let reveal =
        RgbaImage::from_fn(2 * detail, 2 * detail, |x, y| if x + y == 1 { Rgba([255, 0, 9, 255]) } else { RED });
    reveal.save(sandbox.path("a_SLV.png")).unwrap();
    sandbox
}

/// How far the pixels that pass a test reach, as left, top, right and bottom.
fn extent(image: &RgbaImage, test: impl Fn(Rgba<u8>) -> bool) -> Option<[u32; 4]> {
    let spots = image.enumerate_pixels().filter(|it| test(*it.2)).map(|(x, y, _)| [x, y, x + 1, y + 1]);
    spots.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[test]
fn a_title_or_a_reveal_fills_what_a_board_leaves_of_a_long_canvas() {
    let sandbox = with_reveal(1);
    for (width, height) in [(600, 300), (300, 600)] {
        for flags in ["--title Corner", "--reveal", "--reveal --own-title --theme soft", "--title Corner --theme pixel"]
        {
            let image = sandbox.draw(&format!("board a_PZL.png --size {width}x{height} --background white {flags}"));
            let [left, top, right, bottom] = extent(&image, |pixel| pixel.0 != [255; 4]).unwrap();
            assert!((right - left) * (bottom - top) > width * height * 3 / 5, "{width}x{height} {flags}");
            assert_eq!(extent(&image, |pixel| pixel == RED).is_some(), flags.contains("reveal"));
        }
    }
}

#[test]
fn a_reveal_takes_the_place_of_the_cells_once_they_are_right() {
    for detail in [1, 3, 16, 50] {
        let sandbox = with_reveal(detail);
        let image = sandbox.draw("board a_PZL.png --reveal --cell 30 --layout b.json");
        let [x, y] = ["x", "y"].map(|key| sandbox.json("b.json")["grid"][key].as_u64().unwrap() as u32);
        assert_eq!(extent(&image, |pixel| pixel == RED), Some([x, y, x + 60, y + 60]), "{detail}");
        sandbox.write("thumbgen.toml", "board = { reveal = true, cell = 30 }").ok(&words("pack a_PZL.png -o out"));
        assert_eq!(sandbox.image("out/board/a_board.png"), image);
        let unsolved = "board a_PZL.png --progress 1C|0C";
        assert_eq!(sandbox.draw(&format!("{unsolved} --reveal")), sandbox.draw(unsolved));
    }
}

#[test]
fn a_replay_that_ends_in_a_win_ends_on_the_reveal() {
    let first = r#"{"from": 0, "to": 1, "cells": [{"x": 0, "y": 0}, {"x": 1, "y": 0}]}"#;
    for detail in [1, 3] {
        let sandbox = with_reveal(detail);
        sandbox.write("lost.json", format!("[{first}]"));
        sandbox.write("won.json", format!(r#"[{first}, {{"from": 0, "to": 1, "cells": [{{"x": 0, "y": 1}}]}}]"#));
        let reds = |flags: &str| {
            let bytes = sandbox.ok(&words(&format!("replay a_PZL.png {flags} -o -"))).stdout;
            let frames = PngDecoder::new(std::io::Cursor::new(bytes)).unwrap().apng().unwrap().into_frames();
            Vec::from_iter(frames.map(|frame| extent(frame.unwrap().buffer(), |pixel| pixel == RED).is_some()))
        };
        for flags in ["", "--scale 9", "--scale 20 --theme soft", "--size 400x200", "--reveal"] {
            assert_eq!(reds(&format!("won.json {flags}")), [false, false, false, true], "{flags}");
        }
        assert_eq!([reds("lost.json"), reds("won.json --max-frames 2")], [[false, false], [false, true]]);
    }
}
