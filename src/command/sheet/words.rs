//! A book's own words and its labels, in its language.

use std::collections::BTreeSet;

use crate::base::Diagnostic;
use crate::project::catalog::{Catalog, Language};
use crate::puzzle::Difficulty;

pub struct Words<'a> {
    catalog: &'a Catalog,
    language: &'a Language,
    /// Those that were needed, and that the catalogue does not translate.
    missing: BTreeSet<String>,
}

impl<'a> Words<'a> {
    pub fn new(catalog: &'a Catalog, language: &'a Language) -> Self {
        Self { catalog, language, missing: BTreeSet::new() }
    }

    /// One of thumbgen's, which are English.
    pub fn own(&mut self, word: &str) -> String {
        self.translate(word, self.language.is_english())
    }

    /// The same with a number in place of its `{}`, or after it if a translation has none.
    pub fn numbered(&mut self, word: &str, number: usize) -> String {
        let word = self.own(word);
        if word.contains("{}") { word.replace("{}", &number.to_string()) } else { format!("{word} {number}") }
    }

    /// An author's, which are in the main language.
    pub fn label(&mut self, label: &str) -> String {
        let is_grade = Difficulty::ALL.iter().any(|grade| grade.name().eq_ignore_ascii_case(label));
        let has_no_words = !label.contains(char::is_alphabetic);
        if is_grade { self.own(label) } else { self.translate(label, self.language.is_main || has_no_words) }
    }

    fn translate(&mut self, word: &str, needs_no_translation: bool) -> String {
        let translation = self.catalog.word(word, self.language);
        if translation.is_none() && !needs_no_translation {
            self.missing.insert(word.to_owned());
        }
        translation.unwrap_or(word).to_owned()
    }

    /// A warning, if some words have stayed in another language.
    pub fn problem(&self) -> Option<Diagnostic> {
        let (first, tag) = (self.missing.first()?, &self.language.tag);
        let words = Vec::from_iter(self.missing.iter().map(|word| format!("`{word}`"))).join(", ");
        let way_out = format!("add each to the catalogue's [words], as in {first:?} = {{ {tag} = \"...\" }}");
        Some(Diagnostic::warning(format!("there is no `{tag}` translation of {words}: {way_out}")))
    }
}
