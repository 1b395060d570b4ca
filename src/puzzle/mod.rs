//! Puzzles and their rules. Nothing here knows of files.

pub mod check;
pub mod generate;
#[cfg(feature = "import")]
pub mod import;
mod model;
pub mod repair;
pub mod solve;
mod vision;

pub use model::*;
