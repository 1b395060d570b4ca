//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::puzzle::{Board, Cell};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Boards of up to `max_side` cells a side, in runs of the states below `states`.
pub fn any_board(max_side: usize, states: u8) -> impl Strategy<Value = Board> {
    let runs = prop::collection::vec((0..states, prop_oneof![4 => 1..4usize, 1 => 1..120usize]), 1..60);
    (1..=max_side, 1..=max_side, runs).prop_map(|(width, height, runs)| {
        let cells = runs.iter().flat_map(|&(state, length)| vec![Cell::from_state(state).unwrap(); length]);
        Board::new(width, cells.cycle().take(width * height).collect()).unwrap()
    })
}
