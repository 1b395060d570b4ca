//! What is tuned to the classic 9x9: a fast count of its solutions, and its geometry as constants.

mod geometry;
mod search;

pub use geometry::Classic;
pub use search::{Digits, has_solution_without, solve};
