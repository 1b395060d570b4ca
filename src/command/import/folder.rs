//! The levels of an output folder: what the notes say of each, and what has become of its files since.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::art::{Art, key_of};
use crate::base::{Diagnostic, Observer, Result, id};
use crate::project::files::art::{find_masks, is_mask};
use crate::project::files::discover::Input;
use crate::project::files::disk;
use crate::project::files::notes::{self, ArtOrigin, Line, Notes, pixel_hash_of};
use crate::project::files::paths::{path_from, real_path};
use crate::project::files::source::{InputFile, Suffixes};

pub struct Folder {
    pub path: PathBuf,
    pub levels: Vec<Level>,
    /// The levels of each [`Art::key`], by index.
    by_art: HashMap<PathBuf, Vec<usize>>,
    /// By the folded `file` of their lines. A deleted level is here only until another takes its name.
    by_file: HashMap<String, usize>,
    /// As they were read, and whether that was from a merge conflict.
    old_lines: (HashSet<String>, bool),
}

#[derive(Default)]
pub struct Level {
    /// It says what the level is now.
    pub line: Line,
    /// The [`Art::key`] of its origin.
    pub art: Option<PathBuf>,
    /// `None` if it has none, or is deleted.
    pub reveal: Option<PathBuf>,
    /// Whether the notes have no line for it and need none, as for a level that was drawn by hand.
    pub is_unlisted: bool,
    /// Whether the notes of another folder have a line for it.
    pub is_listed_elsewhere: bool,
}

impl Level {
    pub fn id(&self) -> String {
        let stem = self.line.file.rsplit_once('.').map_or(&*self.line.file, |(stem, _)| stem);
        stem.get(..stem.len().saturating_sub(Suffixes::default().mask.len())).unwrap_or(stem).to_owned()
    }

    /// What `--id` may call it.
    pub fn ids(&self, art: &Art) -> Vec<String> {
        let (picture, tile) = self.line.origin.as_ref().map_or(("", ""), |it| (&*it.picture, &*it.tile));
        vec![self.id(), art.id_of(picture), art.id_of(picture) + tile]
    }

    pub fn is_edited(&self) -> bool {
        self.line.note.seal != Some(self.line.seal())
    }

    pub fn has_lost_reveal(&self) -> bool {
        !self.line.deleted && self.reveal.is_none() && self.line.reveal.is_some()
    }

    /// Brings a line up to date with the files that were found for it.
    fn at(source: &InputFile, folder: &Path, mut line: Line) -> Self {
        let reveal = source.reveal.as_ref().map(|reveal| reveal.path.clone());
        (line.file, line.deleted, line.mask) = (path_from(folder, &source.path), false, pixel_hash_of(&source.path));
        // The hash of a lost reveal stays, so that the loss is reported until it is mended.
        line.reveal = reveal.as_deref().map_or(line.reveal, pixel_hash_of);
        Self { line, reveal, ..Self::default() }
    }

    /// A level of which these notes say nothing. It gets a line if its files have a note.
    fn unknown(source: &InputFile, folder: &Path) -> Self {
        let mut level = Self::at(source, folder, Line::default());
        match source.note() {
            Some(note) => (level.line.note, level.is_listed_elsewhere) = (note.clone(), true),
            None => level.line.take_over_from_png(&source.path, level.reveal.as_deref()),
        }
        level.is_unlisted = level.is_listed_elsewhere || level.line.note == Default::default();
        level
    }
}

impl Folder {
    /// `inputs` are the project's, where levels that have left the folder may be.
    pub fn open(path: &Path, inputs: &[Input]) -> Result<Self> {
        let notes_path = path.join(notes::FILE_NAME);
        let Notes { lines, has_conflicts, .. } = Notes::read(&notes_path)?;
        let mut unmatched: HashMap<_, _> = lines.iter().map(|line| (line.to_json(), line)).collect();
        let old_lines = (unmatched.keys().cloned().collect(), has_conflicts);

        let outside =
            lines.iter().filter(|line| line.file.starts_with("..")).map(|it| notes::resolve(&notes_path, &it.file));
        let own = [path.to_owned()].into_iter().chain(outside).filter(|path| path.exists()).map(Input::Path);
        let mut masks = find_masks(own.chain(inputs.iter().cloned()).collect());
        let mut seen = HashSet::new();
        masks.retain(|mask| seen.insert(real_path(&mask.path)));
        let real_notes = real_path(&notes_path);
        let line_of = |mask: &InputFile| {
            let noted = mask.noted.as_ref().filter(|it| it.path == notes_path || real_path(&it.path) == real_notes)?;
            unmatched.remove(&noted.line.to_json())
        };
        let found: Vec<_> = masks.iter().map(line_of).collect();
        let level = |(mask, line): (&InputFile, Option<&Line>)| match line {
            Some(line) => Some(Level::at(mask, path, line.clone())),
            None => (!path_from(path, &mask.path).starts_with("../")).then(|| Level::unknown(mask, path)),
        };
        let mut levels: Vec<_> = masks.par_iter().zip(found).filter_map(level).collect();
        for line in lines.iter().filter(|line| unmatched.remove(&line.to_json()).is_some()) {
            // `fix` also notes pictures that are no masks, which were not searched for.
            let deleted = line.deleted || is_mask(line.file.as_ref());
            levels.push(Level { line: Line { deleted, ..line.clone() }, ..Level::default() });
        }
        for level in &mut levels {
            level.art = level.line.origin.as_ref().map(|origin| key_of(&notes::resolve(&notes_path, &origin.art)));
        }
        Ok(Self { path: path.to_owned(), levels, by_art: HashMap::new(), by_file: HashMap::new(), old_lines })
    }

    /// Gives the levels of art that was renamed or moved to the file that it is now. Then lists the levels of each.
    pub fn follow(&mut self, all: &[&Art]) {
        let now: HashMap<_, _> = all.iter().map(|art| (&art.key, &art.hash)).collect();
        let noted =
            self.levels.iter().filter_map(|it| Some((it.art.clone()?, it.line.origin.as_ref()?.art_hash.clone())));
        let noted: HashSet<_> = noted.collect();
        let (noted_keys, noted_hashes): (HashSet<_>, HashSet<_>) = noted.iter().map(|(key, hash)| (key, hash)).unzip();
        let (mut by_hash, mut by_spelling) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        let spelling = |key: &Path| id::folded(&key.to_string_lossy());
        for &art in all.iter().rev().filter(|art| !noted.contains(&(art.key.clone(), art.hash.clone()))) {
            by_hash.entry(&art.hash).or_default().push(art);
            by_spelling.extend((!noted_keys.contains(&art.key)).then(|| (spelling(&art.key), art)));
        }
        let mut moves = HashMap::new();
        for level in &mut self.levels {
            let (Some(key), Some(origin)) = (&mut level.art, &mut level.line.origin) else { continue };
            let moved = *moves.entry(key.clone()).or_insert_with(|| {
                // Where files were renumbered, the old name is still there, with the content of another.
                let has_left = match now.get(key) {
                    Some(&hash) => *hash != origin.art_hash && noted_hashes.contains(hash),
                    None => !key.exists(),
                };
                let is_same = || by_hash.get_mut(&origin.art_hash)?.pop();
                has_left.then(|| by_spelling.remove(&spelling(key)).or_else(is_same)).flatten()
            });
            if let Some(art) = moved {
                (*key, origin.art) = (art.key.clone(), path_from(&self.path, &art.path));
            }
        }
        self.drop_doubles();
        for (index, level) in self.levels.iter().enumerate() {
            level.art.iter().for_each(|art| self.by_art.entry(art.clone()).or_default().push(index));
            self.by_file.entry(id::folded(&level.line.file)).or_insert(index);
        }
    }

    /// After a merge, two lines may be for the same part of the art. The levels that exist come first.
    fn drop_doubles(&mut self) {
        let mut parts = HashSet::new();
        self.levels.retain_mut(|level| {
            let (Some(art), Some(origin)) = (&level.art, &level.line.origin) else { return true };
            if parts.insert((art.clone(), origin.picture.clone(), origin.tile.clone())) {
                return true;
            }
            (level.art, level.line.origin) = (None, None);
            !level.line.deleted
        });
    }

    /// The levels that were made of some art, each with its index.
    pub fn of_art(&self, art: &Art) -> Vec<(usize, &Level, &ArtOrigin)> {
        let levels = self.by_art.get(&art.key).into_iter().flatten().map(|&index| (index, &self.levels[index]));
        levels.filter_map(|(index, level)| Some((index, level, level.line.origin.as_ref()?))).collect()
    }

    /// Of one of the levels that [`of_art`](Self::of_art) lists.
    pub fn origin(&mut self, index: usize) -> &mut ArtOrigin {
        self.levels[index].line.origin.as_mut().expect("a level of some art has an origin")
    }

    /// The level that has or had this file.
    pub fn at(&self, file: &str) -> Option<usize> {
        self.by_file.get(&id::folded(file)).copied()
    }

    /// Puts a level of `art` in the place of the one at an index, or adds it. Returns its index.
    pub fn set(&mut self, index: Option<usize>, art: &Art, line: Line, reveal: Option<PathBuf>) -> usize {
        let index = index.unwrap_or_else(|| {
            self.levels.push(Level::default());
            self.levels.len() - 1
        });
        if self.levels[index].art.is_none() {
            self.by_art.entry(art.key.clone()).or_default().push(index);
        }
        if !line.deleted {
            self.by_file.insert(id::folded(&line.file), index);
        }
        self.levels[index] = Level { line, art: Some(art.key.clone()), reveal, ..Level::default() };
        index
    }

    /// Spelled like the path of the folder.
    pub fn mask_of(&self, level: &Level) -> PathBuf {
        level.line.file.split('/').fold(self.path.clone(), |path, part| path.join(part))
    }

    /// Where its reveal is, or would be.
    pub fn reveal_of(&self, level: &Level) -> PathBuf {
        let id = level.id();
        let name = format!("{}{}.png", id.rsplit('/').next().unwrap_or_default(), Suffixes::default().reveal);
        level.reveal.clone().unwrap_or_else(|| self.mask_of(level).with_file_name(name))
    }

    /// A warning for each level of `art` that has only one of its two files.
    pub fn halves(&self, art: &Art) -> Vec<Diagnostic> {
        let warning = |(_, level, _): (usize, &Level, _)| {
            let reveal = self.reveal_of(level);
            if level.has_lost_reveal() {
                Some(notes::lost_reveal(&self.mask_of(level)))
            } else if level.line.deleted && reveal.exists() && !self.mask_of(level).exists() {
                let warning = Diagnostic::warning("the level of this reveal was deleted").in_file(&reveal);
                Some(warning.with_hint("delete the reveal too, or bring the level back with --restore"))
            } else {
                None
            }
        };
        self.of_art(art).into_iter().filter_map(warning).collect()
    }

    /// Refuses notes that could not be saved, before a level is written that they would then know nothing of.
    pub fn check_writable(&self) -> Result<()> {
        disk::check_writable(&self.path.join(notes::FILE_NAME))
    }

    pub fn save(&self, observer: &dyn Observer) -> Result<()> {
        let lines =
            self.levels.iter().filter(|level| !level.is_unlisted).map(|level| (level.line.to_json(), &level.line));
        let (lines, (old, has_conflicts)): (HashMap<_, _>, _) = (lines.collect(), &self.old_lines);
        let new: Vec<_> =
            lines.iter().filter(|(json, _)| !old.contains(*json)).map(|(_, &line)| line.clone()).collect();
        let outdated: HashSet<_> = old.iter().filter(|json| !lines.contains_key(*json)).collect();
        if new.is_empty() && outdated.is_empty() && !has_conflicts {
            return Ok(());
        }
        Notes::update(&self.path.join(notes::FILE_NAME), |line| outdated.contains(&line.to_json()), &new, observer)
    }
}
