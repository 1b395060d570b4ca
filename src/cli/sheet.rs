//! `thumbgen sheet`

use std::path::PathBuf;

use super::args::{InputArgs, ThemeArgs};
use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Paper, Sheet};

/// Lay out puzzles for print, as a PDF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen sheet puzzles -o puzzles.pdf
  thumbgen sheet sudoku.json --paper letter --per-page 6 --answers -o book.pdf")]
pub struct SheetArgs {
    /// A .pdf file, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = "Output")]
    output: PathBuf,
    /// Replace a file that thumbgen did not write, and keep no copy
    #[arg(long, help_heading = "Output")]
    force: bool,
    /// The size of the pages
    #[arg(long, value_name = "SIZE", value_enum, default_value_t, ignore_case = true, help_heading = "Pages")]
    paper: Paper,
    /// How many puzzles share a page; one that is too dense for its place gets a page of its own
    #[arg(long, value_name = "N", default_value_t = Sheet::default().per_page, help_heading = "Pages")]
    per_page: usize,
    /// Add the solutions, on later pages
    #[arg(long, help_heading = "Pages")]
    answers: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    theme: ThemeArgs,
}

pub fn run(args: SheetArgs, reporter: &Reporter) -> Result<()> {
    let (theme, _) = args.theme.load()?;
    let SheetArgs { output, force, paper, per_page, answers, input, .. } = args;
    let sheet = Sheet { inputs: input.into(), paper, per_page, answers, theme, output, force };
    reporter.note_pictures(&command::sheet(&sheet, reporter)?)
}
