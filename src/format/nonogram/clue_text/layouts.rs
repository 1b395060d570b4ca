//! The ways in which some lines could be the clues of one puzzle. Which of them adds up is for the caller to find.

use super::lines::{ClueLineKind as Kind, TextLine, axis_of_label, is_clue, is_letter_list};
use crate::base::limits::MAX_CELLS;
use crate::format::Role;
use crate::format::nonogram::clue_lines::{self, MAX_LINES};

/// Two blocks of clues.
pub struct ClueLayout<'a> {
    /// The rows, as far as is known, and the columns.
    pub blocks: [Vec<&'a str>; 2],
    /// How many lines the layout takes up.
    pub length: usize,
    pub order: OrderKnown,
    /// Whether the lines are clues beyond doubt, so that it is a fault if they do not add up.
    pub is_certain: bool,
    /// Whether sizes or headings show where the layout starts.
    pub has_head: bool,
}

impl<'a> ClueLayout<'a> {
    /// A layout with no sizes or headings, which only its totals can confirm.
    fn bare(blocks: [Vec<&'a str>; 2], length: usize) -> Self {
        Self { blocks, length, order: OrderKnown::No, is_certain: false, has_head: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OrderKnown {
    /// Words say which block is which.
    Named,
    /// The sizes stand as in `.nin` or `.mk`, whose rows come first.
    ByCustom,
    No,
}

/// What lines above the clues, or the user, have said about the size.
#[derive(Clone, Copy, Default)]
pub struct StatedCounts {
    pub rows: Option<usize>,
    pub columns: Option<usize>,
    /// Two sizes in an unknown order.
    pub pair: Option<[usize; 2]>,
}

/// `lines` start with the first heading or numbers of a puzzle. The likeliest layouts come first.
pub fn candidates<'a>(lines: &[TextLine<'a>], stated: StatedCounts) -> Vec<ClueLayout<'a>> {
    let lines = &lines[..lines.len().min(MAX_LINES)];
    if let Kind::Heading(..) = lines[0].kind {
        return Vec::from_iter(under_headings(lines, stated));
    }
    let written: Vec<_> = (0..lines.len()).filter(|&index| lines[index].kind != Kind::Blank).take(3).collect();
    let numbers = |nth: usize| written.get(nth).map(|&index| lines[index].numbers()).unwrap_or_default();
    let stated_sizes = stated.columns.zip(stated.rows).map(Into::into).or(stated.pair);
    // Each pair of sizes that may be meant, with the line below it.
    let (mut headers, mut layouts) = (Vec::from_iter(stated_sizes.map(|sizes| (sizes, 0))), Vec::new());
    match (&numbers(0)[..], &numbers(1)[..]) {
        (&[first, second], _) => headers.push(([first, second], 1)),
        (&[first], &[second]) => headers.extend([([first, second], written[1] + 1), ([first, first], 1)]),
        (&[both], _) => headers.push(([both, both], 1)),
        _ => {}
    }
    for (sizes, start) in headers {
        let rest = lines.get(start..).unwrap_or_default();
        match rest.iter().position(|line| line.kind != Kind::Blank) {
            Some(next) if matches!(rest[next].kind, Kind::Heading(..)) => {
                let layout = under_headings(&rest[next..], stated);
                layouts.extend(layout.map(|layout| ClueLayout { length: start + next + layout.length, ..layout }));
            }
            _ => layouts.extend(below_sizes(lines, start, sizes)),
        }
    }
    layouts.extend(counted_blocks(lines));
    layouts.extend(two_paragraphs(lines, &[Kind::Numbers]));
    // A rule after every fifth clue helps to count.
    layouts.extend(two_paragraphs(lines, &[Kind::Numbers, Kind::Divider]));
    layouts.extend(halves(lines));
    // Blocks of different lengths are told apart by a stated width and height.
    for layout in layouts.iter_mut().filter(|it| it.order != OrderKnown::Named && stated.rows != stated.columns) {
        let lengths = |layout: &ClueLayout| layout.blocks.each_ref().map(|block| Some(block.len()));
        if lengths(layout) == [stated.columns, stated.rows] {
            layout.blocks.reverse();
        }
        if lengths(layout) == [stated.rows, stated.columns] {
            layout.order = OrderKnown::Named;
        }
    }
    layouts
}

fn under_headings<'a>(lines: &[TextLine<'a>], mut stated: StatedCounts) -> Option<ClueLayout<'a>> {
    let (mut rows, mut columns, mut at, mut order) = (None, None, 0, OrderKnown::Named);
    while rows.is_none() || columns.is_none() {
        let line = lines.get(at)?;
        at += 1;
        let (Kind::Heading(axis, _) | Kind::Count(axis, _)) = line.kind else {
            if line.is_data() {
                return None;
            }
            continue;
        };
        if matches!(axis, Role::Across | Role::Down) {
            order = OrderKnown::No;
        }
        let is_rows = matches!(axis, Role::Rows | Role::Across);
        let (count, block) = if is_rows { (&mut stated.rows, &mut rows) } else { (&mut stated.columns, &mut columns) };
        if let Kind::Heading(_, Some(number)) | Kind::Count(_, number) = line.kind {
            *count = Some(number);
        }
        at += lines[at..].iter().take(1).filter(|line| line.kind == Kind::Divider).count();
        let section =
            lines[at..].iter().take_while(|line| matches!(line.kind, Kind::Numbers | Kind::List | Kind::Blank));
        let section = &lines[at..at + section.count()];
        at += section.len();
        if section.iter().any(|line| line.kind != Kind::Blank) && block.replace(clues_of(section, *count)).is_some() {
            return None;
        }
    }
    Some(ClueLayout { blocks: [rows?, columns?], length: at, order, is_certain: true, has_head: true })
}

/// The clues below a heading. Without their `count`, a blank line between two clues is an empty one.
fn clues_of<'a>(section: &[TextLine<'a>], count: Option<usize>) -> Vec<&'a str> {
    let texts: Vec<_> = section.iter().map(|line| line.text).collect();
    let written: Vec<_> = section.iter().filter(|line| line.kind != Kind::Blank).collect();
    if let [TextLine { text, kind: Kind::List }] = written[..] {
        return list_readings(text).remove(0);
    } else if let Some(Ok(picked)) = count.map(|count| clue_lines::pick(&texts, count)) {
        return picked;
    }
    let start = texts.iter().position(|text| !text.is_empty()).unwrap_or(0);
    let inner = &texts[start..=texts.iter().rposition(|text| !text.is_empty()).unwrap_or(0)];
    let is_double_spaced = inner.iter().skip(1).step_by(2).all(|text| text.is_empty());
    inner.iter().copied().step_by(if is_double_spaced { 2 } else { 1 }).collect()
}

/// The lines from `start` on as two blocks of the given sizes, in either order.
fn below_sizes<'a>(lines: &[TextLine<'a>], start: usize, [first, second]: [usize; 2]) -> Vec<ClueLayout<'a>> {
    let mut layouts = Vec::new();
    if first.min(second) == 0 || first.max(second) > MAX_CELLS {
        return layouts;
    }
    let splits = [([second, first], OrderKnown::ByCustom), ([first, second], OrderKnown::No)];
    // Equal sizes allow only one split, and do not show its order.
    for ([upper, lower], order) in splits.into_iter().skip(usize::from(first == second)) {
        // A blank line is spacing, or else an empty clue. Then one may still stand above either block.
        let spacings = [None, Some([0, 0]), Some([0, 1]), Some([1, 1]), Some([1, 0])];
        for gaps in spacings {
            let Some((above, middle)) = block(lines, start, upper, gaps.map(|gaps| gaps[0])) else { continue };
            let Some((below, length)) = block(lines, middle, lower, gaps.map(|gaps| gaps[1])) else { continue };
            let is_whole = gaps.is_none() && lines[length..].iter().all(|line| line.kind == Kind::Blank);
            // In an `.mk` file the height comes first, and a line `#` ends the rows.
            let is_mk = upper == first
                && lines[middle..].iter().find(|it| it.kind != Kind::Blank).is_some_and(|it| it.text == "#");
            let (blocks, order) = ([above, below], if is_mk { OrderKnown::ByCustom } else { order });
            layouts.push(ClueLayout { blocks, length, order, is_certain: is_whole && start > 0, has_head: true });
        }
    }
    layouts
}

/// `count` clues from `start` on, and where they end. With a `gap` of blank lines first, further ones are clues.
fn block<'a>(lines: &[TextLine<'a>], start: usize, count: usize, gap: Option<usize>) -> Option<(Vec<&'a str>, usize)> {
    let is_divider = |line: &&TextLine| matches!(line.kind, Kind::Divider | Kind::Words);
    let mut at = start + lines.get(start..)?.iter().take_while(is_divider).count();
    if !lines.get(at..at + gap.unwrap_or(0))?.iter().all(|line| line.kind == Kind::Blank) {
        return None;
    }
    at += gap.unwrap_or(0);
    let mut clues = Vec::new();
    while clues.len() < count {
        let line = lines.get(at)?;
        at += 1;
        match line.kind {
            Kind::Numbers => clues.push(line.text),
            Kind::Blank if gap.is_some() => clues.push(line.text),
            Kind::Blank => {}
            Kind::Divider | Kind::Words if clues.is_empty() => {}
            Kind::List if clues.is_empty() => {
                return Some((list_readings(line.text).into_iter().find(|list| list.len() == count)?, at));
            }
            _ => return None,
        }
    }
    Some((clues, at))
}

/// Each block below the number of its lines.
fn counted_blocks<'a>(lines: &[TextLine<'a>]) -> Option<ClueLayout<'a>> {
    let counted = |start: usize| {
        let at =
            start + lines.get(start..)?.iter().position(|line| !matches!(line.kind, Kind::Blank | Kind::Divider))?;
        let [count @ 2..=MAX_CELLS] = lines[at].numbers()[..] else { return None };
        block(lines, at + 1, count, None)
    };
    let (above, middle) = counted(0)?;
    let (below, length) = counted(middle)?;
    Some(ClueLayout::bare([above, below], length))
}

/// Two runs of lines of the `inner` kinds with anything between them, or two lines that are each a list.
fn two_paragraphs<'a>(lines: &[TextLine<'a>], inner: &[Kind]) -> Vec<ClueLayout<'a>> {
    let is_between = |line: &&TextLine| matches!(line.kind, Kind::Blank | Kind::Divider | Kind::Words);
    let paragraph = |start: usize| {
        let start = start + lines[start..].iter().take_while(is_between).count();
        if let Some(TextLine { text, kind: Kind::List }) = lines.get(start) {
            return (list_readings(text), start + 1);
        }
        let end = start + lines[start..].iter().take_while(|line| inner.contains(&line.kind)).count();
        let run = lines[start..end].iter().filter(|line| line.kind == Kind::Numbers);
        let run: Vec<_> = run.map(|line| line.text).collect();
        (if run.len() > 1 { vec![run] } else { Vec::new() }, end)
    };
    let (uppers, middle) = paragraph(0);
    let (lowers, length) = paragraph(middle);
    // A list with one kind of separator has one reading, which then goes with either of the other's.
    let nth = |readings: &[Vec<&'a str>], index: usize| readings.get(index).or(readings.last()).cloned();
    let layout = |index| Some(ClueLayout::bare([nth(&uppers, index)?, nth(&lowers, index)?], length));
    (0..uppers.len().max(lowers.len())).filter_map(layout).collect()
}

/// One run of clue lines, as those of a square puzzle.
fn halves<'a>(lines: &[TextLine<'a>]) -> Option<ClueLayout<'a>> {
    const LEAST_SIDE: usize = 5;
    let run: Vec<_> = lines.iter().take_while(|line| line.kind == Kind::Numbers).map(|line| line.text).collect();
    let (above, below) = run.split_at(run.len() / 2);
    let layout = ClueLayout::bare([above.to_vec(), below.to_vec()], run.len());
    (above.len() == below.len() && above.len() >= LEAST_SIDE).then_some(layout)
}

/// The clues of a line that is a list. In `1,1 2` either the comma or the space may divide them.
fn list_readings(text: &str) -> Vec<Vec<&str>> {
    let mut readings = Vec::from_iter(clue_lines::split_list(text));
    if is_letter_list(text) || !text.contains(", ") && !text.contains([';', ':', '|', '/', '[', '(', '{']) {
        readings.push(text.split_whitespace().collect());
    }
    readings
}

/// A clue that says which block it belongs to, as `R 1 1` and `column 2: 3` do.
struct TaggedLine<'a> {
    tag: &'a str,
    /// The number of the row or column, if the line gives one.
    number: Option<usize>,
    clue: &'a str,
}

/// The layout of `lines` if each is a tag and a clue, and there are two tags.
pub fn tagged<'a>(lines: impl Iterator<Item = &'a str>) -> Option<ClueLayout<'a>> {
    let lines: Vec<_> = lines.take(MAX_LINES + 1).map(split_tag).collect::<Option<_>>()?;
    // Unless the lines are numbered or take turns, a tag that comes back starts another puzzle.
    let runs = lines.chunk_by(|a, b| a.tag == b.tag).take(2).map(<[_]>::len);
    let is_in_blocks = runs.clone().all(|length| length > 1) && lines.iter().all(|line| line.number.is_none());
    let lines = if is_in_blocks { &lines[..runs.sum()] } else { &lines };
    let mut blocks: [Vec<_>; 2] = lines.iter().partition(|line| line.tag == lines[0].tag).into();
    // Lines that are out of order, or have some left out, would draw another picture.
    let follows = |two: &[&TaggedLine]| two[1].tag == two[0].tag && two[1].number == two[0].number.map(|it| it + 1);
    // With one line each, `rows 3` and `columns 4` would be clues.
    let is_whole =
        |block: &Vec<&TaggedLine>| block.len() > 1 && block[0].number <= Some(1) && block.windows(2).all(follows);
    if lines.len() > MAX_LINES || !blocks.iter().all(is_whole) {
        return None;
    }
    let roles = blocks.each_ref().map(|block| axis_of_label(block[0].tag));
    if matches!(roles, [Some(Role::Columns | Role::Down), Some(Role::Rows | Role::Across)]) {
        blocks.reverse();
    }
    let is_named = roles.contains(&Some(Role::Rows)) && roles.contains(&Some(Role::Columns));
    let order = if is_named { OrderKnown::Named } else { OrderKnown::No };
    let blocks = blocks.map(|block| block.iter().map(|line| line.clue).collect());
    Some(ClueLayout { blocks, length: lines.len(), order, is_certain: is_named, has_head: true })
}

fn split_tag(line: &str) -> Option<TaggedLine<'_>> {
    let (tag, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic())?);
    let (number, clue) = rest.split_once([':', '=']).or(rest.starts_with(char::is_whitespace).then_some(("", rest)))?;
    let number = if number.trim().is_empty() { None } else { Some(number.trim().parse::<u16>().ok()?.into()) };
    (!tag.is_empty() && is_clue(clue.trim())).then_some(TaggedLine { tag, number, clue: clue.trim() })
}
