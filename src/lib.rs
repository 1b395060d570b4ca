//! Thumbnails, boards and engine-ready asset folders for nonograms and sudoku.
//!
//! A game saves a half-solved nonogram as a run-length progress string. This turns one into a PNG with one pixel
//! for each cell:
//!
//! ```
//! use thumbgen::{Board, PngMode, RenderOptions};
//!
//! let board: Board = "0B1C0B|1E|1B2C1B".parse()?;
//! let png = thumbgen::render(&board, &RenderOptions::default())?.to_png(PngMode::Color);
//! assert!(png.starts_with(b"\x89PNG") && png.len() < 100);
//! # Ok::<(), thumbgen::Diagnostic>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Decode and encode progress strings | [`Board`] |
//! | Draw one | [`render()`] |
//! | Read, check and draw the puzzles of a file in any format | [`read_levels`], [`Level`] |
//! | Dim the clues that a player has satisfied | [`line_feedback`], [`auto_cross`] |
//! | List, draw and play the levels of a pack in a running game | [`Pack`], [`Game`] |
//! | Write an asset folder from a build script | [`pack()`] |
//! | Do anything else that the `thumbgen` program does | [`command`] |
//!
//! The default `cli` feature brings the program and its terminal crates. A library user can turn it off.

mod base;
#[cfg(feature = "cli")]
mod cli;
pub mod command;
mod engine;
mod format;
mod helper;
mod pack;
mod project;
mod puzzle;
mod render;
#[cfg(test)]
mod testing;

pub use base::{Collector, Color, Density, Diagnostic, Event, Observer, PassReason, PassedOver, Size};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use command::api::{Fit, Image, Levels, PackError, PackReport, RenderOptions, pack, read_levels, render};
pub use engine::manifest::{ChapterRecord, ImageRecord, KitRecord, PictureKind, PuzzleRecord};
pub use engine::{Engine, Helper};
pub use format::{InputFormat, OutputFormat, ReadOptions};
pub use helper::{Drawn, Entry, Game, NewLevel, Pack, PackedChapter, PackedLevel};
pub use pack::{Action, Change, PackOptions};
pub use project::config::{ThemeOverrides, TileFiles};
pub use project::levels::Level;
pub use puzzle::check::{Finding, Verdict};
pub use puzzle::feedback::{auto_cross, line_feedback};
#[cfg(feature = "import")]
pub use puzzle::import::TraceStyle;
pub use puzzle::solve::hint::Hint;
pub use puzzle::{Block, Board, Cell, Clues, Difficulty, Ink, Variant};
pub use render::draw::{Crosses, Theme};
pub use render::encode::PngMode;
pub use render::picture::board::{BoardOptions, Selection, Spot};
pub use render::picture::overlay::{Border, Edge, Lengths, OverlayOptions, Padding, Preset};
pub use render::picture::preview::PreviewOptions;

/// Runs the example in the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
