//! `thumbgen init`

use std::path::PathBuf;

use super::report::Reporter;
use crate::Engine;
use crate::base::Result;
use crate::command::{self, GameKind, Init, InitChange};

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
    /// The project's folder, which is created if it is missing
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The project's engine [default: found from the files in DIR]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    engine: Option<Engine>,
    /// Write a sample, a catalogue and settings that suit this kind of game
    #[arg(long, ignore_case = true)]
    kind: Option<GameKind>,
}

pub fn run(InitArgs { dir, engine, kind }: InitArgs, reporter: &Reporter) -> Result<()> {
    let report = command::init(&Init { dir, engine, kind }, reporter, |change, path| {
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
