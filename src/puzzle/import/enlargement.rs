//! Finds the pixels of pixel art that was exported enlarged.

use super::pixels::{self, Area, difference};
use crate::base::{Color, Grid};

/// A picture of fewer blocks than this along its longer side was more likely drawn that way.
const LEAST_BLOCKS: usize = 5;
/// The most blocks along a side, and the fewest pixels in one, that a blurred or uneven enlargement is known by.
const MOST_ROUGH_BLOCKS: usize = 256;
const LEAST_ROUGH_PIXELS: usize = 4;

/// The factor by which all of these pictures were enlarged exactly, or 1.
pub fn exact_factor(pictures: &[&Grid<Color>]) -> usize {
    let mut factor = 0;
    for pixels in pictures {
        let across = pixels.rows().flat_map(|row| row.chunk_by(Color::eq)).map(<[_]>::len);
        let down = (1..pixels.height()).filter(|&y| pixels.row(y) != pixels.row(y - 1));
        for length in across.chain(down).chain([pixels.height()]) {
            factor = gcd(factor, length);
            if factor == 1 {
                return 1;
            }
        }
    }
    let longest = pictures.iter().map(|pixels| pixels.width().max(pixels.height())).max().unwrap_or(0);
    (1..=factor).rfind(|&part| factor.is_multiple_of(part) && longest / part >= LEAST_BLOCKS).unwrap_or(1)
}

/// The pixels across a block, where the picture is made of blocks although they are uneven, blurred or off the grid
/// of the canvas: after an enlargement by 6.25, say, or as a JPEG, or in a screenshot.
pub fn rough_factor(pixels: &Grid<Color>, is_lossy: bool) -> Option<f32> {
    let subject = pixels::subject_area(pixels)?;
    let factors = [Area::whole(pixels), subject].map(|area| {
        let longest = area.columns.len().max(area.rows.len());
        let counts = LEAST_BLOCKS..=MOST_ROUGH_BLOCKS.min(longest / LEAST_ROUGH_PIXELS);
        counts
            .map(|count| longest as f32 / count as f32)
            .find(|&factor| blocks(pixels, &area, factor, is_lossy).is_some())
    });
    factors.into_iter().flatten().max_by(f32::total_cmp)
}

/// One pixel for each block of [`rough_factor`]: those of the whole canvas if they lie on its grid.
pub fn undo_rough(pixels: &Grid<Color>, factor: f32, is_lossy: bool) -> Option<Grid<Color>> {
    let whole = blocks(pixels, &Area::whole(pixels), factor, is_lossy);
    whole.or_else(|| blocks(pixels, &pixels::subject_area(pixels)?, factor, is_lossy))
}

/// One pixel for each square of `factor` pixels: the one in its middle.
pub fn undo(pixels: &Grid<Color>, factor: usize) -> Grid<Color> {
    let middle = |index: usize| index * factor + factor / 2;
    Grid::from_fn(pixels.width() / factor, pixels.height() / factor, |x, y| pixels[(middle(x), middle(y))])
}

/// The colour of each block of an area, if each is of one colour but for its rim.
fn blocks(pixels: &Grid<Color>, area: &Area, factor: f32, is_lossy: bool) -> Option<Grid<Color>> {
    const MOST_PIXELS_OVER: f32 = 1.5;
    let (tolerance, rim, percent_astray) = if is_lossy { (48, (factor / 4.0).max(1.0), 10) } else { (8, 1.0, 0) };
    let insides = |side: &std::ops::Range<usize>| {
        let count = (side.len() as f32 / factor).round().max(1.0);
        let edge = |index: usize| side.start as f32 + index as f32 * side.len() as f32 / count;
        let inside = |index| (edge(index) + rim).round() as usize..(edge(index + 1) - rim).round() as usize;
        let fits = (side.len() as f32 - count * factor).abs() <= MOST_PIXELS_OVER;
        Some((0..count as usize).map(inside).collect::<Vec<_>>())
            .filter(|all| fits && !all.iter().any(|part| part.is_empty()))
    };
    let (columns, rows) = (insides(&area.columns)?, insides(&area.rows)?);
    let mut colors = Vec::new();
    for rows in &rows {
        for columns in &columns {
            let inside = rows.clone().flat_map(|y| &pixels.row(y)[columns.clone()]);
            let color = pixels::mean(inside.clone().map(|&pixel| (pixel, 1)));
            let astray = inside.filter(|&&pixel| difference(pixel, color) > tolerance).count();
            if 100 * astray > percent_astray * columns.len() * rows.len() {
                return None;
            }
            colors.push(color);
        }
    }
    // Every small part of a soft picture is of about one colour too, but then so are its neighbours.
    let blocks = Grid::new(columns.len(), colors);
    let is_edge = |place| {
        pixels::neighbours(&blocks, place)
            .into_iter()
            .flatten()
            .any(|other| difference(blocks[place], blocks[other]) > 96)
    };
    (blocks.places().filter(|&place| is_edge(place)).count() >= columns.len().max(rows.len())).then_some(blocks)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
