//! Black-and-white clues in a layout of a game's own: under headings, in sections, below a size or only apart.
//!
//! Every layout that the lines allow is tried, and one in which the clues fit and the totals agree is believed.

mod layouts;
mod lines;
mod tagged;

use layouts::{ClueLayout, OrderKnown, StatedCounts};
use lines::{ClueLineKind as Kind, TextLine};

use super::draft::{Clue, Draft};
use super::labels::label;
use super::symbols::{self, SymbolRow};
use super::words::Axis;
use super::{Account, Document, Evidence, Guess, Share, Source, clue_lines};
use crate::base::{Diagnostic, Result};
use crate::puzzle::{Body, Metadata, Puzzle};

/// A longer file of bare numbers is data of another kind.
const MAX_LINES: usize = 1 << 20;

pub fn claims(source: &Source) -> bool {
    const SAMPLE_LINES: usize = 64;
    let kinds: Vec<_> =
        source.content_lines().take(SAMPLE_LINES).flat_map(lines::split).map(|line| line.kind).collect();
    let clues = kinds.iter().filter(|kind| matches!(kind, Kind::Numbers | Kind::List)).count();
    let has_clues = clues >= 2 && Share(1, 4).is_reached(clues, kinds.len());
    has_clues && source.text.lines().nth(MAX_LINES).is_none() || tagged::layout(source.content_lines()).is_some()
}

pub fn read(source: &Source) -> Result<Document> {
    /// So few stray lines of numbers are a time limit or a score.
    const MOST_STRAY_LINES: usize = 2;
    if let Some(layout) = tagged::layout(source.content_lines()) {
        return read_tagged(source, &layout);
    }
    let lines: Vec<_> = lines::split(source.text).take(MAX_LINES).collect();
    let (mut document, mut rest) = (Document::default(), &lines[..]);
    while let Some((preamble, clues)) = Preamble::read(source, rest) {
        if let Some(length) = read_puzzle(source, &preamble, clues, &mut document)? {
            rest = after_remarks(&clues[length..]);
            continue;
        }
        let error =
            source.error(clues[0].text, "these lines are not the clues of a puzzle, in any layout that adds up");
        let position = source.position(clues[0].text);
        let stray_lines = clues.iter().filter(|line| matches!(line.kind, Kind::Numbers | Kind::List | Kind::Other));
        match (document.entries.is_empty(), stray_lines.count() <= MOST_STRAY_LINES) {
            (true, true) => {}
            (true, false) => document.look_alike = Some(position),
            (false, true) => document.warn(error),
            (false, false) => {
                document.push(None, position, Err(error))?;
                rest = next_puzzle(source, clues);
                continue;
            }
        }
        break;
    }
    Ok(document)
}

/// A text that is one puzzle, with a tag on each clue.
fn read_tagged(source: &Source, layout: &ClueLayout) -> Result<Document> {
    let position = source.position(source.text.trim_start());
    let mut document = Document::default();
    if !layout.is_certain && !adds_up(source, layout) {
        document.look_alike = Some(position);
        return Ok(document);
    }
    if layout.order == OrderKnown::No && source.file.declared.order.is_none() {
        document.guess(Guess::RowsFirst, position);
    }
    document.push(None, position, body(source, layout).map(|body| Puzzle { metadata: Metadata::default(), body }))?;
    document.explain(Account { evidence: Evidence::Totals, ..Account::default() });
    Ok(document)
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
                Kind::Count(Axis::Rows, count) => preamble.stated.rows = Some(count),
                Kind::Count(Axis::Columns, count) => preamble.stated.columns = Some(count),
                Kind::Heading(..) | Kind::Numbers | Kind::List | Kind::Other => {
                    return Some((preamble, &lines[index..]));
                }
            }
        }
        None
    }

    /// The title is the first line of words that is no comment, unless a key names another.
    fn entitle(&mut self, line: &'a str) {
        match super::labels::keyed_title(line) {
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

/// Enters the puzzle that `lines` start with, and returns how many of them it takes up.
fn read_puzzle(
    source: &Source,
    preamble: &Preamble,
    lines: &[TextLine],
    document: &mut Document,
) -> Result<Option<usize>> {
    let mut layouts = layouts::candidates(lines, preamble.stated);
    // The format has the height first, and then the rows.
    let is_cwd = source.has_extension(&["cwd"]);
    // A layout that explains more lines is no coincidence.
    layouts.sort_by_key(|layout| {
        std::cmp::Reverse(lines[..layout.length].iter().filter(|it| it.kind != Kind::Blank).count())
    });
    let sound = layouts.iter().find(|layout| adds_up(source, layout));
    let Some(layout) = sound.or_else(|| layouts.iter().find(|layout| layout.is_certain)) else {
        return Ok(None);
    };
    let position = source.position(lines[0].text);
    let (mut body, mut length, mut evidence) = (body(source, layout), layout.length, Evidence::Totals);
    if let Some((solved, rows)) = with_picture(source, layout, &lines[length..]) {
        (body, length, evidence) = (Ok(solved), length + rows, Evidence::PictureFitsClues);
    } else if layout.order == OrderKnown::No && !is_cwd && source.file.declared.order.is_none() && body.is_ok() {
        document.guess(Guess::RowsFirst, position);
    }
    let metadata = Metadata { title: preamble.title.and_then(label), ..Metadata::default() };
    document.push(metadata.title.clone(), position, body.map(|body| Puzzle { metadata, body }))?;
    document.explain(Account { evidence, ..Account::default() });
    Ok(Some(length))
}

fn adds_up(source: &Source, layout: &ClueLayout) -> bool {
    matches!(body(source, layout), Ok(Body::Nonogram(nonogram)) if nonogram.ink_count() > 0)
}

fn body(source: &Source, layout: &ClueLayout) -> Result<Body> {
    let draft = draft(source, layout)?;
    if layout.order == OrderKnown::Named { draft } else { draft.in_declared_order(source) }.finish(source)
}

fn draft<'a>(source: &Source, layout: &ClueLayout<'a>) -> Result<Draft<'a>> {
    let mut blocks = [Vec::new(), Vec::new()];
    for (clues, lines) in blocks.iter_mut().zip(&layout.blocks) {
        for &line in lines {
            clues.push(Clue::new(source, line, lengths(line).map(|length| Ok((length?, 0))))?);
        }
    }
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
        let row = |line: &TextLine<'_>| symbols::of(line.text).filter(|c| !",[]|".contains(*c)).collect();
        let drawn = drawn.iter().map(|line| SymbolRow { place: line.text, symbols: row(line) }).collect();
        if let Ok(picture) = symbols::draft(source, drawn)
            && let Ok(body) = (Draft { clues: Some(clues), ..picture }).finish(source)
        {
            return Some((body, start + height));
        }
    }
    None
}
