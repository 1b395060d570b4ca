//! Cuts a sprite sheet into its sprites, and a mural into its tiles.

use super::pixels::Area;
use crate::base::{Diagnostic, Result, Size};

/// Equal cells in rows and columns.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub cell: Size,
    /// Around all cells.
    pub margin: u32,
    /// Between two cells.
    pub spacing: u32,
}

impl Lattice {
    /// Each cell of a sheet of this size, with the suffix that it adds to the sheet's id.
    pub fn cut_sheet(self, width: usize, height: usize) -> Result<Vec<(String, Area)>> {
        self.cut(width, height).ok_or_else(|| {
            let Self { cell, margin, spacing } = self;
            let gaps = if margin + spacing > 0 {
                format!(" with a margin of {margin} and a spacing of {spacing}")
            } else {
                String::new()
            };
            let error =
                Diagnostic::error(format!("the sheet is {width}x{height}, which cells of {cell}{gaps} do not divide"));
            error.with_hint(match self.fitting_gaps(width, height) {
                Some((margin, spacing)) => format!("--margin {margin} --spacing {spacing} would fit"),
                None => "--sheet, --margin and --spacing count the file's own pixels".to_owned(),
            })
        })
    }

    /// Each tile of a mural of this size, with the suffix that it adds to the mural's id.
    pub fn cut_mural(tile: Size, width: usize, height: usize) -> Result<Vec<(String, Area)>> {
        Self { cell: tile, margin: 0, spacing: 0 }.cut(width, height).ok_or_else(|| {
            let whole =
                [(width, tile.width), (height, tile.height)].map(|(side, tile)| side.next_multiple_of(tile as usize));
            Diagnostic::error(format!("the mural is {width}x{height} cells, which tiles of {tile} do not divide"))
                .with_hint(format!("--size {}x{} puts it in the middle of whole tiles", whole[0], whole[1]))
        })
    }

    fn cut(self, width: usize, height: usize) -> Option<Vec<(String, Area)>> {
        let (columns, rows) = (self.starts(width, self.cell.width)?, self.starts(height, self.cell.height)?);
        let mut cells = Vec::new();
        for (row, &top) in rows.iter().enumerate() {
            for (column, &left) in columns.iter().enumerate() {
                let area =
                    Area { columns: left..left + self.cell.width as usize, rows: top..top + self.cell.height as usize };
                cells.push((format!("_r{}c{}", row + 1, column + 1), area));
            }
        }
        Some(cells)
    }

    /// Where the cells start along one side. Programs differ in whether the last is followed by a margin or a spacing.
    fn starts(self, side: usize, cell: u32) -> Option<Vec<usize>> {
        let [cell, margin, spacing] = [cell, self.margin, self.spacing].map(|length| length as usize);
        let step = cell + spacing;
        let count = [margin, spacing, margin + spacing, 0].into_iter().find_map(|after| {
            let cells = side.checked_sub(margin + after)? + spacing;
            (cells >= step && cells.is_multiple_of(step)).then_some(cells / step)
        })?;
        Some((0..count).map(|index| margin + index * step).collect())
    }

    fn fitting_gaps(self, width: usize, height: usize) -> Option<(u32, u32)> {
        const USUAL_GAPS: [(u32, u32); 8] = [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 4), (4, 4)];
        USUAL_GAPS.into_iter().find(|&(margin, spacing)| {
            let lattice = Self { margin, spacing, ..self };
            lattice.starts(width, self.cell.width).is_some() && lattice.starts(height, self.cell.height).is_some()
        })
    }
}
