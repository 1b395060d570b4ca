//! Where a subject lies on its board, and in a reveal that is finer than the board.

use super::pixels::{self, Area};
use super::sample::Sampled;
use super::subjects::Subject;
use super::{DEFAULT_SIDE, LARGEST_UNREDUCED_SIDE, Recipe};
use crate::base::limits::MAX_CELLS;
use crate::base::{Color, Diagnostic, Grid, Result, Size};

/// The subject at the size of its board. Pixel art that fits is not resampled.
pub fn sample(subject: &Subject, recipe: &Recipe, warnings: &mut Vec<Diagnostic>) -> Result<Sampled> {
    let canvas = &subject.pixels;
    let area = Area::around_or_whole(canvas, pixels::is_solid);
    let largest = if recipe.tiles.is_some() { MAX_CELLS } else { LARGEST_UNREDUCED_SIDE };
    let (width, height) = recipe.size.map_or((largest, largest), |size| (size.width as usize, size.height as usize));
    let fits = |area: &Area| !subject.is_vector && area.columns.len() <= width && area.rows.len() <= height;
    if let Some(part) = [Area::whole(canvas), area.clone()].into_iter().find(fits) {
        let part = pixels::crop(canvas, &part);
        if recipe.size.is_none() {
            return Ok(Sampled::of_cells(part));
        }
        let factor = usize::min(width / part.width(), height / part.height());
        let part = Grid::from_fn(part.width() * factor, part.height() * factor, |x, y| part[(x / factor, y / factor)]);
        return Ok(Sampled::of_cells(part).centered(width, height));
    }

    let is_scene = pixels::is_scene(canvas);
    let reduced = |width, height| Sampled::reduced(&pixels::crop(canvas, &area), is_scene, width, height);
    if recipe.size.is_some() {
        return Ok(reduced(width, height).centered(width, height));
    } else if recipe.tiles.is_some() {
        return Err(Diagnostic::error("a mural of large or vector art needs --size, its cells in all"));
    }
    let art = reduced(DEFAULT_SIDE, DEFAULT_SIDE);
    if !subject.is_vector {
        let (from, to) = ((canvas.width(), canvas.height()), (art.reveal.width(), art.reveal.height()));
        let message = format!("reduced art of {}x{} pixels to {}x{} cells", from.0, from.1, to.0, to.1);
        warnings.push(
            Diagnostic::warning(message).with_hint("choose the size with --size, or cut a sprite sheet with --sheet"),
        );
    }
    Ok(art)
}

/// A reveal of this size: the art, as large as fits, in the middle. Pixel art is enlarged by a whole factor.
pub fn fine_reveal(subject: &Subject, art: &Sampled, size: Size, is_mural: bool) -> Result<Grid<Color>> {
    let (columns, rows) = (art.reveal.width(), art.reveal.height());
    let (width, height) = (size.width as usize, size.height as usize);
    let factor = usize::min(width / columns, height / rows);
    if factor == 0 {
        return Err(Diagnostic::error(format!(
            "--reveal-size {size} is smaller than the puzzle, which is {columns}x{rows}"
        )));
    } else if is_mural && (width, height) != (factor * columns, factor * rows) {
        let message = format!("--reveal-size {size} is no whole multiple of the mural, which is {columns}x{rows}");
        return Err(Diagnostic::error(message).with_hint(format!("{}x{} is one", factor * columns, factor * rows)));
    }
    let fine = if art.is_reduced {
        let canvas = &subject.pixels;
        let whole = pixels::crop(canvas, &Area::around_or_whole(canvas, pixels::is_solid));
        let scale = f32::min(width as f32 / whole.width() as f32, height as f32 / whole.height() as f32);
        let side = |pixels: usize, room: usize| ((pixels as f32 * scale).round() as usize).clamp(1, room);
        pixels::resized(&whole, side(whole.width(), width), side(whole.height(), height))
    } else {
        pixels::resized(&art.reveal, factor * columns, factor * rows)
    };
    Ok(pixels::centered(&fine, width, height, Color::TRANSPARENT))
}
