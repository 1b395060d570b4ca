//! Clues that each say which block they belong to, as `R 1 1` and `column 2: 3` do.

use super::layouts::{ClueLayout, OrderKnown};
use super::lines;
use crate::format::Role;
use crate::format::nonogram::clue_lines::MAX_LINES;

struct TaggedLine<'a> {
    tag: &'a str,
    /// The number of the row or column, if the line gives one.
    number: Option<usize>,
    clue: &'a str,
}

/// The layout of `lines` if each is a tag and a clue, and there are two tags.
pub fn layout<'a>(lines: impl Iterator<Item = &'a str>) -> Option<ClueLayout<'a>> {
    let lines: Vec<_> = lines.take(MAX_LINES + 1).map(split).collect::<Option<_>>()?;
    // Unless the lines are numbered or take turns, a tag that comes back starts another puzzle.
    let runs = lines.chunk_by(|a, b| a.tag == b.tag).take(2).map(<[_]>::len);
    let is_in_blocks = runs.clone().all(|length| length > 1) && lines.iter().all(|line| line.number.is_none());
    let lines = if is_in_blocks { &lines[..runs.sum()] } else { &lines };
    let mut blocks: [Vec<_>; 2] = lines.iter().partition(|line| line.tag == lines[0].tag).into();
    // Lines that are out of order, or have some left out, would draw another picture.
    let follows = |two: &[&TaggedLine]| two[1].tag == two[0].tag && two[1].number == two[0].number.map(|it| it + 1);
    // With one line each, `rows 3` and `columns 4` would be clues.
    let is_whole =
        |block: &Vec<&TaggedLine>| block.len() > 1 && block[0].number <= Some(1) && block.windows(2).all(follows);
    if lines.len() > MAX_LINES || !blocks.iter().all(is_whole) {
        return None;
    }
    let roles = blocks.each_ref().map(|block| lines::axis_of_label(block[0].tag));
    if matches!(roles, [Some(Role::Columns | Role::Down), Some(Role::Rows | Role::Across)]) {
        blocks.reverse();
    }
    let is_named = roles.contains(&Some(Role::Rows)) && roles.contains(&Some(Role::Columns));
    let order = if is_named { OrderKnown::Named } else { OrderKnown::No };
    let blocks = blocks.map(|block| block.iter().map(|line| line.clue).collect());
    Some(ClueLayout { blocks, length: lines.len(), order, is_certain: is_named, has_head: true })
}

fn split(line: &str) -> Option<TaggedLine<'_>> {
    let (tag, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic())?);
    let (number, clue) = rest.split_once([':', '=']).or(rest.starts_with(char::is_whitespace).then_some(("", rest)))?;
    let number = if number.trim().is_empty() { None } else { Some(number.trim().parse::<u16>().ok()?.into()) };
    (!tag.is_empty() && lines::is_clue(clue.trim())).then_some(TaggedLine { tag, number, clue: clue.trim() })
}
