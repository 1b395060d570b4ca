//! A sudoku: its houses, its givens, and its solution where the file has one.

use super::{Houses, Regions, SudokuGrid, symbol};
use crate::base::{Diagnostic, Result};

/// The givens may contradict each other: that is a verdict for the solver, not a fault of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    houses: Houses,
    givens: SudokuGrid,
    solution: Option<SudokuGrid>,
}

impl Sudoku {
    /// Panics unless the givens have the side of the houses.
    pub fn new(houses: Houses, givens: SudokuGrid) -> Self {
        assert_eq!(houses.side(), givens.side());
        Self { houses, givens, solution: None }
    }

    /// Refuses a solution that has blanks, changes a given or breaks the rules.
    pub fn with_solution(self, solution: SudokuGrid) -> Result<Self> {
        let (digits, givens) = (solution.digits(), self.givens.digits());
        let problem = if digits.len() != givens.len() {
            format!("the solution has {} cells, but the puzzle has {}", digits.len(), givens.len())
        } else if let Some(cell) = digits.iter().position(|&digit| digit == 0) {
            format!("the solution is blank at {}", solution.cell_name(cell))
        } else if let Some(cell) = solution.first_changed(&self.givens) {
            let place = solution.cell_name(cell);
            let (digit, given) = (symbol(digits[cell]), symbol(givens[cell]));
            format!("the solution has {digit} at {place}, which contradicts the given {given}")
        } else if let Some(&cell) = self.houses.conflicts(&solution).first() {
            let (digit, place) = (symbol(digits[cell]), solution.cell_name(cell));
            format!("the solution is wrong: its {digit} at {place} repeats in a {}", self.houses.kinds())
        } else {
            return Ok(Self { solution: Some(solution), ..self });
        };
        Err(Diagnostic::error(problem))
    }

    /// The same sudoku with other givens, which its solution must keep.
    pub fn with_givens(&self, givens: SudokuGrid) -> Self {
        Self { givens, ..self.clone() }
    }

    /// Mirrored in the diagonal from the top left.
    pub fn transposed(&self) -> Self {
        let side = self.houses.side();
        let mirrored =
            |cells: &[u8]| (0..cells.len()).map(|cell| cells[cell % side * side + cell / side]).collect::<Vec<_>>();
        let houses = match &self.houses {
            Houses::Boxes(size) => Houses::Boxes(size.transposed()),
            Houses::Diagonal(size) => Houses::Diagonal(size.transposed()),
            Houses::Jigsaw(regions) => {
                Houses::Jigsaw(Regions::new(&mirrored(regions.numbers())).expect("a mirror keeps regions whole"))
            }
        };
        let grid = |grid: &SudokuGrid| SudokuGrid::new(mirrored(grid.digits()));
        Self { houses, givens: grid(&self.givens), solution: self.solution.as_ref().map(grid) }
    }

    pub fn houses(&self) -> &Houses {
        &self.houses
    }

    pub fn givens(&self) -> &SudokuGrid {
        &self.givens
    }

    pub fn solution(&self) -> Option<&SudokuGrid> {
        self.solution.as_ref()
    }
}
