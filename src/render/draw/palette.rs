//! The colour of each cell state, for one puzzle in one theme.

use super::{Crosses, Style};
use crate::base::{Color, Diagnostic, Result};
use crate::puzzle::{Cell, Ink, OwnColors};

/// Colours indexed by state digit: empty, the first ink, crossed, then the further inks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(Vec<Color>);

impl Palette {
    /// A palette with `ink_count` inks, or an error if neither the puzzle nor the theme has that many.
    pub fn new(own: &OwnColors, ink_count: usize, Style { theme, crosses }: &Style) -> Result<Self> {
        let ink_count = ink_count.max(1);
        let mut inks = if own.inks.is_empty() { [&[theme.filled], &theme.inks[..]].concat() } else { own.inks.clone() };
        if inks.len() < ink_count {
            let message = format!("state `{}` is ink {ink_count}, and nothing gives it a colour", ink_count + 1);
            return Err(Diagnostic::error(message)
                .with_hint("draw it as the --progress of its colour puzzle, or give the inks with --inks or a theme"));
        }
        inks.truncate(ink_count);
        if !theme.puzzle_inks && !own.inks.is_empty() {
            inks.fill(theme.filled);
        }
        let mut empty = match own.background {
            Some(background) if theme.puzzle_background => background,
            _ => theme.empty,
        };
        if theme.puzzle_background && theme.puzzle_inks && own.inks.contains(&empty) {
            // A white ink would vanish on white paper.
            empty = Color::TRANSPARENT;
        }
        let crossed = if *crosses == Crosses::Hide { empty } else { theme.crossed };
        Ok(Self([&[empty, inks[0], crossed], &inks[1..]].concat()))
    }

    /// The colours of at least the states 0 to 2, as a manifest lists them.
    pub fn of_states(colors: Vec<Color>) -> Self {
        Self(colors)
    }

    /// Panics on an ink past the count that the palette was made for.
    pub fn color(&self, cell: Cell) -> Color {
        self.0[usize::from(cell.state())]
    }

    pub fn ink(&self, ink: Ink) -> Color {
        self.color(Cell::Filled(ink))
    }

    pub fn inks(&self) -> impl Iterator<Item = (Ink, Color)> {
        (0..self.ink_count()).filter_map(Ink::new).map(|ink| (ink, self.ink(ink)))
    }

    /// With every ink standing out from the `paper`, and from the others.
    pub fn shifted(&self, paper: Color, style: &Style) -> Self {
        let inks = style.shifted(&Vec::from_iter(self.inks().map(|(_, color)| color)), paper);
        Self([&[self.0[0], inks[0], self.0[2]], &inks[1..]].concat())
    }

    pub fn ink_count(&self) -> usize {
        self.0.len() - 2
    }

    pub fn by_state(&self) -> &[Color] {
        &self.0
    }
}
