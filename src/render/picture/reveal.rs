//! A level's reveal, within a larger picture.

use super::View;
use super::cells::CellPainter;
use super::field::Field;
use crate::base::{Color, Grid};
use crate::render::draw::{Rect, Scene, Style, Tile};

/// As large as fits in the middle of `area`. At a whole scale, its pixels are the theme's cells.
pub fn draw(scene: &mut Scene, area: Rect, pixels: &Grid<Color>, style: &Style) {
    let (area, columns) = (area.centered(fitted_size(pixels, area.size())), pixels.width() as i32);
    let cell = area.width() / columns;
    if area.size() != (cell * columns, cell * pixels.height() as i32) {
        return scene.image(area, &Tile::new(pixels.clone()), Color::WHITE);
    }
    let view = View::Art(pixels.clone());
    let mut field = Field::new(&view, area.left, area.top, style.measures(cell, false));
    field.is_shaded = false;
    let painter = CellPainter::new(&view, field, style);
    painter.ground(scene);
    painter.fills(scene);
}

/// A whole scale keeps pixel art even, and is worth a little of the room.
pub fn fitted_size(pixels: &Grid<Color>, (width, height): (i32, i32)) -> (i32, i32) {
    const LEAST_SHARE: f64 = 0.9;
    let (columns, rows) = (pixels.width() as f64, pixels.height() as f64);
    let most = (f64::from(width) / columns).min(f64::from(height) / rows);
    let scale = if most.floor() >= LEAST_SHARE * most { most.floor() } else { most };
    [columns, rows].map(|length| (length * scale).round().max(1.0) as i32).into()
}
