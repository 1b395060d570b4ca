//! `thumbgen.notes`: what is known of the picture levels of a folder, and could not be told from their pixels.
//!
//! It has a line of JSON for each level, sorted. An empty line follows each, since Git takes changes to two lines that
//! touch for a conflict.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::disk;
use super::lock::Lock;
use super::paths::tidy_path;
use crate::base::{Color, Diagnostic, Grid, Observer, Result, conflict};
use crate::format::{Note, art, text};

pub const FILE_NAME: &str = "thumbgen.notes";
const HEAD: &str =
    "# thumbgen keeps the starts, mural places and origins of the levels here. Commit this file with them.\n";

/// One level. Its paths start from the folder of the notes, and have `/` on every system.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// The mask, where it was last seen.
    pub file: String,
    /// Whether `import` has seen that it is gone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deleted: bool,
    #[serde(rename = "from", skip_serializing_if = "Option::is_none")]
    pub origin: Option<ArtOrigin>,
    #[serde(flatten)]
    pub note: Note,
    /// The [`pixel_hash`] of each file as it was last seen, by which it is known under another name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reveal: Option<String>,
}

/// What `import` made a level of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct ArtOrigin {
    pub art: String,
    /// What a sprite or a frame adds to the id of its file, such as `_r1c2`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub picture: String,
    /// What a tile of a mural adds to that.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tile: String,
    pub settings: SettingValues,
    /// Whether an `[[import]]` table gave the settings, so that a change to the table may replace the level.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub recipe: bool,
    pub art_hash: String,
    /// Of the picture's pixels. It is empty while the picture has to be traced again.
    pub picture_hash: String,
}

/// By their keys in an `[[import]]` table.
pub type SettingValues = BTreeMap<String, serde_json::Value>;

#[derive(Default)]
pub struct Notes {
    /// After a merge a level may have two.
    pub lines: Vec<Line>,
    /// Whether they were read from both sides of a merge conflict.
    #[cfg_attr(not(feature = "import"), allow(dead_code, reason = "only `import` writes the file clean"))]
    pub has_conflicts: bool,
    has_crlf: bool,
}

impl Line {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a note is plain data")
    }

    #[cfg(feature = "import")]
    pub fn pixels(&self) -> [Option<String>; 2] {
        [self.mask.clone(), self.reveal.clone()]
    }

    /// The seal that the level would have if `import` had made it as it is now.
    pub fn seal(&self) -> String {
        let content = serde_json::to_vec(&(&self.mask, &self.reveal, &self.note.start, &self.note.mural));
        let size = self.mask.as_deref().and_then(size_in).unwrap_or_default();
        format!("{size}-{:016x}", xxh3_64(&content.expect("a note is plain data")))
    }

    /// Takes the note that a level's own files may have. The line must have its `mask`.
    pub fn take_over_from_png(&mut self, mask: &Path, reveal: Option<&Path>) {
        let note_in = |path: &Path| art::note_in_png(&disk::read(path).ok()?);
        let (own, of_reveal) = (note_in(mask).unwrap_or_default(), reveal.and_then(note_in).unwrap_or_default());
        self.note = Note { start: own.start, mural: own.mural.or(of_reveal.mural), seal: None };
        self.note.seal = own.seal.map(|_| self.seal());
    }
}

impl Notes {
    /// There are none if there is no such file.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = disk::read_if_present(path)?.unwrap_or_default();
        let notes = text::decode(&bytes).and_then(|text| Self::parse(&text)).map_err(|error| error.in_file(path))?;
        Ok(Self { has_crlf: bytes.contains(&b'\r'), ..notes })
    }

    fn parse(text: &str) -> Result<Self> {
        let sides = conflict::sides(text);
        // The lines are taken from the file itself, so that messages have their numbers.
        let of_a_side: HashSet<_> = sides.iter().flatten().flat_map(|side| side.lines()).collect();
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        for (number, line) in (1..).zip(text.lines()) {
            let is_content = !line.trim().is_empty() && !line.trim_start().starts_with('#');
            if is_content && (sides.is_none() || of_a_side.contains(line)) && seen.insert(line) {
                lines.push(serde_json::from_str(line).map_err(|error| {
                    let column = error.column().saturating_sub(1);
                    let hint = "restore the file from version control: it has the levels' starts and mural places";
                    Diagnostic::json(&error).in_line(number, line, column..column).with_hint(hint)
                })?);
            }
        }
        Ok(Self { lines, has_conflicts: sides.is_some(), has_crlf: false })
    }

    /// Takes lines out of a file and adds others. What another run has written meanwhile stays.
    pub fn update(
        path: &Path,
        is_outdated: impl Fn(&Line) -> bool,
        new: &[Line],
        observer: &dyn Observer,
    ) -> Result<()> {
        let lock = Lock::exclusive(&path.with_file_name(".thumbgen-notes.lock"), path, observer);
        let lock = lock.map_err(|error| Diagnostic::io("write the file", path, &error))?;
        let written = Self::read(path).and_then(|old| {
            let kept = old.lines.iter().filter(|line| !is_outdated(line));
            let lines: BTreeSet<_> = kept.chain(new).map(Line::to_json).collect();
            let text = lines.iter().fold(format!("{HEAD}\n"), |text, line| text + line + "\n\n");
            disk::write(path, if old.has_crlf { text.replace('\n', "\r\n") } else { text }.as_bytes())
        });
        lock.remove();
        written.map(drop)
    }
}

pub fn lost_reveal(mask: &Path) -> Diagnostic {
    let hint = format!("`thumbgen import --restore` makes it again; to do without, delete its `reveal` in {FILE_NAME}");
    Diagnostic::warning("this level has lost its reveal").with_hint(hint).in_file(mask)
}

/// Where a path in the notes at `notes` leads.
pub fn resolve(notes: &Path, written: &str) -> PathBuf {
    tidy_path(&notes.with_file_name("").join(written.replace('\\', "/")))
}

/// The size and a hash, as in `15x10-0123456789abcdef`. No lossless way of saving a picture changes it.
pub fn pixel_hash(pixels: &Grid<Color>) -> String {
    let rgba = |color: &Color| if color.alpha() == 0 { [0; 4] } else { color.to_rgba() };
    let bytes: Vec<u8> = pixels.values().iter().flat_map(rgba).collect();
    format!("{}x{}-{:016x}", pixels.width(), pixels.height(), xxh3_64(&bytes))
}

/// `None` if the file is no picture that can be read.
pub fn pixel_hash_of(path: &Path) -> Option<String> {
    Some(pixel_hash(&art::read_pixels(&disk::read(path).ok()?, None).ok()?))
}

/// The `15x10` of a pixel hash or a seal.
pub fn size_in(hash: &str) -> Option<&str> {
    Some(hash.split_once('-')?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(text: &str) -> Vec<String> {
        Notes::parse(text).unwrap().lines.into_iter().map(|line| line.file).collect()
    }

    #[test]
    fn both_sides_of_a_conflict_are_read_and_their_ancestor_is_not() {
        let [a, b, old] = ["a", "b", "old"].map(|file| format!(r#"{{"file":"{file}"}}"#));
        let text = format!("# head\n\n<<<<<<< ours\n{a}\n||||||| base\n{old}\n=======\n{b}\n{a}\n>>>>>>> theirs\n");
        assert_eq!(files(&text), ["a", "b"]);
    }

    #[test]
    fn a_bad_line_is_named() {
        for line in ["cat", r#"{"start":"1B"}"#, r#"{"file":"a","mural":3}"#, "<<<<<<< HEAD"] {
            assert_eq!(Notes::parse(&format!("{HEAD}\n{line}")).err().unwrap().line(), Some(3), "{line}");
        }
    }
}
