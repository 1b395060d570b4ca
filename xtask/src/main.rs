//! The project's chores, one module each.

mod bench;
mod corpus;
mod dist;
mod engines;
mod fuzz;
mod generate;
mod pack;
mod print;
mod shell;
mod verdicts;

use std::process::ExitCode;

use clap::Parser;

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Pack puzzles; with no arguments, fixtures/demo for every engine into target/assets
    Pack(pack::Args),
    /// Read and render every file below a folder, and verify each picture against its clues
    Corpus(corpus::Args),
    /// Compare verdicts, ratings and generated sudoku with published ones and with qqwing
    Verdicts(verdicts::Args),
    /// Run packs and helpers in real engines and compilers
    Engines(engines::Args),
    /// Compare poppler's pictures of the PDFs with the PNGs, and read their titles back
    Print,
    /// Measure thumbgen beside its peers
    Bench(bench::Args),
    /// Build the archives and the npm package of a release
    Dist(dist::Args),
    /// Feed every parser mutated fixtures
    Fuzz(fuzz::Args),
    /// Rewrite the generated files that are committed: pictures in the docs, and the config schema
    Generate(generate::Args),
}

fn main() -> anyhow::Result<ExitCode> {
    match Chore::parse() {
        Chore::Pack(args) => return pack::run(&args),
        Chore::Corpus(args) => corpus::run(&args),
        Chore::Verdicts(args) => verdicts::run(&args),
        Chore::Engines(args) => engines::run(&args),
        Chore::Print => print::run(),
        Chore::Bench(args) => bench::run(&args),
        Chore::Dist(args) => dist::run(&args),
        Chore::Fuzz(args) => fuzz::run(&args),
        Chore::Generate(args) => generate::run(&args),
    }?;
    Ok(ExitCode::SUCCESS)
}
