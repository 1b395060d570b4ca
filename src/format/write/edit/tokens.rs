//! The ways to cut a text into tokens of which each might be one cell.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// Empty for a space that an editor has trimmed from the end of a line.
    pub range: Range<usize>,
    pub text: &'a str,
}

/// A part of a file.
#[derive(Clone)]
pub struct Region<'a> {
    pub file: &'a str,
    pub range: Range<usize>,
}

impl<'a> Region<'a> {
    pub fn text(&self) -> &'a str {
        &self.file[self.range.clone()]
    }

    /// The token that is this slice of the file.
    fn token(&self, text: &'a str) -> Token<'a> {
        let start = text.as_ptr().addr() - self.file.as_ptr().addr();
        Token { range: start..start + text.len(), text }
    }

    /// The longest runs of some kind of character.
    pub fn runs(&self, belongs: impl Fn(char) -> bool) -> Vec<Token<'a>> {
        self.text()
            .split(|character| !belongs(character))
            .filter(|run| !run.is_empty())
            .map(|run| self.token(run))
            .collect()
    }

    /// As in `#..#` or `1 2 | 3 .`
    pub fn symbols(&self) -> Vec<Token<'a>> {
        let is_symbol = |text: &&str| !text.starts_with(|first: char| is_separator(first) || "\"'!+".contains(first));
        characters(self.text()).filter(is_symbol).map(|text| self.token(text)).collect()
    }

    /// As in `[null, -1, "#ff0000"]`. Quotes stay with their word.
    pub fn words(&self) -> Vec<Token<'a>> {
        self.runs(|character| !is_separator(character))
    }

    /// As in `x,,x`, where an empty field is a cell.
    pub fn fields(&self) -> Vec<Token<'a>> {
        self.lines().flat_map(|line| line.split([',', ';', '\t'])).map(|field| self.token(field)).collect()
    }

    /// As in `#  #`, where a space is a cell, in lines that are made up to this width.
    pub fn columns(&self, width: usize) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        for line in self.lines() {
            let (before, end) = (tokens.len(), self.token(line).range.end);
            tokens.extend(characters(line).map(|text| self.token(text)));
            tokens.resize(tokens.len().max(before + width), Token { range: end..end, text: " " });
        }
        tokens
    }

    /// With the spaces that the first starts with, which a reader's position passes over.
    fn lines(&self) -> impl Iterator<Item = &'a str> {
        let start = self.file[..self.range.start].trim_end_matches([' ', '\t']).len();
        self.file[start..self.range.end].lines().flat_map(|line| line.split('\r'))
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;:=|[](){}<>\u{feff}".contains(character) || ('─'..='╿').contains(&character)
}

/// An emoji comes with the selector that follows it.
fn characters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let rest = text[first.len_utf8()..].trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
        let character = &text[..text.len() - rest.len()];
        text = rest;
        Some(character)
    })
}
