//! Where to draw the lines between cells when art is reduced.
//!
//! Evenly spaced lines cut through strokes and eyes, which then come out at any thickness or not at all. As a font's
//! hints do, this moves each line a little, to where the picture has an edge. Each axis is fitted by itself.

use std::ops::Range;

use crate::base::Grid;

/// A pixel as a point, between which distance is how different two pixels look.
pub type Look = [f32; 4];

/// The bounds of a cell's width, as parts of the even one.
const NARROWEST: f32 = 0.6;
const WIDEST: f32 = 1.4;
/// The blur that is as bad as a cell that is a whole cell too wide, or a whole cell out of its place.
const STRETCH_COST: f32 = 0.06;
const DRIFT_COST: f32 = 0.02;

/// Divides the columns of a picture into bands, each a cell wide. Of the `counts`, which ascend up to at most the
/// picture's width, it takes the one that blurs least.
pub fn bands(looks: &Grid<Look>, counts: &[usize], is_symmetric: bool) -> Vec<Range<usize>> {
    let widest = (looks.width() as f32 / counts[0] as f32 * WIDEST).ceil() as usize;
    let blur = blur_of_bands(looks, widest);
    let fits = counts.iter().rev().map(|&count| best(&blur, count, is_symmetric));
    fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, bands)| bands).unwrap_or_default()
}

/// The cheapest division into `count` bands, and its cost. A symmetric picture stays symmetric.
fn best(blur: &Grid<f32>, count: usize, is_symmetric: bool) -> (f32, Vec<Range<usize>>) {
    let width = blur.height();
    let even = width as f32 / count as f32;
    let lengths = ((even * NARROWEST) as usize).max(1)..=((even * WIDEST).ceil() as usize).min(blur.width() - 1);
    let cost_of = |band: &Range<usize>, index: usize| {
        let stretch = band.len() as f32 / even - 1.0;
        let drift = (band.start + band.end) as f32 / (2.0 * even) - (index as f32 + 0.5);
        blur[(band.len(), band.start)] + even * (STRETCH_COST * stretch * stretch + DRIFT_COST * drift * drift)
    };

    // For each number of bands and each place where they may end: their least cost, and where the last starts.
    let free = if is_symmetric { count / 2 } else { count };
    let mut ends = Grid::filled(width + 1, free + 1, (f32::INFINITY, 0));
    ends[(0, 0)].0 = 0.0;
    for index in 0..free {
        for start in 0..width {
            let before = ends[(start, index)].0;
            for end in lengths.clone().map(|length| start + length).filter(|_| before.is_finite()) {
                if end <= width && before + cost_of(&(start..end), index) < ends[(end, index + 1)].0 {
                    ends[(end, index + 1)] = (before + cost_of(&(start..end), index), start);
                }
            }
        }
    }
    let bands_to = |mut end: usize| {
        let mut bands = Vec::new();
        for index in (1..=free).rev() {
            let start = ends[(end, index)].1;
            bands.insert(0, start..end);
            end = start;
        }
        bands
    };
    if !is_symmetric {
        return (ends[(width, free)].0, bands_to(width));
    }

    // The left half is mirrored. An odd count has a band in the middle, and in an even one two bands share an odd column.
    let middle = |end: usize| end..width - end;
    let total = |end: usize| match count % 2 {
        0 if end == width.div_ceil(2) => 2.0 * ends[(end, free)].0,
        1 if lengths.contains(&middle(end).len()) => 2.0 * ends[(end, free)].0 + cost_of(&middle(end), free),
        _ => f32::INFINITY,
    };
    let end = (0..=width.div_ceil(2)).min_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or(0);
    if total(end).is_infinite() {
        return best(blur, count, false);
    }
    let left = bands_to(end);
    let right = left.iter().rev().map(|band| width - band.end..width - band.start);
    (total(end), left.iter().cloned().chain((count % 2 == 1).then(|| middle(end))).chain(right).collect())
}

/// At `(length, start)` for each band of up to `widest` columns, what is lost in a row, on average, when the band is
/// made one colour: the squared distance of its pixels from their mean.
fn blur_of_bands(looks: &Grid<Look>, widest: usize) -> Grid<f32> {
    let mut blur = Grid::filled(widest + 1, looks.width(), 0.0);
    for row in looks.rows() {
        // The bands that start in a run and end in it too are not blurred.
        let mut run_end = 0;
        for start in 0..row.len() {
            if run_end <= start {
                run_end = start + row[start..].iter().take_while(|&look| *look == row[start]).count();
            }
            let (mut sum, mut squares) = ([0.0; 4], 0.0);
            let of_start = blur.row_mut(start);
            for end in run_end..row.len().min(start + widest) {
                let step = between(row[start], row[end]);
                for axis in 0..4 {
                    sum[axis] += step[axis];
                }
                squares += squared_length(step);
                let length = end + 1 - start;
                of_start[length] += squares - squared_length(sum) / length as f32;
            }
        }
    }
    blur.map(|total| total / looks.height() as f32)
}

/// How much of the subject differs clearly from its mirror image, from 0 to 1.
pub fn asymmetry(looks: &Grid<Look>) -> f32 {
    /// A highlight or a shadow on one side is less than this.
    const CLEAR_DIFFERENCE: f32 = 0.4;
    let is_like = |a: Look, b: Look| squared_length(between(a, b)) <= CLEAR_DIFFERENCE * CLEAR_DIFFERENCE;
    let (mut subject, mut differing) = (0, 0);
    for row in looks.rows() {
        for (x, &look) in row.iter().enumerate() {
            // The axis may lie anywhere in a pixel, so the mirror image may be one off.
            let image = row.len() - 1 - x;
            let near = &row[image.saturating_sub(1)..row.len().min(image + 2)];
            subject += usize::from(look[3] > 0.0);
            differing += usize::from(!near.iter().any(|&other| is_like(look, other)));
        }
    }
    differing as f32 / subject.max(1) as f32
}

fn between(from: Look, to: Look) -> Look {
    [to[0] - from[0], to[1] - from[1], to[2] - from[2], to[3] - from[3]]
}

fn squared_length([a, b, c, d]: Look) -> f32 {
    a * a + b * b + c * c + d * d
}
