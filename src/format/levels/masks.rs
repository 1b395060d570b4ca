//! Pictures in which each row is one number, with a bit for each cell.

use crate::base::Result;
use crate::base::limits::MAX_CELLS;
use crate::format::nonogram::cells::{CellToken, Row};
use crate::format::nonogram::clue_lines;
use crate::format::syntax::yaml;
use crate::format::{BitOrder, Node, Source, ask};

/// Whether `bits` is declared, and the value starts as a list of such numbers does.
pub fn are_masks(source: &Source, node: Node) -> bool {
    source.file.declared.bits.is_some() && {
        let masks = masks(source, node);
        masks.len() > 1 && masks[0].1.is_some()
    }
}

/// A picture that states no `width` may be declared to be a square.
pub fn rows<'t>(source: &Source, node: Node<'t>, width: Option<usize>) -> Result<Vec<Row<'t>>> {
    let (masks, declared) = (masks(source, node), source.file.declared);
    let Some(width) = width.or(declared.side_of(masks.len().pow(2))) else {
        let (lines, key) = if declared.has_columns_first() { ("columns", "height") } else { ("rows", "width") };
        let bits = masks.iter().filter_map(|(_, mask)| mask.as_ref()?.checked_ilog2()).max().unwrap_or(0) + 1;
        let choices = ["square = true".to_owned(), format!("{key} = {bits}")];
        return Err(ask(format!("{lines} that are bit masks need a {key}"), choices));
    };
    if width > u128::BITS as usize {
        return Err(source.error(node.place, format!("a bit mask has at most {} cells, not {width}", u128::BITS)));
    }
    let row = |(place, mask): (&'t str, Option<u128>)| {
        let Some(mask) = mask.filter(|mask| (u128::BITS - mask.leading_zeros()) as usize <= width) else {
            return Err(source.error(place, format!("expected a number of at most {width} bits for the row")));
        };
        let bit = |x| if declared.bits == Some(BitOrder::LowFirst) { x } else { width - 1 - x };
        Ok(Row { place, tokens: (0..width).map(|x| CellToken::Number((mask >> bit(x) & 1) as i32)).collect() })
    };
    masks.into_iter().map(row).collect()
}

/// The numbers of a list or of one text, each with its place. `None` is an item that is no number.
fn masks<'t>(source: &Source, node: Node<'t>) -> Vec<(&'t str, Option<u128>)> {
    if let Some(text) = node.text().filter(|text| yaml::is_unity(source) && !text.contains([' ', ','])) {
        // Unity writes an array of integers as their hexadecimal bytes, the lowest first.
        let int = |start| Some(u32::from_str_radix(text.get(start..start + 8)?, 16).ok()?.swap_bytes().into());
        return (0..text.len()).step_by(8).take(MAX_CELLS + 1).map(|start| (node.place, int(start))).collect();
    } else if let Some(text) = node.string() {
        return clue_lines::tokens(&text).take(MAX_CELLS + 1).map(|word| (node.place, number(word))).collect();
    }
    // The tree has a binary literal without its `0b`.
    let mask = |item: Node| number(&if item.place.starts_with("0b") { item.place.into() } else { item.text()? });
    node.items().take(MAX_CELLS + 1).map(|item| (item.place, mask(item))).collect()
}

fn number(text: &str) -> Option<u128> {
    let text = text.trim().replace('_', "");
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (&*text, 10),
    };
    u128::from_str_radix(digits.trim_end_matches(['u', 'U', 'l', 'L', 'n']), radix).ok()
}
