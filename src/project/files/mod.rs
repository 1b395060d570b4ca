//! Finding, reading and writing files, with the rules that all commands share.

#[cfg(feature = "import")]
pub mod art;
pub mod batch;
mod choice;
mod closing;
mod declarations;
pub mod descriptions;
pub mod discover;
pub mod disk;
mod exports;
pub mod glob;
pub mod guard;
mod ids;
mod level;
pub mod lock;
pub mod naming;
pub mod new_folder;
pub mod output;
mod packed;
mod pairs;
pub mod paths;
pub mod project;
pub mod reading;
mod renderings;
pub mod revise;
pub mod saves;
mod sieve;
pub mod source;
pub mod theme;
mod walk;
#[cfg(feature = "watch")]
pub mod watch;

pub use batch::Batch;
pub use ids::Clashes;
pub use level::{BriefPlace, Level, Place, Trace, entry_name, level_id, source_name};

/// The hidden folder in which a pack keeps its lock and its state.
pub const STATE_FOLDER: &str = ".thumbgen";
