//! Finds the puzzle files among the inputs, and gives each its id.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::glob::Glob;
use super::paths::{is_stream, lexical_path, or_current, real_path};
use super::sieve::drop_exported_sprites;
use super::source::{DiscoverOptions, Found, InputFile, Origin};
use super::walk::Walker;
use super::{disk, notes};
use crate::base::{Diagnostic, Result, id};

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
    let walker = Walker::new(options, folders.len() > 1);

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
    drop_exported_sprites(&mut found);
    if let Some(suffixes) = &options.pairs {
        super::pairs::join(&mut found, suffixes, &options.declarations);
        // Only now has `x_PZL.png` the id of the `x.aseprite` that it was made of.
        drop_exported_sprites(&mut found);
        super::noted::attach(&mut found);
    }
    super::named_reveals::attach(&mut found, &options.declarations);
    pin_ids(&mut found, &options.pinned);
    if !found.folders.is_empty() {
        found.problems.extend(options.declarations.unused());
    }
    found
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
