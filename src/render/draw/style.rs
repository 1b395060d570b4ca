//! All that decides how a picture looks. Every shade that is not a role of the theme is derived here.

use super::{Corner, Crosses, Figure, Font, Fraction, Look, Theme};
use crate::base::Color;

/// The strength of a clue number that is satisfied.
const DIM: u8 = 0x5c;
/// Smaller cells are flat squares in every theme.
const LEAST_SHAPED_CELL: i32 = 4;
/// From here on, a gap of one pixel does not wash out a picture.
const LEAST_GAPPED_CELL: i32 = 7;

#[derive(Clone, Debug, Default)]
pub struct Style {
    pub theme: Theme,
    pub crosses: Crosses,
}

/// A theme's lengths in whole pixels, at one size of cell.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    /// The pitch. Lines and gaps are centred on the cells' boundaries, and take their pixels from the cells.
    pub cell: i32,
    pub thin: i32,
    pub thick: i32,
    pub gap: i32,
    pub corner: Corner,
    pub bevel: i32,
    /// Whether cells are more than squares of one colour.
    pub is_shaped: bool,
    /// Whether the gap is far wider than the theme means it, because it cannot be under a pixel.
    pub is_cramped: bool,
}

impl Measures {
    /// The side of what gaps and thin lines leave of a cell.
    pub fn face(self) -> i32 {
        self.cell - self.gap.max(self.thin)
    }

    /// Cells that only gaps part need no frame around them.
    pub fn border(self) -> i32 {
        if self.gap > 0 && self.thin == 0 { 0 } else { self.thick.max(self.thin) }
    }

    /// The width of the line around a colour that would vanish on its ground.
    pub fn rim(self) -> i32 {
        self.thin.max(self.corner.step).max((self.cell + 8) / 24).max(1)
    }

    /// The width of a frame around selected cells.
    pub fn frame(self) -> i32 {
        if self.is_shaped { self.gap.max(self.thick).max(self.cell / 16).max(1) } else { self.thick.max(1) }
    }
}

impl Style {
    pub fn new(theme: Theme, crosses: Crosses) -> Self {
        Self { theme, crosses }
    }

    pub fn look(&self) -> &Look {
        &self.theme.look
    }

    pub fn font(&self) -> &Font {
        &self.theme.look.font
    }

    pub fn measures(&self, cell: i32, has_lines: bool) -> Measures {
        let (look, dot) = (self.look(), self.dot(cell));
        let is_shaped = look.shapes_cells() && cell >= LEAST_SHAPED_CELL;
        let length = |fraction: Fraction| fraction.at_least_one(dot.max(1), cell);
        let (thin, thick) = usual_line_widths(cell);
        let (thin, thick) = if has_lines {
            (look.thin_width.map_or(thin, length), look.thick_width.map_or(thick, length))
        } else {
            (0, 0)
        };
        let mut gap = if is_shaped { length(look.gap) } else { 0 };
        // A line lies in the middle of its gap only if both are odd or both even. One more pixel would double a thin
        // line, so there the gap gives way.
        if (1..gap).contains(&thin) {
            gap -= (gap - thin) % 2;
        }
        let thick = if (1..gap).contains(&thick) { thick + (gap - thick) % 2 } else { thick };
        // Corners and an edge would leave little of a tiny face.
        let has_room = |least: i32| is_shaped && cell - gap >= least;
        let corner =
            if has_room(if dot > 0 { 7 } else { 3 }) { self.corner(look.radius, cell) } else { Corner::default() };
        let bevel = if has_room(if dot > 0 { 6 } else { 12 }) { length(look.bevel).min((cell - gap) / 3) } else { 0 };
        let is_cramped = gap > 0 && cell < LEAST_GAPPED_CELL && look.gap.of(cell) == 0;
        Measures { cell, thin, thick, gap, corner, bevel, is_shaped, is_cramped }
    }

    /// In pixel art, the side of one of its pixels. Otherwise 0.
    pub fn dot(&self, cell: i32) -> i32 {
        const DOTS_A_CELL: i32 = 16;
        if self.look().pixel_art { ((cell + DOTS_A_CELL / 4) / DOTS_A_CELL).max(1) } else { 0 }
    }

    pub fn corner(&self, radius: Fraction, cell: i32) -> Corner {
        let step = self.dot(cell);
        Corner { radius: radius.at_least_one(step.max(1), cell), step }
    }

    /// The cross for a cell whose face has at least five pixels.
    pub fn cross_figure(&self, measures: Measures) -> Figure {
        const THINNEST_TENTHS: i32 = 12;
        let (room, dot) = (measures.face(), self.dot(measures.cell));
        if measures.is_shaped && room < 8 {
            // Any softer cross would be a blot, as heavy as a fill.
            return Figure::Cross { side: 4 - room % 2, tenths: 10, dot: 1 };
        }
        let mut side = room - 2 * ((room + 1) / 4);
        if measures.is_shaped && room >= 16 {
            side -= 2 * (room / 16);
        }
        if dot > 0 {
            // An odd number of dots has a middle one.
            side = (room * 3 / 5 / dot / 2 * 2 + 1).max(3) * dot;
        }
        let tenths = self.look().cross_weight.map_or(side * 10 / 6, |weight| weight.of(10 * measures.cell));
        Figure::Cross { side, tenths: tenths.max(THINNEST_TENTHS), dot }
    }

    /// The colour of thin lines. Where their width does not set them apart from thick ones, their strength must.
    pub fn thin_line(&self, is_faint: bool) -> Color {
        self.look().thin_color.unwrap_or(if is_faint { self.theme.line.faded(0x50) } else { self.theme.line })
    }

    pub fn thick_line(&self) -> Color {
        self.look().thick_color.unwrap_or(self.theme.line)
    }

    /// A diagonal runs through digits, so it is far fainter than they are.
    pub fn diagonal_line(&self) -> Color {
        self.theme.given.faded(0x40)
    }

    /// The walls of a jigsaw. Without them it cannot be played, so they show even in a theme that has no thick lines.
    pub fn wall(&self) -> Color {
        let paper = self.theme.empty;
        if paper.alpha() == 0 { self.thick_line() } else { self.thick_line().over(paper).legible_on(paper) }
    }

    /// The thin and the thick lines on the card of an unsolved level, where the grid is only a pattern.
    pub fn cover_lines(&self) -> (Color, Color) {
        let look = self.look();
        let thick = if look.is_plain() { self.theme.line.faded(0x48) } else { self.theme.line };
        (look.thin_color.unwrap_or(self.theme.line.faded(0x24)), look.thick_color.unwrap_or(thick))
    }

    /// A faint but legible colour, for a locked level's mark and size.
    pub fn muted(&self) -> Color {
        self.look().done.unwrap_or(self.theme.clue.faded(0x88))
    }

    /// Text on white paper.
    pub fn print_ink(&self) -> Color {
        if self.theme.clue.is_legible_on(Color::WHITE) { self.theme.clue } else { Color::BLACK }
    }

    pub fn faint_print_ink(&self) -> Color {
        self.print_ink().faded(0xa0).over(Color::WHITE)
    }

    /// Over the lower edge of a fill. It only darkens, so a white tile that an engine tints comes out the same.
    pub fn lip(&self) -> Color {
        Color::BLACK.with_alpha(if self.look().pixel_art { 0x40 } else { 0x2c })
    }

    /// What lies between cells and behind clues.
    pub fn ground(&self) -> Color {
        self.look().card.unwrap_or(self.theme.empty)
    }

    /// This style for a board, whose clues may stand on a `background` that the theme knew nothing of.
    pub fn for_board(&self, background: Option<Color>) -> Self {
        let mut style = self.clone();
        // Without colours or symbols, a colour puzzle could not be played.
        style.theme.look.symbols |= !self.theme.puzzle_inks;
        if let Some(background) = background.filter(|color| self.look().card.is_none() && color.alpha() == u8::MAX)
            && !self.theme.clue.is_legible_on(background)
        {
            style.theme.clue = background.black_or_white();
        }
        style
    }

    /// The line between two fills that have the colour of lines.
    pub fn seam(&self, paper: Color) -> Color {
        self.thin_line(false).faded(0x98).over(paper)
    }

    /// Empty cells, in a puzzle that has an ink of their usual colour.
    pub fn shaded_paper(&self) -> Color {
        self.theme.clue.faded(0x30).over(self.theme.empty)
    }

    /// Crosses on this paper. The theme chose its colour for its own, and not for one that a puzzle brings along.
    pub fn cross(&self, paper: Color) -> Color {
        const LEAST_CONTRAST: u8 = 48;
        let is_foreign = paper != self.theme.empty && paper.alpha() > 0;
        if is_foreign && !self.look().is_plain() {
            return self.theme.crossed.legible_on(paper);
        } else if is_foreign && paper.luma().abs_diff(self.theme.crossed.luma()) < LEAST_CONTRAST {
            return paper.black_or_white().faded(0x60);
        }
        self.theme.crossed
    }

    /// A crossed cell that is too small for any mark, and must not pass for a fill.
    pub fn tiny_cross(&self, color: Color) -> Color {
        color.faded(0x50)
    }

    /// Behind a line of clues.
    pub fn band(&self) -> Color {
        let has_own_ground = self.look().shapes_cells() && self.ground() != self.theme.empty;
        if has_own_ground { self.theme.empty } else { self.theme.clue.faded(0x10) }
    }

    /// A clue number that is satisfied.
    pub fn dim_clue(&self) -> Color {
        self.look().done.unwrap_or(self.theme.clue.faded(DIM))
    }

    /// A sudoku's pencil marks, which are read most of all in the cell that is selected.
    pub fn note(&self) -> Color {
        let (empty, hover) = (self.theme.empty, self.hover_tint());
        let shaded = self.look().shade.map_or(empty, |shade| shade.over(empty));
        let selected = self.selection_tint().over(hover.over(hover.over(shaded)));
        self.look().done.map_or(self.muted(), |done| done.legible_on(selected))
    }

    /// Over the hovered row and column.
    pub fn hover_tint(&self) -> Color {
        self.theme.highlight.faded(if self.look().shapes_cells() { 0x26 } else { 0x30 })
    }

    /// Shaped cells are tinted already, and their frame is bolder.
    pub fn selection_tint(&self) -> Color {
        self.theme.highlight.faded(if self.look().shapes_cells() { 0x1c } else { 0x48 })
    }

    /// Over the cells that give the reason for a hint.
    pub fn hint_tint(&self) -> Color {
        self.theme.highlight.faded(0x48)
    }

    /// What a hint would put into its cell, which must not pass for a move.
    pub fn ghost(color: Color) -> Color {
        color.faded(0xa0)
    }

    /// Behind a digit that breaks a rule.
    pub fn conflict_tint(&self) -> Color {
        let (look, tint) = (self.look(), self.theme.conflict.faded(0x30));
        // On top of a shade and a crosshair it would turn grey, so it hides them, unless it would hide a tile too.
        if look.shapes_cells() && look.tiles.is_empty() { tint.over(self.theme.empty) } else { tint }
    }

    /// Over a cell in which two solutions differ.
    pub fn mark_tint(&self) -> Color {
        self.theme.conflict.faded(0x40)
    }
}

/// The widths of thin and thick lines. Where there is room they are both odd or both even, and so share a centre.
fn usual_line_widths(cell: i32) -> (i32, i32) {
    let thin = ((cell + 8) / 32).max(1);
    match cell {
        ..8 => (1, 1),
        8..24 => (1, 2),
        _ => (thin, thin + 2 * (cell / 48).max(1)),
    }
}
