//! The kinds of picture. Each turns a [`View`] and its own options into a scene.

pub mod board;
pub mod board_kit;
mod card;
mod cells;
pub mod cover;
mod field;
pub mod kit;
pub mod overlay;
pub mod preview;
pub mod replay;
mod reveal;
pub mod sheet;
pub mod text;
mod tile;
mod view;

pub use cells::thumbnail;
pub use view::View;
