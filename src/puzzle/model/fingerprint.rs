//! What it means for two puzzles to be the same one.

use xxhash_rust::xxh3::Xxh3;

use super::{Body, Ink};

/// A hash of what a player is asked to solve: the clues, or the givens and the houses. It is the same on every platform.
///
/// Titles, colours, starts and stored solutions do not count, since a save outlives a change to any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// How many hex digits it displays as.
    pub const DIGITS: usize = 16;

    pub fn of(body: &Body) -> Self {
        let mut hash = Xxh3::new();
        hash.update(body.kind().name().as_bytes());
        hash.update(&(body.size().0 as u32).to_le_bytes());
        match body {
            Body::Nonogram(nonogram) => {
                let mut numbers = Vec::new();
                for (_, clue) in nonogram.clues().lines() {
                    for block in clue {
                        numbers.extend(((block.length * Ink::COUNT + block.ink.index()) as u16).to_le_bytes());
                    }
                    // No block is 0, so that ends a line.
                    numbers.extend([0, 0]);
                }
                hash.update(&numbers);
            }
            Body::Sudoku(sudoku) => {
                hash.update(sudoku.givens().digits());
                // A classic sudoku has no such field.
                for (_, text) in sudoku.houses().fields().present() {
                    hash.update(text.as_bytes());
                }
            }
            Body::Art(pixels) => {
                for color in pixels.values() {
                    hash.update(&color.to_rgba());
                }
            }
        }
        Self(hash.digest128())
    }

    pub fn to_bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }
}

/// Locks and players' saves store this, so it must never change for a puzzle.
impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:0width$x}", self.0 as u64, width = Self::DIGITS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, Clues, Houses, Nonogram, OwnColors, Sudoku, SudokuGrid};

    fn of_picture(rows: &[&str]) -> Fingerprint {
        Fingerprint::of(&Body::Nonogram(Nonogram::from_picture(Board::sketch(rows), OwnColors::default())))
    }

    #[test]
    fn a_fingerprint_depends_on_the_clues_alone() {
        let clues = Clues::of(&Board::sketch(&["#.", ".#"]));
        let print = Fingerprint::of(&Body::Nonogram(Nonogram::from_clues(clues, OwnColors::default())));
        assert_eq!(print, of_picture(&["x#", "#x"]));
        assert_ne!(print, of_picture(&["3.", ".3"]));
        assert_ne!(of_picture(&["..", "..", ".."]), of_picture(&["...", "..."]));
    }

    #[test]
    fn the_fingerprints_that_locks_and_saves_store_never_change() {
        let sudoku = |houses: Houses| {
            let givens = SudokuGrid::new((0..houses.cell_count()).map(|cell| u8::from(cell == 1)).collect::<Vec<_>>());
            Fingerprint::of(&Body::Sudoku(Sudoku::new(houses, givens)))
        };
        let others = [Houses::Diagonal("3x2".parse().unwrap()), Houses::Jigsaw("1112132233243444".parse().unwrap())];
        let [diagonal, jigsaw] = others.map(sudoku);
        let all = [of_picture(&["#.", "##"]), of_picture(&["#3", "3."]), sudoku(Houses::CLASSIC), diagonal, jigsaw];
        assert_eq!(
            all.map(|print| print.to_string()),
            ["908f372bf19d3426", "8c7afdbf65948c24", "dd201c71441b2ad2", "c08606b3aaf5c798", "43cb14440d32d672"]
        );
    }

    #[test]
    fn the_same_givens_in_other_houses_are_another_puzzle() {
        let [wide, tall] = ["3x2", "2x3"].map(|size| size.parse().unwrap());
        let jigsaw = |regions: &str| Houses::Jigsaw(regions.parse().unwrap());
        let all = [
            Houses::Boxes(wide),
            Houses::Boxes(tall),
            Houses::Diagonal(wide),
            jigsaw("111122112222333444333444555666555666"),
            jigsaw("111222111222333344334444555666555666"),
        ];
        let blank = |houses| Fingerprint::of(&Body::Sudoku(Sudoku::new(houses, SudokuGrid::new([0; 36]))));
        assert_eq!(std::collections::HashSet::from(all.map(blank)).len(), 5);
    }
}
