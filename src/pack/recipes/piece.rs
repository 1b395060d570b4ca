//! A rectangle of pixels in a form that takes a helper ten lines to read.

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine as _};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Color, Grid};
use crate::engine::manifest::PieceRecord;
use crate::render::draw::Rect;

/// A run starts with its length less one, and has this bit too if it repeats the row above. Otherwise a colour follows.
const AS_ABOVE: u8 = 0x80;
const LONGEST_RUN: usize = 128;

/// Pixels that are to lie at `place` within a cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cutout {
    place: (i32, i32),
    size: (i32, i32),
    pixels: Vec<Color>,
}

impl Cutout {
    /// The whole of a cell.
    pub fn whole(picture: &Grid<Color>, cell: Rect) -> Self {
        Self::cut(picture, cell, cell)
    }

    /// The smallest rectangle that turns a cell of `blank` into that of `picture`. It is empty if they are alike.
    pub fn change(blank: &Grid<Color>, picture: &Grid<Color>, cell: Rect) -> Self {
        let mut changed = Rect { left: cell.right, top: cell.bottom, right: cell.left, bottom: cell.top };
        for y in cell.top..cell.bottom {
            let (before, after) = (blank.row(y as usize), picture.row(y as usize));
            for x in (cell.left..cell.right).filter(|&x| before[x as usize] != after[x as usize]) {
                (changed.left, changed.right) = (changed.left.min(x), changed.right.max(x + 1));
                (changed.top, changed.bottom) = (changed.top.min(y), y + 1);
            }
        }
        if changed.height() <= 0 {
            changed = Rect::new(cell.left, cell.top, 0, 0);
        }
        Self::cut(picture, changed, cell)
    }

    fn cut(picture: &Grid<Color>, area: Rect, cell: Rect) -> Self {
        let mut pixels = Vec::new();
        for y in area.top..area.bottom {
            pixels.extend_from_slice(&picture.row(y as usize)[area.left as usize..area.right as usize]);
        }
        Self { place: (area.left - cell.left, area.top - cell.top), size: area.size(), pixels }
    }

    pub fn record(&self) -> PieceRecord {
        let ((x, y), (width, height)) = (self.place, self.size);
        let pixels = BASE64_STANDARD.encode(self.runs());
        PieceRecord { id: id_of(&format!("{x} {y} {width} {pixels}")), x, y, width, height, pixels }
    }

    fn runs(&self) -> Vec<u8> {
        let (pixels, width) = (&self.pixels, self.size.0 as usize);
        let (mut bytes, mut at) = (Vec::new(), 0);
        while at < pixels.len() {
            let ahead = at..pixels.len().min(at + LONGEST_RUN);
            let alike = ahead.clone().take_while(|&next| pixels[next] == pixels[at]).count();
            let as_above = ahead.take_while(|&next| next >= width && pixels[next] == pixels[next - width]).count();
            if as_above >= alike {
                bytes.push(AS_ABOVE | (as_above - 1) as u8);
            } else {
                bytes.push((alike - 1) as u8);
                bytes.extend(pixels[at].to_rgba());
            }
            at += alike.max(as_above);
        }
        bytes
    }
}

/// Sixty-four bits keep the pieces of any game apart.
pub fn id_of(content: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(xxh3_64(content.as_bytes()).to_le_bytes())
}
