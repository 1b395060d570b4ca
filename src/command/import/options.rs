//! What `import` is asked to do.

use std::path::PathBuf;

use crate::base::limits::{MAX_CELLS, MAX_PIXELS};
use crate::base::{Color, Diagnostic, Result, Size};
use crate::format::art::artwork::SpriteOptions;
use crate::puzzle::import::{Lattice, Recipe, TraceStyle};
use crate::puzzle::solve::DEFAULT_BUDGET;
use crate::puzzle::{Difficulty, Ink};

/// The options of [`import()`](super::import()).
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Import {
    /// PNG, GIF, BMP, JPEG, WebP, SVG or Aseprite files, or folders to search
    #[cfg_attr(feature = "cli", arg(value_name = "ART", required = true, value_hint = clap::ValueHint::AnyPath))]
    pub paths: Vec<PathBuf>,
    /// The folder for the levels
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath))]
    pub output: PathBuf,
    /// Replace levels that were edited since they were imported
    #[cfg_attr(feature = "cli", arg(long))]
    pub force: bool,
    /// The cells of each level, or of a whole mural [default: pixel art as it is up to 64 a side, other art 20]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", help_heading = "Puzzle"))]
    pub size: Option<Size>,
    /// Make a colour puzzle of at most so many inks, from 1 to 8 [default: black and white]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Puzzle"))]
    pub inks: Option<usize>,
    /// How the art is drawn [default: auto]
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Puzzle"))]
    pub style: Option<TraceStyle>,
    /// The most numbers in the clue of one row or column
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Puzzle"))]
    pub max_clues: Option<usize>,
    /// The hardest grade that a level may have; none is ever harder than medium
    #[cfg_attr(feature = "cli", arg(long, value_name = "GRADE", ignore_case = true, help_heading = "Puzzle"))]
    pub max_difficulty: Option<Difficulty>,
    /// The pixels of each reveal, or of a whole mural's, for one finer than the puzzle [default: one for each cell]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", help_heading = "Puzzle"))]
    pub reveal_size: Option<Size>,
    /// The most cells to change in a level; one that needs more gets a start [default: 2% of pixel art, else an eighth]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Puzzle"))]
    pub max_changes: Option<usize>,
    /// The most steps that making one level solvable may take
    #[cfg_attr(feature = "cli", arg(long, value_name = "STEPS", help_heading = "Puzzle"))]
    pub budget: Option<u64>,
    /// Cut a sprite sheet whose sprites have so many pixels
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", help_heading = "Art"))]
    pub sheet: Option<Size>,
    /// The pixels around all sprites of a sheet
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t, help_heading = "Art"))]
    pub margin: u32,
    /// The pixels between two sprites of a sheet
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t, help_heading = "Art"))]
    pub spacing: u32,
    /// Cut a mural into levels of so many cells
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", help_heading = "Art"))]
    pub tiles: Option<Size>,
    /// The background's colour, or `transparent` if there is no other [default: detected]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR", help_heading = "Art"))]
    pub empty_color: Option<Color>,
    /// The factor by which pixel art was enlarged [default: detected]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Art"))]
    pub art_scale: Option<u32>,
    /// Which parts of an Aseprite file become levels.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub sprites: SpriteOptions,
    /// An `.html` page or a `.png` picture that shows each level beside its art.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub gallery: Option<PathBuf>,
}

impl Import {
    pub(super) fn recipe(&self) -> Result<Recipe> {
        let sizes = [
            ("size", self.size, MAX_CELLS as u32),
            ("tiles", self.tiles, MAX_CELLS as u32),
            ("reveal-size", self.reveal_size, MAX_CELLS as u32),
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
        } else if self.max_clues == Some(0) {
            "--max-clues must be 1 or more".to_owned()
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
                style: self.style.unwrap_or_default(),
                max_clues: self.max_clues,
                max_difficulty: self.max_difficulty,
                reveal_size: self.reveal_size,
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
