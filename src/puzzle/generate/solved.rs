//! Houses of any shape, with a random solved grid.

use super::{Random, fill, jigsaw};
use crate::puzzle::{BoxSize, Houses, Variant};

/// The grid has each cell's digit from 1.
pub fn solved_grid(box_size: BoxSize, variant: Option<Variant>, random: &mut Random) -> (Houses, Vec<u8>) {
    let filled = |houses: Houses, random: &mut Random| fill::try_fill(&houses, random).map(|digits| (houses, digits));
    loop {
        let grid = match variant {
            None => filled(Houses::Boxes(box_size), random),
            Some(Variant::Diagonal) => filled(Houses::Diagonal(box_size), random),
            Some(Variant::Jigsaw) => jigsaw::try_jigsaw(box_size, random),
        };
        if let Some(grid) = grid {
            return grid;
        }
    }
}
