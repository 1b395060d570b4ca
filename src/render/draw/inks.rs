//! How a puzzle's own inks are kept visible in a theme that knew nothing of them.

use super::symbol::ART_SIDE;
use super::{Figure, Measures, Style};
use crate::base::Color;
use crate::puzzle::Ink;

/// Smaller faces have no room for a rim or a symbol.
const LEAST_MARKED_FACE: i32 = 8;

impl Style {
    /// Whether fills of this size can have a [`rim`](Self::rim). Cells that join up have no edge to draw it on, and a
    /// studio's tile has a shape of its own.
    pub fn has_rims(&self, measures: Measures) -> bool {
        let has_edges = measures.is_shaped || measures.thin > 0;
        has_edges && measures.face() >= LEAST_MARKED_FACE && self.look().tiles.filled.is_none()
    }

    /// The line around an ink that is faint on this paper: a darker or lighter shade of that ink.
    pub fn rim(&self, ink: Color, paper: Color) -> Option<Color> {
        const FAINT_BELOW_TENTHS: u32 = 20;
        let grounds = self.papers(paper)?;
        let is_faint = grounds.iter().any(|&ground| !ink.has_contrast(ground, FAINT_BELOW_TENTHS));
        is_faint.then(|| grounds.into_iter().fold(ink.over(grounds[0]), Color::legible_on))
    }

    /// Inks as they are drawn where there can be no rim. That changes the picture, so each moves only as far as it
    /// must to stand out from the paper, and then on past any other ink.
    pub fn shifted(&self, inks: &[Color], paper: Color) -> Vec<Color> {
        const LEAST_TENTHS: u32 = 15;
        /// Yellow is as light as white, and yet stands out on it.
        const OTHER_HUE: u8 = 96;
        const OTHER_INK: u8 = 24;
        let (mut shown, Some(grounds)) = (inks.to_vec(), self.papers(paper)) else { return inks.to_vec() };
        let shows = |ink: Color| {
            grounds.iter().all(|&it| ink.over(it).step_to(it) >= OTHER_HUE || ink.has_contrast(it, LEAST_TENTHS))
        };
        for (index, &ink) in inks.iter().enumerate().filter(|&(_, &ink)| !shows(ink)) {
            let is_apart = |shade: Color| {
                let mut others = shown.iter().zip(inks).filter(|&(&other, &own)| own != ink && shows(other));
                others.all(|(&other, _)| shade.step_to(other) >= OTHER_INK)
            };
            shown[index] = ink.shade_against(grounds[0], |shade| shows(shade) && is_apart(shade));
        }
        shown
    }

    /// A plain and a shaded empty cell, unless the game decides what is behind them.
    fn papers(&self, paper: Color) -> Option<[Color; 2]> {
        let plain = self.floor().over(self.look().card.map_or(paper, |card| paper.over(card)));
        (plain.alpha() > 0).then(|| [plain, self.look().shade.map_or(plain, |shade| shade.over(plain))])
    }

    /// The mean colour of a studio's tile for empty cells.
    pub fn floor(&self) -> Color {
        self.look().tiles.empty.as_ref().map_or(Color::TRANSPARENT, |tile| tile.mean)
    }

    /// The side of an ink's symbol, or 0 if there is none.
    pub fn symbol_side(&self, measures: Measures) -> i32 {
        let (face, side) = (measures.face(), (measures.face() * 2 / 5).max(ART_SIDE));
        if !self.look().symbols || face < LEAST_MARKED_FACE {
            0
        } else if self.look().pixel_art {
            (side + ART_SIDE / 2) / ART_SIDE * ART_SIDE
        } else {
            // An even remainder centres it exactly.
            side + (face - side) % 2
        }
    }

    pub fn symbol(&self, ink: Ink, measures: Measures) -> Option<Figure> {
        let side = self.symbol_side(measures);
        (side > 0).then_some(Figure::Symbol { ink, side, is_pixel_art: self.look().pixel_art })
    }

    /// A number or a symbol on an ink.
    pub fn on_ink(&self, ink: Color) -> Color {
        ink.over(self.theme.empty).black_or_white()
    }

    /// The coloured ground of a clue number that is satisfied.
    pub fn dim_chip(&self, ink: Color) -> Color {
        ink.faded(0x2e)
    }

    /// A satisfied number on its chip.
    pub fn dim_clue_on_chip(&self, ink: Color) -> Color {
        let band = self.band().over(self.ground());
        let bands = [self.ground(), band, self.hover_tint().over(band)].into_iter().filter(|it| it.alpha() == u8::MAX);
        bands.fold(self.dim_clue(), |color, band| color.legible_on(self.dim_chip(ink).over(band)))
    }
}
