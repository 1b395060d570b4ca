//! `thumbgen import`

use std::path::PathBuf;

use clap::ValueHint;

use super::report::Reporter;
use crate::base::{Result, plural};
use crate::command::{self, Import, ImportReport, RepairKind, SpriteOptions};
use crate::{Color, Size};

/// Turn art into nonograms that need no guess, each with its colour reveal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen import art -o puzzles --gallery review.html
  thumbgen import icons --size 15x15 --inks 4 -o puzzles
  thumbgen import items.png --sheet 16x16 --spacing 1 -o puzzles
  thumbgen import castle.png --size 60x45 --tiles 15x15 -o puzzles

It writes <id>_PZL.png and <id>_SLV.png, which `thumbgen pack` takes as one level.")]
pub struct ImportArgs {
    /// PNG, GIF, BMP, JPEG, WebP, SVG or Aseprite files, or folders to search
    #[arg(value_name = "ART", required = true, value_hint = ValueHint::AnyPath)]
    art: Vec<PathBuf>,
    /// The folder for the levels
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: PathBuf,
    /// Show art, puzzle and changed cells side by side, in an .html or .png file [default: gallery.html in DIR]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    gallery: Option<Option<PathBuf>>,
    /// Replace levels that were edited since they were imported
    #[arg(long)]
    force: bool,

    /// The cells of each level, or of a whole mural [default: pixel art as it is up to 64 a side, other art 20]
    #[arg(long, value_name = "WxH", help_heading = "Puzzle")]
    size: Option<Size>,
    /// Make a colour puzzle of at most so many inks, from 1 to 8 [default: black and white]
    #[arg(long, value_name = "N", help_heading = "Puzzle")]
    inks: Option<usize>,
    /// The most cells to change in a level; one that needs more gets a start [default: an eighth of its cells]
    #[arg(long, value_name = "N", help_heading = "Puzzle")]
    max_changes: Option<usize>,
    /// The most steps that making one level solvable may take
    #[arg(long, value_name = "STEPS", help_heading = "Puzzle")]
    budget: Option<u64>,

    /// Cut a sprite sheet whose sprites have so many pixels
    #[arg(long, value_name = "WxH", help_heading = "Art")]
    sheet: Option<Size>,
    /// The pixels around all sprites of a sheet
    #[arg(long, value_name = "N", default_value_t, help_heading = "Art")]
    margin: u32,
    /// The pixels between two sprites of a sheet
    #[arg(long, value_name = "N", default_value_t, help_heading = "Art")]
    spacing: u32,
    /// Cut a mural into levels of so many cells
    #[arg(long, value_name = "WxH", help_heading = "Art")]
    tiles: Option<Size>,
    /// The background's colour, or `transparent` if there is no other [default: detected]
    #[arg(long, value_name = "COLOR", help_heading = "Art")]
    empty_color: Option<Color>,
    /// The factor by which pixel art was enlarged [default: detected]
    #[arg(long, value_name = "N", help_heading = "Art")]
    art_scale: Option<u32>,
    #[command(flatten)]
    sprites: SpriteOptions,
}

pub fn run(args: ImportArgs, reporter: &Reporter) -> Result<()> {
    let options = Import {
        gallery: args.gallery.map(|path| path.unwrap_or_else(|| args.output.join("gallery.html"))),
        paths: args.art,
        output: args.output,
        size: args.size,
        inks: args.inks,
        sheet: args.sheet,
        margin: args.margin,
        spacing: args.spacing,
        tiles: args.tiles,
        sprites: args.sprites,
        empty_color: args.empty_color,
        art_scale: args.art_scale,
        max_changes: args.max_changes,
        budget: args.budget,
        force: args.force,
    };
    let ImportReport { levels, gallery } = command::import(&options, reporter)?;
    reporter.finish()?;
    let written = || levels.iter().filter(|level| level.is_changed);
    let repairs: Vec<_> = written().filter_map(|level| level.repair.as_ref()).collect();
    for repair in &repairs {
        reporter.note(format!("{}: {repair}", repair.id));
    }
    if !levels.is_empty() {
        let mut summary = format!("imported {} into {}", plural(written().count(), "level"), options.output.display());
        if written().count() > 0 {
            let changes = repairs.iter().filter(|repair| repair.kind == RepairKind::Changes);
            summary += &format!(", changing {}", plural(changes.map(|repair| repair.cells.len()).sum(), "cell"));
        }
        if written().count() < levels.len() {
            summary += &format!("; {} up to date", levels.len() - written().count());
        }
        reporter.note(summary);
    }
    reporter.note_pictures(gallery.as_slice())
}
