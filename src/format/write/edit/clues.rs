//! Finds where a text has the clues of the rows or of the columns, and respells those that change in the same manner.

use std::collections::HashSet;
use std::ops::Range;

use super::Splice;
use super::cells::{Site, learn};
use super::tokens::{Region, Token};
use crate::puzzle::{Block, Ink};

/// The clues of a tiny puzzle fit by chance in many places, of which the most regular few are kept.
const MOST_MATCHES: usize = 64;
const MOST_PLACES: usize = 12;
/// What may stand between two blocks, for a file in which no clue has two to learn it from.
const USUAL_SEPARATORS: [&str; 3] = [", ", " ", ""];

/// Given the text before and after a block's length, finds where the block starts in the one and ends in the other.
type BlockShape = fn(&str, &str) -> Option<(usize, usize)>;

const BLOCK_SHAPES: [BlockShape; 5] = [
    // `3`
    |before, _| Some((before.len(), 0)),
    // `3b` or `3:1`
    |before, after| {
        let in_word = |character: char| character.is_alphanumeric() || ":#".contains(character);
        Some((before.trim_end_matches(in_word).len(), after.len() - after.trim_start_matches(in_word).len()))
    },
    // `red 3`
    |before, _| {
        let name = before.trim_end_matches(' ');
        let has_name = name.ends_with(char::is_alphabetic);
        Some((if has_name { name.trim_end_matches(char::is_alphabetic).len() } else { before.len() }, 0))
    },
    // `<count color="red">3</count>`
    |before, after| Some((before.rfind('<')?, after.find('>')? + 1)),
    // `{"count": 3, "color": 1}` or `[3, 1]`
    |before, after| Some((before.rfind(['{', '[', '('])?, after.find(['}', ']', ')'])? + 1)),
];

/// For each place that has the `old` clues, the ways in which the `new` ones might be spelled there.
pub fn find(region: &Region, old: &[Vec<Block>], new: &[Vec<Block>]) -> Vec<Vec<Site>> {
    let is_in_a_name =
        |number: &Token| region.file[..number.range.start].ends_with(|last: char| last.is_alphabetic() || last == '#');
    let mut numbers = region.runs(|character| character.is_ascii_digit());
    numbers.retain(|number| !is_in_a_name(number));
    let mut lists = Vec::new();
    // With a stride of two, each length is beside the number of its colour.
    for stride in [1, 2] {
        let matches = (0..numbers.len()).filter_map(|start| lengths_from(&numbers[start..], stride, old));
        lists.extend(matches.take(MOST_MATCHES).map(|lengths| ClueList { file: region.file, old, new, lengths }));
    }
    lists.sort_by_cached_key(ClueList::irregularity);
    lists.iter().map(ClueList::sites).filter(|sites| !sites.is_empty()).take(MOST_PLACES).collect()
}

/// For each clue, where the lengths of its blocks are, if `numbers` start with those of the first that has any.
fn lengths_from(numbers: &[Token], stride: usize, clues: &[Vec<Block>]) -> Option<Vec<Vec<Range<usize>>>> {
    let (mut lengths, mut at) = (Vec::new(), 0);
    for clue in clues {
        let mut places = Vec::new();
        if clue.is_empty() && at > 0 && numbers.get(at).is_some_and(|number| number.text == "0") {
            at += 1;
        }
        for block in clue {
            places.push(numbers.get(at).filter(|number| number.text.parse() == Ok(block.length))?.range.clone());
            at += stride;
        }
        lengths.push(places);
    }
    Some(lengths)
}

struct ClueList<'a> {
    file: &'a str,
    old: &'a [Vec<Block>],
    new: &'a [Vec<Block>],
    lengths: Vec<Vec<Range<usize>>>,
}

/// What stands before and after the length of a block, for each ink that has been seen.
type Wrappings<'a> = Vec<(Ink, (&'a str, &'a str))>;

impl<'a> ClueList<'a> {
    /// How many kinds of text stand between its lengths. A list that is there by chance has more than a true one.
    fn irregularity(&self) -> usize {
        let lengths: Vec<_> = self.lengths.iter().flatten().collect();
        let letters =
            |pair: &[&Range<usize>]| self.file[pair[0].end..pair[1].start].replace(|c: char| !c.is_alphabetic(), "");
        lengths.windows(2).map(letters).collect::<HashSet<_>>().len()
    }

    fn sites(&self) -> Vec<Site> {
        let mut sites = Vec::new();
        for shape in BLOCK_SHAPES {
            let extents = |clue: &Vec<Range<usize>>| clue.iter().map(|length| self.extent(length, shape)).collect();
            let Some(blocks) = self.lengths.iter().map(extents).collect::<Option<Vec<Vec<_>>>>() else { continue };
            let Some(wrappings) = self.wrappings(&blocks) else { continue };
            let pair = blocks.iter().find(|clue| clue.len() > 1);
            let learnt = pair.and_then(|clue| self.file.get(clue[0].end..clue[1].start));
            for separator in learnt.map_or(USUAL_SEPARATORS.to_vec(), |separator| vec![separator]) {
                for has_zero in [false, true] {
                    let site = self.respell(&blocks, &wrappings, separator, has_zero);
                    sites.extend(site.filter(|site| !sites.contains(site)));
                }
            }
        }
        sites
    }

    fn extent(&self, length: &Range<usize>, shape: BlockShape) -> Option<Range<usize>> {
        /// No block is spelled longer, and looking further would make a long line slow.
        const REACH: usize = 200;
        let from = self.file.floor_char_boundary(length.start.saturating_sub(REACH));
        let before = &self.file[from..length.start];
        let after = &self.file[length.end..self.file.floor_char_boundary(length.end + REACH)];
        let (start, end) = shape(before, after)?;
        Some(from + start..length.end + end)
    }

    /// `None` unless the blocks of one ink are all wrapped alike, and those of different inks differently.
    fn wrappings(&self, blocks: &[Vec<Range<usize>>]) -> Option<Wrappings<'a>> {
        let mut wrappings = Wrappings::new();
        let places = blocks.iter().flatten().zip(self.lengths.iter().flatten());
        let is_consistent = self.old.iter().flatten().zip(places).all(|(block, (whole, length))| {
            learn(
                &mut wrappings,
                (block.ink, (&self.file[whole.start..length.start], &self.file[length.end..whole.end])),
            )
        });
        is_consistent.then_some(wrappings)
    }

    /// `has_zero` says whether a clue that becomes empty is spelled `0`. `None` if an empty clue gains a block.
    fn respell(
        &self,
        blocks: &[Vec<Range<usize>>],
        wrappings: &Wrappings,
        separator: &str,
        has_zero: bool,
    ) -> Option<Site> {
        let spell = |block: &Block| {
            let (_, (before, after)) = wrappings.iter().find(|(ink, _)| *ink == block.ink)?;
            Some(format!("{before}{}{after}", block.length))
        };
        let mut splices = Vec::new();
        for ((old, new), places) in self.old.iter().zip(self.new).zip(blocks).filter(|((old, new), _)| old != new) {
            let range = places.first()?.start..places.last()?.end;
            // A blank line is an empty clue too, but editors trim it and other programs skip it.
            let is_in_brackets = self.file[..range.start].trim_end().ends_with(['[', '{', '(', '>']);
            let text = match new.is_empty() {
                true if has_zero || !is_in_brackets => {
                    let zero = spell(&Block::new(0, old[0].ink))?;
                    if is_in_brackets { zero } else { "0".to_owned() }
                }
                _ => new.iter().map(spell).collect::<Option<Vec<_>>>()?.join(separator),
            };
            splices.push(Splice { range, text });
        }
        let mut all = blocks.iter().flatten();
        let extent = all.clone().next()?.start..all.next_back()?.end;
        Some(Site { extents: vec![extent], splices, is_solid: false })
    }
}
