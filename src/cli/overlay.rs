//! `thumbgen overlay`

use std::path::PathBuf;

use super::args::from_flag;
use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Overlay, PictureFormat};
use crate::{OverlayOptions, PngMode, Size, Theme, Variant};

/// Draw grid lines on a transparent ground, to lay over a game's cells
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen overlay --cols 9 --rows 9 --size 900x900 -o sudoku.png
  thumbgen overlay --cols 6 --rows 6 --box 3x2 --variant diagonal -o kids.png
  thumbgen overlay --cols 15 --rows 10 --size 600x400 --thin-color \"#00000060\" --density 1,2,3 -o grid.png
  thumbgen overlay --cols 10 --rows 10 --cell 48 --spacing 4 --padding 4 --thick 4 -o grid.png")]
pub struct OverlayArgs {
    /// The number of columns
    #[arg(long, alias = "columns", value_name = "C")]
    cols: usize,
    /// The number of rows
    #[arg(long, value_name = "R")]
    rows: usize,
    /// The columns and rows of a sudoku's boxes
    #[arg(long = "box", value_name = "WxH", value_parser = from_flag::<Size>)]
    #[arg(conflicts_with = "every")]
    box_size: Option<Size>,
    /// The variant of a sudoku
    #[arg(long, value_name = "KIND", value_enum)]
    variant: Option<Variant>,
    /// A jigsaw sudoku's regions, as one symbol a cell
    #[arg(long, value_name = "SYMBOLS", conflicts_with = "every")]
    regions: Option<String>,
    #[command(flatten)]
    overlay: OverlayOptions,
    /// The theme whose lines' colour to use: a built-in one or a file [default: classic]
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<PathBuf>,
    /// A .png, .svg or .pdf file, a folder with --to, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = "Output")]
    output: PathBuf,
    /// What to write [default: told by the extension]
    #[arg(long, value_name = "FORM", ignore_case = true, help_heading = "Output")]
    to: Option<PictureFormat>,
    /// The forms of PNG that may be written
    #[arg(long, value_name = "MODE", value_enum, default_value_t, help_heading = "Output")]
    png: PngMode,
}

pub fn run(args: OverlayArgs, reporter: &Reporter) -> Result<()> {
    let OverlayArgs { cols, rows, box_size, variant, regions, overlay, theme, output, to, png } = args;
    let theme = theme.map(Theme::load).transpose()?.unwrap_or_default();
    let overlay = Overlay { columns: cols, rows, box_size, variant, regions, overlay, theme, output, to, png };
    reporter.note_pictures(&command::overlay(&overlay, reporter)?)
}
