//! What a user can say about all inputs of a command.

use crate::base::Color;

/// A format that puzzles are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum InputFormat {
    /// Progress strings
    Rle,
    /// Pixel art: PNG, GIF, BMP, PBM or Aseprite
    #[serde(alias = "png")]
    Image,
    /// Nonogram clues as lines of keys and values
    Non,
    /// webpbn, OpenSudoku, FreeNono, a plist or a game's own XML
    #[serde(alias = "webpbn", alias = "opensudoku", alias = "plist")]
    Xml,
    /// A game's levels, a sudoku database or a save game
    Json,
    /// A nonogram drawn in characters
    Txt,
    /// Nonogram clues after `WIDTH HEIGHT`
    Nin,
    /// Nonogram clues after `HEIGHT WIDTH`, with `#` before the columns
    Mk,
    /// A sudoku a line, as a list or a table
    #[serde(alias = "csv")]
    Sdm,
    /// Sudoku as grids of nine lines
    Sdk,
    /// Nonogram clues in a layout of a game's own, or .cwd
    Clues,
    /// Olšák's .g
    Olsak,
    /// Game ids of Simon Tatham's Pattern
    Pattern,
    /// YAML, or a Unity asset
    Yaml,
    /// TOML
    Toml,
    /// A Godot scene or resource
    Godot,
    /// Literals in JavaScript or TypeScript
    Js,
    /// Literals in Lua
    Lua,
    /// Literals in Python or GDScript
    Python,
    /// Literals in C, C++, C#, Java and their like
    C,
    /// Lines of keys and values, as in an .ini file
    Keys,
    /// A table with a level of any kind a line
    Table,
}

/// What a user can say about how files are read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of the inputs [default: told by their content]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT", help_heading = "Input"))]
    pub from: Option<InputFormat>,
    /// The colour that means an empty cell in pixel art
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR", help_heading = "Input"))]
    pub empty_color: Option<Color>,
    /// Pixels a cell in pixel art that was exported enlarged
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Input"))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u32).range(1..)))]
    pub art_scale: Option<u32>,
    /// A line of a [[read]] table, for all inputs: order=columns-first, fields.picture=tiles, symbols.b=brown
    #[cfg_attr(feature = "cli", arg(long = "read", value_name = "KEY=VALUE", help_heading = "Input"))]
    #[allow(rustdoc::broken_intra_doc_links, reason = "the brackets are TOML's, and the line is also help")]
    pub keys: Vec<String>,
}
