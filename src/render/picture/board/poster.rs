//! What stands beside a board on a tall or wide canvas, which the board alone would leave half empty: its title in
//! large letters, and its reveal.

use crate::base::{Color, Grid, Result};
use crate::render::draw::{Align, Rect, Scene, Style, Text, TextRoom, Tile};
use crate::render::picture::View;
use crate::render::picture::card::Card;
use crate::render::picture::cells::CellPainter;
use crate::render::picture::field::Field;

/// The least share of the canvas that is worth a panel.
const LEAST_PERCENT: i32 = 25;

/// Moves a board of this size to the right or the bottom of the canvas. Returns its place and the room before it,
/// unless that is too small.
pub fn split(canvas: Rect, (width, height): (i32, i32)) -> Option<(Rect, Rect)> {
    let is_wide = canvas.width() - width > canvas.height() - height;
    let turned = |rect: Rect| if is_wide { rect } else { rect.transposed() };
    let (board, canvas) = (turned(canvas.centered((width, height))), turned(canvas));
    let margin = canvas.height() / 16;
    // On a long banner, the two stay together in the middle.
    let room = (canvas.width() - board.width() - 3 * margin).min(2 * canvas.height());
    let left = (canvas.width() - board.width() - margin - room) / 2;
    let panel = Rect { left, right: left + room, ..canvas.inset(margin) };
    let board = board.moved(panel.right + margin - board.left, 0);
    (100 * room >= LEAST_PERCENT * canvas.width().min(4 * canvas.height())).then(|| (turned(board), turned(panel)))
}

/// The title above the reveal, together in the middle of the panel. The reveal lies on the `card`, if one is given.
pub fn draw(
    scene: &mut Scene,
    panel: Rect,
    title: Option<(&str, Color)>,
    reveal: Option<(&Grid<Color>, Option<Card>)>,
    style: &Style,
) -> Result<()> {
    let most_height = if reveal.is_some() { panel.height() / 3 } else { panel.height() };
    let fit = |words: &str, letter_height: i32| {
        let room = TextRoom { width: panel.width(), letter_height, most_lines: 3, align: Align::Center };
        Text::fit(words, room, style.font())
    };
    let mut text = None;
    if let Some((words, color)) = title {
        let letter_height = (panel.width() / 5).min(most_height / 3).max(1);
        let mut fitted = fit(words, letter_height)?;
        if fitted.height > most_height {
            fitted = fit(words, (letter_height * most_height / fitted.height).max(1))?;
        }
        text = Some((fitted, color));
    }
    let above =
        text.as_ref().map_or(0, |(text, _)| text.height + if reveal.is_some() { panel.height() / 24 } else { 0 });
    let around = reveal.and_then(|(_, card)| card).map_or(0, |card| card.spread() + 2 * Card::margin(Some(card), 0));
    let room = ((panel.width() - around).max(1), (panel.height() - above - around).max(1));
    let (width, height) = reveal.map_or((0, 0), |(pixels, _)| fitted_size(pixels, room));
    let whole = panel.centered((width + around, above + height + around));
    if let Some((text, color)) = text {
        scene.text(panel.left, whole.top, text, color);
    }
    if let Some((pixels, card)) = reveal {
        let area = Rect { top: whole.top + above, ..whole };
        let area = card.map_or(area, |card| card.draw(scene, area));
        draw_reveal(scene, area.centered((width, height)), pixels, style);
    }
    Ok(())
}

/// As large as fits in the middle of `area`, in the theme's cells if it has no more pixels than that.
pub fn draw_reveal(scene: &mut Scene, area: Rect, pixels: &Grid<Color>, style: &Style) {
    let area = area.centered(fitted_size(pixels, area.size()));
    let (view, cell) = (View::Art(pixels.clone()), area.width() / pixels.width() as i32);
    if cell == 0 {
        return scene.image(area, &Tile::new(pixels.clone()), Color::WHITE);
    }
    let mut field = Field::new(&view, area.left, area.top, style.measures(cell, false));
    field.is_shaded = false;
    let painter = CellPainter::new(&view, field, style);
    painter.ground(scene);
    painter.fills(scene);
}

fn fitted_size(pixels: &Grid<Color>, (width, height): (i32, i32)) -> (i32, i32) {
    let (columns, rows) = (pixels.width() as i32, pixels.height() as i32);
    let scale = (f64::from(width) / f64::from(columns)).min(f64::from(height) / f64::from(rows));
    let times = |length: i32| (f64::from(length) * if scale < 1.0 { scale } else { scale.floor() }).max(1.0) as i32;
    (times(columns), times(rows))
}
