//! `thumbgen.lock`: the id and the fingerprint of each level that has shipped.
//!
//! It has one line a level and nothing else, sorted, so that two branches' additions merge.

mod matching;

use std::collections::{BTreeMap, HashSet};

pub use matching::{Candidate, Standing};
use unicode_normalization::UnicodeNormalization;

use crate::base::{Diagnostic, Result, conflict, id};
use crate::puzzle::Fingerprint;

pub const FILE_NAME: &str = "thumbgen.lock";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lockfile {
    /// By id, then by fingerprint. After a merge an id may come twice.
    pub levels: Vec<LockedLevel>,
    /// Whether it was read from both sides of a merge conflict.
    pub has_conflicts: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LockedLevel {
    pub id: String,
    /// As [`Fingerprint`] displays.
    pub fingerprint: String,
    pub line: usize,
}

impl Lockfile {
    pub fn parse(text: &str) -> Result<Self> {
        let sides = conflict::sides(text);
        let has_conflicts = sides.is_some();
        // The lines are taken from the file itself, so that messages have their numbers.
        let of_a_side: HashSet<_> = sides.iter().flatten().flat_map(|side| side.lines()).collect();
        let mut lines = BTreeMap::new();
        for (number, line) in (1..).zip(text.lines()) {
            if !line.trim().is_empty() && (!has_conflicts || of_a_side.contains(line)) {
                let level = parse_line(line.trim_end()).map_err(|error| error.in_line(number, line, 0..line.len()))?;
                lines.entry(level).or_insert(number);
            }
        }
        let levels = lines.into_iter().map(|((id, fingerprint), line)| LockedLevel { id, fingerprint, line });
        Ok(Self { levels: levels.collect(), has_conflicts })
    }
}

/// The file for these ids and fingerprints.
pub fn text<'a>(levels: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let mut lines: Vec<_> = levels.into_iter().map(|(id, fingerprint)| format!("{id} {fingerprint}\n")).collect();
    lines.sort_unstable();
    lines.concat()
}

fn parse_line(line: &str) -> Result<(String, String)> {
    let is_fingerprint =
        |word: &str| word.len() == Fingerprint::DIGITS && word.bytes().all(|digit| digit.is_ascii_hexdigit());
    let hint = "restore the file from version control; to give up a level's id, delete its whole line";
    let Some((id, fingerprint)) = line.rsplit_once([' ', '\t']).filter(|&(_, last)| is_fingerprint(last)) else {
        let message = format!("expected an id, a space and a fingerprint of {} hex digits", Fingerprint::DIGITS);
        return Err(Diagnostic::error(message).with_hint(hint));
    };
    // An id names files, so one from an edited lock must not lead out of a pack.
    let id: String = id.trim_end().nfc().collect();
    if id.split('/').any(|part| part.is_empty() || part == ".." || !part.chars().all(id::is_allowed)) {
        return Err(Diagnostic::error(format!("`{id}` cannot be the id of a level")).with_hint(hint));
    }
    Ok((id, fingerprint.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "a b 00000000000000aa\nzoo/é 00000000000000bb\n";

    fn rewritten(text: &str) -> String {
        super::text(Lockfile::parse(text).unwrap().levels.iter().map(|level| (&*level.id, &*level.fingerprint)))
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
    fn a_bad_line_is_named() {
        for line in ["cat", "cat 00aa", "../cat 00000000000000aa", "a//b 00000000000000aa", "<<<<<<< HEAD"] {
            assert_eq!(Lockfile::parse(&format!("{CLEAN}{line}")).unwrap_err().line(), Some(3), "{line}");
        }
    }
}
