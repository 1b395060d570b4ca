//! The cells of a view: as one pixel each, or painted on a field.

use super::View;
use super::field::Field;
use super::tile::{Hand, TilePainter};
use crate::base::{Color, Grid};
use crate::puzzle::Cell;
use crate::render::draw::{Crosses, Face, Figure, Rect, Scene, Style};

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

/// The same with every ink standing out from the empty cells, for a picture that need not be exact.
pub fn clear_thumbnail(view: &View, style: &Style) -> Grid<Color> {
    let View::Nonogram { cells, palette } = view else { return thumbnail(view, style) };
    let palette = palette.shifted(palette.color(Cell::Empty), style);
    cells.grid().map(|&cell| palette.color(cell))
}

/// Paints a view on a field of its size.
pub struct CellPainter<'a> {
    view: &'a View,
    field: Field,
    style: &'a Style,
    /// The colour of empty cells.
    paper: Color,
    /// A nonogram's, by ink.
    inks: Vec<Fill>,
}

/// How a filled cell is drawn.
#[derive(Clone, Copy)]
struct Fill {
    color: Color,
    rim: Option<Color>,
    symbol: Option<(Figure, Color)>,
}

impl Fill {
    fn plain(color: Color) -> Self {
        Self { color, rim: None, symbol: None }
    }
}

impl<'a> CellPainter<'a> {
    pub fn new(view: &'a View, field: Field, style: &'a Style) -> Self {
        let empty = view.empty_color(style);
        // The palette makes empty cells transparent if an ink has their colour. That ink needs a shaded ground.
        let was_made_transparent = empty == Color::TRANSPARENT && style.theme.empty != Color::TRANSPARENT;
        let paper = if was_made_transparent { style.shaded_paper() } else { empty };
        let mut painter = Self { view, field, style, paper, inks: Vec::new() };
        if let View::Nonogram { palette, .. } = view {
            let fills: Vec<_> = if style.has_rims(field.measures) {
                palette.inks().map(|(ink, color)| (ink, painter.visible(color))).collect()
            } else {
                palette.shifted(paper, style).inks().map(|(ink, color)| (ink, Fill::plain(color))).collect()
            };
            for (ink, fill) in fills {
                let symbol = style.symbol(ink, field.measures).filter(|_| palette.ink_count() > 1);
                painter.inks.push(Fill { symbol: symbol.map(|figure| (figure, style.on_ink(fill.color))), ..fill });
            }
        }
        painter
    }

    /// Every cell, ready for [`fills`](Self::fills).
    pub fn ground(&self, scene: &mut Scene) {
        let tiles = self.tiles();
        if !self.field.measures.is_shaped {
            return tiles.flat(scene, self.paper, |x, y| self.fill_at(x, y).map(|fill| fill.color));
        }
        tiles.ground(scene);
        if self.paper != self.style.theme.empty {
            for (x, y) in self.field.places().filter(|&(x, y)| self.fill_at(x, y).is_none()) {
                tiles.paper(scene, x, y, self.paper);
            }
        }
    }

    /// A nonogram's fills. A sudoku's digits are fills too, for a field that has no room for them.
    pub fn fills(&self, scene: &mut Scene) {
        let tiles = self.tiles();
        let takes_tile = match self.view {
            View::Nonogram { .. } => true,
            View::Sudoku { .. } => false,
            View::Art(_) => self.style.look().tiles.tint,
        };
        for (x, y) in self.field.places() {
            let Some(Fill { color, rim, symbol }) = self.fill_at(x, y) else { continue };
            // Square cells have their colours from the ground.
            if self.field.measures.is_shaped {
                if takes_tile { tiles.fill(scene, x, y, color) } else { tiles.solid(scene, x, y, color) }
            }
            if let Some(rim) = rim {
                tiles.rim(scene, x, y, rim);
            }
            if let Some((figure, color)) = symbol {
                scene.figure(self.field.face(x, y), figure, color);
            }
        }
    }

    pub fn crosses(&self, scene: &mut Scene) {
        let View::Nonogram { cells, .. } = self.view else { return };
        if self.style.crosses == Crosses::Hide {
            return;
        }
        let color = self.style.cross(self.paper);
        for (x, y) in self.field.places().filter(|&place| cells.grid()[place] == Cell::Crossed) {
            self.tiles().cross(scene, x, y, color);
        }
    }

    /// A faint fill, or without an ink a faint cross, where a hint would have one.
    pub fn ghost(&self, scene: &mut Scene, x: usize, y: usize, ink: Option<Color>) {
        match ink {
            Some(ink) => self.tiles().fill(scene, x, y, Style::ghost(ink)),
            None => self.tiles().cross(scene, x, y, Style::ghost(self.style.cross(self.paper))),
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

    /// Lightens the line between fills that would hide it, so that they can still be counted.
    pub fn seams(&self, scene: &mut Scene) {
        let (thin, line) = (self.field.measures.thin, self.style.thin_line(false));
        if thin == 0 || self.field.measures.gap > thin {
            return;
        }
        const LEAST_VISIBLE_STEP: u8 = 32;
        let hides_lines = |x: usize, y: usize| {
            let is_like_line = |fill: Fill| fill.color.step_to(line) < LEAST_VISIBLE_STEP;
            x < self.field.columns && y < self.field.rows && self.fill_at(x, y).is_some_and(is_like_line)
        };
        let seam = self.style.seam(self.paper);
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

    fn visible(&self, ink: Color) -> Fill {
        if self.style.has_rims(self.field.measures) {
            Fill { rim: self.style.rim(ink, self.paper), ..Fill::plain(ink) }
        } else {
            Fill::plain(self.style.shifted(&[ink], self.paper)[0])
        }
    }

    fn fill_at(&self, x: usize, y: usize) -> Option<Fill> {
        match self.view {
            View::Nonogram { cells, .. } => cells.grid()[(x, y)].ink().map(|ink| self.inks[ink.index()]),
            View::Sudoku { .. } => match self.written(x, y)? {
                (_, Hand::Given) => Some(Fill::plain(self.style.theme.given)),
                (_, Hand::Entered) => Some(Fill::plain(self.style.theme.entered)),
            },
            View::Art(pixels) => {
                // Only the edge of a subject must stand out, so that its shape shows.
                let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
                let is_clear = |&(x, y): &_| x < pixels.width() && y < pixels.height() && pixels[(x, y)].alpha() == 0;
                let color = Some(pixels[(x, y)]).filter(|color| color.alpha() > 0)?;
                Some(if beside.iter().any(is_clear) { self.visible(color) } else { Fill::plain(color) })
            }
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
