//! Finds the puzzle files among the inputs, and gives each its id.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::declarations::FilePattern;
use super::glob::Glob;
use super::paths::{extension, is_hidden, is_stream, lexical_path, or_current, real_path};
use super::source::{DiscoverOptions, Found, InputFile, Origin};
use super::{STATE_FOLDER, disk, noted, notes, packed, pairs, sieve};
use crate::base::{Diagnostic, PassReason, Result, id};
use crate::engine::manifest::is_part_file;
use crate::format;

/// Somewhere to read puzzles from.
#[derive(Clone, Debug)]
pub enum Input {
    /// A file, or a folder to walk.
    Path(PathBuf),
    /// A folder to walk, of whose files only some count.
    Glob(Glob),
    /// Standard input or a string from the command line, under the name that messages give it.
    Bytes { name: &'static str, bytes: Vec<u8> },
}

impl Input {
    /// Reads standard input for `-`, and expands wildcards, which the shells of Windows leave to the program.
    pub fn of_paths(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut inputs = Vec::new();
        for path in paths {
            if is_stream(path) {
                inputs.push(Self::Bytes { name: disk::STDIN_NAME, bytes: disk::read_stdin()? });
                continue;
            }
            let mut matches = match Glob::new(Path::new(""), path) {
                Ok(Some(glob)) => glob.expand(),
                Ok(None) | Err(_) => Vec::new(),
            };
            // As in a shell, a pattern that matches nothing stays, and is then reported as a missing file.
            if matches.is_empty() {
                matches.push(path.clone());
            }
            inputs.extend(matches.into_iter().map(Self::Path));
        }
        Ok(inputs)
    }

    /// The file or folder that holds all of it.
    pub fn root(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Glob(glob) => Some(or_current(&glob.folder)),
            Self::Bytes { .. } => None,
        }
    }
}

/// The id of what has no file name.
const NAMELESS_ID: &str = "board";

pub fn discover(inputs: Vec<Input>, options: &DiscoverOptions) -> Found {
    let folder_of = |input: &Input| match input {
        Input::Path(path) if path.is_dir() => Some(path.clone()),
        Input::Glob(glob) => Some(glob.folder.clone()),
        _ => None,
    };
    let folders: HashSet<_> = inputs.iter().filter_map(folder_of).map(|folder| real_path(&folder)).collect();
    let skip = options.skip.iter().map(|path| real_path(path)).collect();
    let walker = Walker { options, skip, name_folders: folders.len() > 1 };

    let (mut found, several) = (Found::default(), inputs.len() > 1);
    for input in inputs {
        match input {
            Input::Path(path) if path.is_dir() => walker.walk(&path, None, &mut found),
            Input::Glob(glob) => walker.walk(&glob.folder, Some(&glob), &mut found),
            // A shell's `levels/*` names it too.
            Input::Path(path) if several && path.ends_with(notes::FILE_NAME) => {}
            Input::Path(path) => {
                let id = id::of_path(Path::new(path.file_name().unwrap_or_default()));
                let (declared, _) = options.declarations.of(|| real_path(&path));
                found.sources.push(InputFile { declared, ..InputFile::new(path, id, Origin::Named) });
            }
            Input::Bytes { name, bytes } => {
                let source = InputFile::new(name.into(), NAMELESS_ID.into(), Origin::Bytes(bytes));
                found.sources.push(InputFile { declared: options.declarations.usual(), ..source });
            }
        }
    }
    if several {
        let mut seen = HashSet::new();
        found.sources.retain(|source| seen.insert(lexical_path(&source.path)));
    }
    sieve::drop_exported_sprites(&mut found);
    if let Some(suffixes) = &options.pairs {
        pairs::join(&mut found, suffixes, &options.declarations);
        // Only now has `x_PZL.png` the id of the `x.aseprite` that it was made of.
        sieve::drop_exported_sprites(&mut found);
        noted::attach(&mut found);
    }
    pairs::attach_named(&mut found, &options.declarations);
    pin_ids(&mut found, &options.pinned);
    if !found.folders.is_empty() {
        found.problems.extend(options.declarations.unused());
        found.problems.extend(missed_exclusions(&found.sources, options));
    }
    found
}

/// A warning for each `exclude` that matches nothing, but would match an input in another folder or letter case.
fn missed_exclusions(sources: &[InputFile], options: &DiscoverOptions) -> Vec<Diagnostic> {
    let warning = |(written, pattern): &(PathBuf, FilePattern)| {
        // `init` may list many files, and those that are there need no search.
        if matches!(pattern, FilePattern::Path(path) if path.exists()) {
            return None;
        }
        let anywhere = Path::new("**").join(written.strip_prefix("/").unwrap_or(written));
        let anywhere = Glob::new(&options.declarations.base, &anywhere).ok()??;
        let meant = sources.iter().flat_map(|source| source.path.ancestors()).find(|path| anywhere.matches(path))?;
        let message = format!("`{}` under `exclude` matches nothing, so this is not left out", written.display());
        pattern.matches_nothing().then(|| Diagnostic::warning(message).with_hint(FilePattern::HINT).in_file(meant))
    };
    options.exclude.iter().filter_map(warning).collect()
}

fn pin_ids(found: &mut Found, pinned: &[(PathBuf, String)]) {
    let names: HashSet<_> = pinned.iter().map(|(path, _)| path.file_name()).collect();
    let candidates = found.sources.iter_mut().filter(|source| names.contains(&source.path.file_name()));
    let mut sources: HashMap<_, _> = candidates.map(|source| (real_path(&source.path), source)).collect();
    for (path, id) in pinned {
        match sources.get_mut(&real_path(path)) {
            Some(source) => source.id = id.split('/').map(id::segment).collect::<Vec<_>>().join("/"),
            None if path.is_file() => {}
            None => {
                let error = Diagnostic::error(format!("the id `{id}` is pinned to this file, which does not exist"));
                found.problems.push(error.in_file(path).with_hint("if the file has moved, give its new path in [ids]"));
            }
        }
    }
}

/// Goes through folders, and accounts for every file in them: as an input, or as passed over for a reason.
struct Walker<'a> {
    options: &'a DiscoverOptions,
    skip: HashSet<PathBuf>,
    /// Whether ids start with their folder's own name.
    name_folders: bool,
}

impl Walker<'_> {
    fn walk(&self, folder: &Path, only: Option<&Glob>, found: &mut Found) {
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
            _ if !self.options.exclude.iter().any(|(_, pattern)| pattern.matches(real)) => return false,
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
