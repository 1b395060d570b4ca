//! Finds the levels whose ids would name one file.

use std::collections::HashMap;

use super::level::{Level, Place};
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

/// The ids seen so far.
pub struct SeenIds {
    clashes: Clashes,
    /// By what two ids that clash have in common: the first of them, and where it is.
    first_use: HashMap<String, (String, Place)>,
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
        let Some((first, place)) = self.first_use.get(&key) else {
            self.first_use.insert(key, (id.clone(), level.place.clone()));
            return None;
        };
        let message = match id::folded(first) == id::folded(id) {
            true => format!("the id `{id}` is also that of {place}, ignoring case"),
            false => format!("the id `{id}` becomes the asset name `{}`, as does that of {place}", id::asset_name(id)),
        };
        Some(Diagnostic::error(message).with_hint("rename one of them"))
    }
}
