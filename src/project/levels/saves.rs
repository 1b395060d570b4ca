//! Players' progress, matched to the levels that it belongs to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Level;
use crate::base::{Diagnostic, Position, Result, id};
use crate::format::{self, SaveFile};
use crate::project::files::disk;
use crate::project::files::paths::extension;
use crate::puzzle::{Progress, SudokuSave};
use crate::render::resolve::State;

/// A save file, or one progress string.
pub struct Saves {
    file: PathBuf,
    entries: Vec<Saved>,
    /// Indexes `entries` by folded name. It is empty when there is one board without a name, which suits any level.
    by_name: HashMap<String, usize>,
    warnings: Vec<Diagnostic>,
}

struct Saved {
    name: String,
    position: Position,
    progress: Result<Progress>,
    uses: AtomicUsize,
}

impl Saves {
    /// The value of `--progress`: a file's name, or the progress itself.
    pub fn from_argument(argument: &Path) -> Result<Self> {
        let text = argument.to_string_lossy();
        // A sudoku's dots aside, progress has nothing that makes a path.
        let has_extension = text.contains('.') && text.contains(char::is_alphabetic);
        let names_file =
            text.contains(['/', '\\']) || has_extension && text.to_uppercase().parse::<SudokuSave>().is_err();
        if text == "-" {
            Self::parse(&disk::read_stdin()?, Path::new(disk::STDIN_NAME))
        } else if names_file || argument.exists() {
            Self::from_file(argument)
        } else {
            Self::parse(text.as_bytes(), Path::new("--progress"))
        }
    }

    pub fn from_file(path: &Path) -> Result<Self> {
        Self::parse(&disk::read(path)?, path)
    }

    fn parse(bytes: &[u8], file: &Path) -> Result<Self> {
        let SaveFile { saves, warnings } =
            format::read_saves(bytes, &extension(file)).map_err(|error| error.in_file(file))?;
        let suits_any = matches!(&saves[..], [save] if save.name.is_none());
        let (mut entries, mut by_name) = (Vec::<Saved>::new(), HashMap::new());
        for (index, save) in saves.into_iter().enumerate() {
            let name = save.name.unwrap_or_else(|| format!("{:03}", index + 1));
            let mut progress = save.progress;
            if !suits_any && let Some(earlier) = by_name.insert(key(&name), index) {
                let line = entries[earlier].position.line;
                progress = Err(Diagnostic::error(format!("`{name}` is saved twice, here and in line {line}")));
            }
            let progress = progress.map_err(|error| error.at(save.position).in_file(file));
            entries.push(Saved { name, position: save.position, progress, uses: AtomicUsize::new(0) });
        }
        if suits_any && let Err(error) = &entries[0].progress {
            return Err(error.clone());
        }
        Ok(Self { file: file.to_owned(), entries, by_name, warnings })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Calls `draw` with the level's saved state, which is the start if it has none.
    pub fn with_state<T>(&self, level: &Level, draw: impl FnOnce(State) -> Result<T>) -> Result<T> {
        let Some(saved) = self.entry_for(level) else {
            return draw(State::Start);
        };
        saved.uses.fetch_add(1, Ordering::Relaxed);
        let progress = saved.progress.as_ref().map_err(Diagnostic::clone)?;
        let reinterpreted = progress.reinterpreted_for(&level.puzzle.body);
        draw(State::Progress(reinterpreted.as_ref().unwrap_or(progress))).map_err(|error| {
            if self.by_name.is_empty() { error } else { error.about(&level.id).at(saved.position).in_file(&self.file) }
        })
    }

    fn entry_for(&self, level: &Level) -> Option<&Saved> {
        if self.by_name.is_empty() {
            return self.entries.first();
        }
        let index = self.by_name.get(&key(&level.id)).or_else(|| self.by_name.get(&key(level.bare_name())))?;
        Some(&self.entries[*index])
    }

    /// After a run: what was not drawn, and the entries that matched no level, or several.
    pub fn leftovers(&self) -> Vec<Diagnostic> {
        let mut leftovers: Vec<_> = self.warnings.iter().map(|warning| warning.clone().in_file(&self.file)).collect();
        if self.by_name.is_empty() {
            return leftovers;
        }
        for (index, Saved { name, position, progress, uses }) in self.entries.iter().enumerate() {
            let problem = match (uses.load(Ordering::Relaxed), progress) {
                (0, Err(error)) => error.clone(),
                (0, Ok(_)) if self.by_name.get(&key(name)) == Some(&index) => {
                    Diagnostic::warning(format!("the progress `{name}` matches no puzzle"))
                }
                (0 | 1, _) => continue,
                (uses, _) => Diagnostic::warning(format!("the progress `{name}` matches {uses} puzzles"))
                    .with_hint("name it by its puzzle's whole id"),
            };
            leftovers.push(problem.at(*position).in_file(&self.file));
        }
        leftovers
    }
}

fn key(name: &str) -> String {
    id::folded(&id::segment(name.trim()))
}
