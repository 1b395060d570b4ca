//! A puzzle as text for a terminal.

use super::{View, thumbnail};
use crate::base::{Color, Grid};
use crate::puzzle::{Cell, Houses, SudokuGrid, symbol};
use crate::render::draw::{Crosses, Style, Theme};

const FOREGROUND: u8 = 38;
const BACKGROUND: u8 = 48;
const RESET: &str = "\x1b[0m";

/// For a person at a terminal: a sudoku's digits in their boxes, and with colours any other puzzle's thumbnail.
pub fn for_terminal(view: &View, style: &Style, in_color: bool) -> String {
    match view {
        View::Sudoku { houses, givens, save } => boxed(houses, givens, save.digits(), in_color.then_some(style)),
        View::Nonogram { .. } | View::Art(_) if in_color => half_blocks(&thumbnail(view, style)),
        View::Nonogram { .. } | View::Art(_) => plain(view, style),
    }
}

/// With a `style`, in its colours.
fn boxed(houses: &Houses, givens: &SudokuGrid, digits: &SudokuGrid, style: Option<&Style>) -> String {
    let pen = |color: fn(&Theme) -> Color| style.map(|style| set(FOREGROUND, color(&style.theme))).unwrap_or_default();
    let (line, given, entered) = (pen(|theme| theme.line), pen(|theme| theme.given), pen(|theme| theme.entered));
    let rows = outlined(houses, |cell| match (givens.digits()[cell], digits.digits()[cell]) {
        (0, 0) => blank(houses, cell).to_string(),
        (0, digit) => format!("{entered}{}{line}", symbol(digit)),
        (_, digit) => format!("{given}{}{line}", symbol(digit)),
    });

    let paper = style.map(|style| style.theme.empty).filter(|paper| paper.alpha() > 0);
    let start = paper.map(|paper| set(BACKGROUND, paper)).unwrap_or_default() + &line;
    let end = if style.is_some() { RESET } else { "" };
    rows.iter().map(|row| format!("{start}{row}{end}\n")).collect()
}

fn set(layer: u8, color: Color) -> String {
    let [red, green, blue, _] = color.to_rgba();
    format!("\x1b[{layer};2;{red};{green};{blue}m")
}

/// Two rows of pixels to a line, which makes them about square.
fn half_blocks(pixels: &Grid<Color>) -> String {
    let visible = |x: usize, y: usize| (y < pixels.height() && pixels[(x, y)].alpha() > 0).then(|| pixels[(x, y)]);
    let mut text = String::new();
    for y in (0..pixels.height()).step_by(2) {
        for x in 0..pixels.width() {
            text += &match (visible(x, y), visible(x, y + 1)) {
                (Some(top), Some(bottom)) => format!("{}{}▀{RESET}", set(FOREGROUND, top), set(BACKGROUND, bottom)),
                (Some(top), None) => format!("{}▀{RESET}", set(FOREGROUND, top)),
                (None, Some(bottom)) => format!("{}▄{RESET}", set(FOREGROUND, bottom)),
                (None, None) => " ".to_owned(),
            };
        }
        text.push('\n');
    }
    text
}

/// One character a cell: `.` empty, `#` filled, `x` crossed, and digits for further inks and for a sudoku.
pub fn plain(view: &View, style: &Style) -> String {
    const DARK_TO_LIGHT: &[u8; 8] = b"#%*+=-:.";
    let digit = |digit: u8| char::from(b'0' + digit);
    let symbols = match view {
        View::Nonogram { cells, .. } => cells.grid().map(|&cell| match cell {
            Cell::FILLED => '#',
            Cell::Filled(_) => digit(cell.state()),
            Cell::Crossed if style.crosses == Crosses::Show => 'x',
            Cell::Crossed | Cell::Empty => '.',
        }),
        View::Sudoku { houses, save, .. } => {
            Grid::new(houses.side(), save.digits().to_string().replace('0', ".").chars().collect())
        }
        View::Art(pixels) => pixels.map(|color| {
            let [red, green, blue, _] = color.over(Color::WHITE).to_rgba().map(usize::from);
            let light = (2 * red + 5 * green + blue) / 8;
            char::from(DARK_TO_LIGHT[light * DARK_TO_LIGHT.len() / 256])
        }),
    };
    symbols.rows().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

/// By the arms that it has, with a bit each for up, down, left and right.
const JOINTS: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The lines of a grid, with its boxes or regions in box-drawing characters. `cell_text` is one column wide.
///
/// Only a boundary that has a wall somewhere takes up a line or a column.
fn outlined(houses: &Houses, cell_text: impl Fn(usize) -> String) -> Vec<String> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_last_row_leaves_the_terminal_showing() {
        let pixels = Grid::new(1, vec![Color::BLACK, Color::WHITE, Color::rgb(1, 2, 3)]);
        let expected = "\x1b[38;2;0;0;0m\x1b[48;2;255;255;255m▀\x1b[0m\n\x1b[38;2;1;2;3m▀\x1b[0m\n";
        assert_eq!(half_blocks(&pixels), expected);
    }
}
