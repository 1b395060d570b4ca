//! The lines of a text that give its symbols their colours.

use super::cells::Legend;
use super::{clue_lines, symbols};
use crate::base::{Color, Result};
use crate::format::{Source, Stroke, ask};

pub fn gives_colors(line: &str) -> bool {
    entry(line).is_some() || palette(line).is_some()
}

/// `b=#804020`, `b: brown` or `1 #804020`.
fn entry(line: &str) -> Option<(&str, Stroke)> {
    const SHORTEST_COLOR: usize = 3;
    let line = line.trim();
    let (symbol, rest) = line.split_at(line.chars().next()?.len_utf8());
    let value = rest.trim_start().strip_prefix(['=', ':']).or(rest.strip_prefix(' '))?.trim();
    // Bare digits are more of a row.
    let is_color = value.len() >= SHORTEST_COLOR && !value.bytes().all(|byte| byte.is_ascii_hexdigit());
    Some((symbol, value.parse().ok().filter(|_| is_color)?))
}

/// `[200 30 30] [20 90 200]` or `#c81e1e, #145ac8`.
fn palette(line: &str) -> Option<Vec<Color>> {
    /// Three numbers below this are a row of cells.
    const LEAST_BRIGHT: u8 = 16;
    const HEX_LENGTH: usize = "#rrggbb".len();
    let line = line.trim();
    if line.starts_with('#') {
        let hex = |word: &str| word.parse().ok().filter(|_| word.len() == HEX_LENGTH && word.starts_with('#'));
        return clue_lines::tokens(line).map(hex).collect();
    }
    let groups = line.strip_prefix(['[', '('])?.split(['[', '(']).filter(|group| !group.is_empty());
    let channels = |group: &str| -> Option<[u8; 3]> {
        clue_lines::numbers(group).map(|it| it.parse::<u8>().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let colors: Vec<_> = groups.map(channels).collect::<Option<_>>()?;
    let is_bright = colors.as_flattened().iter().any(|&channel| channel >= LEAST_BRIGHT);
    is_bright.then(|| colors.into_iter().map(|[red, green, blue]| Color::rgb(red, green, blue)).collect())
}

/// What the file and the user say of the symbols, and the lines that are left for the picture.
pub fn read<'a>(source: &Source, mut lines: Vec<&'a str>) -> Result<(Legend, Vec<&'a str>)> {
    const MOST_PALETTE_LINES: usize = 8;
    let entries = lines.iter().filter_map(|line| entry(line));
    let mut legend: Legend = entries.map(|(symbol, stroke)| (symbol.to_owned(), stroke)).collect();
    let palettes: Vec<_> = lines.iter().filter_map(|line| Some((*line, palette(line)?))).collect();
    // More lines of colours are the picture itself.
    let has_palette = palettes.len() <= MOST_PALETTE_LINES && 2 * palettes.len() < lines.len();
    lines.retain(|line| entry(line).is_none() && !(has_palette && palette(line).is_some()));
    if let Some(&(line, _)) = palettes.first().filter(|_| has_palette) {
        let colors: Vec<_> = palettes.into_iter().flat_map(|(_, colors)| colors).collect();
        let uses_last =
            lines.iter().skip(1).any(|row| clue_lines::numbers(row).any(|it| it.parse() == Ok(colors.len())));
        let start = match source.file.declared.palette_start {
            Some(start) => usize::from(start),
            None if colors[0] == Color::WHITE => 0,
            None if uses_last => 1,
            None => {
                let doubt = "the palette's first colour may be the cell 0 or the cell 1";
                return Err(source.blame(line, ask(doubt, ["palette-start = 0", "palette-start = 1"])));
            }
        };
        for (number, color) in (start..).zip(colors) {
            legend.insert(number.to_string(), if number == 0 { Stroke::Empty } else { Stroke::Colored(color) });
        }
    }
    legend.extend(source.file.declared.symbols.clone());
    if !legend.is_empty() {
        // With its symbol for empty cells known, the spaces in a row are known to be none.
        let is_row = |line: &&str| line.chars().all(|c| !c.is_alphabetic() || legend.contains_key(&c.to_string()));
        let mut drawn = lines.iter().copied().filter(is_row).flat_map(symbols::of);
        if let Some(symbol) = drawn.find(|&symbol| symbols::meaning(symbol) == Some(Stroke::Empty)) {
            legend.entry(symbol.to_string()).or_insert(Stroke::Empty);
        }
    }
    Ok((legend, lines))
}
