//! Which levels there are and what they are called, and writing files without losing any.

pub mod catalog;
pub mod config;
pub mod files;
pub mod lockfile;
