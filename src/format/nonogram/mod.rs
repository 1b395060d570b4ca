//! Nonograms as lines of text, and the [`draft`] that every reader of nonograms fills in.

pub mod cells;
pub mod clue_lines;
pub mod clue_text;
pub mod draft;
pub mod legend;
pub mod non;
pub mod olsak;
pub mod pattern;
pub mod picture_text;
pub mod progress;
pub mod symbols;
pub mod webpbn;
