//! Finds the levels that are the same puzzle as an earlier one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::puzzle::Fingerprint;

/// For each puzzle so far, what the caller keeps of the first level that had it.
pub struct Duplicates<T>(HashMap<Fingerprint, T>);

impl<T> Duplicates<T> {
    /// Adds a level, and returns the earlier one with the same puzzle if there is one.
    pub fn add(&mut self, fingerprint: Fingerprint, level: impl FnOnce() -> T) -> Option<&T> {
        match self.0.entry(fingerprint) {
            Entry::Occupied(first) => Some(first.into_mut()),
            Entry::Vacant(slot) => {
                slot.insert(level());
                None
            }
        }
    }
}

impl<T> Default for Duplicates<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}
