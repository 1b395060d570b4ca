//! Black-and-white clues as lines of numbers: `.nin`, `.mk`, `.cwd`, and the layouts that games make up.
//!
//! Every layout that the lines allow is tried, and one in which the clues fit and the totals agree is believed.

mod layouts;
mod lines;

use layouts::{ClueLayout, OrderKnown, StatedCounts};
use lines::{ClueLineKind as Kind, TextLine};

use super::cells::{self, CellToken, Legend, Row};
use super::draft::{Clue, Draft};
use super::{clue_lines, legend};
use crate::base::limits::MAX_CELLS;
use crate::base::{Diagnostic, Result, plural};
use crate::format::{Document, Entry, InputFormat, Role, Source, ask, ask_order, fields, keys};
use crate::puzzle::{Body, Metadata};

/// A longer file of bare numbers is data of another kind.
const MAX_LINES: usize = 1 << 20;

/// Whether many of the first lines are clues, with blocks that could fit, and no picture.
pub fn claims(source: &Source) -> bool {
    const SAMPLE_LINES: usize = 64;
    let lines: Vec<_> = source.content_lines().take(SAMPLE_LINES).flat_map(lines::split).collect();
    let clues: Vec<_> = lines.iter().filter(|line| matches!(line.kind, Kind::Numbers | Kind::List)).collect();
    let others = lines.iter().filter(|line| line.kind == Kind::Other).count();
    let longest = clues.iter().flat_map(|line| clue_lines::numbers(line.text)).filter_map(|it| it.parse().ok()).max();
    let could_fit = clue_lines::numbers(source.text).nth(longest.unwrap_or(0)).is_some() || longest.is_none();
    let is_drawn = |line: &&TextLine| !line.text.contains(|c: char| c.is_alphanumeric() && !matches!(c, '0' | '1'));
    let is_picture = !source.file.declared.symbols.is_empty()
        || lines.iter().any(|line| legend::gives_colors(line.text))
        || 4 * clues.iter().skip(1).filter(|line| !is_drawn(line)).count() < clues.len() + 2 * others;
    let has_clues = clues.len() >= 2 && 4 * clues.len() >= lines.len() && source.text.lines().nth(MAX_LINES).is_none();
    let is_sound = |entry: &Entry| entry.puzzle.as_ref().err().is_none_or(|error| !error.choices().is_empty());
    let has_a_puzzle = || read(source).is_ok_and(|document| document.entries.iter().any(is_sound));
    let looks_like_clues = could_fit && !is_picture && clues.len() > 3 || has_fixed_layout(source);
    has_clues && (looks_like_clues || clues.iter().any(|line| !is_drawn(line)) && has_a_puzzle())
        || layouts::tagged(source.content_lines()).is_some_and(|layout| layout.is_certain || adds_up(source, &layout))
}

pub fn read(source: &Source) -> Result<Document> {
    if let Some(layout) = layouts::tagged(source.content_lines()) {
        if let Some(line) = source.content_lines().nth(layout.length) {
            return Err(source.error(line, "a second puzzle follows, and this format holds only one"));
        }
        let position = source.position(source.text.trim_start());
        let body = confirmed_body(source, &layout).map_err(|error| error.at(position))?;
        return Ok(Document::single(position, body));
    }
    let lines: Vec<_> = lines::split(source.text).take(MAX_LINES).collect();
    let (mut document, mut rest) = (Document::default(), &lines[..]);
    while let Some((preamble, clues)) = Preamble::read(source, rest) {
        let metadata = Metadata { title: preamble.title.and_then(keys::label), ..Metadata::default() };
        let (id, position) = (metadata.title.clone(), source.position(clues[0].text));
        let body = match read_puzzle(source, preamble.stated, clues) {
            Some((body, length)) => {
                rest = after_remarks(&clues[length..]);
                body
            }
            None if let (Some(last), Some(error)) = (document.entries.last_mut(), stray_lines(source, clues)) => {
                last.puzzle = Err(error);
                break;
            }
            None => {
                rest = next_puzzle(source, clues);
                Err(source.blame(clues[0].text, why_no_layout(source, clues)))
            }
        };
        document.push(Entry::new(id, position, metadata, body))?;
    }
    Ok(document)
}

/// The error for a line or two of numbers after a puzzle, which may be a time limit or a clue too many.
fn stray_lines(source: &Source, lines: &[TextLine]) -> Option<Diagnostic> {
    let count = source.text[source.offset(lines[0].text)..].trim_end().lines().count();
    let error = ask("these lines are no part of the puzzle above them", [format!("skip-last-lines = {count}")]);
    let is_stray = lines.iter().filter(|line| line.is_data()).count() <= 2 || has_fixed_layout(source);
    is_stray.then(|| source.blame(lines[0].text, error))
}

fn why_no_layout(source: &Source, lines: &[TextLine]) -> Diagnostic {
    let count = lines.iter().filter(|line| line.is_data()).count() - usize::from(lines[0].is_data());
    match lines[0].numbers()[..] {
        [first, second] if has_fixed_layout(source) => Diagnostic::error(format!(
            "the header `{}` allows {}, but the file has {count}",
            lines[0].text,
            plural(first + second, "clue line")
        )),
        _ => Diagnostic::error("these lines are not the clues of a puzzle, in any layout that adds up"),
    }
}

/// Whether the file is in one of the formats whose rows always come first.
fn has_fixed_layout(source: &Source) -> bool {
    source.has_extension(&["nin", "mk", "cwd"])
        || matches!(source.file.declared.from, Some(InputFormat::Nin | InputFormat::Mk))
}

/// Words that hang on the last clue of a puzzle, with a blank line below them, are not the title of the next.
fn after_remarks<'l, 'a>(lines: &'l [TextLine<'a>]) -> &'l [TextLine<'a>] {
    let end = lines.iter().take_while(|line| matches!(line.kind, Kind::Words | Kind::Divider)).count();
    if lines.get(end).is_some_and(|line| line.kind == Kind::Blank) { &lines[end..] } else { lines }
}

/// Where to go on after a broken puzzle: at the next paragraph that is surely the start of another.
fn next_puzzle<'l, 'a>(source: &Source, lines: &'l [TextLine<'a>]) -> &'l [TextLine<'a>] {
    const MOST_PARAGRAPHS: usize = 8;
    let starts_paragraph = |&index: &usize| lines[index - 1].kind == Kind::Blank && lines[index].kind != Kind::Blank;
    for start in (1..lines.len()).filter(starts_paragraph).take(MOST_PARAGRAPHS) {
        let Some((preamble, clues)) = Preamble::read(source, &lines[start..]) else { break };
        if layouts::candidates(clues, preamble.stated).iter().any(|layout| layout.has_head && adds_up(source, layout)) {
            return &lines[start..];
        }
    }
    &[]
}

/// What stands above the clues of a puzzle.
#[derive(Default)]
struct Preamble<'a> {
    title: Option<&'a str>,
    stated: StatedCounts,
}

impl<'a> Preamble<'a> {
    /// Also returns the lines after it, unless there are none.
    fn read<'l>(source: &Source, lines: &'l [TextLine<'a>]) -> Option<(Self, &'l [TextLine<'a>])> {
        let declared = source.file.declared;
        let mut preamble = Self::default();
        (preamble.stated.rows, preamble.stated.columns) = (declared.height, declared.width);
        let mut is_in_comment = false;
        for (index, line) in lines.iter().enumerate() {
            let is_list_of_letters = lines.get(index + 1).is_some_and(|next| next.kind == Kind::List);
            // A comment starts with words. It may go on to draw the picture, or happen to say `left`.
            is_in_comment = line.text.starts_with("# ") && (is_in_comment || line.kind != Kind::Other);
            match line.kind {
                Kind::Other if is_in_comment => {}
                Kind::Heading(_, None) if is_in_comment && !starts_with_content(&lines[index + 1..]) => {}
                Kind::Blank | Kind::Divider => {}
                Kind::List if lines::is_letter_list(line.text) && !is_list_of_letters => preamble.entitle(line.text),
                Kind::Words => preamble.entitle(line.text),
                Kind::Size(pair) => preamble.stated.pair = Some(pair),
                Kind::Count(Role::Rows, count) => preamble.stated.rows = Some(count),
                Kind::Count(_, count) => preamble.stated.columns = Some(count),
                Kind::Heading(..) | Kind::Numbers | Kind::List | Kind::Other => {
                    return Some((preamble, &lines[index..]));
                }
            }
        }
        None
    }

    /// The title is the first line of words that is no comment, unless a key names another.
    fn entitle(&mut self, line: &'a str) {
        match fields::keyed_title(line) {
            Some(title) => self.title = Some(title),
            None if line.starts_with(['#', '/', '%', ';']) || line.contains([':', '=']) => {}
            None => self.title = self.title.or(Some(line)),
        }
    }
}

/// Whether the next line that is written is no comment.
fn starts_with_content(lines: &[TextLine]) -> bool {
    lines.iter().find(|line| line.kind != Kind::Blank).is_some_and(|line| !line.text.starts_with("# "))
}

/// The puzzle that `lines` start with, and how many of them it takes up.
fn read_puzzle(source: &Source, stated: StatedCounts, lines: &[TextLine]) -> Option<(Result<Body>, usize)> {
    let mut layouts = layouts::candidates(lines, stated);
    // A layout that explains more lines is no coincidence, but a format that starts with its sizes is held to them.
    let is_held = |layout: &ClueLayout| layout.has_head && has_fixed_layout(source);
    let explained = |layout: &ClueLayout| lines[..layout.length].iter().filter(|it| it.kind != Kind::Blank).count();
    layouts.sort_by_key(|layout| std::cmp::Reverse((is_held(layout), explained(layout))));
    let sound = layouts.iter().find(|layout| adds_up(source, layout));
    let layout = sound.or_else(|| layouts.iter().find(|layout| layout.is_certain))?;
    Some(match with_picture(source, layout, &lines[layout.length..]) {
        Some((solved, rows)) => (Ok(solved), layout.length + rows),
        None => (confirmed_body(source, layout), layout.length),
    })
}

/// The totals agree just as well if rows and columns change places, so something else must tell them apart.
fn confirmed_body(source: &Source, layout: &ClueLayout) -> Result<Body> {
    let is_known = layout.order != OrderKnown::No || source.file.declared.order.is_some() || has_fixed_layout(source);
    match body(source, layout)? {
        Body::Nonogram(nonogram) if !is_known && nonogram.clues().rows() != nonogram.clues().columns() => {
            Err(ask_order("nothing says which clues are those of the rows"))
        }
        body => Ok(body),
    }
}

fn adds_up(source: &Source, layout: &ClueLayout) -> bool {
    matches!(body(source, layout), Ok(Body::Nonogram(nonogram)) if nonogram.ink_count() > 0)
}

fn body(source: &Source, layout: &ClueLayout) -> Result<Body> {
    let draft = draft(source, layout)?;
    if layout.order == OrderKnown::Named { draft } else { draft.in_declared_order(source) }.finish(source)
}

fn draft<'a>(source: &Source, layout: &ClueLayout<'a>) -> Result<Draft<'a>> {
    let clue = |&line: &&'a str| Clue::new(source, line, lengths(line).map(|length| Ok((length?, 0))));
    let [rows, columns] = layout.blocks.each_ref().map(|lines| lines.iter().map(clue).collect::<Result<Vec<_>>>());
    let mut blocks = [rows?, columns?];
    // Programs that read with `scanf` have each clue start with the number of its blocks.
    let is_counted = |clue: &Clue| clue.blocks.first().is_none_or(|&(count, _)| count + 1 == clue.blocks.len());
    if blocks.iter().flatten().all(is_counted) {
        for clue in blocks.iter_mut().flatten().filter(|clue| !clue.blocks.is_empty()) {
            clue.blocks.remove(0);
        }
    }
    Ok(Draft { clues: Some(blocks.into()), ..Draft::default() })
}

fn lengths(clue: &str) -> impl Iterator<Item = Result<usize, Diagnostic>> {
    let letters = clue.bytes().filter(u8::is_ascii_uppercase).map(|letter| Ok(usize::from(letter - b'A') + 1));
    clue_lines::numbers(clue).map(clue_lines::length).chain(letters)
}

/// The puzzle with the picture that follows its clues and fits them in either order, and how many lines that takes.
fn with_picture(source: &Source, layout: &ClueLayout, lines: &[TextLine]) -> Option<(Body, usize)> {
    let is_above = |line: &&TextLine| matches!(line.kind, Kind::Blank | Kind::Divider | Kind::Words);
    let start = lines.iter().take_while(is_above).count();
    let (rows, columns) = draft(source, layout).ok()?.clues?;
    for clues in [(rows.clone(), columns.clone()), (columns, rows)] {
        let height = clues.0.len();
        let Some(drawn) = lines.get(start..start + height) else { continue };
        let tokens =
            |text: &str| CellToken::of_characters(&text.replace(['[', ']', '|'], ""), &Legend::new(), 4 * MAX_CELLS);
        let drawn: Vec<_> = drawn.iter().map(|line| Row { place: line.text, tokens: tokens(line.text) }).collect();
        let mut draft = Draft { clues: Some(clues), ..Draft::default() };
        if let Ok(body) = cells::paint(source, &drawn, None, &mut draft).and_then(|()| draft.finish(source)) {
            return Some((body, start + height));
        }
    }
    None
}
