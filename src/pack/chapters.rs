//! Does what the catalogue asks once the levels are graded: their chapters and order, labels, limits and titles.

use std::collections::BTreeSet;

use super::level::PackLevel;
use super::read::Contents;
use super::target::Target;
use crate::base::{Diagnostic, some_of};
use crate::engine::manifest::{self, ChapterRecord, FieldRecord, Manifest, Owner, TranslationRecord};
use crate::project::catalog::{Catalog, ChapterTable, Graded, LevelName, LevelTable, Lookup, Text, Titled};
use crate::puzzle::Difficulty;

/// Puts the levels in order and fills in the outline. `broken` has the ids of the files and levels with errors.
pub fn arrange(contents: &mut Contents, target: &Target, broken: &[String]) -> Vec<Diagnostic> {
    let (catalog, mut problems) = (&target.project.catalog, Vec::new());
    let names = contents.levels.iter().map(|level| LevelName { id: &level.record.id, name: level.record.name() });
    let lookup = Lookup::new(names.collect(), broken);
    let grades = contents.levels.iter().map(|PackLevel { metadata, finding, .. }| Graded {
        label: metadata.difficulty.as_deref(),
        grade: finding.difficulty,
        effort: finding.effort,
    });
    let placements = catalog.arrange(&lookup, &Vec::from_iter(grades), &mut problems);
    // The faults of these were reported when the levels were read.
    let tables = catalog.tables_for(&lookup, &mut Vec::new());
    let tables: Vec<_> = placements.iter().map(|placement| tables[placement.level]).collect();
    let mut levels: Vec<_> = contents.levels.drain(..).map(Some).collect();
    contents.levels.extend(placements.iter().filter_map(|placement| levels[placement.level].take()));

    let mut counts = vec![0; catalog.chapters().len()];
    for ((level, placement), table) in contents.levels.iter_mut().zip(&placements).zip(&tables) {
        let chapter = placement.chapter.map(|index| &catalog.chapters()[index]);
        if let Some(index) = placement.chapter {
            counts[index] += 1;
        }
        place(level, chapter, *table);
        level.limit = limit(chapter, *table, target);
        if let Some(message) = level.excess() {
            let hint = "to exempt it, give it a `max-difficulty` of its own in the catalogue";
            problems.push(level.place.locate(Diagnostic::error(message).with_hint(hint)));
        }
    }
    if broken.is_empty() && !problems.iter().any(Diagnostic::is_error) {
        problems.extend(catalog.empty_chapters(&counts));
    }
    problems.extend(unplaced_warning(&contents.levels, catalog));

    let titled = titled(&contents.levels, &tables);
    let languages = catalog.languages(titled.iter().map(|level| level.titles));
    problems.extend(catalog.missing_translations(&languages, &titled));
    let mut outline = Manifest { language: languages.into_iter().next().unwrap_or_default(), ..Manifest::default() };
    for (chapter, count) in catalog.chapters().iter().zip(counts) {
        outline.add_chapter(chapter, count, target);
    }
    for level in &contents.levels {
        outline.add_level(level);
    }
    contents.outline = outline;
    problems
}

/// A note of the game's own fields that this pack is the first to publish.
pub fn new_fields(outline: &Manifest, earlier: Option<&Manifest>) -> Option<String> {
    let keys = |manifest: &Manifest| BTreeSet::from_iter(manifest.fields.iter().map(|it| format!("`{}`", it.key)));
    let new: Vec<_> = keys(outline).difference(&earlier.map(keys).unwrap_or_default()).cloned().collect();
    (!new.is_empty()).then(|| format!("the manifest shows players these fields of yours: {}", new.join(", ")))
}

fn place(level: &mut PackLevel, chapter: Option<&ChapterTable>, table: Option<&LevelTable>) {
    level.record.chapter = chapter.map_or("", ChapterTable::id).to_owned();
    if let Some(label) = chapter.and_then(|chapter| chapter.label_for(table)) {
        level.metadata.difficulty = Some(label.to_owned());
        label.clone_into(&mut level.record.difficulty);
    }
}

/// The nearest limit counts.
fn limit(chapter: Option<&ChapterTable>, table: Option<&LevelTable>, target: &Target) -> Option<Difficulty> {
    let own = table.and_then(|table| table.max_difficulty).or(chapter.and_then(|chapter| chapter.max_difficulty));
    own.or(target.max_difficulty).or(target.project.catalog.max_difficulty())
}

fn unplaced_warning(levels: &[PackLevel], catalog: &Catalog) -> Option<Diagnostic> {
    let unplaced = || levels.iter().filter(|level| level.record.chapter.is_empty());
    let first = unplaced().next().filter(|_| !catalog.chapters().is_empty())?;
    let message = format!("the chapters leave out {}", some_of("level", unplaced().map(|level| &*level.record.id)));
    Some(first.place.locate(Diagnostic::warning(message).with_hint("such levels are packed last")))
}

/// The levels that have a title to translate.
fn titled<'a>(levels: &'a [PackLevel], tables: &[Option<&LevelTable>]) -> Vec<Titled<'a>> {
    let mut titled = Vec::new();
    for (PackLevel { record, metadata, .. }, table) in levels.iter().zip(tables) {
        let (has_plain_title, titles) = (metadata.title.is_some(), &metadata.titles);
        if (has_plain_title || !titles.is_empty()) && !table.is_some_and(LevelTable::has_plain_title) {
            let is_translation = titles.values().any(|title| Some(title) == metadata.title.as_ref());
            titled.push(Titled { id: &record.id, has_plain_title: has_plain_title && !is_translation, titles });
        }
    }
    titled
}

impl Manifest {
    fn add_chapter(&mut self, chapter: &ChapterTable, count: u32, target: &Target) {
        let id = chapter.id();
        let title = match &chapter.title {
            Some(Text::Plain(title)) => Some(title),
            Some(Text::Translated(titles)) => {
                self.translations.extend(TranslationRecord::all(Owner::Chapter, id, titles));
                titles.get(&self.language).or(titles.values().next())
            }
            None => None,
        };
        self.fields.extend(FieldRecord::all(Owner::Chapter, id, chapter.own.values()));
        self.chapters.push(ChapterRecord {
            id: id.to_owned(),
            title: title.map_or(id, String::as_str).to_owned(),
            difficulty: chapter.difficulty.clone().unwrap_or_default(),
            count,
            file: if target.is_split { manifest::CHAPTERS.file(id) } else { String::new() },
        });
    }

    fn add_level(&mut self, PackLevel { record, metadata, .. }: &PackLevel) {
        self.translations.extend(TranslationRecord::all(Owner::Level, &record.id, &metadata.titles));
        self.fields.extend(FieldRecord::all(Owner::Level, &record.id, metadata.fields.clone()));
    }
}
