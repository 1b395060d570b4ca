//! `thumbgen lock`

use std::path::PathBuf;

use super::args::ReadArgs;
use super::report::Reporter;
use crate::base::{Result, one_line, plural};
use crate::command::{self, Locked};
use crate::{Action, Diagnostic, Observer, PackOptions};

/// Record the levels that have shipped, so that their ids outlast any move or rename
///
/// It writes thumbgen.lock. From then on `pack` knows each level by its puzzle, and stops if one is gone or has changed.
/// Run this again to accept such a change.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen lock
  thumbgen lock --check")]
pub struct LockArgs {
    /// Puzzle files and folders [default: `inputs` in thumbgen.toml]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    inputs: Vec<PathBuf>,
    /// List the changes and make none, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(LockArgs { inputs, check, read }: LockArgs, reporter: &Reporter) -> Result<()> {
    let options = read.for_pack(PackOptions { inputs, dry_run: check, ..PackOptions::default() });
    let locks = command::lock(&options, reporter)?;
    reporter.finish()?;
    if locks.is_empty() {
        reporter.note("nothing was changed");
    }
    for Locked { path, levels, changes, is_changed } in locks {
        for (action, id) in changes {
            let verb = match action {
                Action::Create => "add",
                Action::Update => "change",
                Action::Remove => "remove",
            };
            reporter.print(format!("{verb} {}\n", one_line(&id)))?;
        }
        reporter.finish()?;
        let levels = plural(levels, "level");
        if !is_changed {
            reporter.note(format!("{} is up to date with {levels}", path.display()));
        } else if check {
            reporter
                .report(Diagnostic::error("the lock is out of date").in_file(&path).with_hint("run `thumbgen lock`"));
        } else {
            reporter.note(format!("locked {levels} in {}", path.display()));
        }
    }
    Ok(())
}
