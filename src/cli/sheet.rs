//! `thumbgen sheet`

use super::args::{InputArgs, ThemeArgs};
use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Sheet};

/// Lay out puzzles for print, as a PDF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen sheet puzzles -o puzzles.pdf
  thumbgen sheet sudoku.json --paper letter --per-page 6 --answers -o book.pdf")]
pub struct SheetArgs {
    #[command(flatten)]
    options: Sheet,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    theme: ThemeArgs,
}

pub fn run(args: SheetArgs, reporter: &Reporter) -> Result<()> {
    let (theme, _) = args.theme.load()?;
    let sheet = Sheet { inputs: args.input.into(), theme, ..args.options };
    reporter.note_pictures(&command::sheet(&sheet, reporter)?)
}
