//! Beside the manifest at its top, a pack may have one for each chapter, and one for each look.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::{FILE_NAME, ImageRecord, Manifest, Owner, RecipeKey};
use crate::base::id;

/// A kind of manifest that a game loads only when it needs it.
pub struct Part {
    pub folder: &'static str,
    /// What the name of its file ends with. It keeps `aux` or `con` from being a name that Windows reserves.
    pub ending: &'static str,
}

pub const CHAPTERS: Part = Part { folder: "chapters", ending: "_chapter.json" };
pub const LOOKS: Part = Part { folder: "looks", ending: "_look.json" };
pub const PARTS: [Part; 2] = [CHAPTERS, LOOKS];

impl Part {
    pub fn file(&self, id: &str) -> String {
        format!("{}/{}{}", self.folder, id::asset_name(id), self.ending)
    }

    pub fn has(&self, path: &str) -> bool {
        let name = path.strip_prefix(self.folder).and_then(|rest| rest.strip_prefix('/'));
        name.and_then(|name| name.strip_suffix(self.ending)).is_some_and(id::is_asset_name)
    }
}

pub fn is_part_file(path: &str) -> bool {
    PARTS.iter().any(|part| part.has(path))
}

impl Manifest {
    /// The files of its chapters, which only a split pack has.
    pub fn chapter_files(&self) -> impl Iterator<Item = &str> + Clone {
        self.chapters.iter().map(|chapter| &*chapter.file).filter(|file| CHAPTERS.has(file))
    }

    /// Those, and the files of its looks.
    pub fn part_files(&self) -> impl Iterator<Item = &str> {
        self.chapter_files().chain(self.looks.iter().map(|look| &*look.file).filter(|file| LOOKS.has(file)))
    }

    pub fn is_split(&self) -> bool {
        self.chapter_files().next().is_some()
    }

    /// The files that it is written as, each with its path. The one at the top is last.
    pub fn files(&self) -> Vec<(&str, Cow<'_, Self>)> {
        let mut files = Vec::new();
        for look in self.looks.iter().filter(|look| !look.file.is_empty()) {
            files.push((&*look.file, Cow::Owned(Self { recipes: look.recipes.clone(), ..self.head() })));
        }
        if self.is_split() {
            files.extend(self.chapter_files().chain([FILE_NAME]).zip(self.split().into_iter().map(Cow::Owned)));
        } else {
            files.push((FILE_NAME, Cow::Borrowed(self)));
        }
        files
    }

    /// One part for each chapter, and last the part for the top, which has all that belongs to no chapter's level.
    fn split(&self) -> Vec<Self> {
        let top = self.chapters.len();
        let mut parts: Vec<_> = (0..=top).map(|_| self.head()).collect();
        parts[top].chapters.clone_from(&self.chapters);
        parts[top].looks.clone_from(&self.looks);
        parts[top].boards.clone_from(&self.boards);
        parts[top].is_listed = self.is_listed;
        let by_chapter: HashMap<&str, usize> = self.chapters.iter().map(|chapter| &*chapter.id).zip(0..).collect();
        let of_chapter = |id: &str| by_chapter.get(id).copied().unwrap_or(top);
        let by_level: HashMap<&str, usize> = self.puzzles.iter().map(|it| (&*it.id, of_chapter(&it.chapter))).collect();
        let of_owner = |kind: Owner, id: &str| if kind == Owner::Level { by_level[id] } else { top };

        for puzzle in &self.puzzles {
            parts[of_chapter(&puzzle.chapter)].puzzles.push(puzzle.clone());
        }
        for translation in &self.translations {
            parts[of_owner(translation.kind, &translation.id)].translations.push(translation.clone());
        }
        for field in &self.fields {
            parts[of_owner(field.kind, &field.id)].fields.push(field.clone());
        }
        let textures: HashMap<&str, _> = self.textures.iter().map(|texture| (&*texture.file, texture)).collect();
        let mut listed = HashSet::new();
        for image @ ImageRecord { file, chapter, .. } in &self.images {
            let part = of_chapter(chapter);
            parts[part].images.push(image.clone());
            if listed.insert((part, file)) {
                parts[part].textures.push(textures[&**file].clone());
            }
        }
        for (index, part) in parts.iter_mut().enumerate() {
            let shared = self.recipes.shared.iter().filter(|_| index == top).cloned();
            part.recipes = self.recipes.only(part.puzzles.iter().flat_map(RecipeKey::all_of).chain(shared).collect());
        }
        parts
    }

    /// Adds the records of `others` that this lacks.
    pub fn absorb(&mut self, others: impl IntoIterator<Item = Self>) {
        for other in others {
            self.version = self.version.max(other.version);
            self.chapters.extend(other.chapters);
            self.puzzles.extend(other.puzzles);
            self.translations.extend(other.translations);
            self.fields.extend(other.fields);
            self.images.extend(other.images);
            self.textures.extend(other.textures);
        }
        keep_first(&mut self.chapters, |chapter| chapter.id.clone());
        keep_first(&mut self.puzzles, |puzzle| puzzle.id.clone());
        keep_first(&mut self.images, |image| image.name.clone());
        keep_first(&mut self.textures, |texture| texture.file.clone());
    }

    /// The same manifest with no records.
    fn head(&self) -> Self {
        Self {
            version: self.version,
            engine: self.engine.clone(),
            namespace: self.namespace.clone(),
            blank_color: self.blank_color.clone(),
            language: self.language.clone(),
            helper: self.helper,
            is_lean: self.is_lean,
            ..Self::default()
        }
    }
}

fn keep_first<T, Key: Eq + Hash>(records: &mut Vec<T>, key: fn(&T) -> Key) {
    let mut seen = HashSet::new();
    records.retain(|record| seen.insert(key(record)));
}
