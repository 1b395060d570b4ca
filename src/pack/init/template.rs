//! The files that a new project starts with.

/// The kind of game that `init` sets a project up for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum GameKind {
    /// Tens or hundreds of pictures, each with a preview
    Nonogram,
    /// Thousands of levels, with no file for any one of them
    Sudoku,
}

/// The name that the settings give the catalogue.
pub const CATALOG: &str = "levels.toml";

pub struct Template {
    pub config: &'static str,
    pub catalog: Option<&'static str>,
    /// Its file's name and its text.
    pub sample: (&'static str, &'static str),
}

impl Template {
    pub fn of(kind: Option<GameKind>) -> Self {
        let heart = ("heart.non", include_str!("nonogram/heart.non"));
        match kind {
            None => Self { config: include_str!("thumbgen.toml"), catalog: None, sample: heart },
            Some(GameKind::Nonogram) => Self {
                config: include_str!("nonogram/thumbgen.toml"),
                catalog: Some(include_str!("nonogram/levels.toml")),
                sample: heart,
            },
            Some(GameKind::Sudoku) => Self {
                config: include_str!("sudoku/thumbgen.toml"),
                catalog: Some(include_str!("sudoku/levels.toml")),
                sample: ("sample.json", include_str!("sudoku/sample.json")),
            },
        }
    }
}
