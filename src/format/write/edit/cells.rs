//! Finds where a text spells out a grid, cell by cell or as a progress string, and respells the cells that change.

use std::ops::Range;

use super::Splice;
use super::tokens::{Region, Token};
use crate::base::Grid;
use crate::puzzle::{Board, MAX_SIDE, symbol};

/// The most tokens that one cell is spelled in, as in `{"x": 3, "y": 0, "filled": true}`.
const MOST_TOKENS_IN_A_CELL: usize = 8;
/// The most tokens between two rows, besides a row's worth for a line that divides them.
const MOST_TOKENS_BETWEEN_ROWS: usize = 24;
/// A tiny grid fits by chance in many places. Those have other text among their cells, so the purest few are kept.
const MOST_MATCHES: usize = 64;
const MOST_SITES: usize = 8;
/// The ways that files write the digits of a sudoku, from 1.
const NUMBERINGS: [fn(u8) -> String; 7] = [
    |digit| digit.to_string(),
    |digit| symbol(digit).into(),
    |digit| symbol(digit).to_ascii_lowercase().into(),
    |digit| format!("{:X}", digit - 1),
    |digit| format!("{:x}", digit - 1),
    |digit| char::from(b'A' + digit - 1).into(),
    |digit| char::from(b'a' + digit - 1).into(),
];

/// The places that spell something, and the splices that would revise it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub extents: Vec<Range<usize>>,
    pub splices: Vec<Splice>,
    /// True if visible cells follow each other with no other token between. A large grid is never so by chance.
    pub is_solid: bool,
}

impl Site {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.extents.iter().any(|own| other.extents.iter().any(|other| own.start < other.end && other.start < own.end))
    }

    pub fn and(&self, other: &Self) -> Self {
        let extents = [&self.extents[..], &other.extents].concat();
        Self { extents, splices: [&self.splices[..], &other.splices].concat(), is_solid: false }
    }
}

/// The places in which each value of `old` has one spelling, and no two have the same.
pub fn spelled_out(region: &Region, old: &Grid<u8>, new: &Grid<u8>) -> Vec<Site> {
    let mut found = Vec::new();
    let mut search = |tokens: &[Token], stride| {
        found.extend(GridSearch { file: region.file, tokens, stride, old, new }.sites());
    };
    let words = region.words();
    search(&words, 1);
    search(&region.symbols(), 1);
    search(&region.fields(), 1);
    search(&region.columns(old.width()), 1);
    for stride in 2..=MOST_TOKENS_IN_A_CELL {
        search(&words, stride);
    }
    found.sort_by_key(|&(impurity, _)| impurity);
    let mut sites: Vec<Site> = Vec::new();
    for (_, site) in found {
        if sites.len() < MOST_SITES && !sites.iter().any(|known| known.splices == site.splices) {
            sites.push(site);
        }
    }
    sites
}

/// The places in which the rows of `old` follow each other as those of a progress string.
pub fn in_runs(region: &Region, old: &Board, new: &Board) -> Vec<Site> {
    let words = region.runs(|character| character.is_ascii_alphanumeric());
    let is_row = |word: &Token, y: usize| word.text.parse::<Board>().is_ok_and(|row| row.cells() == old.grid().row(y));
    let text = new.to_string();
    let site = |rows: &[Token]| {
        let changed =
            rows.iter().zip(text.split('|')).enumerate().filter(|&(y, _)| old.grid().row(y) != new.grid().row(y));
        let splices = changed.map(|(_, (word, text))| Splice { range: word.range.clone(), text: text.to_owned() });
        let extent = rows[0].range.start..rows[rows.len() - 1].range.end;
        Site { extents: vec![extent], splices: splices.collect(), is_solid: true }
    };
    let matches = words.windows(old.height()).filter(|rows| rows.iter().enumerate().all(|(y, word)| is_row(word, y)));
    matches.take(MOST_SITES).map(site).collect()
}

struct GridSearch<'a> {
    file: &'a str,
    tokens: &'a [Token<'a>],
    /// From one cell's token to the next's.
    stride: usize,
    old: &'a Grid<u8>,
    new: &'a Grid<u8>,
}

/// Each value that has been seen, with its spelling.
type Legend<'a> = Vec<(u8, &'a str)>;

impl<'a> GridSearch<'a> {
    /// A blank row fits many places, so the search starts from the most varied one and goes both ways.
    fn sites(&self) -> Vec<(usize, Site)> {
        let variety = |&y: &usize| self.old.row(y).chunk_by(u8::eq).count();
        let anchor = (0..self.old.height()).rev().max_by_key(variety).unwrap_or(0);
        (0..self.tokens.len()).filter_map(|start| self.site_around(anchor, start)).take(MOST_MATCHES).collect()
    }

    /// The site whose row `anchor` starts at this token, after the number of its letters and digits that are no cells.
    fn site_around(&self, anchor: usize, start: usize) -> Option<(usize, Site)> {
        let mut legend = Legend::new();
        if !self.spells(anchor, start, &mut legend) {
            return None;
        }
        let length = (self.old.width() - 1) * self.stride + 1;
        let gaps = 0..MOST_TOKENS_BETWEEN_ROWS + 3 * length;
        let mut starts = vec![start; self.old.height()];
        for y in anchor + 1..starts.len() {
            let mut later = gaps.clone().map(|gap| starts[y - 1] + length + gap);
            starts[y] = later.find(|&start| self.spells(y, start, &mut legend))?;
        }
        for y in (0..anchor).rev() {
            let mut earlier = gaps.clone().map_while(|gap| starts[y + 1].checked_sub(length + gap));
            starts[y] = earlier.find(|&start| self.spells(y, start, &mut legend))?;
        }
        let extent = self.tokens[starts[0]].range.start..self.tokens[starts[starts.len() - 1] + length - 1].range.end;
        let splices = starts.iter().enumerate().flat_map(|(y, &start)| self.respell(y, start, &legend)).collect();
        let letters = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
        let cells = starts.iter().flat_map(|&start| self.tokens[start..start + length].iter().step_by(self.stride));
        let with_rim =
            self.file.floor_char_boundary(extent.start.saturating_sub(1))..self.file.ceil_char_boundary(extent.end + 1);
        let impurity = letters(&self.file[with_rim]) - cells.map(|token| letters(token.text)).sum::<usize>();
        let is_solid = starts.windows(2).all(|pair| pair[1] == pair[0] + length)
            && legend.iter().all(|(_, text)| !text.trim().is_empty());
        Some((impurity, Site { extents: vec![extent], splices, is_solid }))
    }

    /// Whether a row is spelled from this token on. If so, the legend gains what it shows.
    fn spells(&self, y: usize, start: usize, legend: &mut Legend<'a>) -> bool {
        let known = legend.len();
        let fits = self.old.row(y).iter().enumerate().all(|(x, &value)| {
            self.tokens.get(start + x * self.stride).is_some_and(|token| learn(legend, (value, token.text)))
        });
        if !fits {
            legend.truncate(known);
        }
        fits
    }

    fn respell(&self, y: usize, start: usize, legend: &Legend) -> Vec<Splice> {
        let (old, new) = (self.old.row(y), self.new.row(y));
        let Some(last) = (0..old.len()).rfind(|&x| old[x] != new[x]) else { return Vec::new() };
        let is_packed = self.tokens.get(start + 1).is_some_and(|it| it.range.start == self.tokens[start].range.end);
        let mut splices = Vec::new();
        for x in 0..=last {
            let token = &self.tokens[start + x * self.stride];
            let is_trimmed = token.range.len() != token.text.len();
            if old[x] != new[x] || is_trimmed {
                splices.push(Splice { range: token.range.clone(), text: spelling(new[x], legend, is_packed) });
            }
        }
        splices
    }
}

/// Adds a value and its spelling to a legend. False if the legend pairs either of them with something else.
pub fn learn<V: PartialEq, S: PartialEq>(legend: &mut Vec<(V, S)>, entry: (V, S)) -> bool {
    if let Some(known) = legend.iter().find(|known| known.0 == entry.0 || known.1 == entry.1) {
        return *known == entry;
    }
    legend.push(entry);
    true
}

/// A digit that a sudoku has no given of is spelled like one that it has, in quotes or not. Cells that are
/// packed, with no gaps between them, have one character each.
fn spelling(value: u8, legend: &Legend, is_packed: bool) -> String {
    if let Some((_, text)) = legend.iter().find(|&&(known, _)| known == value) {
        return (*text).to_owned();
    }
    let digits: Vec<_> = legend.iter().filter(|&&(known, _)| known != 0).collect();
    for numbering in NUMBERINGS {
        let fits = digits.iter().all(|(known, text)| text.contains(&numbering(*known)));
        if let Some((known, text)) = digits.first()
            && fits
            && (1..=MAX_SIDE as u8).contains(&value)
            && (!is_packed || numbering(value).len() == 1)
        {
            return text.replace(&numbering(*known), &numbering(value));
        }
    }
    match legend.iter().find(|(known, text)| text.contains(&known.to_string())) {
        Some((known, text)) => text.replace(&known.to_string(), &value.to_string()),
        None => value.to_string(),
    }
}
