//! Wings: an almost locked set, which is some cells of a house with one digit too many, and a cell of two candidates.
//!
//! Let the lone cell have x and z, and see every x of the set. If it is not z it is x, which leaves the set just
//! enough digits, z among them. So a cell that sees every z of both cannot be z.

use super::{Findings, chains};
use crate::puzzle::solve::sudoku::geometry::Geometry;
use crate::puzzle::solve::sudoku::sets::*;
use crate::puzzle::solve::sudoku::sheet::Sheet;
use crate::puzzle::{MAX_HOUSES, MAX_SIDE};

/// Wings of three cells: a pivot of `width` candidates, 2 in an XY-wing and 3 in an XYZ-wing, that sees two pincers.
pub fn small<C: CellSet>(sheet: &Sheet<C>, width: usize, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    let pairs = sheet.with_candidates(2);
    for pivot in sheet.with_candidates(width).each() {
        let digits = sheet.candidates(pivot);
        let pincers = |x: usize, y: usize| pairs & geometry.peers(pivot) & sheet.cells_with(x) & !sheet.cells_with(y);
        let (low, high) = (first(digits), digits.ilog2() as usize);
        let middle = first(digits & (digits - 1));
        for &(x, y) in &[(low, high), (low, middle), (middle, high)][..2 * width - 3] {
            let (with_x, with_y) = (pincers(x, y), pincers(y, x));
            if with_y.is_empty() {
                continue;
            }
            for a in with_x.each() {
                let z = other_digit(sheet, a, x);
                if digits & !(1 << z) == 1 << x | 1 << y {
                    let seen = geometry.peers(a) & if width == 3 { geometry.peers(pivot) } else { !C::EMPTY };
                    for b in (with_y & sheet.cells_with(z)).each() {
                        out.eliminate(0, sheet, seen & geometry.peers(b), 1 << z);
                    }
                }
            }
        }
    }
}

/// Wings whose set has `size` cells. The scale holds them hardest to spot where the widest cell has three candidates.
pub fn large<C: CellSet>(sheet: &Sheet<C>, size: usize, out: &mut Findings<C>) {
    let pairs: Vec<_> = sheet.with_candidates(2).each().collect();
    for lone_cells in pairs.chunks(Roles::MAX_LONE_CELLS) {
        large_with(sheet, &Roles::new(sheet, lone_cells), size, out);
    }
}

fn large_with<C: CellSet>(sheet: &Sheet<C>, roles: &Roles, size: usize, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    for house in geometry.houses().filter(|&house| count(sheet.open_in(house)) > size) {
        let candidates = sheet.candidates_in(house);
        combinations(&candidates[..geometry.side()], size, size + 1, |places, digits| {
            let seeing_all = |digit: usize| {
                geometry.seeing_all(sheet.cells_with(digit), house, sheet.places_in(house)[digit] & places)
            };
            for (lone, z) in roles.partners(geometry, house, places) {
                let widest = each(places).map(|place| count(candidates[place])).max().unwrap_or(0);
                let extra = (size - 2).saturating_sub(widest.abs_diff(3)) as u32;
                let seeing_z = seeing_all(z);
                out.eliminate(extra, sheet, seeing_z & geometry.peers(lone), 1 << z);
                // If the lone cell sees every z too, the set loses x or z either way, and needs all the rest.
                if seeing_z.has(lone) {
                    for digit in each(digits & !sheet.candidates(lone)) {
                        out.eliminate(extra, sheet, seeing_all(digit), 1 << digit);
                    }
                }
            }
        });
    }
}

/// The ways to be a wing's lone cell, as bits: two neighbouring ones for each cell of two candidates, one for each
/// choice of x. They let a set find its partners without trying each.
struct Roles {
    /// The cell and its z.
    lones: Vec<(usize, usize)>,
    /// By cell, the roles whose x it has, and of those the ones that do not see it.
    with_x: Vec<(u128, u128)>,
    /// By house, the roles outside it.
    outside: [u128; MAX_HOUSES],
}

impl Roles {
    const MAX_LONE_CELLS: usize = u128::BITS as usize / 2;

    fn new<C: CellSet>(sheet: &Sheet<C>, lone_cells: &[usize]) -> Self {
        let geometry = sheet.geometry;
        let (mut lones, mut by_x, mut outside) = (Vec::with_capacity(64), [0; MAX_SIDE], [u128::MAX; MAX_HOUSES]);
        for &cell in lone_cells {
            for house in geometry.houses_of(cell) {
                outside[house] &= !(0b11 << lones.len());
            }
            for z in each(sheet.candidates(cell)) {
                by_x[other_digit(sheet, cell, z)] |= 1 << lones.len();
                lones.push((cell, z));
            }
        }
        let mut with_x = vec![(0, 0); geometry.cell_count()];
        for cell in (0..geometry.cell_count()).filter(|&cell| sheet.candidates(cell) != 0) {
            let roles = each(sheet.candidates(cell)).fold(0, |roles, x| roles | by_x[x]);
            with_x[cell] = (roles, geometry.houses_of(cell).fold(roles, |unseen, house| unseen & outside[house]));
        }
        Self { lones, with_x, outside }
    }

    /// The lone cells, each with its z, that make a wing with some places of a house.
    fn partners(
        &self,
        geometry: &Geometry<impl CellSet>,
        house: usize,
        places: SmallSet,
    ) -> impl Iterator<Item = (usize, usize)> {
        const FIRST_ROLES: u128 = u128::MAX / 3;
        let (mut with_x, mut unseen) = (0u128, 0u128);
        for cell in each(places).map(|place| geometry.cell_at(house, place)) {
            with_x |= self.with_x[cell].0;
            unseen |= self.with_x[cell].1;
        }
        let with_both = (with_x & with_x >> 1 & FIRST_ROLES) * 0b11;
        (with_both & !unseen & self.outside[house]).each().map(|role| self.lones[role])
    }
}

fn other_digit<C: CellSet>(sheet: &Sheet<C>, cell: usize, digit: usize) -> usize {
    first(sheet.candidates(cell) & !(1 << digit))
}

/// Rings of cells with two candidates, each of which forces the next. One of any two neighbours has the digit that
/// they share.
pub fn loops<C: CellSet>(sheet: &Sheet<C>, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    let pairs = sheet.with_candidates(2);
    let mut forced = Vec::with_capacity(64);
    let unforced = &mut [C::EMPTY; MAX_SIDE][..geometry.side()];
    for (start, shared) in pairs.each().flat_map(|cell| each(sheet.candidates(cell)).map(move |it| (cell, it))) {
        // The neighbours that close a ring to some purpose. Each pair is tried from its first cell.
        let seen = sheet.cells_with(shared) & geometry.peers(start);
        let is_useful = |&cell: &usize| cell > start && seen.meets(geometry.peers(cell));
        let closing = C::of((seen & pairs).each().filter(is_useful));
        if closing.is_empty() {
            continue;
        }
        // Breadth first through what is forced if the start is not the shared digit.
        for (digit, cells) in unforced.iter_mut().enumerate() {
            *cells = sheet.cells_with(digit) & pairs & !C::only(start);
        }
        forced.clear();
        forced.push((start, other_digit(sheet, start, shared), 1));
        let mut next = 0;
        while let Some(&(cell, digit, length)) = forced.get(next) {
            next += 1;
            if digit == shared && closing.has(cell) {
                out.eliminate(chains::length_extra(2 * length), sheet, seen & geometry.peers(cell), 1 << shared);
            }
            let peers = (unforced[digit] & geometry.peers(cell)).each();
            forced.extend(peers.map(|peer| (peer, other_digit(sheet, peer, digit), length + 1)));
            unforced[digit] &= !geometry.peers(cell);
        }
    }
}
