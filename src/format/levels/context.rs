//! What a value inherits from the maps and lists around it.

use super::field::Field;
use super::record::Record;
use super::{houses, nonogram};
use crate::format::sudoku::rules::SudokuRules;
use crate::format::{Role, Source, keys};
use crate::puzzle::Metadata;

#[derive(Clone, Default)]
pub struct Context<'t> {
    /// What the collections around the value say of all their levels.
    pub metadata: Metadata,
    pub palette: Option<Field<'t>>,
    pub sudoku_rules: SudokuRules<'t>,
    /// The keys on the way, with `*` for the items of a list.
    pub path: String,
    pub depth: usize,
    pub is_item: bool,
    pub standing: Standing,
}

/// How readily a value is taken for a level.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    /// In a script or a scene, with no word such as `levels` on the way. A grid there may be anything.
    Incidental,
    Plain,
    /// The value is the whole file, or lies beside levels, so even a small grid counts.
    #[default]
    Expected,
}

impl<'t> Context<'t> {
    /// What holds for all members of a map.
    pub fn within(&self, record: &Record<'t>) -> Self {
        if record.is_scope() {
            // A module that is nothing but one exported literal is a data file in all but name.
            let is_data = matches!(&record.fields[..], [only] if only.key.is_empty() && only.node.is_container())
                && self.depth == 0;
            return Self { standing: if is_data { self.standing } else { Standing::Incidental }, ..self.clone() };
        }
        Self {
            metadata: keys::inherit(record.metadata(), &self.metadata),
            palette: nonogram::own_palette(record).or_else(|| self.palette.clone()),
            sudoku_rules: houses::of_collection(record, &self.sudoku_rules),
            standing: if self.standing == Standing::Incidental { self.standing } else { Standing::Plain },
            ..self.clone()
        }
    }

    /// One step down: to the member with this key, or without one to the items of a list.
    pub fn under(&self, key: Option<&str>, has_many_keys: bool) -> Self {
        let step = key.filter(|key| !key.is_empty() && !key.contains('.') && !has_many_keys).unwrap_or("*");
        let path = if self.path.is_empty() { step.to_owned() } else { format!("{}.{step}", self.path) };
        let is_named = key.is_some_and(|key| Role::Levels.is_in(key)) && self.standing == Standing::Incidental;
        let standing = if is_named { Standing::Plain } else { self.standing };
        Self { path, depth: self.depth + 1, is_item: key.is_none(), standing, ..self.clone() }
    }

    /// The next step on the declared way to the records, until they are reached.
    pub fn declared_step<'s>(&self, source: &Source<'s>) -> Option<&'s str> {
        source.file.declared.records.as_ref()?.steps().nth(self.depth)
    }

    /// Whether the declared way, if there is one, goes through this key.
    pub fn leads_through(&self, source: &Source, key: &str) -> bool {
        self.declared_step(source).is_none_or(|step| keys::is_step(key, step))
    }

    pub fn is_declared_record(&self, source: &Source) -> bool {
        source.file.declared.records.as_ref().is_some_and(|path| path.steps().count() == self.depth)
    }
}
