//! The groups of arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::ValueHint;

use crate::base::Result;
use crate::command::{Inputs, Moment};
use crate::{Crosses, PackOptions, ReadOptions, Theme, ThemeOverrides};

/// Which puzzles to read.
#[derive(clap::Args)]
pub struct InputArgs {
    /// Puzzle files, folders to search, or - for standard input
    #[arg(value_name = "INPUT", required_unless_present = "rle", value_hint = ValueHint::AnyPath)]
    inputs: Vec<PathBuf>,
    /// A progress string, in place of a file
    #[arg(long, value_name = "STRING", help_heading = "Input")]
    rle: Option<String>,
    #[command(flatten)]
    read: ReadArgs,
}

impl From<InputArgs> for Inputs {
    fn from(InputArgs { inputs, rle, read }: InputArgs) -> Self {
        Self { rle, ..read.into_inputs(inputs) }
    }
}

/// How to read puzzles.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// Only the puzzle with this id, or with this name in its list or folder; it may be given several times
    #[arg(long = "id", value_name = "ID", help_heading = "Input")]
    pub ids: Vec<String>,
    #[command(flatten)]
    pub options: ReadOptions,
    /// The most steps that solving one puzzle may take
    #[arg(long, value_name = "STEPS", help_heading = "Input")]
    pub budget: Option<u64>,
    #[command(flatten)]
    config: ConfigArgs,
}

/// Where the settings are.
#[derive(clap::Args)]
pub struct ConfigArgs {
    /// The config file [default: thumbgen.toml, if there is one]
    #[arg(short, long, value_name = "FILE", help_heading = "Input")]
    config: Option<PathBuf>,
    /// Read no config file and no lock
    #[arg(long, conflicts_with = "config", help_heading = "Input")]
    no_config: bool,
}

impl ConfigArgs {
    pub fn path(&self) -> Option<PathBuf> {
        let usual = Path::new("thumbgen.toml");
        match &self.config {
            None if !self.no_config && usual.exists() => Some(usual.to_owned()),
            named => named.clone(),
        }
    }
}

impl ReadArgs {
    pub fn config(&self) -> Option<PathBuf> {
        self.config.path()
    }

    /// A project without a config file has its lock in the working folder.
    pub fn lock(&self) -> Option<PathBuf> {
        (self.config().is_none() && !self.config.no_config).then(|| "thumbgen.lock".into())
    }

    pub fn for_pack(&self, others: PackOptions) -> PackOptions {
        let (ids, read) = (self.ids.clone(), self.options.clone());
        PackOptions { config: self.config(), lock: self.lock(), ids, read, budget: self.budget, ..others }
    }

    pub fn into_inputs(self, paths: Vec<PathBuf>) -> Inputs {
        Inputs {
            paths,
            rle: None,
            config: self.config(),
            lock: self.lock(),
            ids: self.ids,
            read: self.options,
            budget: self.budget,
        }
    }
}

/// The colours and the style.
#[derive(clap::Args)]
#[command(next_help_heading = "Colours")]
pub struct ThemeArgs {
    /// classic, dark, paper, mask, soft, soft-dark, pixel, or a theme file [default: classic]
    #[arg(long, value_name = "NAME|FILE")]
    pub theme: Option<PathBuf>,
    /// Whether crossed cells show [default: show]
    #[arg(long, value_name = "WHETHER")]
    pub crosses: Option<Crosses>,
    #[command(flatten)]
    pub overrides: ThemeOverrides,
}

impl ThemeArgs {
    pub fn load(&self) -> Result<(Theme, Crosses)> {
        let theme = self.theme.as_ref().map(Theme::load).transpose()?;
        Ok((self.overrides.apply(theme.unwrap_or_default())?, self.crosses.unwrap_or_default()))
    }
}

/// Which moment of the game to draw.
#[derive(clap::Args)]
pub struct MomentArgs {
    /// Draw a player's state: a progress string, a sudoku's save string, or a save file
    #[arg(long, value_name = "RLE|FILE", help_heading = "State")]
    progress: Option<PathBuf>,
    /// Draw the solution
    #[arg(long, conflicts_with = "progress", help_heading = "State")]
    solution: bool,
}

impl From<MomentArgs> for Moment {
    fn from(args: MomentArgs) -> Self {
        match args.progress {
            Some(progress) => Self::Progress(progress),
            None if args.solution => Self::Solution,
            None => Self::Usual,
        }
    }
}
