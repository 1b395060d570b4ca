//! Writes webpbn XML for nonograms, and OpenSudoku XML for sudoku.

use std::fmt::{Result, Write};

use super::{Item, inks, letter, skips_an_ink};
use crate::base::Color;
use crate::puzzle::{Nonogram, Sudoku};

pub fn webpbn(out: &mut String, item: &Item, nonogram: &Nonogram) -> Result {
    let inks = inks(nonogram);
    let is_plain = inks == [Color::BLACK];
    let name = |ink: usize| if is_plain { "black".to_owned() } else { format!("ink{}", ink + 1) };
    let symbol = |ink: usize| if is_plain { 'X' } else { letter(ink) };
    let (ground, background) =
        nonogram.colors.background.map_or(("white", Color::WHITE), |color| ("background", color));
    writeln!(out, r#"  <puzzle type="grid" defaultcolor="{}" backgroundcolor="{ground}">"#, name(0))?;
    for (key, text) in item.fields() {
        match key {
            "license" | "difficulty" => writeln!(out, "    <note>{key}: {}</note>", escape(text))?,
            _ => writeln!(out, "    <{key}>{}</{key}>", escape(text))?,
        }
    }
    if skips_an_ink(nonogram) {
        writeln!(out, "    <note>inks: numbered</note>")?;
    }
    if let Some(start) = nonogram.start() {
        writeln!(out, "    <note>start: {start}</note>")?;
    }
    let colors = inks.iter().enumerate().map(|(ink, &color)| (name(ink), symbol(ink), color));
    for (name, symbol, color) in [(ground.to_owned(), '.', background)].into_iter().chain(colors) {
        writeln!(out, r#"    <color name="{name}" char="{symbol}">{}</color>"#, &color.to_string()[1..])?;
    }
    let clues = nonogram.clues();
    for (kind, lines) in [("columns", clues.columns()), ("rows", clues.rows())] {
        writeln!(out, r#"    <clues type="{kind}">"#)?;
        for clue in lines {
            out.push_str("      <line>");
            for block in clue {
                match block.ink.index() {
                    0 => write!(out, "<count>{}</count>", block.length)?,
                    ink => write!(out, r#"<count color="{}">{}</count>"#, name(ink), block.length)?,
                }
            }
            out.push_str("</line>\n");
        }
        out.push_str("    </clues>\n");
    }
    if let Some(picture) = nonogram.picture() {
        out.push_str("    <solution type=\"goal\">\n      <image>\n");
        for row in picture.grid().rows() {
            let row: String = row.iter().map(|cell| cell.ink().map_or('.', |ink| symbol(ink.index()))).collect();
            writeln!(out, "        |{row}|")?;
        }
        out.push_str("      </image>\n    </solution>\n");
    }
    writeln!(out, "  </puzzle>")
}

/// The app reads `data`, and passes over the other attributes.
pub fn opensudoku(out: &mut String, item: &Item, sudoku: &Sudoku) -> Result {
    write!(out, r#"  <game data="{}""#, sudoku.givens())?;
    for (key, text) in item.fields() {
        write!(out, r#" {key}="{}""#, escape(text))?;
    }
    if let Some(solution) = sudoku.solution() {
        write!(out, r#" solution="{solution}""#)?;
    }
    writeln!(out, "/>")
}

/// XML has no way to spell most control characters, nor U+FFFE and U+FFFF.
fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text)
        .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
