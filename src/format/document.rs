//! What a reader returns: a file's puzzles, each good or bad by itself.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::{Naming, Role};
use crate::base::{Color, Diagnostic, Grid, Position, Result};
use crate::puzzle::{Body, Metadata, MuralPlace, Puzzle, SudokuGrid, SudokuSave};

/// The puzzles of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// What the file turned out to be, for people.
    pub format: &'static str,
    /// Whether the file is a list, even of one. If not, it has at most one entry.
    pub is_list: bool,
    pub is_image: bool,
    /// Where an image lies in a mural.
    pub mural: Option<Box<MuralPlace>>,
    pub entries: Vec<Entry>,
    pub warnings: Vec<Diagnostic>,
    /// The keys beside the levels that nothing was read from.
    pub unread: BTreeSet<String>,
    accounts: HashSet<Arc<Account>>,
    failures: usize,
}

/// One record of a file. A bad one keeps its place, so that the ids of the others do not shift.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The entry's own id or name, as the file spells it.
    pub id: Option<String>,
    pub position: Position,
    /// How many holes its list has just before it, as in `[null, ...]`. They count as positions.
    pub holes: usize,
    pub puzzle: Result<Puzzle>,
    /// A player's digits and pencil marks, where a text has them beside the sudoku.
    pub state: Option<Box<Result<SudokuSave>>>,
    pub reveal: Option<Box<EntryReveal>>,
    pub account: Option<Arc<Account>>,
}

/// The picture shown on completion, as a level's own record has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryReveal {
    Path(String),
    Pixels(Grid<Color>),
}

/// How a level was read. Levels that were read alike share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Account {
    /// Where such records lie in a tree, as `records` would declare it.
    pub path: Option<String>,
    /// The keys that the puzzle was read from. There are none if the level is a bare value.
    pub parts: Vec<(Role, String)>,
    /// The keys that nothing was read from, as the file spells them.
    pub unread: Vec<String>,
}

/// Past this many bad records, a list with more bad than good is one broken file. That bounds the memory for errors.
const MAX_FAILURES: usize = 1000;

impl Document {
    pub(super) fn new(is_list: bool) -> Self {
        Self { is_list, ..Self::default() }
    }

    pub(super) fn single(position: Position, body: Body) -> Self {
        Self { entries: vec![Entry::new(None, position, Metadata::default(), Ok(body))], ..Self::default() }
    }

    pub(super) fn push(&mut self, entry: Entry) -> Result<()> {
        self.failures += usize::from(entry.puzzle.is_err());
        self.entries.push(entry);
        self.is_list |= self.entries.len() > 1;
        if self.failures > MAX_FAILURES
            && 2 * self.failures > self.entries.len()
            && let Some(first) = self.entries.iter().find_map(|entry| entry.puzzle.as_ref().err())
        {
            return Err(first.clone().about(format!("gave up after {} bad records, the first here", self.failures)));
        }
        Ok(())
    }

    /// Says which keys of the last entry nothing was read from.
    pub(super) fn explain_unread(&mut self, unread: Vec<String>) {
        self.explain(Account { unread, ..Account::default() });
    }

    /// Says how the last entry was read.
    pub(super) fn explain(&mut self, account: Account) {
        let shared = self.accounts.get(&account).cloned().unwrap_or_else(|| Arc::new(account));
        self.accounts.insert(shared.clone());
        if let Some(entry) = self.entries.last_mut() {
            entry.account = Some(shared);
        }
    }

    /// Leaves entries that share an id or a name to be known by position.
    pub(super) fn drop_repeated_ids(&mut self) {
        let key = |entry: &Entry| entry.id.as_deref().map(str::to_lowercase);
        let mut counts = HashMap::<_, usize>::new();
        for key in self.entries.iter().filter_map(key) {
            *counts.entry(key).or_default() += 1;
        }
        let repeated = self.entries.iter_mut().filter(|entry| key(entry).is_some_and(|key| counts[&key] > 1));
        let names: Vec<_> = repeated.filter_map(|entry| Some((entry.id.take()?, entry.position))).collect();
        if let Some((name, position)) = names.first() {
            let message = format!("several entries are called `{name}`, so they go by their positions");
            self.warnings.push(Diagnostic::warning(message).with_hint("give each an id of its own").at(*position));
        }
    }

    /// Gives each complete sudoku to the earlier one that it solves, as where a list of puzzles has a list of
    /// solutions after it.
    pub(super) fn join_solutions(&mut self) {
        let (mut kept, mut unsolved) = (Vec::<Entry>::new(), std::collections::VecDeque::new());
        for entry in std::mem::take(&mut self.entries) {
            if let Ok(Puzzle { body: Body::Sudoku(sudoku), .. }) = &entry.puzzle
                && sudoku.solution().is_none()
            {
                if sudoku.givens().blanks() > 0 {
                    unsolved.push_back(kept.len());
                } else if unsolved.pop_back_if(|last| kept[*last].take_solution(sudoku.givens())).is_some()
                    || unsolved.pop_front_if(|first| kept[*first].take_solution(sudoku.givens())).is_some()
                {
                    continue;
                }
            }
            kept.push(entry);
        }
        self.entries = kept;
    }
}

/// The position of each entry, from 0.
pub fn indexes(entries: &[Entry]) -> Vec<usize> {
    let mut holes = 0;
    let index = |(index, entry): (usize, &Entry)| {
        holes += entry.holes;
        index + holes
    };
    entries.iter().enumerate().map(index).collect()
}

impl Entry {
    /// What a template may make its name of. `index` is from [`indexes`].
    pub fn naming<'a>(&'a self, file: &'a str, folder: &'a Path, index: usize) -> Naming<'a> {
        let own = self.id.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let path = self.account.as_ref().and_then(|account| account.path.as_deref()).unwrap_or_default();
        let list = path.rsplit('.').skip(1).find(|&step| step != "*");
        Naming { own, list, file, folder, index }
    }

    /// An error that has no place yet gets the entry's.
    pub(super) fn new(id: Option<String>, position: Position, metadata: Metadata, body: Result<Body>) -> Self {
        let puzzle = body.map(|body| Puzzle { metadata, body }).map_err(|error| error.at(position));
        Self { id, position, holes: 0, puzzle, state: None, reveal: None, account: None }
    }

    /// Returns whether the grid solves this entry.
    fn take_solution(&mut self, solution: &SudokuGrid) -> bool {
        if let Ok(Puzzle { body: Body::Sudoku(sudoku), .. }) = &mut self.puzzle
            && let Ok(solved) = sudoku.clone().with_solution(solution.clone())
        {
            *sudoku = solved;
            return true;
        }
        false
    }
}
