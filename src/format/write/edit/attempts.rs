//! The edits that might turn one entry of a text into its revision, the likeliest first.

use std::ops::Range;

use super::cells::{self, Site};
use super::tokens::Region;
use super::{Splice, clues, start};
use crate::puzzle::{Body, Nonogram, Progress};

const MOST_ATTEMPTS: usize = 200;
/// No text spells a picture of so many cells, or its clues, by chance.
const CELLS_BEYOND_CHANCE: usize = 25;

pub fn all(file: &str, range: Range<usize>, old: &Body, new: &Body) -> Vec<Vec<Splice>> {
    let region = Region { file, range };
    match (old, new) {
        (Body::Nonogram(old), Body::Nonogram(new)) => match new.start() {
            Some(start) if Some(start) != old.start() => start::attempts(&region, old.start(), start),
            _ => for_a_picture(&region, old, new),
        },
        (Body::Sudoku(old), Body::Sudoku(new)) => {
            let [old, new] = [old, new].map(|sudoku| Progress::from(sudoku.givens().clone()).states());
            choices(cells::spelled_out(&region, &old, &new), old.values().len())
                .iter()
                .map(|sites| splices_of(sites))
                .collect()
        }
        (Body::Nonogram(_) | Body::Sudoku(_) | Body::Art(_), _) => Vec::new(),
    }
}

/// A file may have the picture, the clues or both, and a game may use a copy that no reader here does.
fn for_a_picture(region: &Region, old: &Nonogram, new: &Nonogram) -> Vec<Vec<Splice>> {
    let pictures = match (old.picture(), new.picture()) {
        (Some(old), Some(new)) => {
            let [old_states, new_states] = [old, new].map(|board| board.grid().map(|cell| cell.state()));
            choices(
                [cells::in_runs(region, old, new), cells::spelled_out(region, &old_states, &new_states)].concat(),
                old.cells().len(),
            )
        }
        _ => vec![Vec::new()],
    };
    let (mut ranked, pairs) = (Vec::new(), clue_pairs(region, old, new));
    for (picture_rank, picture) in pictures.iter().enumerate() {
        let is_apart = |pair: &&[Site; 2]| !pair.iter().any(|clues| picture.iter().any(|site| site.overlaps(clues)));
        ranked
            .extend(pairs.iter().filter(is_apart).enumerate().map(|(rank, pair)| (picture_rank + rank, picture, pair)));
    }
    ranked.sort_by_key(|&(rank, ..)| rank);
    let with_clues =
        ranked.into_iter().take(MOST_ATTEMPTS).map(|(_, picture, pair)| splices_of(&[&picture[..], pair].concat()));
    let with_clues: Vec<_> = with_clues.collect();
    let alone: Vec<_> = pictures.iter().filter(|sites| !sites.is_empty()).map(|sites| splices_of(sites)).collect();
    let (width, height) = old.size();
    if width * height >= CELLS_BEYOND_CHANCE { [with_clues, alone] } else { [alone, with_clues] }.concat()
}

/// The places of the row clues and of the column clues, each pair of places in its likeliest spelling first.
fn clue_pairs(region: &Region, old: &Nonogram, new: &Nonogram) -> Vec<[Site; 2]> {
    let (old, new) = (old.clues(), new.clues());
    let (rows, columns) =
        (clues::find(region, old.rows(), new.rows()), clues::find(region, old.columns(), new.columns()));
    let mut pairs = Vec::new();
    for (rows, columns) in rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns))) {
        for (row_rank, row) in rows.iter().enumerate() {
            let apart = columns.iter().enumerate().filter(|(_, column)| !column.overlaps(row));
            pairs.extend(apart.map(|(rank, column)| (row_rank + rank, [row.clone(), column.clone()])));
        }
    }
    pairs.sort_by_key(|&(rank, _)| rank);
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

/// All copies of a grid that is too large to be there by chance, and then each by itself.
fn choices(sites: Vec<Site>, cells: usize) -> Vec<Vec<Site>> {
    let mut copies: Vec<Site> = Vec::new();
    for site in sites.iter().filter(|site| site.is_solid && cells >= CELLS_BEYOND_CHANCE) {
        if !copies.iter().any(|copy| copy.overlaps(site)) {
            copies.push(site.clone());
        }
    }
    let all = (copies.len() > 1).then_some(copies);
    all.into_iter().chain(sites.into_iter().map(|site| vec![site])).collect()
}

fn splices_of(sites: &[Site]) -> Vec<Splice> {
    sites.iter().flat_map(|site| site.splices.clone()).collect()
}
