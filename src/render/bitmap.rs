//! A picture kept as flat tiles, so that its cost follows its cells and not its pixels.

use std::iter::repeat_n;

use crate::base::{Color, Grid};

/// A grid of one-colour tiles in which each column has its own width and each row its own height.
///
/// An enlarged thumbnail is the same tiles with wider columns, and a 4096x4096 overlay is a few hundred tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap {
    tiles: Grid<Color>,
    column_widths: Vec<u32>,
    row_heights: Vec<u32>,
}

impl Bitmap {
    /// Panics unless there is one non-zero length for each column and each row.
    pub fn new(tiles: Grid<Color>, column_widths: Vec<u32>, row_heights: Vec<u32>) -> Self {
        assert_eq!((tiles.width(), tiles.height()), (column_widths.len(), row_heights.len()));
        assert!(!column_widths.contains(&0) && !row_heights.contains(&0));
        Self { tiles, column_widths, row_heights }
    }

    /// Tiles of `side` pixels each way.
    pub fn of_squares(tiles: Grid<Color>, side: u32) -> Self {
        Self { column_widths: vec![side; tiles.width()], row_heights: vec![side; tiles.height()], tiles }
    }

    /// One pixel a tile.
    pub fn from_pixels(pixels: Grid<Color>) -> Self {
        Self::of_squares(pixels, 1)
    }

    pub fn width(&self) -> u32 {
        self.column_widths.iter().sum()
    }

    pub fn height(&self) -> u32 {
        self.row_heights.iter().sum()
    }

    pub fn tiles(&self) -> &Grid<Color> {
        &self.tiles
    }

    pub fn column_widths(&self) -> &[u32] {
        &self.column_widths
    }

    pub fn row_heights(&self) -> &[u32] {
        &self.row_heights
    }

    /// A hash that is the same for equal bitmaps, on every platform.
    pub fn digest(&self) -> u128 {
        let lengths = self.column_widths.iter().chain(&[0]).chain(&self.row_heights).map(|length| length.to_le_bytes());
        let words: Vec<_> = lengths.chain(self.tiles.values().iter().map(|color| color.to_rgba())).collect();
        xxhash_rust::xxh3::xxh3_128(words.as_flattened())
    }

    pub fn recolored(self, convert: impl Fn(Color) -> Color) -> Self {
        Self { tiles: self.tiles.map(|&color| convert(color)), ..self }
    }

    /// Every pixel. Only for pictures known to be small.
    pub fn to_pixels(&self) -> Grid<Color> {
        let width = self.width() as usize;
        let mut pixels = Vec::with_capacity(width * self.height() as usize);
        for (row, &height) in self.tiles.rows().zip(&self.row_heights) {
            let start = pixels.len();
            for (&color, &width) in row.iter().zip(&self.column_widths) {
                pixels.extend(repeat_n(color, width as usize));
            }
            for _ in 1..height {
                pixels.extend_from_within(start..start + width);
            }
        }
        Grid::new(width, pixels)
    }
}
