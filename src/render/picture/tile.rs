//! What each state of a cell looks like. Boards, previews and the kit all draw their cells here.
//!
//! A state is laid over the empty cell, stays within that cell, and is the same in every cell. So a game can compose
//! any picture of a board from its empty one and a tile for each state.

use super::field::Field;
use crate::base::{Color, Grid};
use crate::puzzle::Marks;
use crate::render::draw::{Face, Figure, Measures, Rect, Rounded, Scene, Style};

/// Faces of fewer pixels have no room for a drawn cross.
const LEAST_CROSSED_FACE: i32 = 5;
/// In smaller cells than this, the bitmap face takes over from the font.
const LEAST_OUTLINE_CELL: i32 = 10;
/// On a board, where digits must be read.
pub const LEAST_DIGIT_HEIGHT: i32 = 7;
/// The share of a cell's height that a nonogram's clue and a sudoku's digit take.
pub const CLUE_DIGIT_PERCENT: i32 = 44;
pub const SUDOKU_DIGIT_PERCENT: i32 = 48;

/// Who wrote a sudoku's digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Given,
    Entered,
}

#[derive(Clone, Copy)]
pub struct TilePainter<'a> {
    pub field: Field,
    pub style: &'a Style,
}

/// The face of digits that take `percent` of a cell's height, and at least `least` pixels.
pub fn digit_face(measures: Measures, percent: i32, least: i32, style: &Style) -> Face {
    let room = measures.face();
    if measures.cell < LEAST_OUTLINE_CELL {
        return Face::Bitmap;
    }
    let height = (measures.cell * percent / 100).max(least).min(room - 2);
    // An even remainder centres them exactly.
    Face::of_height(height + (room - height) % 2, room - 2, style.font())
}

/// The side of a pencil mark's square in a sudoku with so many digits, and the face that fits it.
pub fn note_size(measures: Measures, digits: usize, style: &Style) -> (i32, Face) {
    const LEAST_SIDE: i32 = 5;
    let side = (measures.face() / notes_across(digits)).max(LEAST_SIDE);
    (side, Face::of_height(side - 2 * ((side + 2) / 6), side, style.font()))
}

/// How many pencil marks stand side by side in a cell.
fn notes_across(digits: usize) -> i32 {
    (digits - 1).isqrt() as i32 + 1
}

impl TilePainter<'_> {
    /// Every cell, with nothing in it.
    pub fn ground(&self, scene: &mut Scene) {
        if !self.field.measures.is_shaped {
            return self.flat(scene, self.style.theme.empty, |_, _| None);
        }
        for (x, y) in self.field.places() {
            self.empty(scene, x, y, self.field.is_in_shaded_box(x, y));
        }
    }

    /// Square cells on `paper`, all at once. It is what [`empty`](Self::empty) and [`fill`](Self::fill) would give.
    pub fn flat(&self, scene: &mut Scene, paper: Color, ink_at: impl Fn(usize, usize) -> Option<Color>) {
        let look = self.style.look();
        let plain = look.card.map_or(paper, |card| paper.over(card));
        let shaded = look.shade.map_or(plain, |shade| shade.over(plain));
        let colors = Grid::from_fn(self.field.columns, self.field.rows, |x, y| {
            let paper = if shaded != plain && self.field.is_in_shaded_box(x, y) { shaded } else { plain };
            ink_at(x, y).map_or(paper, |ink| ink.over(paper))
        });
        scene.cells(self.field.left, self.field.top, self.field.measures.cell, colors);
    }

    pub fn empty(&self, scene: &mut Scene, x: usize, y: usize, is_shaded: bool) {
        let (look, empty) = (self.style.look(), self.style.theme.empty);
        let shade = look.shade.filter(|_| is_shaded);
        let Some(tile) = &look.tiles.empty else {
            return self.tint(scene, x, y, shade.map_or(empty, |shade| shade.over(empty)));
        };
        scene.image(self.field.face(x, y), tile, Color::WHITE);
        if let Some(shade) = shade {
            self.tint(scene, x, y, shade);
        }
    }

    pub fn fill(&self, scene: &mut Scene, x: usize, y: usize, ink: Color) {
        let (tiles, face) = (&self.style.look().tiles, self.field.face(x, y));
        if let Some(tile) = &tiles.filled {
            return scene.image(face, tile, if tiles.tint { ink } else { Color::WHITE });
        }
        self.solid(scene, x, y, ink);
    }

    /// A fill in the theme's shape, whatever tiles it has.
    pub fn solid(&self, scene: &mut Scene, x: usize, y: usize, color: Color) {
        let (face, Measures { corner, bevel, .. }) = (self.field.face(x, y), self.field.measures);
        self.paper(scene, x, y, color);
        if bevel == 0 {
            return;
        }
        let shade = self.style.lip().faded(color.alpha());
        scene.figure(face, Figure::Lip(Rounded::new(face.size(), corner), bevel), shade);
        // Sprites in pixel art have a dark line around them.
        const LEAST_OUTLINED_FACE: i32 = 10;
        if corner.step > 0 && face.width() >= LEAST_OUTLINED_FACE {
            scene.outline(face, corner.step, corner, shade);
        }
    }

    /// A line just within a fill's edge, and clear of the grid's lines.
    pub fn rim(&self, scene: &mut Scene, x: usize, y: usize, color: Color) {
        let measures = self.field.measures;
        let inset = if measures.gap > 0 { 0 } else { measures.cell / 10 };
        scene.outline(self.field.face(x, y).inset(inset), measures.rim(), measures.corner.inset(inset), color);
    }

    /// A flat colour that is part of the puzzle's picture. Tiny cells join up, so that the picture stays clear.
    pub fn paper(&self, scene: &mut Scene, x: usize, y: usize, color: Color) {
        if self.field.measures.is_cramped {
            scene.fill(self.field.cell_area(x, y), color);
        } else {
            self.tint(scene, x, y, color);
        }
    }

    /// A colour over the whole face.
    pub fn tint(&self, scene: &mut Scene, x: usize, y: usize, color: Color) {
        scene.rounded(self.field.face(x, y), self.field.measures.corner, color);
    }

    /// A frame around an area of cells, on their lines or in their gaps.
    pub fn frame(&self, scene: &mut Scene, cells: Rect, color: Color) {
        let (measures, width) = (self.field.measures, self.field.measures.frame());
        let area =
            Rect::new(cells.left - width / 2, cells.top - width / 2, cells.width() + width, cells.height() + width);
        let corner = measures.corner.inset(area.left - self.field.faces(cells).left);
        scene.outline(area, width, corner, color);
    }

    /// A cross, or in a cell that is too small for one a flat colour.
    pub fn cross(&self, scene: &mut Scene, x: usize, y: usize, color: Color) {
        let (look, measures, face) = (self.style.look(), self.field.measures, self.field.face(x, y));
        if let Some(tile) = look.tiles.crossed.as_ref().filter(|_| measures.is_shaped) {
            scene.image(face, tile, Color::WHITE);
        } else if measures.face() >= LEAST_CROSSED_FACE {
            scene.figure(face, self.style.cross_figure(measures), color);
        } else if look.is_plain() {
            scene.fill(self.field.cell_area(x, y), color);
        } else if measures.face() >= 3 {
            scene.fill(face.inset(1), color);
        } else {
            scene.fill(face, self.style.tiny_cross(color));
        }
    }

    /// The studio's tile for a cell with such a digit, if it has one.
    pub fn under_digit(&self, scene: &mut Scene, x: usize, y: usize, hand: Hand) {
        let tiles = &self.style.look().tiles;
        if let Some(tile) = if hand == Hand::Given { &tiles.given } else { &tiles.entered } {
            scene.image(self.field.face(x, y), tile, Color::WHITE);
        }
    }

    /// The pencil marks of a cell in a sudoku with so many digits. Each has a place of its own, as on a telephone's
    /// keys, so where there is no room for its digit a dot tells as much.
    pub fn notes(&self, scene: &mut Scene, x: usize, y: usize, marks: Marks, digits: usize) {
        const LEAST_WRITTEN_SIDE: i32 = 6;
        const LEAST_DOTTED_SIDE: i32 = 2;
        let (measures, across, color) = (self.field.measures, notes_across(digits), self.style.muted());
        let side = measures.face() / across;
        let (_, face) = note_size(measures, digits, self.style);
        let rows = (digits as i32 + across - 1) / across;
        let area = self.field.face(x, y).centered((across * side, rows * side));
        for index in (0..digits as i32).filter(|index| marks & 1 << index != 0) {
            let slot = Rect::new(area.left + index % across * side, area.top + index / across * side, side, side);
            if side >= LEAST_WRITTEN_SIDE {
                scene.digit(slot, index as u8 + 1, face, color);
            } else if side >= LEAST_DOTTED_SIDE {
                scene.fill(slot.centered((side / 2, side / 2)), color);
            }
        }
    }
}
