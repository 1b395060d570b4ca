//! `thumbgen board`

use std::path::PathBuf;

use super::args::{InputArgs, MomentArgs, ThemeArgs};
use super::report::Reporter;
use crate::BoardOptions;
use crate::base::Result;
use crate::command::{self, Boards, Output, PictureFormat};

/// Draw whole boards, with their clues or digits
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen board cat.non -o cat-board.png
  thumbgen board cat.non --progress saves.rle --auto-cross --highlight 4,7 --layout cat.json -o hint.png
  thumbgen board sudoku.json --solution --cell 64 --theme paper -o answers
  thumbgen board puzzles --id cat --theme soft --size 1200x630 --background lavender --own-title -o card.png
  thumbgen board puzzles --to svg -o boards")]
pub struct BoardArgs {
    #[command(flatten)]
    output: Output,
    /// What to write [default: told by the extension, else png]
    #[arg(long, value_name = "FORM", ignore_case = true, help_heading = "Output")]
    to: Option<PictureFormat>,
    /// Write one board's geometry and hint feedback as JSON, to a file or - for standard output
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = "Output")]
    layout: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    moment: MomentArgs,
    #[command(flatten, next_help_heading = "Board")]
    board: BoardOptions,
    #[command(flatten)]
    theme: ThemeArgs,
}

pub fn run(args: BoardArgs, reporter: &Reporter) -> Result<()> {
    let (theme, crosses) = args.theme.load()?;
    let (inputs, moment, output) = (args.input.into(), args.moment.into(), args.output);
    let boards = Boards { inputs, moment, theme, crosses, board: args.board, output, to: args.to, layout: args.layout };
    reporter.note_pictures(&command::board(&boards, reporter)?)
}
