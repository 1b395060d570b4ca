//! The shapes that tell inks apart without their colours. None is like a cross, a digit or a sign before one.

use tiny_skia::{Path, PathBuilder, Transform};

use super::{Corner, outline};
use crate::puzzle::Ink;

/// The side of the pixel art, in dots.
pub const ART_SIDE: i32 = 5;
/// In the order of the inks, with a space between.
const ART: [&str; ART_SIDE as usize] = [
    ".###. ..#.. ##### ..#.. ##### ##### ..#.. #....",
    "##### ..#.. #...# ##### ##### ##### .#.#. ##...",
    "##### .###. #...# .###. ##### .###. #...# ###..",
    "##### ##### #...# .#.#. ##### ..#.. .#.#. ####.",
    ".###. ##### ##### #...# ##### ..#.. ..#.. #####",
];

#[rustfmt::skip]
const STAR: [(f32, f32); 10] = [
    (50.0, 2.0), (62.0, 37.0), (100.0, 38.0), (70.0, 61.0), (81.0, 98.0),
    (50.0, 76.0), (19.0, 98.0), (30.0, 61.0), (0.0, 38.0), (38.0, 37.0),
];

/// An ink's symbol in a square. In pixel art, the side is a multiple of [`ART_SIDE`].
pub fn outline(ink: Ink, side: i32, is_pixel_art: bool) -> Path {
    if is_pixel_art {
        let rows = ART.map(|row| row.split(' ').nth(ink.index()).expect("every row has every ink"));
        return outline::of_art(&rows, side / ART_SIDE);
    }
    let square = |inset: i32, radius: i32, is_clockwise| {
        let sides = [inset, inset, 100 - inset, 100 - inset].map(|it| it as f32);
        outline::rounded(sides, Corner { radius, step: 0 }, is_clockwise)
    };
    let diamond = |reach: f32| [(50.0, 50.0 - reach), (50.0 + reach, 50.0), (50.0, 50.0 + reach), (50.0 - reach, 50.0)];
    let in_hundredths = match ink.index() {
        0 => square(7, 43, true),
        1 => polygon(&[(50.0, 4.0), (100.0, 92.0), (0.0, 92.0)]),
        2 => outline::joined([square(6, 0, true), square(26, 0, false)]),
        3 => polygon(&STAR),
        4 => square(6, 0, true),
        5 => polygon(&[(0.0, 8.0), (100.0, 8.0), (50.0, 96.0)]),
        6 => outline::joined([polygon(&diamond(50.0)), polygon(&diamond(26.0).map(|(x, y)| (y, x)))]),
        _ => polygon(&[(4.0, 4.0), (96.0, 96.0), (4.0, 96.0)]),
    };
    let scale = side as f32 / 100.0;
    in_hundredths.transform(Transform::from_scale(scale, scale)).expect("a symbol is finite")
}

fn polygon(corners: &[(f32, f32)]) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(corners[0].0, corners[0].1);
    corners[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
    path.finish().expect("a polygon has sides")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::draw::{Figure, Font};

    #[test]
    fn any_two_symbols_differ_in_a_sixth_of_their_square() {
        for (side, is_pixel_art) in [(5, true), (7, false), (16, false)] {
            let stencil = |ink| Figure::Symbol { ink, side, is_pixel_art }.stencil(&Font::default());
            let all = Vec::from_iter(Ink::all().map(stencil));
            for (second, a) in all.iter().enumerate() {
                for (first, b) in all[..second].iter().enumerate() {
                    let steps = a.values().iter().zip(b.values()).map(|(a, b)| i32::from(a.abs_diff(*b)));
                    assert!(steps.sum::<i32>() >= 255 * (side * side / 6), "{first} and {second} at {side}");
                }
            }
        }
    }
}
