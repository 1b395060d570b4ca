//! What a pack remembers in order to be quick: findings, and which file each picture encodes to.
//!
//! Every key is a hash of content, so an entry is never wrong, only unused, and the file can be deleted at any time.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::{Validity, hash_of, hash_text, load, parse_hash, store};
use crate::base::{Grid, Result, lock, zlib};
use crate::pack::folder::Folder;
use crate::puzzle::check::{self, Finding, Verdict};
use crate::puzzle::{Body, Fingerprint};
use crate::render::encode::PngMode;

const FILE_NAME: &str = "cache";

/// A key and its value, which is parsed only on use, on whichever thread needs it.
pub type CacheEntry = (u128, Arc<str>);

#[derive(Default)]
pub struct Cache {
    known: HashMap<u128, Arc<str>>,
    /// The findings that the current target has asked for.
    used: Mutex<Vec<CacheEntry>>,
    /// Whether a solver has used up its whole budget in this run, which is too dear to do again.
    has_spent_a_budget: AtomicBool,
}

impl Cache {
    /// Adds what a folder remembers, unless that is damaged.
    pub fn read(&mut self, folder: &Folder) {
        let Some(lines) = unzip(&load(folder, FILE_NAME, Validity::SameBuild)) else { return };
        for (key, value) in lines.lines().filter_map(|line| line.split_once(' ')) {
            if let Some(key) = parse_hash(key) {
                self.known.insert(key, value.into());
            }
        }
    }

    /// Ends a target, and returns the findings that it used. The next one most likely has the same puzzles.
    pub fn take_used(&mut self) -> Vec<CacheEntry> {
        let used = std::mem::take(&mut *lock(&self.used));
        self.known.extend(used.iter().cloned());
        used
    }

    /// After a run that errors have stopped: saves all that is known, if some of it took long to find.
    pub fn save_if_slow_to_rebuild(&self, folder: &Folder) -> Result<()> {
        if !self.has_spent_a_budget.load(Ordering::Relaxed) {
            return Ok(());
        }
        write(folder, self.known.iter().map(|(&key, value)| (key, value.clone())).collect())
    }

    /// Checks a puzzle, unless its finding is remembered.
    pub fn check(&self, body: &Body, fingerprint: Fingerprint, budget: u64) -> Result<Finding> {
        // Of several solutions a finding gives the stored one, and the cells in which another differs from it.
        let stored = body.solution().map(|solution| solution.states());
        let (stored, start) = (stored.as_ref().map(Grid::values), body.start().map(ToString::to_string));
        let key = hash_of((fingerprint.to_bytes(), stored, start, budget));
        if let Some(json) = self.known.get(&key)
            && let Ok(finding) = serde_json::from_str(json)
        {
            lock(&self.used).push((key, json.clone()));
            return Ok(finding);
        }
        let finding = check::check(body, budget)?;
        let json = serde_json::to_string(&finding).expect("a finding is JSON");
        lock(&self.used).push((key, json.into()));
        self.has_spent_a_budget.fetch_or(finding.verdict == Verdict::Unknown, Ordering::Relaxed);
        Ok(finding)
    }

    /// The hash of the file that pixels with this digest were encoded to.
    pub fn file_hash(&self, digest: u128, mode: PngMode) -> Option<u128> {
        parse_hash(self.known.get(&pixels_key(digest, mode))?)
    }
}

/// The entry that [`Cache::file_hash`] finds.
pub fn file_entry(digest: u128, mode: PngMode, file_hash: u128) -> CacheEntry {
    (pixels_key(digest, mode), hash_text(file_hash).into())
}

fn pixels_key(digest: u128, mode: PngMode) -> u128 {
    hash_of((digest, mode as u8))
}

/// The file depends on nothing but the set of entries, so that equal packs are equal folders.
pub fn write(folder: &Folder, mut entries: Vec<CacheEntry>) -> Result<()> {
    entries.sort_unstable_by_key(|&(key, _)| key);
    entries.dedup_by_key(|&mut (key, _)| key);
    let mut lines = String::new();
    for (key, value) in entries {
        lines.extend([&hash_text(key), " ", &value, "\n"]);
    }
    store(folder, FILE_NAME, &zip(&lines))
}

/// Unzipped, the cache would be as large as a lean pack. The stream has a checksum, and is followed by the text's size.
fn zip(text: &str) -> Vec<u8> {
    [zlib::compress(text.as_bytes(), 1), (text.len() as u32).to_le_bytes().into()].concat()
}

fn unzip(zipped: &[u8]) -> Option<String> {
    /// The best that the format can do, so a file that claims more is damaged.
    const BEST_RATIO: usize = 1032;
    let (stream, length) = zipped.split_last_chunk()?;
    let length = u32::from_le_bytes(*length) as usize;
    let mut text = vec![0; length.min(zipped.len().saturating_mul(BEST_RATIO))];
    zlib::decompress(stream, &mut text).filter(|&found| found == length)?;
    String::from_utf8(text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Collector;
    use crate::puzzle::{Nonogram, OwnColors};

    #[test]
    fn a_budget_is_spent_once_even_if_errors_stop_the_run() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::open(root.path(), Default::default(), false, &Collector::default()).unwrap();
        let body = Body::Nonogram(Nonogram::from_picture("1C0B|0B1C".parse().unwrap(), OwnColors::default()));
        let spends_it = || {
            let mut cache = Cache::default();
            cache.read(&folder);
            assert_eq!(cache.check(&body, Fingerprint::of(&body), 1).unwrap().verdict, Verdict::Unknown);
            cache.take_used();
            cache.save_if_slow_to_rebuild(&folder).unwrap();
            cache.has_spent_a_budget.into_inner()
        };
        assert_eq!([spends_it(), spends_it()], [true, false]);
    }
}
