//! Pictures drawn in characters, as text grids and JSON have them.

use super::draft::{Draft, DraftPicture, Paint, Row, SPARE_COLORS};
use crate::base::{Color, Diagnostic, Result};
use crate::format::{Source, Stroke};

/// The square and the round emoji for each of [`SPARE_COLORS`].
pub const EMOJI: [[char; 2]; 8] =
    [['⬛', '⚫'], ['🟥', '🔴'], ['🟦', '🔵'], ['🟩', '🟢'], ['🟨', '🟡'], ['🟧', '🟠'], ['🟪', '🟣'], ['🟫', '🟤']];

/// A space or an empty field. It is the background if no symbol is.
pub const GAP: char = ' ';

/// Half-filled cells, which are recognised only to be refused.
pub const TRIANGLES: [char; 4] = ['◢', '◣', '◤', '◥'];

pub fn meaning(symbol: char) -> Option<Stroke> {
    match symbol {
        '0' | '０' | '.' | '_' | '-' | '·' | '・' | '⬜' | '□' | '◻' | '◽' | '▫' | '☐' | '░' | '○' | '⚪' => {
            Some(Stroke::Empty)
        }
        '1' | '１' | '#' | '＃' | 'x' | 'X' | 'o' | 'O' | '*' | '@' | '█' | '▓' | '■' | '◼' | '◾' | '▪' | '●' => {
            Some(Stroke::Filled)
        }
        _ => EMOJI.iter().position(|emoji| emoji.contains(&symbol)).map(|index| Stroke::Colored(SPARE_COLORS[index])),
    }
}

/// The symbols of a text, with white space as [`GAP`] and without the selectors that follow emoji.
pub fn of(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).map(|c| if c.is_whitespace() { GAP } else { c })
}

/// The picture that rows of symbols draw.
pub fn draft<'a>(source: &Source, mut rows: Vec<Row<char>>) -> Result<Draft<'a>> {
    let mut used: Vec<char> = Vec::new();
    for (place, &symbol) in rows.iter().flat_map(|row| row.tokens.iter().map(|symbol| (row.place, symbol))) {
        if symbol != GAP && !used.contains(&symbol) {
            check(symbol, &used).map_err(|error| source.blame(place.matches(symbol).next().unwrap_or(place), error))?;
            used.push(symbol);
        }
    }
    if gaps_are_background(&rows, &used) {
        frame(&mut rows)?;
    } else {
        for row in &mut rows {
            row.tokens.retain(|&symbol| symbol != GAP);
        }
        rows.retain(|row| !row.tokens.is_empty());
    }
    let has_crosses = used.iter().any(|&symbol| meaning(symbol) == Some(Stroke::Filled) && !is_cross(symbol));
    let (mut draft, mut picture) = (Draft::default(), DraftPicture::default());
    for row in rows {
        let paint = |symbol| match meaning(symbol) {
            _ if has_crosses && is_cross(symbol) => Ok(Paint::Crossed),
            Some(Stroke::Filled) => draft.pen_for(Color::BLACK).map(Paint::Filled),
            Some(Stroke::Colored(color)) => draft.pen_for(color).map(Paint::Filled),
            _ => Ok(Paint::Empty),
        };
        picture.push_row(source, row.place, row.tokens.into_iter().map(paint))?;
    }
    Ok(Draft { picture: Some(picture), ..draft })
}

/// Refuses a symbol that means nothing, or nothing certain beside those `used` so far.
fn check(symbol: char, used: &[char]) -> Result<()> {
    // A player draws `x` beside `#` for a cross. Any other two marks might as well be two colours, or ink and paper.
    let is_solid = |symbol: char| !symbol.is_alphanumeric();
    let clashes = |&&other: &&char| {
        meaning(other) == Some(Stroke::Filled)
            && !other.eq_ignore_ascii_case(&symbol)
            && !(is_cross(symbol) && is_solid(other) || is_cross(other) && is_solid(symbol))
    };
    match (meaning(symbol), used.iter().find(clashes)) {
        _ if TRIANGLES.contains(&symbol) => Err(Diagnostic::error(format!(
            "`{symbol}` is a half-cell triangle, and triangle puzzles are not supported"
        ))),
        (Some(Stroke::Filled), Some(other)) => {
            Err(Diagnostic::error(format!("both `{other}` and `{symbol}` could stand for a filled cell"))
                .with_hint("use one symbol for filled cells and `.` for empty ones, or coloured squares such as 🟥"))
        }
        (Some(_), _) => Ok(()),
        (None, _) if symbol.is_ascii_digit() => Err(colorless(symbol)),
        (None, _) => Err(Diagnostic::error(format!("unknown cell `{symbol}`"))
            .with_hint("cells are 0 and 1, `.` and `#`, `_` and `x`, or coloured squares such as 🟥")),
    }
}

/// The error for a cell that is a number other than 0 and 1.
pub fn colorless(number: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("nothing gives the cell `{number}` a colour"))
        .with_hint("a picture has only 0 and 1, unless a palette or `symbols` in a [[read]] table gives it colours")
}

pub fn is_cross(symbol: char) -> bool {
    matches!(symbol, 'x' | 'X')
}

fn gaps_are_background(rows: &[Row<char>], used: &[char]) -> bool {
    // Whoever writes 1 for a filled cell would have written 0 for an empty one, except in a spreadsheet.
    let is_spaced_out =
        |row: &Row<char>| !row.place.contains([',', ';', '\t']) && row.place.split_whitespace().all(|cell| cell == "1");
    let mut counts = rows.iter().map(|row| row.place.matches('1').count()).filter(|&count| count > 0);
    let is_full =
        used == ['1'] && rows.iter().all(is_spaced_out) && counts.next().is_some_and(|n| counts.all(|m| m == n));
    !is_full && !used.iter().any(|&symbol| meaning(symbol) == Some(Stroke::Empty))
}

/// Gives back the spaces that editors trim from the ends of lines, and drops blank lines around the picture.
fn frame(rows: &mut Vec<Row<char>>) -> Result<()> {
    // Without a bound, a few bytes could stand for a million cells.
    const MAX_GROWTH: usize = 64;
    let is_drawn = |row: &&Row<char>| row.tokens.iter().any(|&symbol| symbol != GAP);
    let width = rows.iter().filter(is_drawn).map(|row| row.tokens.len()).max().unwrap_or(0);
    let is_row = |row: &Row<char>| is_drawn(&row) || row.tokens.len() == width;
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    if width * rows.len() > MAX_GROWTH * rows.iter().map(|row| row.tokens.len() + 1).sum::<usize>() {
        return Err(Diagnostic::error(format!("the longest row has {width} cells, and the others are far shorter"))
            .with_hint("write `.` for empty cells"));
    }
    for row in rows {
        row.tokens.resize(width, GAP);
    }
    Ok(())
}
