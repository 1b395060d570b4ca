//! The cells of a view: as one pixel each, or painted on a field.

use super::View;
use super::field::Field;
use super::tile::{Hand, TilePainter};
use crate::base::{Color, Grid};
use crate::puzzle::Cell;
use crate::render::draw::{Crosses, Face, Rect, Scene, Style};

/// One flat colour for each cell.
pub fn thumbnail(view: &View, style: &Style) -> Grid<Color> {
    let theme = &style.theme;
    match view {
        View::Nonogram { cells, palette } => cells.grid().map(|&cell| palette.color(cell)),
        View::Sudoku { givens, save, .. } => {
            let color = |(&given, &digit): (&u8, &u8)| match (given, digit) {
                (0, 0) => theme.empty,
                (0, _) => theme.entered,
                _ => theme.given,
            };
            Grid::new(givens.side(), givens.digits().iter().zip(save.digits().digits()).map(color).collect())
        }
        View::Art(pixels) => pixels.clone(),
    }
}

/// Paints a view on a field of its size.
pub struct CellPainter<'a> {
    pub view: &'a View,
    pub field: Field,
    pub style: &'a Style,
}

impl CellPainter<'_> {
    /// Every cell, ready for [`fills`](Self::fills). Square cells have their fills already.
    pub fn ground(&self, scene: &mut Scene) {
        let (tiles, paper) = (self.tiles(), self.paper());
        if !self.field.measures.is_shaped {
            return tiles.flat(scene, paper, |x, y| self.ink(x, y));
        }
        tiles.ground(scene);
        if paper != self.style.theme.empty {
            for (x, y) in self.field.places().filter(|&(x, y)| self.ink(x, y).is_none()) {
                tiles.paper(scene, x, y, paper);
            }
        }
    }

    /// A nonogram's fills. A sudoku's digits are fills too, for a field that has no room for them.
    pub fn fills(&self, scene: &mut Scene) {
        if !self.field.measures.is_shaped {
            return;
        }
        let tiles = self.tiles();
        let takes_tile = match self.view {
            View::Nonogram { .. } => true,
            View::Sudoku { .. } => false,
            View::Art(_) => self.style.look().tiles.tint,
        };
        for (x, y) in self.field.places() {
            match self.ink(x, y) {
                Some(ink) if takes_tile => tiles.fill(scene, x, y, ink),
                Some(color) => tiles.solid(scene, x, y, color),
                None => {}
            }
        }
    }

    pub fn crosses(&self, scene: &mut Scene) {
        let View::Nonogram { cells, .. } = self.view else { return };
        if self.style.crosses == Crosses::Hide {
            return;
        }
        let color = self.style.cross(self.paper());
        for (x, y) in self.field.places().filter(|&place| cells.grid()[place] == Cell::Crossed) {
            self.tiles().cross(scene, x, y, color);
        }
    }

    /// A faint fill, or without an ink a faint cross, where a hint would have one.
    pub fn ghost(&self, scene: &mut Scene, x: usize, y: usize, ink: Option<Color>) {
        match ink {
            Some(ink) => self.tiles().fill(scene, x, y, Style::ghost(ink)),
            None => self.tiles().cross(scene, x, y, Style::ghost(self.style.cross(self.paper()))),
        }
    }

    /// Every cell of a sudoku, ready for its digits.
    pub fn blanks(&self, scene: &mut Scene) {
        self.tiles().ground(scene);
        for (x, y, _, hand) in self.written_cells() {
            self.tiles().under_digit(scene, x, y, hand);
        }
        self.field.diagonals(scene, self.view, self.style);
    }

    /// A sudoku's givens, and the player's digits and pencil marks. A hint's `(x, y, digit)` hides that cell's marks.
    pub fn digits(&self, scene: &mut Scene, face: Face, mark_conflicts: bool, hint: Option<(usize, usize, u8)>) {
        let View::Sudoku { houses, save, .. } = self.view else { return };
        let theme = &self.style.theme;
        let conflicts = if mark_conflicts { houses.conflicts(save.digits()) } else { Vec::new() };
        for (x, y, digit, hand) in self.written_cells() {
            let is_conflict = conflicts.contains(&(y * houses.side() + x));
            if is_conflict {
                self.tiles().tint(scene, x, y, self.style.conflict_tint());
            }
            let color = match hand {
                Hand::Given => theme.given,
                Hand::Entered if is_conflict => theme.conflict,
                Hand::Entered => theme.entered,
            };
            scene.digit(self.field.face(x, y), digit, face, color);
        }
        for (cell, (x, y)) in self.field.places().enumerate() {
            match hint.filter(|hint| (hint.0, hint.1) == (x, y)) {
                Some((.., digit)) => scene.digit(self.field.face(x, y), digit, face, Style::ghost(theme.entered)),
                None if save.marks(cell) != 0 => self.tiles().notes(scene, x, y, save.marks(cell), houses.side()),
                None => {}
            }
        }
    }

    /// Frames the fills that would pass for empty cells.
    pub fn rims(&self, scene: &mut Scene) {
        let (paper, measures) = (self.paper(), self.field.measures);
        if paper.alpha() == 0 || self.style.look().tiles.filled.is_some() || self.tiles().has_outlines() {
            return;
        }
        let inset = if measures.gap > 0 { 0 } else { measures.cell / 10 };
        for (x, y) in self.field.places() {
            if self.ink(x, y).is_some_and(|ink| ink.over(paper).is_similar_to(paper)) {
                let area = self.field.face(x, y).inset(inset);
                scene.outline(area, measures.rim(), measures.corner.inset(inset), self.style.rim());
            }
        }
    }

    /// Lightens the line between fills that would hide it, so that they can still be counted.
    pub fn seams(&self, scene: &mut Scene) {
        let (thin, line) = (self.field.measures.thin, self.style.thin_line(false));
        if thin == 0 || self.field.measures.gap > thin {
            return;
        }
        let hides_lines = |x: usize, y: usize| {
            x < self.field.columns && y < self.field.rows && self.ink(x, y).is_some_and(|ink| ink.is_similar_to(line))
        };
        let seam = self.style.seam(self.paper());
        for (x, y) in self.field.places().filter(|&(x, y)| hides_lines(x, y)) {
            let face = self.field.face(x, y);
            let (right, below) = (hides_lines(x + 1, y), hides_lines(x, y + 1));
            if right {
                let corner = if below && hides_lines(x + 1, y + 1) { thin } else { 0 };
                scene.patch(Rect::new(face.right, face.top, thin, face.height() + corner), seam);
            }
            if below {
                scene.patch(Rect::new(face.left, face.bottom, face.width(), thin), seam);
            }
        }
    }

    fn tiles(&self) -> TilePainter<'_> {
        TilePainter { field: self.field, style: self.style }
    }

    /// The colour of empty cells.
    fn paper(&self) -> Color {
        let empty = self.view.empty_color(self.style);
        // The palette makes empty cells transparent if an ink has their colour. That ink needs a shaded ground.
        let was_made_transparent = empty == Color::TRANSPARENT && self.style.theme.empty != Color::TRANSPARENT;
        if was_made_transparent { self.style.shaded_paper() } else { empty }
    }

    /// The colour of a cell that is filled.
    fn ink(&self, x: usize, y: usize) -> Option<Color> {
        match self.view {
            View::Nonogram { cells, palette } => cells.grid()[(x, y)].ink().map(|ink| palette.ink(ink)),
            View::Sudoku { .. } => match self.written(x, y)? {
                (_, Hand::Given) => Some(self.style.theme.given),
                (_, Hand::Entered) => Some(self.style.theme.entered),
            },
            View::Art(pixels) => Some(pixels[(x, y)]).filter(|color| color.alpha() > 0),
        }
    }

    fn written(&self, x: usize, y: usize) -> Option<(u8, Hand)> {
        let View::Sudoku { houses, givens, save } = self.view else { return None };
        let cell = y * houses.side() + x;
        match (givens.digits()[cell], save.digits().digits()[cell]) {
            (0, 0) => None,
            (0, digit) => Some((digit, Hand::Entered)),
            (_, digit) => Some((digit, Hand::Given)),
        }
    }

    fn written_cells(&self) -> impl Iterator<Item = (usize, usize, u8, Hand)> {
        self.field.places().filter_map(|(x, y)| self.written(x, y).map(|(digit, hand)| (x, y, digit, hand)))
    }
}
