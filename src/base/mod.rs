//! Messages, limits, and small values that are valid once built. Nothing here knows of puzzles.

mod color;
pub mod conflict;
mod diagnostic;
mod grid;
pub mod id;
pub mod limits;
mod observer;
pub mod value;
pub mod zlib;

pub use color::Color;
pub(crate) use diagnostic::{Details, Position, closest, one_line, plural, some_of};
pub use diagnostic::{Diagnostic, Result};
pub use grid::Grid;
pub use observer::{Collector, Event, Observer, PassReason, PassedOver};
pub(crate) use observer::{Filtered, lock};
pub use value::{Density, Size};
