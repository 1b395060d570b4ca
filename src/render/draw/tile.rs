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
#[derive(Clone)]
pub struct Tile(Arc<TileImage>);

struct TileImage {
    pixels: Grid<Color>,
    digest: u128,
}

impl Tiles {
    pub fn is_empty(&self) -> bool {
        [&self.empty, &self.filled, &self.crossed, &self.given, &self.entered].iter().all(|tile| tile.is_none())
    }
}

impl Tile {
    pub fn new(pixels: Grid<Color>) -> Self {
        Self(Arc::new(TileImage { digest: Bitmap::from_pixels(pixels.clone()).digest(), pixels }))
    }

    /// The same for the same pixels.
    pub fn digest(&self) -> u128 {
        self.0.digest
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.pixels.width(), self.0.pixels.height())
    }

    /// Stretched to a size, and multiplied by a colour.
    pub fn pixels(&self, (width, height): (usize, usize), tint: Color) -> Grid<Color> {
        super::resample::resample(&self.0.pixels, width, height).map(|color| color.tinted(tint))
    }
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Eq for Tile {}

/// It differs between any two tiles, since a pack tells by it that its settings have changed.
impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({:032x})", self.0.digest)
    }
}
