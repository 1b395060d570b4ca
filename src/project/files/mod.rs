//! Finding, reading and writing files, with the rules that all commands share.

#[cfg(feature = "import")]
pub mod art;
pub mod declarations;
pub mod discover;
pub mod disk;
pub mod glob;
pub mod guard;
pub mod lock;
pub mod new_folder;
mod noted;
pub mod notes;
pub mod output;
pub mod packed;
pub mod pairs;
pub mod paths;
pub mod sieve;
pub mod source;
pub mod theme;
#[cfg(feature = "watch")]
pub mod watch;
mod written;

/// The hidden folder in which a pack keeps its lock and its state.
pub const STATE_FOLDER: &str = ".thumbgen";
