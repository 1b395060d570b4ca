//! An input file with some of its puzzles revised.

use std::collections::BTreeMap;

use super::Level;
use crate::base::{Diagnostic, Position, Result};
use crate::format::edit::Revision;
use crate::format::{Document, OutputFormat, Writer};
use crate::project::files::source::InputFile;
use crate::puzzle::{Body, Puzzle};

pub struct RevisedFile {
    pub original: Vec<u8>,
    pub bytes: Vec<u8>,
    /// For each revision, whether the file could take it.
    pub is_made: Vec<bool>,
    document: Document,
    /// For each revision, the index of its entry.
    indices: Vec<usize>,
}

/// Gives some of a file's levels new bodies. Nothing is written yet.
pub fn revise(source: &InputFile, revisions: &[(&Level, &Body)]) -> Result<RevisedFile> {
    let original = source.bytes()?.into_owned();
    if revisions.is_empty() {
        let (bytes, document) = (original.clone(), Document::default());
        return Ok(RevisedFile { original, bytes, is_made: Vec::new(), document, indices: Vec::new() });
    }
    let document = source.read_bytes(&original)?.levels()?;
    let levels = revisions.iter().map(|&(level, _)| level);
    let indices =
        indices_of(levels, &document).ok_or_else(|| Diagnostic::error("the file changed while it was repaired"))?;
    let read = |bytes: &[u8]| source.read_bytes(bytes).ok()?.levels().ok();
    let bodies = bodies_by_index(&indices, revisions);
    let (bytes, made) = Revision { bytes: &original, document: &document, bodies, read: &read }.apply();
    let is_made = indices.iter().map(|index| made.contains(index)).collect();
    Ok(RevisedFile { original, bytes, is_made, document, indices })
}

fn bodies_by_index<'a>(indices: &[usize], revisions: &[(&Level, &'a Body)]) -> BTreeMap<usize, &'a Body> {
    indices.iter().zip(revisions).map(|(&index, &(_, body))| (index, body)).collect()
}

/// The index of each level's entry. `None` if the document no longer has one of the levels.
fn indices_of<'a>(levels: impl Iterator<Item = &'a Level>, document: &Document) -> Option<Vec<usize>> {
    let mut by_position = BTreeMap::<Position, Vec<usize>>::new();
    for (index, entry) in document.entries.iter().enumerate() {
        by_position.entry(entry.position).or_default().push(index);
    }
    let mut indices = Vec::new();
    for level in levels {
        let there = by_position.get_mut(&level.place.position.unwrap_or(Position::START))?;
        let found = there.iter().position(|&index| document.entries[index].puzzle.as_ref() == Ok(&level.puzzle))?;
        indices.push(there.remove(found));
    }
    Some(indices)
}

impl RevisedFile {
    /// The file's puzzles with all of the same revisions, under the same ids. `None` if one of them is broken.
    pub fn as_json(&self, revisions: &[(&Level, &Body)]) -> Option<Vec<u8>> {
        let bodies = bodies_by_index(&self.indices, revisions);
        let mut writer = Writer::new(OutputFormat::Json, self.document.is_list);
        for (index, entry) in self.document.entries.iter().enumerate() {
            let old = entry.puzzle.as_ref().ok()?;
            let body = bodies.get(&index).copied().unwrap_or(&old.body).clone();
            let id = entry.id.clone().unwrap_or_else(|| format!("{:03}", index + 1));
            writer.push(Some(&id), &Puzzle { metadata: old.metadata.clone(), body }, None).ok()?;
        }
        Some(writer.finish().into_bytes())
    }
}
