//! What `import` is asked to do.

use std::path::PathBuf;

use crate::base::limits::{MAX_CELLS, MAX_PIXELS};
use crate::base::{Color, Diagnostic, Result, Size};
use crate::format::artwork::SpriteOptions;
use crate::puzzle::Ink;
use crate::puzzle::import::{Lattice, Recipe};
use crate::puzzle::solve::DEFAULT_BUDGET;

/// The options of [`import()`](super::import()).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// Files of art, folders to search and wildcards.
    pub paths: Vec<PathBuf>,
    /// The folder for the levels.
    pub output: PathBuf,
    /// The cells of each level, or of a whole mural.
    pub size: Option<Size>,
    /// The most inks of a colour puzzle, from 1 to 8. Without them the puzzle is black and white.
    pub inks: Option<usize>,
    /// The pixels of each sprite, in art that is a sprite sheet.
    pub sheet: Option<Size>,
    /// The pixels around all sprites of a sheet.
    pub margin: u32,
    /// The pixels between two sprites of a sheet.
    pub spacing: u32,
    /// The cells of each level, in art that is a mural.
    pub tiles: Option<Size>,
    /// Which parts of an Aseprite file become levels.
    pub sprites: SpriteOptions,
    /// The background, where it is not to be detected.
    pub empty_color: Option<Color>,
    /// The enlargement, where it is not to be detected.
    pub art_scale: Option<u32>,
    /// The most cells to change in a level, by default an eighth. One that needs more gets a start.
    pub max_changes: Option<usize>,
    /// The most steps that making one level solvable may take.
    pub budget: Option<u64>,
    /// An `.html` page or a `.png` picture that shows each level beside its art.
    pub gallery: Option<PathBuf>,
    /// Replace levels that were edited since they were imported.
    pub force: bool,
}

impl Import {
    pub(super) fn recipe(&self) -> Result<Recipe> {
        let sizes = [
            ("size", self.size, MAX_CELLS as u32),
            ("tiles", self.tiles, MAX_CELLS as u32),
            ("sheet", self.sheet, MAX_PIXELS),
        ];
        for (flag, size, most) in sizes {
            if let Some(size) =
                size.filter(|size| size.width.min(size.height) == 0 || size.width.max(size.height) > most)
            {
                return Err(Diagnostic::usage(format!("--{flag} is {size}, but a side must be from 1 to {most}")));
            }
        }
        let fault = if self.output.as_os_str().is_empty() || crate::project::files::paths::is_stream(&self.output) {
            "-o must name a folder".to_owned()
        } else if self.inks.is_some_and(|inks| !(1..=Ink::COUNT).contains(&inks)) {
            format!("--inks must be from 1 to {}", Ink::COUNT)
        } else if self.art_scale == Some(0) {
            "--art-scale must be 1 or more".to_owned()
        } else if self.margin.max(self.spacing) > MAX_PIXELS {
            format!("--margin and --spacing must be at most {MAX_PIXELS}")
        } else if self.sheet.is_none() && self.margin.max(self.spacing) > 0 {
            "--margin and --spacing need --sheet".to_owned()
        } else {
            return Ok(Recipe {
                size: self.size,
                inks: self.inks,
                sheet: self.sheet.map(|cell| Lattice { cell, margin: self.margin, spacing: self.spacing }),
                tiles: self.tiles,
                art_scale: self.art_scale,
                empty_color: self.empty_color,
                max_changes: self.max_changes,
                budget: self.budget.unwrap_or(DEFAULT_BUDGET),
            });
        };
        Err(Diagnostic::usage(fault))
    }
}
