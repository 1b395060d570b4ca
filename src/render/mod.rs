//! From puzzles to pictures: `View`, then `Scene`, then `Bitmap` and PNG, or SVG and PDF.

pub mod bitmap;
pub mod draw;
pub mod encode;
pub mod picture;
pub mod resolve;
pub mod vector;
