//! Reads one file of a project, and judges whether it could hold levels.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use super::evidence::{self, Hint, Strength};
use crate::base::id;
use crate::format::{self, Declaration, FileFacts, Reading, Table, TableKey, keys};
use crate::project::files::paths::{extension, stem, with_slashes};
use crate::project::files::source::{InputFile, Suffixes};
use crate::puzzle::Puzzle;

/// A file that reads as levels.
pub struct LevelFile {
    /// It starts at the project, and has `/`.
    pub path: String,
    pub source: InputFile,
    pub table: Table,
    pub hint: Hint,
    pub strength: Strength,
}

/// Why a file is not taken for levels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    /// It seems meant as a level, and has an error.
    Damaged,
    /// It lies where levels do, and none was found in it.
    Unread,
    Test,
    Copy,
    /// It has only the solutions of sudoku.
    Solutions,
    OtherKind,
    OtherGrid,
    Picture,
    /// Nothing suggests a level in it.
    Unrelated,
}

/// A file's path from the project in `dir`, and what that suggests.
pub fn locate(source: &InputFile, dir: &Path) -> (String, Hint) {
    let path = relative(&source.path, dir);
    let hint = evidence::hint(&path, source.is_picture());
    (path, if is_mask(source) && hint != Hint::Test { Hint::Levels } else { hint })
}

pub fn relative(path: &Path, dir: &Path) -> String {
    with_slashes(path.strip_prefix(dir).unwrap_or(path))
}

pub fn is_script(source: &InputFile) -> bool {
    evidence::is_script_or_scene(&extension(&source.path))
}

pub fn is_mask(source: &InputFile) -> bool {
    let name = stem(&source.path).to_uppercase();
    source.reveal.is_some() || name.ends_with(&Suffixes::default().mask)
}

/// How `init` reads a file. With any `id` declared, ids that repeat are kept as they are.
pub fn facts(extension: &str) -> FileFacts<'_> {
    static DECLARED: LazyLock<Declaration> =
        LazyLock::new(|| Declaration { id: "{own}".parse().ok(), ..Declaration::default() });
    FileFacts { extension, declared: &DECLARED, note: None }
}

/// The table that reads a file, and how surely that gives levels.
pub fn weigh(source: &InputFile, path: &str, hint: Hint) -> Result<(Table, Strength), LeftOut> {
    let (extension, is_picture, is_script) = (extension(&source.path), source.is_picture(), is_script(source));
    let is_expected = hint == Hint::Levels && !is_script || format::is_puzzle_extension(&extension);
    if is_picture && !is_expected {
        return Err(LeftOut::Picture);
    }
    let bytes = source.bytes().map_err(|_| if is_expected { LeftOut::Damaged } else { LeftOut::Unrelated })?;
    if !is_expected && !evidence::has_a_trace_of_levels(&bytes, is_script) {
        return Err(LeftOut::Unrelated);
    }
    let file = FileFacts { note: source.note(), ..facts(&extension) };
    let (plain, has_errors) = match format::read(&bytes, file) {
        Ok(Reading::Levels(document)) => (Some(Table { keys: Vec::new(), document }), true),
        Ok(Reading::NoLevel(_)) => (None, false),
        Err(_) => (None, true),
    };
    let is_worth_a_survey = has_errors || hint == Hint::Levels || !is_script;
    let survey = || is_worth_a_survey.then(|| format::survey(&bytes, file).table).flatten();
    if let Some(table) = plain.filter(|table| table.faults() == 0).or_else(survey) {
        let strength = if is_mask(source) { Strength::Proven } else { evidence::strength(&table, hint, &extension) };
        if strength > Strength::Unlikely {
            return Ok((with_own_numbers(table, &bytes, file), strength));
        } else if table.keys.is_empty() && !is_picture {
            return Err(LeftOut::OtherGrid);
        }
    }
    let is_among_levels = format::is_level_extension(&extension) || evidence::is_level_name(folder_of(path));
    Err(match hint {
        _ if is_picture => LeftOut::Picture,
        Hint::Levels if has_errors => LeftOut::Damaged,
        _ if has_errors && (is_expected || hint == Hint::None && !is_script) => LeftOut::Damaged,
        _ if is_expected && is_among_levels => LeftOut::Unread,
        _ => LeftOut::Unrelated,
    })
}

/// Declares a field such as `stage` as the id, if it numbers the levels of a list that have no other.
fn with_own_numbers(table: Table, bytes: &[u8], file: FileFacts) -> Table {
    const WORDS: &[&str] = &["stage", "level", "number", "index", "no", "num", "id"];
    let puzzles = || table.document.entries.iter().flat_map(|entry| Some((&entry.id, entry.puzzle.as_ref().ok()?)));
    let numbers = |key: &String| {
        let numbers = puzzles().map(|(_, puzzle)| puzzle.metadata.fields.get(key)?.as_u64());
        numbers.collect::<Option<HashSet<_>>>().is_some_and(|numbers| numbers.len() == table.levels())
    };
    let has_no_ids = table.levels() > 1 && puzzles().all(|(id, puzzle)| *id == puzzle.metadata.title);
    let mut fields = puzzles().take(1).flat_map(|(_, puzzle)| puzzle.metadata.fields.keys()).filter(|_| has_no_ids);
    let key = fields.find(|key| keys::words(key).all(|word| keys::is_one_of(word, WORDS)) && numbers(key));
    let keys =
        key.map(|key| [&table.keys[..], &[TableKey::sure(format!("fields.id = {}", format::quoted(key)))]].concat());
    keys.and_then(|keys| Table::run(keys, bytes, file)).filter(|it| it.levels() == table.levels()).unwrap_or(table)
}

impl LevelFile {
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.table.document.entries.iter().flat_map(|entry| &entry.puzzle)
    }

    /// The nearest folder above it that is named for levels, or else its own, and its extension.
    pub fn home(&self) -> (String, String) {
        let mut folders = id::folders_above(&self.path).collect::<Vec<_>>().into_iter().rev();
        let named = folders.find(|folder| evidence::is_level_name(folder.rsplit('/').next().unwrap_or(folder)));
        (named.unwrap_or(folder_of(&self.path)).to_owned(), extension(&self.source.path))
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
