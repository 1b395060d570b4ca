//! `thumbgen replay`

use std::path::PathBuf;

use clap::{ValueHint, value_parser};

use super::args::{ReadArgs, ThemeArgs};
use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Replay, ReplayFormat};
use crate::{BoardOptions, PngMode};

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
    /// The move log, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    moves: PathBuf,
    /// A .png, .apng, .gif, .rle or .txt file, or - for standard output [default with --step: print the progress string]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    #[arg(required_unless_present_any = ["step", "to"])]
    output: Option<PathBuf>,
    /// What to write [default: told by the extension]
    #[arg(long, value_name = "FORM", help_heading = "Output")]
    to: Option<ReplayFormat>,
    /// The forms of PNG that may be written for one step
    #[arg(long, value_name = "MODE", value_enum, default_value_t, requires = "step", help_heading = "Output")]
    png: PngMode,
    /// Replace files that thumbgen did not write, and keep no copies
    #[arg(long, help_heading = "Output")]
    force: bool,
    /// Only the state after this many entries of the log; 0 is the start
    #[arg(long, value_name = "N", help_heading = "Time")]
    step: Option<usize>,
    /// How long each frame shows, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Replay::default().delay)]
    #[arg(value_parser = value_parser!(u32).range(1..=60_000), help_heading = "Time")]
    delay: u32,
    /// How long the last frame shows, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Replay::default().hold)]
    #[arg(value_parser = value_parser!(u32).range(1..=60_000), help_heading = "Time")]
    hold: u32,
    /// The most frames; a longer log is thinned out evenly
    #[arg(long, value_name = "N", default_value_t = Replay::default().max_frames)]
    #[arg(value_parser = value_parser!(u32).range(2..), help_heading = "Time")]
    max_frames: u32,
    /// The state that the log starts from: a progress string, a sudoku's save string, or a save file [default: untouched]
    #[arg(long, value_name = "RLE|FILE", help_heading = "Input")]
    progress: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
    /// Draw only the cells, at N pixels each, instead of a whole board
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), conflicts_with = "BoardOptions")]
    #[arg(help_heading = "Board")]
    scale: Option<u32>,
    #[command(flatten, next_help_heading = "Board")]
    board: BoardOptions,
    #[command(flatten)]
    theme: ThemeArgs,
}

pub fn run(args: ReplayArgs, reporter: &Reporter) -> Result<()> {
    let (theme, crosses) = args.theme.load()?;
    let inputs = args.read.into_inputs(vec![args.puzzle]);
    let ReplayArgs { moves, progress, step, delay, hold, max_frames, scale, board, output, to, png, force, .. } = args;
    let replay = Replay {
        inputs,
        moves,
        progress,
        step,
        delay,
        hold,
        max_frames,
        scale,
        board,
        theme,
        crosses,
        output,
        to,
        png,
        force,
    };
    reporter.note_pictures(&command::replay(&replay, reporter)?)
}
