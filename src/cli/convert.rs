//! `thumbgen convert`

use super::args::InputArgs;
use super::report::Reporter;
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
    #[command(flatten)]
    options: Convert,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: ConvertArgs, reporter: &Reporter) -> Result<()> {
    let all = command::convert(&Convert { inputs: args.input.into(), ..args.options }, reporter)?;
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
