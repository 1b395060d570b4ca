//! The lock files that one run of `pack` or `lock` is to write.

use std::path::Path;
use std::time::SystemTime;

use super::change::{Action, Change};
use crate::base::{Diagnostic, Result};
use crate::project::Project;
use crate::project::files::disk;
use crate::project::lockfile::Lockfile;

/// Each with its path and the project that has it as it was. Targets may share one.
#[derive(Default)]
pub struct Locks<'a>(pub Vec<(&'a Path, &'a Project, Lockfile)>);

impl<'a> Locks<'a> {
    pub fn get(&self, path: Option<&Path>) -> Option<&Lockfile> {
        self.0.iter().find(|(own, ..)| Some(*own) == path).map(|(.., lock)| lock)
    }

    pub fn all(&self) -> impl Iterator<Item = &Lockfile> {
        self.0.iter().map(|(.., lock)| lock)
    }

    /// Returns what is to happen to the file, unless an earlier target has settled that.
    pub fn add(&mut self, path: &'a Path, project: &'a Project, lock: Lockfile) -> Result<Option<Change>> {
        match self.get(Some(path)) {
            Some(first) if first.to_text() == lock.to_text() => Ok(None),
            Some(_) => {
                let message = "two targets pack different levels, so give one of them a `lock` of its own";
                Err(Diagnostic::error(message).in_file(path))
            }
            None => {
                let change = action(project, &lock).map(|action| Change { action, path: path.to_owned() });
                self.0.push((path, project, lock));
                Ok(change)
            }
        }
    }

    /// A build system would run again for a lock that is newer than the `stamp` of the run that wrote it.
    pub fn write(&self, stamp: Option<SystemTime>) -> Result<()> {
        for (path, _, lock) in self.0.iter().filter(|(_, project, lock)| action(project, lock).is_some()) {
            disk::write(path, lock.to_text().as_bytes())?;
            stamp.map(|time| disk::set_time(path, time)).transpose()?;
        }
        Ok(())
    }
}

fn action(project: &Project, lock: &Lockfile) -> Option<Action> {
    let Some(old) = &project.lock else { return Some(Action::Create) };
    (old.has_conflicts || old.to_text() != lock.to_text()).then_some(Action::Update)
}
