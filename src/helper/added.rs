//! A level that a game adds as it runs.

use serde::{Deserialize, Deserializer};

use crate::base::{Color, Diagnostic, Result, Size};
use crate::engine::manifest::{LookRecord, PuzzleRecord};
use crate::puzzle::{Body, BoxSize, Houses, Nonogram, OwnColors, Sudoku, SudokuSave, Variant};

/// What [`Pack::add`](crate::Pack::add) needs to know of a level. It can be read from a server's JSON.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct NewLevel {
    /// One that no other level has.
    pub id: String,
    /// A progress string, or a sudoku's digits.
    pub solution: String,
    /// A sudoku's starting digits. A level without them is a nonogram.
    #[serde(deserialize_with = "null_as_empty")]
    pub givens: String,
    /// Without one it is the id.
    #[serde(deserialize_with = "null_as_empty")]
    pub title: String,
    /// Its own colours, as in a manifest. Without them it has the theme's.
    #[serde(deserialize_with = "null_as_empty")]
    pub palette: String,
    /// A sudoku's boxes, as in `2x3`, unless they have the usual size.
    #[serde(rename = "box", deserialize_with = "null_as_empty")]
    pub box_size: String,
    /// Empty, or `diagonal`.
    #[serde(deserialize_with = "null_as_empty")]
    pub variant: String,
}

impl NewLevel {
    /// A nonogram. For a sudoku, also set `givens`.
    pub fn new(id: impl Into<String>, solution: impl Into<String>) -> Self {
        Self { id: id.into(), solution: solution.into(), ..Self::default() }
    }

    /// `themes` has a look of each theme.
    pub(super) fn record(&self, themes: &[&LookRecord]) -> Result<PuzzleRecord> {
        let variant = match &*self.variant {
            _ if self.id.is_empty() => return Err(Diagnostic::error("the level has no id")),
            "" => None,
            "diagonal" if !self.givens.is_empty() => Some(Variant::Diagonal),
            other => return Err(Diagnostic::error(format!("this level cannot be added with the variant `{other}`"))),
        };
        let (body, states) = if self.givens.is_empty() { self.nonogram()? } else { (self.sudoku(variant)?, 3) };
        let mut record = PuzzleRecord::of(&body);
        let palette = |look: &&LookRecord| {
            let usual = if self.givens.is_empty() { &look.nonogram_palette } else { &look.sudoku_palette };
            let colors: Vec<_> = match &*self.palette {
                "" => usual.split(',').take(states).collect(),
                own => own.split(',').collect(),
            };
            let is_color =
                |text: &&str| text.starts_with('#') && [7, 9].contains(&text.len()) && text.parse::<Color>().is_ok();
            if (states..=10).contains(&colors.len()) && colors.iter().all(is_color) {
                return Ok(colors.join(",").to_ascii_lowercase());
            }
            Err(Diagnostic::error(format!("the level needs a palette of {states} to 10 colours, each as #rrggbb")))
        };
        record.palettes = themes.iter().map(palette).collect::<Result<Vec<_>>>()?.join(";");
        record.id.clone_from(&self.id);
        record.title.clone_from(if self.title.is_empty() { &self.id } else { &self.title });
        record.fingerprint = if self.givens.is_empty() { record.solution.clone() } else { record.givens.clone() };
        Ok(record)
    }

    /// With the number of states that need a colour.
    fn nonogram(&self) -> Result<(Body, usize)> {
        let puzzle = Nonogram::from_picture(self.solution.parse()?, OwnColors::default());
        let states = 2 + puzzle.ink_count().max(1);
        Ok((Body::Nonogram(puzzle), states))
    }

    fn sudoku(&self, variant: Option<Variant>) -> Result<Body> {
        let digits = |text: &str| text.parse().map(SudokuSave::into_digits);
        let (givens, solution) = (digits(&self.givens)?, digits(&self.solution)?);
        let box_size = Some(&self.box_size).filter(|size| !size.is_empty());
        let box_size = box_size.map(|size| BoxSize::within(size.parse::<Size>()?, givens.side())).transpose()?;
        let houses = Houses::new(givens.side(), box_size, variant, None)?;
        Sudoku::new(houses, givens).with_solution(solution).map(Body::Sudoku)
    }
}

fn null_as_empty<'de, D: Deserializer<'de>>(text: D) -> Result<String, D::Error> {
    Option::deserialize(text).map(Option::unwrap_or_default)
}
