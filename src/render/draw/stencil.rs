//! A figure in pixels, as coverage without colour.
//!
//! tiny-skia only measures coverage. Its own blending is premultiplied, which would shift translucent colours.

use tiny_skia::{FillRule, Mask, Path, Transform};

use crate::base::Grid;

/// How much of each pixel a shape covers, from 0 to 255.
pub type Stencil = Grid<u8>;

/// tiny-skia tells only four heights within a pixel apart, which shows in small curves. So a stencil with fewer
/// pixels than this is measured at [`FINER`] times its height.
const MOST_FINE_PIXELS: i32 = 1 << 18;
const FINER: usize = 4;
/// Coverage is kept in sixteen steps. No eye sees more, and a whole board then fits in one PNG palette.
const COVERAGE_STEP: usize = 17;

pub fn stencil_of(width: i32, height: i32, path: &Path) -> Stencil {
    let rows = if width * height <= MOST_FINE_PIXELS { FINER } else { 1 };
    let mut mask = Mask::new(width as u32, height as u32 * rows as u32).expect("a stencil has pixels");
    mask.fill_path(path, FillRule::Winding, true, Transform::from_scale(1.0, rows as f32));
    let fine = Grid::new(width as usize, mask.take());
    let coverage = |x: usize, y: usize| {
        let sum: usize = (0..rows).map(|row| usize::from(fine[(x, y * rows + row)])).sum();
        ((sum / rows + COVERAGE_STEP / 2) / COVERAGE_STEP * COVERAGE_STEP) as u8
    };
    Grid::from_fn(width as usize, height as usize, coverage)
}
