//! Which clue numbers a player has satisfied, judged from one line alone.

use super::{Block, Board, Cell};
use crate::base::{Diagnostic, Grid, Result};

/// For each number of a row's or column's clue, whether the player has satisfied it.
///
/// The answer never depends on the solution, so showing it gives nothing away. If the line's blocks equal the clue,
/// every number is done. Otherwise blocks are paired with numbers from each end, up to the first empty cell or the
/// first pair that differs. Paired numbers are done, unless the two ends claim one number or one block differently.
///
/// ```
/// use thumbgen::{Block, Board, Ink, line_feedback};
///
/// let clue = [1, 4, 2].map(|length| Block::new(length, Ink::FIRST));
/// let row: Board = "1B2B1C0B1B2B1C2B".parse()?; // #x##.#x##x
/// assert_eq!(line_feedback(&clue, row.cells()), [true, false, true]);
/// # Ok::<(), thumbgen::Diagnostic>(())
/// ```
pub fn line_feedback(clue: &[Block], line: &[Cell]) -> Vec<bool> {
    let blocks = Block::of_line(line);
    if blocks == clue {
        return vec![true; clue.len()];
    }
    let mut stretches = line.split(|&cell| cell == Cell::Empty);
    let head = stretches.next().unwrap_or_default();
    let tail = stretches.next_back().unwrap_or(head);
    let from_start = Block::of_line(head).iter().zip(clue).take_while(|(a, b)| a == b).count();
    let from_end = Block::of_line(tail).iter().rev().zip(clue.iter().rev()).take_while(|(a, b)| a == b).count();
    // The two ends collide once they have used up the numbers or the blocks, whichever are fewer.
    let pairs = clue.len().min(blocks.len());
    let (first, last) = (from_start.min(pairs - from_end), from_end.min(pairs - from_start));
    (0..clue.len()).map(|index| index < first || index >= clue.len() - last).collect()
}

/// The board with the empty cells crossed in every row and column whose blocks equal its clue.
///
/// ```
/// use thumbgen::{Board, auto_cross};
///
/// let solution: Board = "1C0B|0B1C".parse()?;
/// let progress: Board = "1C0B|0D".parse()?;
/// let crossed = auto_cross(&progress, &solution.row_clues(), &solution.column_clues())?;
/// assert_eq!(crossed.to_string(), "1C2B|2B0C");
/// # Ok::<(), thumbgen::Diagnostic>(())
/// ```
///
/// # Errors
/// Unless there is one clue for each row and each column.
pub fn auto_cross(board: &Board, row_clues: &[Vec<Block>], column_clues: &[Vec<Block>]) -> Result<Board> {
    let (width, height) = (column_clues.len(), row_clues.len());
    if (board.width(), board.height()) != (width, height) {
        let size = format!("{}x{}", board.width(), board.height());
        return Err(Diagnostic::error(format!("the board is {size}, but the clues are {width}x{height}")));
    }
    let completed = |drawn: Vec<Vec<Block>>, clues: &[Vec<Block>]| -> Vec<bool> {
        drawn.iter().zip(clues).map(|(blocks, clue)| blocks == clue).collect()
    };
    let (rows, columns) = (completed(board.row_clues(), row_clues), completed(board.column_clues(), column_clues));
    Ok(Board::from_grid(Grid::from_fn(width, height, |x, y| match board.grid()[(x, y)] {
        Cell::Empty if rows[y] || columns[x] => Cell::Crossed,
        cell => cell,
    })))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn cells(line: &str) -> Vec<Cell> {
        Board::sketch(&[line]).cells().to_vec()
    }

    #[test]
    fn a_table_of_lines() {
        // A clue is given as a line that solves it. `+` is done and `-` is not.
        for (solved, line, expected) in [
            ("#.####.##", "#x##.#x##x", "+-+"),
            ("#.####.##", "..........", "---"),
            ("#.####.##", ".#.####.##", "+++"),
            ("#.####.##", "#.........", "+--"),
            ("#.####.##", ".#........", "---"),
            ("#.####.##", "xx#x####..", "++-"),
            ("#.####.##", "#.####....", "+--"),
            ("#.####.##", "##x####x..", "---"),
            ("#.####.##", ".......##x", "--+"),
            // One block, claimed by two numbers.
            ("#.#", "xx#xx", "--"),
            ("#.#.#", "#x#xx", "---"),
            // One number, claimed by two blocks.
            ("#", "#...#", "-"),
            ("#.##", "#x##.##", "+-"),
            ("#.##.#", "#x##x##x#", "+-+"),
            // A block too many in the middle takes nothing from the ends.
            ("#.#", "#.#.#", "++"),
            ("##33", "##33.", "++"),
            ("##33", "##3..", "+-"),
            ("##33", "33..##", "--"),
            (".", "..#", ""),
        ] {
            let done = line_feedback(&Block::of_line(&cells(solved)), &cells(line));
            let done: String = done.into_iter().map(|done| if done { '+' } else { '-' }).collect();
            assert_eq!(done, expected, "{line} for {solved}");
        }
    }

    /// The rule word for word, with pairs of a number's index and a block's.
    fn by_listing_pairs(clue: &[Block], line: &[Cell]) -> Vec<bool> {
        let blocks = Block::of_line(line);
        let reach = |cells: Vec<Cell>| Block::of_line(cells.split(|&cell| cell == Cell::Empty).next().unwrap()).len();
        let agree = |&(number, block): &(usize, usize)| clue[number] == blocks[block];
        let (numbers, indices) = (0..clue.len(), 0..blocks.len());
        let forwards = numbers.clone().zip(indices.clone()).take(reach(line.to_vec()));
        let backwards = numbers.clone().rev().zip(indices.rev()).take(reach(line.iter().rev().copied().collect()));
        let pairs: Vec<_> = forwards.take_while(agree).chain(backwards.take_while(agree)).collect();
        let counts = |a: &(usize, usize)| pairs.iter().all(|b| a == b || (a.0 != b.0 && a.1 != b.1));
        numbers.map(|number| blocks == clue || pairs.iter().any(|pair| pair.0 == number && counts(pair))).collect()
    }

    fn any_line() -> impl Strategy<Value = Vec<Cell>> {
        prop::collection::vec(prop::sample::select(cells(".xxx###3")), 0..9)
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn feedback_follows_the_rule(solved in any_line(), line in any_line()) {
            let clue = Block::of_line(&solved);
            prop_assert_eq!(line_feedback(&clue, &line), by_listing_pairs(&clue, &line));
        }

        #[test]
        fn mirroring_a_line_mirrors_the_result(solved in any_line(), mut line in any_line()) {
            let mut clue = Block::of_line(&solved);
            let mut done = line_feedback(&clue, &line);
            clue.reverse();
            line.reverse();
            done.reverse();
            prop_assert_eq!(line_feedback(&clue, &line), done);
        }

        #[test]
        fn a_solved_line_is_all_done(line in any_line()) {
            let clue = Block::of_line(&line);
            prop_assert_eq!(line_feedback(&clue, &line), vec![true; clue.len()]);
        }
    }

    #[test]
    fn auto_cross_trusts_the_line_and_not_the_solution() {
        let solution = Board::sketch(&["##..", "....", ".###"]);
        let (rows, columns) = (solution.row_clues(), solution.column_clues());
        let crossed = auto_cross(&Board::sketch(&[".##.", "....", "...."]), &rows, &columns).unwrap();
        assert_eq!(crossed, Board::sketch(&["x##x", "xxxx", "..x."]));
        let refusal = auto_cross(&Board::blank(3, 4), &rows, &columns).unwrap_err();
        assert_eq!(refusal.message(), "the board is 3x4, but the clues are 4x3");
    }
}
