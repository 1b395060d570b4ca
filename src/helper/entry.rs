//! A level or a chapter of a pack, with its translations and the game's own fields.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::base::{Diagnostic, Result};
use crate::engine::manifest::{ChapterRecord, PuzzleRecord};
use crate::project::catalog::broader_tags;
use crate::puzzle::{Body, Progress};
use crate::render::draw::{Palette, Style};
use crate::render::picture::View;
use crate::render::resolve::{self, State};

/// A level of a [`Pack`](crate::Pack). It has the fields of a [`PuzzleRecord`].
pub type PackedLevel = Entry<PuzzleRecord>;

/// A chapter of a [`Pack`](crate::Pack). It has the fields of a [`ChapterRecord`].
pub type PackedChapter = Entry<ChapterRecord>;

/// A record of a manifest, with its translated titles and the game's own fields.
#[derive(Clone, Debug)]
pub struct Entry<Record> {
    pub(super) record: Record,
    pub(super) extras: Extras,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    /// By their languages' tags.
    pub titles: BTreeMap<String, String>,
    pub fields: BTreeMap<String, String>,
}

impl<Record> Entry<Record> {
    pub(super) fn new(record: Record) -> Self {
        Self { record, extras: Extras::default() }
    }

    /// One of the game's own fields. What is no text in the catalogue comes as JSON.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.extras.fields.get(key).map(String::as_str)
    }

    fn translation(&self, language: &str) -> Option<&str> {
        broader_tags(language).find_map(|tag| self.extras.titles.get(&tag)).map(String::as_str)
    }
}

impl<Record> Deref for Entry<Record> {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}

impl PackedChapter {
    /// The title in a language such as `de` or `pt-BR`. Failing that it is the one in `pt`, and then `title`.
    pub fn title_in(&self, language: &str) -> &str {
        self.translation(language).unwrap_or(&self.title)
    }
}

impl PackedLevel {
    /// The title in a language such as `de` or `pt-BR`. Failing that it is the one in `pt`, and then `title`.
    pub fn title_in(&self, language: &str) -> &str {
        self.translation(language).unwrap_or(&self.title)
    }

    pub(super) fn puzzle(&self) -> Result<Body> {
        self.body().ok_or_else(|| self.damaged())
    }

    pub(super) fn damaged(&self) -> Diagnostic {
        Diagnostic::error(format!("the manifest's record of `{}` is damaged", self.id))
    }

    /// The level in its palette. An error says why a save does not fit it.
    pub(super) fn view(&self, body: &Body, state: State) -> Result<View> {
        let mut view = resolve::view(body, state, &Style::default(), 0)?;
        if let View::Nonogram { palette, .. } = &mut view {
            *palette = Palette::of_states(self.colors().ok_or_else(|| self.damaged())?);
        }
        Ok(view)
    }

    pub(super) fn view_of_save(&self, body: &Body, save: &str) -> Result<View> {
        let progress = match body {
            Body::Sudoku(_) => Progress::Sudoku(save.parse()?),
            Body::Nonogram(_) | Body::Art(_) => Progress::Nonogram(save.parse()?),
        };
        self.view(body, State::Progress(&progress))
    }
}
