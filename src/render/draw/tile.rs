//! A studio's own images for the states of a cell.

use std::fmt;
use std::sync::Arc;

use crate::base::{Color, Grid};
use crate::render::bitmap::Bitmap;

/// A state without a tile is drawn as usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiles {
    /// Under every cell.
    pub empty: Option<Tile>,
    pub filled: Option<Tile>,
    pub crossed: Option<Tile>,
    /// Under a sudoku's digits.
    pub given: Option<Tile>,
    pub entered: Option<Tile>,
    /// Whether `filled` is multiplied by each cell's ink.
    pub tint: bool,
}

/// Cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Tile {
    /// The same for the same pixels.
    pub digest: u128,
    pixels: Arc<Grid<Color>>,
}

impl Tiles {
    pub fn is_empty(&self) -> bool {
        [&self.empty, &self.filled, &self.crossed, &self.given, &self.entered].iter().all(|tile| tile.is_none())
    }
}

impl Tile {
    pub fn new(pixels: Grid<Color>) -> Self {
        Self { digest: Bitmap::from_pixels(pixels.clone()).digest(), pixels: Arc::new(pixels) }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.pixels.width(), self.pixels.height())
    }

    /// Stretched to a size, and multiplied by a colour.
    pub fn pixels(&self, (width, height): (usize, usize), tint: Color) -> Grid<Color> {
        super::resample::resample(&self.pixels, width, height).map(|color| color.tinted(tint))
    }
}

/// Any two tiles print differently, since a pack compares this text to see whether its settings have changed.
impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({:032x})", self.digest)
    }
}
