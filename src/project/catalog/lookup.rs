//! Finds the levels that a catalogue's ids and wildcards stand for.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use globset::GlobBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::base::{Diagnostic, Result, closest, id};

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// The two ways to refer to a level. They differ if a lock has kept its id through a move.
#[derive(Clone, Copy)]
pub struct LevelName<'a> {
    pub id: &'a str,
    /// The id that follows from its file.
    pub name: &'a str,
}

pub struct Lookup<'a> {
    levels: Vec<LevelName<'a>>,
    indexes: HashMap<&'a str, usize>,
    /// Each id and name in lower case, sorted, so that a wildcard tries only the levels that start as it does.
    sorted: OnceCell<Vec<(String, usize)>>,
    /// The ids of the levels and files that have errors, and so are missing through no fault of the catalogue.
    broken: &'a [String],
}

/// The levels that a wildcard matches, in their order.
pub(super) struct Matches {
    pub by_name: Vec<usize>,
    /// Those whose files are elsewhere now.
    pub by_id_alone: Vec<usize>,
}

impl<'a> Lookup<'a> {
    pub fn new(levels: Vec<LevelName<'a>>, broken: &'a [String]) -> Self {
        let mut indexes: HashMap<_, _> = levels.iter().map(|level| level.name).zip(0..).collect();
        // After two files have swapped names, a word that is both means the id.
        indexes.extend(levels.iter().map(|level| level.id).zip(0..));
        Self { levels, indexes, sorted: OnceCell::new(), broken }
    }

    pub(super) fn len(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn id(&self, index: usize) -> &str {
        self.levels[index].id
    }

    pub(super) fn find(&self, written: &str) -> Option<usize> {
        self.indexes.get(&*normal_form(written)).copied()
    }

    /// `None` if the text has no wildcard.
    pub(super) fn expand(&self, written: &str) -> Result<Option<Matches>> {
        if !has_wildcard(written) {
            return Ok(None);
        }
        let wildcard = normal_form(written);
        let glob = GlobBuilder::new(&wildcard).literal_separator(true).case_insensitive(true).build();
        let glob = glob.map_err(|error| Diagnostic::error(format!("bad wildcard: {}", error.kind())))?;
        let (matcher, mut matches) = (glob.compile_matcher(), Matches { by_name: Vec::new(), by_id_alone: Vec::new() });
        for index in self.starting_as(&wildcard) {
            let level = self.levels[index];
            if matcher.is_match(level.name) {
                matches.by_name.push(index);
            } else if level.id != level.name && matcher.is_match(level.id) {
                matches.by_id_alone.push(index);
            }
        }
        Ok(Some(matches))
    }

    fn starting_as(&self, wildcard: &str) -> BTreeSet<usize> {
        let sorted = self.sorted.get_or_init(|| {
            let words = self.levels.iter().zip(0..).flat_map(|(level, index)| [(level.id, index), (level.name, index)]);
            Vec::from_iter(BTreeSet::from_iter(words.map(|(word, index)| (word.to_ascii_lowercase(), index))))
        });
        let start = wildcard.split(WILDCARDS).next().unwrap_or_default().to_ascii_lowercase();
        let from_start = sorted[sorted.partition_point(|(word, _)| *word < start)..].iter();
        from_start.take_while(|(word, _)| word.starts_with(&start)).map(|&(_, index)| index).collect()
    }

    pub(super) fn may_be_broken(&self, written: &str) -> bool {
        let written = normal_form(written);
        self.broken.iter().any(|broken| has_wildcard(&written) || id::is_in_file(&written, broken))
    }

    /// The error for an id or a wildcard that matches nothing.
    pub(super) fn unknown(&self, written: &str) -> Diagnostic {
        let problem = if has_wildcard(written) { "no level matches" } else { "there is no level" };
        match (self.suggestion(&normal_form(written)), self.levels.first()) {
            (Some(meant), _) => Diagnostic::error(format!("{problem} `{written}`; did you mean `{meant}`?")),
            (None, Some(first)) => Diagnostic::error(format!("{problem} `{written}`"))
                .with_hint(format!("an id is a file's path below its input folder, such as `{}`", first.id)),
            (None, None) => Diagnostic::error(format!("{problem} `{written}`")),
        }
    }

    fn suggestion(&self, written: &str) -> Option<String> {
        let ids = || self.levels.iter().map(|level| level.id);
        let mut folders: Vec<_> = ids().flat_map(id::folders_above).collect();
        folders.sort_unstable();
        folders.dedup();
        if has_wildcard(written) {
            let Some((folder, rest)) = written.rsplit_once('/') else {
                return Some(format!("**/{written}")).filter(|_| !folders.is_empty());
            };
            let meant = closest(folder, folders)?;
            return Some(if meant == folder { format!("{folder}/**") } else { format!("{meant}/{rest}") });
        }
        let file_name = |id: &str| id::folded(id.rsplit('/').next().unwrap_or(id));
        if folders.contains(&written.trim_end_matches('/')) {
            Some(format!("{}/*", written.trim_end_matches('/')))
        } else if ids().any(|id| id::is_in_file(id, written)) {
            Some(format!("{written}_*"))
        } else {
            let elsewhere = ids().find(|id| file_name(id) == file_name(written));
            elsewhere.or_else(|| closest(written, ids())).map(str::to_owned)
        }
    }
}

fn has_wildcard(written: &str) -> bool {
    written.contains(WILDCARDS)
}

/// Ids have `/` and are in NFC, however the catalogue was typed.
fn normal_form(written: &str) -> String {
    written.replace('\\', "/").nfc().collect()
}
