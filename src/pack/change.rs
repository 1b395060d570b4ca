//! What a run does to the files of a pack.

use std::path::PathBuf;

/// One file of a pack that is created, updated or removed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What happens to it.
    pub action: Action,
    /// Its path. But for the gallery and the lock, it starts with the output folder.
    pub path: PathBuf,
}

/// What happens to a file of a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It is new.
    Create,
    /// Its bytes change.
    Update,
    /// The pack no longer has it.
    Remove,
}
