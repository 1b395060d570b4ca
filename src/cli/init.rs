//! `thumbgen init`

use super::report::Reporter;
use crate::base::Result;
use crate::command::{self, Init, InitChange};

/// Set up a game project: a thumbgen.toml, a sample puzzle and the engine's build hook
///
/// No file is replaced, so it is safe to run again. A project file (project.godot, *.uproject or package.json) gains
/// the hook's entry and keeps everything else.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen init --kind nonogram
  thumbgen init --engine unity path/to/project")]
pub struct InitArgs {
    #[command(flatten)]
    options: Init,
}

pub fn run(args: InitArgs, reporter: &Reporter) -> Result<()> {
    let report = command::init(&args.options, reporter, |change, path| {
        reporter.note(match change {
            InitChange::Created => format!("wrote {}", path.display()),
            InitChange::AddedTo => format!("added the hook to {}", path.display()),
            InitChange::Kept => format!("kept {}, which is there already", path.display()),
        });
    })?;
    reporter.note(format!("set up for {}; left to do:", report.engine.name()));
    for (number, task) in (1..).zip(report.left_to_do) {
        reporter.note(format!("  {number}. {task}"));
    }
    Ok(())
}
