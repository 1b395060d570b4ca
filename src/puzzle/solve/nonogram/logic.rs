//! How far line logic gets with a known picture, and how far it would get with one cell given or changed.
//!
//! Both are told as *doubt*: the number of wrong colours that cells could still have. A puzzle without doubt is solved.

use super::field::{Candidates, Cause};
use super::line::{self, color_of};
use crate::puzzle::solve::OutOfSteps;
use crate::puzzle::{Block, Board, Cell, Clues};

/// Another colour for one cell, and for its mirror images if it has any. Cells count row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellChange {
    /// In ascending order. A cell is repeated where there are fewer than four.
    pub cells: [usize; 4],
    pub to: Cell,
}

impl CellChange {
    /// Each of its cells, once.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells.chunk_by(usize::eq).map(|same| same[0])
    }
}

/// A picture's puzzle, solved as far as line logic goes.
pub struct LineLogic<'a> {
    picture: &'a Board,
    field: Candidates,
    pub doubt: usize,
}

impl<'a> LineLogic<'a> {
    /// The steps that this and all later calls take are deducted from `budget`. See [`steps_left`](Self::steps_left).
    pub fn new(picture: &'a Board, start: Option<&Board>, budget: u64) -> Result<Self, OutOfSteps> {
        let mut field = Candidates::new(&Clues::of(picture), start, picture.ink_count(), budget);
        field.spend(picture.cells().len());
        propagate(&mut field)?;
        field.commit();
        Ok(Self { picture, doubt: doubt_of(&field), field })
    }

    /// The cells that are not settled, row by row.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        self.field.open_cells()
    }

    pub fn steps_left(&self) -> u64 {
        self.field.steps_left
    }

    /// The doubt that would be left if the player were given an open cell.
    pub fn doubt_if_given(&mut self, cell: usize) -> Result<usize, OutOfSteps> {
        let doubt = self.assume(cell);
        self.field.undo_to(0);
        doubt
    }

    /// Gives the player a cell, unless it is settled already.
    pub fn give(&mut self, cell: usize) -> Result<(), OutOfSteps> {
        if self.field.is_open(cell) {
            self.doubt = self.assume(cell)?;
            self.field.commit();
        }
        Ok(())
    }

    fn assume(&mut self, cell: usize) -> Result<usize, OutOfSteps> {
        self.field.restrict(cell, color_of(self.picture.cells()[cell]), Cause::Assumption);
        propagate(&mut self.field)?;
        Ok(self.doubt - colors_lost_since(&self.field, 0))
    }

    /// The doubt that each of `changes` would leave by itself, and the steps that are left. None may touch the start.
    ///
    /// A change alters only the clues of its rows and its columns, so all that follows without those holds for it.
    /// The changes are halved again and again, and each half shares what follows without the lines that it touches.
    pub fn doubts_if_changed(
        picture: &Board,
        start: Option<&Board>,
        changes: &[CellChange],
        budget: u64,
    ) -> Result<(Vec<usize>, u64), OutOfSteps> {
        let inks = changes.iter().filter_map(|change| change.to.ink()).map(|ink| ink.index() + 1);
        let inks = inks.fold(picture.ink_count(), usize::max);
        let mut field = Candidates::new(&Clues::of(picture), start, inks, budget);
        field.spend(picture.cells().len());
        let mut trials = Trials { picture, inks, changes, doubts: vec![0; changes.len()], field };
        let mut all: Vec<_> = (0..changes.len()).collect();
        for line in trials.lines_of(&all) {
            trials.field.suspend(line);
        }
        propagate(&mut trials.field)?;
        trials.field.commit();
        trials.run(&mut all, doubt_of(&trials.field))?;
        Ok((trials.doubts, trials.field.steps_left))
    }
}

struct Trials<'a> {
    picture: &'a Board,
    inks: usize,
    changes: &'a [CellChange],
    doubts: Vec<usize>,
    field: Candidates,
}

impl Trials<'_> {
    /// Tries a group of changes, by their indices. The field has `doubt` left, with just their lines suspended.
    fn run(&mut self, group: &mut [usize], doubt: usize) -> Result<(), OutOfSteps> {
        let lines = self.lines_of(group);
        let spans = [0, 1].map(|axis| {
            let firsts = group.iter().map(|&index| self.lines_at(index)[axis]);
            firsts.clone().min().unwrap_or(0)..firsts.max().unwrap_or(0)
        });
        let axis = usize::from(spans[1].len() > spans[0].len());
        if spans[axis].is_empty() {
            for &index in &*group {
                self.doubts[index] = doubt - self.colors_lost_after(self.changes[index], &lines)?;
            }
            return Ok(());
        }
        let middle = spans[axis].start + spans[axis].len().div_ceil(2);
        group.sort_by_key(|&index| self.lines_at(index)[axis]);
        let (first, second) = group.split_at_mut(group.partition_point(|&index| self.lines_at(index)[axis] < middle));
        for half in [first, second] {
            let touched = self.lines_of(half);
            let others: Vec<_> = lines.iter().copied().filter(|line| !touched.contains(line)).collect();
            let length = self.field.trail().len();
            let lost = self.resume(&others)?;
            self.run(half, doubt - lost)?;
            self.take_back(&others, length);
        }
        Ok(())
    }

    fn colors_lost_after(&mut self, change: CellChange, lines: &[usize]) -> Result<usize, OutOfSteps> {
        let rule_of = |&line: &usize| {
            let cell_at = |cell| if change.cells.contains(&cell) { change.to } else { self.picture.cells()[cell] };
            let cells: Vec<_> = self.field.cells_of(line).map(cell_at).collect();
            line::rule(&Block::of_line(&cells), self.inks)
        };
        let mut rules: Vec<_> = lines.iter().map(rule_of).collect();
        let length = self.field.trail().len();
        self.field.spend(self.picture.width() + self.picture.height());
        for (&line, rule) in lines.iter().zip(&mut rules) {
            self.field.swap_rule(line, rule);
        }
        let lost = self.resume(lines)?;
        self.take_back(lines, length);
        for (&line, rule) in lines.iter().zip(&mut rules) {
            self.field.swap_rule(line, rule);
        }
        Ok(lost)
    }

    /// Applies suspended lines, and returns how much doubt that removed.
    fn resume(&mut self, lines: &[usize]) -> Result<usize, OutOfSteps> {
        let length = self.field.trail().len();
        for &line in lines {
            self.field.resume(line);
        }
        propagate(&mut self.field)?;
        Ok(colors_lost_since(&self.field, length))
    }

    /// Undoes [`resume`](Self::resume), back to this length of the trail.
    fn take_back(&mut self, lines: &[usize], length: usize) {
        self.field.undo_to(length);
        for &line in lines {
            self.field.suspend(line);
        }
    }

    /// The row and the column of a change's first cell.
    fn lines_at(&self, index: usize) -> [usize; 2] {
        self.lines_through(self.changes[index].cells[0])
    }

    fn lines_through(&self, cell: usize) -> [usize; 2] {
        [cell / self.picture.width(), self.picture.height() + cell % self.picture.width()]
    }

    /// The lines that a group touches, in order.
    fn lines_of(&self, group: &[usize]) -> Vec<usize> {
        let cells = group.iter().flat_map(|&index| self.changes[index].cells());
        let mut lines: Vec<_> = cells.flat_map(|cell| self.lines_through(cell)).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

/// The picture solves its own clues, so there is no contradiction to stop for.
fn propagate(field: &mut Candidates) -> Result<(), OutOfSteps> {
    field.propagate().map_err(|_| OutOfSteps)
}

fn doubt_of(field: &Candidates) -> usize {
    field.cells().iter().map(|colors| colors.count_ones() as usize - 1).sum()
}

fn colors_lost_since(field: &Candidates, length: usize) -> usize {
    field.trail()[length..].iter().map(|narrowing| narrowing.lost.count_ones() as usize).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::Ink;
    use crate::testing::{any_board, seeded};

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn shared_trials_agree_with_solving_each_picture_anew(board in any_board(7, 5), stride in 1..4usize) {
            let picture = board.without_crosses();
            let colors = [Cell::Empty, Cell::FILLED, Cell::Filled(Ink::new(1).unwrap())];
            let cells = (0..picture.cells().len()).step_by(stride);
            let last = picture.cells().len() - 1;
            let cells = cells.map(|cell| if cell % 3 == 0 { [cell, cell, last, last] } else { [cell; 4] });
            let changes: Vec<_> = cells.flat_map(|cells| colors.map(|to| CellChange { cells, to })).collect();
            let (doubts, _) = LineLogic::doubts_if_changed(&picture, None, &changes, u64::MAX).unwrap();
            for (change, doubt) in changes.iter().zip(doubts) {
                let mut cells = picture.cells().to_vec();
                change.cells().for_each(|cell| cells[cell] = change.to);
                let changed = Board::new(picture.width(), cells).unwrap();
                prop_assert_eq!(doubt, LineLogic::new(&changed, None, u64::MAX).unwrap().doubt);
            }
        }
    }
}
