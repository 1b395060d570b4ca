//! Pixel art.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::format::art::read_pixels;

/// A space is transparent, over red that must not show.
fn art(rows: &[&str], scale: u32) -> RgbaImage {
    RgbaImage::from_fn(rows[0].len() as u32 * scale, rows.len() as u32 * scale, |x, y| {
        Rgba(match rows[(y / scale) as usize].as_bytes()[(x / scale) as usize] {
            b'.' => [255, 255, 255, 255],
            b'#' => [0, 0, 0, 255],
            b'r' => [255, 0, 0, 255],
            b'h' => [255, 0, 0, 128],
            _ => [255, x as u8, 0, 0],
        })
    })
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(image: RgbaImage) -> Vec<u8> {
    encode(image, ImageFormat::Png)
}

#[test]
fn which_color_is_empty() {
    for (row, expected) in [
        ("#.r", "1B0B3B #000000 #ff0000"),
        ("#. ", "1B0C"),
        ("r. ", "1B3B0B #ff0000 #ffffff"),
        (".  ", "1B0C #ffffff"),
        ("h..", "1B0C #ff000080"),
    ] {
        assert_eq!(summary("png", png(art(&[row], 1))), expected, "{row}");
    }
    assert_eq!(summarise(declared("empty-color = 'black'", "png", png(art(&["#. "], 1)))), "0B1B0B #ffffff");
}

#[test]
fn every_container_gives_the_same_puzzle() {
    let image = DynamicImage::from(art(&["#.#", ".#."], 1));
    let files = [
        encode(image.to_luma8(), ImageFormat::Png),
        encode(image.to_rgba16(), ImageFormat::Png),
        encode(image.to_rgba8(), ImageFormat::Gif),
        encode(image.to_rgb8(), ImageFormat::Bmp),
        b"P4\n# by hand\n3 2\n\xa0\x40".to_vec(),
        b"P1\r3 2\r101\r010".to_vec(),
        "\u{feff}P1\r\n3 2\r\n1 0 1\r\n0 1 0".encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in files {
        assert_eq!(summary("pbm", &bytes), "1B0B1B|0B1B0B", "{bytes:?}");
    }
}

#[test]
fn enlarged_art_is_noticed_and_can_be_undone() {
    let rows = ["#..", ".##"];
    let large = png(art(&rows, 8));
    assert_eq!(choices("png", &large), ["art-scale = 8", "art-scale = 1"]);
    assert!(choices("png", png(art(&rows, 2))).is_empty());
    let scaled = |file: &[u8], scale| summarise(declared(&format!("art-scale = {scale}"), "png", file));
    assert_eq!(scaled(&large, 8), "1B0C|0B1C");
    assert_eq!(scaled(&large, 5), "error: the image is 24x16, so it is not enlarged 5 times");
    assert!(scaled(&png(art(&["##", "#."], 1)), 2).contains("the pixel at x=1, y=1 differs"));
}

#[test]
fn many_colors_are_art_and_very_many_a_photograph() {
    let gradient = |side| png(RgbaImage::from_fn(side, side, |x, y| Rgba([x as u8, y as u8, 0, 255])));
    assert_eq!(summary("png", gradient(3)), "art 3x3");
    assert!(summary("png", gradient(64)).contains("photograph"));
    assert_eq!(read_pixels(&gradient(64), None).unwrap().width(), 64);
    assert!(summary("jpg", b"\xff\xd8\xff\xe0\0\x10JFIF").contains("JPEG photograph"));
}

#[test]
fn the_size_is_checked_before_the_pixels() {
    assert!(summary("pbm", "P4\n1025 60000\n").contains("1025x60000, past the limit of 1024 cells"));
    assert!(summary("pbm", "P4\n1024 1024\n").contains("damaged"));
    assert!(summary("png", &png(art(&["#."], 1))[..40]).contains("damaged"));
}
