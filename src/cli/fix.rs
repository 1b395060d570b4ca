//! `thumbgen fix`

use std::path::PathBuf;

use super::args::InputArgs;
use super::report::Reporter;
use crate::base::{Result, plural};
use crate::command::{self, Fix, FixReport};

/// Repair puzzles that need a guess, in their own files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen fix puzzles -o fixed
  thumbgen fix levels.json --in-place
  thumbgen fix levels.json --in-place --marks

A nonogram is made solvable by line logic, and a sudoku gets givens until it has one solution.")]
pub struct FixArgs {
    /// A folder for all files, repaired or not; for one input also a file, or - for standard output
    #[arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath, required_unless_present = "in_place")]
    output: Option<PathBuf>,
    /// Repair the files where they are
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Keep each picture, and give the player a few cells at the start instead
    #[arg(long)]
    marks: bool,
    /// The most cells to change in a picture; one that needs more gets marks [default: an eighth of its cells]
    #[arg(long, value_name = "N")]
    max_changes: Option<usize>,
    /// Leave a nonogram with one solution as it is, even if it takes more than line logic
    #[arg(long)]
    keep_hard: bool,
    /// Replace files that thumbgen did not write, and keep no copy
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: FixArgs, reporter: &Reporter) -> Result<()> {
    let FixArgs { output, in_place, marks, max_changes, keep_hard, force, input } = args;
    let options = Fix { inputs: input.into(), output, in_place, marks, max_changes, keep_hard, force };
    let FixReport { repairs, good, written } = command::fix(&options, reporter)?;
    reporter.finish()?;
    for repair in &repairs {
        reporter.note(format!("{}: {repair}", repair.id));
    }
    if repairs.len() + good > 0 {
        let place = written.map(|written| format!(" into {}", written.path.display())).unwrap_or_default();
        reporter.note(format!("repaired {}{place}; {good} needed nothing", plural(repairs.len(), "puzzle")));
    }
    Ok(())
}
