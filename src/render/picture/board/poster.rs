//! What stands beside a board on a tall or wide canvas, which the board alone would leave half empty: its title in
//! large letters, and its reveal.

use crate::base::{Color, Grid, Result, Size};
use crate::render::draw::{Align, Rect, Scene, Style, Text, TextRoom};
use crate::render::picture::card::Card;
use crate::render::picture::reveal;

/// The least share of the canvas that is worth a panel.
const LEAST_PERCENT: i32 = 25;

/// The most that a board may take of a canvas, if that is long enough to have a panel too.
pub fn room_for_board(Size { width, height }: Size) -> Option<Size> {
    const LEAST_PERCENT_LONG: u32 = 150;
    const BOARD_PERCENT: u32 = 62;
    let (long, short) = (width.max(height), width.min(height));
    let most = long * BOARD_PERCENT / 100;
    let room = if width > height { Size { width: most, height } } else { Size { width, height: most } };
    (100 * long >= LEAST_PERCENT_LONG * short).then_some(room)
}

/// Moves a board of this size to the right or the bottom of the canvas. Returns its place and the room before it,
/// unless that is too small.
pub fn split(canvas: Size, (width, height): (i32, i32)) -> Option<(Rect, Rect)> {
    let (is_wide, canvas) = (canvas.width > canvas.height, Rect::new(0, 0, canvas.width as i32, canvas.height as i32));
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
    let (width, height) = reveal.map_or((0, 0), |(pixels, _)| reveal::fitted_size(pixels, room));
    let whole = panel.centered((width + around, above + height + around));
    if let Some((text, color)) = text {
        scene.text(panel.left, whole.top, text, color);
    }
    if let Some((pixels, card)) = reveal {
        let area = Rect { top: whole.top + above, ..whole };
        let area = card.map_or(area, |card| card.draw(scene, area));
        reveal::draw(scene, area.centered((width, height)), pixels, style);
    }
    Ok(())
}
