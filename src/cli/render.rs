//! `thumbgen render`

use super::args::{InputArgs, MomentArgs, ThemeArgs};
use super::report::Reporter;
use crate::PreviewOptions;
use crate::base::Result;
use crate::command::{self, Cover, Output, Render};

/// Draw thumbnails with one pixel for each cell, or scaled previews
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen render progress.rle
  thumbgen render --rle \"0B1C0B|1E|1B2C1B\" --scale 16 -o preview.png
  thumbgen render puzzles --size 128x128 --theme soft --reveal -o previews
  thumbgen render puzzles --progress saves.rle --scale 12 --grid")]
pub struct RenderArgs {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    moment: MomentArgs,
    /// Draw the card of an unsolved level: its grid, a question mark and its size
    #[arg(long, conflicts_with_all = ["progress", "solution", "reveal"], help_heading = "State")]
    unsolved: bool,
    /// The same with a padlock
    #[arg(long, conflicts_with_all = ["progress", "solution", "reveal", "unsolved"], help_heading = "State")]
    locked: bool,
    #[command(flatten)]
    preview: PreviewOptions,
    #[command(flatten)]
    theme: ThemeArgs,
}

pub fn run(args: RenderArgs, reporter: &Reporter) -> Result<()> {
    let (theme, crosses) = args.theme.load()?;
    let (inputs, moment, output) = (args.input.into(), args.moment.into(), args.output);
    let cover = if args.locked { Some(Cover::Locked) } else { args.unsolved.then_some(Cover::Unsolved) };
    let render = Render { inputs, moment, theme, crosses, preview: args.preview, cover, output };
    reporter.note_pictures(&command::render(&render, reporter)?)
}
