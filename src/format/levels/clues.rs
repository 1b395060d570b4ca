//! The clues of all rows or all columns in a tree: a list with an item for each line, or one text.

use super::matrix;
use crate::base::limits::MAX_CELLS;
use crate::base::{Diagnostic, Result};
use crate::format::cells::{self, CellPalette, CellToken};
use crate::format::draft::{Clue, Draft, Paint, Pen};
use crate::format::tree::{Node, NodeKind};
use crate::format::{Share, Source, clue_lines, table};

const LENGTH_KEYS: &[&str] = &["count", "length", "len", "size", "value", "n"];
const COLOR_KEYS: &[&str] = &["color", "colour", "colorindex", "c"];

/// Whether a value is a list of clues, as opposed to a count or a table's headings.
pub fn is_list(node: Node) -> bool {
    const SAMPLE: usize = 4;
    let is_clue = |item: &Node| {
        let item = matrix::unwrap_row(*item);
        if item.is_list() {
            return item.items().next().is_none_or(|block| block.integer().is_some() || block.is_container());
        }
        item.text().is_some_and(|text| clue_lines::tokens(&text).all(clue_lines::is_number))
    };
    let sample = node.items().take(SAMPLE);
    let clues = sample.clone().filter(is_clue).count();
    clues > 0 && Share::HALF.is_reached(clues, sample.count())
}

/// Whether a value is a text of several clues, such as `1 1|3|2`.
pub fn is_text(node: Node) -> bool {
    node.string().is_some_and(|text| clue_lines::split_list(&text).is_some())
}

/// How many lines it has clues for.
pub fn count(node: Node) -> usize {
    match node.string() {
        Some(text) => clue_lines::split_list(&text).map_or(0, |lines| lines.len()),
        None => node.items().count(),
    }
}

/// What the blocks of clues are painted with.
pub struct ClueReader<'r, 'd> {
    pub source: &'r Source<'r>,
    pub palette: Option<&'r CellPalette>,
    /// The pen of a block that names no colour.
    pub plain: Pen,
    pub draft: &'r mut Draft<'d>,
}

impl ClueReader<'_, '_> {
    pub fn read<'t>(&mut self, node: Node<'t>) -> Result<Vec<Clue<'t>>> {
        if let Some(text) = node.string() {
            let lines = clue_lines::split_list(&text).unwrap_or_else(|| vec![&text]);
            let is_list = lines.len() > 1;
            let clue = |line| match is_list {
                true => self.written(node.place, clue_lines::numbers(line)),
                false => self.written(node.place, clue_lines::tokens(line)),
            };
            return lines.into_iter().map(clue).collect();
        } else if node.items().nth(MAX_CELLS).is_some() {
            let message = format!("the clues are past the limit of {MAX_CELLS} cells a side");
            return Err(self.source.error(node.place, message));
        }
        node.items().map(|line| self.clue(matrix::unwrap_row(line))).collect()
    }

    fn clue<'t>(&mut self, line: Node<'t>) -> Result<Clue<'t>> {
        let source = self.source;
        if line.is_list() || line.kind() == NodeKind::Null {
            let blocks = line.items().map(|block| self.block(block).map_err(|error| source.blame(block.place, error)));
            return Clue::new(source, line.place, blocks);
        }
        let text = line.text().ok_or_else(|| source.error(line.place, "expected a clue, such as [1, 2]"))?;
        self.written(line.place, clue_lines::tokens(&text))
    }

    /// A clue as numbers in a text.
    fn written<'t, 'w>(&self, place: &'t str, numbers: impl Iterator<Item = &'w str>) -> Result<Clue<'t>> {
        let length = |token| clue_lines::length(token).map_err(|error| self.source.blame(place, error));
        Clue::new(self.source, place, numbers.map(|token| Ok((length(token)?, self.plain))))
    }

    /// A number, `[length, colour]`, or a map with both.
    fn block(&mut self, block: Node) -> Result<(usize, Pen)> {
        let member = |keys: &[&str]| {
            let mut members = block.members().filter(|(_, value)| value.kind() != NodeKind::Null);
            let wanted =
                keys.iter().find(|&&wanted| members.clone().any(|(key, _)| table::is_named(&key, &[wanted])))?;
            members.find(|(key, _)| table::is_named(key, &[wanted])).map(|(_, value)| value)
        };
        let mut pair = block.items();
        let length = member(LENGTH_KEYS).or_else(|| pair.next()).unwrap_or(block);
        let color = member(COLOR_KEYS).or_else(|| pair.next());
        let length = clue_lines::length(&length.integer().map_or(length.place.to_owned(), |it| it.to_string()))?;
        let Some(color) = color.filter(|_| length > 0) else { return Ok((length, self.plain)) };
        match (matrix::token(self.source, color), self.palette) {
            (Some(CellToken::Color(color)), _) => Ok((length, self.draft.pen_for(color)?)),
            (Some(token), Some(palette)) => match palette.paint(token) {
                Some(Paint::Filled(pen)) => Ok((length, pen)),
                _ => Err(cells::not_in_palette(token)),
            },
            _ => Err(Diagnostic::error(format!("no palette gives the colour {}", color.place))),
        }
    }
}
