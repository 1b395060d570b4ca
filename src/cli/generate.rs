//! `thumbgen generate`

use std::path::{Path, PathBuf};

use super::args::from_flag;
use super::report::Reporter;
use crate::base::{Result, plural};
use crate::command::{self, Generate, Grading, RatingBand, Symmetry};
use crate::{Difficulty, OutputFormat, Size, Variant};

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
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: PathBuf,
    /// How many puzzles to make of each difficulty
    #[arg(long, value_name = "N", default_value_t = Generate::default().per_difficulty)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=250_000))]
    per_difficulty: u32,
    /// The difficulties to make, of easy, medium, hard and expert [default: the first three, or any in the band]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = difficulty)]
    difficulty: Vec<Difficulty>,
    /// The columns and rows of one box: 2x2 for a 4x4, 3x2 for a 6x6, 4x2, 3x3, 4x3, or 4x4 for a 16x16
    #[arg(long = "box", value_name = "WxH", default_value_t = Generate::default().box_size)]
    #[arg(value_parser = from_flag::<Size>)]
    box_size: Size,
    /// A change to the rules
    #[arg(long, value_name = "KIND", value_enum)]
    variant: Option<Variant>,
    /// The band of ratings to spread the puzzles over, such as 1.5..2.3
    #[arg(long, value_name = "A..B", value_parser = from_flag::<RatingBand>)]
    rating: Option<RatingBand>,
    /// The same seed gives the same puzzles [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What a difficulty stands for
    #[arg(long, value_name = "BY", value_enum, default_value_t)]
    grade: Grading,
    /// The pattern that the givens keep to
    #[arg(long, value_name = "KIND", value_enum, default_value_t)]
    symmetry: Symmetry,
    /// json, sdm, txt or xml [default: the file's extension]
    #[arg(long, value_name = "FORMAT", hide_possible_values = true)]
    to: Option<OutputFormat>,
    /// Add to the file, and leave every puzzle that it has in its place
    #[arg(long, conflicts_with = "force")]
    append: bool,
    /// Replace the file if there is one
    #[arg(long)]
    force: bool,
}

pub fn difficulty(name: &str) -> Result<Difficulty, &'static str> {
    let named = |difficulty: &Difficulty| difficulty.name().eq_ignore_ascii_case(name.trim());
    Difficulty::ALL.into_iter().find(named).ok_or("expected easy, medium, hard or expert")
}

pub fn run(GenerateArgs { kind: GenerateKind::Sudoku(args) }: GenerateArgs, reporter: &Reporter) -> Result<()> {
    let (skip_unreachable, difficulties) = match (args.difficulty.is_empty(), args.rating) {
        (false, _) => (false, args.difficulty),
        (true, None) => (true, Generate::default().difficulties),
        (true, Some(band)) => (true, band.difficulties()),
    };
    let generate = Generate {
        output: args.output,
        per_difficulty: args.per_difficulty,
        difficulties,
        skip_unreachable,
        box_size: args.box_size,
        variant: args.variant,
        rating: args.rating,
        seed: args.seed,
        grading: args.grade,
        symmetry: args.symmetry,
        to: args.to,
        append: args.append,
        force: args.force,
    };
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
