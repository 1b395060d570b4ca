//! Olšák's `.g`: colours below `#d`, then the rows and the columns, each below a line that starts with `:`.

use super::clue_lines;
use super::draft::{Clue, Draft, Pen};
use crate::base::{Color, Diagnostic, Result};
use crate::format::{Document, Source};

/// In declarations, these stand for the background and for the colour of a number that has no letter.
const BACKGROUND: char = '0';
const DEFAULT: char = '1';

pub fn claims(source: &Source) -> bool {
    const SAMPLE_LINES: usize = 256;
    let mut clues = source.text.lines().take(SAMPLE_LINES).skip_while(|line| !line.starts_with(':')).skip(1);
    let starts_clue = |line: &str| line.trim_start().starts_with(|c: char| c.is_ascii_digit());
    clues.find(|line| !line.trim().is_empty()).is_some_and(starts_clue) && source.text.contains("\n:")
}

pub fn read(source: &Source) -> Result<Document> {
    let mut lines = source.text.lines().peekable();
    let (mut draft, mut pens, mut is_declaring) = (Draft::default(), Vec::new(), false);
    while let Some(line) = lines.next_if(|line| !line.starts_with(':')) {
        if line.starts_with("#t") || line.starts_with("#T") {
            return Err(source.error(line, "this is a triddler, and puzzles of triangles are not supported"));
        } else if is_declaring && !line.trim().is_empty() {
            declare(line.trim_start(), &mut draft, &mut pens).map_err(|error| source.blame(line.trim(), error))?;
        }
        is_declaring |= line.starts_with("#d") || line.starts_with("#D");
    }
    if pens.iter().all(|&(letter, _)| letter != DEFAULT) {
        pens.push((DEFAULT, draft.pen_for(Color::BLACK)?));
    }
    let missing = || source.error(source.text.trim_start(), "the rows and the columns each need a line `:` above");
    let heading = *lines.peek().ok_or_else(missing)?;
    let mut blocks = [Vec::new(), Vec::new()];
    for clues in &mut blocks {
        lines.next().ok_or_else(missing)?;
        while let Some(line) = lines.next_if(|line| !line.starts_with(':') && clues.len() < clue_lines::MAX_LINES) {
            clues.push(Clue::new(source, line, line.split_whitespace().map(|word| block(source, word, &pens)))?);
        }
    }
    // Without a last `:`, blank lines at the end are only the end of the file.
    while lines.peek().is_none() && blocks[1].pop_if(|clue| clue.place.trim().is_empty()).is_some() {}
    // Any text may follow the last `:`, but one with clues is another file that was joined to this one.
    let rest: Vec<_> = lines.filter(|line| !line.trim().is_empty()).take(clue_lines::MAX_LINES).collect();
    let is_clue = |line: &str| line.split_whitespace().all(|word| block(source, word, &pens).is_ok());
    if let Some(pair) = rest.windows(2).find(|pair| pair[0].starts_with(':') && is_clue(pair[1])) {
        return Err(source.error(pair[0], "a second puzzle follows, and this format holds only one"));
    }
    draft.clues = Some(blocks.into());
    let body = draft.finish(source).map_err(|error| source.blame(heading, error))?;
    Ok(Document::single(source.position(heading), body))
}

/// A line such as `r:* #ff0000 red`: the letter in clues, the symbol in a solution, and the colour.
fn declare(line: &str, draft: &mut Draft, pens: &mut Vec<(char, Pen)>) -> Result<()> {
    let mut characters = line.chars();
    let (Some(letter), Some(':'), Some(_)) = (characters.next(), characters.next(), characters.next()) else {
        return Err(Diagnostic::error("expected a colour, as in `r:* #ff0000`"));
    };
    let word = characters.as_str().split_whitespace().next().unwrap_or_default();
    if word.contains(['/', '\\']) {
        return Err(Diagnostic::error("this colour is two triangles, and puzzles of triangles are not supported"));
    }
    match letter {
        BACKGROUND => draft.background = Some(word.parse()?),
        _ => pens.push((letter, draft.pen_for(word.parse()?)?)),
    }
    Ok(())
}

fn block(source: &Source, word: &str, pens: &[(char, Pen)]) -> Result<(usize, Pen)> {
    let (number, suffix) = clue_lines::split_number(word);
    let length = clue_lines::length(if number.is_empty() { word } else { number });
    let letter = if suffix.is_empty() { Some(DEFAULT) } else { suffix.parse().ok() };
    let pen = pens.iter().find(|&&(known, _)| Some(known) == letter).map(|&(_, pen)| pen);
    let undeclared = || source.error(word, format!("no line below `#d` declares the colour `{suffix}`"));
    Ok((length.map_err(|error| source.blame(word, error))?, pen.ok_or_else(undeclared)?))
}
