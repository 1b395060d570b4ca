//! Changes puzzles inside the file that holds them, and nothing else of it.
//!
//! Writing the file anew would lose its comments, its layout and the fields that no reader knows. So the editor looks
//! for the places that spell a puzzle's cells and clues, in whatever syntax, and respells only what differs. It may
//! guess wrong, and so it keeps an edit only if the file then reads as exactly the puzzles that were asked for.

mod attempts;
mod cells;
mod clues;
mod image;
#[cfg(test)]
mod tests;
mod text_file;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

pub use text_file::{Splice, TextFile};

use crate::base::Color;
use crate::format::{Document, Entry};
use crate::puzzle::{Block, Board, Body, Cell, Metadata, Nonogram, Puzzle};

/// A file, what it reads as, and how that is to change.
pub struct Revision<'a> {
    pub bytes: &'a [u8],
    pub document: &'a Document,
    /// New bodies, by the index of their entry. Each has the kind, the size and the colours of the old one.
    pub bodies: BTreeMap<usize, &'a Body>,
    /// Reads other bytes as those of the file were read.
    pub read: &'a dyn Fn(&[u8]) -> Option<Document>,
}

/// The bytes of a file, and the indices of the entries that have their new bodies in it.
type Edited = (Vec<u8>, BTreeSet<usize>);

/// The index of an entry, and splices that might give it its new body.
type Attempt = (usize, Vec<Splice>);

impl Revision<'_> {
    /// The file with as many of the new bodies as it can take.
    pub fn apply(&self) -> Edited {
        let is_right = |edited: &Edited| self.wrong_entries(edited).is_some_and(|wrong| wrong.is_empty());
        let edited = self.edit_image().filter(is_right).or_else(|| self.edit_text().filter(is_right));
        edited.unwrap_or_else(|| (self.bytes.to_vec(), BTreeSet::new()))
    }

    fn edit_image(&self) -> Option<Edited> {
        let (&index, new) = self.bodies.first_key_value().filter(|_| self.document.is_image)?;
        Some((image::revise(self.bytes, self.old_body(index)?, new)?, [index].into()))
    }

    /// Each entry takes the first of its attempts that works. Each round tries one attempt of every entry, so a long
    /// list is read only a few times.
    fn edit_text(&self) -> Option<Edited> {
        let file = TextFile::decode(self.bytes).ok()?;
        let regions = file.regions(self.document);
        let mut untried = BTreeMap::new();
        for (&index, new) in &self.bodies {
            let region = tokens::Region { file: &file.text, range: regions[index].clone() };
            untried.insert(index, attempts::all(&region, self.old_body(index)?, new).into_iter());
        }
        let mut accepted = Vec::new();
        loop {
            let round: Vec<_> =
                untried.iter_mut().filter_map(|(&index, rest)| Some((index, rest.next()?.splices))).collect();
            if round.is_empty() {
                return with_attempts(&file, &accepted);
            }
            for attempt in self.successful(&file, &round) {
                untried.remove(&attempt.0);
                accepted.push(attempt.clone());
            }
        }
    }

    /// Of attempts for different entries, those that make their own entry right and change no other.
    fn successful<'t>(&self, file: &TextFile, attempts: &'t [Attempt]) -> Vec<&'t Attempt> {
        if let Some(edited) = with_attempts(file, attempts)
            && let Some(wrong) = self.wrong_entries(&edited).filter(|wrong| wrong.is_subset(&edited.1))
        {
            return attempts.iter().filter(|(index, _)| !wrong.contains(index)).collect();
        }
        if attempts.len() == 1 {
            return Vec::new();
        }
        // Some attempt has harmed more than its own entry, and halving finds out which.
        let halves = attempts.chunks(attempts.len().div_ceil(2));
        halves.flat_map(|half| self.successful(file, half)).collect()
    }

    /// The entries that do not read as they should. `None` if the file no longer reads as that many entries.
    fn wrong_entries(&self, (bytes, revised): &Edited) -> Option<BTreeSet<usize>> {
        let (old, new) = (&self.document.entries, (self.read)(bytes)?.entries);
        let new_body = |index| revised.contains(&index).then(|| self.bodies[&index]);
        let is_wrong = |&index: &usize| !reads_as(&new[index], &old[index], new_body(index));
        (old.len() == new.len()).then(|| (0..old.len()).filter(is_wrong).collect())
    }

    fn old_body(&self, index: usize) -> Option<&Body> {
        Some(&self.document.entries[index].puzzle.as_ref().ok()?.body)
    }
}

fn with_attempts(file: &TextFile, attempts: &[Attempt]) -> Option<Edited> {
    let bytes = file.with(attempts.iter().flat_map(|(_, splices)| splices))?;
    Some((bytes, attempts.iter().map(|&(index, _)| index).collect()))
}

/// Whether an entry is the same as the `old` one, but for a new body if it is to have one. A broken entry stays broken.
fn reads_as(entry: &Entry, old: &Entry, new_body: Option<&Body>) -> bool {
    let (Ok(puzzle), Ok(old_puzzle)) = (&entry.puzzle, &old.puzzle) else {
        return entry.puzzle.is_err() && old.puzzle.is_err();
    };
    let is_same_body = match (&puzzle.body, new_body.unwrap_or(&old_puzzle.body)) {
        (Body::Nonogram(found), Body::Nonogram(wanted)) => found == wanted || looks_same(found, wanted),
        (found, wanted) => found == wanted,
    };
    // One of the game's own fields may be a second copy of the picture, which changes with the first.
    let labels = |puzzle: &Puzzle| Metadata { fields: Default::default(), ..puzzle.metadata.clone() };
    // Of two fields with one key, a game's parser may keep the other.
    let has_two_starts = new_body.is_some_and(|body| body.start().is_some() && old_puzzle.body.start().is_none())
        && puzzle.metadata.fields.contains_key("start");
    is_same_body && !has_two_starts && entry.id == old.id && labels(puzzle) == labels(old_puzzle)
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
        let blocks = |(_, clue): (_, &[Block])| -> Vec<_> {
            clue.iter().map(|block| (block.length, color(Cell::Filled(block.ink)))).collect()
        };
        let clues: Vec<_> = puzzle.clues().lines().map(blocks).collect();
        (puzzle.picture().map(colors), puzzle.start().map(colors), clues, puzzle.colors.background)
    };
    look(a) == look(b)
}
