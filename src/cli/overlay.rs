//! `thumbgen overlay`

use std::path::PathBuf;

use super::report::Reporter;
use crate::Theme;
use crate::base::Result;
use crate::command::{self, Overlay};

/// Draw grid lines on a transparent ground, to lay over a game's cells
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen overlay --cols 9 --rows 9 --size 900x900 -o sudoku.png
  thumbgen overlay --cols 6 --rows 6 --box 3x2 --variant diagonal -o kids.png
  thumbgen overlay --cols 15 --rows 10 --size 600x400 --thin-color \"#00000060\" --density 1,2,3 -o grid.png
  thumbgen overlay --cols 10 --rows 10 --cell 48 --spacing 4 --padding 4 --thick 4 -o grid.png")]
pub struct OverlayArgs {
    #[command(flatten)]
    options: Overlay,
    /// The theme whose lines' colour to use: a built-in one or a file [default: classic]
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<PathBuf>,
}

pub fn run(args: OverlayArgs, reporter: &Reporter) -> Result<()> {
    let theme = args.theme.map(Theme::load).transpose()?.unwrap_or_default();
    reporter.note_pictures(&command::overlay(&Overlay { theme, ..args.options }, reporter)?)
}
