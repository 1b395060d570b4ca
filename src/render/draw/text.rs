//! Titles and captions, fitted to the room that they have.

use tiny_skia::{Path, PathBuilder, Transform};

use super::font::{Font, SetLine, one_line};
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

/// In heights of a capital: a line, with room for accents and tails, and its baseline.
const LINE_HEIGHT: f32 = 1.8;
const BASELINE: f32 = 1.4;
/// A text shrinks to this share of its size before it takes another line.
const LEAST_SHARE: f32 = 0.7;

impl Text {
    /// Nothing is cut off: a long text takes more lines, and then smaller letters.
    pub fn fit(text: &str, room: TextRoom, font: &Font) -> Result<Self> {
        let words = one_line(text);
        let (mut lines, mut size) = (Vec::new(), 0.0);
        for count in 1..=room.most_lines {
            lines = split(&words, count).iter().map(|line| font.set(line)).collect::<Result<Vec<_>>>()?;
            let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
            size = (room.width as f32 / widest).min(room.letter_height as f32);
            if size >= LEAST_SHARE * room.letter_height as f32 {
                break;
            }
        }
        if let Some(rows) = font.letter_rows().filter(|&rows| size >= rows as f32) {
            size = (size as i32 / rows * rows) as f32;
        }
        let pitch = (LINE_HEIGHT * size).ceil().max(1.0);
        let (mut outline, mut baseline) = (PathBuilder::new(), 0.0);
        for (index, SetLine { outline: line, width }) in lines.iter().enumerate() {
            let spare = room.width as f32 - width * size;
            let left = match room.align {
                Align::Left => 0.0,
                Align::Center => (spare / 2.0).floor(),
                Align::Right => spare.floor(),
            };
            baseline = index as f32 * pitch + (BASELINE * size).round();
            let placed = Transform::from_scale(size, size).post_translate(left, baseline);
            if let Some(line) = line.clone().and_then(|line| line.transform(placed)) {
                outline.push_path(&line);
            }
        }
        let height = lines.len() as i32 * pitch as i32;
        Ok(Self { words, outline: outline.finish(), width: room.width, height, last_baseline: baseline as i32 })
    }
}

/// At most `count` lines of about one length, parted at spaces.
fn split(text: &str, count: usize) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    for lines_left in (2..=count).rev() {
        let spaces = rest.match_indices(' ').map(|(at, _)| at);
        let Some(space) = spaces.min_by_key(|at| at.abs_diff(rest.len() / lines_left)) else { break };
        lines.push(&rest[..space]);
        rest = &rest[space + 1..];
    }
    lines.push(rest);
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
    fn a_long_text_takes_another_line_before_it_gets_small() {
        let height = |text| Text::fit(text, ROOM, &Font::default()).unwrap().height;
        assert_eq!([height("Cat"), height("A cat on a warm tin roof")], [36, 72]);
    }
}
