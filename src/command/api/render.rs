//! Thumbnails and previews in memory.

use crate::base::{Color, Diagnostic, Size};
use crate::puzzle::{Board, OwnColors};
use crate::render::bitmap::Bitmap;
use crate::render::draw::{Crosses, Palette, Style, Theme, rasterize};
use crate::render::encode::{self, PngMode};
use crate::render::picture::View;
use crate::render::picture::preview::{self, PreviewOptions};

/// Draws a board, as `thumbgen render` does.
///
/// ```
/// use thumbgen::{Fit, RenderOptions, render};
///
/// let mut options = RenderOptions::default();
/// options.fit = Fit::Scale(8);
/// let image = render(&"1B0B|2B1B".parse()?, &options)?;
/// assert_eq!((image.width(), image.height()), (16, 16));
/// assert_eq!(image.to_rgba()[..4], [0, 0, 0, 255]);
/// # Ok::<(), thumbgen::Diagnostic>(())
/// ```
///
/// # Errors
/// If the board has an ink that the theme does not, or the picture would have no pixels or over 16,384 a side.
pub fn render(board: &Board, options: &RenderOptions) -> Result<Image, Diagnostic> {
    let palette = Palette::new(&OwnColors::default(), board.ink_count(), &options.style())?;
    options.draw(&View::Nonogram { cells: board.clone(), palette })
}

/// How a thumbnail looks. The default is one pixel a cell in the `classic` theme.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// The colours.
    pub theme: Theme,
    /// Whether crossed cells show.
    pub crosses: Crosses,
    /// The size.
    pub fit: Fit,
    /// Pixels kept free on each side.
    pub padding: u32,
    /// The colour around and behind the picture. Without one, margins have the colour of empty cells.
    pub background: Option<Color>,
    /// Whether to draw grid lines, crosses as crosses, and a sudoku's digits.
    pub grid: bool,
}

/// How large a picture is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// One pixel a cell.
    #[default]
    Cells,
    /// This many pixels a cell.
    Scale(u32),
    /// Exactly this width and height, with the board centred at the largest whole scale, or else reduced to fit.
    Canvas(u32, u32),
}

impl RenderOptions {
    pub(super) fn style(&self) -> Style {
        Style::new(self.theme.clone(), self.crosses)
    }

    pub(super) fn draw(&self, view: &View) -> Result<Image, Diagnostic> {
        let (scale, size) = match self.fit {
            Fit::Cells => (None, None),
            Fit::Scale(scale) => (Some(scale), None),
            Fit::Canvas(width, height) => (None, Some(Size { width, height })),
        };
        let options = PreviewOptions {
            scale,
            size,
            padding: Some(self.padding),
            background: self.background,
            grid: self.grid,
            ..PreviewOptions::default()
        };
        Ok(Image(rasterize(preview::scene(view, &self.style(), &options)?)))
    }
}

/// A picture. It takes memory by its cells, however far it is enlarged.
#[derive(Clone, Debug)]
pub struct Image(pub(crate) Bitmap);

impl Image {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Four bytes a pixel with straight alpha, row by row from the top.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.0.to_pixels().values().iter().flat_map(|color| color.to_rgba()).collect()
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self, mode: PngMode) -> Vec<u8> {
        encode::png(&self.0, mode)
    }
}
