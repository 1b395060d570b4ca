//! The clues of all rows or all columns in a tree: a list with an item for each line, or one text.

use super::matrix;
use crate::base::limits::MAX_CELLS;
use crate::base::{Diagnostic, Result};
use crate::format::nonogram::cells::{CellPalette, CellToken};
use crate::format::nonogram::clue_lines;
use crate::format::nonogram::draft::{Clue, Draft, Paint, Pen};
use crate::format::{Node, NodeKind, Source, fields};

const LENGTH_KEYS: &[&str] = &["count", "length", "len", "size", "value", "n"];
const COLOR_KEYS: &[&str] = &["color", "colour", "colorindex", "c"];

/// Whether a value is a list of clues or a text such as `1 1|3|2`, as opposed to a count or a table's headings.
pub fn are_clues(node: Node) -> bool {
    const SAMPLE: usize = 4;
    let is_clue = |item: &Node| {
        let item = matrix::unwrap_row(*item);
        if item.is_list() {
            return item.items().next().is_none_or(|block| block.integer().is_some() || block.is_container());
        }
        item.text().is_some_and(|text| clue_lines::blocks(&text).all(fields::is_number))
    };
    let sample = node.items().take(SAMPLE);
    let clues = sample.clone().filter(is_clue).count();
    clues > 0 && 2 * clues >= sample.count() || node.string().is_some() && count(node) > 0
}

/// Whether a value has at least `least` clues, written as lists or texts. A list of bare numbers does not count.
pub fn has_lines(node: Node, least: usize) -> bool {
    let is_line = |item: Node| matrix::unwrap_row(item).is_list() || item.kind() == NodeKind::Text;
    are_clues(node)
        && count(node) >= least
        && node.string().map_or_else(|| node.items().any(is_line), |text| clue_lines::numbers(&text).count() >= least)
}

/// How many rows or columns a value has clues for.
pub fn count(node: Node) -> usize {
    match node.string() {
        Some(text) => clue_lines::split_list(&text).map_or(0, |lines| lines.len()),
        None => node.items().count(),
    }
}

/// Reads clues, and adds the colours that their blocks spell out to the draft.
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
            let Some(lines) = clue_lines::split_list(&text) else { return Ok(vec![self.clue(node)?]) };
            return lines.into_iter().map(|line| self.written(node.place, clue_lines::numbers(line))).collect();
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
        self.written(line.place, clue_lines::blocks(&text))
    }

    /// A clue as numbers in a text.
    fn written<'t, 'w>(&self, place: &'t str, numbers: impl Iterator<Item = &'w str>) -> Result<Clue<'t>> {
        let length = |token| clue_lines::length(token).map_err(|error| self.source.blame(place, error));
        Clue::new(self.source, place, numbers.map(|token| Ok((length(token)?, self.plain))))
    }

    /// A number, `[length, colour]`, or a map with both.
    fn block(&mut self, block: Node) -> Result<(usize, Pen)> {
        let mut pair = block.items();
        let length = block.get(LENGTH_KEYS).or_else(|| pair.next()).unwrap_or(block);
        let color = block.get(COLOR_KEYS).or_else(|| pair.next());
        let length = clue_lines::length(&length.integer().map_or(length.place.to_owned(), |it| it.to_string()))?;
        let Some(color) = color.filter(|_| length > 0) else { return Ok((length, self.plain)) };
        match (matrix::token(color, &self.source.file.declared.symbols), self.palette) {
            (Some(CellToken::Color(color)), _) => Ok((length, self.draft.pen_for(color)?)),
            (Some(token), Some(palette)) if let Some(Paint::Filled(pen)) = palette.paint(token) => Ok((length, pen)),
            (Some(token), Some(palette)) => Err(palette.lacks(token)),
            _ => Err(Diagnostic::error(format!("no palette gives the colour {}", color.place))),
        }
    }
}
