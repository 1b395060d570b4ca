//! The library's functions on one puzzle in memory, and `pack` for a build script.

mod level;
mod pack;
mod render;
mod theme;

pub use level::{Levels, read_levels};
pub use pack::{PackError, PackReport, pack};
pub use render::{Fit, Image, RenderOptions, render};
