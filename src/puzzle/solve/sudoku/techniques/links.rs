//! Short chains of one digit: skyscrapers, two-string kites, empty rectangles and their longer kin.
//!
//! A strong link splits a digit's places in a house into two ends, of which one must hold it. Where an end of one link
//! sees an end of the next, one of the two outer ends holds the digit, and no cell that sees both can.

use super::Findings;
use crate::puzzle::solve::sudoku::geometry::MAX_SUDOKU_CELLS;
use crate::puzzle::solve::sudoku::sets::*;
use crate::puzzle::solve::sudoku::sheet::Sheet;

/// A strong link, read in one direction.
#[derive(Clone, Copy)]
struct Link<C> {
    start: C,
    /// The digit's candidates in other houses that see all of the start, and all of the end.
    seen: [C; 2],
    /// [`ROW`], [`COLUMN`] or [`BOX`], which a diagonal counts as, or [`GROUPED`] if an end has several cells.
    shape: u8,
}

const ROW: u8 = 1;
const COLUMN: u8 = 2;
const BOX: u8 = 4;
const GROUPED: u8 = 8;

/// Chains of two or three strong links.
pub fn chain<C: CellSet>(sheet: &Sheet<C>, length: usize, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    let mut links = Vec::with_capacity(64);
    // By cell, the links that start there. A set of cells serves as a set of their indexes.
    let starting_at = &mut [C::EMPTY; MAX_SUDOKU_CELLS][..geometry.cell_count()];
    for digit in each(out.promising_digits(sheet)) {
        links.clear();
        for house in geometry.houses() {
            add_links(sheet, digit, house, &mut links);
        }
        // No real sheet has so many, and fewer links only find less.
        links.truncate(C::CAPACITY);
        starting_at.fill(C::EMPTY);
        for (index, link) in links.iter().enumerate() {
            starting_at[link.start.first()] |= C::only(index);
        }
        // A chain is itself a strong link between its outer ends.
        let longer = |chain: Link<C>| {
            let near = chain.seen[1].each().fold(C::EMPTY, |near, cell| near | starting_at[cell]);
            let joining = near.each().map(|index| &links[index]).filter(move |it| it.start.is_within(chain.seen[1]));
            joining.map(move |next| Link {
                seen: [chain.seen[0], next.seen[1]],
                shape: chain.shape | next.shape,
                ..chain
            })
        };
        let mut report = |chain: Link<C>| {
            if chain.seen[0].meets(chain.seen[1]) {
                out.eliminate(extra(chain.shape), sheet, chain.seen[0] & chain.seen[1], 1 << digit);
            }
        };
        for &link in &links {
            for two in longer(link) {
                if length == 2 { report(two) } else { longer(two).for_each(&mut report) }
            }
        }
    }
}

/// Parallel links are the easiest to spot, and grouped ones the hardest.
fn extra(shapes: u8) -> u32 {
    match shapes {
        ROW | COLUMN => 0,
        _ if shapes == ROW | COLUMN => 1,
        _ if shapes < GROUPED => 2,
        _ => 3,
    }
}

fn add_links<C: CellSet>(sheet: &Sheet<C>, digit: usize, house: usize, links: &mut Vec<Link<C>>) {
    let geometry = sheet.geometry;
    let places = sheet.places_in(house)[digit];
    let mut add = |start: SmallSet, shape: u8| {
        let elsewhere = sheet.cells_with(digit) & !geometry.cells_of(house);
        let seeing = |end: SmallSet| geometry.seeing_all(elsewhere, house, end);
        let seen = [seeing(start), seeing(places & !start)];
        // An end that nothing sees can neither join a chain nor rule anything out.
        if !seen[0].is_empty() && !seen[1].is_empty() {
            let ends = [geometry.cells_at(house, start), geometry.cells_at(house, places & !start)];
            links.push(Link { start: ends[0], seen, shape });
            links.push(Link { start: ends[1], seen: [seen[1], seen[0]], shape });
        }
    };
    match count(places) {
        0 | 1 => {}
        2 => add(1 << first(places), [ROW, COLUMN, BOX, BOX][house / geometry.side()]),
        _ => {
            let segments = &geometry.segments[house];
            for (index, segment) in segments.iter().enumerate() {
                let (start, end) = (places & segment, places & !segment);
                if start != 0 && end != 0 && segments[index + 1..].iter().any(|other| end & !other == 0) {
                    add(start, GROUPED);
                }
            }
        }
    }
}
