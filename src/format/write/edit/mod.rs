//! Changes puzzles inside the file that holds them, and nothing else of it.
//!
//! Writing the file anew would lose its comments, its layout and the fields that no reader knows. So the editor looks
//! for the places that spell a puzzle's cells and clues, in whatever syntax, and respells only what differs. It may
//! guess wrong, and so it keeps an edit only if the file then reads as exactly the puzzles that were asked for.

mod attempts;
mod cells;
mod clues;
mod image;
mod start;
#[cfg(test)]
mod tests;
mod text_file;
mod tokens;

pub use text_file::{Splice, TextFile};

use crate::base::Color;
use crate::format::{Document, Entry};
use crate::puzzle::{Board, Body, Cell, Metadata, Nonogram, Puzzle};

/// A new body for the entry with this index. It has the kind, the size and the colours of the old one.
pub struct Revision<'a> {
    pub index: usize,
    pub body: &'a Body,
}

/// A file and what it reads as.
pub struct Original<'a> {
    pub bytes: &'a [u8],
    pub document: &'a Document,
    /// Reads other bytes as those of the file were read.
    pub read: &'a dyn Fn(&[u8]) -> Option<Document>,
}

/// The file with as many of the revisions as can be made, and for each whether it was.
pub fn revise(original: &Original, revisions: &[Revision]) -> (Vec<u8>, Vec<bool>) {
    if let ([revision], true) = (revisions, original.document.is_image)
        && let Ok(old) = &original.document.entries[revision.index].puzzle
        && let Some(bytes) = image::revise(original.bytes, &old.body, revision.body)
        && original.verdicts(&bytes, &[revision]) == Some(vec![true])
    {
        return (bytes, vec![true]);
    }
    let Ok(file) = TextFile::decode(original.bytes) else {
        return (original.bytes.to_vec(), vec![false; revisions.len()]);
    };
    let accepted = find_splices(original, &file, revisions);
    let made: Vec<_> =
        revisions.iter().zip(&accepted).filter(|(_, splices)| splices.is_some()).map(|(it, _)| it).collect();
    match file.with(accepted.iter().flatten().flatten()) {
        Some(bytes) if original.verdicts(&bytes, &made).is_some_and(|verdicts| !verdicts.contains(&false)) => {
            (bytes, accepted.iter().map(Option::is_some).collect())
        }
        _ => (original.bytes.to_vec(), vec![false; revisions.len()]),
    }
}

/// For each revision, the first of its attempts that works. All try one at a time, so a long list is read only a few times.
fn find_splices(original: &Original, file: &TextFile, revisions: &[Revision]) -> Vec<Option<Vec<Splice>>> {
    let regions = file.regions(original.document);
    let mut attempts = Vec::new();
    for Revision { index, body } in revisions {
        let old = original.document.entries[*index].puzzle.as_ref();
        let all = old.map(|old| attempts::all(&file.text, regions[*index].clone(), &old.body, body));
        attempts.push(all.unwrap_or_default().into_iter());
    }
    let mut accepted = vec![None; revisions.len()];
    loop {
        let open = attempts.iter_mut().enumerate().filter(|&(slot, _)| accepted[slot].is_none());
        let round: Vec<_> = open.filter_map(|(slot, rest)| Some((slot, rest.next()?))).collect();
        if round.is_empty() {
            return accepted;
        }
        let mut groups = vec![&round[..]];
        while let Some(group) = groups.pop() {
            let tried: Vec<_> = group.iter().map(|&(slot, _)| &revisions[slot]).collect();
            let bytes = file.with(group.iter().flat_map(|(_, splices)| splices));
            match bytes.and_then(|bytes| original.verdicts(&bytes, &tried)) {
                Some(verdicts) => {
                    for ((slot, splices), _) in group.iter().zip(verdicts).filter(|&(_, works)| works) {
                        accepted[*slot] = Some(splices.clone());
                    }
                }
                // Some attempt has harmed more than its own entry.
                None if group.len() > 1 => groups.extend(group.chunks(group.len().div_ceil(2))),
                None => {}
            }
        }
    }
}

impl Original<'_> {
    /// Whether each revised entry reads as it should. `None` if any other does not read as it did.
    fn verdicts(&self, bytes: &[u8], revisions: &[&Revision]) -> Option<Vec<bool>> {
        let (old, new) = (&self.document.entries, (self.read)(bytes)?.entries);
        if old.len() != new.len() {
            return None;
        }
        let mut wanted: Vec<_> =
            old.iter().map(|entry| entry.puzzle.as_ref().ok().map(|puzzle| &puzzle.body)).collect();
        let mut is_revised = vec![false; old.len()];
        for revision in revisions {
            (wanted[revision.index], is_revised[revision.index]) = (Some(revision.body), true);
        }
        let is_right = |index: usize| reads_as(&new[index], &old[index], wanted[index]);
        let others_are_right = (0..old.len()).all(|index| is_revised[index] || is_right(index));
        others_are_right.then(|| revisions.iter().map(|revision| is_right(revision.index)).collect())
    }
}

/// Whether an entry is the `old` one with this body, or without one is still broken.
fn reads_as(entry: &Entry, old: &Entry, body: Option<&Body>) -> bool {
    let (Ok(puzzle), Ok(old_puzzle), Some(body)) = (&entry.puzzle, &old.puzzle, body) else {
        return entry.puzzle.is_err() && old.puzzle.is_err();
    };
    let is_same_body = match (&puzzle.body, body) {
        (Body::Nonogram(found), Body::Nonogram(wanted)) => found == wanted || looks_same(found, wanted),
        (found, wanted) => found == wanted,
    };
    // One of the game's own fields may be a second copy of the picture, which changes with the first.
    let labels = |puzzle: &Puzzle| Metadata { fields: Default::default(), ..puzzle.metadata.clone() };
    is_same_body && entry.id == old.id && labels(puzzle) == labels(old_puzzle)
}

/// Some formats number inks as they appear, so a change can renumber them.
fn looks_same(a: &Nonogram, b: &Nonogram) -> bool {
    let look = |puzzle: &Nonogram| {
        let color = |cell: Cell| match cell.ink() {
            Some(ink) if puzzle.colors.inks.is_empty() && ink.index() == 0 => Ok(Color::BLACK),
            Some(ink) => puzzle.colors.inks.get(ink.index()).copied().ok_or(cell),
            None => Err(cell),
        };
        let colors = |board: &Board| board.grid().map(|&cell| color(cell));
        let blocks = |(_, clue): (_, &[crate::puzzle::Block])| -> Vec<_> {
            clue.iter().map(|block| (block.length, color(Cell::Filled(block.ink)))).collect()
        };
        let clues: Vec<_> = puzzle.clues().lines().map(blocks).collect();
        (puzzle.picture().map(colors), puzzle.start().map(colors), clues, puzzle.colors.background)
    };
    look(a) == look(b)
}
