//! What each command takes, and its help.

use std::path::PathBuf;

use clap::ValueHint;

use super::args::{ConfigArgs, InputArgs, MomentArgs, ReadArgs, ThemeArgs};
use super::pack::PackArgs;
use crate::command::{Check, Convert, Fix, Generate, Import, Init, Output, Overlay, PictureFormat, Replay, Sheet};
use crate::{BoardOptions, PreviewOptions};

// `group(skip)` keeps a variant from taking the name that clap gives to the options of the same name.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Draw thumbnails with one pixel for each cell, or scaled previews
    #[command(after_help = "\
Examples:
  thumbgen render progress.rle
  thumbgen render levels.json --engine unity -o Assets/Thumbnails
  thumbgen render --rle \"0B1C0B|1E|1B2C1B\" --scale 16 -o preview.png
  thumbgen render puzzles --size 128x128 --theme soft --reveal -o previews
  thumbgen render puzzles --progress saves.rle --scale 12 --grid")]
    Render {
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        input: InputArgs,
        #[command(flatten)]
        moment: MomentArgs,
        /// Draw the card of an unsolved level: its grid, a question mark and its size
        #[arg(long, conflicts_with_all = ["progress", "solution", "reveal"], help_heading = "State")]
        unsolved: bool,
        /// The same with a padlock
        #[arg(long, conflicts_with_all = ["progress", "solution", "reveal", "unsolved"], help_heading = "State")]
        locked: bool,
        #[command(flatten)]
        preview: PreviewOptions,
        #[command(flatten)]
        theme: ThemeArgs,
    },

    /// Show thumbnails in the terminal, or as plain characters when piped
    #[command(after_help = "\
Examples:
  thumbgen show progress.rle
  thumbgen show puzzles --progress saves.rle
  thumbgen show sudoku.sdk --solution")]
    Show {
        #[command(flatten)]
        input: InputArgs,
        #[command(flatten)]
        moment: MomentArgs,
        #[command(flatten)]
        theme: ThemeArgs,
    },

    /// Draw grid lines on a transparent ground, to lay over a game's cells
    #[command(after_help = "\
Examples:
  thumbgen overlay --cols 9 --rows 9 --size 900x900 -o sudoku.png
  thumbgen overlay --cols 6 --rows 6 --box 3x2 --variant diagonal -o kids.png
  thumbgen overlay --cols 15 --rows 10 --size 600x400 --thin-color \"#00000060\" --density 1,2,3 -o grid.png
  thumbgen overlay --cols 10 --rows 10 --cell 48 --spacing 4 --padding 4 --thick 4 -o grid.png
  thumbgen overlay --cols 9 --rows 9 --cell 97.5 --spacing 2.5 --engine unity -o Assets/UI/grid.png")]
    #[group(skip)]
    Overlay {
        #[command(flatten)]
        options: Overlay,
        /// The theme whose lines' colour to use: a built-in one or a file [default: classic]
        #[arg(long, value_name = "NAME|FILE")]
        theme: Option<PathBuf>,
    },

    /// Draw whole boards, with their clues or digits
    #[command(after_help = "\
Examples:
  thumbgen board cat.non -o cat-board.png
  thumbgen board cat.non --progress saves.rle --auto-cross --highlight 4,7 --layout cat.json -o hint.png
  thumbgen board sudoku.json --solution --cell 64 --theme paper -o answers
  thumbgen board puzzles --id cat --theme soft --size 1200x630 --background lavender --own-title -o card.png
  thumbgen board puzzles --to svg -o boards")]
    Board {
        #[command(flatten)]
        output: Output,
        /// What to write [default: told by the extension, else png]
        #[arg(long, value_name = "FORM", ignore_case = true, help_heading = "Output")]
        to: Option<PictureFormat>,
        /// Write one board's geometry and satisfied clues as JSON, to a file or - for standard output
        #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
        layout: Option<PathBuf>,
        #[command(flatten)]
        input: InputArgs,
        #[command(flatten)]
        moment: MomentArgs,
        #[command(flatten, next_help_heading = "Board")]
        board: BoardOptions,
        /// The language of the levels' own titles [default: the main one]
        #[arg(long, value_name = "TAG", requires = "own_title", help_heading = "Board")]
        language: Option<String>,
        /// Show the hint that a game would give: the next cell, and the cells that say why
        #[arg(long, help_heading = "Board")]
        hint: bool,
        #[command(flatten)]
        theme: ThemeArgs,
    },

    /// Play a move log as a time-lapse, or show the state at one step
    #[command(after_help = "\
Examples:
  thumbgen replay cat.non moves.json -o cat.gif
  thumbgen replay cat.non moves.json --scale 8 --delay 40 -o time-lapse.png
  thumbgen replay cat.non moves.json --step 12 -o step.png
  thumbgen replay cat.non moves.json --step 12")]
    #[group(skip)]
    Replay {
        /// The puzzle's file, or - for standard input
        #[arg(value_hint = ValueHint::AnyPath)]
        puzzle: PathBuf,
        #[command(flatten)]
        options: Replay,
        #[command(flatten)]
        read: ReadArgs,
        #[command(flatten)]
        theme: ThemeArgs,
    },

    /// Lay out puzzles for print, as a PDF
    #[command(after_help = "\
Examples:
  thumbgen sheet puzzles -o puzzles.pdf
  thumbgen sheet sudoku.json --paper letter --per-page 6 --answers -o sudoku.pdf
  thumbgen sheet puzzles --paper 6x9in --gutter 0.25in --answers --title \"Tea Break\" -o book.pdf")]
    #[group(skip)]
    Sheet {
        #[command(flatten)]
        options: Sheet,
        #[command(flatten)]
        input: InputArgs,
        #[command(flatten)]
        theme: ThemeArgs,
    },

    /// Write an asset folder that a game engine imports correctly
    #[command(after_help = "\
Examples:
  thumbgen pack puzzles --engine godot -o game/assets/puzzles
  thumbgen pack puzzles --engine unity --atlas -o Assets/Puzzles --gallery levels.html
  thumbgen pack --watch
  thumbgen pack --check

Settings come from thumbgen.toml if the working folder has one. Flags override it.")]
    Pack(Box<PackArgs>),

    /// Mark the levels as shipped, so that no edit or deletion can break players' saves
    ///
    /// It marks them in thumbgen.lock. From then on `pack` stops if one of them is gone or has changed. Run this again
    /// to accept such a change.
    #[command(after_help = "\
Examples:
  thumbgen lock
  thumbgen lock --check")]
    Lock {
        /// Puzzle files and folders [default: `inputs` in thumbgen.toml]
        #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
        inputs: Vec<PathBuf>,
        /// The folder that `pack -o` has written, whose ids are to be locked. Only needed without thumbgen.toml
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        pack: Option<PathBuf>,
        /// List the changes and make none, and exit with 1 if there are any
        #[arg(long)]
        check: bool,
        #[command(flatten)]
        read: ReadArgs,
    },

    /// Find out whether each puzzle has exactly one solution, and how hard it is
    #[command(after_help = "\
Examples:
  thumbgen check puzzles
  thumbgen check SudokuData.json --json
  thumbgen check puzzles --mark ambiguous

The exit status is 1 unless every puzzle is unique.")]
    #[group(skip)]
    Check {
        #[command(flatten)]
        options: Check,
        /// Print one JSON object a line, in place of the table
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        input: InputArgs,
    },

    /// Turn art into nonograms that need no guess, each with its colour reveal
    #[command(after_help = "\
Examples:
  thumbgen import art -o puzzles --gallery review.html
  thumbgen import icons --size 15x15 --inks 4 -o puzzles
  thumbgen import items.png --sheet 16x16 --spacing 1 -o puzzles
  thumbgen import castle.png --size 60x45 --tiles 15x15 -o puzzles
  thumbgen import

It writes <id>_PZL.png and <id>_SLV.png, which `thumbgen pack` takes as one level.
It keeps track of them in thumbgen.notes.
Without ART, it runs the [[import]] tables of thumbgen.toml.")]
    #[group(skip)]
    Import {
        #[command(flatten)]
        options: Import,
        /// Show art, puzzle and styles side by side, in an .html or .png file [default: gallery.html in DIR]
        #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        gallery: Option<Option<PathBuf>>,
        #[command(flatten)]
        config: ConfigArgs,
    },

    /// Repair puzzles that need a guess, in their own files
    #[command(after_help = "\
Examples:
  thumbgen fix puzzles -o fixed
  thumbgen fix levels.json --in-place
  thumbgen fix levels.json --in-place --marks

A nonogram is made solvable by line logic, and a sudoku gets givens until it has one solution.")]
    #[group(skip)]
    Fix {
        #[command(flatten)]
        options: Fix,
        #[command(flatten)]
        input: InputArgs,
    },

    /// Make new puzzles
    #[command(after_help = GENERATE_EXAMPLES, subcommand)]
    Generate(GenerateKind),

    /// Set up a game project: find its levels, and write a thumbgen.toml and the engine's build hook
    ///
    /// No file is replaced, so it is safe to run again. A project file (project.godot, *.uproject or package.json) gains
    /// the hook's entry and keeps everything else.
    #[command(after_help = "\
Examples:
  thumbgen init
  thumbgen init --kind nonogram
  thumbgen init --engine unity path/to/project")]
    Init(Init),

    /// Print the JSON Schema of thumbgen.toml, of a catalogue, or of levels in plain JSON
    #[command(after_help = "\
Examples:
  thumbgen schema > thumbgen.schema.json
  thumbgen schema catalog > levels.schema.json
  thumbgen schema level

An editor finds it through a first line `#:schema ./thumbgen.schema.json` in thumbgen.toml.")]
    Schema {
        /// The kind of file
        #[arg(default_value = "config")]
        file: SchemaFile,
    },

    /// Write puzzles in another format
    #[command(after_help = "\
Examples:
  thumbgen convert cat.png --to non
  thumbgen convert cat.non --to rle -o cat.rle
  thumbgen convert puzzles --to json -o levels.json
  thumbgen convert bundle.xml --to non -o puzzles")]
    #[group(skip)]
    Convert {
        #[command(flatten)]
        options: Convert,
        #[command(flatten)]
        input: InputArgs,
    },

    /// Show what a file was read as and why, or how to declare one that is not understood
    #[command(after_help = "\
Examples:
  thumbgen inspect levels.json
  thumbgen inspect level1.dat --read skip-lines=2 --read symbols.2=empty

The exit status is 1 if a file that was named is not understood.")]
    Inspect(InputArgs),

    /// Print a shell's tab completions
    #[command(after_help = "\
Examples:
  thumbgen completions powershell >> $PROFILE
  thumbgen completions bash > ~/.local/share/bash-completion/completions/thumbgen")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },

    /// Print the man page, or write one for each command
    #[command(after_help = "\
Examples:
  thumbgen man | man -l -
  thumbgen man -o ~/.local/share/man/man1")]
    Man {
        /// The folder for thumbgen.1, thumbgen-render.1 and the others
        #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        output: Option<PathBuf>,
    },
}

const GENERATE_EXAMPLES: &str = "\
Examples:
  thumbgen generate sudoku --per-difficulty 33 --seed 1 -o SudokuData.json
  thumbgen generate sudoku --per-difficulty 10 --append -o SudokuData.json
  thumbgen generate sudoku --difficulty hard,expert --symmetry rotate180 -o hard.sdm
  thumbgen generate sudoku --box 3x2 --variant jigsaw -o kids.json
  thumbgen generate sudoku --difficulty easy --rating 1.2..2.3 -o curve.json";

#[derive(clap::Subcommand)]
pub enum GenerateKind {
    /// Make a graded database of sudoku that each have one solution and need no guess
    #[command(after_help = GENERATE_EXAMPLES)]
    Sudoku(Generate),
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SchemaFile {
    Config,
    Catalog,
    Level,
}
