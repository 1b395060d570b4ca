//! Finds the levels whose ids would name one file.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_128;

use super::level::{BriefPlace, Level, Trace, entry_name, level_id};
use super::reading::FileOutcome;
use super::source::InputFile;
use crate::base::{Diagnostic, id};

/// The longest id, in bytes, whose sidecars' names fit in the 255 that file systems allow.
const LONGEST_ID: usize = 200;

/// What becomes of a level whose id an earlier one has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clashes {
    /// It is an error, since ids name files.
    Refuse,
    /// As `Refuse`, and also when two ids become one asset name, or one is too long for that.
    RefuseAssetNames,
    /// As `RefuseAssetNames`, but the level is worked on all the same.
    ReportAssetNames,
    Ignore,
}

/// The ids seen so far. It keeps hashes, so that a long list needs little more memory than its file.
pub struct SeenIds<'a> {
    clashes: Clashes,
    first_use: HashMap<u128, FirstUse>,
    sources: &'a [InputFile],
    /// The sources that have not been read for their ids, by the key of their own. It is filled on first need.
    unread: Option<HashMap<String, Vec<&'a InputFile>>>,
    /// The keys of the established ids in those that have.
    reserved: HashSet<String>,
}

struct FirstUse {
    place: BriefPlace,
    folded_id: u64,
}

impl<'a> SeenIds<'a> {
    pub fn new(clashes: Clashes, sources: &'a [InputFile]) -> Self {
        Self { clashes, first_use: HashMap::new(), sources, unread: None, reserved: HashSet::new() }
    }

    /// Notes a level's id. If it cannot be used, returns why, and whether the level is to be worked on all the same.
    pub fn add(&mut self, level: &Level) -> Option<(Diagnostic, bool)> {
        if self.clashes == Clashes::Ignore {
            return None;
        }
        let is_tentative = level.trace.is_tentative;
        let error = self.find_fault(level)?;
        let is_kept = self.clashes == Clashes::ReportAssetNames && !is_tentative;
        Some((Trace::soften(is_tentative, level.place.locate(error)), is_kept))
    }

    fn find_fault(&mut self, level: &Level) -> Option<Diagnostic> {
        let (id, key) = (&level.id, self.key(&level.id));
        if self.clashes != Clashes::Refuse && id.len() > LONGEST_ID {
            return Some(Diagnostic::error(format!("the id is past the limit of {LONGEST_ID} bytes")));
        }
        let (key_hash, id_hash) = (xxh3_128(key.as_bytes()), xxh3_128(id::folded(id).as_bytes()) as u64);
        let is_reserved = level.trace.is_tentative && self.is_reserved(&key, level);
        let message = match self.first_use.get(&key_hash) {
            Some(FirstUse { place, folded_id }) if *folded_id == id_hash => {
                format!("the id `{id}` is also that of {place}, ignoring case")
            }
            Some(FirstUse { place, .. }) => {
                format!("the id `{id}` becomes the asset name `{}`, as does that of {place}", id::asset_name(id))
            }
            None if is_reserved => format!("the id `{id}` is also that of a puzzle in another file"),
            None => {
                self.first_use.insert(key_hash, FirstUse { place: level.place.brief(), folded_id: id_hash });
                return None;
            }
        };
        Some(Diagnostic::error(message).with_hint("rename one of them"))
    }

    /// What two ids that clash have in common.
    fn key(&self, id: &str) -> String {
        if self.clashes == Clashes::Refuse { id::folded(id) } else { id::asset_key(id) }
    }

    /// Whether an established level has this key, even in a file that is yet to come. A tentative level gives way to it.
    fn is_reserved(&mut self, key: &str, level: &Level) -> bool {
        let mut unread = self.unread.take().unwrap_or_else(|| {
            let mut by_key = HashMap::<_, Vec<_>>::new();
            for source in self.sources.iter().filter(|source| !source.is_stray()) {
                by_key.entry(self.key(&source.id)).or_default().push(source);
            }
            by_key
        });
        // A level's id is its file's, or goes on from that with `_`.
        for end in key.match_indices('_').map(|(end, _)| end).chain([key.len()]) {
            let Some(sources) = unread.get_mut(&key[..end]) else { continue };
            for source in sources.extract_if(.., |source| *source.path != *level.place.file) {
                let FileOutcome::Read(document) = source.read() else { continue };
                for (index, entry) in document.entries.iter().enumerate().filter(|(_, entry)| !entry.is_tentative) {
                    let id = level_id(source, entry_name(document.is_list, index, entry).as_deref());
                    self.reserved.insert(self.key(&id));
                }
            }
        }
        self.unread = Some(unread);
        self.reserved.contains(key)
    }
}
