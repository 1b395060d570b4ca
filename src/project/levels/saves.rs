//! Players' progress, matched to the levels that it belongs to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Level;
use crate::base::{Diagnostic, Position, Result, id, some_of};
use crate::format::{self, Declaration, FileFacts, Naming, SavedState};
use crate::project::files::declarations::Declarations;
use crate::project::files::disk;
use crate::project::files::paths::{extension, real_path};
use crate::puzzle::SudokuSave;
use crate::render::resolve::State;

/// A save file, or one progress string.
pub struct Saves {
    file: PathBuf,
    entries: Vec<Saved>,
    /// Indexes `entries` by folded name. It is empty when there is one board without a name.
    by_name: HashMap<String, usize>,
}

struct Saved {
    name: String,
    position: Position,
    progress: Result<SavedState>,
    /// Whether its name is the whole id of a level, so that it is no other level's bare name.
    is_whole_id: bool,
    is_used: AtomicBool,
}

impl Saves {
    /// The value of `--progress`: a file's name, or the progress itself.
    pub fn from_argument(argument: &Path, declarations: &Declarations) -> Result<Self> {
        let text = argument.to_string_lossy();
        // A sudoku's dots aside, progress has nothing that makes a path.
        let has_extension = text.contains('.') && text.contains(char::is_alphabetic);
        let names_file =
            text.contains(['/', '\\']) || has_extension && text.to_uppercase().parse::<SudokuSave>().is_err();
        if text == "-" {
            Self::parse(&disk::read_stdin()?, Path::new(disk::STDIN_NAME), Declaration::none())
        } else if names_file || argument.exists() {
            Self::from_file(argument, declarations)
        } else {
            Self::parse(text.as_bytes(), Path::new("--progress"), Declaration::none())
        }
    }

    pub fn from_file(path: &Path, declarations: &Declarations) -> Result<Self> {
        Self::parse(&disk::read(path)?, path, &declarations.of_save(&real_path(path)))
    }

    fn parse(bytes: &[u8], file: &Path, declared: &Declaration) -> Result<Self> {
        let saves = format::read_saves(bytes, FileFacts { extension: &extension(file), declared, note: None });
        let saves = saves.map_err(|error| error.in_file(file))?;
        let is_lone = matches!(&saves[..], [save] if save.name.is_none() && save.index.unwrap_or(0) == 0);
        let suits_any = is_lone && declared.id.is_none();
        let (mut entries, mut by_name) = (Vec::<Saved>::new(), HashMap::new());
        let (stem, folder) =
            (file.file_stem().unwrap_or_default().to_string_lossy(), real_path(&file.with_file_name("")));
        for (index, save) in saves.into_iter().enumerate() {
            let own = save.name.as_deref();
            let naming = Naming { own, list: None, file: &stem, folder: &folder, index: save.index.unwrap_or(index) };
            let name = match &declared.id {
                Some(template) => template.id(naming).map_err(|error| error.at(save.position).in_file(file))?,
                None => own.map_or_else(|| format!("{:03}", naming.index + 1), str::to_owned),
            };
            let mut progress = save.state;
            if !suits_any && let Some(earlier) = by_name.insert(key(&name), index) {
                let line = entries[earlier].position.line;
                progress = Err(Diagnostic::error(format!("`{name}` is saved twice, here and in line {line}")));
            }
            let progress = progress.map_err(|error| error.at(save.position).in_file(file));
            entries.push(Saved { name, position: save.position, progress, is_whole_id: false, is_used: false.into() });
        }
        if suits_any && let Err(error) = &entries[0].progress {
            return Err(error.clone());
        }
        Ok(Self { file: file.to_owned(), entries, by_name })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Makes an error of each save that could be that of several `levels`. `chosen` are the ids of those to draw.
    pub fn match_with(&mut self, levels: &[Level], chosen: &[String]) -> Result<()> {
        if self.by_name.is_empty() && !self.entries.is_empty() && levels.len() > 1 && chosen.len() != 1 {
            let error = Diagnostic::error("the save has no name, and there are several puzzles that it could be of");
            return Err(error.in_file(&self.file).with_hint("choose its puzzle with --id"));
        }
        let mut by_bare_name = HashMap::<_, Vec<_>>::new();
        for level in levels {
            match self.by_name.get(&key(&level.id)) {
                Some(&index) => self.entries[index].is_whole_id = true,
                None => by_bare_name.entry(key(level.bare_name())).or_default().push(&*level.id),
            }
        }
        for saved in self.entries.iter_mut().filter(|saved| !saved.is_whole_id) {
            if let Some(ids @ [_, _, ..]) = by_bare_name.get(&key(&saved.name)).map(Vec::as_slice) {
                let message =
                    format!("the progress `{}` matches {}", saved.name, some_of("puzzle", ids.iter().copied()));
                let error = Diagnostic::error(message).with_hint("name it by its puzzle's whole id");
                saved.progress = Err(error.at(saved.position).in_file(&self.file));
            }
        }
        Ok(())
    }

    /// Calls `draw` with the level's saved state, which is the start if it has none.
    pub fn with_state<T>(&self, level: &Level, draw: impl FnOnce(State) -> Result<T>) -> Result<T> {
        let Some(saved) = self.entry_for(level) else {
            return draw(State::Start);
        };
        saved.is_used.store(true, Ordering::Relaxed);
        let progress = saved.progress.as_ref().map_err(|error| error.clone().about(&level.id))?;
        progress.for_puzzle(&level.puzzle.body).and_then(|progress| draw(State::Progress(&progress))).map_err(|error| {
            if self.by_name.is_empty() { error } else { error.about(&level.id).at(saved.position).in_file(&self.file) }
        })
    }

    fn entry_for(&self, level: &Level) -> Option<&Saved> {
        if self.by_name.is_empty() {
            return self.entries.first();
        }
        let named = |name| self.by_name.get(&key(name)).map(|&index| &self.entries[index]);
        named(&level.id).or_else(|| named(level.bare_name()).filter(|saved| !saved.is_whole_id))
    }

    /// After a run: the saves that were not drawn. Unless it `has_all_levels`, only those that cannot be read count.
    pub fn leftovers(&self, has_all_levels: bool) -> Vec<Diagnostic> {
        let unused = self.entries.iter().enumerate().filter(|(_, saved)| !saved.is_used.load(Ordering::Relaxed));
        let problem = |(index, Saved { name, position, progress, .. }): (usize, &Saved)| match progress {
            Err(error) => Some(error.clone()),
            Ok(_) if has_all_levels && self.by_name.get(&key(name)) == Some(&index) => {
                let warning = Diagnostic::warning(format!("the progress `{name}` matches no puzzle"));
                Some(warning.at(*position).in_file(&self.file))
            }
            Ok(_) => None,
        };
        unused.filter_map(problem).collect()
    }
}

fn key(name: &str) -> String {
    id::folded(&id::segment(name.trim()))
}
