//! Finds the levels whose ids would name one file.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_128;

use super::level::{BriefPlace, Level};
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
pub struct SeenIds {
    clashes: Clashes,
    /// By the hash of what two ids that clash have in common: where the first is, and the hash of that id itself.
    first_use: HashMap<u128, (BriefPlace, u64)>,
}

impl SeenIds {
    pub fn new(clashes: Clashes) -> Self {
        Self { clashes, first_use: HashMap::new() }
    }

    /// Notes a level's id, and returns why it cannot be used, if so.
    pub fn add(&mut self, level: &Level) -> Option<Diagnostic> {
        let id = &level.id;
        let key = match self.clashes {
            Clashes::Ignore => return None,
            Clashes::Refuse => id::folded(id),
            _ if id.len() > LONGEST_ID => {
                return Some(Diagnostic::error(format!("the id is past the limit of {LONGEST_ID} bytes")));
            }
            _ => id::asset_key(id),
        };
        let (key_hash, id_hash) = (xxh3_128(key.as_bytes()), xxh3_128(id::folded(id).as_bytes()) as u64);
        let message = match self.first_use.get(&key_hash) {
            Some((place, first)) if *first == id_hash => {
                format!("the id `{id}` is also that of {place}, ignoring case")
            }
            Some((place, _)) => {
                format!("the id `{id}` becomes the asset name `{}`, as does that of {place}", id::asset_name(id))
            }
            None => {
                self.first_use.insert(key_hash, (level.place.brief(), id_hash));
                return None;
            }
        };
        Some(Diagnostic::error(message).with_hint("rename one of them"))
    }
}
