//! The command line: arguments in, messages out. It is the only code that prints, and holds no policy.

mod args;
mod board;
mod check;
mod convert;
mod fix;
mod generate;
mod import;
mod init;
mod inspect;
mod lock;
mod manual;
mod overlay;
mod pack;
mod passed_over;
mod render;
mod replay;
mod report;
mod sheet;
mod show;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::Result;
use crate::{Diagnostic, Observer};
use report::Reporter;

/// Turns nonogram and sudoku puzzles into tiny PNGs, boards and engine-ready asset folders
#[derive(Parser)]
#[command(name = "thumbgen", bin_name = "thumbgen", version, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print errors only
    #[arg(short, long, global = true, help_heading = "General")]
    quiet: bool,
    /// List the files that are skipped when a folder is searched
    #[arg(short, long, global = true, conflicts_with = "quiet", help_heading = "General")]
    verbose: bool,
    /// The number of threads [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", help_heading = "General")]
    jobs: Option<NonZeroUsize>,
}

const EXAMPLES: &str = "\
Examples:
  thumbgen render progress.rle
  thumbgen check puzzles
  thumbgen pack puzzles --engine godot -o game/assets/puzzles

Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.";

#[derive(Subcommand)]
enum Command {
    Render(render::RenderArgs),
    Show(show::ShowArgs),
    Overlay(overlay::OverlayArgs),
    Board(board::BoardArgs),
    Replay(replay::ReplayArgs),
    Sheet(sheet::SheetArgs),
    Pack(Box<pack::PackArgs>),
    Lock(lock::LockArgs),
    Check(check::CheckArgs),
    Import(import::ImportArgs),
    Fix(fix::FixArgs),
    Generate(generate::GenerateArgs),
    Init(init::InitArgs),
    Schema(pack::SchemaArgs),
    Convert(convert::ConvertArgs),
    Inspect(inspect::InspectArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    fn run(self, reporter: &Reporter) -> Result<()> {
        match self {
            Self::Render(args) => render::run(args, reporter),
            Self::Show(args) => show::run(args, reporter),
            Self::Overlay(args) => overlay::run(args, reporter),
            Self::Board(args) => board::run(args, reporter),
            Self::Replay(args) => replay::run(args, reporter),
            Self::Sheet(args) => sheet::run(args, reporter),
            Self::Pack(args) => pack::run(&args, reporter),
            Self::Lock(args) => lock::run(args, reporter),
            Self::Check(args) => check::run(args, reporter),
            Self::Import(args) => import::run(args, reporter),
            Self::Fix(args) => fix::run(args, reporter),
            Self::Generate(args) => generate::run(args, reporter),
            Self::Init(args) => init::run(args, reporter),
            Self::Schema(args) => pack::schema(&args, reporter),
            Self::Convert(args) => convert::run(args, reporter),
            Self::Inspect(args) => inspect::run(args, reporter),
            Self::Completions(args) => manual::completions(&args, Cli::command(), reporter),
            Self::Man(args) => manual::man(&args, Cli::command(), reporter),
        }
    }
}

/// Runs the `thumbgen` command. `arguments` start with the program's name.
pub fn run_command_line(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    const USAGE: u8 = 2;
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(message) => {
            // With nowhere to print, the exit status must do.
            let _ = message.print();
            return if message.use_stderr() { ExitCode::from(USAGE) } else { ExitCode::SUCCESS };
        }
    };
    let reporter = Reporter::new(cli.quiet, cli.verbose);
    let outcome = on_threads(cli.jobs, || cli.command.run(&reporter));
    let flushed = reporter.finish();
    reporter.note_passed_over();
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
        Cli::command().debug_assert();
    }

    #[test]
    fn every_help_has_examples_and_explains_every_argument() {
        let mut commands = vec![Cli::command()];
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
