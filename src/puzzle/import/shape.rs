//! Which cells of reduced art belong to its subject.

use std::ops::Range;

use super::mirror::Flip;
use super::pixels::{AROUND, Area, Place, SIDES, beside, by_place, neighbours, pieces};
use super::tones::{BACKGROUND, Shares};
use crate::base::{Color, Grid};

/// The cells that the subject covers most of, those where a thin part or a thin gap is strongest, and those that hold
/// its parts together. [`links`] are asked for only if it has fallen apart.
pub fn find(shares: &Grid<Shares>, links: impl FnOnce() -> Vec<[Place; 2]>) -> Grid<bool> {
    /// How many times its share counts for a thin part of the subject, and for a thin gap in it.
    const THIN_PART: f32 = 2.6;
    const THIN_GAP: f32 = 2.0;
    let cover = shares.map(|shares| 1.0 - shares[BACKGROUND]);
    let mut shape = by_place(&cover, |place| {
        let (own, around) = (cover[place], neighbours(&cover, place).map(|next| next.map_or(0.0, |next| cover[next])));
        let part = own * if is_thin(own, around) { THIN_PART } else { 1.0 };
        part > (1.0 - own) * if is_thin(1.0 - own, around.map(|cover| 1.0 - cover)) { THIN_GAP } else { 1.0 }
    });
    let whole = Area::whole(shares);
    for bridge in bridges(&shape, &cover, links) {
        let [across, down] = Flip::BOTH.map(|flip| flip.of(bridge, &whole));
        for twin in [bridge, across, down, Flip::TopBottom.of(across, &whole)] {
            shape[twin] |= shares[twin] == shares[bridge];
        }
    }
    shape
}

/// Whether something that covers this much of a cell and of those `around` it is a line or a dot that peaks here.
pub fn is_thin(share: f32, around: [f32; 4]) -> bool {
    /// Beside a cell that is this full, a peak is only a bump in the edge of an area.
    const AREA: f32 = 0.8;
    /// A line between two cells covers about as much of each.
    const TIE: f32 = 0.02;
    let [above, below, left, right] = around;
    let is_peak = |a: f32, b: f32| share + TIE >= a.max(b) && share > a.min(b) + TIE;
    (is_peak(above, below) || is_peak(left, right)) && around.iter().all(|&share| share < AREA)
}

/// The pairs of neighbouring cells between which the art runs on. A cell that several separate parts of the art reach
/// into stands for the one that covers most of it.
pub fn links(pixels: &Grid<Color>, columns: &[Range<usize>], rows: &[Range<usize>]) -> Vec<[Place; 2]> {
    /// A hairline is faint, and still holds its ends together.
    const LEAST_ALPHA: u8 = 48;
    let mut parts = pixels.map(|_| None);
    for (index, part) in pieces(pixels.map(|color| color.alpha() >= LEAST_ALPHA), SIDES).into_iter().enumerate() {
        part.into_iter().for_each(|place| parts[place] = Some(index as u32));
    }
    let owners = Grid::from_fn(columns.len(), rows.len(), |x, y| {
        let mut own: Vec<_> = rows[y].clone().flat_map(|at| &parts.row(at)[columns[x].clone()]).flatten().collect();
        own.sort_unstable();
        own.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| *same[0])
    });
    let mut links = Vec::new();
    for (x, y) in owners.places().filter(|&place| owners[place].is_some()) {
        let (owner, column, row) = (owners[(x, y)], &columns[x], &rows[y]);
        let crosses = |from: Place, to: Place| parts[from] == owner && parts[to] == owner;
        if x > 0
            && owners[(x - 1, y)] == owner
            && row.clone().any(|at| crosses((columns[x - 1].end - 1, at), (column.start, at)))
        {
            links.push([(x - 1, y), (x, y)]);
        }
        if y > 0
            && owners[(x, y - 1)] == owner
            && column.clone().any(|at| crosses((at, rows[y - 1].end - 1), (at, row.start)))
        {
            links.push([(x, y - 1), (x, y)]);
        }
    }
    links
}

/// The cells that join pieces of the shape where the art joins them.
///
/// The strongest links make a spanning forest, as in Kruskal's algorithm. Its dead ends are then cut back.
fn bridges(shape: &Grid<bool>, cover: &Grid<f32>, links: impl FnOnce() -> Vec<[Place; 2]>) -> Vec<Place> {
    let pieces = pieces(shape.clone(), &AROUND);
    if pieces.len() < 2 {
        return Vec::new();
    }
    let mut links = links();
    let mut leaders = by_place(shape, |place| place);
    for piece in pieces {
        piece.iter().for_each(|&place| leaders[place] = piece[0]);
    }
    let strength =
        |link: &[Place; 2]| link.map(|place| if shape[place] { 1.0 } else { cover[place] }).iter().product::<f32>();
    links.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    let mut forest = shape.map(|_| Vec::new());
    for [from, to] in links {
        let [first, second] = [from, to].map(|mut place| {
            while leaders[place] != place {
                leaders[place] = leaders[leaders[place]];
                place = leaders[place];
            }
            place
        });
        if first != second {
            leaders[first] = second;
            forest[from].push(to);
            forest[to].push(from);
        }
    }
    for mut place in shape.places() {
        while let (false, &[next]) = (shape[place], &forest[place][..]) {
            forest[place].clear();
            forest[next].retain(|&other| other != place);
            place = next;
        }
    }
    shape.places().filter(|&place| !shape[place] && !forest[place].is_empty()).collect()
}

/// The cells of a shape from which one of these steps leads out of it.
pub fn rim(shape: &Grid<bool>, steps: &[(isize, isize)]) -> Grid<bool> {
    let is_outside = |place, step| beside(shape, place, step).is_none_or(|next| !shape[next]);
    by_place(shape, |place| shape[place] && steps.iter().any(|&step| is_outside(place, step)))
}

/// How much of the smallest octagon around a shape lies outside it: 0 for a disc or a box, and about a third for an
/// animal on its legs. The higher it is, the more a silhouette says.
pub fn concavity(shape: &Grid<bool>) -> f32 {
    let measures = |(x, y): Place| [x, y, x + y, x + shape.height() - y];
    let (mut least, mut most, mut cells) = ([usize::MAX; 4], [0; 4], 0);
    for own in shape.places().filter(|&place| shape[place]).map(measures) {
        for axis in 0..4 {
            (least[axis], most[axis]) = (least[axis].min(own[axis]), most[axis].max(own[axis]));
        }
        cells += 1;
    }
    let is_inside = |own: &[usize; 4]| (0..4).all(|axis| (least[axis]..=most[axis]).contains(&own[axis]));
    let octagon = shape.places().map(measures).filter(is_inside).count();
    (octagon - cells) as f32 / octagon.max(1) as f32
}

/// A shape with all that it encloses.
pub fn without_holes(shape: &Grid<bool>) -> Grid<bool> {
    let mut solid = shape.clone();
    for gap in pieces(shape.map(|&is_set| !is_set), SIDES) {
        let is_enclosed = gap.iter().all(|&place| !neighbours(shape, place).contains(&None));
        gap.into_iter().for_each(|place| solid[place] = is_enclosed);
    }
    solid
}
