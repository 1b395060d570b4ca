//! Finds the catalogue's table for a level that a command was given alone, and so perhaps under another id.

use std::collections::HashMap;
use std::path::PathBuf;

use super::level::{Level, level_id};
use super::naming::Naming;
use super::paths::real_path;
use super::source::{Found, InputFile};
use crate::base::Result;
use crate::project::catalog::{Catalog, LevelTable};
use crate::puzzle::Fingerprint;

pub struct Descriptions<'a> {
    catalog: &'a Catalog,
    tables: HashMap<String, &'a LevelTable>,
    /// The files that `pack` would read, by their real paths.
    sources: HashMap<PathBuf, &'a InputFile>,
    /// By fingerprint.
    locked_ids: HashMap<&'a str, &'a str>,
}

impl<'a> Descriptions<'a> {
    pub fn new(naming: &'a Naming, project: &'a Found) -> Self {
        let locked = naming.lock.iter().flat_map(|lock| &lock.levels);
        Self {
            catalog: &naming.catalog,
            tables: naming.catalog.level_tables(),
            sources: project.sources.iter().map(|source| (real_path(&source.path), source)).collect(),
            locked_ids: locked.map(|level| (&*level.fingerprint, &*level.id)).collect(),
        }
    }

    /// The level with what its table says, if it is one of the project's and has one.
    pub fn apply(&self, mut level: Level) -> Result<Level> {
        let name = match self.sources.get(&real_path(&level.place.file)) {
            Some(source) => level_id(source, level.place.entry.as_deref()),
            // A project that has no `inputs` is packed from those on the command line.
            None if self.sources.is_empty() => level.id.clone(),
            None => return Ok(level),
        };
        let locked_id = self.locked_ids.get(&*Fingerprint::of(&level.puzzle.body).to_string());
        if let Some(table) = locked_id.and_then(|&id| self.tables.get(id)).or(self.tables.get(&name)) {
            self.catalog.apply(table, &mut level.puzzle)?;
        }
        Ok(level)
    }
}
