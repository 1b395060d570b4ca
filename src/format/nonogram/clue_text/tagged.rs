//! Clues that each say which block they belong to, as `R 1 1` and `column 2: 3` do.

use super::layouts::{ClueLayout, OrderKnown};
use super::lines;
use crate::format::Role;
use crate::format::nonogram::clue_lines::MAX_LINES;

/// The lines with one tag.
struct Block<'a> {
    tag: &'a str,
    clues: Vec<&'a str>,
    last_number: Option<usize>,
}

/// The layout of `lines` if each is a tag and a clue, and there are two tags.
pub fn layout<'a>(lines: impl Iterator<Item = &'a str>) -> Option<ClueLayout<'a>> {
    // With fewer, `rows 3` and `columns 4` would be clues.
    const LEAST_CLUES: usize = 2;
    let mut blocks: Vec<Block> = Vec::new();
    for (index, line) in lines.enumerate() {
        let (tag, number, clue) = split(line)?;
        if !blocks.iter().any(|block| block.tag == tag) {
            blocks.push(Block { tag, clues: Vec::new(), last_number: None });
        }
        if blocks.len() > 2 || index == MAX_LINES {
            return None;
        }
        let block = blocks.iter_mut().find(|block| block.tag == tag)?;
        // Lines that are out of order, or have some left out, would draw another picture.
        let is_next = match (block.last_number, number) {
            (Some(last), _) => number == Some(last + 1),
            (None, Some(first)) => first <= 1 && block.clues.is_empty(),
            (None, None) => true,
        };
        if !is_next {
            return None;
        }
        block.last_number = number;
        block.clues.push(clue);
    }
    let [first, second] = <[Block; 2]>::try_from(blocks).ok()?;
    if first.clues.len().min(second.clues.len()) < LEAST_CLUES {
        return None;
    }
    let length = first.clues.len() + second.clues.len();
    let roles = [first.tag, second.tag].map(lines::axis_of_label);
    let mut blocks = [first.clues, second.clues];
    if matches!(roles, [Some(Role::Columns | Role::Down), Some(Role::Rows | Role::Across)]) {
        blocks.reverse();
    }
    let is_named = roles.contains(&Some(Role::Rows)) && roles.contains(&Some(Role::Columns));
    let order = if is_named { OrderKnown::Named } else { OrderKnown::No };
    Some(ClueLayout { blocks, length, order, is_certain: is_named, has_head: true })
}

/// The tag of a line, the number of its row or column if it has one, and its clue.
fn split(line: &str) -> Option<(&str, Option<usize>, &str)> {
    let (tag, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic())?);
    let (number, clue) = match rest.split_once([':', '=']) {
        Some((number, clue)) if number.trim().is_empty() => (None, clue),
        Some((number, clue)) => (Some(number.trim().parse().ok()?), clue),
        None if rest.starts_with(char::is_whitespace) => (None, rest),
        None => return None,
    };
    let clue = clue.trim();
    (!tag.is_empty() && lines::is_clue(clue)).then_some((tag, number, clue))
}
