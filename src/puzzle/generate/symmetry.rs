//! The patterns that a sudoku's givens can keep to.

/// The pattern that a sudoku's givens keep to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Givens anywhere
    #[default]
    None,
    /// The same after a half turn, as in newspapers
    #[cfg_attr(feature = "cli", value(alias = "rotational"))]
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// Left mirrors right
    Mirror,
    /// Top mirrors bottom
    Flip,
    /// Mirrored in the diagonal from the top left
    Diagonal,
}

impl Symmetry {
    /// The sets of cells that are given or blank together.
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let mut orbits = Vec::new();
        for start in 0..side * side {
            let (mut orbit, mut cell) = (vec![start], self.image(start, side));
            while cell != start {
                orbit.push(cell);
                cell = self.image(cell, side);
            }
            // Each orbit is listed once, from its first cell.
            if orbit.iter().all(|&cell| cell >= start) {
                orbits.push(orbit);
            }
        }
        orbits
    }

    fn image(self, cell: usize, side: usize) -> usize {
        let (x, y, last) = (cell % side, cell / side, side - 1);
        let (x, y) = match self {
            Self::None => (x, y),
            Self::Rotate180 => (last - x, last - y),
            Self::Rotate90 => (last - y, x),
            Self::Mirror => (last - x, y),
            Self::Flip => (x, last - y),
            Self::Diagonal => (y, x),
        };
        y * side + x
    }
}
