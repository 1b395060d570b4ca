//! `thumbgen show`

use std::io::IsTerminal;

use super::args::{InputArgs, MomentArgs, ThemeArgs};
use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Show};

/// Show thumbnails in the terminal, or as plain characters when piped
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen show progress.rle
  thumbgen show puzzles --progress saves.rle
  thumbgen show sudoku.sdk --solution")]
pub struct ShowArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    moment: MomentArgs,
    #[command(flatten)]
    theme: ThemeArgs,
}

pub fn run(args: ShowArgs, reporter: &Reporter) -> Result<()> {
    let (theme, crosses) = args.theme.load()?;
    let (in_color, is_terminal) = (reporter.prints_in_color(), std::io::stdout().is_terminal());
    command::show(
        &Show { inputs: args.input.into(), moment: args.moment.into(), theme, crosses, in_color, is_terminal },
        reporter,
    )
}
