//! What all puzzles with the same lines have in common.

use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

use super::{Body, BoxSize, Houses, Variant};
use crate::base::value::spelled_as_text;
use crate::base::{Diagnostic, Result, Size, limits};

/// A shape of board, such as nonogram_10x15, sudoku_9x9 or sudoku_6x6_box3x2_diagonal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, schemars::JsonSchema)]
#[schemars(with = "String")]
pub enum Shape {
    Nonogram(usize, usize),
    Sudoku(Houses),
}

impl Shape {
    pub fn of(body: &Body) -> Self {
        let (width, height) = body.size();
        body.houses().map_or(Self::Nonogram(width, height), |houses| Self::Sudoku(houses.clone()))
    }
}

/// Manifests and asset names have this spelling, so it must never change.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let houses = match self {
            Self::Nonogram(width, height) => return write!(f, "nonogram_{width}x{height}"),
            Self::Sudoku(houses) => houses,
        };
        write!(f, "sudoku_{0}x{0}", houses.side())?;
        match houses {
            Houses::Boxes(BoxSize::CLASSIC) => Ok(()),
            Houses::Boxes(boxes) => write!(f, "_box{boxes}"),
            Houses::Diagonal(boxes) => write!(f, "_box{boxes}_diagonal"),
            // Forty-eight bits keep the layouts of any game apart, and a path short.
            Houses::Jigsaw(regions) => write!(f, "_jigsaw_{:012x}", xxh3_64(regions.numbers()) >> 16),
        }
    }
}

/// A sudoku may leave out boxes of the usual size.
impl FromStr for Shape {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        let mut words: Vec<_> = lower.split('_').collect();
        let variant = words.pop_if(|word| *word == "diagonal").map(|_| Variant::Diagonal);
        let boxes = words.pop_if(|word| word.starts_with("box")).map(|word| word["box".len()..].parse()).transpose()?;
        let size = words.get(1).and_then(|size| size.parse::<Size>().ok());
        match (&words[..], size.map(|size| (size.width as usize, size.height as usize))) {
            (["nonogram", _], Some((width, height))) if variant.is_none() && boxes.is_none() => {
                limits::check_cells(width, height).map(|()| Self::Nonogram(width, height))
            }
            (["sudoku", _], Some((side, height))) if side == height => {
                let boxes = boxes.map(|size| BoxSize::within(size, side)).transpose()?;
                Houses::new(side, boxes, variant, None).map(Self::Sudoku)
            }
            _ => Err(Diagnostic::error(format!("`{text}` is no shape that can be baked"))
                .with_hint("write nonogram_10x15, sudoku_9x9 or sudoku_6x6_box3x2_diagonal")),
        }
    }
}

spelled_as_text!(Shape, numbers: false);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_read_as_it_is_written() {
        let name = |text: &str| text.parse::<Shape>().ok().map(|shape| shape.to_string());
        for text in ["nonogram_10x15", "sudoku_9x9", "sudoku_6x6_box2x3", "sudoku_9x9_box3x3_diagonal"] {
            assert_eq!(name(text).as_deref(), Some(text));
        }
        assert_eq!(name(" Sudoku_6X6_diagonal").as_deref(), Some("sudoku_6x6_box3x2_diagonal"));
        for text in [
            "",
            "10x10",
            "nonogram_0x5",
            "nonogram_5x5_diagonal",
            "sudoku_7x7",
            "sudoku_9x9_box3x2",
            "sudoku_9x9_jigsaw_0",
        ] {
            assert_eq!(name(text), None, "{text}");
        }
    }
}
