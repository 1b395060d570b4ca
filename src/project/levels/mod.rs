//! The levels of the files that were found, each with its id.

mod batch;
mod candidates;
mod choice;
mod ids;
mod level;
pub mod naming;
pub mod revise;
pub mod saves;

pub use batch::Batch;
pub use ids::Clashes;
pub use level::{Level, Place, Reveal, Trace, source_name};
