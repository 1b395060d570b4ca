//! The shape of a sudoku: which cells must have different digits.

use std::fmt;

use super::{BoxSize, MAX_SIDE, Regions, SIDES, SudokuGrid};
use crate::base::{Diagnostic, Result};

/// The most houses that a sudoku has: its rows, columns and boxes, and two diagonals.
pub const MAX_HOUSES: usize = 3 * MAX_SIDE + 2;

/// The houses of a sudoku, each of which holds every digit once.
///
/// They are numbered together from 0: the rows, the columns, the boxes or regions, and any diagonals.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Houses {
    Boxes(BoxSize),
    /// Boxes, and both long diagonals.
    Diagonal(BoxSize),
    Jigsaw(Regions),
}

/// A change to the rules of a sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Variant {
    /// Each long diagonal holds every digit once, too
    Diagonal,
    /// Regions of any shape take the place of the boxes
    Jigsaw,
}

/// The `box`, `variant` and `regions` of a record. One that does not apply is empty, as all are for a classic sudoku.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HouseFields {
    pub box_size: String,
    pub variant: String,
    pub regions: String,
}

impl Houses {
    /// Nine by nine, in boxes of three by three.
    pub const CLASSIC: Self = Self::Boxes(BoxSize::CLASSIC);

    /// The houses of a grid with one of the sides that a sudoku can have, from what a record or a command says of them.
    ///
    /// The box must be [within](BoxSize::within) that side. Regions make a jigsaw, unless they are in the shape of boxes.
    pub fn new(
        side: usize,
        box_size: Option<BoxSize>,
        variant: Option<Variant>,
        regions: Option<Regions>,
    ) -> Result<Self> {
        let refuse = |message: String| Err(Diagnostic::error(message));
        let Some(usual) = BoxSize::usual(side) else {
            return refuse(format!("the grid is {side}x{side}, but {SIDES}"));
        };
        let size = match regions {
            Some(regions) if regions.side() != side => {
                return refuse(format!("the regions have {} cells, not {}", regions.numbers().len(), side * side));
            }
            Some(regions) => match regions.box_size() {
                Some(size) => size,
                None if variant == Some(Variant::Diagonal) => {
                    return refuse("thumbgen does not know sudoku that are both diagonal and jigsaw".to_owned());
                }
                None => return Ok(Self::Jigsaw(regions)),
            },
            None if variant == Some(Variant::Jigsaw) => return refuse("a jigsaw sudoku needs its regions".to_owned()),
            None => box_size.unwrap_or(usual),
        };
        Ok(if variant == Some(Variant::Diagonal) { Self::Diagonal(size) } else { Self::Boxes(size) })
    }

    /// The houses whose [`fields`](Self::fields) these are.
    pub fn from_fields(fields: &HouseFields) -> Result<Self> {
        match (&*fields.variant, &*fields.box_size) {
            ("", "") => Ok(Self::CLASSIC),
            ("", size) => Ok(Self::Boxes(size.parse()?)),
            ("diagonal", size) => Ok(Self::Diagonal(size.parse()?)),
            ("jigsaw", _) => Ok(Self::Jigsaw(fields.regions.parse()?)),
            (other, _) => Err(Diagnostic::error(format!("`{other}` is no variant of sudoku"))),
        }
    }

    pub fn fields(&self) -> HouseFields {
        let variant = self.variant().map_or("", Variant::name).to_owned();
        match self {
            _ if self.is_classic() => HouseFields::default(),
            Self::Boxes(size) | Self::Diagonal(size) => {
                HouseFields { box_size: size.to_string(), variant, regions: String::new() }
            }
            Self::Jigsaw(regions) => HouseFields { box_size: String::new(), variant, regions: regions.to_string() },
        }
    }

    pub fn is_classic(&self) -> bool {
        matches!(self, Self::Boxes(BoxSize::CLASSIC))
    }

    /// The number of rows and of columns, and also the highest digit.
    pub fn side(&self) -> usize {
        match self {
            Self::Boxes(size) | Self::Diagonal(size) => size.side(),
            Self::Jigsaw(regions) => regions.side(),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.side() * self.side()
    }

    /// How many houses there are.
    pub fn count(&self) -> usize {
        3 * self.side() + if matches!(self, Self::Diagonal(_)) { 2 } else { 0 }
    }

    /// A jigsaw has no boxes.
    pub fn box_size(&self) -> Option<BoxSize> {
        match self {
            Self::Boxes(size) | Self::Diagonal(size) => Some(*size),
            Self::Jigsaw(_) => None,
        }
    }

    pub fn variant(&self) -> Option<Variant> {
        match self {
            Self::Boxes(_) => None,
            Self::Diagonal(_) => Some(Variant::Diagonal),
            Self::Jigsaw(_) => Some(Variant::Jigsaw),
        }
    }

    /// A cell's box or region, from 0.
    pub fn region_of(&self, cell: usize) -> usize {
        match self {
            Self::Boxes(size) | Self::Diagonal(size) => size.box_of(cell),
            Self::Jigsaw(regions) => usize::from(regions.numbers()[cell]),
        }
    }

    /// Each cell's box or region, row by row.
    pub fn region_of_each_cell(&self) -> Vec<usize> {
        (0..self.cell_count()).map(|cell| self.region_of(cell)).collect()
    }

    /// The houses that a cell is in, in order.
    pub fn of_cell(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let side = self.side();
        let (x, y) = (cell % side, cell / side);
        let mut houses = [y, side + x, 2 * side + self.region_of(cell), 0, 0];
        let mut count = 3;
        if let Self::Diagonal(_) = self {
            for (diagonal, is_on_it) in [(3 * side, x == y), (3 * side + 1, x + y + 1 == side)] {
                houses[count] = diagonal;
                count += usize::from(is_on_it);
            }
        }
        houses.into_iter().take(count)
    }

    /// The cells whose digit comes again in one of their houses, in order.
    pub fn conflicts(&self, grid: &SudokuGrid) -> Vec<usize> {
        // By house, a bit for each digit.
        let (mut seen, mut repeated) = ([0u32; MAX_HOUSES], [0u32; MAX_HOUSES]);
        for (cell, digit) in grid.filled_cells() {
            for house in self.of_cell(cell) {
                repeated[house] |= seen[house] & 1 << digit;
                seen[house] |= 1 << digit;
            }
        }
        if repeated == [0; MAX_HOUSES] {
            return Vec::new();
        }
        let is_repeated = |cell, digit: u8| self.of_cell(cell).any(|house| repeated[house] & 1 << digit != 0);
        grid.filled_cells().filter(|&(cell, digit)| is_repeated(cell, digit)).map(|(cell, _)| cell).collect()
    }

    /// As in `6x6 sudoku` and `9x9 diagonal sudoku`.
    pub fn describe(side: usize, variant: Option<Variant>) -> String {
        match variant {
            Some(variant) => format!("{side}x{side} {} sudoku", variant.name()),
            None => format!("{side}x{side} sudoku"),
        }
    }

    /// The kinds of house, as messages list them.
    pub fn kinds(&self) -> &'static str {
        match self {
            Self::Boxes(_) => "row, column or box",
            Self::Diagonal(_) => "row, column, box or diagonal",
            Self::Jigsaw(_) => "row, column or region",
        }
    }
}

impl fmt::Display for Houses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::describe(self.side(), self.variant()))
    }
}

impl Variant {
    /// The word for it in records and manifests.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Jigsaw => "jigsaw",
        }
    }
}

impl HouseFields {
    /// The fields that apply, under their keys.
    pub fn present(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let fields = [("box", &*self.box_size), ("variant", &self.variant), ("regions", &self.regions)];
        fields.into_iter().filter(|(_, text)| !text.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn conflicts(houses: &Houses, cells: &[usize]) -> Vec<usize> {
        let digits: Vec<u8> = (0..houses.cell_count()).map(|cell| u8::from(cells.contains(&cell))).collect();
        houses.conflicts(&SudokuGrid::new(digits))
    }

    fn jigsaw() -> Houses {
        Houses::Jigsaw("1112312233423444".parse().unwrap())
    }

    #[test]
    fn conflicts_mark_both_cells_in_every_kind_of_house() {
        assert_eq!(conflicts(&Houses::CLASSIC, &[0, 10, 40]), [0, 10]);
        let diagonal = Houses::Diagonal(BoxSize::CLASSIC);
        assert_eq!(conflicts(&diagonal, &[0, 40, 72]), [0, 40, 72]);
        assert_eq!(conflicts(&diagonal, &[8, 40, 71]), [8, 40, 71]);
        assert_eq!(conflicts(&diagonal, &[1, 41]), [0; 0]);
        assert_eq!(conflicts(&jigsaw(), &[2, 5]), [2, 5]);
        assert_eq!(conflicts(&jigsaw(), &[1, 4]), [0; 0]);
    }

    #[test]
    fn regions_in_the_shape_of_boxes_are_boxes() {
        let tall = "aabbcc".repeat(3) + &"ddeeff".repeat(3);
        assert_eq!(Houses::new(6, None, None, tall.parse().ok()).unwrap(), Houses::Boxes("2x3".parse().unwrap()));
    }

    #[test]
    fn fields_give_the_houses_back() {
        let wide = Houses::Boxes("4x3".parse().unwrap());
        for houses in [Houses::CLASSIC, Houses::Diagonal(BoxSize::CLASSIC), wide, jigsaw()] {
            assert_eq!(Houses::from_fields(&houses.fields()).unwrap(), houses);
        }
        assert_eq!(Houses::CLASSIC.fields().present().count(), 0);
    }
}
