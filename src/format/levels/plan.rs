//! What classifying a value comes to: which of its fields are which parts of a puzzle. Reading follows from that.

use super::context::Context;
use super::field::Field;
use super::nonogram::{self, NonogramFields};
use super::record::Record;
use super::{houses, sudoku};
use crate::base::{Diagnostic, Result};
use crate::format::{Evidence, Guess, Role, Source, progress};
use crate::puzzle::Body;

pub struct LevelPlan<'t> {
    pub parts: Parts<'t>,
    pub evidence: Evidence,
    pub guess: Option<Guess>,
}

pub enum Parts<'t> {
    Nonogram(Box<NonogramFields<'t>>),
    /// A progress string, which stands for the picture that it draws.
    Progress(Field<'t>),
    Sudoku {
        problem: Field<'t>,
        solution: Option<Field<'t>>,
    },
    /// A solution, and the cells of it that have the role of givens or of blanks.
    Selection {
        solution: Field<'t>,
        role: Role,
        cells: Field<'t>,
    },
    /// A level that cannot be read, with the field that shows it to be one.
    Fault(Role, Field<'t>, Diagnostic),
}

impl<'t> LevelPlan<'t> {
    pub fn new(parts: Parts<'t>, evidence: Evidence) -> Self {
        let guess = if let Parts::Nonogram(fields) = &parts { fields.guess() } else { None };
        Self { parts, evidence, guess }
    }

    /// `record` is the one that its fields are in, if there is one.
    pub fn read(&self, source: &Source, record: Option<&Record<'t>>, context: &Context<'t>) -> Result<Body> {
        let rules = || match record {
            Some(record) => houses::of_record(record, &context.sudoku_rules),
            None => context.sudoku_rules.clone(),
        };
        match &self.parts {
            Parts::Nonogram(fields) => fields.read(source),
            Parts::Progress(field) => nonogram::decode(source, field.node).map(progress::body),
            Parts::Sudoku { problem, solution } => {
                sudoku::body(source, problem.node, solution.as_ref().map(|field| field.node), &rules())
            }
            Parts::Selection { solution, role, cells } => {
                sudoku::from_selection(source, solution.node, cells.node, *role == Role::Givens, &rules())
            }
            Parts::Fault(_, _, error) => Err(error.clone()),
        }
    }

    /// The fields that hold the puzzle itself.
    pub fn fields(&self) -> Vec<(Role, &Field<'t>)> {
        let mut fields = Vec::new();
        match &self.parts {
            Parts::Nonogram(nonogram) => {
                fields.extend(nonogram.picture.iter().map(|picture| (Role::Picture, picture)));
                fields.extend([Role::Rows, Role::Columns].into_iter().zip(nonogram.clues.iter().flatten()));
            }
            Parts::Progress(field) => fields.push((Role::Picture, field)),
            Parts::Sudoku { problem, solution } => {
                fields.push((Role::Problem, problem));
                fields.extend(solution.iter().map(|solution| (Role::Solution, solution)));
            }
            Parts::Selection { solution, role, cells } => fields.extend([(Role::Solution, solution), (*role, cells)]),
            Parts::Fault(role, field, _) => fields.push((*role, field)),
        }
        fields
    }

    /// Whether it reads every field that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        let own = self.fields();
        other.fields().iter().all(|(_, field)| own.iter().any(|(_, read)| read.is(field)))
    }
}

impl<'t> Parts<'t> {
    pub fn nonogram(fields: NonogramFields<'t>) -> Self {
        Self::Nonogram(Box::new(fields))
    }

    pub fn sudoku(problem: &Field<'t>, solution: Option<&Field<'t>>) -> Self {
        Self::Sudoku { problem: problem.clone(), solution: solution.cloned() }
    }
}
