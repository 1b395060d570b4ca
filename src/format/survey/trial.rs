//! Runs the tables that might read a file, and keeps the one that reads the most with the least doubt.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use super::key::{TableKey, declare_symbols};
use crate::base::Diagnostic;
use crate::format::levels::is_featureless;
use crate::format::{Declaration, Document, FileFacts, Reading, read};
use crate::puzzle::Fingerprint;

/// A `[[read]]` table that has been run on a file.
#[derive(Clone, Debug)]
pub struct Table {
    /// There are none if the file reads best as it is.
    pub keys: Vec<TableKey>,
    /// What the file reads as. It has at least one good level.
    pub document: Document,
}

impl Table {
    /// Runs some keys on a file, over what is declared of it already. `None` unless they give a level.
    pub fn run(keys: Vec<TableKey>, bytes: &[u8], file: FileFacts) -> Option<Self> {
        let table = Self { document: read_with(&keys, bytes, file).ok()?, keys };
        (table.levels() > 0).then_some(table)
    }

    /// The keys of several tables as one, with the symbols of all. It has yet to be run.
    pub fn union<'a>(tables: impl Iterator<Item = &'a Self>) -> Vec<TableKey> {
        let (mut keys, mut symbols) = (Vec::<TableKey>::new(), BTreeSet::new());
        for key in tables.flat_map(|table| &table.keys) {
            match toml::from_str::<Declaration>(&key.line) {
                Ok(declared) if !declared.symbols.is_empty() => symbols.extend(declared.symbols.into_keys()),
                _ if keys.iter().any(|known| known.line == key.line) => {}
                _ => keys.push(key.clone()),
            }
        }
        keys.into_iter().chain(declare_symbols(&symbols)).collect()
    }

    pub fn levels(&self) -> usize {
        self.document.entries.len() - self.faults()
    }

    pub fn faults(&self) -> usize {
        self.document.entries.iter().filter(|entry| entry.puzzle.is_err()).count()
    }

    /// Whether it gives other puzzles than an `earlier` table that was beyond doubt.
    pub fn changes(&self, earlier: &Self) -> bool {
        self.differs_from(earlier) && earlier.keys.iter().all(|key| key.doubt.is_none())
    }

    fn rank(&self) -> impl Ord + use<> {
        let puzzles = self.document.entries.iter().flat_map(|entry| &entry.puzzle);
        let drawn = puzzles.filter(|puzzle| !is_featureless(&puzzle.body)).count();
        (Reverse(drawn), self.faults(), self.keys.iter().filter(|key| key.doubt.is_some()).count())
    }

    /// Whether two tables give other puzzles. A stored solution makes no difference.
    fn differs_from(&self, other: &Self) -> bool {
        let puzzles = |table: &Self| {
            let puzzles = table.document.entries.iter().flat_map(|entry| &entry.puzzle);
            puzzles.map(|puzzle| Fingerprint::of(&puzzle.body)).collect::<Vec<_>>()
        };
        puzzles(self) != puzzles(other)
    }
}

/// The file's own reading comes first, with the keys that its errors ask for. Then come the `proposals`.
pub fn best(bytes: &[u8], file: FileFacts, proposals: Vec<Vec<TableKey>>) -> Option<Table> {
    const MOST_PROPOSALS: usize = 24;
    let mut tables = Vec::new();
    let fault = complete(Vec::new(), bytes, file, &mut tables);
    if !tables.iter().any(|table| table.faults() == 0 && table.keys.iter().all(|key| key.doubt.is_none())) {
        let answers: Vec<_> = tables.iter().flat_map(|table| table.keys.clone()).collect();
        for keys in proposals.into_iter().take(MOST_PROPOSALS) {
            // What the file's own reading was in doubt of is no surer as a proposal.
            let keys =
                keys.into_iter().map(|key| answers.iter().find(|it| it.line == key.line).cloned().unwrap_or(key));
            let mut keys: Vec<_> = keys.collect();
            // Other keys could read around a damaged row or clue, and so hide it.
            if let Some((fault, key)) = fault.as_ref().zip(keys.last_mut()) {
                key.doubt.get_or_insert_with(|| format!("without it the file has an error: {}", fault.message()));
            }
            complete(keys, bytes, file, &mut tables);
        }
    }
    // A table that fails on half of the records has only hit on something by chance.
    tables.retain(|table| table.keys.is_empty() || table.faults() < table.levels());
    tables.sort_by_cached_key(Table::rank);
    let (best, others) = tables.split_first()?;
    let (mut best, rank) = (best.clone(), best.rank());
    let is_rival = |other: &&Table| other.rank() == rank && other.differs_from(&best);
    let places: HashSet<_> = best.document.entries.iter().map(|entry| entry.position).collect();
    let has_more = |other: &&Table| {
        let is_alike = |key: &TableKey| key.line.starts_with("records") || best.keys.contains(key);
        other.keys.iter().all(is_alike) && other.document.entries.iter().all(|it| !places.contains(&it.position))
    };
    let rival = others.iter().find(is_rival).map(|other| (other, "the file reads just as well with"));
    if let Some((other, doubt)) =
        rival.or(others.iter().find(has_more).map(|it| (it, "the file has other levels, with")))
    {
        let own = best.keys.iter().position(|key| !other.keys.contains(key));
        let lines = other.keys.iter().filter(|key| !best.keys.contains(key));
        let lines: Vec<_> = lines.map(|key| key.line.replace('\n', " and ")).collect();
        if let Some(own) = own.filter(|_| !lines.is_empty()) {
            best.keys[own].doubt = Some(format!("{doubt} {}", lines.join(" and ")));
        }
    }
    Some(best)
}

/// Adds the table of these keys if it gives a level, and those that also answer the question that it leaves.
/// Returns the error that it leaves, if that is no question.
fn complete(keys: Vec<TableKey>, bytes: &[u8], file: FileFacts, tables: &mut Vec<Table>) -> Option<Diagnostic> {
    const MOST_KEYS: usize = 6;
    const MOST_TABLES: usize = 64;
    let (errors, has_levels) = match read_with(&keys, bytes, file) {
        Ok(document) => {
            let errors = document.entries.iter().filter_map(|entry| entry.puzzle.clone().err()).collect();
            let table = Some(Table { keys: keys.clone(), document }).filter(|table| table.levels() > 0);
            let has_levels = table.is_some();
            tables.extend(table);
            (errors, has_levels)
        }
        Err(error) => (Vec::from_iter(error), false),
    };
    let Some(question) = errors.iter().find(|error| !error.choices().is_empty()) else {
        return errors.into_iter().next();
    };
    for choice in question.choices() {
        let is_confirmed = match choice.split(' ').next().unwrap_or_default() {
            "palette-start" | "square" => true,
            "skip-lines" | "skip-last-lines" => choice.ends_with("= 1"),
            // The list has been read, and only a loose grid beside it is left out.
            "records" => has_levels,
            _ => false,
        };
        let doubt = question.message().split("; add ").next().filter(|_| !is_confirmed).map(str::to_owned);
        if keys.len() < MOST_KEYS && tables.len() < MOST_TABLES {
            let answer = TableKey { line: choice.clone(), doubt };
            complete(keys.iter().cloned().chain([answer]).collect(), bytes, file, tables);
        }
    }
    None
}

/// The error is `None` if the keys are no table, as when one comes twice, or if the file has no level.
fn read_with(keys: &[TableKey], bytes: &[u8], file: FileFacts) -> Result<Document, Option<Diagnostic>> {
    let text: String = keys.iter().flat_map(|key| [&*key.line, "\n"]).collect();
    let declared = toml::from_str::<Declaration>(&text).map_err(|_| None)?.or(file.declared);
    declared.check()?;
    match read(bytes, FileFacts { declared: &declared, ..file })? {
        Reading::Levels(document) => Ok(document),
        Reading::NoLevel(_) => Err(None),
    }
}
