//! The helper for games in Rust. It reads a pack as the engines' helpers do, and uses thumbgen's own rules and painter.

mod added;
mod entry;
mod game;
mod pack;
mod pictures;

pub use added::NewLevel;
pub use entry::{Entry, PackedChapter, PackedLevel};
pub use game::Game;
pub use pack::Pack;
pub use pictures::Drawn;
