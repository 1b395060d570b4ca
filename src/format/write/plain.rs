//! The formats that are little but cells: progress strings, text grids and lines of digits.

use std::collections::HashSet;
use std::fmt::{Result, Write};

use super::{Item, inks};
use crate::base::Color;
use crate::format::nonogram::cells::LEAST_FLAT;
use crate::format::nonogram::draft::SPARE_COLORS;
use crate::format::nonogram::picture_text::{INKS_PREFIX, is_stack};
use crate::format::nonogram::symbols::EMOJI;
use crate::format::sudoku::rows::NAME_PREFIX;
use crate::puzzle::{Board, BoxSize, Houses, Nonogram, Puzzle, Sudoku, symbol};

pub fn rle(out: &mut String, item: &Item, picture: &Board) -> Result {
    // Lines without a name or a bar would be read as the rows of one board.
    let position = (item.is_list && picture.height() == 1).then(|| format!("{:03}", item.index + 1));
    let Some(id) = item.id.or(position.as_deref()) else { return writeln!(out, "{picture}") };
    // A bar would start the board.
    let name = one_line(id).replace('|', "_");
    if name.chars().all(|c| c.is_alphanumeric() || "_-./ ".contains(c)) && !name.starts_with('/') {
        writeln!(out, "{name}\t{picture}")
    } else {
        writeln!(out, "\"{}\"\t{picture}", name.replace('"', "\"\""))
    }
}

/// The givens, and after them whatever sets the houses apart from the usual ones of that side.
pub fn sdm(out: &mut String, sudoku: &Sudoku) -> Result {
    let houses = sudoku.houses();
    write!(out, "{}", sudoku.givens())?;
    if let Some(size) = houses.box_size().filter(|&size| Some(size) != BoxSize::usual(houses.side())) {
        write!(out, " {size}")?;
    }
    match houses {
        Houses::Boxes(_) => writeln!(out),
        Houses::Diagonal(_) => writeln!(out, " diagonal"),
        Houses::Jigsaw(regions) => writeln!(out, " {regions}"),
    }
}

pub fn text_grid(out: &mut String, item: &Item, nonogram: &Nonogram, picture: &Board) -> Result {
    if item.is_list {
        writeln!(out, "{}", format!("==== {}", one_line(item.id.unwrap_or_default())).trim_end())?;
    }
    let inks = inks(nonogram);
    let (empty, symbols) = if inks == [Color::BLACK] { ('.', vec!['#']) } else { ('⬜', nearest_emoji(&inks)) };
    // Unless the inks are listed, they are numbered as they first appear.
    let mut seen = HashSet::new();
    let appearing = picture.cells().iter().filter_map(|cell| cell.ink()).filter(|&ink| seen.insert(ink));
    if appearing.enumerate().any(|(index, ink)| index != ink.index()) {
        writeln!(out, "{INKS_PREFIX} {}", String::from_iter(&symbols))?;
    }
    // Without a size, these shapes could be several pictures, or one whose rows were joined.
    let (width, height) = (picture.width(), picture.height());
    if !item.is_list && is_stack(width, height) || height == 1 && width >= LEAST_FLAT {
        writeln!(out, "{width}x{height}")?;
    }
    for row in picture.grid().rows() {
        out.extend(row.iter().map(|cell| cell.ink().map_or(empty, |ink| symbols[ink.index()])));
        out.push('\n');
    }
    Ok(())
}

/// Whether a text grid keeps a puzzle's colours exactly.
pub fn has_emoji_colors(nonogram: &Nonogram) -> bool {
    nonogram.colors.background.is_none() && nonogram.colors.inks.iter().all(|color| SPARE_COLORS.contains(color))
}

/// A square for each ink, never the same one twice. The best matches choose first.
fn nearest_emoji(inks: &[Color]) -> Vec<char> {
    let distance = |a: Color, b: Color| -> u32 {
        a.to_rgba().into_iter().zip(b.to_rgba()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let mut pairs: Vec<_> = (0..inks.len()).flat_map(|ink| (0..EMOJI.len()).map(move |emoji| (ink, emoji))).collect();
    pairs.sort_by_key(|&(ink, emoji)| distance(inks[ink], SPARE_COLORS[emoji]));
    let mut symbols = vec![None; inks.len()];
    for (ink, emoji) in pairs {
        let square = Some(EMOJI[emoji][0]);
        if symbols[ink].is_none() && !symbols.contains(&square) {
            symbols[ink] = square;
        }
    }
    symbols.into_iter().flatten().collect()
}

/// `last` is the puzzle above, whose `#` lines hold until others follow.
pub fn sudoku_grid(out: &mut String, item: &Item, sudoku: &Sudoku, last: Option<&Puzzle>) -> Result {
    if let Some(id) = item.id {
        writeln!(out, "{NAME_PREFIX}{}", one_line(id))?;
    }
    let (own, above) = (item.metadata, last.map(|last| &last.metadata));
    for (letter, text, is_inherited) in [
        ('D', &own.title, false),
        ('A', &own.author, above.is_some_and(|above| above.author.is_some())),
        ('L', &own.difficulty, above.is_some_and(|above| above.difficulty.is_some())),
    ] {
        if text.is_some() || is_inherited {
            writeln!(out, "#{letter}{}", one_line(text.as_deref().unwrap_or_default()))?;
        }
    }
    let (houses, side) = (sudoku.houses(), sudoku.houses().side());
    match houses {
        Houses::Boxes(_) if last.and_then(|last| last.body.houses()?.variant()).is_none() => {}
        Houses::Boxes(_) => writeln!(out, "#Variant: classic")?,
        Houses::Diagonal(_) => writeln!(out, "#Variant: diagonal")?,
        Houses::Jigsaw(regions) => writeln!(out, "#Regions: {regions}")?,
    }
    let (box_width, box_height) = houses.box_size().map_or((side, side), |size| (size.width(), size.height()));
    let rule = vec!["-".repeat(2 * box_width - 1); side / box_width].join("-+-");
    for (cell, &digit) in sudoku.givens().digits().iter().enumerate() {
        out.push(if digit == 0 { '.' } else { symbol(digit) });
        let (x, y) = sudoku.givens().coordinates(cell);
        if x + 1 < side {
            out.push_str(if (x + 1) % box_width == 0 { " | " } else { " " });
        } else if y + 1 < side && (y + 1) % box_height == 0 {
            write!(out, "\n{rule}\n")?;
        } else {
            out.push('\n');
        }
    }
    Ok(())
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
