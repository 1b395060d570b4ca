//! The catalogue: a game's chapters, the order of its levels, and what it says of each beyond the puzzle.

mod chapters;
mod lookup;
mod tables;
mod translations;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use chapters::Graded;
pub use lookup::{LevelName, Lookup};
use tables::{CatalogFile, OwnFields};
pub use tables::{ChapterTable, LevelTable, Text, schema};
use toml::Spanned;
pub use translations::{Language, Titled, broader_tags, language_tag};

use crate::base::{Diagnostic, Result};
use crate::project::config;
use crate::puzzle::{Body, Difficulty, Puzzle, progress_string};

/// The default one has no chapters and says nothing.
#[derive(Debug, Default)]
pub struct Catalog {
    path: Option<PathBuf>,
    text: String,
    file: CatalogFile,
}

impl Catalog {
    /// `path` is only for messages.
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let file = config::parse_toml(&text).map_err(|error| error.in_file(path))?;
        let catalog = Self { path: Some(path.to_owned()), text, file };
        catalog.check_chapter_ids()?;
        Ok(catalog)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn chapters(&self) -> &[ChapterTable] {
        &self.file.chapter
    }

    /// The limit for the levels and chapters that have none of their own.
    pub fn max_difficulty(&self) -> Option<Difficulty> {
        self.file.max_difficulty
    }

    /// For each level of `lookup`, its table if it has one. Each table that is for no level adds an error.
    pub fn tables_for(&self, lookup: &Lookup, problems: &mut Vec<Diagnostic>) -> Vec<Option<&LevelTable>> {
        let (mut tables, mut unknown) = (vec![None; lookup.len()], Vec::new());
        for (id, table) in &self.file.level {
            match lookup.find(id.get_ref()) {
                Some(index) if tables[index].is_some() => {
                    let message = format!("the level `{}` has another table, under its other name", id.get_ref());
                    problems.push(self.locate(Diagnostic::error(message), id.span()));
                }
                Some(index) => tables[index] = Some(table),
                None => unknown.push(id),
            }
        }
        problems.extend(self.unknown_ids(unknown, lookup));
        tables
    }

    /// Sets what a level's table says, over what its own file does.
    pub fn apply(&self, table: &LevelTable, puzzle: &mut Puzzle) -> Result<()> {
        let metadata = &mut puzzle.metadata;
        match table.title.as_ref().map(Spanned::get_ref) {
            Some(Text::Plain(title)) => (metadata.title, metadata.titles) = (Some(title.clone()), Default::default()),
            Some(Text::Translated(titles)) => metadata.titles.extend(titles.clone()),
            None => {}
        }
        for (own, given) in [
            (&mut metadata.author, &table.author),
            (&mut metadata.copyright, &table.copyright),
            (&mut metadata.license, &table.license),
            (&mut metadata.difficulty, &table.difficulty),
        ] {
            if let Some(given) = given {
                *own = Some(given.clone()).filter(|given| !given.is_empty());
            }
        }
        metadata.fields.extend(table.own.values());
        if let Some(start) = &table.start {
            let body = with_start(&puzzle.body, start.get_ref());
            puzzle.body = body.map_err(|error| self.locate(error.about("start"), start.span()))?;
        }
        Ok(())
    }

    /// A warning for each of the game's own keys that is nearly one of thumbgen's.
    pub fn likely_slips(&self) -> Vec<Diagnostic> {
        let chapters = self.chapters().iter().map(|chapter| (&chapter.id, &chapter.own, ChapterTable::KEYS));
        let levels = self.file.level.iter().map(|(id, level)| (id, &level.own, LevelTable::KEYS));
        let (mut warnings, mut said) = (Vec::new(), HashSet::new());
        for (id, own, known) in chapters.chain(levels) {
            for (key, meant) in OwnFields::slips(own, known).filter(|&(key, _)| said.insert(key)) {
                let message = format!("`{key}` is passed on as the game's own field; did you mean `{meant}`?");
                warnings.push(self.locate(Diagnostic::warning(message), id.span()));
            }
        }
        warnings
    }

    /// A chapter's id names its file in a split pack.
    fn check_chapter_ids(&self) -> Result<()> {
        let mut seen = HashMap::new();
        for chapter in self.chapters() {
            let (id, key) = (chapter.id(), crate::base::id::asset_key(chapter.id()));
            let problem = if id.trim().is_empty() || id.len() > ChapterTable::LONGEST_ID {
                format!("a chapter's id must have from 1 to {} bytes", ChapterTable::LONGEST_ID)
            } else if let Some(first) = seen.insert(key, id) {
                format!("the chapter `{first}` has this id already, ignoring case and punctuation")
            } else {
                continue;
            };
            return Err(self.locate(Diagnostic::error(problem), chapter.id.span()));
        }
        Ok(())
    }

    /// The errors for ids and wildcards that match nothing.
    fn unknown_ids(&self, mut ids: Vec<&Spanned<String>>, lookup: &Lookup) -> Vec<Diagnostic> {
        // Each suggestion is a search through all levels.
        const MOST_NAMED: usize = 25;
        ids.retain(|id| !lookup.may_be_broken(id.get_ref()));
        ids.sort_by_key(|id| id.span().start);
        let error = |id: &&Spanned<String>| self.locate(lookup.unknown(id.get_ref()), id.span());
        let mut errors: Vec<_> = ids.iter().take(MOST_NAMED).map(error).collect();
        if let Some(next) = ids.get(MOST_NAMED) {
            let message = format!("this id and {} after it match no level either", ids.len() - MOST_NAMED - 1);
            errors.push(self.locate(Diagnostic::error(message), next.span()));
        }
        errors
    }

    fn locate(&self, diagnostic: Diagnostic, span: Range<usize>) -> Diagnostic {
        self.blame(diagnostic.in_text(&self.text, span))
    }

    fn blame(&self, diagnostic: Diagnostic) -> Diagnostic {
        match &self.path {
            Some(path) => diagnostic.in_file(path),
            None => diagnostic,
        }
    }
}

fn with_start(body: &Body, text: &str) -> Result<Body> {
    let Body::Nonogram(nonogram) = body else {
        return Err(Diagnostic::error(format!(
            "only a nonogram has one, and this level is of the kind `{}`",
            body.kind()
        )));
    };
    let start = progress_string::decode(text).map_err(|fault| fault.error)?;
    nonogram.clone().with_start(start).map(Body::Nonogram)
}
