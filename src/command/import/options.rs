//! What `import` is asked to do.

use std::path::PathBuf;

#[cfg(feature = "cli")]
use clap::builder::{OsStringValueParser, TypedValueParser};

use crate::base::{Color, Size};
use crate::format::art::artwork::SpriteOptions;
use crate::project::config::{ImportSettings, Several};
use crate::puzzle::Difficulty;
use crate::puzzle::import::TraceStyle;

/// The options of [`import()`](super::import()).
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Import {
    /// PNG, GIF, BMP, JPEG, WebP, SVG or Aseprite files, or folders to search [default: the recipes in thumbgen.toml]
    #[cfg_attr(feature = "cli", arg(value_name = "ART", requires = "output", value_hint = clap::ValueHint::AnyPath))]
    pub paths: Vec<PathBuf>,
    /// The folder for the levels
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath))]
    #[cfg_attr(feature = "cli", arg(required = false, default_value = "", hide_default_value = true))]
    #[cfg_attr(feature = "cli", arg(value_parser = TypedValueParser::map(OsStringValueParser::new(), PathBuf::from)))]
    pub output: PathBuf,
    /// Make the levels anew, even those that were edited or are from other art or other settings
    #[cfg_attr(feature = "cli", arg(long))]
    pub force: bool,
    /// Bring back the levels and the reveals that were deleted
    #[cfg_attr(feature = "cli", arg(long))]
    pub restore: bool,
    /// Limit --force and --restore to the level or the mural with this id; it may be given several times
    #[cfg_attr(feature = "cli", arg(long = "id", value_name = "ID"))]
    pub ids: Vec<String>,
    /// The cells of each level, or of a whole mural [default: pixel art as it is up to 64 a side, other art 20]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", help_heading = "Puzzle"))]
    pub size: Option<Size>,
    /// Make a colour puzzle of at most N inks, from 1 to 8 [default: black and white]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Puzzle"))]
    pub inks: Option<usize>,
    /// How the art is drawn [default: auto]
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Puzzle"))]
    pub style: Option<TraceStyle>,
    /// The most numbers in the clue of one row or column
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Puzzle"))]
    pub max_clues: Option<usize>,
    /// The hardest grade that a level may have: easy or medium [default: medium]
    #[cfg_attr(feature = "cli", arg(long, value_name = "GRADE", ignore_case = true, help_heading = "Puzzle"))]
    #[cfg_attr(feature = "cli", arg(hide_possible_values = true))]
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
    /// Cut a sprite sheet whose sprites have WxH pixels
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", help_heading = "Art"))]
    pub sheet: Option<Size>,
    /// The pixels around all sprites of a sheet
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t, help_heading = "Art"))]
    pub margin: u32,
    /// The pixels between two sprites of a sheet
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t, help_heading = "Art"))]
    pub spacing: u32,
    /// Cut a mural into levels of WxH cells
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
    /// An `.html` page or a `.png` picture that shows each level beside its art. The empty path stands for
    /// `gallery.html` among the levels.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub gallery: Option<PathBuf>,
    /// A `thumbgen.toml`, whose `[[import]]` tables are run if there are no `paths`. None is looked for.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub config: Option<PathBuf>,
}

impl Import {
    pub(super) fn settings(&self) -> ImportSettings {
        let SpriteOptions { split, layers, frame } = self.sprites.clone();
        ImportSettings {
            size: self.size,
            inks: self.inks,
            style: self.style,
            max_clues: self.max_clues,
            max_difficulty: self.max_difficulty,
            reveal_size: self.reveal_size,
            max_changes: self.max_changes,
            budget: self.budget,
            sheet: self.sheet,
            margin: Some(self.margin),
            spacing: Some(self.spacing),
            tiles: self.tiles,
            empty_color: self.empty_color,
            art_scale: self.art_scale,
            split: Some(Several::List(split)),
            layer: Some(Several::List(layers)),
            frame,
        }
    }
}
