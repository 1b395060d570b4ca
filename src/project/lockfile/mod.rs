//! `thumbgen.lock`: the id of each level, and the fingerprint by which its puzzle is known wherever it moves.
//!
//! It has one line a level and nothing else, sorted, so that two branches' additions merge.

mod matching;

use std::collections::HashSet;

pub use matching::Candidate;
use unicode_normalization::UnicodeNormalization;

use crate::base::{Diagnostic, Result, conflict, id};
use crate::puzzle::Fingerprint;

pub const FILE_NAME: &str = "thumbgen.lock";
const UNSHIPPED: &str = " unshipped";
/// No id has a `<`, so this cannot be a part of one.
const MOVED: &str = " <- ";

#[derive(Clone, Debug, Default)]
pub struct Lockfile {
    /// Sorted. After a merge an id may come twice.
    pub levels: Vec<LockedLevel>,
    /// Whether it was read from both sides of a merge conflict.
    pub has_conflicts: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LockedLevel {
    pub id: String,
    /// As [`Fingerprint`] displays.
    pub fingerprint: String,
    /// The id that followed from its file when it was last packed. An edited puzzle is recognised by that.
    pub name: String,
    pub is_shipped: bool,
    /// Its line in the file that it was read from, or else 0.
    pub line: usize,
}

impl LockedLevel {
    /// Whether it was last in one of the files with these ids.
    pub fn was_in(&self, files: &[String]) -> bool {
        files.iter().any(|file| id::is_in_file(&self.name, file))
    }
}

impl Lockfile {
    pub fn new(mut levels: Vec<LockedLevel>) -> Self {
        // One branch may have edited a level that the other has shipped.
        let shipped: HashSet<_> = levels.iter().filter(|level| level.is_shipped).map(|it| it.id.clone()).collect();
        levels.retain(|level| level.is_shipped || !shipped.contains(&level.id));
        levels.sort_unstable();
        Self { levels, has_conflicts: false }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let sides = conflict::sides(text);
        // The lines are taken from the file itself, so that messages have their numbers.
        let of_a_side: HashSet<_> = sides.iter().flatten().flat_map(|side| side.lines()).collect();
        let mut levels = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            if !line.trim().is_empty() && (sides.is_none() || of_a_side.contains(line)) {
                levels.push(parse_line(line, number).map_err(|error| error.in_line(number, line, 0..line.len()))?);
            }
        }
        Ok(Self { has_conflicts: sides.is_some(), ..Self::new(levels) })
    }

    pub fn has(&self, id: &str, fingerprint: &str) -> bool {
        self.find(id, fingerprint).is_some()
    }

    pub fn find(&self, id: &str, fingerprint: &str) -> Option<&LockedLevel> {
        let index = self.levels.binary_search_by(|level| (&*level.id, &*level.fingerprint).cmp(&(id, fingerprint)));
        index.ok().map(|index| &self.levels[index])
    }

    pub fn to_text(&self) -> String {
        let line = |LockedLevel { id, fingerprint, name, is_shipped, .. }: &LockedLevel| {
            let moved = if name == id { String::new() } else { format!("{MOVED}{name}") };
            format!("{id} {fingerprint}{}{moved}\n", if *is_shipped { "" } else { UNSHIPPED })
        };
        let mut lines: Vec<_> = self.levels.iter().map(line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines.concat()
    }
}

fn parse_line(text: &str, line: usize) -> Result<LockedLevel> {
    let text: String = text.nfc().collect();
    let (text, name) = text.split_once(MOVED).map_or((text.trim_end(), None), |(text, name)| (text, Some(name)));
    let is_fingerprint =
        |word: &str| word.len() == Fingerprint::DIGITS && word.bytes().all(|digit| digit.is_ascii_hexdigit());
    let hint = "restore the file from version control; to give up a level's id, delete its whole line";
    let words = text.trim_end_matches(UNSHIPPED).rsplit_once([' ', '\t']);
    let Some((id, fingerprint)) = words.filter(|&(_, last)| is_fingerprint(last)) else {
        let message = format!("expected an id, a space and a fingerprint of {} hex digits", Fingerprint::DIGITS);
        return Err(Diagnostic::error(message).with_hint(hint));
    };
    let (id, fingerprint) = (id.trim_end().to_owned(), fingerprint.to_ascii_lowercase());
    if !id::is_id(&id) {
        return Err(Diagnostic::error(format!("`{id}` cannot be the id of a level")).with_hint(hint));
    }
    let name = name.unwrap_or(&id).to_owned();
    Ok(LockedLevel { id, fingerprint, name, is_shipped: !text.ends_with(UNSHIPPED), line })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "a b 00000000000000aa\nzoo/é 00000000000000bb\n";

    fn rewritten(text: &str) -> String {
        Lockfile::parse(text).unwrap().to_text()
    }

    #[test]
    fn any_spelling_and_both_sides_of_a_conflict_give_the_same_lock() {
        for text in [
            CLEAN,
            "zoo/e\u{301}\t00000000000000BB \r\n\r\na b  00000000000000aa",
            "<<<<<<< HEAD\na b 00000000000000aa\n=======\nzoo/é 00000000000000bb\n>>>>>>> other\na b 00000000000000aa\n",
        ] {
            assert_eq!(rewritten(text), CLEAN);
        }
    }

    #[test]
    fn the_common_ancestor_in_a_conflict_is_no_side() {
        let text = "<<<<<<< a\na b 00000000000000aa\n||||||| b\nold 00000000000000cc\n=======\n>>>>>>> c\n";
        assert_eq!(rewritten(text), "a b 00000000000000aa\n");
    }

    #[test]
    fn a_line_tells_of_a_move_and_of_shipping_and_a_shipped_one_prevails() {
        let text = "a 00000000000000aa <- x/a\nb 00000000000000bb unshipped <- b c\nc 00000000000000cc unshipped\n";
        assert_eq!(rewritten(&format!("a 00000000000000dd unshipped\n{text}")), text);
    }

    #[test]
    fn a_bad_line_is_named() {
        for line in ["cat", "cat 00aa", "../cat 00000000000000aa", "a//b 00000000000000aa", "<<<<<<< HEAD"] {
            assert_eq!(Lockfile::parse(&format!("{CLEAN}{line}")).unwrap_err().line(), Some(3), "{line}");
        }
    }
}
