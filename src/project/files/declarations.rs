//! Which `[[read]]` tables are about which files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::glob::Glob;
use super::paths::real_path;
use crate::base::{Diagnostic, Result};
use crate::format::Declaration;
use crate::project::config::{Config, portable};

/// Flags override tables, a later table overrides an earlier one, and tables override the top-level keys.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    flags: Declaration,
    tables: Vec<ReadTable>,
    top_level: Declaration,
    /// For the files that no table is about.
    usual: Arc<Declaration>,
    /// The folder of the config file.
    pub base: PathBuf,
}

#[derive(Clone, Debug)]
struct ReadTable {
    files: Vec<FilePattern>,
    declaration: Declaration,
}

/// A wildcard, a folder or a file, with its folder as a [`real_path`].
#[derive(Clone, Debug)]
pub enum FilePattern {
    Glob(Glob),
    Path(PathBuf),
}

impl FilePattern {
    /// For one that matches nothing.
    pub const HINT: &str = "its paths start from the folder of thumbgen.toml, and `**/` reaches into all folders";

    /// `pattern` is from a config file in the folder `base`.
    pub fn new(base: &Path, pattern: &Path) -> Result<Self> {
        let pattern = portable(pattern);
        Ok(match Glob::new(base, &pattern)? {
            Some(mut glob) => {
                glob.folder = real_path(&glob.folder);
                Self::Glob(glob)
            }
            None => Self::Path(real_path(&base.join(pattern))),
        })
    }

    /// Whether it names this very file or folder.
    pub fn matches(&self, real: &Path) -> bool {
        match self {
            Self::Glob(glob) => glob.matches(real),
            Self::Path(path) => path == real,
        }
    }

    pub fn matches_nothing(&self) -> bool {
        match self {
            Self::Glob(glob) => glob.expand().is_empty(),
            Self::Path(path) => !path.exists(),
        }
    }
}

impl Declarations {
    /// `base` is the folder of the config file.
    pub fn new(flags: Declaration, config: &Config, base: &Path) -> Result<Self> {
        let Config { from, empty_color, art_scale, .. } = *config;
        let top_level = Declaration { from, empty_color, art_scale, ..Declaration::default() };
        top_level.check()?;
        let mut tables = Vec::new();
        for declaration in config.read.iter().flatten() {
            let files = declaration.files.paths().iter().map(|path| FilePattern::new(base, path));
            tables.push(ReadTable { files: files.collect::<Result<_>>()?, declaration: declaration.clone() });
        }
        Ok(Self { usual: Arc::new(flags.or(&top_level)), flags, tables, top_level, base: base.to_owned() })
    }

    /// For what is no file.
    pub fn usual(&self) -> Arc<Declaration> {
        self.usual.clone()
    }

    /// How a file is read, and whether a table says that it holds levels. `real` gives its [`real_path`].
    pub fn of(&self, real: impl FnOnce() -> PathBuf) -> (Arc<Declaration>, bool) {
        if self.tables.is_empty() {
            return (self.usual(), false);
        }
        let real = real();
        let tables: Vec<_> = self.tables_about(&real).collect();
        let merged = tables.iter().fold(self.top_level.clone(), |earlier, table| table.declaration.or(&earlier));
        // A table for a whole folder, or for its art, does not make a README there a level.
        let names_it = |table: &&ReadTable| {
            table.declaration.art_scale.is_none()
                && table.declaration.empty_color.is_none()
                && table.files.iter().any(|it| it.matches(&real))
        };
        (if tables.is_empty() { self.usual() } else { Arc::new(self.flags.or(&merged)) }, tables.iter().any(names_it))
    }

    /// How a save file is read. The flags and the top-level keys are about levels, so only tables count.
    pub fn of_save(&self, real: &Path) -> Declaration {
        self.tables_about(real).fold(Declaration::default(), |earlier, table| table.declaration.or(&earlier))
    }

    fn tables_about(&self, real: &Path) -> impl Iterator<Item = &ReadTable> {
        self.tables.iter().filter(|table| table.files.iter().any(|it| real.ancestors().any(|path| it.matches(path))))
    }

    /// A warning for each table that is about no file at all, which is most likely a slip.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let unused = self.tables.iter().filter(|table| table.files.iter().all(FilePattern::matches_nothing));
        let warning = |table: &ReadTable| {
            let pattern = table.declaration.files.paths()[0].display();
            Diagnostic::warning(format!("the [[read]] table for `{pattern}` matches no file"))
                .with_hint(FilePattern::HINT)
        };
        unused.map(warning).collect()
    }
}
