//! Numbers set in a font, or in a bitmap face where outlines would blur.

use tiny_skia::{Path, Transform};

use super::font::{Font, SMALL_DIGITS};
use super::outline;

/// A way to write numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// Digits of 3x5 pixels.
    Bitmap,
    /// Each digit is stretched to whole pixels, which keeps its outer strokes sharp without hinting.
    Outline { height: i32, percent_wide: i32 },
}

/// A number as it is set. Its size is that of its ink, so centring it centres what is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    value: usize,
    /// Whether it is one digit of a sudoku, which past 9 is a letter.
    is_digit: bool,
    face: Face,
    /// The pixels that it takes in the direction of reading.
    length: i32,
    reads_upwards: bool,
}

/// Outlines of fewer pixels than this cannot be told apart.
const LEAST_OUTLINE_HEIGHT: i32 = 6;
const BITMAP_WIDTH: usize = 3;

impl Face {
    /// The face with digits of this height, or the bitmap face if that is too small. A pixel font takes the nearest
    /// height at which it is sharp, up to `most`.
    pub fn of_height(height: i32, most: i32, font: &Font) -> Self {
        let height = match font.digit_rows() {
            Some(rows) => ((height + rows / 2) / rows).min(most / rows) * rows,
            None => height,
        };
        if height < LEAST_OUTLINE_HEIGHT { Self::Bitmap } else { Self::Outline { height, percent_wide: 100 } }
    }

    pub fn height(self) -> i32 {
        match self {
            Self::Bitmap => SMALL_DIGITS.len() as i32,
            Self::Outline { height, .. } => height,
        }
    }

    /// In decimal.
    pub fn number(self, value: usize, font: &Font) -> Number {
        Number::new(value, false, self, font)
    }

    /// One of [`DIGITS`](super::DIGITS).
    pub fn digit(self, value: u8, font: &Font) -> Number {
        Number::new(value.into(), true, self, font)
    }

    /// The number in at most `width` pixels: condensed first, then smaller. `None` if it would not be legible.
    pub fn number_within(self, value: usize, width: i32, font: &Font) -> Option<Number> {
        const NARROWEST_PERCENT: i32 = 76;
        let mut faces = vec![self];
        match (self, font.digit_rows()) {
            (Self::Bitmap, _) => {}
            (Self::Outline { height, .. }, Some(rows)) => {
                faces.extend((1..height / rows).rev().map(|times| Self::of_height(times * rows, height, font)));
            }
            (Self::Outline { height, .. }, None) => {
                faces.extend([92, 84].map(|percent_wide| Self::Outline { height, percent_wide }));
                for height in (LEAST_OUTLINE_HEIGHT + 1..=height).rev() {
                    faces.push(Self::Outline { height, percent_wide: NARROWEST_PERCENT });
                }
            }
        }
        faces.into_iter().map(|face| face.number(value, font)).find(|number| number.length <= width)
    }

    /// Between two digits: about a ninth of their height, or one pixel of a pixel font.
    pub fn gap(self, font: &Font) -> i32 {
        match (self, font.digit_rows()) {
            (Self::Bitmap, _) => 1,
            (Self::Outline { height, .. }, Some(rows)) => height / rows,
            (Self::Outline { height, percent_wide }, None) => ((height * percent_wide + 400) / 900).max(1),
        }
    }

    /// A digit's width over its height, before it is condensed or rounded.
    pub fn aspect(self, digit: usize, font: &Font) -> f32 {
        let ink = font.digit(digit).bounds();
        if self == Self::Bitmap { BITMAP_WIDTH as f32 / self.height() as f32 } else { ink.width() / ink.height() }
    }

    fn digit_width(self, digit: usize, font: &Font) -> i32 {
        let Self::Outline { height, percent_wide } = self else { return BITMAP_WIDTH as i32 };
        ((self.aspect(digit, font) * (height * percent_wide) as f32 / 100.0).round() as i32).max(1)
    }

    fn digit_outline(self, digit: usize, font: &Font) -> Path {
        let Self::Outline { height, .. } = self else {
            return outline::of_art(&SMALL_DIGITS.map(|row| &row[(BITMAP_WIDTH + 1) * digit..][..BITMAP_WIDTH]), 1);
        };
        let (outline, width) = (font.digit(digit), self.digit_width(digit, font));
        let ink = outline.bounds();
        let onto_pixels = Transform::from_translate(-ink.left(), -ink.bottom())
            .post_scale(width as f32 / ink.width(), -height as f32 / ink.height());
        outline.clone().transform(onto_pixels).expect("a digit's ink has a size")
    }
}

impl Number {
    fn new(value: usize, is_digit: bool, face: Face, font: &Font) -> Self {
        let mut number = Self { value, is_digit, face, length: -face.gap(font), reads_upwards: false };
        for digit in number.digits() {
            number.length += face.digit_width(digit, font) + face.gap(font);
        }
        number
    }

    /// Turned a quarter anticlockwise.
    pub fn turned(self) -> Self {
        Self { reads_upwards: true, ..self }
    }

    /// Its width and height in the picture.
    pub fn size(self) -> (i32, i32) {
        if self.reads_upwards { (self.face.height(), self.length) } else { (self.length, self.face.height()) }
    }

    pub(super) fn outline(self, font: &Font) -> Path {
        let quarter_turn = Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, self.length as f32);
        let turn = if self.reads_upwards { quarter_turn } else { Transform::identity() };
        let (mut parts, mut left) = (Vec::new(), 0);
        for digit in self.digits() {
            parts.extend(self.face.digit_outline(digit, font).transform(turn.pre_translate(left as f32, 0.0)));
            left += self.face.digit_width(digit, font) + self.face.gap(font);
        }
        outline::joined(parts)
    }

    fn digits(self) -> Vec<usize> {
        if self.is_digit {
            return vec![self.value];
        }
        self.value.to_string().bytes().map(|digit| usize::from(digit - b'0')).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::draw::{DIGITS, Figure};

    fn fonts() -> impl Iterator<Item = Font> {
        Font::NAMES.iter().map(|name| Font::named(name).unwrap())
    }

    #[test]
    fn every_digit_differs_from_the_others_at_the_smallest_sizes() {
        for font in fonts() {
            for face in [Face::Bitmap, Face::of_height(LEAST_OUTLINE_HEIGHT, 7, &font)] {
                let stencil = |digit| Figure::Number(face.digit(digit, &font)).stencil(&font);
                for digit in 0..DIGITS.len() as u8 {
                    assert!((0..digit).all(|other| stencil(other) != stencil(digit)), "{face:?} {digit}");
                }
            }
        }
    }

    #[test]
    fn ink_reaches_all_four_sides_of_a_number() {
        let font = Font::default();
        for (height, value) in (6..40).zip([1, 7, 10, 42, 365, 1024].into_iter().cycle()) {
            let ink = Figure::Number(Face::of_height(height, height, &font).number(value, &font)).stencil(&font);
            assert!([0, ink.width() - 1].iter().all(|&x| ink.column(x).any(|&it| it > 0)), "{value} {height}");
            assert!([0, ink.height() - 1].iter().all(|&y| ink.row(y).iter().any(|&it| it > 0)), "{value} {height}");
        }
    }

    #[test]
    fn a_number_narrows_before_it_shrinks_and_gives_up_before_it_blurs() {
        let font = &Font::default();
        let face = Face::of_height(20, 20, font);
        let natural = face.number(888, font);
        assert_eq!(face.number_within(888, natural.length, font), Some(natural));
        assert_eq!(face.number_within(888, natural.length - 4, font).unwrap().size().1, 20);
        let (width, height) = face.number_within(888, 24, font).unwrap().size();
        assert!(width <= 24 && height < 20);
        assert_eq!(face.number_within(888, 9, font), None);
    }

    #[test]
    fn a_pixel_font_is_sharp_at_whatever_height_is_asked_for() {
        let font = Font::named("pixel").unwrap();
        for height in 1..60 {
            let stencil = Figure::Number(Face::of_height(height, 50, &font).number(1234, &font)).stencil(&font);
            assert!(stencil.values().iter().all(|&it| it == 0 || it == 255), "{height}");
            assert!(stencil.height() <= 50);
        }
    }
}
