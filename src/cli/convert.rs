//! `thumbgen convert`

use std::path::PathBuf;

use super::args::InputArgs;
use super::report::Reporter;
use crate::OutputFormat;
use crate::base::{Result, plural};
use crate::command::{self, Convert};

/// Write puzzles in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen convert cat.png --to non
  thumbgen convert cat.non --to rle -o cat.rle
  thumbgen convert puzzles --to json -o levels.json
  thumbgen convert bundle.xml --to non -o puzzles")]
pub struct ConvertArgs {
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: OutputFormat,
    /// A file for all puzzles, or a folder for a file each [default: standard output]
    #[arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    output: Option<PathBuf>,
    /// Replace files that thumbgen did not write, and keep no copies
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: ConvertArgs, reporter: &Reporter) -> Result<()> {
    let all = command::convert(
        &Convert { inputs: args.input.into(), to: args.to, output: args.output, force: args.force },
        reporter,
    )?;
    reporter.finish()?;
    for written in all {
        if written.is_folder {
            let puzzles = plural(written.changed + written.unchanged, "puzzle");
            reporter.note(format!("converted {puzzles} into {}", written.path.display()));
        } else {
            reporter.note_file(&written.path, written.changed > 0);
        }
    }
    Ok(())
}
