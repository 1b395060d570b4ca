//! The command line: arguments in, messages out. It is the only code that prints, and holds no policy.

mod args;
mod check;
mod commands;
mod help;
mod import;
mod pack;
mod passed_over;
mod report;
mod run;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::base::Result;
use crate::{Diagnostic, Observer};
use report::Reporter;

/// Turns nonogram and sudoku puzzles into tiny PNGs, boards and engine-ready asset folders
#[derive(Parser)]
#[command(name = "thumbgen", bin_name = "thumbgen", version, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Print errors only
    #[arg(short, long, global = true, help_heading = "General")]
    quiet: bool,
    /// Show every warning, and list the files that are skipped when a folder is searched
    #[arg(short, long, global = true, conflicts_with = "quiet", hide_short_help = true, help_heading = "General")]
    verbose: bool,
    /// The number of threads [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", hide_short_help = true, help_heading = "General")]
    jobs: Option<NonZeroUsize>,
}

const EXAMPLES: &str = "\
Examples:
  thumbgen render progress.rle
  thumbgen check puzzles
  thumbgen pack puzzles --engine godot -o game/assets/puzzles

Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.";

/// Runs the `thumbgen` command. `arguments` start with the program's name.
pub fn run_command_line(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    const USAGE: u8 = 2;
    let arguments = Vec::from_iter(arguments);
    let cli = match command().try_get_matches_from(&arguments).and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(message) => {
            let message = help::with_twin(message, &command(), &arguments);
            // With nowhere to print, the exit status must do.
            let _ = message.print();
            return if message.use_stderr() { ExitCode::from(USAGE) } else { ExitCode::SUCCESS };
        }
    };
    let reporter = Reporter::new(cli.quiet, cli.verbose);
    let outcome = on_threads(cli.jobs, || run::run(cli.command, command, &reporter));
    let flushed = reporter.finish();
    reporter.sum_up();
    match outcome.and(flushed) {
        Err(error) if error.is_usage() => {
            reporter.report(error);
            return ExitCode::from(USAGE);
        }
        Err(error) => reporter.report(error),
        Ok(()) => {}
    }
    if reporter.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn command() -> clap::Command {
    help::shortened(Cli::command())
}

fn on_threads(jobs: Option<NonZeroUsize>, run: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    const MOST_THREADS: usize = 256;
    let threads = jobs.map_or(0, |jobs| jobs.get().min(MOST_THREADS));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    pool.map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?.install(run)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        command().debug_assert();
    }

    #[test]
    fn every_help_has_examples_and_explains_every_argument() {
        let mut commands = vec![command()];
        while let Some(command) = commands.pop() {
            let name = command.get_name();
            assert!(command.get_after_help().is_some_and(|help| help.to_string().contains("thumbgen ")), "{name}");
            for argument in command.get_arguments() {
                assert!(argument.get_help().is_some(), "{name} {}", argument.get_id());
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
