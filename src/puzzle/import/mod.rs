//! Turning art into nonograms that show it and that line logic solves.
//!
//! ```text
//! Artwork → subjects → Sampled → drawings → Solvable, for the best few → Traced
//! ```

mod background;
mod clues;
mod cut;
mod doubts;
mod drawing;
mod enlargement;
mod fit;
mod inks;
mod layout;
mod level;
mod mirror;
mod mono;
mod pixels;
pub mod review;
mod sample;
mod shape;
mod solvable;
mod subjects;
#[cfg(test)]
mod tests;
mod tones;

pub use cut::Lattice;
pub use doubts::Doubts;
pub use level::{Traced, trace};
pub use subjects::{Subject, find as find_subjects};

use crate::base::{Color, Grid, Size};
use crate::puzzle::Difficulty;

/// Without a size, pixel art of up to so many pixels a side keeps one cell for each.
const LARGEST_UNREDUCED_SIDE: usize = 64;
/// Without a size, other art gets so many cells along its longer side.
const DEFAULT_SIDE: usize = 20;

/// How to make levels of art. Its sizes are not zero, and are within the limits.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(Default))]
pub struct Recipe {
    /// The cells of a level, or of a whole mural.
    pub size: Option<Size>,
    /// The most inks of a colour puzzle. Without them it is black and white.
    pub inks: Option<usize>,
    pub style: TraceStyle,
    /// The most numbers in the clue of one line.
    pub max_clues: Option<usize>,
    pub max_difficulty: Option<Difficulty>,
    /// The pixels of a level's reveal, or of a whole mural's. Without them it has one for each cell.
    pub reveal_size: Option<Size>,
    pub sheet: Option<Lattice>,
    /// The cells of each level of a mural.
    pub tiles: Option<Size>,
    pub art_scale: Option<u32>,
    pub empty_color: Option<Color>,
    pub max_changes: Option<usize>,
    pub budget: u64,
}

/// How art is drawn as a puzzle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TraceStyle {
    /// Whichever of the others shows the picture best.
    #[default]
    Auto,
    /// The whole shape, filled in.
    Silhouette,
    /// Lines around the shape and between its parts.
    Outline,
    /// Dark parts filled in and light parts left empty, or each part in its own ink.
    Shaded,
}

impl Recipe {
    /// How finely vector art must be drawn.
    pub fn rendering(&self) -> Rendering {
        /// Enough to find the pixels of pixel art that was saved as shapes.
        const LEAST_PIXELS: usize = 180;
        let longer = |size: Size| size.width.max(size.height) as usize;
        let cells = self.size.map_or(DEFAULT_SIDE, longer);
        // A reveal is made without the rim around the content, and should not have to be enlarged.
        let pixels = (cells * sample::PIXELS_IN_A_CELL).max(self.reveal_size.map_or(0, longer) * 9 / 8);
        let pixels = pixels.clamp(LEAST_PIXELS, sample::MOST_PIXELS);
        match self.sheet {
            Some(sheet) => Rendering::Page { zoom: pixels.div_ceil(longer(sheet.cell)) },
            None => Rendering::Content { pixels },
        }
    }
}

/// The pictures of one file, before they are cut and traced.
pub struct Artwork {
    /// Each with the suffix that it adds to the file's id. A file's only picture has an empty one.
    pub pictures: Vec<(String, Grid<Color>)>,
    pub medium: Medium,
}

/// How far a picture's pixels can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// They are as the artist set them.
    Exact,
    /// Compression has blurred them.
    Lossy,
    /// They were drawn from shapes. In a sheet, so many stand for each unit of the file's.
    Vector { zoom: usize },
}

/// How finely shapes are drawn.
#[derive(Clone, Copy, Debug)]
pub enum Rendering {
    /// What the page shows, without its margins, with so many pixels along its longer side.
    Content { pixels: usize },
    /// The whole page, with so many pixels for each of its units, or as many as the limits allow.
    Page { zoom: usize },
}
