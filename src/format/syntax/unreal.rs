//! How Unreal spells a value in a DataTable's export: `(1,0,1)`, `(R=255,G=0,B=0)` and `NSLOCTEXT("", "A1", "Cat")`.

use super::tree::{Builder, Content, Tree};
use crate::base::Result;

/// The heading of the column that has the names of the rows.
pub const ROW_NAME_HEADING: &str = "---";

/// The words that players read in a localised text. One from a string table has only its key.
pub fn localised(text: &str) -> Option<String> {
    let mut rest =
        ["NSLOCTEXT(", "LOCTEXT(", "INVTEXT(", "LOCTABLE("].iter().find_map(|start| text.strip_prefix(start))?;
    loop {
        let (words, after) = quoted(rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace()))?;
        if after.trim() == ")" {
            return Some(words);
        }
        rest = after;
    }
}

/// An array or a struct, with all its parts at `place`. `None` if the text is neither.
pub fn container<'a>(text: &str, place: &'a str, builder: &mut Builder<'_, 'a>) -> Result<Option<Tree<'a>>> {
    if !text.starts_with('(') {
        return Ok(None);
    }
    let mut parser = Parser { rest: text, place, builder };
    Ok(parser.value(0)?.filter(|_| parser.rest.is_empty()))
}

struct Parser<'p, 's, 'a> {
    rest: &'p str,
    place: &'a str,
    builder: &'p mut Builder<'s, 'a>,
}

impl<'a> Parser<'_, '_, 'a> {
    fn value(&mut self, depth: usize) -> Result<Option<Tree<'a>>> {
        self.builder.count(self.place)?;
        if self.take('(') {
            self.builder.check_depth(depth, self.place)?;
            return self.rest_of_container(depth);
        } else if let Some((text, rest)) = quoted(self.rest) {
            self.rest = rest;
            return Ok(Some(Tree::new(self.place, Content::Text(text.into()))));
        }
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find([',', '(', ')']).unwrap_or(self.rest.len()));
        // The last argument of `NSLOCTEXT(...)` is its text.
        if self.take('(') {
            self.builder.check_depth(depth, self.place)?;
            return Ok(self.rest_of_container(depth)?.and_then(|call| call.to_items().pop()));
        }
        Ok(Some(Tree::plain(self.place, word.trim().to_owned().into())))
    }

    fn rest_of_container(&mut self, depth: usize) -> Result<Option<Tree<'a>>> {
        let (mut items, mut members) = (Vec::new(), Vec::new());
        while !self.take(')') {
            let length = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(0);
            let key = self.rest[length..].starts_with('=').then(|| self.rest[..length].to_owned());
            self.rest = &self.rest[key.as_ref().map_or(0, |key| key.len() + 1)..];
            let Some(value) = self.value(depth + 1)?.filter(|_| self.take(',') || self.rest.starts_with(')')) else {
                return Ok(None);
            };
            match key {
                Some(key) => members.push((key.into(), value)),
                None => items.push(value),
            }
        }
        let content = match (items.is_empty(), members.is_empty()) {
            (_, true) => Content::List(items.into()),
            (true, false) => Content::Map(members.into()),
            (false, false) => return Ok(None),
        };
        Ok(Some(Tree::new(self.place, content)))
    }

    /// Passes over a symbol and the spaces around it, if that comes next.
    fn take(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }
}

/// The quoted text at the start, and what follows it.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut characters, mut plain) = (text.strip_prefix('"')?.chars(), String::new());
    loop {
        match characters.next()? {
            '"' => return Some((plain, characters.as_str())),
            '\\' => plain.push(match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            }),
            other => plain.push(other),
        }
    }
}
