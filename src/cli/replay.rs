//! `thumbgen replay`

use std::path::PathBuf;

use clap::ValueHint;

use super::args::{ReadArgs, ThemeArgs};
use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Replay};

/// Play a move log as a time-lapse, or show the state at one step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen replay cat.non moves.json -o cat.gif
  thumbgen replay cat.non moves.json --scale 8 --delay 40 -o time-lapse.png
  thumbgen replay cat.non moves.json --step 12 -o step.png
  thumbgen replay cat.non moves.json --step 12")]
pub struct ReplayArgs {
    /// The puzzle's file, or - for standard input
    #[arg(value_hint = ValueHint::AnyPath)]
    puzzle: PathBuf,
    #[command(flatten)]
    options: Replay,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    theme: ThemeArgs,
}

pub fn run(args: ReplayArgs, reporter: &Reporter) -> Result<()> {
    let (theme, crosses) = args.theme.load()?;
    let inputs = args.read.into_inputs(vec![args.puzzle]);
    reporter.note_pictures(&command::replay(&Replay { inputs, theme, crosses, ..args.options }, reporter)?)
}
