//! A nonogram partway solved: the colours left to each cell, line logic to narrow them, and a trail to undo it.

use std::collections::VecDeque;
use std::iter::StepBy;
use std::ops::Range;

use super::line::{self, ColorSet, Rule};
use crate::base::Grid;
use crate::puzzle::{Board, Cell, Clues};

/// Cells count row by row. Lines count the rows, then the columns.
pub struct Candidates {
    width: usize,
    height: usize,
    cells: Vec<ColorSet>,
    rules: Vec<Box<dyn Rule>>,
    /// The lines that have changed since their rule was applied.
    pending: VecDeque<usize>,
    is_pending: Vec<bool>,
    /// The changes that can be undone, oldest first.
    trail: Vec<Narrowing>,
    /// For each cell, its latest change in the trail.
    latest: Vec<Option<u32>>,
    pub steps_left: u64,
    line: Vec<ColorSet>,
    scratch: Vec<u64>,
}

/// A cell's loss of some colours.
#[derive(Clone, Copy)]
pub struct Narrowing {
    pub cell: u32,
    pub lost: ColorSet,
    pub cause: Cause,
    /// The same cell's change before this one.
    previous: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Assumption,
    Line(u32),
    Nogood(u32),
}

/// Why narrowing cannot go on.
#[derive(Clone, Copy)]
pub enum Stop {
    Contradiction(Cause),
    OutOfSteps,
}

impl Candidates {
    /// A field where only the cells of `start` are known, and every line is pending. `inks` counts at least those of
    /// the clues and of the start.
    pub fn new(clues: &Clues, start: Option<&Board>, inks: usize, budget: u64) -> Self {
        let (width, height) = (clues.width(), clues.height());
        let any_color = (2 << inks) - 1;
        let colors_of = |&cell: &Cell| if cell == Cell::Empty { any_color } else { line::color_of(cell) };
        let given = start.map(|start| start.cells().iter().map(colors_of).collect());
        Self {
            width,
            height,
            cells: given.unwrap_or_else(|| vec![any_color; width * height]),
            rules: clues.lines().map(|(_, clue)| line::rule(clue, inks)).collect(),
            pending: (0..height + width).collect(),
            is_pending: vec![true; height + width],
            trail: Vec::new(),
            latest: vec![None; width * height],
            steps_left: budget,
            line: Vec::new(),
            scratch: Vec::new(),
        }
    }

    pub fn cells(&self) -> &[ColorSet] {
        &self.cells
    }

    pub fn is_open(&self, cell: usize) -> bool {
        !self.cells[cell].is_power_of_two()
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.is_open(cell))
    }

    /// The picture, once no cell is open.
    pub fn board(&self) -> Board {
        Board::from_grid(Grid::new(self.width, self.cells.iter().copied().map(line::cell_of).collect()))
    }

    pub fn trail(&self) -> &[Narrowing] {
        &self.trail
    }

    /// Counts work that is done already. The next line to be solved finds out if it was too much.
    pub fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps as u64);
    }

    /// Applies line logic for good until it finds no more. Returns how many sweeps, over the rows and the columns by
    /// turns, it took to find the last thing.
    pub fn sweep(&mut self) -> Result<usize, Stop> {
        let (mut sweeps, mut needed, mut in_rows) = (0, 0, None);
        while let Some(&line) = self.pending.front() {
            let is_row = line < self.height;
            if in_rows != Some(is_row) {
                sweeps += 1;
                in_rows = Some(is_row);
            }
            self.solve_next_line()?;
            if !self.trail.is_empty() {
                needed = sweeps;
                self.commit();
            }
        }
        Ok(needed)
    }

    /// Applies line logic until it finds no more, in a way that can be undone.
    pub fn propagate(&mut self) -> Result<(), Stop> {
        while self.solve_next_line()? {}
        Ok(())
    }

    /// Sets a line's rule aside until [`resume`](Self::resume). It counts as pending, so no change queues it.
    pub fn suspend(&mut self, line: usize) {
        if std::mem::replace(&mut self.is_pending[line], true) {
            self.pending.retain(|&other| other != line);
        }
    }

    /// Queues a line that was suspended.
    pub fn resume(&mut self, line: usize) {
        self.pending.push_back(line);
    }

    /// Exchanges the rule of a line that is suspended.
    pub fn swap_rule(&mut self, line: usize, rule: &mut Box<dyn Rule>) {
        std::mem::swap(&mut self.rules[line], rule);
    }

    /// Applies the rule of one pending line. False if there was none.
    pub fn solve_next_line(&mut self) -> Result<bool, Stop> {
        let Some(&line) = self.pending.front() else { return Ok(false) };
        let cells = self.cells_of(line);
        self.steps_left = self.steps_left.checked_sub(self.cost_of(line)).ok_or(Stop::OutOfSteps)?;
        self.line.clear();
        self.line.extend(cells.clone().map(|cell| self.cells[cell]));
        if !self.rules[line].narrow(&mut self.line, &mut self.scratch) {
            return Err(Stop::Contradiction(Cause::Line(line as u32)));
        }
        // The line stays pending meanwhile, so that its own changes do not queue it again.
        for (index, cell) in cells.enumerate() {
            if self.line[index] != self.cells[cell] {
                self.restrict(cell, self.line[index], Cause::Line(line as u32));
            }
        }
        self.pending.pop_front();
        self.is_pending[line] = false;
        Ok(true)
    }

    /// Leaves a cell only those of its colours that are in `kept`: some, but not all.
    pub fn restrict(&mut self, cell: usize, kept: ColorSet, cause: Cause) {
        debug_assert!(self.cells[cell] & kept != 0 && self.cells[cell] & !kept != 0);
        let previous = self.latest[cell].replace(self.trail.len() as u32);
        self.trail.push(Narrowing { cell: cell as u32, lost: self.cells[cell] & !kept, cause, previous });
        self.cells[cell] &= kept;
        for line in [cell / self.width, self.height + cell % self.width] {
            if !std::mem::replace(&mut self.is_pending[line], true) {
                self.pending.push_back(line);
            }
        }
    }

    /// Goes back to when the trail had this length, which must be a time when no line was pending.
    pub fn undo_to(&mut self, length: usize) {
        for change in self.trail.drain(length..).rev() {
            self.cells[change.cell as usize] |= change.lost;
            self.latest[change.cell as usize] = change.previous;
        }
        for line in self.pending.drain(..) {
            self.is_pending[line] = false;
        }
    }

    /// Makes every change permanent, and empties the trail.
    pub fn commit(&mut self) {
        for change in self.trail.drain(..) {
            self.latest[change.cell as usize] = None;
        }
    }

    /// A cell's changes with their places in the trail, latest first.
    pub fn history(&self, cell: usize) -> impl Iterator<Item = (usize, ColorSet)> {
        let places = std::iter::successors(self.latest[cell], |&place| self.trail[place as usize].previous);
        places.map(|place| (place as usize, self.trail[place as usize].lost))
    }

    pub fn cells_of(&self, line: usize) -> StepBy<Range<usize>> {
        match line.checked_sub(self.height) {
            None => (line * self.width..(line + 1) * self.width).step_by(1),
            Some(column) => (column..self.cells.len()).step_by(self.width),
        }
    }

    /// [`Rule::blame`] for a line.
    pub fn blame(&mut self, line: usize, cells: &[ColorSet], suspects: &mut [ColorSet]) {
        self.spend(2 * self.cost_of(line) as usize);
        self.rules[line].blame(cells, suspects, &mut self.scratch);
    }

    fn cost_of(&self, line: usize) -> u64 {
        self.rules[line].cost() * if line < self.height { self.width } else { self.height } as u64
    }
}
