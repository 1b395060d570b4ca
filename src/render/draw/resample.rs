//! Bringing a picture to another size.

use crate::base::{Color, Grid, Size};

/// Shrinks a picture to fit `room`, keeping its shape.
pub fn reduce(pixels: &Grid<Color>, room: Size) -> Grid<Color> {
    let (width, height) = reduced_size((pixels.width(), pixels.height()), room);
    resample(pixels, width, height)
}

/// The size that [`reduce`] gives a picture.
pub fn reduced_size((from_width, from_height): (usize, usize), room: Size) -> (usize, usize) {
    let (room_width, room_height) = (room.width as usize, room.height as usize);
    let rounded = |numerator: usize, denominator: usize| ((numerator + denominator / 2) / denominator).max(1);
    if room_width * from_height <= room_height * from_width {
        (room_width, rounded(from_height * room_width, from_width))
    } else {
        (rounded(from_width * room_height, from_height), room_height)
    }
}

/// Each pixel is the mean of the area that it covers, so pixel art stays sharp when it is enlarged.
pub fn resample(pixels: &Grid<Color>, width: usize, height: usize) -> Grid<Color> {
    let (from_width, from_height) = (pixels.width(), pixels.height());
    Grid::from_fn(width, height, |x, y| {
        let covered = overlaps(y, height, from_height).flat_map(|(from_y, tall)| {
            overlaps(x, width, from_width).map(move |(from_x, wide)| (pixels[(from_x, from_y)], tall * wide))
        });
        mean(covered)
    })
}

/// The old pixels under new pixel `index`, each with its share, when a length goes from `old` pixels to `new`.
fn overlaps(index: usize, new: usize, old: usize) -> impl Iterator<Item = (usize, u64)> {
    // On a scale of `new * old` units both kinds of pixel have whole edges.
    let (start, end) = (index * old, (index + 1) * old);
    (start / new..end.div_ceil(new)).map(move |i| (i, (end.min((i + 1) * new) - start.max(i * new)) as u64))
}

/// Colours count by their alpha too, or the hidden colour of transparent cells would tint their neighbours.
fn mean(shares: impl Iterator<Item = (Color, u64)>) -> Color {
    let (mut sums, mut coverage, mut area) = ([0; 3], 0, 0);
    let mut last = Color::TRANSPARENT;
    for (color, share) in shares {
        let weight = share * u64::from(color.alpha());
        for (sum, channel) in sums.iter_mut().zip(color.to_rgba()) {
            *sum += weight * u64::from(channel);
        }
        coverage += weight;
        area += share;
        last = color;
    }
    if coverage == 0 {
        return last;
    }
    let [red, green, blue] = sums.map(|sum| ((sum + coverage / 2) / coverage) as u8);
    Color::rgba(red, green, blue, ((coverage + area / 2) / area) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greys(pixels: &Grid<Color>) -> Vec<u8> {
        pixels.values().iter().map(|color| color.to_rgba()[0]).collect()
    }

    #[test]
    fn a_cell_on_a_boundary_counts_for_both_sides() {
        let pixels = Grid::new(3, vec![Color::BLACK, Color::WHITE, Color::WHITE]);
        assert_eq!(greys(&reduce(&pixels, Size { width: 2, height: 2 })), [85, 255]);
    }

    #[test]
    fn transparent_cells_lend_no_colour() {
        let pixels = Grid::new(2, vec![Color::rgb(200, 0, 0), Color::rgba(0, 255, 0, 0)]);
        assert_eq!(reduce(&pixels, Size { width: 1, height: 1 }).values(), [Color::rgba(200, 0, 0, 128)]);
    }

    #[test]
    fn a_thin_board_keeps_one_pixel() {
        let reduced = reduce(&Grid::filled(1024, 1, Color::BLACK), Size { width: 8, height: 8 });
        assert_eq!((reduced.width(), reduced.height()), (8, 1));
    }
}
