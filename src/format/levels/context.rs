//! What the way to a value says about it.

use super::field::Field;
use super::plan::{LevelPlan, Parts};
use super::record::{Record, is_step};
use super::{classify, houses};
use crate::format::sudoku_rules::SudokuRules;
use crate::format::tree::{Node, NodeKind};
use crate::format::{Evidence, Source, digits, labels, words};
use crate::puzzle::{Body, Metadata};

#[derive(Clone, Default)]
pub struct Context<'t> {
    /// What collections around it say of all their levels.
    pub metadata: Metadata,
    pub palette: Option<Field<'t>>,
    pub sudoku_rules: SudokuRules<'t>,
    /// The keys on the way, with `*` for the items of a list.
    pub path: String,
    depth: usize,
    /// Whether the file's name, a key on the way or a level beside it says that it is one.
    pub is_vouched: bool,
    /// Whether it lies in a script or a scene, where a `grid` may be anything.
    is_in_program: bool,
}

impl<'t> Context<'t> {
    pub fn of_root(source: &Source, root: Node) -> Self {
        let is_in_program = root.kind() == NodeKind::Scope;
        // A module that is nothing but one exported literal is a data file in all but name.
        let mut members = root.members();
        let is_data =
            !is_in_program || matches!((members.next(), members.next()), (Some((key, _)), None) if key.is_empty());
        let is_vouched = source.file.is_named_for_levels || is_data && source.file.is_in_level_folder;
        Self { is_vouched, is_in_program, ..Self::default() }
    }

    /// What holds for all members of a map.
    pub fn within(&self, record: &Record<'t>) -> Self {
        if record.is_scope() {
            return self.clone();
        }
        let metadata = labels::inherit(record.metadata(), &self.metadata);
        let palette = classify::own_palette(record).or_else(|| self.palette.clone());
        Self { metadata, palette, sudoku_rules: houses::of_collection(record, &self.sudoku_rules), ..self.clone() }
    }

    /// One step down. `step` is the key, or `*`.
    pub fn under(&self, key: &str, step: &str) -> Self {
        let step = if step.is_empty() || step.contains('.') { "*" } else { step };
        let path = if self.path.is_empty() { step.to_owned() } else { format!("{}.{step}", self.path) };
        let is_vouched = self.is_vouched || words::names_levels(key);
        Self { path, depth: self.depth + 1, is_vouched, ..self.clone() }
    }

    /// The next step on the declared way to the records, until they are reached.
    pub fn declared_step<'s>(&self, source: &Source<'s>) -> Option<&'s str> {
        source.file.declared.records.as_ref()?.steps().nth(self.depth)
    }

    /// Whether the declared way, if there is one, goes through this key.
    pub fn leads_through(&self, source: &Source, key: &str) -> bool {
        self.declared_step(source).is_none_or(|step| is_step(key, step))
    }

    pub fn is_declared_record(&self, source: &Source) -> bool {
        source.file.declared.records.as_ref().is_some_and(|path| path.steps().count() == self.depth)
    }

    /// Whether more than its shape shows that this is a level, and no tile map, mask or matrix.
    pub fn confirms(&self, plan: &LevelPlan, body: Option<&Body>) -> bool {
        let fields = plan.fields();
        let has_clues = matches!(&plan.parts, Parts::Nonogram(nonogram) if nonogram.clues.is_some());
        let obeys_rules = match body {
            Some(Body::Sudoku(sudoku)) => {
                const LEAST_CLASSIC_GIVENS: usize = 17;
                let givens = sudoku.givens();
                let least_givens = LEAST_CLASSIC_GIVENS * givens.digits().len() / digits::CELLS;
                givens.blanks() > 0
                    && givens.filled_cells().count() >= least_givens
                    && sudoku.houses().conflicts(givens).is_empty()
            }
            Some(Body::Nonogram(_)) => has_clues,
            Some(Body::Art(_)) | None => false,
        };
        let has_usual_key = plan.evidence == Evidence::UsualKeys
            && fields.iter().any(|(_, field)| field.is_named(classify::PICTURE_KEYS))
            && body.is_some();
        obeys_rules
            || self.is_vouched
            || fields.iter().any(|(_, field)| words::names_levels(&field.key))
            || has_usual_key && !self.is_in_program
    }
}
