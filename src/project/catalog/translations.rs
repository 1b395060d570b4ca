//! The languages of a game: which text to show, and the titles that lack one.

use std::collections::{BTreeMap, BTreeSet};

use super::{Catalog, ChapterTable, Text};
use crate::base::{Diagnostic, Result, some_of};

/// A level whose title should be in every language.
pub struct Titled<'a> {
    pub id: &'a str,
    /// Whether it has a title in no named language, which counts as one in the main language.
    pub has_plain_title: bool,
    pub titles: &'a BTreeMap<String, String>,
}

/// The language that pictures are to be in.
#[derive(Clone, Debug)]
pub struct Language {
    /// Empty if nothing in the project names a language.
    pub tag: String,
    /// A text that names no language is in the main one.
    pub is_main: bool,
}

impl Language {
    pub fn new(wanted: Option<&str>, main: &str) -> Self {
        let tag = wanted.unwrap_or(main).to_owned();
        Self { is_main: broader_tags(&tag).any(|tag| tag == language_tag(main)), tag }
    }

    pub fn is_english(&self) -> bool {
        broader_tags(&self.tag).any(|tag| tag == "en" || tag.is_empty())
    }

    pub fn find<'a>(&self, texts: &'a BTreeMap<String, String>) -> Option<&'a str> {
        let text_in = |tag| texts.iter().find(|(own, text)| language_tag(own) == tag && !text.is_empty());
        broader_tags(&self.tag).find_map(text_in).map(|(_, text)| &**text)
    }

    /// A `plain` title serves all languages. Beside `titles`, it is in the main one, unless it is just one of them.
    pub fn title<'a>(&self, plain: Option<&'a str>, titles: &'a BTreeMap<String, String>) -> Result<Option<&'a str>> {
        let is_own = |plain: &&str| self.is_main && titles.values().all(|title| title != plain);
        if titles.is_empty() || self.tag.is_empty() {
            return Ok(plain);
        } else if let Some(title) = self.find(titles).or(plain.filter(is_own)) {
            return Ok(Some(title));
        }
        let others = Vec::from_iter(titles.keys().map(String::as_str)).join(", ");
        Err(Diagnostic::error(format!("there is no `{}` title, only {others}", self.tag)))
    }
}

/// One spelling for `pt_BR` and `pt-br`.
pub fn language_tag(language: &str) -> String {
    language.to_ascii_lowercase().replace('_', "-")
}

/// `pt-br`, and then `pt`.
pub fn broader_tags(language: &str) -> impl Iterator<Item = String> + use<> {
    std::iter::successors(Some(language_tag(language)), |tag| Some(tag.rsplit_once('-')?.0.to_owned()))
}

impl Catalog {
    /// It must pass `check`.
    pub fn chapter_title<'a>(
        &self,
        chapter: &'a ChapterTable,
        language: &Language,
        check: impl Fn(&str) -> Result<()>,
    ) -> Result<Option<&'a str>> {
        let title = match &chapter.title {
            Some(Text::Plain(title)) => Ok(Some(&**title)),
            Some(Text::Translated(titles)) => language.title(None, titles),
            None => Ok(None),
        };
        let checked = title.and_then(|title| title.into_iter().try_for_each(check).map(|()| title));
        checked.map_err(|error| self.locate(error, chapter.id.span()))
    }

    /// What its `[words]` table has for one of a book's words, or for a label.
    pub fn word(&self, word: &str, language: &Language) -> Option<&str> {
        match self.file.words.iter().find(|(key, _)| key.to_lowercase() == word.to_lowercase())?.1 {
            Text::Plain(text) => Some(text),
            Text::Translated(texts) => language.find(texts),
        }
    }

    /// The main one is first.
    pub fn languages<'a>(&'a self, levels: impl Iterator<Item = &'a BTreeMap<String, String>>) -> Vec<String> {
        if !self.file.languages.is_empty() {
            return self.file.languages.clone();
        }
        let titles = self.translated_chapters().map(|(_, titles)| titles).chain(levels);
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
