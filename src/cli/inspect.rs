//! `thumbgen inspect`

use super::args::InputArgs;
use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Inspect};

/// Show what a file was read as and why, or how to declare one that is not understood
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen inspect levels.json
  thumbgen inspect level1.dat --read skip-lines=2 --read symbols.2=empty

The exit status is 1 if a file that was named is not understood.")]
pub struct InspectArgs {
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: InspectArgs, reporter: &Reporter) -> Result<()> {
    command::inspect(&Inspect { inputs: args.input.into() }, reporter)
}
