//! The languages of a game, and the titles that lack one.

use std::collections::{BTreeMap, BTreeSet};

use super::{Catalog, Text};
use crate::base::{Diagnostic, some_of};

/// A level whose title should be in every language.
pub struct Titled<'a> {
    pub id: &'a str,
    /// Whether it has a title in no named language, which counts as one in the main language.
    pub has_plain_title: bool,
    pub titles: &'a BTreeMap<String, String>,
}

impl Catalog {
    /// The main one is first.
    pub fn languages(&self, levels: &[Titled]) -> Vec<String> {
        if !self.file.languages.is_empty() {
            return self.file.languages.clone();
        }
        let titles = self.translated_chapters().map(|(_, titles)| titles).chain(levels.iter().map(|it| it.titles));
        let mut languages = Vec::from_iter(titles.flat_map(BTreeMap::keys).cloned().collect::<BTreeSet<_>>());
        languages.sort_by_key(|language| language.split(['-', '_']).next() != Some("en"));
        languages
    }

    /// For each language, a warning about the chapters that lack it and one about the levels.
    pub fn missing_translations(&self, languages: &[String], levels: &[Titled]) -> Vec<Diagnostic> {
        let has = |titles: &BTreeMap<String, String>, language| titles.get(language).is_some_and(|it| !it.is_empty());
        // A game may translate its chapters and leave the names of its levels.
        let are_levels_translated = levels.iter().any(|level| !level.titles.is_empty());
        let mut warnings = Vec::new();
        for (index, language) in languages.iter().enumerate() {
            let chapters = self.translated_chapters().filter(|(_, titles)| !has(titles, language));
            let chapters: Vec<_> = chapters.map(|(id, _)| id).collect();
            if let Some(first) = chapters.first() {
                let ids = some_of("chapter", chapters.iter().map(|id| id.get_ref().as_str()));
                warnings
                    .push(self.locate(Diagnostic::warning(format!("no `{language}` title for {ids}")), first.span()));
            }

            let lacks = |level: &&Titled| !(has(level.titles, language) || index == 0 && level.has_plain_title);
            let ids: Vec<_> = levels.iter().filter(lacks).map(|level| level.id).collect();
            if are_levels_translated && !ids.is_empty() {
                let message = format!("no `{language}` title for {}", some_of("level", ids.iter().copied()));
                let warning =
                    Diagnostic::warning(message).with_hint("in the catalogue, a plain `title` serves all languages");
                warnings.push(match self.file.level.get_key_value(ids[0]) {
                    Some((id, _)) => self.locate(warning, id.span()),
                    None => self.blame(warning),
                });
            }
        }
        warnings
    }

    fn translated_chapters(&self) -> impl Iterator<Item = (&toml::Spanned<String>, &BTreeMap<String, String>)> {
        self.chapters().iter().filter_map(|chapter| match &chapter.title {
            Some(Text::Translated(titles)) => Some((&chapter.id, titles)),
            Some(Text::Plain(_)) | None => None,
        })
    }
}
