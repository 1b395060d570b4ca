//! What `thumbgen init` does for each engine. A hook sees a folder's listing and returns steps; it reads no disk.

use super::json_edit;
pub use super::json_edit::Edit;

/// How an engine's projects are recognised and tied to `thumbgen pack`.
pub struct Hook {
    /// Whether a project of this engine has its root in the folder that holds these files and folders.
    pub detect: fn(names: &[String]) -> Evidence,
    /// Where a new project keeps its puzzles. Like all paths here, it is relative to the project and has `/`.
    pub puzzles: &'static str,
    /// Where a new project's pack goes.
    pub output: &'static str,
    pub steps: fn(&Project) -> Vec<Step>,
}

/// How surely a folder is an engine's project.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    /// It has a file that a project of any kind may keep for its tools.
    Weak,
    Strong,
}

impl Evidence {
    pub(super) fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::None }
    }
}

/// The folder that `init` works in.
pub struct Project<'a> {
    /// Its files and folders, sorted.
    pub names: &'a [String],
    /// Where its pack goes: the hook's default, unless a `thumbgen.toml` is there and says otherwise.
    pub output: &'a str,
}

pub enum Step {
    /// Write a file, unless there is one.
    Create { path: String, content: String },
    /// Add to a file of the user's. If it is missing or `edit` finds that unsafe, `by_hand` is left to do.
    Insert { path: String, edit: Box<dyn Fn(&str) -> Edit>, by_hand: String },
    /// Warn of what `check` finds in a file of the user's, if it is there.
    Check { path: &'static str, check: fn(&str) -> Option<String> },
    /// Something that is left for the user to do.
    Tell(String),
}

impl Step {
    pub fn create(path: impl Into<String>, content: impl Into<String>) -> Self {
        Self::Create { path: path.into(), content: content.into() }
    }

    /// Adds a member to a JSON file. `keys` lead to it, as in `["scripts", "thumbgen"]`.
    pub(super) fn insert_json(path: &str, keys: &'static [&'static str], value: serde_json::Value) -> Self {
        let verb = if value.is_array() { "starts with" } else { "includes" };
        let by_hand = format!("in {path}, make sure that `{}` {verb} {value}", keys.join("."));
        Self::Insert { path: path.into(), edit: Box::new(move |json| json_edit::insert(json, keys, &value)), by_hand }
    }

    pub fn tell(text: impl Into<String>) -> Self {
        Self::Tell(text.into())
    }
}
