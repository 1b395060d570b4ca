//! The signs on a level's card. They are drawn here, since a game's font may have nothing but digits.

use tiny_skia::{Path, PathBuilder, Transform};

use super::{Corner, outline};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Question,
    Padlock,
}

/// The height of the pixel art, in dots.
const ART_ROWS: i32 = 10;
#[rustfmt::skip]
const QUESTION_ART: [&str; ART_ROWS as usize] = [
    ".######.",
    "###..###",
    "###..###",
    ".....###",
    "...####.",
    "..###...",
    "..###...",
    "........",
    "..###...",
    "..###...",
];
#[rustfmt::skip]
const PADLOCK_ART: [&str; ART_ROWS as usize] = [
    "..####..",
    ".##..##.",
    ".##..##.",
    ".##..##.",
    "########",
    "########",
    "###..###",
    "###..###",
    "########",
    "########",
];

impl Mark {
    pub(super) fn size(self, height: i32, dot: i32) -> (i32, i32) {
        match dot {
            0 => (height, height),
            _ => (self.art()[0].len() as i32 * art_dot(height), ART_ROWS * art_dot(height)),
        }
    }

    pub(super) fn outline(self, height: i32, dot: i32) -> Path {
        if dot > 0 {
            return outline::of_art(self.art(), art_dot(height));
        }
        let in_hundredths = match self {
            Self::Question => question(),
            Self::Padlock => padlock(),
        };
        let scale = height as f32 / 100.0;
        in_hundredths.transform(Transform::from_scale(scale, scale)).expect("a mark is finite")
    }

    fn art(self) -> &'static [&'static str] {
        match self {
            Self::Question => &QUESTION_ART,
            Self::Padlock => &PADLOCK_ART,
        }
    }
}

fn art_dot(height: i32) -> i32 {
    (height / ART_ROWS).max(1)
}

fn question() -> Path {
    let mut hook = PathBuilder::new();
    hook.move_to(27.0, 28.0);
    hook.cubic_to(29.0, 15.0, 39.0, 9.5, 50.0, 9.5);
    hook.cubic_to(63.0, 9.5, 73.0, 17.0, 73.0, 29.0);
    hook.cubic_to(73.0, 46.0, 49.0, 44.0, 49.0, 61.0);
    let point = PathBuilder::from_circle(49.0, 88.5, 11.5).expect("the circle has a radius");
    outline::joined([outline::stroked(hook, 19.0), point])
}

fn padlock() -> Path {
    let mut shackle = PathBuilder::new();
    shackle.move_to(29.0, 48.0);
    shackle.line_to(29.0, 28.0);
    shackle.cubic_to(29.0, 16.0, 38.0, 7.0, 50.0, 7.0);
    shackle.cubic_to(62.0, 7.0, 71.0, 16.0, 71.0, 28.0);
    shackle.line_to(71.0, 48.0);
    let round = |radius| Corner { radius, step: 0 };
    let body = outline::rounded([10.0, 40.0, 90.0, 100.0], round(14), true);
    let keyhole = outline::rounded([43.0, 57.0, 57.0, 83.0], round(7), false);
    outline::joined([outline::stroked(shackle, 14.0), body, keyhole])
}
