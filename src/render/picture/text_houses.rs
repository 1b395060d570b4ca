//! A sudoku's houses in box-drawing characters.

use crate::puzzle::Houses;

/// By the arms that it has, with a bit each for up, down, left and right.
const JOINTS: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The lines of a grid whose boxes or regions are outlined. `cell_text` is one column wide.
///
/// Only a boundary that has a wall somewhere takes up a line or a column.
pub fn outlined(houses: &Houses, cell_text: impl Fn(usize) -> String) -> Vec<String> {
    let walls = TextWalls(houses);
    let side = houses.side();
    let has_column: Vec<_> = (0..=side).map(|x| (0..side).any(|y| walls.is_left_of(x, y))).collect();
    let mut lines = Vec::new();
    for y in 0..=side {
        let (mut rule, mut cells) = (String::new(), String::new());
        for (x, &has_column) in has_column.iter().enumerate() {
            let level = if walls.is_above(x, y) { '─' } else { ' ' };
            if has_column {
                rule.extend([walls.joint(x, y), level]);
                cells += if walls.is_left_of(x, y) { "│ " } else { "  " };
            }
            if x < side && y < side {
                cells += &cell_text(y * side + x);
                cells.push(' ');
            }
            rule.extend([level, level]);
        }
        if (0..side).any(|x| walls.is_above(x, y)) {
            lines.push(rule.trim_end().to_owned());
        }
        if y < side {
            lines.push(cells.trim_end().to_owned());
        }
    }
    lines
}

/// What stands in a blank cell: a dot, or the stroke of its diagonal.
pub fn blank(houses: &Houses, cell: usize) -> char {
    let (x, y) = (cell % houses.side(), cell / houses.side());
    match (houses, x == y, x + y + 1 == houses.side()) {
        (Houses::Diagonal(_), true, true) => '╳',
        (Houses::Diagonal(_), true, false) => '╲',
        (Houses::Diagonal(_), false, true) => '╱',
        _ => '·',
    }
}

/// Places go up to the side, for the walls after the last column and row.
struct TextWalls<'a>(&'a Houses);

impl TextWalls<'_> {
    fn is_left_of(&self, x: usize, y: usize) -> bool {
        self.region(x.checked_sub(1), Some(y)) != self.region(Some(x), Some(y))
    }

    fn is_above(&self, x: usize, y: usize) -> bool {
        self.region(Some(x), y.checked_sub(1)) != self.region(Some(x), Some(y))
    }

    /// Where the walls meet at a cell's top left corner.
    fn joint(&self, x: usize, y: usize) -> char {
        let up = y > 0 && self.is_left_of(x, y - 1);
        let left = x > 0 && self.is_above(x - 1, y);
        let arms = [up, self.is_left_of(x, y), left, self.is_above(x, y)];
        JOINTS[arms.iter().rfold(0, |bits, &arm| bits << 1 | usize::from(arm))]
    }

    /// `None` outside the grid.
    fn region(&self, x: Option<usize>, y: Option<usize>) -> Option<usize> {
        let (x, y, side) = (x?, y?, self.0.side());
        (x < side && y < side).then(|| self.0.region_of(y * side + x))
    }
}
