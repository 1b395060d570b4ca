//! Titles and captions, fitted to the room that they have.

use std::ops::Range;

use tiny_skia::{Path, PathBuilder, Transform};

use super::font::{Font, SetLine, as_seen, may_break_before, one_line};
use crate::base::Result;

/// Lines of text as one outline, in pixels from their top left corner.
pub struct Text {
    /// What it says, for readers that cannot see.
    pub words: String,
    pub outline: Option<Path>,
    pub width: i32,
    pub height: i32,
    pub last_baseline: i32,
}

/// Where a text is to go.
#[derive(Clone, Copy)]
pub struct TextRoom {
    pub width: i32,
    /// The height of capitals, unless the text needs less to fit.
    pub letter_height: i32,
    pub most_lines: usize,
    pub align: Align,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// In heights of a capital: the least room above a line's baseline, and below it.
const ASCENT: f32 = 1.4;
const DESCENT: f32 = 0.4;
/// A text shrinks to this share of its size before it takes another line.
const LEAST_SHARE: f32 = 0.7;

impl Text {
    /// Nothing is cut off: a long text takes more lines, and then smaller letters.
    pub fn fit(text: &str, room: TextRoom, font: &Font) -> Result<Self> {
        let (words, letters) = (one_line(text), font.letters());
        let (mut lines, mut size) = (Vec::new(), 0.0);
        for count in 1..=room.most_lines {
            lines = split(&words, count).into_iter().map(|line| font.set(&words, line)).collect::<Result<Vec<_>>>()?;
            let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
            size = (room.width as f32 * letters.share / widest).min(room.letter_height as f32);
            if size >= LEAST_SHARE * room.letter_height as f32 {
                break;
            }
        }
        if let Some(rows) = letters.rows.filter(|&rows| size >= rows as f32) {
            size = (size as i32 / rows * rows) as f32;
        }
        // Thai and Devanagari stack their marks higher and lower than any accent.
        let (em, inks) = (size / letters.share, lines.iter().flat_map(|line| &line.outline).map(Path::bounds));
        let ascent = inks.clone().map(|ink| (-ink.top() * em).ceil()).fold((ASCENT * size).round(), f32::max);
        let descent = inks.map(|ink| ink.bottom() * em).fold(DESCENT * size, f32::max).ceil().max(1.0);
        let (mut outline, mut baseline) = (PathBuilder::new(), -descent);
        for SetLine { outline: line, width } in lines {
            let spare = (room.width as f32 - width * em).max(0.0);
            let left = match room.align {
                Align::Left => 0.0,
                Align::Center => (spare / 2.0).floor(),
                Align::Right => spare.floor(),
            };
            baseline += descent + ascent;
            let placed = Transform::from_scale(em, em).post_translate(left, baseline);
            if let Some(line) = line.and_then(|line| line.transform(placed)) {
                outline.push_path(&line);
            }
        }
        let (height, last_baseline) = ((baseline + descent) as i32, baseline as i32);
        Ok(Self { words, outline: outline.finish(), width: room.width, height, last_baseline })
    }

    /// Its words from left to right, whichever way they are read.
    pub fn as_seen(&self) -> String {
        as_seen(&self.words)
    }
}

/// At most `count` lines of about one length.
fn split(text: &str, count: usize) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for lines_left in (2..=count).rev() {
        let rest = &text[start..];
        let breaks = rest.char_indices().skip(1).filter(|&(_, it)| it == ' ' || may_break_before(it));
        let Some((at, next)) = breaks.min_by_key(|(at, _)| at.abs_diff(rest.len() / lines_left)) else { break };
        lines.push(start..start + rest[..at].trim_end().len());
        start += at + usize::from(next == ' ');
    }
    lines.push(start..text.len());
    lines
}

#[cfg(all(test, feature = "fonts"))]
mod tests {
    use super::*;

    const ROOM: TextRoom = TextRoom { width: 200, letter_height: 20, most_lines: 3, align: Align::Center };

    #[test]
    fn a_text_of_any_length_stays_within_its_room() {
        for text in ["Cat", "A cat on a warm tin roof", &"word ".repeat(60), &"w".repeat(300)] {
            let fitted = Text::fit(text, ROOM, &Font::default()).unwrap();
            let ink = fitted.outline.unwrap().bounds();
            assert!(ink.left() >= 0.0 && ink.right() <= 200.0, "{text}");
            assert!(ink.top() >= 0.0 && ink.bottom() <= fitted.height as f32, "{text}");
        }
    }

    #[test]
    fn scripts_without_spaces_wrap_between_syllables() {
        let lines = |text: &'static str| Vec::from_iter(split(text, 2).into_iter().map(|line| &text[line]));
        assert_eq!([lines("小さな猫、大きな犬"), lines("小猫 大狗")], [["小さな猫、", "大きな犬"], ["小猫", "大狗"]]);
        assert_eq!([lines("きょうだ"), lines("น้อยในบ้าน")], [["きょ", "うだ"], ["น้อย", "ในบ้าน"]]);
    }

    #[test]
    fn a_long_text_takes_another_line_before_it_gets_small() {
        let height = |text| Text::fit(text, ROOM, &Font::default()).unwrap().height;
        assert_eq!([height("Cat"), height("A cat on a warm tin roof")], [36, 72]);
    }
}
