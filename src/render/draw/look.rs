//! The part of a theme that goes beyond flat colours: the font, the shape of cells, lines, the card and tiles.

use std::fmt;
use std::sync::Arc;

use super::Font;
use crate::base::{Color, Grid};
use crate::render::bitmap::Bitmap;

/// The default is square cells between lines, in Inter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub font: Font,
    /// The weight that a key has given the font.
    pub font_weight: Option<u16>,
    pub radius: Fraction,
    pub gap: Fraction,
    /// The darker lower edge of a fill.
    pub bevel: Fraction,
    /// Without these, lines are as wide as suits the size of a cell.
    pub thin_width: Option<Fraction>,
    pub thick_width: Option<Fraction>,
    /// Without these, lines have the theme's `line` colour.
    pub thin_color: Option<Color>,
    pub thick_color: Option<Color>,
    pub cross_weight: Option<Fraction>,
    /// Over the empty cells of every other box.
    pub shade: Option<Color>,
    /// Clue numbers that are satisfied. Without it they are faded.
    pub done: Option<Color>,
    pub card: Option<Color>,
    pub card_border: Option<Color>,
    pub card_radius: Option<Fraction>,
    pub shadow: Option<Color>,
    pub shadow_size: Option<Fraction>,
    /// Whether curves are stairs, and shadows hard.
    pub pixel_art: bool,
    /// Whether each ink of a colour puzzle is marked with a shape.
    pub symbols: bool,
    pub tiles: Tiles,
}

impl Look {
    /// Whether cells are more than squares of one colour.
    pub fn shapes_cells(&self) -> bool {
        [self.radius, self.gap, self.bevel] != [Fraction::ZERO; 3] || !self.tiles.is_empty()
    }

    /// Whether a preview is no more than its thumbnail enlarged.
    pub fn is_plain(&self) -> bool {
        !self.shapes_cells() && self.shade.is_none() && self.card.is_none() && !self.symbols
    }
}

/// A length in thousandths of a cell, so that one theme serves every size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fraction(pub u16);

impl Fraction {
    pub const ZERO: Self = Self(0);

    /// To the nearest pixel.
    pub fn of(self, cell: i32) -> i32 {
        (i32::from(self.0) * cell + 500) / 1000
    }

    /// To the nearest multiple of `unit` pixels, but never rounded away.
    pub fn at_least_one(self, unit: i32, cell: i32) -> i32 {
        if self == Self::ZERO { 0 } else { ((self.of(cell) + unit / 2) / unit).max(1) * unit }
    }
}

/// A studio's own images for the states of a cell. A state without a tile is drawn as usual.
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
    pub mean: Color,
    pixels: Arc<Grid<Color>>,
}

impl Tiles {
    pub fn is_empty(&self) -> bool {
        [&self.empty, &self.filled, &self.crossed, &self.given, &self.entered].iter().all(|tile| tile.is_none())
    }
}

impl Tile {
    pub fn new(pixels: Grid<Color>) -> Self {
        let mean = super::resample::resample(&pixels, 1, 1)[(0, 0)];
        Self { digest: Bitmap::from_pixels(pixels.clone()).digest(), mean, pixels: Arc::new(pixels) }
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
