//! `cargo xtask bench`: thumbgen beside its peers, as Markdown tables. It needs Linux, GNU time, Python 3 and npm.

mod boards;
mod icons;
mod large;
mod measure;
mod peers;
mod pictures;
mod styled;
mod sudoku;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::shell::{self, Profile};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bench
  cargo xtask bench thumbnails previews --boards 1000
  cargo xtask bench bytes --pictures my/levels")]
pub struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// How many boards to make
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    boards: u32,
    /// How many times each program is timed
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// A folder of real puzzles, whose bytes are measured as well
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// A list of sudoku to check, one a line [default: generated Expert ones]
    #[arg(long, value_name = "FILE")]
    sudoku: Option<PathBuf>,
    /// How many icons of each set to import
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    icons: u32,
    /// Where the files are written: a RAM disk keeps the disk out of the times
    #[arg(long, value_name = "DIR", default_value = "/dev/shm")]
    scratch: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// One pixel a cell, beside `cp -r`, OpenCV and Pillow
    Thumbnails,
    /// 16 pixels a cell, beside OpenCV and Pillow
    Previews,
    /// File sizes beside oxipng
    Bytes,
    /// A tenth as many previews in themes and with lines, beside Pillow and oxipng
    Styled,
    /// Jobs at ten times the size
    Growth,
    /// A first pack, and one with nothing to do
    Pack,
    /// A first pack of sudoku and of jigsaws, with their pictures
    FirstPacks,
    /// The files and bytes of a sudoku game's pack, for each engine
    SudokuPack,
    /// Peak memory of a long list and of large pictures
    Memory,
    /// Generating and checking sudoku, beside QQWing
    Sudoku,
    /// Making levels of public icon sets
    Import,
}

pub fn run(args: &Args) -> Result<()> {
    let scratch = tempfile::Builder::new().prefix("thumbgen-bench-").tempdir_in(&args.scratch);
    let scratch = scratch.with_context(|| format!("cannot write in {}", args.scratch.display()))?;
    let program = shell::build_thumbgen(Profile::Shipped)?;
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        let folder = tempfile::tempdir_in(&scratch)?;
        let bench = Bench { program: &program, folder: folder.path(), boards: args.boards, rounds: args.rounds };
        let table = match part {
            Part::Thumbnails => pictures::thumbnails(&bench),
            Part::Previews => pictures::previews(&bench),
            Part::Bytes => pictures::bytes(&bench, args.pictures.as_deref()),
            Part::Styled => styled::run(&bench),
            Part::Growth => large::growth(&bench),
            Part::Pack => large::pack(&bench),
            Part::FirstPacks => large::first_packs(&bench),
            Part::SudokuPack => large::sudoku_pack(&bench),
            Part::Memory => large::memory(&bench),
            Part::Sudoku => sudoku::run(&bench, args.sudoku.as_deref()),
            Part::Import => icons::import(&bench, args.icons as usize),
        };
        println!("{}", table?);
    }
    Ok(())
}

/// What a part works with.
struct Bench<'a> {
    program: &'a Path,
    /// An empty folder of the part's own.
    folder: &'a Path,
    boards: u32,
    rounds: u32,
}

impl Bench<'_> {
    /// The release build of thumbgen, to be run in the part's folder.
    fn thumbgen(&self, arguments: &[&str]) -> Command {
        self.command(self.program, arguments)
    }

    /// Any program, to be run in the part's folder.
    fn command(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments).current_dir(self.folder);
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }
}
