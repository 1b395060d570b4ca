//! Writes `.non`, in the dialect of `color a #ff0000` and `3a,1b`. Keys that the format lacks are skipped by others.

use std::fmt::{Result, Write};

use super::{Item, inks, letter, skips_an_ink};
use crate::base::Color;
use crate::puzzle::{Block, Nonogram};

pub fn write(out: &mut String, item: &Item, nonogram: &Nonogram) -> Result {
    for (key, text) in item.fields() {
        let text = html_escape::encode_double_quoted_attribute(text).replace('\n', "&#10;").replace('\\', "&#92;");
        writeln!(out, "{} \"{}\"", if key == "author" { "by" } else { key }, text.replace(char::is_control, " "))?;
    }
    if skips_an_ink(nonogram) {
        writeln!(out, "inks \"numbered\"")?;
    }
    if let Some(start) = nonogram.start() {
        writeln!(out, "start \"{start}\"")?;
    }
    let (width, height) = nonogram.size();
    writeln!(out, "width {width}\nheight {height}")?;
    let inks = inks(nonogram);
    let is_plain = inks == [Color::BLACK];
    if !is_plain {
        for (ink, color) in inks.iter().enumerate() {
            writeln!(out, "color {} {color}", letter(ink))?;
        }
    }
    if let Some(background) = nonogram.colors.background {
        writeln!(out, "background {background}")?;
    }
    let spell = |block: &Block| {
        if is_plain { block.length.to_string() } else { format!("{}{}", block.length, letter(block.ink.index())) }
    };
    let clues = nonogram.clues();
    for (key, lines) in [("rows", clues.rows()), ("columns", clues.columns())] {
        writeln!(out, "\n{key}")?;
        for clue in lines {
            let blocks: Vec<_> = clue.iter().map(spell).collect();
            writeln!(out, "{}", if blocks.is_empty() { "0".to_owned() } else { blocks.join(",") })?;
        }
    }
    if let Some(picture) = nonogram.picture() {
        let symbol = |ink: usize| if is_plain { '1' } else { letter(ink) };
        let goal: String =
            picture.cells().iter().map(|cell| cell.ink().map_or('0', |ink| symbol(ink.index()))).collect();
        writeln!(out, "\ngoal \"{goal}\"")?;
    }
    Ok(())
}
