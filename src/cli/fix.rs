//! `thumbgen fix`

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
    #[command(flatten)]
    options: Fix,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: FixArgs, reporter: &Reporter) -> Result<()> {
    let options = Fix { inputs: args.input.into(), ..args.options };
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
