//! Digits that are made of square pixels.

use tiny_skia::{Path, PathSegment, Transform};

use super::DIGITS;
use crate::render::draw::outline;

/// Three pixels by five, for cells in which any font would blur. In the order of [`DIGITS`], with a space between.
pub const SMALL_DIGITS: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### .#. ##. .## ##. ### ### .##",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.. #.# #.. #.. #..",
    "#.# .#. ### .## ### ### ### .#. ### ### ### ##. #.. #.# ##. ##. #.#",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# #.# #.# #.. #.# #.. #.. #.#",
    "### ### ### ### ..# ### ### .#. ### ### #.# ##. .## ##. ### #.. .##",
];

/// Those of the `pixel` font.
const BOLD_DIGITS: [&str; 7] = [
    ".###. .##. ####. ####. ##.## ##### .###. ##### .###. .###. .###. ####. .#### ####. ##### ##### .####",
    "##.## ###. ...## ...## ##.## ##... ##... ...## ##.## ##.## ##.## ##.## ##... ##.## ##... ##... ##...",
    "##.## .##. ...## ...## ##.## ####. ####. ...## ##.## ##.## ##.## ##.## ##... ##.## ##... ##... ##...",
    "##.## .##. .###. .###. ##### ...## ##.## ..##. .###. ##.## ##### ####. ##... ##.## ####. ####. ##.##",
    "##.## .##. ##... ...## ...## ...## ##.## ..##. ##.## .#### ##.## ##.## ##... ##.## ##... ##... ##.##",
    "##.## .##. ##... ...## ...## ...## ##.## .##.. ##.## ...## ##.## ##.## ##... ##.## ##... ##... ##.##",
    ".###. #### ##### ####. ...## ####. .###. .##.. .###. .###. ##.## ####. .#### ####. ##### ##... .####",
];

/// With the y axis pointing up, as in a font file.
pub fn digits() -> Vec<Path> {
    let digit = |value: usize| {
        let rows = BOLD_DIGITS.map(|row| row.split(' ').nth(value).expect("every row has every digit"));
        outline::of_art(&rows, 1).transform(Transform::from_scale(1.0, -1.0)).expect("a mirror image is finite")
    };
    (0..DIGITS.len()).map(digit).collect()
}

/// How many pixels high these digits are, if they are drawn on a grid of pixels.
pub fn rows(digits: &[Path]) -> Option<i32> {
    const LIKELY_ROWS: std::ops::RangeInclusive<i32> = 5..=24;
    /// In pixels. Fonts round their grid to whole units.
    const TOLERANCE: f32 = 0.04;
    let is_on_grid = |digit: &Path, rows: i32| {
        let ink = digit.bounds();
        let is_whole = |length: f32| {
            let pixels = length * rows as f32 / ink.height();
            (pixels - pixels.round()).abs() < TOLERANCE
        };
        digit.points().iter().all(|point| is_whole(point.x - ink.left()) && is_whole(point.y - ink.top()))
    };
    let is_curve = |segment| matches!(segment, PathSegment::QuadTo(..) | PathSegment::CubicTo(..));
    if digits.iter().any(|digit| digit.segments().any(is_curve)) {
        return None;
    }
    LIKELY_ROWS.into_iter().find(|&rows| digits.iter().all(|digit| is_on_grid(digit, rows)))
}
