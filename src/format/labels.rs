//! Ids and metadata, and what files of every format call them.

pub use super::table::label;
use super::table::{is_named, unquote};
use crate::puzzle::Metadata;

/// In order of preference, as [`is_named`] spells them.
pub const ID_KEYS: &[&str] = &["id", "puzzleid", "levelid", "uid", "uuid", "slug", "key"];
pub const TITLE_KEYS: &[&str] = &["title", "name", "puzzlename", "levelname"];

/// A record's metadata. `get` gives the text under the first of some keys that the record has.
pub fn metadata(mut get: impl FnMut(&'static [&'static str]) -> Option<String>) -> Metadata {
    Metadata {
        title: get(TITLE_KEYS),
        author: get(&["author", "by", "creator"]),
        copyright: get(&["copyright"]),
        license: get(&["license", "licence"]),
        difficulty: get(&["difficulty", "difficultylevel", "tier", "grade"])
            // A whole number here more likely counts the levels.
            .or_else(|| get(&["level"]).filter(|level| level.parse::<u64>().is_err()))
            .or_else(|| get(&["rating"])),
        ..Metadata::default()
    }
}

/// The value of a line such as `title: Boot` or `Name "Boot"`.
pub fn keyed_title(line: &str) -> Option<&str> {
    let (key, value) = line.trim_start_matches(['#', ' ']).split_once([':', '=', ' ', '\t'])?;
    is_named(key, TITLE_KEYS).then(|| unquote(value.trim_start_matches([':', '=', ' '])))
}

/// Whether [`metadata`] or an id is read from this key.
pub fn is_label_key(key: &str) -> bool {
    let mut is_read = is_named(key, ID_KEYS);
    metadata(|keys| {
        is_read |= is_named(key, keys);
        None
    });
    is_read
}

/// Fills in what a collection says about all of its puzzles, which is everything but a title.
pub fn inherit(own: Metadata, collection: &Metadata) -> Metadata {
    Metadata {
        author: own.author.or_else(|| shared(&collection.author)),
        copyright: own.copyright.or_else(|| shared(&collection.copyright)),
        license: own.license.or_else(|| shared(&collection.license)),
        difficulty: own.difficulty.or_else(|| shared(&collection.difficulty)),
        ..own
    }
}

/// A copy of a text for one of many puzzles. It is cut short, or memory would grow with the square of the file.
pub fn shared(text: &Option<String>) -> Option<String> {
    const MAX_BYTES: usize = 1024;
    text.as_ref().map(|text| text[..text.floor_char_boundary(MAX_BYTES)].to_owned())
}

/// Whether a word that has no key to explain it is a difficulty.
pub fn is_difficulty(word: &str) -> bool {
    const EASIER: &[&str] = &["trivial", "beginner", "veryeasy", "simple", "easy", "medium", "normal", "moderate"];
    const HARDER: &[&str] = &["intermediate", "tough", "hard", "veryhard", "difficult", "advanced", "expert"];
    const HARDEST: &[&str] = &["master", "extreme", "evil", "fiendish", "diabolical", "insane"];
    [EASIER, HARDER, HARDEST].iter().any(|words| is_named(word, words))
}
