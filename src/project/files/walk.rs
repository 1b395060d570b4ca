//! Goes through a folder, and accounts for every file in it: as an input, or as passed over for a reason.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::glob::Glob;
use super::paths::{extension, is_hidden, or_current, real_path};
use super::source::{DiscoverOptions, Found, InputFile, Origin};
use super::{STATE_FOLDER, disk, notes, packed, sieve};
use crate::base::{Diagnostic, PassReason, id};
use crate::engine::manifest::is_part_file;
use crate::format;

pub struct Walker<'a> {
    options: &'a DiscoverOptions,
    skip: HashSet<PathBuf>,
    /// Whether ids start with their folder's own name.
    name_folders: bool,
}

impl<'a> Walker<'a> {
    pub fn new(options: &'a DiscoverOptions, name_folders: bool) -> Self {
        Self { options, skip: options.skip.iter().map(|path| real_path(path)).collect(), name_folders }
    }

    pub fn walk(&self, folder: &Path, only: Option<&Glob>, found: &mut Found) {
        let (root, real_root) = (or_current(folder), real_path(folder));
        let prefix = match real_root.file_name() {
            Some(name) if self.name_folders => Path::new(name),
            _ => Path::new(""),
        };
        let mut sources = Vec::new();
        // The order of the walk shows in messages and depfiles. Whole paths compare faster than their last parts.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let mut entries = WalkDir::new(root).follow_links(true).sort_by(by_name).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    found.problems.extend(walk_problem(&error));
                    continue;
                }
            };
            let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
            let (path, real) = (folder.join(relative), real_root.join(relative));
            let is_folder = entry.file_type().is_dir();
            let is_wanted = only.is_none_or(|glob| glob.matches(&path));
            if entry.depth() > 0 && self.is_left_out(&entry, &path, &real, is_wanted, found) {
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                found.folders.push(entry.into_path());
            } else if entry.file_type().is_file() && is_wanted {
                let mut source = InputFile::new(path, id::of_path(&prefix.join(relative)), Origin::Walked);
                (source.declared, source.is_declared) = self.options.declarations.of(|| real);
                match (self.options.only, sieve::by_name(&source.path)) {
                    (Some(is_taken), _) => sources.extend(is_taken(&source.path).then_some(source)),
                    (None, Some(reason)) => found.pass_over(source.path, reason),
                    (None, None) => sources.push(source),
                }
            }
        }
        sources.sort_by(|a, b| id::natural_order(&a.id, &b.id).then_with(|| a.path.cmp(&b.path)));
        if self.options.only.is_some() {
            return found.sources.extend(sources);
        }
        let (binary, sources): (Vec<_>, Vec<_>) =
            sources.into_par_iter().partition(|it| it.is_walked() && sieve::is_binary(&it.path));
        binary.into_iter().for_each(|source| found.pass_over(source.path, PassReason::Binary));
        let mut own = HashSet::new();
        for namesakes in sources.chunk_by(|a, b| a.id == b.id) {
            own.extend(sieve::find_own_rendering(namesakes, &mut found.problems));
        }
        for source in sources {
            match own.contains(&source.path) {
                true => found.pass_over(source.path, PassReason::Rendering),
                false => found.sources.push(source),
            }
        }
    }

    /// Whether a file or a whole folder is no part of the walk. What is thumbgen's own is not counted, so that a second
    /// run says the same as the first.
    fn is_left_out(&self, entry: &DirEntry, path: &Path, real: &Path, is_wanted: bool, found: &mut Found) -> bool {
        let is_own = entry.file_name().as_encoded_bytes().starts_with(STATE_FOLDER.as_bytes())
            || entry.file_name() == notes::FILE_NAME;
        if is_own || self.skip.contains(real) || self.is_part_of_a_pack(real) {
            return true;
        }
        let reason = match (is_hidden(entry), entry.file_type().is_dir()) {
            (true, false) => PassReason::Hidden,
            (true, true) => PassReason::HiddenFolder,
            (false, true) if sieve::is_machine_made(path) => PassReason::MachineMade,
            _ if !self.options.exclude.iter().any(|pattern| pattern.matches(real)) => return false,
            (false, false) => PassReason::Excluded,
            (false, true) => PassReason::ExcludedFolder,
        };
        if is_wanted {
            found.pass_over(path.to_owned(), reason);
        }
        true
    }

    /// Only a pack's own files are passed over, so that packing into a folder of levels hides none of them.
    fn is_part_of_a_pack(&self, path: &Path) -> bool {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
        let is_pack = |folder: &Path| self.options.packs.iter().any(|pack| pack == folder) || packed::is_pack(folder);
        let name = name.to_string_lossy();
        // A studio may well keep its own levels in a folder of that name.
        if is_part_file(&format!("{}/{name}", folder.file_name().unwrap_or_default().display())) {
            return folder.parent().is_some_and(is_pack);
        }
        packed::is_entry_name(&name) && is_pack(folder)
    }
}

fn walk_problem(error: &walkdir::Error) -> Option<Diagnostic> {
    let path = error.path().unwrap_or(Path::new(""));
    let is_promising = sieve::by_name(path).is_none() && format::is_level_extension(&extension(path));
    match error.io_error() {
        None => Some(Diagnostic::warning("skipped a link that leads back to a folder above it").in_file(path)),
        // A link to nowhere, such as an editor's lock, matters only if it would have been a puzzle.
        Some(cause) if disk::is_absent(cause) && error.depth() > 0 && !is_promising => None,
        Some(cause) => Some(Diagnostic::io("read it", path, cause)),
    }
}
