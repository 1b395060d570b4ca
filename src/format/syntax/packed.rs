//! Arrays as Unity saves them: hexadecimal bytes, one for each `bool` and four for each `int`.

use super::tree::{Builder, Content, Tree};
use crate::base::Result;

const BOOL_DIGITS: usize = 2;
const INT_DIGITS: usize = 8;

/// The numbers in a text, if it is an array of `count` cells.
pub fn unpack(text: &str, count: usize) -> Option<Vec<i32>> {
    let digits = [BOOL_DIGITS, INT_DIGITS].into_iter().find(|digits| count.checked_mul(*digits) == Some(text.len()))?;
    numbers(text, digits)
}

fn numbers(text: &str, digits: usize) -> Option<Vec<i32>> {
    let mut numbers = Vec::new();
    for start in (0..text.len()).step_by(digits) {
        let bytes = u32::from_str_radix(text.get(start..start + digits)?, 16).ok()?;
        let number = if digits == BOOL_DIGITS { bytes as i32 } else { bytes.swap_bytes() as i32 };
        // Text of two characters a cell is not packed, and would have larger bytes.
        numbers.push(Some(number).filter(|number| (-1..16).contains(number))?);
    }
    Some(numbers)
}

/// Unity cannot save an array in an array, so a grid is a list of objects with one array each. Returns its rows as
/// lists of numbers, if the items are such objects.
pub fn rows<'a>(items: &[Tree<'a>], builder: &mut Builder<'_, 'a>) -> Result<Option<Vec<Tree<'a>>>> {
    const LEAST_SIDE: usize = 3;
    let Some(texts) = items.iter().map(only_text).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let unpack_all = |digits| -> Option<Vec<_>> {
        texts.iter().map(|text| numbers(text, digits).filter(|row| row.len() >= LEAST_SIDE)).collect()
    };
    let Some(rows) = unpack_all(INT_DIGITS).or_else(|| unpack_all(BOOL_DIGITS)) else { return Ok(None) };
    let mut lists = Vec::new();
    for (item, row) in items.iter().zip(rows) {
        let mut cells = Vec::new();
        for number in row {
            builder.count(item.place)?;
            cells.push(Tree::new(item.place, Content::Number(number.to_string().into())));
        }
        lists.push(Tree::new(item.place, Content::List(cells.into())));
    }
    Ok(Some(lists).filter(|lists| lists.len() >= LEAST_SIDE))
}

/// The one value of a map, if that is a text without quotes.
fn only_text<'a>(item: &Tree<'a>) -> Option<&'a str> {
    let Content::Map(members) = &item.content else { return None };
    match &members[..] {
        [(_, Tree { place, content: Content::Text(text) | Content::Number(text) })] if text == place => Some(place),
        _ => None,
    }
}
