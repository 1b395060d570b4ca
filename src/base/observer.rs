//! How a command tells its caller what happens while it runs.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Diagnostic, Result};

/// Hears from a running [command](crate::command). [`Collector`] is one that keeps what it hears.
pub trait Observer: Sync {
    /// A warning, or an error after which the command goes on. Those from reading the files come first.
    fn report(&self, diagnostic: Diagnostic);

    /// Takes what the command line would send to standard output, one piece at a time and in order.
    ///
    /// # Errors
    /// An error ends the command.
    fn output(&self, bytes: &[u8]) -> Result<()>;

    /// News of how the work goes, from any thread.
    fn event(&self, _event: Event) {}
}

/// News of how the work goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// There are this many more steps to do.
    Expected(usize),
    /// One step is done.
    Advanced,
    /// Another run has this file or folder, and this one waits for its turn.
    Waiting(&'a Path),
    /// No seed was given, so this one is used.
    Seeded(u64),
    /// A watch has begun to wait for a change.
    Watching,
    /// A walk has ended, and took no level from these.
    PassedOver(&'a [PassedOver]),
}

/// A file or folder that a walk took no level from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassedOver {
    /// The file or folder.
    pub path: PathBuf,
    /// Why.
    pub reason: PassReason,
}

/// Why a walk took no level from a file or folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PassReason {
    /// It is text with no puzzle in it.
    NoPuzzle,
    /// It is neither text nor pixel art.
    Binary,
    /// It is an engine's `.meta`, `.import` or `.uid`.
    Sidecar,
    /// It is an editor's copy, such as a `.bak`.
    Backup,
    /// It is a folder of dependencies or builds, such as `node_modules`.
    MachineMade,
    /// It is a picture of the puzzle beside it.
    Rendering,
    /// It is an Aseprite file beside its export, which is the level.
    Exported,
    /// It is a hidden file.
    Hidden,
    /// It is a hidden folder.
    HiddenFolder,
    /// It is a file that `exclude` names.
    Excluded,
    /// It is a folder that `exclude` names.
    ExcludedFolder,
}

/// An observer that keeps the diagnostics and the output.
#[derive(Debug, Default)]
pub struct Collector {
    diagnostics: Mutex<Vec<Diagnostic>>,
    output: Mutex<Vec<u8>>,
}

impl Collector {
    /// The errors and warnings since the last call.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut lock(&self.diagnostics))
    }

    /// The output since the last call.
    pub fn take_output(&self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.output))
    }
}

impl Observer for Collector {
    fn report(&self, diagnostic: Diagnostic) {
        lock(&self.diagnostics).push(diagnostic);
    }

    fn output(&self, bytes: &[u8]) -> Result<()> {
        lock(&self.output).extend_from_slice(bytes);
        Ok(())
    }
}

/// Passes on to another observer all but the diagnostics that `keep` turns down.
pub(crate) struct Filtered<'a, F> {
    pub observer: &'a dyn Observer,
    pub keep: F,
}

impl<F: Fn(&Diagnostic) -> bool + Sync> Observer for Filtered<'_, F> {
    fn report(&self, diagnostic: Diagnostic) {
        if (self.keep)(&diagnostic) {
            self.observer.report(diagnostic);
        }
    }

    fn output(&self, bytes: &[u8]) -> Result<()> {
        self.observer.output(bytes)
    }

    fn event(&self, event: Event) {
        self.observer.event(event);
    }
}

/// A panic on another thread is already on its way to the caller, and leaves these lists whole.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
