//! `thumbgen generate`

use std::path::Path;

use super::report::Reporter;
use crate::base::{Result, plural};
use crate::command::{self, Generate};

const EXAMPLES: &str = "\
Examples:
  thumbgen generate sudoku --per-difficulty 33 --seed 1 -o SudokuData.json
  thumbgen generate sudoku --per-difficulty 10 --append -o SudokuData.json
  thumbgen generate sudoku --difficulty hard,expert --symmetry rotate180 -o hard.sdm
  thumbgen generate sudoku --box 3x2 --variant jigsaw -o kids.json
  thumbgen generate sudoku --difficulty easy --rating 1.2..2.3 -o curve.json";

/// Make new puzzles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GenerateArgs {
    #[command(subcommand)]
    kind: GenerateKind,
}

#[derive(clap::Subcommand)]
enum GenerateKind {
    Sudoku(SudokuArgs),
}

/// Make a graded database of sudoku that each have one solution and need no guess
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct SudokuArgs {
    #[command(flatten)]
    options: Generate,
}

pub fn run(GenerateArgs { kind: GenerateKind::Sudoku(args) }: GenerateArgs, reporter: &Reporter) -> Result<()> {
    let mut generate = args.options;
    if generate.difficulties.is_empty() {
        generate.difficulties = generate.rating.map_or(Generate::default().difficulties, |band| band.difficulties());
        generate.skip_unreachable = true;
    }
    let report = command::generate(&generate, reporter)?;
    reporter.finish()?;
    if report.is_unchanged {
        reporter.note_file(&generate.output, false);
    } else if generate.output != Path::new("-") {
        let verb = if report.is_appended { "added" } else { "wrote" };
        reporter.note(format!("{verb} {} to {}", plural(report.puzzles, "puzzle"), generate.output.display()));
    }
    Ok(())
}
