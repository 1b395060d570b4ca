//! Wildcards, for shells that do not expand them and for `thumbgen.toml`.

use std::path::{Component, Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use super::paths::{is_hidden, or_current};
use crate::base::{Diagnostic, Result, id};

/// A path with wildcards, as the folder before the first of them and a test for the paths below it.
#[derive(Clone, Debug)]
pub struct Glob {
    pub folder: PathBuf,
    matcher: GlobMatcher,
    depth: usize,
}

impl Glob {
    /// `None` if `pattern` has no wildcards, or if `base` has a file of that very name.
    pub fn new(base: &Path, pattern: &Path) -> Result<Option<Self>> {
        // Only named parts count: the `\\?\` that starts a long Windows path is no wildcard.
        let is_plain = |part: &Component| match part {
            Component::Normal(name) => !name.to_string_lossy().contains(['*', '?', '[', '{']),
            _ => true,
        };
        let folder: PathBuf = pattern.components().take_while(is_plain).collect();
        let rest: Vec<_> =
            pattern.components().skip_while(is_plain).map(|part| part.as_os_str().to_string_lossy()).collect();
        if rest.is_empty() || base.join(pattern).exists() {
            return Ok(None);
        }
        // Case is ignored everywhere, so that a project packs the same on every system.
        let glob = GlobBuilder::new(&rest.join("/")).literal_separator(true).case_insensitive(true).build();
        let glob =
            glob.map_err(|error| Diagnostic::error(format!("bad wildcard: {}", error.kind())).in_file(pattern))?;
        let depth = if rest.iter().any(|part| part == "**") { usize::MAX } else { rest.len() };
        Ok(Some(Self { folder: base.join(folder), matcher: glob.compile_matcher(), depth }))
    }

    pub fn matches(&self, path: &Path) -> bool {
        path.strip_prefix(&self.folder).is_ok_and(|relative| self.matcher.is_match(relative))
    }

    /// The files and folders that a Unix shell would put in the pattern's place.
    pub fn expand(&self) -> Vec<PathBuf> {
        let root = or_current(&self.folder);
        let walk = walkdir::WalkDir::new(root).min_depth(1).max_depth(self.depth).into_iter();
        let visible = walk.filter_entry(|entry| !is_hidden(entry)).filter_map(Result::ok);
        let below = |entry: walkdir::DirEntry| Some(self.folder.join(entry.path().strip_prefix(root).ok()?));
        let mut paths: Vec<_> = visible.filter_map(below).filter(|path| self.matches(path)).collect();
        paths.sort_by(|a, b| id::natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        paths
    }
}
