//! Looks through a project for the files that hold its levels.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use super::evidence::{self, Hint, Strength};
use crate::base::id;
use crate::format::{self, FileFacts, Reading, Table, TableKey, art, keys};
use crate::project::files::discover::{Input, discover};
use crate::project::files::output::DEFAULT_FOLDER;
use crate::project::files::paths::{extension, or_current};
use crate::project::files::source::{DiscoverOptions, InputFile, Suffixes};
use crate::puzzle::check::{self, Verdict};
use crate::puzzle::{Fingerprint, Puzzle, PuzzleKind};

/// Enough for any level that people play, and little enough for a wrong guess at one to cost no time.
pub const BUDGET: u64 = 1_000_000;

/// Paths start at the project, and have `/`.
#[derive(Default)]
pub struct Scan {
    pub files: Vec<LevelFile>,
    /// Each other file that a search of its folder would read.
    pub others: Vec<(String, LeftOut)>,
}

pub struct LevelFile {
    pub path: String,
    pub source: InputFile,
    pub table: Table,
    hint: Hint,
    strength: Strength,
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

/// With a `kind`, puzzles of the other kind are left out.
pub fn run(dir: &Path, kind: Option<PuzzleKind>) -> Scan {
    let options = DiscoverOptions {
        skip: vec![dir.join(DEFAULT_FOLDER)],
        pairs: Some(Suffixes::default()),
        ..DiscoverOptions::default()
    };
    let (dir, mut scan) = (or_current(dir), Scan::default());
    let sources = if dir.is_dir() { discover(vec![Input::Path(dir.into())], &options).sources } else { Vec::new() };
    for file in sources.into_par_iter().map(|source| weigh(source, dir)).collect::<Vec<_>>() {
        match file {
            Ok(file) => scan.files.push(file),
            Err(other) => scan.others.push(other),
        }
    }
    scan.leave_out(LeftOut::Test, |file| file.hint == Hint::Test);
    scan.leave_out(LeftOut::OtherKind, |file| kind.is_some() && file.puzzles().all(|it| Some(it.body.kind()) != kind));
    let is_solved = |file: &LevelFile| file.table.keys.iter().any(|key| key.line.starts_with("solved"));
    let has_puzzles = !scan.files.iter().all(is_solved);
    scan.leave_out(LeftOut::Solutions, |file| has_puzzles && is_solved(file));
    scan.leave_out_stray_pictures();
    scan.leave_out_stray_grids();
    scan.leave_out_copies();
    scan
}

fn weigh(source: InputFile, dir: &Path) -> Result<LevelFile, (String, LeftOut)> {
    let path = source.path.strip_prefix(dir).unwrap_or(&source.path);
    let (path, extension) = (path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), extension(path));
    let (is_picture, is_script) = (art::EXTENSIONS.contains(&&*extension), evidence::is_script_or_scene(&extension));
    let is_mask = source.reveal.is_some() || path.to_uppercase().contains(&Suffixes::default().mask);
    let hint =
        Some(evidence::hint(&path, is_picture)).filter(|&it| !is_mask || it == Hint::Test).unwrap_or(Hint::Levels);
    let is_expected = hint == Hint::Levels && !is_script || format::is_puzzle_extension(&extension);
    if is_picture && !is_expected {
        return Err((path, LeftOut::Picture));
    }
    let Ok(bytes) = source.bytes() else { return Err((path, LeftOut::Unrelated)) };
    if !is_expected && !evidence::has_a_trace_of_levels(&bytes, is_script) {
        return Err((path, LeftOut::Unrelated));
    }
    let file = FileFacts::with_extension(&extension);
    let (plain, has_errors) = match format::read(&bytes, file) {
        Ok(Reading::Levels(document)) => (Some(Table { keys: Vec::new(), document }), true),
        Ok(Reading::NoLevel(_)) => (None, false),
        Err(_) => (None, true),
    };
    let is_worth_a_survey = has_errors || hint == Hint::Levels || !is_script;
    let survey = || is_worth_a_survey.then(|| format::survey(&bytes, file).table).flatten();
    let table = plain.filter(|table| table.faults() == 0).or_else(survey);
    let strength = table.as_ref().map(|table| evidence::strength(table, hint, &extension));
    let reason = match (table, strength) {
        (Some(table), Some(strength)) if strength > Strength::Unlikely || is_mask => {
            let table = with_own_numbers(table, &bytes, file);
            drop(bytes);
            return Ok(LevelFile { path, source, table, hint, strength: strength.max(Strength::Bare) });
        }
        _ if is_picture => LeftOut::Picture,
        (Some(table), _) if table.keys.is_empty() => LeftOut::OtherGrid,
        _ if has_errors && (hint == Hint::Levels || hint == Hint::None && !is_script || is_expected) => {
            LeftOut::Damaged
        }
        _ if is_expected && (format::is_level_extension(&extension) || evidence::is_level_name(folder_of(&path))) => {
            LeftOut::Unread
        }
        _ => LeftOut::Unrelated,
    };
    Err((path, reason))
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

impl Scan {
    fn leave_out(&mut self, reason: LeftOut, mut is_out: impl FnMut(&LevelFile) -> bool) {
        self.others.extend(self.files.extract_if(.., |file| is_out(file)).map(|file| (file.path, reason)));
    }

    /// In a folder of art, a few pictures are small and plain enough to pass for levels.
    fn leave_out_stray_pictures(&mut self) {
        let mut margins = HashMap::<String, i64>::new();
        let pictures = self.files.iter().filter(|file| file.table.document.is_image).map(|file| (&file.path, 1));
        let art = self.others.iter().filter(|(_, reason)| *reason == LeftOut::Picture).map(|(path, _)| (path, -1));
        for (path, vote) in pictures.chain(art) {
            *margins.entry(folder_of(path).to_owned()).or_default() += vote;
        }
        let is_stray = |file: &LevelFile| file.source.reveal.is_none() && margins[folder_of(&file.path)] < 0;
        self.leave_out(LeftOut::Picture, |file| file.table.document.is_image && is_stray(file));
    }

    /// A solver's example and a bare picture are levels only in a game that has no others.
    fn leave_out_stray_grids(&mut self) {
        let mut counts = HashMap::<_, usize>::new();
        for file in &self.files {
            *counts.entry(file.home()).or_default() += file.table.levels();
        }
        let level_folders = self.files.iter().filter(|file| file.hint != Hint::Other).map(|file| folder_of(&file.path));
        let level_folders: HashSet<_> = level_folders.map(str::to_owned).collect();
        let is_clear = |file: &LevelFile| {
            let is_script = evidence::is_script_or_scene(&extension(&file.source.path));
            let is_lone = counts[&file.home()] == 1 && (is_script || file.hint != Hint::Levels);
            // Among other levels, one may well be called `demo`.
            let is_among_levels = !is_script && level_folders.contains(folder_of(&file.path));
            let is_set_apart = file.hint == Hint::Other && file.table.levels() < 3 && !is_among_levels;
            file.strength >= Strength::Named && !is_lone && !is_set_apart
        };
        let has_clear = self.files.iter().any(is_clear);
        let is_likely = |file: &LevelFile| file.strength >= Strength::Named || file.is_mostly_unique();
        self.leave_out(LeftOut::OtherGrid, |file| {
            if has_clear { !is_clear(file) } else { file.hint == Hint::Other || !is_likely(file) }
        });
    }

    /// A build or a web site may have the levels a second time. The folder with more counts, and then the nearer one.
    fn leave_out_copies(&mut self) {
        let mut homes = BTreeMap::<_, HashSet<_>>::new();
        for file in &self.files {
            homes.entry(file.home()).or_default().extend(file.puzzles().map(|puzzle| Fingerprint::of(&puzzle.body)));
        }
        let mut homes = Vec::from_iter(homes);
        homes.sort_by_key(|((root, _), puzzles)| (root.starts_with("docs"), Reverse(puzzles.len()), root.len()));
        let (mut seen, mut copies) = (HashSet::new(), HashSet::new());
        for (home, puzzles) in homes {
            if puzzles.is_subset(&seen) {
                copies.insert(home);
            }
            seen.extend(puzzles);
        }
        self.leave_out(LeftOut::Copy, |file| copies.contains(&file.home()));
    }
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

    fn is_mostly_unique(&self) -> bool {
        let is_unique =
            |puzzle: &&Puzzle| check::check(&puzzle.body, BUDGET).is_ok_and(|it| it.verdict == Verdict::Unique);
        2 * self.puzzles().filter(is_unique).count() > self.table.levels()
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
