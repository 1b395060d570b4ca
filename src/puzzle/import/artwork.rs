//! Art as a file gives it, before it is cut and traced.

use crate::base::{Color, Grid};

/// The pictures of one file.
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
