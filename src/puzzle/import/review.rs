//! The pictures by which a person judges an import: the art, the puzzle, the cells that were changed, and the reveal.

use super::level::Traced;
use super::pixels::{self, Area};
use super::subjects::Subject;
use crate::base::{Color, Grid, Result, limits};
use crate::puzzle::Cell;

/// The pixels along the longer side of a picture on a contact sheet, unless its cells are more.
const PANEL_PIXELS: usize = 90;
const CHANGED: Color = Color::hex(0xe0_21_8a);
const GIVEN: Color = Color::hex(0x12_6f_e8);
const PAGE: Color = Color::hex(0xe4_e7_ec);

/// The art, the puzzle, the changed or given cells, and the reveal.
pub struct Panels(pub [Grid<Color>; 4]);

impl Panels {
    pub fn new(subject: &Subject, level: &Traced) -> Self {
        const FADED: u8 = 50;
        let (puzzle, mask) = (&level.puzzle, level.puzzle.mask());
        let changes = Grid::from_fn(mask.width(), mask.height(), |x, y| {
            if puzzle.drawn.grid()[(x, y)] != puzzle.picture.grid()[(x, y)] {
                CHANGED
            } else if puzzle.start.as_ref().is_some_and(|start| start.grid()[(x, y)] != Cell::Empty) {
                GIVEN
            } else {
                mask[(x, y)].faded(FADED).over(Color::WHITE)
            }
        });
        // A tile's part of the art is its reveal.
        let art = if level.place.is_some() { level.reveal.clone() } else { shrunk(&subject.pixels) };
        Self([art, mask, changes, level.reveal.clone()])
    }
}

/// The panels of all levels in one picture, in rows.
pub fn contact_sheet(levels: &[Panels]) -> Result<Grid<Color>> {
    const GAP: usize = 4;
    let longer = |panel: &Grid<Color>| panel.width().max(panel.height());
    let side = levels.iter().map(|Panels([_, puzzle, ..])| longer(puzzle)).fold(PANEL_PIXELS, usize::max);
    let (card_width, card_height) = (4 * (side + GAP) + 4 * GAP, side + 4 * GAP);
    let across = (levels.len() * card_height / card_width).isqrt().max(1);
    let (width, height) = (across * card_width, levels.len().div_ceil(across) * card_height);
    limits::check_art_pixels(width as u64, height as u64)?;
    let mut sheet = Grid::filled(width, height, PAGE);
    for (index, panels) in levels.iter().enumerate() {
        for (slot, panel) in panels.0.iter().enumerate() {
            let panel = &if longer(panel) > side { shrunk(panel) } else { panel.clone() };
            let zoom = side / longer(panel);
            let left = index % across * card_width + 2 * GAP + slot * (side + GAP) + (side - zoom * panel.width()) / 2;
            let top = index / across * card_height + 2 * GAP + (side - zoom * panel.height()) / 2;
            for y in 0..zoom * panel.height() {
                for x in 0..zoom * panel.width() {
                    sheet[(left + x, top + y)] = panel[(x / zoom, y / zoom)].over(PAGE);
                }
            }
        }
    }
    Ok(sheet)
}

/// Large art without its margins, at the size of a panel.
fn shrunk(art: &Grid<Color>) -> Grid<Color> {
    if art.width().max(art.height()) <= PANEL_PIXELS {
        return art.clone();
    }
    let subject = pixels::crop(art, &Area::around_or_whole(art, pixels::is_solid));
    let longer = subject.width().max(subject.height()).max(PANEL_PIXELS);
    let side = |pixels: usize| (pixels * PANEL_PIXELS).div_ceil(longer);
    pixels::resized(&subject, side(subject.width()), side(subject.height()))
}
